//! The search: all that the simplest means reach, then all that the next adds, and so on.
//!
//! Jobs run in batches against a map that stands still, and their news is taken in the order of
//! the jobs. So the result does not depend on the number of threads.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use rayon::prelude::*;
use traceur::glam::{DVec3, I64Vec3};
use traceur::{Aabb, Mode};

use super::found::{Found, Node};
use super::grid::{CELL, Cell, around, cell_of, patch_of};
use super::scout::{Act, News, Scout, Site};
use super::triage::Triage;
use super::{GOAL_RADIUS, Progress};
use crate::Means;
use crate::geometry::Piece;
use crate::maneuver::{Mishap, Moment, Obstacle, Skill, Used, Venue};

/// How many jobs see the same map, and how many of them one thread takes at a time.
const BATCH: usize = 1024;
const CHUNK: usize = 16;
/// The most leaps that are brought back to look for ways out of traps.
const MOST_ESCAPES: usize = 10_000;
/// How far apart like sites are, in metres: for means up to a sprint jump, and for harder ones.
pub(super) const SITE_SPACING: [f64; 2] = [1.0, 2.0];
/// How many sites may aim one skill at one patch of floor.
const TRIES_AT_FLOOR: u8 = 3;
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

#[derive(Clone, Copy)]
pub(super) enum Job {
    Stroll {
        place: usize,
        wait: f64,
    },
    Ride {
        place: usize,
    },
    /// The last steps to the goal.
    Finish {
        place: usize,
        to: Option<DVec3>,
    },
    /// With a `stagger` it heads straight for its aim, which is the goal.
    Leap {
        site: usize,
        skill: usize,
        wait: f64,
        stagger: Option<f64>,
        aim: Option<DVec3>,
    },
}

pub(super) struct Explorer<'a> {
    pub venue: &'a Venue,
    pub skills: Vec<Skill>,
    pub ropes: Vec<&'a Piece>,
    /// All that each moving body sweeps through.
    pub movers: Vec<Aabb>,
    pub within: f64,
    pub goal: Option<DVec3>,
    pub found: Found,
    pub index: HashMap<Cell, usize>,
    pub sites: Vec<Site>,
    pub work: Work,
}

#[derive(Default)]
pub(super) struct Work {
    queues: BTreeMap<Means, VecDeque<Job>>,
    sites: HashSet<(bool, Obstacle, Cell, I64Vec3)>,
    /// The sites that were passed over for a like one nearby.
    thinned: Vec<Site>,
    floors: HashMap<(Cell, usize), u8>,
}

