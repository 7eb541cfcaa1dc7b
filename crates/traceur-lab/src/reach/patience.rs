//! When a leap is given up. Most of a large level's time would go to the ends of leaps that have
//! already failed, since a body at a wall looks for a ledge on every tick.

use traceur::Mode;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::outlook::{HEIGHTS, is_link};
use crate::maneuver::{Hold, Maneuver, Moment, highest_catch};

/// A leap that falls this fast (m/s) has made its last press.
const MISSED_FALL: f64 = 2.0;
/// A fall with less speed than this on the level (m/s) goes straight down a wall.
const PLUMB: f64 = 0.5;
/// How far ahead of a falling body's surface a ledge could still be caught, in metres.
const GRASP: [f64; 2] = [0.1, 0.35];
/// A hang that has not climbed up this long after it may (s) has no room on top.
const REFUSED: f64 = 0.05;
/// A climb that gains less than `CLIMB_GAIN` (m) in `CLIMB_TIME` (s) only wanders.
const CLIMB_GAIN: f64 = 0.05;
const CLIMB_TIME: f64 = 0.5;

/// Watches one leap.
pub(super) struct Patience<'a> {
    map: &'a Reach,
    maneuver: &'a Maneuver,
    start: Moment,
    /// The mode that it is in, and the height and the tick at which it last made headway in that.
    headway: (Mode, f64, u64),
    /// Whether the present fall has been found to lead somewhere.
    is_worth_falling: bool,
}

impl<'a> Patience<'a> {
    pub(super) fn new(map: &'a Reach, maneuver: &'a Maneuver, start: Moment) -> Self {
        let headway = (start.state.mode(), 0.0, start.tick);
        Self { map, maneuver, start, headway, is_worth_falling: false }
    }

    /// Whether the leap can be expected to find nothing more. It must see every tick.
    pub(super) fn runs_out(&mut self, now: &Moment) -> bool {
        let (mode, height) = (now.state.mode(), now.at().dot(now.state.up()));
        if mode != self.headway.0 || mode == Mode::Climb && height > self.headway.1 + CLIMB_GAIN {
            (self.headway, self.is_worth_falling) = ((mode, height, now.tick), false);
        }
        let lasted = (now.tick - self.headway.2) as f64 * self.map.venue.dt;
        match mode {
            Mode::Hang => lasted > self.map.venue.controller.tuning().hang.settle_time + REFUSED,
            Mode::Climb => lasted > CLIMB_TIME,
            Mode::Air if -now.state.velocity().dot(now.state.up()) > MISSED_FALL => {
                self.has_missed(now) || self.falls_back(now)
            }
            _ => false,
        }
    }

    fn is_plain(&self) -> bool {
        self.maneuver.technique.hold == Hold::Nothing && self.maneuver.wait == 0.0
    }

    /// Whether it is too low for the hands to get to its aim.
    fn has_missed(&self, now: &Moment) -> bool {
        let tuning = self.map.venue.controller.tuning();
        let air_jumps = self.maneuver.technique.air_jump.map_or(0, |_| tuning.jump.air_jumps);
        let hands = highest_catch(tuning) + f64::from(air_jumps) * tuning.jump.air_height;
        let is_over = |aim: DVec3| (aim - now.at()).dot(now.state.up()) > hands;
        self.is_plain() && self.maneuver.aim.is_some_and(is_over)
    }

    /// Whether a jump slides down a wall, past no ledge of interest, to a floor already stood on.
    fn falls_back(&mut self, now: &Moment) -> bool {
        if self.is_worth_falling
            || self.maneuver.technique.jump.is_none()
            || matches!(self.maneuver.technique.hold, Hold::Rope | Hold::Grapple)
            || now.level(now.state.velocity()).length() > PLUMB
        {
            return false;
        }
        let (map, up) = (self.map, now.state.up());
        let (tuning, geometry) = (map.venue.controller.tuning(), &map.venue.set.geometry);
        let down = [now.at() + up * tuning.body.radius, now.at() + up * HEIGHTS[1]];
        let floor = geometry.first_hit(down, tuning.body.collides_with);
        let floor = floor.map(|(span, _)| down[0].lerp(down[1], span.enter));
        let passes_a_ledge = |floor: DVec3| {
            GRASP.iter().any(|grasp| {
                let ahead = self.maneuver.heading * (tuning.body.radius + grasp);
                let line = [now.at() + up * highest_catch(tuning) + ahead, floor + ahead];
                let mut is_wanted = false;
                map.floors_along(line, |it| {
                    is_wanted |= is_link(&self.start, it) || !map.knows_near(it)
                });
                is_wanted
            })
        };
        self.is_worth_falling = floor.is_none_or(|floor| {
            map.place_at(floor, true).is_none()
                || !map.venue.is_plain_between(now.at(), floor)
                || passes_a_ledge(floor)
        });
        !self.is_worth_falling
    }
}
