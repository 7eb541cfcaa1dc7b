//! The host, and the entity of each of its bodies and characters.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{
    Aabb, Body, BodyId, Cache, Capsule, Error, Gather, Gravity, Hit, Host, Pose, QueryFilter,
    Shape, World,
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
#[derive(Resource, Default)]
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

    /// Ticks the characters that have been lent to the host. Each keeps its own fault.
    pub(crate) fn tick(&mut self, dt: f64) {
        // They tick in this world rather than the host's, which knows nothing of what is loading.
        let mut characters = std::mem::take(&mut self.host.characters);
        characters.retain(|id| self.characters.contains_key(&id));
        characters.tick(self, dt).ok();
        self.host.characters = characters;
    }

    pub(super) fn body_of(&self, entity: Entity) -> Option<Body> {
        self.body(self.id(entity)?)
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

    fn has_hinged_doors(&self) -> bool {
        self.host.world.has_hinged_doors()
    }
}
