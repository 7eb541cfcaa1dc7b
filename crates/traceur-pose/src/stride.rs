//! When an animation's feet come down.

use traceur::glam::DVec3;

use crate::error::{Error, check, check_vector};

/// The shortest and the longest that a cycle may take, in seconds.
const PERIODS: [f64; 2] = [0.01, 1e6];

/// Where a walk or run is in its cycle of two steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// For the left and the right foot, the share of the cycle since it last came down, 0 to 1.
    pub phases: [f64; 2],
    /// How long the cycle takes at the rate played, in seconds.
    pub period: f64,
    /// The share of the cycle that each foot is down.
    pub stance: f64,
}

impl Stride {
    /// A stride from its fields. [`Cycle::stride`] works them out for a clip.
    pub fn new(phases: [f64; 2], period: f64, stance: f64) -> Self {
        Self { phases, period, stance }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.phases.iter().try_for_each(|&phase| check("stride.phases", phase, 0.0, 1.0))?;
        check("stride.period", self.period, PERIODS[0], PERIODS[1])?;
        check("stride.stance", self.stance, 0.0, 1.0)
    }
}

/// The footfalls of a looping clip that plays in place and has one step with each foot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    duration: f64,
    touchdowns: [f64; 2],
    stance: f64,
    speed: f64,
}

impl Cycle {
    /// Finds the footfalls from the left and right ankle at even times through the clip, which lasts
    /// `duration` seconds. `up` and `forward` are the clip's own axes.
    pub fn measure(
        ankles: &[[DVec3; 2]],
        duration: f64,
        up: DVec3,
        forward: DVec3,
    ) -> Result<Self, Error> {
        /// An ankle is down in this lowest share of its range of heights.
        const LOW: f64 = 0.3;
        /// In a run it is down for under this share of the cycle, and bears only while it has the second of its greatest speed.
        const RUNNING: f64 = 0.4;
        const BEARING: f64 = 0.4;
        check("duration", duration, 0.01, 1e3)?;
        check("number of samples", ankles.len() as f64, 8.0, 1e6)?;
        ankles.iter().flatten().try_for_each(|&ankle| check_vector("ankles", ankle))?;
        let (count, forward) = (ankles.len(), forward.normalize_or_zero());
        let mut cycle = Self { duration, touchdowns: [0.0; 2], stance: 0.0, speed: 0.0 };
        for (side, touchdown) in cycle.touchdowns.iter_mut().enumerate() {
            let at = |sample: usize| ankles[sample % count][side];
            let heights = || (0..count).map(|sample| at(sample).dot(up));
            let (low, high) =
                (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
            let is_down = |sample: &usize| {
                at(*sample).dot(up) <= low + LOW * (high - low)
                    && (at(sample + 1) - at(*sample)).dot(forward) < 0.0
            };
            let starts = (0..count).filter(|start| !is_down(&(start + count - 1)));
            let spells =
                starts.map(|start| ((start..start + count).take_while(is_down).count(), start));
            let (mut samples, mut start) =
                spells.max().filter(|spell| spell.0 > 0).ok_or(Error::NoStride)?;
            if (samples as f64) < RUNNING * count as f64 {
                // A runner's foot skims the ground before and after it bears, and is slower then.
                let back = |sample: usize| (at(sample) - at(sample + 1)).dot(forward);
                let fastest = (start..start + samples).map(back).fold(0.0, f64::max);
                let bearing = Vec::from_iter(
                    (start..start + samples).filter(|&it| back(it) >= BEARING * fastest),
                );
                (start, samples) = (bearing[0], bearing[bearing.len() - 1] + 1 - bearing[0]);
            }
            let share = samples as f64 / count as f64;
            *touchdown = (start % count) as f64 / count as f64;
            cycle.stance += 0.5 * share;
            cycle.speed +=
                0.5 * (at(start) - at(start + samples)).dot(forward) / (share * duration);
        }
        Ok(cycle)
    }

    /// The speed at which the clip's feet keep pace with the ground, in m/s.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The stride `time` seconds into the clip, played at `rate` times its own speed, from 0 up.
    pub fn stride(&self, time: f64, rate: f64) -> Stride {
        let phases = self.touchdowns.map(|down| (time / self.duration - down).rem_euclid(1.0));
        // A clip slows to nothing as its character stops.
        let period = self.duration / rate;
        let period = if rate >= 0.0 { period.abs().clamp(PERIODS[0], PERIODS[1]) } else { period };
        Stride { phases, period, stance: self.stance }
    }

    /// The stride at a phase of the clip. Played backward, a foot comes down where it had lifted.
    pub(crate) fn either_way(&self, phase: f64, rate: f64) -> Stride {
        let ahead = self.stride(phase * self.duration, rate.abs());
        let back = ahead.phases.map(|phase| (self.stance - phase).rem_euclid(1.0));
        Stride { phases: if rate < 0.0 { back } else { ahead.phases }, ..ahead }
    }

    /// The phase of the clip at which the left foot comes down.
    pub(crate) fn touchdown(&self) -> f64 {
        self.touchdowns[0]
    }

    /// The phase at which the left foot is under the body, which is the most like standing.
    pub(crate) fn mid_stance(&self) -> f64 {
        self.touchdowns[0] + 0.5 * self.stance
    }
}
