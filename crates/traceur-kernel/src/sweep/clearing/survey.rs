//! Finding the clearing round a body that stands on a face.

use glam::DVec3;

use super::{Clearing, Face, INSIDE, MOST_PLANES, Plane, SURE, greater, lesser};
use crate::sweep::cull::{Primitive, Scratch, with_scratch};
use crate::sweep::lanes::widest;
use crate::sweep::overlap::holds_axis;
use crate::sweep::swept::Swept;
use crate::sweep::{Capsule, Filter, Neighbourhood};
use crate::world::cluster::normal_of;
use crate::world::{Aabb, Kinds, Part};

/// A corner this far in front of a plane, in metres, is still behind it.
const IN_PLANE: f64 = 1e-12;

/// The rounding of a sweep, as a share of the distance to the furthest corner that it looks at.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// How far round the body a survey looks, in metres, and how many times its lead further ahead.
const MARGIN: f64 = 0.3;
const AHEAD: f64 = 1.0;

/// Among more triangles than this, a clearing would be too small to be worth its survey.
const MOST_TRIANGLES: usize = 64;

/// A survey that answers fewer queries than this has cost more than it saved. The next is then put off, each time for twice
/// as many strides, up to `LONGEST_WAIT`.
const WORTH_IT: u8 = 6;
const LONGEST_WAIT: u8 = 32;

/// The widest body that a contact's margin is enough for, in metres.
const WIDEST: f64 = 10.0;

impl Neighbourhood {
    /// Surveys again round a body that stands on what the last sweep met, unless that has not been paying.
    #[inline(never)]
    pub(crate) fn survey(&mut self, body: &Capsule, lead: DVec3) {
        let clearing = &mut self.clearing;
        if clearing.waiting > 0 {
            clearing.waiting -= 1;
            return;
        }
        let is_worth_it = clearing.answers >= WORTH_IT;
        clearing.patience =
            if is_worth_it { 0 } else { (2 * clearing.patience + 1).min(LONGEST_WAIT) };
        (clearing.waiting, clearing.answers, clearing.is_stale) = (clearing.patience / 2, 0, false);
        (clearing.bounds, clearing.plane_count, clearing.face_count) = (Aabb::EMPTY, 0, 0);
        let wanted = Filter::Still.wanted();
        if !self.ignored.is_empty()
            || body.radius > WIDEST
            || self.found.parts.iter().any(|part| wanted.takes(part) && holds_axis(part, body))
        {
            return;
        }
        let around = body.bounds().swept(lead * AHEAD).grown(MARGIN);
        let is_sparse = self.found.parts.len() == 1 && self.found.leaves.is_empty();
        let bounds = if is_sparse {
            self.region
        } else {
            Aabb { min: around.min.max(self.region.min), max: around.max.min(self.region.max) }
        };
        with_scratch(|scratch| {
            let way = Swept { volume: bounds, motion: DVec3::ZERO, slack: 0.0 };
            widest!(self.level, simd => self.cull(simd, &way, wanted, &mut scratch.primitives));
            if scratch.primitives.len() <= MOST_TRIANGLES {
                let survey = Survey {
                    clearing: &mut self.clearing,
                    parts: &self.found.parts,
                    body,
                    scratch,
                };
                if let Some(bounds) = survey.enclose(self.last_met, bounds) {
                    self.clearing.bounds = bounds.grown(-SURE);
                }
            }
        });
    }
}

struct Survey<'a> {
    clearing: &'a mut Clearing,
    parts: &'a [Part],
    body: &'a Capsule,
    /// Its primitives are those that are not behind a plane yet.
    scratch: &'a mut Scratch,
}

