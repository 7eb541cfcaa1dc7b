//! Finds the steps and ledges of levels with parry's queries, goes at each with the real tick, and
//! prints the share that is taken. `docs/rough-geometry.md` says what counts.
//!
//! `cargo run --release -p traceur-lab --example survey -- [OPTION...] LEVEL...`
//!
//! | Option | Does |
//! |---|---|
//! | `--every N` | Tries only every Nth edge |
//! | `--least PERCENT` | Fails if a smaller share of all steps, or of all ledges, is taken |
//! | `--misses FOLDER` | Writes each miss there, as a scene |
//! | `--pictures` | Draws each of those too, at about a second each |
//! | `--scale METRES` | The length of a unit in the next level |

mod attempt;
mod find;
mod level;

use std::error::Error;
use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;

use rand::{Rng, SeedableRng};
use traceur_lab::{Recorders, Tracks};
use traceur_level::{LevelOptions, Scene, Stage};

use self::attempt::{Manner, attempt};
use self::find::{Finder, Kind};
use self::level::Level;

const USAGE: &str = "usage: survey [--every N] [--least PERCENT] [--misses FOLDER [--pictures]] \
                     [[--scale METRES] LEVEL]...";

struct Options {
    every: usize,
    misses: Option<PathBuf>,
    pictures: bool,
}

#[derive(Clone, Copy, Default)]
struct Share {
    taken: usize,
    found: usize,
}

impl Share {
    fn percent(self) -> f64 {
        if self.found == 0 { 100.0 } else { 100.0 * self.taken as f64 / self.found as f64 }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>5} of {:>5} {:>6.2}%", self.taken, self.found, self.percent())
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut options = Options { every: 1, misses: None, pictures: false };
    let (mut least, mut scale) = (0.0, None);
    let (mut arguments, mut levels) = (std::env::args().skip(1), Vec::new());
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(USAGE);
        match argument.as_str() {
            "--every" => options.every = value()?.parse::<std::num::NonZero<usize>>()?.get(),
            "--least" => least = value()?.parse()?,
            "--pictures" => options.pictures = true,
            "--misses" => options.misses = Some(PathBuf::from(value()?)),
            "--scale" => scale = Some(value()?.parse::<f64>()?),
            option if option.starts_with("--") => return Err(USAGE.into()),
            path => levels.push((PathBuf::from(path), scale.take())),
        }
    }
    if levels.is_empty() {
        return Err(USAGE.into());
    }
    let mut all = [Share::default(); 2];
    for (path, scale) in &levels {
        let scene = Scene::open_with(path, &LevelOptions::default().with_scale(*scale))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let shares = survey(&name, scene, &options)?;
        println!("{name:<28} steps {}   ledges {}", shares[0], shares[1]);
        for (all, share) in all.iter_mut().zip(shares) {
            *all = Share { taken: all.taken + share.taken, found: all.found + share.found };
        }
    }
    println!("{:<28} steps {}   ledges {}", "all", all[0], all[1]);
    let passed = all.iter().all(|share| share.percent() >= least);
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The shares of a level's steps and of its ledges that are taken.
fn survey(name: &str, mut scene: Scene, options: &Options) -> Result<[Share; 2], Box<dyn Error>> {
    let (stage, tuning) = (Stage::new(&scene)?, scene.tuning);
    let finder = Finder { level: &Level::of(stage.world())?, tuning: &tuning };
    let mut shares = [Share::default(); 2];
    for (number, edge) in finder.edges().into_iter().enumerate().step_by(options.every) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(number as u64);
        let Some(candidate) = finder.candidate(edge, random.random_range(-1.0..1.0)) else {
            continue;
        };
        let tick_rate = [30.0, 60.0, 144.0, 240.0][random.random_range(0..4)];
        let (stick, sprints) = [(0.5, false), (1.0, false), (1.0, true)][random.random_range(0..3)];
        let manner = Manner { tick_rate, stick, sprints };
        let played = attempt(&candidate, manner, &scene, stage.world())?;
        let share = &mut shares[usize::from(candidate.kind == Kind::Ledge)];
        *share =
            Share { taken: share.taken + usize::from(played.is_taken), found: share.found + 1 };
        if let Some(folder) = options.misses.as_ref().filter(|_| !played.is_taken) {
            let kind = if candidate.kind == Kind::Step { "step" } else { "ledge" };
            let low = if candidate.is_low { ", low" } else { "" };
            let why = played.refusal.map(|event| format!(": {event}")).unwrap_or_default();
            let file = format!("{kind}-{}-{number}", name.replace('.', "-"));
            let title = format!("{file}, {:.2} m{low}, at {:.2}{why}", candidate.height, edge.lip);
            println!("  {title}");
            (scene.tick_rate, scene.characters) = (tick_rate, vec![played.character]);
            std::fs::create_dir_all(folder)?;
            scene.save(folder.join(format!("{file}.toml")))?;
            if options.pictures {
                std::fs::write(folder.join(format!("{file}.png")), picture(&scene, &title)?)?;
            }
        }
    }
    Ok(shares)
}

fn picture(scene: &Scene, title: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut tracks, mut recorders) = (Tracks::default(), Recorders::default());
    recorders.tracks = Some(&mut tracks);
    traceur_lab::run(scene, recorders)?;
    Ok(tracks.draw(scene, title)?)
}
