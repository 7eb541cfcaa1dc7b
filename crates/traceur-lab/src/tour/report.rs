//! What a character did at each station.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use traceur::{Event, Mode, MoveId};
use traceur_level::text::printable;

use crate::{Means, Tally, TraceLine};

/// The results of a tour. It prints as a table and serialises as `traceur --json` does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TourReport {
    /// Whether no station failed. Some may have been skipped.
    pub passed: bool,
    /// How many ticks were played and audited.
    pub ticks: u64,
    /// The stations, in the order visited.
    pub stations: Vec<StationReport>,
    /// A character whose script plays the tour again.
    #[serde(skip)]
    pub character: traceur_level::ScriptedCharacter,
}

/// How a station went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StationVerdict {
    /// Every waypoint was reached, and all held.
    #[default]
    Passed,
    /// See its `problems`.
    Failed,
    /// It needs a move that is switched off.
    Skipped,
}

/// What happened from the end of the station before to the end of this one.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct StationReport {
    /// The station's name.
    pub name: String,
    /// How it went.
    pub verdict: StationVerdict,
    /// The means that the autopilot chose.
    pub used: BTreeSet<Means>,
    /// How long it took.
    pub seconds: f64,
    /// How far the feet travelled, in metres.
    pub distance: f64,
    /// How far above their start they ended, in metres.
    pub rise: f64,
    /// Its modes, moves and events.
    #[serde(flatten)]
    pub tally: Tally,
    /// What the character did, in words.
    pub did: Vec<String>,
    /// The expectations that did not hold, and the audit's faults.
    pub problems: Vec<String>,
    #[serde(skip)]
    steps: Vec<f64>,
}

impl StationReport {
    pub(super) fn add(&mut self, before: &TraceLine, line: &TraceLine, tick_rate: f64) {
        self.seconds += 1.0 / tick_rate;
        self.tally.add(line);
        if !line.events.contains(&Event::Teleported) {
            self.distance += line.position.distance(before.position);
            self.rise += (line.position - before.position).dot(line.up);
        }
        for event in &line.events {
            let deed = match *event {
                Event::Stepped { height, .. } => {
                    self.steps.push(height);
                    continue;
                }
                Event::Traversed { traversal, height, .. } => {
                    format!("{traversal} at {height:.2} m")
                }
                Event::Jumped { from: Mode::Air, .. } => "air jump".into(),
                Event::Jumped { from: Mode::WallRun, .. } => "wall jump".into(),
                Event::Jumped { .. } => "jump".into(),
                Event::InputDropped { button, reason, .. } => {
                    format!("{button:?} press dropped: {reason}").to_lowercase()
                }
                Event::Refused { id, refusal, .. } => format!("{id} refused: {refusal}"),
                Event::MoveStarted { id: MoveId::VAULT | MoveId::MANTLE, .. } => continue,
                Event::MoveStarted { id, .. } => id.name().into(),
                _ => continue,
            };
            // A character that is getting nowhere would repeat itself for pages.
            if !self.did.contains(&deed) && self.did.len() < MOST_DEEDS {
                self.did.push(deed);
            }
        }
    }

    /// Adds what only makes sense as a sum: the steps, and the metres ridden or coasted.
    pub(super) fn sum_up(&mut self, idle_distance: f64) {
        if !self.problems.is_empty() {
            self.verdict = StationVerdict::Failed;
        }
        match (self.steps.len(), self.steps.iter().copied().fold(0.0, f64::max)) {
            (0, _) => {}
            (1, height) => self.did.insert(0, format!("a step of {height:.2} m")),
            (count, height) => self.did.insert(0, format!("{count} steps of up to {height:.2} m")),
        }
        if idle_distance >= 1.0 {
            self.did.push(format!("carried {idle_distance:.1} m"));
        }
        if self.did.is_empty() {
            self.did.push(self.tally.mode_shares());
        }
    }
}

const MOST_DEEDS: usize = 8;
/// A name of more characters than this does not widen the other rows.
const WIDEST_NAME: usize = 80;

impl fmt::Display for TourReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lengths = self.stations.iter().map(|station| printable(&station.name).chars().count());
        let width = lengths.fold(7, usize::max).min(WIDEST_NAME);
        writeln!(f, "      {:width$}    time    path     rise  what it did", "station")?;
        for station in &self.stations {
            let StationReport { name, seconds, distance, rise, did, problems, .. } = station;
            let name = printable(name);
            let verdict = match station.verdict {
                StationVerdict::Passed => "ok",
                StationVerdict::Failed => "FAIL",
                StationVerdict::Skipped => "skip",
            };
            // Adding zero turns -0.0 into 0.0.
            let rise = (rise * 10.0).round() / 10.0 + 0.0;
            writeln!(
                f,
                "{verdict:4}  {name:width$}  {seconds:4.1} s  {distance:4.1} m  {rise:+5.1} m  {}",
                did.join(", ")
            )?;
            problems.iter().try_for_each(|problem| writeln!(f, "        {problem}"))?;
        }
        let count = |verdict| self.stations.iter().filter(|it| it.verdict == verdict).count();
        let skipped = match count(StationVerdict::Skipped) {
            0 => String::new(),
            skipped => format!(", {skipped} skipped"),
        };
        writeln!(
            f,
            "\n{} of {} stations passed{skipped}; {} ticks audited.",
            count(StationVerdict::Passed),
            self.stations.len(),
            self.ticks
        )
    }
}
