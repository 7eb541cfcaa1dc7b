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
/// The most jobs that one thread takes at a time, and the fewest shares that a batch is cut into.
const CHUNK: usize = 16;
const SHARES: usize = 16;
/// How many sites may aim one skill at one patch of floor.
const TRIES_AT_FLOOR: u8 = 3;

/// Explores from a character that has settled by `Act::Walk(0.0, None)`.
pub(super) fn explore(
    map: &mut Reach,
    start: Moment,
    stops_at_goal: bool,
    progress: &mut dyn FnMut(ReachProgress),
) -> Result<(), Error> {
    let (mut agenda, mut triage) = (Agenda::new(map), Triage::default());
    let origin = (0, Act::Walk(0.0, None));
    agenda.arrive(map, Node { moment: start, means: Means::Walk, origin });
    let (mut tier, mut escapes) = (Means::Walk, Escapes::default());
    loop {
        // Narrow tops wait for a tier's end, when the best take-offs for them are known.
        if agenda.queues.first_key_value().is_none_or(|(next, _)| next.0 > tier) {
            let leaps = agenda.tops.jobs(map);
            agenda.queue_all(leaps);
        }
        tier = agenda.queues.first_key_value().map_or(tier, |(next, _)| next.0);
        let batch = next_batch(map, &mut agenda, &mut triage);
        let Some(jobs) = batch.or_else(|| escapes.next(map, &mut triage.set_aside)) else {
            if agenda.widen(map) || agenda.follow_traps(map) {
                continue;
            }
            break;
        };
        tier = jobs.first().map_or(tier, |it| it.0);
        let news = jobs
            .par_chunks((jobs.len() / SHARES).clamp(1, CHUNK))
            .with_max_len(1)
            .flat_map_iter(|jobs| {
                let mut scout = Scout { map, rehearsal: map.venue.rehearsal(), news: vec![] };
                let news = Vec::from_iter(jobs.iter().map(|(_, job)| {
                    scout.work(job);
                    std::mem::take(&mut scout.news)
                }));
                map.venue.end(scout.rehearsal);
                news
            });
        for ((tier, job), news) in jobs.iter().zip(news.collect::<Vec<_>>()) {
            take(map, &mut agenda, job, *tier, news);
        }
        let waiting = agenda.queues.values().map(VecDeque::len).sum();
        progress(ReachProgress { places: map.found.nodes.len(), trying: tier, waiting });
        if stops_at_goal && !map.misses_a_goal() {
            break;
        }
        if map.found.nodes.len() > PLACES {
            return Err(Error::invalid(format!(
                "the places within {} m pass the limit of {PLACES}; lower `within`",
                map.within
            )));
        }
    }
    Ok(())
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
                map.found.exits.extend((moment.zones & map.goal_bits() != 0).then_some(from));
                let known = map.place_of(&moment, !job.is_walk());
                match (result, known) {
                    // Where such a leap happens to end says nothing of the simplest way there.
                    _ if matches!(job, Job::Aim { target: Target::Zone(_), .. }) => {}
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
