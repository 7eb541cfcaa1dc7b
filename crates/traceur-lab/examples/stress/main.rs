//! Soaks levels and generated clutter under random legal dials, body sizes, gravities and tick lengths,
//! with and without characters that meet, loose boxes and boxes that turn.
//!
//! `cargo run --release -p traceur-lab --example stress -- FIRST_ROUND ROUNDS [LEVEL...]`
//!
//! A round is 50,000 audited character-ticks, and its number is its seed. The first fault of each is
//! saved as a scene under `stress-failures/`.

mod round;

use std::error::Error;
use std::process::ExitCode;

use rayon::prelude::*;
use traceur_lab::SoakReport;
use traceur_level::Scene;

const FAILURES: &str = "stress-failures";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, rounds, files @ ..] = arguments.as_slice() else {
        return Err("usage: stress FIRST_ROUND ROUNDS [LEVEL...]".into());
    };
    let (first, rounds): (u64, u64) = (first.parse()?, rounds.parse()?);
    let levels = files.iter().map(Scene::open);
    let levels: Vec<Scene> = levels.chain([Ok(Scene::course())]).collect::<Result<_, _>>()?;

    let played = (first..first + rounds).into_par_iter().map(|round| play(round, &levels));
    let reports: Vec<Option<SoakReport>> = played.collect::<Result<_, _>>()?;
    let sum = |part: fn(&SoakReport) -> u64| reports.iter().flatten().map(part).sum::<u64>();
    let faults = sum(|report| report.faults as u64);
    println!(
        "{} character-ticks; {faults} faults in {} rounds; {} rounds had nowhere to stand",
        sum(|report| report.character_ticks),
        sum(|report| (!report.passed).into()),
        reports.iter().filter(|report| report.is_none()).count(),
    );
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn play(round: u64, levels: &[Scene]) -> Result<Option<SoakReport>, String> {
    let played = round::play(round, levels).map_err(|cause| format!("round {round}: {cause}"))?;
    let Some(mut report) = played else { return Ok(None) };
    for failure in report.failures.drain(..) {
        let (character, kind) = (failure.character, failure.finding.fault.kind());
        println!(
            "round {round}: {} faults; {kind}: character {character}, {}",
            report.faults, failure.finding
        );
        std::fs::create_dir_all(FAILURES).map_err(|cause| cause.to_string())?;
        failure
            .scene
            .save(format!("{FAILURES}/{round}.toml"))
            .map_err(|cause| cause.to_string())?;
    }
    Ok(Some(report))
}
