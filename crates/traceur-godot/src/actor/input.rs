//! What a game asks of a character, and how that becomes a tick's input.

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Button, ButtonLatch, Buttons, Error, Input, Modifier, dial};

use super::{Actor, TickMode};
use crate::convert::to_traceur;
use crate::names::MoveNames;

/// The key of the modifiers under which a written velocity is not braked.
const UNSTEERED: &str = "traceur.velocity";
/// Long enough for one tick of any length, and no more, in seconds.
const ONE_TICK: f64 = 1e-5;

/// The part of an input that is the player's, and so goes over a network.
#[derive(Clone, Copy)]
pub struct Stick {
    movement: Vector3,
    look: Vector3,
    buttons: Buttons,
}

impl Stick {
    const BYTES: usize = 32;

    pub fn to_bytes(self) -> PackedByteArray {
        let numbers = [self.movement, self.look].into_iter().flat_map(|it| it.to_array());
        numbers.flat_map(f32::to_le_bytes).chain(self.buttons.bits().to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let Some((numbers, bits)) = bytes.split_last_chunk().filter(|_| bytes.len() == Self::BYTES)
        else {
            return Err(format!("an input has {} bytes, not {}", Self::BYTES, bytes.len()));
        };
        let numbers = Vec::from_iter(numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        let [movement, look] =
            [0, 3].map(|at| Vector3::new(numbers[at], numbers[at + 1], numbers[at + 2]));
        let is_held =
            |&button: &Button| Buttons::from_iter([button]).bits() & u64::from_le_bytes(*bits) != 0;
        let stick = Self { movement, look, buttons: Button::all().filter(is_held).collect() };
        stick.input().validate().map(|()| stick).map_err(|error| error.to_string())
    }

    pub fn buttons(self) -> Buttons {
        self.buttons
    }

    fn input(self) -> Input {
        let mut input = Input::toward(to_traceur(self.movement)).looking(to_traceur(self.look));
        input.buttons = self.buttons;
        input
    }
}

#[derive(Default)]
pub struct Controls {
    pub movement: Vector3,
    pub look: Vector3,
    pub latch: ButtonLatch,
    /// The buttons of the last tick.
    pub given: Buttons,
    pub disabled: MoveNames,
    pub root_motion: Option<DVec3>,
    /// Whether `velocity` has been written since the last tick.
    pub has_velocity: bool,
}

impl Actor {
    /// What is asked now. No tap is spent.
    pub fn held_stick(&self) -> Stick {
        let Controls { movement, look, ref latch, .. } = self.controls;
        Stick { movement, look, buttons: latch.held() }
    }

    /// What is asked of the coming tick.
    pub fn take_stick(&mut self) -> Stick {
        let (mut stick, latch) = (self.held_stick(), &mut self.controls.latch);
        let given = latch.next_tick();
        stick.buttons = match self.tick_mode {
            // A rollback sets the buttons anew for each tick, so no press may wait for a later one.
            TickMode::ByHand => {
                latch.forget_taps();
                given.iter().chain(stick.buttons.iter()).collect()
            }
            _ => given,
        };
        stick
    }

    pub fn set_input(&mut self, stick: Stick) {
        let gravity = self.core.input.gravity;
        let input = &mut self.core.input;
        *input = stick.input();
        (input.gravity, input.root_motion) = (gravity, self.controls.root_motion);
        input.disabled = self.controls.disabled.set(&self.node).union(self.makeup.retiring);
        // A plane holds it on only one of the two.
        if self.makeup.locks_both() {
            input.movement = DVec3::ZERO;
        }
    }

    /// Has a character that nothing steers go at the velocity that it was given, and face that way.
    pub(super) fn keep_written_velocity(&mut self) -> Result<(), Error> {
        let (state, input) = (&mut self.core.state, &mut self.core.input);
        if !std::mem::take(&mut self.controls.has_velocity)
            || input.movement != DVec3::ZERO
            || state.active_move().is_some()
        {
            return Ok(());
        }
        input.movement = flatten(state.own_velocity(), state.up()).normalize_or_zero();
        let unsteered = |name| Ok::<Modifier, Error>(dial(name)?.set_to(0.0)?.lasting(ONE_TICK));
        state.modify(
            UNSTEERED,
            [unsteered("walk.acceleration")?, unsteered("jump.air_acceleration")?],
        )
    }
}
