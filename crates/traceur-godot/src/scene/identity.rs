//! Ids that come out the same when a scene is loaded again, so that a saved state finds its bodies.

use godot::prelude::*;
use traceur::BodyId;

/// The first id that is not taken, counting from a hash of the node's path.
pub fn id_for(node: &Gd<Node>, is_taken: impl Fn(BodyId) -> bool) -> BodyId {
    let ancestors = std::iter::successors(Some(node.clone()), |node| node.get_parent());
    let path: String = ancestors.map(|node| lasting_name(&node) + "/").collect();
    let mut id = BodyId(hash(&path));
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

/// FNV-1a. Saved states depend on it, so it must never change.
fn hash(text: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    text.bytes().fold(0xCBF2_9CE4_8422_2325, mix)
}
