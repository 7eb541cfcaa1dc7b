//! Ticks copies of a character, to see what inputs would do.

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{
    Aabb, BodyId, Button, Cache, Controller, Event, Hit, Input, Mode, MoveSet, Report, Role, State,
    World,
};
use traceur_level::Stage;

use super::traffic::Traffic;
use super::{Means, Used, is_floor};
use crate::geometry::{Geometry, Piece, around};

/// No built-in move but the grapple looks further than so many of the body's heights, plus the way
/// that it goes in so many seconds.
const SIGHT: [f64; 2] = [4.0, 1.0];
/// A body that stands with no input feels nothing further from it than this, in metres. It is many
/// times the skin, by which ground and pushers are found.
const FELT: f64 = 0.1;
/// How long a wait goes on once the body has been shoved along its floor, or taken off it, in seconds.
/// Beside a slow train it would go on for minutes.
const SHOVED: f64 = 2.0;
const SCOOPED: f64 = 10.0;

/// A character at one tick of a rehearsal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub state: State,
    pub tick: u64,
    pub used: Used,
    /// The bits of the venue's zones that it has entered.
    pub zones: u64,
    /// The last tick after which a trigger teleported or launched it.
    pub sent_at: u64,
    /// The first sensor that did.
    pub sender: Option<BodyId>,
}

impl Moment {
    pub(crate) fn new(state: State, tick: u64) -> Self {
        Self { state, tick, used: Used::default(), zones: 0, sent_at: 0, sender: None }
    }

    pub(crate) fn at(&self) -> DVec3 {
        self.state.position()
    }

    /// The level part of a vector.
    pub(crate) fn level(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.state.up())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mishap {
    /// It dropped out of the level.
    Fell,
    /// It came to no footing in time, or was crushed.
    Lost,
    /// It entered something deadly.
    Killed,
}

pub(crate) struct Rehearsal<'a> {
    pub controller: &'a Controller,
    pub dt: f64,
    still: &'a dyn World,
    /// Takes the place of `still` if the world changes.
    pub(super) moving: Option<Stage>,
    pub(super) traffic: Option<&'a Traffic>,
    /// Casts long rays faster than the world does.
    pub(super) geometry: Option<&'a Geometry>,
    pub(super) zones: &'a [(BodyId, u64)],
    pub(super) hazards: Option<&'a Stage>,
    pub(super) has_own_moves: bool,
    cache: Cache,
    /// An up, and the height along it below which a body has fallen out.
    abyss: (DVec3, f64),
    /// The inputs since a tick, each with where it was played. Going back to an earlier moment records over the later ones.
    tape: Option<(u64, Vec<(Input, DVec3)>)>,
}

impl<'a> Rehearsal<'a> {
    pub(crate) fn new(
        controller: &'a Controller,
        still: &'a dyn World,
        dt: f64,
        up: DVec3,
        abyss: f64,
    ) -> Self {
        Self {
            controller,
            dt,
            still,
            moving: None,
            traffic: None,
            geometry: None,
            zones: &[],
            hazards: None,
            has_own_moves: controller.rules().moves().any(|id| id.is_own()),
            cache: Cache::new(),
            abyss: (up, abyss),
            tape: None,
        }
    }

    pub(crate) fn world_moves(&self) -> bool {
        self.moving.is_some()
    }

    /// A box round all that a standing body feels.
    fn felt(&self, now: &Moment) -> Aabb {
        let (state, up) = (&now.state, now.state.up());
        let mut body = self.controller.tuning().body;
        if state.is_modified() || state.size().is_some() {
            body = state.modified(&body);
        }
        let long = body.radius + body.stretch();
        let wide = if body.shape == BodyShape::Box { libm::hypot(body.radius, long) } else { long };
        let across = (DVec3::ONE - up * up).max(DVec3::ZERO).map(f64::sqrt) * wide;
        let Aabb { min, max } = Aabb::new(now.at(), now.at() + up * body.height);
        Aabb { min: min - across, max: max + across }.grown(FELT)
    }