impl Explorer<'_> {
    pub(crate) fn start_at(&self, place: usize) -> Moment {
        Moment { used: Used::default(), zones: 0, ..self.found.nodes[place].moment }
    }

    pub(crate) fn can(&self, means: Means) -> bool {
        means.is_on(self.venue.controller.tuning())
    }

    pub(crate) fn knows_near(&self, floor: DVec3) -> bool {
        around(cell_of(floor)).any(|cell| self.index.contains_key(&cell))
    }

    /// The place in a point's cell. A landing also counts as the place a step above or below it, or
    /// stairs would be dotted with places that only a jump happens to stop in.
    fn place_at(&self, at: DVec3, is_landing: bool) -> Option<usize> {
        let step = self.venue.controller.tuning().step.max_height;
        let mut column = [0, 1, -1].into_iter().take(if is_landing { 3 } else { 1 });
        column.find_map(|rise| {
            let place = *self.index.get(&(cell_of(at) + Cell::Y * rise))?;
            let apart = (self.found.nodes[place].moment.at().y - at.y).abs();
            (rise == 0 || apart < step).then_some(place)
        })
    }

    /// Explores from a character that has settled by `Act::Walk(0.0, None)`.
    pub(crate) fn run(
        &mut self,
        start: Moment,
        stops_at_goal: bool,
        progress: &mut dyn FnMut(Progress),
    ) {
        self.arrive(Node { moment: start, means: Means::Walk, origin: (0, Act::Walk(0.0, None)) });
        let (mut triage, mut escapes_left) = (Triage::default(), MOST_ESCAPES);
        loop {
            let Some((means, jobs)) = self
                .next_batch(&mut triage)
                .or_else(|| self.escapes(&mut triage, &mut escapes_left))
            else {
                return;
            };
            let news = jobs.par_chunks(CHUNK).with_max_len(1).flat_map_iter(|jobs| {
                let mut scout =
                    Scout { map: self, rehearsal: self.venue.rehearsal(), news: vec![] };
                Vec::from_iter(jobs.iter().map(|job| {
                    scout.work(job);
                    std::mem::take(&mut scout.news)
                }))
            });
            for (job, news) in jobs.iter().zip(news.collect::<Vec<_>>()) {
                self.take(job, means, news);
            }
            let waiting = self.work.queues.values().map(VecDeque::len).sum();
            progress(Progress { places: self.found.nodes.len(), trying: means, waiting });
            if stops_at_goal && self.found.goal.is_some() {
                return;
            }
        }
    }

    fn next_batch(&mut self, triage: &mut Triage) -> Option<(Means, Vec<Job>)> {
        let mut entry = self.work.queues.first_entry()?;
        let (means, queue) = (*entry.key(), entry.get_mut());
        let mut jobs: Vec<Job> = queue.drain(..queue.len().min(BATCH)).collect();
        if queue.is_empty() {
            entry.remove();
        }
        jobs.retain(|job| match *job {
            Job::Leap { aim: Some(floor), stagger: None, .. } => !self.knows_near(floor),
            Job::Leap { stagger: Some(_), .. } | Job::Finish { .. } => self.found.goal.is_none(),
            _ => true,
        });
        triage.sift(&mut jobs, means, self);
        Some((means, jobs))
    }

    /// The simplest of the leaps that were set aside in places which still seem to be traps.
    fn escapes(&mut self, triage: &mut Triage, left: &mut usize) -> Option<(Means, Vec<Job>)> {
        let trapped = self.found.trapped([]);
        triage.set_aside.retain(|&(_, place, _)| trapped[place]);
        // A perch beside other places may have had no site of its own.
        for site in
            std::mem::take(&mut self.work.thinned).into_iter().filter(|it| trapped[it.place])
        {
            let (number, reached_by) = (self.sites.len(), self.found.nodes[site.place].means);
            self.sites.push(site);
            let skills = self.skills.iter().enumerate().filter(|it| it.1.obstacle == site.obstacle);
            triage.set_aside.extend(skills.map(|(skill, it)| {
                let job = Job::Leap { site: number, skill, wait: 0.0, stagger: None, aim: None };
                (it.means.max(reached_by), site.place, job)
            }));
        }
        let means = triage.set_aside.iter().map(|it| it.0).min().filter(|_| *left > 0)?;
        let simplest = triage.set_aside.extract_if(.., |it| it.0 == means);
        let jobs = Vec::from_iter(simplest.take(BATCH / 4).map(|(.., job)| job));
        *left = left.saturating_sub(jobs.len());
        Some((means, jobs))
    }

    fn queue(&mut self, means: Means, job: Job) {
        self.work.queues.entry(means).or_default().push_back(job);
    }

    fn take(&mut self, job: &Job, tier: Means, news: Vec<News>) {
        let mut retry = None;
        for item in news {
            match item {
                News::Walked(from, to) => self.found.join(from, to, Means::Walk),
                News::Site(site) => self.add_site(site),
                News::Floor(floor) => {
                    let &Job::Leap { site, skill, wait, .. } = job else { continue };
                    let tries = self.work.floors.entry((patch_of(floor, 1.0), skill)).or_default();
                    if *tries < TRIES_AT_FLOOR {
                        *tries += 1;
                        let aim = Some(floor);
                        self.queue(tier, Job::Leap { site, skill, wait, stagger: None, aim });
                    }
                }
                News::Tried(from, act, moment, result) => {
                    let own = moment.used.hardest();
                    let means = own.max(self.found.nodes[from].means);
                    let node = || Node { moment: *moment, means, origin: (from, act.clone()) };
                    self.found.note_zones(&node());
                    let known = self.place_at(moment.at(), !job.is_walk());
                    match (result, known) {
                        (Err(Mishap::Fell), _) => {
                            let least = self.found.falls.entry(from).or_insert(own);
                            *least = own.min(*least);
                        }
                        (Err(Mishap::Lost), _) => {}
                        _ if matches!(job, Job::Finish { .. }) => {
                            let is_near = |goal: DVec3| goal.distance(moment.at()) < GOAL_RADIUS;
                            if self.goal.is_some_and(is_near) && moment.state.mode() == Mode::Ground
                            {
                                self.found.goal.get_or_insert_with(node);
                            }
                        }
                        (_, Some(to)) => self.found.join(from, to, own),
                        // The world made it harder than meant, so simpler ways get their turn first.
                        _ if own > tier.max(self.found.nodes[from].means) && !job.is_walk() => {
                            retry = Some(own);
                        }
                        _ => {
                            self.found.join(from, self.found.nodes.len(), own);
                            self.arrive(node());
                        }
                    }
                }
            }
        }
        retry.into_iter().for_each(|means| self.queue(means, *job));
    }

    /// No wait, and longer ones too if one of the points is in the path of something that moves.
    fn waits_for(&self, points: &[DVec3]) -> impl Iterator<Item = f64> + use<> {
        let is_near = points.iter().any(|&at| {
            self.movers.iter().any(|mover| mover.grown(NEAR_MOVER).contains(&Aabb::new(at, at)))
        });
        [0.0].into_iter().chain(WAITS.into_iter().filter(move |_| is_near))
    }

    fn arrive(&mut self, node: Node) {
        let (place, state, means) = (self.found.nodes.len(), node.moment.state, node.means);
        let at = state.position();
        self.found.note_zones(&node);
        self.index.insert(cell_of(at), place);
        self.found.nodes.push(node);
        if at.distance(self.found.nodes[0].moment.at()) > self.within {
            return self.found.outskirts.push(place);
        }
        if let Some(goal) = self.goal.filter(|goal| goal.distance(at) < 3.0 * CELL) {
            for to in [Some(goal), None] {
                self.queue(means, Job::Finish { place, to });
            }
        }
        // A rider is carried to other places, and walks from each of those.
        let is_carried = state.velocity() != state.relative_velocity();
        for wait in self.waits_for(&[at]).filter(|&wait| wait == 0.0 || !is_carried) {
            self.queue(means, Job::Stroll { place, wait });
        }
        if is_carried {
            self.queue(means, Job::Ride { place });
        }
    }

    fn add_site(&mut self, site: Site) {
        let (node, number) = (&self.found.nodes[site.place], self.sites.len());
        let (start, reached_by) = (node.moment, node.means);
        let bearing = (site.heading * 3.0).round().as_i64vec3();
        let is_new = [false, true].map(|is_hard| {
            let patch = patch_of(start.at(), SITE_SPACING[usize::from(is_hard)]);
            self.work.sites.insert((is_hard, site.obstacle, patch, bearing))
        });
        self.work.thinned.extend((is_new != [true; 2]).then_some(site));
        if is_new == [false; 2] {
            return;
        }
        self.sites.push(site);
        let goal = self.goal.filter(|&goal| {
            let way = start.level(goal - start.at());
            site.obstacle == Obstacle::Edge
                && way.length() < GOAL_RANGE
                && way.dot(site.heading) > FACING * way.length()
        });
        for skill in 0..self.skills.len() {
            let Skill { means, obstacle, technique } = self.skills[skill];
            let (is_hard, tier) = (means > Means::SprintJump, means.max(reached_by));
            if obstacle != site.obstacle || !is_new[usize::from(is_hard)] {
                continue;
            }
            let is_timed = !is_hard
                && obstacle == Obstacle::Edge
                && site.face.is_some()
                && start.state.velocity() == start.state.relative_velocity();
            let ahead = JUMP_AHEAD.map(|far| start.at() + site.heading * far);
            for wait in self.waits_for(&ahead).filter(|&wait| wait == 0.0 || is_timed) {
                self.queue(tier, Job::Leap { site: number, skill, wait, stagger: None, aim: None });
            }
            let stride = technique.speed(self.venue.controller.tuning()) * self.venue.dt;
            for step in (0..STAGGERS).filter(|_| goal.is_some()) {
                let stagger = Some(stride * f64::from(step) / f64::from(STAGGERS));
                self.queue(tier, Job::Leap { site: number, skill, wait: 0.0, stagger, aim: goal });
            }
        }
    }
}

impl Job {
    fn is_walk(&self) -> bool {
        !matches!(self, Self::Leap { .. })
    }
}
