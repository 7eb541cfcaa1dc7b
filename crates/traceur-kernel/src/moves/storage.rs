//! What a move reads as its own: its dials, its memory and what it has used up in the air.

use std::any::{Any, TypeId};

use traceur_names::MoveId;

use crate::memory::Memory;
use crate::motor::Motor;
use crate::state::{AIRTIME_ROOM, Airtime, MEMORY_WORDS};
use crate::tuning::{Dial, Dials, Listed};

/// A move's memory as the state holds it.
#[inline]
pub(super) fn to_words<T: Memory>(memory: &T) -> [u64; MEMORY_WORDS] {
    const { assert!(T::SIZE <= 8 * MEMORY_WORDS, "a move's memory is at most 112 bytes") };
    let mut words = [[0; 8]; MEMORY_WORDS];
    memory.write(&mut words.as_flattened_mut()[..T::SIZE]);
    words.map(u64::from_le_bytes)
}

#[inline]
pub(super) fn from_words<T: Memory>(words: [u64; MEMORY_WORDS]) -> T {
    const { assert!(T::SIZE <= 8 * MEMORY_WORDS, "a move's memory is at most 112 bytes") };
    T::read(&words.map(u64::to_le_bytes).as_flattened()[..T::SIZE])
}

impl<'a> Motor<'a> {
    /// A move's dials: the caller's own, or another's. They are the defaults if the controller does
    /// not have that move.
    #[inline]
    pub fn dials<D: Dials>(&self) -> &'a D {
        let Some(entry) = D::MOVE.and_then(|id| self.rules.entry(id)) else { return D::DEFAULT };
        entry.dials.as_deref().and_then(|dials| (dials as &dyn Any).downcast_ref()).unwrap_or_else(
            || {
                self.misused::<D>();
                D::DEFAULT
            },
        )
    }

    /// The dials that a move has declared with [`Spec::listed_dials`](crate::Spec::listed_dials), in that order.
    pub fn listed_dials(&self, id: MoveId) -> &'a [Dial] {
        let dials = self.rules.entry(id).and_then(|entry| entry.dials.as_deref());
        dials.and_then(|it| (it as &dyn Any).downcast_ref()).map_or(&[], |Listed(dials)| dials)
    }

    #[cold]
    fn misused<T>(&self) {
        let user = self.caller.id.or(self.state.active).or(self.rules.fallbacks[0]);
        self.misuse.set(user.map(|id| (id, std::any::type_name::<T>())));
    }

    /// The memory of the move that is under way. Any other move reads zeros.
    pub fn memory<T: Memory>(&self) -> T {
        from_words(if self.owns_memory::<T>() { self.state.memory } else { [0; MEMORY_WORDS] })
    }

    /// Replaces that memory. It rides in the state, so it is saved and rolled back with it. A move
    /// that is not under way has none, and changes nothing: [`Self::begin`] takes its first.
    pub fn remember<T: Memory>(&mut self, memory: &T) {
        if self.owns_memory::<T>() {
            self.state.memory = to_words(memory);
        }
    }

    fn owns_memory<T: Memory>(&self) -> bool {
        let is_caller = |&id: &MoveId| self.caller.id.is_none_or(|caller| caller == id);
        self.state.active.filter(is_caller).is_some_and(|id| self.is_memory_of::<T>(id))
    }

    /// If not, the tick fails.
    pub(super) fn is_memory_of<T: Memory>(&self, id: MoveId) -> bool {
        let declared = self.rules.entry(id).and_then(|entry| entry.spec.memory);
        let fits = declared.is_none_or(|kind| kind == TypeId::of::<T>());
        if !fits {
            self.misused::<T>();
        }
        fits
    }

    /// What a move keeps whether or not it is under way, such as that it has been used. It starts as
    /// zeros, and does so again once the character stands on or [catches](Self::end_airtime) something.
    /// The move declares it with [`Spec::airtime`](crate::Spec::airtime).
    #[inline]
    pub fn airtime<T: Memory>(&self) -> T {
        const { assert!(T::SIZE <= AIRTIME_ROOM, "an airtime memory is too large") };
        if self.state.airtime.is_empty() {
            return T::read(&const { [0; AIRTIME_ROOM] }[..T::SIZE]);
        }
        let (mut bytes, owner) = ([0; AIRTIME_ROOM], self.airtime_owner::<T>());
        let record = self.state.airtime.records().find(|record| Some(record.0) == owner);
        let record = record.map_or(&[][..], |record| record.1);
        bytes[..record.len()].copy_from_slice(record);
        T::read(&bytes[..T::SIZE])
    }

    /// Changes that.
    pub fn change_airtime<T: Memory>(&mut self, change: impl FnOnce(&mut T)) {
        let (mut value, mut bytes) = (self.airtime(), [0; AIRTIME_ROOM]);
        change(&mut value);
        value.write(&mut bytes[..T::SIZE]);
        let Some(id) = self.airtime_owner::<T>() else { return };
        // Only a save with the records of moves that are gone can leave no room.
        let record = &bytes[..T::SIZE];
        let kept = self.state.airtime.with(id, record);
        self.state.airtime =
            kept.or_else(|| Airtime::default().with(id, record)).unwrap_or_default();
    }

    fn airtime_owner<T: Memory>(&self) -> Option<MoveId> {
        let owner = self.rules.airtimes.iter().find(|known| known.0 == TypeId::of::<T>());
        if owner.is_none() {
            self.misused::<T>();
        }
        owner.map(|known| known.1)
    }

    /// Gives back all that has been used up in the air, as landing does: the air jumps, and every
    /// move's airtime memory.
    pub fn end_airtime(&mut self) {
        self.refresh_air_jumps();
        self.state.airtime.clear();
    }
}
