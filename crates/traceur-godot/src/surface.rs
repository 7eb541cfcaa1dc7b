//! The node that says how a body feels to characters.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use traceur::{MoveSet, Surface};

use crate::convert::{accept, in_range, move_list_hint, moves_named};

/// The most friction, and the fastest conveyor or current in m/s, that Traceur takes.
const MOST_FRICTION: f64 = 100.0;
pub const FASTEST_CONVEYOR: f64 = 1e3;

/// Says how its parent feels to a `TraceurCharacter`.
///
/// Add it as a child of a physics body, a root CSG shape, a `GridMap`, a rope or a ladder.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct TraceurSurface {
    /// Scales acceleration and braking on it: 1 is ordinary ground, 0.05 is ice.
    #[export(range = (0.0, MOST_FRICTION, 0.001))]
    #[var(set)]
    #[init(val = 1.0)]
    friction: f64,
    /// Whether it only stops a character that comes down on it from above.
    #[export]
    one_way: bool,
    /// Whether its shapes have grip fields, which are climbed from node to node.
    #[export]
    grips: bool,
    /// The moves that may not use it.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = &move_list_hint())]
    forbid: PackedStringArray,
    /// The game's own number, which comes back with every contact.
    #[export]
    tag: i64,
    forbidden: MoveSet,
    base: Base<Node>,
}

#[godot_api]
impl TraceurSurface {
    #[func]
    fn set_friction(&mut self, friction: f64) {
        if accept(&self.base(), in_range("friction", friction, 0.0, MOST_FRICTION)).is_some() {
            self.friction = friction;
        }
    }

    #[func]
    fn set_forbid(&mut self, names: PackedStringArray) {
        let moves = accept(&self.base(), moves_named(&names));
        if let Some(moves) = moves {
            (self.forbid, self.forbidden) = (names, moves);
        }
    }

    pub fn describe(&self, surface: &mut Surface) {
        (surface.friction, surface.forbid) = (self.friction, self.forbidden);
        (surface.one_way, surface.grips) = (self.one_way, self.grips);
        surface.tag = self.tag.cast_unsigned();
    }
}

#[godot_api]
impl INode for TraceurSurface {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            let is_body = |parent: &Gd<Node>| {
                ["CollisionObject3D", "CSGShape3D", "GridMap"].iter().any(|&it| parent.is_class(it))
            };
            let parent = self.base().get_parent().filter(is_body);
            let fault = "it does nothing, since its parent is no body, area, CSG shape or GridMap";
            accept(&self.base(), parent.ok_or(fault));
        }
    }
}
