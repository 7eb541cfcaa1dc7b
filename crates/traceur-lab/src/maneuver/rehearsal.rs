//! Ticks copies of a character, to see what inputs would do.

use std::sync::Mutex;

use traceur::glam::DVec3;
use traceur::{
    Aabb, BodyId, Button, Cache, Controller, Event, Hit, Input, Mode, MoveSet, Report, Role, State,
    World,
};
use traceur_level::{Scene, ScriptedCharacter, Stage};

use super::{Means, Used, is_floor};
use crate::Error;
use crate::geometry::{Geometry, Piece, around};
use crate::run::{Actor, Set};

/// How far under the lowest solid a body has left the level, in metres.
const UNDER_LEVEL: f64 = 8.0;
/// No built-in move but the grapple looks further than so many of the body's heights, plus the way
/// that it goes in so many seconds.
const SIGHT: [f64; 2] = [4.0, 1.0];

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
}

impl Moment {
    pub(crate) fn new(state: State, tick: u64) -> Self {
        Self { state, tick, used: Used::default(), zones: 0, sent_at: 0 }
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
    /// It came to no footing in time, or was killed.
    Lost,
}

/// A scene made ready for any number of rehearsals, on any thread.
pub(crate) struct Venue {
    pub controller: Controller,
    pub set: Set,
    pub dt: f64,
    /// A character as `run` starts it.
    pub start: Moment,
    pub gravity: DVec3,
    /// The sensors to watch, each with its bit.
    pub zones: Vec<(BodyId, u64)>,
    /// Whether triggers act, and a crush kills.
    pub has_hazards: bool,
    /// The stages of rehearsals that have ended. Copying a large one takes longer than many a try.
    spare: Mutex<Vec<Stage>>,
    /// The heights below which a body has left the level, is followed no further, and is respawned.
    underside: f64,
    abyss: f64,
    respawn: f64,
}

impl Venue {
    pub(crate) fn new(scene: &Scene, start: DVec3) -> Result<Self, Error> {
        let mut open = scene.clone();
        // Nothing swings a door here, so one that would open is left out.
        open.solids
            .iter_mut()
            .filter(|it| {
                it.role == traceur::Role::Door { locked: false }
                    && scene.tuning.is_on(traceur::MoveId::DOOR)
            })
            .for_each(|door| door.layers = Some(0));
        let set = Set::new(&open)?;
        let (_, puppet) = Actor::new(0, &ScriptedCharacter::new(start), scene, &set)?;
        let gravity = set.world().gravity(start);
        let up = (-gravity).normalize_or(DVec3::Y);
        let corners = set.geometry.bounds().into_iter().flat_map(|bounds| bounds.vertices());
        let lowest = corners.map(|corner| corner.dot(up)).fold(start.dot(up), f64::min);
        let respawn = scene.respawn_below.filter(|_| up == DVec3::Y).unwrap_or(f64::MIN);
        Ok(Self {
            controller: puppet.controller,
            set,
            dt: 1.0 / scene.tick_rate,
            start: Moment::new(puppet.state, 0),
            gravity,
            zones: Vec::new(),
            has_hazards: false,
            spare: Mutex::default(),
            underside: lowest - UNDER_LEVEL,
            abyss: lowest - UNDER_LEVEL,
            respawn,
        })
    }

    /// Whether it is well below every solid as that starts.
    pub(crate) fn is_under_level(&self, now: &Moment) -> bool {
        now.at().dot((-self.gravity).normalize_or(DVec3::Y)) < self.underside
    }

    /// Lets a fall go on until it is past some solids or sensors, wherever their paths take them.
    pub(crate) fn deepen(
        &mut self,
        scene: &Scene,
        matters: impl Fn(&traceur_level::Solid) -> bool,
    ) {
        let up = (-self.gravity).normalize_or(DVec3::Y);
        for piece in self.set.stage.pieces() {
            let solid = piece.solid.map(|index| &scene.solids[index]);
            let Some(solid) = solid.filter(|it| matters(it)) else { continue };
            let Aabb { min, max } = piece.shape.bounds().transformed(&piece.body.pose);
            let dips = solid.path.iter().flat_map(|path| {
                let now = path.offset(scene.time_at(0));
                path.stops.iter().map(move |stop| (stop.offset - now).dot(up))
            });
            let lowest = (min * up).min(max * up).element_sum() + dips.fold(0.0, f64::min);
            self.abyss = self.abyss.min(lowest - UNDER_LEVEL);
        }
    }

    pub(crate) fn rehearsal(&self) -> Rehearsal<'_> {
        let up = (-self.gravity).normalize_or(DVec3::Y);
        let abyss = self.abyss.max(self.respawn);
        let mut rehearsal =
            Rehearsal::new(&self.controller, self.set.stage.world(), self.dt, up, abyss);
        let stage = || {
            self.spare
                .lock()
                .ok()
                .and_then(|mut it| it.pop())
                .unwrap_or_else(|| self.set.stage.clone())
        };
        rehearsal.moving = (!self.set.is_timeless).then(stage);
        rehearsal.hazards = self.has_hazards.then_some(&self.set.stage);
        rehearsal.zones = &self.zones;
        rehearsal.geometry = Some(&self.set.geometry);
        rehearsal
    }

    pub(crate) fn end(&self, mut rehearsal: Rehearsal<'_>) {
        self.spare.lock().into_iter().for_each(|mut spare| spare.extend(rehearsal.moving.take()));
    }
}

pub(crate) struct Rehearsal<'a> {
    pub controller: &'a Controller,
    pub dt: f64,
    still: &'a dyn World,
    /// Takes the place of `still` if the world changes.
    moving: Option<Stage>,
    /// Casts long rays faster than the world does.
    geometry: Option<&'a Geometry>,
    zones: &'a [(BodyId, u64)],
    hazards: Option<&'a Stage>,
    has_own_moves: bool,
    cache: Cache,
    /// An up, and the height along it below which a body has fallen out.
    abyss: (DVec3, f64),
    /// The inputs since a tick. Going back to an earlier moment records over the later ones.
    tape: Option<(u64, Vec<Input>)>,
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
            inputs.push(input);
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
            trigger if is_crushed || trigger.is_some_and(|it| it.deadly) => Err(Mishap::Lost),
            Some(trigger) => {
                now.sent_at = now.tick;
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
