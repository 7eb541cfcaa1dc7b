//! The bodies that stand for characters in Rapier.

use std::collections::BTreeMap;

use rapier3d::prelude::*;
use traceur::{BodyId, Character, Outline};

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
    /// What its shape was made from.
    size: Size,
}

/// A body's outline and height.
type Size = (Outline, f64);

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
        let (pose, size) = placed(character);
        let collider = ColliderBuilder::new(shape_of(size))
            .collision_groups(InteractionGroups::all().with_memberships(memberships))
            // To the solver a kinematic body is infinitely heavy.
            .solver_groups(InteractionGroups::none())
            .active_collision_types(ActiveCollisionTypes::all());
        let body = RigidBodyBuilder::kinematic_velocity_based().pose(pose);
        let (_, collider) = physics.insert(body, collider);
        self.0.insert(character.id, StandIn { collider, pose, size, steps: 0 });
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
            let (pose, size) = placed(character);
            let shape = (size != it.size).then(|| shape_of(size));
            (it.pose, it.size, it.steps) = (pose, size, 0);
            place(physics, it.collider, (pose, shape), narrow(character.state.velocity()));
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
    (pose, new_shape): (Pose, Option<SharedShape>),
    velocity: Vector,
) {
    let Some(collider) = physics.colliders.get(handle) else { return };
    let Some(parent) = collider.parent() else { return };
    let body = &physics.bodies[parent];
    if new_shape.is_none() && *body.position() == pose && body.linvel() == velocity {
        return;
    }
    let (body, collider) = (&mut physics.bodies[parent], &mut physics.colliders[handle]);
    body.set_position(pose, true);
    body.set_linvel(velocity, true);
    collider.set_position(pose);
    if let Some(shape) = new_shape {
        collider.set_shape(shape);
    }
    if collider.is_enabled() {
        let parameters = &physics.integration_parameters;
        let bounds = collider.compute_broad_phase_aabb(parameters, &physics.bodies);
        physics.broad_phase.set_aabb(parameters, handle, bounds);
    }
}

/// The body's origin is the character's lowest point, and its +Y is up.
fn placed(character: &Character) -> (Pose, Size) {
    let (state, dials) = (&character.state, character.body());
    // A state has no height until its first tick.
    let height = if state.height() > 0.0 { state.height() } else { dials.height };
    let outline = Outline::of(&dials);
    let upright = Rotation::from_rotation_arc(Vector::Y, narrow(state.up()).normalize());
    let front = upright.inverse() * narrow(state.front());
    let turn = if outline.turns() {
        Rotation::from_rotation_arc(
            Vector::Z,
            (front.with_y(0.0) * front.z.signum()).normalize_or(Vector::Z),
        )
    } else {
        Rotation::IDENTITY
    };
    (Pose::from_parts(narrow(state.position()), upright * turn), (outline, height))
}

fn shape_of((outline, height): Size) -> SharedShape {
    let hull = || {
        SharedShape::convex_hull(&Vec::from_iter(
            outline.rings(height).into_iter().flatten().map(narrow),
        ))
    };
    let (radius, top) =
        (outline.radius() as Real, (height - outline.radius()).max(outline.radius()) as Real);
    (!outline.is_capsule())
        .then(hull)
        .flatten()
        .unwrap_or_else(|| SharedShape::capsule(Vector::Y * radius, Vector::Y * top, radius))
}
