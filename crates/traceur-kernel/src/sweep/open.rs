//! Open ground: a large triangle underfoot, with nothing else near but what lies flush beside it or beneath. A query that
//! stays over it takes a few multiplications, and has the full search's answer to the bit.

use glam::DVec3;

use super::cast::{Candidate, hit_of};
use super::cull::Primitive;
use super::{Capsule, Filter, Hit, Neighbourhood, SLACK};
use crate::world::{Aabb, Kinds, Part};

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
    /// A ball of `starts` that is well over the triangle, and is quicker to test: its centre, and the square of its radius.
    sure: (DVec3, f64),
    /// Where the start of the body's axis may be. Empty if the ground is not open.
    starts: Aabb,
    /// The body, with its skin.
    axis: DVec3,
    radius: f64,
    normal: DVec3,
    corner: DVec3,
    /// The vectors whose dot products with a point, taken from `corner`, weigh the other two corners in it.
    weights: [DVec3; 2],
    /// How far each corner is from the opposite side, and how far inside those a contact touches no neighbour.
    heights: DVec3,
    margin: f64,
    /// The place of the triangle's part.
    part: u32,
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
        heights: DVec3::ZERO,
        margin: 0.0,
        sure: (DVec3::ZERO, 0.0),
        part: 0,
        is_surveyed: false,
    };

    #[inline]
    pub(super) fn forget(&mut self) {
        (self.starts, self.sure.1, self.is_surveyed) = (Aabb::EMPTY, 0.0, false);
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
        let per_metre = DVec3::new(
            (weights[0] + weights[1]).length(),
            weights[0].length(),
            weights[1].length(),
        );
        if per_metre.max_element() * NARROW > 1.0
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
        let (heights, sure) = (per_metre.recip(), (body.start, 0.0));
        *self = Self {
            starts,
            axis: body.axis,
            radius: body.radius,
            normal,
            corner,
            weights,
            heights,
            margin,
            sure,
            part,
            is_surveyed: true,
        };
    }

    #[inline(always)]
    fn holds(&mut self, start: DVec3) -> bool {
        start.distance_squared(self.sure.0) < self.sure.1
            || self.starts.min.x <= start.x && self.make_sure(start)
    }

    /// Moves the ball that is sure to be open to this start, if that is open.
    #[inline(never)]
    fn make_sure(&mut self, start: DVec3) -> bool {
        let (b, c) = (
            (start - self.corner).dot(self.weights[0]),
            (start - self.corner).dot(self.weights[1]),
        );
        let inset = DVec3::new(1.0 - b - c, b, c) * self.heights - self.margin;
        let room = inset.min(start - self.starts.min).min(self.starts.max - start).min_element();
        if room > 0.0 {
            self.sure = (start, room * room);
        }
        room > 0.0
    }

    /// How far over the ground the start of an axis is, to the bit as `sweep_faces` has it.
    #[inline(always)]
    fn height(&self, start: DVec3) -> f64 {
        -self.normal.dot(self.corner - start)
    }

    /// Whether a body at rest is sure to touch none of the level.
    #[inline(always)]
    fn is_clear(&mut self, body: &Capsule) -> bool {
        self.holds(body.start)
            && body.axis == self.axis
            && body.radius <= self.radius
            && self.height(body.start) > body.radius + SUNK
    }

    /// Whether a body that has its slack is sure to meet none of the level on a way.
    #[inline(always)]
    fn passes(&mut self, body: &Capsule, motion: DVec3) -> bool {
        self.holds(body.start)
            && self.holds(body.start + motion)
            && body.axis == self.axis
            && body.radius <= self.radius
            && {
                let (height, least) = (self.height(body.start), body.radius - SUNK);
                height >= least && height + self.normal.dot(motion) >= least
            }
    }

    /// Where a ball that has its slack comes down on the ground, if it is sure to meet that first.
    #[inline(always)]
    fn meet(&mut self, ball: &Capsule, motion: DVec3) -> Option<Candidate> {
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

impl Neighbourhood {
    /// Whether no mover or character is near the way.
    #[inline(always)]
    fn is_alone(&self, capsule: &Capsule, motion: DVec3) -> bool {
        let wanted = Filter::Blocking.wanted();
        !self.kinds.meets(wanted.beside_the_level().kinds)
            || !self.has_others(wanted, &capsule.bounds().swept(motion))
    }

    /// Whether open ground shows that a body's sweep, with the usual graze or more, meets nothing.
    #[inline(always)]
    pub(crate) fn passes_openly(&mut self, body: &Capsule, motion: DVec3) -> bool {
        self.patch.open.passes(body, motion) && self.is_alone(body, motion)
    }

    /// What [`Space::drop_ball`](super::Space::drop_ball) meets, if open ground shows that.
    #[inline(always)]
    pub(crate) fn drop_openly(&mut self, ball: &Capsule, motion: DVec3) -> Option<Hit> {
        let met = self.patch.open.meet(ball, motion)?;
        if !(self.ignored.is_empty() && self.is_alone(ball, motion)) {
            return None;
        }
        Some(hit_of(&self.found.parts[self.patch.open.part as usize], &met))
    }

    /// Whether a quick look shows that the body overlaps no solid.
    #[inline(always)]
    pub(crate) fn is_surely_clear(&mut self, body: &Capsule) -> bool {
        let (is_open, Capsule { start, axis, radius }) = (self.patch.open.is_clear(body), *body);
        is_open && !self.kinds.meets(Kinds::MOVER)
            || self.sifts_clear(&Capsule { start, axis, radius }, is_open)
    }
}
