//! Passing over what lies behind a plane that the body moves along: the ground, or a wall that it has just met. No sweep
//! would meet any of that, so it only saves the exact test.

use glam::DVec3;

use super::frames::Places;
use super::{Capsule, Neighbourhood};
use crate::world::cluster::set_lanes;

/// What stands out of the plane by no more than this, in metres, is behind it.
const BEHIND: f64 = 1e-8;

/// That can turn a contact by so little, that a way whose squared length is less than this many radii (in metres) stays
/// within its slack.
const SHORT: f64 = 0.25;

/// A plane that a body never crosses on its way.
pub(super) struct Screen {
    start: DVec3,
    normal: DVec3,
    /// From the start of the body's axis.
    height: f64,
}

impl Screen {
    #[inline(always)]
    pub(super) fn new(body: &Capsule, motion: DVec3, normal: DVec3) -> Option<Self> {
        let below = |way: DVec3| 0.5 * (way.dot(normal) - way.dot(normal).abs());
        let height = below(motion) + below(body.axis) - body.radius + BEHIND;
        (motion.length_squared() < SHORT * body.radius).then_some(Self {
            start: body.start,
            normal,
            height,
        })
    }

    #[inline(always)]
    fn hides(&self, center: DVec3, reach: f64) -> bool {
        (center - self.start).dot(self.normal) + reach <= self.height
    }
}

impl Neighbourhood {
    /// Those of these triangles of the patch that the screen does not hide.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn triangles_before(&self, screen: &Screen, mut bits: u64) -> u64 {
        for at in set_lanes(bits) {
            let ([a, b, c], rounding) = (self.patch.primitives[at].corners, self.thickest);
            let is_hidden =
                screen.hides(a, rounding) & screen.hides(b, rounding) & screen.hides(c, rounding);
            bits ^= u64::from(is_hidden) << at;
        }
        bits
    }

    /// The same for parts.
    #[inline(always)]
    pub(super) fn parts_before(&self, screen: &Screen, places: Places) -> Places {
        let mut kept = 0;
        for (at, part) in places.of(&self.found.parts) {
            let reach = part.half().map(|half| part.own(screen.normal).abs().dot(half));
            let is_hidden = reach.is_some_and(|reach| screen.hides(part.pose.position, reach));
            kept |= u64::from(!is_hidden) << (at as usize % Places::APART);
        }
        Places(kept)
    }
}
