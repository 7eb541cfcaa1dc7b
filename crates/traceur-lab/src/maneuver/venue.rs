//! A scene as rehearsals are played in it.

use std::sync::Mutex;

use traceur::glam::DVec3;
use traceur::{Aabb, BodyId, Controller, Role, World};
use traceur_level::{Scene, ScriptedCharacter, Stage};

use super::traffic::Traffic;
use super::{Moment, Rehearsal};
use crate::Error;
use crate::geometry::around;
use crate::run::{Actor, Set};

/// How far under the lowest solid a body has left the level, in metres.
const UNDER_LEVEL: f64 = 8.0;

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
    traffic: Option<Traffic>,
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
            traffic: Traffic::of(scene, &set.stage),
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

    /// Whether a body that goes from one point to another meets only solids, which stand still.
    pub(crate) fn is_plain_between(&self, from: DVec3, to: DVec3) -> bool {
        let body = self.controller.tuning().body;
        let near = Aabb::new(from, to).grown(body.height + body.stretch());
        let mut pieces = self.set.geometry.near(around([near.min, near.max], 0.0));
        (self.set.is_timeless || self.traffic.as_ref().is_some_and(|it| it.avoids(near)))
            && !pieces.any(|it| it.body.role == Role::Sensor)
    }

    /// Whether a step from a point meets nothing that changes.
    pub(crate) fn is_still_round(&self, at: DVec3) -> bool {
        let body = self.controller.tuning().body;
        let near = Aabb::new(at, at).grown(body.height + body.radius + body.stretch());
        self.set.is_timeless || self.traffic.as_ref().is_some_and(|it| it.avoids(near))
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
        rehearsal.traffic = self.traffic.as_ref().filter(|_| !rehearsal.has_own_moves);
        rehearsal.geometry = Some(&self.set.geometry);
        rehearsal
    }

    pub(crate) fn end(&self, mut rehearsal: Rehearsal<'_>) {
        self.spare.lock().into_iter().for_each(|mut spare| spare.extend(rehearsal.moving.take()));
    }
}
