//! Ids, `body`, removal and layers.

use traceur::{Body, BodyId, Pose, Role, Shape};

use crate::rig::{Finding, Rig, TICK, TOLERANCE, gap, mm, require};

/// The pose that `body` gives is the one at which the shape is gathered, and a new body is at rest.
pub(super) fn agrees(rig: &mut Rig<'_>) -> Finding {
    let pose = Pose::at([12.3, 4.5, -6.7]).rotated([10.0, 40.0, -5.0]);
    let id = rig.add(Shape::cuboid([4.0, 1.0, 4.0])?, Body::new(pose))?;
    let mut worst = 0.0;
    for _ in 0..3 {
        rig.step(TICK);
        let body = rig.body(id)?;
        let error = gap(&body.pose, &pose);
        require!(error <= TOLERANCE, "`body` has it {} from where it was put", mm(error));
        require!(!body.moved(), "it was never moved, but came from {:?}", body.previous_pose);
        require!(body.role == Role::Solid, "a solid has the role {:?}", body.role);
        let hit = rig.below([12.5, 7.0, -6.5], body.layers)?.filter(|hit| hit.body == id);
        let height = hit.map(|hit| body.pose.to_local(hit.point).y);
        let on_top = height.is_some_and(|height| (height - 0.5).abs() <= TOLERANCE);
        require!(on_top, "its top is 0.5 m above its origin, but is gathered at {height:?}");
        worst = error.max(worst);
    }
    Ok(format!("the pose is within {}", mm(worst)))
}

/// A saved state may name any id.
pub(super) fn unknown(rig: &mut Rig<'_>) -> Finding {
    let floor = rig.add_floor()?;
    rig.step(TICK);
    let unknown = [u64::MAX, u64::MAX - 1, 0xDEAD_0000_BEEF, floor.0 ^ (1 << 45)].map(BodyId);
    rig.look(|world, _| {
        for id in unknown {
            require!(world.body(id).is_none(), "`body` knows {id}, which was never added");
        }
        Ok(format!("{} ids that were never given out are unknown", unknown.len()))
    })
}

pub(super) fn stable_id(rig: &mut Rig<'_>) -> Finding {
    let mut row = Vec::new();
    for round in 0..12 {
        let x = 3.0 * f64::from(round);
        row.push((rig.add_box([1.0; 3], [x, 0.0, 0.0])?, x));
        if round % 3 == 2 {
            rig.remove(row.remove(0).0);
        }
        rig.step(TICK);
        for &(id, x) in &row {
            let found = rig.id_below([x, 2.0, 0.0])?;
            require!(found == Some(id), "body {id} is gathered as {found:?} after others changed");
            let at = rig.body(id)?.pose.position;
            require!((at.x - x).abs() <= TOLERANCE, "`body` gives another for {id}, at {at:.3}");
        }
    }
    Ok("ids held while 12 bodies came and 4 went".into())
}

pub(super) fn removed(rig: &mut Rig<'_>) -> Finding {
    let still = rig.add_box([1.0; 3], [0.0; 3])?;
    let mover = rig.add_mover([1.0; 3], Pose::at([5.0, 1.0, 0.0]))?;
    rig.move_to(mover, Pose::at([5.0, 0.0, 0.0]));
    rig.step(TICK);
    for (id, x) in [(still, 0.0), (mover, 5.0)] {
        require!(rig.id_below([x, 2.0, 0.0])?.is_some(), "body {id} was never gathered");
        rig.remove(id);
        for _ in 0..2 {
            rig.step(TICK);
            require!(rig.id_below([x, 2.0, 0.0])?.is_none(), "removed body {id} is gathered");
            let known = rig.look(|world, _| Ok(world.body(id).is_some()))?;
            require!(!known, "`body` knows {id}, which was removed");
            // This may take the removed one's place in the host, but not its id.
            rig.add_box([1.0; 3], [x, -9.0, 0.0])?;
        }
    }
    Ok("a still and a moving body are gone at once, and their ids stay unknown".into())
}

pub(super) fn layers(rig: &mut Rig<'_>) -> Finding {
    const MASKS: [u32; 4] = [1, 0b10, 0b10_0100, 1 << 31];
    for (number, layers) in (0..).zip(MASKS) {
        let x = 3.0 * f64::from(number);
        let mut body = Body::at([x, 0.0, 0.0]);
        body.layers = layers;
        let id = rig.add(Shape::cuboid([1.0; 3])?, body)?;
        rig.step(TICK);
        let given = rig.body(id)?.layers;
        require!(given == layers, "`body` gives the layers {given:#b} for {layers:#b}");
        for layer in 0..u32::BITS {
            let met = rig.below([x, 2.0, 0.0], 1 << layer)?.is_some();
            require!(met == (layers >> layer & 1 == 1), "{layers:#b} is wrong on layer {layer}");
        }
    }
    Ok(format!("{} masks, each against 32 layers", MASKS.len()))
}
