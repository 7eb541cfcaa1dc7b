//! A box, a cylinder or a long capsule in its own space, which is how the kernels take them.

use fearless_simd::prelude::*;
use glam::{DMat3, DVec3};

use super::Capsule;
use super::lanes::{Real, Vector};
use super::volume::Form;
use crate::tuning::BodyShape;
use crate::world::Aabb;

/// A box of `half`, with a cube, a cylinder or a ball of `radius` swept over it. Its own Y is up, and Z is ahead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prism {
    pub center: DVec3,
    pub axes: DMat3,
    pub half: DVec3,
    pub radius: f64,
    pub shape: BodyShape,
}

impl Prism {
    #[inline(always)]
    pub(super) fn new(capsule: &Capsule, form: &Form) -> Self {
        Self {
            center: capsule.start + capsule.axis * 0.5,
            axes: DMat3::from_cols(form.up.cross(form.front), form.up, form.front),
            half: DVec3::new(form.spread[0], 0.5 * capsule.axis.dot(form.up).abs(), form.spread[1]),
            radius: capsule.radius,
            shape: form.shape,
        }
    }

    #[inline(always)]
    pub(super) fn own(&self, direction: DVec3) -> DVec3 {
        self.axes.transpose() * direction
    }

    /// How far it reaches from its centre along a unit direction of the world.
    #[inline(always)]
    pub(super) fn reach(&self, along: DVec3) -> f64 {
        let own = self.own(along).abs();
        let unit = match self.shape {
            BodyShape::Capsule => 1.0,
            BodyShape::Box => own.element_sum(),
            BodyShape::Cylinder => own.y + own.with_y(0.0).length(),
        };
        self.half.dot(own) + self.radius * unit
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        let [x, y, z] = [self.axes.x_axis, self.axes.y_axis, self.axes.z_axis].map(DVec3::abs);
        let unit = match self.shape {
            BodyShape::Capsule => DVec3::ONE,
            BodyShape::Box => x + y + z,
            BodyShape::Cylinder => y + (x * x + z * z).map(f64::sqrt),
        };
        let half = x * self.half.x + y * self.half.y + z * self.half.z + unit * self.radius;
        Aabb { min: self.center - half, max: self.center + half }
    }

    /// How far its surface is from its core: all that is not rounded.
    #[inline(always)]
    pub(super) fn rounding(&self) -> f64 {
        if self.shape == BodyShape::Capsule { self.radius } else { 0.0 }
    }

    /// The box that its core is, or that a cylinder's disc is swept over.
    #[inline(always)]
    pub(super) fn core(&self) -> DVec3 {
        match self.shape {
            BodyShape::Capsule => self.half,
            BodyShape::Box => self.half + self.radius,
            BodyShape::Cylinder => self.half + DVec3::Y * self.radius,
        }
    }

    /// The point of its core that is nearest to a point of the world.
    pub(super) fn nearest(&self, point: DVec3) -> DVec3 {
        let (own, core) = (self.own(point - self.center), self.core());
        let mut within = own.min(core).max(-core);
        if self.shape == BodyShape::Cylinder {
            within += own.with_y(0.0).clamp_length_max(self.radius.max(0.0));
        }
        self.center + self.axes * within
    }

    #[inline(always)]
    pub(super) fn own_lanes<S: Simd>(&self, simd: S, way: Vector<S>) -> Vector<S> {
        Vector {
            x: way.dot(Vector::splat(simd, self.axes.x_axis)),
            y: way.dot(Vector::splat(simd, self.axes.y_axis)),
            z: way.dot(Vector::splat(simd, self.axes.z_axis)),
        }
    }

    /// Its reach along four directions of its own space, and how much of that each metre of radius gives. Both grow with
    /// the directions' lengths.
    #[inline(always)]
    pub(super) fn reach_lanes<S: Simd>(&self, along: Vector<S>) -> (Real<S>, Real<S>) {
        let (x, y, z) = (along.x.abs(), along.y.abs(), along.z.abs());
        let unit = match self.shape {
            BodyShape::Capsule => (x * x + y * y + z * z).sqrt(),
            BodyShape::Box => x + y + z,
            BodyShape::Cylinder => y + (x * x + z * z).sqrt(),
        };
        (x * self.half.x + y * self.half.y + z * self.half.z + unit * self.radius, unit)
    }

    /// From its core to four points of its own space.
    #[inline(always)]
    pub(super) fn beyond<S: Simd>(&self, point: Vector<S>) -> Vector<S> {
        let core = self.core();
        let y = point.y - point.y.min(core.y).max(-core.y);
        if self.shape == BodyShape::Cylinder {
            let distance = (point.x * point.x + point.z * point.z).sqrt();
            let share = (distance - self.radius).max(0.0) / (distance + super::lanes::TINY);
            return Vector { x: point.x * share, y, z: point.z * share };
        }
        let x = point.x - point.x.min(core.x).max(-core.x);
        Vector { x, y, z: point.z - point.z.min(core.z).max(-core.z) }
    }
}
