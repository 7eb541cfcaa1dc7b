//! What moves only once in the game goes round here, so that a player may come at any time. A route
//! still takes it only once, and whoever has ridden it must get on without it.

use traceur::Aabb;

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

    /// Whether a sprint jump spans the hole that these places leave when their floor has sunk.
    fn is_jumped(&self, places: impl Iterator<Item = usize>) -> bool {
        let (tuning, Aabb { min, max }) =
            (self.venue.controller.tuning(), Aabb::around(places.map(|it| self.at(it))));
        let (jump, gravity) =
            (tuning.jump, self.venue.gravity.length() * tuning.body.gravity_scale);
        let flight = |height: f64| 2.0 * (2.0 * height / gravity).sqrt();
        let time = flight(jump.height) + f64::from(jump.air_jumps) * flight(jump.air_height);
        (max - min).max_element() < tuning.walk.top_speed(true) * time
    }

    /// For each place, a place on a carrier after whose trip there is no way on from it. `goals` are the
    /// places that lead to a goal. If there are none, the start is the way on.
    pub(super) fn stranded(&self, goals: &[usize]) -> Vec<Option<usize>> {
        let count = self.found.nodes.len();
        let (trips, mut stranded) =
            (Vec::from_iter((0..count).map(|it| self.progress(it))), vec![None; count]);
        for carrier in 0..self.movers.count() {
            let on = |place: usize| trips[place].filter(|it| it.carrier == carrier);
            let riders =
                Vec::from_iter((0..count).filter(|&it| on(it).is_some_and(Progress::has_left)));
            let Some(&rider) = riders.first() else { continue };
            let sinks = self.movers.only_sinks(carrier);
            let is_waiting = |place: usize| on(place).is_some_and(|it| !it.has_left());
            if sinks && self.is_jumped((0..count).filter(|&it| is_waiting(it))) {
                continue;
            }
            let ways = self.found.ways.keys().copied().filter(|&(from, to)| match sinks {
                // A drop takes the place of a ride straight down, but there is no floor to cross on the way.
                true => on(from).is_none_or(|it| it.has_arrived) || on(to).is_some(),
                false => !on(to).is_some_and(|it| it.is_boarded_from(on(from))),
            });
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
