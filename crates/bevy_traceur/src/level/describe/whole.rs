//! A door or a load that is made of meshes, as a model is: one body, which is the hull round them all.

use std::hash::BuildHasher;

use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{Body, Pose, Shape};

use super::Sources;
use crate::level::components::{BodyProperties, Solid};
use crate::level::hierarchy::Placement;
use crate::level::ids::id_of;
use crate::level::meshes::{Versions, positions};
use crate::level::parts::{Described, PartsCache, PartsKey};

/// A mesh that shifts in its model by less than this, in metres or parts of a turn, has not been moved.
const SAME_PLACE: f64 = 1e-6;

impl Sources<'_, '_> {
    /// The door or load that an entity is, or is a mesh of.
    pub(super) fn whole_of(&self, entity: Entity) -> Option<Entity> {
        let root = self.self_and_ancestors(entity).find(|above| above.properties.is_some())?;
        if !root.properties?.role.is_movable() || root.exact.is_some() || root.transform.is_none() {
            return None;
        }
        // The root may be no solid itself.
        let mut below = self.children.iter_descendants(entity);
        (self.is_of_meshes(entity)
            || entity == root.entity && below.any(|it| self.is_of_meshes(it)))
        .then_some(root.entity)
    }

    fn is_of_meshes(&self, entity: Entity) -> bool {
        let solid = self.self_and_ancestors(entity).find_map(|above| above.solid);
        solid.is_some_and(|it| matches!(*it, Solid::Mesh | Solid::Hull))
    }

    /// These entities and the doors and loads that they belong to, in the order of their ids.
    pub(crate) fn with_wholes(&self, mut entities: Vec<Entity>) -> Vec<Entity> {
        entities.extend(Vec::from_iter(entities.iter().filter_map(|&it| self.whole_of(it))));
        entities.sort_unstable_by_key(|&entity| id_of(entity));
        entities.dedup();
        entities
    }

    pub(super) fn whole(
        &self,
        root: Entity,
        properties: &BodyProperties,
        cache: &mut PartsCache,
        versions: &mut Versions,
    ) -> Described {
        let Some(placement) = self.hierarchy.locate(root) else { return Described::Nothing };
        let (mut open, mut meshes) =
            (vec![(root, Placement { pose: Pose::IDENTITY, ..placement })], Vec::new());
        while let Some((entity, within)) = open.pop() {
            if let Some(scene) = self.scenes.pending(entity) {
                return self.awaited(scene);
            }
            let node = self.nodes.get(entity).ok().filter(|_| self.is_of_meshes(entity));
            meshes.extend(node.and_then(|it| Some((it.mesh?.id(), within))));
            for child in self.nodes.iter_many(self.children.get(entity).into_iter().flatten()) {
                if !child.is_disabled && !child.is_character && child.properties.is_none() {
                    let own = Placement::of(child.transform.unwrap_or(&Transform::IDENTITY));
                    open.push((child.entity, own.within(&within)));
                }
            }
        }
        if meshes.is_empty() {
            return Described::Nothing;
        }
        let layout = Vec::from_iter(meshes.iter().map(|&(mesh, Placement { pose, stretch })| {
            let place = [pose.position, pose.rotation.to_scaled_axis()];
            (
                versions.key(mesh, true, stretch),
                place.map(|it| (it / SAME_PLACE).round().as_i64vec3()),
            )
        }));
        let key = PartsKey::Whole(FixedHasher.hash_one(layout));
        let body = properties.on(Body::new(placement.pose));
        if let Some(parts) = cache.find(key, body.role) {
            return Described::Body(body, parts);
        }
        let mut points = Vec::new();
        for (mesh, Placement { pose, stretch }) in meshes {
            match self.meshes.as_ref().and_then(|all| all.get(mesh)).map(positions) {
                None => return self.awaited(mesh.untyped()),
                Some(Err(fault)) => return Described::Broken(fault),
                Some(Ok(own)) => points.extend(
                    own.iter().map(|it| pose.to_world(stretch * DVec3::from(it.map(f64::from)))),
                ),
            }
        }
        let hull = Shape::thickened_hull(points);
        Described::Body(body, cache.get(key, body.role, |parts| parts.add(Pose::IDENTITY, hull)))
    }
}
