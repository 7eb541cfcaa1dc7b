//! Plays a recording's inputs again.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use traceur::{Controller, State};

use super::{Frame, Header, Step};
use crate::edit::Edit;
use crate::played::{Plays, Turn};
use crate::roster::Roster;
use crate::wire::{self, MAX_TICK};
use crate::{Error, Fingerprint, Level, PlayerId};

/// Where a re-simulation leaves the recording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick.
    pub tick: u64,
    /// The player.
    pub player: PlayerId,
    /// `mode`, `position`, `velocity`, `height` or `events`.
    pub field: &'static str,
    /// Its value in the recording.
    pub recorded: String,
    /// Its value now.
    pub simulated: String,
}

impl Difference {
    fn between(recorded: &Step, simulated: &Step, with_events: bool) -> Option<Self> {
        let (a, b) = (recorded, simulated);
        let events = [format_args!("{}", a.events), format_args!("{}", b.events)];
        let (field, [recorded, simulated]): (_, [&dyn fmt::Debug; 2]) = match () {
            () if a.mode != b.mode => ("mode", [&a.mode, &b.mode]),
            () if a.position != b.position => ("position", [&a.position, &b.position]),
            () if a.velocity != b.velocity => ("velocity", [&a.velocity, &b.velocity]),
            () if a.height != b.height => ("height", [&a.height, &b.height]),
            () if with_events && a.events != b.events => ("events", [&events[0], &events[1]]),
            () => return None,
        };
        let (recorded, simulated) = (format!("{recorded:?}"), format!("{simulated:?}"));
        Some(Self { tick: a.tick, player: a.player, field, recorded, simulated })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, player, field, recorded, simulated } = self;
        let [was, is] = if *field == "events" { ["were", "are"] } else { ["was", "is"] };
        write!(
            f,
            "tick {tick}, player {player}: the {field} {was} {recorded} and {is} now {simulated}"
        )
    }
}

/// Plays a recording's frames as the server did, with all that the game did between them.
#[derive(Debug)]
pub struct Resimulation {
    roster: Roster,
    /// Another release may write the same events otherwise.
    is_same_release: bool,
    last_frame: Option<u64>,
    /// The tick that each player is to play next.
    due: BTreeMap<PlayerId, u64>,
}

impl Resimulation {
    /// Starts with no players.
    pub fn new(header: &Header, controller: &Controller) -> Self {
        let roster = Roster::new(controller, header.tick_rate, header.contact);
        let is_same_release = header.release == env!("CARGO_PKG_VERSION");
        Self { roster, is_same_release, last_frame: None, due: BTreeMap::new() }
    }

    /// Whether the controller is the one that the recording was made with.
    pub fn has_tuning_of(&self, header: &Header) -> bool {
        Fingerprint::of_controller(&self.roster.controller) == header.tuning
    }

    /// Plays the next frame, and gives its first step that differs by so much as a bit. A frame that
    /// does not follow from the last is an error. Events are compared only if this release recorded them.
    pub fn play(
        &mut self,
        frame: &Frame,
        level: &mut dyn Level,
    ) -> Result<Option<Difference>, Error> {
        let damaged = |why: &str| {
            Error::Recording(format!("the recording is damaged at tick {}: {why}", frame.tick))
        };
        let edits: Option<Vec<Edit>> =
            frame.edits.iter().map(|bytes| wire::decode(bytes)).collect();
        let unread = || {
            Error::Recording(format!(
                "at tick {} the game set a state that is not valid, or a body that names an unknown move",
                frame.tick
            ))
        };
        let edits = edits.ok_or_else(unread)?;
        self.follow(frame, &edits).map_err(|gap| damaged(&gap))?;
        for &(player, position) in &frame.joined {
            self.roster.put(player, &State::new(position));
        }
        for edit in &edits {
            edit.apply(&mut self.roster, frame.tick.saturating_sub(1))
                .map_err(|cause| damaged(&cause.to_string()))?;
        }
        self.roster.retain(|player| !frame.left.contains(&player));
        self.roster.impulses.clear();
        let mut played = Plays::default();
        for steps in frame.steps.chunk_by(|a, b| a.tick == b.tick) {
            let turns =
                Vec::from_iter(steps.iter().map(|step| Turn::plain(step.player, step.command)));
            self.roster.play(steps[0].tick, &turns, level, &mut played)?;
        }
        // The bodies move on the server's tick even if nobody does.
        if frame.steps.last().is_none_or(|step| step.tick != frame.tick) {
            self.roster.play(frame.tick, &[], level, &mut played)?;
        }
        let with_events = self.is_same_release && !frame.is_early;
        let mut pairs = frame.steps.iter().zip(played.iter());
        Ok(pairs.find_map(|(recorded, played)| {
            Difference::between(recorded, &Step::of(played), with_events)
        }))
    }

    /// A frame that is missing from the ticks of a player at rest would make no other difference.
    fn follow(&mut self, frame: &Frame, edits: &[Edit]) -> Result<(), String> {
        if frame.tick.max(frame.steps.iter().map(|step| step.tick).max().unwrap_or(0)) >= MAX_TICK {
            return Err("no server gets that far".into());
        }
        if let Some(last) = self.last_frame.replace(frame.tick).filter(|&last| last >= frame.tick) {
            return Err(format!("it comes after tick {last}"));
        }
        self.due.extend(frame.joined.iter().map(|&(player, _)| (player, frame.tick)));
        for edit in edits {
            match *edit {
                Edit::State(player, _) if player.is_driven() => {
                    _ = self.due.entry(player).or_insert(frame.tick)
                }
                Edit::Dismiss(player) => _ = self.due.remove(&player),
                _ => {}
            }
        }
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
