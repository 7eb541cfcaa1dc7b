//! A player's inputs, from their arrival to their tick.

use std::collections::VecDeque;

use super::{Peer, Server, ServerStats};
use crate::PlayerId;
use crate::command::Command;
use crate::played::Turn;
use crate::sight::{Lag, Sight};
use crate::wire::{Inputs, MAX_AHEAD, MAX_LAGS, MAX_RUNS, MAX_TICK};

/// How early an input may come, in seconds. It bounds what is queued for a player.
const HORIZON: f64 = 1.0;

#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The last tick that this player has played. Never past the server's: that is the input budget.
    pub done: u64,
    last: (Command, Lag),
    /// The inputs for the ticks after `done`, of which some may not have come.
    waiting: VecDeque<Option<(Command, Lag)>>,
}

impl Queue {
    pub(crate) fn after(tick: u64) -> Self {
        Self { done: tick, ..Self::default() }
    }

    /// Gives whether any was new.
    fn add(&mut self, inputs: &Inputs<'_>) -> bool {
        let (ahead, mut is_news) = (inputs.newest.saturating_sub(self.done) as usize, false);
        self.waiting.resize(self.waiting.len().max(ahead), None);
        let commands = (inputs.runs.iter())
            .flat_map(|&(ticks, command)| std::iter::repeat_n(command, ticks.into()));
        for (age, (slot, command)) in
            self.waiting.range_mut(..ahead).rev().zip(commands).enumerate()
        {
            if slot.is_none() {
                let own = inputs.lags.iter().find(|lag| usize::from(lag.0) == age);
                let lag = own.or(inputs.lags.first()).map_or(Lag::default(), |lag| lag.1);
                (*slot, is_news) = (Some((command, lag)), true);
            }
        }
        is_news
    }

    /// The turn for the tick after `done`, if its input has come or is overdue.
    pub(crate) fn take(
        &mut self,
        player: PlayerId,
        is_late: bool,
        is_overdue: bool,
        stats: &mut ServerStats,
    ) -> Option<Turn> {
        let ((command, lag), count) = match self.waiting.front().copied().flatten() {
            Some(input) if is_late => (input, &mut stats.inputs_late),
            Some(input) => (input, &mut stats.inputs_on_time),
            None if is_overdue => ((self.last.0.stand_in(), self.last.1), &mut stats.inputs_missed),
            None => return None,
        };
        *count += 1;
        self.waiting.pop_front();
        let presses = command.presses_after(self.last.0);
        stats.presses += u64::from(presses.bits().count_ones());
        (self.done, self.last) = (self.done + 1, (command, lag));
        Some(Turn { player, command, presses, lag })
    }

    /// Its coming inputs as far as they are known, or else its last, in runs of those that are nearly equal.
    pub(crate) fn ahead(&self) -> Vec<(u8, Command)> {
        let mut runs: Vec<(u8, Command)> = Vec::new();
        for (command, _) in self.waiting.iter().map_while(|&input| input) {
            if let Some(run) =
                runs.last_mut().filter(|run| run.1.is_like(command) && run.0 < u8::MAX)
            {
                run.0 += 1;
            } else if runs.len() < MAX_AHEAD {
                runs.push((1, command));
            } else {
                break;
            }
        }
        if runs.is_empty() { vec![(1, self.last.0)] } else { runs }
    }
}

impl Server {
    pub(super) fn queue(&mut self, peer: Peer, inputs: &Inputs<'_>) -> Option<()> {
        let seat = self.seats.get_mut(self.peers.get(&peer)?)?;
        if inputs.runs.len() > MAX_RUNS || inputs.lags.len() > MAX_LAGS || inputs.stamp >= MAX_TICK
        {
            return None;
        }
        inputs.mail.as_ref().map_or(Some(()), |packet| seat.mail.receive(packet))?;
        // Noted even if the inputs are of no use, since it is what sets a wrong clock right.
        seat.feed.note(inputs.stamp, inputs.seen, self.tick);
        if inputs.newest > self.tick + (HORIZON * self.options.tick_rate) as u64 {
            self.stats.far_future += 1;
        } else {
            self.stats.repeated += u64::from(!seat.queue.add(inputs));
        }
        Some(())
    }

    /// What a character saw with the last input that it has played. For a press, use [`Played::sight`](crate::Played::sight).
    pub fn sight_of(&self, player: PlayerId) -> Option<Sight> {
        let seen = self.seats.get(&player).map(|seat| (seat.queue.done, seat.queue.last.1));
        let (tick, lag) = seen.or(self.driven.get(&player).map(|_| (self.tick, Lag::default())))?;
        Some(Sight { player, tick, lag })
    }
}
