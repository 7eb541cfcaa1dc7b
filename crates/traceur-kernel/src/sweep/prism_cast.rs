//! One sweep of a prism over a neighbourhood: cull, then the faces that it meets squarely, then the rest by separating axes.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::axes::{Local, Way, touched_point};
use super::cast::{Candidate, FACE_FIRST, ONE_WAY_DEPTH, RIDGE, faces_up, hit_of, key_of};
use super::cull::Kept;
use super::lanes::{LANES, Real, TINY, Triangles, Vector, first_lanes, set_lanes, within_triangle};
use super::prism::Prism;

use super::{Cast, Hit, PARALLEL};
use crate::tuning::BodyShape;

/// Every sweep passes what it would sink less than this into, in metres: more than rounding, far from the origin too.
const LEAST_GRAZE: f64 = 1e-7;

/// A side or end of the prism lies flat against a face that it is tilted from by less than this, as a sine.
const FLUSH: f64 = 1e-6;

/// Normals whose dot product is above this (26°) are of one surface, which a graze has turned a little.
const SAME_SURFACE: f64 = 0.9;

/// A contact whose normal is this near a triangle's, as a cosine, is with its face.
const ON_FACE: f64 = 1.0 - 1e-12;

struct Search<'a> {
    cast: &'a Cast<'a>,
    prism: &'a Prism,
    found: Kept<'a>,
    /// With the time that it is ranked by. It has no point yet, unless the faces gave it.
    best: Option<(f64, Candidate, bool)>,
}

impl Search<'_> {
    #[inline(always)]
    fn offer(&mut self, rank: f64, candidate: Candidate, has_point: bool) {
        let sooner = self.best.is_none_or(|(best_rank, best, _)| {
            rank < best_rank
                || rank == best_rank && key_of(self.found, &candidate) < key_of(self.found, &best)
        });
        let part = self.found.primitives[candidate.primitive as usize].part;
        if sooner
            && (!self.found.parts[part as usize].body.surface.one_way || self.lands_on(&candidate))
        {
            self.best = Some((rank, candidate, has_point));
        }
    }

    /// Whether a one-way surface stops this sweep: it must come from above, onto the outside.
    #[cold]
    fn lands_on(&self, candidate: &Candidate) -> bool {
        let (&Cast { up, motion, .. }, normal) = (self.cast, candidate.normal);
        let is_outside = -motion.dot(normal) * candidate.time >= -ONE_WAY_DEPTH;
        let lands = candidate.edge.is_none() || motion.dot(up) < 0.0 || normal.dot(up) > RIDGE;
        is_outside && lands && faces_up(self.found, candidate, up)
    }

    /// Meets each face that is under the point of the prism nearest to it, and queues the others that it comes near.
    #[inline(always)]
    fn faces<S: Simd>(&mut self, simd: S, queue: &mut Vec<(f64, u32)>) {
        let (cast, prism, found) = (self.cast, self.prism, self.found);
        let (one, motion) = (Real::splat(simd, 1.0), Vector::splat(simd, cast.motion));
        for (chunk, first) in found.primitives.chunks(LANES).zip((0..).step_by(LANES)) {
            let triangles = Triangles::load(simd, prism.center, chunk.len(), |lane| &chunk[lane]);
            let height = -triangles.normal.dot(triangles.a);
            let normal = triangles.normal * height.simd_lt(0.0).select(-one, one);
            let own = prism.own_lanes(simd, normal);
            let (gap, closing) = (height.abs() - prism.reach_lanes(own).0, -normal.dot(motion));
            let gets_near = (gap - closing.max(0.0)).simd_le(-cast.slack()) | !triangles.has_face;
            let approaches = triangles.has_face
                & closing.simd_gt(PARALLEL * cast.length)
                & gap.simd_ge(-prism.radius);
            let time = approaches.select(gap / approaches.select(closing, one), -one / TINY);

            let leader = leader(prism, own, cast.graze);
            let leader = Vector::splat(simd, prism.axes.x_axis) * leader.x
                + Vector::splat(simd, prism.axes.y_axis) * leader.y
                + Vector::splat(simd, prism.axes.z_axis) * leader.z;
            let from_corner = leader + motion * time.max(0.0) - triangles.a;
            let [for_b, for_c] = triangles.weights();
            let touches = (approaches
                & within_triangle(from_corner.dot(for_b), from_corner.dot(for_c)))
            .to_bitmask();
            for lane in
                set_lanes((gets_near & time.simd_le(1.0)).to_bitmask() & first_lanes(chunk.len()))
            {
                let time = time.as_array()[lane];
                if touches >> lane & 1 == 0 {
                    queue.push((time, first + lane as u32));
                    continue;
                }
                let normal = normal.lane(lane) + 0.0;
                let at = leader.lane(lane) + cast.motion * time.max(0.0);
                let point = prism.center + (at - normal * normal.dot(from_corner.lane(lane)));
                self.offer(
                    time,
                    Candidate { time, primitive: first + lane as u32, edge: None, point, normal },
                    true,
                );
            }
        }
    }

    #[inline(always)]
    fn rest<S: Simd>(&mut self, simd: S, queue: &[(f64, u32)], deadline: f64) {
        let (cast, prism, found) = (self.cast, self.prism, self.found);
        let own_motion = prism.own(cast.motion);
        for chunk in queue.chunks(LANES) {
            let primitive =
                |lane: usize| &found.primitives[chunk[lane.min(chunk.len() - 1)].1 as usize];
            let triangles = Triangles::load(simd, prism.center, chunk.len(), primitive);
            let rounding = Real::load_array(
                simd,
                [0, 1, 2, 3].map(|lane| found.parts[primitive(lane).part as usize].rounding),
            );
            // Round shapes have no seams to be forgiven.
            let graze = rounding
                .simd_gt(0.0)
                .select(Real::splat(simd, cast.slack()), Real::splat(simd, cast.graze))
                .max(LEAST_GRAZE);
            let local = Local::new(simd, prism, &triangles, rounding);
            let way = Way {
                motion: Vector::splat(simd, own_motion),
                length: cast.length,
                graze,
                deadline,
            };
            let times = local.sweep(simd, prism, &way);
            let met = times.open(deadline).to_bitmask() & first_lanes(chunk.len());
            let inside = met & times.enter.simd_lt(0.0).to_bitmask();
            let parting = if inside != 0 { Some(local.parting(simd, prism)) } else { None };
            for lane in set_lanes(met) {
                let (time, own) = match &parting {
                    // What it is inside stops it only from going deeper.
                    Some((normal, gap)) if inside >> lane & 1 == 1 => {
                        let closing = -normal.lane(lane).dot(own_motion);
                        if closing <= PARALLEL * cast.length {
                            continue;
                        }
                        (gap.as_array()[lane].min(0.0) / closing, normal.lane(lane))
                    }
                    // The side of a seam may be touched first, but it is not what stops the prism.
                    _ => {
                        let [touch, enter] = [&times.touch_axis, &times.enter_axis]
                            .map(|it| -it.lane(lane).normalize());
                        (
                            times.touch.as_array()[lane],
                            if touch.dot(enter) > SAME_SURFACE { touch } else { enter },
                        )
                    }
                };
                if (1.0 - time) * -own.dot(own_motion) < cast.slack() {
                    continue;
                }
                let (normal, face) = (prism.axes * own + 0.0, triangles.normal.lane(lane));
                let (normal, edge, rank) = match normal.dot(face) {
                    along if along.abs() > ON_FACE => (face * along.signum() + 0.0, None, time),
                    _ => (normal, Some(0), time + FACE_FIRST / cast.length),
                };
                self.offer(
                    rank,
                    Candidate { time, primitive: chunk[lane].1, edge, point: DVec3::ZERO, normal },
                    false,
                );
            }
        }
    }
}

