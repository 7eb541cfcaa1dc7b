//! What a level holds, for people and as JSON.

use std::fmt;

use serde::Serialize;
use traceur::glam::DVec3;
use traceur_level::Scene;

/// A summary of a level. It prints as a table and serialises as `inspect --json` does.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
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

#[derive(Clone, Debug, Serialize)]
struct Skipped {
    what: String,
    count: usize,
    why: String,
}

impl Inspection {
    /// Sums up a scene.
    pub fn of(scene: &Scene) -> Self {
        let report = scene.summary();
        let skipped = report.skipped.into_iter();
        Self {
            triangles: report.triangles,
            brushes: report.brushes,
            solids: scene.solids.len(),
            characters: scene.characters.len(),
            bounds: report.bounds,
            start: scene.start,
            stations: scene.stations.iter().map(|station| station.name.clone()).collect(),
            skipped: skipped
                .map(|s| Skipped { what: s.what, count: s.count, why: s.why })
                .collect(),
            hints: report.hints,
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
            writeln!(f, "stations    {}", self.stations.join(", "))?;
        }
        for Skipped { what, count, why } in &self.skipped {
            writeln!(f, "skipped     {count} {what}: {why}")?;
        }
        self.hints.iter().try_for_each(|hint| writeln!(f, "hint        {hint}"))
    }
}
