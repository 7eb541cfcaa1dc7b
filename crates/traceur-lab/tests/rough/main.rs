//! Each move and hand-over has a clean story, which is played again on geometry that a seed has
//! roughened. The same moves must happen, once each, and end near where the clean run did.
//!
//! A few seeds are part of every test run. For more, and for each failure as a scene:
//!
//! ```sh
//! SEEDS=0..2100 STORY=hang SCENES=out cargo test --workspace --test rough -- --ignored --nocapture
//! ```
//!
//! `STORY` picks the stories whose names hold it.

mod blocks;
mod flaws;
mod play;
mod stories;

use std::collections::BTreeMap;
use std::env;
use std::ops::Range;

use rayon::prelude::*;
use traceur_lab::{Recorders, run};

use self::flaws::Flaws;
use self::play::{Outcome, play};
use self::stories::{Story, stories};

/// The share of cases that must pass.
const TARGET: f64 = 0.999;

/// How far from the clean run's end a rough one may end, in metres.
const NEAR: f64 = 0.3;

struct Failure {
    seed: u64,
    flaws: Flaws,
    fault: String,
    outcome: Outcome,
}

fn judge(story: &Story, flaws: &Flaws, clean: &Outcome, rough: &Outcome) -> Result<(), String> {
    let miss = rough.end - flaws.expected(story, clean.end);
    if rough.moves != story.moves {
        Err(format!("moves {:?}", Vec::from_iter(rough.moves.iter().map(|id| id.name()))))
    } else if let Some(act) = rough.unfinished {
        Err(format!("act {act} never ends"))
    } else if let Some(event) = rough.mishaps.first() {
        Err(format!("{event:?}"))
    } else if (rough.mode, rough.height) != (clean.mode, clean.height) {
        Err(format!("ends in {} at height {}", rough.mode, rough.height))
    } else if story.flows && rough.landings > clean.landings {
        Err("leaves the ground".into())
    } else if story.flows && rough.seconds > 1.05 * clean.seconds + 1.0 / f64::from(flaws.rate) {
        Err(format!("takes {:.2} s for {:.2}", rough.seconds, clean.seconds))
    } else if (rough.timed - clean.timed).abs() > 0.1 * clean.timed {
        Err(format!("lasts {:.2} s for {:.2}", rough.timed, clean.timed))
    } else if miss.length() > NEAR {
        Err(format!("ends {miss:.2} off"))
    } else {
        Ok(())
    }
}

fn failures(story: &Story, seeds: Range<u64>) -> Vec<Failure> {
    let cleans = BTreeMap::from(flaws::RATES.map(|rate| (rate, play(story, &Flaws::none(rate)))));
    for (&rate, clean) in &cleans {
        let verdict = judge(story, &Flaws::none(rate), &cleans[&60], clean);
        assert_eq!(verdict, Ok(()), "{}, clean at {rate} Hz", story.name);
    }
    let fail = |seed| {
        let flaws = Flaws::of(story, seed);
        let outcome = play(story, &flaws);
        let fault = judge(story, &flaws, &cleans[&flaws.rate], &outcome).err()?;
        Some(Failure { seed, flaws, fault, outcome })
    };
    seeds.into_par_iter().filter_map(fail).collect()
}

fn describe(story: &Story, Failure { seed, flaws, fault, outcome }: &Failure) -> String {
    let (name, end, refusals) = (story.name, outcome.end, &outcome.refusals);
    format!("{name} {seed}: {fault} at {end:.2}; {flaws}; refused: {refusals:?}")
}

#[test]
fn the_same_moves_happen_on_rough_geometry() {
    let stories = stories();
    let failed = stories.iter().flat_map(|story| {
        failures(story, 0..24).into_iter().map(|failure| describe(story, &failure))
    });
    let failed = Vec::from_iter(failed);
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn each_story_replays_as_a_scene_that_passes_the_audit() {
    for story in stories() {
        for flaws in [Flaws::none(60), Flaws::of(&story, 0)] {
            let Outcome { scene, position, .. } = play(&story, &flaws);
            let report = run(&scene, Recorders::default()).unwrap();
            assert!(report.passed, "{}, {flaws}: {report}", story.name);
            assert_eq!(report.characters[0].last.position, position, "{}", story.name);
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_seeds() {
    let seeds = env::var("SEEDS").unwrap_or("24..124".into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is like 0..3000");
    let seeds: Range<u64> = first.parse().unwrap()..end.parse().unwrap();
    let (wanted, mut cases, mut failed) = (env::var("STORY").unwrap_or_default(), 0, 0);
    for story in stories().iter().filter(|story| story.name.contains(&wanted)) {
        let failures = failures(story, seeds.clone());
        println!("{:24} {} of {} fail", story.name, failures.len(), seeds.clone().count());
        for failure in failures.iter().take(12) {
            println!("    {}", describe(story, failure));
            if let Ok(folder) = env::var("SCENES") {
                let path = format!("{folder}/{}-{}.toml", story.name, failure.seed);
                std::fs::create_dir_all(&folder).unwrap();
                std::fs::write(path, failure.outcome.scene.to_toml(&folder).unwrap()).unwrap();
            }
        }
        (cases, failed) = (cases + seeds.clone().count(), failed + failures.len());
    }
    let share = 1.0 - failed as f64 / cases as f64;
    println!("{failed} of {cases} fail: {:.3}% pass", 100.0 * share);
    assert!(share >= TARGET);
}
