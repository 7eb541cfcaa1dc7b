//! Tries things from one place, and says what came of them. It changes nothing, so many run at once.

use traceur::Mode;
use traceur::glam::DVec3;

use super::explored::{DIVE_SPACING, Reach};
use super::grid::{CELL, cell_of, middle_of};
use super::job::{Act, Job, Site, Target};
use crate::geometry::level_axes;
use crate::maneuver::{
    Care, Hold, Maneuver, Means, Mishap, Moment, Rehearsal, Walked, highest_catch, is_carried,
};
use crate::repertoire::Obstacle;

/// How far ahead of a site its brink can be, in metres: past the corner of the next cell.
const SITE_RANGE: f64 = 1.2;
/// How far above the head a rim is looked for, and how far under a flight a floor (m).
const OVERHEAD: f64 = 4.0;
const UNDERFOOT: f64 = 25.0;
/// A leap that falls this fast (m/s), too low for the hands to get to its aim, has missed it.
const MISSED_FALL: f64 = 2.0;
/// How far under a lip its face is looked for, in metres.
pub(super) const UNDER_LIP: f64 = 0.04;
/// The longest ride on something that moves, and how often a new place is looked for on it (s).
const LONGEST_RIDE: f64 = 30.0;
const RIDE_STEP: f64 = 0.25;
/// A diver keeps this near to walls, floors and roofs, where the ways on are, in metres.
const HUG: f64 = 0.7;
/// Deeper than any water that is risen through in one go, in metres.
const DEEPEST: f64 = 100.0;

pub(super) enum News {
    /// An act from a place, where it ended, and how.
    Tried(usize, Act, Box<Moment>, Result<(), Mishap>),
    /// A plain walk between two known places.
    Walked(usize, usize),
    Site(Site),
    /// A floor not yet stood on, under this job's flight.
    Floor(DVec3),
}

pub(super) struct Scout<'a> {
    pub map: &'a Reach,
    pub rehearsal: Rehearsal<'a>,
    pub news: Vec<News>,
}

