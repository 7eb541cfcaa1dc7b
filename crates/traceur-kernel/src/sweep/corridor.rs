//! What a patch holds on ground that is too dense for all that is round the body: only what is near its next few strides.

use glam::DVec3;

use super::cull::ROUNDING;
use super::swept::Swept;
use super::{AT_HAND, Capsule};
use crate::world::Aabb;
use crate::world::cluster::TINY;

/// How far the body can stray from the middle of a corridor, in metres: a drop to the ground, and what rolling ground adds.
const LEEWAY: f64 = 0.5 * AT_HAND + 0.012;

/// It is so many strides long, but no more than `LONGEST` metres: a longer one has more to sift, and is seldom kept to.
const STRIDES: f64 = 8.0;
const LONGEST: f64 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corridor {
    pub way: Swept<Capsule>,
    /// One over the square of its length.
    per_square: f64,
}

impl Corridor {
    /// The one that a stride leads into, over ground with this normal, as far as that is within the region.
    pub(super) fn ahead_of(stride: &Swept<Capsule>, normal: DVec3, region: &Aabb) -> Option<Self> {
        let Capsule { start, axis, radius } = stride.volume;
        let volume =
            Capsule { start: start - normal * (0.5 * AT_HAND), axis, radius: radius + LEEWAY };
        let longest = (LONGEST / stride.motion.length()).clamp(1.0, STRIDES);
        let ways = [longest, 0.5 * (longest + 1.0), 1.0].map(|strides| Swept {
            volume,
            motion: stride.motion * strides,
            slack: 0.0,
        });
        let way = ways.into_iter().find(|way| region.contains(&way.bounds()))?;
        Some(Self { way, per_square: (way.motion.length_squared() + TINY).recip() })
    }

    /// Whether the way of that body, or of its round bottom, lies within it.
    #[inline(never)]
    pub(super) fn holds(&self, capsule: &Capsule, motion: DVec3) -> bool {
        let Swept { volume, motion: length, .. } = &self.way;
        let (start, room) =
            (capsule.start - volume.start, volume.radius - capsule.radius - ROUNDING);
        let is_inside = |at: DVec3| {
            let share = (at.dot(*length) * self.per_square).clamp(0.0, 1.0);
            at.distance_squared(length * share) < room * room.abs()
        };
        (capsule.axis == volume.axis || capsule.axis == DVec3::ZERO)
            && is_inside(start)
            && is_inside(start + motion)
    }
}
