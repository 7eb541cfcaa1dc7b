//! What a rule or a move lays on its character, and what the surfaces that it touches do.

use traceur_names::{Button, Buttons, Event, MoveId, Reason};

use super::Motor;
use crate::effects::{Layer, Modifier, Spot, SurfaceModifiers};
use crate::error::Error;
use crate::math::{NO_LENGTH, flatten};
use crate::memory::Memory;
use crate::state::Request;
use crate::world::Marks;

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

    /// How many times as fast modifiers have made its gait, and at least 1. A move that needs a run to start
    /// asks for that much more speed, so that a hastened walk is still a walk. It outlasts the modifiers for
    /// as long as the speed does.
    #[inline]
    pub fn haste(&self) -> f64 {
        let kept = self.state.extras.as_ref().and_then(|extras| extras.haste);
        kept.map_or(1.0, |haste| haste[usize::from(self.holds(Button::Sprint))].into())
    }

    /// Takes on this tick's haste, and forgets an earlier one whose speed is gone.
    pub(crate) fn note_haste(&mut self) {
        let top_speed = self.tuning.walk.top_speed(self.holds(Button::Sprint));
        let is_fast = flatten(self.state.velocity, self.state.up).length() > top_speed + NO_LENGTH;
        let now = self.rules.haste;
        self.state.change_extras(|extras| {
            let kept = extras.haste.filter(|_| is_fast).unwrap_or([1.0; 2]);
            extras.haste =
                Some([0, 1].map(|gait| now[gait].max(kept[gait]))).filter(|&it| it != [1.0; 2]);
        });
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
        let (sensors, held) = (self.state.sensors, [self.state.base, self.state.rope]);
        if held != [None; 2] || self.state.ground.is_some() {
            self.state.leave_surfaces();
        }
        let bodies = held.into_iter().flatten().chain(sensors.remembered().iter().copied());
        for id in bodies.filter(|_| self.space.near.has(Marks::MODIFIERS)) {
            let modifiers = self.space.body(id).map(|body| body.surface.modifiers);
            if let Some(modifiers) = modifiers.filter(|&it| it != SurfaceModifiers::NONE) {
                self.state.take_from_surface(modifiers.list(), !sensors.remembered().contains(&id));
            }
        }
    }
}
