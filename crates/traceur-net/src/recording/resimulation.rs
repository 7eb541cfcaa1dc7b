//! Plays a recording's inputs again.

use std::fmt;

use serde::Serialize;
use traceur::{Controller, State};

use super::{Frame, Header, Step};
use crate::roster::Roster;
use crate::{Error, Fingerprint, Level, PlayerId};

/// Where a re-simulation leaves the recording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: u64,
    /// The player.
    pub player: PlayerId,
    /// `mode`, `position`, `velocity` or `height`.
    pub field: &'static str,
    /// Its value in the recording.
    pub recorded: String,
    /// Its value now.
    pub simulated: String,
}

impl Difference {
    fn between(recorded: &Step, simulated: &Step) -> Option<Self> {
        let (a, b) = (recorded, simulated);
        let found = |field, recorded: &dyn fmt::Debug, simulated: &dyn fmt::Debug| {
            let (recorded, simulated) = (format!("{recorded:?}"), format!("{simulated:?}"));
            Self { tick: a.tick, player: a.player, field, recorded, simulated }
        };
        (a.mode != b.mode)
            .then(|| found("mode", &a.mode, &b.mode))
            .or_else(|| {
                (a.position != b.position).then(|| found("position", &a.position, &b.position))
            })
            .or_else(|| {
                (a.velocity != b.velocity).then(|| found("velocity", &a.velocity, &b.velocity))
            })
            .or_else(|| (a.height != b.height).then(|| found("height", &a.height, &b.height)))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, player, field, recorded, simulated } = self;
        write!(f, "tick {tick}, player {player}: the {field} was {recorded} and is now {simulated}")
    }
}

/// Plays a recording's frames as the server did. What the game did through
/// [`Server::state_mut`](crate::Server::state_mut) is not in them, and shows as a difference.
#[derive(Debug)]
pub struct Resimulation {
    roster: Roster,
}

impl Resimulation {
    /// Starts with no players.
    pub fn new(header: &Header, controller: &Controller) -> Self {
        Self { roster: Roster::new(controller, header.tick_rate, header.contact) }
    }

    /// Whether the controller is the one that the recording was made with.
    pub fn has_tuning_of(&self, header: &Header) -> bool {
        Fingerprint::of_controller(&self.roster.controller) == header.tuning
    }

    /// Plays the next frame, and gives its first step that differs by so much as a bit.
    pub fn play(
        &mut self,
        frame: &Frame,
        level: &mut dyn Level,
    ) -> Result<Option<Difference>, Error> {
        for &(player, position) in &frame.joined {
            self.roster.put(player, State::new(position));
        }
        self.roster.retain(|player| !frame.left.contains(&player));
        let mut played = Vec::new();
        for steps in frame.steps.chunk_by(|a, b| a.tick == b.tick) {
            let commands: Vec<_> = steps.iter().map(|step| (step.player, step.command)).collect();
            self.roster.play(steps[0].tick, &commands, level, &mut played)?;
        }
        if played.len() != frame.steps.len() {
            return Err(Error::Recording(format!(
                "tick {} has a player who has not joined",
                frame.tick
            )));
        }
        let mut pairs = frame.steps.iter().zip(&played);
        Ok(pairs.find_map(|(recorded, played)| Difference::between(recorded, &Step::of(played))))
    }
}
