//! One shape in its own frame, as the audit and the pictures see it.

use std::sync::OnceLock;

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry3d_f64::shape::Cuboid;
use traceur::ShapeKind;
use traceur::glam::DVec3;

use super::distance::{Segment, Triangle, pierce, segment_triangle};
use super::line::Line;
use super::round::Round;
use super::wide_tree::WideTree;

/// Twice the area, in square metres, under which a face's normal is mostly rounding error.
const SLIVER_AREA: f64 = 1e-9;

/// A sheet of more triangles than this has [`RUN`] neighbours in each leaf of its tree. Building
/// the tree would otherwise take most of a large level's memory.
const LARGE: usize = 100_000;
const RUN: usize = 4;

/// A shape in its own frame.
pub(crate) enum Form {
    /// Triangles. With a `heart` they enclose a convex solid; without, they are a sheet, which
    /// gets a `wide` tree with its first line.
    Faceted {
        triangles: Vec<Triangle>,
        tree: Bvh,
        heart: Option<DVec3>,
        wide: OnceLock<Box<WideTree>>,
    },
    /// A sphere, capsule or cylinder.
    Round(Round),
}

/// Where a line goes through a form, as shares of the line's length. A sheet is left where it is
/// entered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub enter: f64,
    pub leave: f64,
    /// The normal where the line enters, facing the line's start.
    pub normal: DVec3,
}

impl Span {
    /// From the first entry of two spans to the last exit.
    pub(crate) fn union(self, other: Self) -> Self {
        let first = if self.enter <= other.enter { self } else { other };
        Self { leave: self.leave.max(other.leave), ..first }
    }
}

impl Form {
    /// The form of a shape; `None` for a kind of shape that the audit does not know.
    pub(crate) fn of(shape: ShapeKind<'_>) -> Option<Self> {
        let round = |radius, half_length, has_flat_ends| {
            Self::Round(Round { radius, half_length, has_flat_ends })
        };
        Some(match shape {
            ShapeKind::Cuboid { size, .. } => {
                let (corners, faces) = Cuboid::new(size / 2.0).to_trimesh();
                Self::convex(unindexed(&corners, &faces))
            }
            ShapeKind::Sphere { radius, .. } => round(radius, 0.0, false),
            ShapeKind::Capsule { radius, height, .. } => {
                round(radius, height / 2.0 - radius, false)
            }
            ShapeKind::Cylinder { radius, height, .. } => round(radius, height / 2.0, true),
            ShapeKind::Hull { vertices, triangles, .. } => {
                Self::convex(unindexed(vertices, triangles))
            }
            ShapeKind::Mesh { vertices, triangles, .. } => {
                Self::sheet(unindexed(vertices, triangles))
            }
            ShapeKind::Heightfield { columns, cell, heights, .. } => {
                Self::sheet(terrain(columns, cell, heights))
            }
            _ => return None,
        })
    }

    fn sheet(triangles: Vec<Triangle>) -> Self {
        Self::Faceted { tree: tree_of(&triangles), triangles, heart: None, wide: OnceLock::new() }
    }

    fn convex(triangles: Vec<Triangle>) -> Self {
        let heart = triangles.iter().flatten().sum::<DVec3>() / (3 * triangles.len()) as f64;
        Self::Faceted {
            tree: tree_of(&triangles),
            triangles,
            heart: Some(heart),
            wide: OnceLock::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Faceted { triangles, .. } if triangles.is_empty())
    }

    pub(crate) fn bounds(&self) -> Aabb {
        match self {
            Self::Faceted { tree, .. } => tree.root_aabb(),
            Self::Round(round) => Aabb::from_half_extents(DVec3::ZERO, round.half_extents()),
        }
    }

    /// The distance from a segment to the form (0 inside a solid), or `limit` if that is less.
    pub(crate) fn distance(&self, segment: Segment, limit: f64) -> f64 {
        match self {
            Self::Faceted { triangles, tree, heart, .. } => {
                if heart.is_some_and(|heart| encloses(triangles, heart, segment[0])) {
                    return 0.0;
                }
                let near = around(segment, limit);
                let leaves = tree.intersect_aabb(&near).flat_map(|index| leaf(triangles, index));
                leaves
                    .fold(limit, |nearest, &triangle| segment_triangle(segment, triangle, nearest))
            }
            Self::Round(round) => round.distance(segment).min(limit),
        }
    }

