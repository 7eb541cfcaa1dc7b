//! Plays the own character ahead of the server, and plays it again when the server disagrees.

use std::collections::VecDeque;

use traceur::glam::DVec3;
use traceur::{Controller, Drawn, Event, State};

use super::ledger::{Ledger, Notice};
use super::reader::Ruling;
use crate::command::Command;
use crate::roster::{Played, Roster};
use crate::wire::MAX_RUNS;
use crate::{Error, Level, PlayerId};

/// The time in which what is drawn makes up 63% of a correction, in seconds.
const EASE_TIME: f64 = 0.1;
/// A correction longer than this, in metres, is shown at once: easing it would fly through walls.
const MAX_EASED: f64 = 3.0;

#[derive(Debug)]
pub(super) struct Predictor {
    pub player: PlayerId,
    /// The last tick that the server has ruled on.
    pub confirmed: u64,
    /// The input and the outcome of each tick since.
    history: VecDeque<(Command, State)>,
    pub state: State,
    previous: State,
    pub last: Command,
    /// Neighbours are taken to hold their last inputs.
    neighbours: Vec<(PlayerId, Command)>,
    roster: Roster,
    ledger: Ledger,
    /// From the body to where it is drawn.
    offset: DVec3,
}

impl Predictor {
    pub(crate) fn new(controller: &Controller, tick_rate: f64, ruling: &Ruling) -> Self {
        let mut predictor = Self {
            player: ruling.player,
            confirmed: ruling.tick,
            history: VecDeque::new(),
            state: ruling.state,
            previous: ruling.state,
            last: Command::default(),
            neighbours: Vec::new(),
            roster: Roster::new(controller, tick_rate, true),
            ledger: Ledger::new(tick_rate),
            offset: DVec3::ZERO,
        };
        predictor.restore(ruling);
        predictor
    }

    /// The last tick predicted.
    pub(crate) fn tick(&self) -> u64 {
        self.confirmed + self.history.len() as u64
    }

    pub(crate) fn predict(
        &mut self,
        command: Command,
        level: &mut dyn Level,
        notices: &mut Vec<Notice>,
    ) -> Result<(), Error> {
        let tick = self.tick() + 1;
        for event in self.play(tick, command, level)? {
            self.ledger.predict(tick, event, notices);
        }
        self.history.push_back((command, self.state));
        self.last = command;
        Ok(())
    }

    fn play(
        &mut self,
        tick: u64,
        command: Command,
        level: &mut dyn Level,
    ) -> Result<Vec<Event>, Error> {
        let commands: Vec<_> =
            [(self.player, command)].iter().chain(&self.neighbours).copied().collect();
        let mut played = Vec::with_capacity(commands.len());
        self.roster.play(tick, &commands, level, &mut played)?;
        let Played { state, events, fault, .. } = played.swap_remove(0);
        fault.map_or(Ok(()), Err)?;
        self.previous = std::mem::replace(&mut self.state, state);
        Ok(events)
    }

    fn restore(&mut self, ruling: &Ruling) {
        let is_near = |player| ruling.neighbours.iter().any(|near| near.0 == player);
        self.roster.retain(|player| player == self.player || is_near(player));
        self.neighbours.clear();
        for &(player, command, state) in &ruling.neighbours {
            self.roster.put(player, state);
            self.neighbours.push((player, command));
        }
        self.roster.put(self.player, ruling.state);
        (self.previous, self.state) = (ruling.state, ruling.state);
    }

    /// Takes the server's word. If the prediction was wrong, gives how far that moved the body.
    pub(crate) fn reconcile(
        &mut self,
        ruling: &Ruling,
        alpha: f64,
        level: &mut dyn Level,
        notices: &mut Vec<Notice>,
    ) -> Result<Option<f64>, Error> {
        let ruled = ruling.tick.saturating_sub(self.confirmed);
        let is_ahead = ruled > self.history.len() as u64;
        let predicted =
            self.history.drain(..ruled.min(self.history.len() as u64) as usize).next_back();
        // A ruling on the same tick as the last says nothing new of the own state.
        let is_wrong = is_ahead || predicted.is_some_and(|(_, state)| state != ruling.state);
        self.confirmed += ruled;
        if !is_wrong && ruling.neighbours.is_empty() && self.neighbours.is_empty() {
            self.ledger.settle(ruling, None, notices);
            return Ok(None);
        }

        let (before, previous, drawn) = (self.state, self.previous, self.drawn(alpha).position);
        self.restore(ruling);
        let mut events = Vec::new();
        for at in 0..self.history.len() {
            let tick = self.confirmed + 1 + at as u64;
            let played = self.play(tick, self.history[at].0, level)?;
            events.extend(played.into_iter().map(|event| (tick, event)));
            self.history[at].1 = self.state;
        }
        self.ledger.settle(ruling, Some((self.confirmed, &events)), notices);
        if !is_wrong && self.state == before {
            self.previous = previous;
            return Ok(None);
        }
        let offset = drawn - self.state.drawn(&self.previous, alpha).position;
        let was_teleported = ruling.events.iter().any(|(_, event)| *event == Event::Teleported);
        let is_eased = offset.length() <= MAX_EASED && !was_teleported;
        self.offset = if is_eased { offset } else { DVec3::ZERO };
        Ok(Some(before.position().distance(self.state.position())))
    }

    pub(crate) fn ease(&mut self, seconds: f64) {
        self.offset *= libm::exp(-seconds / EASE_TIME);
    }

    pub(crate) fn drawn(&self, alpha: f64) -> Drawn {
        let mut drawn = self.state.drawn(&self.previous, alpha);
        drawn.position += self.offset;
        drawn
    }

    /// The inputs that the server has not been heard to play, newest first.
    pub(crate) fn runs(&self) -> Vec<(u8, Command)> {
        let mut runs: Vec<(u8, Command)> = Vec::new();
        for &(command, _) in self.history.iter().rev() {
            if let Some(run) = runs.last_mut().filter(|run| run.1 == command && run.0 < u8::MAX) {
                run.0 += 1;
            } else if runs.len() < MAX_RUNS {
                runs.push((1, command));
            } else {
                break;
            }
        }
        runs
    }
}
