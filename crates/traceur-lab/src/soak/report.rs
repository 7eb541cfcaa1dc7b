//! What a soak found.

use std::fmt;

use serde::Serialize;
use traceur_level::Scene;

use crate::run::counts;
use crate::{Finding, Tally};

/// The results of a soak. It prints as a summary and serialises as `soak --json` does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SoakReport {
    /// Whether the audit found nothing.
    pub passed: bool,
    /// The seed that was played.
    pub seed: u64,
    /// How many characters played.
    pub characters: usize,
    /// The ticks of all characters together.
    pub character_ticks: u64,
    /// The metres that they travelled together.
    pub distance: f64,
    /// Their modes, moves and events.
    #[serde(flatten)]
    pub tally: Tally,
    /// How often they left the level.
    pub falls: Falls,
    /// How many faults the audit found.
    pub faults: usize,
    /// The earliest of them, up to [`SoakOptions::kept_failures`](crate::SoakOptions).
    pub failures: Vec<Failure>,
}

/// How often characters left the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Falls {
    /// Off an open edge, with every tick on the way found clean. That is no fault.
    pub off_edge: u64,
    /// Into or through a surface. Each is a fault, caught on the tick that it happened.
    pub through: u64,
}

/// One fault, and a scene that shows it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The character, counted from 0.
    pub character: usize,
    /// What went wrong, and when in the soak.
    #[serde(flatten)]
    pub finding: Finding,
    /// A scene whose last tick has the same fault. It has this character alone, unless they played together.
    #[serde(skip)]
    pub scene: Scene,
    /// Where the scene was saved, for whoever saves it to set. The report then prints it.
    #[serde(rename = "scene")]
    pub saved: Option<String>,
}

impl fmt::Display for SoakReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { character_ticks, characters, seed, falls, .. } = self;
        writeln!(
            f,
            "played  {character_ticks} character-ticks ({characters} characters, seed {seed}), {:.0} m",
            self.distance
        )?;
        writeln!(f, "modes   {}", self.tally.mode_shares())?;
        writeln!(f, "moves   {}", counts(&self.tally.moves()))?;
        writeln!(f, "events  {}", counts(&self.tally.events()))?;
        writeln!(
            f,
            "falls   {} off an open edge, {} through a surface",
            falls.off_edge, falls.through
        )?;
        if self.passed {
            return writeln!(f, "audit   clean");
        }
        writeln!(f, "audit   FAILED, faults: {}", self.faults)?;
        for failure in &self.failures {
            writeln!(f, "  character {}, {}", failure.character, failure.finding)?;
            failure.saved.iter().try_for_each(|path| writeln!(f, "    saved as {path}"))?;
        }
        match self.faults - self.failures.len() {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more, not kept"),
        }
    }
}
