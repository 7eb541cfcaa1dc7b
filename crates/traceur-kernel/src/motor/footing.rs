//! Finding what the body stands on, and setting it there.
//!
//! The body rests on smooth ground as its round bottom does, and on a lip as if its bottom were flat.

use glam::DVec3;

use super::push_out::TOLERATED;
use super::top::{TOE_CLEARANCE, Top};
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{NO_LENGTH, direction, flatten, heading};
use crate::state::Ground;
use crate::sweep::{AT_HAND, Bottom, GRAZE, Hit, SKIN, Volume, ball, rod};

/// The most steep surfaces that the body slides past on its way down to the ground.
const MAX_DEFLECTIONS: usize = 4;

/// A normal whose dot product with up is above this (under 3° off) is that of a level tread.
const LEVEL: f64 = 0.999;

/// Somewhere to stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// How far the body must sink to rest there. Negative if it must rise.
    pub drop: f64,
    /// How much of that it can sink straight down.
    pub free: f64,
    /// The normal of the plane to travel along from there.
    pub normal: DVec3,
    pub hit: Hit,
}

impl Footing {
    /// Where the round bottom rests, `drop` lower down.
    #[inline(always)]
    pub(super) fn resting(hit: &Hit, drop: f64) -> Self {
        Self { drop, free: drop, normal: hit.normal, hit: *hit }
    }
}

/// How far a search for the ground may move the body.
#[derive(Clone, Copy)]
pub(crate) struct Leeway {
    pub down: f64,
    pub up: f64,
    /// Sideways, by sliding down steep surfaces.
    pub aside: f64,
}

