//! A query against a box. Being convex, it is often missed, or met on a face or an edge, with no need of its triangles.

use glam::DVec3;

use super::cast::{Candidate, FACE_FIRST, Outcome, meet_face};
use super::cull::{ROUNDING, Sink};
use super::faces::LEAD;
use super::swept::{Culled, Swept};
use super::{Cast, PARALLEL, SKIN};
use crate::world::Part;
use crate::world::cluster::{TINY, set_lanes};

/// Each face's outward direction, and two along it that wind anticlockwise.
const FACES: [[DVec3; 3]; 6] = [
    [DVec3::X, DVec3::Y, DVec3::Z],
    [DVec3::Y, DVec3::Z, DVec3::X],
    [DVec3::Z, DVec3::X, DVec3::Y],
    [DVec3::NEG_X, DVec3::Y, DVec3::NEG_Z],
    [DVec3::NEG_Y, DVec3::Z, DVec3::NEG_X],
    [DVec3::NEG_Z, DVec3::X, DVec3::NEG_Y],
];

/// A contact this far from an edge's ends and from the faces beside it, in metres, is with that edge alone.
const WELL_INSIDE: f64 = 1e-3;

/// A capsule that is no further into a box than this, in metres, is outside it.
const OUTSIDE: f64 = 2.0 * SKIN;

/// The normal of a face, and its middle.
#[inline(always)]
pub(super) fn face_of(part: &Part, half: DVec3, face: usize) -> (DVec3, DVec3) {
    let normal = part.axes.col(face % 3) * if face < 3 { 1.0 } else { -1.0 } + 0.0;
    (normal, part.pose.position + normal * half[face % 3])
}

/// The index of a face's first triangle.
pub(super) fn index_of(face: u32) -> u32 {
    face % 3 * 4 + face / 3 * 2
}

#[inline(always)]
pub(super) fn meet(cast: &Cast, part: &Part, half: DVec3) -> Outcome {
    let Cast { capsule, motion, .. } = cast;
    let (start, axis, way) =
        (part.own(capsule.start - part.pose.position), part.own(capsule.axis), part.own(*motion));
    // Mirrored, so that it starts where no coordinate is negative.
    let mirror = DVec3::ONE.copysign(start);
    let (gaps, axis, way) = (start.abs() - half, axis * mirror, way * mirror);
    if (gaps + axis.min(DVec3::ZERO) + way.min(DVec3::ZERO)).max_element()
        > capsule.radius - cast.slack() + ROUNDING
    {
        return Outcome::Missed;
    }
    // Its distance from a convex shape never falls again once it has stopped falling.
    let (outward, outside) =
        (gaps.max(DVec3::ZERO), (capsule.radius - OUTSIDE).max(0.5 * capsule.radius));
    if outward.length_squared() > outside * outside
        && outward.dot(way) >= -0.5 * PARALLEL * cast.length * outside
        && outward.dot(axis) >= -0.5 * LEAD * outside
    {
        return Outcome::Missed;
    }
    if part.body.surface.one_way {
        return Outcome::Unsure;
    }
    let (nearest, furthest) = (gaps.min_position(), gaps.max_position());
    let gap = gaps[furthest];
    if gap >= outside && axis[furthest] >= -0.5 * LEAD {
        let face = furthest + if mirror[furthest] < 0.0 { 3 } else { 0 };
        let (normal, middle) = face_of(part, half, face);
        if let Some(met) = meet_face(capsule, *motion, cast.slack(), normal, middle)
            && (gaps + half + way * met.time.max(0.0)).abs().cmple(half + FACE_FIRST).bitmask()
                | 1 << furthest
                == 0b111
        {
            return Outcome::Met(Candidate { primitive: face as u32, ..met });
        }
    }
    meet_edge(cast, part, &Corner { gaps, axis, way, mirror, half }, nearest)
}

/// A sweep in a box's space, mirrored and taken from the nearest corner.
struct Corner {
    gaps: DVec3,
    axis: DVec3,
    way: DVec3,
    mirror: DVec3,
    half: DVec3,
}

