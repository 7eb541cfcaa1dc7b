//! In a large level most leaps lead only to floors already stood on. This sets those aside.

use rayon::prelude::*;
use traceur::Mode;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::findings::FALL_SPACING;
use super::grid::{CELL, Cell, block_of, patch_of};
use super::hash::{HashMap, HashSet};
use super::job::{Job, Target};
use super::outlook::{Outlook, Prospect, is_link};
use super::scout::News;
use crate::maneuver::{Hold, Means};
use crate::repertoire::{Obstacle, Skill};

/// How often one skill is tried for one hope.
const TRIES: u8 = 2;
/// The side of a patch of floor, and the width of a band of distances, in metres.
const PATCH: f64 = 2.0;
const BAND: f64 = 4.0;
/// A skill spans with ease what it might span this many times as far away, and so many bodies higher.
const EASE: f64 = 1.5;

/// What a leap is played for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Hope {
    /// A patch of floor, or of narrow tops, from a band of distances.
    Floor(Cell, u32),
    Top(Cell, u32),
    /// A way out of the level from a block that has none yet, over a band of distances.
    Fall([i64; 3], u32),
}

#[derive(Default)]
pub(super) struct Triage {
    outlooks: HashMap<usize, Outlook>,
    /// By hope and skill.
    tries: HashMap<(Hope, usize), u8>,
    /// The sites from which no other jump would make a simpler link.
    linked: HashSet<usize>,
    /// How many places had a fall when this was last looked at, and their blocks.
    falls: (usize, HashSet<[i64; 3]>),
    /// The leaps that were not tried, or not to their end, each with its tier. A trap may need them.
    pub set_aside: Vec<(Means, Job)>,
}

impl Triage {
    /// Takes note of what came of a job.
    pub(super) fn note(&mut self, job: &Job, tier: Means, news: &[News], map: &Reach) {
        let &Job::Leap { site, .. } = job else { return };
        for item in news {
            match item {
                News::GaveUp => self.set_aside.push((tier, *job)),
                News::Tried(from, _, end, Ok(())) => {
                    let (start, tuning) =
                        (&map.found.nodes[*from].moment, map.venue.controller.tuning());
                    let rise = (end.at() - start.at()).dot(start.state.up());
                    let is_simplest = end.used.hardest() <= Means::Jump
                        || rise > tuning.jump.height + tuning.body.radius;
                    self.linked.extend((rise > CELL && is_simplest).then_some(site));
                }
                _ => {}
            }
        }
    }

    pub(crate) fn sift(&mut self, jobs: &mut Vec<Job>, tier: Means, map: &Reach) {
        if !map.is_large() || jobs.iter().all(Job::is_walk) {
            return;
        }
        let open = jobs.par_iter().filter(|job| match **job {
            Job::Leap { site, skill, .. } => !map.is_plainly_blocked(site, skill),
            _ => true,
        });
        let optional: Vec<_>;
        (*jobs, optional) = open.map(|job| (*job, map.optional(job))).unzip();
        let mut unseen = Vec::from_iter(optional.iter().flatten().map(|it| it.0));
        unseen.retain(|site| !self.outlooks.contains_key(site));
        unseen.sort_unstable();
        unseen.dedup();
        let seen = unseen.into_par_iter().map(|number| {
            let site = &map.sites[number];
            let start = &map.found.nodes[site.place].moment;
            (number, map.outlook(site, |floor| is_link(start, floor) || !map.knows_near(floor)))
        });
        self.outlooks.par_extend(seen);

        if self.falls.0 < map.found.falls.len() {
            let blocks = map.found.falls.keys().map(|&place| block_of(map.at(place), FALL_SPACING));
            self.falls = (map.found.falls.len(), blocks.collect());
        }
        let hopes = jobs.par_iter().zip(optional).map(|(job, optional)| match *job {
            Job::Aim { place, skill, point, target: Target::Top(_), .. } => {
                let band = (point.distance(map.at(place)) / BAND) as u32;
                Some(vec![(Hope::Top(patch_of(point, PATCH), band), skill)])
            }
            _ => optional.map(|(site, skill)| self.hopes(site, skill, map)),
        });
        let mut hopes = hopes.collect::<Vec<_>>().into_iter();
        jobs.retain(|job| {
            let Some(hopes) = hopes.next().flatten() else { return true };
            let mut is_worth_it = false;
            for hope in hopes {
                let tries = self.tries.entry(hope).or_default();
                is_worth_it |= *tries < TRIES;
                *tries = tries.saturating_add(1);
            }
            if !is_worth_it && matches!(job, Job::Leap { .. }) {
                self.set_aside.push((tier, *job));
            }
            is_worth_it
        });
    }

