//! What is to be tried from each new place and site.

use std::collections::{BTreeMap, VecDeque};

use traceur::Aabb;
use traceur::glam::I64Vec3;

use super::explored::{Reach, Spot};
use super::found::Node;
use super::grid::{CELL, Cell, around, cell_of, patch_of};
use super::hash::{HashMap, HashSet};
use super::job::{Act, Job, Site};
use super::movers::Berth;
use super::tops::TopTries;
use super::zones::ZoneTries;
use crate::maneuver::{Means, is_carried};
use crate::repertoire::{Obstacle, Skill};

/// How far apart like sites are, in metres: for means up to a sprint jump, and for harder ones.
pub(super) const SITE_SPACING: [f64; 2] = [1.0, 2.0];
/// The goal is aimed at from edges within this many metres that face it to within 25° (the
/// cosine), each with this many run-ups, which spread the brink over a tick.
const GOAL_RANGE: f64 = 45.0;
const FACING: f64 = 0.9;
const STAGGERS: u32 = 4;
/// How far ahead of an edge, and how far below it, the way of something that moves is looked for (m).
const JUMP_AHEAD: [f64; 2] = [1.0, 4.0];
const JUMP_DOWN: f64 = 2.0;
/// Rides of this many seconds are taken once from each square of so many cells.
const LONG_RIDE: f64 = 5.0;
const SEAT: i64 = 4;

#[derive(Default)]
pub(super) struct Agenda {
    /// By tier, and then by turn.
    pub queues: BTreeMap<(Means, usize), VecDeque<Job>>,
    /// With the stop that a carrier was at, if the obstacle is one.
    sites: HashSet<(bool, Obstacle, Cell, I64Vec3, Option<usize>)>,
    pub floors: HashMap<(Cell, usize), u8>,
    /// The patches of carriers from which a ride is taken.
    seats: HashSet<Berth>,
    zones: ZoneTries,
    pub tops: TopTries,
    tops_by_cell: HashMap<Cell, usize>,
    /// The places beyond the range that are explored, each with how many cells more may be walked.
    pub followed: HashMap<usize, u8>,
    /// How many places there were when the range was first widened.
    pub widened_from: Option<usize>,
}

impl Agenda {
    pub(super) fn new(map: &Reach) -> Self {
        let tops_by_cell = map.tops.iter().map(|&top| cell_of(top)).zip(0..).collect();
        Self { tops_by_cell, ..Self::default() }
    }

    pub(super) fn queue_all(&mut self, jobs: Vec<(Means, Job)>) {
        jobs.into_iter().for_each(|(means, job)| self.queue(means, job));
    }

    pub(super) fn queue(&mut self, means: Means, job: Job) {
        self.queues.entry((means, job.turn())).or_default().push_back(job);
    }

    pub(super) fn arrive(&mut self, map: &mut Reach, node: Node) {
        let (place, at) = (map.found.nodes.len(), node.moment.at());
        let walked_from =
            matches!(node.origin.1, Act::Walk(..) | Act::Swim(_)).then_some(node.origin.0);
        map.found.note_zones(&node);
        map.found.exits.extend((node.moment.zones & map.goal_bits() != 0).then_some(place));
        let spot = map.spot(&node.moment);
        if !matches!(spot, Some(Spot::Aboard(_))) {
            around(cell_of(at)).for_each(|cell| map.surroundings.insert(cell));
        }
        match spot {
            Some(spot) => map.spots.insert(spot, place),
            None => map.index.insert(cell_of(at), place),
        };
        map.found.nodes.push(node);
        if at.distance(map.at(0)) > map.within {
            match walked_from.and_then(|from| self.followed.get(&from)?.checked_sub(1)) {
                Some(left) => self.followed.insert(place, left),
                None => return map.found.outskirts.push(place),
            };
        }
        self.open(map, place);
    }

