//! The level and what is known of it so far, as a job sees them.

use std::collections::HashMap;

use traceur::Aabb;
use traceur::glam::DVec3;

use super::found::Found;
use super::grid::{Cell, around, cell_of};
use super::job::Site;
use crate::geometry::Piece;
use crate::maneuver::{Means, Moment, Used, Venue};
use crate::repertoire::Skill;

pub(super) struct Map<'a> {
    pub venue: &'a Venue,
    pub skills: Vec<Skill>,
    pub ropes: Vec<&'a Piece>,
    /// All that each moving body sweeps through.
    pub movers: Vec<Aabb>,
    pub within: f64,
    pub goal: Option<DVec3>,
    pub found: Found,
    pub index: HashMap<Cell, usize>,
    pub sites: Vec<Site>,
}

impl Map<'_> {
    pub(crate) fn start_at(&self, place: usize) -> Moment {
        Moment { used: Used::default(), zones: 0, ..self.found.nodes[place].moment }
    }

    pub(crate) fn can(&self, means: Means) -> bool {
        means.is_on(self.venue.controller.tuning())
    }

    pub(crate) fn knows_near(&self, floor: DVec3) -> bool {
        around(cell_of(floor)).any(|cell| self.index.contains_key(&cell))
    }

    /// The place in a point's cell. A landing also counts as the place a step above or below it, or
    /// stairs would be dotted with places that only a jump happens to stop in.
    pub(crate) fn place_at(&self, at: DVec3, is_landing: bool) -> Option<usize> {
        let step = self.venue.controller.tuning().step.max_height;
        let mut column = [0, 1, -1].into_iter().take(if is_landing { 3 } else { 1 });
        column.find_map(|rise| {
            let place = *self.index.get(&(cell_of(at) + Cell::Y * rise))?;
            let apart = (self.found.nodes[place].moment.at().y - at.y).abs();
            (rise == 0 || apart < step).then_some(place)
        })
    }
}
