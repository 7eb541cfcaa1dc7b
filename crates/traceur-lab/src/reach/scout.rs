//! Tries things from one place, and says what came of them. It changes nothing, so many run at once.

use std::f64::consts::TAU;

use traceur::Mode;
use traceur::glam::DVec3;

use super::explored::{DIVE_SPACING, Reach};
use super::found::Node;
use super::grid::{CELL, Cell, cell_of};
use super::job::{Act, Job, Site, Target};
use super::patience::Patience;
use super::stroll::Stand;
use crate::geometry::level_axes;
use crate::maneuver::{Hold, Maneuver, Mishap, Moment, Rehearsal, Technique};
use crate::repertoire::Obstacle;

/// How far ahead of a site its brink can be, in metres: past the corner of the next cell.
const SITE_RANGE: f64 = 1.2;
/// How far under a flight a floor is looked for, in metres.
const UNDERFOOT: f64 = 25.0;
/// How many directions are tried from a nook, and how far each is walked at least, in metres.
const WRIGGLES: u32 = 48;
const WRIGGLE_RANGE: f64 = 0.5;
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
    /// A plain walk to the place in a cell, which this batch may only just have found.
    Beside(usize, Cell),
    /// The job's leap was not played to its end.
    GaveUp,
    Site(Site),
    /// A floor not yet stood on, under this job's flight.
    Floor(DVec3),
}

pub(super) struct Scout<'a> {
    pub map: &'a Reach,
    pub rehearsal: Rehearsal<'a>,
    pub news: Vec<News>,
    /// Whether every leap is played to its end.
    is_thorough: bool,
    /// Where its own steps have ended, which the map does not know yet.
    pub fresh: Vec<Stand>,
}

impl<'a> Scout<'a> {
    pub(super) fn new(map: &'a Reach, is_thorough: bool) -> Self {
        Self { map, rehearsal: map.venue.rehearsal(), news: vec![], is_thorough, fresh: vec![] }
    }

    pub(crate) fn work(&mut self, job: &Job) {
        match *job {
            Job::Stroll { place, wait } => self.stroll(place, wait),
            Job::Finish { place, to } => self.attempt(place, Act::Walk(0.0, to)),
            Job::Ride { place } => self.ride(place),
            Job::Wriggle { place } => self.wriggle(place),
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
                        Target::Zone(_) | Target::Sender(_) => {
                            self.attempt(place, Act::Leap(Box::new(maneuver)))
                        }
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

    pub(super) fn attempt(&mut self, place: usize, act: Act) {
        let mut now = self.map.start_at(place);
        let result = act.play(&mut self.rehearsal, &mut now);
        self.tell(place, act, now, result);
    }

    pub(super) fn tell(&mut self, place: usize, act: Act, end: Moment, result: Result<(), Mishap>) {
        self.news.push(News::Tried(place, act, Box::new(end), result));
    }

    fn leap(&mut self, place: usize, obstacle: Obstacle, maneuver: Maneuver) {
        let (mut now, mut path) = (self.map.start_at(place), Vec::<DVec3>::new());
        let looks_down = maneuver.aim.is_none()
            && (obstacle == Obstacle::Edge || maneuver.technique.hold != Hold::Nothing);
        let is_for_goal = maneuver.aim.is_some() && maneuver.aim == self.map.goal;
        let is_hasty = self.map.is_large() && !self.is_thorough && !is_for_goal;
        let (mut patience, mut gave_up) = (Patience::new(self.map, &maneuver, now), false);
        let flown = self.rehearsal.perform(&mut now, &maneuver, |now| {
            let is_on = |last: &DVec3| now.level(now.at() - *last).length() > 1.5 * CELL;
            if looks_down && now.state.mode() == Mode::Air && path.last().is_none_or(is_on) {
                path.push(now.at());
            }
            gave_up = is_hasty && patience.runs_out(now);
            !gave_up
        });
        self.news.extend(gave_up.then_some(News::GaveUp));
        let result = flown.and_then(|()| self.rehearsal.settle(&mut now));
        let floors =
            path.iter().filter_map(|&at| self.rehearsal.floor(at, now.state.up(), UNDERFOOT));
        let is_wanted = |&floor: &DVec3| {
            !self.map.knows_near(floor) && self.map.has_room(floor, now.state.up())
        };
        self.news.extend(floors.filter(is_wanted).map(News::Floor));
        self.tell(place, Act::Leap(Box::new(maneuver)), now, result);
        // The longest flights dip below their take-off, which a trigger does not allow.
        let is_caught =
            result == Err(Mishap::Killed) || now.sent_at > self.map.start_at(place).tick;
        let may_dip = maneuver.technique.air_jump.or(maneuver.technique.spin).is_some();
        if is_caught && may_dip && obstacle == Obstacle::Edge && !maneuver.stays_high {
            // A slide would get to the trigger sooner than the run that timed the jump.
            let technique = Technique { slide: None, ..maneuver.technique };
            self.leap(place, obstacle, Maneuver { technique, stays_high: true, ..maneuver });
        }
    }

    /// Pushes back the way that it came, and then every way. The way out of a nook may be narrow.
    fn wriggle(&mut self, place: usize) {
        let Node { moment: start, origin, .. } = &self.map.found.nodes[place];
        let [x, z] = level_axes(start.state.up());
        let back = start.level(self.map.at(origin.0) - start.at()).normalize_or(x);
        let round = (0..WRIGGLES).map(|turn| {
            let (sin, cos) = libm::sincos(TAU * f64::from(turn) / f64::from(WRIGGLES));
            x * cos + z * sin
        });
        for heading in [back].into_iter().chain(round) {
            let push = Maneuver { heading, range: WRIGGLE_RANGE, ..Maneuver::default() };
            self.attempt(place, Act::Leap(Box::new(push)));
        }
        // A swimmer may have floated up into it.
        if start.state.mode() == Mode::Swim {
            let under = start.at() - start.state.up() * CELL;
            for to in [self.map.at(origin.0)]
                .into_iter()
                .chain([x, -x, z, -z].map(|way| under + way * DIVE_SPACING))
            {
                self.attempt(place, Act::Swim(to));
            }
        }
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
}
