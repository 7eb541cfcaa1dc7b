//! The one collide-and-slide loop. Walks, flights, rides and pushes differ only in what they sweep
//! and in what they make of each hit.

use glam::DVec3;

use super::planes::Planes;
use crate::sweep::Hit;

/// The most surfaces that one slide turns at. A corner needs three.
const MAX_TURNS: usize = 8;

pub(super) struct Slide {
    /// The surfaces turned at so far.
    pub planes: Planes,
    /// What is left of the motion that was asked for, and the part of that which those surfaces allow.
    pub wanted: DVec3,
    pub left: DVec3,
    sweeps: usize,
}

impl Slide {
    #[inline]
    pub(super) fn new(motion: DVec3) -> Self {
        Self { planes: Planes::new(), wanted: motion, left: motion, sweeps: 0 }
    }

    /// Has what is left swept, and gives what stopped it. `None` ends the slide.
    #[inline(always)]
    pub(super) fn next(&mut self, sweep: impl FnOnce(DVec3) -> Option<Hit>) -> Option<Hit> {
        self.sweeps += 1;
        let hit = if self.sweeps <= MAX_TURNS { sweep(self.left)? } else { return None };
        self.wanted *= 1.0 - hit.fraction;
        self.left *= 1.0 - hit.fraction;
        Some(hit)
    }

    /// Forgets the surfaces, which the body has got clear of.
    pub(super) fn start_over(&mut self) {
        self.planes.clear();
        self.left = self.planes.clip(self.wanted);
    }

    /// Goes on along a surface.
    pub(super) fn turn(&mut self, normal: DVec3) {
        self.turn_toward(self.wanted, normal);
    }

    /// The same, with a new motion in place of what was left.
    pub(super) fn turn_toward(&mut self, wanted: DVec3, normal: DVec3) {
        self.planes.add(normal, 0.0);
        (self.wanted, self.left) = (wanted, self.planes.clip(wanted));
    }
}
