//! `traceur ladder`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use traceur_lab::{Files, Ladder};

use crate::arguments::Reading;
use crate::commands::read;
use crate::console::{print_report, remark};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Dials to change, as TOML
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Compare with a ladder saved from --json, and exit 1 if anything has moved
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// Draw the ladder
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Print the ladder as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let mut files = Files::default();
    let reading = Reading { tuning: arguments.tuning, ..Reading::default() };
    let tuning = read(None, &reading, &mut files)?.tuning;
    let saved = arguments.check.as_deref().map(|path| {
        files.protect(path);
        let parse = || Ok::<Ladder, anyhow::Error>(serde_json::from_slice(&fs::read(path)?)?);
        parse().with_context(|| format!("{}: cannot be read as a saved ladder", path.display()))
    });
    let saved = saved.transpose()?;
    let chart = arguments.chart.map(|path| files.create(&path)).transpose()?;
    let ladder = traceur_lab::ladder(&tuning)?;
    print_report(&ladder, arguments.json)?;
    chart.map_or(Ok(()), |chart| chart.finish(ladder.chart().as_bytes()))?;
    let changes = saved.map_or(Vec::new(), |saved| ladder.changes_since(&saved));
    changes.iter().for_each(|change| remark(format_args!("moved: {change}")));
    Ok(changes.is_empty())
}
