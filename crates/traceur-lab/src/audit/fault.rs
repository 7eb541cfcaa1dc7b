//! What an audit can find.

use serde::Serialize;
use traceur::glam::DVec3;
use traceur::{BodyId, Mode};

/// Something that no character should ever do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// Its position, velocity, up, height or path holds a NaN or an infinity.
    #[error("the state is not finite")]
    NonFinite,
    /// The path that the tick reported does not join the old position to the new.
    #[error("the reported path misses the body's position by {gap:.4} m")]
    #[non_exhaustive]
    BrokenPath {
        /// How far an end of the path is from where it should be (m).
        gap: f64,
    },
    /// It ended the tick inside something.
    #[error("overlaps body {body} by {:.1} mm", depth * 1000.0)]
    #[non_exhaustive]
    Overlap {
        /// What.
        body: BodyId,
        /// How deep (m). The body's radius means that deep or deeper.
        depth: f64,
    },
    /// It went into or through something on its way.
    #[error("passed into or through body {body} at {at:.3}")]
    #[non_exhaustive]
    Passage {
        /// What.
        body: BodyId,
        /// Where its feet were.
        at: DVec3,
    },
    /// It has stopped, and no input frees it.
    #[error("wedged: no input frees it")]
    Wedged,
    /// It has speed that nothing supplied.
    #[error("goes at {speed:.2} m/s, of which only {most:.2} was supplied")]
    #[non_exhaustive]
    Speed {
        /// Its level speed, its speed up or down, or the speed at which it is carried (m/s).
        speed: f64,
        /// The most of that which the dials, gravity and the moving bodies explain.
        most: f64,
    },
    /// Its velocity changed faster than the law of flow allows, with no press or collision to cause it.
    #[error("jolts at {acceleration:.0} m/s², {from} to {to}, where {most:.0} is allowed")]
    #[non_exhaustive]
    Jolt {
        /// Its mode before the tick.
        from: Mode,
        /// Its mode after it.
        to: Mode,
        /// The acceleration that nothing explains (m/s²).
        acceleration: f64,
        /// The most that is allowed there.
        most: f64,
    },
    /// It moved otherwise than its velocity says.
    #[error("lurches by {:.0} mm, {from} to {to}", distance * 1000.0)]
    #[non_exhaustive]
    Lurch {
        /// Its mode before the tick.
        from: Mode,
        /// Its mode after it.
        to: Mode,
        /// How far it ended from where its velocity led (m).
        distance: f64,
    },
    /// It gave a dynamic body more speed than the two had between them.
    #[error("gave body {body} {speed:.2} m/s, from a contact of at most {most:.2}")]
    #[non_exhaustive]
    Impulse {
        /// Which.
        body: BodyId,
        /// The speed that it gave (m/s).
        speed: f64,
        /// The most that it could have.
        most: f64,
    },
    /// Its fall speed grows while it stays put.
    #[error("falls at {speed:.1} m/s, but stays put")]
    #[non_exhaustive]
    FalseFall {
        /// That speed (m/s).
        speed: f64,
    },
    /// It shakes to and fro, at rest or in a hold.
    #[error("jitters by {:.1} mm", step * 1000.0)]
    #[non_exhaustive]
    Jitter {
        /// How far it went in the last tick (m).
        step: f64,
    },
    /// Its mode changes again and again, though its input does not.
    #[error("flickers between {from} and {to}")]
    #[non_exhaustive]
    Flicker {
        /// The mode that it last left.
        from: Mode,
        /// The one that it is in.
        to: Mode,
    },
    /// It is inside another character, and each blocks the other.
    #[error("overlaps character {character} by {:.1} mm", depth * 1000.0)]
    #[non_exhaustive]
    CharacterOverlap {
        /// The other, counted from 0.
        character: usize,
        /// How deep (m).
        depth: f64,
    },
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
            Self::Speed { .. } => "speed",
            Self::Jolt { .. } => "jolt",
            Self::Lurch { .. } => "lurch",
            Self::Impulse { .. } => "impulse",
            Self::FalseFall { .. } => "false_fall",
            Self::Jitter { .. } => "jitter",
            Self::Flicker { .. } => "flicker",
            Self::CharacterOverlap { .. } => "character_overlap",
        }
    }
}
