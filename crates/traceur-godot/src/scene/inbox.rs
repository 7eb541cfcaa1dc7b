//! Where the engine's signals wait for the next tick.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

/// Godot disconnects an object's methods when it goes, which it would not do for closures.
#[derive(GodotClass)]
#[class(init, internal, base = RefCounted, rename = TraceurInbox)]
pub struct Inbox {
    /// A shape may be changed on another thread, as terrain often is.
    news: Mutex<News>,
}

#[derive(Default)]
pub struct News {
    /// The nodes that have entered or left the tree.
    pub nodes: Vec<InstanceId>,
    /// The shapes and mesh libraries that have changed.
    pub resources: Vec<InstanceId>,
}

#[godot_api]
impl Inbox {
    #[func]
    pub fn note_node(&self, node: Gd<Node>) {
        self.news().nodes.push(node.instance_id());
    }

    #[func]
    fn note_resource(&self, resource: i64) {
        self.news().resources.extend(InstanceId::try_from_i64(resource));
    }

    pub fn take(&self) -> News {
        std::mem::take(&mut self.news())
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
