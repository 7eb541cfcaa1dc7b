//! What a client takes from the server, and what it sends.

use super::Client;
use super::predictor::Predictor;
use super::reader::{News, Ruling};
use super::track::Track;
use crate::mail::Letter;
use crate::wire::{self, BASELINES, Inputs, MAX_MESSAGE, PROTOCOL, Terms, ToClient, ToServer};
use crate::{Delivery, Error, Fingerprint, Level};

/// The longest that a client stays silent, in milliseconds.
const HEARTBEAT: u64 = 100;

impl Client {
    /// Takes a message from the server, to be read by the next update.
    pub fn receive(&mut self, message: &[u8]) {
        self.stats.bytes_received += message.len() as u64;
        if message.len() > MAX_MESSAGE {
            self.stats.dropped += 1;
        } else if let Some(ToClient::Mail(packet)) = wire::decode(message) {
            self.stats.dropped += u64::from(self.mail.receive(&packet).is_none());
        } else {
            if self.inbox.len() == BASELINES {
                self.inbox.pop_front();
                self.stats.dropped += 1;
            }
            self.inbox.push_back(message.to_vec());
        }
    }

    /// Takes the next message for the server, to be sent unreliably. Call it after each update until there is none.
    pub fn outgoing(&mut self) -> Option<Vec<u8>> {
        self.outbox.pop_front()
    }

    /// Sends a message of the game's own to the server, with the next update or once the client has joined.
    pub fn send(&mut self, delivery: Delivery, message: &[u8]) -> Result<(), Error> {
        self.mail.post(delivery, message)
    }

    /// The game's messages that the last update read.
    pub fn messages(&self) -> &[Vec<u8>] {
        &self.messages
    }

    /// Gives the newest ruling, with the events of all.
    pub(super) fn read_inbox(&mut self) -> Option<Ruling> {
        let mut latest = None::<Ruling>;
        while let Some(mut message) = self.inbox.pop_front() {
            if let Some(ToClient::Piece(piece)) = wire::decode(&message) {
                let Some(whole) = self.pieces.add(&piece) else { continue };
                message = whole;
            }
            let read = match wire::decode(&message) {
                Some(ToClient::Refused(reason)) if self.predictor.is_none() => {
                    self.refusal = Some(reason);
                    continue;
                }
                Some(ToClient::Snapshot(snapshot)) => {
                    self.reader.read(&snapshot).map(|news| (snapshot.tick, snapshot.stamp, news))
                }
                _ => None,
            };
            let Some((tick, stamp, News { mut ruling, stamp_tick, fresh, gone })) = read else {
                self.stats.dropped += 1;
                continue;
            };
            self.clock.note(tick, stamp, stamp_tick);
            for key in gone {
                self.tracks.entry(key).and_modify(|track| track.is_gone = true);
            }
            for (key, view) in fresh {
                self.tracks
                    .entry(key)
                    .or_insert_with(|| Track::new(tick, view.clone()))
                    .add(tick, view);
            }
            ruling.events.splice(..0, latest.into_iter().flat_map(|older| older.events));
            latest = Some(ruling);
        }
        latest
    }

    /// Mail waits until the client has joined.
    pub(super) fn read_mail(&mut self) -> Result<(), Error> {
        self.messages.clear();
        let Some(Predictor { roster, confirmed, .. }) = &mut self.predictor else { return Ok(()) };
        while let Some(letter) = self.mail.next() {
            match letter {
                Letter::Game(bytes) => self.messages.push(bytes),
                Letter::Body(bytes) => match wire::decode(&bytes) {
                    Some(listing) => self.bodies.lives.take(listing, roster, *confirmed)?,
                    None => {
                        return Err(Error::Transport(
                            "the server has sent a body that this client cannot read".into(),
                        ));
                    }
                },
            }
        }
        match self.mail.is_broken() {
            true => Err(Error::Transport("the reliable channel has broken down; messages were not read in time, or were not well formed".into())),
            false => Ok(()),
        }
    }

    /// What was not taken after the last update is lost, as any message may be.
    pub(super) fn write(&mut self, has_ticked: bool, seconds: f64, level: &dyn Level) {
        let stamp = self.clock.stamp();
        let is_due = has_ticked || self.sent_at.is_none_or(|at| stamp >= at + HEARTBEAT);
        if is_due {
            self.sent_at = Some(stamp);
            self.outbox.clear();
        }
        let Some(predictor) = &self.predictor else {
            let terms = || {
                let (level, tuning) =
                    (level.fingerprint(), Fingerprint::of_controller(&self.controller));
                wire::encode(&Terms { tick_rate: self.tick_rate, level, tuning, stamp })
            };
            return self.outbox.extend(
                is_due.then(|| {
                    wire::encode(&ToServer::Hello { protocol: PROTOCOL, terms: &terms() })
                }),
            );
        };
        self.mail.pass(seconds);
        if !is_due {
            return;
        }
        let (seen, newest) = (self.reader.newest(), predictor.tick());
        let mut inputs = Inputs {
            stamp,
            seen,
            newest,
            runs: predictor.runs(),
            lags: predictor.lags(),
            mail: None,
        };
        // A byte is left for the message's tag.
        while wire::size(&inputs) >= MAX_MESSAGE {
            inputs.runs.pop();
        }
        let (room, mut packets) =
            (MAX_MESSAGE - wire::size(&inputs), self.mail.packets().peekable());
        inputs.mail = packets.next_if(|packet| wire::size(packet) < room);
        self.outbox.push_back(wire::encode(&ToServer::Inputs(inputs)));
        self.outbox.extend(packets.map(|packet| wire::encode(&ToServer::Mail(packet))));
    }
}
