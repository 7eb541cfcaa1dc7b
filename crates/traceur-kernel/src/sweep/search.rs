//! Finding the triangles that a query may touch, in the patch if that will do, and handing them to a kernel.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::cast::{Candidate, hit_of, meet_face};
use super::cull::{Kept, Loan, Primitive, ROUNDING, Scratch};
use super::frames::Places;
use super::lanes::{normal_toward, set_lanes, widest};
use super::overlap::{each_overlap, each_overlap_of_prism};
use super::prism::Prism;
use super::sieve::{Allowance, CapsuleWay, PrismWay};
use super::swept::{Culled, Swept};
use super::{Capsule, Cast, Hit, Neighbourhood, Overlap, Wanted, prism_cast};
use crate::world::{Aabb, Kinds, Part, World};

/// What a query is to look at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Near {
    /// A bit for each triangle of the patch, or `None` if the way leaves that.
    pub(super) triangles: Option<u64>,
    /// The parts that are not in the patch.
    pub(super) parts: Places,
}

impl Near {
    pub(super) const NOTHING: Self = Self { triangles: Some(0), parts: Places::NONE };
}

impl Neighbourhood {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn parts_near<S: Simd, const BALL: bool>(
        &self,
        simd: S,
        way: &Swept<Capsule>,
        further: f64,
        kinds: Kinds,
    ) -> Places {
        if !self.kinds.without(Kinds::PATCHED).meets(kinds) {
            return Places::NONE;
        }
        let allowance = Allowance::new(self.frames.rounding, way.slack, further);
        self.frames.sift(
            simd,
            &CapsuleWay::<BALL>::new(&way.volume, self.frames.origin, way.motion, allowance),
            kinds,
        )
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn triangles_near<S: Simd, const BALL: bool>(
        &self,
        simd: S,
        way: &Swept<Capsule>,
        further: f64,
    ) -> u64 {
        if self.patch.primitives.is_empty() {
            return 0;
        }
        self.patch.sift(simd, &self.patch.way::<BALL>(way, further))
    }

    /// For a way that starts in the patch, and goes no more than `further` beyond it.
    #[inline(always)]
    pub(super) fn sift<S: Simd, const BALL: bool>(
        &self,
        simd: S,
        way: &Swept<Capsule>,
        further: f64,
        wanted: Wanted,
    ) -> Near {
        Near {
            triangles: Some(self.triangles_near::<S, BALL>(simd, way, further)),
            parts: self.parts_near::<S, BALL>(simd, way, further, wanted.kinds),
        }
    }

    #[inline(always)]
    fn list<S: Simd>(
        &self,
        simd: S,
        way: &Swept<impl Culled>,
        wanted: Wanted,
        near: Near,
        kept: &mut Vec<Primitive>,
    ) {
        match near.triangles {
            None => self.cull_level(simd, way, wanted, kept),
            Some(bits) => {
                set_lanes(bits).for_each(|at| kept.push(self.patch.primitives[at]));
                if !self.takes_the_patch(wanted) {
                    kept.retain(|it| wanted.takes(&self.found.parts[it.part as usize]));
                }
            }
        }
        for (at, part) in near.parts.of(&self.found.parts) {
            if wanted.without(Kinds::PATCHED).takes(part) {
                self.cull_part(simd, way, at, kept);
            }
        }
        if !self.ignored.is_empty() {
            self.drop_ignored(kept);
        }
    }

    /// The one copy of that for capsules.
    #[inline(never)]
    pub(super) fn list_capsule(
        &self,
        way: &Swept<Capsule>,
        wanted: Wanted,
        near: Near,
        kept: &mut Vec<Primitive>,
    ) {
        widest!(self.level, simd => self.list(simd, way, wanted, near, kept));
    }

    #[inline(always)]
    pub(super) fn takes_the_patch(&self, wanted: Wanted) -> bool {
        wanted.only.is_none() && !self.kinds.without(wanted.kinds).meets(Kinds::PATCHED)
    }

    /// The first thing that a capsule's sweep meets.
    #[inline(always)]
    pub(super) fn sweep_capsule(&mut self, world: &dyn World, cast: &Cast) -> Option<Hit> {
        if cast.wanted.only.is_some() {
            self.sweep_one_body(world, cast)
        } else if cast.capsule.axis == DVec3::ZERO {
            widest!(self.level, simd => self.sweep_in_patch::<_, true>(simd, world, cast))
        } else {
            widest!(self.level, simd => self.sweep_in_patch::<_, false>(simd, world, cast))
        }
    }

    #[inline(always)]
    fn sweep_in_patch<S: Simd, const BALL: bool>(
        &mut self,
        simd: S,
        world: &dyn World,
        cast: &Cast,
    ) -> Option<Hit> {
        let Capsule { start, radius, .. } = cast.capsule;
        let bounds = if BALL {
            Aabb { min: start, max: start }.grown(radius)
        } else {
            cast.capsule.bounds()
        };
        if !self.patch.bounds.contains(&bounds) {
            return self.sweep_all(world, cast);
        }
        let way = cast.way();
        let parts = self.parts_near::<S, BALL>(simd, &way, cast.length, cast.wanted.kinds);
        if BALL
            && let Some((met, triangles)) = self.meet_likely_face(simd, cast)
            && self.patch.bounds.contains(&bounds.swept(cast.motion * met.time))
        {
            return match triangles.is_power_of_two() && parts == Places::NONE {
                true => Some(self.hit_in_patch(&met)),
                false => self.solve(cast, Near { triangles: Some(triangles), parts }),
            };
        }
        let near = Near {
            triangles: Some(self.triangles_near::<S, BALL>(simd, &way, cast.length)),
            parts,
        };
        match (self.patch.bounds.contains(&bounds.swept(cast.motion)), near) {
            (true, Near::NOTHING) => None,
            (true, _) => self.solve(cast, near),
            (false, Near::NOTHING) => self.sweep_all(world, cast),
            (false, _) => self.sweep_out_of_patch(world, cast, near),
        }
    }

    /// A face of the patch that a ball is sure to meet if nothing stops it sooner, and a bit for each triangle that might.
    #[inline(always)]
    fn meet_likely_face<S: Simd>(&self, simd: S, cast: &Cast) -> Option<(Candidate, u64)> {
        if self.patch.primitives.is_empty() || !self.patch.is_sharp() || !self.ignored.is_empty() {
            return None;
        }
        let way = self.patch.way(&cast.way(), cast.length);
        let at = self.patch.guess_face(simd, &way)?;
        let Primitive { corners, part, .. } = &self.patch.primitives[at];
        if self.found.parts[*part as usize].kind != Kinds::PLAIN {
            return None;
        }
        let normal = normal_toward(corners, cast.capsule.start)?;
        let met = meet_face(&cast.capsule, cast.motion, cast.slack(), normal, corners[0])?;
        let triangles = self.patch.sift_up_to(simd, &way.up_to(met.time), at)?;
        Some((Candidate { primitive: at as u32, ..met }, triangles))
    }

    #[inline(always)]
    fn hit_in_patch(&mut self, met: &Candidate) -> Hit {
        let Primitive { part, index, .. } = self.patch.primitives[met.primitive as usize];
        self.last_met = [part, index];
        hit_of(&self.found.parts[part as usize], met)
    }

    #[inline(never)]
    fn sweep_one_body(&mut self, world: &dyn World, cast: &Cast) -> Option<Hit> {
        let (mut parts, mut kinds) = (0, Kinds::default());
        for (at, part) in self.found.parts.iter().enumerate().filter(|it| cast.wanted.takes(it.1)) {
            (parts, kinds) = (parts | 1 << (at % Places::APART), kinds | part.kind);
        }
        if kinds.meets(Kinds::PATCHED) || !self.region.contains(&cast.way().bounds()) {
            return self.sweep_all(world, cast);
        }
        self.solve_parts(cast, Near { triangles: Some(0), parts: Places(parts) })
    }

    /// What is met before the way has left the patch is met before all else.
    #[inline(never)]
    fn sweep_out_of_patch(&mut self, world: &dyn World, cast: &Cast, near: Near) -> Option<Hit> {
        let hit = self.solve(cast, near);
        let is_inside = |hit: &Hit| {
            self.patch.bounds.contains(&cast.capsule.bounds().swept(cast.motion * hit.fraction))
        };
        if hit.as_ref().is_some_and(is_inside) { hit } else { self.sweep_all(world, cast) }
    }

    #[inline(never)]
    fn sweep_all(&mut self, world: &dyn World, cast: &Cast) -> Option<Hit> {
        let way = cast.way();
        self.stray(way.bounds());
        self.cover(world, way.bounds());
        let near = widest!(self.level, simd => {
            let triangles = match self.patch.corridor_holds(&way.volume, way.motion) {
                true => Some(self.triangles_near::<_, false>(simd, &way, 0.0)),
                false => (!self.kinds.meets(Kinds::PATCHED)).then_some(0),
            };
            Near { triangles, parts: self.parts_near::<_, false>(simd, &way, 0.0, cast.wanted.kinds) }
        });
        if near == Near::NOTHING { None } else { self.solve(cast, near) }
    }

    /// The first thing that a prism's sweep meets.
    #[inline(never)]
    pub(super) fn sweep_prism(
        &mut self,
        world: &dyn World,
        cast: &Cast,
        prism: &Prism,
    ) -> Option<Hit> {
        let way = Swept { volume: *prism, motion: cast.motion, slack: cast.slack() };
        widest!(self.level, simd => {
            let near = Some(self.sift_prism(simd, world, &way, cast.wanted)).filter(|&it| it != Near::NOTHING)?;
            let mut loan = Loan::new();
            let Scratch { primitives, queue } = loan.scratch();
            self.list(simd, &way, cast.wanted, near, primitives);
            self.drop_outside(&way.bounds(), primitives);
            prism_cast::first_hit(simd, Kept { parts: &self.found.parts, primitives }, cast, prism, queue)
        })
    }

    /// The sieve is loose for a prism on a slope, whose top reaches far along the ground. The bounds make up for that.
    #[inline(always)]
    fn drop_outside(&self, bounds: &Aabb, primitives: &mut Vec<Primitive>) {
        primitives.retain(|&Primitive { corners: [a, b, c], part, .. }| {
            let reach = self.found.parts[part as usize].rounding + ROUNDING;
            Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }.grown(reach).intersects(bounds)
        });
    }

