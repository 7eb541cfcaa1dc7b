//! What can be seen from a take-off. It only ever decides what is worth playing.

use std::sync::OnceLock;

use traceur::glam::DVec3;

use super::explored::Reach;
use super::grid::CELL;
use super::job::Site;
use crate::geometry::{Piece, around};
use crate::maneuver::{Hold, Means, Moment, is_floor};
use crate::repertoire::{Obstacle, Skill};
use crate::run::Set;

/// How far ahead floors are looked for: from an edge, in seconds of sprinting, and otherwise (m).
const EDGE_SIGHT: f64 = 5.0;
const WALL_SIGHT: f64 = 2.5;
/// Beyond this distance, in metres, only every other cell is looked at.
const CLOSE: f64 = 8.0;
/// How far above and below, in metres.
pub(super) const HEIGHTS: [f64; 2] = [40.0, -25.0];
/// The heights above the higher end at which a way across to a floor is looked for, in metres.
const ARCS: [f64; 3] = [0.7, 2.5, 5.0];
/// Plain jumps up to known floors this near, in metres, are kept for the sake of the links.
const LINK_RANGE: f64 = 3.0;

pub(super) fn is_link(start: &Moment, floor: DVec3) -> bool {
    (floor - start.at()).dot(start.state.up()) > CELL && floor.distance(start.at()) < LINK_RANGE
}

/// A point that a leap might get to.
pub(super) struct Prospect {
    pub point: DVec3,
    /// Most are never asked about, and the answer takes several rays.
    is_open: OnceLock<bool>,
}

impl Prospect {
    fn at(point: DVec3) -> Self {
        Self { point, is_open: OnceLock::new() }
    }

    /// Whether it has room for a body, and an open way to it from the take-off that saw it.
    pub(super) fn is_open(&self, start: &Moment, map: &Reach) -> bool {
        *self.is_open.get_or_init(|| {
            let (body, up) = (map.venue.controller.tuning().body, start.state.up());
            map.has_open_way(start, self.point + up * body.radius) && map.has_room(self.point, up)
        })
    }
}

/// What lies along a site's heading.
#[derive(Default)]
pub(super) struct Outlook {
    pub floors: Vec<Prospect>,
    /// The nearest point level with the site that has nothing under it.
    pub void: Option<Prospect>,
}

impl Reach {
    /// The floors along a site's heading that pass a test.
    pub(super) fn outlook(&self, site: &Site, is_wanted: impl Fn(DVec3) -> bool) -> Outlook {
        let start = &self.found.nodes[site.place].moment;
        let (tuning, up) = (self.venue.controller.tuning(), start.state.up());
        let is_edge = site.obstacle == Obstacle::Edge;
        let sight = if is_edge { EDGE_SIGHT * tuning.walk.sprint_speed } else { WALL_SIGHT };
        let mut outlook = Outlook::default();
        let steps = 1..=(sight.min(self.within) / CELL) as u32;
        for step in steps.filter(|step| f64::from(*step) * CELL < CLOSE || step % 2 == 0) {
            let column = start.at() + site.heading * (f64::from(step) * CELL);
            let is_void = !self.floors_along(HEIGHTS.map(|height| column + up * height), |floor| {
                if is_wanted(floor) {
                    outlook.floors.push(Prospect::at(floor));
                }
            });
            if is_void {
                outlook.void.get_or_insert(Prospect::at(column));
            }
        }
        outlook
    }

    /// Whether a body might stand at a point, and live.
    pub(super) fn has_room(&self, floor: DVec3, up: DVec3) -> bool {
        let (body, Set { geometry, stage, .. }) =
            (self.venue.controller.tuning().body, &self.venue.set);
        let (axis, slim) =
            ([2.0 * body.radius, body.height / 2.0].map(|it| floor + up * it), body.radius / 2.0);
        let legs = [floor + up * slim, axis[1]];
        let kills = |it: &Piece| {
            stage.trigger_of(it.id).is_some_and(|it| it.deadly)
                && !stage.drives(it.id)
                && it.distance(legs, slim) == 0.0
        };
        !(stage.has_triggers() && geometry.near(around(legs, 0.0)).any(kills))
            && geometry.clearance(axis, body.collides_with, slim) >= slim
    }

    /// Reports each floor on a line straight down. Gives whether that meets anything at all.
    pub(super) fn floors_along(&self, line: [DVec3; 2], mut found: impl FnMut(DVec3)) -> bool {
        let (tuning, up) = (self.venue.controller.tuning(), (line[0] - line[1]).normalize());
        let (pieces, mut meets) = (self.venue.set.geometry.along(line), false);
        for piece in pieces.filter(|it| it.is_solid_to(tuning.body.collides_with)) {
            piece.spans_within(line, |span| {
                meets = true;
                if (0.0..=1.0).contains(&span.enter) && is_floor(span.normal, up, tuning) {
                    found(line[0].lerp(line[1], span.enter));
                }
            });
        }
        meets
    }

    /// A generous bound on what a skill spans.
    pub(super) fn might_span(&self, skill: usize, far: f64, rise: f64) -> bool {
        let (tuning, Skill { means, technique, .. }) =
            (self.venue.controller.tuning(), self.skills[skill]);
        let jumps = technique.air_jump.map_or(0.0, |_| f64::from(tuning.jump.air_jumps));
        let lift = tuning.jump.height + 2.0 * jumps * tuning.jump.air_height;
        // Once at a wall, these go up it, but they cross open air as any jump does.
        let scales = means > Means::Hang && technique.hold == Hold::Climb;
        let rise = if scales { rise.min(0.0) } else { rise };
        let (room, gravity) = (
            lift + 1.5 * tuning.body.height - rise,
            self.venue.gravity.length() * tuning.body.gravity_scale,
        );
        let fall = |metres: f64| (2.0 * metres / gravity).sqrt();
        let time = (1.0 + jumps) * fall(lift) + fall(room) + technique.spin.map_or(0.0, |_| 1.0);
        means > Means::Hang && !scales
            || room > 0.0 && far < (technique.speed(tuning) + 1.0) * time + 1.0
    }

    /// Whether a point can be seen from a body, or from somewhere on an arc to it.
    pub(super) fn has_open_way(&self, start: &Moment, point: DVec3) -> bool {
        let (body, up) = (self.venue.controller.tuning().body, start.state.up());
        let is_clear = |a, b| self.venue.set.geometry.is_clear([a, b], body.collides_with);
        let feet = start.at() + up * body.radius;
        let tops = ARCS.iter().map(|arc| feet + up * ((point - feet).dot(up).max(0.0) + arc));
        let spans = tops.map(|top| (top, top + start.level(point - top)));
        // A roof over either end that stops one arc stops the higher ones.
        let mut spans =
            spans.take_while(|&(top, beyond)| is_clear(beyond, point) && is_clear(feet, top));
        spans.any(|(top, beyond)| is_clear(top, beyond))
            || is_clear(feet + up * body.height / 2.0, point)
    }
}
