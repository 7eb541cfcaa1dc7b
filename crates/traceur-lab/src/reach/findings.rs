//! Reads goals, traps and falls out of an exploration.

use std::collections::BTreeMap;

use super::agenda::SITE_SPACING;
use super::explored::Reach;
use super::found::Node;
use super::grid::{CELL, Groups, block_of, cell_of, tidy};
use super::hash::HashSet;
use super::report::ReachFindingKind::{Fall, ForbiddenReached, GoalMissed, GoalReached, Trap};
use super::report::{NEAREST, Place, ReachFinding, ReachReport, ReachResolution, finding};
use super::shortfall::Survey;
use super::zones::Zone;
use crate::maneuver::Means;

/// Falls within one square of this side are one finding, in metres.
pub(super) const FALL_SPACING: f64 = 16.0;

/// How far from a place a missed zone's surface is looked for, in metres. Beyond that its middle serves.
const FARTHEST: f64 = 2000.0;

impl Reach {
    /// The places, findings and links.
    pub fn report(&self) -> ReachReport {
        let (links, report) =
            rayon::join(|| self.links_without_inputs(), || self.report_without_links());
        ReachReport { links, ..report }
    }

    fn report_without_links(&self) -> ReachReport {
        let (mut findings, mut trapped) = (self.goals(), vec![false; self.found.nodes.len()]);
        findings.extend(self.unchecked());
        let repeats = self.repeats();
        if !self.stopped_early {
            trapped = self.trapped();
            findings.extend(self.traps(&trapped, &repeats));
            findings.extend(self.falls());
            let ladder = self.ladder.iter().filter(|_| self.wants_near_misses);
            findings.extend(ladder.flat_map(|ladder| self.near_misses(ladder)));
        }
        findings.sort_by_key(|finding| finding.kind);
        let places = self.found.nodes.iter().enumerate().map(|(place, node)| Place {
            position: tidy(node.moment.at()),
            means: node.means,
            trapped: trapped[place],
            fall: self.fall_from(place),
            repeat: repeats[place],
        });
        ReachReport {
            passed: findings.iter().all(|finding| !finding.fails),
            resolution: ReachResolution {
                cell: CELL,
                take_off_spacing: SITE_SPACING,
                within: self.within,
                unexplored: self.found.outskirts.len(),
                stopped_at_goal: self.stopped_early,
            },
            places: places.collect(),
            findings,
            links: Vec::new(),
            notes: self.notes(),
            comparison: None,
        }
    }

    fn goals(&self) -> Vec<ReachFinding> {
        let zones = (0..).zip(&self.zones).map(|(number, zone)| {
            (Some(zone), zone.center, self.found.zones.get(&number), 1 << number)
        });
        let point = self.goal.map(|goal| (None, goal, self.found.goal.as_ref(), 0));
        let findings = zones.chain(point).filter_map(|(zone, at, node, bit)| {
            let mut it = finding(GoalMissed, at, String::new());
            (it.zone, it.means) = (zone.map(|it| it.name.clone()), node.map(|it| it.means));
            let needs = node.into_iter().flat_map(|node| self.route(node, bit).needs);
            it.relies_on = needs.map(Into::into).collect();
            let name = it.subject();
            (it.kind, it.text) = match (zone.is_some_and(|it| it.is_forbidden), it.means) {
                (true, None) => return None,
                (true, Some(by)) => {
                    (ForbiddenReached, format!("Trespass: {name} is reached by {by}"))
                }
                (false, None) => (GoalMissed, format!("Not found: a way to {name}")),
                (false, Some(by)) => (GoalReached, format!("Reached: {name}, by {by}")),
            };
            it.fails = it.kind.always_fails();
            if it.kind == GoalMissed {
                self.explain(&mut it, zone);
            }
            Some(it)
        });
        findings.collect()
    }

    /// Adds the nearest place to the finding of a missed goal, and what is in the way.
    fn explain(&self, missed: &mut ReachFinding, zone: Option<&Zone>) {
        let (geometry, center) = (&self.venue.set.geometry, missed.position);
        let point_for =
            |at| zone.and_then(|it| it.nearest(at, FARTHEST, geometry)).unwrap_or(center);
        let places = (0..self.found.nodes.len()).map(|place| self.at(place));
        let apart = places.map(|at| (point_for(at).distance(at), at));
        let Some((far, nearest)) = apart.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        // The middle of a zone is clear of the walls that its sides may touch.
        let up = self.found.nodes[0].moment.state.up();
        let goal = center - up * (center - point_for(center - up * FARTHEST / 2.0)).dot(up);
        let survey = self.ladder.as_ref().and_then(|ladder| Survey::new(self, ladder));
        missed.obstacle = survey.and_then(|it| it.obstacle(goal, center, nearest));
        missed.nearest = Some(tidy(nearest));
        missed.text += &format!("{NEAREST}{far:.1} m from it, at {nearest:.1}");
        if let Some(obstacle) = &missed.obstacle {
            missed.text += &format!(". From {:.1}: {}", obstacle.from, obstacle.text());
            let mut named = self
                .scene
                .solids
                .iter()
                .filter(|it| it.name.is_some() && it.name == obstacle.solid);
            if let Some(needs) = named.find_map(|it| it.needs.as_ref()) {
                missed.text += &format!(", which needs {needs}");
            }
        }
    }

