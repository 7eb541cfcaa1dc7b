//! Carries button presses from frames to ticks.

use std::collections::VecDeque;

use traceur_names::{Button, Buttons};

/// The most presses of one button that wait for a tick. More than that is a paused game.
const MOST_WAITING: usize = 4;

/// Carries buttons from a game's frames to its fixed ticks, so that no press is lost or doubled
/// whether a frame has no tick or several. A tap between two ticks is held for one, and a second
/// tap follows after one tick released.
///
/// ```
/// use traceur::{Button, ButtonLatch};
///
/// let mut latch = ButtonLatch::default();
/// latch.set(Button::Jump, true); // one frame
/// latch.set(Button::Jump, false); // the next, with no tick between
/// assert!(latch.next_tick().contains(Button::Jump));
/// assert!(!latch.next_tick().contains(Button::Jump));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ButtonLatch {
    held: Buttons,
    given: Buttons,
    presses: VecDeque<Button>,
}

impl ButtonLatch {
    /// Says whether a button is down now. Saying so again is no new press.
    pub fn set(&mut self, button: Button, down: bool) {
        if down && !self.held.contains(button) {
            self.tap(button);
        }
        self.held.set(button, down);
    }

    /// Adds a press, whether or not the button is down: for one that came and went within a frame.
    pub fn tap(&mut self, button: Button) {
        if self.presses.iter().filter(|&&waiting| waiting == button).count() < MOST_WAITING {
            self.presses.push_back(button);
        }
    }

    /// Drops the presses that are waiting, as while a game is paused. What is down stays so.
    pub fn forget_taps(&mut self) {
        self.presses.clear();
    }

    /// How many presses are waiting for a tick.
    pub fn waiting(&self) -> usize {
        self.presses.len()
    }

    /// The buttons that are down now.
    pub fn held(&self) -> Buttons {
        self.held
    }

    /// The buttons for the coming tick's [`Input`](crate::Input). Call it once for each tick.
    pub fn next_tick(&mut self) -> Buttons {
        let (before, mut now, mut seen) = (self.given, self.held, Buttons::NONE);
        self.presses.retain(|&button| {
            if seen.contains(button) {
                return true;
            }
            seen.set(button, true);
            // A press shows only after a tick with the button up.
            now.set(button, !before.contains(button));
            before.contains(button)
        });
        self.given = now;
        now
    }
}