    /// Plays no input for a time.
    pub(crate) fn idle(&mut self, now: &mut Moment, seconds: f64) -> Result<(), Mishap> {
        let end = now.tick + self.ticks(seconds);
        while now.tick < end {
            self.rest(now, end)?;
        }
        Ok(())
    }

    /// As [`Self::idle`], but gives up if something takes it from its footing for long.
    pub(crate) fn wait(&mut self, now: &mut Moment, seconds: f64) -> Result<(), Mishap> {
        let (end, base) = (now.tick + self.ticks(seconds), now.state.base());
        let (mut footing, mut stood) = (None, now.tick);
        while now.tick < end {
            self.rest(now, end)?;
            let world = self.moving.as_ref().map_or(self.still, |stage| stage.world());
            let floor = base.and_then(|id| world.body(id));
            let spot = floor.map_or(DVec3::ZERO, |it| it.pose.to_local(now.at()));
            let longest = if now.state.base() == base { SHOVED } else { SCOOPED };
            if footing.get_or_insert(spot).distance(spot) < FELT {
                stood = now.tick;
            } else if now.tick - stood > self.ticks(longest) {
                return Err(Mishap::Lost);
            }
        }
        Ok(())
    }

    /// Plays one tick with no input. If that changes nothing, nor will any until something comes near,
    /// so those up to `end` are only counted.
    fn rest(&mut self, now: &mut Moment, end: u64) -> Result<(), Mishap> {
        let before = now.state;
        self.play(now, Input::default())?;
        let traffic = self.traffic.filter(|_| now.sent_at < now.tick && now.state == before);
        let Some(traffic) = traffic else { return Ok(()) };
        // Counted from the tick before, which must have been as quiet.
        let quiet = traffic.quiet_ticks(now.tick - 1, self.felt(now)).saturating_sub(1);
        now.tick += quiet.min(end - now.tick);
        if let Some((start, inputs)) = &mut self.tape {
            inputs.resize((now.tick - *start) as usize, (Input::default(), now.at()));
        }
        Ok(())
    }

    pub(crate) fn ticks(&self, seconds: f64) -> u64 {
        (seconds / self.dt).round() as u64
    }

    /// What happened during the last tick played.
    pub(crate) fn report(&self) -> &Report {
        self.cache.report()
    }

    pub(crate) fn gravity(&self, now: &Moment) -> f64 {
        self.still.gravity(now.at()).length() * self.controller.tuning().body.gravity_scale
    }

    pub(crate) fn play(&mut self, now: &mut Moment, input: Input) -> Result<(), Mishap> {
        if let Some((start, inputs)) = &mut self.tape {
            inputs.truncate((now.tick - *start) as usize);
            inputs.push((input, now.at()));
        }
        now.tick += 1;
        let (before, mut is_crushed) = (now.state.mode(), false);
        if let Some(near) = self.moving.is_some().then(|| self.sight(now, &input))
            && let Some(stage) = &mut self.moving
        {
            stage.set_tick_near(now.tick, &near).map_err(|_| Mishap::Lost)?;
        }
        let world = self.moving.as_ref().map_or(self.still, |stage| stage.world());
        let report = self.controller.tick(&mut now.state, &input, world, &mut self.cache, self.dt);
        let tuning = self.controller.tuning();
        for event in report.map_err(|_| Mishap::Lost)?.events() {
            Means::shown_by(event, before, tuning).into_iter().for_each(|it| now.used.add(it));
            is_crushed |= matches!(event, Event::Crushed { .. });
            if let Event::SensorEntered { body, .. } = *event {
                now.zones |= self.zones.iter().find(|zone| zone.0 == body).map_or(0, |zone| zone.1);
            }
        }
        if now.state.mode() == Mode::Swim {
            now.used.add(Means::Swim);
        } else if now.state.mode() == Mode::Ground && now.state.height() < tuning.body.height {
            now.used.add(Means::Crouch);
        }
        if now.at().dot(self.abyss.0) < self.abyss.1 {
            return Err(Mishap::Fell);
        }
        let Some(stage) = self.hazards else { return Ok(()) };
        match stage.trigger_at(&now.state) {
            _ if is_crushed => Err(Mishap::Lost),
            Some(trigger) if trigger.deadly => Err(Mishap::Killed),
            Some(trigger) => {
                now.sent_at = now.tick;
                let mut sensors = now.state.sensors().iter().copied();
                now.sender = now
                    .sender
                    .or_else(|| sensors.find(|&id| stage.trigger_of(id) == Some(trigger)));
                trigger.send(&mut now.state).map_err(|_| Mishap::Lost)
            }
            None => Ok(()),
        }
    }

