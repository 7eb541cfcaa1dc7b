//! The patch of the level that is right round the body: a few triangles, copied out and ready to be sifted. Most queries
//! need no more than that.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::cull::{Loan, Primitive};
use super::frames::rounding_within;
use super::lanes::widest;

use super::sieve::{Allowance, CapsuleWay, Sieve, Sifted, WELL_OVER};
use super::swept::Swept;
use super::{Capsule, Filter, Neighbourhood};
use crate::fetch::fetch;
use crate::world::cluster::{EIGHT, set_lanes};
use crate::world::{Aabb, Kinds};

/// One bit of a `u64` stands for each.
const MOST_TRIANGLES: usize = 64;

/// How far round what a tick needs a patch reaches, in metres, and its share of the gather's lead.
const MARGIN: f64 = 0.12;
const LEAD: f64 = 0.7;

/// Where a patch would be too large, none is tried within this many metres.
const DENSE: f64 = 1.0;

/// What is outside a patch's bounds by less than this, in metres, is in it too.
const BORDER: f64 = 1e-5;

#[derive(Clone, Debug)]
pub(super) struct Patch {
    /// It has every triangle of the still solids, other than boxes, that touches these. They are empty if there is no patch.
    pub bounds: Aabb,
    origin: DVec3,
    /// How far the sieve's rounding may take a distance, in metres.
    rounding: f32,
    /// The place of the triangle that the last drop came down on, with its normal on that side.
    pub ground: Option<(u8, DVec3)>,
    /// A bit for each of its triangles.
    all: u64,
    sieves: Vec<Sieve>,
    pub primitives: Vec<Primitive>,
    /// Where the last patch was wanted, if it would have been too large.
    too_dense: Aabb,
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            bounds: Aabb::EMPTY,
            origin: DVec3::ZERO,
            rounding: 0.0,
            ground: None,
            all: 0,
            sieves: Vec::new(),
            primitives: Vec::new(),
            too_dense: Aabb::EMPTY,
        }
    }
}

impl Patch {
    pub(super) fn forget(&mut self) {
        self.bounds = Aabb::EMPTY;
    }

    #[inline(always)]
    pub(super) fn origin(&self) -> DVec3 {
        self.origin
    }

    #[inline(always)]
    pub(super) fn allowance(&self, slack: f64, further: f64) -> Allowance {
        Allowance::new(self.rounding, slack, further)
    }

    /// A way that starts in it, and goes no more than `further` beyond it, as its sieves take that.
    #[inline(always)]
    pub(super) fn way<const BALL: bool>(
        &self,
        way: &Swept<Capsule>,
        further: f64,
    ) -> CapsuleWay<BALL> {
        CapsuleWay::new(&way.volume, self.origin, way.motion, self.allowance(way.slack, further))
    }

