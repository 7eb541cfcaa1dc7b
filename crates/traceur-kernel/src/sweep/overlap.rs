//! What a volume at rest overlaps.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::apart::apart;
use super::axes::Local;
use super::closest::nearest_to_triangles;
use super::cull::Primitive;
use super::ignore::{WHOLE_PART, is_ignored};
use super::lanes::{LANES, Real, Triangles, Vector, first_lanes, set_lanes};
use super::neighbourhood::Neighbourhood;
use super::prism::Prism;

use super::{Capsule, Overlap, Wanted};
use crate::math::{NO_LENGTH, direction};
use crate::world::{Aabb, Part};

/// A prism that is no further into something than this, in metres, only touches it: flat sides that are flush differ by rounding.
const TOUCHING: f64 = 1e-8;

/// Visits every overlap, in no fixed order. The neighbourhood covers the capsule.
#[inline(always)]
pub(super) fn each_overlap<S: Simd>(
    simd: S,
    near: &Neighbourhood,
    capsule: &Capsule,
    wanted: Wanted,
    kept: &[Primitive],
    visit: &mut dyn FnMut(&Part, Overlap),
) {
    let found = &near.found;
    for chunk in kept.chunks(LANES) {
        let triangles = Triangles::load(simd, capsule.start, chunk.len(), |lane| &chunk[lane]);
        let (start, axis) = (Vector::splat(simd, DVec3::ZERO), Vector::splat(simd, capsule.axis));
        if apart(&triangles, start - triangles.a, axis, capsule.radius)
            .clearance
            .simd_gt(0.0)
            .all_true()
        {
            continue;
        }
        let (nearest, pierces) = nearest_to_triangles(simd, capsule.axis, &triangles);
        let mut reach = [0.0; LANES];
        for (reach, primitive) in reach.iter_mut().zip(chunk) {
            *reach = capsule.radius + found.parts[primitive.part as usize].rounding;
        }
        let wide_reach = Real::load_array(simd, reach);
        let touching = (pierces | nearest.squared.simd_lt(wide_reach * wide_reach)).to_bitmask();
        for lane in set_lanes(touching & first_lanes(chunk.len())) {
            let primitive = &chunk[lane];
            let part = &found.parts[primitive.part as usize];
            let (gap, distance) = (nearest.gap.lane(lane), nearest.squared.as_array()[lane].sqrt());
            let overlap = if distance > NO_LENGTH && !pierces.test(lane) {
                overlap(part, primitive.index, gap / distance, reach[lane] - distance, false)
            } else if part.polyhedron().is_some() {
                out_of_polyhedron(part, capsule).0
            } else {
                let (normal, depth) =
                    out_of_sheet(capsule, triangles.normal.lane(lane), primitive.corners);
                overlap(part, primitive.index, normal, depth + reach[lane], true)
            };
            // Seen from inside, a polyhedron's faces point the wrong way.
            if overlap.buried || !holds_axis(part, capsule) {
                visit(part, overlap);
            }
        }
    }

    for part in &found.parts {
        if wanted.takes(part)
            && holds_axis(part, capsule)
            && !is_ignored(&near.ignored, part, WHOLE_PART)
        {
            visit(part, out_of_polyhedron(part, capsule).0);
        }
    }
}

/// The same for a prism.
#[inline(always)]
pub(super) fn each_overlap_of_prism<S: Simd>(
    simd: S,
    near: &Neighbourhood,
    prism: &Prism,

    wanted: Wanted,
    kept: &[Primitive],
    visit: &mut dyn FnMut(&Part, Overlap),
) {
    let found = &near.found;
    let holding = |part: &Part| {
        part.bounds
            .contains(&Aabb::around([prism.center]))
            .then(|| prism_out_of_polyhedron(part, prism))?
    };
    for chunk in kept.chunks(LANES) {
        let primitive = |lane: usize| &chunk[lane.min(chunk.len() - 1)];
        let part = |lane: usize| &found.parts[primitive(lane).part as usize];
        let triangles = Triangles::load(simd, prism.center, chunk.len(), primitive);
        let rounding = Real::load_array(simd, [0, 1, 2, 3].map(|lane| part(lane).rounding));
        let (normal, gap) = Local::new(simd, prism, &triangles, rounding).parting(simd, prism);
        for lane in set_lanes(gap.simd_lt(-TOUCHING).to_bitmask() & first_lanes(chunk.len())) {
            let (part, depth) = (part(lane), -gap.as_array()[lane]);
            if holding(part).is_none() {
                let normal = prism.axes * normal.lane(lane) + 0.0;
                visit(
                    part,
                    overlap(
                        part,
                        primitive(lane).index,
                        normal,
                        depth,
                        depth > prism.radius + part.rounding,
                    ),
                );
            }
        }
    }
    for part in found.parts.iter().filter(|part| wanted.takes(part)) {
        if let Some(overlap) = holding(part)
            && !is_ignored(&near.ignored, part, WHOLE_PART)
        {
            visit(part, overlap);
        }
    }
}

