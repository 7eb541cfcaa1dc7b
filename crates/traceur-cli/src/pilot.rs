//! `traceur pilot`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use traceur_lab::{Files, Route};

use crate::arguments::{Reading, png};
use crate::commands::{read, title};
use crate::console::print_report;
use crate::recording::Recording;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A scene with a [[station]] for each waypoint
    scene: PathBuf,
    /// Further waypoints at the stations, and what must happen there
    #[arg(long, value_name = "FILE")]
    route: Option<PathBuf>,
    /// Write one JSON line per tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the path from above and from the side
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    picture: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let mut files = Files::default();
    let scene = read(Some(&arguments.scene), &arguments.reading, &mut files)?;
    let route = match &arguments.route {
        None => Route::through(&scene),
        Some(path) => {
            files.protect(path);
            let parse = || Ok::<_, anyhow::Error>(Route::from_toml(&fs::read_to_string(path)?)?);
            parse().with_context(|| path.display().to_string())?
        }
    };
    let (trace, picture) = (arguments.trace.as_deref(), arguments.picture.as_deref());
    let mut recording = Recording::start(&mut files, trace, picture)?;
    let report = traceur_lab::tour(&scene, &route, recording.recorders())?;
    print_report(&report, arguments.json)?;
    recording.finish(&scene, &title(Some(&arguments.scene)), arguments.json)?;
    Ok(report.passed)
}
