//! Loads that nobody holds: they fall, slide, ride what they lie on and are pushed. They do not tumble.

use glam::DVec3;
use traceur_kernel::math::{NO_LENGTH, approach, direction, flatten};
use traceur_kernel::{Block, Body, BodyId, Cache, Error, Hit, Impulse, Pose, Role, SKIN, World};

use super::Things;
use crate::host::store::Beneath;
use crate::host::{Host, QueryFilter, SimpleWorld};

/// The coefficient of friction between a load and ordinary ground.
const FRICTION: f64 = 0.6;
/// A surface holds a load up if it is within about 45° of level: the cosine.
const SUPPORTS: f64 = 0.7;
/// The fastest that a load goes, in m/s.
const MOST_SPEED: f64 = 100.0;
/// What is this near a load, in metres, can wake it.
const NEAR: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Load {
    /// What it lies on, and its velocity relative to that.
    pub floor: Option<BodyId>,
    pub velocity: DVec3,
    pub was_carried: bool,
}

fn supports(hit: &Hit, gravity: DVec3) -> bool {
    -hit.normal.dot(gravity) > SUPPORTS * gravity.length() && !hit.is_character
}

/// What a body lies on.
pub(super) fn floor_of(
    id: BodyId,
    block: &Block,
    body: &Body,
    world: &dyn World,
    cache: &mut Cache,
) -> Option<BodyId> {
    let (gravity, mut floor) = (world.gravity(block.pose.position), None);
    cache.space(world, body.layers).slide_block(
        block,
        gravity.normalize_or_zero() * NEAR,
        id,
        |hit| floor = floor.or(supports(hit, gravity).then_some(hit.body)),
    );
    floor
}

impl Load {
    pub(super) fn is_sound(&self) -> bool {
        self.velocity.is_finite()
    }

    /// Takes it through a tick, in which it is carried by its floor and then moved by `slide`.
    fn step(
        &mut self,
        world: &dyn World,
        block: &mut Block,
        dt: f64,
        mut slide: impl FnMut(&Block, DVec3, &mut dyn FnMut(&Hit)) -> Option<Block>,
    ) {
        let (start, gravity) = (block.pose.position, world.gravity(block.pose.position));
        let velocity_of =
            |body: &Body| (body.carry(start) - start) / dt + body.conveyor_at(start, dt);
        let ridden = self.floor.and_then(|id| world.body(id));
        let mut velocity = (self.velocity + gravity * dt).clamp_length_max(MOST_SPEED);
        if let Some(ridden) = ridden {
            let up = direction(-gravity).unwrap_or_default();
            let level = flatten(velocity, up);
            velocity += approach(
                level,
                DVec3::ZERO,
                FRICTION * ridden.surface.friction * gravity.length() * dt,
            ) - level;
        }
        let (mut carried, mut floor, belt) =
            (*block, None, ridden.map_or(DVec3::ZERO, |it| it.conveyor_at(start, dt)));
        if let Some(ridden) = ridden.filter(Body::moved) {
            carried.pose = ridden.pose.then(&ridden.previous_pose.inverse()).then(&block.pose);
            carried.pose.rotation = carried.pose.rotation.normalize();
        }
        let way = (velocity + belt) * dt;
        let mut met = |hit: &Hit| {
            velocity -= hit.normal * velocity.dot(hit.normal).min(0.0);
            if supports(hit, gravity) {
                floor = Some(hit.body);
            }
        };
        // The fall comes last and alone, so that friction can hold it on a slope.
        let fall = direction(gravity)
            .filter(|_| ridden.is_some())
            .map_or(DVec3::ZERO, |down| down * way.dot(down).max(0.0));
        let Some(moved) = slide(&carried, way - fall, &mut met) else {
            return self.velocity = DVec3::ZERO;
        };
        let mut first = None;
        let fallen = slide(&moved, fall, &mut |hit| _ = first.get_or_insert(*hit));
        first.iter().for_each(&mut met);
        *block = match first.filter(|hit| floor == Some(hit.body)) {
            Some(hit) => {
                velocity = flatten(velocity, fall.normalize());
                moved.moved(fall * hit.fraction)
            }
            None => fallen.unwrap_or(moved),
        };
        if floor != self.floor {
            let landed_on = floor.and_then(|id| world.body(id));
            velocity += ridden.map_or(DVec3::ZERO, |it| velocity_of(&it))
                - landed_on.map_or(DVec3::ZERO, |it| velocity_of(&it));
            // It does not bounce off a floor that sinks.
            if landed_on.is_some() {
                velocity = flatten(velocity, gravity.normalize_or_zero());
            }
        }
        (self.floor, self.velocity) =
            (floor, if velocity.length() > NO_LENGTH { velocity } else { DVec3::ZERO });
    }
}