    /// All that the coming tick may look at.
    fn sight(&self, now: &Moment, input: &Input) -> Aabb {
        let (tuning, state) = (self.controller.tuning(), &now.state);
        let looks_far = input.buttons.contains(Button::Grapple) || state.mode() == Mode::Swing;
        let usual = SIGHT[0] * tuning.body.height + SIGHT[1] * state.velocity().length();
        let far = if looks_far || self.has_own_moves { f64::INFINITY } else { usual };
        Aabb::new(now.at(), now.at()).grown(far)
    }

    /// Whether it swims with its head under water, in the world as it starts.
    pub(crate) fn is_submerged(&self, now: &Moment) -> bool {
        self.geometry.is_some_and(|geometry| is_submerged(now, geometry))
    }

    /// Runs `play` from a moment, and gives the inputs that led to where it left it.
    pub(crate) fn record(
        &mut self,
        now: &mut Moment,
        play: impl FnOnce(&mut Self, &mut Moment),
    ) -> Vec<Input> {
        self.track(now, play).into_iter().map(|(input, _)| input).collect()
    }

    /// As [`Self::record`], with where the feet were before each input.
    pub(crate) fn track(
        &mut self,
        now: &mut Moment,
        play: impl FnOnce(&mut Self, &mut Moment),
    ) -> Vec<(Input, DVec3)> {
        let start = now.tick;
        self.tape = Some((start, Vec::new()));
        play(self, now);
        let (_, mut inputs) = self.tape.take().unwrap_or_default();
        inputs.truncate((now.tick - start) as usize);
        inputs
    }

    /// The first solid on a line, in the world as it starts.
    pub(crate) fn ray(&self, from: DVec3, motion: DVec3) -> Option<Sighting> {
        let layers = self.controller.tuning().body.collides_with;
        let Some(geometry) = self.geometry else {
            // The long gather would slow the ticks that reused it.
            let Hit { point, normal, surface, .. } =
                Cache::new().space(self.still, layers).ray(from, motion)?;
            return Some(Sighting { point, normal, forbid: surface.forbid });
        };
        let (span, piece) = geometry.first_hit([from, from + motion], layers)?;
        let (point, normal) = (from + motion * span.enter, span.normal);
        Some(Sighting { point, normal, forbid: piece.body.surface.forbid })
    }

    /// The floor under a point, no further down than `depth`.
    pub(crate) fn floor(&self, from: DVec3, up: DVec3, depth: f64) -> Option<DVec3> {
        let tuning = self.controller.tuning();
        self.ray(from, up * -depth).filter(|it| is_floor(it.normal, up, tuning)).map(|it| it.point)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub point: DVec3,
    pub normal: DVec3,
    pub forbid: MoveSet,
}

pub(crate) fn is_submerged(now: &Moment, geometry: &Geometry) -> bool {
    let head = [now.at() + now.state.up() * now.state.height(); 2];
    let is_around = |it: &Piece| it.body.role == Role::Water && it.distance(head, 1.0) == 0.0;
    now.state.mode() == Mode::Swim && geometry.near(around(head, 0.0)).any(is_around)
}
