//! Triangles and boxes packed eight at a time in `f32`, for the quick pass that discards most of them.

use glam::{DVec3, Vec3, Vec4};

use crate::world::Aabb;

pub(crate) const EIGHT: usize = 8;

/// A bound on the rounding of a few `f32` steps, as a share of the largest number in them.
pub(crate) const F32_ERROR: f64 = 4e-7;

/// Added to divisors, so that lanes which are masked out anyway hold no NaN.
pub(crate) const TINY: f64 = 1e-150;

/// A triangle whose corner has a squared sine below this is not culled by its plane, which rounding would turn.
const SLIVER: f64 = 1e-10;

/// The unit normal by winding, or zero.
#[inline]
fn normal_of([a, b, c]: &[DVec3; 3]) -> DVec3 {
    let (ab, ac) = (b - a, c - a);
    let cross = ab.cross(ac);
    let squared = cross.dot(cross);
    if squared > ab.dot(ab) * ac.dot(ac) * SLIVER + TINY {
        cross * (1.0 / squared.sqrt())
    } else {
        DVec3::ZERO
    }
}

/// The corners of an `f32` box that holds this one, taken from `origin`.
#[inline]
pub(crate) fn narrowed(bounds: &Aabb, origin: DVec3) -> [Vec3; 2] {
    let (min, max) = (bounds.min - origin, bounds.max - origin);
    [(min - min.abs() * F32_ERROR).as_vec3(), (max + max.abs() * F32_ERROR).as_vec3()]
}

/// Eight boxes. One that is not in use touches nothing.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Boxes {
    pub min: [[f32; EIGHT]; 3],
    pub max: [[f32; EIGHT]; 3],
}

impl Boxes {
    pub(crate) fn of(boxes: impl Iterator<Item = [Vec3; 2]>) -> Self {
        let mut all =
            Self { min: [[f32::INFINITY; EIGHT]; 3], max: [[f32::NEG_INFINITY; EIGHT]; 3] };
        for (lane, [min, max]) in (0..EIGHT).zip(boxes) {
            for axis in 0..3 {
                (all.min[axis][lane], all.max[axis][lane]) = (min[axis], max[axis]);
            }
        }
        all
    }

    /// The box that holds all eight.
    pub(crate) fn union(&self) -> [Vec3; 2] {
        let halves = |row: &[f32; EIGHT]| (Vec4::from_slice(row), Vec4::from_slice(&row[4..]));
        let least = self.min.each_ref().map(halves).map(|(a, b)| a.min(b).min_element());
        let most = self.max.each_ref().map(halves).map(|(a, b)| a.max(b).max_element());
        [least.into(), most.into()]
    }

    /// A bit for each that touches the box with these corners.
    #[inline]
    pub(crate) fn touching(&self, [low, high]: [Vec3; 2]) -> u32 {
        let four = |first: usize| {
            let along = |axis: usize| {
                Vec4::from_slice(&self.min[axis][first..]).cmple(Vec4::splat(high[axis]))
                    & Vec4::from_slice(&self.max[axis][first..]).cmpge(Vec4::splat(low[axis]))
            };
            (along(0) & along(1) & along(2)).bitmask() << first
        };
        four(0) | four(4)
    }
}

/// The bounds and planes of up to eight triangles.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Cluster {
    /// Taken from the origin that the whole mesh has.
    pub boxes: Boxes,
    /// Zero for a collapsed triangle.
    pub normal: [[f32; EIGHT]; 3],
    /// Taken from `anchor`, so that it keeps its digits in a large mesh.
    pub distance: [f32; EIGHT],
    /// Each triangle's stable index.
    pub index: [u32; EIGHT],
    pub anchor: DVec3,
}

impl Cluster {
    pub(crate) fn of(origin: DVec3, triangles: &[(u32, [DVec3; 3])]) -> Self {
        let boxes = Boxes::of(triangles.iter().map(|it| narrowed(&Aabb::around(it.1), origin)));
        let anchor = triangles.first().map_or(origin, |it| it.1[0].midpoint(it.1[2]));
        let mut cluster = Self {
            boxes,
            normal: [[0.0; EIGHT]; 3],
            distance: [0.0; EIGHT],
            index: [0; EIGHT],
            anchor,
        };
        for (lane, (index, corners)) in (0..EIGHT).zip(triangles) {
            let normal = normal_of(corners);
            (0..3).for_each(|axis| cluster.normal[axis][lane] = normal[axis] as f32);
            cluster.distance[lane] = normal.dot(corners[0] - anchor) as f32;
            cluster.index[lane] = *index;
        }
        cluster
    }
}

/// The lanes whose bits are set.
#[inline(always)]
pub(crate) fn set_lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
