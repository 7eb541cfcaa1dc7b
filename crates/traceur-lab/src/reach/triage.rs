//! In a large level most leaps lead only to floors already stood on. This sets those aside.

use std::collections::HashMap;

use rayon::prelude::*;
use traceur::Mode;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::grid::{CELL, Cell, patch_of};
use super::job::Job;
use crate::maneuver::{Means, Moment, is_floor};
use crate::repertoire::{Obstacle, Skill};

/// A level with no more sites than this has every leap tried.
const FEW_SITES: usize = 1500;
/// How far ahead floors are looked for: from an edge, in seconds of sprinting, and otherwise (m).
const EDGE_SIGHT: f64 = 5.0;
const WALL_SIGHT: f64 = 2.5;
/// Beyond this distance, in metres, only every other cell is looked at.
const CLOSE: f64 = 8.0;
/// How far above and below, in metres.
const HEIGHTS: [f64; 2] = [40.0, -25.0];
/// The heights above the higher end at which a way across to a floor is looked for, in metres.
const ARCS: [f64; 3] = [0.7, 2.5, 5.0];
/// How often one skill is tried for one patch of floor from one band of distances, and the patch's
/// side and the band's width, in metres.
const TRIES: u8 = 2;
const PATCH: f64 = 2.0;
const BAND: f64 = 4.0;

/// Plain jumps up to known floors this near, in metres, are kept for the sake of the links.
const LINK_RANGE: f64 = 3.0;

fn is_link(start: &Moment, floor: DVec3) -> bool {
    (floor - start.at()).dot(start.state.up()) > CELL && floor.distance(start.at()) < LINK_RANGE
}

#[derive(Default)]
pub(super) struct Triage {
    floors: HashMap<usize, Vec<DVec3>>,
    tries: HashMap<(Cell, usize, u32), u8>,
    /// The leaps that were not tried, each with its place. A trap may need them.
    pub set_aside: Vec<(Means, usize, Job)>,
    /// How many of those were tried after all.
    pub brought_back: usize,
}

impl Triage {
    pub(crate) fn sift(&mut self, jobs: &mut Vec<Job>, tier: Means, map: &Reach) {
        if map.sites.len() <= FEW_SITES {
            return;
        }
        jobs.retain(|job| match *job {
            Job::Leap { site, skill, .. } => !map.is_plainly_blocked(site, skill),
            _ => true,
        });
        let optional = |job: &Job| match *job {
            Job::Leap { site, skill, aim: None, wait: 0.0, .. } => {
                let Skill { means, obstacle, technique } = map.skills[skill];
                let is_low = technique.jump.is_none() && means < Means::Grips;
                let is_aslant = obstacle == Obstacle::Edge && map.sites[site].face.is_none();
                (!is_low || is_aslant).then_some((site, skill))
            }
            _ => None,
        };
        let mut unseen = Vec::from_iter(jobs.iter().filter_map(optional).map(|(site, _)| site));
        unseen.retain(|site| !self.floors.contains_key(site));
        unseen.sort_unstable();
        unseen.dedup();
        let seen = unseen.into_par_iter().map(|site| (site, map.floors_ahead(site)));
        self.floors.par_extend(seen);

        jobs.retain(|job| {
            let Some((site, skill)) = optional(job) else { return true };
            let (place, mut is_worth_it) = (map.sites[site].place, false);
            let start = &map.found.nodes[place].moment;
            for &floor in &self.floors[&site] {
                let way = floor - start.at();
                let (far, rise) = (start.level(way).length(), way.dot(start.state.up()));
                let makes_link = map.skills[skill].means == Means::Jump && is_link(start, floor);
                if map.might_span(skill, far, rise) && (makes_link || !map.knows_near(floor)) {
                    let key = (patch_of(floor, PATCH), skill, (far / BAND) as u32);
                    let tries = self.tries.entry(key).or_default();
                    is_worth_it |= *tries < TRIES;
                    *tries = tries.saturating_add(1);
                }
            }
            self.set_aside.extend((!is_worth_it).then_some((tier, place, *job)));
            is_worth_it
        });
    }
}

