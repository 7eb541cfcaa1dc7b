//! The capsule that Godot's bodies, rays and areas hit.

use godot::classes::{CapsuleShape3D, CollisionObject3D};
use godot::prelude::*;

use crate::own_shape::OwnShape;

/// The capsule stops this far above the feet, in metres. To Godot it is infinitely heavy, and would
/// hold down a rigid body that rises under it.
const FOOT_CLEARANCE: f64 = 0.1;

#[derive(Default)]
pub struct Hitbox {
    /// The body's radius and height.
    pub size: [f64; 2],
    shape: OwnShape,
}

impl Hitbox {
    pub fn fit(&mut self, node: Gd<CollisionObject3D>, size: [f64; 2]) {
        let [radius, top] = size;
        let height = (top - FOOT_CLEARANCE).max(2.0 * radius);
        let mut capsule = CapsuleShape3D::new_gd();
        capsule.set_radius(radius as f32);
        capsule.set_height(height as f32);
        let middle = Transform3D::IDENTITY.translated(Vector3::UP * (top - 0.5 * height) as f32);
        self.shape.set(node, capsule.upcast(), middle);
        self.size = size;
    }
}
