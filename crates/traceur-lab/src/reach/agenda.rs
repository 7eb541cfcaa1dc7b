//! What is to be tried from each new place and site.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use traceur::Aabb;
use traceur::glam::{DVec3, I64Vec3};

use super::explored::Reach;
use super::found::Node;
use super::grid::{CELL, Cell, around, cell_of, patch_of};
use super::job::{Act, Job, Site};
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
/// The waits that are tried beside something that moves (s); how near its path that is, and how far
/// ahead of a jump its path is looked for (m).
const WAITS: [f64; 10] = [0.7, 1.4, 2.1, 2.8, 3.5, 4.2, 5.0, 6.0, 7.5, 9.0];
const NEAR_MOVER: f64 = 0.6;
const JUMP_AHEAD: [f64; 3] = [1.0, 2.5, 4.0];

#[derive(Default)]
pub(super) struct Agenda {
    pub queues: BTreeMap<Means, VecDeque<Job>>,
    sites: HashSet<(bool, Obstacle, Cell, I64Vec3)>,
    /// The sites that were passed over for a like one nearby.
    pub thinned: Vec<Site>,
    pub floors: HashMap<(Cell, usize), u8>,
    zones: ZoneTries,
    pub tops: TopTries,
    tops_by_cell: HashMap<Cell, usize>,
    /// The places beyond the range that are explored, each with how many cells more may be walked.
    pub followed: HashMap<usize, u8>,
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
        self.queues.entry(means).or_default().push_back(job);
    }

    pub(super) fn arrive(&mut self, map: &mut Reach, node: Node) {
        let (place, at) = (map.found.nodes.len(), node.moment.at());
        let walked_from = matches!(node.origin.1, Act::Walk(..)).then_some(node.origin.0);
        map.found.note_zones(&node);
        map.found.exits.extend((node.moment.zones & map.goal_bits() != 0).then_some(place));
        map.index.insert(cell_of(at), place);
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
        let (state, means) = (map.found.nodes[place].moment.state, map.found.nodes[place].means);
        let at = state.position();
        if let Some(goal) = map.goal.filter(|goal| goal.distance(at) < 3.0 * CELL) {
            for to in [Some(goal), None] {
                self.queue(means, Job::Finish { place, to });
            }
        }
        // A rider is carried to other places, and walks from each of those.
        let rides = is_carried(&state);
        for wait in waits_for(map, &[at]).filter(|&wait| wait == 0.0 || !rides) {
            self.queue(means, Job::Stroll { place, wait });
        }
        if rides {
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

    pub(super) fn add_site(&mut self, map: &mut Reach, site: Site) {
        let leaps = self.zones.jobs(map, site.place, Some(&site));
        self.queue_all(leaps);
        self.tops.fresh.push(site);
        let (node, number) = (&map.found.nodes[site.place], map.sites.len());
        let (start, reached_by) = (node.moment, node.means);
        let bearing = (site.heading * 3.0).round().as_i64vec3();
        let is_new = [false, true].map(|is_hard| {
            let patch = patch_of(start.at(), SITE_SPACING[usize::from(is_hard)]);
            self.sites.insert((is_hard, site.obstacle, patch, bearing))
        });
        self.thinned.extend((is_new != [true; 2]).then_some(site));
        if is_new == [false; 2] {
            return;
        }
        map.sites.push(site);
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
            let is_timed = !is_hard
                && obstacle == Obstacle::Edge
                && site.face.is_some()
                && !is_carried(&start.state);
            let ahead = JUMP_AHEAD.map(|far| start.at() + site.heading * far);
            for wait in waits_for(map, &ahead).filter(|&wait| wait == 0.0 || is_timed) {
                self.queue(tier, Job::Leap { site: number, skill, wait, stagger: None, aim: None });
            }
            let stride = technique.speed(map.venue.controller.tuning()) * map.venue.dt;
            for step in (0..STAGGERS).filter(|_| goal.is_some()) {
                let stagger = Some(stride * f64::from(step) / f64::from(STAGGERS));
                self.queue(tier, Job::Leap { site: number, skill, wait: 0.0, stagger, aim: goal });
            }
        }
    }
}

/// No wait, and longer ones too if one of the points is in the path of something that moves.
fn waits_for(map: &Reach, points: &[DVec3]) -> impl Iterator<Item = f64> + use<> {
    let is_near = points.iter().any(|&at| {
        map.movers.iter().any(|mover| mover.grown(NEAR_MOVER).contains(&Aabb::new(at, at)))
    });
    [0.0].into_iter().chain(WAITS.into_iter().filter(move |_| is_near))
}
