//! Plays a recording's inputs again.

use std::collections::BTreeMap;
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
        let (field, [recorded, simulated]): (_, [&dyn fmt::Debug; 2]) = match () {
            () if a.mode != b.mode => ("mode", [&a.mode, &b.mode]),
            () if a.position != b.position => ("position", [&a.position, &b.position]),
            () if a.velocity != b.velocity => ("velocity", [&a.velocity, &b.velocity]),
            () if a.height != b.height => ("height", [&a.height, &b.height]),
            () => return None,
        };
        let (recorded, simulated) = (format!("{recorded:?}"), format!("{simulated:?}"));
        Some(Self { tick: a.tick, player: a.player, field, recorded, simulated })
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
    last_frame: Option<u64>,
    /// The tick that each player is to play next.
    due: BTreeMap<PlayerId, u64>,
}

impl Resimulation {
    /// Starts with no players.
    pub fn new(header: &Header, controller: &Controller) -> Self {
        let roster = Roster::new(controller, header.tick_rate, header.contact);
        Self { roster, last_frame: None, due: BTreeMap::new() }
    }

    /// Whether the controller is the one that the recording was made with.
    pub fn has_tuning_of(&self, header: &Header) -> bool {
        Fingerprint::of_controller(&self.roster.controller) == header.tuning
    }

    /// Plays the next frame, and gives its first step that differs by so much as a bit. A frame that
    /// does not follow from the last is an error.
    pub fn play(
        &mut self,
        frame: &Frame,
        level: &mut dyn Level,
    ) -> Result<Option<Difference>, Error> {
        self.follow(frame).map_err(|gap| {
            Error::Recording(format!("the recording is damaged at tick {}: {gap}", frame.tick))
        })?;
        for &(player, position) in &frame.joined {
            self.roster.put(player, State::new(position));
        }
        self.roster.retain(|player| !frame.left.contains(&player));
        let mut played = Vec::new();
        for steps in frame.steps.chunk_by(|a, b| a.tick == b.tick) {
            let commands: Vec<_> = steps.iter().map(|step| (step.player, step.command)).collect();
            self.roster.play(steps[0].tick, &commands, level, &mut played)?;
        }
        let mut pairs = frame.steps.iter().zip(&played);
        Ok(pairs.find_map(|(recorded, played)| Difference::between(recorded, &Step::of(played))))
    }

    /// A frame that is missing from the ticks of a player at rest would make no other difference.
    fn follow(&mut self, frame: &Frame) -> Result<(), String> {
        if let Some(last) = self.last_frame.replace(frame.tick).filter(|&last| last >= frame.tick) {
            return Err(format!("it comes after tick {last}"));
        }
        self.due.extend(frame.joined.iter().map(|&(player, _)| (player, frame.tick)));
        for player in &frame.left {
            self.due.remove(player);
        }
        for &Step { player, tick, .. } in &frame.steps {
            match self.due.get_mut(&player) {
                None => return Err(format!("player {player} has not joined")),
                Some(due) if *due == tick => *due = tick.wrapping_add(1),
                Some(due) => return Err(format!("tick {due} of player {player} is missing")),
            }
        }
        Ok(())
    }
}
