//! The side that decides.

mod admission;
mod feed;
mod gallery;
mod options;
mod portrait;
mod snapshots;

use std::collections::{BTreeMap, VecDeque};

use traceur::{Controller, State};

pub use self::admission::Change;
use self::feed::Feed;
pub use self::options::{ServerOptions, ServerStats};
use self::portrait::Portrait;
use crate::command::Command;
use crate::level::check_pace;
use crate::roster::Roster;
use crate::wire::{self, Inputs, MAX_RUNS, MAX_TICK, PROTOCOL, Terms, ToClient, ToServer};
use crate::{Error, Fingerprint, JoinRefusal, Level, Played, PlayerId};

/// How early an input may come, in seconds. It bounds what is queued for a player.
const HORIZON: f64 = 1.0;

/// The transport's name for a connection.
pub type Peer = u64;

#[derive(Debug)]
struct Seat {
    peer: Peer,
    /// The last tick that this player has played. Never past the server's: that is the input budget.
    done: u64,
    last: Command,
    /// The inputs for the ticks after `done`, of which some may not have come.
    queue: VecDeque<Option<Command>>,
    feed: Feed,
    portrait: Portrait,
}

/// Plays every player's inputs, and tells each client the outcome.
///
/// Each tick: pass on what came with [`Self::receive`], call [`Self::tick`], and send
/// [`Self::outgoing`].
#[derive(Debug)]
pub struct Server {
    options: ServerOptions,
    /// The fingerprint of its controller.
    pub(crate) tuning: u64,
    tick: u64,
    roster: Roster,
    seats: BTreeMap<PlayerId, Seat>,
    peers: BTreeMap<Peer, PlayerId>,
    next_player: u32,
    coming: Vec<Change>,
    changes: Vec<Change>,
    played: Vec<Played>,
    outbox: Vec<(Peer, Vec<u8>)>,
    stats: ServerStats,
}

impl Server {
    /// A server with no players, at tick 0.
    pub fn new(controller: &Controller, options: ServerOptions) -> Result<Self, Error> {
        options.validate()?;
        Ok(Self {
            options,
            tuning: Fingerprint::of_controller(controller),
            tick: 0,
            roster: Roster::new(controller, options.tick_rate, options.contact),
            seats: BTreeMap::new(),
            peers: BTreeMap::new(),
            next_player: 0,
            coming: Vec::new(),
            changes: Vec::new(),
            played: Vec::new(),
            outbox: Vec::new(),
            stats: ServerStats::default(),
        })
    }

    /// Takes a message. Any bytes are safe: a bad message is dropped and counted.
    pub fn receive(&mut self, peer: Peer, message: &[u8], level: &dyn Level) {
        let understood = wire::decode(message).and_then(|message| match message {
            ToServer::Hello { protocol: PROTOCOL, terms } => {
                let terms = wire::decode::<Terms>(terms).filter(|terms| terms.stamp < MAX_TICK)?;
                self.greet(peer, &terms, level);
                Some(())
            }
            ToServer::Hello { protocol: client, .. } => {
                self.refuse(peer, JoinRefusal::Protocol { server: PROTOCOL, client });
                Some(())
            }
            ToServer::Inputs(inputs) => self.queue(peer, &inputs),
        });
        self.stats.malformed += u64::from(understood.is_none());
    }

    fn queue(&mut self, peer: Peer, inputs: &Inputs) -> Option<()> {
        let seat = self.seats.get_mut(self.peers.get(&peer)?)?;
        if inputs.runs.len() > MAX_RUNS || inputs.stamp >= MAX_TICK {
            return None;
        }
        // Noted even if the inputs are of no use, since it is what sets a wrong clock right.
        seat.feed.note(inputs.stamp, inputs.seen, self.tick);
        if inputs.newest > self.tick + (HORIZON * self.options.tick_rate) as u64 {
            self.stats.far_future += 1;
            return Some(());
        }
        let (ahead, mut is_news) = (inputs.newest.saturating_sub(seat.done) as usize, false);
        seat.queue.resize(seat.queue.len().max(ahead), None);
        let commands = (inputs.runs.iter())
            .flat_map(|&(ticks, command)| std::iter::repeat_n(command, ticks.into()));
        for (slot, command) in seat.queue.range_mut(..ahead).rev().zip(commands) {
            is_news |= slot.is_none();
            slot.get_or_insert(command);
        }
        self.stats.repeated += u64::from(!is_news);
        Some(())
    }

