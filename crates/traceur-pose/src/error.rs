//! Errors, and the range checks that raise them.

use traceur::glam::DVec3;

/// The largest coordinate accepted, in metres: twice a character's, to leave room for its limbs.
const MAX_COORDINATE: f64 = 2e9;

/// Why a call was turned down. The call has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its range.
    #[error("`{field}` is {value}, but must be between {min} and {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// The argument or field.
        field: &'static str,
        /// What it was.
        value: f64,
        /// The least it may be.
        min: f64,
        /// The most it may be.
        max: f64,
    },
    /// A clip's ankles do not go back and forth.
    #[error("the clip has no stride: an ankle never moves backward while it is low")]
    NoStride,
    /// The character's state could not be read.
    #[error(transparent)]
    Traceur(#[from] traceur::Error),
}

pub(crate) fn check(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    if value >= min && value <= max {
        Ok(())
    } else {
        Err(Error::OutOfRange { field, value, min, max })
    }
}

pub(crate) fn check_vector(field: &'static str, vector: DVec3) -> Result<(), Error> {
    if vector.abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
        return Ok(());
    }
    let in_range = |value| check(field, value, -MAX_COORDINATE, MAX_COORDINATE);
    vector.to_array().into_iter().try_for_each(in_range)
}

pub(crate) fn check_dt(dt: f64) -> Result<(), Error> {
    check("dt", dt, 1e-4, 1.0)
}
