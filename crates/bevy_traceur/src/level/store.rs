//! The host, and the entity of each of its bodies and characters.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{
    Aabb, Body, BodyId, Cache, Capsule, Error, Gather, Gravity, Hit, Host, MovedThing, Pose,
    QueryFilter, Shape, Track, World,
};

use super::parts::Parts;
use crate::convert::to_traceur;

/// The level as the last tick saw it: every [`Solid`](crate::Solid), and every collider of Avian's.
/// It is a [`traceur::World`], so `&*level` is what probes, sweeps and poses take.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::traceur::Cache;
/// use bevy_traceur::{Character, TraceurWorld};
///
/// fn respawn(level: Res<TraceurWorld>, mut hero: Single<&mut Character>) -> Result {
///     let near = [0.0, 0.0, 0.0];
///     if let Some(place) = hero.controller.free_place(near, 5.0, &*level, &mut Cache::new())? {
///         hero.state.teleport(place)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Resource)]
pub struct TraceurWorld {
    pub(crate) host: Host,
    bodies: EntityHashMap<(BodyId, Arc<Parts>)>,
    /// The last holder of each id. One that has gone stays for a tick at least, for events to name.
    entities: HashMap<BodyId, Entity>,
    /// Those of the last tick. Their ids are the game's to choose, and may be those of bodies too.
    pub(crate) characters: HashMap<BodyId, Entity>,
    /// Whether gravity has been set.
    pub(crate) has_gravity: bool,
    /// Where something is loading; `None` for anywhere.
    pub(super) loading: EntityHashMap<Option<Aabb>>,
    /// Each body's way, and the tick on which it was last followed.
    tracks: EntityHashMap<(Track, u64)>,
    pub(super) ticks: u64,
    /// Whether the bodies are being put back for a rollback.
    pub(crate) is_rewound: bool,
}

impl Default for TraceurWorld {
    fn default() -> Self {
        Self {
            host: Host::for_engine(),
            bodies: default(),
            entities: default(),
            characters: default(),
            has_gravity: false,
            loading: default(),
            tracks: default(),
            ticks: 0,
            is_rewound: false,
        }
    }
}

