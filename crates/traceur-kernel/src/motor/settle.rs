//! The downward half of a stride: keeping to the ground, down slopes and stairs.

use fearless_simd::Simd;

use super::footing::{Footing, Leeway};
use super::ground::{Start, Walk};
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{NO_LENGTH, flatten, heading};
use crate::state::Ground;
use crate::sweep::{AT_HAND, Hit, SKIN, widest};

/// How fast a body slips sideways off a steep face with the ground just beneath, in m/s.
const SLIP_SPEED: f64 = 1.0;

/// A stride leaves a steep face if it draws away by more than this share of its length.
const LEAVING: f64 = 0.1;

/// A body that is this far short of a lip, in metres, was stopped by it: more than a sweep may sink into a face.
const NEARLY_OVER: f64 = 5e-4;

impl Motor<'_> {
    /// Keeps the body on the ground after a stride, which `is_free` if nothing was near its end.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        simd: impl Simd,
        start: &Start,
        walk: &mut Walk,
        is_free: bool,
    ) {
        if self.may_rest()
            && let Some(hit) = self.space.near.drop_on_open(simd, &self.round_bottom())
            && self.rest_on(&hit, start, walk, is_free)
        {
            return;
        }
        self.settle_off_open(&{ *start }, walk, is_free);
    }

    #[inline(never)]
    fn settle_off_open(&mut self, start: &Start, walk: &mut Walk, is_free: bool) {
        widest!(self.space.near.level, simd => {
            if self.may_rest()
                && let Some(hit) = self.space.near.drop_on_face(simd, &self.round_bottom())
                && self.rest_on(&hit, start, walk, is_free)
            {
                if self.space.near.wants_survey() {
                    self.space.near.survey(&self.capsule(SKIN));
                }
                return;
            }
            self.settle_by_search(start, walk, is_free);
        })
    }

    #[inline(always)]
    fn may_rest(&self) -> bool {
        self.limits.outline.is_capsule() && self.state.ground.is_some_and(|ground| !ground.mounting)
    }

    /// How far below it a body keeps to the ground.
    fn longest_drop(&self) -> f64 {
        let (most, hover) =
            (self.tuning.step.max_height, self.state.ground.map_or(0.0, |it| it.hover));
        let held = if hover > 0.0 { hover.min(most + self.limits.reach) } else { 0.0 };
        // However low the dial, a body keeps to ground that its skin all but touches.
        most.max(SKIN) + held + HEIGHT_TOLERANCE
    }

    /// Stands the body on smooth ground that is `drop` below it.
    #[inline(always)]
    fn sink_onto(&mut self, hit: &Hit, drop: f64, start: &Start) {
        if drop <= NO_LENGTH {
            self.set_ground(hit, hit.normal, 0.0);
        } else {
            self.stand_on(&Footing::resting(hit, drop), start.most_drop());
        }
    }

    /// Ends a stride on a face that is at hand, if that is ground.
    #[inline(always)]
    fn rest_on(&mut self, hit: &Hit, start: &Start, walk: &mut Walk, is_free: bool) -> bool {
        let drop = hit.fraction * AT_HAND;
        if !self.is_walkable(hit.normal) || drop > SKIN && drop > self.longest_drop() {
            return false;
        }
        self.sink_onto(hit, drop, start);
        if is_free {
            self.note_clear();
        }
        self.end_stride(start, walk, Some(hit));
        true
    }

    #[inline(never)]
    fn settle_by_search(&mut self, start: &Start, walk: &mut Walk, is_free: bool) {
        let Some(Ground { mounting, .. }) = self.state.ground else {
            return self.end_stride(start, walk, None);
        };
        let (step, slope) = (self.longest_drop(), start.length() * self.limits.tan_slope + SKIN);
        let mut ground = None;
        let drop = self.drop_to_ground(step + slope + self.limits.reach, &mut ground);
        match &ground {
            Some(hit) if !mounting && drop <= step && self.is_smooth_ground(hit) => {
                self.sink_onto(hit, drop, start);
                if is_free {
                    self.note_clear();
                }
            }
            _ => ground = self.settle_on_rough(start, ground, step, slope),
        }
        self.end_stride(start, walk, ground.as_ref());
    }

    /// The same on lips and steep faces, and over drops. `first` is what the bottom meets first.
    #[inline(never)]
    fn settle_on_rough(
        &mut self,
        start: &Start,
        first: Option<Hit>,
        step: f64,
        slope: f64,
    ) -> Option<Hit> {
        let (length, most_drop, ground) = (start.length(), start.most_drop(), self.state.ground?);
        let (moved, up) = (self.state.position - start.feet, self.state.up);
        let depth = step + slope + self.limits.reach;
        // A flat bottom that has been lifted is over its step before it is far enough on to be held by it.
        if ground.mounting
            && self.limits.outline.is_flat()
            && let Some(hit) = self.space.cast(
                self.bottom_at(self.state.position),
                up * -depth,
                0.0,
                self.space.blocking,
            )
            && first.is_none_or(|first| (first.fraction - hit.fraction) * depth > HEIGHT_TOLERANCE)
        {
            return Some(hit);
        }
        // A round one that was lifted at the very end of its stride can just miss the lip.
        if ground.mounting
            && first
                .is_some_and(|first| !first.on_edge && first.fraction * depth > HEIGHT_TOLERANCE)
            && !self.limits.outline.is_flat()
            && let Some(ahead) = heading(moved, up)
            && let Some(hit) = self.drop_bottom(self.state.position + ahead * NEARLY_OVER, depth)
            && hit.on_edge
            && flatten(hit.point - self.state.position, up).dot(ahead) > 0.0
        {
            return Some(hit);
        }
        // A bevel or a rounded nose comes under the body before the top does, and must not draw it down.
        if let Some(hit) = first.filter(|hit| {
            ground.mounting && flatten(hit.point - self.state.position, up).dot(moved) > 0.0
        }) && self
            .footing_on(&hit, self.state.position, hit.fraction * depth, slope)
            .is_none_or(|footing| footing.drop > HEIGHT_TOLERANCE && ground.normal == up)
        {
            return Some(hit);
        }
        let found = first.and_then(|first| {
            // A body that walks away from a steep face comes down it at its own pace.
            let leaving = first.normal.dot(flatten(moved, up)) > LEAVING * length;
            let aside = if leaving { 0.0 } else { length.max(SLIP_SPEED * self.dt) };
            // A body that a ceiling holds low still stands on its lip.
            let up = slope - ground.hover.min(0.0);
            self.seek_footing_from(&first, Leeway { down: step + slope, up, aside })
        });
        // Only a slope, left or reached, explains a drop of more than a step.
        let within = |footing: &Footing| {
            footing.drop <= step
                || footing.drop
                    <= step
                        + length
                            * (self.gradient(footing.normal).length()
                                + self.gradient(ground.normal).length())
        };
        let mut footing = found.filter(within);
        // A lip that is being left holds the body up, but never draws it higher.
        if let Some(footing) = footing.as_mut().filter(|footing| footing.drop < 0.0)
            && flatten(footing.hit.point - self.state.position, up).dot(moved) < 0.0
        {
            footing.drop = 0.0;
        }
        match &footing {
            Some(footing) => self.stand_on(footing, most_drop),
            None => {
                self.state.velocity = self.along_ground(flatten(self.state.velocity, up));
                self.walk_off();
            }
        }
        footing.map(|footing| footing.hit)
    }
}
