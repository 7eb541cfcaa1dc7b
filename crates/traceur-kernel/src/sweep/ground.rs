//! The short drop to the ground that ends every stride. It tries open ground, and then the one face that is under the body,
//! before any exact sweep.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::cast::{Candidate, hit_of, meet_face};
use super::cuboid::index_of;
use super::cull::Primitive;
use super::frames::Places;
use super::lanes::normal_toward;
use super::{Capsule, Cast, Filter, Hit, Neighbourhood, SLACK, Space};
use crate::world::{Aabb, Kinds};

/// Ground this near, in metres, is at hand: more than a stride opens on rolling ground.
pub(crate) const AT_HAND: f64 = 0.015;

/// The sieve takes a face for a floor if its normal rises by this much less than a floor's: more than its rounding.
const NEARLY_FLOOR: f64 = 1e-3;

/// A round bottom that comes down, and the least that the normal of a floor rises by.
#[derive(Clone, Copy)]
pub(crate) struct Bottom {
    pub center: DVec3,
    pub radius: f64,
    pub up: DVec3,
    pub floor: f64,
}

impl Bottom {
    /// It has the slack, so that a wall that it leans on is quickly passed.
    #[inline(always)]
    fn cast(&self, filter: Filter) -> Cast<'static> {
        Cast {
            capsule: Capsule::sphere(self.center, self.radius),
            form: None,
            motion: self.up * -AT_HAND,
            length: AT_HAND,
            graze: SLACK,
            wanted: filter.wanted(),
            up: self.up,
            floor: self.floor,
        }
    }
}

impl Neighbourhood {
    /// What [`Space::drop_to_ground`] meets, if that is open ground.
    #[inline(always)]
    pub(crate) fn drop_on_open<S: Simd>(&mut self, simd: S, bottom: &Bottom) -> Option<Hit> {
        let cast = bottom.cast(Filter::Blocking);
        let met = self.open.meet(&cast.capsule, cast.motion)?;
        if self.kinds.meets(Kinds::MOVING)
            && self.rivals(simd, &cast, &met, Kinds::MOVING) != Places::NONE
        {
            return None;
        }
        self.last_met = self.open.ground?;
        self.hit_of_ground(&met)
    }

    /// The same, if it is plainly one face.
    #[inline(always)]
    pub(crate) fn drop_on_face<S: Simd>(&mut self, simd: S, bottom: &Bottom) -> Option<Hit> {
        let met = self.meet_ground(simd, &bottom.cast(Filter::Blocking))?;
        self.hit_of_ground(&met)
    }

    #[inline(always)]
    fn hit_of_ground(&self, met: &Candidate) -> Option<Hit> {
        if self.ignored.is_empty() {
            Some(hit_of(&self.found.parts[self.last_met[0] as usize], met))
        } else {
            None
        }
    }

    /// The parts of these kinds that could be met in place of a face.
    #[inline(always)]
    fn rivals<S: Simd>(&self, simd: S, cast: &Cast, met: &Candidate, kinds: Kinds) -> Places {
        let is_first = cast.rests_on(met) && !self.has_bystanders;
        let kinds = if is_first { kinds.without(Kinds::CHARACTER) } else { kinds };
        self.parts_near::<S, true>(simd, &cast.way(), 0.0, kinds)
    }

    #[inline(always)]
    fn meet_ground<S: Simd>(&mut self, simd: S, cast: &Cast) -> Option<Candidate> {
        let Capsule { start, radius, .. } = cast.capsule;
        let bounds = Aabb { min: start, max: start }.grown(radius).swept(cast.motion);
        if self.log.is_some() || !self.patch.holds(&bounds, &cast.capsule, cast.motion) {
            return None;
        }
        let (way, is_bare) = (self.patch.way(&cast.way(), 0.0), self.patch.primitives.is_empty());
        if !(is_bare || self.patch.is_sharp()) {
            return None;
        }
        let (floors, under) =
            self.patch.sift_floors(simd, &way, (AT_HAND * (cast.floor - NEARLY_FLOOR)) as f32);
        if floors == 0 {
            let met = self.meet_box(simd, cast)?;
            return if is_bare || cast.rests_on(&met) { Some(met) } else { None };
        }
        if !floors.is_power_of_two() || floors & under == 0 {
            return None;
        }
        let at = floors.trailing_zeros() as usize;
        let &Primitive { ref corners, part, index } = &self.patch.primitives[at];
        let normal = match self.patch.ground {
            Some((ground, normal)) if usize::from(ground) == at => normal,
            _ if self.found.parts[part as usize].kind != Kinds::PLAIN => return None,
            _ => normal_toward(corners, start)?,
        };
        let met = meet_face(&cast.capsule, cast.motion, SLACK, normal, corners[0])?;
        (self.patch.ground, self.last_met) = (Some((at as u8, normal)), [part, index]);
        let is_first = cast.rests_on(&met)
            || self.patch.sift_up_to(simd, &way.up_to(met.time), at) == Some(floors);
        if is_first && self.rivals(simd, cast, &met, cast.wanted.kinds) == Places::NONE {
            Some(met)
        } else {
            None
        }
    }

    /// The face of a box that comes first of all that is not in the patch, if no triangle is needed to tell.
    #[inline(always)]
    fn meet_box<S: Simd>(&mut self, simd: S, cast: &Cast) -> Option<Candidate> {
        let mut parts = self.parts_near::<S, true>(simd, &cast.way(), 0.0, cast.wanted.kinds);
        if let Some(ground @ [at, _]) = self.open.ground
            && self.found.parts.len() <= Places::APART
            && parts == Places(1 << (at as usize % Places::APART))
            && let Some(met) = self.open.meet_face(&cast.capsule, cast.motion)
        {
            self.last_met = ground;
            return Some(met);
        }
        if self.has_bystanders || parts == Places::NONE {
            return None;
        }
        let (met, at) = self.meet_parts(&{ *cast }, &mut parts)?;
        self.last_met = [at, index_of(met.primitive)];
        (parts == Places::NONE && met.edge.is_none()).then_some(met)
    }
}

impl Space<'_> {
    /// What a round bottom meets that is [at hand](AT_HAND).
    #[inline(always)]
    pub(crate) fn drop_to_ground(&mut self, bottom: &Bottom) -> Option<Hit> {
        let hit = self.search(&bottom.cast(self.blocking));
        if let Some(hit) = hit.as_ref().filter(|hit| !hit.on_edge && !hit.surface.one_way) {
            self.near.patch.set_ground(self.near.last_met, hit.normal);
        }
        hit
    }
}
