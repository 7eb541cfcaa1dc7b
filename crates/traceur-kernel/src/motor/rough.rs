//! Rough slopes near the walkable limit, which are judged as a whole and not facet by facet.

use glam::DVec3;

use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{cos_degrees, direction, flatten, heading};
use crate::sweep::{Hit, SKIN, ball};

/// The slope is sampled this far from a contact, in metres.
const SPAN: f64 = 0.45;

/// A slope's gradient is looked for within this of the walkable limit's.
const STRAY: f64 = 0.8;

/// The samples of one slope stray from its plane by at most this much, in metres.
pub(super) const ROUGHNESS: f64 = 0.05;

/// A facet is tilted from its slope by at most the angle whose cosine this is (35°).
const FACET: f64 = 0.82;

/// A normal whose dot product with up is above this (10° off) is a tread's, so no part of a slope.
const TREAD: f64 = 0.985;

/// A slope is clean if a contact's normal is this near its own (the cosine of 0.03°).
const CLEAN: f64 = 1.0 - 1e-7;

/// A body stays on a rough slope that measures this much over the limit, in degrees.
const STAY: f64 = 3.0;

impl Motor<'_> {
    /// Whether a contact is too level to be part of a slope. That is far cheaper to tell than a slope.
    #[inline]
    pub(super) fn is_tread(&self, hit: &Hit) -> bool {
        hit.normal.dot(self.state.up) > TREAD
    }

    /// The normal of the slope that a contact is part of, if the ground round it is one. It is sampled
    /// about a place `uphill` metres from there.
    #[cold]
    fn slope_round(&mut self, hit: &Hit, uphill: f64) -> Option<DVec3> {
        let up = self.state.up;
        let out = heading(hit.normal, up).filter(|_| !hit.is_character)?;
        let mut points =
            [out, -out, out.cross(up), up.cross(out)].map(|way| way * SPAN - out * uphill);
        for at in 0..points.len() {
            let point = points[at];
            // Short rays stay among the shapes that have been gathered.
            let rise = -point.dot(out) * self.limits.tan_slope.min(2.0);
            let span = STRAY * (SPAN + uphill);
            let from = ball(hit.point + point + up * (rise + span), 0.0);
            let ground = self.space.cast(from, up * (-2.0 * span), 0.0, self.space.blocking)?;
            if self.is_tread(&ground) || ground.is_character {
                return None;
            }
            points[at] = ground.point - hit.point;
            // Most of what is no slope is told by how it bends along the fall line.
            let bend =
                || direction(points[0] - points[1]).map(|fall| flatten(points[1], fall).length());
            let is_plane = || points[1].dot(hit.normal).abs() < HEIGHT_TOLERANCE;
            if at == 1 && bend()? > ROUGHNESS && !(is_plane() && self.is_walkable(hit.normal)) {
                return None;
            }
        }
        // A plane that is rounded off below, or has another piece beside it, is still that plane.
        let [_, above, left, right] = points.map(|point| point.dot(hit.normal).abs());
        if above < HEIGHT_TOLERANCE && left.min(right) < SKIN && self.is_walkable(hit.normal) {
            return Some(hit.normal);
        }
        let normal = direction((points[2] - points[3]).cross(points[0] - points[1]))?;
        let is_even = points.iter().all(|point| point.dot(normal).abs() <= ROUGHNESS);
        (is_even && normal.dot(hit.normal) >= FACET).then_some(normal)
    }

    /// Whether the body stands on a slope. It stays on a rough one more easily than it lands on it.
    fn stands_on(&self, slope: DVec3, hit: &Hit) -> bool {
        let is_on_it = self.state.ground.is_some_and(|it| it.normal.dot(self.state.up) <= TREAD);
        // A move that has brought it there is as good as having stood there.
        let stays = (is_on_it || self.state.active.is_some()) && slope.dot(hit.normal) < CLEAN;
        let limit = || cos_degrees(self.tuning.walk.max_slope + STAY);
        self.is_walkable(slope) || stays && slope.dot(self.state.up) >= limit()
    }

    /// The normal to walk by, if a contact that is no smooth ground is a bump in a walkable slope.
    #[inline]
    pub(super) fn rough_ground(&mut self, hit: &Hit) -> Option<DVec3> {
        let (up, flatness) = (self.state.up, hit.normal.dot(self.state.up));
        // From a floor, the first bump is taken as a step.
        let is_on_floor =
            self.state.ground.is_some_and(|it| it.normal.dot(up) > TREAD && !it.mounting);
        if is_on_floor || flatness > TREAD || flatness < 0.5 * self.limits.cos_slope {
            return None;
        }
        let slope = self.slope_round(hit, 0.0).filter(|&slope| self.stands_on(slope, hit))?;
        let steepest = heading(slope, up)? * self.limits.sin_slope + up * self.limits.cos_slope;
        Some(if self.is_walkable(slope) { slope } else { steepest })
    }

    /// The normal of the slope, if a contact is only a facet of one that is too steep.
    #[inline]
    pub(super) fn steep_round(&mut self, hit: &Hit) -> Option<DVec3> {
        let is_tilted =
            (0.5 * self.limits.cos_slope..=TREAD).contains(&hit.normal.dot(self.state.up));
        // At its foot, only what is uphill tells.
        let slope = is_tilted
            .then(|| self.slope_round(hit, 0.0).or_else(|| self.slope_round(hit, SPAN)))??;
        (!self.stands_on(slope, hit)).then_some(slope)
    }

    /// Whether a contact is with a slope that is too steep, and that goes on down or has a floor at its
    /// foot, as the side of a crevasse has not.
    pub(super) fn is_in_steep_slope(&mut self, hit: &Hit) -> bool {
        let up = self.state.up;
        let Some(out) = self.steep_round(hit).and_then(|slope| heading(slope, up)) else {
            return false;
        };
        let from = ball(hit.point + (out + up) * SPAN, 0.0);
        let below = self.space.cast(from, up * (-3.0 * SPAN), 0.0, self.space.blocking);
        below.is_some_and(|it| self.is_walkable(it.normal) || it.normal.dot(out) > 0.0)
    }

    /// Lifts a walking body so that the rest of its `motion` clears a bump in a slope.
    pub(super) fn clear_bump(&mut self, bump: &Hit, slope: DVec3, motion: DVec3) {
        let (start, up) = (self.state.position, self.state.up);
        self.set_ground(bump, slope, 0.0);
        let into = -self.along_ground(motion).dot(bump.normal);
        self.advance(up * (into / bump.normal.dot(up)).max(0.0), self.space.blocking);
        self.ease(-self.height_of(start));
        // Worn stairs pass for a slope in some places only, and the rest must not draw the body back.
        if let Some(ground) = &mut self.state.ground {
            ground.mounting = true;
        }
    }
}
