//! Ticking all the characters, or some while the rest stand in their way.

use std::mem;

use glam::DVec3;
use traceur_kernel::{BodyId, Error, Input, State, World};

use super::Characters;
use super::hold::missing_hold;

/// Characters further apart than this many heights cannot meet within a tick.
const MEETING_RANGE: f64 = 3.0;

/// Working memory, kept so that a tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// For each place, whether its character goes to the crowd.
    is_cast: Vec<bool>,
    movers: Vec<DVec3>,
    /// The place of each who only stands in the way, and what to put back afterwards.
    bystanders: Vec<(usize, State, Input)>,
}

impl Characters {
    /// Moves every character through one tick, as a [`Crowd`](crate::Crowd).
    ///
    /// One whose input or state is bad, or that is near a bad body, stays as it was and is among the
    /// [`Self::faults`]. The others move all the same. The error is the fault of the lowest key.
    pub fn tick(&mut self, world: &(dyn World + Sync), dt: f64) -> Result<(), Error> {
        self.scratch.is_cast.clear();
        self.scratch.is_cast.resize(self.all.len(), true);
        self.play(world, dt)
    }

    /// As [`Self::tick`], for those with these keys. The rest stay as they are, but still block and
    /// hold ropes. An unknown key is an error, and then nobody moves.
    pub fn tick_only(
        &mut self,
        keys: impl IntoIterator<Item = BodyId>,
        world: &(dyn World + Sync),
        dt: f64,
    ) -> Result<(), Error> {
        self.scratch.is_cast.clear();
        self.scratch.is_cast.resize(self.all.len(), false);
        for key in keys {
            self.scratch.is_cast[*self.places.get(&key).ok_or(Error::NoSuchCharacter(key))?] = true;
        }
        self.play(world, dt)
    }

    fn play(&mut self, world: &(dyn World + Sync), dt: f64) -> Result<(), Error> {
        let each = self.all.iter_mut().zip(&mut self.seats).zip(&mut self.scratch.is_cast);
        for ((character, seat), is_cast) in each {
            // The game may have put a whole new character in its place.
            character.id = seat.key;
            // One that the game has put elsewhere has let go.
            let may_wait = seat.waits && character.state.position() == seat.previous.position();
            seat.awaited = if may_wait { missing_hold(character, world) } else { None };
            seat.waits = seat.awaited.is_some();
            *is_cast &= !seat.waits;
            if *is_cast {
                seat.floor = character.state.base().or(seat.floor);
                seat.previous.copy_from(&character.state);
            }
        }
        if !self.scratch.is_cast.contains(&false) {
            return self.crowd.tick(&mut self.all, world, dt);
        }
        self.cast_bystanders();
        self.crowd.pin(self.scratch.bystanders.iter().map(|(place, ..)| self.seats[*place].key));
        let count = self.swap_cast_to_front();
        // A bystander's fault is not this tick's, so the faults are read afterwards.
        _ = self.crowd.tick(&mut self.all[..count], world, dt);
        self.swap_cast_to_front();
        for (place, state, input) in self.scratch.bystanders.drain(..) {
            let character = &mut self.all[place];
            (character.state, character.input) = (state, input);
            mem::swap(&mut character.cache, self.seats[place].spare.get_or_insert_default());
            self.scratch.is_cast[place] = false;
        }
        let played = self.all.iter().zip(&self.scratch.is_cast).filter(|(_, is_cast)| **is_cast);
        let faults = played.filter_map(|(it, _)| Some((it.id, it.fault()?)));
        faults.min_by_key(|fault| fault.0).map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    /// Adds those whom the cast could meet.
    fn cast_bystanders(&mut self) {
        let Scratch { is_cast, movers, bystanders } = &mut self.scratch;
        let mut tallest = 0.0_f64;
        movers.clear();
        for (mover, _) in self.all.iter().zip(&*is_cast).filter(|(_, is_cast)| **is_cast) {
            movers.push(mover.state.position());
            tallest = tallest.max(mover.body().height);
        }
        for (place, other) in self.all.iter_mut().enumerate() {
            let range = MEETING_RANGE * tallest.max(other.body().height);
            let is_near = |at: &DVec3| at.distance_squared(other.state.position()) < range * range;
            if !is_cast[place] && (other.state.rope().is_some() || movers.iter().any(is_near)) {
                is_cast[place] = true;
                bystanders.push((place, other.state, mem::take(&mut other.input)));
                mem::swap(&mut other.cache, self.seats[place].spare.get_or_insert_default());
            }
        }
    }

    /// Makes the fewest swaps, since a character is large, and gives the size of the cast. A second
    /// call undoes the first.
    fn swap_cast_to_front(&mut self) -> usize {
        let is_cast = &self.scratch.is_cast;
        let count = is_cast.iter().filter(|&&is_cast| is_cast).count();
        let holes = (0..count).filter(|&place| !is_cast[place]);
        for (hole, stray) in holes.zip((count..is_cast.len()).filter(|&place| is_cast[place])) {
            self.all.swap(hole, stray);
        }
        count
    }
}
