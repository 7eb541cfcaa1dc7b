//! A character's script, by tick.

use traceur_level::{ScriptStep, ScriptedCharacter, Span};

use crate::going_on;

/// Each step with its last tick.
#[derive(Default)]
pub(super) struct Script(Vec<(u64, ScriptStep)>);

impl Script {
    pub(super) fn of(character: &ScriptedCharacter, tick_rate: f64) -> Self {
        let steps = character.timed_steps(tick_rate).scan(0, |end, (step, ticks)| {
            *end += ticks;
            Some((*end, step.clone()))
        });
        Self(steps.collect())
    }

    pub(super) fn ticks(&self) -> u64 {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    /// One tick's worth of the step under way.
    pub(super) fn step(&self, tick: u64) -> Option<ScriptStep> {
        let index = self.0.partition_point(|&(end, _)| end < tick);
        let first = index.checked_sub(1).map_or(0, |before| self.0[before].0) + 1;
        let mut step = self.0.get(index)?.1.clone();
        step.span = Span::Ticks(1);
        Some(if tick == first { step } else { going_on(step) })
    }
}
