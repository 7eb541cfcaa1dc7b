//! Feeling for the top of an obstacle with a small ball, the toe.
//!
//! The toe's contact normal decides what is a top, not any one triangle's, so bevels, rails and
//! rough tops read as their volume does.

use glam::DVec3;

use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::flatten;
use crate::sweep::{Filter, Hit, ball, rod};

/// How far above a top the toe's centre starts, in toe radii: clear of any slope up to 48°.
pub(crate) const TOE_CLEARANCE: f64 = 1.5;

/// The share of its radius that the toe keeps when checking that it rests against nothing else.
const TOE_FIT: f64 = 0.98;

/// The radius of the rod that finds the highest point behind a lip, in metres: too thick for cracks.
const ROD: f64 = 0.002;

/// The most places that the toe tries on its way up a bevel.
const MAX_SAMPLES: usize = 24;

/// A top that can be stood on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Top {
    /// Where it begins.
    pub lip: DVec3,
    /// The toe's contact with it.
    pub hit: Hit,
}

impl Motor<'_> {
    /// Drops the toe from a centre at `from`.
    pub(crate) fn drop_toe(&mut self, from: DVec3, depth: f64) -> Option<Hit> {
        let hit = self.space.cast(
            ball(from, self.limits.toe),
            self.state.up * -depth,
            0.0,
            self.space.blocking,
        );
        hit.filter(|hit| !hit.is_character)
    }

    /// The top that `point` is on, if it is level enough and not a sliver against a wall.
    pub(crate) fn top_at(&mut self, point: DVec3) -> Option<Top> {
        let clearance = self.limits.toe * TOE_CLEARANCE;
        let hit = self.drop_toe(point + self.state.up * clearance, clearance)?;
        self.top_from(hit, point)
    }

    /// The top that the toe has come down on, in the column through `column`.
    pub(crate) fn top_from(&mut self, hit: Hit, column: DVec3) -> Option<Top> {
        let toe = ball(hit.point + hit.normal * self.limits.toe, self.limits.toe * TOE_FIT);
        let stands =
            self.is_walkable(hit.normal) && self.space.deepest(toe, Filter::Solid).is_none();
        stands.then(|| Top { lip: self.on_plane(column, &hit), hit })
    }

    /// The point above or below `column` in the plane of a contact.
    fn on_plane(&self, column: DVec3, hit: &Hit) -> DVec3 {
        column
            + self.state.up * ((hit.point - column).dot(hit.normal) / hit.normal.dot(self.state.up))
    }

    /// The first top in the `run` behind `from`, for a toe that starts `rise` above it. Fails with
    /// the normal of the last steep contact, if there was one.
    pub(crate) fn first_top(
        &mut self,
        from: DVec3,
        inward: DVec3,
        run: f64,
        rise: f64,
    ) -> Result<Top, Option<DVec3>> {
        // Closer than the width over which the toe reads a sharp crest as level, so none is missed.
        let spacing =
            (self.limits.toe * self.limits.sin_slope.max(0.25)).max(run / MAX_SAMPLES as f64);
        let last = (run / spacing).ceil() as usize;
        let column = |sample: usize| from + inward * (sample as f64 * spacing).min(run);
        let drop = |motor: &mut Self, sample: usize| {
            motor.drop_toe(column(sample) + motor.state.up * rise, rise + motor.limits.toe)
        };
        let (mut sample, mut hit) = (0, drop(self, 0).ok_or(None)?);
        loop {
            if let Some(top) = self.top_from(hit, column(sample)) {
                return Ok(top);
            }
            let steep = Some(hit.normal).filter(|&normal| !self.is_walkable(normal));
            if sample == last {
                return Err(steep);
            }
            // No tread fits between two places that are nearer than the toe is wide.
            let may_skip =
                sample + 2 <= last && spacing < self.limits.toe && self.is_steep_face(&hit);
            let beyond = may_skip.then(|| drop(self, sample + 2)).flatten();
            (sample, hit) = match beyond
                .filter(|beyond| self.is_steep_face(beyond) && is_hollow(&hit, beyond))
            {
                Some(beyond) => (sample + 2, beyond),
                None => (sample + 1, drop(self, sample + 1).ok_or(steep)?),
            };
        }
    }

    fn is_steep_face(&self, hit: &Hit) -> bool {
        !hit.on_edge && !self.is_walkable(hit.normal)
    }

    /// Raises a lip to the top just behind it, so that a bevel or a rounded nose does not make an
    /// obstacle measure less than it is. A slope that carries on adds nothing.
    pub(crate) fn past_the_nose(&mut self, top: Top, inward: DVec3) -> Top {
        let (up, depth) = (self.state.up, 2.0 * self.limits.toe);
        let rise = depth * (1.0 + self.limits.tan_slope.min(2.0));
        let rod = rod(top.lip + up * rise, inward * (depth - 2.0 * ROD), ROD);
        let behind = self.space.cast(rod, up * -rise, 0.0, self.space.blocking);
        let behind = behind
            .filter(|hit| hit.fraction > 0.0 && !hit.is_character && self.is_walkable(hit.normal));
        // The rod's normal may lean sideways on a corner, so only its lean along the rod counts.
        let gain = behind.map_or(0.0, |hit| {
            let offset = hit.point - top.lip;
            offset.dot(up)
                + offset.dot(inward) * hit.normal.dot(inward).min(0.0) / hit.normal.dot(up)
        });
        Top { lip: top.lip + up * gain.max(0.0), ..top }
    }

    /// Whether a contact with an edge is a ridge in walkable ground, and not the lip of a drop.
    #[inline(never)]
    pub(crate) fn is_ridge(&mut self, hit: &Hit) -> bool {
        /// How far beside the edge the ground is looked for, in metres. Lower lips are rolled over.
        const BESIDE: f64 = 0.004;
        let up = self.state.up;
        let Some(outward) = crate::math::direction(flatten(hit.normal, up)) else { return true };
        let span = BESIDE * (1.0 + self.limits.tan_slope);
        let ray = ball(hit.point + outward * BESIDE + up * span, 0.0);
        let beside = self.space.cast(ray, up * (-2.0 * span), 0.0, self.space.blocking);
        beside.is_some_and(|beside| self.is_walkable(beside.normal))
    }

    /// Whether a contact is with ground that the body's round bottom simply rests on.
    #[inline(always)]
    pub(crate) fn is_smooth_ground(&mut self, hit: &Hit) -> bool {
        self.is_walkable(hit.normal) && (!hit.on_edge || self.is_ridge(hit))
    }
}

/// Whether neither of two contacts is behind the other's plane, as on a cove, so that they show no nose between them.
fn is_hollow(a: &Hit, b: &Hit) -> bool {
    let across = b.point - a.point;
    across.dot(a.normal) >= -HEIGHT_TOLERANCE && across.dot(b.normal) <= HEIGHT_TOLERANCE
}
