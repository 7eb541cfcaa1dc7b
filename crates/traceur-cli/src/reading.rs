//! How every command reads its level.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use traceur_lab::shell::{Files, remark};
use traceur_level::{LevelOptions, Scene, Up};

/// How a level is read.
#[derive(Args, Default, PartialEq)]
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

impl Reading {
    pub(crate) fn of_tuning(tuning: Option<PathBuf>) -> Self {
        Self { tuning, ..Self::default() }
    }

    pub(crate) fn options(&self) -> LevelOptions {
        LevelOptions::default().with_scale(self.scale).with_up(self.up)
    }

    /// Reads a level, or takes the course, and notes every file that it came from.
    pub(crate) fn read_quietly(&self, level: Option<&Path>, files: &mut Files) -> Result<Scene> {
        Ok(files.level(level, &self.options(), self.tuning.as_deref())?)
    }

    /// As [`Self::read_quietly`], and passes on the reader's hints.
    pub(crate) fn read(&self, level: Option<&Path>, files: &mut Files) -> Result<Scene> {
        let scene = self.read_quietly(level, files)?;
        scene.summary().hints.iter().for_each(|hint| remark(format_args!("hint: {hint}")));
        Ok(scene)
    }
}

/// What a picture or a page of a level is headed.
pub(crate) fn title(level: Option<&Path>) -> String {
    let name = level.and_then(Path::file_name);
    name.map_or("The built-in course".into(), |name| name.to_string_lossy().into())
}
