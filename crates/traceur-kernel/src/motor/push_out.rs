//! Getting a body out of what it starts inside.

use glam::DVec3;
use traceur_names::{BodyId, Event, Reason};

use super::Motor;
use super::planes::MAX_SURFACES;
use crate::sweep::{Filter, GRAZE, Hit, Overlap, Place, SKIN, Volume, whole_body};

/// How far into its skin the body may be left, in metres. Being less than a graze, it keeps seams unfelt.
pub(super) const TOLERATED: f64 = 0.75 * GRAZE;

/// The gap left to a body that has no room for its skin, in metres.
const SQUEEZED: f64 = 0.6 * TOLERATED;

/// How far such a body may brush past edges, in metres: all of its skin, and a little more.
const SQUEEZED_GRAZE: f64 = SKIN + TOLERATED;

/// A way out is at most this many body heights long. A body further in walks free instead.
const LONGEST: f64 = 1.0;

/// A way out that gains less than this for each metre (the sine of 4°) is along a crack, not out of a wedge.
const LEAST_GAIN: f64 = 0.07;

/// Out of ground steeper than this (the cosine of 60°), the way straight up is too long.
const STEEPEST_LIFT: f64 = 0.5;

/// The radius of the wire that checks a way out for passing through something, in metres.
const WIRE: f64 = 0.01;

