//! Fitting a curve to a surveyed obstacle: the one that gives up least of the body's speed.

use traceur_kernel::CLUTTER;

use super::curve::{Curve, glide, time_to_rest};
use super::survey::{Edge, Survey};

/// The most acceleration that a curve asks for, ahead and upward each, in m/s².
pub(super) const EFFORT: f64 = 40.0;

/// The fastest that the feet are drawn up, in m/s.
const FASTEST_TUCK: f64 = 22.0;

/// Unless it came faster, the body rises and crosses at no more than this on average, in m/s.
const PACE: f64 = 4.0;

/// The gap that a path keeps from a floor or roof that it passes, at the least, in metres.
pub(super) const LEAST_GAP: f64 = 0.012;

/// It ends this far above the floor, in metres, so that it meets none on its way there.
const HOVER: f64 = 0.001;

/// A body that comes down is within `CLUTTER` of the ground for about this many seconds.
const SKIMMING: f64 = 0.06;

/// It starts down no more than this many seconds before it is past an edge, or it would meet that.
const ROLLING_OFF: f64 = 0.05;

/// Each try at a time is this much longer than the last, and there are at most so many.
const GROWTH: f64 = 1.15;
const MAX_TRIES: usize = 80;

/// How the body comes up to the face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Approach {
    Flowing,
    /// It stops at the face, as one that cannot brake in time does.
    Halting,
    /// It gets there before it rises, to come up through a slot.
    Ducking,
}

/// How a move ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    OnTop,
    /// On the ground beyond an edge.
    Beyond(Edge),
    /// The same, where the ground is so much lower that the rest is a fall.
    Falling(Edge),
}

/// What a curve has to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task<'a> {
    pub survey: &'a Survey,
    pub radius: f64,
    /// Whether the body has a flat bottom and top, which get round no edge.
    pub is_flat: bool,
    /// The body's level and upward speed.
    pub speed: f64,
    pub rise: f64,
    /// The upward speed that a press can give it.
    pub push_off: Option<f64>,
    /// How long it should last, and the share of that by which the feet should be up.
    pub duration: f64,
    pub lifting: f64,
    /// How far the feet may be snatched up sooner than that to keep the speed, from 0 to 1.
    pub agility: f64,
    /// The gap to keep over the top, where there is room.
    pub gap: f64,
    /// The nearest and the furthest that it may end.
    pub ends: [f64; 2],
    pub ending: Ending,
    pub exit: f64,
    pub statures: [f64; 3],
}

