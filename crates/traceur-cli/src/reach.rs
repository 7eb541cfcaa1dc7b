//! `traceur reach`.

use std::fs;
use std::io::{IsTerminal, Write, stderr};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use traceur_lab::shell::{Files, Output, Renewable, remark};
use traceur_lab::{
    Error, Reach, ReachBaseline, ReachFindingKind, ReachOptions, ReachProgress, has_goal,
    reach_overlay, reach_page_with, reach_with_progress,
};
use traceur_level::file::folder_of;
use traceur_level::text::printable;
use traceur_level::{Scene, limits, suggest};

use crate::console::{print, print_error, print_report};
use crate::reading::{Reading, title};
use crate::watch::Watch;

const PAGE: &str = "reach.html";
/// A point this far beyond all that collides is outside the level, in metres.
const OUTSIDE: f64 = 2.0;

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
    /// Write a scene that plays the way to --to, or else to the level's goal or exit
    #[arg(long, value_name = "FILE")]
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
    /// Also exit 1 on findings of these kinds, such as trap, fall or near_miss
    #[arg(long, value_name = "KIND,…", value_delimiter = ',', value_parser = kind)]
    fail_on: Vec<ReachFindingKind>,
    /// An earlier reach.json. Only what is new or worse than there fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Run again whenever the level or another input is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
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

fn kind(text: &str) -> Result<ReachFindingKind, String> {
    let (all, name) = (ReachFindingKind::ALL, text.trim().to_lowercase().replace('-', "_"));
    all.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|kind| kind.name()));
        format!("no finding is of that kind; {}", suggest(&name, &names))
    })
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    let compared = [ReachFindingKind::GoalLost, ReachFindingKind::ForbiddenGained];
    if let Some(kind) = arguments.fail_on.iter().find(|kind| compared.contains(kind)) {
        anyhow::ensure!(
            arguments.against.is_some(),
            "--fail-on {} needs --against, the other dials to compare with",
            kind.name()
        );
    }
    let mut watch = Watch::default();
    if !arguments.watch {
        return run_once(&arguments, &mut watch);
    }
    let Arguments { level, against, baseline, reading, .. } = &arguments;
    let named = Vec::from_iter([level, against, baseline, &reading.tuning].into_iter().flatten());
    anyhow::ensure!(!named.is_empty(), "--watch needs a level or a tuning file to watch");
    named.iter().for_each(|path| watch.add(path));
    loop {
        // A level that is saved half-made must not end the watch.
        if let Err(error) = run_once(&arguments, &mut watch) {
            if let Some(Error::Level(cause)) = error.downcast_ref() {
                cause.named_file().into_iter().for_each(|path| watch.add(path));
            }
            print_error(&error);
        }
        remark("Waiting for a save. Ctrl-C stops.");
        watch.wait();
    }
}

fn run_once(arguments: &Arguments, watch: &mut Watch) -> Result<bool> {
    let Arguments { level, out, json, fail_on, .. } = arguments;
    let mut files = Files::default();
    let scene = arguments.reading.read(level.as_deref(), &mut files)?;
    files.inputs().for_each(|path| watch.add(path));
    hint_at_units(arguments, &scene);
    let baseline = arguments.baseline.as_deref().map(|it| ReachBaseline::open(files.protect(it)));
    let baseline = baseline.transpose()?;
    let other = arguments.against.as_deref().map(|path| {
        let mut other = scene.clone();
        other.apply_tuning_file(files.protect(path)).map(|()| other)
    });
    let other = other.transpose()?;
    anyhow::ensure!(
        arguments.proof.is_none() || arguments.to.is_some() || has_goal(&scene),
        "--proof needs a goal, and the level has none; give --to X,Y,Z"
    );
    // Opened first, so that a bad name costs no search.
    let reports = out.as_deref().map(|folder| open_reports(&mut files, folder)).transpose()?;
    let proof = arguments.proof.as_deref();
    let proof = proof.map(|path| files.renew(path, Renewable::Proof)).transpose()?.zip(proof);

    let mut options = ReachOptions::default();
    (options.from, options.to) = (arguments.from.map(Into::into), arguments.to.map(Into::into));
    options.within = arguments.within;
    options.stop_at_goal = (options.to.is_some() || proof.is_some())
        && out.is_none()
        && other.is_none()
        && fail_on.is_empty();
    options.near_misses = !options.stop_at_goal;
    // First, so that only one exploration is in memory at a time.
    let other = other.map(|other| {
        let mut options = options.clone();
        options.near_misses = false;
        explore(&other, &options).map(|reach| reach.report())
    });
    let other = other.transpose()?;
    let reach = explore(&scene, &options)?;
    let mut report = reach.report();
    other.iter().for_each(|other| report.compare(other));
    report.judge(fail_on, baseline.as_ref());
    print_report(&report, *json)?;

    let mut written = Vec::new();
    if let Some(((output, path), scene)) = proof.zip(reach.proof_of_goal()) {
        written.push(format!("Proof: {}", write_proof(&scene, output, path)?.display()));
    }
    if let Some((outputs, folder)) = reports.zip(out.as_deref()) {
        let (title, command, mut page) = (title(level.as_deref()), command(arguments), None);
        let (data, links, overlay) = std::thread::scope(|scope| {
            scope.spawn(|| page = Some(reach_page_with(&reach, &report, &title, &command)));
            let links = serde_json::to_vec(&reach.links_with_inputs());
            (serde_json::to_vec(&report), links, reach_overlay(&report))
        });
        let contents = [page.unwrap_or_default().into_bytes(), data?, links?, overlay];
        for (output, bytes) in outputs.into_iter().zip(contents) {
            output.finish(&bytes)?;
        }
        written.push(format!("Report: {}", folder.join(PAGE).display()));
        for (kind, proofs) in
            [("goal", reach.proofs_of_goals()), ("trespass", reach.proofs_of_trespass())]
        {
            written.extend(write_proofs(kind, proofs, folder, &mut files)?);
        }
    }
    written.iter().filter(|_| !json).try_for_each(|line| print(printable(line) + "\n"))?;
    Ok(report.passed)
}

