//! Each collider as a body.

use std::sync::Arc;

use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::{Body, Role};

use super::pushes::Pace;
use super::{CharacterLayers, shapes};
use crate::BodyProperties;
use crate::convert::pose;
use crate::level::{Found, Library, Recipe, Stale, Watch, note_removal};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, (note_edits, note_motion).in_set(Watch)).add_observer(
        note_removal::<(Collider, ColliderOf, ColliderDisabled, Sensor, RigidBodyDisabled)>,
    );
}

#[derive(QueryData)]
struct ColliderData {
    collider: &'static Collider,
    position: &'static Position,
    rotation: &'static Rotation,
    layers: &'static CollisionLayers,
    owner: Option<&'static ColliderOf>,
    offset: Option<&'static ColliderTransform>,
    is_sensor: Has<Sensor>,
    is_disabled: Has<ColliderDisabled>,
}

#[derive(QueryData)]
struct OwnerData {
    kind: &'static RigidBody,
    position: &'static Position,
    rotation: &'static Rotation,
    mass: &'static ComputedMass,
    is_disabled: Has<RigidBodyDisabled>,
}

#[derive(SystemParam)]
pub(crate) struct Colliders<'w, 's> {
    colliders: Query<'w, 's, ColliderData>,
    owners: Query<'w, 's, OwnerData>,
    unbuilt: Query<'w, 's, (), Or<(With<ColliderConstructor>, With<ColliderConstructorHierarchy>)>>,
    character_layers: Res<'w, CharacterLayers>,
    pace: Res<'w, Pace>,
}

impl Colliders<'_, '_> {
    /// Whether the entity has a collider, or is about to.
    pub(crate) fn concern(&self, entity: Entity) -> bool {
        self.colliders.contains(entity) || self.unbuilt.contains(entity)
    }

    pub(crate) fn describe(
        &self,
        entity: Entity,
        properties: &BodyProperties,
        library: &mut Library,
    ) -> Found {
        if self.unbuilt.contains(entity) {
            return Found::Loading;
        }
        let Ok(found) = self.colliders.get(entity) else { return Found::Nothing };
        if found.is_disabled || found.layers.filters.0 & self.character_layers.0.0 == 0 {
            return Found::Nothing;
        }
        let owner_entity = found.owner.map(|owner| owner.body);
        let owner = owner_entity.and_then(|owner| self.owners.get(owner).ok());
        let mut body = Body::new(match (&owner, found.offset) {
            // A child's own `Position` is from before the step.
            (Some(owner), Some(offset)) if owner_entity != Some(entity) => {
                pose(owner.position.0, owner.rotation.0)
                    .then(&pose(offset.translation, offset.rotation.0))
            }
            _ => pose(found.position.0, found.rotation.0),
        });
        body.layers = found.layers.memberships.0;
        let dynamic = owner.filter(|owner| owner.kind.is_dynamic() && !owner.is_disabled);
        body.mass = dynamic.map(|owner| self.pace.felt(owner.mass.value().into()));
        // Avian takes a mass of zero to be infinite.
        body.mass = body.mass.filter(|mass| mass.is_normal());
        body = properties.on(body);
        if found.is_sensor && body.role == Role::Solid {
            body.role = Role::Sensor;
        }
        // While the parts hold a clone of the shape, an edit copies it to another address.
        let shape = found.collider.shape_scaled();
        let recipe = Recipe::Collider(Arc::as_ptr(&shape.0).addr());
        Found::Body(body, library.get(recipe, body.role, || shapes::parts(shape)))
    }
}

fn note_edits(
    mut stale: ResMut<Stale>,
    edited: Query<
        Entity,
        Or<(
            Changed<Collider>,
            Changed<CollisionLayers>,
            Changed<ColliderOf>,
            Changed<ColliderTransform>,
            Added<Sensor>,
            Added<ColliderDisabled>,
            Added<ColliderConstructor>,
            Added<ColliderConstructorHierarchy>,
        )>,
    >,
    all: Query<Entity, With<Collider>>,
    character_layers: Res<CharacterLayers>,
) {
    stale.changed.extend(&edited);
    if character_layers.is_changed() {
        stale.changed.extend(&all);
    }
}

/// Avian writes the `Position` of every child collider on every step, so their owners are watched.
fn note_motion(
    mut stale: ResMut<Stale>,
    owners: Query<
        &RigidBodyColliders,
        Or<(
            Changed<Position>,
            Changed<Rotation>,
            Changed<ComputedMass>,
            Changed<RigidBody>,
            Added<RigidBodyDisabled>,
        )>,
    >,
    ownerless: Query<
        Entity,
        (With<Collider>, Without<ColliderOf>, Or<(Changed<Position>, Changed<Rotation>)>),
    >,
) {
    let owned = owners.iter().flat_map(|colliders| colliders.iter());
    owned.chain(&ownerless).for_each(|entity| stale.touch(entity));
}
