//! Ticking a character by hand, for prediction and rollback.

use godot::global::Error as Status;
use godot::prelude::*;

use super::node::TraceurCharacter;
use crate::actor::input::Stick;
use crate::convert::status;
use crate::stage::Run;

#[godot_api(secondary)]
impl TraceurCharacter {
    /// `movement`, `look` and the buttons for one tick, as 32 bytes to send, keep and give to `simulate`. Each tap is in one of them.
    #[func]
    fn take_input(&self) -> PackedByteArray {
        self.actor.borrow_mut().take_stick().to_bytes()
    }

    /// Plays one tick now, with what `take_input` gave or else with its properties. Its `tick_mode` must be `TICK_BY_HAND`.
    #[func]
    fn simulate(
        &self,
        delta: f64,
        #[opt(default = &PackedByteArray::new())] input: PackedByteArray,
    ) -> Status {
        self.tick_by_hand(delta, &input, Run::First)
    }

    /// The same for a tick that is played again after `load_state`: it sends no signal, and moves no body, door or load.
    #[func]
    fn resimulate(
        &self,
        delta: f64,
        #[opt(default = &PackedByteArray::new())] input: PackedByteArray,
    ) -> Status {
        self.tick_by_hand(delta, &input, Run::Again)
    }
}

impl TraceurCharacter {
    fn tick_by_hand(&self, delta: f64, input: &PackedByteArray, run: Run) -> Status {
        let stick = (!input.is_empty()).then(|| Stick::from_bytes(input.as_slice())).transpose();
        match stick.and_then(|stick| self.staged()?.tick_by_hand(&self.actor, stick, run, delta)) {
            // A signal's handler may have freed the node.
            Ok(()) => Status::OK,
            fault => status(&self.base(), fault),
        }
    }
}
