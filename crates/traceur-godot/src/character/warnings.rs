//! What the editor says is wrong with a character.

use godot::builtin::math::ApproxEq;
use godot::classes::physics_server_3d::BodyAxis;
use godot::prelude::*;

use super::node::TraceurCharacter;
use crate::convert::warnings;

#[godot_api(secondary)]
impl TraceurCharacter {
    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    pub fn get_setup_warnings(&self) -> PackedStringArray {
        let (node, actor) = (self.base(), self.actor.borrow());
        let has_shape = node
            .get_children()
            .iter_shared()
            .any(|it| it.is_class("CollisionShape3D") || it.is_class("CollisionPolygon3D"));
        let [x, y, z] = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z]
            .map(|axis| node.get_axis_lock(axis));
        let mut found = warnings([
            (
                has_shape,
                "Its collision shape is switched off when the game runs. Delete it, and set the size under `Body` in the `tuning`.",
            ),
            (
                !node.get_scale().approx_eq(&Vector3::ONE),
                "Its scale is reset when the game runs. Scale its model, and set the size in the `tuning`.",
            ),
            (
                node.get_collision_mask() == 0,
                "Its `collision_mask` is empty, so it falls through everything.",
            ),
            (y, "`axis_lock_linear_y` does nothing. To keep it on the ground, give it no jump."),
            (
                x && z,
                "With `axis_lock_linear_x` and `axis_lock_linear_z` both on it does not walk, but can be pushed along X.",
            ),
        ]);
        let faults = actor.makeup.dials().validate().err().map(|error| error.to_string());
        found.extend(
            faults.into_iter().chain(actor.makeup.own.faults()).map(|fault| GString::from(&fault)),
        );
        found
    }
}
