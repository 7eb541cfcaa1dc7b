//! Open ground: a large face underfoot, with nothing else near but what lies flush beside it or beneath. A query that
//! stays over it takes a few multiplications, and has the full search's answer to the bit.

use glam::DVec3;

use super::cast::{Candidate, meet_face};
use super::cuboid::face_of;
use super::{Capsule, Filter, Neighbourhood, SLACK};
use crate::world::{Aabb, Kinds};

/// How far the body may have sunk into the ground, and a neighbour may stand out of its plane, in metres. Together they are
/// less than a sweep's slack.
const SUNK: f64 = 0.5 * SLACK;
const FLUSH: f64 = 0.25 * SLACK;

/// What is this far under the plane, in metres, is never touched; nor is what reaches no further over a side.
const CLEAR: f64 = 1e-3;

/// This share of a drop to the ground is far less than `CLEAR`.
const NEXT_TO_NONE: f64 = 5e-4;

/// The axis rises from the plane by at least this share of its length, so that only its lower end is near.
const UPRIGHT: f64 = 0.25;

/// A triangle whose area over its perimeter is less than this, in metres, is crossed too soon to be worth a survey.
const NARROW: f64 = 0.125;

/// A triangle, or a face of a box.
#[derive(Clone, Copy, Debug)]
struct Face {
    normal: DVec3,
    corner: DVec3,
    /// For each side, the unit direction outward and its distance from `corner`. A triangle repeats one.
    sides: [(DVec3, f64); 4],
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Open {
    /// A ball of `starts` that is well over the face, and is quicker to test: its centre, and the square of its radius.
    sure: (DVec3, f64),
    /// The body, with its skin. It has no radius if the ground is no large face.
    axis: DVec3,
    radius: f64,
    /// The part's place and the index of the ground that has been surveyed, open or not.
    pub ground: Option<[u32; 2]>,
    face: Face,
    /// Where the start of the body's axis may be. Empty if the ground is not open.
    starts: Aabb,
    /// How far inside the sides a contact touches no neighbour, in metres.
    margin: f64,
}

impl Face {
    /// Whether something is never touched from over it. `most` gives how far that reaches from `corner` in a direction.
    #[inline(always)]
    fn hides(&self, most: impl Fn(DVec3) -> f64) -> bool {
        let height = most(self.normal);
        height < -CLEAR
            || height <= FLUSH
                && self.sides.iter().any(|&(outward, distance)| -most(-outward) >= distance - CLEAR)
    }
}

/// Takes from `bounds` as little as leaves `theirs` out and `own` in, if that can be done.
#[inline(always)]
fn cut(bounds: &mut Aabb, own: &Aabb, theirs: Aabb) -> Option<()> {
    let theirs = theirs.grown(CLEAR);
    let (after, before) = (theirs.min - own.max, own.min - theirs.max);
    let axis = after.max(before).max_position();
    match (after[axis] > 0.0, before[axis] > 0.0) {
        (true, _) => bounds.max[axis] = bounds.max[axis].min(theirs.min[axis]),
        (_, true) => bounds.min[axis] = bounds.min[axis].max(theirs.max[axis]),
        _ => return None,
    }
    Some(())
}

impl Open {
    pub(super) const NONE: Self = Self {
        sure: (DVec3::ZERO, 0.0),
        axis: DVec3::ZERO,
        radius: 0.0,
        ground: None,
        face: Face { normal: DVec3::ZERO, corner: DVec3::ZERO, sides: [(DVec3::ZERO, 0.0); 4] },
        starts: Aabb::EMPTY,
        margin: 0.0,
    };

    #[inline]
    pub(super) fn forget(&mut self) {
        (self.starts, self.sure.1, self.radius, self.ground) = (Aabb::EMPTY, 0.0, 0.0, None);
    }

    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        self.sure.1 > 0.0
    }

    #[inline(always)]
    fn holds(&mut self, start: DVec3) -> bool {
        start.distance_squared(self.sure.0) < self.sure.1
            || self.starts.min.x <= start.x && self.make_sure(start)
    }

    /// Moves the ball that is sure to be open to this start, if that is open.
    #[inline(never)]
    fn make_sure(&mut self, start: DVec3) -> bool {
        let room = (start - self.starts.min)
            .min(self.starts.max - start)
            .min_element()
            .min(self.inset(start));
        if room > 0.0 {
            self.sure = (start, room * room);
        }
        room > 0.0
    }

    /// How far a point is inside the face's sides, less the margin.
    #[inline(always)]
    fn inset(&self, point: DVec3) -> f64 {
        let inset =
            |(outward, distance): (DVec3, f64)| distance - outward.dot(point - self.face.corner);
        let [a, b, c, d] = self.face.sides;
        DVec3::new(inset(a), inset(b), inset(c)).min(DVec3::splat(inset(d))).min_element()
            - self.margin
    }

    #[inline(always)]
    fn height(&self, start: DVec3) -> f64 {
        -self.face.normal.dot(self.face.corner - start)
    }

    /// Whether a body at rest is sure to touch none of the level.
    #[inline(always)]
    pub(super) fn is_clear(&mut self, body: &Capsule) -> bool {
        self.holds(body.start)
            && body.axis == self.axis
            && body.radius <= self.radius
            && self.height(body.start) > body.radius + SUNK
    }

    /// Whether a body that has its slack is sure to meet none of the level on a way.
    #[inline(always)]
    pub(super) fn passes(&mut self, body: &Capsule, motion: DVec3) -> bool {
        self.holds(body.start)
            && self.holds(body.start + motion)
            && body.axis == self.axis
            && body.radius <= self.radius
            && {
                let (height, least) = (self.height(body.start), body.radius - SUNK);
                height >= least && height + self.face.normal.dot(motion) >= least
            }
    }

