//! The forward half of a stride: over slopes, up steps and along walls.

use fearless_simd::Simd;
use glam::DVec3;
use traceur_names::Reason;

use super::Motor;
use super::limits::{CEILING, UPRIGHT};
use crate::math::{direction, flatten};
use crate::sweep::{Hit, Near, SKIN, Stride, widest};
use crate::tuning::BodyShape;

/// Less of a stride than this, in metres, would not carry the body onto a step.
const LEAST_STRIDE: f64 = 1e-7;

/// A duck that gains less than this, in metres, has not found a way under.
const LEAST_GAIN: f64 = 5e-4;

/// A box that has stepped aside this often in one stride is going to and fro.
const MAX_SIDESTEPS: u32 = 3;

impl Motor<'_> {
    pub(super) fn advance_along_ground(&mut self, level: DVec3) -> Option<Hit> {
        self.advance_near(self.along_ground(self.in_plane(level)), None)
    }

    /// The same, beside a surface with this normal. Says too whether nothing was near its way.
    #[inline(never)]
    fn advance_beside(&mut self, level: DVec3, normal: DVec3) -> (Option<Hit>, bool) {
        let (motion, mut near) = (self.along_ground(self.in_plane(level)), None);
        if self.limits.outline.is_capsule() {
            let body = self.capsule(SKIN);
            let stride = widest!(self.space.near.level, simd => {
                self.space.near.try_stride::<_, true>(simd, &body, motion, normal)
            });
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
    pub(super) fn stride(&mut self, simd: impl Simd, motion: DVec3, may_wriggle: bool) -> bool {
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
