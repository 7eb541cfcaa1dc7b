//! Plain f64 distances between points, segments and triangles.

use traceur::glam::DVec3;

/// Three corners, in either winding.
pub(crate) type Triangle = [DVec3; 3];
/// Two ends, which may coincide.
pub(crate) type Segment = [DVec3; 2];

/// The squared distance from a point to a segment.
fn point_segment(point: DVec3, [a, b]: Segment) -> f64 {
    let along = b - a;
    let length_squared = along.length_squared();
    let share = if length_squared > 0.0 { (point - a).dot(along) / length_squared } else { 0.0 };
    (point - a - along * share.clamp(0.0, 1.0)).length_squared()
}

/// The squared distance between two segments.
///
/// The nearest pair has an end in it or lies on the common perpendicular. Every candidate is a
/// real pair of points, so nearly parallel segments need no tolerance.
pub(crate) fn segment_segment([a, b]: Segment, [c, d]: Segment) -> f64 {
    let ends = point_segment(a, [c, d])
        .min(point_segment(b, [c, d]))
        .min(point_segment(c, [a, b]))
        .min(point_segment(d, [a, b]));
    let normal = (b - a).cross(d - c);
    let share = (c - a).cross(d - c).dot(normal) / normal.length_squared();
    if share > 0.0 && share < 1.0 {
        ends.min(point_segment(a.lerp(b, share), [c, d]))
    } else {
        ends
    }
}

/// Whether a point lies over the triangle, looking along its normal.
fn is_over([a, b, c]: Triangle, normal: DVec3, point: DVec3) -> bool {
    [[a, b], [b, c], [c, a]].iter().all(|&[p, q]| (q - p).cross(point - p).dot(normal) >= 0.0)
}

/// The distance from a segment to a triangle, or `limit` if that is less.
pub(crate) fn segment_triangle(segment: Segment, triangle: Triangle, limit: f64) -> f64 {
    let [a, b, c] = triangle;
    let mut nearest = limit;
    if let Some(normal) = (b - a).cross(c - a).try_normalize() {
        let [from, to] = segment.map(|end| (end - a).dot(normal));
        if from.min(to) >= limit || from.max(to) <= -limit {
            return limit;
        }
        if from * to < 0.0
            && is_over(triangle, normal, segment[0].lerp(segment[1], from / (from - to)))
        {
            return 0.0;
        }
        for (end, height) in segment.into_iter().zip([from, to]) {
            if height.abs() < nearest && is_over(triangle, normal, end) {
                nearest = height.abs();
            }
        }
        // Nothing in the plane is nearer than the nearer end is to the plane.
        if from * to > 0.0 && nearest <= from.abs().min(to.abs()) {
            return nearest;
        }
    }
    let edges = [[a, b], [b, c], [c, a]].map(|edge| segment_segment(segment, edge));
    nearest.min(edges[0].min(edges[1]).min(edges[2]).sqrt())
}

/// Where a line pierces a triangle: the share of the way along it, and the triangle's normal.
pub(crate) fn pierce([from, to]: Segment, triangle: Triangle) -> Option<(f64, DVec3)> {
    let [a, b, c] = triangle;
    let normal = (b - a).cross(c - a);
    let share = (a - from).dot(normal) / (to - from).dot(normal);
    // Signed volumes are the same for both triangles at an edge, so no line slips between them.
    let sides = [[a, b], [b, c], [c, a]].map(|[p, q]| (p - from).cross(q - from).dot(to - from));
    let inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
    (inside && share.is_finite()).then(|| (share, normal.normalize()))
}

#[cfg(test)]
mod tests {
    use parry3d_f64::{query::PointQuery, shape};
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn segment_triangle_agrees_with_sampled_point_queries() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for case in 0..3000 {
            // Corners on a coarse grid make parallel, touching and collapsed cases common.
            let mut point = || {
                let point = DVec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)));
                if case % 2 == 0 { point.round() } else { point }
            };
            let (segment, [a, b, c]) = ([point(), point()], [point(), point(), point()]);
            let has_area = (b - a).cross(c - a) != DVec3::ZERO;
            let from_point = |point| match has_area {
                true => shape::Triangle::new(a, b, c).distance_to_local_point(point, true),
                false => point_segment(point, [a, b]).min(point_segment(point, [b, c])).sqrt(),
            };
            let sampled = (0..=1000)
                .map(|step| from_point(segment[0].lerp(segment[1], f64::from(step) / 1000.0)))
                .fold(f64::MAX, f64::min);
            let exact = segment_triangle(segment, [a, b, c], 10.0);
            assert!(
                exact <= sampled + 1e-7 && sampled <= exact + 2e-3,
                "{case}: {exact} {sampled}"
            );
        }
    }
}
