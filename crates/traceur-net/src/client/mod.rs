//! The side that predicts.

mod bodies;
mod clock;
mod hands;
mod ledger;
mod lives;
mod post;
mod predictor;
mod prompt;
mod reader;
mod remote;
mod stats;
mod track;

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use traceur::{BodyId, Cache, Controller, Drawn, Input, Overlay, SimpleWorld, State};

pub use self::bodies::RemoteBody;
use self::bodies::{Backdrop, Bodies};
use self::clock::Clock;
use self::hands::Hands;
pub use self::ledger::{Notice, RemoteEvent};
use self::predictor::Predictor;
pub use self::prompt::Prompt;
use self::reader::{Reader, Ruling};
pub use self::remote::{Remote, RemoteActivity};
pub use self::stats::ClientStats;
use self::track::Track;
use crate::error::check_tick_rate;
use crate::level::check_pace;
use crate::mail::Mail;
use crate::sight::Lag;
use crate::wire::pieces::Pieces;
use crate::{Error, JoinRefusal, Level, Played, PlayerId};

/// How far past the server's last word a client predicts, in seconds. Then it waits.
const MAX_PREDICTION: f64 = 4.0;
/// The longest frame whose every tick takes the player's input, in seconds.
const MAX_FRAME: f64 = 0.25;
/// The time in which what is drawn makes up 63% of a correction, in seconds.
const EASE_TIME: f64 = 0.1;
/// What the snapshots have stopped naming is still drawn for this long, in seconds: it may only have found no room.
const LINGER: f64 = 0.5;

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
    hands: Hands,
    predicted: Vec<Played>,
    tracks: BTreeMap<BodyId, Track>,
    bodies: Bodies,
    mail: Mail,
    messages: Vec<Vec<u8>>,
    refusal: Option<JoinRefusal>,
    is_disconnected: bool,
    notices: Vec<Notice>,
    outbox: VecDeque<Vec<u8>>,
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
            hands: Hands::default(),
            predicted: Vec::new(),
            tracks: BTreeMap::new(),
            bodies: Bodies::default(),
            mail: Mail::default(),
            messages: Vec::new(),
            refusal: None,
            is_disconnected: false,
            notices: Vec::new(),
            outbox: VecDeque::new(),
            sent_at: None,
            stats: ClientStats::default(),
        })
    }

    /// This client, for a bot that draws nothing: it skips the others' views, and so costs far less. It still predicts
    /// what it may touch, and the server sends it the same.
    #[must_use]
    pub fn headless(mut self) -> Self {
        self.reader.skips_views = true;
        self
    }

    /// Lets `seconds` pass, reads what has come and predicts the ticks that are due.
    ///
    /// `input` is asked once for each, and once if there is none, so that no tap between two ticks is lost. Only its movement,
    /// look and buttons count. A refusal by the server is [`Error::Refused`].
    pub fn update(
        &mut self,
        seconds: f64,
        level: &mut dyn Level,
        input: impl FnMut(Prompt<'_>) -> Input,
    ) -> Result<(), Error> {
        traceur::Error::check("seconds", seconds, 0.0, 1e9)?;
        check_pace(level, self.tick_rate)?;
        let (alpha, tick) = (self.alpha(), self.last_tick());
        let seen = [tick as f64 - 1.0 + alpha, self.clock.others_time()];
        self.notices.clear();
        self.predicted.clear();
        if self.is_disconnected {
            self.messages.clear();
            return Ok(());
        }
        self.clock.advance(seconds);
        let ruling = self.read_inbox();
        if let Some(reason) = self.refusal {
            return Err(Error::Refused(reason));
        }
        self.clock.steer(seconds);
        if let Some(ruling) = &ruling {
            self.predictor
                .get_or_insert_with(|| Predictor::new(&self.controller, self.tick_rate, ruling));
        }
        self.read_mail()?;
        if let Some(ruling) = &ruling {
            self.reconcile(ruling, alpha, level)?;
        }
        self.predict(seconds, seen, level, input)?;
        self.follow(seconds, level)?;
        self.write(self.last_tick() != tick, seconds, level);
        Ok(())
    }

    fn reconcile(
        &mut self,
        ruling: &Ruling,
        alpha: f64,
        level: &mut dyn Level,
    ) -> Result<(), Error> {
        let Some(predictor) = &mut self.predictor else { return Ok(()) };
        let before = Vec::from_iter(predictor.body_poses(alpha));
        if predictor.roster.props.iter().len() > 0 {
            let near = Vec::from_iter(ruling.bodies.iter().map(|body| body.0));
            bodies::park(predictor, &self.tracks, &near, level.at(ruling.tick)?)?;
        }
        if let Some(distance) = predictor.reconcile(ruling, alpha, level, &mut self.notices)? {
            self.stats.corrections += 1;
            self.stats.largest_correction = self.stats.largest_correction.max(distance);
        }
        self.bodies.absorb(&before, predictor, alpha);
        Ok(())
    }

    /// `seen` has the moments that the last frame drew.
    fn predict(
        &mut self,
        seconds: f64,
        seen: [f64; 2],
        level: &mut dyn Level,
        mut input: impl FnMut(Prompt<'_>) -> Input,
    ) -> Result<(), Error> {
        let Some(predictor) = &mut self.predictor else { return Ok(()) };
        let mut ask = |predictor: &Predictor, level: &mut dyn Level, hands: &mut Hands| {
            let tick = predictor.tick() + 1;
            let world = &predictor.roster.host.world.over(level.at(tick)?);
            hands.note(input(Prompt { tick, state: &predictor.state, world }), seen);
            Ok::<(), Error>(())
        };
        let due = self.clock.own_time().ceil() as u64;
        if due <= predictor.tick() {
            return ask(predictor, level, &mut self.hands);
        }
        let last = due.min(predictor.confirmed + (MAX_PREDICTION * self.tick_rate) as u64);
        let frame = (seconds.min(MAX_FRAME) * self.tick_rate).ceil() as u64 + 1;
        for tick in predictor.tick() + 1..=last {
            // Ticks that a join or a hitch has skipped are played as the server would play them.
            let input = match due - tick < frame {
                true => ask(predictor, level, &mut self.hands).map(|()| self.hands.take(tick))?,
                false => (predictor.last.stand_in(), Lag::default()),
            };
            let played = predictor.predict(input, level, &mut self.notices)?;
            self.stats.presses += u64::from(played.turn.presses.bits().count_ones());
            self.predicted.push(played.clone());
        }
        Ok(())
    }

    /// Moves the others and the bodies on to the moment that is drawn.
    fn follow(&mut self, seconds: f64, level: &mut dyn Level) -> Result<(), Error> {
        let (time, alpha, left) =
            (self.clock.others_time(), self.alpha(), libm::exp(-seconds / EASE_TIME));
        self.tracks.retain(|&key, track| {
            let player = PlayerId::of_key(key);
            track.advance(time, |event| {
                self.notices.extend(player.map(|player| Notice::Remote { player, event }))
            });
            let lingers = || time - (track.shown_at() as f64) < LINGER * self.tick_rate;
            !track.is_spent() || !track.is_gone && (lingers() || self.reader.sees(key))
        });
        let Some(predictor) = &mut self.predictor else { return Ok(()) };
        predictor.offset *= left;
        self.bodies.lives.advance(time);
        if self.tracks.range(..PlayerId(0).key()).next().is_some()
            || self.bodies.ids().next().is_some()
        {
            let backdrop = Backdrop { level: level.at(predictor.tick())?, alpha };
            self.bodies.draw(predictor, &self.tracks, backdrop, time, left);
        }
        Ok(())
    }

    /// The ticks that the last update predicted for the first time, as for the flash of a shot.
    pub fn predicted(&self) -> &[Played] {
        &self.predicted
    }

    /// What the last update found for the game to show.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The own player, once the server has let it in.
    pub fn player(&self) -> Option<PlayerId> {
        Some(self.predictor.as_ref()?.player)
    }

    /// Tells the client that its connection has ended. Its updates then do nothing, and to play again takes a new one.
    pub fn disconnect(&mut self) {
        self.is_disconnected = true;
        self.outbox.clear();
    }

    /// Whether it has been [told so](Self::disconnect). The UDP transport and a [`Simulation`](crate::sim::Simulation) do that.
    pub fn is_disconnected(&self) -> bool {
        self.is_disconnected
    }

    /// The game's [number](crate::Server::set_kind) for the own player.
    pub fn kind(&self) -> Option<u32> {
        self.predictor.as_ref()?.roster.kind(self.player()?)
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

    /// Where to draw the other characters in view, in order of id.
    pub fn remotes(&self, level: &mut dyn Level) -> Result<Vec<Remote<'_>>, Error> {
        let (level, time, mut cache) =
            (level.at(self.last_tick())?, self.clock.others_time(), Cache::new());
        let backdrop = Backdrop { level, alpha: self.alpha() };
        let remotes = self.tracks.range(PlayerId(0).key()..).filter_map(|(&key, track)| {
            let free = |from, way| {
                cache.space(level, u32::MAX).ray(from, way).map_or(1.0, |hit| hit.fraction)
            };
            track.remote(
                PlayerId::of_key(key)?,
                [time, self.tick_rate],
                |id| self.bodies.frame(id, backdrop),
                free,
            )
        });
        Ok(remotes.collect())
    }

    /// Where to draw the bodies in view that the server decides, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = RemoteBody<'_>> {
        self.bodies.ids().filter_map(|id| self.body(id))
    }

    /// One of those, if it is in view.
    pub fn body(&self, id: BodyId) -> Option<RemoteBody<'_>> {
        self.bodies.get(id, &self.predictor.as_ref()?.roster)
    }

    /// Whether the server has taken over the level's body of this id. If so, draw it only as [`Self::bodies`] gives it.
    pub fn is_taken_over(&self, id: BodyId) -> bool {
        self.predictor.as_ref().is_some_and(|it| it.roster.host.world.contains(id))
            && !self.bodies.lives.is_yet_to_come(id)
    }

    /// The level with the server's bodies in it, as the last tick left it: for a camera's sweeps and for planting feet.
    pub fn world<'a>(&'a self, level: &'a mut dyn Level) -> Result<Overlay<'a>, Error> {
        static EMPTY: LazyLock<SimpleWorld> = LazyLock::new(SimpleWorld::new);
        let own = self.predictor.as_ref().map_or(&*EMPTY, |it| &it.roster.host.world);
        Ok(own.over(level.at(self.last_tick())?))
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
