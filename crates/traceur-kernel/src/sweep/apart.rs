//! A cheap bound on how near a capsule is to four triangles, which spares most of the work on edges.

use fearless_simd::prelude::*;

use super::lanes::{Real, TINY, Triangles, Vector};

/// The bound's allowance for rounding, in metres.
const ALLOWANCE: f64 = 1e-5;

/// A plane with each triangle wholly behind it. Its normal is not of unit length.
pub(super) struct Apart<S: Simd> {
    pub normal: Vector<S>,
    /// How far the capsule is in front of it, times the normal's length. Positive if they are apart.
    pub clearance: Real<S>,
}

/// Takes the plane that faces `end` across the side that `end` is furthest beyond. `end` is one end
/// of the capsule's axis, taken from each triangle's first corner, and `to_other` leads to the other.
#[inline(always)]
pub(super) fn apart<S: Simd>(
    triangles: &Triangles<S>,
    end: Vector<S>,
    to_other: Vector<S>,
    radius: f64,
) -> Apart<S> {
    let zero = Real::splat(end.x.simd, 0.0);
    let [for_b, for_c] = triangles.weights();
    let (b, c) = (end.dot(for_b), end.dot(for_c));
    let side = Side::new(for_b, b).or_further(Side::new(for_c, c));
    let side = side.or_further(Side::new((for_b + for_c) * (zero - 1.0), -(b + c) + 1.0));
    let normal = triangles.normal * triangles.normal.dot(end)
        + side.inward * (side.weight / (side.squared + TINY));
    // A collapsed triangle gives no normal, and so no clearance.
    let squared = normal.dot(normal);
    let nearest = squared + normal.dot(to_other).min(0.0);
    Apart { normal, clearance: nearest - squared.sqrt() * (radius + ALLOWANCE) }
}

struct Side<S: Simd> {
    /// The gradient of the opposite corner's weight, and its squared length.
    inward: Vector<S>,
    squared: Real<S>,
    /// That weight where it is negative, which is beyond this side; else zero.
    weight: Real<S>,
}

impl<S: Simd> Side<S> {
    #[inline(always)]
    fn new(inward: Vector<S>, weight: Real<S>) -> Self {
        Self { inward, squared: inward.dot(inward), weight: weight.min(0.0) }
    }

    #[inline(always)]
    fn or_further(self, other: Self) -> Self {
        let take = (other.weight * other.weight * self.squared)
            .simd_gt(self.weight * self.weight * other.squared);
        Self {
            inward: Vector::choose(take, other.inward, self.inward),
            squared: take.select(other.squared, self.squared),
            weight: take.select(other.weight, self.weight),
        }
    }
}
