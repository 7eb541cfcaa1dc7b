//! How deep in water the body is.

use traceur_names::BodyId;

use crate::motor::Motor;
use crate::sweep::{Capsule, Filter, SKIN, ball, rod};
use crate::world::{Marks, Role};

/// How far out of the side of water a swimmer may be, in toe radii.
const STAYING: f64 = 2.0;

/// Water that the body is in. See [`Motor::water`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// Its body.
    pub body: BodyId,
    /// The surface's height above the feet; the standing height if it is higher than that.
    pub depth: f64,
}

impl Motor<'_> {
    /// The water that reaches highest up the body's axis. Water that it [holds](Self::hold) need only
    /// be near that, so that nothing flickers at its side.
    #[inline(always)]
    pub fn water(&mut self) -> Option<Water> {
        let column = self.state.up * self.tuning.body.height;
        let column = rod(self.state.position, column, SKIN + self.limits.toe * STAYING);
        self.space.cover(column.bounds());
        if self.space.near.has(Marks::WATER) { self.deepest_water(&column.capsule()) } else { None }
    }

    #[inline(never)]
    fn deepest_water(&mut self, around: &Capsule) -> Option<Water> {
        let (column, around) = (around.axis, around.grown(self.limits.toe * STAYING));
        self.space.near.list_bodies(self.bodies, |part| {
            part.body.role == Role::Water && part.may_touch(&around)
        });
        let (top, mut deepest) = (self.state.position + column, None::<Water>);
        for at in 0..self.bodies.len() {
            let (body, only) = (self.bodies[at], Filter::Only(self.bodies[at]));
            let radius =
                if self.state.base == Some(body) { self.limits.toe * STAYING } else { 0.0 };
            let from = top + self.state.up * radius;
            let dry = match self.space.touches(&ball(from, radius + SKIN), body) {
                true => Some(0.0),
                false => {
                    self.space.cast(ball(from, radius), -column, 0.0, only).map(|it| it.fraction)
                }
            };
            let depth = dry.map_or(0.0, |dry| (1.0 - dry) * self.tuning.body.height);
            if depth > deepest.map_or(0.0, |water| water.depth) {
                deepest = Some(Water { body, depth });
            }
        }
        deepest
    }
}
