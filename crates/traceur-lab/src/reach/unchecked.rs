//! The zones that a level seems to ask about, and that the search could not answer for.

use super::explored::Reach;
use super::job::Target;
use super::report::ReachFindingKind::ZoneUnchecked;
use super::report::{ReachFinding, finding};
use super::zones::{Zone, is_named_forbidden};

impl Reach {
    /// The forbidden zones that were not entered, and lie partly beyond a range that cut the search short.
    pub(super) fn unexamined(&self) -> impl Iterator<Item = &Zone> {
        let (start, is_cut_short) = (self.at(0), !self.found.outskirts.is_empty());
        self.zones.iter().enumerate().filter_map(move |(number, zone)| {
            let furthest = (zone.bounds.min - start).abs().max((zone.bounds.max - start).abs());
            let is_beyond = is_cut_short && furthest.length() > self.within;
            (zone.is_forbidden && is_beyond && !self.has_met(Target::Zone(number))).then_some(zone)
        })
    }

    /// Whether something of this name that is no zone must have been meant as one. A goalpost need
    /// not, nor the floor under a goal that is checked.
    pub(super) fn is_meant_as_zone(&self, name: &str) -> bool {
        let has_goal = self.goal.is_some() || self.goal_bits() != 0;
        let first_word = name.trim_start().split(|it: char| !it.is_alphabetic()).next();
        is_named_forbidden(name) == Some(true)
            || !has_goal && first_word.is_some_and(|it| it.eq_ignore_ascii_case("goal"))
    }

    pub(super) fn unchecked(&self) -> Vec<ReachFinding> {
        let about = |name: &str, at, why: &str| ReachFinding {
            zone: Some(name.into()),
            ..finding(ZoneUnchecked, at, format!("Unchecked: `{name}` {why}"))
        };
        let solids = self.scene.solids.iter().filter(|it| !it.sensor).filter_map(|solid| {
            let name = solid.name.as_deref().filter(|it| self.is_meant_as_zone(it))?;
            Some(about(name, solid.center, "is not a zone: it lacks `sensor = true`"))
        });
        let nodes = self.scene.summary().failed_zones.into_iter();
        let nodes = nodes.filter(|name| self.is_meant_as_zone(name));
        let nodes = nodes.map(|name| about(&name, self.at(0), "is not read as a zone"));
        let why =
            format!("was not examined where it lies over {:.0} m from the start", self.within);
        let beyond = self.unexamined().map(|zone| about(&zone.name, zone.center, &why));
        solids.chain(nodes).chain(beyond).collect()
    }
}
