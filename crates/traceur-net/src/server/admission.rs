//! Who joins, who is turned away and who leaves.

use traceur::State;

use super::catalogue::Progress;
use super::feed::Feed;
use super::inputs::Queue;
use super::messages::take_letters;
use super::{Peer, Seat, Server};
use crate::mail::Mail;
use crate::wire::Terms;
use crate::{JoinRefusal, Level, PlayerId};

/// The most refusals answered in a tick. It bounds what strangers can make the server hold.
const MAX_REFUSALS: usize = 32;

/// Someone came, went or was turned away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A connection was given a player.
    #[non_exhaustive]
    Joined {
        /// The connection.
        peer: Peer,
        /// Its player.
        player: PlayerId,
    },
    /// A player's connection ended.
    #[non_exhaustive]
    Left {
        /// The connection.
        peer: Peer,
        /// Its player.
        player: PlayerId,
    },
    /// A connection asked to join, and was told no.
    #[non_exhaustive]
    Refused {
        /// The connection.
        peer: Peer,
        /// Why.
        reason: JoinRefusal,
    },
}

impl Server {
    pub(super) fn greet(&mut self, peer: Peer, terms: &Terms, level: &dyn Level) {
        let (server, client) = (self.options.tick_rate, terms.tick_rate);
        if let Some(seat) = self.peers.get(&peer).and_then(|player| self.seats.get_mut(player)) {
            seat.feed.note(terms.stamp, 0, self.tick);
        } else if server != client {
            self.refuse(peer, JoinRefusal::TickRate { server, client });
        } else if terms.level != level.fingerprint() {
            self.refuse(peer, JoinRefusal::Level);
        } else if terms.tuning != self.tuning {
            self.refuse(peer, JoinRefusal::Tuning);
        } else if self.seats.len() >= self.options.max_players
            || PlayerId(self.next_player).is_driven()
        {
            self.refuse(peer, JoinRefusal::Full);
        } else {
            let player = PlayerId(self.next_player);
            self.next_player += 1;
            self.roster.put(player, &State::new(level.spawn(player)));
            self.begin_life(player.key());
            let seat = Seat {
                peer,
                queue: Queue::after(self.tick),
                feed: Feed::new(terms.stamp, self.tick),
                mail: Mail::default(),
                progress: Progress::default(),
            };
            self.seats.insert(player, seat);
            self.peers.insert(peer, player);
            self.coming.changes.push(Change::Joined { peer, player });
        }
    }

    pub(super) fn refuse(&mut self, peer: Peer, reason: JoinRefusal) {
        let refused = self.coming.changes.iter().filter_map(|change| match change {
            Change::Refused { peer, .. } => Some(*peer),
            _ => None,
        });
        if refused.clone().count() < MAX_REFUSALS && refused.clone().all(|known| known != peer) {
            self.coming.changes.push(Change::Refused { peer, reason });
        }
    }

    /// Removes the player of a connection that has ended, if it has one.
    pub fn disconnect(&mut self, peer: Peer) {
        let Some(player) = self.peers.remove(&peer) else { return };
        if let Some(mut seat) = self.seats.remove(&player) {
            take_letters(player, &mut seat.mail, &mut self.coming.farewells);
        }
        self.end_life(player.key());
        self.roster.retain(|other| other != player);
        self.coming.changes.push(Change::Left { peer, player });
    }
}
