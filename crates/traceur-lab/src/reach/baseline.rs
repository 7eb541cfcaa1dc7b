//! Which findings fail a check, given those that an earlier report already had.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use traceur::glam::DVec3;
use traceur_level::file::read_text_within;

use super::agenda::SITE_SPACING;
use super::findings::FALL_SPACING;
use super::grid::{Cell, around, block_of};
use super::near_miss::SPACING;
use super::report::{ReachFinding, ReachFindingKind, ReachReport, finding};
use crate::Error;
use crate::limits::PLACES;
use crate::maneuver::Means;

/// How far a place may shift, in metres, when an edit elsewhere changes the order of a search.
const SHIFT: f64 = SITE_SPACING[1];
/// The most bytes of a report: a place with its share of the links takes under this many.
const BYTES: u64 = 512 * PLACES as u64;

/// An earlier report, as `reach.json` holds it.
#[derive(Clone, Debug, Deserialize)]
pub struct ReachBaseline {
    places: Vec<OldPlace>,
    findings: Vec<OldFinding>,
}

/// Moves and kinds stay text, since a game's own or a later release's may be among them.
#[derive(Clone, Debug, Deserialize)]
struct OldPlace {
    position: DVec3,
    trapped: bool,
    fall: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
struct OldFinding {
    kind: String,
    position: DVec3,
    text: String,
    zone: Option<String>,
    #[serde(rename = "move")]
    means: Option<String>,
    nearest: Option<DVec3>,
}

/// How a finding stands to a baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReachChange {
    /// The baseline has nothing like it.
    New,
    /// The baseline has it, but smaller, or harder to run into.
    Worse,
    /// The baseline has it.
    Known,
}

impl fmt::Display for ReachChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::New => "new",
            Self::Worse => "worse",
            Self::Known => "known",
        })
    }
}

impl ReachBaseline {
    /// Reads a `reach.json`, of this release or an earlier one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        serde_json::from_str(&read_text_within(path, BYTES)?)
            .map_err(|cause| Error::read(path, format!("cannot be read as a reach.json: {cause}")))
    }

    /// A finding for each goal zone that was reached then, and is not among the goals of a report.
    fn gone_from(&self, report: &ReachReport) -> Vec<ReachFinding> {
        use ReachFindingKind::{GoalMissed, GoalReached};
        let is_goal = |kind: &str| kind == GoalReached.name() || kind == GoalMissed.name();
        let goals = self.findings.iter().filter(|old| is_goal(&old.kind));
        let mut left = Vec::from_iter(goals.filter_map(|old| Some((old.zone()?, old))));
        // Each goal stands for the nearest old one of its name, those that have not moved first.
        let apart = |old: &OldFinding, new: &ReachFinding| old.position.distance(new.position);
        let mut goals = Vec::from_iter(report.findings.iter().filter(|it| is_goal(it.kind.name())));
        goals.sort_by_key(|new| left.iter().all(|it| apart(it.1, new) > SHIFT));
        for new in goals {
            let namesakes = (0..left.len()).filter(|&it| Some(left[it].0) == new.zone.as_deref());
            if let Some(nearest) = namesakes.min_by_key(|&it| apart(left[it].1, new).to_bits()) {
                left.remove(nearest);
            }
        }
        let gone =
            left.into_iter().filter(|it| it.1.kind == GoalReached.name()).map(|(name, old)| {
                let text =
                    format!("Gone: the level no longer has `{name}`, which the baseline reached");
                let (zone, change) = (Some(name.into()), Some(ReachChange::New));
                ReachFinding {
                    zone,
                    change,
                    is_gone: true,
                    ..finding(GoalMissed, old.position, text)
                }
            });
        gone.collect()
    }
}

impl OldFinding {
    /// Release 0.1.0 gives zones and moves only in the text.
    fn zone(&self) -> Option<&str> {
        self.zone.as_deref().or_else(|| Some(self.text.split_once('`')?.1.rsplit_once('`')?.0))
    }

    fn means(&self) -> Option<Means> {
        let in_text = || self.text.rsplit_once(" by ")?.1.split(',').next();
        self.means.as_deref().or_else(in_text).and_then(means_named)
    }
}

fn means_named(name: &str) -> Option<Means> {
    Means::every().find(|means| means.name() == name)
}

/// Points, each with a value, to be looked up by nearness.
struct Marks<T>(HashMap<Cell, Vec<(DVec3, T)>>);

impl<T> Marks<T> {
    fn of(marks: impl Iterator<Item = (DVec3, T)>) -> Self {
        let mut blocks = HashMap::<Cell, Vec<_>>::new();
        marks.for_each(|mark| blocks.entry(block_of(mark.0, SHIFT).into()).or_default().push(mark));
        Self(blocks)
    }

