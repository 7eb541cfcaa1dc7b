//! Reads goals, traps, falls and links out of an exploration.

use std::collections::{BTreeMap, HashSet};

use super::agenda::SITE_SPACING;
use super::explored::Reach;
use super::grid::{CELL, Groups, block_of, tidy};
use super::report::ReachFindingKind::{Fall, ForbiddenReached, GoalMissed, GoalReached, Trap};
use super::report::{OffMeshLink, Place, ReachFinding, ReachReport, ReachResolution, finding};
use crate::maneuver::Means;

/// Falls within one square of this side are one finding, and links one link (m).
const FALL_SPACING: f64 = 16.0;
const LINK_SPACING: f64 = 4.0;

impl Reach {
    /// The places, findings and links.
    pub fn report(&self) -> ReachReport {
        let (mut findings, mut trapped) = (self.goals(), vec![false; self.found.nodes.len()]);
        if !self.stopped_early {
            trapped = self.trapped();
            findings.extend(self.traps(&trapped));
            findings.extend(self.falls());
            findings.extend(self.ladder.iter().flat_map(|ladder| self.near_misses(ladder)));
        }
        findings.sort_by_key(|finding| finding.kind);
        let places = self.found.nodes.iter().zip(trapped).map(|(node, trapped)| Place {
            position: tidy(node.moment.at()),
            means: node.means,
            trapped,
        });
        ReachReport {
            passed: findings.iter().all(|finding| !finding.kind.always_fails()),
            resolution: ReachResolution {
                cell: CELL,
                take_off_spacing: SITE_SPACING,
                within: self.within,
                unexplored: self.found.outskirts.len(),
                stopped_at_goal: self.stopped_early,
            },
            places: places.collect(),
            findings,
            links: self.links(),
            comparison: None,
        }
    }

    fn goals(&self) -> Vec<ReachFinding> {
        let zones = (0..)
            .zip(&self.zones)
            .map(|(number, zone)| (Some(zone), zone.center, self.found.zones.get(&number)));
        let point = self.goal.map(|goal| (None, goal, self.found.goal.as_ref()));
        let findings = zones.chain(point).filter_map(|(zone, at, node)| {
            let mut it = finding(GoalMissed, at, String::new());
            (it.zone, it.means) = (zone.map(|it| it.name.clone()), node.map(|it| it.means));
            let name = it.subject();
            (it.kind, it.text) = match (zone.is_some_and(|it| it.is_forbidden), it.means) {
                (true, None) => return None,
                (true, Some(by)) => {
                    (ForbiddenReached, format!("Trespass: {name} is reached by {by}"))
                }
                (false, None) => (GoalMissed, format!("Not found: a way to {name}")),
                (false, Some(by)) => (GoalReached, format!("Reached: {name}, by {by}")),
            };
            Some(it)
        });
        findings.collect()
    }

    fn traps(&self, trapped: &[bool]) -> impl Iterator<Item = ReachFinding> {
        let inside = self.found.ways.keys().filter(|&&(from, to)| trapped[from] && trapped[to]);
        let mut groups = Groups::of(self.found.nodes.len(), inside.copied());
        let mut sizes = BTreeMap::<usize, usize>::new();
        for place in (0..self.found.nodes.len()).filter(|&place| trapped[place]) {
            *sizes.entry(groups.first(place)).or_default() += 1;
        }
        let outskirts = HashSet::<&usize>::from_iter(&self.found.outskirts);
        let outward =
            self.found.ways.keys().filter(|way| trapped[way.0] && outskirts.contains(&way.1));
        let endless = HashSet::<usize>::from_iter(outward.map(|way| groups.first(way.0)));
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        sizes.into_iter().map(move |(first, size)| {
            let (by, s) = (self.found.nodes[first].means, if size == 1 { "" } else { "s" });
            let beyond = if endless.contains(&first) { " as far as it was followed" } else { "" };
            let text =
                format!("Trap: {size} place{s}, entered by {by}, with no way found back{beyond}");
            ReachFinding { means: Some(by), ..finding(Trap, self.at(first), text) }
        })
    }

    fn falls(&self) -> impl Iterator<Item = ReachFinding> {
        let falls = self.found.falls.iter();
        let mut falls = Vec::from_iter(
            falls.map(|(&at, &by)| (by.max(self.found.nodes[at].means).max(Means::Drop), at)),
        );
        falls.sort();
        let mut seen = HashSet::new();
        falls.retain(|&(_, place)| seen.insert(block_of(self.at(place), FALL_SPACING)));
        falls.into_iter().map(|(by, place)| {
            let text = format!("Fall: out of the level by {by}");
            ReachFinding { means: Some(by), ..finding(Fall, self.at(place), text) }
        })
    }

    /// The simplest and shortest way from each stretch of a floor to each other floor.
    fn links(&self) -> Vec<OffMeshLink> {
        let ways = &self.found.ways;
        let is_walk = |way: &(usize, usize)| ways.get(way) == Some(&Means::Walk);
        let mutual =
            ways.keys().filter(|&&(from, to)| is_walk(&(from, to)) && is_walk(&(to, from)));
        let mut floors = Groups::of(self.found.nodes.len(), mutual.copied());
        let mut best = BTreeMap::new();
        for (&(from, to), &means) in ways.iter().filter(|(_, means)| **means > Means::Walk) {
            let key = (floors.first(from), floors.first(to), block_of(self.at(from), LINK_SPACING));
            let rank = (means, self.at(from).distance(self.at(to)).to_bits(), from, to);
            if key.0 != key.1 {
                let least = best.entry(key).or_insert(rank);
                *least = rank.min(*least);
            }
        }
        let links = best.iter().map(|(&(here, there, _), &(means, _, from, to))| {
            let is_near = |a, b| self.at(a).distance(self.at(b)) < LINK_SPACING / 2.0;
            let mut back = best.range((there, here, [i64::MIN; 3])..=(there, here, [i64::MAX; 3]));
            OffMeshLink {
                start: tidy(self.at(from)),
                end: tidy(self.at(to)),
                radius: self.scene.tuning.body.radius,
                bidirectional: back
                    .any(|(_, it)| it.0 == means && is_near(it.2, to) && is_near(it.3, from)),
                means,
            }
        });
        links.collect()
    }
}
