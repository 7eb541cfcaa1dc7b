//! Ids that come out the same when a scene is loaded again, so that a saved state finds its bodies.

use godot::prelude::*;
use traceur::BodyId;

/// The metadata in which a game gives a node its key.
const KEY: &str = "traceur_key";

fn self_and_ancestors(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

/// The key of the node or of its nearest ancestor that has one, and then the path from there.
pub fn chosen_key(node: &Gd<Node>) -> Option<String> {
    let owner = self_and_ancestors(node.clone()).find(|node| node.has_meta(KEY))?;
    let below = self_and_ancestors(node.clone()).take_while(|node| *node != owner);
    let path = below.fold(String::new(), |path, node| format!("/{}{path}", lasting_name(&node)));
    Some(format!("{}{path}", owner.get_meta(KEY).stringify()))
}

/// Whether a node is gone, or will be by the end of the frame.
pub fn is_leaving(node: &Gd<Node3D>) -> bool {
    !node.is_instance_valid()
        || self_and_ancestors(node.clone().upcast()).any(|node| node.is_queued_for_deletion())
}

/// The first id that is not taken, counting from a hash of the node's path.
pub fn id_for(node: &Gd<Node>, is_taken: impl Fn(BodyId) -> bool) -> BodyId {
    let names = self_and_ancestors(node.clone()).map(|node| lasting_name(&node) + "/");
    let mut id = traceur::key(&names.collect::<String>());
    while is_taken(id) {
        id.0 = id.0.wrapping_add(1);
    }
    id
}

/// The names that Godot makes up, such as `@StaticBody3D@12`, differ from one load to the next.
fn lasting_name(node: &Node) -> String {
    let name = node.get_name().to_string();
    if name.starts_with('@') {
        format!("@{}", node.get_index_ex().include_internal(true).done())
    } else {
        name
    }
}
