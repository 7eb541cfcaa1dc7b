//! What the probes say, in words.

use serde::Serialize;
use traceur::{Cache, MoveId, Reason, Refusal, World};

use super::Performer;
use crate::Error;

/// How much a probe's verdict matters to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// The move could start, or is under way.
    Good,
    /// There is nothing to try it on.
    Idle,
    /// Something is there, and will not do.
    Refused,
}

impl Performer {
    /// What the tick's own probes say of the step, the vault, the ledge and the wall.
    pub fn verdicts(
        &self,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Vec<(String, Tone)>, Error> {
        let tone = |refusal: Option<Refusal>| match refusal.map(|refusal| refusal.reason) {
            None => Tone::Good,
            Some(Reason::NothingAhead | Reason::Grounded | Reason::Airborne | Reason::Busy) => {
                Tone::Idle
            }
            Some(Reason::TooSlow) if self.report.contacts().len() < 2 => Tone::Idle,
            Some(_) => Tone::Refused,
        };
        let Self { controller, state, input, .. } = self;
        let step = controller.probe_step(state, input, world, cache)?;
        let vault = controller.probe_vault(state, input, world, cache)?;
        let mut lines = vec![
            (step.to_string(), tone(step.result.err())),
            (vault.to_string(), tone(vault.result.err())),
        ];
        for id in [MoveId::HANG, MoveId::WALL_RUN, MoveId::CLIMB] {
            let verdict = controller.probe_move(id, state, input, world, cache)?;
            lines.push(match state.active_move() == Some(id) {
                true => (format!("{id}: under way"), Tone::Good),
                false => (verdict.to_string(), tone(verdict.result.err())),
            });
        }
        Ok(lines)
    }
}
