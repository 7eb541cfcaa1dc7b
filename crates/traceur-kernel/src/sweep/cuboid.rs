//! A query against a box. Being convex, it is often missed, or met on a face, with no need of its triangles.

use glam::DVec3;

use super::cast::{Candidate, meet_face};
use super::cull::{ROUNDING, Sink};
use super::faces::LEAD;
use super::swept::{Culled, Swept};
use super::{Cast, SKIN};
use crate::world::Part;
use crate::world::cluster::set_lanes;

/// Each face's outward direction, and two along it that wind anticlockwise.
const FACES: [[DVec3; 3]; 6] = [
    [DVec3::X, DVec3::Y, DVec3::Z],
    [DVec3::Y, DVec3::Z, DVec3::X],
    [DVec3::Z, DVec3::X, DVec3::Y],
    [DVec3::NEG_X, DVec3::Y, DVec3::NEG_Z],
    [DVec3::NEG_Y, DVec3::Z, DVec3::NEG_X],
    [DVec3::NEG_Z, DVec3::X, DVec3::NEG_Y],
];

/// A contact this far inside a face's sides, in metres, is with that face alone.
const WELL_INSIDE: f64 = 1e-3;

/// A capsule that is no further into a box than this, in metres, is outside it.
const OUTSIDE: f64 = 2.0 * SKIN;

/// What a box does to a capsule's sweep.
pub(super) enum Outcome {
    Missed,
    /// The candidate's `primitive` is the face's number.
    Met(Candidate),
    /// Only its triangles can tell.
    Unsure,
}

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
    let (ahead, behind) =
        (start + axis.min(DVec3::ZERO) - half, -half - start - axis.max(DVec3::ZERO));
    let beyond = (ahead + way.min(DVec3::ZERO)).max(behind - way.max(DVec3::ZERO));
    if beyond.max_element() > capsule.radius - cast.slack() + ROUNDING {
        return Outcome::Missed;
    }
    let gaps = ahead.max(behind);
    let gap = gaps.max_element();
    let face = ((ahead.cmpeq(DVec3::splat(gap)).bitmask()
        | behind.cmpeq(DVec3::splat(gap)).bitmask() << 3)
        .trailing_zeros()
        % 6) as usize;
    let (normal, middle) = face_of(part, half, face);
    if gap < (capsule.radius - OUTSIDE).max(0.5 * capsule.radius)
        || normal.dot(capsule.axis) < -0.5 * LEAD
        || part.body.surface.one_way
    {
        return Outcome::Unsure;
    }
    match meet_face(capsule, *motion, cast.slack(), normal, middle) {
        Some(met)
            if (start + way * met.time.max(0.0)).abs().cmple(half - WELL_INSIDE).bitmask()
                | 1 << (face % 3)
                == 0b111 =>
        {
            Outcome::Met(Candidate { primitive: face as u32, ..met })
        }
        _ => Outcome::Unsure,
    }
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
