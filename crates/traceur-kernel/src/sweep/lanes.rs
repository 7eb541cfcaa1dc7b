//! Four vectors at once. Only exactly rounded operations are used, so that every instruction set
//! gives the same bits.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};
use glam::DVec3;

use super::cull::Primitive;

pub(super) use crate::world::cluster::{TINY, set_lanes};

/// The cull leaves only a few triangles to most queries, so wider lanes here would mostly be empty.
pub(super) const LANES: usize = 4;

/// A triangle whose corner has a squared sine below this has no usable normal, only edges.
const COLLAPSED: f64 = 1e-18;

pub(super) type Real<S> = f64x4<S>;
pub(super) type Mask<S> = mask64x4<S>;

#[derive(Clone, Copy)]
pub(super) struct Vector<S: Simd> {
    pub x: Real<S>,
    pub y: Real<S>,
    pub z: Real<S>,
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, v: DVec3) -> Self {
        Self { x: Real::splat(simd, v.x), y: Real::splat(simd, v.y), z: Real::splat(simd, v.z) }
    }

    #[inline(always)]
    pub(crate) fn of(simd: S, [a, b, c, d]: [DVec3; LANES]) -> Self {
        Self {
            x: Real::load_array(simd, [a.x, b.x, c.x, d.x]),
            y: Real::load_array(simd, [a.y, b.y, c.y, d.y]),
            z: Real::load_array(simd, [a.z, b.z, c.z, d.z]),
        }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Real<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, o: Self) -> Self {
        Self {
            x: self.y * o.z - self.z * o.y,
            y: self.z * o.x - self.x * o.z,
            z: self.x * o.y - self.y * o.x,
        }
    }

    #[inline(always)]
    pub(crate) fn choose(mask: Mask<S>, a: Self, b: Self) -> Self {
        Self { x: mask.select(a.x, b.x), y: mask.select(a.y, b.y), z: mask.select(a.z, b.z) }
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
    }
}

impl<S: Simd> Add for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<Real<S>> for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: Real<S>) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

/// Four triangles, with their planes.
pub(super) struct Triangles<S: Simd> {
    pub a: Vector<S>,
    pub b: Vector<S>,
    pub c: Vector<S>,
    /// The unit normal by winding; zero where the triangle is collapsed.
    pub normal: Vector<S>,
    pub has_face: Mask<S>,
    /// One over twice the area.
    per_area: Real<S>,
}

impl<S: Simd> Triangles<S> {
    /// Loads one to four triangles, relative to `origin`. Spare lanes repeat the last.
    #[inline(always)]
    pub(crate) fn load<'a>(
        simd: S,
        origin: DVec3,
        count: usize,
        primitive: impl Fn(usize) -> &'a Primitive,
    ) -> Self {
        let last = count - 1;
        let four =
            [primitive(0), primitive(last.min(1)), primitive(last.min(2)), primitive(last.min(3))];
        let (a, b, c) = (corners(simd, four, 0), corners(simd, four, 1), corners(simd, four, 2));
        // Taken before the change of origin, so that the cull and the sweep see one normal.
        let (ab, ac) = (b - a, c - a);
        let cross = ab.cross(ac);
        let squared = cross.dot(cross);
        let has_face = squared.simd_gt(ab.dot(ab) * ac.dot(ac) * COLLAPSED + TINY);
        let per_area =
            has_face.select(Real::splat(simd, 1.0) / squared.sqrt(), Real::splat(simd, 0.0));
        let origin = Vector::splat(simd, origin);
        Self {
            a: a - origin,
            b: b - origin,
            c: c - origin,
            normal: cross * per_area,
            has_face,
            per_area,
        }
    }

    /// The two vectors whose dot products with a point, taken from `a`, weigh `b` and `c` in it.
    #[inline(always)]
    pub(crate) fn weights(&self) -> [Vector<S>; 2] {
        let normal = self.normal * self.per_area;
        [(self.c - self.a).cross(normal), normal.cross(self.b - self.a)]
    }
}

/// The unit normal of one triangle on the side of a point, to the bit as a sweep of four has it.
#[inline(always)]
pub(super) fn normal_toward([a, b, c]: &[DVec3; 3], point: DVec3) -> Option<DVec3> {
    let (ab, ac) = (b - a, c - a);
    let cross = ab.cross(ac);
    let squared = cross.dot(cross);
    let normal = cross * (1.0 / squared.sqrt());
    (squared > ab.dot(ab) * ac.dot(ac) * COLLAPSED + TINY)
        .then(|| if normal.dot(a - point) > 0.0 { -normal } else { normal })
}

#[inline(always)]
fn corners<S: Simd>(simd: S, four: [&Primitive; LANES], corner: usize) -> Vector<S> {
    let [a, b, c, d] = four;
    Vector::of(simd, [a.corners[corner], b.corners[corner], c.corners[corner], d.corners[corner]])
}

/// Whether barycentric weights are those of a point of the triangle.
#[inline(always)]
pub(super) fn within_triangle<S: Simd>(b: Real<S>, c: Real<S>) -> Mask<S> {
    /// The share of a triangle by which it is widened, so that no ray slips between two.
    const OVERLAP: f64 = 1e-11;
    b.simd_ge(-OVERLAP) & c.simd_ge(-OVERLAP) & (b + c).simd_le(1.0 + OVERLAP)
}

/// The bits of the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u64 {
    (1 << count) - 1
}

/// Keeps the copy for older processors out of the way of the usual one.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub(crate) fn seldom<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// Runs a kernel with the widest instructions at hand. Each set is another copy to compile, so SSE4.2
/// and AVX-512, which gain little at these widths, are left out.
///
/// All that it calls must be inlined to get them. WebAssembly has only one set, so there the large parts stay apart.
macro_rules! widest {
    ($level:expr, $simd:ident => $kernel:expr) => {{
        #[cfg(target_arch = "x86_64")]
        {
            use fearless_simd::Simd;
            let level: fearless_simd::Level = $level;
            match (level.as_avx2(), level.as_sse2()) {
                (Some($simd), _) => $simd.vectorize(#[inline(always)] || $kernel),
                (_, Some($simd)) => $crate::sweep::seldom(#[inline(always)] || $simd.vectorize(#[inline(always)] || $kernel)),
                _ => unreachable!("every x86-64 processor has SSE2"),
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            fearless_simd::dispatch!($level, $simd => $kernel)
        }
    }};
}

pub(crate) use widest;
