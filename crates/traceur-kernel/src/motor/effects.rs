//! What a rule or a move lays on its character, and what the surfaces that it touches do.

use traceur_names::{Buttons, Event, MoveId, Reason};

use super::Motor;
use crate::effects::{Layer, Modifier, Spot, SurfaceModifiers};
use crate::error::Error;
use crate::memory::Memory;
use crate::state::Request;

impl Motor<'_> {
    /// See [`State::modify`](crate::State::modify). It acts from the next tick on.
    pub fn modify(
        &mut self,
        key: &str,
        modifiers: impl IntoIterator<Item = Modifier>,
    ) -> Result<(), Error> {
        self.state.modify(key, modifiers)
    }

    /// See [`State::add_layer`](crate::State::add_layer). From a rule's `before`, it acts in this tick.
    pub fn add_layer(&mut self, key: &str, layer: Layer) -> Result<(), Error> {
        self.state.add_layer(key, layer)
    }

    /// See [`State::remove`](crate::State::remove).
    pub fn remove(&mut self, key: &str) {
        self.state.remove(key);
    }

    /// See [`State::stun`](crate::State::stun). It acts from the next tick on.
    pub fn stun(&mut self, seconds: f64) -> Result<(), Error> {
        self.state.stun(seconds)
    }

    /// See [`State::spend`](crate::State::spend).
    pub fn spend(&mut self, meter: &str, amount: f64) -> Result<(), Error> {
        self.state.spend(meter, amount)
    }

    /// See [`State::set_game`](crate::State::set_game). It is for moves: a rule is handed the value.
    pub fn set_game<T: Memory>(&mut self, value: &T) {
        self.state.set_game(value);
    }

    /// See [`State::set_target`](crate::State::set_target).
    pub fn set_target(&mut self, target: Option<Spot>) -> Result<(), Error> {
        self.state.set_target(target)
    }

    /// See [`State::request`](crate::State::request). From a rule's `before`, it is for this tick.
    pub fn request(&mut self, id: MoveId, spot: Option<Spot>) -> Result<(), Error> {
        self.state.request(id, spot)
    }

    /// Takes the game's request, if it is for this move.
    #[inline]
    pub fn take_request(&mut self, id: MoveId) -> Option<Request> {
        self.state.extras.as_mut()?.request.take_if(|request| request.id == id)
    }

    /// Refuses a request that no move has taken.
    pub(crate) fn drop_request(&mut self) {
        if let Some(Request { id, .. }) = self.state.change_extras(|extras| extras.request.take()) {
            let busy = if self.state.active.is_some() { Reason::Busy } else { Reason::Disabled };
            self.refuse(id, self.available(id).err().unwrap_or(busy.into()));
        }
    }

    /// Drops what the player has asked for, and says so. `pressed` went down on this tick.
    pub(crate) fn be_stunned(&mut self, pressed: Buttons) {
        pressed.iter().for_each(|button| self.emit(Event::input_dropped(button, Reason::Stunned)));
        (self.state.jump.buffer, self.state.jump.cuttable) = (None, false);
        self.state.heading = self.state.facing;
    }

    /// Takes on the modifiers of what it stands on, holds or is inside, for the next tick.
    #[cold]
    pub(crate) fn take_surface_modifiers(&mut self) {
        let sensors = self.state.sensors;
        let held = [self.state.base, self.state.rope].into_iter().flatten();
        for id in held.chain(sensors.remembered().iter().copied()) {
            let modifiers = self.space.body(id).map(|body| body.surface.modifiers);
            if let Some(modifiers) = modifiers.filter(|&it| it != SurfaceModifiers::NONE) {
                self.state.take_from_surface(modifiers.list());
            }
        }
    }
}
