//! The names of moves, and sets of them.

use std::fmt;

const BUILT_IN: [&str; 12] = [
    "vault", "mantle", "hang", "slide", "wall_run", "spin", "climb", "grips", "ladder", "swing",
    "grapple", "swim",
];
const CUSTOM: [&str; 8] = [
    "custom_0", "custom_1", "custom_2", "custom_3", "custom_4", "custom_5", "custom_6", "custom_7",
];

/// Names a move: a built-in one, or one of a game's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveId(u8);

impl MoveId {
    /// Over a low obstacle.
    pub const VAULT: Self = Self(0);
    /// Onto a top that is too high to step on.
    pub const MANTLE: Self = Self(1);
    /// From a ledge.
    pub const HANG: Self = Self(2);
    /// Along the ground, crouched.
    pub const SLIDE: Self = Self(3);
    /// Along or up a wall.
    pub const WALL_RUN: Self = Self(4);
    /// In the air, to carry further.
    pub const SPIN: Self = Self(5);
    /// On any wall.
    pub const CLIMB: Self = Self(6);
    /// From node to node of a grip field.
    pub const GRIPS: Self = Self(7);
    /// Up and down a ladder.
    pub const LADDER: Self = Self(8);
    /// On a rope or bar.
    pub const SWING: Self = Self(9);
    /// On a line shot at a solid.
    pub const GRAPPLE: Self = Self(10);
    /// In deep water.
    pub const SWIM: Self = Self(11);

    /// The slots before this one are kept for built-in moves.
    const FIRST_CUSTOM: u8 = 16;
    pub(crate) const SLOTS: usize = Self::FIRST_CUSTOM as usize + CUSTOM.len();

    /// The id of a game's own move, named `custom_N`. `N` is below 8.
    pub const fn custom<const N: u8>() -> Self {
        const { assert!((N as usize) < CUSTOM.len(), "a game has eight ids for moves of its own") };
        Self(Self::FIRST_CUSTOM + N)
    }

    /// Every id there is.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BUILT_IN.len() as u8).chain(Self::FIRST_CUSTOM..Self::SLOTS as u8).map(Self)
    }

    /// The name used in files and traces.
    pub fn name(self) -> &'static str {
        match self.0.checked_sub(Self::FIRST_CUSTOM) {
            Some(custom) => CUSTOM[usize::from(custom)],
            None => BUILT_IN[self.slot()],
        }
    }

    /// The move of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|id| id.name() == name)
    }

    pub(crate) fn is_built_in(self) -> bool {
        self.0 < Self::FIRST_CUSTOM
    }

    pub(crate) fn slot(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for MoveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for MoveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of moves. In files it is a list of names.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(u32);

impl MoveSet {
    /// No move.
    pub const NONE: Self = Self(0);
    /// Every move, a game's own included.
    pub const ALL: Self =
        Self(((1 << BUILT_IN.len()) - 1) | (((1 << CUSTOM.len()) - 1) << MoveId::FIRST_CUSTOM));

    /// Whether the move is in the set.
    #[inline]
    pub const fn contains(self, id: MoveId) -> bool {
        self.0 & (1 << id.0) != 0
    }

    /// This set and the move.
    #[must_use]
    pub const fn with(self, id: MoveId) -> Self {
        Self(self.0 | (1 << id.0))
    }

    /// This set less the move.
    #[must_use]
    pub const fn without(self, id: MoveId) -> Self {
        Self(self.0 & !(1 << id.0))
    }

    /// The moves in the set.
    pub fn iter(self) -> impl Iterator<Item = MoveId> {
        MoveId::all().filter(move |&id| self.contains(id))
    }
}

impl FromIterator<MoveId> for MoveSet {
    fn from_iter<I: IntoIterator<Item = MoveId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<MoveId> for MoveSet {
    fn from(id: MoveId) -> Self {
        Self::NONE.with(id)
    }
}

impl<const N: usize> From<[MoveId; N]> for MoveSet {
    fn from(ids: [MoveId; N]) -> Self {
        ids.into_iter().collect()
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
mod by_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{BUILT_IN, MoveId, MoveSet};

    impl Serialize for MoveId {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(self.name())
        }
    }

    impl<'de> Deserialize<'de> for MoveId {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let name = String::deserialize(deserializer)?;
            Self::from_name(&name).ok_or_else(|| de::Error::unknown_variant(&name, &BUILT_IN))
        }
    }

    impl Serialize for MoveSet {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.iter().collect::<Vec<_>>().serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for MoveSet {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(Vec::<MoveId>::deserialize(deserializer)?.into_iter().collect())
        }
    }
}
