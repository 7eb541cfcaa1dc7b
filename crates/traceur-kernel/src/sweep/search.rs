//! Finding the triangles that a query may touch, in the patch if that will do, and handing them to a kernel.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::cast::{self, hit_of};
use super::cull::{Kept, Primitive, with_scratch};
use super::lanes::{set_lanes, widest};
use super::overlap::{each_overlap, each_overlap_of_prism};
use super::prism::Prism;
use super::sieve::{CapsuleWay, PrismWay};
use super::swept::{Culled, Swept};
use super::{Capsule, Cast, Filter, Hit, Neighbourhood, Overlap, Wanted, prism_cast};
use crate::world::{Aabb, Kinds, Part, World};

/// The level's triangles that a query is to look at: those of the patch whose bits are set, or `None` for all that it
/// may touch.
type Sifted = Option<u64>;

impl Neighbourhood {
    /// Whether a mover, a character or a volume that is wanted touches the bounds.
    #[inline(always)]
    pub(super) fn has_others(&self, wanted: Wanted, bounds: &Aabb) -> bool {
        let wanted = wanted.beside_the_level();
        self.kinds.meets(wanted.kinds)
            && self
                .found
                .parts
                .iter()
                .any(|part| wanted.takes(part) && part.bounds.intersects(bounds))
    }

    /// The same for a capsule, and more closely.
    #[inline(always)]
    pub(super) fn may_touch_others(&self, wanted: Wanted, capsule: &Capsule) -> bool {
        let wanted = wanted.beside_the_level();
        self.kinds.meets(wanted.kinds)
            && self
                .found
                .parts
                .iter()
                .any(|part| wanted.takes(part) && part.touches(capsule) != Some(false))
    }

    #[inline(always)]
    fn list<S: Simd>(
        &self,
        simd: S,
        way: &Swept<impl Culled>,
        wanted: Wanted,
        sifted: Sifted,
        kept: &mut Vec<Primitive>,
    ) {
        let mut rest = wanted;
        if let Some(bits) = sifted {
            set_lanes(bits).for_each(|at| kept.push(self.patch.primitives[at]));
            if self.kinds.without(wanted.kinds).meets(Kinds::LEVEL) {
                kept.retain(|it| wanted.takes(&self.found.parts[it.part as usize]));
            }
            rest = wanted.beside_the_level();
        }
        if self.kinds.meets(rest.kinds) {
            self.cull(simd, way, rest, kept);
        }
        if !self.ignored.is_empty() {
            self.drop_ignored(kept);
        }
    }

    /// The first thing that a capsule's sweep meets.
    #[inline(never)]
    pub(super) fn sweep_capsule(&mut self, world: &dyn World, cast: &Cast) -> Option<Hit> {
        widest!(self.level, simd => {
            let (start, way) = (cast.capsule.bounds(), cast.capsule.bounds().swept(cast.motion));
            if cast.wanted.only.is_some() || !self.patch.bounds.contains(&start) {
                return self.sweep_all(world, cast, way);
            }
            let (patch, allowance) = (&self.patch, self.patch.allowance(cast.slack(), cast.length));
            let bits = match cast.capsule.axis == DVec3::ZERO {
                true => patch.sift(simd, &CapsuleWay::<true>::new(&cast.capsule, patch.origin(), cast.motion, 1.0, allowance)),
                false => patch.sift(simd, &CapsuleWay::<false>::new(&cast.capsule, patch.origin(), cast.motion, 1.0, allowance)),
            };
            match (self.patch.bounds.contains(&way), bits) {
                (true, 0) if !self.has_others(cast.wanted, &way) => None,
                (true, _) => self.solve(cast, Some(bits)),
                (false, _) => self.sweep_out_of_patch(world, cast, bits, way),
            }
        })
    }

    /// What is met before the way has left the patch is met before all else.
    #[inline(never)]
    fn sweep_out_of_patch(
        &mut self,
        world: &dyn World,
        cast: &Cast,
        bits: u64,
        way: Aabb,
    ) -> Option<Hit> {
        let hit = if bits == 0 { None } else { self.solve(cast, Some(bits)) };
        let is_inside = |hit: &Hit| {
            self.patch.bounds.contains(&cast.capsule.bounds().swept(cast.motion * hit.fraction))
        };
        if hit.as_ref().is_some_and(is_inside) { hit } else { self.sweep_all(world, cast, way) }
    }

    #[inline(never)]
    fn sweep_all(&mut self, world: &dyn World, cast: &Cast, way: Aabb) -> Option<Hit> {
        self.cover(world, way);
        self.solve(cast, None)
    }

    /// The same for a ball that is likely to come down where the last one did.
    #[inline(always)]
    pub(super) fn drop_ball(&mut self, world: &dyn World, cast: &Cast) -> Option<Hit> {
        widest!(self.level, simd => {
            let way = cast.capsule.bounds().swept(cast.motion);
            if !(self.patch.bounds.contains(&way) && self.ignored.is_empty()) {
                return self.sweep_all(world, cast, way);
            }
            let bits = match self.patch.meet_ground(simd, cast) {
                Some((met, 0)) if !self.has_others(cast.wanted, &way) => {
                    let part = self.patch.primitives[met.primitive as usize].part;
                    return Some(hit_of(&self.found.parts[part as usize], &met));
                }
                Some((met, others)) => others | 1 << met.primitive,
                None => {
                    let allowance = self.patch.allowance(cast.slack(), 0.0);
                    self.patch.sift(simd, &CapsuleWay::<true>::new(&cast.capsule, self.patch.origin(), cast.motion, 1.0, allowance))
                }
            };
            self.find_ground(cast, bits)
        })
    }

