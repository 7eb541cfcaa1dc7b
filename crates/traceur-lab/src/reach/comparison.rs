//! What other dials change.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;
use traceur::glam::DVec3;

use super::grid::{Cell, around, cell_of};
use super::report::ReachFindingKind::{ForbiddenGained, ForbiddenReached, GoalLost, GoalReached};
use super::report::{Place, ReachFinding, ReachReport};
use crate::maneuver::Means;

/// The most changes of move that the text lists.
const LISTED: usize = 5;

/// The places that two sets of dials reach differently, to within a cell.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReachComparison {
    /// Reached only with the other dials.
    pub gained: Vec<DVec3>,
    /// Reached only with the first.
    pub lost: Vec<DVec3>,
    /// Reached with both, but by a harder move with the other dials.
    pub harder: Vec<HarderPlace>,
}

/// A place that needs a harder move with other dials.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HarderPlace {
    /// Where it is.
    pub position: DVec3,
    /// What it needs with the first dials.
    pub was: Means,
    /// What it needs with the others.
    #[serde(rename = "move")]
    pub means: Means,
}

/// The means of a report's places, by cell.
struct Cells(HashMap<Cell, Means>);

impl Cells {
    fn of(places: &[Place]) -> Self {
        // The simplest is found first.
        Self(places.iter().rev().map(|it| (cell_of(it.position), it.means)).collect())
    }

    fn simplest_near(&self, place: &Place) -> Option<Means> {
        around(cell_of(place.position)).filter_map(|cell| self.0.get(&cell).copied()).min()
    }

    fn lacks(&self, places: &[Place]) -> Vec<DVec3> {
        places.iter().filter(|it| self.simplest_near(it).is_none()).map(|it| it.position).collect()
    }
}

impl ReachReport {
    /// Notes what changes in the report of the same level with other dials. A goal that those lose,
    /// or a forbidden zone that they gain, is a finding that fails.
    pub fn compare(&mut self, other: &Self) {
        let (first, second) = (Cells::of(&self.places), Cells::of(&other.places));
        let harder = self.places.iter().filter_map(|place| {
            let means = second.simplest_near(place).filter(|&means| means > place.means)?;
            Some(HarderPlace { position: place.position, was: place.means, means })
        });
        let (gained, lost) = (first.lacks(&other.places), second.lacks(&self.places));
        self.comparison = Some(ReachComparison { gained, lost, harder: harder.collect() });

        let only = |these: &Self, those: &Self, kind| {
            let found = these.findings.iter().filter(|it| it.kind == kind);
            let is_alone = |it: &&ReachFinding| {
                !those.findings.iter().any(|twin| {
                    (twin.kind, &twin.zone, twin.position) == (kind, &it.zone, it.position)
                })
            };
            Vec::from_iter(found.filter(is_alone).cloned())
        };
        let lost = only(self, other, GoalReached).into_iter().map(|it| {
            let text = format!("Lost: the other dials find no way to {}", it.subject());
            ReachFinding { kind: GoalLost, text, fails: true, ..it }
        });
        let gained = only(other, self, ForbiddenReached).into_iter().map(|it| {
            let by = it.means.unwrap_or(Means::Walk);
            let text = format!("Trespass: the other dials reach {}, by {by}", it.subject());
            ReachFinding { kind: ForbiddenGained, text, fails: true, ..it }
        });
        self.findings.retain(|it| !matches!(it.kind, GoalLost | ForbiddenGained));
        self.findings.extend(lost.chain(gained));
        self.findings.sort_by_key(|finding| finding.kind);
        self.passed = !self.findings.iter().any(|it| it.fails);
    }
}

impl fmt::Display for ReachComparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [gained, lost, harder] = [self.gained.len(), self.lost.len(), self.harder.len()];
        writeln!(f, "The other dials gain {gained} places, lose {lost} and make {harder} harder.")?;
        let mut harder = Vec::from_iter(&self.harder);
        harder.sort_by_key(|it| (it.was, it.means));
        let mut alike =
            Vec::from_iter(harder.chunk_by(|a, b| (a.was, a.means) == (b.was, b.means)));
        alike.sort_by_key(|same| std::cmp::Reverse(same.len()));
        alike.iter().take(LISTED).try_for_each(|same| {
            let HarderPlace { position, was, means } = same[0];
            writeln!(f, "  {} need {means} in place of {was}, as at {position:.1}", same.len())
        })
    }
}
