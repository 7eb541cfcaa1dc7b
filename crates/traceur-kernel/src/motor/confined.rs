//! Keeping the body in a plane, as a side-scroller does. Every motion is laid into the plane before it is
//! swept, and every surface is met as the line in which the plane cuts it.

use glam::DVec3;

use super::planes::Planes;
use super::slide::Slide;
use super::{Limits, Motor};
use crate::math::{direction, flatten, heading};

impl Limits {
    /// Gravity as it pulls within the plane, so that up lies in that. One that has no such part stays as it is.
    #[inline(always)]
    pub(crate) fn gravity_in_plane(&self, gravity: DVec3) -> DVec3 {
        let within = self.plane.map(|normal| flatten(gravity, normal));
        within.filter(|&within| direction(within).is_some()).unwrap_or(gravity)
    }
}

impl Motor<'_> {
    /// The unit normal of the plane that the body keeps to, if it has one.
    #[inline(always)]
    pub fn plane(&self) -> Option<DVec3> {
        if self.is_confined { self.upright_plane() } else { None }
    }

    #[cold]
    fn upright_plane(&self) -> Option<DVec3> {
        heading(self.limits.plane?, self.state.up)
    }

    /// The part of a motion or a velocity that the body's plane allows.
    #[inline(always)]
    pub fn in_plane(&self, vector: DVec3) -> DVec3 {
        self.plane().map_or(vector, |normal| flatten(vector, normal))
    }

    #[inline]
    pub(super) fn planes<const MOST: usize>(&self) -> Planes<MOST> {
        Planes::within(self.plane())
    }

    /// A slide of the body itself.
    #[inline]
    pub(super) fn start_slide(&self, motion: DVec3) -> Slide {
        let mut slide = Slide::new(self.in_plane(motion));
        slide.planes = self.planes();
        slide
    }

    #[cold]
    pub(crate) fn confine_velocity(&mut self) {
        (self.state.velocity, self.state.carry) =
            (self.in_plane(self.state.velocity), self.in_plane(self.state.carry));
    }
}
