//! `traceur soak`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use traceur_lab::shell::{Files, picture_name};
use traceur_lab::{Finding, SoakOptions, SoakReport};

use crate::console::print_report;
use crate::reading::{Reading, title};
use crate::recording::Recording;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    level: Option<PathBuf>,
    /// How many characters play; they pass through each other, unless they --meet
    #[arg(long, value_name = "N", default_value_t = SoakOptions::default().characters)]
    characters: usize,
    /// How long each plays, in simulated time
    #[arg(long, value_name = "S", default_value_t = SoakOptions::default().seconds)]
    seconds: f64,
    /// The same seed gives the same play
    #[arg(long, value_name = "K", default_value_t = SoakOptions::default().seed)]
    seed: u64,
    /// Ticks per second [default: the scene's, or 60]
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<f64>,
    /// Play as one crowd, in groups that keep coming back to one place
    #[arg(long)]
    meet: bool,
    /// Strew so many loose and turning boxes, doors, loads and seats among the characters
    #[arg(long, value_name = "N", default_value_t = SoakOptions::default().props)]
    props: usize,
    /// Make ticks from 0.1 ms to 0.5 s long
    #[arg(long)]
    uneven_ticks: bool,
    /// Also fail on a jolt: a change of velocity that no press or collision explains
    #[arg(long)]
    check_flow: bool,
    /// Write one JSON line per character per tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw where the characters went
    #[arg(long, value_name = "FILE.png", value_parser = picture_name("png"))]
    picture: Option<PathBuf>,
    /// Where failures are saved as scenes
    #[arg(long, value_name = "DIR", default_value = "soak-failures")]
    out: PathBuf,
    /// The most failures to save; the rest are only counted
    #[arg(long, value_name = "N", default_value_t = SoakOptions::default().kept_failures)]
    keep: usize,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { level, trace, picture, out, json, .. } = &arguments;
    let (mut files, level) = (Files::default(), level.as_deref());
    let mut scene = arguments.reading.read(level, &mut files)?;
    scene.tick_rate = arguments.tick_rate.unwrap_or(scene.tick_rate);
    scene.check_flow |= arguments.check_flow;
    let mut options = SoakOptions::default();
    (options.characters, options.seconds) = (arguments.characters, arguments.seconds);
    (options.seed, options.kept_failures) = (arguments.seed, arguments.keep);
    (options.meet, options.props) = (arguments.meet, arguments.props);
    options.uneven_ticks = arguments.uneven_ticks;
    ensure!(!out.is_file(), "cannot write {}: it is a file, not a folder", out.display());

    let mut recording = Recording::start(&mut files, trace.as_deref(), picture.as_deref())?;
    let mut report = recording.of(|recorders| traceur_lab::soak(&scene, &options, recorders))?;
    let stem = level.and_then(Path::file_stem).map_or("course".into(), |it| it.to_string_lossy());
    let stem = stem.replace(char::is_control, "_");
    // What cannot be saved must not cost the rest of a long run.
    let saved = save_failures(&mut report, out, &stem, &mut files);
    let printed = print_report(&report, *json);
    recording.finish(&scene, &title(level), *json).and(saved).and(printed)?;
    Ok(report.passed)
}

fn save_failures(report: &mut SoakReport, out: &Path, stem: &str, files: &mut Files) -> Result<()> {
    for failure in &mut report.failures {
        files.make_folder(out)?;
        let (seed, character, Finding { tick, fault, .. }) =
            (report.seed, failure.character, failure.finding);
        let name = format!("{stem}-seed{seed}-character{character}-tick{tick}-{}", fault.kind());
        let text = failure.scene.to_toml(out)?;
        let holds_it =
            |path: &Path| path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes());
        // Another scene of that name may be from other dials, or have been edited.
        let (mut path, mut number) = (out.join(format!("{name}.toml")), 1);
        while !holds_it(&path) && (files.is_taken(&path) || path.symlink_metadata().is_ok()) {
            number += 1;
            path = out.join(format!("{name}-{number}.toml"));
        }
        if !path.exists() {
            files.create(&path)?.finish(text.as_bytes())?;
        }
        failure.saved = Some(path.display().to_string());
    }
    Ok(())
}