    /// Queues all that is tried from a place.
    pub(super) fn open(&mut self, map: &Reach, place: usize) {
        let Node { moment, means, .. } = map.found.nodes[place];
        let (at, spot) = (moment.at(), map.spot(&moment));
        if let Some(Spot::Submerged(_)) = spot {
            let leaps = self.zones.jobs(map, place, None);
            self.queue_all(leaps);
            return self.queue(means, Job::Dive { place });
        }
        if let Some(goal) = map.goal.filter(|goal| goal.distance(at) < 3.0 * CELL) {
            for to in [Some(goal), None] {
                self.queue(means, Job::Finish { place, to });
            }
        }
        // A rider is carried to other places, and walks from each of those.
        let rides = is_carried(&moment.state) || spot.is_some();
        let body = Aabb::new(at, at + moment.state.up() * moment.state.height());
        let waits =
            if is_carried(&moment.state) { Vec::new() } else { map.movers.waits(&moment, body) };
        for wait in [0.0].into_iter().chain(waits.iter().map(|it| it.0)) {
            self.queue(means, Job::Stroll { place, wait });
        }
        if rides && self.is_worth_a_ride(map, place) {
            self.queue(means, Job::Ride { place });
        }
        for cell in around(cell_of(at)) {
            if let Some(&top) = self.tops_by_cell.get(&cell) {
                self.queue(means, Job::Balance { place, top });
            }
        }
        let leaps = self.zones.jobs(map, place, None);
        self.queue_all(leaps);
    }

    /// On a slow carrier there is time to walk to another seat, so one in each patch is enough.
    fn is_worth_a_ride(&mut self, map: &Reach, place: usize) -> bool {
        let Node { moment, origin: (from, act), .. } = &map.found.nodes[place];
        let Some((carrier, stop, stage, cell)) = map.movers.berth(moment) else { return true };
        let is_first =
            self.seats.insert((carrier, stop, stage, cell.div_euclid(Cell::splat(SEAT))));
        let before = map.movers.berth(&map.found.nodes[*from].moment);
        let was_aboard = matches!(act, Act::Walk(..)) && before.is_some_and(|it| it.0 == carrier);
        is_first || !was_aboard || map.movers.ride(moment).is_none_or(|time| time < LONG_RIDE)
    }

    pub(super) fn add_site(&mut self, map: &mut Reach, site: Site) {
        let leaps = self.zones.jobs(map, site.place, Some(&site));
        self.queue_all(leaps);
        self.tops.fresh.push(site);
        let (node, number) = (&map.found.nodes[site.place], map.sites.len());
        let (start, reached_by) = (node.moment, node.means);
        let bearing = (site.heading * 3.0).round().as_i64vec3();
        let stop = site.face.and_then(|face| map.movers.stop_at(face, &start, site.wait));
        let is_new = [false, true].map(|is_hard| {
            let patch = patch_of(start.at(), SITE_SPACING[usize::from(is_hard)]);
            self.sites.insert((is_hard, site.obstacle, patch, bearing, stop))
        });
        map.thinned.extend((is_new != [true; 2]).then_some(site));
        if is_new == [false; 2] {
            return;
        }
        map.sites.push(site);
        if site.obstacle == Obstacle::Water && is_new[0] {
            self.queue(reached_by, Job::Dive { place: site.place });
        }
        let is_timed =
            site.obstacle == Obstacle::Edge && site.face.is_some() && !is_carried(&start.state);
        let [near, far] = JUMP_AHEAD.map(|far| start.at() + site.heading * far);
        let ahead = Aabb::new(near, far - start.state.up() * JUMP_DOWN);
        let waits = if is_timed { map.movers.waits(&start, ahead) } else { Vec::new() };
        let goal = map.goal.filter(|&goal| {
            let way = start.level(goal - start.at());
            site.obstacle == Obstacle::Edge
                && way.length() < GOAL_RANGE
                && way.dot(site.heading) > FACING * way.length()
        });
        for skill in 0..map.skills.len() {
            let Skill { means, obstacle, technique } = map.skills[skill];
            let (is_hard, tier) = (means > Means::SprintJump, means.max(reached_by));
            if obstacle != site.obstacle || !is_new[usize::from(is_hard)] {
                continue;
            }
            for &(wait, aim) in [(site.wait, None)].iter().chain(waits.iter().filter(|_| !is_hard))
            {
                self.queue(tier, Job::Leap { site: number, skill, wait, stagger: None, aim });
            }
            let stride = technique.speed(map.venue.controller.tuning()) * map.venue.dt;
            for step in (0..STAGGERS).filter(|_| goal.is_some()) {
                let stagger = Some(stride * f64::from(step) / f64::from(STAGGERS));
                self.queue(
                    tier,
                    Job::Leap { site: number, skill, wait: site.wait, stagger, aim: goal },
                );
            }
        }
    }
}
