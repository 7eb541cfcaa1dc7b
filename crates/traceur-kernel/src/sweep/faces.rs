//! A capsule swept against the faces of four triangles.

use fearless_simd::prelude::*;

use super::apart::apart;
use super::lanes::{Mask, Real, TINY, Triangles, Vector, within_triangle};
use super::{Cast, PARALLEL};

/// The far end of the axis leads only if it is nearer by this much, in metres. Against an upright
/// wall the contact is then always the lower one, whatever the rounding.
pub(super) const LEAD: f64 = 1e-9;

pub(super) struct FaceHits<S: Simd> {
    /// The lanes whose face is met, and when. The time is negative for a capsule already touching.
    pub hit: u64,
    pub time: Real<S>,
    /// The face's normal on the capsule's side, and how far the capsule's nearer end starts from it.
    pub normal: Vector<S>,
    pub distance: Real<S>,
    pub far_end_leads: Mask<S>,
    /// The lanes whose edges may be met first, and the time before which they cannot be.
    pub try_edges: u64,
    pub earliest: Real<S>,
}

/// The triangles are relative to the start of the capsule's axis.
#[inline(always)]
pub(super) fn sweep_faces<S: Simd>(simd: S, cast: &Cast, triangles: &Triangles<S>) -> FaceHits<S> {
    let (zero, one) = (Real::splat(simd, 0.0), Real::splat(simd, 1.0));
    let (axis, motion) = (Vector::splat(simd, cast.capsule.axis), Vector::splat(simd, cast.motion));
    let radius = cast.capsule.radius;

    let start = -triangles.normal.dot(triangles.a);
    let end = start + triangles.normal.dot(axis);
    let side = (start + end).simd_lt(0.0).select(-one, one);
    let (normal, start, end) = (triangles.normal * side, start * side, end * side);
    let far_end_leads = end.simd_lt(start - LEAD);
    let distance = far_end_leads.select(end, start);
    let closing = -normal.dot(motion);

    let gets_near =
        (distance - closing.max(0.0)).simd_le(radius - cast.slack()) | !triangles.has_face;
    let approaches =
        triangles.has_face & distance.simd_ge(0.0) & closing.simd_gt(PARALLEL * cast.length);
    let per_closing = one / approaches.select(closing, one);
    let touch_time = (distance - radius) * per_closing;
    // An edge that is merely grazed lets the capsule by, so the face must catch it further in.
    let sunk_time = touch_time + per_closing * cast.graze;

    let [for_b, for_c] = triangles.weights();
    let leader = axis * far_end_leads.select(one, zero) - triangles.a;
    let (b, c, b_rate, c_rate) =
        (leader.dot(for_b), leader.dot(for_c), motion.dot(for_b), motion.dot(for_c));
    let (touch, sunk) = (touch_time.max(0.0), sunk_time.max(0.0));
    let touches = approaches & within_triangle(b + b_rate * touch, c + c_rate * touch);
    let sinks = approaches & within_triangle(b + b_rate * sunk, c + c_rate * sunk);
    let time = touches.select(touch_time, sunk_time);
    FaceHits {
        hit: (gets_near & (touches | sinks) & time.simd_le(1.0)).to_bitmask(),
        time,
        normal,
        distance,
        far_end_leads,
        try_edges: (gets_near & !touches).to_bitmask(),
        earliest: approaches.select(touch, zero),
    }
}

impl<S: Simd> FaceHits<S> {
    /// A later time before which the edges cannot be met, for a little more work.
    #[inline(always)]
    pub(crate) fn earliest_edge(&self, simd: S, cast: &Cast, triangles: &Triangles<S>) -> Real<S> {
        let (zero, one) = (Real::splat(simd, 0.0), Real::splat(simd, 1.0));
        let (axis, motion) =
            (Vector::splat(simd, cast.capsule.axis), Vector::splat(simd, cast.motion));
        let leads = self.far_end_leads.select(one, zero);
        let leader = axis * leads + motion * self.earliest - triangles.a;
        let plane = apart(triangles, leader, axis * (one - leads - leads), cast.capsule.radius);
        self.earliest + plane.clearance.max(0.0) / (-plane.normal.dot(motion)).max(TINY)
    }
}
