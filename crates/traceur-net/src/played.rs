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
    /// Whether the tick was one of a stun. The state at its end does not tell.
    pub(crate) was_stunned: bool,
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

    /// Whether a button went down on this tick. In a stun none does, whatever [`Self::input`] holds.
    pub fn pressed(&self, button: Button) -> bool {
        !self.was_stunned && self.turn.presses.contains(button)
    }

    /// What its player had on the screen on giving this input, for [`Server::ray_as_seen`](crate::Server::ray_as_seen).
    pub fn sight(&self) -> Sight {
        Sight { player: self.player, tick: self.tick, lag: self.turn.lag }
    }
}

/// A list of ticks whose entries are used again, since most of a state's bytes are idle and need no copying.
#[derive(Debug, Default)]
pub(crate) struct Plays {
    entries: Vec<Played>,
    length: usize,
}

impl Plays {
    pub(crate) fn clear(&mut self) {
        self.length = 0;
    }

    /// Adds one with no events and no fault.
    pub(crate) fn push(&mut self, tick: u64, turn: Turn, state: &State) -> &mut Played {
        if self.length == self.entries.len() {
            self.entries.push(Played {
                player: turn.player,
                tick,
                state: *state,
                events: Vec::new(),
                fault: None,
                turn,
                was_stunned: false,
            });
        }
        let entry = &mut self.entries[self.length];
        (entry.player, entry.tick, entry.turn, entry.fault) = (turn.player, tick, turn, None);
        entry.state.copy_from(state);
        entry.events.clear();
        self.length += 1;
        entry
    }
}

impl std::ops::Deref for Plays {
    type Target = [Played];

    fn deref(&self) -> &[Played] {
        &self.entries[..self.length]
    }
}
