//! Characters by key.

mod hold;
mod query;
mod restore;
mod tick;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use glam::DVec3;
use traceur_kernel::{BodyId, Cache, Crowd, Drawn, Error, State};

pub use self::query::QueryFilter;
use crate::character::Character;

/// What is kept beside each character.
#[derive(Clone, Debug)]
struct Seat {
    key: BodyId,
    /// Its state before its last tick.
    previous: State,
    /// Whether it sits out until what it stands on or holds is in the world.
    waits: bool,
    /// What the last tick found it to be waiting for.
    awaited: Option<BodyId>,
    is_lent: bool,
    /// The last body that it stood on before this tick.
    floor: Option<BodyId>,
    /// The cache that it uses while it only stands in others' way, so that its report stays.
    spare: Option<Box<Cache>>,
}

/// The characters of a [`Host`](crate::Host), each under a key that is also its [`Character::id`].
/// They can be ticked in any [`World`](crate::World).
///
/// Indexing by a key that no character has panics.
#[derive(Clone, Debug, Default)]
pub struct Characters {
    all: Vec<Character>,
    /// In the order of `all`.
    seats: Vec<Seat>,
    places: BTreeMap<BodyId, usize>,
    crowd: Crowd,
    scratch: tick::Scratch,
    /// The cache of rays and sweeps.
    queries: Cache,
    origin: DVec3,
}

impl Characters {
    /// No characters.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a character under a key that no other has. A body may have the same.
    pub fn insert(&mut self, key: BodyId, mut character: Character) -> Result<(), Error> {
        if self.places.contains_key(&key) {
            return Err(Error::DuplicateCharacter(key));
        }
        character.id = key;
        self.places.insert(key, self.all.len());
        let previous = character.state;
        self.seats.push(Seat {
            key,
            previous,
            waits: false,
            awaited: None,
            is_lent: false,
            floor: None,
            spare: None,
        });
        self.all.push(character);
        Ok(())
    }

    /// Takes a character out. The last one takes its place in the order.
    pub fn remove(&mut self, key: BodyId) -> Option<Character> {
        let place = self.places.remove(&key)?;
        self.seats.swap_remove(place);
        self.places.extend(self.seats.get(place).map(|last| (last.key, place)));
        Some(self.all.swap_remove(place))
    }

    /// Removes those whose keys are turned down.
    pub fn retain(&mut self, mut keep: impl FnMut(BodyId) -> bool) {
        for place in (0..self.seats.len()).rev() {
            if !keep(self.seats[place].key) {
                self.remove(self.seats[place].key);
            }
        }
    }

    /// A character.
    pub fn get(&self, key: BodyId) -> Option<&Character> {
        Some(&self.all[*self.places.get(&key)?])
    }

    /// A character, to give it input or act on its state.
    pub fn get_mut(&mut self, key: BodyId) -> Option<&mut Character> {
        Some(&mut self.all[*self.places.get(&key)?])
    }

    /// All of them, in the order in which they were added but for [`Self::remove`].
    pub fn as_slice(&self) -> &[Character] {
        &self.all
    }

    /// All of them, in the same order.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Character> {
        self.all.iter_mut()
    }

    /// Each, with the body that it stands on or last stood on.
    pub(super) fn with_floors(&mut self) -> impl Iterator<Item = (&mut Character, Option<BodyId>)> {
        self.all.iter_mut().zip(&self.seats).map(|(character, seat)| {
            let floor = character.state.base().or(seat.floor);
            (character, floor)
        })
    }

    /// Those whom their last tick left as they were, and why.
    pub fn faults(&self) -> impl Iterator<Item = (BodyId, &Error)> {
        self.seats.iter().zip(&self.all).filter_map(|(seat, it)| Some((seat.key, it.fault()?)))
    }

    /// Where to draw a character, `alpha` of the way (0 to 1) through its last tick.
    pub fn drawn(&self, key: BodyId, alpha: f64) -> Option<Drawn> {
        let place = *self.places.get(&key)?;
        Some(self.all[place].state.drawn(&self.seats[place].previous, alpha))
    }

    /// Each character with where it is [drawn](Self::drawn), in their order.
    pub fn all_drawn(&self, alpha: f64) -> impl Iterator<Item = (&Character, Drawn)> {
        self.all
            .iter()
            .zip(&self.seats)
            .map(move |(it, seat)| (it, it.state.drawn(&seat.previous, alpha)))
    }

    /// For an engine that keeps each character in an object of its own: swaps one in under its
    /// `id` until [`Self::take_back`], and leaves a stand-in. Only the first time allocates.
    pub fn lend(&mut self, character: &mut Character) -> Result<(), Error> {
        let key = character.id;
        let place = self.places.get(&key).copied().unwrap_or(self.all.len());
        if place == self.all.len() {
            self.insert(key, Character::from_state(&character.controller, character.state))?;
        }
        if std::mem::replace(&mut self.seats[place].is_lent, true) {
            return Err(Error::DuplicateCharacter(key));
        }
        // Field by field, since most of a state's bytes are idle.
        let kept = &mut self.all[place];
        std::mem::swap(&mut character.cache, &mut kept.cache);
        (kept.id, kept.input) = (key, character.input);
        kept.state.copy_from(&character.state);
        if !kept.controller.is_shared_with(&character.controller) {
            kept.controller = character.controller.clone();
        }
        Ok(())
    }

    /// Swaps a stand-in for the character that was lent. Its state and controller stay here too,
    /// for rays and saves, until it is removed.
    pub fn take_back(&mut self, stand_in: &mut Character) {
        let Some(&place) = self.places.get(&stand_in.id) else { return };
        if std::mem::take(&mut self.seats[place].is_lent) {
            let kept = &mut self.all[place];
            std::mem::swap(&mut stand_in.cache, &mut kept.cache);
            stand_in.input = std::mem::take(&mut kept.input);
            stand_in.state.copy_from(&kept.state);
            if !stand_in.controller.is_shared_with(&kept.controller) {
                stand_in.controller = kept.controller.clone();
            }
        }
    }
}

impl Index<BodyId> for Characters {
    type Output = Character;

    fn index(&self, key: BodyId) -> &Character {
        self.get(key).unwrap_or_else(|| panic!("{}", Error::NoSuchCharacter(key)))
    }
}

impl IndexMut<BodyId> for Characters {
    fn index_mut(&mut self, key: BodyId) -> &mut Character {
        self.get_mut(key).unwrap_or_else(|| panic!("{}", Error::NoSuchCharacter(key)))
    }
}
