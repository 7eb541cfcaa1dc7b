//! A bot's way from one point to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use traceur::glam::DVec3;

use super::explored::Reach;
use super::links::Way;
use super::report::OffMeshLink;

/// How far from a place the ends of a bot's way may be, in metres.
const SNAP: f64 = 1.5;

impl Reach {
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
        let aboard =
            (0..count).filter(|&it| self.movers.berth(&self.found.nodes[it].moment).is_some());
        aboard.for_each(|place| onward[place].clear());
        // The bits of positive numbers sort as those do.
        let mut pending = BinaryHeap::from([Reverse((0, first, first))]);
        while before[last].is_none() {
            let Reverse((cost, place, from)) = pending.pop()?;
            if before[place].is_none() {
                before[place] = Some(from);
                let total = |to| (f64::from_bits(cost) + self.seconds((place, to))).to_bits();
                pending.extend(onward[place].iter().map(|&to| Reverse((total(to), to, place))));
            }
        }
        let places = std::iter::successors(Some(last), |&it| before[it].filter(|_| it != first));
        let places = Vec::from_iter(places);
        let legs = places.windows(2).rev().map(|pair| (pair[1], pair[0]));
        Some(legs.map(|way| self.leg(way)).collect())
    }

    fn seconds(&self, way @ (from, to): Way) -> f64 {
        let speed = self.scene.tuning.walk.speed.max(f64::EPSILON);
        let walked = || self.at(from).distance(self.at(to)) / speed;
        self.found.crossings.get(&way).map_or_else(walked, |it| it.1 as f64 * self.venue.dt)
    }

    /// A way as it was found, from its very place.
    pub(super) fn leg(&self, way @ (from, to): Way) -> OffMeshLink {
        let Some((act, _)) = self.found.crossings.get(&way) else {
            return self.link(from, &self.start_at(to), self.seconds(way), Vec::new());
        };
        let (mut rehearsal, mut now) = (self.venue.rehearsal(), self.start_at(from));
        let inputs = rehearsal.record(&mut now, |it, now| _ = act.play(it, now));
        self.venue.end(rehearsal);
        self.link(from, &now, self.seconds(way), inputs)
    }
}
