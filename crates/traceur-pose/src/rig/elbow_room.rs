//! Keeps the free hands of a clip out of the level.

use traceur::glam::DVec3;
use traceur::{Capsule, Space};

use super::holds::within_reach;
use super::posed::{Pad, Posed};

/// How far a palm keeps from the level, as a share of its forearm.
const GIRTH: f64 = 0.25;
/// The fastest that a hand gives way and goes back, in m/s beside the body's speed.
const SPEEDS: [f64; 2] = [6.0, 2.5];

/// How far each hand has been moved from where its clip has it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ElbowRoom([DVec3; 2]);

impl ElbowRoom {
    /// `share` is how much of the pose is a clip's, from 0 to 1.
    pub(super) fn apply(
        &mut self,
        pose: &mut Posed,
        share: f64,
        speed: f64,
        dt: f64,
        space: &mut Space<'_>,
    ) {
        let rig = pose.skeleton.clone().0;
        for (arm, moved) in rig.arms.iter().flatten().zip(&mut self.0) {
            let (pad, shoulder, radius) =
                (pose.pad(arm), pose.at(arm.bones[0]), GIRTH * arm.lengths[1]);
            let way = pad.position - shoulder;
            let hit = (share > 0.0)
                .then(|| space.sweep(Capsule::sphere(shoulder, radius), way))
                .flatten();
            let goal = hit.map_or(DVec3::ZERO, |hit| {
                hit.normal * (-way.dot(hit.normal) * (1.0 - hit.fraction) * share)
            });
            let is_urgent = goal.length() > moved.length();
            *moved = moved
                .move_towards(goal, if is_urgent { SPEEDS[0] + speed } else { SPEEDS[1] } * dt);
            if *moved != DVec3::ZERO {
                // An arm that its clip has straight is eased as it gives way, and not at once.
                let wanted = Pad { position: pad.position + *moved, ..pad };
                let soft = wanted
                    .mixed(&within_reach(pose, arm, wanted), (moved.length() / radius).min(1.0));
                pose.put(arm, soft, None, 1.0);
            }
        }
    }
}
