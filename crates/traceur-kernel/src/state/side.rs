//! The moves that go on beside the one under way, as carrying does beside a walk.

use traceur_names::{BodyId, MoveId};

use super::{MEMORY_WORDS, State};

/// How many a character has at once: a load, a door, and one of the game's.
pub(crate) const MOST_SIDE_MOVES: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SideMove {
    /// The move's number.
    pub id: u8,
    pub body: BodyId,
    pub fills_hands: bool,
    pub memory: [u64; MEMORY_WORDS],
}

impl State {
    /// The moves that go on beside the one under way, each with the body that it uses.
    /// See [`Motor::keep_side`](crate::Motor::keep_side).
    pub fn side_moves(&self) -> impl Iterator<Item = (MoveId, BodyId)> {
        self.sides().iter().filter_map(|side| Some((MoveId::from_number(side.id)?, side.body)))
    }

    /// The body that it carries or drags.
    #[inline]
    pub fn in_hands(&self) -> Option<BodyId> {
        self.sides().iter().find(|side| side.fills_hands).map(|side| side.body)
    }

    #[inline]
    pub(crate) fn sides(&self) -> &[SideMove] {
        self.extras.as_ref().map_or(&[], |extras| &extras.sides)
    }

    /// The body of which it takes up a place.
    #[inline]
    pub(crate) fn claim(&self) -> Option<BodyId> {
        self.rope.or_else(|| self.in_hands())
    }
}
