//! Which meshes have a collision proxy to take their place.

use std::collections::HashMap;

use traceur::Aabb;

use super::document::{Document, Node};

/// A parent is replaced only by proxies that are this large together, as a share of its diagonal. An
/// invisible wall may be the child of a whole floor.
const COVERS: f64 = 0.5;
/// How far from its proxies a mesh may be, as a share of their diagonal. Further, it only has the same name.
const NEAR: f64 = 0.1;

/// The boxes round the proxies, by what they stand for.
pub(super) struct Proxies<'a> {
    document: &'a Document,
    by_name: HashMap<String, Option<Aabb>>,
    by_node: HashMap<*const Node, Aabb>,
}

fn name_of(node: &Node) -> String {
    node.name.as_deref().unwrap_or_default().trim().to_lowercase()
}

impl<'a> Proxies<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        let by_name = document.nodes.iter().map(|node| (name_of(node), None)).collect();
        Self { document, by_name, by_node: HashMap::new() }
    }

    pub(super) fn add(&mut self, proxy: &Node, of: &[String], bounds: Aabb) {
        self.by_node.insert(proxy, bounds);
        let name = of.iter().find(|name| !name.is_empty() && self.by_name.contains_key(*name));
        if let Some(known) = name.and_then(|name| self.by_name.get_mut(name)) {
            *known = Some(known.map_or(bounds, |known| known.union(bounds)));
        }
    }

    /// Whether a node, whose mesh has these bounds, gives way to proxies.
    pub(super) fn replace(&self, node: &Node, bounds: impl Fn() -> Aabb) -> bool {
        let diagonal = |it: Aabb| it.min.distance(it.max);
        let is_near =
            |proxies: &Aabb| proxies.grown(NEAR * diagonal(*proxies)).intersects(&bounds());
        let children =
            node.children.iter().map(|&child| std::ptr::from_ref(&self.document.nodes[child]));
        let children =
            children.filter_map(|child| self.by_node.get(&child).copied()).reduce(Aabb::union);
        self.by_name.get(&name_of(node)).copied().flatten().filter(is_near).is_some()
            || children
                .filter(is_near)
                .is_some_and(|it| diagonal(it) >= COVERS * diagonal(bounds()))
    }
}
