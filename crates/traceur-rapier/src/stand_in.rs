//! The bodies that stand for characters in Rapier.

use std::collections::BTreeMap;

use rapier3d::prelude::*;
use traceur::{BodyId, Character};

use crate::convert::narrow;

/// By the character's id.
#[derive(Default)]
pub(crate) struct StandIns(BTreeMap<BodyId, StandIn>);

struct StandIn {
    collider: ColliderHandle,
    /// Where its character last was.
    pose: Pose,
    /// How many steps have begun since then.
    steps: u8,
}

impl StandIns {
    pub(crate) fn add(
        &mut self,
        physics: &mut PhysicsWorld,
        character: &Character,
        memberships: Group,
    ) -> ColliderHandle {
        // Those that the game has removed are dropped each time that the table has doubled.
        if self.0.len().is_power_of_two() {
            self.0.retain(|_, it| physics.colliders.contains(it.collider));
        }
        let known = self.0.get(&character.id).map(|it| it.collider);
        if let Some(known) = known.filter(|&it| physics.colliders.contains(it)) {
            return known;
        }
        let (pose, capsule) = placed(character);
        let collider = ColliderBuilder::new(SharedShape::new(capsule))
            .collision_groups(InteractionGroups::all().with_memberships(memberships))
            // To the solver a kinematic body is infinitely heavy.
            .solver_groups(InteractionGroups::none())
            .active_collision_types(ActiveCollisionTypes::all());
        let body = RigidBodyBuilder::kinematic_velocity_based().pose(pose);
        let (_, collider) = physics.insert(body, collider);
        self.0.insert(character.id, StandIn { collider, pose, steps: 0 });
        collider
    }

    pub(crate) fn remove(&mut self, physics: &mut PhysicsWorld, character: BodyId) {
        let collider = self.0.remove(&character).and_then(|it| physics.colliders.get(it.collider));
        if let Some(body) = collider.and_then(Collider::parent) {
            physics.remove_body(body);
        }
    }

    #[inline]
    pub(crate) fn follow(&mut self, physics: &mut PhysicsWorld, character: &Character) {
        if let Some(it) = self.0.get_mut(&character.id) {
            let (pose, capsule) = placed(character);
            (it.pose, it.steps) = (pose, 0);
            place(physics, it.collider, (pose, capsule), narrow(character.state.velocity()));
        }
    }

    /// Stops the bodies of characters that were not ticked, which would keep their velocity for ever.
    pub(crate) fn before_step(&mut self, physics: &mut PhysicsWorld) {
        for it in self.0.values_mut() {
            let collider = physics.colliders.get(it.collider).filter(|_| it.steps == 1);
            if let Some(body) = collider.and_then(Collider::parent) {
                physics.bodies[body].set_position(it.pose, true);
                physics.bodies[body].set_linvel(Vector::ZERO, true);
            }
            it.steps = it.steps.saturating_add(1);
        }
    }
}

/// Puts the body in place at once, so that a ray cast before the next step finds it there.
fn place(
    physics: &mut PhysicsWorld,
    handle: ColliderHandle,
    (pose, capsule): (Pose, Capsule),
    velocity: Vector,
) {
    let Some(collider) = physics.colliders.get(handle) else { return };
    let Some(parent) = collider.parent() else { return };
    let has_shape = collider
        .shape()
        .as_capsule()
        .is_some_and(|known| (known.segment, known.radius) == (capsule.segment, capsule.radius));
    let body = &physics.bodies[parent];
    if has_shape && *body.position() == pose && body.linvel() == velocity {
        return;
    }
    let (body, collider) = (&mut physics.bodies[parent], &mut physics.colliders[handle]);
    body.set_position(pose, true);
    body.set_linvel(velocity, true);
    collider.set_position(pose);
    if !has_shape {
        collider.set_shape(SharedShape::new(capsule));
    }
    if collider.is_enabled() {
        let parameters = &physics.integration_parameters;
        let bounds = collider.compute_broad_phase_aabb(parameters, &physics.bodies);
        physics.broad_phase.set_aabb(parameters, handle, bounds);
    }
}

/// The body's origin is the character's lowest point, and its +Y is up.
fn placed(character: &Character) -> (Pose, Capsule) {
    let (state, dials) = (&character.state, character.body());
    // A state has no height until its first tick.
    let height = if state.height() > 0.0 { state.height() } else { dials.height };
    let (radius, top) = (dials.radius as Real, (height - dials.radius).max(dials.radius) as Real);
    let rotation = Rotation::from_rotation_arc(Vector::Y, narrow(state.up()).normalize());
    let pose = Pose::from_parts(narrow(state.position()), rotation);
    (pose, Capsule::new(Vector::Y * radius, Vector::Y * top, radius))
}
