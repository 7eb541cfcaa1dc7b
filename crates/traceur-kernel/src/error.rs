//! Errors, and the range checks that raise them.

use std::fmt;

use glam::DVec3;

/// The largest coordinate accepted, in metres. An `f64` still resolves 0.1 µm there.
pub const MAX_COORDINATE: f64 = 1e9;

/// Why a call was turned down. The call has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its range.
    #[error("`{field}` is {}, but must be {}", Number(*.value), range(*.min, *.max))]
    #[non_exhaustive]
    OutOfRange {
        /// The dial, input or argument.
        field: &'static str,
        /// What it was.
        value: f64,
        /// The least it may be.
        min: f64,
        /// The most it may be.
        max: f64,
    },
    /// A count, mask or switch was given a fraction.
    #[error("`{field}` is {}, but must be a whole number", Number(*.value))]
    #[non_exhaustive]
    NotWhole {
        /// The dial.
        field: &'static str,
        /// What it was.
        value: f64,
    },
    /// No dial has this name.
    #[error("there is no dial `{0}`")]
    UnknownDial(Box<str>),
    /// The bytes are no saved state, or have been cut short or changed.
    #[error("this is no saved state, or it is damaged")]
    DamagedSave,
    /// A state was saved by a later release.
    #[error("the saved state has version {version}, but this release reads only up to {newest}")]
    NewerSave {
        /// The version that it has.
        version: u16,
        /// The newest that this release reads.
        newest: u16,
    },
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {index}, but there are only {vertices} vertices")]
    #[non_exhaustive]
    BadIndex {
        /// The triangle, counted from 0.
        triangle: usize,
        /// The index it holds.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A hull's points lie in one plane.
    #[error("a hull needs at least four points that do not lie in one plane")]
    FlatHull,
    /// The world holds no such body.
    #[error("the world has no body {0}")]
    NoSuchBody(crate::BodyId),
    /// The world already holds a body with this key.
    #[error("the world already has a body {0}")]
    DuplicateBody(crate::BodyId),
    /// The host holds no such character.
    #[error("the host has no character {0}")]
    NoSuchCharacter(crate::BodyId),
    /// A probe names a move that this controller was not given.
    #[error("this controller does not have the move `{0}`")]
    UnknownMove(crate::MoveId),
    /// Two moves of a controller share an id.
    #[error("the controller already has a move `{0}`")]
    DuplicateMove(crate::MoveId),
    /// What a move says of itself cannot be.
    #[error("the move numbered as `{0}` cannot be added: {1}")]
    BadMove(crate::MoveId, Box<str>),
    /// A move used a type for dials or a memory that no spec declares so.
    #[error(
        "`{0}` used `{1}` for dials or a memory, but the `Spec` that it is for does not declare that"
    )]
    Undeclared(crate::MoveId, &'static str),
    /// A character, a surface or a tuning has no room for one more of something.
    #[error("there is room for only {most} {what}")]
    #[non_exhaustive]
    Full {
        /// What there would be too many of.
        what: &'static str,
        /// How many there can be.
        most: usize,
    },
    /// A modifier, a layer, a meter, a rule or the description of a move cannot be as it is.
    #[error("{0}")]
    Invalid(Box<str>),
    /// The character has no meter of this name. It gets its meters on its first tick.
    #[error("the character has no meter `{0}`")]
    UnknownMeter(Box<str>),
    /// Two members of a crowd share an id.
    #[error("two characters cannot both have the key {0}")]
    DuplicateCharacter(crate::BodyId),
}

impl Error {
    /// An [`Error::OutOfRange`], unless `value` is from `min` to `max`.
    pub fn check(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), Self> {
        check(field, value, min, max)
    }

    /// An [`Error::Full`], unless `count` is at most `most`.
    pub fn check_room(what: &'static str, count: usize, most: usize) -> Result<(), Self> {
        if count <= most { Ok(()) } else { Err(Self::Full { what, most }) }
    }

    /// An [`Error::OutOfRange`], unless each part of a vector is within `limit` of zero.
    pub fn check_vector(field: &'static str, vector: DVec3, limit: f64) -> Result<(), Self> {
        check_vector(field, vector, limit)
    }
}

/// Shown with an exponent if it would otherwise run to a long row of zeros.
struct Number(f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The sizes that take no more digits than an `f64` holds.
        const PLAIN: std::ops::Range<f64> = 1e-9..1e16;
        let Self(number) = *self;
        if number == 0.0 || PLAIN.contains(&number.abs()) {
            write!(f, "{number}")
        } else {
            write!(f, "{number:e}")
        }
    }
}

fn range(min: f64, max: f64) -> String {
    match (min, max) {
        (f64::MIN, f64::MAX) => "finite".into(),
        _ => format!("between {} and {}", Number(min), Number(max)),
    }
}

#[inline(always)]
pub(crate) fn check(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    if value >= min && value <= max {
        Ok(())
    } else {
        Err(Error::OutOfRange { field, value, min, max })
    }
}

/// Checks that each component is within `limit` of zero.
#[inline(always)]
pub(crate) fn check_vector(field: &'static str, vector: DVec3, limit: f64) -> Result<(), Error> {
    if vector.abs().element_sum() <= limit {
        return Ok(());
    }
    blame(field, vector, limit)
}

#[cold]
fn blame(field: &'static str, vector: DVec3, limit: f64) -> Result<(), Error> {
    vector.to_array().into_iter().try_for_each(|value| check(field, value, -limit, limit))
}
