//! Roles and surfaces reach the character, through both `gather` and `body`.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Button, Cache, Event, Input, Mode, Pose, Role, Shape, Surface};

use super::walker::Walker;
use crate::rig::{ALL_LAYERS, Finding, Rig, TICK, mm, require};

pub(super) fn sensor(rig: &mut Rig<'_>) -> Finding {
    let shape = Shape::cuboid([1.0, 3.0, 3.0])?;
    let (id, walker) = walk_into(rig, Role::Sensor, shape, Pose::at([2.013, 1.5, 0.0]), None)?;
    let crossings = walker.events.iter().filter_map(|event| match *event {
        Event::SensorEntered { body, .. } => Some(("entered", body)),
        Event::SensorLeft { body, .. } => Some(("left", body)),
        _ => None,
    });
    let crossings: Vec<_> = crossings.collect();
    require!(crossings == [("entered", id), ("left", id)], "crossing {id} gave {crossings:?}");
    Ok("it blocks nothing, and is entered and left once".into())
}

pub(super) fn water(rig: &mut Rig<'_>) -> Finding {
    let (shape, pose) = (Shape::cuboid([9.0, 3.0, 9.0])?, Pose::at([5.513, 1.5, 0.0]));
    reached(&walk_into(rig, Role::Water, shape, pose, None)?.1, Mode::Swim)
}

pub(super) fn ladder(rig: &mut Rig<'_>) -> Finding {
    let pose = Pose::at([2.013, 4.0, 0.0]).rotated([0.0, -90.0, 0.0]);
    let shape = Shape::cuboid([0.8, 8.0, 0.1])?;
    reached(&walk_into(rig, Role::Ladder, shape, pose, None)?.1, Mode::Ladder)
}

pub(super) fn rope(rig: &mut Rig<'_>) -> Finding {
    swing_from(rig, Role::Rope { capacity: 2 }, Pose::at([2.013, 3.0, 0.0]))
}

pub(super) fn bar(rig: &mut Rig<'_>) -> Finding {
    let pose = Pose::at([2.013, 2.2, 0.0]).rotated([90.0, 0.0, 0.0]);
    swing_from(rig, Role::Bar { capacity: 2 }, pose)
}

fn swing_from(rig: &mut Rig<'_>, role: Role, pose: Pose) -> Finding {
    let line = Shape::capsule(0.02, 4.0)?;
    reached(&walk_into(rig, role, line, pose, Some(Button::Grab))?.1, Mode::Swing)
}

fn walk_into(
    rig: &mut Rig<'_>,
    role: Role,
    shape: Shape,
    pose: Pose,
    held: Option<Button>,
) -> Finding<(BodyId, Walker)> {
    rig.add_floor()?;
    let mut body = Body::new(pose);
    body.role = role;
    let id = rig.add(shape, body)?;
    rig.step(TICK);
    let given = rig.body(id)?.role;
    require!(given == role, "`body` gives the role {given:?} for {role:?}");
    let mut input = Input::toward(DVec3::X);
    input.buttons = held.into_iter().collect();
    let mut walkers = [Walker::new(4.0)?];
    for _ in 0..90 {
        Walker::tick_all(rig, &mut walkers, TICK, |_| input)?;
    }
    let [walker] = walkers;
    Ok((id, walker))
}

fn reached(walker: &Walker, mode: Mode) -> Finding {
    require!(walker.modes.contains(&mode), "no `{mode}`, only {:?}", walker.modes);
    Ok(format!("`{mode}`, on a path within {}", mm(walker.worst)))
}

/// The values that `change` sets are ones that an `f32` holds exactly.
pub(super) fn surface(rig: &mut Rig<'_>, change: fn(&mut Surface)) -> Finding {
    let plain = Body::default();
    let mut special = Body::at([5.0, 0.0, 0.0]);
    change(&mut special.surface);
    for body in [plain, special] {
        let (id, wanted) = (rig.add(Shape::cuboid([2.0, 1.0, 2.0])?, body)?, body.surface);
        rig.step(TICK);
        let given = rig.body(id)?.surface;
        require!(given == wanted, "`body` gives {given:?} for {wanted:?}");
        let (from, near) = (body.pose.position + DVec3::Y, traceur::Aabb::EMPTY);
        let gathered = rig.look(|world, _| {
            let mut cache = Cache::new();
            let mut space = cache.footing(world, ALL_LAYERS, near, DVec3::ZERO, DVec3::Y);
            Ok(space.ray(from, DVec3::NEG_Y).map(|hit| hit.surface))
        })?;
        require!(gathered == Some(wanted), "`gather` gives {gathered:?} for {wanted:?}");
    }
    Ok("`gather` and `body` give it as it was set, and on that body alone".into())
}