impl Survey<'_> {
    /// Puts every primitive behind a plane or outside the bounds, and gives what is left of those.
    fn enclose(mut self, floor: [u32; 2], mut bounds: Aabb) -> Option<Aabb> {
        self.clearing.error = 0.0;
        for key in [Some(floor)].into_iter().chain(self.clearing.walls).flatten() {
            self.add_face(key);
        }
        let core = Aabb::new(self.body.start, self.body.start + self.body.axis);
        while usize::from(self.clearing.plane_count) < MOST_PLANES
            && let Some(plane) = self.nearest_plane(&core)
        {
            self.add_plane(plane, |_| true);
        }
        let own = self.body.bounds();
        for primitive in &self.scratch.primitives {
            let theirs = self.bounds_of(primitive);
            if theirs.intersects(&bounds) {
                let (after, before) = (theirs.min - own.max, own.min - theirs.max);
                let axis = after.max(before).max_position();
                match (after[axis] > 0.0, before[axis] > 0.0) {
                    (true, _) => bounds.max[axis] = theirs.min[axis] - SURE,
                    (_, true) => bounds.min[axis] = theirs.max[axis] + SURE,
                    _ => return None,
                }
            }
        }
        Some(bounds)
    }

    fn bounds_of(&self, primitive: &Primitive) -> Aabb {
        let [a, b, c] = primitive.corners;
        Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }
            .grown(self.parts[primitive.part as usize].rounding)
    }

    /// A triangle's own plane, if the body is in front of it.
    fn plane_of(&self, primitive: &Primitive) -> Option<Plane> {
        let plane = Plane { normal: normal_of(&primitive.corners)?, point: primitive.corners[0] };
        let (height, rise) = plane.heights(self.body);
        let side = if height + height + rise < 0.0 { -1.0 } else { 1.0 };
        let lowest = height * side + lesser(rise * side, 0.0);
        (lowest >= self.body.radius - SURE)
            .then_some(Plane { normal: plane.normal * side, ..plane })
    }

    /// That of the nearest triangle that has one. It is likely to hide those further off.
    fn nearest_plane(&mut self, core: &Aabb) -> Option<Plane> {
        let mut nearest = (f64::INFINITY, None);
        for primitive in &self.scratch.primitives {
            let theirs = self.bounds_of(primitive);
            let gap = (theirs.min - core.max)
                .max(core.min - theirs.max)
                .max(DVec3::ZERO)
                .length_squared();
            if gap < nearest.0
                && let Some(plane) = self.plane_of(primitive)
            {
                nearest = (gap, Some(plane));
            }
        }
        nearest.1
    }

    fn add_face(&mut self, key: [u32; 2]) -> Option<()> {
        let primitive = *self.scratch.primitives.iter().find(|it| [it.part, it.index] == key)?;
        let plane = self
            .plane_of(&primitive)
            .filter(|_| self.parts[key[0] as usize].kind == Kinds::PLAIN)?;
        let [a, b, c] = primitive.corners;
        let scaled = plane.normal / plane.normal.dot((b - a).cross(c - a));
        let weights = [(c - a).cross(scaled), scaled.cross(b - a)];
        let least =
            [weights[0] + weights[1], weights[0], weights[1]].map(|it| it.length() * INSIDE);
        self.clearing.faces[usize::from(self.clearing.face_count)] =
            Face { weights, least: least.map(|it| it as f32), key };
        self.clearing.face_count += 1;
        self.scratch.primitives.retain(|it| [it.part, it.index] != key);
        self.clearing.error =
            greater(self.clearing.error, ROUNDING * extent_of(&primitive, self.body));
        self.add_plane(plane, |corners| {
            let [p, q, r] = corners
                .map(|it| [it.dot(weights[0]), it.dot(weights[1])])
                .map(|[b, c]| [1.0 - b - c, b, c]);
            (0..3).any(|side| greater(greater(p[side], q[side]), r[side]) <= 0.25 * least[side])
        });
        Some(())
    }

    /// Adds a plane, and drops what is behind it: all that is well behind, and what `may_touch` allows of the rest.
    #[inline(always)]
    fn add_plane(&mut self, plane: Plane, may_touch: impl Fn([DVec3; 3]) -> bool) {
        let (clearing, parts, body) = (&mut *self.clearing, self.parts, self.body);
        clearing.planes[usize::from(clearing.plane_count)] = plane;
        clearing.plane_count += 1;
        self.scratch.primitives.retain(|primitive| {
            let [a, b, c] = primitive.corners;
            let corners = [a - plane.point, b - plane.point, c - plane.point];
            let height = greater(
                greater(corners[0].dot(plane.normal), corners[1].dot(plane.normal)),
                corners[2].dot(plane.normal),
            );
            let rounding = parts[primitive.part as usize].rounding;
            if height + rounding < -INSIDE {
                return false;
            }
            let is_behind = height <= IN_PLANE && rounding == 0.0 && may_touch(corners);
            if is_behind {
                clearing.error = greater(
                    clearing.error,
                    greater(height, 0.0) + ROUNDING * extent_of(primitive, body),
                );
            }
            !is_behind
        });
    }
}

/// At least the distance from the body to a primitive's furthest corner.
fn extent_of(primitive: &Primitive, body: &Capsule) -> f64 {
    let [a, b, c] = primitive.corners;
    (a - body.start).abs().max((b - body.start).abs()).max((c - body.start).abs()).element_sum()
}
