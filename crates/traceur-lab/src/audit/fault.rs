//! What an audit can find.

use std::fmt;

use serde::Serialize;
use traceur::BodyId;
use traceur::glam::DVec3;

/// Something that no character should ever do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// Its position, velocity, up, height or path holds a NaN or an infinity.
    NonFinite,
    /// The path that the tick reported does not join the old position to the new.
    #[non_exhaustive]
    BrokenPath {
        /// How far an end of the path is from where it should be (m).
        gap: f64,
    },
    /// It ended the tick inside something.
    #[non_exhaustive]
    Overlap {
        /// What.
        body: BodyId,
        /// How deep (m). The body's radius means that deep or deeper.
        depth: f64,
    },
    /// It went into or through something on its way.
    #[non_exhaustive]
    Passage {
        /// What.
        body: BodyId,
        /// Where its feet were.
        at: DVec3,
    },
    /// It has stopped, and no input frees it.
    Wedged,
}

impl Fault {
    /// The fault's `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::NonFinite => "non_finite",
            Self::BrokenPath { .. } => "broken_path",
            Self::Overlap { .. } => "overlap",
            Self::Passage { .. } => "passage",
            Self::Wedged => "wedged",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NonFinite => f.write_str("the state is not finite"),
            Self::BrokenPath { gap } => {
                write!(f, "the reported path misses the body's position by {gap:.4} m")
            }
            Self::Overlap { body, depth } => {
                write!(f, "overlaps body {body} by {:.1} mm", depth * 1000.0)
            }
            Self::Passage { body, at } => {
                write!(f, "passed into or through body {body} at {at:.3}")
            }
            Self::Wedged => f.write_str("wedged: no input frees it"),
        }
    }
}
