//! Each command reads its files, calls the lab and prints. It returns whether all held.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use traceur_lab::{Files, Inspection, Route, SoakOptions};
use traceur_level::{LevelOptions, Scene};

use crate::arguments::{Inspect, Reading, Run, Soak, Tour};
use crate::console::{print, print_json, print_report, remark};
use crate::recording::Recording;

const COURSE_TITLE: &str = "The built-in course";

pub(crate) fn tour(tour: Tour) -> Result<bool> {
    let mut files = Files::default();
    let scene = read(None, &Reading { tuning: tour.tuning, ..Reading::default() }, &mut files)?;
    let mut recording = Recording::start(&mut files, tour.trace.as_deref(), Some(&tour.picture))?;
    let report = traceur_lab::tour(&scene, &Route::course(), recording.recorders())?;
    print_report(&report, tour.json)?;
    recording.finish(&scene, COURSE_TITLE, tour.json)?;
    Ok(report.passed)
}

pub(crate) fn run(run: Run) -> Result<bool> {
    ensure!(run.picture.is_none() || run.scenes.len() == 1, "--picture takes one scene at a time");
    let mut files = Files::default();
    let mut scenes = Vec::new();
    for path in &run.scenes {
        let scene = read(Some(path), &run.reading, &mut files)?;
        ensure!(
            !scene.characters.is_empty(),
            "{}: has no [[character]] to play; `traceur soak` plays a level without one",
            path.display()
        );
        print_hints(&scene);
        scenes.push(scene);
    }
    let mut recording = Recording::start(&mut files, run.trace.as_deref(), run.picture.as_deref())?;
    let mut passed = true;
    for (path, scene) in run.scenes.iter().zip(&scenes) {
        let name = path.display();
        let mut recorders = recording.recorders();
        recorders.pose = run.pose;
        let report = traceur_lab::run(scene, recorders).with_context(|| name.to_string())?;
        if run.json {
            report.characters.iter().try_for_each(|character| print_json(&character.last))?;
            report.problems().for_each(|problem| remark(format_args!("{name}: {problem}")));
        } else {
            print(format_args!("{name}: {report}"))?;
        }
        passed &= report.passed();
    }
    recording.finish(&scenes[0], &title(Some(&run.scenes[0])), run.json)?;
    Ok(passed)
}

pub(crate) fn inspect(inspect: Inspect) -> Result<bool> {
    let scene = read(inspect.level.as_deref(), &inspect.reading, &mut Files::default())?;
    print_report(&Inspection::of(&scene), inspect.json)?;
    Ok(true)
}

pub(crate) fn soak(soak: Soak) -> Result<bool> {
    let mut files = Files::default();
    let level = soak.level.as_deref();
    let mut scene = read(level, &soak.reading, &mut files)?;
    print_hints(&scene);
    scene.tick_rate = soak.tick_rate.unwrap_or(scene.tick_rate);
    let mut options = SoakOptions::default();
    options.characters = soak.characters;
    options.seconds = soak.seconds;
    options.seed = soak.seed;
    options.kept_failures = soak.keep;

    let mut recording =
        Recording::start(&mut files, soak.trace.as_deref(), soak.picture.as_deref())?;
    let mut report = traceur_lab::soak(&scene, &options, recording.recorders())?;
    let stem =
        level.and_then(Path::file_stem).map_or("course".into(), |stem| stem.to_string_lossy());
    let saved = report.save_failures(&soak.out, &stem, |path| files.is_input(path));
    print_report(&report, soak.json)?;
    saved?;
    recording.finish(&scene, &title(level), soak.json)?;
    Ok(report.passed)
}

/// Reads a level, or takes the course, and notes every file that it came from.
pub(crate) fn read(level: Option<&Path>, reading: &Reading, files: &mut Files) -> Result<Scene> {
    let options = LevelOptions::default().with_scale(reading.scale).with_up(reading.up);
    let mut scene = match level {
        Some(path) => Scene::open_with(path, &options)?,
        None => {
            ensure!(
                options == LevelOptions::default(),
                "--scale and --up need a level file to apply to"
            );
            Scene::course()
        }
    };
    if let Some(path) = &reading.tuning {
        scene.apply_tuning_file(path)?;
    }
    level.into_iter().chain(reading.tuning.as_deref()).for_each(|path| files.protect(path));
    files.protect_scene(&scene);
    Ok(scene)
}

pub(crate) fn print_hints(scene: &Scene) {
    scene.summary().hints.iter().for_each(|hint| remark(format_args!("hint: {hint}")));
}

pub(crate) fn title(level: Option<&Path>) -> String {
    level
        .and_then(Path::file_name)
        .map_or(COURSE_TITLE.into(), |name| name.to_string_lossy().into())
}
