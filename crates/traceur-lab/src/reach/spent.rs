//! What moves only once in the game goes round here, so that a player may come at any time. A route
//! still takes it only once, and whoever has ridden it must get on without it.

use std::collections::BTreeMap;

use super::explored::Reach;
use super::found::Node;
use super::movers::Progress;

/// The most sets of several carriers whose trips are checked together.
const MOST_SETS: usize = 32;

impl Reach {
    /// How far a place is on the one trip of a carrier.
    fn progress(&self, place: usize) -> Option<Progress> {
        self.movers.trip(&self.found.nodes[place].moment)
    }

    /// Whether a node is on a trip that its route has already taken.
    pub(super) fn rides_again(&self, node: &Node) -> bool {
        let Some(trip) = self.movers.trip(&node.moment) else { return false };
        let before = |&place: &usize| (place > 0).then(|| self.found.nodes[place].origin.0);
        trip.is_boarded_from(self.progress(node.origin.0))
            && std::iter::successors(Some(node.origin.0), before)
                .filter_map(|place| self.progress(place))
                .any(|earlier| earlier.carrier == trip.carrier && earlier.has_left())
    }

    /// For each place, a place on a carrier after whose trip, and any before that, there is no way on from it.
    /// `goals` are the places that lead to a goal. If there are none, the start is the way on.
    pub(super) fn stranded(&self, goals: &[usize]) -> Vec<Option<usize>> {
        let count = self.found.nodes.len();
        let (trips, mut stranded) =
            (Vec::from_iter((0..count).map(|it| self.progress(it))), vec![None; count]);
        let riders =
            (0..count).filter_map(|it| Some((it, trips[it].filter(|it| it.has_left())?.carrier)));
        let riders = Vec::from_iter(riders);
        // Each set of carriers that have made their trips, with the places on the last one's.
        let mut sets = BTreeMap::<Vec<usize>, Vec<usize>>::new();
        riders
            .iter()
            .for_each(|&(place, carrier)| sets.entry(vec![carrier]).or_default().push(place));
        let mut room = MOST_SETS;
        while !sets.is_empty() {
            for (spent, aboard) in std::mem::take(&mut sets) {
                let ways = self.found.ways.keys().copied();
                let ways = Vec::from_iter(ways.filter(|&(from, to)| {
                    spent.iter().all(|&carrier| self.outlasts(carrier, [trips[from], trips[to]]))
                }));
                let after = self.found.spread(aboard.iter().copied(), ways.iter().copied());
                let ends = goals.iter().copied().chain(goals.is_empty().then_some(0));
                // Nothing is known of what lies beyond the range.
                let ends = ends.chain(self.found.outskirts.iter().copied());
                let free = self.found.spread(ends, ways.iter().map(|&(from, to)| (to, from)));
                for place in (0..count).filter(|&it| after[it] && !free[it]) {
                    stranded[place].get_or_insert(aboard[0]);
                }
                for &(place, carrier) in
                    riders.iter().filter(|it| after[it.0] && !spent.contains(&it.1))
                {
                    let mut more = [&spent[..], &[carrier]].concat();
                    more.sort_unstable();
                    if sets.contains_key(&more) || sets.len() < room {
                        sets.entry(more).or_default().push(place);
                    }
                }
            }
            room -= sets.len();
        }
        stranded
    }

    /// Whether a way between places that are so far on their trips is still there after a carrier has made its own.
    fn outlasts(&self, carrier: usize, ends: [Option<Progress>; 2]) -> bool {
        match ends.map(|end| end.filter(|it| it.carrier == carrier)) {
            [None, None] => true,
            // A drop takes the place of a ride straight down, but there is no floor to cross on the way.
            [from, to] if self.movers.only_sinks(carrier) => {
                from.is_none_or(|it| it.has_arrived) || to.is_some()
            }
            [from, to] => !to.is_some_and(|it| it.is_boarded_from(from)),
        }
    }
}
