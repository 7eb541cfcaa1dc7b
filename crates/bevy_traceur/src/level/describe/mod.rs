//! What an entity is to a character, from its components and those of its ancestors.

mod whole;

use std::iter;

use bevy::asset::{LoadState, UntypedAssetId};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_world_serialization::WorldAssetRoot;
use traceur::{Aabb, Body, Pose};

use super::components::{BodyProperties, ExactBody, NeverTeleports, Solid, Teleported, WaitWithin};
use super::hierarchy::Hierarchy;
use super::meshes::{self, Versions};
use super::parts::{Described, PartsCache, PartsKey};
use crate::character::Character;
use crate::scenes::Scenes;

#[derive(QueryData)]
struct Node {
    entity: Entity,
    parent: Option<&'static ChildOf>,
    solid: Option<Ref<'static, Solid>>,
    properties: Option<&'static BodyProperties>,
    exact: Option<&'static ExactBody>,
    mesh: Option<&'static Mesh3d>,
    transform: Option<&'static Transform>,
    is_scene: Has<WorldAssetRoot>,
    wait_within: Option<&'static WaitWithin>,
    is_character: Has<Character>,
    is_teleported: Has<Teleported>,
    never_teleports: Has<NeverTeleports>,
    is_disabled: Has<Disabled>,
}

#[derive(SystemParam)]
pub(super) struct Sources<'w, 's> {
    nodes: Query<'w, 's, Node, Allow<Disabled>>,
    pub children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    hierarchy: Hierarchy<'w, 's>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
    scenes: Scenes<'w, 's>,
    #[cfg(feature = "avian")]
    colliders: super::colliders::Colliders<'w, 's>,
}

impl<'s> Sources<'_, 's> {
    /// The entity, and then its ancestors.
    fn self_and_ancestors(&self, entity: Entity) -> impl Iterator<Item = NodeItem<'_, 's>> {
        let first = self.nodes.get(entity).ok();
        iter::successors(first, |node| self.nodes.get(node.parent?.parent()).ok())
    }

    /// Also adds to `watched` all whose change could alter the answer.
    pub(crate) fn describe(
        &self,
        entity: Entity,
        watched: &mut EntityHashSet,
        cache: &mut PartsCache,
        versions: &mut Versions,
    ) -> Described {
        let Ok(node) = self.nodes.get(entity) else {
            watched.remove(&entity);
            return Described::Nothing;
        };
        let solid = self.self_and_ancestors(entity).find_map(|above| {
            let is_own = above.entity == entity;
            above.solid.filter(|solid| is_own || !matches!(**solid, Solid::Shape(_)))
        });
        let whole = self.whole_of(entity);
        let has_geometry = node.solid.is_some() || node.mesh.is_some() || node.is_scene;
        let is_candidate = solid.is_some() && has_geometry || whole == Some(entity);
        #[cfg(feature = "avian")]
        let is_candidate = is_candidate || self.colliders.has_collider(entity);
        if !is_candidate || node.is_character {
            return Described::Nothing;
        }
        watched.extend(self.self_and_ancestors(entity).map(|above| above.entity));
        if node.is_disabled || self.self_and_ancestors(entity).any(|above| above.is_character) {
            return Described::Nothing;
        }

        let properties =
            self.self_and_ancestors(entity).find_map(|above| above.properties.copied());
        let properties = properties.unwrap_or_default();
        let found = match solid {
            _ if whole == Some(entity) => self.whole(entity, &properties, cache, versions),
            Some(solid) if matches!(*solid, Solid::None) => return Described::Nothing,
            _ if whole.is_some() => return Described::Nothing,
            Some(solid) => self.solid(&node, &solid, &properties, cache, versions),
            None => Described::Nothing,
        };
        #[cfg(feature = "avian")]
        if matches!(found, Described::Nothing) {
            return self.colliders.describe(entity, &properties, cache);
        }
        found
    }

    fn solid(
        &self,
        node: &NodeItem<'_, '_>,
        solid: &Ref<Solid>,
        properties: &BodyProperties,
        cache: &mut PartsCache,
        versions: &mut Versions,
    ) -> Described {
        let Some(placement) = self.hierarchy.locate(node.entity) else { return Described::Nothing };
        let role = node.exact.map_or(properties.role, |exact| exact.role);
        let parts = if let Solid::Shape(shape) = &**solid {
            let key = PartsKey::Own(node.entity, solid.last_changed().get());
            cache.get(key, role, |parts| parts.add(Pose::IDENTITY, Ok::<_, String>(shape.clone())))
        } else if let Some(scene) = self.scenes.pending(node.entity) {
            return self.awaited(scene);
        } else if let Some(mesh) = node.mesh {
            let (hull, stretch) = (matches!(**solid, Solid::Hull), placement.stretch);
            let key = versions.key(mesh.id(), hull, stretch);
            let asset = self.meshes.as_ref().and_then(|meshes| meshes.get(mesh.id()));
            match (cache.find(key, role), asset) {
                (Some(parts), _) => parts,
                (None, None) => return self.awaited(mesh.id().untyped()),
                (None, Some(asset)) => cache.get(key, role, |parts| {
                    parts.add(Pose::IDENTITY, meshes::shape(asset, hull, stretch, role))
                }),
            }
        } else {
            return Described::Nothing;
        };
        match node.exact {
            Some(exact) => Described::Exact(exact.0, parts),
            None => Described::Body(properties.on(Body::new(placement.pose)), parts),
        }
    }

    fn awaited(&self, asset: UntypedAssetId) -> Described {
        match self.server.as_ref().and_then(|server| server.get_load_state(asset)) {
            Some(LoadState::Failed(error)) => Described::Broken(error.to_string()),
            _ => Described::Loading,
        }
    }

    pub(crate) fn is_teleported(&self, entity: Entity) -> bool {
        self.self_and_ancestors(entity).any(|above| above.is_teleported)
    }

    /// The speed that explains a change of its place, in m/s.
    pub(crate) fn speed(&self, entity: Entity) -> f64 {
        let speed = 0.0;
        #[cfg(feature = "avian")]
        let speed = self.colliders.speed(entity).unwrap_or(speed);
        if self.self_and_ancestors(entity).any(|above| above.never_teleports) {
            f64::INFINITY
        } else {
            speed
        }
    }

    /// Where characters wait while the entity loads; `None` for anywhere.
    pub(crate) fn waiting_region(&self, entity: Entity) -> Option<Aabb> {
        let (owner, reach) = self
            .self_and_ancestors(entity)
            .find_map(|above| Some((above.entity, above.wait_within?.0)))?;
        let origin = self.hierarchy.locate(owner)?.pose.position;
        Some(Aabb::new(origin, origin).grown(reach.into()))
    }
}
