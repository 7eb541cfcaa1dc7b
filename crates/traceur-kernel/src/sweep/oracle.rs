//! Plain scalar distances that share no code, and no formula, with the sweeps.

use glam::DVec3;

pub(crate) type Triangle = [DVec3; 3];
type Segment = [DVec3; 2];

fn sides([a, b, c]: Triangle) -> [Segment; 3] {
    [[a, b], [b, c], [c, a]]
}

fn least(distances: impl IntoIterator<Item = f64>) -> f64 {
    distances.into_iter().fold(f64::INFINITY, f64::min)
}

pub(crate) fn point_to_segment(point: DVec3, [from, to]: Segment) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from + (to - from) * if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) })
}

fn segment_to_segment([a, b]: Segment, [c, d]: Segment) -> f64 {
    let across = (b - a).cross(d - c);
    let share = (c - a).cross(d - c).dot(across) / across.length_squared();
    let crossing = if (0.0..=1.0).contains(&share) { a + (b - a) * share } else { a };
    let to_second = [a, b, crossing].map(|point| point_to_segment(point, [c, d]));
    least(to_second).min(least([c, d].map(|point| point_to_segment(point, [a, b]))))
}

/// The unit normal, unless the triangle is so thin that its sides stand for it.
fn normal([a, b, c]: Triangle) -> Option<DVec3> {
    let (cross, longest) = ((b - a).cross(c - a), a.distance(b).max(a.distance(c)));
    (cross.length() > 1e-8 * longest).then(|| cross.normalize())
}

/// How far inside the triangle's sides the point is, seen along the normal.
fn inset(point: DVec3, triangle: Triangle, normal: DVec3) -> f64 {
    least(sides(triangle).map(|[from, to]| normal.cross(to - from).normalize().dot(point - from)))
}

/// The share of the segment at which it passes through the triangle, with `margin` to spare all round.
pub(crate) fn pierces([from, to]: Segment, triangle: Triangle, margin: f64) -> Option<f64> {
    let normal = normal(triangle)?;
    let [start, end] = [from, to].map(|point| normal.dot(point - triangle[0]));
    let share = start / (start - end);
    let crosses = start.min(end) < -margin && start.max(end) > margin;
    (crosses && inset(from.lerp(to, share), triangle, normal) >= margin).then_some(share)
}

pub(crate) fn segment_to_triangle(segment: Segment, triangle: Triangle) -> f64 {
    if pierces(segment, triangle, 0.0).is_some() {
        return 0.0;
    }
    let to_face = |point: DVec3| {
        let normal = normal(triangle).filter(|&normal| inset(point, triangle, normal) >= 0.0)?;
        Some(normal.dot(point - triangle[0]).abs())
    };
    let to_sides = sides(triangle).map(|side| segment_to_segment(segment, side));
    least(to_sides.into_iter().chain(segment.into_iter().filter_map(to_face)))
}

/// The least distance from the triangle to a segment that travels by `motion`.
pub(crate) fn swept_to_triangle([a, b]: Segment, motion: DVec3, triangle: Triangle) -> f64 {
    let between = |first, second| least(sides(first).map(|side| segment_to_triangle(side, second)));
    let halves = [[a, b, b + motion], [a, b + motion, a + motion]];
    least(halves.map(|half| between(half, triangle).min(between(triangle, half))))
}
