//! The places found so far, and the ways between them.

use std::collections::{BTreeMap, BTreeSet};

use traceur::BodyId;

use super::hash::HashMap;
use super::job::Act;
use crate::maneuver::{Means, Moment};

pub(super) struct Node {
    pub moment: Moment,
    /// The hardest means on the way from the start.
    pub means: Means,
    /// The place before, and the way from there. The start has itself.
    pub origin: (usize, Act),
}

#[derive(Default)]
pub(super) struct Found {
    pub nodes: Vec<Node>,
    /// From a place to a place, by the simplest means seen.
    pub ways: HashMap<(usize, usize), Means>,
    /// How each way that is more than a step is crossed, and in how many ticks.
    pub crossings: HashMap<(usize, usize), (Act, u64)>,
    /// The places from which it can fall out of the level.
    pub falls: BTreeMap<usize, Means>,
    /// The first way into each zone, and to the goal.
    pub zones: BTreeMap<u32, Node>,
    pub goal: Option<Node>,
    /// The teleporters and launchers that have been touched.
    pub senders: BTreeSet<BodyId>,
    /// The places from which a zone that is a goal can be touched.
    pub exits: BTreeSet<usize>,
    /// The places that lie too far out to be explored from.
    pub outskirts: Vec<usize>,
}

impl Found {
    pub(crate) fn note_zones(&mut self, node: &Node) {
        for zone in (0..u64::BITS).filter(|zone| node.moment.zones >> zone & 1 == 1) {
            if self.zones.get(&zone).is_none_or(|known| node.means < known.means) {
                self.zones.insert(zone, Node { origin: node.origin.clone(), ..*node });
            }
        }
    }

    /// Joins the place that a node came from to another. Of equally simple acts, the quickest is kept.
    pub(crate) fn cross(&mut self, node: &Node, to: usize) {
        let ((from, act), means) = (&node.origin, node.moment.used.hardest());
        let (way, start) = ((*from, to), self.nodes[*from].moment.tick);
        let (ticks, best) =
            (node.moment.tick - start, self.crossings.get(&way).map_or(0, |it| it.1));
        let is_step =
            matches!(act, Act::Walk(..)) && means == Means::Walk && node.moment.sent_at <= start;
        if *from != to && self.ways.get(&way).is_none_or(|&least| (means, ticks) < (least, best)) {
            match is_step {
                true => self.crossings.remove(&way),
                false => self.crossings.insert(way, (act.clone(), ticks)),
            };
        }
        self.join(*from, to, means);
    }

    /// Notes a plain walk.
    pub(crate) fn walk(&mut self, from: usize, to: usize) {
        self.crossings.remove(&(from, to));
        self.join(from, to, Means::Walk);
    }

    /// Whether a plain step is known to lead from one place to another.
    pub(crate) fn is_step(&self, way: (usize, usize)) -> bool {
        self.ways.get(&way) == Some(&Means::Walk) && !self.crossings.contains_key(&way)
    }

    fn join(&mut self, from: usize, to: usize, means: Means) {
        if from != to {
            let least = self.ways.entry((from, to)).or_insert(means);
            *least = means.min(*least);
        }
    }

    /// For each place, whether no way is known from it to the start or to one of `goals`.
    pub(crate) fn trapped(&self, goals: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let back = self.ways.keys().map(|&(from, to)| (to, from));
        let free = self.spread(goals.into_iter().chain([0]), back);
        let mut trapped = Vec::from_iter(free.into_iter().map(|is_free| !is_free));
        // Nothing has been tried from these, so nothing is known of them.
        self.outskirts.iter().for_each(|&place| trapped[place] = false);
        trapped
    }

    /// For each place, whether some ways lead to it from one of `first`.
    pub(crate) fn spread(
        &self,
        first: impl IntoIterator<Item = usize>,
        ways: impl Iterator<Item = (usize, usize)>,
    ) -> Vec<bool> {
        let (mut onward, mut is_met) =
            (vec![Vec::new(); self.nodes.len()], vec![false; self.nodes.len()]);
        ways.for_each(|(from, to)| onward[from].push(to));
        let mut pending = Vec::from_iter(first);
        while let Some(place) = pending.pop() {
            if !std::mem::replace(&mut is_met[place], true) {
                pending.extend(&onward[place]);
            }
        }
        is_met
    }
}
