//! The shape that Godot's bodies, rays and areas hit.

use godot::classes::{CapsuleShape3D, CollisionObject3D, ConvexPolygonShape3D, Shape3D};
use godot::prelude::*;
use traceur::Outline;

use crate::convert::to_godot;
use crate::own_shape::OwnShape;

/// The shape stops this far above the feet, in metres. To Godot it is infinitely heavy, and would
/// hold down a rigid body that rises under it.
const FOOT_CLEARANCE: f64 = 0.1;

#[derive(Default)]
pub struct Hitbox {
    pub height: f64,
    outline: Option<Outline>,
    /// Its turn about the node's Y axis, in radians.
    turn: f32,
    shape: OwnShape,
}

impl Hitbox {
    pub fn fits(&self, outline: Outline, top: f64, turn: f32) -> bool {
        (self.outline, self.height, self.turn) == (Some(outline), top, turn)
    }

    pub fn fit(&mut self, node: Gd<CollisionObject3D>, outline: Outline, top: f64, turn: f32) {
        let is_same = self.fits(outline, top, self.turn);

        (self.outline, self.height, self.turn) = (Some(outline), top, turn);
        let height = (top - FOOT_CLEARANCE).max(2.0 * outline.radius());
        let middle = Transform3D::new(
            Basis::from_axis_angle(Vector3::UP, turn),
            Vector3::UP * (top - 0.5 * height) as f32,
        );
        if is_same {
            self.shape.place(node, middle)
        } else {
            self.shape.set(node, centered(outline, height), middle)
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
