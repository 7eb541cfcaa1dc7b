//! The patch of the level that is right round the body: a few triangles, copied out and ready to be sifted. Most queries
//! need no more than that.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::corridor::Corridor;
use super::cull::{Loan, Primitive};
use super::frames::{Places, rounding_within};
use super::lanes::widest;

use super::sieve::{Allowance, CapsuleWay, Sieve, Sifted, WELL_OVER};
use super::swept::Swept;
use super::{Capsule, Filter, Near, Neighbourhood};
use crate::fetch::fetch;
use crate::world::cluster::{EIGHT, set_lanes};
use crate::world::{Aabb, Kinds};

/// One bit of a `u64` stands for each.
const MOST_TRIANGLES: usize = 64;

/// How far round what a tick needs a patch reaches, in metres, and its share of the gather's lead.
const MARGIN: f64 = 0.12;
const LEAD: f64 = 0.7;

/// Where a patch would be too large, none is tried within this many metres.
const DENSE: f64 = 2.0;

/// Where a corridor would be too, none is tried for so many strides.
const PAUSE: u8 = 30;

/// What is outside a patch's bounds by less than this, in metres, is in it too.
const BORDER: f64 = 1e-5;

#[derive(Clone, Debug)]
pub(super) struct Patch {
    /// It has every triangle of the still solids, other than boxes, that touches these. They are empty if there is no patch, or only a corridor.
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
    /// With no `bounds`, it may have every triangle that touches this instead.
    corridor: Option<Corridor>,
    /// After a corridor that had too many, how many strides go without.
    pause: u8,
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
            corridor: None,
            pause: 0,
        }
    }
}

impl Patch {
    pub(super) fn forget(&mut self) {
        (self.bounds, self.corridor, self.ground) = (Aabb::EMPTY, None, None);
    }

    /// Whether it has every triangle that a way may touch. `bounds` are the way's.
    #[inline(always)]
    pub(super) fn holds(&self, bounds: &Aabb, capsule: &Capsule, motion: DVec3) -> bool {
        self.bounds.contains(bounds) || self.corridor_holds(capsule, motion)
    }

    #[inline(always)]
    pub(super) fn corridor_holds(&self, capsule: &Capsule, motion: DVec3) -> bool {
        self.corridor.as_ref().is_some_and(|it| it.holds(&{ *capsule }, motion))
    }

    pub(super) fn is_within(&self, region: &Aabb) -> bool {
        region.contains(&self.corridor.map_or(self.bounds, |it| it.way.bounds()))
    }

    /// Takes these triangles, which are all that touch something within the bounds, unless they are too many.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, bounds: &Aabb, found: &[Primitive]) -> bool {
        let key = |it: &Primitive| (it.part, it.index);
        let ground = self.ground.and_then(|(at, normal)| {
            let ground = key(&self.primitives[usize::from(at)]);
            Some((found.iter().position(|it| key(it) == ground)? as u8, normal))
        });
        self.forget();
        if found.len() > MOST_TRIANGLES {
            return false;
        }
        (self.ground, self.origin, self.rounding) =
            (ground, bounds.center(), rounding_within(bounds));
        self.all = u64::MAX.checked_shr((MOST_TRIANGLES - found.len()) as u32).unwrap_or(0);
        self.primitives.clear();
        self.primitives.reserve_exact(found.len());
        self.primitives.extend_from_slice(found);
        self.sieves.clear();
        self.sieves.reserve_exact(found.len().div_ceil(EIGHT));
        for eight in found.chunks(EIGHT) {
            self.sieves.push(Sieve::of(simd, self.origin, eight));
        }
        true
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
        self.sift_twice(
            #[inline(always)]
            |sieve| way.sift_floors(simd, sieve, least),
        )
    }

    /// A bit for each triangle that a ball may touch on its way to the plane of one, if it is sure to meet that one's face there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn sift_up_to<S: Simd>(
        &self,
        simd: S,
        way: &CapsuleWay<true>,
        at: usize,
    ) -> Option<u64> {
        let (kept, under) = self.sift_twice(
            #[inline(always)]
            |sieve| way.sift_over(simd, sieve),
        );
        ((kept & under) >> at & 1 == 1).then_some(kept)
    }

    /// Joins the two answers that each sieve gives.
    #[inline(always)]
    fn sift_twice(&self, sift: impl Fn(&Sieve) -> (u64, u64)) -> (u64, u64) {
        let (mut kept, mut under) = (0, 0);
        for (at, sieve) in self.sieves.iter().enumerate() {
            let (touched, over) = sift(sieve);
            (kept, under) = (kept | touched << (at * EIGHT), under | over << (at * EIGHT));
        }
        (kept & self.all, under)
    }

    /// Remembers the triangle that has this part's place and index as the ground, if it is in the patch.
    #[inline(always)]
    pub(super) fn set_ground(&mut self, key: [u32; 2], normal: DVec3) {
        let at = self.primitives.iter().position(|it| [it.part, it.index] == key);
        self.ground = at
            .filter(|_| self.bounds != Aabb::EMPTY || self.corridor.is_some())
            .map(|at| (at as u8, normal));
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
        let mut loan = Loan::new();
        let (found, way) = (
            &mut loan.scratch().primitives,
            Swept { volume: bounds, motion: DVec3::ZERO, slack: 0.0 },
        );
        widest!(self.level, simd => self.cull_level(simd, &way, Filter::Still.wanted(), found));
        if self.fill_patch(&bounds, found) {
            self.patch.bounds = bounds.grown(-BORDER);
        } else {
            self.patch.too_dense = bounds.grown(DENSE);
        }
    }

    /// Where the level is too dense for a patch, lays a corridor ahead of a stride over ground with this normal. Says whether it has.
    #[inline(never)]
    pub(super) fn lay_corridor(&mut self, stride: &Swept<Capsule>, normal: DVec3) -> bool {
        if self.patch.bounds != Aabb::EMPTY {
            return false;
        }
        self.patch.pause = self.patch.pause.saturating_sub(1);
        let corridor = Corridor::ahead_of(stride, normal, &self.region);
        let Some(corridor) = corridor.filter(|_| self.patch.pause == 0) else { return false };
        let (bounds, mut loan) = (corridor.way.bounds(), Loan::new());
        let (found, all) =
            (&mut loan.scratch().primitives, Near { triangles: None, parts: Places::NONE });
        self.list_capsule(&corridor.way, Filter::Still.wanted(), all, found);
        if self.fill_patch(&bounds, found) {
            self.patch.corridor = Some(corridor);
        } else {
            self.patch.pause = PAUSE;
        }
        self.patch.corridor_holds(&stride.volume, stride.motion)
    }

    #[inline(never)]
    fn fill_patch(&mut self, bounds: &Aabb, found: &[Primitive]) -> bool {
        self.open.forget();
        widest!(self.level, simd => self.patch.fill(simd, bounds, found))
    }
}
