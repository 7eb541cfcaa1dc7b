//! Where the engine's signals wait for the next tick.

use std::cell::RefCell;

use godot::prelude::*;

/// Godot disconnects an object's methods when it goes, which it would not do for closures.
#[derive(GodotClass)]
#[class(init, internal, base = RefCounted, rename = TraceurInbox)]
pub struct Inbox {
    /// The nodes that have entered or left the tree.
    pub nodes: RefCell<Vec<InstanceId>>,
    /// The shapes and mesh libraries that have changed.
    pub resources: RefCell<Vec<InstanceId>>,
}

#[godot_api]
impl Inbox {
    #[func]
    pub fn note_node(&self, node: Gd<Node>) {
        self.nodes.borrow_mut().push(node.instance_id());
    }

    #[func]
    fn note_resource(&self, resource: i64) {
        self.resources.borrow_mut().extend(InstanceId::try_from_i64(resource));
    }
}
