//! What is swept: the body in its shape, and the balls and rods that probes feel with.

use glam::DVec3;

use super::{Capsule, SKIN};

/// What a query sweeps or tests. Above the queries, one comes from a [`BodyShape`], a ball or a rod.
pub type Volume = Capsule;

/// A ball. With no radius, sweeping it is a ray.
#[inline]
pub fn ball(center: DVec3, radius: f64) -> Volume {
    Capsule::sphere(center, radius)
}

/// A rod with round ends, from `start` along `axis`.
#[inline]
pub fn rod(start: DVec3, axis: DVec3, radius: f64) -> Volume {
    Capsule { start, axis, radius }
}

/// The shape of a character's body, as the queries take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyShape {
    pub(crate) radius: f64,
}

impl BodyShape {
    /// The body, without its skin, with its lowest point at `feet`.
    #[inline]
    pub fn standing(self, feet: DVec3, up: DVec3, height: f64) -> Volume {
        Capsule::standing(feet, up, self.radius, height)
    }

    /// The body's bottom or its head alone, with its skin, about a point of its axis.
    #[inline]
    pub fn end(self, center: DVec3) -> Volume {
        Capsule::sphere(center, self.radius + SKIN)
    }
}
