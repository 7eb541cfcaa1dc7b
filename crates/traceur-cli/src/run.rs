//! `traceur run`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use traceur_lab::shell::{Files, picture_name, remark};
use traceur_level::Scene;
use traceur_level::text::printable;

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
    /// Also fail on a jolt: a change of velocity that no press or collision explains
    #[arg(long)]
    check_flow: bool,
    /// Print each character's last trace line, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { scenes: paths, trace, picture, pose, check_flow, json, reading } = arguments;
    ensure!(picture.is_none() || paths.len() == 1, "--picture takes one scene at a time");
    let mut files = Files::default();
    let mut scene = playable(&paths[0], reading.read(Some(&paths[0]), &mut files)?)?;
    // The others are read again when their turn comes, so that memory does not grow with them.
    for path in &paths[1..] {
        playable(path, reading.read(Some(path), &mut files)?)?;
    }
    let mut recording = Recording::start(&mut files, trace.as_deref(), picture.as_deref())?;
    let mut passed = true;
    for (index, path) in paths.iter().enumerate() {
        if index > 0 {
            scene = reading.read_quietly(Some(path), &mut files)?;
        }
        scene.check_flow |= check_flow;
        let name = printable(path.display());
        let report = recording.of(|mut recorders| {
            recorders.pose = pose;
            traceur_lab::run(&scene, recorders)
        });
        let report = report.with_context(|| name.clone())?;
        if json {
            report.characters.iter().try_for_each(|character| print_json(&character.last))?;
            report.problems().for_each(|problem| remark(format_args!("{name}: {problem}")));
        } else {
            print(format_args!("{name}: {report}"))?;
        }
        passed &= report.passed;
    }
    recording.finish(&scene, &title(Some(&paths[0])), json)?;
    Ok(passed)
}

fn playable(path: &Path, scene: Scene) -> Result<Scene> {
    ensure!(
        !scene.characters.is_empty(),
        "{}: has no [[character]] to play; `traceur soak` plays a level without one",
        path.display()
    );
    Ok(scene)
}
