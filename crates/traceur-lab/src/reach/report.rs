//! What an exploration found, as data and as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};
use traceur::glam::DVec3;
use traceur_level::text::printable;

use super::baseline::ReachChange;
use super::comparison::ReachComparison;
use super::grid::tidy;
use super::shortfall::ReachObstacle;
use crate::maneuver::Means;
use crate::version::Version;

/// The most findings of one kind that the text lists.
const LISTED: usize = 5;
/// How the reason for a missed goal begins.
pub(super) const NEAREST: &str = ". The nearest place is ";

/// What can be reached. It prints as a summary and serialises as `traceur reach --json` does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReachReport {
    /// Whether no finding fails: unless [`Self::judge`] says otherwise, whether every goal was
    /// reached and no forbidden zone.
    pub passed: bool,
    /// How closely the level was looked at.
    pub resolution: ReachResolution,
    /// Where the character can stand or float. The first is the start.
    pub places: Vec<Place>,
    /// What a designer should look at.
    pub findings: Vec<ReachFinding>,
    /// The ways between floors that walking does not join.
    pub links: Vec<OffMeshLink>,
    /// What was not checked or cannot work, in words. They fail nothing, and may hold names from the
    /// level's files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What other dials change, after [`Self::compare`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<ReachComparison>,
}

/// The limits of an exploration. What it did not find may still be possible.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReachResolution {
    /// The distance between places, in metres.
    pub cell: f64,
    /// The distance between take-offs: up to a sprint jump, and for harder moves.
    pub(super) take_off_spacing: [f64; 2],
    /// How far from the start it looked.
    pub within: f64,
    /// How many places lie beyond that, and were not explored from.
    pub unexplored: usize,
    /// Whether it stopped at the goal. Then it has no traps, falls or near misses.
    pub stopped_at_goal: bool,
}

/// Somewhere that the character came to rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Where its feet were.
    pub position: DVec3,
    /// The hardest means on the simplest way there.
    #[serde(rename = "move")]
    pub means: Means,
    /// Whether no way was found from it to the start or to a goal.
    pub trapped: bool,
    /// The hardest means on the simplest way out of the level that leaves from here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fall: Option<Means>,
    /// Whether an earlier place is the same spot of a moving solid, at another point of its way.
    /// Such places are not counted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub repeat: bool,
}

/// One finding.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReachFinding {
    /// What sort.
    pub kind: ReachFindingKind,
    /// Where.
    pub position: DVec3,
    /// The particulars, in words. It may hold names from the level's files.
    pub text: String,
    /// The name of the zone that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// The hardest means on the simplest way there.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub means: Option<Means>,
    /// Of a missed goal: the reached place that is nearest to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<DVec3>,
    /// Of a missed goal: the first thing in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<ReachObstacle>,
    /// Of a goal or a forbidden zone that was reached: the keys, buttons and other `needs` on the way there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub relies_on: Vec<String>,
    /// Whether it keeps the report from passing.
    pub fails: bool,
    /// How it stands to the baseline, after [`ReachReport::judge`] with one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<ReachChange>,
    /// The places of a trap or a fall, by their indices.
    #[serde(skip)]
    pub(super) places: Vec<usize>,
    /// Whether it is a goal that only the baseline has.
    #[serde(skip)]
    pub(super) is_gone: bool,
}

impl ReachFinding {
    /// Its zone or goal, for a sentence.
    pub(super) fn subject(&self) -> String {
        self.zone.as_ref().map_or("the goal".into(), |name| format!("`{name}`"))
    }
}

/// The sorts of finding, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ReachFindingKind {
    /// A forbidden zone can be entered.
    ForbiddenReached,
    /// No way to a goal was found, or one that a baseline reached is gone.
    GoalMissed,
    /// A forbidden zone can be entered only with the other dials of a comparison.
    ForbiddenGained,
    /// A goal is reached only with the first dials of a comparison.
    GoalLost,
    /// A zone could not be checked: it is declared wrongly, or it is forbidden and lies out of range.
    ZoneUnchecked,
    /// A way to a goal was found.
    GoalReached,
    /// Places that can be entered, with no way found back to the start or on to a goal.
    Trap,
    /// A way to fall out of the level.
    Fall,
    /// A ledge or gap within 10 cm of one of the ladder's limits.
    NearMiss,
}

impl ReachFindingKind {
    /// Every kind, from the gravest.
    pub const ALL: &[Self] = &[
        Self::ForbiddenReached,
        Self::GoalMissed,
        Self::ForbiddenGained,
        Self::GoalLost,
        Self::ZoneUnchecked,
        Self::GoalReached,
        Self::Trap,
        Self::Fall,
        Self::NearMiss,
    ];

