//! The exact answer to a capsule's sweep, among what the search has left: in closed form, or else by triangles.

use super::cast::{self, Candidate, Outcome, hit_of};
use super::cuboid::{self, index_of};
use super::cull::{Kept, Loan, Primitive, Scratch};
use super::frames::Places;
use super::lanes::widest;
use super::{Cast, Hit, Near, Neighbourhood, abreast};
use crate::world::{Kinds, Part};

impl Neighbourhood {
    #[inline(always)]
    fn meet_convex(&self, cast: &Cast, part: &Part) -> Outcome {
        match (part.half(), self.characters.get(part.run[0] as usize)) {
            (Some(half), _) => cuboid::meet(cast, part, half),
            (_, Some((_, other))) if part.is_character() && other.form.is_none() => {
                abreast::meet(cast, &other.capsule())
            }
            _ => Outcome::Unsure,
        }
    }

    /// Takes out of `places` the parts that need no triangles, and gives the first of those that is met, with its part's place.
    #[inline(never)]
    pub(super) fn meet_parts(&self, cast: &Cast, places: &mut Places) -> Option<(Candidate, u32)> {
        widest!(self.level, _simd => self.meet_each_part(cast, places))
    }

    #[inline(always)]
    fn meet_each_part(&self, cast: &Cast, places: &mut Places) -> Option<(Candidate, u32)> {
        let (mut first, mut unsure) = (None::<(Candidate, u32)>, 0);
        for (at, part) in places.of(&self.found.parts) {
            if !cast.wanted.without(Kinds::PATCHED).takes(part) || self.is_part_ignored(part) {
                continue;
            }
            match self.meet_convex(cast, part) {
                Outcome::Missed => {}
                Outcome::Unsure => unsure |= 1 << (at % 64),
                Outcome::Met(met) => {
                    let rank = |(met, at): &(Candidate, u32)| {
                        (
                            !cast.rests_on(met),
                            met.time + met.edge.map_or(0.0, |_| cast::FACE_FIRST / cast.length),
                            self.found.parts[*at as usize].id,
                            self.found.parts[*at as usize].index,
                        )
                    };
                    if first.as_ref().is_none_or(|first| rank(&(met, at)) < rank(first)) {
                        first = Some((met, at));
                    }
                }
            }
        }
        *places = Places(unsure);
        first
    }

    #[inline(always)]
    pub(super) fn solve(&mut self, cast: &Cast, near: Near) -> Option<Hit> {
        match near.parts {
            Places::NONE => self.solve_triangles(cast, near, &None),
            _ => self.solve_parts(cast, near),
        }
    }

    #[inline(never)]
    pub(super) fn solve_parts(&mut self, cast: &Cast, mut near: Near) -> Option<Hit> {
        let known = self.meet_parts(cast, &mut near.parts);
        if near != Near::NOTHING {
            return self.solve_triangles(cast, near, &known);
        }
        let (met, at) = known.as_ref()?;
        self.last_met = [*at, index_of(met.primitive)];
        Some(hit_of(&self.found.parts[*at as usize], met))
    }

    #[inline(never)]
    fn solve_triangles(
        &mut self,
        cast: &Cast,
        near: Near,
        known: &Option<(Candidate, u32)>,
    ) -> Option<Hit> {
        let mut loan = Loan::new();
        let Scratch { primitives, queue } = loan.scratch();
        let is_all_in_patch = near.parts == Places::NONE
            && known.is_none()
            && self.ignored.is_empty()
            && self.takes_the_patch(cast.wanted);
        let (primitives, among) = match near.triangles {
            Some(bits) if is_all_in_patch => (&self.patch.primitives, bits),
            _ => {
                self.list_for_sweep(cast, near, primitives);
                if let &Some((met, part)) = known {
                    primitives.push(Primitive {
                        corners: [met.point; 3],
                        part,
                        index: index_of(met.primitive),
                    });
                }
                (&*primitives, u64::MAX)
            }
        };
        let kept = Kept { parts: &self.found.parts, primitives };
        let best = widest!(self.level, simd => cast::first_hit(simd, kept, among, cast, known.map(|it| it.0), queue))?;
        let Primitive { part, index, .. } = primitives[best.primitive as usize];
        self.last_met = [part, index];
        Some(hit_of(&self.found.parts[part as usize], &best))
    }

    #[inline(always)]
    fn list_for_sweep(&self, cast: &Cast, near: Near, primitives: &mut Vec<Primitive>) {
        self.list_capsule(&cast.way(), cast.wanted, near, primitives);
        if self.found.parts.len() > Places::APART {
            self.drop_convex_parts(cast, primitives);
        }
    }

    /// Among many parts, one that is sure may share its bit with one that is not.
    #[cold]
    fn drop_convex_parts(&self, cast: &Cast, primitives: &mut Vec<Primitive>) {
        primitives.retain(|primitive| {
            let part = &self.found.parts[primitive.part as usize];
            matches!(self.meet_convex(cast, part), Outcome::Unsure)
        });
    }
}