impl Task<'_> {
    /// The curve that passes the gate soonest.
    pub(super) fn fit(&self, approach: Approach) -> Option<Curve> {
        /// The first try, in seconds, for a body that is at the gate already.
        const AT_ONCE: f64 = 0.004;
        let soonest = (self.survey.gate / self.speed.max(PACE)).max(AT_ONCE);
        if let Some(curve) = self.passing_at(soonest, approach) {
            return Some(curve);
        }
        let mut times = [soonest; MAX_TRIES];
        (1..MAX_TRIES).for_each(|at| times[at] = times[at - 1] * GROWTH);
        // To pass later asks no more of the body, so the soonest is found by halving.
        let (mut fails, mut serves) = (0, MAX_TRIES - 1);
        let mut curve = self.passing_at(times[serves], approach)?;
        while serves > fails + 1 {
            let middle = fails.midpoint(serves);
            match self.passing_at(times[middle], approach) {
                Some(sooner) => (curve, serves) = (sooner, middle),
                None => fails = middle,
            }
        }
        let mut late = times[serves];
        let mut early = late / GROWTH;
        for _ in 0..3 {
            let time = 0.5 * (early + late);
            match self.passing_at(time, approach) {
                Some(sooner) => (curve, late) = (sooner, time),
                None => early = time,
            }
        }
        Some(curve)
    }

    /// The curve that passes the gate at a time, with the feet drawn up no sooner than they must be.
    fn passing_at(&self, passes: f64, approach: Approach) -> Option<Curve> {
        let mut curve = self.coming_up(passes, approach)?;
        let Survey { lip, gate, squareness, .. } = *self.survey;
        let at_lip = lip.min(gate + self.radius / squareness) / self.speed.max(PACE);
        let mut lifted = curve.waits + (self.lifting * self.duration).max(at_lip);
        // No sooner than the body could go from the gate to the lip, so a slow one does not snatch.
        let snatched = (self.survey.floor(lip) * 2.0 / FASTEST_TUCK)
            .max(self.radius / self.speed.max(f64::MIN_POSITIVE));
        let soonest = lifted + (snatched.min(lifted) - lifted) * self.agility;
        let soonest = if curve.waits > 0.0 { lifted } else { soonest };
        loop {
            self.going_on(&mut curve, lifted)?;
            if self.clears(&curve) {
                return Some(curve);
            }
            if lifted <= soonest {
                // Last, it gives up the gap over the top.
                Self { gap: 0.0, ..*self }.going_on(&mut curve, lifted)?;
                return self.clears(&curve).then_some(curve);
            }
            lifted = (lifted / GROWTH).max(soonest);
        }
    }

    /// The level part of a curve, as far as the gate.
    fn coming_up(&self, passes: f64, approach: Approach) -> Option<Curve> {
        let gate = self.survey.gate;
        // A body that cannot brake this hard runs into the face.
        let braking = passes.min((2.0 * gate.max(0.0) / EFFORT).sqrt());
        let most = if gate > 0.0 { gate / braking + 0.5 * EFFORT * braking } else { 0.0 };
        let entry = self.speed.min(most);
        let mut curve = Curve { entry, gate, arrives: passes, passes, ..Curve::default() };
        let quickest = time_to_rest(gate, entry, EFFORT);
        let flowing = 2.0 * gate / passes - entry;
        if approach == Approach::Flowing && flowing > 0.0 && gate > 0.0 {
            curve.gate_speed = flowing;
            let is_gentle = flowing - entry <= EFFORT * passes;
            return (is_gentle && flowing <= entry.max(PACE) * (1.0 + f64::EPSILON.sqrt()))
                .then_some(curve);
        }
        if approach == Approach::Ducking {
            (curve.arrives, curve.waits) = (quickest, quickest);
        } else if entry > 0.0 {
            curve.arrives = passes.min(2.0 * gate / entry).max(quickest);
        } else if gate < 0.0 {
            // Out from under an overhang, before the head meets it.
            curve.arrives = quickest.max(0.25 * passes);
        }
        (quickest <= passes).then_some(curve)
    }

    /// Gives a curve the rest: the soonest end that needs no more than `EFFORT`.
    fn going_on(&self, curve: &mut Curve, lifted: f64) -> Option<()> {
        let (speed, [mut nearest, furthest]) = (curve.gate_speed, self.ends);
        let mean = 0.5 * (speed + self.exit);
        let mut rest = (self.duration - curve.passes).max((nearest - curve.gate) / mean.max(PACE));
        let waits = curve.waits;
        for tried in 0..MAX_TRIES {
            curve.duration = curve.passes + rest;
            curve.end = (curve.gate + mean * rest).min(furthest).max(nearest);
            curve.exit = self.exit.min(2.0 * (curve.end - curve.gate) / rest);
            let [.., gate, end] = curve.level_keys();
            let (effort, lasts) = glide(gate, end);
            if speed + effort * lasts < -HOVER && effort >= -EFFORT {
                // It comes too fast to take so long.
                return None;
            }
            // The way up to an edge is the same wherever the curve ends.
            if tried == 0 || matches!(self.ending, Ending::OnTop) {
                curve.waits = waits;
                self.going_up(curve, lifted);
            } else if tried == 1 && !self.is_whole(curve) {
                // No end would make it clear.
                return Some(());
            }
            let short = self.coming_down(curve);
            if effort.abs() <= EFFORT && short <= 0.0 {
                return Some(());
            }
            if !matches!(self.ending, Ending::OnTop) {
                nearest = (curve.end + short.max(0.0) * curve.exit).min(furthest);
            }
            rest += short.max(0.25 * (GROWTH - 1.0) * rest);
        }
        None
    }

    /// The way up, with the feet there at `lifted` if that can be.
    fn going_up(&self, curve: &mut Curve, lifted: f64) {
        let over = match self.ending {
            Ending::OnTop => curve.end,
            Ending::Beyond(edge) | Ending::Falling(edge) => edge.at,
        };
        let (crest, roof) = self.survey.gap(over);
        let [first, stature, last] = self.statures;
        curve.top = crest + self.gap.min(0.5 * (roof - crest - stature)).max(LEAST_GAP);
        let stature = stature.min(roof - curve.top - LEAST_GAP).max(2.0 * self.radius);
        curve.statures = [first, stature, last];

        let middle = curve.top + 0.5 * (stature - first);
        let push_off = self.push_off.filter(|_| curve.waits == 0.0);
        if push_off.is_none() {
            let shedding = if curve.waits > 0.0 { self.rise.abs() } else { -self.rise };
            curve.waits = curve.waits.max(shedding / EFFORT);
        }
        let (sunk, speed) = match push_off {
            Some(most) => (0.0, most.min((2.0 * EFFORT * middle.max(0.0)).sqrt()).max(self.rise)),
            None if curve.waits > 0.0 => (0.5 * self.rise * curve.waits, 0.0),
            None => (0.0, self.rise),
        };
        let soonest = |to: f64| curve.waits + time_to_rest(to - sunk, speed, EFFORT);
        // A body that was rising is not slowed to fill the time.
        let coasting = if self.rise > 0.0 { 2.0 * curve.top / self.rise } else { f64::INFINITY };
        let lifted = if curve.waits > 0.0 { lifted } else { lifted.min(coasting) };
        let paced = curve.waits + middle / self.rise.max(PACE);
        curve.risen = lifted.max(soonest(middle)).max(paced);
        (curve.rise, curve.kick) = (self.rise, self.rise);
        if push_off.is_none() || self.agility == 0.0 {
            curve.risen = curve.risen.max(soonest(curve.top));
            curve.lifted = curve.risen;
        } else {
            curve.lifted = lifted.max(2.0 * curve.top / FASTEST_TUCK).min(curve.risen);
        }
        if let Some(most) = push_off {
            self.push_off(curve, middle, speed, most);
        }
    }

    /// Sets the first speeds: the middle's, which is to rise by `middle`, up to `speed`; and that of
    /// the feet, which is more than `most` only if it must be.
    fn push_off(&self, curve: &mut Curve, middle: f64, speed: f64, most: f64) {
        // Each slows steadily to its height.
        let steady = |to: f64, time: f64| (2.0 * to / time).max(self.rise);
        curve.rise = steady(middle, curve.risen).min(speed);
        loop {
            let kick = steady(curve.top, curve.lifted);
            let plain = kick.min(most.max(self.rise));
            let is_enough = time_to_rest(curve.top, plain, EFFORT) <= curve.lifted;
            curve.kick = if is_enough { plain } else { kick };
            if curve.lifted >= curve.risen || self.is_whole(curve) {
                break;
            }
            curve.lifted = (curve.lifted * GROWTH.sqrt()).min(curve.risen);
        }
        // Where a deeper tuck makes up for it, the middle rises no faster than it was pushed off.
        let gentle = Curve { risen: (2.0 * middle / speed).max(curve.risen), ..*curve };
        if self.agility == 1.0 && speed > 0.0 && self.is_whole(&gentle) {
            *curve = gentle;
        }
    }

    /// The way down to the end. Gives about how much more time that needs.
    fn coming_down(&self, curve: &mut Curve) -> f64 {
        let survey = self.survey;
        let (landing, slope) = self.landing(curve);
        (curve.end_height, curve.end_rise) = (landing + HOVER, slope * curve.exit);
        let held = match self.ending {
            Ending::Beyond(edge) | Ending::Falling(edge) => {
                let rolling = if self.is_flat { 0.0 } else { ROLLING_OFF };
                curve.time_at(edge.at).max(curve.time_at(edge.clear) - rolling)
            }
            Ending::OnTop => {
                let (crest, _) = survey.gap(curve.end);
                if crest - landing < CLUTTER && slope == 0.0 {
                    curve.end_height = crest + HOVER;
                    0.0
                } else {
                    let passed = &survey.columns()[..=survey.index(curve.end)];
                    let last = passed.iter().rposition(|it| it.floor > crest - LEAST_GAP);
                    // It does not wait for a bump near the end, but slides over that.
                    let latest =
                        curve.duration - time_to_rest(curve.top - landing, 0.0, 0.9 * EFFORT);
                    curve.time_at(survey.at(last.unwrap_or(0))).min(latest)
                }
            }
        };
        curve.sinks = held.max(curve.risen);
        let [_, over, last] = curve.statures;
        let left = curve.duration - curve.sinks;
        if matches!(self.ending, Ending::Falling(_)) {
            curve.end_height = curve.top.min(0.0);
            let sinks = curve.top - curve.end_height - 0.5 * (last - over);
            curve.end_rise = -sinks.max(0.0) / left.max(SKIMMING);
        }
        let [.., from, to] = curve.middle_keys();
        // The feet of a body that stretches come down twice as hard as its middle, but no harder.
        let drop = (from.place - to.place).abs().max(0.5 * (curve.top - curve.end_height));
        let short = time_to_rest(drop, 0.0, EFFORT) - left;
        if short <= 0.0 && glide(from, to).0.abs() > EFFORT { f64::MIN_POSITIVE } else { short }
    }

    /// The height at which the body skims the last of the floor, and the slope of a floor that falls away.
    fn landing(&self, curve: &Curve) -> (f64, f64) {
        let (survey, end) = (self.survey, curve.end);
        let from = (end - SKIMMING * curve.exit).max(self.ends[0]);
        let last = survey.index(end);
        let first = survey.index(from).min(last.saturating_sub(2));
        let pairs = survey.columns()[first..=last].windows(2);
        let steps = pairs.map(|pair| (pair[1].floor - pair[0].floor) / survey.spacing);
        // A bump goes up as well as down, so it is no slope.
        let slope = steps.reduce(f64::max).filter(|slope| *slope < -CLUTTER).unwrap_or(0.0);
        let slope = if slope.is_finite() { slope } else { 0.0 };
        let skimmed = (survey.index(from)..last)
            .map(|at| survey.columns()[at].floor + slope * (end - survey.at(at)));
        (skimmed.fold(survey.floor(end), f64::max), slope)
    }

    /// Whether the body is never tucked smaller than a ball.
    fn is_whole(&self, curve: &Curve) -> bool {
        let mut upright = curve.upright();
        let mut stature = |share: f64| upright.at(share * curve.lifted).1;
        [0.5, 0.65, 0.8, 0.95].into_iter().all(|at| stature(at) >= 2.0 * self.radius - HOVER)
    }

    /// Whether the body gets round the lip, and under any roof.
    fn clears(&self, curve: &Curve) -> bool {
        const SAMPLES: u32 = 12;
        let (survey, radius) = (self.survey, self.radius);
        let (mut level, mut upright) = (curve.level(), curve.upright());
        let mut fits = |time: f64| {
            let (ahead, (feet, stature, _)) = (level.at(time).0, upright.at(time));
            let short = (radius - (ahead - curve.gate) * survey.squareness).clamp(0.0, radius);
            let round =
                if self.is_flat { 0.0 } else { radius - (radius * radius - short * short).sqrt() };
            let roof = survey.columns()[survey.index(ahead)].roof;
            feet >= survey.floor(ahead.max(survey.lip)).min(curve.top) - round
                && feet + stature <= roof.max(curve.top + curve.statures[1]) + round + HOVER
        };
        let spans = [(curve.passes, curve.lifted), (curve.lifted.max(curve.passes), curve.risen)];
        self.is_whole(curve)
            && spans.into_iter().filter(|(from, to)| from < to).all(|(from, to)| {
                (0..SAMPLES).all(|at| fits(from + (to - from) * f64::from(at) / f64::from(SAMPLES)))
            })
    }
}
