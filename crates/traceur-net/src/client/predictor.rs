//! Plays the own character and what is near it ahead of the server, and plays them again when the server speaks.

use std::collections::VecDeque;

use traceur::glam::DVec3;
use traceur::{BodyId, Controller, Drawn, Event, Pose, State, World};

use super::ledger::{Ledger, Notice};
use super::reader::Ruling;
use crate::command::Command;
use crate::played::{Plays, Turn};
use crate::props::between;
use crate::roster::Roster;
use crate::sight::Lag;
use crate::wire::{MAX_LAGS, MAX_RUNS};
use crate::{Error, Level, Played, PlayerId};

/// A correction longer than this, in metres, is shown at once, unless a blow made it: easing it would fly through walls.
pub(super) const MAX_EASED: f64 = 3.0;

/// A neighbour, who is taken to hold the last of its inputs.
#[derive(Debug)]
struct Guess {
    player: PlayerId,
    done: u64,
    ahead: Vec<(u8, Command)>,
}

impl Guess {
    fn turn(&self, tick: u64) -> Option<Turn> {
        let mut commands = self
            .ahead
            .iter()
            .flat_map(|&(ticks, command)| std::iter::repeat_n(command, ticks.into()));
        let known = commands.nth(tick.checked_sub(self.done + 1)? as usize);
        Some(Turn::plain(self.player, known.or(self.ahead.last().map(|run| run.1))?))
    }
}

#[derive(Debug)]
pub(super) struct Predictor {
    pub player: PlayerId,
    /// The last tick that the server has ruled on.
    pub confirmed: u64,
    /// The input and the outcome of each tick since.
    history: VecDeque<(Turn, State)>,
    pub state: State,
    previous: State,
    pub last: Command,
    neighbours: Vec<Guess>,
    /// The bodies that are predicted, each with its pose before the last tick.
    bodies: Vec<(BodyId, Pose)>,
    pub roster: Roster,
    /// The last tick of the own character, and then of the neighbours.
    played: Plays,
    ledger: Ledger,
    /// From the body to where it is drawn.
    pub offset: DVec3,
}

impl Predictor {
    pub(crate) fn new(controller: &Controller, tick_rate: f64, ruling: &Ruling) -> Self {
        let mut roster = Roster::new(controller, tick_rate, true);
        roster.put(ruling.player, &ruling.state);
        Self {
            player: ruling.player,
            confirmed: ruling.tick,
            history: VecDeque::new(),
            state: ruling.state,
            previous: ruling.state,
            last: Command::default(),
            neighbours: Vec::new(),
            bodies: Vec::new(),
            roster,
            played: Plays::default(),
            ledger: Ledger::new(tick_rate),
            offset: DVec3::ZERO,
        }
    }

    /// The last tick predicted.
    pub(crate) fn tick(&self) -> u64 {
        self.confirmed + self.history.len() as u64
    }

    pub(crate) fn predict(
        &mut self,
        (command, lag): (Command, Lag),
        level: &mut dyn Level,
        notices: &mut Vec<Notice>,
    ) -> Result<&Played, Error> {
        let (tick, presses) = (self.tick() + 1, command.presses_after(self.last));
        self.play(tick, Turn { player: self.player, command, presses, lag }, level)?;
        let played = &self.played[0];
        for &event in &played.events {
            self.ledger.predict(tick, event, notices);
        }
        self.history.push_back((played.turn, self.state));
        self.last = command;
        Ok(played)
    }

    fn play(&mut self, tick: u64, own: Turn, level: &mut dyn Level) -> Result<(), Error> {
        for (id, pose) in &mut self.bodies {
            *pose = self.roster.host.world.body(*id).map_or(*pose, |body| body.pose);
        }
        let turns = Vec::from_iter(
            [own].into_iter().chain(self.neighbours.iter().filter_map(|it| it.turn(tick))),
        );
        self.played.clear();
        self.roster.impulses.clear();
        self.roster.play(tick, &turns, level, &mut self.played)?;
        self.played[0].fault.clone().map_or(Ok(()), Err)?;
        self.previous.copy_from(&self.state);
        self.state.copy_from(&self.played[0].state);
        Ok(())
    }

