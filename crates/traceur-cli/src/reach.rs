//! `traceur reach`.

use std::fs;
use std::io::{IsTerminal, Write, stderr};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use traceur_lab::internal::{Files, Output, reach_overlay, reach_page};
use traceur_lab::{Reach, ReachOptions, ReachProgress, reach_with_progress};
use traceur_level::{Scene, limits};

use crate::console::{print, print_report};
use crate::reading::{Reading, title};

/// A proof's first line, by which an old one is told from a scene that must not be replaced.
const PROOF_MARK: &str = "# A proof from `traceur reach`. Play it with `traceur run`.\n";
const REPORTS: [&str; 4] = ["reach.html", "reach.json", "reach-links.json", "reach-overlay.glb"];

#[derive(Args)]
pub(crate) struct Arguments {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    level: Option<PathBuf>,
    /// Where the feet start [default: the level's start]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    from: Option<[f64; 3]>,
    /// A goal to stand within 0.5 m of
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    to: Option<[f64; 3]>,
    /// Write a scene that plays the way to the goal
    #[arg(long, value_name = "FILE", requires = "to")]
    proof: Option<PathBuf>,
    /// Write the report as HTML, JSON, off-mesh links and a GLB overlay
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Explore again with these dials changed, and report what is gained and lost
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// How far from the start to explore [default: 100, or 30 past the furthest goal]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    within: Option<f64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

fn point(text: &str) -> Result<[f64; 3], &'static str> {
    let number = |it: &str| it.trim().parse().ok().filter(|it: &f64| it.abs() <= limits::DISTANCE);
    let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
    numbers.and_then(|it| it.try_into().ok()).ok_or("a position is three numbers, such as 1,0,-2.5")
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let Arguments { level, out, json, .. } = &arguments;
    let mut files = Files::default();
    let scene = arguments.reading.read(level.as_deref(), &mut files)?;
    let other = arguments.against.as_deref().map(|path| {
        let mut other = scene.clone();
        other.apply_tuning_file(files.protect(path)).map(|()| other)
    });
    let other = other.transpose()?;
    // Opened first, so that a bad name costs no search.
    let reports = out.as_deref().map(|folder| open_reports(&mut files, folder)).transpose()?;
    let proof = arguments.proof.as_deref().map(|path| Proof::open(&mut files, path)).transpose()?;

    let mut options = ReachOptions::default();
    (options.from, options.to) = (arguments.from.map(Into::into), arguments.to.map(Into::into));
    options.within = arguments.within;
    options.stop_at_goal = options.to.is_some() && out.is_none() && other.is_none();
    options.near_misses = !options.stop_at_goal;
    let reach = explore(&scene, &options)?;
    let mut report = reach.report();
    if let Some(other) = other {
        options.near_misses = false;
        report.compare(&explore(&other, &options)?.report());
    }
    print_report(&report, *json)?;

    let mut written = Vec::new();
    if let Some((proof, scene)) = proof.zip(reach.proof_of_goal()) {
        written.push(format!("Proof: {}\n", proof.finish(&scene)?.display()));
    }
    if let Some((outputs, folder)) = reports.zip(out.as_deref()) {
        let contents = [
            reach_page(&reach, &report, &title(level.as_deref())).into_bytes(),
            serde_json::to_vec(&report)?,
            serde_json::to_vec(&report.links)?,
            reach_overlay(&report),
        ];
        outputs.into_iter().zip(contents).try_for_each(|(output, bytes)| output.finish(&bytes))?;
        written.push(format!("Report: {}\n", folder.join(REPORTS[0]).display()));
        written.extend(write_trespasses(&reach, folder, &mut files)?);
    }
    written.iter().filter(|_| !json).try_for_each(print)?;
    Ok(report.passed)
}

fn open_reports(files: &mut Files, folder: &Path) -> Result<Vec<Output>> {
    files.make_folder(folder)?;
    REPORTS.iter().map(|name| Ok(files.replace(&folder.join(name))?)).collect()
}

/// Gives a line for each proof that it writes.
fn write_trespasses(reach: &Reach, folder: &Path, files: &mut Files) -> Result<Vec<String>> {
    let mut paths = (1..).map(|number| folder.join(format!("trespass-{number}.toml")));
    let mut written = Vec::new();
    for ((name, scene), path) in reach.proofs_of_trespass().into_iter().zip(&mut paths) {
        let path = Proof::open(files, &path)?.finish(&scene)?;
        written.push(format!("The way into `{}`: {}\n", name.escape_debug(), path.display()));
    }
    // An earlier run's would show a way that has since been closed.
    for old in paths.take_while(|path| is_proof(path) && !files.is_input(path)) {
        fs::remove_file(&old).with_context(|| format!("cannot remove {}", old.display()))?;
    }
    Ok(written)
}

fn is_proof(path: &Path) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|old| old.starts_with(PROOF_MARK.as_bytes()))
}

/// Shows progress on standard error: in place on a terminal, and now and then in a log.
fn explore(scene: &Scene, options: &ReachOptions) -> Result<Reach> {
    let is_terminal = stderr().is_terminal();
    let (pause, end) = if is_terminal { (100, "\x1b[K\r") } else { (10_000, "\n") };
    let mut last = Instant::now();
    let reach =
        reach_with_progress(scene, options, |ReachProgress { places, trying, waiting, .. }| {
            if last.elapsed() > Duration::from_millis(pause) {
                last = Instant::now();
                _ = write!(
                    stderr(),
                    "{places} places; trying {trying}; {waiting} tries waiting{end}"
                );
            }
        });
    if is_terminal {
        _ = write!(stderr(), "{end}");
    }
    Ok(reach?)
}

struct Proof(Output, PathBuf);

impl Proof {
    fn open(files: &mut Files, path: &Path) -> Result<Self> {
        let holds_something = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
        ensure!(
            !holds_something || is_proof(path),
            "cannot write {}: it would replace a file that is not a proof",
            path.display()
        );
        Ok(Self(files.replace(path)?, path.to_owned()))
    }

    fn finish(self, scene: &Scene) -> Result<PathBuf> {
        let folder = self.1.parent().filter(|folder| !folder.as_os_str().is_empty());
        let text = PROOF_MARK.to_owned() + &scene.to_toml(folder.unwrap_or(Path::new(".")))?;
        self.0.finish(text.as_bytes())?;
        Ok(self.1)
    }
}
