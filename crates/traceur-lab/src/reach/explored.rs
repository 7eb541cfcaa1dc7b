//! The level and what is known of it, during an exploration and after.

use std::fmt;
use std::sync::OnceLock;

use traceur::BodyId;
use traceur::glam::DVec3;
use traceur_level::{Scene, Solid};

use super::found::Found;
use super::grid::{Cell, CellSet, Groups, cell_of, patch_of};
use super::hash::{HashMap, HashSet};
use super::job::{Site, Target};
use super::links::PackedLink;
use super::movers::{Berth, Movers};
use super::zones::Zone;
use crate::geometry::Piece;
use crate::ladder::LadderReport;
use crate::maneuver::{Moment, Used, Venue, is_submerged};
use crate::repertoire::Skill;

/// How far apart places under water are on the level, in metres.
pub(super) const DIVE_SPACING: f64 = 1.0;

/// A level with no more sites than this has everything played out.
const FEW_SITES: usize = 1500;

/// What tells a place from others, where its cell of the level does not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    Aboard(Berth),
    Submerged(Cell),
}

/// An explored level, from which reports and proofs are made.
pub struct Reach {
    pub(super) scene: Scene,
    pub(super) venue: Venue,
    pub(super) skills: Vec<Skill>,
    pub(super) ropes: Vec<Piece>,
    pub(super) movers: Movers,
    pub(super) found: Found,
    pub(super) index: HashMap<Cell, usize>,
    /// The cells of the places that are on no carrier, and those that touch them.
    pub(super) surroundings: CellSet,
    /// The places that `index` leaves out.
    pub(super) spots: HashMap<Spot, usize>,
    pub(super) sites: Vec<Site>,
    /// The sites that were passed over for a like one nearby.
    pub(super) thinned: Vec<Site>,
    pub(super) zones: Vec<Zone>,
    /// The teleporters and launchers.
    pub(super) senders: Vec<Zone>,
    /// Points on floors too narrow for the grid.
    pub(super) tops: Vec<DVec3>,
    pub(super) goal: Option<DVec3>,
    pub(super) within: f64,
    pub(super) may_widen: bool,
    pub(super) stopped_early: bool,
    pub(super) wants_near_misses: bool,
    /// What near misses and missed goals are judged by, if there may be any.
    pub(super) ladder: Option<LadderReport>,
    /// They are played to be measured, so that is done once.
    pub(super) links: OnceLock<Vec<PackedLink>>,
}

impl Reach {
    pub(super) fn at(&self, place: usize) -> DVec3 {
        self.found.nodes[place].moment.at()
    }

    /// Whether tries that seem to lead nowhere new are left out.
    pub(super) fn is_large(&self) -> bool {
        self.sites.len() > FEW_SITES
    }

    pub(super) fn solid_of(&self, body: BodyId) -> Option<&Solid> {
        self.scene.solids.get(self.venue.set.stage.piece(body)?.solid?)
    }

    pub(super) fn start_at(&self, place: usize) -> Moment {
        Moment { used: Used::default(), zones: 0, sender: None, ..self.found.nodes[place].moment }
    }

    pub(super) fn spot(&self, now: &Moment) -> Option<Spot> {
        let submerged = || {
            is_submerged(now, &self.venue.set.geometry).then(|| patch_of(now.at(), DIVE_SPACING))
        };
        self.movers.berth(now).map(Spot::Aboard).or_else(|| submerged().map(Spot::Submerged))
    }

    /// The known place that a character is in.
    pub(super) fn place_of(&self, now: &Moment, is_landing: bool) -> Option<usize> {
        match self.spot(now) {
            Some(spot) => {
                let known = self.spots.get(&spot).copied();
                known.filter(|&it| !self.movers.is_better_timed(now, &self.found.nodes[it].moment))
            }
            None => self.place_at(now.at(), is_landing),
        }
    }

    pub(super) fn has_met(&self, target: Target) -> bool {
        match target {
            Target::Zone(zone) => self.found.zones.contains_key(&(zone as u32)),
            Target::Sender(sender) => {
                self.senders[sender].bodies.iter().any(|it| self.found.senders.contains(it))
            }
            Target::Top(top) => self.stands_on(top),
        }
    }

    pub(super) fn misses_a_goal(&self) -> bool {
        let is_missed = |(number, zone): (usize, &Zone)| {
            !zone.is_forbidden && !self.has_met(Target::Zone(number))
        };
        self.goal.is_some() && self.found.goal.is_none()
            || self.zones.iter().enumerate().any(is_missed)
    }

    /// The bits of the zones that are goals.
    pub(super) fn goal_bits(&self) -> u64 {
        (0..).zip(&self.zones).map(|(bit, zone)| u64::from(!zone.is_forbidden) << bit).sum()
    }

    /// The places from which a goal is met.
    pub(super) fn ends(&self) -> Vec<usize> {
        let mut ends = Vec::from_iter(self.found.exits.iter().copied());
        // A goal is left behind by walking on, so the place at which it is met counts too.
        if let Some(node) = &self.found.goal {
            ends.extend(self.place_at(node.moment.at(), true).into_iter().chain([node.origin.0]));
        }
        ends
    }

    /// For each place, whether one can be there with no way known to the start or to a goal.
    pub(super) fn trapped(&self) -> Vec<bool> {
        let ends = self.ends();
        let (stranded, mut trapped) = (self.stranded(&ends), self.found.trapped(ends));
        self.leave_out_crushes(&mut trapped);
        stranded
            .into_iter()
            .zip(trapped)
            .map(|(rider, is_trapped)| is_trapped || rider.is_some())
            .collect()
    }

    /// Whoever is under a lift or on its roof at the wrong time is crushed, and not trapped. Such places
    /// are all in the way of carriers, and end in one from which nothing leads on.
    fn leave_out_crushes(&self, trapped: &mut [bool]) {
        let inside = self.found.ways.keys().filter(|way| trapped[way.0] && trapped[way.1]);
        let (mut groups, mut leads_on) =
            (Groups::of(trapped.len(), inside.copied()), vec![false; trapped.len()]);
        self.found.ways.keys().for_each(|way| leads_on[way.0] = true);
        let (mut sheltered, mut doomed) = (HashSet::default(), HashSet::default());
        for place in (0..trapped.len()).filter(|&it| trapped[it]) {
            if !self.movers.is_in_the_way(&self.found.nodes[place].moment) {
                sheltered.insert(groups.first(place));
            } else if !leads_on[place] {
                doomed.insert(groups.first(place));
            }
        }
        for (place, is_trapped) in trapped.iter_mut().enumerate().filter(|it| *it.1) {
            let group = groups.first(place);
            *is_trapped = sheltered.contains(&group) || !doomed.contains(&group);
        }
    }

    pub(super) fn knows_near(&self, floor: DVec3) -> bool {
        self.surroundings.contains(cell_of(floor))
    }

    /// The place in a point's cell. A landing also counts as the place a step above or below it, or
    /// stairs would be dotted with places that only a jump happens to stop in.
    pub(super) fn place_at(&self, at: DVec3, is_landing: bool) -> Option<usize> {
        let step = self.venue.controller.tuning().step.max_height;
        let mut column = [0, 1, -1].into_iter().take(if is_landing { 3 } else { 1 });
        column.find_map(|rise| {
            let place = *self.index.get(&(cell_of(at) + Cell::Y * rise))?;
            let apart = (self.at(place).y - at.y).abs();
            (rise == 0 || apart < step).then_some(place)
        })
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").field("places", &self.found.nodes.len()).finish_non_exhaustive()
    }
}
