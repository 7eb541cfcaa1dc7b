//! Which entities need another look, so that a tick does no work on the others.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_world_serialization::{WorldAssetRoot, WorldInstance};

use super::components::{BodyProperties, ExactBody, Solid};
use super::ids::id_of;
use crate::character::Character;
use crate::sets::{TakeInLevel, Watch};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stale>()
        .add_systems(TakeInLevel, note_changes.in_set(Watch))
        // Observers, since `RemovedComponents` forgets what two frames with no tick have seen.
        .add_observer(
            note_removal::<(
                Solid,
                BodyProperties,
                ExactBody,
                Mesh3d,
                ChildOf,
                Transform,
                WorldAssetRoot,
            )>,
        )
        .add_observer(|added: On<Add, Disabled>, mut stale: ResMut<Stale>| {
            stale.touch(added.entity);
        })
        .add_observer(|removed: On<Remove, (Disabled, Character)>, mut stale: ResMut<Stale>| {
            stale.changed.insert(removed.entity);
        });
}

#[derive(Resource, Default)]
pub(crate) struct Stale {
    /// Anything at or below these may have become a body.
    pub changed: EntityHashSet,
    /// Only what is already watched at or below these has changed.
    touched: EntityHashSet,
    /// Every entity that is or could be a body, with its ancestors.
    pub(super) watched: EntityHashSet,
}

impl Stale {
    pub(crate) fn touch(&mut self, entity: Entity) {
        if self.watched.contains(&entity) {
            self.touched.insert(entity);
        }
    }

    /// Takes all that needs a look, with its descendants, in the order of their ids.
    pub(super) fn take(&mut self, children: &Query<&Children, Allow<Disabled>>) -> Vec<Entity> {
        let mut found = EntityHashSet::default();
        for (roots, watched_only) in [(&mut self.changed, false), (&mut self.touched, true)] {
            let mut open: Vec<Entity> = roots.drain().collect();
            while let Some(entity) = open.pop() {
                if (!watched_only || self.watched.contains(&entity)) && found.insert(entity) {
                    open.extend(children.get(entity).into_iter().flatten());
                }
            }
        }
        let mut found: Vec<Entity> = found.into_iter().collect();
        found.sort_unstable_by_key(|&entity| id_of(entity));
        found
    }
}

pub(crate) fn note_removal<B: Bundle>(removed: On<Remove, B>, mut stale: ResMut<Stale>) {
    stale.touch(removed.entity);
}

fn note_changes(
    mut stale: ResMut<Stale>,
    marked: Query<Entity, Or<(Changed<Solid>, Changed<ChildOf>, Added<Character>)>>,
    loaded: Query<Entity, Or<(Changed<Mesh3d>, Changed<WorldAssetRoot>, Changed<WorldInstance>)>>,
    edited: Query<Entity, Or<(Changed<Transform>, Changed<BodyProperties>, Changed<ExactBody>)>>,
    regrouped: Query<(Entity, &BodyProperties), Changed<Children>>,
) {
    regrouped
        .iter()
        .filter(|(_, it)| it.role.is_movable())
        .for_each(|(entity, _)| stale.touch(entity));
    stale.changed.extend(marked.iter().chain(&loaded));
    edited.iter().for_each(|entity| stale.touch(entity));
}
