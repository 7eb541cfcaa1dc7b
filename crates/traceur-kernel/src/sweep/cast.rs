//! One sweep over a neighbourhood: cull, then faces, then the edges that could still come first.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::closest::nearest_to_edges;
use super::cull::{Kept, Primitive, ROUNDING};
use super::edges::sweep_edges;
use super::faces::sweep_faces;
use super::ignore::Key;
use super::lanes::{LANES, Real, Triangles, Vector, first_lanes, set_lanes};
use super::{Capsule, Cast, Hit, PARALLEL, SKIN};
use crate::math::direction;
use crate::world::Part;

/// An edge beats a face only if it is met this much sooner, in metres. In a flat floor they tie.
pub(super) const FACE_FIRST: f64 = 1e-9;

/// How squarely a one-way surface must face up, and be met, to count: the cosine of about 84°.
const ONE_WAY_FACING: f64 = 0.1;

/// A capsule this far into a one-way surface, in metres, is still on it: more than any graze.
pub(super) const ONE_WAY_DEPTH: f64 = 2.0 * SKIN;

/// A one-way edge that is met this squarely from above (the cosine of about 45°) also stops what does
/// not fall, since it may be a ridge in the ground that is walked on.
pub(super) const RIDGE: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub time: f64,
    pub primitive: u32,
    /// Which edge, or `None` for the face.
    pub edge: Option<u8>,
    pub point: DVec3,
    pub normal: DVec3,
}

struct Search<'a> {
    cast: &'a Cast<'a>,
    found: Kept<'a>,
    best: Option<Candidate>,
    /// An edge counts only if it is met by this time, which is just before the first face.
    deadline: f64,
}

/// What one convex part does to a capsule's sweep, as far as a closed form can tell.
pub(super) enum Outcome {
    Missed,
    /// For a box, the candidate's `primitive` is the number of a face.
    Met(Candidate),
    /// Only its triangles can tell.
    Unsure,
}

/// Where the start of a capsule's axis comes within its radius of a plane that it starts in front of, to the bit as
/// `sweep_faces` has it. It gives nothing unless the capsule would sink in by `slack`.
#[inline(always)]
pub(super) fn meet_face(
    capsule: &Capsule,
    motion: DVec3,
    slack: f64,
    normal: DVec3,
    corner: DVec3,
) -> Option<Candidate> {
    let (height, closing) = (-normal.dot(corner - capsule.start), -normal.dot(motion));
    let time = (height - capsule.radius) * (1.0 / closing);
    // By twice the kernel's limit, so that rounding never sets the two at odds.
    let approaches =
        (closing > 0.0) & (closing * closing > 4.0 * PARALLEL * PARALLEL * motion.length_squared());
    if !(approaches & (height > 0.0) & (height - closing <= capsule.radius - slack) & (time <= 1.0))
    {
        return None;
    }
    let travel = motion * if time > 0.0 { time } else { 0.0 };
    let point = capsule.start + (DVec3::ZERO + travel - normal * (height + normal.dot(travel)));
    Some(Candidate { time, primitive: 0, edge: None, point, normal })
}

/// What settles a tie, whatever the order of the gather.
pub(super) fn key_of(found: Kept<'_>, candidate: &Candidate) -> (Key, Option<u8>) {
    let primitive = &found.primitives[candidate.primitive as usize];
    let part = &found.parts[primitive.part as usize];
    ((part.id, part.index, primitive.index), candidate.edge)
}

/// Whether a one-way surface is met on a side that holds.
pub(super) fn faces_up(found: Kept<'_>, candidate: &Candidate, up: DVec3) -> bool {
    let primitive = &found.primitives[candidate.primitive as usize];
    let ([a, b, c], is_sheet) =
        (primitive.corners, found.parts[primitive.part as usize].polyhedron().is_none());
    let outward = (b - a).cross(c - a).normalize_or_zero();
    candidate.normal.dot(up) > ONE_WAY_FACING && (is_sheet || outward.dot(up) > ONE_WAY_FACING)
}

