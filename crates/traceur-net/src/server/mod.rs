//! The side that decides.

mod admission;
mod bodies;
mod cast;
mod catalogue;
mod feed;
mod gallery;
mod graves;
mod inputs;
mod interest;
mod messages;
mod options;
mod portrait;
mod rewind;
mod snapshots;
mod tally;
mod views;

use std::collections::{BTreeMap, BTreeSet};

use traceur::{BodyId, Controller};

pub use self::admission::Change;
use self::cast::Driven;
use self::catalogue::{Catalogue, Progress};
use self::feed::Feed;
use self::graves::Graves;
use self::inputs::Queue;
pub use self::messages::Message;
pub use self::options::{ServerOptions, ServerStats};
use self::portrait::Portrait;
use self::tally::Tally;
use crate::edit::Edit;
use crate::level::check_pace;
use crate::mail::Mail;
use crate::played::{Plays, Turn};
use crate::roster::Roster;
use crate::wire::{self, MAX_MESSAGE, MAX_TICK, PROTOCOL, Terms, ToClient, ToServer};
use crate::{Error, Fingerprint, JoinRefusal, Level, Played, PlayerId};

/// The transport's name for a connection.
pub type Peer = u64;

/// What happens between two ticks.
#[derive(Debug, Default)]
pub(crate) struct Interlude {
    changes: Vec<Change>,
    pub edits: Vec<Edit>,
    /// The last messages of those who have left.
    farewells: Vec<Message>,
}

#[derive(Debug)]
struct Seat {
    peer: Peer,
    queue: Queue,
    feed: Feed,
    mail: Mail,
    progress: Progress,
}

/// Plays every player's inputs, the characters that it drives and the bodies that it moves, and tells each client the outcome.
///
/// Each tick: pass on what came with [`Self::receive`], call [`Self::tick`], and send
/// [`Self::outgoing`].
#[derive(Debug)]
pub struct Server {
    options: ServerOptions,
    /// The fingerprint of its controller.
    pub(crate) tuning: u64,
    tick: u64,
    pub(crate) roster: Roster,
    seats: BTreeMap<PlayerId, Seat>,
    peers: BTreeMap<Peer, PlayerId>,
    next_player: u32,
    driven: BTreeMap<PlayerId, Driven>,
    next_driven: u32,
    tallies: BTreeMap<PlayerId, Tally>,
    /// One for each character and body, and for each key that has a grave.
    portraits: BTreeMap<BodyId, Portrait>,
    graves: Graves,
    /// How often the game has changed a priority.
    reorderings: u64,
    catalogue: Catalogue,
    /// What has happened since the last tick, and what did before it.
    coming: Interlude,
    pub(crate) past: Interlude,
    /// Those whose states the game has had in hand since the last tick.
    handled: BTreeSet<PlayerId>,
    messages: Vec<Message>,
    played: Plays,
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
            driven: BTreeMap::new(),
            next_driven: PlayerId::FIRST_DRIVEN.0,
            tallies: BTreeMap::new(),
            portraits: BTreeMap::new(),
            graves: Graves::default(),
            reorderings: 0,
            catalogue: Catalogue::default(),
            coming: Interlude::default(),
            past: Interlude::default(),
            handled: BTreeSet::new(),
            messages: Vec::new(),
            played: Plays::default(),
            outbox: Vec::new(),
            stats: ServerStats::default(),
        })
    }

    /// Takes a message. Any bytes are safe: a bad message is dropped and counted.
    pub fn receive(&mut self, peer: Peer, message: &[u8], level: &dyn Level) {
        let message = Some(message).filter(|it| it.len() <= MAX_MESSAGE).and_then(wire::decode);
        let understood = message.and_then(|message| match message {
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
            ToServer::Mail(packet) => {
                self.seats.get_mut(self.peers.get(&peer)?)?.mail.receive(&packet)
            }
        });
        self.stats.malformed += u64::from(understood.is_none());
    }

    /// Plays the next tick, after any earlier ones whose inputs have only now come.
    ///
    /// A fault in one player is no error: see [`Played::fault`].
    pub fn tick(&mut self, level: &mut dyn Level) -> Result<(), Error> {
        check_pace(level, self.options.tick_rate)?;
        if self.tick == 0 {
            self.take_over_things(level)?;
        }
        self.read_mail();
        self.note_handled();
        self.tick += 1;
        self.played.clear();
        self.outbox.clear();
        self.roster.impulses.clear();
        self.past = std::mem::take(&mut self.coming);
        for change in &self.past.changes {
            if let &Change::Refused { peer, reason } = change {
                self.outbox.push((peer, wire::encode(&ToClient::Refused(reason))));
            }
        }
        let oldest = self.seats.values().map(|seat| seat.queue.done).min().unwrap_or(self.tick - 1);
        for tick in oldest + 1..=self.tick {
            let turns = self.turns_for(tick);
            if !turns.is_empty() || tick == self.tick {
                let first = self.played.len();
                self.roster.play(tick, &turns, level, &mut self.played)?;
                self.paint_characters(first, level.at(tick)?);
            }
        }
        for played in self.played.iter() {
            self.stats.faults += u64::from(played.fault.is_some());

            if !played.events.is_empty()
                && let Some(seat) = self.seats.get_mut(&played.player)
            {
                seat.feed.report(played);
            }
        }
        self.write_snapshots(level)?;
        self.post_bodies(level.at(self.tick)?);
        self.write_mail();
        Ok(())
    }

    /// The turn of each player who is due to play this tick, and has an input or has waited long enough. Those
    /// that the server drives play its latest tick.
    fn turns_for(&mut self, tick: u64) -> Vec<Turn> {
        let waited = self.tick - tick;
        let is_overdue = waited as f64 >= (self.options.patience * self.options.tick_rate).floor();
        let due = self.seats.iter_mut().filter(|(_, seat)| seat.queue.done + 1 == tick);
        let mut turns = Vec::from_iter(due.filter_map(|(&player, seat)| {
            seat.queue.take(player, waited > 0, is_overdue, &mut self.stats)
        }));
        if waited == 0 {
            turns.extend(self.driven.iter_mut().map(|(&player, driven)| driven.take(player)));
        }
        turns
    }

    /// Carries out what the game asks, and keeps it for a recording.
    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        edit.apply(&mut self.roster, self.tick)?;
        self.coming.edits.push(edit);
        Ok(())
    }

    /// Takes the last tick's messages, to be sent unreliably.
    pub fn outgoing(&mut self) -> impl Iterator<Item = (Peer, Vec<u8>)> + '_ {
        self.outbox.drain(..)
    }

    /// What the last [`Self::tick`] played, in order of tick. Each tick of a character is here once.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// Who came, went or was refused just before the last tick.
    pub fn changes(&self) -> &[Change] {
        &self.past.changes
    }

    /// The players, each with its connection.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (PlayerId, Peer)> + '_ {
        self.seats.iter().map(|(&player, seat)| (player, seat.peer))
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
