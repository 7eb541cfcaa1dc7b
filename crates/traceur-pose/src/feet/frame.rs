//! What both feet know of the body during one update.

use traceur::glam::DVec3;
use traceur::math::flatten;

use super::leg::{Legs, Sole};
use crate::Stride;
use crate::math::smoothstep;

/// How far short of folding flat a leg stays, in leg lengths. Nearer, the knee would whip round.
const FOLD: f64 = 0.05;
/// Half of the angle by which a knee is bent for a hard landing, in radians.
const LANDING_BEND: f64 = 0.2;

pub(super) struct Frame {
    pub legs: Legs,
    pub dt: f64,
    pub up: DVec3,
    pub facing: DVec3,
    /// The level velocity over what is ridden, its length and its direction.
    pub travel: DVec3,
    pub speed: f64,
    pub way: DVec3,
    /// The speed of late: a foot that is in the air when the body stops still has a way to go.
    pub pace: f64,
    /// How far the body has left to go, if it is braking.
    pub stopping: f64,
    /// From the body's middle to its side, across the way.
    pub across: DVec3,
    /// The body's own motion since the last update.
    pub moved: DVec3,
    /// The ground under the body, and its rise per metre travelled.
    pub level: DVec3,
    pub grade: f64,
    /// How far above the ground a probe may start and still be under any roof.
    pub headroom: f64,
    pub steepest: f64,
    pub stride: Option<Stride>,
    /// The share of the travel that goes across the facing, from 0 to 1.
    pub sideways: f64,
    /// How much the feet roll from heel to toe, from 0 to 1. A game's clip does that for itself.
    pub roll: f64,
    /// The depth of the treads along the way, on stairs.
    pub tread: Option<f64>,
    /// How fast the body was falling before this update, in m/s.
    pub fall: f64,
}

/// The furthest that a body travels over a planted foot, in metres. A foot that rolls lengthens that. Slopes use up some of the
/// leg, and side steps are short so that the feet need not cross.
pub(crate) fn longest_stance(legs: &Legs, grade: f64, roll: f64, sideways: f64) -> f64 {
    (0.78 + 0.2 * roll) * (1.0 - 0.45 * sideways) * legs.length() / (1.0 + 0.6 * grade.abs())
}

impl Frame {
    /// The fastest that a foot leaves or meets the ground, in m/s.
    pub(crate) fn gentle_speed(&self) -> f64 {
        1.5 + self.pace
    }

    /// The fastest that a foot swings, in m/s.
    pub(crate) fn top_speed(&self) -> f64 {
        (2.0 + 3.0 * self.pace).min(6.0 + 2.7 * self.speed)
    }

    pub(crate) fn longest_stance(&self) -> f64 {
        longest_stance(&self.legs, self.grade, self.roll, self.sideways)
    }

    /// The direction from the body's middle to a side.
    pub(crate) fn outward(&self, side: usize) -> DVec3 {
        self.facing.cross(self.up) * (2.0 * side as f64 - 1.0)
    }

    /// How far above or below the body's own path a foot may stand, in metres.
    pub(crate) fn step_range(&self) -> f64 {
        0.5 * (self.legs.length() + self.legs.ankle_height)
    }

    /// The least and the most that a hip and an ankle may be apart, if they were `before` apart at the last update. Near
    /// straight, a small change of that would snap the knee.
    pub(crate) fn spans_after(&self, before: f64) -> [f64; 2] {
        let length = self.legs.length();
        let (bend, most) =
            ((before / length).min(1.0).acos(), (2.0 + 1.2 * self.pace) * self.dt / (0.5 * length));
        [bend + most, (bend - most).max(0.0)].map(|bend| length * bend.cos())
    }

    /// The most that a swinging leg stretches. One that lands from a quick descent does so bent.
    pub(crate) fn swing_reach(&self) -> f64 {
        let length = self.legs.length();
        length * (LANDING_BEND * smoothstep(-self.grade * self.speed / (3.0 * length))).cos()
    }

    /// The least distance from hip to ankle.
    pub(crate) fn folded(&self) -> f64 {
        let [thigh, shin] = self.legs.bones;
        ((thigh - shin).abs() + FOLD * self.legs.length()).min(self.legs.reach())
    }

    /// How far one foot may be above the other while both stand.
    pub(crate) fn straddle(&self) -> f64 {
        0.55 * (self.legs.reach() - self.folded())
    }

    pub(crate) fn on_level(&self, point: DVec3) -> DVec3 {
        self.level + flatten(point - self.level, self.up)
    }

    /// The shortest move that brings a sole within the leg's reach.
    pub(crate) fn shortfall(&self, hip: DVec3, sole: &Sole) -> DVec3 {
        let leg = hip - self.legs.ankle(sole);

        if leg == DVec3::ZERO {
            leg
        } else {
            leg - leg.clamp_length(self.folded(), self.legs.reach())
        }
    }
}
