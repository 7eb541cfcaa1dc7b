//! Characters' pushes, applied to rigid bodies.

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use traceur::Impulse;

use super::unlisted::body_transform;
use crate::convert::{to_godot, to_traceur};

/// Whether a pause has kept a body from playing its last push, so that more would add up. A game may
/// keep physics running through a pause, and Godot does not say so; but only a step tells a node its
/// velocity.
pub fn awaits_step(body: &RigidBody3D) -> bool {
    body.get_tree_or_null().is_some_and(|tree| tree.is_paused())
        && PhysicsServer3D::singleton().body_get_state(body.get_rid(), BodyState::LINEAR_VELOCITY)
            != body.get_linear_velocity().to_variant()
}

pub fn apply(body: &mut RigidBody3D, push: &Impulse) {
    // Until its next step, Godot Physics moves a body as if it had its old mass: 1 kg, for a new one.
    let state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid());
    let lightness = state.map(|state| state.get_inverse_mass() * body.get_mass());
    let impulse = to_godot(push.impulse) / lightness.filter(|it| it.is_normal()).unwrap_or(1.0);
    // Godot measures this from the origin, wherever the centre of mass is.
    let arm = to_godot(push.point - to_traceur(body.get_global_position()));
    body.apply_impulse_ex(impulse).position(arm).done();
}

/// The same for a body that has no node.
pub fn apply_on_server(body: Rid, push: &Impulse) {
    let arm = to_godot(push.point) - body_transform(body).origin;
    PhysicsServer3D::singleton()
        .body_apply_impulse_ex(body, to_godot(push.impulse))
        .position(arm)
        .done();
}
