//! `traceur run`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use traceur_lab::internal::{Files, picture_name, remark};

use crate::console::{print, print_json};
use crate::reading::{Reading, title};
use crate::recording::Recording;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Scene files
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Write one JSON line per character per tick, scene after scene
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the paths from above and from the side (one scene only)
    #[arg(long, value_name = "FILE.png", value_parser = picture_name("png"))]
    picture: Option<PathBuf>,
    /// Pose a mannequin: the trace gets its feet, and the picture shows it with each plant marked
    #[arg(long)]
    pose: bool,
    /// Print each character's last trace line, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { scenes: paths, trace, picture, pose, json, reading } = arguments;
    ensure!(picture.is_none() || paths.len() == 1, "--picture takes one scene at a time");
    let (mut files, mut scenes) = (Files::default(), Vec::new());
    for path in &paths {
        let scene = reading.read(Some(path), &mut files)?;
        ensure!(
            !scene.characters.is_empty(),
            "{}: has no [[character]] to play; `traceur soak` plays a level without one",
            path.display()
        );
        scenes.push(scene);
    }
    let mut recording = Recording::start(&mut files, trace.as_deref(), picture.as_deref())?;
    let mut passed = true;
    for (path, scene) in paths.iter().zip(&scenes) {
        let name = path.display();
        let report = recording.of(|mut recorders| {
            recorders.pose = pose;
            traceur_lab::run(scene, recorders)
        });
        let report = report.with_context(|| name.to_string())?;
        if json {
            report.characters.iter().try_for_each(|character| print_json(&character.last))?;
            report.problems().for_each(|problem| remark(format_args!("{name}: {problem}")));
        } else {
            print(format_args!("{name}: {report}"))?;
        }
        passed &= report.passed;
    }
    recording.finish(&scenes[0], &title(Some(&paths[0])), json)?;
    Ok(passed)
}