/// The point of a prism, less a graze, that is furthest against each unit normal of its own space. Of a side that lies
/// flat it is the middle, at the height of the lower end of the axis.
#[inline(always)]
fn leader<S: Simd>(prism: &Prism, normal: Vector<S>, graze: f64) -> Vector<S> {
    let (zero, one) = (Real::splat(normal.x.simd, 0.0), Real::splat(normal.x.simd, 1.0));
    let sign = Vector {
        x: normal.x.simd_gt(FLUSH).select(-one, normal.x.simd_lt(-FLUSH).select(one, zero)),
        y: normal.y.simd_gt(FLUSH).select(-one, normal.y.simd_lt(-FLUSH).select(one, zero)),
        z: normal.z.simd_gt(FLUSH).select(-one, normal.z.simd_lt(-FLUSH).select(one, zero)),
    };
    let unit = match prism.shape {
        BodyShape::Capsule => normal * -one,
        BodyShape::Box => sign,
        BodyShape::Cylinder => {
            let level = (normal.x * normal.x + normal.z * normal.z).sqrt();
            let scale = level.simd_gt(FLUSH).select(-one / (level + TINY), zero);
            Vector { y: sign.y, ..normal * scale }
        }
    };
    let end = sign.y.simd_gt(0.0).select(one, -one);
    Vector { x: sign.x * prism.half.x, y: end * prism.half.y, z: sign.z * prism.half.z }
        + unit * (one * (prism.radius - graze))
}

/// The first of these that the cast meets.
#[inline(always)]
pub(super) fn first_hit<S: Simd>(
    simd: S,
    found: Kept<'_>,
    cast: &Cast<'_>,
    prism: &Prism,
    queue: &mut Vec<(f64, u32)>,
) -> Option<Hit> {
    let mut search = Search { cast, prism, found, best: None };
    search.faces(simd, queue);
    let deadline = search.best.map_or(1.0, |best| best.0 - FACE_FIRST / cast.length);
    queue.retain(|&(earliest, _)| earliest <= deadline);
    if !queue.is_empty() {
        search.rest(simd, queue, deadline);
    }
    let (_, mut best, has_point) = search.best?;
    let primitive = &found.primitives[best.primitive as usize];
    let part = &found.parts[primitive.part as usize];
    if !has_point {
        let travel = cast.motion * best.time.max(0.0);
        let corners = primitive.corners.map(|corner| prism.own(corner - prism.center - travel));

        best.point = prism.center
            + (prism.axes * touched_point(simd, prism, corners)
                + travel
                + best.normal * part.rounding
                + 0.0);
    }

    Some(hit_of(part, &best))
}