/// Tries the edge that runs from that corner along an axis. Seen along it, the start of the capsule's axis is a disc
/// that passes a point.
#[inline(always)]
fn meet_edge(cast: &Cast, part: &Part, corner: &Corner, along: usize) -> Outcome {
    let (across, radius) = (DVec3::ONE - DVec3::AXES[along], cast.capsule.radius);
    let (from, way) = (corner.gaps * across, corner.way * across);
    let (speed, closing) = (way.length_squared(), -from.dot(way));
    // The plane through the edge that faces the way where the two are nearest.
    let facing = (from + way * (closing / (speed + TINY)).clamp(0.0, 1.0)).max(DVec3::ZERO);
    let clear = facing.dot(from) + facing.dot(way).min(0.0) + facing.dot(corner.axis).min(0.0);
    // An edge has no slack: a body that had crept onto a low lip would be stood on it with no step.
    let (reach, core) = (radius + ROUNDING, radius - cast.graze - ROUNDING);
    if clear > 0.0 && clear * clear > reach * reach * facing.length_squared() {
        return Outcome::Missed;
    }
    let (squared, outside) = (from.length_squared(), from.length_squared() - radius * radius);
    let enters = core > OUTSIDE
        && squared > (radius - OUTSIDE) * (radius - OUTSIDE)
        && closing > WELL_INSIDE * cast.length * radius
        && closing * closing > speed * (squared - core * core);
    if !enters {
        return Outcome::Unsure;
    }
    let time = outside / (closing + (closing * closing - speed * outside).sqrt());
    let then = corner.gaps + corner.way * time.max(0.0);
    let (beyond, is_beside) = (
        then * across,
        (then[along] + corner.half[along]).abs() <= corner.half[along] - WELL_INSIDE,
    );
    let normal = beyond / beyond.length();
    let is_sure = time <= 1.0
        && is_beside
        && beyond.cmpge(across * WELL_INSIDE).all()
        && normal.dot(corner.axis) >= -0.5 * LEAD;
    if !is_sure {
        return Outcome::Unsure;
    }
    let point = part.pose.position + part.axes * ((then - beyond + corner.half) * corner.mirror);
    Outcome::Met(Candidate {
        time,
        primitive: along as u32,
        edge: Some(0),
        point,
        normal: part.axes * (normal * corner.mirror) + 0.0,
    })
}

/// Lists the triangles that a way may touch. It is in the box's own space.
#[inline(always)]
pub(super) fn list(way: &Swept<impl Culled>, half: DVec3, sink: &mut Sink<'_>) {
    let (start, radius) = way.volume.core();
    let (all, reach) = (start.swept(way.motion), radius - way.slack + ROUNDING);
    let beyond = (all.min - half).max(-half - all.max);
    if beyond.max_element() > reach
        || beyond.max(DVec3::ZERO).length_squared() > (radius + ROUNDING) * (radius + ROUNDING)
    {
        return;
    }
    // From outside, a face that a round volume's core stays behind is hidden by others.
    let gap = (start.min - half).max(-half - start.max).max(DVec3::ZERO).length_squared();
    let is_outside = radius > OUTSIDE && gap > (radius - OUTSIDE) * (radius - OUTSIDE);
    let within = half - if is_outside { ROUNDING } else { reach };
    let ahead = (all.max.cmpge(within) & all.min.cmple(half + reach)).bitmask();
    let behind = (all.min.cmple(-within) & all.max.cmpge(-half - reach)).bitmask();
    for face in set_lanes((ahead | behind << 3).into()) {
        let [out, u, v] = FACES[face % FACES.len()];
        let (middle, u, v, index) = (out * half, u * half, v * half, index_of(face as u32));
        let (a, c) = (sink.placed(middle - u - v), sink.placed(middle + u + v));
        sink.push(index, [a, sink.placed(middle + u - v), c]);
        sink.push(index + 1, [a, c, sink.placed(middle - u + v)]);
    }
}
