//! The shape that Godot's bodies, rays and areas hit.

use godot::classes::{CapsuleShape3D, ConvexPolygonShape3D, Shape3D};
use godot::prelude::*;
use traceur::{Outline, SKIN};

use super::Actor;
use crate::convert::to_godot;
use crate::own_shape::OwnShape;

/// The shape ends this far above the floor, in metres, as a `CharacterBody3D`'s does. So the thinnest area finds it.
const FLOOR_GAP: f64 = 0.001;
/// Over a rigid body it ends this far above the feet. To Godot it is infinitely heavy, and would hold down one that rises.
const FOOT_CLEARANCE: f64 = 0.1;

#[derive(Default)]
pub struct Hitbox {
    pub height: f64,
    pub is_raised: bool,
    outline: Option<Outline>,
    /// Its turn about the node's Y axis, in radians.
    turn: f32,
    shape: OwnShape,
}

impl Actor {
    pub fn fit_hitbox(&mut self, is_raised: bool) {
        let (body, state) = (self.core.body(), &self.core.state);
        let (outline, height) =
            (Outline::of(&body), Some(state.height()).filter(|&height| height > 0.0));
        // The node may face another way than the shape does.
        let front = (outline.turns() && height.is_some() && self.is_staged)
            .then(|| self.transform().basis.transposed() * to_godot(state.front()));
        let (turn, top) =
            (front.map_or(0.0, |front| front.x.atan2(front.z)), height.unwrap_or(body.height));
        let hitbox = &mut self.hitbox;
        let is_same =
            (hitbox.outline, hitbox.height, hitbox.is_raised) == (Some(outline), top, is_raised);
        if is_same && hitbox.turn == turn {
            return;
        }
        (hitbox.outline, hitbox.height, hitbox.is_raised, hitbox.turn) =
            (Some(outline), top, is_raised, turn);
        let bottom = if is_raised { FOOT_CLEARANCE } else { FLOOR_GAP - SKIN };
        let height = (top - bottom).max(2.0 * outline.radius());
        let middle = Transform3D::new(
            Basis::from_axis_angle(Vector3::UP, turn),
            Vector3::UP * (top - 0.5 * height) as f32,
        );
        if is_same {
            hitbox.shape.place(self.node.clone().upcast(), middle)
        } else {
            hitbox.shape.set(self.node.clone().upcast(), centered(outline, height), middle)
        }
    }

    /// Switches off any other shape that the node has, such as one left over from a `CharacterBody3D`.
    pub(super) fn disable_other_shapes(&mut self) {
        for owner in self.node.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
            if !self.hitbox.shape.is(owner) && !self.node.is_shape_owner_disabled(owner) {
                self.node.shape_owner_set_disabled(owner, true);
            }
        }
    }
}

fn centered(outline: Outline, height: f64) -> Gd<Shape3D> {
    if outline.is_capsule() {
        let mut capsule = CapsuleShape3D::new_gd();
        capsule.set_radius(outline.radius() as f32);
        capsule.set_height(height as f32);
        return capsule.upcast();
    }
    let corners = outline
        .rings(height)
        .into_iter()
        .flatten()
        .map(|it| to_godot(it.with_y(it.y - 0.5 * height)));
    let mut hull = ConvexPolygonShape3D::new_gd();
    hull.set_points(&corners.collect());
    hull.upcast()
}
