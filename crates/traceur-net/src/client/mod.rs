//! The side that predicts.

mod clock;
mod ledger;
mod predictor;
mod prompt;
mod reader;
mod remote;
mod stats;

use std::collections::{BTreeMap, VecDeque};

use traceur::{Controller, Drawn, Input, State};

use self::clock::Clock;
pub use self::ledger::{Notice, RemoteEvent};
use self::predictor::Predictor;
pub use self::prompt::Prompt;
use self::reader::{News, Reader, Ruling};
use self::remote::Track;
pub use self::remote::{Remote, RemoteActivity};
pub use self::stats::ClientStats;
use crate::command::Command;
use crate::error::check_tick_rate;
use crate::level::check_pace;
use crate::wire::pieces::Pieces;
use crate::wire::{self, BASELINES, Inputs, MAX_MESSAGE, PROTOCOL, Terms, ToClient, ToServer};
use crate::{Error, Fingerprint, JoinRefusal, Level, PlayerId};

/// How far past the server's last word a client predicts, in seconds. Then it waits.
const MAX_PREDICTION: f64 = 4.0;
/// The longest frame whose every tick takes the player's input, in seconds.
const MAX_FRAME: f64 = 0.25;
/// The longest that a client stays silent, in milliseconds.
const HEARTBEAT: u64 = 100;

/// Predicts one player's character, and follows the others.
///
/// Each frame: pass on what came with [`Self::receive`], call [`Self::update`], send
/// [`Self::outgoing`], and draw.
#[derive(Debug)]
pub struct Client {
    controller: Controller,
    tick_rate: f64,
    clock: Clock,
    inbox: VecDeque<Vec<u8>>,
    reader: Reader,
    pieces: Pieces,
    predictor: Option<Predictor>,
    tracks: BTreeMap<PlayerId, Track>,
    refusal: Option<JoinRefusal>,
    notices: Vec<Notice>,
    outbox: Option<Vec<u8>>,
    sent_at: Option<u64>,
    stats: ClientStats,
}

impl Client {
    /// A client that asks to join. The server must have the same controller and tick rate.
    pub fn new(controller: &Controller, tick_rate: f64) -> Result<Self, Error> {
        check_tick_rate(tick_rate)?;
        Ok(Self {
            controller: controller.clone(),
            tick_rate,
            clock: Clock::new(tick_rate),
            inbox: VecDeque::new(),
            reader: Reader::default(),
            pieces: Pieces::default(),
            predictor: None,
            tracks: BTreeMap::new(),
            refusal: None,
            notices: Vec::new(),
            outbox: None,
            sent_at: None,
            stats: ClientStats::default(),
        })
    }

    /// Takes a message from the server, to be read by the next update.
    pub fn receive(&mut self, message: &[u8]) {
        self.stats.bytes_received += message.len() as u64;
        if message.len() > MAX_MESSAGE {
            self.stats.dropped += 1;
            return;
        }
        if self.inbox.len() == BASELINES {
            self.inbox.pop_front();
            self.stats.dropped += 1;
        }
        self.inbox.push_back(message.to_vec());
    }

