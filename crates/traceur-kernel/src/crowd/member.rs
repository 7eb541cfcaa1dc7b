//! What a crowd needs of a character.

use std::ptr::from_ref;

use traceur_names::BodyId;

use crate::fetch::fetch_at;
use crate::input::Input;
use crate::moves::Rules;
use crate::state::State;
use crate::tick::Cache;

/// A character's parts, lent to a [`Crowd`](crate::Crowd).
#[derive(Debug)]
#[expect(clippy::exhaustive_structs, reason = "these are all that goes into a tick")]
pub struct Lent<'a> {
    /// Its name among the others.
    pub id: BodyId,
    /// Its dials and moves.
    pub rules: &'a Rules,
    /// What it is asked to do.
    pub input: &'a Input,
    /// Where it is and what it is doing.
    pub state: &'a mut State,
    /// Its working memory.
    pub cache: &'a mut Cache,
}

impl Lent<'_> {
    /// Starts to fetch what a tick reads of the character that lies `stride` bytes further on, as the next of a list does.
    /// It only saves time, and is harmless if there is none.
    #[inline(always)]
    pub fn fetch_next(&self, stride: usize) {
        self.fetch_state(stride);
        self.cache.fetch_next(stride);
    }

    /// The same, of its state and input alone.
    #[inline(always)]
    pub(super) fn fetch_state(&self, stride: usize) {
        self.state.fetch_next(stride);
        fetch_at(from_ref(self.input).wrapping_byte_add(stride));
    }
}

/// What a [`Crowd`](crate::Crowd) ticks: a `Character`, or a game's own type that holds the same.
pub trait Member: Send {
    /// Lends its parts.
    fn lend(&mut self) -> Lent<'_>;
}
