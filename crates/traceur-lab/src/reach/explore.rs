//! The search: all that the simplest means reach, then all that the next adds, and so on.
//!
//! Jobs run in batches against a map that stands still, and their news is taken in the order of
//! the jobs. So the result does not depend on the number of threads.

use std::collections::VecDeque;

use rayon::prelude::*;
use traceur::Mode;
use traceur::glam::DVec3;

use super::agenda::Agenda;
use super::escapes::Escapes;
use super::explored::Reach;
use super::found::Node;
use super::grid::patch_of;
use super::job::{Act, Job, Target};
use super::options::{GOAL_RADIUS, ReachProgress};
use super::scout::{News, Scout};
use super::triage::Triage;
use crate::error::Error;
use crate::limits::PLACES;
use crate::maneuver::{Means, Mishap, Moment};

/// How many walks, and how many leaps, see the same map.
const WALKS: usize = 1024;
const LEAPS: usize = 256;
/// The most walks that one thread takes at a time, and the fewest shares that a batch is cut into.
const CHUNK: usize = 16;
const SHARES: usize = 16;
/// How many jobs are played between two reports of progress, at least.
const STINT: usize = 512;
/// How many sites may aim one skill at one patch of floor.
const TRIES_AT_FLOOR: u8 = 3;

/// Explores from a character that has settled by `Act::Walk(0.0, None)`.
pub(super) fn explore(
    map: &mut Reach,
    start: Moment,
    stops_at_goal: bool,
    progress: &mut dyn FnMut(ReachProgress),
) -> Result<(), Error> {
    let mut agenda = Agenda::new(map);
    let origin = (0, Act::Walk(0.0, None));
    agenda.arrive(map, Node { moment: start, means: Means::Walk, origin });
    let (triage, escapes) = Default::default();
    let mut search = Search { map, agenda, triage, escapes, tier: Means::Walk };
    loop {
        // On one of rayon's threads. From outside, each small batch would wait for two to wake.
        let goes_on = rayon::scope(|_| search.stint(stops_at_goal));
        let (map, trying) = (&search.map, search.tier);
        let waiting = search.agenda.queues.values().map(VecDeque::len).sum();
        progress(ReachProgress { places: map.found.nodes.len(), trying, waiting });
        if map.found.nodes.len() > PLACES {
            return Err(Error::invalid(format!(
                "the places within {} m pass the limit of {PLACES}; lower `within`",
                map.within
            )));
        } else if !goes_on {
            return Ok(());
        }
    }
}

struct Search<'a> {
    map: &'a mut Reach,
    agenda: Agenda,
    triage: Triage,
    escapes: Escapes,
    tier: Means,
}

impl Search<'_> {
    /// Plays some batches. Gives whether there is more to do.
    fn stint(&mut self, stops_at_goal: bool) -> bool {
        let mut played = 0;
        while played < STINT {
            let Some((jobs, is_escape)) = self.next() else { return false };
            self.tier = jobs.first().map_or(self.tier, |it| it.0);
            let news = play(self.map, &jobs, is_escape);
            for ((tier, job), news) in jobs.iter().zip(news) {
                self.triage.note(job, *tier, &news, self.map);
                take(self.map, &mut self.agenda, job, *tier, news);
            }
            if stops_at_goal && !self.map.misses_a_goal() {
                return false;
            }
            played += jobs.len().max(1);
        }
        true
    }

    /// The next batch, and whether it looks for ways out of traps.
    fn next(&mut self) -> Option<(Vec<(Means, Job)>, bool)> {
        let Self { map, agenda, triage, escapes, tier } = self;
        loop {
            // Narrow tops wait for a tier's end, when the best take-offs for them are known.
            if agenda.queues.first_key_value().is_none_or(|(next, _)| next.0 > *tier) {
                let leaps = agenda.tops.jobs(map);
                agenda.queue_all(leaps);
            }
            if agenda.widen_early(map) {
                continue;
            }
            *tier = agenda.queues.first_key_value().map_or(*tier, |(next, _)| next.0);
            if let Some(jobs) = next_batch(map, agenda, triage) {
                return Some((jobs, false));
            } else if let Some(jobs) = escapes.next(map, &mut triage.set_aside) {
                return Some((jobs, true));
            } else if !agenda.widen(map) && !agenda.follow_traps(map) {
                return None;
            }
        }
    }
}

