//! How deep in water the body is.

use glam::DVec3;
use traceur_names::BodyId;

use crate::motor::Motor;
use crate::sweep::{Filter, SKIN, ball, rod};
use crate::world::Role;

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
    /// The water that reaches highest up the body.
    #[inline]
    pub fn water(&mut self) -> Option<Water> {
        let column = self.state.up * self.tuning.body.height;
        let column = rod(self.state.position, column, SKIN);
        self.space.cover(column.bounds());
        if self.space.near.has_volumes { self.deepest_water(column.axis) } else { None }
    }

    fn deepest_water(&mut self, column: DVec3) -> Option<Water> {
        self.space.near.list_bodies(self.bodies, |part| part.body.role == Role::Water);
        let (top, mut deepest) = (self.state.position + column, None::<Water>);
        for at in 0..self.bodies.len() {
            let (body, only) = (self.bodies[at], Filter::Only(self.bodies[at]));
            let dry = match self.space.deepest(ball(top, SKIN), only) {
                Some(_) => Some(0.0),
                None => self.space.cast(ball(top, 0.0), -column, 0.0, only).map(|hit| hit.fraction),
            };
            let depth = dry.map_or(0.0, |dry| (1.0 - dry) * self.tuning.body.height);
            if depth > deepest.map_or(0.0, |water| water.depth) {
                deepest = Some(Water { body, depth });
            }
        }
        deepest
    }
}
