//! Moving along the ground: over slopes, up steps, along walls and down stairs.

use fearless_simd::Simd;
use glam::DVec3;
use traceur_names::Reason;

use super::footing::{Footing, Leeway};
use super::limits::{CEILING, UPRIGHT};
use super::ramp::LEAST_STEP;
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{along_plane, direction, flatten, gradient, heading};
use crate::state::Ground;
use crate::sweep::{AT_HAND, Hit, Near, SKIN, Stride, widest};
use crate::tuning::BodyShape;

/// Beyond this many strides in a tick they grow longer instead.
const MAX_STRIDES: f64 = 64.0;

/// The body sinks at least this many times as fast as it walks, which clears a descent of 63°.
const DESCENT: f64 = 2.0;

/// How fast a body slips sideways off a steep face with the ground just beneath, in m/s.
const SLIP_SPEED: f64 = 1.0;

/// A stride leaves a steep face if it draws away by more than this share of its length.
const LEAVING: f64 = 0.1;

/// Less of a stride than this, in metres, would not carry the body onto a step.
const LEAST_STRIDE: f64 = 1e-7;

/// A duck that gains less than this, in metres, has not found a way under.
const LEAST_GAIN: f64 = 5e-4;

/// A body that is this far short of a lip, in metres, was stopped by it: more than a sweep may sink into a face.
const NEARLY_OVER: f64 = 5e-4;

/// A box that has stepped aside this often in one stride is going to and fro.
const MAX_SIDESTEPS: u32 = 3;

/// A walk, which may be cut into equal strides.
struct Walk {
    /// Where the body began, how far above that it was drawn, and how far it still had to sink.
    from: DVec3,
    offset: f64,
    hover: f64,
    /// The height of the last step taken, up or down.
    step: f64,
    /// Whether the stride under way is the last.
    ends: bool,
}

/// Where a stride began and the ground there, its length, and how far the body may sink in it.
#[derive(Clone, Copy)]
struct Start {
    feet: DVec3,
    normal: DVec3,
    hover: f64,
    length: f64,
    most_drop: f64,
}