/// The news of each job.
fn play(map: &Reach, jobs: &[(Means, Job)], is_thorough: bool) -> Vec<Vec<News>> {
    let most = if jobs.first().is_some_and(|it| it.1.is_walk()) { CHUNK } else { 1 };
    let shares = jobs.par_chunks((jobs.len() / SHARES).clamp(1, most)).with_max_len(1);
    let news = shares.flat_map_iter(|jobs| {
        let mut scout = Scout::new(map, is_thorough);
        let news = Vec::from_iter(jobs.iter().map(|(_, job)| {
            scout.work(job);
            std::mem::take(&mut scout.news)
        }));
        map.venue.end(scout.rehearsal);
        news
    });
    news.collect()
}

/// The next jobs, each with its tier.
fn next_batch(map: &Reach, agenda: &mut Agenda, triage: &mut Triage) -> Option<Vec<(Means, Job)>> {
    let mut entry = agenda.queues.first_entry()?;
    let (means, queue) = (entry.key().0, entry.get_mut());
    let most = if queue[0].is_walk() { WALKS } else { LEAPS };
    let mut jobs: Vec<Job> = queue.drain(..queue.len().min(most)).collect();
    if queue.is_empty() {
        entry.remove();
    }
    jobs.retain(|job| match *job {
        Job::Leap { aim: Some(floor), stagger: None, wait: 0.0, .. } => !map.knows_near(floor),
        Job::Leap { stagger: Some(_), .. } | Job::Finish { .. } => map.found.goal.is_none(),
        Job::Aim { target, .. } => !map.has_met(target),
        Job::Balance { top, .. } => !map.stands_on(top),
        _ => true,
    });
    triage.sift(&mut jobs, means, map);
    Some(jobs.into_iter().map(|job| (means, job)).collect())
}

fn take(map: &mut Reach, agenda: &mut Agenda, job: &Job, tier: Means, news: Vec<News>) {
    let mut retry = None;
    for item in news {
        match item {
            News::Walked(from, to) => map.found.walk(from, to),
            News::Beside(from, cell) => {
                map.index.get(&cell).into_iter().for_each(|&to| map.found.walk(from, to));
            }
            News::GaveUp => {}
            News::Site(site) => agenda.add_site(map, site),
            News::Floor(floor) => {
                let &Job::Leap { site, skill, wait, .. } = job else { continue };
                let tries = agenda.floors.entry((patch_of(floor, 1.0), skill)).or_default();
                if *tries < TRIES_AT_FLOOR {
                    *tries += 1;
                    let aim = Some(floor);
                    agenda.queue(tier, Job::Leap { site, skill, wait, stagger: None, aim });
                }
            }
            News::Tried(_, _, moment, _) if map.movers.rides_a_reset(&moment) => {}
            News::Tried(from, act, moment, result) => {
                let own = moment.used.hardest();
                let means = own.max(map.found.nodes[from].means);
                let node = Node { moment: *moment, means, origin: (from, act) };
                map.found.note_zones(&node);
                map.found.senders.extend(moment.sender);
                map.found.exits.extend((moment.zones & map.goal_bits() != 0).then_some(from));
                let known = map.place_of(&moment, !job.is_walk());
                match (result, known) {
                    // Where such a leap happens to end says nothing of the simplest way there.
                    _ if matches!(job, Job::Aim { target: Target::Zone(_), .. }) => {}
                    _ if matches!(job, Job::Aim { target: Target::Sender(_), .. })
                        && moment.sender.is_none() => {}
                    // A fall that is followed to something far below may die or run out of time first.
                    (Err(mishap), _)
                        if mishap == Mishap::Fell || map.venue.is_under_level(&moment) =>
                    {
                        let least = map.found.falls.entry(from).or_insert(own);
                        *least = own.min(*least);
                    }
                    (Err(_), _) => {}
                    _ if matches!(job, Job::Finish { .. }) => {
                        let is_near = |goal: DVec3| goal.distance(moment.at()) < GOAL_RADIUS;
                        if map.goal.is_some_and(is_near) && moment.state.mode() == Mode::Ground {
                            map.found.goal.get_or_insert(node);
                        }
                    }
                    (_, Some(to)) => map.found.cross(&node, to),
                    _ if map.rides_again(&node) => {}
                    // The world made it harder than meant, so simpler ways get their turn first.
                    _ if own > tier.max(map.found.nodes[from].means) && !job.is_walk() => {
                        retry = Some(own);
                    }
                    _ => {
                        map.found.cross(&node, map.found.nodes.len());
                        agenda.arrive(map, node);
                    }
                }
            }
        }
    }
    retry.into_iter().for_each(|means| agenda.queue(means, *job));
}
