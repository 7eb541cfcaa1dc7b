//! Moving the origin of a 3D world.

use godot::classes::{AnimatableBody3D, PhysicsBody3D};
use godot::global::Error as Status;
use godot::prelude::*;

use crate::actor::outcome::jump;
use crate::character::node::TraceurCharacter;
use crate::convert::{status, to_traceur};
use crate::figure::TraceurFigure;
use crate::rig::TraceurRig;

#[godot_api(secondary)]
impl TraceurCharacter {
    /// Moves the origin of its 3D world to `by`, which is taken off the position of every topmost
    /// `Node3D`. Every character's move goes on, and nothing counts as moved or teleported.
    #[func]
    fn shift_world_origin(&self, by: Vector3) -> Status {
        let shifted = self.staged().and_then(|stage| {
            stage.scene_mut()?.shift_origin(by).map_err(|error| error.to_string())
        });
        if shifted.is_ok() {
            shift_nodes(&nodes_in_world_of(&self.base()), by);
        }
        status(&self.base(), shifted)
    }
}

fn nodes_in_world_of(member: &Node3D) -> Vec<Gd<Node>> {
    let root = member.get_tree_or_null().and_then(|tree| tree.get_root());
    let (mut unvisited, mut found) = (Vec::from_iter(root.map(Gd::upcast::<Node>)), Vec::new());
    let world = member.get_world_3d();
    while let Some(node) = unvisited.pop() {
        unvisited.extend(node.get_children_ex().include_internal(true).done().iter_shared());
        if node.get_viewport().and_then(|viewport| viewport.find_world_3d()) == world {
            found.push(node);
        }
    }
    found
}

fn each<T: Inherits<Node>>(nodes: &[Gd<Node>]) -> impl Iterator<Item = Gd<T>> {
    nodes
        .iter()
        .filter(|node| node.is_instance_valid())
        .filter_map(|node| node.clone().try_cast().ok())
}

fn shift_nodes(nodes: &[Gd<Node>], by: Vector3) {
    each::<TraceurCharacter>(nodes).for_each(|node| node.bind().actor.borrow_mut().follow_node());
    // Such a body would not follow its parent, and would get to a new place a tick late.
    let mut synced: Vec<_> =
        each::<AnimatableBody3D>(nodes).filter(|body| body.is_sync_to_physics_enabled()).collect();
    synced.iter_mut().for_each(|body| body.set_sync_to_physics(false));
    for mut node in each::<Node3D>(nodes).filter(|node| node.get_parent_node_3d().is_none()) {
        let position = node.get_position();
        node.set_position(position - by);
    }
    each::<PhysicsBody3D>(nodes).for_each(jump);
    synced.iter_mut().for_each(|body| body.set_sync_to_physics(true));

    for node in each::<TraceurCharacter>(nodes) {
        node.bind().actor.borrow_mut().shift_origin(to_traceur(by));
        node.bind().show(Status::OK);
    }
    each::<TraceurFigure>(nodes).for_each(|mut node| node.bind_mut().shift_origin(to_traceur(by)));
    each::<TraceurRig>(nodes).for_each(|mut node| node.bind_mut().shift_origin(to_traceur(by)));
    each::<Node3D>(nodes).for_each(|mut node| node.reset_physics_interpolation());
}