    /// A bit for each triangle that the way may touch.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn sift<S: Simd>(&self, simd: S, way: &impl Sifted) -> u64 {
        let mut kept = 0;
        for (at, sieve) in self.sieves.iter().enumerate() {
            kept |= way.sift(simd, sieve) << (at * EIGHT);
        }
        kept & self.all
    }

    #[inline(always)]
    pub(super) fn fetch(&self) {
        self.sieves.iter().for_each(fetch);
        if let Some(ground) = self.ground.and_then(|(at, _)| self.primitives.get(usize::from(at))) {
            fetch(ground);
        }
    }

    /// Whether `f32` is fine enough here to tell that a point is well over a triangle.
    #[inline(always)]
    pub(super) fn is_sharp(&self) -> bool {
        self.rounding < WELL_OVER
    }

    /// The place of the face that a ball seems to meet first.
    #[inline(always)]
    pub(super) fn guess_face<S: Simd>(&self, simd: S, way: &CapsuleWay<true>) -> Option<usize> {
        let (mut first, mut soonest) = (usize::MAX, f32::INFINITY);
        for (at, sieve) in self.sieves.iter().enumerate() {
            let (meets, times) = way.guess_faces(simd, sieve);
            for lane in set_lanes(meets) {
                // Spare lanes repeat earlier ones, and so never come sooner.
                let time = times.as_array()[lane % EIGHT];
                if time < soonest {
                    (first, soonest) = (at * EIGHT + lane, time);
                }
            }
        }
        (first < self.primitives.len()).then_some(first)
    }

    /// See [`CapsuleWay::sift_floors`].
    #[inline(always)]
    pub(super) fn sift_floors<S: Simd>(
        &self,
        simd: S,
        way: &CapsuleWay<true>,
        least: f32,
    ) -> (u64, u64) {
        let (mut floors, mut under) = (0, 0);
        for (at, sieve) in self.sieves.iter().enumerate() {
            let (near, over) = way.sift_floors(simd, sieve, least);
            (floors, under) = (floors | near << (at * EIGHT), under | over << (at * EIGHT));
        }
        (floors & self.all, under)
    }

    /// A bit for each triangle that a ball may touch on its way to the plane of one, if it is sure to meet that one's face there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn sift_up_to<S: Simd>(
        &self,
        simd: S,
        way: &CapsuleWay<true>,
        at: usize,
    ) -> Option<u64> {
        let (mut kept, mut under) = (0, 0);
        for (at, sieve) in self.sieves.iter().enumerate() {
            let (touched, over) = way.sift_over(simd, sieve);
            (kept, under) = (kept | touched << (at * EIGHT), under | over << (at * EIGHT));
        }
        ((kept & under) >> at & 1 == 1).then_some(kept & self.all)
    }

    /// Remembers the triangle that has this part's place and index as the ground, if it is in the patch.
    #[inline(always)]
    pub(super) fn set_ground(&mut self, key: [u32; 2], normal: DVec3) {
        let at = self.primitives.iter().position(|it| [it.part, it.index] == key);
        self.ground = at.filter(|_| self.bounds != Aabb::EMPTY).map(|at| (at as u8, normal));
    }
}

impl Neighbourhood {
    /// Makes sure that the patch holds these bounds, unless the level is too dense there. Gives the bounds within which
    /// that need not be done again.
    pub(super) fn patch_over(&mut self, needed: Aabb) -> Aabb {
        if !self.patch.bounds.contains(&needed) {
            self.move_patch(needed);
        }
        if self.patch.bounds == Aabb::EMPTY {
            self.patch.too_dense.within(&self.region)
        } else {
            self.patch.bounds
        }
    }

    #[inline(never)]
    fn move_patch(&mut self, needed: Aabb) {
        if self.patch.too_dense.contains(&needed) {
            return;
        }
        let wanted = needed.swept(self.lead * LEAD).grown(MARGIN);
        let bounds = if self.kinds.meets(Kinds::PATCHED) {
            wanted.within(&self.region)
        } else {
            self.region
        };
        widest!(self.level, simd => self.fill_patch(simd, bounds, &mut Loan::new().scratch().primitives));
    }

    #[inline(always)]
    fn fill_patch<S: Simd>(&mut self, simd: S, bounds: Aabb, found: &mut Vec<Primitive>) {
        self.cull_level(
            simd,
            &Swept { volume: bounds, motion: DVec3::ZERO, slack: 0.0 },
            Filter::Still.wanted(),
            found,
        );
        let patch = &mut self.patch;
        self.open.forget();
        if found.len() > MOST_TRIANGLES {
            (patch.bounds, patch.too_dense) = (Aabb::EMPTY, bounds.grown(DENSE));
            return;
        }
        let key = |it: &Primitive| (it.part, it.index);
        patch.ground =
            patch.ground.take().filter(|_| patch.bounds != Aabb::EMPTY).and_then(|(at, normal)| {
                let ground = key(&patch.primitives[usize::from(at)]);
                Some((found.iter().position(|it| key(it) == ground)? as u8, normal))
            });
        (patch.bounds, patch.origin) = (bounds.grown(-BORDER), bounds.center());
        patch.rounding = rounding_within(&bounds);
        patch.all = u64::MAX.checked_shr((MOST_TRIANGLES - found.len()) as u32).unwrap_or(0);
        patch.primitives.clear();
        patch.primitives.reserve_exact(found.len());
        patch.primitives.extend_from_slice(found);
        patch.sieves.clear();
        patch.sieves.reserve_exact(found.len().div_ceil(EIGHT));
        for eight in found.chunks(EIGHT) {
            patch.sieves.push(Sieve::of(simd, patch.origin, eight));
        }
    }
}
