//! Open ground: a large triangle underfoot, with nothing else near but what lies flush beside it or beneath. A query that
//! stays over it takes a few multiplications, and has the full search's answer to the bit.

use glam::DVec3;

use super::cast::Candidate;
use super::cull::Primitive;
use super::{Capsule, SLACK};
use crate::world::{Aabb, Part};

/// How far the body may have sunk into the ground, and a neighbour may stand out of its plane, in metres. Together they are
/// less than a sweep's slack.
const SUNK: f64 = 0.5 * SLACK;
const FLUSH: f64 = 0.25 * SLACK;

/// What is this far under the plane, in metres, is never touched; nor is what reaches no further over a side.
const CLEAR: f64 = 1e-3;

/// The axis rises from the plane by at least this share of its length, so that only its lower end is near.
const UPRIGHT: f64 = 0.25;

/// A triangle with a corner nearer than this to the opposite side, in metres, is crossed too soon to be worth a survey.
const NARROW: f64 = 0.8;

#[derive(Clone, Debug)]
pub(super) struct Open {
    /// Where the start of the body's axis may be. Empty if the ground is not open.
    starts: Aabb,
    /// The body, with its skin.
    axis: DVec3,
    radius: f64,
    normal: DVec3,
    corner: DVec3,
    /// The vectors whose dot products with a point, taken from `corner`, weigh the other two corners in it.
    weights: [DVec3; 2],
    /// The least weight of each corner in a contact that touches no neighbour.
    least: [f64; 3],
    /// The place of the triangle's part.
    pub part: u32,
    /// Whether this ground has been surveyed in this patch, open or not.
    pub is_surveyed: bool,
}

impl Open {
    pub(super) const NONE: Self = Self {
        starts: Aabb::EMPTY,
        axis: DVec3::ZERO,
        radius: 0.0,
        normal: DVec3::ZERO,
        corner: DVec3::ZERO,
        weights: [DVec3::ZERO; 2],
        least: [0.0; 3],
        part: 0,
        is_surveyed: false,
    };

    #[inline]
    pub(super) fn forget(&mut self) {
        (self.starts, self.is_surveyed) = (Aabb::EMPTY, false);
    }

    /// Finds how much of the patch's bounds is open round a body on one of its primitives. `normal` is as a sweep gave it.
    pub(super) fn survey(
        &mut self,
        body: &Capsule,
        ground: usize,
        normal: DVec3,
        patch: &[Primitive],
        parts: &[Part],
        mut bounds: Aabb,
    ) {
        let Primitive { corners: [corner, b, c], part, .. } = patch[ground];
        let scaled = normal / normal.dot((b - corner).cross(c - corner));
        let weights = [(c - corner).cross(scaled), scaled.cross(b - corner)];
        let per_metre = [weights[0] + weights[1], weights[0], weights[1]].map(DVec3::length);
        if !per_metre.iter().all(|it| it * NARROW < 1.0)
            || normal.dot(body.axis) < UPRIGHT * body.axis.length()
        {
            return;
        }
        let own = body.bounds();
        for (at, primitive) in patch.iter().enumerate() {
            let ([a, b, c], rounding) =
                (primitive.corners, parts[primitive.part as usize].rounding);
            let corners = [a - corner, b - corner, c - corner];
            let most = |along: DVec3| {
                DVec3::new(corners[0].dot(along), corners[1].dot(along), corners[2].dot(along))
                    .max_element()
            };
            let is_beside = || {
                most(weights[0]) <= CLEAR * per_metre[1]
                    || most(weights[1]) <= CLEAR * per_metre[2]
                    || 1.0 + most(-weights[0] - weights[1]) <= CLEAR * per_metre[0]
            };
            let height = most(normal) + rounding;
            if at == ground || height < -CLEAR || height <= FLUSH && rounding == 0.0 && is_beside()
            {
                continue;
            }
            let theirs =
                Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }.grown(rounding + CLEAR);
            let (after, before) = (theirs.min - own.max, own.min - theirs.max);
            let axis = after.max(before).max_position();
            match (after[axis] > 0.0, before[axis] > 0.0) {
                (true, _) => bounds.max[axis] = bounds.max[axis].min(theirs.min[axis]),
                (_, true) => bounds.min[axis] = bounds.min[axis].max(theirs.max[axis]),
                _ => return,
            }
        }
        // A ball that is sunk by the slack overlaps the plane this far from its contact.
        let margin = (2.0 * body.radius * SLACK).sqrt() + 2.0 * CLEAR;
        let starts = Aabb {
            min: bounds.min + (body.start - own.min),
            max: bounds.max - (own.max - body.start),
        };
        let least = per_metre.map(|it| it * margin);
        *self = Self {
            starts,
            axis: body.axis,
            radius: body.radius,
            normal,
            corner,
            weights,
            least,
            part,
            is_surveyed: true,
        };
    }

    /// Whether a point, taken from the corner, is well over the triangle.
    #[inline(always)]
    fn is_over(&self, point: DVec3) -> bool {
        let (b, c) = (point.dot(self.weights[0]), point.dot(self.weights[1]));
        (1.0 - b - c >= self.least[0]) && (b >= self.least[1]) && (c >= self.least[2])
    }

    #[inline(always)]
    fn holds(&self, start: DVec3) -> bool {
        let Aabb { min, max } = &self.starts;
        min.x <= start.x
            && start.x <= max.x
            && min.z <= start.z
            && start.z <= max.z
            && min.y <= start.y
            && start.y <= max.y
            && self.is_over(start - self.corner)
    }

    /// How far over the ground the start of an axis is, to the bit as `sweep_faces` has it.
    #[inline(always)]
    fn height(&self, start: DVec3) -> f64 {
        -self.normal.dot(self.corner - start)
    }

    /// Whether a body at rest is sure to touch none of the level.
    #[inline(always)]
    pub(super) fn is_clear(&self, body: &Capsule) -> bool {
        self.holds(body.start)
            && body.axis == self.axis
            && body.radius <= self.radius
            && self.height(body.start) > body.radius + SUNK
    }

    /// Whether a body that has its slack is sure to meet none of the level on a way.
    #[inline(always)]
    pub(super) fn passes(&self, body: &Capsule, motion: DVec3) -> bool {
        let (height, least) = (self.height(body.start), body.radius - SUNK);
        self.holds(body.start)
            && self.holds(body.start + motion)
            && body.axis == self.axis
            && body.radius <= self.radius
            && height >= least
            && height + self.normal.dot(motion) >= least
    }

    /// Where a ball that has its slack comes down on the ground, if it is sure to meet that first.
    #[inline(always)]
    pub(super) fn meet(&self, ball: &Capsule, motion: DVec3) -> Option<Candidate> {
        let (height, closing) = (self.height(ball.start), -self.normal.dot(motion));
        if !(self.holds(ball.start)
            && ball.radius <= self.radius
            && height >= ball.radius - SUNK
            && height - closing <= ball.radius - 2.0 * SLACK)
        {
            return None;
        }
        let time = (height - ball.radius) * (1.0 / closing);
        let travel = motion * if time > 0.0 { time } else { 0.0 };
        let point =
            ball.start + (DVec3::ZERO + travel - self.normal * (height + self.normal.dot(travel)));
        self.holds(ball.start + travel).then_some(Candidate {
            time,
            primitive: 0,
            edge: None,
            point,
            normal: self.normal,
        })
    }
}