impl Search<'_> {
    #[inline(always)]
    fn offer(&mut self, candidate: Candidate) {
        let rests = self.cast.rests_on(&candidate);
        let sooner = self.best.is_none_or(|best| match rests == self.cast.rests_on(&best) {
            true => {
                candidate.time < best.time
                    || (candidate.time == best.time
                        && key_of(self.found, &candidate) < key_of(self.found, &best))
            }
            false => rests,
        });
        let primitive = &self.found.primitives[candidate.primitive as usize];
        if sooner
            && (!self.found.parts[primitive.part as usize].body.surface.one_way
                || self.lands_on(&candidate))
        {
            self.best = Some(candidate);
            if candidate.edge.is_none() {
                self.deadline = match rests {
                    true => f64::NEG_INFINITY,
                    false => candidate.time - FACE_FIRST / self.cast.length,
                };
            }
        }
    }

    /// Whether a primitive lies behind the plane of the face that is met first, so that none of its edges comes sooner.
    #[inline(always)]
    fn is_hidden(&self, primitive: u32) -> bool {
        let Some(Candidate { point, normal, .. }) = self.best else { return false };
        let primitive = &self.found.primitives[primitive as usize];
        let [a, b, c] = primitive.corners;
        let height =
            DVec3::new((a - point).dot(normal), (b - point).dot(normal), (c - point).dot(normal))
                .max_element();
        height + self.found.parts[primitive.part as usize].rounding <= ROUNDING
    }

    /// Whether a one-way surface stops this sweep: it must come from above, onto the outside.
    #[cold]
    fn lands_on(&self, candidate: &Candidate) -> bool {
        let (up, capsule) = (self.cast.up, &self.cast.capsule);

        let lowest = capsule.axis.dot(up).min(0.0) - capsule.radius;
        let above_surface =
            -(candidate.point - capsule.start).dot(candidate.normal) - capsule.radius;
        let is_outside = above_surface >= -ONE_WAY_DEPTH;
        let from_above = match candidate.edge {
            None => is_outside,
            Some(_) => {
                let lands = self.cast.motion.dot(up) < 0.0 || candidate.normal.dot(up) > RIDGE;
                (candidate.point - capsule.start).dot(up) <= lowest + ONE_WAY_DEPTH
                    || is_outside && lands
            }
        };
        from_above && faces_up(self.found, candidate, up)
    }

    #[inline(always)]
    fn faces<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        mut bits: u64,
        edge_queue: &mut Vec<(f64, u32)>,
    ) {
        let (cast, primitives) = (self.cast, self.found.primitives);
        while bits != 0 {
            // Spare lanes repeat the first.
            let (mut places, count) =
                ([first + bits.trailing_zeros() as usize; LANES], bits.count_ones());
            for place in &mut places {
                *place = if bits == 0 { *place } else { first + bits.trailing_zeros() as usize };
                bits &= bits.wrapping_sub(1);
            }
            let used = first_lanes(LANES.min(count as usize));
            let triangles =
                Triangles::load(simd, cast.capsule.start, LANES, |lane| &primitives[places[lane]]);
            let hits = sweep_faces(simd, cast, &triangles);
            for lane in set_lanes(hits.hit & used) {
                let lane = lane % LANES;
                let (time, normal) = (hits.time.as_array()[lane], hits.normal.lane(lane));
                let leader = if hits.far_end_leads.to_bitmask() >> lane & 1 == 1 {
                    cast.capsule.axis
                } else {
                    DVec3::ZERO
                };
                let travel = cast.motion * time.max(0.0);
                let height = hits.distance.as_array()[lane] + normal.dot(travel);
                let point = cast.capsule.start + (leader + travel - normal * height);
                self.offer(Candidate {
                    time,
                    primitive: places[lane] as u32,
                    edge: None,
                    point,
                    normal,
                });
            }
            // A ray has no thickness to meet a triangle's edge with, but it can meet a round shape.
            let edged =
                if cast.capsule.radius > 0.0 { u64::MAX } else { !triangles.has_face.to_bitmask() };
            let in_time = hits.earliest.simd_le(self.deadline).to_bitmask();
            let lanes = hits.try_edges & edged & in_time & used;
            if lanes != 0 {
                let earliest = hits.earliest_edge(simd, cast, &triangles);
                for lane in set_lanes(lanes & earliest.simd_le(self.deadline).to_bitmask()) {
                    edge_queue
                        .push((earliest.as_array()[lane % LANES], places[lane % LANES] as u32));
                }
            }
        }
    }

    #[inline(always)]
    fn edges<S: Simd>(&mut self, simd: S, queue: &mut [(f64, u32)]) {
        let (cast, found, mut latest) = (self.cast, self.found, self.deadline);
        // The nearest come first, so that an edge which is met spares all that lie behind it.
        if queue.len() > 2 {
            queue.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
        for &(earliest, at) in &*queue {
            if (earliest - latest.max(0.0)) * cast.length > ROUNDING {
                continue;
            }
            let Primitive { corners: [a, b, c], part, .. } = found.primitives[at as usize];
            let rounding = found.parts[part as usize].rounding;
            let corners = Vector::of(simd, [a, b, c, a]);
            let (from, edge) = (
                corners - Vector::splat(simd, cast.capsule.start),
                Vector::of(simd, [b, c, a, b]) - corners,
            );
            let time = sweep_edges(simd, cast, from, edge, Real::splat(simd, rounding));
            let met = time.simd_le(latest);
            let lanes = met.to_bitmask() & first_lanes(3);
            if lanes == 0 {
                continue;
            }
            let travel = Vector::splat(simd, cast.motion)
                * (met & time.simd_gt(0.0)).select(time, Real::splat(simd, 0.0));
            let nearest = nearest_to_edges(simd, cast.capsule.axis, from - travel, edge);
            for lane in set_lanes(lanes) {
                // A capsule that starts deep inside can meet a buried feature while it moves away,
                // and one that runs along an edge within its skin meets the end without closing on it.
                let Some(normal) = direction(nearest.gap.lane(lane))
                    .filter(|normal| normal.dot(cast.motion) < -0.5 * PARALLEL * cast.length)
                else {
                    continue;
                };
                self.offer(Candidate {
                    time: time.as_array()[lane],
                    primitive: at,
                    edge: Some(lane as u8),
                    point: cast.capsule.start
                        + (nearest.point.lane(lane) + travel.lane(lane) + normal * rounding),
                    normal,
                });
            }
            latest = self.best.map_or(latest, |best| best.time.min(latest));
        }
    }
}