impl Scout<'_> {
    pub(crate) fn work(&mut self, job: &Job) {
        match *job {
            Job::Stroll { place, wait } => self.stroll(place, wait),
            Job::Finish { place, to } => self.attempt(place, Act::Walk(0.0, to)),
            Job::Ride { place } => self.ride(place),
            Job::Dive { place } => self.dive(place),
            Job::Aim { place, point, .. }
                if self.map.start_at(place).state.mode() == Mode::Swim =>
            {
                let state = self.map.start_at(place).state;
                self.attempt(place, Act::Swim(point - state.up() * (state.height() / 2.0)));
            }
            Job::Balance { place, top } => {
                self.attempt(place, Act::Walk(0.0, Some(self.map.tops[top])));
            }
            Job::Aim { place, skill, heading, point, target } => {
                let (start, aim) = (self.map.start_at(place), Some(point));
                let plain = Maneuver { heading, range: SITE_RANGE, aim, ..Maneuver::default() };
                let skill = &self.map.skills[skill];
                if let Some(maneuver) = skill.fit(plain, start.at(), &start, &self.rehearsal) {
                    match target {
                        Target::Top(_) => self.leap(place, skill.obstacle, maneuver),
                        Target::Zone(_) => self.attempt(place, Act::Leap(Box::new(maneuver))),
                    }
                }
            }
            Job::Leap { site, skill, wait, stagger, aim } => {
                let site = self.map.sites[site];
                let start = self.map.start_at(site.place);
                let heading = match aim.filter(|_| stagger.is_some()) {
                    Some(goal) => start.level(goal - start.at()).normalize_or(site.heading),
                    None => site.heading,
                };
                let (range, stagger) = (SITE_RANGE, stagger.unwrap_or(0.0));
                let plain = Maneuver { heading, range, wait, stagger, aim, ..Maneuver::default() };
                let skill = &self.map.skills[skill];
                if let Some(maneuver) = skill.fit(plain, start.at(), &start, &self.rehearsal) {
                    self.leap(site.place, site.obstacle, maneuver);
                }
            }
        }
    }

    fn attempt(&mut self, place: usize, act: Act) {
        let mut now = self.map.start_at(place);
        let result = act.play(&mut self.rehearsal, &mut now);
        self.tell(place, act, now, result);
    }

    fn tell(&mut self, place: usize, act: Act, end: Moment, result: Result<(), Mishap>) {
        self.news.push(News::Tried(place, act, Box::new(end), result));
    }

    fn leap(&mut self, place: usize, obstacle: Obstacle, maneuver: Maneuver) {
        let (mut now, mut path) = (self.map.start_at(place), Vec::<DVec3>::new());
        let looks_down = maneuver.aim.is_none()
            && (obstacle == Obstacle::Edge || maneuver.technique.hold != Hold::Nothing);
        let is_plain = maneuver.technique.hold == Hold::Nothing && maneuver.wait == 0.0;
        let aim = maneuver
            .aim
            .filter(|_| is_plain && self.map.is_large() && self.map.goal != maneuver.aim);
        let tuning = self.rehearsal.controller.tuning();
        let air_jumps = maneuver.technique.air_jump.map_or(0, |_| tuning.jump.air_jumps);
        let hands = highest_catch(tuning) + f64::from(air_jumps) * tuning.jump.air_height;
        let has_missed = |now: &Moment, aim: DVec3| {
            let up = now.state.up();
            now.state.velocity().dot(up) < -MISSED_FALL && (aim - now.at()).dot(up) > hands
        };
        let flown = self.rehearsal.perform(&mut now, &maneuver, |now| {
            let is_on = |last: &DVec3| now.level(now.at() - *last).length() > 1.5 * CELL;
            if looks_down && now.state.mode() == Mode::Air && path.last().is_none_or(is_on) {
                path.push(now.at());
            }
            !aim.is_some_and(|aim| has_missed(now, aim))
        });
        let result = flown.and_then(|()| self.rehearsal.settle(&mut now));
        let floors =
            path.iter().filter_map(|&at| self.rehearsal.floor(at, now.state.up(), UNDERFOOT));
        self.news.extend(floors.filter(|&floor| !self.map.knows_near(floor)).map(News::Floor));
        self.tell(place, Act::Leap(Box::new(maneuver)), now, result);
    }

    /// Stays aboard until it has been carried somewhere new.
    fn ride(&mut self, place: usize) {
        let mut now = self.map.start_at(place);
        if self.map.movers.berth(&now).is_some() {
            let time = self.map.movers.ride(&now);
            return time.into_iter().for_each(|time| self.attempt(place, Act::Walk(time, None)));
        }
        let (first, home) = (now.tick, cell_of(now.at()));
        while self.rehearsal.idle(&mut now, RIDE_STEP.max(self.rehearsal.dt)).is_ok() {
            let (time, cell) = ((now.tick - first) as f64 * self.rehearsal.dt, cell_of(now.at()));
            if std::mem::take(&mut now.zones) != 0 {
                self.attempt(place, Act::Walk(time, None));
            }
            match self.map.index.get(&cell) {
                None => return self.attempt(place, Act::Walk(time, None)),
                Some(_) if time > LONGEST_RIDE => return,
                Some(&other) if cell != home => self.news.push(News::Walked(place, other)),
                Some(_) => {}
            }
        }
    }

    /// Swims under from the surface, on along what is under water, or up from open water.
    fn dive(&mut self, place: usize) {
        let (start, body) = (self.map.start_at(place), self.rehearsal.controller.tuning().body);
        let (at, up) = (start.at(), start.state.up());
        if !self.rehearsal.is_submerged(&start) {
            return self.attempt(place, Act::Swim(at - up * (body.height / 2.0)));
        }
        let (axis, near) =
            ([at + up * body.radius, at + up * (body.height - body.radius)], body.radius + HUG);
        if self.map.venue.set.geometry.clearance(axis, body.collides_with, near) >= near {
            return self.attempt(place, Act::Swim(at + up * DEEPEST));
        }
        let [x, z] = level_axes(up).map(|axis| axis * DIVE_SPACING);
        let spacing = DVec3::new(DIVE_SPACING, CELL, DIVE_SPACING);
        for way in [x, -x, z, -z, up * CELL, up * -CELL] {
            self.attempt(place, Act::Swim(((at + way) / spacing).round() * spacing));
        }
    }

    /// Walks to the four cells alongside, and to the four corners too if any is not plain sailing.
    fn stroll(&mut self, place: usize, wait: f64) {
        let mut start = self.map.start_at(place);
        let waited = self.rehearsal.idle(&mut start, wait);
        if start.zones != 0 {
            self.attempt(place, Act::Walk(wait, None));
        }
        if waited.is_err() {
            return;
        }
        let [x, z] = level_axes(start.state.up());
        let mut is_open = true;
        for way in [x, -x, z, -z] {
            is_open &= self.step(place, wait, &start, way);
            self.look_up(place, &start, way);
        }
        for way in [x + z, x - z, z - x, -x - z].into_iter().filter(|_| !is_open) {
            self.step(place, wait, &start, way);
        }
    }

    /// The place alongside from which a plain step over still and nearly level ground leads here.
    fn came_from(&self, place: usize, way: DVec3) -> Option<usize> {
        let (map, here) = (self.map, &self.map.found.nodes[place].moment);
        let other = map.place_at(here.at() + way * CELL, true)?;
        let there = &map.found.nodes[other].moment;
        let rise = (there.at() - here.at()).dot(here.state.up()).abs();
        let stands = |it: &&Moment| it.state.mode() == Mode::Ground && !is_carried(&it.state);
        let is_plain = rise <= self.rehearsal.controller.tuning().step.max_height / 2.0
            && !self.rehearsal.world_moves()
            && [here, there].iter().all(stands);
        (is_plain && map.found.is_step((other, place))).then_some(other)
    }

    fn step(&mut self, place: usize, wait: f64, start: &Moment, way: DVec3) -> bool {
        if let Some(other) = self.came_from(place, way).filter(|_| self.map.is_large()) {
            self.news.push(News::Walked(place, other));
            return true;
        }
        let (to, mut now) = (middle_of(start.at() + way * CELL), *start);
        let Ok(walked) = self.rehearsal.walk_to(&mut now, to, Care::Careful) else { return false };
        let (up, heading) = (start.state.up(), way.normalize());
        if now.sent_at > start.tick {
            self.attempt(place, Act::Walk(wait, Some(to)));
            let [x, z] = level_axes(up);
            let ways = [x, -x, z, -z, x + z, x - z, z - x, -x - z].into_iter();
            for way in ways.filter(|_| wait == 0.0 && now.state.velocity().dot(up) > 0.0) {
                self.attempt(place, Act::Soar(to, way.normalize()));
            }
            return false;
        }
        let mut site = |obstacle, heading, face| {
            self.news.push(News::Site(Site { place, obstacle, heading, face }));
        };
        if now.state.mode() == Mode::Air {
            let back = 2.0 * self.rehearsal.controller.tuning().body.radius + CELL;
            let face = self.rehearsal.ray(now.at() - up * UNDER_LIP, heading * -back);
            let outward = face.and_then(|face| now.level(face.normal).try_normalize());
            if let Some(outward) = outward {
                site(Obstacle::Edge, outward, face.map(|face| face.point));
            }
            site(Obstacle::Edge, heading, None);
        } else if walked != Walked::Arrived {
            let contacts = self.rehearsal.report().contacts().iter();
            let walls = contacts.filter(|it| it.normal.dot(heading) < 0.0);
            let wall = walls.min_by(|a, b| a.normal.dot(heading).total_cmp(&b.normal.dot(heading)));
            let inward = wall.and_then(|wall| now.level(-wall.normal).try_normalize());
            site(Obstacle::Wall, inward.unwrap_or(heading), wall.map(|wall| wall.point));
            if start.state.mode() == Mode::Swim {
                site(Obstacle::Water, heading, None);
            }
        }
        let known = self.map.place_of(&now, false);
        match known.filter(|_| now.zones == 0) {
            _ if walked == Walked::LeftGround => {}
            Some(other) => self.news.push(News::Walked(place, other)),
            None => {
                let result = self.rehearsal.settle(&mut now);
                self.tell(place, Act::Walk(wait, Some(to)), now, result);
            }
        }
        walked == Walked::Arrived
    }

    /// Notes a rope overhead, or a rim that the next cell is under and this one is not.
    fn look_up(&mut self, place: usize, start: &Moment, heading: DVec3) {
        let (body, up) = (self.rehearsal.controller.tuning().body, start.state.up());
        let head = start.at() + up * (body.height / 2.0);
        let roof = |ahead: f64| {
            let hit = self.rehearsal.ray(head + heading * ahead, up * (OVERHEAD + body.height));
            hit.map_or(f64::MAX, |hit| hit.point.dot(up))
        };
        let is_rim = || {
            let there = roof(body.radius + CELL);
            there < f64::MAX && there + CELL < roof(body.radius)
        };
        let line = [head, head + up * OVERHEAD];
        let has_rope = self.map.ropes.iter().any(|rope| rope.distance(line, CELL) < CELL);
        if has_rope && Means::Swing.is_on(self.rehearsal.controller.tuning()) || is_rim() {
            let site = Site { place, obstacle: Obstacle::Overhead, heading, face: None };
            self.news.push(News::Site(site));
        }
    }
}
