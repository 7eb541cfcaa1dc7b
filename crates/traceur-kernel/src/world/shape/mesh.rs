use std::fmt;

use glam::DVec3;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, TraversalAction};

use crate::error::{Error, MAX_COORDINATE, check, check_vector};
use crate::world::Aabb;

/// The most triangles under one leaf of the tree. A leaf each would cost 128 bytes a triangle.
const CLUSTER: usize = 8;

/// Up to this many triangles, trying each is quicker than walking a tree.
const TREELESS: usize = 16;

/// Triangles, stored so that neighbours in space are neighbours in memory.
pub(super) struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub bounds: Aabb,
    /// Where each cluster starts in `triangles`, and where the last one ends.
    starts: Vec<u32>,
    clusters: Bvh,
}

impl Mesh {
    pub(crate) fn checked(vertices: Vec<DVec3>, triangles: &[[u32; 3]]) -> Result<Self, Error> {
        check("number of triangles", triangles.len() as f64, 1.0, f64::from(1u32 << 29))?;
        vertices.iter().try_for_each(|&vertex| check_vector("vertex", vertex, MAX_COORDINATE))?;
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertices.len()) {
                return Err(Error::BadIndex { triangle, index, vertices: vertices.len() });
            }
        }
        Ok(Self::new(vertices, triangles))
    }

    pub(crate) fn new(vertices: Vec<DVec3>, triangles: &[[u32; 3]]) -> Self {
        let bounds_of = |triangles: &[[u32; 3]]| {
            Aabb::around(triangles.as_flattened().iter().map(|&index| vertices[index as usize]))
        };
        let bounds = bounds_of(triangles);
        if triangles.len() <= TREELESS {
            return Self {
                triangles: triangles.to_vec(),
                vertices,
                bounds,
                starts: Vec::new(),
                clusters: Bvh::new(),
            };
        }
        let fine = tree(triangles.chunks(1).map(bounds_of));
        let mut sorted = Vec::with_capacity(triangles.len());
        let mut starts = vec![0];
        // Each largest subtree that is small enough becomes a cluster.
        fine.traverse_indexed(None, |_, subtree| {
            let start = sorted.len();
            fine.traverse_indexed(Some(subtree), |node, _| {
                sorted.extend(node.leaf_data().map(|leaf| triangles[leaf as usize]));
                if sorted.len() - start > CLUSTER {
                    TraversalAction::EarlyExit
                } else {
                    TraversalAction::Continue
                }
            });
            if sorted.len() - start > CLUSTER {
                sorted.truncate(start);
                return TraversalAction::Continue;
            }
            starts.push(sorted.len() as u32);
            TraversalAction::Prune
        });
        let clusters =
            tree(starts.windows(2).map(|run| bounds_of(&sorted[run[0] as usize..run[1] as usize])));
        Self { vertices, triangles: sorted, bounds, starts, clusters }
    }

    #[inline]
    pub(crate) fn triangles_near(&self, near: &Aabb, mut visit: impl FnMut(u32, [DVec3; 3])) {
        let mut visit_run = |start: u32, end: u32| {
            for (index, &[a, b, c]) in (start..).zip(&self.triangles[start as usize..end as usize])
            {
                let corners = [
                    self.vertices[a as usize],
                    self.vertices[b as usize],
                    self.vertices[c as usize],
                ];
                if Aabb::around(corners).intersects(near) {
                    visit(index, corners);
                }
            }
        };
        if self.starts.is_empty() {
            return visit_run(0, self.triangles.len() as u32);
        }
        for cluster in self.clusters.intersect_aabb(&near.to_parry()) {
            visit_run(self.starts[cluster as usize], self.starts[cluster as usize + 1]);
        }
    }
}

fn tree(leaves: impl Iterator<Item = Aabb>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, leaves.map(Aabb::to_parry).enumerate())
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} triangles", self.triangles.len())
    }
}
