//! How far back a camera can go.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Capsule, Hit, SKIN, Space};

/// The most slivers looked past. More than these make a fence.
const MOST_SLIVERS: usize = 4;

/// The most surfaces that the camera slides along in one frame.
const MOST_SLIDES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Boom {
    /// Its fixed end, which is clear of everything.
    pub pivot: DVec3,
    pub way: DVec3,
    pub up: DVec3,
    pub radius: f64,
}

impl Boom {
    fn ball(&self, length: f64, margin: f64) -> Capsule {
        Capsule::sphere(self.pivot + self.way * length, self.radius + margin)
    }

    /// The length up to the first thing that is wider than a sliver.
    pub(crate) fn room(&self, longest: f64, sliver: f64, space: &mut Space<'_>) -> f64 {
        let mut start = 0.0;
        for passed in 0.. {
            let hit = space.sweep(self.ball(start, SKIN), self.way * (longest - start));
            let Some(hit) = hit else { break };
            let length = start + hit.fraction * (longest - start);
            let beyond = length + 2.0 * (self.radius + SKIN) + sliver;
            if passed == MOST_SLIVERS || !self.is_sliver(&hit, sliver, space) {
                return length;
            }
            // Nothing wide may hide in the stretch that is skipped.
            let skipped = space.ray(self.ball(length, 0.0).start, self.way * (beyond - length));
            if skipped.is_some_and(|hit| !self.is_sliver(&hit, sliver, space))
                || space.overlap(self.ball(beyond, 0.0)).is_some()
            {
                return length;
            }
            if beyond >= longest {
                break;
            }
            start = beyond;
        }
        longest
    }

    /// Whether there is open space behind what was met, and on two opposite sides of it.
    fn is_sliver(&self, hit: &Hit, width: f64, space: &mut Space<'_>) -> bool {
        let across = hit.normal.cross(self.up).normalize_or(self.way.cross(self.up));
        let inside = hit.point - hit.normal * (0.5 * width);
        // These balls just miss a square post of that width, and just reach the face of a wall.
        let mut is_open = |way: DVec3| {
            space.overlap(Capsule::sphere(inside + way * (1.5 * width), 0.7 * width)).is_none()
        };
        let mut sides = [across, across.cross(hit.normal)].into_iter();
        width > 0.0 && is_open(-hit.normal) && sides.any(|side| is_open(side) && is_open(-side))
    }

    /// Where a camera gets to on its way between two places.
    pub(crate) fn slide(&self, mut from: DVec3, to: DVec3, space: &mut Space<'_>) -> DVec3 {
        let mut motion = to - from;
        for _ in 0..MOST_SLIDES {
            let hit = space.sweep(Capsule::sphere(from, self.radius + SKIN), motion);
            let Some(hit) = hit else { return from + motion };
            from += motion * hit.fraction + hit.normal * SKIN;
            motion = flatten(motion * (1.0 - hit.fraction), hit.normal);
        }
        from
    }

    /// Whether a camera at this place is clear of everything, and sees one of these points.
    pub(crate) fn shows(&self, place: DVec3, points: [DVec3; 2], space: &mut Space<'_>) -> bool {
        let camera = Capsule::sphere(place, self.radius);
        space.overlap(camera).is_none()
            && points.into_iter().any(|point| {
                let sight = Capsule::sphere(point, 0.5 * self.radius);
                space.sweep(sight, camera.start - point).is_none()
            })
    }

    /// The place at this length, or the nearest before it that is not in a sliver.
    pub(crate) fn free_place(&self, length: f64, space: &mut Space<'_>) -> DVec3 {
        let mut free = length;
        while free > 0.0 && space.overlap(self.ball(free, 0.0)).is_some() {
            free = (free - self.radius).max(0.0);
        }
        let hit = space.sweep(self.ball(free, SKIN), self.way * (length - free));
        self.ball(free + (length - free) * hit.map_or(1.0, |hit| hit.fraction), 0.0).start
    }
}
