//! Posts, beams and ledges too narrow for the grid to find, and the leaps that are aimed at them.

use std::collections::BTreeMap;

use rayon::prelude::*;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::grid::{CELL, around, block_of, cell_of, sector_of};
use super::hash::HashMap;
use super::job::{Job, Site, Target};
use crate::geometry::Triangle;
use crate::maneuver::{Hold, Means, Rehearsal, Venue, is_floor};
use crate::repertoire::Obstacle;

/// A top is narrow if there is no floor this far to either side of it, in metres. Flights look down
/// as often, so they find any that is wider.
const NARROW: f64 = 1.5 * CELL;
/// How far in from its end a top is aimed at, and how far above it its floor is looked for (m).
const INSET: f64 = 0.15;
const ABOVE: f64 = 0.05;
/// A place stands on a top if it is this near on the level, and in height (m).
const ON_TOP: [f64; 2] = [0.4, 0.15];
/// How far away a top is aimed at, from an edge and from anything else (m).
const EDGE_RANGE: f64 = 24.0;
const WALL_RANGE: f64 = 2.5;
/// A site faces a top that is within 60° of its heading: the cosine.
const FACING: f64 = 0.5;
/// The directions round a top that each get their own tries.
const SECTORS: f64 = 4.0;
/// A metre up is as hard as this many along.
const RISE_COST: f64 = 2.0;
/// A top is tried again only from a site that is this much easier, in metres along.
const BETTER: f64 = 0.25;
/// How many sites in one direction are checked at a time for an open way to a top.
const LOOKS: usize = 4;

/// One point for each cell of the narrow floors that have room for a body.
pub(super) fn narrow_tops(venue: &Venue, within: f64) -> Vec<DVec3> {
    let (tuning, from) = (venue.controller.tuning(), venue.start.at());
    let (up, geometry) = ((-venue.gravity).normalize_or(DVec3::Y), &venue.set.geometry);
    let mut samples = BTreeMap::new();
    let near = geometry.near(crate::geometry::around([from; 2], within));
    for piece in near.filter(|it| it.is_solid_to(tuning.body.collides_with)) {
        for corners in piece.form.surface().iter() {
            let corners @ [a, b, c] = corners.map(|corner| piece.body.pose.to_world(corner));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            if is_floor(normal, up, tuning) || is_floor(-normal, up, tuning) {
                for sample in spine(corners, up, within).filter(|it| it.0.distance(from) < within) {
                    samples.entry(cell_of(sample.0).to_array()).or_insert(sample);
                }
            }
        }
    }
    let samples = Vec::from_iter(samples.into_values());
    let tops = samples.par_iter().map_init(
        || venue.rehearsal(),
        |rehearsal, &(point, across)| is_narrow_top(point, across, up, venue, rehearsal),
    );
    samples.par_iter().zip(tops).filter(|it| it.1).map(|it| it.0.0).collect()
}

/// Points along the wider half of a slim triangle, each with the level direction across it. The
/// other triangle of a quad covers the other half.
fn spine(corners: Triangle, up: DVec3, most: f64) -> impl Iterator<Item = (DVec3, DVec3)> {
    let side = |at: &usize| corners[(at + 1) % 3].distance(corners[(at + 2) % 3]);
    let tip = (0..3).min_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or_default();
    let base = corners[(tip + 1) % 3].midpoint(corners[(tip + 2) % 3]);
    let (along, length) = (corners[tip] - base).normalize_and_length();
    let count =
        if side(&tip) < 2.0 * NARROW { (length.min(4.0 * most) / CELL) as u32 / 2 + 1 } else { 0 };
    let (first, across) = (INSET.min(length / 3.0), along.cross(up).normalize_or_zero());
    (0..count).map(move |step| (base + along * (first + f64::from(step) * CELL), across))
}

fn is_narrow_top(
    point: DVec3,
    across: DVec3,
    up: DVec3,
    venue: &Venue,
    sees: &Rehearsal<'_>,
) -> bool {
    let (body, step) = (venue.controller.tuning().body, venue.controller.tuning().step.max_height);
    let goes_on = |way: DVec3| {
        let beside = |share: f64| point + way * (share * NARROW) + up * step;
        sees.floor(beside(1.0), up, 2.0 * step).is_some()
            // On a slope, the floor to the side may be more than a step away.
            || sees.floor(beside(0.5), up, 2.0 * step).is_some_and(|half_way| {
                sees.floor(half_way * 2.0 - point + up * step, up, 2.0 * step).is_some()
            })
    };
    let (slim, tall) = (body.radius - ABOVE, body.crouch_height - body.radius);
    let axis = [body.radius + ABOVE, tall.max(body.radius + ABOVE)].map(|high| point + up * high);
    [across, across.cross(up)].iter().any(|&way| !goes_on(way) && !goes_on(-way))
        && sees.floor(point + up * ABOVE, up, 2.0 * ABOVE).is_some()
        && venue.set.geometry.clearance(axis, body.collides_with, slim) >= slim
}

