//! Telling whether a scene's entities are there yet.

use bevy::asset::UntypedAssetId;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_world_serialization::{WorldAssetRoot, WorldInstance, WorldInstanceSpawner};

#[derive(SystemParam)]
pub(crate) struct Scenes<'w, 's> {
    roots: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>)>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
}

impl Scenes<'_, '_> {
    /// The scene that has yet to be spawned under an entity, if there is one.
    pub(crate) fn pending(&self, entity: Entity) -> Option<UntypedAssetId> {
        let (scene, instance) = self.roots.get(entity).ok()?;
        let spawned = self.spawner.as_ref().zip(instance);
        let is_there = spawned.is_some_and(|(spawner, it)| spawner.instance_is_ready(**it));
        (!is_there).then(|| scene.id().untyped())
    }
}