    #[inline(always)]
    fn sift_prism<S: Simd>(
        &mut self,
        simd: S,
        world: &dyn World,
        way: &Swept<Prism>,
        wanted: Wanted,
    ) -> Near {
        let (bounds, mut near) = (way.bounds(), Near::NOTHING);
        self.cover(world, bounds);
        if self.kinds.meets(Kinds::PATCHED) {
            near.triangles = None;
            if self.patch.bounds.contains(&bounds) {
                let way = PrismWay::new(
                    &way.volume,
                    self.patch.origin(),
                    way.motion,
                    self.patch.allowance(way.slack, 0.0),
                );
                near.triangles = Some(self.patch.sift(simd, &way));
            }
        }
        if self.kinds.without(Kinds::PATCHED).meets(wanted.kinds) {
            let allowance = Allowance::new(self.frames.rounding, way.slack, 0.0);
            near.parts = self.frames.sift(
                simd,
                &PrismWay::new(&way.volume, self.frames.origin, way.motion, allowance),
                wanted.kinds,
            );
        }
        near
    }

    /// Whether a point may be inside a hull or a cylinder of the patch.
    #[inline(always)]
    pub(super) fn is_inside_any(&self, wanted: Wanted, point: DVec3) -> bool {
        self.has_polyhedra
            && self.polyhedra.holds(point)
            && self.found.parts.iter().any(|part| {
                wanted.takes(part)
                    && part.bounds.holds(point)
                    && part.half().is_none()
                    && part.polyhedron().is_some()
            })
    }

