//! What an exploration leaves.

use std::fmt;

use traceur::glam::DVec3;
use traceur_level::Scene;

use super::found::Found;
use super::job::Site;
use crate::ladder::LadderReport;
use crate::maneuver::Venue;

/// An explored level, from which reports and proofs are made.
pub struct Reach {
    pub(super) scene: Scene,
    pub(super) venue: Venue,
    pub(super) found: Found,
    pub(super) sites: Vec<Site>,
    pub(super) zones: Vec<Zone>,
    pub(super) goal: Option<DVec3>,
    pub(super) within: f64,
    pub(super) stopped_early: bool,
    /// What near misses are judged by, if they are wanted.
    pub(super) ladder: Option<LadderReport>,
}

impl Reach {
    pub(super) fn at(&self, place: usize) -> DVec3 {
        self.found.nodes[place].moment.at()
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").field("places", &self.found.nodes.len()).finish_non_exhaustive()
    }
}

/// A sensor whose name starts with `goal` or `forbidden`.
pub(super) struct Zone {
    pub(super) name: String,
    pub(super) center: DVec3,
    pub(super) is_forbidden: bool,
}
