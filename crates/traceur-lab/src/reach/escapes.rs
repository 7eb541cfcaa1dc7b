//! Looks for ways out of what seem to be traps, with the leaps that were passed over there.

use rayon::prelude::*;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::grid::Groups;
use super::hash::{HashMap, HashSet};
use super::job::Job;
use crate::maneuver::Means;
use crate::repertoire::Obstacle;

/// The most leaps that are brought back: in all, and at a time.
const MOST: usize = 10_000;
const BATCH: usize = 256;
/// The most ways into traps that get tries of their own.
const MOST_ENTRIES: usize = 500;
/// A place with no more steps out than this is a nook. The corner of a room has three.
const NOOK: usize = 2;

#[derive(Default)]
pub(super) struct Escapes {
    brought_back: usize,
    entries: HashSet<usize>,
    /// For each site, the floors outside traps that it has an open way to.
    ways_out: HashMap<usize, Vec<DVec3>>,
    /// How many batches each trap has had, by its first place.
    rounds: HashMap<usize, u32>,
}

impl Escapes {
    /// Takes the next leaps to play out of those set aside, each with its tier.
    pub(super) fn next(
        &mut self,
        map: &mut Reach,
        set_aside: &mut Vec<(Means, Job)>,
    ) -> Option<Vec<(Means, Job)>> {
        let trapped = map.trapped();
        let first_tries = self.first_tries(map, &trapped);
        if !first_tries.is_empty() {
            return Some(first_tries);
        }
        // A perch beside other places may have had no site of its own.
        for site in Vec::from_iter(map.thinned.extract_if(.., |it| trapped[it.place])) {
            let (number, reached_by) = (map.sites.len(), map.found.nodes[site.place].means);
            map.sites.push(site);
            let skills = map.skills.iter().enumerate().filter(|it| it.1.obstacle == site.obstacle);
            set_aside.extend(skills.map(|(skill, it)| {
                let job =
                    Job::Leap { site: number, skill, wait: site.wait, stagger: None, aim: None };
                (it.means.max(reached_by), job)
            }));
        }
        set_aside.retain(|it| trapped[map.sites[parts(&it.1).0].place]);
        let simplest =
            set_aside.iter().map(|it| it.0).min().filter(|_| self.brought_back < MOST)?;
        let jobs = match map.is_large() {
            true => self.sample(map, &trapped, set_aside),
            false => set_aside.extract_if(.., |it| it.0 == simplest).take(BATCH).collect(),
        };
        self.brought_back += jobs.len();
        Some(jobs)
    }

    /// What is tried once from the first place of each way into a trap.
    fn first_tries(&mut self, map: &Reach, trapped: &[bool]) -> Vec<(Means, Job)> {
        let (mut steps, mut jobs) = (vec![0; trapped.len()], Vec::new());
        let ways = map.found.ways.keys().filter(|way| trapped[way.0] && map.found.is_step(**way));
        ways.for_each(|way| steps[way.0] += 1);
        for (place, node) in map.found.nodes.iter().enumerate() {
            let is_entry = trapped[place] && !trapped[node.origin.0];
            if is_entry && self.entries.len() < MOST_ENTRIES && self.entries.insert(place) {
                let wriggle = (steps[place] <= NOOK).then_some(Job::Wriggle { place });
                // Its ride may have been left to a seat that it cannot walk to.
                let ride = map.movers.berth(&node.moment).map(|_| Job::Ride { place });
                jobs.extend(wriggle.into_iter().chain(ride).map(|job| (node.means, job)));
            }
        }
        jobs
    }

    fn look_out(&mut self, map: &Reach, trapped: &[bool], set_aside: &[(Means, Job)]) {
        let sites = HashSet::<usize>::from_iter(set_aside.iter().map(|it| parts(&it.1).0));
        let unseen = Vec::from_iter(sites.into_iter().filter(|it| !self.ways_out.contains_key(it)));
        self.ways_out.par_extend(unseen.into_par_iter().map(|number| {
            let site = &map.sites[number];
            let is_free = |floor| map.place_at(floor, true).is_some_and(|place| !trapped[place]);
            let floors = map.outlook(site, is_free).floors.into_iter();
            let open = floors.filter(|it| it.is_open(&map.found.nodes[site.place].moment, map));
            (number, open.map(|it| it.point).collect())
        }));
    }

    /// One way out frees a whole trap. So each first gets its drops, and then every skill from one
    /// site, from two more, from four more and so on. Sites that face a free floor come first.
    fn sample(
        &mut self,
        map: &Reach,
        trapped: &[bool],
        set_aside: &mut Vec<(Means, Job)>,
    ) -> Vec<(Means, Job)> {
        let inside = map.found.ways.keys().filter(|&&(from, to)| trapped[from] && trapped[to]);
        let mut traps = Groups::of(trapped.len(), inside.copied());
        self.look_out(map, trapped, set_aside);
        set_aside.sort_by_cached_key(|it| {
            let (site, skill) = parts(&it.1);
            let start = &map.found.nodes[map.sites[site].place].moment;
            let ways = self.ways_out[&site].iter().map(|&floor| floor - start.at());
            let mut spans = ways.map(|way| (start.level(way).length(), way.dot(start.state.up())));
            // Sites are numbered as they are found, so reversing the bits spreads them over a trap.
            (!spans.any(|(far, rise)| map.might_span(skill, far, rise)), site.reverse_bits())
        });
        let (mut taken, mut served) = (HashMap::<_, usize>::default(), HashMap::default());
        let sample = set_aside.extract_if(.., |(_, job)| {
            let (site, skill) = parts(job);
            let trap = traps.first(map.sites[site].place);
            let round = self.rounds.get(&trap).copied().unwrap_or_default();
            let (taken, it) = (taken.entry((trap, skill)).or_default(), &map.skills[skill]);
            served.insert(trap, round + 1);
            *taken += 1;
            match round {
                0 => (it.obstacle, it.means) == (Obstacle::Edge, Means::Drop),
                _ => taken.next_power_of_two().ilog2() < round,
            }
        });
        let mut jobs = Vec::from_iter(sample.take(BATCH));
        self.rounds.extend(served);
        jobs.sort_by_key(|it| (it.0, it.1.turn()));
        jobs
    }
}

/// The site and the skill of a leap that was set aside.
fn parts(job: &Job) -> (usize, usize) {
    match *job {
        Job::Leap { site, skill, .. } => (site, skill),
        _ => unreachable!("only leaps are set aside"),
    }
}
