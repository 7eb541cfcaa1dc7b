//! Moves that are cooling down.

use traceur_names::{MoveId, MoveSet};

use crate::math::LEFTOVER;

/// Takes a tick off a countdown in seconds. What would be less than nothing is 0.
#[inline]
fn count_down(seconds: f32, dt: f64) -> f32 {
    let left = seconds - dt as f32;
    if left > LEFTOVER as f32 * dt as f32 { left } else { 0.0 }
}

/// A countdown for each move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timers {
    /// Nearly always none, which spares a tick from reading the rest.
    running: MoveSet,
    seconds: [f32; MoveId::COUNT],
}

impl Default for Timers {
    fn default() -> Self {
        Self { running: MoveSet::NONE, seconds: [0.0; MoveId::COUNT] }
    }
}

impl PartialEq for Timers {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.running == other.running
            && (self.running == MoveSet::NONE || self.seconds == other.seconds)
    }
}

impl Timers {
    /// A move that is already waiting keeps the longer time.
    pub(crate) fn start(&mut self, moves: MoveSet, seconds: f32) {
        for id in moves.iter().filter(|_| seconds > 0.0) {
            self.running = self.running.with(id);
            self.seconds[usize::from(id.number())] =
                self.seconds[usize::from(id.number())].max(seconds);
        }
    }

    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.running == MoveSet::NONE
    }

    #[inline]
    pub(crate) fn tick(&mut self, dt: f64) {
        if !self.is_idle() {
            self.tick_each(dt);
        }
    }

    fn tick_each(&mut self, dt: f64) {
        for id in self.running.iter() {
            let seconds = &mut self.seconds[usize::from(id.number())];
            *seconds = count_down(*seconds, dt);
            if *seconds == 0.0 {
                self.running = self.running.without(id);
            }
        }
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = (MoveId, f32)> {
        self.running.iter().map(|id| (id, self.seconds[usize::from(id.number())]))
    }

    /// How long the move still has to wait, if at all.
    #[inline]
    pub(crate) fn left(&self, id: MoveId) -> Option<f32> {
        self.running.contains(id).then(|| self.seconds[usize::from(id.number())])
    }
}
