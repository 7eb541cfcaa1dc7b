//! Carries what a player does on each frame to the ticks.

use traceur::glam::DVec3;
use traceur::{Button, ButtonLatch, Buttons, Input};

use crate::command::Command;
use crate::sight::Lag;

/// The look, and the moments of the level and of the others that were on the screen, in ticks.
type Aim = (DVec3, [f64; 2]);

#[derive(Debug, Default)]
pub(super) struct Hands {
    latch: ButtonLatch,
    given: Buttons,
    movement: DVec3,
    aim: Aim,
    /// The presses that no tick has had yet, oldest first: a shot goes where it was aimed.
    presses: Vec<(Button, Aim)>,
}

impl Hands {
    pub(crate) fn note(&mut self, input: Input, seen: [f64; 2]) {
        (self.movement, self.aim) = (input.movement, (input.look, seen));
        let held = self.latch.held();
        if input.buttons == held {
            return;
        }
        held.not_in(input.buttons).iter().for_each(|button| self.latch.set(button, false));
        for button in input.buttons.not_in(held).iter() {
            let waiting = self.latch.waiting();
            self.latch.set(button, true);
            self.presses.extend((self.latch.waiting() > waiting).then_some((button, self.aim)));
        }
    }

    pub(crate) fn take(&mut self, tick: u64) -> (Command, Lag) {
        let (mut input, mut aim) = (Input::toward(self.movement), None);
        input.buttons = self.latch.next_tick();
        let mut pressed = input.buttons.not_in(std::mem::replace(&mut self.given, input.buttons));
        self.presses.retain(|&(button, its_aim)| {
            let is_now = pressed.contains(button);
            aim = aim.or(is_now.then_some(its_aim));
            pressed.set(button, false);
            !is_now
        });
        let (look, seen) = aim.unwrap_or(self.aim);
        input.look = look;
        (Command::of(&input), Lag::of(tick, seen))
    }
}
