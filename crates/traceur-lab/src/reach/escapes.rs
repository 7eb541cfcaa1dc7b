//! Looks for ways out of what seem to be traps, with the leaps that were passed over there.

use std::collections::HashMap;

use super::explored::Reach;
use super::grid::Groups;
use super::job::Job;
use crate::maneuver::Means;
use crate::repertoire::Obstacle;

/// The most leaps that are brought back: in all, and at a time.
const MOST: usize = 10_000;
const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Escapes {
    brought_back: usize,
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
        // A perch beside other places may have had no site of its own.
        for site in Vec::from_iter(map.thinned.extract_if(.., |it| trapped[it.place])) {
            let (number, reached_by) = (map.sites.len(), map.found.nodes[site.place].means);
            map.sites.push(site);
            let skills = map.skills.iter().enumerate().filter(|it| it.1.obstacle == site.obstacle);
            set_aside.extend(skills.map(|(skill, it)| {
                let job = Job::Leap { site: number, skill, wait: 0.0, stagger: None, aim: None };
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

    /// One way out frees a whole trap. So each first gets its drops, and then every skill from one
    /// site, from two more, from four more and so on.
    fn sample(
        &mut self,
        map: &Reach,
        trapped: &[bool],
        set_aside: &mut Vec<(Means, Job)>,
    ) -> Vec<(Means, Job)> {
        let inside = map.found.ways.keys().filter(|&&(from, to)| trapped[from] && trapped[to]);
        let mut traps = Groups::of(trapped.len(), inside.copied());
        // Sites are numbered as they are found, so this order spreads them over a trap.
        set_aside.sort_by_key(|it| parts(&it.1).0.reverse_bits());
        let (mut taken, mut served) = (HashMap::<_, usize>::new(), HashMap::new());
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
