//! Each of Avian's colliders as a body.

use std::sync::Arc;

use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::{Body, Role};

use super::collider_shapes;
use super::components::BodyProperties;
use super::parts::{Described, PartsCache, PartsKey};
use super::stale::{Stale, note_removal};
use crate::convert::pose;
use crate::sets::{TakeInLevel, Watch};

pub(crate) fn plugin(app: &mut App) {
    let follow_speed = follow_speed.run_if(resource_exists::<Time<Physics>>);
    app.register_type::<CharacterLayers>()
        .init_resource::<CharacterLayers>()
        .init_resource::<PhysicsSpeed>()
        .init_resource::<Hinged>()
        .add_systems(
            TakeInLevel,
            (note_edits, note_motion, follow_speed, follow_hinges).in_set(Watch),
        )
        .add_observer(
            note_removal::<(Collider, ColliderOf, ColliderDisabled, Sensor, RigidBodyDisabled)>,
        );
}

/// The layers of Avian's that characters are on: the first, by default. They pass through a
/// collider whose `CollisionLayers::filters` has none of these, as Avian's own bodies would.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is only a mask")]
pub struct CharacterLayers(pub LayerMask);

impl Default for CharacterLayers {
    fn default() -> Self {
        Self(LayerMask::DEFAULT)
    }
}

/// How many seconds of physics passed in each second of the characters' last tick.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct PhysicsSpeed(pub f64);

impl Default for PhysicsSpeed {
    fn default() -> Self {
        Self(1.0)
    }
}

impl PhysicsSpeed {
    pub(crate) fn of(time: &Time<Physics>) -> Self {
        Self(if time.is_paused() { 0.0 } else { time.relative_speed_f64() })
    }

    /// The mass that a body has to a character. The speed scales each push, and then the motion that
    /// comes of it, so a body in fast physics is lighter by its square. One in slow physics keeps its
    /// mass: blows to match a heavier one would fling it once the speed was back to normal.
    fn apparent_mass(self, mass: f64) -> f64 {
        mass / (self.0 * self.0).max(1.0)
    }
}

fn follow_speed(
    time: Res<Time<Physics>>,
    mut speed: ResMut<PhysicsSpeed>,
    mut stale: ResMut<Stale>,
    owners: Query<(&RigidBody, &RigidBodyColliders)>,
) {
    let now = PhysicsSpeed::of(&time);
    if std::mem::replace(&mut *speed, now).apparent_mass(1.0) != now.apparent_mass(1.0) {
        let dynamic = owners.iter().filter(|(kind, _)| kind.is_dynamic());
        dynamic.flat_map(|(_, colliders)| colliders.iter()).for_each(|it| stale.touch(it));
    }
}

/// The bodies that hang on a hinge, which are doors if they are dynamic.
#[derive(Resource, Default)]
struct Hinged(EntityHashSet);

fn follow_hinges(
    joints: Query<&RevoluteJoint, Without<JointDisabled>>,
    owners: Query<&RigidBodyColliders>,
    mut hinged: ResMut<Hinged>,
    mut stale: ResMut<Stale>,
) {
    let now: EntityHashSet = joints.iter().flat_map(|joint| [joint.body1, joint.body2]).collect();
    let changed = owners.iter_many(now.symmetric_difference(&hinged.0));
    changed.flat_map(|colliders| colliders.iter()).for_each(|it| stale.touch(it));
    hinged.0 = now;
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
    velocity: Option<&'static LinearVelocity>,
    is_disabled: Has<RigidBodyDisabled>,
}

#[derive(SystemParam)]
pub(crate) struct Colliders<'w, 's> {
    colliders: Query<'w, 's, ColliderData>,
    owners: Query<'w, 's, OwnerData>,
    unbuilt: Query<'w, 's, (), Or<(With<ColliderConstructor>, With<ColliderConstructorHierarchy>)>>,
    character_layers: Res<'w, CharacterLayers>,
    speed: Res<'w, PhysicsSpeed>,
    hinged: Res<'w, Hinged>,
}

impl Colliders<'_, '_> {
    /// Whether the entity has a collider, or is about to.
    pub(crate) fn has_collider(&self, entity: Entity) -> bool {
        self.colliders.contains(entity) || self.unbuilt.contains(entity)
    }

    /// The speed of its rigid body, in metres for each second of the characters'.
    pub(crate) fn speed(&self, entity: Entity) -> Option<f64> {
        let owner = self.owners.get(self.colliders.get(entity).ok()?.owner?.body).ok()?;
        Some(f64::from(owner.velocity?.length()) * self.speed.0)
    }

    pub(crate) fn describe(
        &self,
        entity: Entity,
        properties: &BodyProperties,
        cache: &mut PartsCache,
    ) -> Described {
        if self.unbuilt.contains(entity) {
            return Described::Loading;
        }
        let Ok(found) = self.colliders.get(entity) else { return Described::Nothing };
        if found.is_disabled || found.layers.filters.0 & self.character_layers.0.0 == 0 {
            return Described::Nothing;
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
        body.mass = dynamic.map(|owner| self.speed.apparent_mass(owner.mass.value().into()));
        // Avian takes a mass of zero to be infinite.
        body.mass = body.mass.filter(|mass| mass.is_normal());
        body = properties.on(body);
        if found.is_sensor && body.role == Role::Solid {
            body.role = Role::Sensor;
        }
        if body.role == Role::Solid
            && body.mass.is_some()
            && owner_entity.is_some_and(|owner| self.hinged.0.contains(&owner))
        {
            body.role = Role::Door { locked: false };
        }
        // While the parts hold a clone of the shape, an edit copies it to another address.
        let shape = found.collider.shape_scaled();
        let key = PartsKey::Collider(Arc::as_ptr(&shape.0).addr());
        Described::Body(
            body,
            cache.get(key, body.role, |parts| collider_shapes::fill(parts, shape)),
        )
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