/// The shortest way out through one face, if the prism's centre is inside.
fn prism_out_of_polyhedron(part: &Part, prism: &Prism) -> Option<Overlap> {
    let (shape, pose) = (part.polyhedron()?, &part.pose);
    let (center, mut inside, mut best) =
        (pose.to_local(prism.center), true, (DVec3::Y, f64::INFINITY));
    shape.planes(|normal, distance| {
        let (under, normal) = (distance - normal.dot(center), pose.rotation * normal);
        inside &= under >= 0.0;
        if inside && under + prism.reach(normal) < best.1 {
            best = (normal, under + prism.reach(normal));
        }
    });
    inside.then(|| overlap(part, WHOLE_PART, best.0, best.1, true))
}

pub(super) fn overlap(part: &Part, index: u32, normal: DVec3, depth: f64, buried: bool) -> Overlap {
    let index = if part.polyhedron().is_some() { WHOLE_PART } else { index };
    Overlap {
        normal,
        depth,
        body: part.id,
        key: (part.id, part.index, index),
        buried,
        moving: part.body.moved(),
    }
}

/// The way out for an axis that meets a sheet, to the side that holds more of it; and how far the
/// rest lies behind.
fn out_of_sheet(capsule: &Capsule, normal: DVec3, [a, b, c]: [DVec3; 3]) -> (DVec3, f64) {
    if normal == DVec3::ZERO {
        // Two segments part at right angles to both.
        let lines = [direction(capsule.axis), direction(b - a).or(direction(c - a))];
        let across = lines[0].zip(lines[1]).and_then(|(own, other)| direction(own.cross(other)));
        let beside = lines[0].or(lines[1]).map(|line| line.any_orthonormal_vector());
        return (across.or(beside).unwrap_or(DVec3::Y), 0.0);
    }
    let corner = a - capsule.start;
    let (start, end) = (-normal.dot(corner), normal.dot(capsule.axis - corner));
    if start + end >= 0.0 { (normal, -start.min(end)) } else { (-normal, start.max(end)) }
}

/// Whether the start of the axis is inside a polyhedron. If any other point is, a face is pierced.
#[inline]
fn holds_axis(part: &Part, capsule: &Capsule) -> bool {
    (part.bounds.min.cmple(capsule.start) & capsule.start.cmple(part.bounds.max)).all()
        && part.polyhedron().is_some()
        && out_of_polyhedron(part, capsule).1
}

/// The shortest way out through one face, and whether the start of the axis is inside.
fn out_of_polyhedron(part: &Part, capsule: &Capsule) -> (Overlap, bool) {
    let (mut way, mut clearance, mut inside) = (DVec3::Y, f64::NEG_INFINITY, true);
    if let (Some(shape), pose) = (part.polyhedron(), &part.pose) {
        let (start, axis) =
            (pose.to_local(capsule.start), pose.rotation.conjugate() * capsule.axis);
        shape.planes(|normal, distance| {
            let height = normal.dot(start) - distance;
            inside &= height <= 0.0;
            let lowest = height + normal.dot(axis).min(0.0);
            if lowest > clearance {
                (way, clearance) = (normal, lowest);
            }
        });
        way = pose.rotation * way;
    }
    (overlap(part, WHOLE_PART, way, capsule.radius - clearance, true), inside)
}
