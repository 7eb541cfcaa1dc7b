//! `traceur ladder`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use traceur_lab::shell::{Files, picture_name, remark};
use traceur_lab::{LadderOptions, LadderReport};

use crate::console::print_report;
use crate::reading::Reading;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Dials to change, as TOML
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Compare with a ladder saved from --json, and exit 1 if anything has moved
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// Draw the ladder
    #[arg(long, value_name = "FILE.svg", value_parser = picture_name("svg"))]
    chart: Option<PathBuf>,
    /// Print the ladder as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let mut files = Files::default();
    let tuning = Reading::of_tuning(arguments.tuning).read(None, &mut files)?.tuning;
    let saved = arguments.check.map(|path| LadderReport::open(files.protect(&path))).transpose()?;
    let chart = arguments.chart.map(|path| files.create(&path)).transpose()?;
    let ladder = traceur_lab::ladder(&tuning, &LadderOptions::default())?;
    print_report(&ladder, arguments.json)?;
    chart.map(|chart| chart.finish(ladder.chart().as_bytes())).transpose()?;
    let changes = saved.map_or(Vec::new(), |saved| ladder.changes_since(&saved));
    changes.iter().for_each(|change| remark(format_args!("moved: {change}")));
    Ok(changes.is_empty())
}
