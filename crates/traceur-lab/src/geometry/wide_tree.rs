//! A tree for lines, whose nodes test four boxes at once. Reach casts millions through a large mesh.

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhNodeIndex, TraversalAction};
use traceur::glam::{DVec3, Vec4};

use super::distance::Segment;

const WIDTH: usize = 4;
/// Set in a child that is a leaf.
const LEAF: u32 = 1 << 31;
/// How far outside a box a line may pass and still count, as a share of the furthest coordinate:
/// many times the rounding of 32 bits.
const MARGIN: f64 = 2e-6;
/// Stands for no motion along an axis, in metres, so that no share is a zero times infinity.
const STILL: f64 = 1e-20;

struct Node {
    /// The children's low and high sides on each axis, from the tree's centre.
    sides: [[Vec4; 2]; 3],
    children: [u32; WIDTH],
}

pub(crate) struct WideTree {
    nodes: Vec<Node>,
    center: DVec3,
    /// How far its furthest side is from the centre.
    size: f64,
}

/// A node of the binary tree, with its box and, if it is a leaf, its index.
type Branch = (BvhNodeIndex, Aabb, Option<u32>);

fn branches(tree: &Bvh, of: Option<BvhNodeIndex>) -> Vec<Branch> {
    let mut found = Vec::new();
    tree.traverse_indexed(of, |node, index| {
        if Some(index) == of {
            return TraversalAction::Continue;
        }
        found.push((index, node.aabb(), node.leaf_data()));
        TraversalAction::Prune
    });
    found
}

impl WideTree {
    pub(super) fn of(tree: &Bvh) -> Self {
        let bounds = tree.root_aabb();
        let (center, size) = (bounds.center(), bounds.half_extents().max_element());
        let (mut nodes, mut pending) = (Vec::new(), vec![None]);
        while let Some(&index) = pending.get(nodes.len()) {
            let mut level = branches(tree, index);
            while level.len() < WIDTH {
                let inner = (0..level.len()).filter(|&at| level[at].2.is_none());
                let largest = inner.max_by_key(|&at| level[at].1.extents().length().to_bits());
                let Some(at) = largest else { break };
                let opened = level.swap_remove(at).0;
                level.extend(branches(tree, Some(opened)));
            }
            let mut node =
                Node { sides: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3], children: [0; WIDTH] };
            for (slot, (index, bounds, leaf)) in level.into_iter().enumerate() {
                for (axis, [low, high]) in node.sides.iter_mut().enumerate() {
                    low[slot] = (bounds.mins[axis] - center[axis]) as f32;
                    high[slot] = (bounds.maxs[axis] - center[axis]) as f32;
                }
                node.children[slot] = leaf.map_or(pending.len() as u32, |leaf| leaf | LEAF);
                pending.extend(leaf.is_none().then_some(Some(index)));
            }
            nodes.push(node);
        }
        Self { nodes, center, size }
    }

    /// Whether a test holds for any leaf that a segment may touch. The first that passes ends the search.
    pub(super) fn any(&self, segment: Segment, test: &mut impl FnMut(u32) -> bool) -> bool {
        let [from, to] = segment.map(|end| end - self.center);
        let margin = MARGIN * (from.abs().max(to.abs()).max_element() + self.size);
        let slabs = [0, 1, 2].map(|axis| {
            let along = to[axis] - from[axis];
            let along = if along.abs() < STILL { STILL } else { along };
            let (margin, splat) = (margin.copysign(along), |it: f64| Vec4::splat(it as f32));
            Slab {
                first_side: usize::from(along < 0.0),
                from: [from[axis] + margin, from[axis] - margin].map(splat),
                shares_per_metre: splat(along.recip()),
            }
        });
        self.any_under(0, &slabs, test)
    }

    fn any_under(&self, node: u32, slabs: &[Slab; 3], test: &mut impl FnMut(u32) -> bool) -> bool {
        let Node { sides, children } = &self.nodes[node as usize];
        let (mut enter, mut leave) = (Vec4::ZERO, Vec4::ONE);
        for (sides, Slab { first_side, from, shares_per_metre }) in sides.iter().zip(slabs) {
            enter = enter.max((sides[first_side & 1] - from[0]) * shares_per_metre);
            leave = leave.min((sides[!first_side & 1] - from[1]) * shares_per_metre);
        }
        let mut met = enter.cmple(leave).bitmask();
        while met != 0 {
            let child = children[met.trailing_zeros() as usize % WIDTH];
            met &= met - 1;
            if if child & LEAF == 0 {
                self.any_under(child, slabs, test)
            } else {
                test(child ^ LEAF)
            } {
                return true;
            }
        }
        false
    }
}

/// A segment along one axis.
struct Slab {
    /// Which side of a box it comes to first.
    first_side: usize,
    /// Its start, moved so that it enters sooner and leaves later.
    from: [Vec4; 2],
    shares_per_metre: Vec4,
}

#[cfg(test)]
mod tests {
    use parry3d_f64::partitioning::BvhBuildStrategy;
    use rand::{Rng, SeedableRng};

    use super::super::line::Line;
    use super::*;

    #[test]
    fn it_finds_every_box_that_a_line_touches_and_few_others() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for (count, offset) in [(1, 0.0), (2, 0.0), (5, 3.0), (300, 0.0), (300, 1e7)] {
            // Corners on a grid make flat boxes, and lines along their faces, common.
            let mut point = |most: i32| {
                DVec3::from_array([(); 3].map(|()| random.random_range(0..most).into())) * 0.7
            };
            let boxes = Vec::from_iter((0..count).map(|_| {
                let corner = point(8) + offset;
                Aabb::new(corner, corner + point(3))
            }));
            let tree = WideTree::of(&Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes));
            for _ in 0..500 {
                let (line, mut found) = ([point(9), point(9)].map(|it| it + offset), Vec::new());
                tree.any(line, &mut |leaf| {
                    found.push(leaf as usize);
                    false
                });
                found.sort_unstable();
                let met = (0..count).filter(|&at| Line::new(line).meets(&boxes[at]));
                assert_eq!(found, Vec::from_iter(met), "{line:?}");
            }
        }
    }
}
