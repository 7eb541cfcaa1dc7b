//! One tick of one character.

use traceur::{Button, Buttons, Event, Input, State};

use crate::PlayerId;
use crate::command::Command;
use crate::sight::{Lag, Sight};

/// One tick of one character, as it was decided or predicted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Who.
    pub player: PlayerId,
    /// Which tick.
    pub tick: u64,
    /// The state at its end.
    pub state: State,
    /// What happened.
    pub events: Vec<Event>,
    /// What was wrong with its state, a body near it or a rule. The others played all the same.
    pub fault: Option<traceur::Error>,
    pub(crate) turn: Turn,
}

/// What a character is to do on a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub player: PlayerId,
    pub command: Command,
    /// The buttons that were not down on the tick before.
    pub presses: Buttons,
    pub lag: Lag,
}

impl Turn {
    /// One whose presses nobody asks about.
    pub(crate) fn plain(player: PlayerId, command: Command) -> Self {
        Self { player, command, presses: Buttons::NONE, lag: Lag::default() }
    }
}

impl Played {
    /// The input that was played.
    pub fn input(&self) -> Input {
        self.turn.command.input()
    }

    /// Whether a button went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.turn.presses.contains(button)
    }

    /// What its player had on the screen on giving this input, for [`Server::ray_as_seen`](crate::Server::ray_as_seen).
    pub fn sight(&self) -> Sight {
        Sight { player: self.player, tick: self.tick, lag: self.turn.lag }
    }
}
