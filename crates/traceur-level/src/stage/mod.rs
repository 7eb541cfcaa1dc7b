//! A scene's world, at any tick.

mod checkpoint;
mod clock;
mod piece;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use glam::DVec3;
use traceur::{Aabb, Body, BodyId, Gather, Host, Pose, Role, Save, SimpleWorld, State, World};

use crate::error::Result;
use crate::ranges::TICK_RATE;
use crate::{Error, Scene, Solid, Trigger};
pub use checkpoint::Checkpoint;
use clock::Clock;
pub use piece::Piece;
use piece::Shapes;

const EVERYWHERE: Aabb = Aabb { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

/// The world that a scene describes, with its platforms, its gravity and all else that changes.
#[derive(Clone, Debug)]
pub struct Stage {
    host: Host,
    /// In the order of their ids too, since a new world counts those up.
    pieces: Vec<Piece>,
    /// The solids that move, appear or go, each with its index and its range of `pieces`.
    changing: Vec<(usize, Solid, Range<usize>)>,
    /// For each of those that has a path, the box that it keeps to.
    ranges: Vec<Option<Aabb>>,
    triggers: BTreeMap<BodyId, Trigger>,
    /// The scene's clock, start, gravity and unloaded regions, without the rest.
    timeline: Scene,
    tick: u64,
    /// The times at which that tick begins and ends.
    times: [f64; 2],
    /// By the index of their solids.
    clocks: BTreeMap<usize, Clock>,
}

impl Stage {
    /// The world of a level file, or of a scene. See [`Scene::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::new(&Scene::open(path)?).map_err(|error| error.in_file(path))
    }

    /// Builds the world as it is at tick 0.
    pub fn new(scene: &Scene) -> Result<Self> {
        let (least, most) = TICK_RATE.into_inner();
        traceur::Error::check("tick_rate", scene.tick_rate, least, most).map_err(Error::new)?;
        let timeline = Scene {
            tick_rate: scene.tick_rate,
            start_tick: scene.start_tick,
            start: scene.start,
            gravity: scene.gravity,
            gravity_changes: scene.gravity_changes.clone(),
            unloaded: scene.unloaded.clone(),
            ..Scene::default()
        };
        let (host, pieces, changing, ranges, triggers, times, clocks) = Default::default();
        let mut stage =
            Self { host, pieces, changing, ranges, triggers, timeline, tick: 0, times, clocks };
        let mut shapes = Shapes::default();
        for (index, solid) in scene.solids.iter().enumerate() {
            let first = stage.pieces.len();
            for part in solid.geometry.parts() {
                let added =
                    Piece::of_solid(index, solid, part, &mut shapes).and_then(|it| stage.add(it));
                added.map_err(|cause| blame(index, solid, cause))?;
            }
            if solid.changes() {
                stage.changing.push((index, solid.clone(), first..stage.pieces.len()));
                stage.ranges.push(range_of(solid, &stage.pieces[first..]));
            }
            let pieces =
                stage.pieces[first..].iter().filter(|_| solid.trigger != Trigger::default());
            stage.triggers.extend(pieces.map(|piece| (piece.id, solid.trigger)));
        }
        for (index, water) in scene.water.iter().enumerate() {
            let added = Piece::of_water(water).and_then(|piece| stage.add(piece));
            added.map_err(|cause| Error::new(format!("water {}: {cause}", index + 1)))?;
        }
        for (index, rope) in scene.ropes.iter().enumerate() {
            let added = Piece::of_rope(rope, scene.gravity).and_then(|piece| stage.add(piece));
            added.map_err(|cause| Error::new(format!("rope {}: {cause}", index + 1)))?;
        }
        if let Some(bytes) = &scene.things {
            let restored = Save::from_bytes(bytes).and_then(|save| stage.host.restore(&save));
            restored.map_err(|cause| Error::new(format!("`things`: {cause}")))?;
        }
        stage.set_tick(0)?;
        Ok(stage)
    }

    fn add(&mut self, mut piece: Piece) -> Result<(), traceur::Error> {
        piece.id = self.host.world.add(piece.shape.clone(), piece.body)?;
        self.pieces.push(piece);
        Ok(())
    }

    /// Makes the world ready for the characters to play this tick, the first being 1: each body is
    /// where it is at the tick's end, and came from where it was at the end of the one before.
    ///
    /// Ticks may be set in any order. Each piece keeps its id throughout.
    pub fn set_tick(&mut self, tick: u64) -> Result<()> {
        self.set_tick_near(tick, &EVERYWHERE)
    }

    /// As [`Self::set_tick`], but leaves a solid where it was if its path is nowhere in a box. That is
    /// quicker for one character in a level with many lifts.
    pub fn set_tick_near(&mut self, tick: u64, near: &Aabb) -> Result<()> {
        let times = [tick.saturating_sub(1), tick].map(|tick| self.timeline.time_at(tick));
        self.advance(tick, times, near)
    }

    /// As [`Self::set_tick`], for a tick that lasts from the time `before` until `now`.
    pub fn set_tick_between(&mut self, tick: u64, before: f64, now: f64) -> Result<()> {
        self.advance(tick, [before, now], &EVERYWHERE)
    }

    /// Makes the world ready for the next tick, of any length, for a game that has bodies of its own in the
    /// host. Those keep their motion, gravity is set only when the scene changes it, and so are the unloaded regions.
    /// The game ends each tick.
    pub fn move_on(&mut self, dt: f64) -> Result<()> {
        let (before, tick) = (self.times[1], self.tick + 1);
        // At the scene's own rate, the times are those that a run of the scene has.
        let keeps_time =
            dt == 1.0 / self.timeline.tick_rate && before == self.timeline.time_at(self.tick);
        let now = if keeps_time { self.timeline.time_at(tick) } else { before + dt };
        self.move_solids(tick, [before, now], &EVERYWHERE)?;
        if self
            .timeline
            .unloaded
            .iter()
            .filter_map(|it| it.until)
            .any(|at| before < at && at <= now)
        {
            self.unload(now);
        }
        match self.timeline.gravity_at(now) {
            gravity if gravity == self.timeline.gravity_at(before) => Ok(()),
            gravity => self.host.world.set_gravity(gravity).map_err(Error::new),
        }
    }

    /// Whether the scene moves a body, or has it come or go.
    pub fn drives(&self, id: BodyId) -> bool {
        let solid = self.piece(id).and_then(|piece| piece.solid);
        solid.is_some_and(|solid| self.changing.binary_search_by_key(&solid, |it| it.0).is_ok())
    }

    fn advance(&mut self, tick: u64, times: [f64; 2], near: &Aabb) -> Result<()> {
        self.host.world.end_tick();
        self.move_solids(tick, times, near)?;
        self.unload(times[1]);
        self.host.world.set_gravity(self.timeline.gravity_at(times[1])).map_err(Error::new)
    }

    fn move_solids(&mut self, tick: u64, [before, now]: [f64; 2], near: &Aabb) -> Result<()> {
        (self.tick, self.times) = (tick, [before, now]);
        let changing = self.changing.iter().zip(&self.ranges);
        // The brushes of one lift come one after another, and have the same poses.
        let mut last = None::<(&Solid, [f64; 2], [Pose; 2])>;
        for ((index, solid, range), _) in
            changing.filter(|it| it.1.is_none_or(|it| it.intersects(near)))
        {
            let (from, to) = self
                .clocks
                .get_mut(index)
                .map_or((before, now), |clock| clock.advance(now - before));
            let known = last.filter(|it| it.1 == [from, to] && moves_alike(it.0, solid));
            let poses = known.map_or_else(|| [from, to].map(|time| solid.pose(time)), |it| it.2);
            last = Some((solid, [from, to], poses));
            let (pose, previous) = (poses[1], poses[usize::from(!solid.is_present(before))]);
            for number in range.clone() {
                let piece = &mut self.pieces[number];
                piece.body.pose = pose.then(&piece.offset);
                piece.body.previous_pose = previous.then(&piece.offset);
                let (mut body, swing) = (piece.body, self.host.swing_of(piece.id));
                if swing != Pose::IDENTITY {
                    (body.pose, body.previous_pose) =
                        (body.pose.then(&swing), body.previous_pose.then(&swing));
                }
                let is_free = body.role == Role::Load
                    && (solid.motion.is_none() && solid.path.is_none()
                        || self.host.was_carried(piece.id));
                let changed =
                    (if is_free { Ok(()) } else { self.host.world.set_body(piece.id, body) })
                        .and_then(|()| {
                            self.host.world.set_enabled(piece.id, solid.is_present(now))
                        });
                changed.map_err(|cause| blame(*index, solid, cause))?;
            }
        }
        Ok(())
    }

    fn unload(&mut self, now: f64) {
        if self.timeline.unloaded.is_empty() {
            return;
        }
        let waiting = self.timeline.unloaded.iter().filter(|r| r.until.is_none_or(|at| now < at));
        (self.host.world).set_unloaded(
            waiting.map(|r| Aabb::new(r.center - r.size / 2.0, r.center + r.size / 2.0)),
        );
    }

    /// Moves a body during the tick that was last set, as a physics engine would.
    pub fn move_to(&mut self, id: BodyId, pose: Pose) -> Result<()> {
        self.host.world.move_to(id, pose).map_err(Error::new)
    }

    /// The trigger that a character is in; a deadly one before any other. Ask once between ticks, and
    /// [send](Trigger::send) the character.
    pub fn trigger_at(&self, state: &State) -> Option<Trigger> {
        let triggers = state.sensors().iter().filter_map(|id| self.triggers.get(id));
        triggers.min_by_key(|it| (!it.deadly, it.teleport.is_none())).copied()
    }

    /// What a body does to whoever is in it, if anything.
    pub fn trigger_of(&self, id: BodyId) -> Option<Trigger> {
        self.triggers.get(&id).copied()
    }

    /// Whether it has any trigger.
    pub fn has_triggers(&self) -> bool {
        !self.triggers.is_empty()
    }

    /// The tick that was last set.
    pub fn last_tick(&self) -> u64 {
        self.tick
    }

    /// Where a player's feet start, if the level says.
    pub fn start(&self) -> Option<DVec3> {
        self.timeline.start
    }

    /// Its bodies, as they are on that tick. A stage is itself a [`World`] of these.
    pub fn world(&self) -> &SimpleWorld {
        &self.host.world
    }

    /// The host of those bodies, which has no character until it is given one.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The same, to add and tick characters. The bodies are the stage's to move, and setting a tick
    /// knows of no shift of the origin.
    pub fn host_mut(&mut self) -> &mut Host {
        &mut self.host
    }

    /// Every body that the scene ever has: the solids' in order, then the water, then the ropes.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The piece that a body of the world is.
    pub fn piece(&self, id: BodyId) -> Option<&Piece> {
        Some(&self.pieces[self.pieces.binary_search_by_key(&id, |piece| piece.id).ok()?])
    }
}

