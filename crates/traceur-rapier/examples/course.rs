//! A character takes stairs, vaults a wall, climbs a ledge, rides a lift and pushes a crate.

use rapier3d::prelude::*;
use traceur::{Button, Character, Controller, Event, Input, Mode, State};
use traceur_rapier::{Bridge, body_id};

/// Where the wall and the ledge begin along X, and where the character waits on the lift (m).
const FACES: [f64; 2] = [9.1, 13.2];
const ON_THE_LIFT: f64 = 18.0;

fn main() -> Result<(), traceur_rapier::Error> {
    let mut physics = PhysicsWorld::new();
    let steps = (1..=5).map(|step| block(0.7 + 0.6 * step as f32..4.3, 0.0..0.18 * step as f32));
    let floor_wall_ledge_and_roof = [
        block(-5.0..40.0, -1.0..0.0),
        block(9.1..9.5, 0.0..0.8),
        block(13.2..17.0, 0.0..2.8),
        block(21.0..40.0, 0.0..4.8),
    ];
    for collider in steps.chain(floor_wall_ledge_and_roof) {
        physics.insert_collider(collider, None);
    }
    let (lift, deck) =
        physics.insert(RigidBodyBuilder::kinematic_velocity_based(), block(17.0..21.0, 2.6..2.8));
    let (load, _) =
        physics.insert(RigidBodyBuilder::dynamic(), block(22.5..24.0, 4.8..5.8).mass(30.0));

    let mut bridge = Bridge::new(|fault| eprintln!("{fault}"));
    let mut characters = [Character::new(&Controller::default(), [0.0, 0.0, 0.0])];
    bridge.add_capsule(&mut physics, &characters[0]);

    for tick in 1..=600 {
        let (hero, lift) = (&mut characters[0], &mut physics.bodies[lift]);
        let rides = hero.state.base() == Some(body_id(deck))
            && hero.state.position().x > ON_THE_LIFT
            && lift.translation().y < 2.0;
        lift.set_linvel(if rides { Vector::Y * 2.0 } else { Vector::ZERO }, true);
        hero.input = if rides { Input::default() } else { steer(&hero.state) };

        bridge.step(&mut physics, &mut characters)?;

        let (time, at) = (f64::from(tick) / 60.0, characters[0].state.position());
        for event in characters[0].report().events() {
            match event {
                Event::Stepped { height, .. } => println!("{time:5.2} s  up a {height:.2} m step"),
                Event::MoveStarted { id, .. } => println!("{time:5.2} s  {id} from {at:.2}"),
                _ => {}
            }
        }
    }
    println!("The lift rose {:.2} m.", physics.bodies[lift].translation().y);
    println!("The crate was pushed {:.2} m.", physics.bodies[load].translation().x);
    Ok(())
}

/// A box 4 m wide.
fn block(x: std::ops::Range<f32>, y: std::ops::Range<f32>) -> ColliderBuilder {
    ColliderBuilder::cuboid((x.end - x.start) / 2.0, (y.end - y.start) / 2.0, 2.0)
        .translation(Vector::new(x.start.midpoint(x.end), y.start.midpoint(y.end), 0.0))
}

/// Walks along X, and holds jump in front of the wall and the ledge.
fn steer(state: &State) -> Input {
    let (ahead, x) = (Input::toward([1.0, 0.0, 0.0]), state.position().x);
    let is_at_a_face = FACES.iter().any(|face| (face - 0.7..*face).contains(&x));
    if is_at_a_face && matches!(state.mode(), Mode::Ground | Mode::Air) {
        ahead.holding(Button::Jump)
    } else {
        ahead
    }
}
