//! Carries what a player does on each frame to the ticks.

use traceur::glam::DVec3;
use traceur::{ButtonLatch, Input};

use crate::command::Command;
use crate::sight::Lag;

#[derive(Debug, Default)]
pub(super) struct Hands {
    latch: ButtonLatch,
    input: Input,
    /// The moments of the level and of the others that were on the screen for that input, in ticks.
    seen: [f64; 2],
    /// The look and those moments at a press that no tick has had yet: a shot goes where it was aimed.
    aim: Option<(DVec3, [f64; 2])>,
}

impl Hands {
    pub(crate) fn note(&mut self, input: Input, seen: [f64; 2]) {
        let (pressed, released) =
            (input.buttons.not_in(self.latch.held()), self.latch.held().not_in(input.buttons));
        if pressed.bits() != 0 {
            self.aim.get_or_insert((input.look, seen));
        }
        for (buttons, is_down) in
            [(pressed, true), (released, false)].into_iter().filter(|it| it.0.bits() != 0)
        {
            buttons.iter().for_each(|button| self.latch.set(button, is_down));
        }
        (self.input, self.seen) = (input, seen);
    }

    pub(crate) fn take(&mut self, tick: u64) -> (Command, Lag) {
        let (mut input, (look, seen)) =
            (self.input, self.aim.take().unwrap_or((self.input.look, self.seen)));
        (input.look, input.buttons) = (look, self.latch.next_tick());
        (Command::of(&input), Lag::of(tick, seen))
    }
}