/// Says so if a point lies outside the level, and would lie inside it in the file's own coordinates.
fn hint_at_units(Arguments { level, from, to, reading, .. }: &Arguments, scene: &Scene) {
    let Some((level, [low, high])) = level.as_ref().zip(scene.summary().bounds) else { return };
    for (flag, point) in [("--from", from), ("--to", to)] {
        let Some(Ok(meant)) = point.map(|it| reading.options().to_world(level, it)) else {
            continue;
        };
        let is_inside =
            |at: [f64; 3]| (0..3).all(|i| (low[i] - OUTSIDE..=high[i] + OUTSIDE).contains(&at[i]));
        if !point.is_some_and(is_inside) && is_inside(meant.into()) {
            let [x, y, z] = meant.to_array();
            remark(format_args!(
                "hint: {flag} is outside the level. It takes metres with +Y up; \
                 if those were the editor's coordinates, give {flag} {x:.2},{y:.2},{z:.2}"
            ));
        }
    }
}

/// The words that explore the same level again, short of `--from`.
fn command(Arguments { level, within, reading, .. }: &Arguments) -> Vec<String> {
    let name = |path: &PathBuf| match path.to_string_lossy() {
        name if name.starts_with('-') => format!("./{name}"),
        name => name.into_owned(),
    };
    let options = [
        ("--scale", reading.scale.map(|it| it.to_string())),
        ("--up", reading.up.map(|it| it.to_string())),
        ("--tuning", reading.tuning.as_ref().map(name)),
        ("--within", within.map(|it| it.to_string())),
    ];
    let options = options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
    ["traceur".into(), "reach".into()]
        .into_iter()
        .chain(level.iter().map(name))
        .chain(options.flatten())
        .collect()
}

fn open_reports(files: &mut Files, folder: &Path) -> Result<[Output; 4]> {
    files.make_folder(folder)?;
    Ok([
        files.create(&folder.join(PAGE))?,
        files.create(&folder.join("reach.json"))?,
        files.renew(&folder.join("reach-links.json"), Renewable::Links)?,
        files.renew(&folder.join("reach-overlay.glb"), Renewable::Overlay)?,
    ])
}

/// Gives a line for each proof that it writes.
fn write_proofs(
    kind: &str,
    proofs: Vec<(&str, Scene)>,
    folder: &Path,
    files: &mut Files,
) -> Result<Vec<String>> {
    let mut paths = (1..).map(|number| folder.join(format!("{kind}-{number}.toml")));
    let mut written = Vec::new();
    for ((name, scene), path) in proofs.into_iter().zip(&mut paths) {
        let path = write_proof(&scene, files.renew(&path, Renewable::Proof)?, &path)?;
        written.push(format!("The way into `{name}`: {}", path.display()));
    }
    // An earlier run's would show a way that has since been closed.
    for old in
        paths.take_while(|path| Renewable::Proof.is_at(path)).filter(|it| !files.is_taken(it))
    {
        fs::remove_file(&old).with_context(|| format!("cannot remove {}", old.display()))?;
    }
    Ok(written)
}

/// Shows progress on standard error: in place on a terminal, and now and then in a log.
fn explore(scene: &Scene, options: &ReachOptions) -> Result<Reach> {
    let is_terminal = stderr().is_terminal();
    let (pause, end) = if is_terminal { (100, "\x1b[K\r") } else { (10_000, "\n") };
    let mut last = Instant::now();
    let show = |ReachProgress { places, trying, waiting, .. }| {
        if last.elapsed() > Duration::from_millis(pause) {
            last = Instant::now();
            _ = write!(stderr(), "{places} places; trying {trying}; {waiting} tries waiting{end}");
        }
    };
    let reach = reach_with_progress(scene, options, show);
    if is_terminal {
        _ = write!(stderr(), "{end}");
    }
    Ok(reach?)
}

/// `path` is the output's, from which the scene names its files.
fn write_proof(scene: &Scene, output: Output, path: &Path) -> Result<PathBuf> {
    let text = Renewable::PROOF_MARK.to_owned() + &scene.to_toml(folder_of(path))?;
    Ok(output.finish(text.as_bytes())?)
}
