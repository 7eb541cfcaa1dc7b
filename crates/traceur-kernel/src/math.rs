//! Vector helpers that give the same bits on every platform.

use glam::{DQuat, DVec3};

/// A vector shorter than this (in its own unit) is rounding noise and has no direction.
pub const NO_LENGTH: f64 = 1e-9;

/// An angle this much over a limit, in degrees, is still inside it, so that what is built exactly on
/// the limit from `f32` vertices counts.
pub const ANGLE_TOLERANCE: f64 = 0.01;

/// The share of a tick that is let off at the end of a span of time, so that rounding never adds or
/// takes away a tick.
pub const LEFTOVER: f64 = 0.01;

/// The part of `vector` at right angles to the unit vector `axis`.
#[inline(always)]
pub fn flatten(vector: DVec3, axis: DVec3) -> DVec3 {
    vector - axis * vector.dot(axis)
}

/// The direction of `vector`, unless it is too short to have one.
#[inline(always)]
pub fn direction(vector: DVec3) -> Option<DVec3> {
    let length = vector.length();
    (length > NO_LENGTH).then(|| vector / length)
}

/// The direction of `vector` seen from above.
#[inline(always)]
pub fn heading(vector: DVec3, up: DVec3) -> Option<DVec3> {
    direction(flatten(vector, up))
}

/// `from`, moved toward `to` by no more than `most`.
#[inline(always)]
pub fn approach(from: DVec3, to: DVec3, most: f64) -> DVec3 {
    let gap = to - from;
    let squared = gap.length_squared();
    if squared <= most * most { to } else { from + gap * (most / squared.sqrt()) }
}

/// The cosine of an angle in degrees.
pub fn cos_degrees(angle: f64) -> f64 {
    libm::cos(angle.to_radians())
}

/// The angle between two unit vectors, in degrees.
pub fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}

/// The shortest rotation from one unit vector to another; a half turn about `spare_axis` if they oppose.
pub fn rotation_between(from: DVec3, to: DVec3, spare_axis: DVec3) -> DQuat {
    match direction(from + to) {
        Some(halfway) => {
            let axis = from.cross(halfway);
            DQuat::from_xyzw(axis.x, axis.y, axis.z, from.dot(halfway))
        }
        None => DQuat::from_xyzw(spare_axis.x, spare_axis.y, spare_axis.z, 0.0),
    }
}

/// Eases from 0 to 1 with no speed at either end.
pub fn smoothstep(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}

/// The sine of an angle in degrees.
pub fn sin_degrees(angle: f64) -> f64 {
    libm::sin(angle.to_radians())
}

/// The point of a segment that is nearest to `point`.
pub fn nearest_on_segment(start: DVec3, axis: DVec3, point: DVec3) -> DVec3 {
    let squared = axis.length_squared();
    let share = if squared > 0.0 { (point - start).dot(axis) / squared } else { 0.0 };
    start + axis * share.clamp(0.0, 1.0)
}

/// How many equal pieces, from 1 to `most`, keep each no longer than `longest`.
pub fn pieces(length: f64, longest: f64, most: u32) -> u32 {
    ((length / longest).ceil() as u32).clamp(1, most)
}

/// The level vector whose dot product with a level motion is the rise along a plane. A plane whose
/// normal rises by less than `least_rise` counts as only that steep.
#[inline(always)]
pub(crate) fn gradient(normal: DVec3, up: DVec3, least_rise: f64) -> DVec3 {
    flatten(normal, up) * (-1.0 / normal.dot(up).max(least_rise))
}

/// A level vector, raised or lowered into a plane. Its heading stays.
#[inline(always)]
pub(crate) fn along_plane(level: DVec3, normal: DVec3, up: DVec3, least_rise: f64) -> DVec3 {
    let into = level.dot(normal);
    // On level ground, nothing then waits for a division.
    if into == 0.0 {
        return level;
    }
    let rise = normal.dot(up);
    level - up * (into / if rise > least_rise { rise } else { least_rise })
}
