//! A character's body, for Avian's queries and collision events.
//!
//! It is a sensor: the tick already gives dynamic bodies their impulses, and a solid one would
//! stop them a second time, with no limit to its strength.

use avian3d::collider_tree::{ColliderTreeProxyKey, ColliderTrees};
use avian3d::collision::collider::EnlargedAabb;
use avian3d::prelude::*;
use bevy::prelude::*;
use traceur::Outline;

use crate::character::Character;
use crate::convert::to_bevy;
use crate::fault::Faults;
use crate::level::colliders::CharacterLayers;
use crate::level::hierarchy::Hierarchy;

/// What a character's collider was made from.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Hitbox {
    outline: Outline,
    height: f64,
    scale: f32,
    layers: CollisionLayers,
}

impl Hitbox {
    fn collider(&self) -> Collider {
        let corners = || {
            self.outline.rings(self.height).into_iter().flatten().map(|it| to_bevy(it) / self.scale)
        };
        let hull = (!self.outline.is_capsule())
            .then(|| Collider::convex_hull(corners().collect()))
            .flatten();
        let [radius, height] =
            [self.outline.radius(), self.height].map(|it| it as f32 / self.scale);
        hull.unwrap_or_else(|| {
            Collider::capsule_endpoints(radius, Vec3::Y * radius, Vec3::Y * (height - radius))
        })
    }
}

pub(super) fn fit(
    characters: Query<(Entity, &Character, &Transform, Option<&ChildOf>, Option<&Hitbox>)>,
    hierarchy: Hierarchy,
    memberships: Res<CharacterLayers>,
    mut commands: Commands,
) {
    for (entity, character, transform, parent, known) in &characters {
        let body = character.body();
        // Avian scales it by the transform, which Traceur does not.
        let scale =
            (hierarchy.place(parent, transform).stretch.y_axis.length() as f32).max(f32::EPSILON);
        let wanted = Hitbox {
            outline: Outline::of(&body),
            height: character.state.height().max(2.0 * body.radius),
            scale,
            layers: CollisionLayers::new(memberships.0, body.collides_with),
        };
        if known != Some(&wanted) && character.state.position().is_finite() {
            commands.entity(entity).try_insert((wanted, wanted.layers, Sensor, wanted.collider()));
        }
    }
}

pub(super) fn place(
    mut characters: Query<(
        Entity,
        &Character,
        &Collider,
        &mut Position,
        &mut Rotation,
        Option<(&EnlargedAabb, &ColliderTreeProxyKey)>,
    )>,
    mut trees: ResMut<ColliderTrees>,
) {
    for (entity, character, collider, mut position, mut rotation, leaf) in &mut characters {
        let state = &character.state;
        if !state.position().is_finite() {
            continue;
        }
        // Written even when unchanged, or Avian would take them from the interpolated transform.
        position.0 = to_bevy(state.position());
        rotation.0 =
            Transform::IDENTITY.looking_to(to_bevy(state.front()), to_bevy(state.up())).rotation;

        // Avian pairs no two colliders that have the same body, or none. So a sensor with none would never find it.
        let key = leaf.map(|(_, &key)| key).filter(|&key| key != ColliderTreeProxyKey::PLACEHOLDER);
        if let Some(proxy) = key.and_then(|key| trees.get_proxy_mut(key)) {
            proxy.body.get_or_insert(entity);
        }

        // Avian updates its tree during the next step. Until then, queries need a leaf that is wide
        // enough; and it still holds the old bounds, which Avian keeps if they suffice.
        let bounds = collider.aabb(position.0, *rotation);
        if let Some((known, key)) = leaf.filter(|(known, _)| !known.get().contains(&bounds))
            && *key != ColliderTreeProxyKey::PLACEHOLDER
        {
            let tree = trees.tree_for_type_mut(key.tree_type());
            if tree.get_proxy_aabb(key.id()).is_some() {
                tree.resize_proxy_aabb(key.id(), known.get().merged(bounds).into());
            }
        }
    }
}

pub(super) fn remove(
    removed: On<Remove, Character>,
    present: Query<(), With<Hitbox>>,
    mut commands: Commands,
) {
    if present.contains(removed.entity) {
        commands.entity(removed.entity).try_remove::<(Hitbox, Sensor, Collider)>();
    }
}

pub(super) fn report_dynamic(
    characters: Query<
        (Entity, &RigidBody),
        (With<Character>, Or<(Changed<RigidBody>, Added<Character>)>),
    >,
    mut faults: Faults,
) {
    for (entity, _) in characters.iter().filter(|(_, body)| body.is_dynamic()) {
        faults.report(
            entity,
            "Avian moves it too, since it has a dynamic `RigidBody`: remove that".to_owned(),
        );
    }
}
