//! Sets of moves.

use std::fmt;

use crate::move_id::MoveId;

/// What stands for all of a game's moves in a list of names.
const ALL_OWN: &str = "custom";

/// A set of moves. In files it is a list of names, in which `custom` is all of a game's own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(u64);

impl MoveSet {
    /// No move.
    pub const NONE: Self = Self(0);
    /// All of a game's own moves.
    pub const OWN: Self = Self(u64::MAX << MoveId::custom::<0>().number());
    /// Every move, a game's own included.
    pub const ALL: Self = Self(((1 << MoveId::WALK.number()) - 1) | Self::OWN.0);

    /// The moves that use things: doors, loads and seats.
    pub const THINGS: Self = Self::NONE.with(MoveId::DOOR).with(MoveId::CARRY).with(MoveId::SIT);

    /// Whether the move is in the set.
    #[inline]
    pub const fn contains(self, id: MoveId) -> bool {
        self.0 & (1 << id.number()) != 0
    }

    /// This set and the move.
    #[must_use]
    pub const fn with(self, id: MoveId) -> Self {
        Self(self.0 | (1 << id.number()))
    }

    /// This set less the move.
    #[must_use]
    pub const fn without(self, id: MoveId) -> Self {
        Self(self.0 & !(1 << id.number()))
    }

    /// This set and another.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// One bit for each move, by its number.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set with these bits, less those that are no move's.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::ALL.with(MoveId::WALK).with(MoveId::FALL).0)
    }

    /// The moves in the set, by number.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = MoveId> {
        let rest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
        let lowest = |bits: u64| MoveId::from_number(bits.trailing_zeros() as u8);
        std::iter::successors(Some(self.0), rest).map_while(lowest)
    }

    /// The set as a file lists it.
    pub fn names(self) -> Vec<&'static str> {
        let has_all_own = self.0 & Self::OWN.0 == Self::OWN.0;
        let listed = if has_all_own { Self(self.0 & !Self::OWN.0) } else { self };
        listed.iter().map(MoveId::name).chain(has_all_own.then_some(ALL_OWN)).collect()
    }

    /// Reads such a list, or gives the first name that is no move's.
    pub fn from_names<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Result<Self, S> {
        /// Files of version 1 say "all of a game's" by listing the eight that there were.
        const FIRST_EIGHT: u64 = 0xFF << MoveId::custom::<0>().number();
        let (mut set, mut numbered) = (Self::NONE, Self::NONE);
        for name in names {
            match MoveId::from_name(name.as_ref()) {
                Some(id) if name.as_ref().starts_with("custom_") => numbered = numbered.with(id),
                Some(id) => set = set.with(id),
                None if name.as_ref() == ALL_OWN => set.0 |= Self::OWN.0,
                None => return Err(name),
            }
        }
        let is_all = numbered.0 == FIRST_EIGHT && set.0 & Self::OWN.0 == 0;
        let set = Self(set.0 | if is_all { Self::OWN.0 } else { numbered.0 });
        // Every move that there was then is every move.
        Ok(if is_all && set.union(Self::THINGS) == Self::ALL { Self::ALL } else { set })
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
        f.debug_set().entries(self.names()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for MoveSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.names().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for MoveSet {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_names(Vec::<String>::deserialize(deserializer)?)
            .map_err(|name| serde::de::Error::custom(format_args!("there is no move {name:?}")))
    }
}
