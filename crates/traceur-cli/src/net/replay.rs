//! `traceur replay`.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use serde::{Deserialize, Serialize};
use traceur_lab::shell::Files;
use traceur_lab::{Arena, replay};
use traceur_net::recording::Playback;

use crate::console::print_report;
use crate::reading::Reading;

#[derive(Args)]
pub(crate) struct Replay {
    /// A file from `traceur serve --record`
    recording: PathBuf,
    /// Check that it is whole, play its inputs again, and name the first tick that differs
    #[arg(long)]
    verify: bool,
    /// Verify on this level [default: the file that the server read]
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    /// Write one JSON line per player per tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

/// How the server read its level: the note in a recording.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Source {
    level: Option<String>,
    scale: Option<f64>,
    up: Option<String>,
    tuning: Option<String>,
}

impl Source {
    pub(crate) fn of(level: Option<&Path>, reading: &Reading) -> Self {
        let name =
            |path: &Path| std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into();
        Self {
            level: level.map(name),
            scale: reading.scale,
            up: reading.up.map(|up| up.to_string()),
            tuning: reading.tuning.as_deref().map(name),
        }
    }
}

impl Replay {
    pub(crate) fn run(self) -> Result<bool> {
        let (name, mut files) = (self.recording.display(), Files::default());
        files.protect(&self.recording);
        let file = File::open(&self.recording).with_context(|| format!("cannot read {name}"))?;
        let playback = Playback::open(BufReader::new(file)).with_context(|| name.to_string())?;
        // Naming what to verify with is asking to verify.
        let verifies = self.verify || self.level.is_some() || self.reading != Reading::default();
        let arena =
            verifies.then(|| self.arena(&playback.header().note, &mut files)).transpose()?;
        let mut trace = self.trace.as_deref().map(|path| files.create(path)).transpose()?;
        let writer = trace.as_mut().map(|trace| trace as &mut dyn Write);
        let report = replay(playback, arena, writer).with_context(|| name.to_string())?;
        trace.map(|trace| trace.finish(&[])).transpose()?;
        print_report(&report, self.json)?;
        Ok(report.passed)
    }

    fn arena(&self, note: &str, files: &mut Files) -> Result<Arena> {
        let source: Source = serde_json::from_str(note).unwrap_or_default();
        let reading = Reading {
            scale: self.reading.scale.or(source.scale),
            up: self.reading.up.or(source.up.and_then(|up| up.parse().ok())),
            tuning: self.reading.tuning.clone().or(source.tuning.map(PathBuf::from)),
        };
        let level = self.level.clone().or(source.level.map(PathBuf::from));
        let scene = reading.read(level.as_deref(), files);
        let scene =
            scene.context("cannot verify (if its files have moved, name them with --level and --tuning)")?;
        Ok(Arena::new(&scene)?)
    }
}
