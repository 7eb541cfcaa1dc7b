//! When each tick of a scene with `tick_lengths` ends.

use traceur::TICK_LENGTHS;
use traceur_level::Scene;

use crate::Error;

#[derive(Clone)]
pub(super) struct UnevenClock {
    start: f64,
    lengths: Vec<f64>,
    /// How far into a round of the lengths each begins.
    offsets: Vec<f64>,
    round: f64,
}

impl UnevenClock {
    /// Gives none for a scene whose ticks are alike.
    pub(super) fn of(scene: &Scene) -> Result<Option<Self>, Error> {
        let (lengths, mut round, mut offsets) = (scene.tick_lengths.clone(), 0.0, Vec::new());
        for &length in &lengths {
            traceur::Error::check(
                "length of a tick",
                length,
                *TICK_LENGTHS.start(),
                *TICK_LENGTHS.end(),
            )?;
            offsets.push(round);
            round += length;
        }
        Ok((!lengths.is_empty()).then(|| Self { start: scene.time_at(0), lengths, offsets, round }))
    }

    /// The level's time at the end of a tick. The first tick is 1.
    pub(super) fn time_at(&self, tick: u64) -> f64 {
        let count = self.lengths.len() as u64;
        self.start + (tick / count) as f64 * self.round + self.offsets[(tick % count) as usize]
    }

    pub(super) fn length_of(&self, tick: u64) -> f64 {
        self.lengths[(tick.saturating_sub(1) % self.lengths.len() as u64) as usize]
    }
}
