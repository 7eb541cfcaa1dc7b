//! Finds the corners of the space that lies behind a set of planes. Lengths are in map units.

use glam::DVec3;

/// Half the side of the square that each face is cut from: far larger than any map.
const UNBOUNDED: f64 = (1 << 22) as f64;
/// Corners closer than this are one, and a brush thinner than this is flat.
const WELD: f64 = 1e-3;
/// A point this close to a plane is on it. Cutting so large a square leaves errors near 1e-9.
const ON_PLANE: f64 = 1e-7;
/// Corners are rounded to this, so that those on the editor's grid come out exact.
const GRID: f64 = 1.0 / (1 << 20) as f64;

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    point: DVec3,
    normal: DVec3,
}

impl Plane {
    /// The plane through points that run clockwise as seen from outside; `None` if they are in line.
    pub(crate) fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self { point: b, normal })
    }

    fn height_of(&self, point: DVec3) -> f64 {
        (point - self.point).dot(self.normal)
    }

    fn clip(&self, polygon: &[DVec3], kept: &mut Vec<DVec3>) {
        kept.clear();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.height_of(from), self.height_of(to));
            if start <= ON_PLANE {
                kept.push(from);
            }
            if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
    }
}

/// The corners, or `None` if the planes enclose no volume or leave it open.
pub(crate) fn corners(planes: &[Plane]) -> Option<Vec<DVec3>> {
    let mut corners: Vec<DVec3> = Vec::new();
    let mut scratch = Vec::new();
    for plane in planes {
        let (u, v) = plane.normal.any_orthonormal_pair();
        let square = [u + v, v - u, -u - v, u - v];
        let mut face = square.map(|way| plane.point + way * UNBOUNDED).to_vec();
        for other in planes {
            other.clip(&face, &mut scratch);
            std::mem::swap(&mut face, &mut scratch);
        }
        for corner in face {
            if corner.distance(plane.point) > UNBOUNDED / 2.0 {
                return None;
            }
            if corners.iter().all(|known| known.distance(corner) > WELD) {
                corners.push((corner / GRID).round() * GRID + DVec3::ZERO);
            }
        }
    }
    let has_depth = |plane: &Plane| corners.iter().any(|&c| plane.height_of(c) < -WELD);
    (corners.len() >= 4 && planes.iter().all(has_depth)).then_some(corners)
}

pub(crate) fn holds(planes: &[Plane], point: DVec3) -> bool {
    planes.iter().all(|plane| plane.height_of(point) < 0.0)
}

/// As [`holds`], and also on its faces, so that the seam between two brushes is no gap.
pub(crate) fn touches(planes: &[Plane], point: DVec3) -> bool {
    planes.iter().all(|plane| plane.height_of(point) < WELD)
}

/// The corners of what a brush fills at both of two offsets, if anything.
pub(crate) fn overlap(planes: &[Plane], offsets: [DVec3; 2]) -> Option<Vec<DVec3>> {
    let inner = planes.iter().map(|&Plane { point, normal }| {
        let [a, b] = offsets;
        Plane { point: point + if a.dot(normal) < b.dot(normal) { a } else { b }, normal }
    });
    corners(&Vec::from_iter(inner))
}

/// How far a ray goes before it enters the space behind the planes, if it starts outside and does.
pub(crate) fn entry_distance(planes: &[Plane], from: DVec3, direction: DVec3) -> Option<f64> {
    let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
    for plane in planes {
        let (height, approach) = (plane.height_of(from), -plane.normal.dot(direction));
        if approach > 0.0 {
            enter = enter.max(height / approach);
        } else if approach < 0.0 {
            leave = leave.min(height / approach);
        } else if height > 0.0 {
            return None;
        }
    }
    (0.0..=leave).contains(&enter).then_some(enter)
}
