//! The ways between floors, for navigation meshes and bots.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use traceur::Input;
use traceur::glam::DVec3;

use super::explored::{Reach, Spot};
use super::grid::{Groups, block_of, tidy};
use super::report::OffMeshLink;
use crate::maneuver::Means;

/// Links between two floors within one square of this side are one link, in metres.
const LINK_SPACING: f64 = 4.0;
/// How far from a place the ends of a bot's way may be, in metres.
const SNAP: f64 = 1.5;

type Way = (usize, usize);

impl Reach {
    /// The report's links, each with the inputs that cross it.
    pub fn links_with_inputs(&self) -> Vec<OffMeshLink> {
        self.links(|way| self.inputs(way))
    }

    /// The cheapest known way between the places that are nearest to two points, if those are within
    /// 1.5 m. A leg with no inputs is a plain walk. It takes no lift or train.
    pub fn way(&self, from: impl Into<DVec3>, to: impl Into<DVec3>) -> Option<Vec<OffMeshLink>> {
        let count = self.found.nodes.len();
        let [first, last] = [from.into(), to.into()].map(|point| {
            let apart = self.index.values().map(|&place| (self.at(place).distance(point), place));
            apart.filter(|it| it.0 <= SNAP).min_by_key(|it| (it.0.to_bits(), it.1)).map(|it| it.1)
        });
        let (first, last) = (first?, last?);
        let (mut onward, mut before) = (vec![Vec::new(); count], vec![None; count]);
        self.found.ways.keys().for_each(|&(from, to)| onward[from].push(to));
        let aboard = self.spots.iter().filter(|it| matches!(it.0, Spot::Aboard(_)));
        aboard.for_each(|(_, &place)| onward[place].clear());
        // The bits of positive numbers sort as those do.
        let mut pending = BinaryHeap::from([Reverse((0, first, first))]);
        while before[last].is_none() {
            let Reverse((cost, place, from)) = pending.pop()?;
            if before[place].is_none() {
                before[place] = Some(from);
                let total = |to| (f64::from_bits(cost) + self.effort((place, to))[1]).to_bits();
                pending.extend(onward[place].iter().map(|&to| Reverse((total(to), to, place))));
            }
        }
        let places = std::iter::successors(Some(last), |&it| before[it].filter(|_| it != first));
        let places = Vec::from_iter(places);
        let legs = places.windows(2).rev().map(|pair| (pair[1], pair[0]));
        Some(legs.map(|way| self.link(way, self.inputs(way))).collect())
    }

    /// The seconds that a way takes, and the metres that could be walked meanwhile.
    fn effort(&self, way @ (from, to): Way) -> [f64; 2] {
        let speed = self.scene.tuning.walk.speed.max(f64::EPSILON);
        let walked = || self.at(from).distance(self.at(to)) / speed;
        let seconds =
            self.found.crossings.get(&way).map_or_else(walked, |it| it.1 as f64 * self.venue.dt);
        [seconds, seconds * speed]
    }

    fn inputs(&self, way: Way) -> Vec<Input> {
        let Some((act, _)) = self.found.crossings.get(&way) else { return Vec::new() };
        let mut rehearsal = self.venue.rehearsal();
        let inputs = rehearsal.record(&mut self.start_at(way.0), |it, now| _ = act.play(it, now));
        self.venue.end(rehearsal);
        inputs
    }

    fn link(&self, way @ (from, to): Way, inputs: Vec<Input>) -> OffMeshLink {
        let [duration, cost] = self.effort(way).map(|it| (it * 1000.0).round() / 1000.0);
        OffMeshLink {
            start: tidy(self.at(from)),
            end: tidy(self.at(to)),
            radius: self.scene.tuning.body.radius,
            bidirectional: false,
            means: self.found.ways[&way],
            duration,
            cost,
            inputs,
        }
    }

    /// The simplest and shortest way from each stretch of a floor to each other floor.
    pub(super) fn links(&self, inputs: impl Fn(Way) -> Vec<Input> + Sync) -> Vec<OffMeshLink> {
        let ways = &self.found.ways;
        let is_walk = |way: &(usize, usize)| ways.get(way) == Some(&Means::Walk);
        let mutual =
            ways.keys().filter(|&&(from, to)| is_walk(&(from, to)) && is_walk(&(to, from)));
        let mut floors = Groups::of(self.found.nodes.len(), mutual.copied());
        let mut best = BTreeMap::new();
        // No navigation mesh lies on a lift or under water.
        let spots = HashSet::<&usize>::from_iter(self.spots.values());
        let fixed =
            ways.iter().filter(|((from, to), _)| !spots.contains(from) && !spots.contains(to));
        for (&(from, to), &means) in fixed.filter(|(_, means)| **means > Means::Walk) {
            let key = (floors.first(from), floors.first(to), block_of(self.at(from), LINK_SPACING));
            let rank = (means, self.at(from).distance(self.at(to)).to_bits(), from, to);
            if key.0 != key.1 {
                let least = best.entry(key).or_insert(rank);
                *least = rank.min(*least);
            }
        }
        let links = best.par_iter().map(|(&(here, there, _), &(means, _, from, to))| {
            let is_near = |a, b| self.at(a).distance(self.at(b)) < LINK_SPACING / 2.0;
            let mut back = best.range((there, here, [i64::MIN; 3])..=(there, here, [i64::MAX; 3]));
            let bidirectional =
                back.any(|(_, it)| it.0 == means && is_near(it.2, to) && is_near(it.3, from));
            OffMeshLink { bidirectional, ..self.link((from, to), inputs((from, to))) }
        });
        links.collect()
    }
}

/// Writes inputs as the steps of a scene's script.
pub(super) fn as_steps<S: Serializer>(inputs: &[Input], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Step {
        ticks: usize,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        movement: Option<DVec3>,
        #[serde(skip_serializing_if = "Option::is_none")]
        look: Option<DVec3>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        hold: Vec<&'static str>,
    }
    // A thousandth of the stick is less than a bot's own error, and makes runs of equal steps.
    let given = |way: DVec3| Some(tidy(way)).filter(|&it| it != DVec3::ZERO);
    let key = |it: &Input| (given(it.movement), given(it.look), it.buttons);
    serializer.collect_seq(inputs.chunk_by(|a, b| key(a) == key(b)).map(|same| {
        let (movement, look, buttons) = key(&same[0]);
        Step {
            ticks: same.len(),
            movement,
            look,
            hold: buttons.iter().map(|it| it.name()).collect(),
        }
    }))
}
