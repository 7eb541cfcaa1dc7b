//! Goes past the range of a search where stopping there would give a wrong answer.

use super::agenda::Agenda;
use super::explored::Reach;
use super::hash::HashSet;
use super::options::WIDEST_RANGE;
use crate::limits::PLACES;
use crate::maneuver::Means;

/// How many cells a trap is followed at a time, and the most places that are spent on that.
const STRIDE: u8 = 16;
const MOST_FOLLOWED: usize = 10_000;
/// By how many metres a range is widened at a time, and by up to how many places.
const WIDENING: f64 = 20.0;
const MOST_WIDENED: usize = 100_000;
/// By up to how many places that is done before the hard moves are tried.
const MOST_WIDENED_EARLY: usize = 50_000;

impl Agenda {
    /// Widens a range that the options left open, while a goal is missed, since the way may lead far
    /// round, or while a forbidden zone goes on beyond it.
    pub(super) fn widen(&mut self, map: &mut Reach) -> bool {
        (map.misses_a_goal() || map.unexamined().next().is_some())
            && self.widen_up_to(map, MOST_WIDENED)
    }

    /// Looks for a long and simple way to a goal before any hard one. The hard moves take most of
    /// the time, and could use up the places.
    pub(super) fn widen_early(&mut self, map: &mut Reach) -> bool {
        let is_hard =
            self.queues.first_key_value().is_some_and(|(next, _)| next.0 > Means::SprintJump);
        is_hard && map.misses_a_goal() && self.widen_up_to(map, MOST_WIDENED_EARLY)
    }

    fn widen_up_to(&mut self, map: &mut Reach, places: usize) -> bool {
        let (count, before) = (map.found.nodes.len(), self.widened_from);
        let has_room = map.within < WIDEST_RANGE
            && count - before.unwrap_or(count) < places
            && count < PLACES / 2;
        if !map.may_widen || !has_room || map.found.outskirts.is_empty() {
            return false;
        }
        self.widened_from.get_or_insert(count);
        map.within = (map.within + WIDENING).min(WIDEST_RANGE);
        std::mem::take(&mut map.found.outskirts)
            .into_iter()
            .for_each(|place| self.open(map, place));
        true
    }

    /// Explores on from the places beyond the range to which a trap leads, since its way out may lie
    /// there. Returns whether there were any.
    pub(super) fn follow_traps(&mut self, map: &mut Reach) -> bool {
        if map.found.outskirts.is_empty() || self.followed.len() >= MOST_FOLLOWED {
            return false;
        }
        let trapped = map.trapped();
        let ways = map.found.ways.keys().filter(|way| trapped[way.0]);
        let ends = HashSet::<usize>::from_iter(ways.map(|way| way.1));
        let beyond = Vec::from_iter(map.found.outskirts.extract_if(.., |it| ends.contains(it)));
        for &place in &beyond {
            self.followed.insert(place, STRIDE);
            self.open(map, place);
        }
        !beyond.is_empty()
    }
}
