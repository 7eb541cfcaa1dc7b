//! Two queries of nearly every tick: whether the body is clear, and its stride. Each tries what is remembered, and then
//! the sieve, before any exact sweep.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::frames::Places;
use super::hidden::Screen;
use super::lanes::widest;
use super::search::Near;
use super::swept::Swept;
use super::{Capsule, Cast, Filter, Hit, Neighbourhood, SLACK, Space};
use crate::math::NO_LENGTH;
use crate::world::{Kinds, Part};

/// What the quick tests make of a stride.
pub(crate) enum Stride {
    /// Nothing is near enough to be sunk into.
    Free,
    /// Only an exact sweep can tell. What it has to look at, if that is known.
    Close(Option<Near>),
}

/// Where a capsule stands, and how large it is without its skin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub feet: DVec3,
    pub up: DVec3,
    pub height: f64,
    pub radius: f64,
}

impl Place {
    pub(super) const NOWHERE: Self =
        Self { feet: DVec3::NAN, up: DVec3::ZERO, height: 0.0, radius: 0.0 };
}

impl Neighbourhood {
    /// For a body whose sweep has the usual graze, or more. It moves along a surface with this normal, which may be a `WALL`.
    #[inline(always)]
    pub(crate) fn try_stride<S: Simd, const WALL: bool>(
        &mut self,
        simd: S,
        body: &Capsule,
        motion: DVec3,
        normal: DVec3,
    ) -> Stride {
        let (way, wanted) =
            (Swept { volume: *body, motion, slack: SLACK }, Filter::Blocking.wanted());
        let mut near = if !WALL && self.open.passes(body, motion) {
            let parts = self.parts_near::<S, false>(simd, &way, 0.0, Kinds::MOVING);
            if parts == Places::NONE {
                return Stride::Free;
            }
            // Open ground ends where the patch does.
            Near { triangles: Some(0), parts }
        } else if self.log.is_none()
            && (self.patch.holds(&way.bounds(), body, motion)
                || !WALL && self.lay_corridor(&{ way }, normal))
        {
            self.sift::<S, false>(simd, &way, 0.0, wanted)
        } else {
            return Stride::Close(None);
        };
        if near != Near::NOTHING
            && let Some(screen) = Screen::new(body, motion, normal)
        {
            near.triangles = near.triangles.map(
                #[inline(always)]
                |bits| self.triangles_before(&screen, bits),
            );
            if WALL {
                near.parts = self.parts_before(&screen, near.parts);
            }
        }
        if near == Near::NOTHING { Stride::Free } else { Stride::Close(Some(near)) }
    }

    /// Notes that a body with its skin is in no surface that stands still, but for the slack.
    #[inline(always)]
    pub(crate) fn note_clear(&mut self, place: Place) {
        if self.ignored.is_empty() {
            (self.clear, self.is_clear_of_movers) = (place, false);
        }
    }

    /// Notes that a body with its skin is in nothing that moved.
    #[inline(always)]
    pub(crate) fn note_clear_of_movers(&mut self, place: &Place) {
        self.is_clear_of_movers = *place == self.clear;
    }

    /// Whether that is all that it could be in.
    #[inline(always)]
    pub(crate) fn is_known_clear(&self, place: &Place) -> bool {
        *place == self.clear
            && (self.is_clear_of_movers || !self.kinds.meets(Kinds::MOVER))
            && !self.has_polyhedra
    }

    /// Whether a quick look shows that the body overlaps no solid. It is thinner than one that strides by more than the slack.
    #[inline(always)]
    pub(crate) fn is_surely_clear(&mut self, place: &Place, body: &Capsule) -> bool {
        let is_known = *place == self.clear
            && !self.is_inside_any(Filter::Still.wanted(), body.start)
            || self.open.is_clear(body);
        is_known && !self.kinds.meets(Kinds::MOVER) || self.sifts_clear(body, is_known)
    }

    /// The parts of these kinds that a capsule may touch on a way within the region.
    #[inline(always)]
    pub(crate) fn parts_on_way(
        &self,
        capsule: &Capsule,
        motion: DVec3,
        kinds: Kinds,
    ) -> impl Iterator<Item = &Part> {
        let way = Swept { volume: *capsule, motion, slack: 0.0 };
        let places =
            widest!(self.level, simd => self.parts_near::<_, false>(simd, &way, 0.0, kinds));
        places.of(&self.found.parts).map(|it| it.1)
    }

    /// Whether sifting alone shows that a capsule overlaps no solid. `is_known` says that it is clear of the level.
    #[inline(always)]
    fn sifts_clear(&self, capsule: &Capsule, is_known: bool) -> bool {
        let (way, wanted) =
            (Swept { volume: *capsule, motion: DVec3::ZERO, slack: 0.0 }, Filter::Solid.wanted());
        let is_sifted_out = || {
            widest!(self.level, simd => match is_known {
                true => self.parts_near::<_, false>(simd, &way, 0.0, Kinds::MOVER) == Places::NONE,
                false => self.sift::<_, false>(simd, &way, 0.0, wanted) == Near::NOTHING && !self.is_inside_any(wanted, capsule.start),
            })
        };
        self.patch.holds(&capsule.bounds(), capsule, DVec3::ZERO) && is_sifted_out()
    }
}

impl Space<'_> {
    /// What a stride meets that has been [tried](Neighbourhood::try_stride).
    #[inline(always)]
    pub(crate) fn finish_stride(
        &mut self,
        capsule: Capsule,
        motion: DVec3,
        graze: f64,
        near: Option<Near>,
    ) -> Option<Hit> {
        let length = motion.length();
        match near.filter(|_| !self.near.has_bystanders && length > NO_LENGTH) {
            Some(near) => self.near.solve(
                &Cast {
                    capsule,
                    form: None,
                    motion,
                    length,
                    graze,
                    wanted: self.blocking.wanted(),
                    up: self.up,
                    floor: Cast::NO_FLOOR,
                },
                near,
            ),
            None => self.cast(capsule.into(), motion, graze, self.blocking),
        }
    }
}