    /// What a skill might get to from a site, and has tries left for.
    fn hopes(&self, site: usize, skill: usize, map: &Reach) -> Vec<(Hope, usize)> {
        let (outlook, start) =
            (&self.outlooks[&site], &map.found.nodes[map.sites[site].place].moment);
        let band = |to: &Prospect| {
            let way = to.point - start.at();
            let (far, rise) = (start.level(way).length(), way.dot(start.state.up()));
            (map.might_span(skill, far, rise) && !map.is_overkill(skill, far, rise))
                .then_some((far / BAND) as u32)
        };
        let has_tries = |hope: &Hope| self.tries.get(&(*hope, skill)).is_none_or(|&it| it < TRIES);
        let wants_link = map.skills[skill].means == Means::Jump && !self.linked.contains(&site);
        let is_wanted =
            |floor: DVec3| wants_link && is_link(start, floor) || !map.knows_near(floor);
        let floors = outlook.floors.iter().filter_map(|floor| {
            let hope = Hope::Floor(patch_of(floor.point, PATCH), band(floor)?);
            (has_tries(&hope) && is_wanted(floor.point) && floor.is_open(start, map))
                .then_some(hope)
        });
        let block = block_of(start.at(), FALL_SPACING);
        let fall =
            outlook.void.iter().filter(|_| !self.falls.1.contains(&block)).filter_map(|void| {
                let hope = Hope::Fall(block, band(void)?);
                (has_tries(&hope) && void.is_open(start, map)).then_some(hope)
            });
        floors.chain(fall).map(|hope| (hope, skill)).collect()
    }
}

impl Reach {
    /// The site and skill of a leap that is played only for a hope. Drops off a face and ways under
    /// something are always played.
    fn optional(&self, job: &Job) -> Option<(usize, usize)> {
        let Job::Leap { site, skill, aim: None, wait: 0.0, .. } = *job else { return None };
        let Skill { means, obstacle, technique } = self.skills[skill];
        let is_optional = match obstacle {
            _ if technique.jump.is_some() || means >= Means::Grips => true,
            Obstacle::Edge => self.sites[site].face.is_none(),
            _ => means == Means::Slide && !self.has_low_roof(site),
        };
        is_optional.then_some((site, skill))
    }

    /// Whether a skill that only adds range is tried at what a plainer one spans with ease. If that
    /// has failed, it was not for want of range.
    fn is_overkill(&self, skill: usize, far: f64, rise: f64) -> bool {
        let Skill { means, obstacle, technique } = self.skills[skill];
        let adds_range = matches!(technique.hold, Hold::Wall | Hold::Walls | Hold::Climb)
            || obstacle == Obstacle::Edge
                && matches!(means, Means::Slide | Means::Spin | Means::WallRun);
        let height = self.venue.controller.tuning().body.height;
        let spans = |plain: usize| {
            let it = &self.skills[plain];
            it.obstacle == obstacle
                && it.technique.jump.is_some()
                && it.means <= Means::DoubleJump
                && self.might_span(plain, far * EASE, rise + EASE * height)
        };
        adds_range && (0..skill).rev().any(spans)
    }

    /// Whether something just ahead of a site is over the knees and too low to walk under.
    fn has_low_roof(&self, site: usize) -> bool {
        let (site, body) = (self.sites[site], self.venue.controller.tuning().body);
        let (start, geometry) = (&self.found.nodes[site.place].moment, &self.venue.set.geometry);
        let [knees, head] =
            [2.0 * body.radius, body.height].map(|high| start.at() + start.state.up() * high);
        let ahead = site.heading * (2.0 * CELL + body.radius);
        let lines = [[head, head + ahead], [knees + ahead, head + ahead], [knees, head + ahead]];
        lines.into_iter().any(|line| !geometry.is_clear(line, body.collides_with))
    }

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
            && (means == Means::Drop || !self.venue.set.geometry.is_clear(line, body.collides_with))
    }
}
