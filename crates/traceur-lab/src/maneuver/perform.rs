//! Plays a maneuver: the run-up, and then its flight until that ends.

use traceur::glam::DVec3;
use traceur::{Button, Mode};

use super::flight::{FOLLOW_THROUGH, Flight, is_brink, running};
use super::{Care, Gait, Hold, Maneuver, Mishap, Moment, Rehearsal, Walked};

/// The longest run to a brink, and the longest flight or climb, in seconds.
const LONGEST: f64 = 40.0;
/// A body that stays within `STALL_DISTANCE` (m) for `STALL_TIME` (s) is getting nowhere.
const STALL_DISTANCE: f64 = 0.02;
const STALL_TIME: f64 = 0.2;
/// So is one that jitters within `RUT_DISTANCE` (m) for `RUT_TIME` (s), as in a crack.
const RUT_DISTANCE: f64 = 0.2;
const RUT_TIME: f64 = 3.0;

/// How long before its last moment a run may jump to get over a trigger, in seconds. The latest that does is taken.
const CLEARINGS: [f64; 9] = [0.0, 0.017, 0.033, 0.05, 0.075, 0.1, 0.15, 0.22, 0.3];

/// A place and a tick: of a brink, or where a body last got further than some distance.
struct Mark(DVec3, u64);

impl Mark {
    fn at(now: &Moment) -> Self {
        Self(now.at(), now.tick)
    }

    /// The ticks for which it has stayed within a distance.
    fn stay(&mut self, now: &Moment, distance: f64) -> u64 {
        if now.at().distance(self.0) > distance {
            *self = Self::at(now);
        }
        now.tick - self.1
    }
}

