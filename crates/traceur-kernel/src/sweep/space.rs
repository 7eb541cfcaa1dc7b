//! The queries, as the motor, the moves and games see them.

use std::cell::Cell;
use std::fmt;

use glam::DVec3;
use traceur_names::BodyId;

use super::prism::Prism;
use super::{Capsule, Cast, Filter, Form, Hit, Neighbourhood, Overlap, SKIN, Sweep, Volume};
use crate::error::MAX_COORDINATE;
use crate::math::NO_LENGTH;
use crate::world::{Aabb, Body, Part, World};

/// A longer sweep is made in pieces of this length, in metres, so that it gathers a corridor and
/// not the box round it.
const PIECE: f64 = 4.0;

/// Beyond this many pieces they grow instead.
const MAX_PIECES: f64 = 256.0;

/// Each piece runs on into the next by this share, so that no ray slips through at a joint.
const OVERRUN: f64 = 1.0 / 1024.0;

/// The solids of a world, ready for sweeps, rays and overlaps. Get one from
/// [`Cache::space`](crate::Cache::space), or from the [`Motor`](crate::Motor) in a move.
///
/// A query that holds a NaN or an infinity finds nothing.
pub struct Space<'a> {
    pub(crate) world: &'a dyn World,
    pub(crate) near: &'a mut Neighbourhood,
    /// The side from which one-way surfaces block.
    pub(crate) up: DVec3,
    pub(crate) blocking: Filter,
    /// Whether something was read that the gathered region's revision does not vouch for.
    pub(crate) strayed: Cell<bool>,
}

impl<'a> Space<'a> {
    #[inline]
    pub(crate) fn new(
        world: &'a dyn World,
        near: &'a mut Neighbourhood,
        up: DVec3,
        blocking: Filter,
    ) -> Self {
        Self { world, near, up, blocking, strayed: Cell::new(false) }
    }

    /// The first solid that a capsule or other volume meets as it travels by `motion`. What it already touches
    /// stops it at once if it moves further in, and not at all if it moves along or away.
    pub fn sweep(&mut self, volume: impl Into<Volume>, motion: DVec3) -> Option<Hit> {
        self.sweep_only(self.blocking, volume, motion)
    }

    /// The same, against only what the filter takes.
    pub fn sweep_only(
        &mut self,
        filter: Filter,
        volume: impl Into<Volume>,
        motion: DVec3,
    ) -> Option<Hit> {
        let volume = volume.into();
        // A game may well say "as far as it goes" with the largest number there is.
        let share = (2.0 * MAX_COORDINATE / motion.abs().max_element()).min(1.0);
        let motion = if share < 1.0 { motion * (0.5 * share) } else { motion };
        let hit = is_sane(&volume, motion).then(|| self.cast(volume, motion, 0.0, filter))??;
        Some(if share < 1.0 { Hit { fraction: hit.fraction * (0.5 * share), ..hit } } else { hit })
    }

    /// Lets sweeps and rays meet these characters too, in place of any that were given before.
    #[must_use]
    pub fn among(self, characters: impl IntoIterator<Item = (BodyId, impl Into<Volume>)>) -> Self {
        self.near.set_characters(characters.into_iter().map(|(id, body)| (id, body.into())));
        self
    }

    /// The first surface on the way from `from` to `from + motion`.
    pub fn ray(&mut self, from: DVec3, motion: DVec3) -> Option<Hit> {
        self.sweep(Capsule::sphere(from, 0.0), motion)
    }

    /// Where to draw the top of a rope: on the roof, if there is one within 10 m above its pivot.
    pub fn rope_mount(&mut self, pivot: DVec3, up: DVec3) -> DVec3 {
        /// The highest roof, in metres.
        const HIGHEST: f64 = 10.0;
        let inside = self.overlap(Capsule::sphere(pivot, SKIN)).is_some();
        self.ray(pivot, up * HIGHEST).filter(|_| !inside).map_or(pivot, |roof| roof.point)
    }

    /// The solid that a volume is deepest inside, if any. One-way surfaces do not count.
    pub fn overlap(&mut self, volume: impl Into<Volume>) -> Option<Overlap> {
        let volume = volume.into();
        is_sane(&volume, DVec3::ZERO).then(|| self.deepest(volume, Filter::Solid)).flatten()
    }

