//! What a run found.

use std::fmt;

use serde::Serialize;
use traceur::glam::DVec3;

use super::{Tally, TraceLine, counts};
use crate::Fault;

/// A fault, and where and when the audit found it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The tick, counted from 1.
    pub tick: u64,
    /// Where the feet ended that tick.
    pub position: DVec3,
    /// What was wrong.
    pub fault: Fault,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {} at {:.3}: {}", self.tick, self.position, self.fault)
    }
}

/// What one character of a scene did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CharacterReport {
    /// Its last trace line.
    pub last: TraceLine,
    /// Its modes and events.
    pub tally: Tally,
    /// The first few faults that the audit found, and the last.
    pub findings: Vec<Finding>,
    /// One sentence for each expectation that did not hold.
    pub unmet: Vec<String>,
    /// The first tick on which its step, its state or a body near it was turned down, and why.
    pub error: Option<(u64, traceur::Error)>,
}

/// The results of a scene. It prints as a verdict and a few lines for each character.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunReport {
    /// Whether every expectation held and the audit found nothing.
    pub passed: bool,
    /// How many ticks were played.
    pub ticks: u64,
    /// The characters, in the scene's order.
    pub characters: Vec<CharacterReport>,
}

impl RunReport {
    /// One line for each error, each fault and each expectation that did not hold.
    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.characters.iter().enumerate().flat_map(|(index, character)| {
            let error = character.error.iter().map(|(tick, error)| format!("tick {tick}: {error}"));
            let findings = character.findings.iter().map(Finding::to_string);
            let problems = error.chain(findings).chain(character.unmet.clone());
            problems.map(move |problem| format!("character {index}: {problem}"))
        })
    }
}

/// The most characters that are described one by one.
const DESCRIBED: usize = 10;

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {} ticks", if self.passed { "ok" } else { "FAILED" }, self.ticks)?;
        for (index, CharacterReport { last, tally, .. }) in
            self.characters.iter().enumerate().take(DESCRIBED)
        {
            writeln!(f, "  character {index} ended at {:.3} in mode {}", last.position, last.mode)?;
            writeln!(f, "    modes   {}", tally.mode_shares())?;
            if !tally.moves().is_empty() {
                writeln!(f, "    moves   {}", counts(&tally.moves()))?;
            }
            writeln!(f, "    events  {}", counts(&tally.events()))?;
        }
        if self.characters.len() > DESCRIBED {
            writeln!(f, "  and {} more characters", self.characters.len() - DESCRIBED)?;
        }
        self.problems().try_for_each(|problem| writeln!(f, "  FAILED {problem}"))
    }
}
