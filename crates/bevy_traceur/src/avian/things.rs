//! Doors and loads that are Avian's bodies.

use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::Pose;
use traceur::glam::DVec3;

use crate::convert::{pose, to_bevy};
use crate::level::things::rotation_of;

#[derive(SystemParam)]
pub(crate) struct Owners<'w, 's> {
    colliders: Query<'w, 's, (&'static ColliderOf, Option<&'static ColliderTransform>)>,
    bodies: Query<'w, 's, &'static RigidBody>,
}

impl Owners<'_, '_> {
    /// Puts a collider at a pose, and gives the entity whose transform must follow, with its pose. A dynamic body goes as a whole.
    pub(crate) fn put(
        &self,
        collider: Entity,
        to: Pose,
        velocity: DVec3,
        commands: &mut Commands,
    ) -> (Entity, Pose) {
        let Ok((owner, offset)) = self.colliders.get(collider) else { return (collider, to) };
        let is_dynamic = self.bodies.get(owner.body).is_ok_and(RigidBody::is_dynamic);
        let to = match offset.filter(|_| owner.body != collider) {
            Some(offset) if is_dynamic => {
                to.then(&pose(offset.translation, offset.rotation.0).inverse())
            }
            Some(_) => return (collider, to),
            None => to,
        };
        let mut body = commands.entity(owner.body);
        body.try_insert((Position(to_bevy(to.position)), Rotation(rotation_of(to))));
        if is_dynamic {
            body.try_insert((LinearVelocity(to_bevy(velocity)), AngularVelocity::ZERO))
                .try_remove::<Sleeping>();
        }
        (owner.body, to)
    }
}
