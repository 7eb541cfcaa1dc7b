//! The nearest points of a capsule's axis and four edges or triangles.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::lanes::{Mask, Real, TINY, Triangles, Vector, within_triangle};

/// Two segments whose squared sine is below this are parallel: their nearest points are not unique.
const PARALLEL_SEGMENTS: f64 = 1e-14;

/// Pairs of nearest points, relative to the start of the axis.
#[derive(Clone, Copy)]
pub(super) struct Nearest<S: Simd> {
    /// The point on the edge or triangle.
    pub point: Vector<S>,
    /// From there to the axis.
    pub gap: Vector<S>,
    pub squared: Real<S>,
}

impl<S: Simd> Nearest<S> {
    #[inline(always)]
    fn or_nearer(self, other: Self, valid: Mask<S>) -> Self {
        let take = valid & other.squared.simd_lt(self.squared);
        Self {
            point: Vector::choose(take, other.point, self.point),
            gap: Vector::choose(take, other.gap, self.gap),
            squared: take.select(other.squared, self.squared),
        }
    }
}

#[inline(always)]
fn unit_range<S: Simd>(value: Real<S>) -> Real<S> {
    // Selects, since `min` and `max` may give either sign of zero.
    let (zero, one) = (Real::splat(value.simd, 0.0), Real::splat(value.simd, 1.0));
    value.simd_gt(zero).select(value.simd_lt(one).select(value, one), zero)
}

/// Where there are many nearest points, gives the one closest to the start of the axis.
#[inline(always)]
pub(super) fn nearest_to_edges<S: Simd>(
    simd: S,
    axis: DVec3,
    from: Vector<S>,
    edge: Vector<S>,
) -> Nearest<S> {
    let axis_squared = axis.length_squared();
    let axis = Vector::splat(simd, axis);
    let (edge_squared, both) = (edge.dot(edge), edge.dot(axis));
    let (from_axis, from_edge) = (from.dot(axis), from.dot(edge));
    let spread = edge_squared * axis_squared - both * both;
    let crossing = (from_axis * edge_squared - from_edge * both) / (spread + TINY);
    let skew = spread.simd_gt(edge_squared * (axis_squared * PARALLEL_SEGMENTS));
    let guess = skew.select(unit_range(crossing), Real::splat(simd, 0.0));
    let on_edge = unit_range((both * guess - from_edge) / (edge_squared + TINY));
    let on_axis = unit_range((both * on_edge + from_axis) * (axis_squared + TINY).recip());
    let point = from + edge * on_edge;
    let gap = axis * on_axis - point;
    Nearest { point, gap, squared: gap.dot(gap) }
}

/// Also gives the lanes where the axis passes through the triangle.
#[inline(always)]
pub(super) fn nearest_to_triangles<S: Simd>(
    simd: S,
    axis: DVec3,
    triangles: &Triangles<S>,
) -> (Nearest<S>, Mask<S>) {
    let Triangles { a, b, c, normal, has_face, .. } = *triangles;
    let always = Mask::splat(simd, true);
    let mut nearest = nearest_to_edges(simd, axis, a, b - a)
        .or_nearer(nearest_to_edges(simd, axis, b, c - b), always)
        .or_nearer(nearest_to_edges(simd, axis, c, a - c), always);

    let [for_b, for_c] = triangles.weights();
    let (origin, axis) = (Vector::splat(simd, DVec3::ZERO), Vector::splat(simd, axis));
    for end in [origin, axis] {
        let height = normal.dot(end - a);
        let gap = normal * height;
        let over_face = has_face & within_triangle((end - a).dot(for_b), (end - a).dot(for_c));
        nearest = nearest
            .or_nearer(Nearest { point: end - gap, gap, squared: height * height }, over_face);
    }

    let (start, end) = (-normal.dot(a), normal.dot(axis - a));
    let in_plane = axis * (start / (start - end)) - a;
    let pierces = has_face
        & (start * end).simd_lt(0.0)
        & within_triangle(in_plane.dot(for_b), in_plane.dot(for_c));
    (nearest, pierces)
}