    /// Its name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::ForbiddenReached => "forbidden_reached",
            Self::GoalMissed => "goal_missed",
            Self::ForbiddenGained => "forbidden_gained",
            Self::GoalLost => "goal_lost",
            Self::ZoneUnchecked => "zone_unchecked",
            Self::GoalReached => "goal_reached",
            Self::Trap => "trap",
            Self::Fall => "fall",
            Self::NearMiss => "near_miss",
        }
    }

    pub(super) fn always_fails(self) -> bool {
        self < Self::GoalReached
    }
}

impl Serialize for ReachFindingKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// An off-mesh link, as navmesh tools take it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OffMeshLink {
    /// Where it leaves. The move may need a run-up behind this.
    pub start: DVec3,
    /// Where its inputs bring it to rest.
    pub end: DVec3,
    /// The body's radius.
    pub radius: f64,
    /// Whether the same move was also seen to go back between about the same ends.
    pub bidirectional: bool,
    /// The hardest means that it uses.
    #[serde(rename = "move")]
    pub means: Means,
    /// All that it uses beyond walking, from the simplest.
    pub moves: Vec<Means>,
    /// The seconds from rest at its start to rest at its end, with any run-up.
    pub duration: f64,
    /// The metres that could be walked in that time.
    pub cost: f64,
    /// How many of its inputs make a second.
    pub tick_rate: f64,
    pub(super) version: Version<1>,
    /// One for each of the scene's ticks, from rest at its start. A report leaves them out: see
    /// [`Reach::links_with_inputs`](crate::Reach::links_with_inputs).
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "super::links::as_steps")]
    pub inputs: Vec<traceur::Input>,
}

pub(super) fn finding(kind: ReachFindingKind, position: DVec3, text: String) -> ReachFinding {
    ReachFinding {
        kind,
        position: tidy(position),
        text,
        zone: None,
        means: None,
        nearest: None,
        obstacle: None,
        relies_on: Vec::new(),
        fails: kind.always_fails(),
        change: None,
        places: Vec::new(),
        is_gone: false,
    }
}

impl fmt::Display for ReachReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = BTreeMap::<Means, usize>::new();
        let places = self.places.iter().filter(|place| !place.repeat);
        places.clone().for_each(|place| *counts.entry(place.means).or_default() += 1);
        writeln!(f, "{} places, by the hardest move that each needs:", places.count())?;
        counts.iter().try_for_each(|(means, count)| writeln!(f, "  {means:12}{count:8}"))?;
        for same in self.findings.chunk_by(|a, b| a.kind == b.kind) {
            let is_like = |a: &ReachFinding, b: &ReachFinding| {
                a.kind == ReachFindingKind::NearMiss && (&a.text, a.change) == (&b.text, b.change)
            };
            let shown = if same[0].kind < ReachFindingKind::Trap { same.len() } else { LISTED };
            let mut left = same.len();
            for like in same.chunk_by(is_like).take(shown) {
                let ReachFinding { position, text, change, relies_on, .. } = &like[0];
                left -= like.len();
                let others = if like.len() > 1 {
                    format!(" and {} more", like.len() - 1)
                } else {
                    String::new()
                };
                let change = change.map_or(String::new(), |change| format!(" ({change})"));
                // The position is that of what the first sentence names.
                let (what, why) = text.rsplit_once(NEAREST).unzip();
                writeln!(
                    f,
                    "{}, at {position:.1}{others}{change}",
                    printable(what.unwrap_or(text))
                )?;
                why.iter().try_for_each(|why| writeln!(f, "  {}{why}", &NEAREST[2..]))?;
                relies_on
                    .iter()
                    .try_for_each(|need| writeln!(f, "  The way relies on {}", printable(need)))?;
            }
            if left > 0 {
                writeln!(f, "  and {left} more like that")?;
            }
        }
        self.comparison.iter().try_for_each(|comparison| comparison.fmt(f))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "Note: {}.", printable(note)))?;
        writeln!(f, "{}", self.resolution)?;
        let failing = Vec::from_iter(self.findings.iter().filter(|it| it.fails).map(|it| it.kind));
        let kinds =
            failing.chunk_by(|a, b| a == b).map(|it| format!("{} {}", it.len(), it[0].name()));
        if failing.is_empty() {
            Ok(())
        } else {
            writeln!(f, "Failed: {}.", Vec::from_iter(kinds).join(", "))
        }
    }
}

impl fmt::Display for ReachResolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, take_off_spacing: [close, wide], within, .. } = self;
        write!(
            f,
            "Places are {cell} m apart and take-offs {close} to {wide} m. \
             What was not found may still be possible."
        )?;
        if self.stopped_at_goal {
            write!(f, " The search stopped at the goal.")?;
        } else if self.unexplored > 0 {
            write!(f, " The level goes on beyond the {within:.0} m that were explored.")?;
        }
        Ok(())
    }
}
