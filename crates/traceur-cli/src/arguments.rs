//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use traceur_level::Up;

/// Moves characters through levels. With no command, drives one round the built-in course.
#[derive(Parser)]
#[command(
    name = "traceur",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exit codes: 0 all held; 1 an expectation or the audit failed; 2 bad input or usage."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub tour: Tour,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play scenes, audit every tick and check their expectations
    Run(Run),
    /// Say what a level holds and what was skipped
    Inspect(Inspect),
    /// Measure the widest gap and highest rise of each combination of moves
    Ladder(crate::ladder::Arguments),
    /// Explore a level, and report what can be reached
    Reach(crate::reach::Arguments),
    /// Have the autopilot follow a scene's stations
    Pilot(crate::pilot::Arguments),
    /// Play a level at random from places all over it, and audit every tick
    Soak(Soak),
    #[command(flatten)]
    Net(crate::net::Command),
}

#[derive(Args)]
pub(crate) struct Tour {
    /// Where to draw the run
    #[arg(long, value_name = "FILE.png", default_value = "traceur-run.png", value_parser = png)]
    pub picture: PathBuf,
    /// Write one JSON line per tick
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Dials to change, as TOML
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(crate) struct Run {
    /// Scene files
    #[arg(required = true, value_name = "SCENE")]
    pub scenes: Vec<PathBuf>,
    /// Write one JSON line per character per tick, scene after scene
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Draw the paths from above and from the side (one scene only)
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    pub picture: Option<PathBuf>,
    /// Pose a mannequin: the trace gets its feet, and the picture shows it with each plant marked
    #[arg(long)]
    pub pose: bool,
    /// Print each character's last trace line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(crate) struct Inspect {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    pub level: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Soak {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    pub level: Option<PathBuf>,
    /// How many characters play; they pass through each other
    #[arg(long, value_name = "N", default_value_t = 64)]
    pub characters: usize,
    /// How long each plays, in simulated time
    #[arg(long, value_name = "S", default_value_t = 60.0)]
    pub seconds: f64,
    /// The same seed gives the same play
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub seed: u64,
    /// Ticks per second [default: the scene's, or 60]
    #[arg(long, value_name = "HZ")]
    pub tick_rate: Option<f64>,
    /// Write one JSON line per character per tick
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Draw where the characters went
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    pub picture: Option<PathBuf>,
    /// Where failures are saved as scenes
    #[arg(long, value_name = "DIR", default_value = "soak-failures")]
    pub out: PathBuf,
    /// The most failures to save; the rest are only counted
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub keep: usize,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}

/// How a level is read.
#[derive(Args, Default)]
#[command(next_help_heading = "Reading the level")]
pub(crate) struct Reading {
    /// Metres per file unit [default: 1, or 1/32 for a .map]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// The file's up axis: x, y or z [default: y, or z for a .map]
    #[arg(long, value_name = "AXIS")]
    pub up: Option<Up>,
    /// Dials to change, as TOML
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
}

pub(crate) fn png(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    let is_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or("pictures are PNG, so the name must end in .png")
}
