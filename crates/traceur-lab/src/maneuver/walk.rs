//! Walking to a point, and coming to rest.

use traceur::glam::DVec3;
use traceur::{Button, Input, Mode};

use super::{Mishap, Moment, Rehearsal};

/// How near a point counts as there, on the level, in metres.
const NEAR: f64 = 0.1;
/// Getting less than this much nearer, in metres, is no progress.
const PROGRESS: f64 = 0.002;
/// The longest walk, in seconds: enough for 100 m at a slow pace.
const LONGEST: f64 = 60.0;
/// Slower than this (m/s) is at rest: on the ground, and afloat.
const AT_REST: f64 = 0.01;
const AFLOAT: f64 = 0.3;
/// What is still carried along after this long on the ground, in seconds, stands all the same.
const CARRIED: f64 = 1.0;
/// The longest wait for a footing, in seconds: a fall of 300 m.
const LONGEST_FALL: f64 = 10.0;
/// That wait starts again each time a trigger has taken it this far, in metres, as in a wind tunnel.
const BLOWN: f64 = 20.0;
/// The speed of a creep, in m/s, and its longest time (s): enough for a cell's diagonal.
const CREEP: f64 = 0.5;
const LONGEST_CREEP: f64 = 2.0;
/// A swimmer is there at this distance, eases off from this one (m), and gives up after so long with no progress (s).
const SWUM: f64 = 0.15;
const EASING: f64 = 0.25;
const SWIMMER_PATIENCE: f64 = 0.35;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    /// Stops as soon as it does anything but walk or swim, or is held up.
    Careful,
    /// Carries on over drops, up ladders and across ice.
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Walked {
    Arrived,
    Blocked,
    LeftGround,
}

impl Rehearsal<'_> {
    /// Walks until it is above or below a point.
    pub(crate) fn walk_to(
        &mut self,
        now: &mut Moment,
        to: DVec3,
        care: Care,
    ) -> Result<Walked, Mishap> {
        let patience = self.ticks(if care == Care::Careful { 0.07 } else { 2.0 }).max(2);
        let (mut nearest, mut since, first) = (f64::MAX, now.tick, now.tick);
        for _ in 0..self.ticks(LONGEST) {
            let distance = now.level(to - now.at()).length();
            let footed = matches!(now.state.mode(), Mode::Ground | Mode::Swim);
            if !footed && care == Care::Careful || now.sent_at > first {
                return Ok(Walked::LeftGround);
            } else if footed && distance <= NEAR.max(now.state.velocity().length() * self.dt) {
                return Ok(Walked::Arrived);
            } else if distance < nearest - PROGRESS || !footed {
                (nearest, since) = (distance, now.tick);
            } else if now.tick - since >= patience {
                break;
            }
            self.step_toward(now, to)?;
        }
        Ok(Walked::Blocked)
    }

    /// Sprints until it must brake for a point, is held up or leaves the ground.
    pub(crate) fn sprint_to(&mut self, now: &mut Moment, to: DVec3) -> Result<(), Mishap> {
        let (heading, first) = (now.level(to - now.at()).normalize_or_zero(), now.tick);
        let brakes = 2.0 * self.controller.tuning().walk.acceleration;
        for _ in 0..self.ticks(LONGEST) {
            self.play(now, Input::toward(heading).holding(Button::Sprint))?;
            let speed = now.state.relative_velocity().dot(heading);
            let is_there = speed * speed >= brakes * (to - now.at()).dot(heading);
            if is_there
                || speed < AT_REST
                || now.state.mode() != Mode::Ground
                || now.sent_at > first
            {
                break;
            }
        }
        Ok(())
    }

    /// Goes so slowly over an edge just ahead that it falls straight down.
    pub(crate) fn creep_off(&mut self, now: &mut Moment, heading: DVec3) -> Result<(), Mishap> {
        let (share, end) = (
            CREEP / self.controller.tuning().walk.speed.max(CREEP),
            now.tick + self.ticks(LONGEST_CREEP),
        );
        while now.state.mode() == Mode::Ground && now.tick < end {
            self.play(now, Input::toward(heading * share))?;
        }
        Ok(())
    }

    /// Swims to a point, up or down too, until it is there, is held up or leaves the water.
    pub(crate) fn swim_to(&mut self, now: &mut Moment, to: DVec3) -> Result<(), Mishap> {
        let (mut nearest, mut since, first) = (f64::MAX, now.tick, now.tick);
        for _ in 0..self.ticks(LONGEST) {
            let distance = to.distance(now.at());
            if distance < nearest - 10.0 * PROGRESS {
                (nearest, since) = (distance, now.tick);
            }
            let is_held_up = now.tick - since > self.ticks(SWIMMER_PATIENCE);
            if distance < SWUM
                || is_held_up
                || now.state.mode() != Mode::Swim
                || now.sent_at > first
            {
                break;
            }
            self.play(now, Input::toward(((to - now.at()) / EASING).clamp_length_max(1.0)))?;
        }
        Ok(())
    }

    /// Steers one way for as long as a trigger pushes it or it flies.
    pub(crate) fn soar(&mut self, now: &mut Moment, heading: DVec3) -> Result<(), Mishap> {
        for _ in 0..self.ticks(LONGEST_FALL) {
            if now.sent_at < now.tick && now.state.mode() != Mode::Air {
                break;
            }
            self.play(now, Input::toward(heading))?;
        }
        Ok(())
    }

    /// One tick toward a point, slowly enough to stop there with half of the brakes.
    pub(crate) fn step_toward(&mut self, now: &mut Moment, to: DVec3) -> Result<(), Mishap> {
        let (offset, walk) = (now.level(to - now.at()), self.controller.tuning().walk);
        let speed = (walk.acceleration * offset.length()).sqrt().min(offset.length() / self.dt);
        self.play(now, Input::toward(offset.normalize_or_zero() * (speed / walk.speed).min(1.0)))
    }

    /// Lets go of everything until it stands or floats.
    pub(crate) fn settle(&mut self, now: &mut Moment) -> Result<(), Mishap> {
        let (mut grounded, last) = (0, now.tick + self.ticks(LONGEST));
        let (mut end, mut pushed_at) = (now.tick + self.ticks(LONGEST_FALL), now.at());
        while now.tick < end.min(last) {
            self.play(now, Input::default())?;
            let (mode, speed) = (now.state.mode(), now.state.relative_velocity().length());
            if now.sent_at == now.tick {
                grounded = 0;
                if now.at().distance(pushed_at) > BLOWN {
                    (end, pushed_at) = (now.tick + self.ticks(LONGEST_FALL), now.at());
                }
                continue;
            }
            grounded = if mode == Mode::Ground { grounded + 1 } else { 0 };
            // A second tick on the ground shows that no jump press is still waiting.
            if grounded > 1 && (speed < AT_REST || grounded > self.ticks(CARRIED))
                || mode == Mode::Swim && speed < AFLOAT
            {
                return Ok(());
            } else if matches!(mode, Mode::Hang | Mode::Ladder) {
                break;
            }
        }
        Err(Mishap::Lost)
    }
}