impl World for Stage {
    fn gather(&self, near: &mut Gather<'_>) {
        self.host.world.gather(near);
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.host.world.body(id)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        self.host.world.revision(bounds)
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        self.host.world.gravity(at)
    }

    fn is_loaded(&self, bounds: &Aabb) -> bool {
        self.host.world.is_loaded(bounds)
    }

    fn moves_things(&self) -> bool {
        self.host.world.moves_things()
    }

    fn has_hinged_doors(&self) -> bool {
        self.host.world.has_hinged_doors()
    }
}

fn moves_alike(a: &Solid, b: &Solid) -> bool {
    (a.center, a.rotation, a.motion, &a.path) == (b.center, b.rotation, b.motion, &b.path)
}

fn range_of(solid: &Solid, pieces: &[Piece]) -> Option<Aabb> {
    let (path, pose) = (solid.path.as_ref()?, Pose::at(solid.center).rotated(solid.rotation));
    let boxes = pieces.iter().map(|it| it.shape.bounds().transformed(&pose.then(&it.offset)));
    let (rest, ways) =
        (boxes.reduce(Aabb::union)?, Aabb::around(path.stops.iter().map(|it| it.offset)));
    Some(Aabb { min: rest.min + ways.min, max: rest.max + ways.max })
}

fn blame(index: usize, solid: &Solid, cause: traceur::Error) -> Error {
    Error::new(match &solid.name {
        Some(name) => format!("solid `{name}`: {cause}"),
        None => format!("solid {}: {cause}", index + 1),
    })
}
