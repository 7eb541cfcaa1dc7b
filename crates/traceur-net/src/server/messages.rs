//! The game's own messages, and the rest of the mail.

use super::Server;
use super::bodies::MAX_BODIES;
use crate::mail::{Letter, Mail};
use crate::wire::{self, ToClient};
use crate::{Delivery, Error, PlayerId};

/// Once so many entries of the catalogue are kept for a client that takes none, it is disconnected.
const MAX_UNTAKEN: usize = 10 * MAX_BODIES;

/// A message that a client's game has sent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// Its sender.
    pub from: PlayerId,
    /// What it sent. A player may send any bytes.
    pub bytes: Vec<u8>,
}

impl Server {
    /// Sends a message of the game's own to a player, with the next tick.
    pub fn send(
        &mut self,
        player: PlayerId,
        delivery: Delivery,
        message: &[u8],
    ) -> Result<(), Error> {
        let seat =
            self.seats.get_mut(&player).ok_or(Error::NoSuchPlayer { player, what: "player" })?;
        seat.mail.post(delivery, message)
    }

    /// Sends one to every player. Gives those who have too much [on its way](Error::Backlog) to be sent it.
    pub fn broadcast(
        &mut self,
        delivery: Delivery,
        message: &[u8],
    ) -> Result<Vec<PlayerId>, Error> {
        delivery.check(message)?;
        let seats = self.seats.iter_mut();
        Ok(seats
            .filter_map(|(&player, seat)| seat.mail.post(delivery, message).err().map(|_| player))
            .collect())
    }

    /// The game's messages that came before the last tick.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub(super) fn read_mail(&mut self) {
        self.messages.clear();
        self.messages.append(&mut self.coming.farewells);
        let slowest = self.seats.values().min_by_key(|seat| seat.progress.pressing);
        let mut lost = Vec::from_iter(
            slowest.filter(|_| self.catalogue.len() > MAX_UNTAKEN).map(|seat| seat.peer),
        );
        for (&from, seat) in &mut self.seats {
            take_letters(from, &mut seat.mail, &mut self.messages);
            lost.extend(seat.mail.is_broken().then_some(seat.peer));
        }
        lost.into_iter().for_each(|peer| self.disconnect(peer));
    }

    pub(super) fn write_mail(&mut self) {
        for seat in self.seats.values_mut() {
            seat.mail.pass(1.0 / self.options.tick_rate);
            self.outbox.extend(
                seat.mail
                    .packets()
                    .map(|packet| (seat.peer, wire::encode(&ToClient::Mail(packet)))),
            );
        }
    }
}

/// A client has no say in what bodies are made of.
pub(super) fn take_letters(from: PlayerId, mail: &mut Mail, messages: &mut Vec<Message>) {
    while let Some(letter) = mail.next() {
        if let Letter::Game(bytes) = letter {
            messages.push(Message { from, bytes });
        }
    }
}