/// A direction round a top, the kind of site, and whether that is below the top.
type Approach = (u8, u8, bool);

/// Which tops have been tried from where.
#[derive(Default)]
pub(super) struct TopTries {
    /// The sites that have been found since the tops were last looked at.
    pub fresh: Vec<Site>,
    easiest: HashMap<(usize, Approach), f64>,
}

impl TopTries {
    /// Leaps at each top not yet stood on from the easiest of the fresh sites, each with its tier.
    pub(super) fn jobs(&mut self, map: &Reach) -> Vec<(Means, Job)> {
        let mut blocks = HashMap::<_, Vec<(Site, DVec3)>>::default();
        let column = |at: DVec3| block_of(map.found.nodes[0].moment.level(at), EDGE_RANGE);
        for site in self.fresh.drain(..) {
            blocks.entry(column(map.at(site.place))).or_default().push((site, map.at(site.place)));
        }
        let unmet = (0..map.tops.len()).into_par_iter().filter(|&top| !map.stands_on(top));
        let chosen = unmet.flat_map_iter(|top| {
            let near = around(column(map.tops[top]).into());
            self.take_offs(map, top, near.filter_map(|it| blocks.get(&it.to_array())).flatten())
        });
        let mut jobs = Vec::new();
        for (top, approach, cost, site) in chosen.collect::<Vec<_>>() {
            self.easiest.insert((top, approach), cost);
            let (node, point) = (&map.found.nodes[site.place], map.tops[top]);
            let (way, place) = (point - node.moment.at(), site.place);
            let (level, rise) = (node.moment.level(way), way.dot(node.moment.state.up()));
            let (heading, target) = (level.normalize_or(site.heading), Target::Top(top));
            for (skill, it) in map.skills.iter().enumerate() {
                if it.obstacle == site.obstacle
                    && it.technique.hold == Hold::Nothing
                    && map.might_span(skill, level.length(), rise)
                {
                    let job = Job::Aim { place, skill, heading, point, target };
                    jobs.push((it.means.max(node.means), job));
                }
            }
        }
        jobs
    }

    /// For each approach, the easiest site that has an open way to a top and beats those tried.
    fn take_offs<'a>(
        &self,
        map: &Reach,
        top: usize,
        sites: impl Iterator<Item = &'a (Site, DVec3)>,
    ) -> Vec<(usize, Approach, f64, Site)> {
        let (point, body) = (map.tops[top], map.venue.controller.tuning().body);
        let up = map.venue.start.state.up();
        // Most are far away, which shows with no look at the character.
        let is_near = |it: &&(Site, DVec3)| {
            let range = if it.0.obstacle == Obstacle::Edge { EDGE_RANGE } else { WALL_RANGE };
            (point - it.1).reject_from_normalized(up).length_squared() < range * range
        };
        let mut ranked = Vec::from_iter(sites.filter(is_near).filter_map(|&(site, _)| {
            let start = &map.found.nodes[site.place].moment;
            let (way, up) = (start.level(point - start.at()), start.state.up());
            let (far, rise) = (way.length(), (point - start.at()).dot(up));
            if site.obstacle != Obstacle::Edge && rise <= 0.0
                || way.dot(site.heading) < FACING * far
            {
                return None;
            }
            let approach = (sector_of(way, up, SECTORS), site.obstacle as u8, rise > CELL);
            let cost = far + RISE_COST * rise.max(0.0);
            let is_better = self.easiest.get(&(top, approach)).is_none_or(|&it| cost < it - BETTER);
            is_better.then_some((top, approach, cost, site))
        }));
        ranked.sort_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        ranked.dedup_by_key(|it| (it.1, it.3.place));
        let is_open = |it: &&(usize, Approach, f64, Site)| {
            let start = &map.found.nodes[it.3.place].moment;
            map.has_open_way(start, point + start.state.up() * body.radius)
        };
        let approaches = ranked.chunk_by(|a, b| a.1 == b.1);
        approaches.filter_map(|same| same.iter().take(LOOKS).find(is_open).copied()).collect()
    }
}

impl Reach {
    pub(super) fn stands_on(&self, top: usize) -> bool {
        let point = self.tops[top];
        around(cell_of(point)).filter_map(|cell| self.index.get(&cell)).any(|&place| {
            let here = &self.found.nodes[place].moment;
            let way = point - here.at();
            here.level(way).length() < ON_TOP[0] && way.dot(here.state.up()).abs() < ON_TOP[1]
        })
    }
}
