//! Moves that have to wait: cooling down, or turned off by the game for a while.

use crate::math::LEFTOVER;
use crate::{MoveId, MoveSet};

/// Takes a tick off a countdown in seconds. What would be less than nothing is 0.
#[inline]
fn count_down(seconds: f32, dt: f64) -> f32 {
    let left = seconds - dt as f32;
    if left > LEFTOVER as f32 * dt as f32 { left } else { 0.0 }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Timer {
    moves: MoveSet,
    seconds: f32,
}

/// A few countdowns, each for a set of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Timers([Timer; 3]);

impl Timers {
    /// With none free, the countdown nearest in length takes on both and runs for the longer time.
    pub(crate) fn start(&mut self, moves: MoveSet, seconds: f32) {
        let misfit = |timer: &Timer| match timer.moves {
            running if running == moves => -2.0,
            MoveSet::NONE => -1.0,
            _ => (timer.seconds - seconds).abs(),
        };
        if let Some(timer) = self
            .0
            .iter_mut()
            .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
            .filter(|_| seconds > 0.0)
        {
            *timer = Timer {
                moves: timer.moves.iter().chain(moves.iter()).collect(),
                seconds: timer.seconds.max(seconds),
            };
        }
    }

    #[inline]
    pub(crate) fn tick(&mut self, dt: f64) {
        for timer in self.0.iter_mut().filter(|timer| timer.moves != MoveSet::NONE) {
            timer.seconds = count_down(timer.seconds, dt);
            if timer.seconds == 0.0 {
                timer.moves = MoveSet::NONE;
            }
        }
    }

    pub(crate) fn each(self) -> impl Iterator<Item = (MoveSet, f32)> {
        self.0.into_iter().map(|timer| (timer.moves, timer.seconds))
    }

    /// How long the move still has to wait, if at all.
    #[inline]
    pub(crate) fn left(&self, id: MoveId) -> Option<f32> {
        self.0
            .iter()
            .filter(|timer| timer.moves.contains(id))
            .map(|timer| timer.seconds)
            .reduce(f32::max)
    }
}
