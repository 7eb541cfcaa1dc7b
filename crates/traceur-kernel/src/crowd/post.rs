//! A body as an endless upright post, which tells far more cheaply than its gap that another is well to one side of it.

use glam::DVec3;

use crate::math::{NO_LENGTH, flatten};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Post {
    up: DVec3,
    /// The point of its axis that is nearest to the origin.
    foot: DVec3,
    /// With an allowance for rounding.
    pub radius: f64,
}

impl Post {
    #[inline(always)]
    pub(super) fn new(feet: DVec3, up: DVec3, span: f64) -> Self {
        /// The rounding of a foot, for each metre from the origin: `up` is a unit vector only to a millionth.
        const ROUNDING: f64 = 2e-6;
        Self {
            up,
            foot: flatten(feet, up),
            radius: span + NO_LENGTH + ROUNDING * feet.dot(up).abs(),
        }
    }

    pub(super) fn moved(self, by: DVec3) -> Self {
        Self { foot: self.foot + flatten(by, self.up), ..self }
    }

    /// Whether there is plainly more than `room` between the two.
    #[inline(always)]
    pub(super) fn is_clear_of(&self, other: &Self, room: f64) -> bool {
        let reach = self.radius + other.radius + room;
        self.foot.distance_squared(other.foot) > reach * reach.abs() && self.up == other.up
    }
}
