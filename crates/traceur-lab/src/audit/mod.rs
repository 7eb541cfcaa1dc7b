//! Checks a character's motion against geometry that shares no code with the sweeps.

mod fault;
mod passage;
#[cfg(test)]
mod tests;
mod wedge;

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use traceur::Tuning;
use traceur::glam::DVec3;

pub use self::fault::Fault;
use self::passage::Journey;
pub(crate) use self::wedge::WedgeWatch;
use crate::geometry::{Geometry, Piece, Segment, around};

/// The deepest that a body may be in a solid, in metres.
pub(crate) const OVERLAP_LIMIT: f64 = 0.002;
/// How far, in metres, a path's end may be from the body. Far above rounding, far below a wall.
const PATH_GAP_LIMIT: f64 = 1e-4;

/// Where a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    /// Its lowest point.
    pub feet: DVec3,
    /// The unit direction from its feet to its head.
    pub up: DVec3,
    /// Its height.
    pub height: f64,
}

impl Stance {
    /// The segment that the capsule surrounds.
    pub(crate) fn axis(&self, radius: f64) -> Segment {
        [radius, self.height - radius].map(|rise| self.feet + self.up * rise)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.feet.is_finite() && self.up.is_finite() && self.height.is_finite()
    }
}

/// What a character did in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion<'a> {
    /// Where it ended.
    pub end: Stance,
    /// The positions that its feet went through, from the first to the last.
    pub path: &'a [DVec3],
    /// Its velocity at the end.
    pub velocity: DVec3,
    /// Whether it reported being crushed, which lets moving bodies overlap it.
    pub crushed: bool,
    /// Whether it has asked to fall through one-way platforms.
    pub dropping: bool,
}

impl<'a> Motion<'a> {
    /// An ordinary tick that ends at rest.
    pub(crate) fn new(end: Stance, path: &'a [DVec3]) -> Self {
        Self { end, path, velocity: DVec3::ZERO, crushed: false, dropping: false }
    }
}

/// Follows one character from tick to tick.
///
/// A body may overlap a solid that it was placed in, that appeared round it or that crushed it,
/// until it has once been clear of that solid. Even then its axis may not cross a surface.
#[derive(Clone, Debug)]
pub(crate) struct Audit {
    radius: f64,
    layers: u32,
    last: Stance,
}

impl Audit {
    /// Starts to follow a body where the game has put it. Start afresh after a teleport.
    pub(crate) fn new(tuning: &Tuning, start: Stance) -> Self {
        let (radius, layers) = (tuning.body.radius, tuning.body.collides_with);
        Self { radius, layers, last: start }
    }

    /// Checks one tick, with the geometry as it was during that tick.
    pub(crate) fn check(&mut self, geometry: &Geometry, motion: &Motion<'_>) -> Result<(), Fault> {
        let start = std::mem::replace(&mut self.last, motion.end);
        let Motion { end, path, .. } = *motion;
        if !(end.is_finite() && motion.velocity.is_finite() && path.iter().all(|p| p.is_finite())) {
            return Err(Fault::NonFinite);
        }
        let [first, last] = [path.first(), path.last()].map(|point| *point.unwrap_or(&start.feet));
        let gap = first.distance(start.feet).max(last.distance(end.feet));
        if gap > PATH_GAP_LIMIT {
            return Err(Fault::BrokenPath { gap });
        }

        let journey = Journey { start, end, path, radius: self.radius };
        let stances = path.iter().map(|&feet| Stance { feet, ..end }).chain([start, end]);
        let reach = stances.fold(Aabb::new_invalid(), |reach, stance| {
            reach.merged(&around(stance.axis(self.radius), self.radius))
        });
        let mut solids = geometry.near(reach).filter(|piece| piece.is_solid_to(self.layers));
        solids.try_for_each(|piece| self.check_piece(piece, &journey, motion))
    }

    fn check_piece(
        &self,
        piece: &Piece,
        journey: &Journey<'_>,
        motion: &Motion<'_>,
    ) -> Result<(), Fault> {
        let passage =
            |at: Option<DVec3>| at.map_or(Ok(()), |at| Err(Fault::Passage { body: piece.id, at }));
        if piece.body.surface.one_way {
            return passage(journey.falls_through(piece).filter(|_| !motion.dropping));
        }
        if motion.crushed && piece.has_moved {
            return Ok(());
        }
        let least = self.radius - OVERLAP_LIMIT;
        let distance = piece.distance(journey.end.axis(self.radius), least);
        let verdict = if distance < least {
            Err(Fault::Overlap { body: piece.id, depth: self.radius - distance })
        } else if piece.body.moved() {
            passage(journey.pierces(piece))
        } else {
            passage(journey.comes_within(piece, least))
        };
        if verdict.is_err() && journey.distance_at_start(piece, least) < least {
            // It was placed there, crushed, or faulted on an earlier tick.
            return passage(journey.pierces(piece));
        }
        verdict
    }
}