impl Reach {
    /// Whether a skill that stays on the ground would only lean on a wall that has no way under it.
    fn is_plainly_blocked(&self, site: usize, skill: usize) -> bool {
        let (site, Skill { means, obstacle, technique }) = (self.sites[site], self.skills[skill]);
        let (start, body) =
            (&self.found.nodes[site.place].moment, self.venue.controller.tuning().body);
        let knees = start.at() + start.state.up() * (2.0 * body.radius);
        let line = [knees, knees + site.heading * (2.0 * CELL + body.radius)];
        obstacle == Obstacle::Wall
            && technique.jump.is_none()
            && means < Means::Grips
            && site.face.is_some()
            && start.state.mode() == Mode::Ground
            && (means == Means::Drop
                || self.venue.set.geometry.first_hit(line, body.collides_with).is_some())
    }

    /// A generous bound on what a skill spans. It only ever decides what is worth playing.
    pub(super) fn might_span(&self, skill: usize, far: f64, rise: f64) -> bool {
        let (tuning, Skill { means, technique, .. }) =
            (self.venue.controller.tuning(), self.skills[skill]);
        let jumps = technique.air_jump.map_or(0.0, |_| f64::from(tuning.jump.air_jumps));
        let lift = tuning.jump.height + 2.0 * jumps * tuning.jump.air_height;
        let (room, gravity) = (
            lift + 1.5 * tuning.body.height - rise,
            self.venue.gravity.length() * tuning.body.gravity_scale,
        );
        let fall = |metres: f64| (2.0 * metres / gravity).sqrt();
        let time = (1.0 + jumps) * fall(lift) + fall(room) + technique.spin.map_or(0.0, |_| 1.0);
        means > Means::Hang || room > 0.0 && far < (technique.speed(tuning) + 1.0) * time + 1.0
    }

    /// Whether a point can be seen from a body, or from somewhere on an arc to it.
    pub(super) fn has_open_way(&self, start: &Moment, point: DVec3) -> bool {
        let (body, up) = (self.venue.controller.tuning().body, start.state.up());
        let is_clear =
            |a, b| self.venue.set.geometry.first_hit([a, b], body.collides_with).is_none();
        let feet = start.at() + up * body.radius;
        let is_open = |arc: &f64| {
            let top = feet + up * ((point - feet).dot(up).max(0.0) + arc);
            let beyond = top + start.level(point - top);
            is_clear(beyond, point) && is_clear(top, beyond) && is_clear(feet, top)
        };
        is_clear(feet + up * body.height / 2.0, point) || ARCS.iter().any(is_open)
    }

    /// The floors along a site's heading that have room for a body and an open way to them.
    fn floors_ahead(&self, site: usize) -> Vec<DVec3> {
        let (site, tuning) = (self.sites[site], self.venue.controller.tuning());
        let (start, geometry) = (&self.found.nodes[site.place].moment, &self.venue.set.geometry);
        let (body, up) = (tuning.body, start.state.up());
        let is_edge = site.obstacle == Obstacle::Edge;
        let sight = if is_edge { EDGE_SIGHT * tuning.walk.sprint_speed } else { WALL_SIGHT };
        let mut floors = Vec::new();
        let steps = 1..=(sight.min(self.within) / CELL) as u32;
        for step in steps.filter(|step| f64::from(*step) * CELL < CLOSE || step % 2 == 0) {
            let column = start.at() + site.heading * (f64::from(step) * CELL);
            let line = HEIGHTS.map(|height| column + up * height);
            for piece in geometry.along(line).filter(|it| it.is_solid_to(body.collides_with)) {
                piece.spans_within(line, |span| {
                    if (0.0..=1.0).contains(&span.enter) && is_floor(span.normal, up, tuning) {
                        floors.push(line[0].lerp(line[1], span.enter));
                    }
                });
            }
        }
        floors.retain(|&floor| {
            let over = floor + up * body.radius;
            let (axis, slim) =
                ([over + up * body.radius, floor + up * body.height / 2.0], body.radius / 2.0);
            (is_link(start, floor) || !self.knows_near(floor))
                && self.has_open_way(start, over)
                && geometry.clearance(axis, body.collides_with, slim) >= slim
        });
        floors
    }
}
