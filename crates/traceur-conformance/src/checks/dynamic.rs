//! Bodies with a mass, and the pushes that they are given.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Character, Controller, Impulse, Input, Shape};

use crate::rig::{Finding, ROUNDING, Rig, TICK, require};

/// In kilograms.
const MASS: f64 = 35.0;

/// Where the crate's middle starts along X, in metres.
const START: f64 = 1.2;

fn add_crate(rig: &mut Rig<'_>) -> Finding<BodyId> {
    let mut body = Body::at([START, 0.5, 0.0]);
    body.mass = Some(MASS);
    rig.add(Shape::cuboid([1.5, 1.0, 1.5])?, body)
}

pub(super) fn mass(rig: &mut Rig<'_>) -> Finding {
    let floor = rig.add_floor()?;
    let lift = rig.add_mover([1.0; 3], traceur::Pose::at([0.0, 5.0, 0.0]))?;
    let id = add_crate(rig)?;
    rig.step(TICK);
    for fixed in [floor, lift] {
        let mass = rig.body(fixed)?.mass;
        require!(mass.is_none(), "a body that is not dynamic has the mass {mass:?}");
    }
    let mass = rig.body(id)?.mass;
    let is_right = mass.is_some_and(|mass| (mass - MASS).abs() <= MASS * ROUNDING);
    require!(is_right, "`body` gives the mass {mass:?} for {MASS} kg");
    Ok(format!("{MASS} kg, and none for a fixed or a kinematic body"))
}

pub(super) fn impulses(rig: &mut Rig<'_>) -> Finding {
    rig.add_floor()?;
    let id = add_crate(rig)?;
    let (mut pusher, mut total) = (pusher(), DVec3::ZERO);
    for _ in 0..15 {
        for impulse in push(rig, &mut pusher)? {
            require!(impulse.body == id, "an impulse names {}, not the crate {id}", impulse.body);
            total += impulse.impulse;
        }
    }
    require!(total.x > 0.0, "walking into a crate gave it {total:.1} N·s");
    Ok(format!("walking into a crate gave it {:.1} N·s", total.x))
}

pub(super) fn pushed(rig: &mut Rig<'_>) -> Finding {
    /// In metres. An unhindered walk covers six times as much.
    const LEAST: f64 = 1.0;
    rig.add_floor()?;
    let id = add_crate(rig)?;
    let mut pusher = pusher();
    for _ in 0..90 {
        push(rig, &mut pusher)?.iter().try_for_each(|impulse| rig.host.apply_impulse(impulse))?;
    }
    let (at, behind) = (rig.body(id)?.pose.position.x, pusher.state.position().x);
    require!(at - START >= LEAST, "1.5 s of pushing moved the crate {:.3} m", at - START);
    require!(behind < at, "the character passed the crate, to {behind:.3} m");
    Ok(format!("1.5 s of pushing moved a {MASS} kg crate {:.2} m", at - START))
}

fn pusher() -> Character {
    let mut pusher = Character::new(&Controller::default(), DVec3::ZERO);
    pusher.input = Input::toward(DVec3::X);
    pusher
}

fn push(rig: &mut Rig<'_>, pusher: &mut Character) -> Finding<Vec<Impulse>> {
    rig.step(TICK);
    rig.look(|world, _| Ok(pusher.tick(world, TICK)?.impulses().to_vec()))
}
