//! The ladder and reach, through the public API.

mod answers;
mod bots;
mod ladder;
mod maps;
mod reach;
mod real_levels;

use std::sync::LazyLock;

use traceur::Tuning;
use traceur_lab::{LadderOptions, LadderReport, Recorders, run};
use traceur_level::Scene;

static DEFAULT_LADDER: LazyLock<LadderReport> =
    LazyLock::new(|| traceur_lab::ladder(&Tuning::default(), &LadderOptions::default()).unwrap());

/// Plays a proof as a user would: saved as text, read back and audited.
fn replay(proof: &Scene) -> Result<(), String> {
    let text = proof.to_toml(".").unwrap();
    let script = &text[text.find("[[character]]").unwrap()..];
    for cheat in ["teleport", "launch", "knockback", "root_motion", "disable"] {
        assert!(!script.contains(&format!("{cheat} =")), "a proof has only a player's inputs");
    }
    let report = run(&Scene::from_toml(&text, ".").unwrap(), Recorders::default()).unwrap();
    if report.passed { Ok(()) } else { Err(report.to_string()) }
}
