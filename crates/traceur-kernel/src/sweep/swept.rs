//! The way that a query takes, as the cull sees it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::{DMat3, DVec3, Vec3};

use super::Capsule;

use super::prism::Prism;
use crate::tuning::BodyShape;
use crate::world::Aabb;
use crate::world::cluster::{Cluster, EIGHT, F32_ERROR};

/// A capsule or a prism that travels by `motion`, and may sink into a face by `slack`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swept<V> {
    pub volume: V,
    pub motion: DVec3,
    pub slack: f64,
}

pub(super) trait Culled: Copy {
    /// The same in the space of something at `position`. `undo` turns a direction of the world into it.
    fn seen_from(&self, position: DVec3, undo: Option<&DMat3>) -> Self;

    /// A box, and the distance from it within which all of this lies.
    fn core(&self) -> (Aabb, f64);

    /// Which of a cluster's planes it may sink into by `slack` on its way.
    fn nears<S: Simd>(&self, simd: S, motion: DVec3, slack: f64, cluster: &Cluster) -> mask32x8<S>;
}

impl<V: Culled> Swept<V> {
    #[inline(always)]
    pub(super) fn seen_from(&self, position: DVec3, axes: Option<&DMat3>) -> Self {
        match axes.map(DMat3::transpose) {
            None => Self { volume: self.volume.seen_from(position, None), ..*self },
            Some(undo) => Self {
                volume: self.volume.seen_from(position, Some(&undo)),
                motion: undo * self.motion,
                slack: self.slack,
            },
        }
    }

    #[inline(always)]
    pub(super) fn bounds(&self) -> Aabb {
        let (core, radius) = self.volume.core();
        core.swept(self.motion).grown(radius)
    }
}

impl Culled for Capsule {
    #[inline(always)]
    fn seen_from(&self, position: DVec3, undo: Option<&DMat3>) -> Self {
        let start = self.start - position;
        undo.map_or(Self { start, ..*self }, |&undo| Self {
            start: undo * start,
            axis: undo * self.axis,
            ..*self
        })
    }

    #[inline(always)]
    fn core(&self) -> (Aabb, f64) {
        (Aabb::new(self.start, self.start + self.axis), self.radius)
    }

    #[inline(always)]
    fn nears<S: Simd>(&self, simd: S, motion: DVec3, slack: f64, cluster: &Cluster) -> mask32x8<S> {
        let (start, normal) =
            ((self.start - cluster.anchor).as_vec3(), load(simd, &cluster.normal));
        let size = (self.axis.abs() + motion.abs()).element_sum() + self.radius;
        let reach = (self.radius - slack + F32_ERROR * size) as f32
            + 2.0 * F32_ERROR as f32 * start.abs().element_sum();
        let from = dot(normal, start) - f32x8::load_array_ref(simd, &cluster.distance);
        let (along, travel) = (dot(normal, self.axis.as_vec3()), dot(normal, motion.as_vec3()));
        let least = from + along.min(0.0) + travel.min(0.0);
        let most = from + along.max(0.0) + travel.max(0.0);
        least.simd_le(reach) & most.simd_ge(-reach)
    }
}

impl Culled for Prism {
    #[inline(always)]
    fn seen_from(&self, position: DVec3, undo: Option<&DMat3>) -> Self {
        let center = self.center - position;
        undo.map_or(Self { center, ..*self }, |&undo| Self {
            center: undo * center,
            axes: undo * self.axes,
            ..*self
        })
    }

    #[inline(always)]
    fn core(&self) -> (Aabb, f64) {
        (self.bounds(), 0.0)
    }

    #[inline(always)]
    fn nears<S: Simd>(&self, simd: S, motion: DVec3, slack: f64, cluster: &Cluster) -> mask32x8<S> {
        let (center, normal) = (self.center - cluster.anchor, load(simd, &cluster.normal));
        let (axes, half) = (self.axes.as_mat3(), self.half.as_vec3());
        let (x, y, z) = (
            dot(normal, axes.x_axis).abs(),
            dot(normal, axes.y_axis).abs(),
            dot(normal, axes.z_axis).abs(),
        );
        let unit = match self.shape {
            BodyShape::Capsule => f32x8::splat(simd, 1.0),
            BodyShape::Box => x + y + z,
            BodyShape::Cylinder => y + (x * x + z * z).sqrt(),
        };
        let size = (center.abs() + motion.abs() + self.half + self.radius.abs()).element_sum();
        let reach = x * half.x
            + y * half.y
            + z * half.z
            + unit * self.radius as f32
            + (2.0 * F32_ERROR * size - slack) as f32;
        let from = dot(normal, center.as_vec3()) - f32x8::load_array_ref(simd, &cluster.distance);
        let travel = dot(normal, motion.as_vec3());
        // What has no face has no plane.
        (from + travel.min(0.0)).simd_le(reach) & (from + travel.max(0.0)).simd_ge(-reach)
            | (x + y + z).simd_le(0.0)
    }
}

/// All that touches a box.
impl Culled for Aabb {
    #[inline(always)]
    fn seen_from(&self, position: DVec3, undo: Option<&DMat3>) -> Self {
        let (center, half) = (self.center() - position, 0.5 * (self.max - self.min));
        let (center, half) =
            undo.map_or((center, half), |undo| (*undo * center, undo.abs() * half));
        Self { min: center - half, max: center + half }
    }

    #[inline(always)]
    fn core(&self) -> (Aabb, f64) {
        (*self, 0.0)
    }

    #[inline(always)]
    fn nears<S: Simd>(&self, simd: S, _: DVec3, _: f64, _: &Cluster) -> mask32x8<S> {
        mask32x8::splat(simd, true)
    }
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: [f32x8<S>; 3], with: Vec3) -> f32x8<S> {
    x * with.x + y * with.y + z * with.z
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, [x, y, z]: &[[f32; EIGHT]; 3]) -> [f32x8<S>; 3] {
    [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)]
}