impl TraceurWorld {
    /// The entity of a body that a state, contact or hit names. It may have been despawned since.
    pub fn entity(&self, id: BodyId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// The entity of a character that played the last tick, as a contact with `is_character` names it.
    pub fn character(&self, id: BodyId) -> Option<Entity> {
        self.characters.get(&id).copied()
    }

    /// The id of an entity's body, if it has one.
    pub fn id(&self, entity: Entity) -> Option<BodyId> {
        self.bodies.get(&entity).map(|&(id, _)| id)
    }

    /// Every body, in no particular order.
    pub fn bodies(&self) -> impl Iterator<Item = (Entity, &Body)> {
        self.host.world.iter().filter_map(|(id, body)| Some((self.entity(id)?, body)))
    }

    /// The shapes of an entity's body, each with its offset in the body's space.
    pub fn shapes(&self, entity: Entity) -> impl Iterator<Item = (Pose, &Shape)> {
        let parts = self.bodies.get(&entity).into_iter().flat_map(|(_, it)| it.compound.parts());
        parts.map(|part| (part.offset, &part.shape))
    }

    /// The first solid or character on the way from `from` to `from + motion`, and its entity.
    pub fn ray(&self, from: Vec3, motion: Vec3, filter: QueryFilter) -> Option<(Entity, Hit)> {
        self.sweep(Capsule::sphere(to_traceur(from), 0.0), motion, filter)
    }

    /// The first solid or character that a capsule meets as it travels by `motion`, and its entity.
    pub fn sweep(
        &self,
        capsule: Capsule,
        motion: Vec3,
        filter: QueryFilter,
    ) -> Option<(Entity, Hit)> {
        let (mut cache, characters) = (Cache::new(), self.host.characters.volumes(filter));
        let hit = cache
            .space(self, filter.bodies)
            .among(characters)
            .sweep(capsule, to_traceur(motion))?;
        let entity =
            if hit.is_character { self.character(hit.body) } else { self.entity(hit.body) };
        Some((entity?, hit))
    }

    /// Sets gravity. With Avian, each change of its `Gravity` does so too.
    pub fn set_gravity(&mut self, gravity: Gravity) -> Result<(), Error> {
        self.host.world.set_gravity(gravity)?;
        self.has_gravity = true;
        Ok(())
    }

    /// Names all the regions that the game has yet to stream in. A character about to enter one waits.
    pub fn set_unloaded(&mut self, regions: impl IntoIterator<Item = Aabb>) {
        self.host.world.set_unloaded(regions);
    }

    /// The entities whose scene, mesh or collider is still loading.
    pub fn loading(&self) -> impl Iterator<Item = Entity> {
        self.loading.keys().copied()
    }

    /// Ticks the characters with these ids, which have been lent to the host. Each keeps its own fault.
    pub(crate) fn tick(&mut self, cast: &[BodyId], dt: f64) {
        // They tick in this world rather than the host's, which knows nothing of what is loading.
        let mut characters = std::mem::take(&mut self.host.characters);
        characters.tick_only(cast.iter().copied(), self, dt).ok();
        self.host.characters = characters;
    }

    pub(crate) fn has_been_read(&self) -> bool {
        self.ticks > 0
    }

    pub(crate) fn shift_origin(&mut self, by: DVec3) -> Result<(), Error> {
        self.host.shift_origin(by)?;
        for (track, _) in self.tracks.values_mut() {
            track.put(Pose::at(-by).then(&track.pose()));
        }
        Ok(())
    }

    /// Takes in where an entity's body is, and gives its poses a tick ago and now. With no `speed` it has been put there.
    pub(super) fn follow(
        &mut self,
        entity: Entity,
        pose: Pose,
        speed: Option<f64>,
        dt: f64,
    ) -> [Pose; 2] {
        let Some((track, seen)) = self.tracks.get_mut(&entity) else {
            self.tracks.insert(entity, (Track::new(pose), self.ticks));
            return [pose; 2];
        };
        track
            .wait((self.ticks - std::mem::replace(seen, self.ticks)).saturating_sub(1) as f64 * dt);
        if speed.is_none() {
            track.put(pose);
        }
        track.follow(pose, speed.unwrap_or(0.0), dt)
    }

    /// Takes the doors and loads that the host has moved, each with its entity.
    pub(crate) fn moved_things(&mut self) -> Vec<(Entity, MovedThing)> {
        let moved = self.host.moved_things().into_iter();
        let moved =
            Vec::from_iter(moved.filter_map(|thing| Some((self.entity(thing.body)?, thing))));
        for (entity, thing) in &moved {
            self.tracks.entry(*entity).and_modify(|(track, _)| track.put_by_host(thing.pose));
        }
        moved
    }

    /// Adds or changes an entity's body. `id` is free, or is the one that it has.
    pub(super) fn put(
        &mut self,
        entity: Entity,
        id: BodyId,
        body: Body,
        parts: Arc<Parts>,
    ) -> Result<(), Error> {
        let world = &mut self.host.world;
        if self.bodies.contains_key(&entity) {
            world.set_body(id, body)?;
            world.set_compound(id, &parts.compound)?;
        } else {
            world.insert_compound(id, parts.compound.clone(), body)?;
            self.entities.insert(id, entity);
        }
        self.bodies.insert(entity, (id, parts));
        Ok(())
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        self.tracks.remove(&entity);
        if let Some((id, _)) = self.bodies.remove(&entity) {
            self.host.world.remove(id).ok();
        }
    }

    /// Forgets the bodies that have gone, once they outnumber the rest.
    pub(super) fn prune(&mut self) {
        if self.entities.len() > 2 * self.bodies.len() {
            self.entities.retain(|&id, _| self.host.world.contains(id));
        }
    }
}

impl World for TraceurWorld {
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
        let touches = |region: &Option<Aabb>| region.is_none_or(|region| region.intersects(bounds));
        self.host.world.is_loaded(bounds) && !self.loading.values().any(touches)
    }

    fn moves_things(&self) -> bool {
        self.host.world.moves_things()
    }

    fn has_hinged_doors(&self) -> bool {
        self.host.world.has_hinged_doors()
    }
}