    /// For each place, whether an earlier one is the same spot of a moving solid.
    fn repeats(&self) -> Vec<bool> {
        let mut seen = HashSet::default();
        let spots = self.found.nodes.iter().map(|Node { moment, .. }| {
            let piece = self.venue.set.stage.piece(moment.state.base()?)?;
            let solid = piece.solid.filter(|&it| self.scene.solids[it].changes())?;
            let pose = self.scene.solids[solid].pose(self.scene.time_at(moment.tick));
            Some((solid, cell_of(pose.to_local(moment.at()))))
        });
        spots.map(|spot| spot.is_some_and(|spot| !seen.insert(spot))).collect()
    }

    fn traps(&self, trapped: &[bool], repeats: &[bool]) -> impl Iterator<Item = ReachFinding> {
        let inside = self.found.ways.keys().filter(|&&(from, to)| trapped[from] && trapped[to]);
        let mut groups = Groups::of(self.found.nodes.len(), inside.copied());
        let mut traps = BTreeMap::<usize, Vec<usize>>::new();
        for place in (0..self.found.nodes.len()).filter(|&place| trapped[place]) {
            traps.entry(groups.first(place)).or_default().push(place);
        }
        let outskirts = HashSet::<&usize>::from_iter(&self.found.outskirts);
        let outward =
            self.found.ways.keys().filter(|way| trapped[way.0] && outskirts.contains(&way.1));
        let endless = HashSet::<usize>::from_iter(outward.map(|way| groups.first(way.0)));
        let mut traps = Vec::from_iter(traps);
        traps.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
        let (stranded, always) = (self.stranded(&self.ends()), self.found.trapped(self.ends()));
        traps.into_iter().map(move |(first, places)| {
            let size = places.iter().filter(|&&it| !repeats[it]).count().max(1);
            let (by, s) = (self.found.nodes[first].means, if size == 1 { "" } else { "s" });
            let beyond = if endless.contains(&first) { " as far as it was followed" } else { "" };
            let node = &self.found.nodes[first];
            let is_sent = node.moment.sent_at > self.found.nodes[node.origin.0].moment.sent_at;
            let way = if is_sent { "a teleporter or a launcher".into() } else { by.to_string() };
            let text = match stranded[first].filter(|_| !always[first]) {
                Some(rider) => format!(
                    "Trap: {size} place{s}, with no way found onward after {} has made its one trip",
                    self.carrier_name(rider)
                ),
                None => format!(
                    "Trap: {size} place{s}, entered by {way}, with no way found back{beyond}"
                ),
            };
            ReachFinding { means: Some(by), places, ..finding(Trap, self.at(first), text) }
        })
    }

    fn carrier_name(&self, rider: usize) -> String {
        let base = self.found.nodes[rider].moment.state.base();
        let name = base.and_then(|body| self.solid_of(body)?.name.as_deref());
        name.map_or_else(|| format!("the solid at {:.1}", self.at(rider)), |it| format!("`{it}`"))
    }

    fn fall_from(&self, place: usize) -> Option<Means> {
        Some(self.found.nodes[place].means.max(*self.found.falls.get(&place)?).max(Means::Drop))
    }

    /// For each block, the falls by the simplest means that it has.
    fn falls(&self) -> impl Iterator<Item = ReachFinding> {
        let mut blocks = BTreeMap::<_, Vec<(Means, usize)>>::new();
        for &place in self.found.falls.keys() {
            let block = blocks.entry(block_of(self.at(place), FALL_SPACING)).or_default();
            block.extend(self.fall_from(place).map(|by| (by, place)));
        }
        let mut blocks = Vec::from_iter(blocks.into_values());
        blocks.iter_mut().for_each(|falls| falls.sort());
        blocks.sort();
        blocks.into_iter().map(|falls| {
            let (by, first) = falls[0];
            let places = falls.iter().filter(|it| it.0 == by).map(|it| it.1).collect();
            let text = format!("Fall: out of the level by {by}");
            ReachFinding { means: Some(by), places, ..finding(Fall, self.at(first), text) }
        })
    }
}
