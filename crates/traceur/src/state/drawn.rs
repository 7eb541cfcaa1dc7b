//! Where to draw a character. Nothing here feeds back into the simulation.

use glam::DVec3;

use super::State;
use crate::math::{direction, heading};

/// Where to draw a character: eased over steps, and blended between ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn {
    /// The body's lowest point.
    pub position: DVec3,
    /// The body's up.
    pub up: DVec3,
    /// The way it faces, at right angles to `up`.
    pub facing: DVec3,
    /// Its height.
    pub height: f64,
}

impl State {
    /// How far above the body to draw it, in metres. The body takes a step at once; this makes up
    /// for it and then fades.
    pub fn visual_offset(&self) -> f64 {
        self.visual_offset
    }

    /// Where to draw the character `alpha` of the way (0 to 1) from the `previous` tick to this one.
    /// A teleport is never smeared.
    pub fn drawn(&self, previous: &State, alpha: f64) -> Drawn {
        let from =
            if previous.teleports == self.teleports && !previous.placed { previous } else { self };
        let alpha = if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let eased = |state: &State| state.position + state.up * state.visual_offset;
        let blend = |from: DVec3, to: DVec3| from + (to - from) * alpha;
        let up = direction(blend(from.up, self.up)).unwrap_or(self.up);
        Drawn {
            position: blend(eased(from), eased(self)),
            up,
            facing: heading(blend(from.facing, self.facing), up).unwrap_or(self.facing),
            height: from.height + (self.height - from.height) * alpha,
        }
    }
}
