//! `traceur pilot`, and `traceur` alone, which is that on the built-in course.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use traceur_lab::Route;
use traceur_lab::shell::{Files, picture_name};

use crate::console::print_report;
use crate::reading::{Reading, title};
use crate::recording::Recording;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A scene with a [[station]] for each waypoint [default: the built-in course]
    scene: Option<PathBuf>,
    /// Further waypoints at the stations, and what must happen there
    #[arg(long, value_name = "FILE")]
    route: Option<PathBuf>,
    /// Write one JSON line per tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the path from above and from the side
    #[arg(long, value_name = "FILE.png", value_parser = picture_name("png"))]
    picture: Option<PathBuf>,
    /// Also fail on a jolt: a change of velocity that no press or collision explains
    #[arg(long)]
    check_flow: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub(crate) struct Course {
    /// Where to draw the run
    #[arg(long, value_name = "FILE.png", default_value = "traceur-run.png", value_parser = picture_name("png"))]
    picture: PathBuf,
    /// Write one JSON line per tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Dials to change, as TOML
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Also fail on a jolt: a change of velocity that no press or collision explains
    #[arg(long)]
    check_flow: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl From<Course> for Arguments {
    fn from(Course { picture, trace, tuning, check_flow, json }: Course) -> Self {
        let reading = Reading::of_tuning(tuning);
        Self { scene: None, route: None, trace, picture: Some(picture), check_flow, json, reading }
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { scene: level, route, trace, picture, check_flow, json, reading } = arguments;
    let mut files = Files::default();
    let mut scene = reading.read(level.as_deref(), &mut files)?;
    scene.check_flow |= check_flow;
    let route = match (&route, &level) {
        (Some(path), _) => Route::open(files.protect(path))?,
        (None, Some(_)) => Route::through(&scene),
        (None, None) => Route::course(),
    };
    let mut recording = Recording::start(&mut files, trace.as_deref(), picture.as_deref())?;
    let report = recording.of(|recorders| traceur_lab::tour(&scene, &route, recorders))?;
    print_report(&report, json)?;
    recording.finish(&scene, &title(level.as_deref()), json)?;
    Ok(report.passed)
}
