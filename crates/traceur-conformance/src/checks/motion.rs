//! Bodies that move.

use traceur::Pose;
use traceur::glam::DVec3;

use super::walker::Walker;
use crate::rig::{ALL_LAYERS, Finding, Rig, TICK, TOLERANCE, gap, mm, require};

const SLAB: [f64; 3] = [2.0, 0.5, 2.0];

/// A creep, a turn on the spot, a stride and a leap, one tick each.
fn journey() -> [Pose; 5] {
    [
        Pose::at([1.0, 2.0, 3.0]),
        Pose::at([1.0, 2.002, 3.0]),
        Pose::at([1.0, 2.002, 3.0]).rotated([0.0, 3.0, 0.0]),
        Pose::at([1.2, 2.1, 2.9]).rotated([2.0, 8.0, 0.0]),
        Pose::at([4.7, 2.6, 2.0]).rotated([2.0, 8.0, 0.0]),
    ]
}

pub(super) fn previous_pose(rig: &mut Rig<'_>) -> Finding {
    let (poses, mut worst) = (journey(), 0.0);
    let id = rig.add_mover(SLAB, poses[0])?;
    for (from, to) in poses.iter().zip(&poses[1..]) {
        rig.move_to(id, *to);
        rig.step(TICK);
        let body = rig.body(id)?;
        let (now, before) = (gap(&body.pose, to), gap(&body.previous_pose, from));
        require!(now <= TOLERANCE, "`pose` is {} from where it was moved to", mm(now));
        require!(before <= TOLERANCE, "`previous_pose` is {} from the last pose", mm(before));
        worst = now.max(before).max(worst);
    }
    Ok(format!("both poses are within {} over {} moves", mm(worst), poses.len() - 1))
}

pub(super) fn gathered(rig: &mut Rig<'_>) -> Finding {
    let poses = journey();
    let id = rig.add_mover(SLAB, poses[0])?;
    for pose in &poses[1..] {
        rig.move_to(id, *pose);
        rig.step(TICK);
        let top = pose.to_world(DVec3::new(0.8, 0.25, 0.8));
        let found = rig.below(top + DVec3::Y, ALL_LAYERS)?.map(|hit| hit.point);
        let is_there = found.is_some_and(|point| point.distance(top) <= TOLERANCE);
        require!(is_there, "its top has moved to {top:.4}, but is gathered at {found:.4?}");
    }
    let left_behind = rig.id_below(poses[0].position + DVec3::Y)?;
    require!(left_behind.is_none(), "it is still gathered where it began");
    Ok(format!("it is gathered in its new place after each of {} moves", poses.len() - 1))
}

pub(super) fn stopped(rig: &mut Rig<'_>) -> Finding {
    let poses = journey();
    let id = rig.add_mover(SLAB, poses[0])?;
    for pose in &poses[1..] {
        rig.move_to(id, *pose);
        rig.step(TICK);
        for ticks in 1..=2 {
            rig.step(TICK);
            let body = rig.body(id)?;
            require!(!body.moved(), "{ticks} ticks after its last move it has a `previous_pose`");
            let error = gap(&body.pose, pose);
            require!(error <= TOLERANCE, "it has drifted {} since it stopped", mm(error));
        }
    }
    Ok(format!("it is at rest on the tick after each of {} moves", poses.len() - 1))
}

/// Moves a thin wall, from well outside what a character gathers, right through it in one tick once it
/// has come to rest. For `forgets`, see [`Walker::forgets`].
pub(super) fn passing(rig: &mut Rig<'_>, forgets: bool) -> Finding {
    rig.add_floor()?;
    let wall = rig.add_mover([0.1, 3.0, 3.0], Pose::at([-2.5, 1.6, 0.0]))?;
    let mut walkers = [Walker::new(4.0)?];
    walkers[0].forgets = forgets;
    for tick in 0..6 {
        if tick == 5 {
            rig.move_to(wall, Pose::at([2.5, 1.6, 0.0]));
        }
        rig.step(TICK);
        Walker::tick_all(rig, &mut walkers, TICK, |_| traceur::Input::default())?;
    }
    let pushed = walkers[0].position().x;
    require!(pushed > 2.5, "a wall passed through the character, and left it at {pushed:.3} m");
    Ok(format!("a wall that went 5 m in a tick pushed the character {pushed:.3} m"))
}
