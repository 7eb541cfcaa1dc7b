//! A hull that follows a curved convex shape.

use std::collections::HashMap;

use glam::DVec3;

use super::hull::{CURVE_ERROR, Hull};
use crate::error::Error;

/// A shape that needs more points than this is followed less closely: a ball, from a radius of 0.8 m.
const MAX_POINTS: usize = 4096;

/// How far off an axis the corners of a flat face are looked for, in radians. It is more than the
/// rounding of an `f32` direction.
const TILT: f64 = 1e-5;

/// Faces whose normals' dot product is within this of zero meet at a right angle, but for rounding.
const SQUARE: f64 = 1e-3;

/// Adds the furthest point beyond each face and sharp edge, until none leaves out more than
/// [`CURVE_ERROR`].
pub(super) fn hull_of(
    support: &dyn Fn(DVec3) -> DVec3,
    around: fn(&[DVec3]) -> Result<Hull, Error>,
) -> Result<Hull, Error> {
    // The faces square to the axes are mostly the ones stood on, so they are made exactly flat.
    let seeds = (0..24).map(|seed| {
        let sign = |bit: usize| if (seed / 3) & bit == 0 { 1.0 } else { -1.0 };
        let [out, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(seed + turn) % 3]);
        out * sign(1) + (u * sign(2) + v * sign(4)) * TILT
    });
    let mut points: Vec<DVec3> = seeds.map(|way| support(way.normalize())).collect();
    // Those may all lie in one plane, as on a thin slab set askew.
    if let Some(across) = thinnest_way(&points) {
        points.extend([support(across), support(-across)]);
    }
    loop {
        let hull = around(&points)?;
        let beyond =
            hull.planes.iter().copied().chain(rim_planes(&hull)).map(|(normal, distance)| {
                let point = support(normal);
                (point.dot(normal) - distance, point)
            });
        let mut beyond: Vec<_> = beyond.filter(|&(gap, _)| gap > CURVE_ERROR).collect();
        if beyond.is_empty() || points.len() >= MAX_POINTS {
            return Ok(hull);
        }
        beyond.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Neighbouring faces often want nearly the same point, so only the worse half is served.
        let room = (MAX_POINTS - points.len()).min(beyond.len().div_ceil(2));
        points.extend(beyond[..room].iter().map(|&(_, point)| point));
    }
}

/// A plane across each edge that is sharper than a right angle. Both faces of a thin lens may be near
/// its surface while its rim is far beyond their edge.
fn rim_planes(hull: &Hull) -> Vec<(DVec3, f64)> {
    let (vertices, mut open, mut planes) = (&hull.mesh.vertices, HashMap::new(), Vec::new());
    for &[i, j, k] in &hull.mesh.triangles {
        let [a, b, c] = [i, j, k].map(|index| vertices[index as usize]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        for (from, to) in [(i, j), (j, k), (k, i)] {
            let other = open.insert((from.min(to), from.max(to)), normal);
            let sharp = other.filter(|other| other.dot(normal) < -SQUARE);
            if let Some(out) = sharp.and_then(|other| (other + normal).try_normalize()) {
                planes.push((out, vertices.iter().map(|at| at.dot(out)).fold(f64::MIN, f64::max)));
            }
        }
    }
    planes
}

/// The normal of the widest triangle that has the first point as a corner.
fn thinnest_way(points: &[DVec3]) -> Option<DVec3> {
    let arms = || points.iter().map(|&point| point - points[0]);
    let normals = arms().flat_map(|a| arms().map(move |b| a.cross(b)));
    normals.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.try_normalize()
}
