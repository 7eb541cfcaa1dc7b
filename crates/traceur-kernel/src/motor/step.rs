//! Stepping up: the probe, and the lift.

use std::fmt;

use glam::DVec3;
use traceur_names::{Event, Reason, Refusal};

use super::limits::{CEILING, UPRIGHT};
use super::rough::ROUGHNESS;
use super::top::{TOE_CLEARANCE, Top};
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{NO_LENGTH, degrees_between, flatten, heading};
use crate::sweep::{Hit, SKIN, ball};

/// What blocks a lifted body makes its tread too narrow only if it faces the body this squarely
/// (the cosine of 32°). Side walls and door jambs merely turn it aside.
const FACING: f64 = 0.85;

/// An edge whose contact normal rises by less than this (the sine of 2°) is met from the side, and
/// may be a wall's.
const FROM_ABOVE: f64 = 0.03;

/// Two contacts are on one slope if each is within this many toe radii of the plane of the other.
const EVEN: f64 = 0.25;

/// The most shallow treads that one step takes together.
const MAX_TIERS: usize = 4;

/// A step that can be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepPlan {
    /// From the support to the top, in metres.
    pub height: f64,
    /// Where the top begins.
    pub lip: DVec3,
    pub(crate) hit: Hit,
    /// The level direction from the body to the step.
    pub(crate) inward: DVec3,
}

/// What the step probe says. It prints as `step: 0.18 m`, or as
/// `step: refused, too tall: 0.62 m > 0.50 m`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepVerdict {
    /// The step, or why there is none.
    pub result: Result<StepPlan, Refusal>,
}

impl fmt::Display for StepVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result {
            Ok(step) => write!(f, "step: {:.2} m", step.height),
            Err(Refusal { reason: Reason::NothingAhead, .. }) => {
                write!(f, "step: {}", Reason::NothingAhead)
            }
            Err(refusal) => write!(f, "step: refused, {refusal}"),
        }
    }
}

