//! The name of a character.

use std::fmt;

use serde::{Deserialize, Serialize};
use traceur::BodyId;

/// Characters' keys start here, clear of a level's bodies.
pub(crate) const FIRST_KEY: u64 = 0xFFFF_FFFF << 32;

/// A character of a match. The server numbers players from 0, and one who rejoins is a new player. Those that it
/// drives itself count from [`Self::FIRST_DRIVEN`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[expect(clippy::exhaustive_structs, reason = "it is only a number")]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// The first character that a server drives.
    pub const FIRST_DRIVEN: Self = Self(1_000_000_000);

    /// Whether the server drives it.
    pub fn is_driven(self) -> bool {
        self >= Self::FIRST_DRIVEN
    }

    /// Its name among bodies, as in a [`Hit`](traceur::Hit) or for [`Modifier::ignore_character`](traceur::Modifier::ignore_character).
    pub fn key(self) -> BodyId {
        BodyId(FIRST_KEY + u64::from(self.0))
    }

    /// The character that has this key, if it is a character's.
    pub fn of_key(key: BodyId) -> Option<Self> {
        Some(Self(key.0.checked_sub(FIRST_KEY)? as u32))
    }
}

impl From<PlayerId> for BodyId {
    fn from(player: PlayerId) -> Self {
        player.key()
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
