//! The three queries of nearly every tick: whether the body is clear, its stride, and its drop to the ground. Each tries
//! what is remembered, and then the sieve, before any exact sweep.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::cast::hit_of;
use super::frames::Places;
use super::lanes::widest;
use super::search::Near;
use super::swept::Swept;
use super::{Capsule, Cast, Filter, Hit, Neighbourhood, SLACK, Space};
use crate::math::NO_LENGTH;
use crate::world::Kinds;

/// What the quick tests make of a stride.
pub(crate) enum Stride {
    /// Nothing is near enough to be sunk into.
    Free,
    /// Only an exact sweep can tell. What it has to look at, if that is known.
    Close(Option<Near>),
}

impl Neighbourhood {
    /// Whether no mover or character is near a way within the region.
    #[inline(always)]
    fn is_alone<S: Simd, const BALL: bool>(&self, simd: S, way: &Swept<Capsule>) -> bool {
        let kinds = Filter::Blocking.wanted().kinds.without(Kinds::LEVEL);
        self.parts_near::<S, BALL>(simd, way, 0.0, kinds) == Places::NONE
    }

    /// For a body whose sweep has the usual graze, or more.
    #[inline(always)]
    pub(crate) fn try_stride<S: Simd>(&mut self, simd: S, body: &Capsule, motion: DVec3) -> Stride {
        let way = Swept { volume: *body, motion, slack: SLACK };
        if self.open.passes(body, motion) && self.is_alone::<S, false>(simd, &way) {
            return Stride::Free;
        }
        if self.log.is_some() || !self.patch.bounds.contains(&way.bounds()) {
            return Stride::Close(None);
        }
        match self.sift::<S, false>(simd, &way, 0.0, Filter::Blocking.wanted()) {
            Near::NOTHING => Stride::Free,
            near => Stride::Close(Some(near)),
        }
    }

    /// What [`Space::drop_ball`] meets, if that is plainly the ground that the last drop met.
    #[inline(always)]
    pub(crate) fn try_drop<S: Simd>(
        &mut self,
        simd: S,
        ball: &Capsule,
        motion: DVec3,
    ) -> Option<Hit> {
        let way = Swept { volume: *ball, motion, slack: SLACK };
        let (met, part) = match self.open.meet(ball, motion) {
            Some(met) if self.is_alone::<S, true>(simd, &way) => {
                self.last_met = self.open.ground?;
                (met, self.last_met[0])
            }
            Some(_) => return None,
            None => {
                let (at, _) = self
                    .patch
                    .ground
                    .filter(|_| self.log.is_none() && self.patch.bounds.contains(&way.bounds()))?;
                let met = self.patch.meet_ground(simd, &way)?;
                if self.parts_near::<S, true>(simd, &way, 0.0, Filter::Blocking.wanted().kinds)
                    != Places::NONE
                {
                    return None;
                }
                let ground = &self.patch.primitives[usize::from(at)];
                self.last_met = [ground.part, ground.index];
                (met, ground.part)
            }
        };
        if self.ignored.is_empty() {
            Some(hit_of(&self.found.parts[part as usize], &met))
        } else {
            None
        }
    }

    /// Notes that a body has come here by a free stride and a drop, so that it is in nothing that stands still.
    #[inline(always)]
    pub(crate) fn note_clear(&mut self, body: &Capsule) {
        if self.ignored.is_empty() {
            self.clear = *body;
        }
    }

    /// Whether a quick look shows that the body overlaps no solid. It is thinner than one that strides by more than the slack.
    #[inline(always)]
    pub(crate) fn is_surely_clear(&mut self, body: &Capsule) -> bool {
        let Capsule { start, axis, radius } = *body;
        let is_known = start == self.clear.start
            && axis == self.clear.axis
            && radius < self.clear.radius - 2.0 * SLACK
            && !self.is_inside_any(Filter::Still.wanted(), start)
            || self.open.is_clear(body);
        is_known && !self.kinds.meets(Kinds::MOVER)
            || self.sifts_clear(&Capsule { start, axis, radius }, is_known)
    }

    /// Whether sifting alone shows that a capsule overlaps no solid. `is_known` says that it is clear of the level.
    #[inline(never)]
    fn sifts_clear(&self, capsule: &Capsule, is_known: bool) -> bool {
        let (way, wanted) =
            (Swept { volume: *capsule, motion: DVec3::ZERO, slack: 0.0 }, Filter::Solid.wanted());
        let is_sifted_out = || {
            widest!(self.level, simd => match is_known {
                true => self.parts_near::<_, false>(simd, &way, 0.0, Kinds::MOVER) == Places::NONE,
                false => self.sift::<_, false>(simd, &way, 0.0, wanted) == Near::NOTHING && !self.is_inside_any(wanted, capsule.start),
            })
        };
        self.patch.bounds.contains(&capsule.bounds()) && is_sifted_out()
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
                },
                near,
            ),
            None => self.cast(capsule.into(), motion, graze, self.blocking),
        }
    }

    /// A short drop of a round bottom, whose ground is remembered for the next. It has the slack, so that a wall that it
    /// leans on is quickly passed.
    #[inline(always)]
    pub(crate) fn drop_ball(&mut self, ball: Capsule, motion: DVec3) -> Option<Hit> {
        let hit = self.cast(ball.into(), motion, SLACK, self.blocking);
        if let Some(hit) = hit.as_ref().filter(|hit| !hit.on_edge && !hit.surface.one_way) {
            self.near.patch.set_ground(self.near.last_met, hit.normal);
        }
        hit
    }
}