impl Motor<'_> {
    /// Drops the body's round bottom from `feet`. The rest of the body follows in its wake.
    #[inline]
    pub(crate) fn drop_bottom(&mut self, feet: DVec3, depth: f64) -> Option<Hit> {
        self.space.cast(
            self.bottom_at(feet),
            self.state.up * -depth,
            self.ground_graze(),
            self.space.blocking,
        )
    }

    /// A flat bottom would stand on the seams of a wall that its skin has sunk into.
    #[inline(always)]
    pub(super) fn ground_graze(&self) -> f64 {
        if self.limits.outline.is_flat() { TOLERATED + (self.graze - GRAZE) } else { 0.0 }
    }

    #[inline(always)]
    pub(super) fn bottom_at(&self, feet: DVec3) -> Volume {
        self.end_at(feet + self.state.up * self.tuning.body.radius)
    }

    #[inline(always)]
    pub(super) fn round_bottom(&self) -> Bottom {
        let body = self.capsule(SKIN);
        Bottom {
            center: body.start,
            radius: body.radius,
            up: self.state.up,
            floor: self.limits.cos_slope,
        }
    }

    /// Drops the bottom from where the body stands, giving how far down that is. The ground is nearly always at hand, and a short
    /// sweep has fewer triangles to solve.
    #[inline(always)]
    pub(super) fn drop_to_ground(&mut self, depth: f64, ground: &mut Option<Hit>) -> f64 {
        let (body, motion) = (self.capsule(SKIN), self.state.up * -AT_HAND);
        *ground = match self.limits.outline.is_capsule() {
            true => self.space.drop_to_ground(&self.round_bottom()),
            false => self.space.cast(
                self.bottom_at(self.state.position),
                motion,
                self.ground_graze(),
                self.space.blocking,
            ),
        };
        let Some(hit) = ground else {
            *ground = self.drop_bottom(self.state.position, depth);
            return ground.as_ref().map_or(depth, |hit| hit.fraction * depth);
        };
        if self.limits.outline.is_capsule() && !hit.on_edge && self.space.near.wants_survey() {
            self.space.near.survey(&body);
        }
        let drop = hit.fraction * AT_HAND;
        hit.fraction = drop / depth;
        drop
    }

    /// How far a body at `feet` would sink to stand on the ground, if that is no more than `down`.
    pub fn drop_to_stand(&mut self, feet: DVec3, down: f64) -> Option<f64> {
        self.footing_below(feet, down, 0.0).map(|footing| footing.drop)
    }

    /// The footing straight under `feet`, at most `down` below them and `up` above.
    pub(crate) fn footing_below(&mut self, feet: DVec3, down: f64, up: f64) -> Option<Footing> {
        let depth = down + self.limits.reach;
        let hit = self.drop_bottom(feet, depth)?;
        self.footing_on(&hit, feet, hit.fraction * depth, up).filter(|footing| footing.drop <= down)
    }

    /// The footing given by a contact that the round bottom makes `rest` below `feet`.
    #[inline]
    pub(super) fn footing_on(
        &mut self,
        hit: &Hit,
        feet: DVec3,
        rest: f64,
        most_rise: f64,
    ) -> Option<Footing> {
        let is_smooth = self.is_smooth_ground(hit);
        if is_smooth {
            let stands = self.state.ground.is_some() || self.steep_round(hit).is_none();
            return stands.then(|| Footing::resting(hit, rest));
        }
        let top = hit.on_edge.then(|| self.top_at(hit.point)).flatten();
        let may_be_slope = !top.is_some_and(|top| self.is_tread(&top.hit));
        if may_be_slope && let Some(normal) = self.rough_ground(hit) {
            return Some(Footing { normal, ..Footing::resting(hit, rest) });
        }
        let walkable = self.is_walkable(hit.normal);
        let most_rise = if walkable { f64::INFINITY } else { most_rise };
        let footing = match self.footing_on_lip(hit, top, feet, most_rise) {
            Some(footing) => Some(Footing { drop: footing.drop.min(rest), free: rest, ..footing }),
            None => walkable.then_some(Footing::resting(hit, rest)),
        };
        footing.filter(|_| !may_be_slope || self.steep_round(hit).is_none())
    }

    /// `top` is the one that the contact is on, if any.
    fn footing_on_lip(
        &mut self,
        hit: &Hit,
        top: Option<Top>,
        feet: DVec3,
        most_rise: f64,
    ) -> Option<Footing> {
        let up = self.state.up;
        let rise_to = |point: DVec3| (point - feet).dot(up) + SKIN;
        let deepest_sag = self.limits.sag(self.limits.cos_slope);
        if hit.is_character || rise_to(hit.point) > most_rise + deepest_sag {
            return None;
        }
        let rise = match top {
            // On a sloping top the body sits as low as it would further in, so that it does not hop.
            Some(top) => rise_to(top.lip) - self.limits.sag(top.hit.normal.dot(up)),
            None => {
                let nose = 2.0 * self.limits.toe;
                let start = 1.5 * nose + self.limits.toe * TOE_CLEARANCE;
                let top = self.first_top(hit.point, heading(-hit.normal, up)?, nose, start).ok()?;
                // A floor behind a sheet of wall is no nose.
                let over = top.hit.point + up * self.limits.toe;
                let ray = (ball(over, 0.0), flatten(feet - over, up));
                if self.space.cast(ray.0, ray.1, 0.0, self.space.blocking).is_some() {
                    return None;
                }
                // A nose holds the body up, but never draws it higher.
                (rise_to(top.hit.point) <= most_rise + nose)
                    .then(|| rise_to(top.hit.point).min(0.0))?
            }
        };
        (rise <= most_rise + HEIGHT_TOLERANCE).then_some(Footing {
            drop: -rise,
            free: 0.0,
            normal: up,
            hit: Hit { normal: up, ..*hit },
        })
    }

    /// Finds the footing under the body, sliding it down past steep surfaces if need be. If there
    /// is none, the body has not moved.
    pub(crate) fn seek_footing(&mut self, leeway: Leeway) -> Option<Footing> {
        let first = self.drop_bottom(self.state.position, leeway.down + self.limits.reach)?;
        self.seek_footing_from(&first, leeway)
    }

    /// The same, given what the round bottom meets first.
    #[inline]
    pub(super) fn seek_footing_from(&mut self, first: &Hit, leeway: Leeway) -> Option<Footing> {
        let depth = leeway.down + self.limits.reach;
        match self.footing_on(first, self.state.position, first.fraction * depth, leeway.up) {
            Some(footing) => Some(footing).filter(|footing| footing.drop <= leeway.down),
            None => {
                self.tread_before(first).or_else(|| self.slide_to_footing(*first, depth, leeway))
            }
        }
    }

    /// A wide body's round bottom meets the next stair first, though its flat one is on this one.
    fn tread_before(&mut self, next: &Hit) -> Option<Footing> {
        let (feet, up, toe) = (self.state.position, self.state.up, self.limits.toe);
        let toward = flatten(next.point - feet, up);
        let inward = direction(toward).filter(|_| self.height_of(next.point) > 2.0 * toe)?;
        let axis = inward * (toward.length() - 2.0 * toe).max(0.0);
        let rod = rod(feet + up * (toe + SKIN), axis, toe);
        let hit = self.space.cast(rod, up * (-3.0 * SKIN), 0.0, self.space.blocking)?;
        let level = hit.fraction > 0.0 && hit.normal.dot(up) > LEVEL && !hit.is_character;
        level.then_some(Footing { drop: 0.0, free: 0.0, normal: up, hit })
    }

    /// Looks for the ground by sliding a copy of the body down what is too steep to stand on. The
    /// body then follows as far as the leeway lets it.
    fn slide_to_footing(&mut self, first: Hit, depth: f64, leeway: Leeway) -> Option<Footing> {
        let (start, up) = (self.state.position, self.state.up);
        let (mut hit, mut slide) = (first, self.start_slide(-up));
        let mut corners = [start - up * (depth * first.fraction); MAX_DEFLECTIONS + 1];
        for turn in 0..MAX_DEFLECTIONS {
            let sunk = -self.height_of(corners[turn]);
            // A lip holds the body where it is, so it must be under it there.
            let beneath =
                flatten(hit.point - start, up).length() <= self.limits.outline.span() + SKIN;
            let holds = |footing: &Footing| footing.drop >= sunk || beneath;
            let footing = if turn == 0 {
                None
            } else {
                self.footing_on(&hit, start, sunk, leeway.up).filter(holds)
            };
            slide.turn_toward(-up, hit.normal);
            let downhill = direction(slide.left).unwrap_or(DVec3::ZERO);
            let descent = -downhill.dot(up);
            let in_crease = || {
                let normal = direction(flatten(up, downhill)).unwrap_or(up);
                Footing { drop: sunk, free: 0.0, normal, hit }
            };
            let is_cradled = turn > 0 && descent <= self.limits.sin_slope;
            if let Some(footing) =
                footing.or_else(|| (is_cradled && !self.is_in_steep_slope(&hit)).then(in_crease))
            {
                return (footing.drop <= leeway.down).then(|| {
                    let drop = footing.drop
                        - self.follow_down(&corners[..=turn], footing.drop, leeway.aside);
                    Footing { drop, free: 0.0, ..footing }
                });
            }
            let motion = downhill * ((depth - sunk) / descent.max(self.limits.sin_slope));
            let body = self.body_at(corners[turn]).grown(SKIN);
            hit = slide.next(|_| {
                self.space.cast(body, motion, self.ground_graze(), self.space.blocking)
            })?;
            corners[turn + 1] = corners[turn] + motion * hit.fraction;
        }
        None
    }

    /// Follows swept corners until the body has sunk by `drop` or strayed by `aside`. Gives how far it sank.
    fn follow_down(&mut self, corners: &[DVec3], drop: f64, mut aside: f64) -> f64 {
        let mut sunk = 0.0;
        for &corner in corners {
            let leg = corner - self.state.position;
            let (sink, stray) = (-leg.dot(self.state.up), flatten(leg, self.state.up).length());
            let within = |allowed: f64, whole: f64| {
                if whole > allowed.max(NO_LENGTH) { allowed.max(0.0) / whole } else { 1.0 }
            };
            let share = within(drop - sunk, sink).min(within(aside, stray));
            self.shift(leg * share);
            (sunk, aside) = (sunk + sink * share, aside - stray * share);
            if share < 1.0 {
                break;
            }
        }
        self.ease(-sunk);
        sunk
    }

    /// Stands the body on a footing. It rises at once, and sinks by no more than `most_drop`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn stand_on(&mut self, footing: &Footing, most_drop: f64) {
        if footing.drop.abs() <= NO_LENGTH {
            return self.set_ground(&footing.hit, footing.normal, 0.0);
        }
        let (start, up) = (self.state.position, self.state.up);
        if footing.drop > 0.0 {
            self.shift(up * -footing.drop.min(footing.free).min(most_drop));
        } else {
            self.advance(up * -footing.drop, self.space.blocking);
        }
        let rise = -self.height_of(start);
        self.ease(rise);
        let hover = Some(footing.drop + rise).filter(|hover| hover.abs() > NO_LENGTH);
        self.set_ground(&footing.hit, footing.normal, hover.unwrap_or(0.0));
    }

    #[inline]
    pub(crate) fn set_ground(&mut self, hit: &Hit, normal: DVec3, hover: f64) {
        let (friction, conveys) = (hit.surface.friction as f32, hit.conveys);
        self.state.ground = Some(Ground { normal, hover, friction, conveys, mounting: false });
        self.state.base = (!hit.is_character).then_some(hit.body);
    }
}
