//! A tree of boxes, each with a number.

use parry3d_f64::bounding_volume::{Aabb as TreeBounds, BoundingVolume};
use parry3d_f64::partitioning::{Bvh, TraversalAction};
use traceur_kernel::Aabb;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree(Bvh);

fn tree_bounds(bounds: &Aabb) -> TreeBounds {
    TreeBounds::new(bounds.min.to_array().into(), bounds.max.to_array().into())
}

impl Tree {
    pub(super) fn insert(&mut self, bounds: Aabb, leaf: u32) {
        self.0.insert(tree_bounds(&bounds), leaf);
    }

    /// Does nothing if there is no such leaf.
    pub(super) fn remove(&mut self, leaf: u32) {
        self.0.remove(leaf);
    }

    /// Whether a leaf's box holds these bounds.
    pub(super) fn holds(&self, leaf: u32, bounds: &Aabb) -> bool {
        self.0.leaf_node(leaf).is_some_and(|node| node.aabb().contains(&tree_bounds(bounds)))
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn bounds(&self) -> Option<Aabb> {
        let all = (!self.0.is_empty()).then(|| self.0.root_aabb())?;
        Some(Aabb::new(all.mins.to_array(), all.maxs.to_array()))
    }

    #[inline(always)]
    pub(super) fn visit(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        if !self.0.is_empty() {
            self.traverse(bounds, &mut visit);
        }
    }

    /// It takes fewer instructions than the tree's own iterator.
    fn traverse(&self, &Aabb { min, max }: &Aabb, visit: &mut dyn FnMut(u32)) {
        self.0.traverse(|node| {
            let (low, high) = (node.mins(), node.maxs());
            let touches =
                (low.x <= max.x) & (min.x <= high.x) & (low.z <= max.z) & (min.z <= high.z);
            if !(touches && low.y <= max.y && min.y <= high.y) {
                return TraversalAction::Prune;
            }
            node.leaf_data().into_iter().for_each(&mut *visit);
            TraversalAction::Continue
        });
    }
}