impl Motor<'_> {
    /// Moves a grounded body by `motion`, as seen from above: it follows slopes, takes steps, slides
    /// along walls and keeps to the ground. Walls take away the velocity that goes into them. Past an
    /// edge the body leaves the ground; one that is already off it slides.
    #[inline]
    pub fn walk(&mut self, motion: DVec3) {
        self.walk_sinking(motion, self.tuning.step.snap_speed * self.dt);
    }

    /// The same, sinking toward lower ground by `sink`, or by more if the walk is long.
    #[inline]
    pub(super) fn walk_sinking(&mut self, motion: DVec3, sink: f64) {
        self.take_stride(&motion, sink, None);
    }

    #[inline(always)]
    fn start_walk(&self, hover: f64) -> Walk {
        Walk {
            from: self.state.position,
            offset: self.state.visual_offset,
            hover,
            step: 0.0,
            ends: true,
        }
    }

    /// Takes one stride of a `long` walk, or else a whole walk.
    #[inline(never)]
    fn take_stride(&mut self, motion: &DVec3, sink: f64, long: Option<&mut Walk>) {
        widest!(self.space.near.level, simd => {
            let motion = self.in_plane(flatten(*motion, self.state.up));
            let length = motion.length();
            let Some(Ground { hover, normal, .. }) = self.state.ground else { return self.slide(motion) };
            let mut short = self.start_walk(hover);
            let walk = match long {
                Some(long) => long,
                None if length <= self.limits.stride => &mut short,
                None => return self.take_strides(motion, sink, &mut short),
            };
            let most_drop = if sink > DESCENT * length { sink } else { DESCENT * length };
            let start = Start { feet: self.state.position, normal, hover, length, most_drop };
            let is_free = self.stride(simd, motion, true);
            self.settle(simd, &start, walk, is_free);
        })
    }

    #[inline(never)]
    fn take_strides(&mut self, motion: DVec3, sink: f64, walk: &mut Walk) {
        let strides = (motion.length() / self.limits.stride).ceil().min(MAX_STRIDES);
        for done in (0..strides as u32).map(f64::from) {
            if self.state.ground.is_none() {
                return self.slide(motion * (1.0 - done / strides));
            }
            walk.ends = done + 1.0 == strides;
            self.take_stride(&(motion / strides), sink / strides, Some(walk));
        }
    }

    /// Notes any step that a stride has taken. After the last, it draws the ramp and stands on the `ground`.
    #[inline(always)]
    fn end_stride(&mut self, start: &Start, walk: &mut Walk, ground: Option<&Hit>) {
        if let Some(now) = &self.state.ground {
            let rise = start.hover - now.hover - self.height_of(start.feet);
            let slopes =
                || self.gradient(start.normal).length().max(self.gradient(now.normal).length());
            if rise.abs() > LEAST_STEP && rise.abs() > LEAST_STEP + slopes() * start.length {
                walk.step = rise;
            }
        }
        if !walk.ends {
            return;
        }
        if walk.step != 0.0 || self.last_ramp > 0.0 {
            self.draw_ramp(walk.from, walk.offset, walk.hover, walk.step);
        }
        if let Some(hit) = ground {
            self.state.velocity = self.along_ground(flatten(self.state.velocity, self.state.up));
            self.put_weight_on(hit);
        }
    }

    /// A level vector, raised or lowered into the plane of the ground. Its heading stays.
    #[inline(always)]
    pub(crate) fn along_ground(&self, level: DVec3) -> DVec3 {
        match self.state.ground {
            Some(ground) => along_plane(level, ground.normal, self.state.up, self.limits.cos_slope),
            None => level,
        }
    }

    #[inline]
    pub(super) fn gradient(&self, normal: DVec3) -> DVec3 {
        gradient(normal, self.state.up, self.limits.cos_slope)
    }

    pub(super) fn advance_along_ground(&mut self, level: DVec3) -> Option<Hit> {
        self.advance_near(self.along_ground(self.in_plane(level)), None)
    }

    /// The same, beside a surface with this normal. Says too whether nothing was near its way.
    #[inline(never)]
    fn advance_beside(&mut self, level: DVec3, normal: DVec3) -> (Option<Hit>, bool) {
        let (motion, mut near) = (self.along_ground(self.in_plane(level)), None);
        if self.limits.outline.is_capsule() {
            let body = self.capsule(SKIN);
            let stride = widest!(self.space.near.level, simd => self.space.near.try_stride::<_, true>(simd, &body, motion, normal));
            let Stride::Close(close) = stride else {
                self.shift(motion);
                return (None, true);
            };
            near = close;
        }
        (self.advance_near(motion, near), false)
    }

    #[inline(never)]
    fn advance_near(&mut self, motion: DVec3, near: Option<Near>) -> Option<Hit> {
        let hit = match self.limits.outline.is_capsule() {
            true => self.space.finish_stride(self.capsule(SKIN), motion, self.graze, near),
            false => self.space.cast(
                self.body_at(self.state.position).grown(SKIN),
                motion,
                self.graze,
                self.space.blocking,
            ),
        };
        self.shift(hit.as_ref().map_or(motion, |hit| motion * hit.fraction));
        hit
    }

    /// Out of line, so that the walk has the only copy of its own.
    #[inline(never)]
    pub(super) fn plain_stride(&mut self, motion: DVec3) {
        widest!(self.space.near.level, simd => self.stride(simd, motion, false));
    }

    /// Says whether nothing was near the last leg of its way.
    #[inline(always)]
    fn stride(&mut self, simd: impl Simd, motion: DVec3, may_wriggle: bool) -> bool {
        let (along, mut near) = (self.along_ground(motion), None);
        if self.limits.outline.is_capsule() {
            let normal = self.state.ground.map_or(self.state.up, |ground| ground.normal);
            let Stride::Close(close) =
                self.space.near.try_stride::<_, false>(simd, &self.capsule(SKIN), along, normal)
            else {
                self.shift(along);
                return true;
            };
            near = close;
        }
        self.advance_near(along, near).is_some_and(|hit| self.stride_on(&hit, motion, may_wriggle))
    }

    /// The rest of a stride that has met something.
    #[inline(never)]
    fn stride_on(&mut self, first: &Hit, motion: DVec3, may_wriggle: bool) -> bool {
        let (mut slide, velocity, mut overhang) =
            (self.start_slide(motion), self.state.velocity, None);
        let (mut ducked_at, mut met_edge, mut sidesteps) = (f64::INFINITY, false, 0);
        let (mut beside, mut is_free) = (None, false);
        while let Some(hit) = slide.next(|left| {
            let Some(normal) = beside else { return Some(*first) };
            let hit;
            (hit, is_free) = self.advance_beside(left, normal);
            hit
        }) {
            if hit.fraction > 0.0 && slide.left.length_squared() < LEAST_STRIDE * LEAST_STRIDE {
                return false;
            }
            beside = Some(hit.normal);
            if self.go_over(&hit, slide.left) {
                continue;
            }
            let up = self.state.up;
            // A ceiling that the last duck did not get the body any further under is a wall.
            let may_duck = ducked_at - slide.wanted.length() > LEAST_GAIN;
            if may_duck && hit.normal.dot(up) < -CEILING && self.duck(&hit, slide.left, false) {
                ducked_at = slide.wanted.length();
                continue;
            }
            if self.limits.outline.shape == BodyShape::Box
                && !self.is_confined
                && sidesteps < MAX_SIDESTEPS
                && self.sidestep(&hit, &mut slide)
            {
                sidesteps += 1;
                continue;
            }
            // The wall as the ground plane cuts it, so that sliding neither lifts nor buries the body.
            let gradient =
                self.state.ground.map_or(DVec3::ZERO, |ground| self.gradient(ground.normal));
            let Some(wall) = direction(flatten(hit.normal, up) + gradient * hit.normal.dot(up))
            else {
                return false;
            };
            slide.turn(wall);
            met_edge |= hit.on_edge;
            if met_edge && may_wriggle && self.limits.outline.turns() && self.wriggle(&slide) {
                self.state.velocity = velocity;
                return false;
            }
            // Walls that barely overhang are ducked only where they close on the body together.
            overhang = Some(hit).filter(|hit| hit.normal.dot(up) < -UPRIGHT).or(overhang);
            if let Some(overhang) = &overhang
                && may_duck
                && slide.left == DVec3::ZERO
                && slide.planes.len() > 1
                && self.duck(overhang, slide.wanted, true)
            {
                ducked_at = slide.wanted.length();
                slide.start_over();
                self.state.velocity = velocity;
                continue;
            }
            let (velocity, retreat) = (flatten(velocity, up), self.press_on(&hit));
            // A wall that gives way is followed at its own speed.
            let follow = retreat.min(-velocity.dot(wall)).max(0.0);
            self.state.velocity = slide.planes.clip(velocity) - wall * follow;
        }
        is_free
    }

    /// Makes what was met the ground, if it is a slope or a step.
    fn go_over(&mut self, hit: &Hit, motion: DVec3) -> bool {
        if hit.is_character {
            return false;
        }
        let is_held_low = self.state.ground.is_some_and(|ground| ground.hover < 0.0);
        if is_held_low && hit.normal.dot(self.state.up) > UPRIGHT && self.rise_further(hit) {
            return true;
        }
        if !self.is_smooth_ground(hit) {
            let step = self.probe_step(hit);
            if !step.is_ok_and(|step| self.is_tread(&step.hit))
                && let Some(slope) = self.rough_ground(hit)
            {
                self.clear_bump(hit, slope, motion);
                return true;
            }
            match step {
                Ok(step) => {
                    self.step_onto(&step);
                    return true;
                }
                Err(refusal)
                    if refusal.reason == Reason::TooTall || !self.is_walkable(hit.normal) =>
                {
                    return false;
                }
                // Too cramped to be lifted onto, but low enough to roll over.
                Err(_) => {}
            }
        }
        self.set_ground(hit, hit.normal, 0.0);
        true
    }

    /// Keeps the body on the ground after a stride, which `is_free` if nothing was near its end.
    #[inline(always)]
    fn settle(&mut self, simd: impl Simd, start: &Start, walk: &mut Walk, is_free: bool) {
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

    /// Ends a stride on a face that is at hand, if that is ground.
    #[inline(always)]
    fn rest_on(&mut self, hit: &Hit, start: &Start, walk: &mut Walk, is_free: bool) -> bool {
        let drop = hit.fraction * AT_HAND;
        if !self.is_walkable(hit.normal) || drop > SKIN && drop > self.longest_drop() {
            return false;
        }
        self.sink_onto(hit, drop, start.most_drop);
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
        let (step, slope) = (self.longest_drop(), start.length * self.limits.tan_slope + SKIN);
        let mut ground = None;
        let drop = self.drop_to_ground(step + slope + self.limits.reach, &mut ground);
        match &ground {
            Some(hit) if !mounting && drop <= step && self.is_smooth_ground(hit) => {
                self.sink_onto(hit, drop, start.most_drop);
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
        let (&Start { feet, length, most_drop, .. }, ground) = (start, self.state.ground?);
        let (moved, up) = (self.state.position - feet, self.state.up);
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

    /// Moves the body over smooth ground until it meets anything else.
    pub(crate) fn walk_up_to(&mut self, motion: DVec3) -> Option<Hit> {
        let mut slide = self.start_slide(motion);
        while let Some(hit) = slide.next(|left| self.advance_along_ground(left)) {
            if !self.is_smooth_ground(&hit) {
                return Some(hit);
            }
            self.set_ground(&hit, hit.normal, 0.0);
        }
        None
    }
}
