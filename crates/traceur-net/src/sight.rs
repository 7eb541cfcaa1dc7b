//! Which moments a client had on its screen.

use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Steps in a tick: at 10 Hz, 4 cm of a sprint.
const STEPS: f64 = 16.0;

/// A moment that is drawn, as the server will hear of it. Both sides decide by this what was there.
pub(crate) fn as_reported(time: f64) -> f64 {
    (time * STEPS).round() / STEPS
}

/// How far behind the tick of an input the client was drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lag {
    level: u16,
    others: u16,
}

impl Lag {
    /// From the moments, in ticks, at which the level and the others were drawn.
    pub(crate) fn of(tick: u64, drawn: [f64; 2]) -> Self {
        let [level, others] = drawn.map(|time| ((tick as f64 - as_reported(time)) * STEPS) as u16);
        Self { level, others }
    }
}

/// The moments that a player saw on giving an input. One that the server drives sees the present.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub(crate) player: PlayerId,
    pub(crate) tick: u64,
    pub(crate) lag: Lag,
}

impl Sight {
    /// Those of the level and of the others, in ticks.
    pub(crate) fn moments(&self) -> [f64; 2] {
        [self.lag.level, self.lag.others].map(|steps| self.tick as f64 - f64::from(steps) / STEPS)
    }
}
