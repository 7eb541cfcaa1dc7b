use glam::DVec3;

/// A field of gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gravity {
    /// The same acceleration everywhere.
    Uniform(DVec3),
    /// A pull toward one point, equally strong at any distance.
    Toward {
        /// The point.
        point: DVec3,
        /// The acceleration, in m/s².
        strength: f64,
    },
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Uniform(DVec3::new(0.0, -9.81, 0.0))
    }
}

impl Gravity {
    /// The acceleration at a place.
    pub fn acceleration(self, position: DVec3) -> DVec3 {
        match self {
            Self::Uniform(acceleration) => acceleration,
            Self::Toward { point, strength } => (point - position).normalize_or_zero() * strength,
        }
    }
}

/// A gravity that takes over at a given time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GravityChange {
    /// The time from which it holds.
    pub at: f64,
    /// The new gravity.
    pub gravity: Gravity,
}