    /// A body by its id, or `None` once it is gone.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<Body> {
        if !self.near.parts().iter().any(|part| part.id == id && !part.is_character()) {
            self.strayed.set(true);
        }
        let mut body = self.world.body(id);
        // In place, since a body is too large to be copied for nothing.
        if body.as_ref().is_some_and(|body| body.validate().is_err()) {
            body = None;
        }
        body
    }

    /// At least the shapes with [grips](crate::Surface::grips) that touch `near`, in no fixed order: each
    /// one's body, part, and bounds in the body's space.
    pub fn gripped(&mut self, near: Aabb) -> &[(BodyId, u32, Aabb)] {
        self.cover(near);
        self.near.gripped()
    }

    #[inline(always)]
    pub(crate) fn cast(
        &mut self,
        volume: Volume,
        motion: DVec3,
        graze: f64,
        filter: Filter,
    ) -> Option<Hit> {
        match volume.form {
            None => self.cast_parts(volume.capsule(), None, motion, graze, filter),
            Some(form) => self.cast_parts(volume.capsule(), Some(&form), motion, graze, filter),
        }
    }

    #[inline(never)]
    fn cast_parts(
        &mut self,
        capsule: Capsule,
        form: Option<&Form>,
        motion: DVec3,
        graze: f64,
        filter: Filter,
    ) -> Option<Hit> {
        let cast = Cast {
            capsule,
            form,
            motion,
            length: motion.length(),
            graze,
            wanted: filter.wanted(),
            up: self.up,
            floor: Cast::NO_FLOOR,
        };
        if cast.length > PIECE {
            self.cast_far(&cast)
        } else if cast.length > NO_LENGTH {
            self.search(&cast)
        } else {
            None
        }
    }

    #[cold]
    fn cast_far(&mut self, whole: &Cast) -> Option<Hit> {
        let Cast { capsule, motion, length, .. } = *whole;
        if !length.is_finite() {
            return None;
        }
        let pieces = (length / PIECE).ceil().min(MAX_PIECES);
        let piece = motion / pieces;
        (0..pieces as u32).map(f64::from).find_map(|done| {
            let capsule = Capsule { start: capsule.start + piece * done, ..capsule };
            let share = if done + 1.0 < pieces { 1.0 + OVERRUN } else { 1.0 };
            let (motion, length) = (piece * share, length / pieces * share);
            let hit = self.search(&Cast { capsule, motion, length, ..*whole })?;
            Some(Hit { fraction: (done + hit.fraction * share) / pieces, ..hit })
        })
    }

    #[inline(always)]
    pub(super) fn search(&mut self, cast: &Cast) -> Option<Hit> {
        if self.near.log.is_some() {
            self.log(cast);
        }
        if self.near.has_bystanders {
            return self.search_among_bystanders(cast);
        }
        self.search_parts(cast)
    }

    #[cold]
    fn search_among_bystanders(&mut self, cast: &Cast) -> Option<Hit> {
        let hit = self.search_parts(cast);
        self.near.or_bystander(cast, hit)
    }

    #[inline(always)]
    fn search_parts(&mut self, cast: &Cast) -> Option<Hit> {
        match cast.form {
            Some(form) => self.near.sweep_prism(self.world, cast, &Prism::new(&cast.capsule, form)),
            None => self.near.sweep_capsule(self.world, cast),
        }
    }

    /// Sweeps a second time, so that the usual way need not keep its result.
    #[cold]
    fn log(&mut self, cast: &Cast) {
        let mut log = self.near.log.take().unwrap_or_default();
        log.push(Sweep { capsule: cast.capsule, motion: cast.motion, hit: self.search(cast) });
        self.near.log = Some(log);
    }

    pub(crate) fn deepest(&mut self, volume: Volume, filter: Filter) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        self.overlaps(volume, filter, &mut |_, overlap| {
            // Two faces of one polyhedron share a key, so the normal settles the last ties.
            let rank = |overlap: &Overlap| (-overlap.depth, overlap.key, overlap.normal.to_array());
            if deepest.is_none_or(|deepest| rank(&overlap) < rank(&deepest)) {
                deepest = Some(overlap);
            }
        });
        deepest
    }

    /// Visits every overlap, in no fixed order.
    pub(crate) fn overlaps(
        &mut self,
        volume: Volume,
        filter: Filter,
        visit: &mut dyn FnMut(&Part, Overlap),
    ) {
        let (capsule, wanted) = (volume.capsule(), filter.wanted());
        match &volume.form {
            Some(form) => {
                self.near.overlap_prism(self.world, &Prism::new(&capsule, form), wanted, visit)
            }
            None => self.near.overlap_capsule(self.world, &capsule, wanted, visit),
        }
        if self.near.has_bystanders {
            self.near.overlap_bystanders(&volume, wanted, visit);
        }
    }

    #[inline(always)]
    pub(crate) fn cover(&mut self, bounds: Aabb) {
        self.near.cover(self.world, bounds);
    }
}

impl fmt::Debug for Space<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space").finish_non_exhaustive()
    }
}

fn is_sane(volume: &Volume, motion: DVec3) -> bool {
    let limit = DVec3::splat(2.0 * MAX_COORDINATE);
    [volume.start, volume.axis, motion].iter().all(|vector| vector.abs().cmple(limit).all())
        && (0.0..=MAX_COORDINATE).contains(&volume.radius)
        && volume.form.is_none_or(|it| it.up.cross(it.front).is_normalized())
}
