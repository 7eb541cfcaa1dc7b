//! Quick answers to whether a capsule touches a part, for the many times when it plainly does or plainly does not.

use glam::DVec3;
use traceur_names::BodyId;

use super::{Capsule, Filter, Space, Volume};
use crate::math::nearest_on_segment;
use crate::world::{Aabb, Part};

/// More than any rounding, in metres, so that a quick answer is never other than the exact one.
const SURE: f64 = 1e-5;

impl Part {
    /// Whether a capsule overlaps it, if that is plain.
    #[inline(always)]
    pub(crate) fn touches(&self, capsule: &Capsule) -> Option<bool> {
        if self.bounds.intersects(&capsule.bounds()) {
            self.touches_closely(capsule)
        } else {
            Some(false)
        }
    }

    /// Whether that is not ruled out.
    #[inline(always)]
    pub(crate) fn may_touch(&self, capsule: &Capsule) -> bool {
        self.bounds.intersects(&capsule.bounds()) && self.may_touch_closely(capsule)
    }

    /// The same, for a capsule that is within its bounds.
    #[inline(always)]
    pub(crate) fn may_touch_closely(&self, capsule: &Capsule) -> bool {
        self.half().is_none_or(|half| self.seen_near(half, capsule).is_some())
    }

    /// Whether it is a box that the start of a capsule is well within reach of.
    #[inline(always)]
    pub(crate) fn touches_start(&self, capsule: &Capsule) -> bool {
        let gap = |half: DVec3| {
            (self.own(capsule.start - self.pose.position).abs() - half).max(DVec3::ZERO)
        };
        let within = capsule.radius - SURE;
        self.half().is_some_and(|half| gap(half).length_squared() < within * within.abs())
    }

    /// The start and the axis of a capsule in a box's own space, unless it is plainly clear of that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn seen_near(&self, half: DVec3, capsule: &Capsule) -> Option<[DVec3; 2]> {
        let (start, axis) = (self.own(capsule.start - self.pose.position), self.own(capsule.axis));
        let core = Aabb::new(start, start + axis);
        let (gap, reach) =
            ((core.min - half).max(-half - core.max).max(DVec3::ZERO), capsule.radius + SURE);
        (gap.length_squared() <= reach * reach).then_some([start, axis])
    }

    #[inline(never)]
    fn touches_closely(&self, capsule: &Capsule) -> Option<bool> {
        let half = self.half()?;
        let Some([start, axis]) = self.seen_near(half, capsule) else { return Some(false) };
        let (near, within) = (nearest_on_segment(start, axis, DVec3::ZERO), capsule.radius - SURE);
        (within > 0.0 && (near.abs() - half).max(DVec3::ZERO).length_squared() < within * within)
            .then_some(true)
    }
}

impl Volume {
    /// A capsule that holds it.
    #[inline(always)]
    pub(crate) fn hull(&self) -> Capsule {
        let beyond =
            self.form.as_ref().map_or(0.0, |form| form.spread[0] + form.spread[1] + self.radius);
        self.capsule().grown(beyond)
    }
}

impl Space<'_> {
    /// Whether a volume overlaps a body, whatever that is.
    pub(crate) fn touches(&mut self, volume: &Volume, body: BodyId) -> bool {
        let capsule = volume.capsule();
        let is_plain = volume.form.is_none()
            && self.near.ignored.is_empty()
            && self.near.region.contains(&capsule.bounds());
        let mut answer = is_plain.then_some(false);
        for part in self
            .near
            .parts()
            .iter()
            .filter(|part| is_plain && part.id == body && !part.is_character())
        {
            match part.touches(&capsule) {
                Some(true) => return true,
                Some(false) => {}
                None => answer = None,
            }
        }
        answer.unwrap_or_else(|| self.deepest(*volume, Filter::Only(body)).is_some())
    }
}
