//! Errors, and the range checks that raise them.

use traceur::glam::DVec3;

/// The largest coordinate accepted, in metres: twice a character's, to leave room for its limbs.
const MAX_COORDINATE: f64 = 2.0 * traceur::MAX_COORDINATE;

/// Why a call was turned down. The call has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A clip's ankles do not go back and forth.
    #[error("the clip has no stride: an ankle never moves backward while it is low")]
    NoStride,
    /// A skeleton is not that of a humanoid at rest, or a pose does not fit it.
    #[error("the skeleton cannot be used: {0}")]
    Skeleton(String),
    /// A clip is not what its key or its marks say.
    #[error("{0}")]
    Unplayable(String),
    /// A clip cannot be played.
    #[error("the clip for `{key}` cannot be used: {cause}")]
    #[non_exhaustive]
    Clip {
        /// What it was to be played for.
        key: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A number is NaN, infinite or outside its range, or the character's state could not be read.
    #[error(transparent)]
    Traceur(#[from] traceur::Error),
}

pub(crate) fn check(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    Ok(traceur::Error::check(field, value, min, max)?)
}

pub(crate) fn check_vector(field: &'static str, vector: DVec3) -> Result<(), Error> {
    Ok(traceur::Error::check_vector(field, vector, MAX_COORDINATE)?)
}