    fn near(&self, at: DVec3) -> impl Iterator<Item = &T> {
        let blocks = around(block_of(at, SHIFT).into()).filter_map(|block| self.0.get(&block));
        blocks.flatten().filter(move |mark| mark.0.distance(at) <= SHIFT).map(|mark| &mark.1)
    }
}

struct Judge<'a> {
    old: &'a [OldFinding],
    traps: Marks<()>,
    falls: Marks<Option<Means>>,
    report: &'a ReachReport,
}

impl Judge<'_> {
    fn change(&self, new: &ReachFinding) -> ReachChange {
        use ReachFindingKind::{Fall, GoalMissed, GoalReached, NearMiss, Trap};
        let alike = || self.old.iter().filter(|old| old.kind == new.kind.name());
        let within =
            |metres: f64| alike().filter(move |it| it.position.distance(new.position) <= metres);
        let is_simpler = |old: Option<Means>| old.zip(new.means).is_some_and(|(was, is)| is < was);
        let places = || new.places.iter().filter_map(|&place| self.report.places.get(place));
        // Whether each old finding that is this one was milder.
        let milder: Vec<bool> = match new.kind {
            Trap => {
                let known = places().filter(|it| self.traps.near(it.position).next().is_some());
                let (known, mut same) = (known.count(), within(SHIFT).peekable());
                let is_easier = same.peek().is_some() && same.all(|old| is_simpler(old.means()));
                Vec::from_iter((known > 0).then_some(known < new.places.len() || is_easier))
            }
            Fall if !self.falls.0.is_empty() => {
                let is_known = places().any(|it| self.falls.near(it.position).next().is_some());
                let is_worse =
                    places().any(|it| self.falls.near(it.position).all(|&it| is_simpler(it)));
                Vec::from_iter(is_known.then_some(is_worse))
            }
            Fall => {
                let block = |at| block_of(at, FALL_SPACING);
                let same = alike().filter(|old| block(old.position) == block(new.position));
                same.chain(within(SHIFT)).map(|old| is_simpler(old.means())).collect()
            }
            NearMiss => {
                within(2.0 * SPACING).filter(|old| old.text == new.text).map(|_| false).collect()
            }
            _ => {
                // Zones that share a name are told apart by where they are.
                let is_namesake = |it: &&ReachFinding| (it.kind, &it.zone) == (new.kind, &new.zone);
                let is_alone = self.report.findings.iter().filter(is_namesake).count() == 1;
                let same = within(if is_alone && new.zone.is_some() { f64::MAX } else { SHIFT });
                let same = same.filter(|old| old.zone() == new.zone.as_deref());
                let is_milder = |old: &OldFinding| match new.kind {
                    GoalMissed => old.nearest.zip(new.nearest).is_some_and(|(was, is)| {
                        is.distance(new.position) > was.distance(old.position) + SHIFT
                    }),
                    GoalReached => old.means().is_some_and(|was| new.means > Some(was)),
                    _ => is_simpler(old.means()),
                };
                same.map(is_milder).collect()
            }
        };
        match milder.iter().min() {
            None => ReachChange::New,
            Some(true) => ReachChange::Worse,
            Some(false) => ReachChange::Known,
        }
    }
}

impl ReachReport {
    /// Decides `passed` anew. Findings of the kinds in `fail_on` fail, as well as missed goals and
    /// trespasses. With a baseline, only those that are new or worse than there do, and so does a
    /// goal zone that was reached there and is gone.
    pub fn judge(&mut self, fail_on: &[ReachFindingKind], baseline: Option<&ReachBaseline>) {
        self.findings.retain(|finding| !finding.is_gone);
        let changes = baseline.map(|ReachBaseline { places, findings }| {
            let falls =
                places.iter().filter_map(|it| Some((it.position, means_named(it.fall.as_ref()?))));
            let traps =
                Marks::of(places.iter().filter(|it| it.trapped).map(|it| (it.position, ())));
            let judge = Judge { old: findings, traps, falls: Marks::of(falls), report: self };
            Vec::from_iter(self.findings.iter().map(|finding| judge.change(finding)))
        });
        for (index, finding) in self.findings.iter_mut().enumerate() {
            finding.change = changes.as_ref().map(|changes| changes[index]);
            finding.fails = (finding.kind.always_fails() || fail_on.contains(&finding.kind))
                && finding.change != Some(ReachChange::Known);
        }
        let gone = baseline.map(|baseline| baseline.gone_from(self));
        self.findings.extend(gone.into_iter().flatten());
        self.findings.sort_by_key(|finding| (finding.kind, finding.change));
        self.passed = !self.findings.iter().any(|finding| finding.fails);
    }
}