impl Motor<'_> {
    /// How far above the body's lowest point it touches what it stands on. In the air, the skin.
    pub(crate) fn support_height(&self) -> f64 {
        let sag = |normal: DVec3| self.limits.sag(normal.dot(self.state.up));
        self.state.ground.map_or(0.0, |ground| sag(ground.normal) - ground.hover) - SKIN
    }

    /// Whether the body, which has just met `hit`, can step onto it.
    pub fn probe_step(&mut self, hit: &Hit) -> Result<StepPlan, Refusal> {
        let (feet, up) = (self.state.position, self.state.up);
        let (max_height, min_depth) = (self.tuning.step.max_height, self.tuning.step.min_depth);
        let inward =
            heading(-hit.normal, up).filter(|_| !hit.is_character).ok_or(Reason::Blocked)?;
        let (mut contact, mut gone, mut narrow) = (*hit, 0.0, None);
        let support = self.support_height().max(self.foot_of_riser(hit, inward));
        // The smallest lift first: a body lifted further might no longer fit its doorway.
        for _ in 0..MAX_TIERS {
            let top = self
                .top_of(&contact, inward, support, max_height)
                .map_err(|refusal| narrow.unwrap_or(refusal))?;
            if let Some(slope) = self.steep_round(&top.hit) {
                let (angle, limit) = (degrees_between(slope, up), self.tuning.walk.max_slope);
                return Err(Refusal::new(Reason::TooSteep, angle, limit));
            }
            let height = self.height_of(top.lip) - support;
            if height > max_height + HEIGHT_TOLERANCE {
                return Err(Refusal::new(Reason::TooTall, height, max_height));
            }
            let plan = StepPlan { height, lip: top.lip, hit: top.hit, inward };
            let mut lifted = feet + up * (self.height_of(top.lip) + SKIN).max(0.0);
            if self.cast_body(feet, lifted - feet, self.space.blocking).is_some() {
                let rise = |it: &mut Self| (it.rise_to(top.lip, inward), it.state.position);
                let (ceiling, reached) = self.rehearse(rise);
                if ceiling.is_some() {
                    let room = self.state.height - (lifted - reached).dot(up);
                    let refusal = Refusal::new(Reason::NoRoom, room, self.state.height);
                    return self.squeeze_over(top.lip, inward).then_some(plan).ok_or(refusal);
                }
                lifted = reached;
            }
            let advance = gone + min_depth - HEIGHT_TOLERANCE;
            let ahead = self.cast_body(lifted, inward * advance, self.space.blocking);
            let faces = |ahead: &Hit| {
                heading(ahead.normal, up).is_some_and(|outward| outward.dot(inward) < -FACING)
            };
            let Some(ahead) = ahead.filter(|ahead| {
                faces(ahead) && !ahead.is_character && !self.is_smooth_ground(ahead)
            }) else {
                return Ok(plan);
            };
            if let Some(gain) = self
                .lift_over_bumps(lifted, inward * advance)
                .filter(|gain| height + gain <= max_height + HEIGHT_TOLERANCE)
            {
                return Ok(StepPlan {
                    lip: lifted + flatten(top.lip - lifted, up) + up * (gain - SKIN),
                    ..plan
                });
            }
            if ahead.normal.dot(up) < -CEILING {
                let room = (ahead.point - top.lip).dot(up);
                let refusal = Refusal::new(Reason::NoRoom, room, self.state.height);
                return self.squeeze_over(top.lip, inward).then_some(plan).ok_or(refusal);
            }
            narrow =
                Some(Refusal::new(Reason::TooNarrow, advance * ahead.fraction - gone, min_depth));
            (contact, gone) = (ahead, advance * ahead.fraction);
        }
        Err(narrow.unwrap_or(Reason::TooNarrow.into()))
    }

    /// How much higher than `feet` a flat bottom must be to go by `motion` over a rough top, whose bumps a round one rides.
    fn lift_over_bumps(&mut self, feet: DVec3, motion: DVec3) -> Option<f64> {
        let over = feet + self.state.up * ROUGHNESS;
        if !self.limits.outline.is_flat()
            || self.cast_body(over, motion, self.space.blocking).is_some()
        {
            return None;
        }
        self.drop_bottom(over + motion, ROUGHNESS).map(|bump| (1.0 - bump.fraction) * ROUGHNESS)
    }

    /// On a slope that rises toward a riser, the height at which it gets there.
    fn foot_of_riser(&mut self, hit: &Hit, inward: DVec3) -> f64 {
        let up = self.state.up;
        let rising = self.state.ground.filter(|ground| ground.normal.dot(inward) < -NO_LENGTH);
        let Some(ground) = rising else { return f64::NEG_INFINITY };
        let gradient = -ground.normal.dot(inward) / ground.normal.dot(up);
        let highest = self.support_height() + self.limits.reach * gradient + SKIN;
        let from = hit.point - inward * SKIN + up * (highest - self.height_of(hit.point));
        let foot =
            self.space.cast(ball(from, 0.0), up * -self.limits.reach, 0.0, self.space.blocking);
        let foot = foot.filter(|foot| self.is_walkable(foot.normal));
        foot.map_or(f64::NEG_INFINITY, |foot| self.height_of(foot.point) + SKIN * gradient)
    }

    /// The top of what was met, unless it is well over `most` above `support`. The refusal for a
    /// wall gives only the height that was tried, since walls are met on most ticks.
    pub(crate) fn top_of(
        &mut self,
        hit: &Hit,
        inward: DVec3,
        support: f64,
        most: f64,
    ) -> Result<Top, Refusal> {
        let (up, toe) = (self.state.up, self.limits.toe);
        if hit.on_edge
            && hit.normal.dot(up) > FROM_ABOVE
            && let Some(top) = self.top_at(hit.point)
        {
            return Ok(self.past_the_nose(top, inward));
        }
        let rise = support + most + toe * TOE_CLEARANCE - self.height_of(hit.point);
        let too_tall = Refusal::new(Reason::TooTall, most + toe * (TOE_CLEARANCE - 1.0), most);
        // Beyond this run, a slope too steep to walk has risen by more than a step.
        let (back, longest) =
            (self.limits.reach, (most / self.limits.tan_slope).min(2.0 * most) + 2.0 * toe);
        let over = ball(hit.point + up * rise - inward * back, toe);
        let blocked = self.space.cast(over, inward * (back + longest), 0.0, self.space.blocking);
        let run = blocked.map_or(longest, |blocked| blocked.fraction * (back + longest) - back);
        if rise < toe || run < 0.0 {
            return Err(too_tall);
        }
        // A slope that goes on evenly from the contact to above a step has no top between.
        let is_even = |above: &Hit| {
            [hit, above].iter().all(|it| {
                !it.on_edge
                    && !self.is_walkable(it.normal)
                    && (above.point - hit.point).dot(it.normal).abs() < EVEN * toe
            })
        };
        let top = match blocked.filter(is_even) {
            Some(above) => Err(Some(above.normal).filter(|it| it.dot(up) > UPRIGHT)),
            None => self.first_top(hit.point, inward, run, rise),
        };
        match top {
            Ok(top) => Ok(self.past_the_nose(top, inward)),
            Err(Some(steep)) => Err(Refusal::new(
                Reason::TooSteep,
                degrees_between(steep, up),
                self.tuning.walk.max_slope,
            )),
            Err(None) => Err(too_tall),
        }
    }

    /// Lifts the body for a step that the probe has just allowed, as far as there is room.
    pub(super) fn lift_for(&mut self, step: &StepPlan) {
        let start = self.state.position;
        self.rise_to(step.lip, step.inward);
        self.ease(-self.height_of(start));
    }

    /// Takes a step that the probe has just allowed.
    pub(crate) fn step_onto(&mut self, step: &StepPlan) {
        self.lift_for(step);
        let owed = Some(self.height_of(step.lip) + SKIN).filter(|&owed| owed > NO_LENGTH);
        self.set_ground(&step.hit, self.state.up, owed.map_or(0.0, |owed| -owed));
        if let Some(ground) = &mut self.state.ground {
            ground.mounting = true;
        }
        if step.height > SKIN {
            self.emit(Event::stepped(step.height));
        }
    }

    /// The step probe's verdict on what lies within `reach`, a level motion. The body does not move.
    pub fn step_verdict(&mut self, reach: DVec3) -> StepVerdict {
        self.rehearse(|motor| motor.walk_to_step(reach))
    }

    fn walk_to_step(&mut self, reach: DVec3) -> StepVerdict {
        /// How high a wall's top is looked for, in step heights, for the sake of the message.
        const LOOK_UP: [f64; 3] = [2.0, 5.0, 20.0];
        let hit = self.walk_up_to(reach);
        let result = hit.ok_or(Reason::NothingAhead.into()).and_then(|hit| {
            self.probe_step(&hit).map_err(|refusal| {
                let (support, inward) =
                    (self.support_height(), heading(-hit.normal, self.state.up));
                let Some(inward) = inward.filter(|_| refusal.reason == Reason::TooTall) else {
                    return refusal;
                };
                let heights =
                    LOOK_UP.map(|times| times * refusal.limit.max(self.tuning.body.radius));
                let top = heights
                    .into_iter()
                    .find_map(|most| self.top_of(&hit, inward, support, most).ok());
                let measured = top.map_or(heights[2], |top| self.height_of(top.lip) - support);
                let measured = measured.max(refusal.measured.min(refusal.limit));
                Refusal::new(refusal.reason, measured, refusal.limit)
            })
        });
        StepVerdict { result }
    }
}
