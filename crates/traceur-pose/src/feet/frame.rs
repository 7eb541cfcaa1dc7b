//! What both feet know of the body during one update.

use traceur::glam::DVec3;

use super::leg::{Legs, Sole};
use crate::Stride;
use crate::math::flatten;

pub(super) struct Frame {
    pub legs: Legs,
    pub dt: f64,
    pub up: DVec3,
    pub facing: DVec3,
    /// The level velocity over what is ridden, its length and its direction.
    pub travel: DVec3,
    pub speed: f64,
    pub way: DVec3,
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
}

/// The furthest that a body travels over a planted foot, in metres. Slopes use up some of the leg.
pub(crate) fn longest_stance(legs: &Legs, grade: f64) -> f64 {
    0.85 * legs.length() / (1.0 + 0.6 * grade.abs())
}

impl Frame {
    /// The fastest that a foot leaves or meets the ground, in m/s.
    pub fn gentle_speed(&self) -> f64 {
        1.5 + self.speed
    }

    /// The fastest that a foot swings, in m/s.
    pub fn top_speed(&self) -> f64 {
        2.0 + 3.0 * self.speed
    }

    pub fn longest_stance(&self) -> f64 {
        longest_stance(&self.legs, self.grade)
    }

    /// How far above or below the body's own path a foot may stand, in metres.
    pub fn step_range(&self) -> f64 {
        0.5 * (self.legs.length() + self.legs.ankle_height)
    }

    pub fn on_level(&self, point: DVec3) -> DVec3 {
        self.level + flatten(point - self.level, self.up)
    }

    /// The shortest move that brings a sole within the leg's reach.
    pub fn shortfall(&self, hip: DVec3, sole: &Sole) -> DVec3 {
        let leg = hip - self.legs.ankle(sole);
        leg - leg.clamp_length_max(self.legs.reach())
    }
}