    #[inline(never)]
    fn find_ground(&mut self, cast: &Cast, bits: u64) -> Option<Hit> {
        let hit = self.solve(cast, Some(bits));
        if let Some(hit) = hit.as_ref().filter(|hit| !hit.on_edge && !hit.surface.one_way) {
            let is_met = |&at: &usize| {
                [self.patch.primitives[at].part, self.patch.primitives[at].index] == self.last_met
            };
            if let Some(at) = set_lanes(bits).find(is_met) {
                self.patch.set_ground(at, hit.normal);
            }
        }
        hit
    }

    #[inline(never)]
    fn solve(&mut self, cast: &Cast, sifted: Sifted) -> Option<Hit> {
        let way = Swept { volume: cast.capsule, motion: cast.motion, slack: cast.slack() };
        with_scratch(
            #[inline(always)]
            |scratch| {
                widest!(self.level, simd => {
                    self.list(simd, &way, cast.wanted, sifted, &mut scratch.primitives);
                    let kept = Kept { parts: &self.found.parts, primitives: &scratch.primitives };
                    let best = cast::first_hit(simd, kept, cast, &mut scratch.queue)?;
                    let primitive = &scratch.primitives[best.primitive as usize];
                    self.last_met = [primitive.part, primitive.index];
                    Some(hit_of(&self.found.parts[primitive.part as usize], &best))
                })
            },
        )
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
        let sifted = widest!(self.level, simd => self.sift_prism(simd, world, &way, cast.wanted))?;
        with_scratch(
            #[inline(always)]
            |scratch| {
                widest!(self.level, simd => {
                    self.list(simd, &way, cast.wanted, sifted, &mut scratch.primitives);
                    let kept = Kept { parts: &self.found.parts, primitives: &scratch.primitives };
                    prism_cast::first_hit(simd, kept, cast, prism, &mut scratch.queue)
                })
            },
        )
    }

    /// Gives nothing if the prism touches no triangle.
    #[inline(always)]
    fn sift_prism<S: Simd>(
        &mut self,
        simd: S,
        world: &dyn World,
        way: &Swept<Prism>,
        wanted: Wanted,
    ) -> Option<Sifted> {
        let bounds = way.bounds();
        if wanted.only.is_some() || !self.patch.bounds.contains(&bounds) {
            self.cover(world, bounds);
            return Some(None);
        }
        let bits = self.patch.sift(
            simd,
            &PrismWay::new(
                &way.volume,
                self.patch.origin(),
                way.motion,
                self.patch.allowance(way.slack, 0.0),
            ),
        );
        (bits != 0 || self.has_others(wanted, &bounds)).then_some(Some(bits))
    }

    /// Whether a point may be inside something that has an inside.
    #[inline(always)]
    pub(super) fn is_inside_any(&self, wanted: Wanted, point: DVec3) -> bool {
        self.polyhedra.holds(point)
            && self
                .found
                .parts
                .iter()
                .any(|part| wanted.takes(part) && part.bounds.holds(point) && part.may_hold(point))
    }

    #[inline(always)]
    fn sift_at_rest<S: Simd>(&self, simd: S, capsule: &Capsule) -> u64 {
        let allowance = self.patch.allowance(0.0, 0.0);
        self.patch.sift(
            simd,
            &CapsuleWay::<false>::new(capsule, self.patch.origin(), DVec3::ZERO, 0.0, allowance),
        )
    }

    /// Whether the sieve alone shows that a capsule overlaps no solid. `is_open` says that it is clear of the level.
    #[inline(never)]
    pub(super) fn sifts_clear(&self, capsule: &Capsule, is_open: bool) -> bool {
        let wanted = Filter::Solid.wanted();
        if is_open {
            return !self.may_touch_others(wanted, capsule);
        }
        widest!(self.level, simd => {
            let bounds = capsule.bounds();
            self.patch.bounds.contains(&bounds) && self.sift_at_rest(simd, capsule) == 0 && !self.may_touch_others(wanted, capsule) && !self.is_inside_any(wanted, capsule.start)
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
        with_scratch(|scratch| {
            widest!(self.level, simd => {
                let sifted = if wanted.only.is_none() && self.patch.bounds.contains(&bounds) { Some(self.sift_at_rest(simd, capsule)) } else { None };
                self.list(simd, &way, wanted, sifted, &mut scratch.primitives);
                each_overlap(simd, self, capsule, wanted, &scratch.primitives, visit);
            })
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
        let sifted = widest!(self.level, simd => self.sift_prism(simd, world, &way, wanted));
        if sifted.is_some() || self.is_inside_any(wanted, prism.center) {
            with_scratch(|scratch| {
                widest!(self.level, simd => {
                    self.list(simd, &way, wanted, sifted.unwrap_or(Some(0)), &mut scratch.primitives);
                    each_overlap_of_prism(simd, self, prism, wanted, &scratch.primitives, visit);
                })
            });
        }
    }
}
