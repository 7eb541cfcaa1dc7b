//! A place that a character faces or makes for.

use glam::DVec3;
use traceur_names::BodyId;

use crate::error::{Error, MAX_COORDINATE, check_vector};

/// A point in the world, or on a body and moving with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Spot {
    /// The body that it is on, if any.
    pub body: Option<BodyId>,
    /// In that body's own space, or else in the world.
    pub point: DVec3,
}

impl Spot {
    /// A point in the world.
    pub fn at(point: impl Into<DVec3>) -> Self {
        Self { body: None, point: point.into() }
    }

    /// A point in a body's own space.
    pub fn on(body: BodyId, point: impl Into<DVec3>) -> Self {
        Self { body: Some(body), point: point.into() }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_vector("spot", self.point, MAX_COORDINATE)
    }

    /// The same place, once `by` has been taken off every position.
    pub(crate) fn shifted(self, by: DVec3) -> Self {
        if self.body.is_some() { self } else { Self::at(self.point - by) }
    }
}
