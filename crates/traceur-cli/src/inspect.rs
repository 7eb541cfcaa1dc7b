//! `traceur inspect`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use traceur::glam::DVec3;
use traceur_lab::shell::Files;
use traceur_level::Scene;
use traceur_level::text::printable;

use crate::console::print_report;
use crate::reading::Reading;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    level: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(arguments: Arguments) -> Result<bool> {
    // The report has the hints.
    let scene =
        arguments.reading.read_quietly(arguments.level.as_deref(), &mut Files::default())?;
    print_report(&Inspection::of(&scene), arguments.json)?;
    Ok(true)
}

#[derive(Serialize)]
struct Inspection {
    triangles: usize,
    brushes: usize,
    solids: usize,
    characters: usize,
    bounds: Option<[DVec3; 2]>,
    start: Option<DVec3>,
    stations: Vec<String>,
    skipped: Vec<Skipped>,
    hints: Vec<String>,
}

#[derive(Serialize)]
struct Skipped {
    what: String,
    count: usize,
    why: String,
}

impl Inspection {
    fn of(scene: &Scene) -> Self {
        let summary = scene.summary();
        let skipped = summary.skipped.into_iter();
        Self {
            triangles: summary.triangles,
            brushes: summary.brushes,
            solids: scene.solids.len(),
            characters: scene.characters.len(),
            bounds: summary.bounds,
            start: scene.start,
            stations: scene.stations.iter().map(|station| station.name.clone()).collect(),
            skipped: skipped
                .map(|s| Skipped { what: s.what, count: s.count, why: s.why })
                .collect(),
            hints: summary.hints,
        }
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "triangles   {}", self.triangles)?;
        writeln!(f, "brushes     {}", self.brushes)?;
        writeln!(f, "solids      {}", self.solids)?;
        if self.characters > 0 {
            writeln!(f, "characters  {}", self.characters)?;
        }
        match self.bounds {
            Some([min, max]) => {
                let size = max - min;
                writeln!(f, "bounds      {min:.2} to {max:.2}")?;
                writeln!(f, "size        {:.2} x {:.2} x {:.2} m", size.x, size.y, size.z)?;
            }
            None => writeln!(f, "bounds      none: nothing collides")?,
        }
        if let Some(start) = self.start {
            writeln!(f, "start       {start:.2}")?;
        }
        if !self.stations.is_empty() {
            writeln!(f, "stations    {}", printable(self.stations.join(", ")))?;
        }
        for Skipped { what, count, why } in &self.skipped {
            writeln!(f, "skipped     {count} {what}: {why}")?;
        }
        self.hints.iter().try_for_each(|hint| writeln!(f, "hint        {hint}"))
    }
}
