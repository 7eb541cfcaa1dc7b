//! Ledges and gaps that are within a hand's width of one of the ladder's limits.

use traceur::glam::DVec3;
use traceur::{BodyId, SKIN};

use super::explored::Reach;
use super::grid::block_of;
use super::hash::HashSet;
use super::job::Site;
use super::movers::is_door;
use super::report::{ReachFinding, ReachFindingKind, finding};
use super::stroll::UNDER_LIP;
use crate::ladder::{LadderReport, PLAIN_COMBOS};
use crate::maneuver::{Rehearsal, is_floor};
use crate::repertoire::Obstacle;

/// How near a limit is a near miss, and how nearly level the sides of a gap must be (m).
const NEAR: f64 = 0.1;
/// How far behind a face its top is looked for, in metres.
const BEHIND: f64 = 0.05;
/// Like misses within one block of this side are one finding, in metres.
pub(super) const SPACING: f64 = 8.0;

impl Reach {
    /// Those at the limits of the simplest moves come first, since every player meets them, and of
    /// those the closest. Like ones are together.
    pub(super) fn near_misses(&self, ladder: &LadderReport) -> Vec<ReachFinding> {
        let (mut gaps, mut rises) = (Vec::new(), Vec::new());
        for rung in PLAIN_COMBOS.iter().filter_map(|combo| ladder.rung(combo.name)) {
            let combo = rung.combo.as_str();
            let graded = |reliable, perfect| {
                [(reliable, "reliable", combo), (perfect, "frame-perfect", combo)]
            };
            gaps.extend(graded(rung.reliable_gap, rung.gap));
            rises.extend(graded(rung.reliable_rise, rung.rise));
        }
        let mut known = HashSet::default();
        rises.retain(|it| known.insert(it.0.to_bits()));
        let (rehearsal, mut seen) = (self.venue.rehearsal(), HashSet::default());
        // Those that were thinned out count too, or the order of the search would decide what is found.
        let sites = self.sites.iter().chain(&self.thinned).filter(|site| {
            let base = self.found.nodes[site.place].moment.state.base();
            site.face.is_some() && base.is_none_or(|body| self.is_fixed(body))
        });
        let misses = sites.filter_map(|site| {
            let (what, size, (limit, grade, combo)) = if site.obstacle == Obstacle::Edge {
                let longest = gaps.iter().map(|it| it.0).fold(0.0, f64::max);
                let gap = self.gap(site, longest + NEAR, &rehearsal)?;
                ("gap", gap, gaps.iter().find(|it| (it.0 - gap).abs() <= NEAR)?)
            } else {
                rises.iter().find_map(|it| Some(("ledge", self.ledge(site, it.0, &rehearsal)?, it)))?
            };
            let side = if size <= *limit { "inside" } else { "outside" };
            let text = format!(
                "Near miss: a {what} of {size:.2} m is just {side} the {grade} {combo} limit of {limit:.2} m"
            );
            let at = self.at(site.place);
            let rank = PLAIN_COMBOS.iter().position(|it| it.name == *combo);
            let margin = ((size - limit).abs() * 100.0).round() as u32;
            let is_new = seen.insert((limit.to_bits(), block_of(at, SPACING)));
            is_new.then(|| ((rank, margin), finding(ReachFindingKind::NearMiss, at, text)))
        });
        let mut misses = Vec::from_iter(misses);
        misses.sort_by(|a, b| (a.0, &a.1.text).cmp(&(b.0, &b.1.text)));
        misses.into_iter().map(|(_, finding)| finding).collect()
    }

    /// A door or a lift is not where it was measured for long.
    fn is_fixed(&self, body: BodyId) -> bool {
        self.solid_of(body).is_none_or(|solid| !solid.changes() && !is_door(solid))
    }

    /// The floor under a point, no further down than `depth`, unless that moves.
    fn fixed_floor(&self, from: DVec3, up: DVec3, depth: f64) -> Option<DVec3> {
        let (tuning, line) = (self.venue.controller.tuning(), [from, from - up * depth]);
        let (span, piece) = self.venue.set.geometry.first_hit(line, tuning.body.collides_with)?;
        let is_floor = is_floor(span.normal, up, tuning) && self.is_fixed(piece.id);
        is_floor.then(|| from - up * (depth * span.enter))
    }

    /// The width of the gap from an edge to a floor that is level with it.
    fn gap(&self, site: &Site, longest: f64, rehearsal: &Rehearsal<'_>) -> Option<f64> {
        let (face, up) = (site.face?, self.found.nodes[site.place].moment.state.up());
        let far = rehearsal.ray(face + site.heading * SKIN, site.heading * longest)?.point;
        let depth = UNDER_LIP + NEAR;
        self.fixed_floor(far + site.heading * BEHIND + up * depth, up, depth)?;
        Some(far.distance(face))
    }

    /// The height of a wall's top, if that is near a limit and open from the site's side.
    fn ledge(&self, site: &Site, limit: f64, rehearsal: &Rehearsal<'_>) -> Option<f64> {
        let here = &self.found.nodes[site.place].moment;
        let (up, floor) = (here.state.up(), here.at() - here.state.up() * SKIN);
        let over = floor + up * (limit + NEAR);
        let across = here.level(site.face? - floor) + site.heading * BEHIND;
        let top = self.fixed_floor(over + across, up, 2.0 * NEAR)?;
        let is_open = rehearsal.ray(over, across).or(rehearsal.ray(over, up * -limit)).is_none();
        is_open.then_some((top - floor).dot(up))
    }
}
