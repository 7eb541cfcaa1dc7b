//! Moving along the ground, stride by stride.

use glam::DVec3;

use super::Motor;
use super::ramp::LEAST_STEP;
use crate::math::{along_plane, flatten, gradient};
use crate::state::Ground;
use crate::sweep::{Hit, widest};

/// Beyond this many strides in a tick they grow longer instead.
const MAX_STRIDES: f64 = 64.0;

/// The body sinks at least this many times as fast as it walks, which clears a descent of 63°.
const DESCENT: f64 = 2.0;

/// A walk, which may be cut into equal strides.
pub(super) struct Walk {
    /// Where the body began, how far above that it was drawn, and how far it still had to sink.
    from: DVec3,
    offset: f64,
    hover: f64,
    /// The height of the last step taken, up or down.
    step: f64,
    /// Whether the stride under way is the last.
    ends: bool,
}

/// Where a stride began and the ground there, the square of its length, and how far the body is to sink in it.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub feet: DVec3,
    normal: DVec3,
    hover: f64,
    squared: f64,
    sink: f64,
}

impl Start {
    /// Most strides never need it.
    #[inline(always)]
    pub(super) fn length(&self) -> f64 {
        self.squared.sqrt()
    }

    #[inline(always)]
    pub(super) fn most_drop(&self) -> f64 {
        self.sink.max(DESCENT * self.length())
    }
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
            let squared = motion.length_squared();
            let Some(Ground { hover, normal, .. }) = self.state.ground else { return self.slide(motion) };
            let mut short = self.start_walk(hover);
            let walk = match long {
                Some(long) => long,
                None if squared <= self.limits.stride * self.limits.stride => &mut short,
                None => return self.take_strides(motion, sink, &mut short),
            };
            let start = Start { feet: self.state.position, normal, hover, squared, sink };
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
    pub(super) fn end_stride(&mut self, start: &Start, walk: &mut Walk, ground: Option<&Hit>) {
        if let Some(now) = &self.state.ground {
            let rise = start.hover - now.hover - self.height_of(start.feet);
            let slopes =
                || self.gradient(start.normal).length().max(self.gradient(now.normal).length());
            if rise.abs() > LEAST_STEP && rise.abs() > LEAST_STEP + slopes() * start.length() {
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
}
