//! Turns the head, and the chest a little, to look at a point.

use traceur::glam::{DQuat, DVec3};

use super::posed::Posed;
use crate::math::{Spring, arc, smoothstep, toward};

/// The furthest that it looks aside and up or down from the way that it faces, in radians.
const LIMITS: [f64; 2] = [1.4, 0.8];
/// What is further round than this, in radians, is behind it, and is not looked at.
const BEHIND: f64 = 2.2;
/// How far the gaze trails what moves, in seconds.
const LAG: f64 = 0.12;
/// How long it takes to begin or stop looking, in seconds.
const ATTEND: f64 = 0.3;
/// The share of the turn that is the chest's.
const CHEST_SHARE: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    /// To the left, and up.
    angles: [Spring; 2],
    attention: f64,
}

impl Look {
    /// `body` is the rotation of the model.
    pub(super) fn apply(&mut self, pose: &mut Posed, target: Option<DVec3>, body: DQuat, dt: f64) {
        let rig = pose.skeleton.clone().0;
        let Some(&head) = rig.neck.last() else { return };
        let way = target.and_then(|it| (body.conjugate() * (it - pose.at(head))).try_normalize());
        let angles = way.map(|way| [way.x.atan2(way.z), way.y.clamp(-1.0, 1.0).asin()]);
        let angles = angles.filter(|angles| angles[0].abs() < BEHIND);
        self.attention = toward(self.attention, f64::from(angles.is_some()), dt / ATTEND);
        for ((spring, goal), most) in
            self.angles.iter_mut().zip(angles.unwrap_or_default()).zip(LIMITS)
        {
            spring.follow(goal.clamp(-most, most), LAG, dt);
        }
        if self.attention == 0.0 {
            return;
        }
        let [left, up] = self.angles.map(|spring| spring.value);
        let gaze = body * DQuat::from_rotation_y(left) * DQuat::from_rotation_x(-up) * DVec3::Z;
        // A head that a move has turned away, as a spin does, is left to that move.
        let ahead = (pose.turned(head) * DVec3::Z).dot(body * DVec3::Z);
        let weight = smoothstep(self.attention) * smoothstep(2.0 * ahead);
        for (bones, share) in [(&rig.spine, CHEST_SHARE), (&rig.neck, 1.0)] {
            let turn = arc(pose.turned(head) * DVec3::Z, gaze);
            pose.bend(bones, DQuat::IDENTITY.slerp(turn, share * weight));
        }
    }
}