impl Rehearsal<'_> {
    /// Plays a maneuver until it stands or swims again. `goes_on` sees each tick after the brink,
    /// and may give it up as lost.
    pub(crate) fn perform(
        &mut self,
        now: &mut Moment,
        maneuver: &Maneuver,
        mut goes_on: impl FnMut(&Moment) -> bool,
    ) -> Result<(), Mishap> {
        self.wait(now, maneuver.wait)?;
        let mut flight = Flight::new(maneuver, self.line_up(now, maneuver)?, self);
        let (mut stall, mut rut) = (Mark::at(now), Mark::at(now));
        let patience = self.ticks(STALL_TIME + self.controller.tuning().hang.settle_time);
        for _ in 0..self.ticks(LONGEST) {
            let (input, before) = (flight.input(now, self), *now);
            self.play(now, input)?;
            flight.observe(&before, now, self);
            let Some(launch) = flight.launched else { continue };
            if !goes_on(now) {
                break;
            }
            let lasted = (now.tick - launch) as f64 * self.dt;
            let diving = maneuver.technique.release.filter(|_| flight.hold() == Hold::Dive);
            match now.state.mode() {
                Mode::Ground if flight.has_flown || lasted > FOLLOW_THROUGH => return Ok(()),
                Mode::Swim if lasted > diving.unwrap_or(FOLLOW_THROUGH) => return Ok(()),
                Mode::Ground | Mode::Swim => {}
                _ => flight.has_flown = true,
            }
            if now.state.mode() == Mode::Swing || now.state.mode().is_own() {
                (stall, rut) = (Mark::at(now), Mark::at(now));
            } else if stall.stay(now, STALL_DISTANCE) > patience
                || rut.stay(now, RUT_DISTANCE) > patience + self.ticks(RUT_TIME)
            {
                break;
            }
        }
        Err(Mishap::Lost)
    }

    /// Backs away as far as the technique needs and the ground allows. Gives the brink's tick.
    fn line_up(&mut self, now: &mut Moment, maneuver: &Maneuver) -> Result<u64, Mishap> {
        if maneuver.technique.gait == Gait::Stand || now.state.mode() != Mode::Ground {
            return Ok(now.tick);
        }
        let (tuning, start) = (self.controller.tuning(), *now);
        let end = start.at() + maneuver.heading * maneuver.range;
        let brink = self.run_to_brink(start, maneuver, end)?;
        let room = (brink.0 - start.at()).dot(maneuver.heading);
        let mut back = maneuver.technique.run_up(tuning) + maneuver.stagger - room;
        for _ in 0..2 {
            if back <= 0.0 {
                break;
            }
            let to = start.at() - maneuver.heading * back;
            let walked = match self.walk_to(now, to, Care::Careful) {
                Err(Mishap::Killed) => Walked::LeftGround,
                other => other?,
            };
            if walked != Walked::LeftGround {
                return Ok(self.run_to_brink(*now, maneuver, end)?.1);
            }
            back = now.at().distance(start.at()) - tuning.body.radius;
            *now = start;
        }
        Ok(brink.1)
    }

    fn run_to_brink(
        &mut self,
        start: Moment,
        maneuver: &Maneuver,
        end: DVec3,
    ) -> Result<Mark, Mishap> {
        let (mut now, mut rut) = (start, Mark::at(&start));
        for _ in 0..self.ticks(LONGEST) {
            let before = now;
            let played = self.play(&mut now, running(maneuver, maneuver.heading));
            if is_triggered(played, &now) {
                return self.brink_of_trigger(start, maneuver, before.tick);
            }
            played?;
            let is_past = (end - now.at()).dot(maneuver.heading) <= 0.0;
            let is_going = now.state.velocity().dot(maneuver.heading) > 0.0;
            if is_past && is_going || is_brink(self, &before, &now, maneuver.heading) {
                return match self.last_before_trigger(now, maneuver) {
                    Some(last) => self.brink_of_trigger(start, maneuver, last),
                    None => Ok(Mark::at(&now)),
                };
            } else if rut.stay(&now, RUT_DISTANCE) > self.ticks(RUT_TIME) {
                break;
            }
        }
        Err(Mishap::Lost)
    }

    /// How many ticks after its brink a maneuver jumps, if it waits that long.
    fn lateness(&self, maneuver: &Maneuver) -> u64 {
        self.ticks(maneuver.technique.jump.unwrap_or(0.0).max(0.0))
    }

    /// The last tick before a trigger, if a run would be in one by its jump: lava at the floor's level leaves no coyote time.
    fn last_before_trigger(&mut self, mut now: Moment, maneuver: &Maneuver) -> Option<u64> {
        self.hazards.filter(|stage| stage.has_triggers())?;
        (0..self.lateness(maneuver)).find_map(|_| {
            let played = self.play(&mut now, running(maneuver, maneuver.heading));
            is_triggered(played, &now).then(|| now.tick - 1)
        })
    }

    /// The brink that has a run jump as late as gets it over a trigger, which it would be in after the tick `last`.
    fn brink_of_trigger(
        &mut self,
        mut now: Moment,
        maneuver: &Maneuver,
        last: u64,
    ) -> Result<Mark, Mishap> {
        let mut run = vec![now];
        while now.tick < last {
            self.play(&mut now, running(maneuver, maneuver.heading))?;
            run.push(now);
        }
        let mut leads =
            Vec::from(CLEARINGS.map(|seconds| (self.ticks(seconds) as usize).min(run.len() - 1)));
        leads.dedup();
        let mut take_offs = leads.into_iter().map(|lead| run[run.len() - 1 - lead]);
        let take_off = take_offs.find(|&from| self.rises_clear(from, maneuver)).unwrap_or(now);
        // A flight sees its brink a tick after it.
        let early = self.lateness(maneuver) + 1;
        let way = maneuver.technique.speed(self.controller.tuning()) * early as f64 * self.dt;
        Ok(Mark(take_off.at() - maneuver.heading * way, take_off.tick.saturating_sub(early)))
    }

    /// Whether a jump from here gets to its top with no trigger touched.
    fn rises_clear(&mut self, mut now: Moment, maneuver: &Maneuver) -> bool {
        let input = running(maneuver, maneuver.heading).holding(Button::Jump);
        for done in 0..self.ticks(LONGEST) {
            if self.play(&mut now, input).is_err() || now.sent_at == now.tick {
                break;
            } else if now.state.relative_velocity().dot(now.state.up()) <= 0.0 {
                return done > 0;
            }
        }
        false
    }
}

/// Whether the tick that has just been played has killed, teleported or launched the body.
fn is_triggered(played: Result<(), Mishap>, now: &Moment) -> bool {
    played == Err(Mishap::Killed) || now.sent_at == now.tick
}
