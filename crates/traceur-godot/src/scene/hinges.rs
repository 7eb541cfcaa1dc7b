//! The bodies that hang on a hinge, which are doors if they are rigid.

use std::collections::BTreeMap;

use godot::classes::HingeJoint3D;
use godot::prelude::*;

/// Each joint, with the two bodies that it joins.
#[derive(Default)]
pub struct Hinges {
    joints: BTreeMap<InstanceId, [Option<InstanceId>; 2]>,
    /// The joints that have come or gone since the last tick.
    unread: Vec<InstanceId>,
}

impl Hinges {
    /// Takes note of a node that has come or gone.
    pub fn note(&mut self, node: InstanceId) {
        if self.joints.contains_key(&node) || Gd::<HingeJoint3D>::try_from_instance_id(node).is_ok()
        {
            self.unread.push(node);
        }
    }

    /// Gives the bodies that may have gained or lost a hinge. Godot does not signal that a joint has been given others, so
    /// one is read in turn on each tick.
    pub fn read(&mut self, tick: u64) -> Vec<InstanceId> {
        self.unread.extend(self.joints.keys().nth(tick as usize % self.joints.len().max(1)));
        let mut changed = Vec::new();
        for id in self.unread.drain(..) {
            let joint =
                Gd::<HingeJoint3D>::try_from_instance_id(id).ok().filter(|it| it.is_inside_tree());
            let ends = joint.map(|it| {
                [it.get_node_a(), it.get_node_b()]
                    .map(|path| Some(it.get_node_or_null(&path)?.instance_id()))
            });
            let old = match ends {
                Some(ends) => self.joints.insert(id, ends),
                None => self.joints.remove(&id),
            };
            changed.extend(
                [old, ends].into_iter().filter(|_| old != ends).flatten().flatten().flatten(),
            );
        }
        changed
    }

    pub fn hold(&self, body: InstanceId) -> bool {
        self.joints.values().any(|ends| ends.contains(&Some(body)))
    }
}
