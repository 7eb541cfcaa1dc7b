//! Input, from frames to ticks.

use std::any::TypeId;
use std::hash::{BuildHasher, Hash};

use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use traceur::{Button, ButtonLatch, Buttons, Input, MoveSet};

use crate::convert::to_traceur;

/// What a character is asked to do. Write it from any schedule: it holds until it is written again,
/// and each press reaches exactly one tick however many ticks a frame has.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
pub struct CharacterInput {
    /// A direction in the world. Its length scales the speed; more than 1 counts as 1.
    pub movement: Vec3,
    /// Where it looks. Zero looks along `movement`.
    pub look: Vec3,
    /// The velocity at which an animation drives it, in place of `movement` (m/s).
    pub root_velocity: Option<Vec3>,
    /// Its own gravity, in place of the level's (m/s²).
    pub gravity: Option<Vec3>,
    /// Moves that may not start or go on.
    #[reflect(ignore, clone)]
    pub disabled: MoveSet,
    #[reflect(ignore, clone)]
    latch: ButtonLatch,
    /// The buttons whose fresh press has been taken during this frame.
    #[reflect(ignore, clone)]
    taken: Buttons,
    /// The hash of each key that is followed and down, with its button.
    #[reflect(ignore, clone)]
    down: Vec<(Button, u64)>,
}

impl CharacterInput {
    /// Says whether a button is down now. Saying so again is no new press.
    pub fn set(&mut self, button: Button, down: bool) {
        self.latch.set(button, down);
    }

    /// Presses a button for one tick.
    pub fn tap(&mut self, button: Button) {
        self.latch.tap(button);
    }

    /// Makes a button follow a key, or a mouse or gamepad button. Unlike [`Self::set`], this also
    /// sees a press that came and went within the frame. A button may follow several.
    pub fn follow<T>(&mut self, button: Button, source: &ButtonInput<T>, key: T)
    where
        T: Copy + Eq + Hash + Send + Sync + 'static,
    {
        if source.just_pressed(key) && !self.taken.contains(button) {
            self.taken.set(button, true);
            self.latch.set(button, false);
            self.latch.set(button, true);
        }
        let this = (button, FixedHasher.hash_one((TypeId::of::<T>(), key)));
        self.down.retain(|&known| known != this);
        self.down.extend(source.pressed(key).then_some(this));
        self.latch.set(button, self.down.iter().any(|&(held, _)| held == button));
    }

    /// Drops the presses that wait for a tick, as when a pause ends. What is down stays so.
    pub fn forget_taps(&mut self) {
        self.latch.forget_taps();
    }

    /// The buttons that are down now.
    pub fn held(&self) -> Buttons {
        self.latch.held()
    }

    pub(crate) fn end_frame(&mut self) {
        self.taken = Buttons::NONE;
    }

    /// The input for one tick of `dt` seconds, as the plugin takes it before each. Each press is in one of them.
    pub fn next_tick(&mut self, dt: f64) -> Input {
        let mut input = Input::toward(to_traceur(self.movement));
        input.look = to_traceur(self.look);
        input.buttons = self.latch.next_tick();
        input.root_motion = self.root_velocity.map(|velocity| to_traceur(velocity) * dt);
        input.disabled = self.disabled;
        input.gravity = self.gravity.map(to_traceur);
        input
    }
}
