//! Goes past the range of a search where stopping there would give a wrong answer.

use std::collections::HashSet;

use super::agenda::Agenda;
use super::explored::Reach;

/// How many cells a trap is followed at a time, and the most places that are spent on that.
const STRIDE: u8 = 16;
const MOST_FOLLOWED: usize = 10_000;

impl Agenda {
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