    /// Where a ball that has its slack comes down on the ground, if it is sure to meet that first.
    #[inline(always)]
    pub(super) fn meet(&mut self, ball: &Capsule, motion: DVec3) -> Option<Candidate> {
        if !self.holds(ball.start) {
            return None;
        }
        let met = self.meet_plane(ball, motion)?;
        // The margin has room for a drop that is next to none.
        (met.time < NEXT_TO_NONE || self.holds(met.point + met.normal * ball.radius)).then_some(met)
    }

    /// Where it comes down well inside the face, whether that is open or not.
    #[inline(always)]
    pub(super) fn meet_face(&self, ball: &Capsule, motion: DVec3) -> Option<Candidate> {
        self.meet_plane(ball, motion).filter(|met| self.inset(met.point) > 0.0)
    }

    #[inline(always)]
    fn meet_plane(&self, ball: &Capsule, motion: DVec3) -> Option<Candidate> {
        let is_over = ball.radius <= self.radius && self.height(ball.start) >= ball.radius - SUNK;
        meet_face(ball, motion, 2.0 * SLACK, self.face.normal, self.face.corner).filter(|_| is_over)
    }
}

impl Neighbourhood {
    /// Whether the ground that the last drop met has yet to be surveyed in this patch.
    #[inline(always)]
    pub(crate) fn wants_survey(&self) -> bool {
        self.open.ground.is_none_or(|ground| ground != self.last_met)
    }

    /// Finds how far that ground is open round a body on it.
    #[inline(never)]
    pub(crate) fn survey(&mut self, body: &Capsule) -> Option<()> {
        self.open.forget();
        self.open.ground = Some(self.last_met);
        let (face, own, mut bounds) = (self.last_face()?, body.bounds(), self.patch.bounds);
        // A ball that is sunk by the slack overlaps the plane this far from its contact.
        let margin = (2.0 * body.radius * SLACK).sqrt() + 2.0 * CLEAR;
        self.open = Open { axis: body.axis, radius: body.radius, face, margin, ..self.open };
        let is_upright = face.normal.dot(body.axis) >= UPRIGHT * body.axis.length();
        if !(is_upright && bounds.contains(&own))
            || self.log.is_some()
            || self.is_inside_any(Filter::Still.wanted(), body.start)
        {
            return None;
        }
        for (part, at) in
            self.found.parts.iter().zip(0..).filter(|it| it.0.kind.meets(Kinds::LEVEL))
        {
            let Some(half) =
                part.half().filter(|_| at != self.last_met[0] && part.bounds.intersects(&bounds))
            else {
                continue;
            };
            if !face.hides(|along| {
                along.dot(part.pose.position - face.corner) + part.own(along).abs().dot(half)
            }) {
                cut(&mut bounds, &own, part.bounds)?;
            }
        }
        for primitive in
            self.patch.primitives.iter().filter(|it| [it.part, it.index] != self.last_met)
        {
            let ([a, b, c], rounding) =
                (primitive.corners, self.found.parts[primitive.part as usize].rounding);
            let from = [a - face.corner, b - face.corner, c - face.corner];
            if !face.hides(|along| {
                DVec3::new(from[0].dot(along), from[1].dot(along), from[2].dot(along)).max_element()
                    + rounding
            }) {
                cut(
                    &mut bounds,
                    &own,
                    Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }.grown(rounding),
                )?;
            }
        }
        self.open.starts = Aabb {
            min: bounds.min + (body.start - own.min),
            max: bounds.max - (own.max - body.start),
        };
        Some(())
    }

    /// The face that the last drop came down on, if it is still, flat and large.
    fn last_face(&self) -> Option<Face> {
        let [at, index] = self.last_met;
        let part = self.found.parts.get(at as usize).filter(|part| part.rounding == 0.0)?;
        if let Some(half) = part.half().filter(|_| part.kind == Kinds::PLAIN_BOX) {
            let (axis, side) = (index as usize / 4, index as usize / 2 % 2);
            let (normal, corner) = face_of(part, half, axis + 3 * side);
            let [u, v] =
                [(axis + 1) % 3, (axis + 2) % 3].map(|axis| (part.axes.col(axis), half[axis]));
            return Some(Face { normal, corner, sides: [u, v, (-u.0, u.1), (-v.0, v.1)] });
        }
        let (at, normal) = self.patch.ground?;
        let ground = self
            .patch
            .primitives
            .get(usize::from(at))
            .filter(|it| [it.part, it.index] == self.last_met)?;
        let [a, b, c] = ground.corners;
        // Of all triangles that are not narrow, the one with equal sides has the least area: more than 20 squares of that.
        let area = Some((b - a).cross(c - a).dot(normal))
            .filter(|area| 0.5 * area.abs() > 20.0 * NARROW * NARROW)?;
        let around = DVec3::new(a.distance(b), b.distance(c), c.distance(a));
        if 0.5 * area.abs() <= NARROW * around.element_sum() {
            return None;
        }
        let side = |from: DVec3, to: DVec3, length: f64| {
            let outward = (to - from).cross(normal) * (area.signum() / length);
            (outward, outward.dot(from - a))
        };
        let first = side(a, b, around.x);
        Some(Face {
            normal,
            corner: a,
            sides: [first, side(b, c, around.y), side(c, a, around.z), first],
        })
    }
}