    /// Reports each place where a line, whose ends must lie outside the form, goes through it.
    pub(crate) fn spans(&self, line: Segment, mut found: impl FnMut(Span)) {
        let span = |(share, normal): (f64, DVec3)| Span {
            enter: share,
            leave: share,
            normal: -normal * normal.dot(line[1] - line[0]).signum(),
        };
        match self {
            Self::Faceted { heart: None, .. } => {
                self.any_crossing(line, |crossing| {
                    found(span(crossing));
                    false
                });
            }
            Self::Faceted { triangles, tree, .. } => {
                let ray = Line::new(line);
                let near = tree.leaves(|node| ray.meets(&node.aabb()));
                let near = near.flat_map(|index| leaf(triangles, index));
                let spans = near.filter_map(|&triangle| pierce(line, triangle)).map(span);
                spans.reduce(Span::union).into_iter().for_each(found);
            }
            Self::Round(round) => round.span(line).into_iter().for_each(found),
        }
    }

    /// Whether a segment goes through it, if it is a sheet. The first crossing ends the search.
    pub(crate) fn is_sheet_crossed(&self, segment: Segment) -> Option<bool> {
        self.any_crossing(segment, |(share, _)| (0.0..=1.0).contains(&share))
    }

    /// For a sheet, whether a test holds for the share and the normal of any crossing near a segment.
    fn any_crossing(
        &self,
        segment: Segment,
        mut test: impl FnMut((f64, DVec3)) -> bool,
    ) -> Option<bool> {
        let Self::Faceted { triangles, tree, heart: None, wide } = self else { return None };
        Some(wide.get_or_init(|| Box::new(WideTree::of(tree))).any(segment, &mut |index| {
            leaf(triangles, index).iter().filter_map(|&it| pierce(segment, it)).any(&mut test)
        }))
    }

    /// The surface as triangles; that of a round form only roughly.
    pub(crate) fn surface(&self) -> std::borrow::Cow<'_, [Triangle]> {
        match self {
            Self::Faceted { triangles, .. } => triangles.into(),
            Self::Round(round) => {
                let (corners, faces) = round.rough_surface();
                unindexed(&corners, &faces).into()
            }
        }
    }
}

/// The box that holds everything within `margin` of a segment.
pub(crate) fn around([a, b]: Segment, margin: f64) -> Aabb {
    Aabb::new(a.min(b) - margin, a.max(b) + margin)
}

fn unindexed(corners: &[DVec3], faces: &[[u32; 3]]) -> Vec<Triangle> {
    faces.iter().map(|face| face.map(|index| corners[index as usize])).collect()
}

fn terrain(columns: usize, cell: [f64; 2], heights: &[f64]) -> Vec<Triangle> {
    let rows = heights.len() / columns;
    let corner = |column: usize, row: usize| {
        let x = (column as f64 - (columns - 1) as f64 / 2.0) * cell[0];
        let z = (row as f64 - (rows - 1) as f64 / 2.0) * cell[1];
        DVec3::new(x, heights[row * columns + column], z)
    };
    let cells = (1..rows).flat_map(|row| (1..columns).map(move |column| (column, row)));
    cells
        .flat_map(|(column, row)| {
            let (east, south) = (corner(column, row - 1), corner(column - 1, row));
            [[corner(column - 1, row - 1), south, east], [east, south, corner(column, row)]]
        })
        .collect()
}

fn leaf_length(triangles: &[Triangle]) -> usize {
    if triangles.len() > LARGE { RUN } else { 1 }
}

fn leaf(triangles: &[Triangle], index: u32) -> &[Triangle] {
    triangles.chunks(leaf_length(triangles)).nth(index as usize).unwrap_or_default()
}

fn tree_of(triangles: &[Triangle]) -> Bvh {
    let leaves = triangles.chunks(leaf_length(triangles));
    let bounds = leaves.map(|leaf| Aabb::from_points(leaf.as_flattened().iter().copied()));
    Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate())
}

fn encloses(triangles: &[Triangle], heart: DVec3, point: DVec3) -> bool {
    let mut faces = (triangles.iter())
        .map(|&[a, b, c]| (a, (b - a).cross(c - a)))
        .filter(|(_, normal)| normal.length_squared() > SLIVER_AREA * SLIVER_AREA)
        .peekable();
    faces.peek().is_some()
        && faces.all(|(corner, normal)| {
            (point - corner).dot(normal) * (heart - corner).dot(normal) > 0.0
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_triangle_of_a_large_sheet_is_found() {
        let tile =
            |x: usize| [DVec3::ZERO, DVec3::X, DVec3::Z].map(|it| it + DVec3::X * 3.0 * x as f64);
        let sheet = Form::sheet((0..=LARGE).map(tile).collect());
        for x in (0..2 * RUN).chain([LARGE]) {
            let at = |height| tile(x)[0] + DVec3::new(0.25, height, 0.25);
            assert_eq!(sheet.distance([at(0.5), at(2.0)], 1.0), 0.5);
            let mut crossings = Vec::new();
            sheet.spans([at(1.0), at(-1.0)], |span| crossings.push(span.enter));
            assert_eq!(crossings, [0.5]);
        }
    }
}
