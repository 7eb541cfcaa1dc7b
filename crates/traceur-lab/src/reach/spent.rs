//! What moves only once in the game goes round here, so that a player may come at any time. A route
//! still takes it only once, and whoever has ridden it must get on without it.

use super::explored::Reach;
use super::found::Node;
use super::movers::Progress;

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

    /// For each place, a place on a carrier after whose trip there is no way on from it. `goals` are the
    /// places that lead to a goal. If there are none, the start is the way on.
    pub(super) fn stranded(&self, goals: &[usize]) -> Vec<Option<usize>> {
        let count = self.found.nodes.len();
        let (trips, mut stranded) =
            (Vec::from_iter((0..count).map(|it| self.progress(it))), vec![None; count]);
        // A drop takes the place of a ride straight down.
        for carrier in (0..self.movers.count()).filter(|&it| !self.movers.only_sinks(it)) {
            let on = |place: usize| trips[place].filter(|it| it.carrier == carrier);
            let riders =
                Vec::from_iter((0..count).filter(|&it| on(it).is_some_and(Progress::has_left)));
            let Some(&rider) = riders.first() else { continue };
            let ways = self.found.ways.keys().copied();
            let ways =
                ways.filter(|&(from, to)| !on(to).is_some_and(|it| it.is_boarded_from(on(from))));
            let after = self.found.spread(riders, ways.clone());
            let ends = goals.iter().copied().chain(goals.is_empty().then_some(0));
            // Nothing is known of what lies beyond the range.
            let ends = ends.chain(self.found.outskirts.iter().copied());
            let free = self.found.spread(ends, ways.map(|(from, to)| (to, from)));
            for place in (0..count).filter(|&it| after[it] && !free[it]) {
                stranded[place].get_or_insert(rider);
            }
        }
        stranded
    }
}
