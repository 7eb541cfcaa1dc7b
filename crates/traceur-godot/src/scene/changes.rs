//! Where the engine's signals wait for the next tick.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

/// Godot disconnects an object's methods when it goes, which it would not do for closures.
#[derive(GodotClass)]
#[class(init, internal, base = RefCounted, rename = TraceurChangeQueue)]
pub struct ChangeQueue {
    pub pending: Pending,
}

/// A shape may be changed on another thread, as terrain often is.
#[derive(Clone, Default)]
pub struct Pending(Arc<Mutex<Changes>>);

#[derive(Default)]
pub struct Changes {
    /// The nodes that have entered or left the tree.
    pub nodes: Vec<InstanceId>,
    /// The shapes and mesh libraries that have changed.
    pub resources: Vec<InstanceId>,
}

#[godot_api]
impl ChangeQueue {
    #[func]
    pub fn note_node(&self, node: Gd<Node>) {
        self.pending.lock().nodes.push(node.instance_id());
    }

    #[func]
    fn note_resource(&self, resource: i64) {
        self.pending.lock().resources.extend(InstanceId::try_from_i64(resource));
    }
}

impl Pending {
    pub fn take(&self) -> Changes {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Changes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