    /// Plays the next tick, after any earlier ones whose inputs have only now come.
    ///
    /// A fault in one player is no error: see [`Played::fault`].
    pub fn tick(&mut self, level: &mut dyn Level) -> Result<(), Error> {
        check_pace(level, self.options.tick_rate)?;
        self.tick += 1;
        self.played.clear();
        self.outbox.clear();
        self.changes = std::mem::take(&mut self.coming);
        for change in &self.changes {
            if let &Change::Refused { peer, reason } = change {
                self.outbox.push((peer, wire::encode(&ToClient::Refused(reason))));
            }
        }
        let oldest = self.seats.values().map(|seat| seat.done).min().unwrap_or(self.tick);
        for tick in oldest + 1..=self.tick {
            let commands = self.commands_for(tick);
            if !commands.is_empty() {
                self.roster.play(tick, &commands, level, &mut self.played)?;
            }
        }
        for played in &self.played {
            self.stats.faults += u64::from(played.fault.is_some());
            if let Some(seat) = self.seats.get_mut(&played.player) {
                seat.portrait.note(played);
                seat.feed.report(played);
            }
        }
        self.write_snapshots(level)
    }

    /// The input of everyone who is due to play this tick, and has one or has waited long enough.
    fn commands_for(&mut self, tick: u64) -> Vec<(PlayerId, Command)> {
        let waited = self.tick - tick;
        let is_overdue = waited as f64 >= (self.options.patience * self.options.tick_rate).floor();
        let mut commands = Vec::new();
        for (&player, seat) in self.seats.iter_mut().filter(|(_, seat)| seat.done + 1 == tick) {
            let (command, count) = match seat.queue.front().copied().flatten() {
                Some(command) if waited == 0 => (command, &mut self.stats.inputs_on_time),
                Some(command) => (command, &mut self.stats.inputs_late),
                None if is_overdue => (seat.last.stand_in(), &mut self.stats.inputs_missed),
                None => continue,
            };
            *count += 1;
            seat.queue.pop_front();
            self.stats.presses += command.presses_after(seat.last);
            (seat.done, seat.last) = (tick, command);
            commands.push((player, command));
        }
        commands
    }

    /// Takes the last tick's messages, to be sent unreliably.
    pub fn outgoing(&mut self) -> impl Iterator<Item = (Peer, Vec<u8>)> + '_ {
        self.outbox.drain(..)
    }

    /// What the last [`Self::tick`] played, in order of tick. Each tick of a player is here once.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// Who came, went or was refused just before the last tick.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The players, each with its connection.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (PlayerId, Peer)> + '_ {
        self.seats.iter().map(|(&player, seat)| (player, seat.peer))
    }

    /// A player's state.
    pub fn state(&self, player: PlayerId) -> Option<&State> {
        self.roster.state(player)
    }

    /// A player's state, to teleport it or knock it back. Its client sees that as a correction.
    pub fn state_mut(&mut self, player: PlayerId) -> Option<&mut State> {
        Some(&mut self.roster.get_mut(player)?.state)
    }

    /// The number of the last tick.
    pub fn last_tick(&self) -> u64 {
        self.tick
    }

    /// The options.
    pub fn options(&self) -> &ServerOptions {
        &self.options
    }

    /// The counters.
    pub fn stats(&self) -> ServerStats {
        self.stats
    }
}
