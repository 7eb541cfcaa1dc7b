//! A shape that a node makes for itself.

use godot::classes::{CollisionObject3D, Shape3D};
use godot::prelude::*;

/// A shape owner with no node of its own. The editor draws it, and never saves it.
#[derive(Default)]
pub struct OwnShape {
    owner: Option<u32>,
}

impl OwnShape {
    pub fn set(&mut self, mut object: Gd<CollisionObject3D>, shape: Gd<Shape3D>, at: Transform3D) {
        let owner = *self.owner.get_or_insert_with(|| object.clone().create_shape_owner(&object));
        object.shape_owner_clear_shapes(owner);
        object.shape_owner_set_transform(owner, at);
        object.shape_owner_add_shape(owner, &shape);
    }

    pub fn is(&self, owner: u32) -> bool {
        self.owner == Some(owner)
    }

    pub fn place(&self, mut object: Gd<CollisionObject3D>, at: Transform3D) {
        self.owner.into_iter().for_each(|owner| object.shape_owner_set_transform(owner, at));
    }
}
