//! The triangle that the body last stood on. While a query stays over it, all that lies beneath and
//! beside it is known to have no say, and the triangle itself takes a few multiplications.

use glam::DVec3;

use super::cast::Candidate;
use super::{Capsule, Cast, Filter, Hit, Neighbourhood, PARALLEL, SLACK, Volume};
use crate::world::{Aabb, Gathered, Primitive};

/// A corner this near a plane, in metres, is in it. It is a tenth of what the motor takes for nothing.
const IN_PLANE: f64 = 1e-10;

/// What is this far under the plane, in metres, is never touched; nor does what reaches no further over a side.
const CLEAR: f64 = 1e-3;

/// A contact stays this far inside the triangle, in metres and in radii, so that a capsule sunk by half
/// the slack touches no neighbour.
const INSIDE: [f64; 2] = [0.008, 0.005];

/// The capsule's axis rises from the plane by at least this share of its length, so that only its
/// lower end is near.
const UPRIGHT: f64 = 0.25;

/// With no more primitives than this at hand, all are judged at once, and the cull may be spared too.
const FEW: usize = 6;

/// It holds for one gather of a neighbourhood.
#[derive(Clone, Debug)]
pub(super) struct Support {
    pub primitive: u32,
    normal: DVec3,
    corner: DVec3,
    /// For each side, the unit direction inward and its distance from `corner`.
    sides: [(DVec3, f64); 3],
    /// Of the first 64 primitives, those that have been judged, and those that have no say.
    judged: u64,
    harmless: u64,
}

impl Support {
    /// `normal` is as the kernel gave it for a hit on the primitive's face.
    fn new(found: &Gathered, primitive: u32, normal: DVec3) -> Self {
        let [a, b, c] = found.primitives[primitive as usize].corners;
        let wound = normal * normal.dot((b - a).cross(c - a)).signum();
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| {
            let inward = wound.cross(to - from).normalize();
            (inward, inward.dot(from - a))
        });
        let mut support = Self { primitive, normal, corner: a, sides, judged: 0, harmless: 0 };
        let count = found.primitives.len();
        for at in (0..count as u32).take_while(|_| count <= FEW) {
            support.spares(found, at);
        }
        support
    }

    /// Whether a query that [`Self::meet`] answers need not look at this primitive.
    #[inline]
    pub(super) fn spares(&mut self, found: &Gathered, at: u32) -> bool {
        let bit = 1_u64.checked_shl(at).unwrap_or(0);
        if bit & !self.judged != 0 {
            self.judged |= bit;
            let is_harmless =
                at == self.primitive || self.is_beneath(found, &found.primitives[at as usize]);
            self.harmless |= if is_harmless { bit } else { 0 };
        }
        self.harmless & bit != 0
    }

    #[inline]
    pub(super) fn spares_all(&self, found: &Gathered) -> bool {
        self.harmless.trailing_ones() as usize == found.primitives.len()
    }

    fn is_beneath(&self, found: &Gathered, primitive: &Primitive) -> bool {
        let corners = primitive.corners.map(|corner| corner - self.corner);
        let under = |depth: f64| corners.iter().all(|corner| corner.dot(self.normal) <= -depth);
        let beside = |&(inward, distance): &(DVec3, f64)| {
            corners.iter().all(|corner| corner.dot(inward) <= distance + CLEAR)
        };
        found.parts[primitive.part as usize].rounding == 0.0
            && under(-IN_PLANE)
            && (self.sides.iter().any(beside) || under(CLEAR))
    }

    /// How far the lower end of the capsule's axis is above the plane, if it stays well over the triangle
    /// and starts all but clear of it.
    #[inline(always)]
    fn height_of(&self, capsule: &Capsule, motion: DVec3) -> Option<f64> {
        let (back, rise) = (self.corner - capsule.start, self.normal.dot(capsule.axis));
        let (height, margin) = (-self.normal.dot(back), INSIDE[0] + INSIDE[1] * capsule.radius);
        let is_over = |&(inward, distance): &(DVec3, f64)| {
            let (from, by) = (-inward.dot(back) - distance, inward.dot(motion));
            (from >= margin) & (from + by >= margin)
        };
        let holds = self.sides.iter().fold(true, |holds, side| holds & is_over(side))
            & (height >= (capsule.radius - 0.5 * SLACK).max(SLACK))
            & (rise * rise.abs() >= UPRIGHT * UPRIGHT * capsule.axis.length_squared());
        holds.then_some(height)
    }

    /// Whether a capsule at rest is clear of the triangle and of all that it spares.
    #[inline]
    fn is_clear_of(&self, capsule: &Capsule) -> bool {
        self.height_of(capsule, DVec3::ZERO).is_some_and(|height| height > capsule.radius + SLACK)
    }

    /// Where a sweep that stays over the triangle meets it, if at all: to the bit as `sweep_faces` has it.
    #[inline(always)]
    pub(super) fn meet(&self, cast: &Cast) -> Option<Option<Candidate>> {
        let Cast { capsule, motion, .. } = *cast;
        let (height, closing) = (self.height_of(&capsule, motion)?, -self.normal.dot(motion));
        let lowest = height - closing.max(0.0);
        if lowest > capsule.radius - 0.5 * cast.slack() {
            return Some(None);
        }
        let time = (height - capsule.radius) * (1.0 / closing);
        let hits = lowest <= capsule.radius - cast.slack() && closing > PARALLEL * cast.length;
        (hits && time <= 1.0).then(|| {
            let travel = motion * time.max(0.0);
            let height = height + self.normal.dot(travel);
            let point = capsule.start + (DVec3::ZERO + travel - self.normal * height);
            Some(Candidate {
                time,
                primitive: self.primitive,
                edge: None,
                point,
                normal: self.normal,
            })
        })
    }
}

impl Neighbourhood {
    /// Takes what the last sweep has just hit for the ground that the next will be over.
    #[inline]
    pub(crate) fn stand_on(&mut self, hit: &Hit) {
        if !hit.on_edge && self.support.as_ref().is_none_or(|it| it.primitive != self.last_met) {
            let part =
                &self.found.parts[self.found.primitives[self.last_met as usize].part as usize];
            let is_plain = Filter::Solid.accepts(part) && Filter::Still.accepts(part);
            self.support = (is_plain && part.rounding == 0.0)
                .then(|| Support::new(&self.found, self.last_met, hit.normal));
        }
    }

    /// Whether the support alone shows that the body overlaps nothing.
    #[inline(always)]
    pub(crate) fn is_surely_clear(&self, volume: &Volume) -> bool {
        let body = &volume.capsule();
        volume.form.is_none()
            && matches!(&self.support, Some(it) if it.spares_all(&self.found) && it.is_clear_of(body))
            && self.region.contains(&body.bounds())
            && !self.polyhedra.contains(&Aabb::new(body.start, body.start))
    }
}
