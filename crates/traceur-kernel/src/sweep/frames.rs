//! A box round each part that is not in the patch, packed eight at a time in `f32`. A part that is a box is its own.
//! Like the sieve, it only ever errs toward keeping.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use glam::{DMat3, DVec3};

use super::SLACK;
use super::sieve::{Planes, Sifted};
use crate::fetch::fetch;
use crate::world::cluster::{EIGHT, F32_ERROR, set_lanes};
use crate::world::{Aabb, Kinds, Part};

/// Eight boxes. Along each of its axes, a box lies between the plane's distance and `far`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Eight {
    pub axes: [Planes; 3],
    pub far: [[f32; EIGHT]; 3],
    kinds: [u32; EIGHT],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frames {
    /// In the order of the parts. There are none if every part is in the patch.
    packs: Vec<Eight>,
    /// What they are taken from.
    pub origin: DVec3,
    /// How far rounding may take a distance within the region, in metres.
    pub rounding: f32,
}

/// Some of the parts. Each bit stands for every 64th from its own place on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Places(pub u64);

impl Places {
    pub(super) const NONE: Self = Self(0);
    /// Up to so many parts, each has a bit of its own.
    pub(super) const APART: usize = 64;

    #[inline(always)]
    pub(super) fn of(self, parts: &[Part]) -> impl Iterator<Item = (u32, &Part)> {
        let (mut bits, mut first) = (set_lanes(self.0), 0);
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                match bits.next() {
                    Some(bit) => {
                        return parts.get(first + bit).map(|part| ((first + bit) as u32, part));
                    }
                    None if first + 64 < parts.len() => {
                        (bits, first) = (set_lanes(self.0), first + 64)
                    }
                    None => return None,
                }
            },
        )
    }
}

impl Frames {
    #[inline(always)]
    pub(super) fn fetch(&self) {
        self.packs.iter().for_each(fetch);
    }

    pub(super) fn center_on(&mut self, region: &Aabb) {
        (self.origin, self.rounding) = (region.center(), rounding_within(region));
    }

    /// Packs the parts from `first` on. Those before it are as they were.
    pub(super) fn pack(&mut self, parts: &[Part], kinds: Kinds, mut first: usize) {
        if kinds.without(Kinds::PATCHED) == Kinds::default() {
            return self.packs.clear();
        }
        let count = parts.len().div_ceil(EIGHT);
        first = first.min(self.packs.len() * EIGHT).min(parts.len());
        self.packs.reserve_exact(count.saturating_sub(self.packs.len()));
        self.packs.resize_with(count, Eight::default);
        for (at, part) in parts.iter().enumerate().skip(first) {
            let (pack, lane) = (&mut self.packs[at / EIGHT], at % EIGHT);
            // A sweep's slack is for faces, and bounds are none.
            let loose = || {
                (
                    &DMat3::IDENTITY,
                    part.bounds.center(),
                    0.5 * (part.bounds.max - part.bounds.min) + 2.0 * SLACK,
                )
            };
            let (axes, center, half) =
                part.half().map_or_else(loose, |half| (&part.axes, part.pose.position, half));
            let middle = axes.transpose() * (center - self.origin);
            for (axis, way) in [axes.x_axis, axes.y_axis, axes.z_axis].into_iter().enumerate() {
                let [x, y, z, near] = &mut pack.axes[axis];
                (x[lane], y[lane], z[lane]) = way.as_vec3().into();
                (near[lane], pack.far[axis][lane]) =
                    ((middle[axis] - half[axis]) as f32, (middle[axis] + half[axis]) as f32);
            }
            pack.kinds[lane] = part.kind.without(Kinds::PATCHED).bits();
        }
        if let Some(last) = self.packs.last_mut() {
            last.kinds[parts.len() - (count - 1) * EIGHT..].fill(0);
        }
    }

    /// Those of these kinds that the way may touch.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn sift<S: Simd>(&self, simd: S, way: &impl Sifted, kinds: Kinds) -> Places {
        let mut kept = 0;
        for (at, pack) in self.packs.iter().enumerate() {
            let is_wanted = !(u32x8::load_array_ref(simd, &pack.kinds) & kinds.bits()).simd_eq(0);
            kept |= (way.sift_boxes(simd, pack) & is_wanted).to_bitmask() << (at * EIGHT % 64);
        }
        Places(kept)
    }
}

/// How far `f32` may take a distance within these bounds, in metres.
pub(super) fn rounding_within(bounds: &Aabb) -> f32 {
    (2.0 * F32_ERROR * (1.0 + (bounds.max - bounds.min).element_sum())) as f32
}
