//! Saving the characters, putting them back, and shifting their origin.

use glam::DVec3;

use super::Characters;
use super::hold::missing_hold;
use crate::character::Character;
use crate::error::{Error, MAX_COORDINATE, check_vector};
use crate::host::save::{Live, Save, SavedCharacter};
use crate::state::State;
use crate::tick::Cache;
use crate::world::{BodyId, World};

/// A state that was out of range already is left so, since its fault must not stop the others.
fn shifted(mut state: State, by: DVec3) -> Result<State, Error> {
    if state.shift_origin(DVec3::ZERO).is_ok() {
        state.shift_origin(by)?;
    }
    Ok(state)
}

impl Characters {
    /// The characters as they are in a world, and nothing of that world.
    pub fn save(&self, world: &dyn World) -> Save {
        let saved = self.places.iter().map(|(&key, &place)| {
            let (character, seat) = (&self.all[place], &self.seats[place]);
            let Character { controller, state, input, .. } = character;
            let may_wait = seat.waits || missing_hold(character, world).is_none();
            let (previous, waits) = (seat.previous, seat.waits);
            let live = Live { controller: controller.clone(), input: *input, previous, waits };
            SavedCharacter { key, state: *state, may_wait, live: Some(live) }
        });
        Save { origin: self.origin, characters: saved.collect(), ..Save::default() }
    }

    /// Rolls back to a save, about the present origin: those who have come since are removed, and
    /// those who have gone come back. A save that was read from bytes has no controllers, so each of
    /// its characters must be here already.
    pub fn restore(&mut self, save: &Save) -> Result<(), Error> {
        let by = self.origin - save.origin;
        for saved in &save.characters {
            shifted(saved.state, by)?;
            if saved.live.is_none() && !self.places.contains_key(&saved.key) {
                return Err(Error::NoSuchCharacter(saved.key));
            }
        }
        self.retain(|key| save.characters.binary_search_by_key(&key, |it| it.key).is_ok());
        for SavedCharacter { key, state, live, .. } in &save.characters {
            let state = shifted(*state, by)?;
            if let Some(live) = live.as_ref().filter(|_| !self.places.contains_key(key)) {
                self.insert(*key, Character::from_state(&live.controller, state))?;
            }
            let place = self.places[key];
            let (character, seat) = (&mut self.all[place], &mut self.seats[place]);
            (character.state, seat.previous, seat.waits) = (state, state, false);
            if let Some(live) = live {
                (character.controller, character.input) = (live.controller.clone(), live.input);
                seat.previous = shifted(live.previous, by).unwrap_or(state);
                self.set_waiting(*key, live.waits)?;
            }
        }
        Ok(())
    }

    /// As [`Self::restore`], for a level that may still be loading: each character
    /// [waits](Self::set_waiting) for what it stood on or held.
    pub fn load(&mut self, save: &Save) -> Result<(), Error> {
        self.restore(save)?;
        save.characters.iter().try_for_each(|it| self.set_waiting(it.key, it.may_wait))
    }

    /// Has a character sit out every tick until what it stands on or holds is in the world, as after
    /// it has been given a saved state. A teleport ends the wait, and so does `false`. One that is lent
    /// on each tick must be lent now.
    pub fn set_waiting(&mut self, key: BodyId, waits: bool) -> Result<(), Error> {
        let place = *self.places.get(&key).ok_or(Error::NoSuchCharacter(key))?;
        let (character, seat) = (&mut self.all[place], &mut self.seats[place]);
        seat.waits = waits;
        if waits {
            // Its last report would otherwise be read again on each tick that it sits out.
            (character.cache, seat.previous) = (Cache::new(), character.state);
        }
        Ok(())
    }

    /// Each who sat out the last tick, and the body that it waits for.
    pub fn waiting(&self) -> impl Iterator<Item = (BodyId, BodyId)> {
        self.seats.iter().filter_map(|seat| Some((seat.key, seat.awaited?)))
    }

    /// The sum of all shifts: where the present origin is, seen from the first.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Takes `by` off every position, for a world whose bodies have been shifted so too.
    pub fn shift_origin(&mut self, by: impl Into<DVec3>) -> Result<(), Error> {
        let by = by.into();
        self.check_shift(by)?;
        for (character, seat) in self.all.iter_mut().zip(&mut self.seats) {
            character.state = shifted(character.state, by)?;
            seat.previous = shifted(seat.previous, by).unwrap_or(character.state);
        }
        self.origin += by;
        Ok(())
    }

    pub(in crate::host) fn check_shift(&self, by: DVec3) -> Result<(), Error> {
        check_vector("shift", by, MAX_COORDINATE)?;
        self.all.iter().try_for_each(|character| shifted(character.state, by).map(drop))
    }
}
