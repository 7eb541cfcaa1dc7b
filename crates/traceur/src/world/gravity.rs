//! The kinds of gravity that a ready-made world has.

use glam::DVec3;

use crate::error::{Error, MAX_COORDINATE, check, check_vector};
use crate::math::direction;

/// The strongest gravity accepted, in m/s².
pub(crate) const MAX_GRAVITY: f64 = 1e4;

/// Which way things fall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    pub(crate) const EARTH: DVec3 = DVec3::new(0.0, -9.81, 0.0);

    /// The acceleration at a point (m/s²).
    #[inline]
    pub fn at(&self, at: DVec3) -> DVec3 {
        match *self {
            Self::Uniform(acceleration) => acceleration,
            Self::Toward { point, strength } => {
                direction(point - at).unwrap_or_default() * strength
            }
        }
    }

    /// Checks every value against its range.
    pub fn validate(&self) -> Result<(), Error> {
        match *self {
            Self::Uniform(acceleration) => check_vector("gravity", acceleration, MAX_GRAVITY),
            Self::Toward { point, strength } => {
                check_vector("gravity.toward", point, MAX_COORDINATE)?;
                check("gravity.strength", strength, -MAX_GRAVITY, MAX_GRAVITY)
            }
        }
    }
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Uniform(Self::EARTH)
    }
}
