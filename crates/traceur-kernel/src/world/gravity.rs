//! Which way things fall.

use glam::DVec3;

/// The strongest gravity accepted, in m/s².
pub(crate) const MAX_GRAVITY: f64 = 1e4;

/// Which way things fall in a `SimpleWorld`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gravity {
    /// The same acceleration everywhere (m/s²).
    Uniform(DVec3),
    /// Toward a point, equally strong at any distance.
    Toward {
        /// The planet's centre.
        point: DVec3,
        /// The acceleration (m/s²). A negative one pushes away.
        strength: f64,
    },
}

impl Gravity {
    /// On Earth, with up along +Y.
    pub const EARTH: DVec3 = DVec3::new(0.0, -9.81, 0.0);
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Uniform(Self::EARTH)
    }
}