    fn restore(&mut self, ruling: &Ruling, level: &mut dyn Level) -> Result<(), Error> {
        let roster = &mut self.roster;
        roster.retain(|player| {
            player == self.player || ruling.neighbours.iter().any(|near| near.player == player)
        });
        let others = ruling.neighbours.iter().map(|it| (it.player, &it.state, it.kind, it.done));
        for (player, state, kind, done) in
            others.chain([(self.player, &ruling.state, ruling.kind, self.confirmed)])
        {
            roster.put(player, state);
            roster.set_kind(player, kind);
            roster.set_done(player, done);
        }
        let guesses = ruling.neighbours.iter().map(|it| Guess {
            player: it.player,
            done: it.done,
            ahead: it.ahead.clone(),
        });
        self.neighbours = guesses.collect();
        self.bodies.clear();
        // One that the client has yet to be told the shape of is left out.
        for &(id, ref record, done) in &ruling.bodies {
            if roster.props.get(id).is_some() {
                roster.props.restore(
                    &mut roster.host,
                    level.at(self.confirmed)?,
                    id,
                    (record, done),
                )?;
                self.bodies.extend(roster.host.world.body(id).map(|body| (id, body.pose)));
            }
        }
        (self.previous, self.state) = (ruling.state, ruling.state);
        Ok(())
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
        let was_alone = self.neighbours.is_empty() && self.bodies.is_empty();
        let is_alone = ruling.neighbours.is_empty() && ruling.bodies.is_empty();
        if !is_wrong && was_alone && is_alone && self.roster.kind(self.player) == Some(ruling.kind)
        {
            self.ledger.settle(ruling, None, notices);
            return Ok(None);
        }

        let (before, previous, drawn) = (self.state, self.previous, self.drawn(alpha).position);
        self.restore(ruling, level)?;
        let mut events = Vec::new();
        for at in 0..self.history.len() {
            let tick = self.confirmed + 1 + at as u64;
            self.play(tick, self.history[at].0, level)?;
            events.extend(self.played[0].events.iter().map(|&event| (tick, event)));
            self.history[at].1.copy_from(&self.state);
        }
        self.ledger.settle(ruling, Some((self.confirmed, &events)), notices);
        if !is_wrong && self.state == before {
            self.previous = previous;
            return Ok(None);
        }
        let offset = drawn - self.state.drawn(&self.previous, alpha).position;
        let happened = |wanted| ruling.events.iter().any(|(_, event)| *event == wanted);
        let is_struck = happened(Event::Knocked) || ruling.state.has_layers();
        let is_eased = (offset.length() <= MAX_EASED || is_struck) && !happened(Event::Teleported);
        self.offset = if is_eased { offset } else { DVec3::ZERO };
        Ok(Some(before.position().distance(self.state.position())))
    }

    pub(crate) fn drawn(&self, alpha: f64) -> Drawn {
        let mut drawn = self.state.drawn(&self.previous, alpha);
        drawn.position += self.offset;
        drawn
    }

    /// The bodies that are predicted, `alpha` of the way through the last tick.
    pub(crate) fn body_poses(&self, alpha: f64) -> impl Iterator<Item = (BodyId, Pose)> {
        let during = move |&(id, before): &(BodyId, Pose)| {
            Some((id, between(&before, &self.roster.host.world.body(id)?.pose, alpha)))
        };
        self.bodies.iter().filter_map(during)
    }

    pub(crate) fn body_pose(&self, id: BodyId, alpha: f64) -> Option<Pose> {
        self.bodies.iter().find(|it| it.0 == id)?;
        self.body_poses(alpha).find(|it| it.0 == id).map(|it| it.1)
    }

    /// The inputs that the server has not been heard to play, newest first.
    pub(crate) fn runs(&self) -> Vec<(u8, Command)> {
        let mut runs: Vec<(u8, Command)> = Vec::new();
        for &(Turn { command, .. }, _) in self.history.iter().rev() {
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

    /// What the player saw for the newest of those, and for the latest presses, each with its age.
    pub(crate) fn lags(&self) -> Vec<(u16, Lag)> {
        let turns = self.history.iter().rev().zip(0..);
        let wanted = turns.filter(|((turn, _), age)| *age == 0 || turn.presses.bits() != 0);
        wanted.map(|((turn, _), age)| (age, turn.lag)).take(MAX_LAGS).collect()
    }
}