    /// Lets `seconds` pass, reads what has come and predicts the ticks that are due.
    ///
    /// `input` is asked once for each. Only its movement, look and buttons count.
    /// A refusal by the server is [`Error::Refused`].
    pub fn update(
        &mut self,
        seconds: f64,
        level: &mut dyn Level,
        mut input: impl FnMut(Prompt<'_>) -> Input,
    ) -> Result<(), Error> {
        traceur::Error::check("seconds", seconds, 0.0, 1e9)?;
        check_pace(level, self.tick_rate)?;
        let (alpha, tick) = (self.alpha(), self.last_tick());
        self.notices.clear();
        self.clock.advance(seconds);
        let ruling = self.read_inbox();
        if let Some(reason) = self.refusal {
            return Err(Error::Refused(reason));
        }
        self.clock.steer(seconds);
        if let Some(ruling) = ruling {
            let start = || Predictor::new(&self.controller, self.tick_rate, &ruling);
            let predictor = self.predictor.get_or_insert_with(start);
            if let Some(distance) = predictor.reconcile(&ruling, alpha, level, &mut self.notices)? {
                self.stats.corrections += 1;
                self.stats.largest_correction = self.stats.largest_correction.max(distance);
            }
        }
        if let Some(predictor) = &mut self.predictor {
            predictor.ease(seconds);
            let due = self.clock.own_time().ceil() as u64;
            let last = due.min(predictor.confirmed + (MAX_PREDICTION * self.tick_rate) as u64);
            let frame = (seconds.min(MAX_FRAME) * self.tick_rate).ceil() as u64 + 1;
            for tick in predictor.tick() + 1..=last {
                // Ticks that a join or a hitch has skipped are played as the server would play them.
                let command = match due - tick < frame {
                    true => Command::of(&input(Prompt {
                        tick,
                        state: &predictor.state,
                        world: level.at(tick)?,
                    })),
                    false => predictor.last.stand_in(),
                };
                self.stats.presses += command.presses_after(predictor.last);
                predictor.predict(command, level, &mut self.notices)?;
            }
        }
        let time = self.clock.others_time();
        self.tracks.retain(|&player, track| {
            track.advance(time, |event| self.notices.push(Notice::Remote { player, event }));
            !track.is_spent() || self.reader.sees(player)
        });
        if self.last_tick() != tick
            || self.sent_at.is_none_or(|at| self.clock.stamp() >= at + HEARTBEAT)
        {
            self.write(level);
        }
        Ok(())
    }

    /// Gives the newest ruling, with the events of all.
    fn read_inbox(&mut self) -> Option<Ruling> {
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
            let Some((tick, stamp, News { mut ruling, stamp_tick, fresh })) = read else {
                self.stats.dropped += 1;
                continue;
            };
            self.clock.note(tick, stamp, stamp_tick);
            for (player, view) in fresh {
                let first = || Track::new(tick, view.clone());
                self.tracks.entry(player).or_insert_with(first).add(tick, view);
            }
            ruling.events.splice(..0, latest.into_iter().flat_map(|older| older.events));
            latest = Some(ruling);
        }
        latest
    }

    fn write(&mut self, level: &dyn Level) {
        let stamp = self.clock.stamp();
        self.sent_at = Some(stamp);
        self.outbox = Some(match &self.predictor {
            Some(predictor) => {
                let (seen, newest) = (self.reader.newest(), predictor.tick());
                wire::encode(&ToServer::Inputs(Inputs {
                    stamp,
                    seen,
                    newest,
                    runs: predictor.runs(),
                }))
            }
            None => {
                let (level, tuning) =
                    (level.fingerprint(), Fingerprint::of_controller(&self.controller));
                let terms =
                    wire::encode(&Terms { tick_rate: self.tick_rate, level, tuning, stamp });
                wire::encode(&ToServer::Hello { protocol: PROTOCOL, terms: &terms })
            }
        });
    }

    /// Takes the message for the server, if there is one, to be sent unreliably.
    pub fn outgoing(&mut self) -> Option<Vec<u8>> {
        self.outbox.take()
    }

    /// What the last update found for the game to show.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The own player, once the server has let it in.
    pub fn player(&self) -> Option<PlayerId> {
        Some(self.predictor.as_ref()?.player)
    }

    /// The predicted state at the end of [`Self::last_tick`].
    pub fn state(&self) -> Option<&State> {
        Some(&self.predictor.as_ref()?.state)
    }

    /// The last tick predicted, or 0. Draw the level [`Self::alpha`] of the way through it.
    pub fn last_tick(&self) -> u64 {
        self.predictor.as_ref().map_or(0, Predictor::tick)
    }

    /// How far through [`Self::last_tick`] the present is, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        (self.clock.own_time() + 1.0 - self.last_tick() as f64).clamp(0.0, 1.0)
    }

    /// Where to draw the own character: between ticks, and eased over corrections.
    pub fn drawn(&self) -> Option<Drawn> {
        Some(self.predictor.as_ref()?.drawn(self.alpha()))
    }

    /// Where to draw the others in view, in order of id.
    pub fn remotes(&self, level: &mut dyn Level) -> Result<Vec<Remote<'_>>, Error> {
        let (world, time, alpha) =
            (level.at(self.last_tick())?, self.clock.others_time(), self.alpha());
        let tracks = self.tracks.iter();
        Ok(tracks
            .filter_map(|(&player, track)| track.remote(player, time, self.tick_rate, world, alpha))
            .collect())
    }

    /// The readout.
    pub fn stats(&self) -> ClientStats {
        ClientStats {
            round_trip: self.clock.round_trip(),
            loss: self.clock.loss,
            input_buffer: self.clock.input_buffer() / self.tick_rate,
            view_delay: (self.clock.own_time() - self.clock.others_time()) / self.tick_rate,
            confirmed_tick: self.predictor.as_ref().map_or(0, |predictor| predictor.confirmed),
            ..self.stats
        }
    }
}
