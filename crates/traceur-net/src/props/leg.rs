//! A stretch of a body's way.

use serde::{Deserialize, Serialize};
use traceur::Pose;
use traceur::glam::DVec3;

/// A [`Leg`] as a game asks for it.
// Recordings hold these, so a change needs a new version of their format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Order {
    pub start: u64,
    pub end: u64,
    pub to: Pose,
    pub is_step: bool,
}

/// Motion at an even pace, from the end of one tick to the end of a later one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub start: u64,
    pub end: u64,
    pub from: Pose,
    pub to: Pose,
    /// Whether it is one tick of a motion that only the game knows, which a client takes to go on.
    pub is_step: bool,
}

impl Leg {
    /// The pose at the end of a tick.
    pub(crate) fn at(&self, tick: u64) -> Pose {
        if tick <= self.start {
            self.from
        } else if tick >= self.end {
            self.to
        } else {
            between(
                &self.from,
                &self.to,
                (tick - self.start) as f64 / (self.end - self.start) as f64,
            )
        }
    }

    /// The pose at the end of a tick, if it went on before and after a step as it does in that.
    pub(crate) fn carried_on(&self, tick: u64) -> Pose {
        match (self.start..=self.end).contains(&tick) {
            true => self.at(tick),
            false => between(&self.from, &self.to, tick as f64 - self.start as f64),
        }
    }
}

/// A share of the way from one pose to another, turning evenly the short way. It may lie beyond either.
pub(crate) fn between(from: &Pose, to: &Pose, share: f64) -> Pose {
    let pose = Pose { position: from.position + (to.position - from.position) * share, ..*from };
    let turn = to.rotation * from.rotation.conjugate();
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let axis = turn.xyz().normalize_or_zero();
    if from.rotation == to.rotation || axis == DVec3::ZERO {
        return pose;
    }
    let degrees = (2.0 * libm::atan2(turn.xyz().length(), turn.w)).to_degrees();
    pose.rotated_about(axis, degrees * share)
}
