//! A convex space round the body that the level is known to leave free: a box, cut by a few planes that have all the
//! level's triangles there behind them.
//!
//! A query that stays in it meets nothing of the level. One that leaves it well inside a triangle that lies in one of the
//! planes meets that. Both take a few multiplications, and any query that comes near a doubt is left to the cull. So the
//! answers are the full search's, to the bit.

mod survey;

use glam::DVec3;

use super::cast::{Candidate, FACE_FIRST};
use super::faces::LEAD;
use super::{Capsule, Cast, PARALLEL};
use crate::world::Aabb;

/// The most planes, and the most of those that have a face: a floor, and two walls.
const MOST_PLANES: usize = 6;
const MOST_FACES: usize = 3;

/// A gap that no rounding closes, in metres.
const SURE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
struct Plane {
    /// Toward the clearing.
    normal: DVec3,
    point: DVec3,
}

/// A triangle whose first corner is its plane's point. Whatever else is behind that plane lies beside it or well beneath.
#[derive(Clone, Copy, Debug, Default)]
struct Face {
    /// The vectors whose dot products with a point, taken from the first corner, weigh the other two in it.
    weights: [DVec3; 2],
    /// The least weight of each corner in a point that is well inside.
    least: [f32; 3],
    /// Its part's place among those gathered, and its index in that.
    key: [u32; 2],
}

#[derive(Clone, Debug)]
// In this order, so that a walk on open ground reads little of it.
#[repr(C)]
pub(super) struct Clearing {
    /// Empty while there is none.
    bounds: Aabb,
    /// How far a triangle may stand out from its plane, with the rounding of the sweeps, in metres.
    error: f64,
    plane_count: u8,
    face_count: u8,
    /// How many queries it has answered since it was surveyed, and how many surveys are put off since too few were.
    answers: u8,
    waiting: u8,
    patience: u8,
    /// Whether the body has lately met something that it does not know.
    pub is_stale: bool,
    /// The walls last met, the latest first.
    walls: [Option<[u32; 2]>; MOST_FACES - 1],
    /// Those with a face come first, in the order of the faces.
    planes: [Plane; MOST_PLANES],
    faces: [Face; MOST_FACES],
}

impl Default for Clearing {
    fn default() -> Self {
        Self {
            bounds: Aabb::EMPTY,
            error: 0.0,
            plane_count: 0,
            face_count: 0,
            answers: u8::MAX,
            waiting: 0,
            patience: 0,
            is_stale: true,
            walls: Default::default(),
            planes: Default::default(),
            faces: Default::default(),
        }
    }
}

/// A sweep that goes through a plane.
struct Crossing {
    at: usize,
    /// When the start of the axis comes within the radius of it, and until when the whole capsule is sure to be clear.
    time: f64,
    free: f64,
    height: f64,
    rise: f64,
    closing: f64,
}

impl Plane {
    /// How far in front of it the start of a capsule's axis is, and how much further the end.
    #[inline(always)]
    fn heights(&self, capsule: &Capsule) -> (f64, f64) {
        (-self.normal.dot(self.point - capsule.start), self.normal.dot(capsule.axis))
    }
}

impl Clearing {
    pub(super) fn forget(&mut self) {
        (self.bounds, self.plane_count, self.walls, self.is_stale) =
            (Aabb::EMPTY, 0, Default::default(), true);
    }

    #[inline(always)]
    fn planes(&self) -> &[Plane] {
        &self.planes[..usize::from(self.plane_count).min(MOST_PLANES)]
    }

    /// Whether a capsule at rest is sure to touch none of the level.
    #[inline(always)]
    pub(super) fn holds(&self, capsule: &Capsule) -> bool {
        let is_clear = |plane: &Plane| {
            let (height, rise) = plane.heights(capsule);
            height + lesser(rise, 0.0) > capsule.radius + SURE
        };
        self.bounds.contains(&capsule.bounds()) && self.planes().iter().all(is_clear)
    }

    /// What the level does to a sweep of a capsule, if that is sure: a face that is met comes with its key.
    #[inline(always)]
    pub(super) fn meet(&mut self, cast: &Cast) -> Option<Option<(Candidate, [u32; 2])>> {
        let Cast { capsule, motion, length, .. } = *cast;
        let slack = cast.slack();
        // The plane that is crossed first, and the share of the way that the others are sure to leave free.
        let (mut first, mut free) = (None::<Crossing>, f64::INFINITY);
        for (at, plane) in self.planes().iter().enumerate() {
            let ((height, rise), closing) = (plane.heights(&capsule), -plane.normal.dot(motion));
            let gap = height + lesser(rise, 0.0) - capsule.radius;
            // Only a face as good as flush with the plane could be touched, and the way is too short to sink into that.
            let slides = (closing <= 0.5 * PARALLEL * length)
                & (8.0 * (self.error - gap + greater(closing, 0.0)) * length * length
                    <= capsule.radius * slack * slack);
            if slides | (lesser(gap, gap - closing) > SURE) {
                continue;
            }
            if gap < -SURE || closing < 2.0 * slack + SURE {
                return None;
            }
            let per_closing = 1.0 / closing;
            let crossing = Crossing {
                at,
                time: (height - capsule.radius) * per_closing,
                free: (gap - SURE) * per_closing,
                height,
                rise,
                closing,
            };
            match &first {
                Some(sooner) if sooner.free <= crossing.free => free = lesser(free, crossing.free),
                Some(later) => (free, first) = (lesser(free, later.free), Some(crossing)),
                None => first = Some(crossing),
            }
        }
        let Some(Crossing { at, time, height, rise, closing, .. }) = first else {
            return self.answer(&capsule.bounds().swept(motion), None);
        };
        let (plane, face) =
            (&self.planes[at], self.faces[..usize::from(self.face_count).min(MOST_FACES)].get(at)?);
        let travel = motion * greater(time, 0.0);
        let center = (capsule.start - plane.point) + travel;
        let [b, c] = [center.dot(face.weights[0]), center.dot(face.weights[1])];
        let is_sure = (time < free) & (free > 0.0)
            & (1.0 - b - c >= f64::from(face.least[0])) & (b >= f64::from(face.least[1])) & (c >= f64::from(face.least[2]))
            & (height - closing <= capsule.radius - 2.0 * slack - SURE)
            & (height - capsule.radius >= -SUNK * capsule.radius)
            // No edge comes before the face.
            & (rise >= -0.5 * LEAD) & ((self.error - lesser(rise, 0.0)) * length <= 0.5 * FACE_FIRST * closing);
        if !is_sure {
            return None;
        }
        let point = capsule.start
            + (DVec3::ZERO + travel - plane.normal * (height + plane.normal.dot(travel)));
        let met =
            (Candidate { time, primitive: 0, edge: None, point, normal: plane.normal }, face.key);
        self.answer(&capsule.bounds().swept(travel), Some(met))
    }

    #[inline(always)]
    fn answer<T>(&mut self, way: &Aabb, answer: T) -> Option<T> {
        self.bounds.contains(way).then(|| {
            self.answers = self.answers.saturating_add(1);
            answer
        })
    }

    /// Remembers a face that has stopped the body, for the next survey.
    pub(super) fn note_wall(&mut self, key: [u32; 2]) {
        if self.walls[0] != Some(key) {
            self.walls = [Some(key), self.walls[0]];
        }
    }
}

/// A contact is well inside a face by this much, in metres.
const INSIDE: f64 = 1e-3;

/// A capsule may have sunk into a face by this share of its radius. Up to a radius of 10 m, what it then overlaps of the
/// plane lies within half of `INSIDE` of the contact.
const SUNK: f64 = 1e-9;

#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
