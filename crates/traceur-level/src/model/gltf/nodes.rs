//! Walks the node tree of the default scene.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Node, lookup, size};
use super::naming::{Purpose, without_number};
use crate::error::{Result, bail};

/// The names of a node that marks the start, the best first.
const STARTS: [&str; 3] = ["player_start", "spawn", "start"];

/// Each node of the default scene with its transform to the scene's space.
pub(crate) fn placed(document: &Document) -> Result<Vec<(&Node, DAffine3)>> {
    let parentless = check_tree(&document.nodes)?;
    let roots = if document.scenes.is_empty() {
        &parentless
    } else {
        &lookup(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes
    };
    let mut pending: Vec<_> =
        (roots.iter().rev().map(|&root| (root, DAffine3::IDENTITY))).collect();
    let mut seen = vec![false; document.nodes.len()];
    let mut placed = Vec::new();
    while let Some((index, parent)) = pending.pop() {
        let node = lookup(&document.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index], true)
            || Purpose::of(node.name.as_deref()) == Purpose::Unwanted
        {
            continue;
        }
        let transform = parent * local_transform(node);
        pending.extend(node.children.iter().rev().map(|&child| (child, transform)));
        placed.push((node, transform));
    }
    Ok(placed)
}

/// Where the start is marked. A node with a mesh is no mark: its origin is as likely inside the mesh.
pub(crate) fn start(placed: &[(&Node, DAffine3)]) -> Option<DVec3> {
    let is_mark = |node: &Node, wanted: &str| {
        let name = without_number(node.name.as_deref().unwrap_or_default().trim(), '.');
        node.mesh.is_none() && name.eq_ignore_ascii_case(wanted)
    };
    let mark = STARTS.iter().find_map(|name| placed.iter().find(|(node, _)| is_mark(node, name)));
    mark.map(|(_, transform)| transform.translation)
}

/// Returns the nodes that have no parent. Shared children could multiply without bound.
fn check_tree(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            lookup(nodes, child, "node")?;
            if let Some(other) = parents[child].replace(parent) {
                bail!(
                    "node {child} is a child of node {other} and again of node {parent}; \
                     nodes must form a tree, with no cycle and no shared child"
                );
            }
        }
    }
    let roots: Vec<usize> = (0..nodes.len()).filter(|&n| parents[n].is_none()).collect();
    let mut pending = roots.clone();
    while let Some(index) = pending.pop() {
        parents[index] = None;
        pending.extend(&nodes[index].children);
    }
    if let Some(index) = parents.iter().position(Option::is_some) {
        bail!("node {index} is in or under a cycle: a node is its own ancestor");
    }
    Ok(roots)
}

fn local_transform(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => compose(Some(node.translation), node.rotation, node.scale),
    }
}

fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    // Rounded or quantised rotations are not quite of unit length.
    let rotation = rotation.and_then(|xyzw| DVec4::from(xyzw).try_normalize());
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

/// How many copies of its mesh a node has.
pub(crate) fn instance_count(document: &Document, node: &Node) -> Result<usize> {
    let instancing = node.extensions.instancing.as_ref();
    match instancing.and_then(|i| i.attributes.values().next()) {
        Some(&accessor) => Ok(size(lookup(&document.accessors, accessor, "accessor")?.core.count)),
        None => Ok(1),
    }
}

/// The transform of each of a node's copies, within the node.
pub(crate) fn instances(
    buffers: &Buffers,
    node: &Node,
) -> Result<impl Iterator<Item = Result<DAffine3>>> {
    let find = |name: &str| node.extensions.instancing.as_ref()?.attributes.get(name).copied();
    let translations = find("TRANSLATION").map(|it| Accessor::open(buffers, it)).transpose()?;
    let rotations = find("ROTATION").map(|it| Accessor::open(buffers, it)).transpose()?;
    let scales = find("SCALE").map(|it| Accessor::open(buffers, it)).transpose()?;
    Ok((0..instance_count(buffers.document, node)?).map(move |instance| {
        Ok(compose(
            translations.as_ref().map(|it| it.get(instance)).transpose()?,
            rotations.as_ref().map(|it| it.get(instance)).transpose()?,
            scales.as_ref().map(|it| it.get(instance)).transpose()?,
        ))
    }))
}