    /// Visits every overlap of a capsule, in no fixed order.
    pub(super) fn overlap_capsule(
        &mut self,
        world: &dyn World,
        capsule: &Capsule,
        wanted: Wanted,
        visit: &mut dyn FnMut(&Part, Overlap),
    ) {
        let (way, bounds) =
            (Swept { volume: *capsule, motion: DVec3::ZERO, slack: 0.0 }, capsule.bounds());
        self.cover(world, bounds);
        widest!(self.level, simd => {
            let triangles = if self.patch.holds(&bounds, capsule, DVec3::ZERO) { Some(self.triangles_near::<_, false>(simd, &way, 0.0)) } else { None };
            let near = Near { triangles, parts: self.parts_near::<_, false>(simd, &way, 0.0, wanted.kinds) };
            if near != Near::NOTHING || self.is_inside_any(wanted, capsule.start) {
                let mut loan = Loan::new();
            let scratch = loan.scratch();
                self.list_capsule(&way, wanted, near, &mut scratch.primitives);
                each_overlap(simd, self, capsule, wanted, &scratch.primitives, visit);
            }
        });
    }

    /// The same for a prism.
    #[inline(never)]
    pub(super) fn overlap_prism(
        &mut self,
        world: &dyn World,
        prism: &Prism,
        wanted: Wanted,
        visit: &mut dyn FnMut(&Part, Overlap),
    ) {
        let way = Swept { volume: *prism, motion: DVec3::ZERO, slack: 0.0 };
        widest!(self.level, simd => {
            let near = self.sift_prism(simd, world, &way, wanted);
            if near != Near::NOTHING || self.is_inside_any(wanted, prism.center) {
                let mut loan = Loan::new();
            let scratch = loan.scratch();
                self.list(simd, &way, wanted, near, &mut scratch.primitives);
                self.drop_outside(&way.bounds(), &mut scratch.primitives);
                each_overlap_of_prism(simd, self, prism, wanted, &scratch.primitives, visit);
            }
        });
    }
}
