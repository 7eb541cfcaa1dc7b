//! A body inside a solid, or through one.

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use traceur::glam::DVec3;
use traceur::tuning::BodyTuning;
use traceur::{BodyId, Effect, Tuning};

use super::passage::Journey;
use super::{Fault, Stance};
use crate::geometry::{Geometry, Piece, around};

/// The deepest that a body may be in a solid, in metres.
pub(super) const OVERLAP_LIMIT: f64 = 0.002;
/// How far, in metres, a path's end may be from the body. Far above rounding, far below a wall.
const PATH_GAP_LIMIT: f64 = 1e-4;
/// The way out of a solid is at most a body's height, and a tick goes a radius of it. It may take
/// this many ticks more.
const SPARE_TICKS: u32 = 4;
/// A stuck body is not truly so if a shift of this many radii would leave it clear of everything.
const EASY_WAY_OUT: f64 = 0.25;

/// What a character did in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion<'a> {
    /// Where it ended.
    pub end: Stance,
    /// The positions that its feet went through, from the first to the last.
    pub path: &'a [DVec3],
    /// Its velocity at the end.
    pub velocity: DVec3,
    /// The bodies that it reported being crushed by.
    pub crushers: &'a [BodyId],
    /// Whether it reported that it cannot be pushed out of what it is inside.
    pub stuck: bool,
    /// Whether it has asked to fall through one-way platforms, or is pressed through them.
    pub dropping: bool,
    /// A dynamic body of less than this mass is one that it holds off.
    pub light: f64,
    /// How far other bodies may have moved it, whatever light ones were in the way.
    pub driven: f64,
    /// Its `body` dials at the end, and the modifiers that may have been in force.
    pub body: BodyTuning,
    pub effects: &'a [Effect],
}

/// Follows one character from tick to tick.
///
/// A body may overlap a solid that it was placed in, that appeared round it or that crushed it, for
/// as long as it takes to get out; for longer only if it has said that it is stuck or crushed, and
/// has no easy way out. Even then its axis may not cross a surface, but that of what has crushed it.
#[derive(Clone, Debug)]
pub(crate) struct SolidWatch {
    radius: f64,
    layers: u32,
    last: Stance,
    /// For how many ticks it has been inside something that it could have left.
    lingered: u32,
    /// Whether it has said that it is stuck or crushed, since it was last clear.
    has_complained: bool,
}

impl SolidWatch {
    /// Starts to follow a body where the game has put it. Start afresh after a teleport.
    pub(crate) fn new(tuning: &Tuning, start: Stance) -> Self {
        let (radius, layers) = (tuning.body.radius, tuning.body.collides_with);
        Self { radius, layers, last: start, lingered: 0, has_complained: false }
    }

    /// Checks one tick, with the geometry as it was during that tick.
    pub(crate) fn check(&mut self, geometry: &Geometry, motion: &Motion<'_>) -> Result<(), Fault> {
        // A body changes its size at the end of a tick, so the smaller is what must have passed.
        let (body, had_layers) = (motion.body, self.layers);
        let has_grown = body.radius > self.radius;
        (self.radius, self.layers) =
            (self.radius.min(body.radius), had_layers & body.collides_with);
        let verdict = self.check_way(geometry, motion);
        let axis = motion.end.axis(body.radius);
        let solids = self
            .solids(geometry, around(axis, body.radius), motion)
            .filter(|it| has_grown && !it.body.surface.one_way);
        let depths =
            solids.map(|piece| (piece.id, body.radius - piece.distance(axis, body.radius)));
        let grown_into = { depths }.find(|&(_, depth)| depth > OVERLAP_LIMIT);
        (self.radius, self.layers) = (body.radius, body.collides_with);
        verdict.and(grown_into.map_or(Ok(()), |(body, depth)| Err(Fault::Overlap { body, depth })))
    }

    fn solids<'a>(
        &self,
        geometry: &'a Geometry,
        within: Aabb,
        motion: &Motion<'a>,
    ) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let (layers, effects) = (self.layers, motion.effects);
        geometry.near(within).filter(move |piece| {
            piece.is_solid_to(layers) && !effects.contains(&Effect::Ignore(piece.id))
        })
    }

    fn check_way(&mut self, geometry: &Geometry, motion: &Motion<'_>) -> Result<(), Fault> {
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
        let mut still_inside = None;
        for piece in self.solids(geometry, reach, motion) {
            still_inside = still_inside.or(self.check_piece(piece, &journey, motion)?);
        }
        self.check_lingering(geometry, motion, still_inside)
    }

    /// Gives an overlap that is excused for now, since it is no new one.
    fn check_piece(
        &self,
        piece: &Piece,
        journey: &Journey<'_>,
        motion: &Motion<'_>,
    ) -> Result<Option<Fault>, Fault> {
        let passage = |at: Option<DVec3>| {
            at.map_or(Ok(None), |at| Err(Fault::Passage { body: piece.id, at }))
        };
        if piece.body.surface.one_way {
            return passage(journey.falls_through(piece).filter(|_| !motion.dropping));
        }
        let least = self.radius - OVERLAP_LIMIT;
        let distance = piece.distance(journey.end.axis(self.radius), least);
        let overlap = Fault::Overlap { body: piece.id, depth: self.radius - distance };
        let overlap = Some(overlap).filter(|_| distance < least);
        if piece.body.mass.is_some_and(|mass| mass < motion.light) && piece.body.moved() {
            // It is stopped only after it has come in, so it may be as much deeper as the two were moved.
            let moved = journey.travel_of(piece) + motion.driven;
            let deepest = journey.distance_at_start(piece, least) - moved;
            return overlap.filter(|_| distance < deepest - OVERLAP_LIMIT).map_or(Ok(None), Err);
        }
        if motion.crushers.contains(&piece.id) && piece.has_moved {
            return Ok(None);
        }
        let verdict = match overlap {
            Some(overlap) => Err(overlap),
            None if piece.body.moved() => passage(journey.pierces(piece)),
            None => passage(journey.comes_within(piece, least)),
        };
        if verdict.is_err() && journey.distance_at_start(piece, least) < least {
            // It was placed there, crushed, or faulted on an earlier tick.
            let passed_over = self.has_complained && piece.has_moved;
            return passage(journey.pierces(piece).filter(|_| !passed_over)).map(|_| overlap);
        }
        verdict
    }

    fn check_lingering(
        &mut self,
        geometry: &Geometry,
        motion: &Motion<'_>,
        overlap: Option<Fault>,
    ) -> Result<(), Fault> {
        let complains = motion.stuck || !motion.crushers.is_empty();
        self.has_complained = complains || self.has_complained && overlap.is_some();
        let is_trapped = || self.has_complained && !self.has_easy_way_out(geometry);
        let Some(overlap) = overlap.filter(|_| !is_trapped()) else {
            self.lingered = 0;
            return Ok(());
        };
        self.lingered += 1;
        let allowed = (motion.end.height / self.radius).ceil() as u32 + SPARE_TICKS;
        if self.lingered == allowed + 1 { Err(overlap) } else { Ok(()) }
    }

    fn has_easy_way_out(&self, geometry: &Geometry) -> bool {
        let ways = (0..27).map(|at| DVec3::from([at % 3, at / 3 % 3, at / 9].map(f64::from)) - 1.0);
        ways.filter_map(DVec3::try_normalize).any(|way| {
            let feet = self.last.feet + way * (EASY_WAY_OUT * self.radius);
            let (axis, room) =
                (Stance { feet, ..self.last }.axis(self.radius), self.radius + traceur::SKIN);
            geometry.clearance(axis, self.layers, room) >= room
        })
    }
}