impl Motor<'_> {
    /// Pushes the body out of any solid, gaining no speed. Gives whether it is ready to move on.
    #[inline(always)]
    pub(crate) fn push_out(&mut self) -> bool {
        let is_clear = self.limits.outline.is_capsule()
            && (self.space.near.is_known_clear(&self.place()) || self.is_surely_clear());
        if !is_clear && let Some(is_free) = self.escape_any() {
            return is_free;
        }
        (self.state.embedded, self.state.crusher) = (false, None);
        true
    }

    #[inline(always)]
    pub(super) fn place(&self) -> Place {
        let (state, radius) = (&*self.state, self.limits.outline.radius);
        Place { feet: state.position, up: state.up, height: state.height, radius }
    }

    /// Notes that the body has come here by a free stride and a drop, so that it is in nothing that stands still.
    #[inline(always)]
    pub(super) fn note_clear(&mut self) {
        self.space.near.note_clear(self.place());
    }

    #[inline(never)]
    fn is_surely_clear(&mut self) -> bool {
        self.space.near.is_surely_clear(&self.place(), &self.capsule(SKIN - TOLERATED))
    }

    #[inline(never)]
    fn escape_any(&mut self) -> Option<bool> {
        self.overlap_at(self.state.position, SKIN - TOLERATED).map(|overlap| self.escape(overlap))
    }

    /// Gives a body that was placed exactly on a floor its gap, and gives that floor. It is `moving`,
    /// or else one that stands still.
    pub(crate) fn rise_out_of_floor(&mut self, moving: Option<BodyId>) -> Option<Hit> {
        let (up, lift) = (self.state.up, 2.0 * SKIN);
        let center = self.state.position + up * (self.tuning.body.radius + lift);
        let filter = moving.map_or(Filter::Still, Filter::Only);
        let floor = self
            .space
            .cast(self.end_at(center), up * -(lift + TOLERATED), self.ground_graze(), filter)
            .filter(|floor| floor.fraction > 0.0 && self.is_walkable(floor.normal))?;
        self.advance(up * (lift - floor.fraction * (lift + TOLERATED)).max(0.0), Filter::Solid);
        Some(floor)
    }

    /// The solid that the body would be deepest inside at `feet`, if it were `skin` larger all round.
    pub fn overlap_at(&mut self, feet: DVec3, skin: f64) -> Option<Overlap> {
        self.space.deepest(self.body_at(feet).grown(skin), Filter::Solid)
    }

    #[cold]
    fn escape(&mut self, overlap: Overlap) -> bool {
        let (start, radius) = (self.state.position, self.tuning.body.radius);
        let only_skin = overlap.depth <= SKIN;
        // Once it is stuck, a way out on the far side of what holds it is no rescue.
        let caged = self.state.embedded && self.is_caged();
        let hopeless = caged || self.state.embedded && overlap.depth > radius;
        let way = if hopeless {
            None
        } else {
            self.way_out(start, SKIN)
                .or_else(|| (!only_skin).then(|| self.way_out(start, SQUEEZED))?)
        };
        // The way out of a moving body never leads into another.
        let pushed = overlap.moving || self.state.crusher.is_some();
        let way = way.filter(|&way| {
            !pushed || self.passes_all_still(start, way) && self.passes_other_movers(start, way)
        });
        if let Some(way) = way {
            self.state.embedded = false;
            // A mover may be somewhere else by the next tick, so the way out of one is taken whole.
            let most = if overlap.moving { f64::INFINITY } else { radius };
            self.shift(way.clamp_length_max(most));
            self.graze = SQUEEZED_GRAZE;
            if self.overlap_at(self.state.position, SKIN - TOLERATED).is_none() {
                self.graze = GRAZE;
            }
            return way.length() <= most;
        }
        if only_skin {
            self.state.embedded = false;
            self.graze = overlap.depth + GRAZE;
        } else if overlap.moving || caged || !self.duck_out() {
            self.ignore_what_holds();
        }
        true
    }

    /// Whether a mesh has come so far down over the body that its underside would pass for a floor.
    fn is_caged(&mut self) -> bool {
        let bottom = self.body_of_height(self.state.position, 0.0);
        let (up, cos_slope, mut caged) = (self.state.up, self.limits.cos_slope, false);
        if let Some(id) = self.state.crusher.filter(|&id| self.state.base != Some(id)) {
            self.space.overlaps(bottom, Filter::Only(id), &mut |_, overlap| {
                caged |= overlap.normal.dot(up) >= cos_slope;
            });
        }
        caged
    }

    /// The shortest shift that frees a body at `feet` with `skin` to spare, if one passes through nothing.
    pub(crate) fn way_out(&mut self, feet: DVec3, skin: f64) -> Option<DVec3> {
        let up = self.state.up;
        let mut surfaces = self.planes::<MAX_SURFACES>();
        let (mut way, mut deepest) = (DVec3::ZERO, 0.0);
        for count in 1..=MAX_SURFACES {
            let Some(overlap) =
                self.overlap_at(feet + way, skin).filter(|overlap| overlap.depth > 0.5 * TOLERATED)
            else {
                return self.is_safe_way(feet, way).then_some(way);
            };
            // Out of the ground the way is straight up, so that a body placed on a slope stays put.
            let (normal, depth) = match count == 1
                && self.is_walkable(overlap.normal)
                && overlap.normal.dot(up) > STEEPEST_LIFT
            {
                true => (up, overlap.depth / overlap.normal.dot(up)),
                false => (overlap.normal, overlap.depth),
            };
            surfaces.add(normal, way.dot(normal) + depth);
            deepest = depth.max(deepest);
            way = surfaces.nearest(DVec3::ZERO)?;
            if way.length() > (LONGEST * self.state.height).min(deepest / LEAST_GAIN) {
                break;
            }
        }
        None
    }

    /// Whether the body's axis crosses nothing on the way but what it is already through.
    fn is_safe_way(&mut self, feet: DVec3, way: DVec3) -> bool {
        let wire = self.body_at(feet).grown(WIRE - self.tuning.body.radius);
        self.ignore(wire, |_| true);
        let safe = self.space.cast(wire, way, 0.0, Filter::Solid).is_none();
        self.space.near.stop_ignoring();
        safe
    }

    /// Whether the whole body, less its skin, goes into nothing that stands still on the way.
    fn passes_all_still(&mut self, feet: DVec3, way: DVec3) -> bool {
        self.space.cast(self.body_at(feet), way, 0.0, Filter::Still).is_none()
    }

    /// The same for the moving bodies that it is not inside.
    fn passes_other_movers(&mut self, feet: DVec3, way: DVec3) -> bool {
        let body = self.body_at(feet);
        self.list_movers(feet + way);
        (0..self.bodies.len()).all(|at| {
            let only = Filter::Only(self.bodies[at]);
            self.space.deepest(body, only).is_some()
                || self.space.cast(body, way, 0.0, only).is_none()
        })
    }

    /// Whether a way out can be taken whole, to make room for a new shape of the body.
    pub(super) fn is_short_and_clear(&mut self, feet: DVec3, way: DVec3) -> bool {
        way.length() <= self.tuning.body.radius && self.passes_all_still(feet, way)
    }

    /// Crouches, if that is enough.
    fn duck_out(&mut self) -> bool {
        let standing = std::mem::replace(&mut self.state.height, self.tuning.body.crouched());
        let way = (standing > self.state.height)
            .then(|| self.way_out(self.state.position, SKIN))
            .flatten();
        match way.filter(|&way| self.is_short_and_clear(self.state.position, way)) {
            Some(way) => {
                self.shift(way);
                self.state.embedded = false;
                true
            }
            None => {
                self.state.height = standing;
                false
            }
        }
    }

    /// Lets the body pass through what it is inside for this tick, so that it can walk free.
    fn ignore_what_holds(&mut self) {
        let (body, up, cos_slope) =
            (self.body_at(self.state.position), self.state.up, self.limits.cos_slope);
        let (mut crusher, mut pinch) = (None, 0.0_f64);
        self.space.overlaps(body, Filter::Solid, &mut |_, overlap| {
            if !overlap.buried && !overlap.moving {
                pinch = pinch.max(overlap.depth);
            }
            if overlap.moving && crusher.is_none_or(|known| (overlap.body, -overlap.depth) < known)
            {
                crusher = Some((overlap.body, -overlap.depth));
            }
        });
        match crusher {
            Some((body, gap)) => self.crush(body, -gap),
            None if !self.state.embedded => self.report.events.push(Event::stuck(Reason::Embedded)),
            None => {}
        }
        self.state.embedded = true;
        // The far ends of walls that pinch the body must let it out.
        let crushed = self.state.crusher.filter(|&id| self.state.base != Some(id));
        self.graze = SQUEEZED_GRAZE + if self.state.crusher.is_none() { pinch } else { 0.0 };
        // The floor is kept, or the body would fall out of the level; and so is whatever stands
        // still while something else does the crushing.
        self.ignore(body, |overlap| {
            let floor = !overlap.buried && overlap.normal.dot(up) >= cos_slope;
            overlap.depth > GRAZE && !floor && (overlap.moving || crusher.is_none())
        });
        // A mesh that has come down over the body would otherwise be a cage.
        self.space.near.ignore(crushed.map(whole_body));
    }

    fn ignore(&mut self, volume: Volume, wanted: impl Fn(&Overlap) -> bool) {
        let mut keys = std::mem::take(&mut self.space.near.ignored);
        self.space.overlaps(volume, Filter::Solid, &mut |_, overlap| {
            keys.extend(wanted(&overlap).then_some(overlap.key))
        });
        keys.sort_unstable();
        self.space.near.ignored = keys;
    }
}