impl Things {
    pub(super) fn push_load(&mut self, world: &SimpleWorld, impulse: &Impulse) {
        let slides =
            |body: &Body| body.role == Role::Load || self.loads.contains_key(&impulse.body);
        if let Some(mass) = world.body(impulse.body).filter(slides).and_then(|it| it.mass) {
            self.loads.entry(impulse.body).or_default().velocity += impulse.impulse / mass;
        }
    }

    pub(super) fn hold_load(
        &mut self,
        world: &mut SimpleWorld,
        id: BodyId,
        pose: Pose,
        velocity: DVec3,
    ) -> Result<(), Error> {
        // The engine takes a dynamic one on from here, and it may be frozen later.
        let is_engines = world.is_engines && world.body(id).is_some_and(|body| body.mass.is_some());
        let velocity = if is_engines { DVec3::ZERO } else { velocity };
        self.loads.insert(id, Load { floor: None, velocity, was_carried: true });
        world.teleport(id, pose)
    }
}

impl Host {
    pub(super) fn move_loads(
        &mut self,
        level: Beneath<'_>,
        ids: Vec<BodyId>,
        dt: f64,
    ) -> Result<(), Error> {
        let held =
            Vec::from_iter(self.characters.as_slice().iter().filter_map(|it| it.state.in_hands()));
        let mut loads = Vec::from_iter(
            ids.into_iter()
                .filter(|id| !held.contains(id))
                .filter_map(|id| Some((id, self.world.body(id)?))),
        );
        // From the bottom of a pile up, so that each rides the one under it.
        let height =
            |body: &Body| -body.pose.position.dot(self.world.on(level).gravity(body.pose.position));
        loads.sort_by(|a, b| height(&a.1).total_cmp(&height(&b.1)));

        // One that has moved already is the game's to move.
        loads.retain(|(_, body)| !(body.moved() || self.world.is_engines && body.mass.is_some()));
        loads.into_iter().try_for_each(|(id, body)| self.move_load(level, id, &body, dt))
    }

    fn move_load(
        &mut self,
        level: Beneath<'_>,
        id: BodyId,
        body: &Body,
        dt: f64,
    ) -> Result<(), Error> {
        let Some(bounds) = self.world.bounds(id) else { return Ok(()) };
        let (start, world) = (Block::of(&body.pose, bounds), &self.world.on(level));
        // It starts at rest on what it lies on, which may have moved already.
        let load = self.things.loads.entry(id).or_insert_with(|| Load {
            floor: floor_of(id, &start, body, world, &mut self.scratch.cache),
            ..Load::default()
        });
        let surroundings =
            (world.revision(&start.bounds().grown(NEAR)), world.gravity(start.pose.position));
        let is_still = |load: &Load| load.velocity == DVec3::ZERO && load.floor.is_some();
        let near = start
            .bounds()
            .grown(NEAR + (load.velocity.length() + surroundings.1.length() * dt) * dt);
        let is_undisturbed =
            surroundings.0.is_some() && self.scratch.resting.get(&id) == Some(&surroundings);
        if is_still(load) && is_undisturbed || !world.is_loaded(&near) {
            return Ok(());
        }
        let (mut block, before, characters, cache) =
            (start, *load, &self.characters, &mut self.scratch.cache);
        load.step(world, &mut block, dt, |block, way, met| {
            let near = block.bounds().grown(NEAR + way.length());
            // It stops at a character, but one who is in it steps out by themselves.
            let people = characters.volumes(QueryFilter::ALL).filter_map(|(key, mut it)| {
                // The floor has moved already, and has yet to take its riders along.
                let state = &characters.get(key)?.state;
                it.start += (state.velocity() - state.relative_velocity()) * dt;
                let gap = it
                    .bounds()
                    .intersects(&near)
                    .then(|| block.gap_to(&it))
                    .filter(|&gap| gap >= 0.0)?;
                Some((key, it.grown(gap.min(SKIN))))
            });
            cache.space(world, body.layers).among(people).slide_block(block, way, id, met)
        });
        if block == start {
            if *load == before && is_still(load) {
                self.scratch.resting.insert(id, surroundings);
            }
            return Ok(());
        }
        let pose = block.pose.then(&Pose::at(-bounds.center()));
        self.note_moved(id, pose);
        self.world.move_to(id, pose)
    }
}
