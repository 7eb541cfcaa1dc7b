//! The bodies of the level, and the `World` over them.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use parry3d_f64::partitioning::Bvh;
use traceur::glam::DVec3;
use traceur::{
    Aabb, Body, BodyId, Error, Gather, Gravity, Pose, Shape, SimpleWorld, fresh_revision,
};

use super::ids::entity_of;
use super::parts::{Parts, to_parry};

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
    /// Each one's place here is its leaf in the tree.
    entries: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    tree: Bvh,
    by_id: HashMap<BodyId, u32>,
    by_entity: EntityHashMap<u32>,
    /// The last holder of each id that does not spell out its entity.
    named: HashMap<BodyId, Entity>,
    /// Those of the last tick. Their ids are the game's to choose, and may be those of bodies too.
    pub(crate) characters: HashMap<BodyId, Entity>,
    /// Holds gravity and the game's unloaded regions, and no body.
    ambient: SimpleWorld,
    /// Whether gravity has been set.
    pub(crate) has_gravity: bool,
    /// Where something is loading; `None` for anywhere.
    pub(super) loading: EntityHashMap<Option<Aabb>>,
}

struct Entry {
    entity: Entity,
    id: BodyId,
    body: Body,
    parts: Arc<Parts>,
    /// Each body has its own, so that a change is only seen by the characters near it.
    stamp: u64,
}

impl TraceurWorld {
    /// The entity of a body that a state, contact or hit names. It may have been despawned since.
    pub fn entity(&self, id: BodyId) -> Option<Entity> {
        entity_of(id).or_else(|| self.named.get(&id).copied())
    }

    /// The entity of a character that played the last tick, as a contact with `is_character` names it.
    pub fn character(&self, id: BodyId) -> Option<Entity> {
        self.characters.get(&id).copied()
    }

    /// The id of an entity's body, if it has one.
    pub fn id(&self, entity: Entity) -> Option<BodyId> {
        self.entry(entity).map(|entry| entry.id)
    }

    /// Every body, in no particular order.
    pub fn bodies(&self) -> impl Iterator<Item = (Entity, &Body)> {
        self.entries.iter().flatten().map(|entry| (entry.entity, &entry.body))
    }

    /// The shapes of an entity's body, each with its offset in the body's space.
    pub fn shapes(&self, entity: Entity) -> impl Iterator<Item = (Pose, &Shape)> {
        let parts = self.entry(entity).into_iter().flat_map(|entry| &entry.parts.list);
        parts.map(|(offset, shape)| (*offset, shape))
    }

    /// Sets gravity. With Avian, each change of its `Gravity` does so too.
    pub fn set_gravity(&mut self, gravity: Gravity) -> Result<(), Error> {
        self.ambient.set_gravity(gravity)?;
        self.has_gravity = true;
        Ok(())
    }

    /// Names all the regions that the game has yet to stream in. A character about to enter one waits.
    pub fn set_unloaded(&mut self, regions: impl IntoIterator<Item = Aabb>) {
        self.ambient.set_unloaded(regions);
    }

    /// The entities whose scene, mesh or collider is still loading.
    pub fn loading(&self) -> impl Iterator<Item = Entity> {
        self.loading.keys().copied()
    }

    pub(super) fn body_of(&self, entity: Entity) -> Option<Body> {
        self.entry(entity).map(|entry| entry.body)
    }

    /// Adds or changes an entity's body. `id` is free, or is the one that it has.
    pub(super) fn put(
        &mut self,
        entity: Entity,
        id: BodyId,
        body: Body,
        parts: Arc<Parts>,
    ) -> Result<(), Error> {
        let known = self.entry(entity);
        if known.is_some_and(|known| known.body == body && Arc::ptr_eq(&known.parts, &parts)) {
            return Ok(());
        }
        // Found now, while it is known whose it is.
        body.validate()?;
        // Refitting in place would let the tree decay as bodies travel.
        self.remove(entity);
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as u32 - 1
        });
        if let Some(bounds) = parts.bounds() {
            let [now, before] = [body.pose, body.previous_pose].map(|at| bounds.transformed(&at));
            self.tree.insert(to_parry(now.union(before)), slot);
        }
        self.by_id.insert(id, slot);
        self.by_entity.insert(entity, slot);
        if entity_of(id).is_none() {
            self.named.insert(id, entity);
        }
        self.entries[slot as usize] =
            Some(Entry { entity, id, body, parts, stamp: fresh_revision() });
        Ok(())
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        let Some(slot) = self.by_entity.remove(&entity) else { return };
        let Some(entry) = self.entries[slot as usize].take() else { return };
        if entry.parts.bounds().is_some() {
            self.tree.remove(slot);
        }
        self.by_id.remove(&entry.id);
        self.vacant.push(slot);
    }

    fn entry(&self, entity: Entity) -> Option<&Entry> {
        self.entries[*self.by_entity.get(&entity)? as usize].as_ref()
    }

    fn visit(&self, bounds: &Aabb, visit: impl FnMut(&Entry)) {
        if !self.tree.is_empty() {
            self.tree
                .intersect_aabb(&to_parry(*bounds))
                .filter_map(|slot| self.entries[slot as usize].as_ref())
                .for_each(visit);
        }
    }
}

impl traceur::World for TraceurWorld {
    fn gather(&self, near: &mut Gather<'_>) {
        self.visit(&near.bounds(), |entry| entry.parts.gather(entry.id, &entry.body, near));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.entries[*self.by_id.get(&id)? as usize].as_ref().map(|entry| entry.body)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let mut revision = 0u64;
        self.visit(bounds, |entry| revision = revision.wrapping_add(entry.stamp));
        Some(revision)
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        self.ambient.gravity(at)
    }

    fn is_loaded(&self, bounds: &Aabb) -> bool {
        let touches = |region: &Option<Aabb>| region.is_none_or(|region| region.intersects(bounds));
        self.ambient.is_loaded(bounds) && !self.loading.values().any(touches)
    }
}