/// The first of these that the cast meets, of those that have a bit in `among`. What is `known` to be met is the last of them.
#[inline(always)]
pub(super) fn first_hit<S: Simd>(
    simd: S,
    found: Kept<'_>,
    among: u64,
    cast: &Cast,
    known: Option<Candidate>,
    queue: &mut Vec<(f64, u32)>,
) -> Option<Candidate> {
    let mut search = Search { cast, found, best: None, deadline: 1.0 };
    let count = found.primitives.len() - usize::from(known.is_some());
    let known = known.map(|known| Candidate { primitive: count as u32, ..known });
    if let Some(face) = known.filter(|known| known.edge.is_none()) {
        search.offer(face);
    }
    for first in (0..count).step_by(64) {
        search.faces(simd, first, among & u64::MAX >> (first + 64).saturating_sub(count), queue);
    }
    if !queue.is_empty() {
        queue.retain(|&(earliest, at)| earliest <= search.deadline && !search.is_hidden(at));
        search.edges(simd, queue);
    }
    if let Some(edge) = known.filter(|known| known.edge.is_some() && known.time <= search.deadline)
    {
        search.offer(edge);
    }

    search.best
}

#[inline(always)]
pub(super) fn hit_of(part: &Part, best: &Candidate) -> Hit {
    Hit {
        fraction: if best.time > 0.0 { best.time } else { 0.0 },
        point: best.point,
        normal: best.normal,
        body: part.id,
        surface: part.body.surface,
        on_edge: best.edge.is_some() && part.rounding == 0.0,
        is_character: part.is_character(),
        is_dynamic: part.body.is_dynamic(),
        conveys: part.body.conveys,
        moved: part.body.moved(),
    }
}
