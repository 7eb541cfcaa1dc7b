//! A body's collision exceptions.

use std::collections::VecDeque;

use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

/// How many of the bodies that have left the tree are remembered.
const REMEMBERED: usize = 64;

/// The bodies that last left the tree.
#[derive(Default)]
pub struct Departed(VecDeque<(InstanceId, Rid)>);

impl Departed {
    pub fn note(&mut self, node: InstanceId, body: Rid) {
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((node, body));
    }
}

/// Godot keeps an exception for a body that has been freed, and logs an error each time that the list is read. So those
/// are taken off it.
#[derive(Default)]
pub struct Exceptions {
    nodes: Vec<(InstanceId, Rid)>,
    /// How many others the list has: bodies with no node, or freed ones that were never seen on it.
    nameless: usize,
}

impl Exceptions {
    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.nodes.iter().map(|&(node, _)| node)
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn read(&mut self, holder: &mut Gd<PhysicsBody3D>, departed: &Departed) {
        drop_freed(holder, self.nodes.drain(..));
        let listed = holder.get_collision_exceptions().upcast_any_array();
        let nodes = listed.iter_shared().filter_map(|it| it.try_to::<Gd<PhysicsBody3D>>().ok());
        self.nodes.extend(nodes.map(|node| (node.instance_id(), node.get_rid())));
        let nameless = listed.len() - self.nodes.len();
        if std::mem::replace(&mut self.nameless, nameless) < nameless {
            drop_freed(holder, departed.0.iter().copied());
        }
    }
}

fn drop_freed(holder: &Gd<PhysicsBody3D>, bodies: impl Iterator<Item = (InstanceId, Rid)>) {
    for (_, body) in bodies.filter(|(node, _)| !node.lookup_validity()) {
        PhysicsServer3D::singleton().body_remove_collision_exception(holder.get_rid(), body);
    }
}
