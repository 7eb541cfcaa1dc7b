//! Finds the timing that gets over the most, by changing one press at a time.

use super::rig::Rig;
use crate::maneuver::Technique;

/// The spacing of the first, coarse look along each press's range, in seconds.
const COARSE: f64 = 0.1;
/// The least gain, in centimetres, for which a change of more than one tick is taken.
const COARSE_GAIN: u32 = 8;
/// The first stride of the search for a limit, in centimetres.
const STRIDE: u32 = 16;

type Cue = fn(&mut Technique) -> &mut Option<f64>;

const JUMP: Cue = |it| &mut it.jump;
const SLIDE: Cue = |it| &mut it.slide;
const AIR_JUMP: Cue = |it| &mut it.air_jump;
const SPIN: Cue = |it| &mut it.spin;
const RELEASE: Cue = |it| &mut it.release;

/// The best found so far, and the most that it makes, in centimetres.
pub(super) struct Search<'a> {
    rig: &'a Rig<'a>,
    /// How early or late every press may be, in seconds.
    error: f64,
    pub technique: Technique,
    stagger: f64,
    pub limit: u32,
    /// The way of erring that last spoilt a try, which is likely to spoil the next.
    worst: usize,
    /// The least gain that is taken, in centimetres.
    gain: u32,
}

impl<'a> Search<'a> {
    /// Improves on a technique until no change to its timing gains `fine` centimetres.
    pub(crate) fn from(rig: &'a Rig<'a>, technique: Technique, error: f64, fine: u32) -> Self {
        let mut search = Self { rig, error, technique, stagger: 0.0, limit: 0, worst: 0, gain: 1 };
        search.offer(technique, 0.0);
        search.gain = COARSE_GAIN;
        let (tuning, dt) = (&rig.conditions.tuning, rig.conditions.dt);
        let highest = tuning.jump.height.max(tuning.jump.air_height);
        let gravity = rig.conditions.gravity * rig.conditions.tuning.body.gravity_scale;
        let arc = (2.0 * highest / gravity).sqrt().clamp(0.45, 3.0);
        let ranges = [
            (JUMP, -2.5 * arc, tuning.jump.coyote_time + error),
            (SLIDE, 0.0, 0.3),
            (AIR_JUMP, -0.2, 2.5 * arc),
            (SPIN, -arc, 2.5 * arc),
            (RELEASE, 0.2, 2.6),
        ];
        for (cue, from, to) in ranges {
            let steps = (from / COARSE).ceil() as i32..=(to / COARSE).floor() as i32;
            for step in steps.rev() {
                let mut other = search.technique;
                if cue(&mut other).replace(f64::from(step) * COARSE).is_some() {
                    search.offer(other, 0.0);
                }
            }
        }
        let mut ticks = (COARSE / dt).round().max(1.0);
        while ticks >= 1.0 {
            let step = ticks * dt;
            search.gain = if ticks > 1.0 { COARSE_GAIN } else { fine };
            let singles = ranges.into_iter().map(|(cue, ..)| vec![(cue, step)]);
            // These presses share one budget of height or of run-up.
            let pairs =
                [(AIR_JUMP, SPIN), (AIR_JUMP, JUMP)].map(|(a, b)| vec![(a, step), (b, -step)]);
            let mut improved = false;
            for changes in singles.chain(pairs) {
                for sign in [1.0, -1.0] {
                    while search.shift(&changes, sign) {
                        improved = true;
                    }
                }
            }
            if !improved {
                ticks = (ticks / 2.0).floor();
            }
        }
        search
    }

    /// Also chooses where within a tick's stride the brink falls.
    pub(crate) fn stagger(mut self) -> Self {
        let stride = self.technique.speed(&self.rig.conditions.tuning) * self.rig.conditions.dt;
        let steps = (stride * 200.0).ceil().clamp(1.0, 100.0);
        for step in 1..steps as u32 {
            self.offer(self.technique, stride * f64::from(step) / steps);
        }
        self
    }

    fn shift(&mut self, changes: &[(Cue, f64)], sign: f64) -> bool {
        let mut other = self.technique;
        let all_there = changes.iter().all(|(cue, step)| {
            cue(&mut other).as_mut().map(|seconds| *seconds += sign * step).is_some()
        });
        all_there && self.offer(other, self.stagger)
    }

    /// The technique with its presses early and late in every combination, and as it is.
    fn erring(&self, technique: Technique) -> Vec<Technique> {
        let mut all = vec![technique];
        for cue in [JUMP, SLIDE, AIR_JUMP, SPIN, RELEASE] {
            if self.error > 0.0 && cue(&mut { technique }).is_some() {
                let both = all.iter().flat_map(|&it| [(it, -self.error), (it, self.error)]);
                all = Vec::from_iter(both.map(|(mut it, error)| {
                    *cue(&mut it) = cue(&mut it).map(|seconds| seconds + error);
                    it.rebound = it.air_jump.zip(technique.air_jump).map_or(0.0, |(a, b)| a - b);
                    it
                }));
            }
        }
        all.extend((self.error > 0.0).then_some(technique));
        all
    }

    /// Takes a technique if it makes more than the best so far.
    fn offer(&mut self, technique: Technique, stagger: f64) -> bool {
        let (rig, all, least) = (self.rig, self.erring(technique), self.limit + self.gain);
        // The most that is not yet known to fail. It is the limit once every way of erring makes it.
        let (mut most, mut agreed) = (None, 0);
        for index in (0..all.len()).cycle().skip(self.worst) {
            let makes = |size| rig.makes(&all[index], stagger, size);
            if most.is_some_and(makes) {
                agreed += 1;
            } else if least < most.unwrap_or(rig.cap() + 1) && makes(least) {
                most = Some(greatest(least, most.unwrap_or(rig.cap() + 1), makes));
                (agreed, self.worst) = (1, index);
            } else {
                self.worst = index;
                return false;
            }
            if agreed == all.len() {
                break;
            }
        }
        (self.technique, self.stagger, self.limit) = (technique, stagger, most.unwrap_or(least));
        true
    }
}

/// The greatest size that is made, from one that is and a greater one that is not.
fn greatest(mut made: u32, mut missed: u32, makes: impl Fn(u32) -> bool) -> u32 {
    let mut stride = STRIDE;
    while missed - made > 1 {
        let size = made + stride.min((missed - made) / 2);
        if makes(size) {
            (made, stride) = (size, stride.saturating_mul(2));
        } else {
            missed = size;
        }
    }
    made
}
