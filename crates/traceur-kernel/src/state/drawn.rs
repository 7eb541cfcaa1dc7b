//! Where to draw a character. Nothing here feeds back into the simulation.

use glam::DVec3;

use super::State;
use crate::math::{direction, heading};
use crate::tuning::BasicTuning;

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
    /// for it: on stairs evenly on the way to the next, and otherwise by fading.
    pub fn visual_offset(&self) -> f64 {
        self.visual_offset
    }

    #[inline]
    pub(crate) fn offset_by(&mut self, by: f64, tuning: &BasicTuning) {
        let most = tuning.step.max_height + tuning.body.radius;
        self.visual_offset = (self.visual_offset + by).max(-most).min(most);
    }

    /// Fades the offset with time, unless it is on a ramp. Takes out and gives what is left of that.
    #[inline]
    pub(crate) fn fade_offset(&mut self, tuning: &BasicTuning, dt: f64) -> f32 {
        /// An offset smaller than this, in metres, is gone.
        const FADED: f64 = 1e-5;
        if self.visual_offset != 0.0 && self.ramp == 0.0 {
            // The series for e^x, cut short: never negative, and the same bits everywhere.
            let x = dt / tuning.step.ease_time;
            let offset = self.visual_offset / (1.0 + x * (1.0 + x * (0.5 + x / 6.0)));
            self.visual_offset = if offset.abs() < FADED { 0.0 } else { offset };
        }
        std::mem::take(&mut self.ramp)
    }

    /// This state as it was `alpha` of the way (0 to 1) from an `earlier` one, for showing a character whose states come
    /// less often than ticks. Its place, its facing and its move's time are blended, but not across a teleport.
    #[must_use]
    pub fn blended(&self, earlier: &State, alpha: f64) -> State {
        if alpha >= 1.0 || earlier.teleports != self.teleports || earlier.placed {
            return *self;
        }
        let blend = |from: f64, to: f64| from + (to - from) * alpha.max(0.0);
        let is_same_move = earlier.active == self.active && earlier.elapsed <= self.elapsed;
        let facing =
            turned(earlier.facing, self.facing, alpha.max(0.0), self.facing.cross(self.up));
        State {
            position: earlier.position.lerp(self.position, alpha.max(0.0)),
            facing: heading(facing, self.up).unwrap_or(self.facing),
            visual_offset: blend(earlier.visual_offset, self.visual_offset),
            elapsed: blend(if is_same_move { earlier.elapsed } else { 0.0 }, self.elapsed),
            ..*self
        }
    }

    /// Where to draw the character `alpha` of the way (0 to 1) from the `previous` tick to this one.
    /// A teleport is never smeared.
    pub fn drawn(&self, previous: &State, alpha: f64) -> Drawn {
        let from =
            if previous.teleports == self.teleports && !previous.placed { previous } else { self };
        let alpha = if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        // The middle is blended, since a body that turns over does so about that.
        let middle =
            |state: &State| state.position + state.up * (state.visual_offset + 0.5 * state.height);
        let blend = |from: DVec3, to: DVec3| from + (to - from) * alpha;
        let up = turned(from.up, self.up, alpha, self.facing.cross(self.up));
        let facing = turned(from.facing, self.facing, alpha, self.facing.cross(self.up));
        let height = from.height + (self.height - from.height) * alpha;
        Drawn {
            position: blend(middle(from), middle(self)) - up * (0.5 * height),
            up,
            facing: heading(facing, up).unwrap_or_else(|| up.any_orthonormal_vector()),
            height,
        }
    }
}

/// A unit vector `alpha` of the way from one to another; by way of `aside` if they oppose.
fn turned(from: DVec3, to: DVec3, alpha: f64, aside: DVec3) -> DVec3 {
    let halfway = direction(from + to).unwrap_or(aside);
    let (from, to, share) =
        if alpha < 0.5 { (from, halfway, 2.0 * alpha) } else { (halfway, to, 2.0 * alpha - 1.0) };
    direction(from + (to - from) * share).unwrap_or(to)
}
