//! A triangle mesh, packed once and shared by every character on it.

use std::fmt;

use glam::{DVec3, Vec3};

use super::cluster::{Boxes, Cluster, EIGHT, narrowed, set_lanes};
use crate::error::{Error, MAX_COORDINATE, check, check_vector};
use crate::fetch::{fetch, fetch_at};
use crate::world::Aabb;

/// Triangles, stored so that neighbours in space are neighbours in memory. Eight make a cluster, and eight clusters a leaf.
// On lines of its own, away from the count that other threads change as they clone it.
#[repr(align(128))]
pub(crate) struct Mesh {
    pub clusters: Vec<Cluster>,
    /// The bounds of each leaf's clusters.
    pub leaves: Vec<Boxes>,
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// What all its `f32` boxes are taken from.
    pub origin: DVec3,
    pub bounds: Aabb,
    /// The tree above the leaves, from the root down. The children of the node `n` start at `8 * n` in the next level.
    levels: Vec<Vec<Boxes>>,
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
        let corners = |triangle: [u32; 3]| triangle.map(|index| vertices[index as usize]);
        let bounds =
            Aabb::around(triangles.as_flattened().iter().map(|&index| vertices[index as usize]));
        let origin = bounds.center();
        let spot = |(&triangle, index)| Spot {
            corners: narrowed(&Aabb::around(corners(triangle)), origin),
            index,
        };
        let mut spots: Vec<Spot> = triangles.iter().zip(0..).map(spot).collect();
        sort(&mut spots);
        let sorted: Vec<_> = spots.iter().map(|spot| triangles[spot.index as usize]).collect();
        let cluster = |(spots, triangles): (&[Spot], &[[u32; 3]])| {
            let mut all = [(0, [DVec3::ZERO; 3]); EIGHT];
            for (one, (spot, &triangle)) in all.iter_mut().zip(spots.iter().zip(triangles)) {
                *one = (spot.index, corners(triangle));
            }
            Cluster::of(origin, &all[..spots.len()])
        };
        let clusters: Vec<_> = spots.chunks(EIGHT).zip(sorted.chunks(EIGHT)).map(cluster).collect();
        let leaves: Vec<_> = clusters
            .chunks(EIGHT)
            .map(|it| Boxes::of(it.iter().map(|it| it.boxes.union())))
            .collect();
        let mut levels: Vec<Vec<Boxes>> = Vec::new();
        while let Some(below) = Some(levels.first().unwrap_or(&leaves)).filter(|it| it.len() > 1) {
            levels.insert(
                0,
                below.chunks(EIGHT).map(|it| Boxes::of(it.iter().map(Boxes::union))).collect(),
            );
        }
        Self { clusters, leaves, vertices, triangles: sorted, origin, bounds, levels }
    }

    /// Lists at least the leaves that touch `near`.
    pub(crate) fn list_leaves(&self, near: &Aabb, list: &mut Vec<u32>) {
        descend(&self.levels, 0, narrowed(near, self.origin), list);
    }

    /// Starts to fetch what is read of a cluster whose triangles are listed.
    #[inline(always)]
    pub(crate) fn fetch_cluster(&self, cluster: usize) {
        fetch(&self.clusters[cluster].index);
        fetch_at(self.triangles.as_ptr().wrapping_add(cluster * EIGHT).cast::<[[u32; 3]; EIGHT]>());
    }

    #[inline(always)]
    pub(crate) fn corners(&self, triangle: usize) -> [DVec3; 3] {
        let [a, b, c] = self.triangles[triangle];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }
}

fn descend(levels: &[Vec<Boxes>], node: usize, near: [Vec3; 2], list: &mut Vec<u32>) {
    let Some((level, below)) = levels.split_first() else { return list.push(node as u32) };
    for lane in set_lanes(level[node].touching(near).into()) {
        descend(below, node * EIGHT + lane, near, list);
    }
}

/// A triangle's bounds, and its place among those given.
#[derive(Clone, Copy)]
struct Spot {
    corners: [Vec3; 2],
    index: u32,
}

/// Halves them again and again, always between whole nodes. The cut goes by the side of their bounds that varies most,
/// which parts the large from the small as well as left from right.
fn sort(spots: &mut [Spot]) {
    /// So many are enough to tell which side that is.
    const SAMPLES: usize = 64;
    if spots.len() <= EIGHT {
        return;
    }
    let samples = || spots.iter().step_by(spots.len().div_ceil(SAMPLES));
    let spread = [0, 1].map(|corner| {
        let (first, each) = (spots[0].corners[corner], samples().map(|it| it.corners[corner]));
        let (least, most) = each.fold((first, first), |all, it| (all.0.min(it), all.1.max(it)));
        most - least
    });
    let corner = usize::from(spread[1].max_element() > spread[0].max_element());
    let (axis, node) = (spread[corner].max_position(), EIGHT.pow((spots.len() - 1).ilog(EIGHT)));
    let half = spots.len().div_ceil(node) / 2 * node;
    spots.select_nth_unstable_by(half, |a, b| {
        a.corners[corner][axis].total_cmp(&b.corners[corner][axis])
    });
    let (low, high) = spots.split_at_mut(half);
    sort(low);
    sort(high);
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} triangles", self.triangles.len())
    }
}
