//! A capsule swept against four edges.
//!
//! An edge, less the capsule's axis, is a parallelogram. The sweep is a ray from the origin against
//! that parallelogram rounded by the radius: a slab, cylinders along its sides and balls at its
//! corners. The side and corners at the edge's end are left to the edge that starts there.

use fearless_simd::prelude::*;

use super::lanes::{Mask, Real, TINY, Vector};
use super::{Cast, PARALLEL};

/// An edge whose squared sine with the axis is below this spans no slab; the cylinders cover it.
const NO_SLAB: f64 = 1e-14;

struct Ray<S: Simd> {
    motion: Vector<S>,
    /// The radius at which a feature is touched, and the one that a graze stays outside.
    radius: Real<S>,
    core: Real<S>,
    /// The square of the least closing that counts as an approach.
    least_closing: f64,
    never: Real<S>,
}

/// When each edge is first met: negative if it is already touched, infinite if never. The edges
/// are relative to the start of the capsule's axis, and `rounding` thickens them.
#[inline(always)]
pub(super) fn sweep_edges<S: Simd>(
    simd: S,
    cast: &Cast,
    from: Vector<S>,
    edge: Vector<S>,
    rounding: Real<S>,
) -> Real<S> {
    let radius = rounding + cast.capsule.radius;
    let least_closing = PARALLEL * cast.length;
    let ray = Ray {
        motion: Vector::splat(simd, cast.motion),
        radius,
        // Round shapes have no seams to be forgiven.
        core: radius
            - rounding
                .simd_gt(0.0)
                .select(Real::splat(simd, cast.slack()), Real::splat(simd, cast.graze)),
        least_closing: least_closing * least_closing,
        never: Real::splat(simd, f64::INFINITY),
    };
    let near = ray.ball(from).min(ray.cylinder(from, edge));
    if cast.capsule.axis == glam::DVec3::ZERO {
        return near;
    }
    let back = Vector::splat(simd, -cast.capsule.axis);
    let far = ray.ball(from + back).min(ray.cylinder(from + back, edge));
    near.min(far).min(ray.cylinder(from, back)).min(ray.slab(cast, from, edge, back))
}

impl<S: Simd> Ray<S> {
    /// When the origin, moving by `motion`, comes within the radius of `center`; whether it
    /// does so by more than a graze; and how fast it closes.
    #[inline(always)]
    fn reach(&self, center: Vector<S>, motion: Vector<S>) -> (Real<S>, Mask<S>, Real<S>) {
        let (speed, closing, distance) =
            (motion.dot(motion), center.dot(motion), center.dot(center));
        let squared = closing * closing;
        let enters = closing.simd_gt(0.0)
            & squared.simd_gt(distance * self.least_closing)
            & squared.simd_gt(speed * (distance - self.core * self.core));
        let outside = distance - self.radius * self.radius;
        // This form of the root loses no digits when the touch is close.
        (outside / (closing + (squared - speed * outside).max(0.0).sqrt()), enters, closing)
    }

    #[inline(always)]
    fn ball(&self, center: Vector<S>) -> Real<S> {
        let (time, enters, _) = self.reach(center, self.motion);
        enters.select(time, self.never)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn cylinder(&self, from: Vector<S>, along: Vector<S>) -> Real<S> {
        let (zero, one) = (Real::splat(from.x.simd, 0.0), Real::splat(from.x.simd, 1.0));
        let squared = along.dot(along);
        let per_length = one / (squared + TINY);
        let (place, rate) = (-from.dot(along) * per_length, self.motion.dot(along) * per_length);
        let across = self.motion - along * rate;
        let (time, enters, closing) = self.reach(from + along * place, across);
        // A ray that only grazed the ball at an end comes in through that end.
        let then = place + rate * time.max(0.0);
        let beside = then.simd_ge(0.0) & then.simd_le(1.0);
        let end_time = (then.simd_lt(0.0).select(zero, one) - place) / rate;
        let through_end =
            end_time.simd_gt(time.max(0.0)) & (end_time * across.dot(across)).simd_lt(closing);
        (enters & squared.simd_gt(TINY) & (beside | through_end))
            .select(beside.select(time, end_time), self.never)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn slab(&self, cast: &Cast, from: Vector<S>, u: Vector<S>, v: Vector<S>) -> Real<S> {
        let one = Real::splat(from.x.simd, 1.0);
        let cross = u.cross(v);
        let squared = cross.dot(cross);
        let per_area = one / (squared + TINY).sqrt();
        let normal = cross * per_area;
        let offset = normal.dot(from);
        let (distance, closing) =
            (offset.abs(), normal.dot(self.motion) * offset.simd_lt(0.0).select(-one, one));
        let approaches = squared.simd_gt(u.dot(u) * v.dot(v) * NO_SLAB + TINY)
            & closing.simd_gt(PARALLEL * cast.length)
            & (distance - closing).simd_le(self.radius - cast.slack());
        let per_closing = one / closing;
        let (touch_time, sunk_time) =
            ((distance - self.radius) * per_closing, (distance - self.core) * per_closing);

        let (for_u, for_v) = (v.cross(normal) * per_area, normal.cross(u) * per_area);
        let (s, t, s_rate, t_rate) =
            (-from.dot(for_u), -from.dot(for_v), self.motion.dot(for_u), self.motion.dot(for_v));
        let (touch, sunk) = (touch_time.max(0.0), sunk_time.max(0.0));
        let touches = within_square(s + s_rate * touch, t + t_rate * touch);
        let sinks = within_square(s + s_rate * sunk, t + t_rate * sunk);
        (approaches & (touches | sinks)).select(touches.select(touch_time, sunk_time), self.never)
    }
}

#[inline(always)]
fn within_square<S: Simd>(s: Real<S>, t: Real<S>) -> Mask<S> {
    s.simd_ge(0.0) & s.simd_le(1.0) & t.simd_ge(0.0) & t.simd_le(1.0)
}
