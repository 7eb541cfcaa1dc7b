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
    #[func(gd_self)]
    fn simulate(
        this: Gd<Self>,
        delta: f64,
        #[opt(default = &PackedByteArray::new())] input: PackedByteArray,
    ) -> Status {
        tick_by_hand(&this, delta, &input, Run::First)
    }

    /// The same for a tick that is played again after `load_state`: it sends no signal, and moves no body, door or load.
    #[func(gd_self)]
    fn resimulate(
        this: Gd<Self>,
        delta: f64,
        #[opt(default = &PackedByteArray::new())] input: PackedByteArray,
    ) -> Status {
        tick_by_hand(&this, delta, &input, Run::Again)
    }
}

/// The node is not borrowed meanwhile, since a move or a signal's handler may free it.
fn tick_by_hand(
    node: &Gd<TraceurCharacter>,
    delta: f64,
    input: &PackedByteArray,
    run: Run,
) -> Status {
    let (stage, actor) = (node.bind().staged(), node.bind().actor.clone());
    let stick = (!input.is_empty()).then(|| Stick::from_bytes(input.as_slice())).transpose();
    match stick.and_then(|stick| stage?.tick_by_hand(&actor, stick, run, delta)) {
        Ok(()) => Status::OK,
        fault => status(node, fault),
    }
}
