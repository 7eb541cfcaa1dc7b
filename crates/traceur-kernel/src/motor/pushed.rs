//! Being pushed by bodies that move. The world is already where the tick leaves it.

use glam::DVec3;
use traceur_names::BodyId;

use super::Motor;
use super::limits::UPRIGHT;
use super::planes::{CLEARED, MAX_SURFACES};
use super::slide::Slide;
use crate::math::{NO_LENGTH, direction, flatten, pieces};
use crate::sweep::{Filter, Hit, SKIN, Volume, whole_body};
use crate::world::{Body, Kinds, Marks, Pose};

/// A way out along which a push gains less than this (the sine of 10°) is a trap.
const LEAST_ESCAPE: f64 = 0.17;
/// One that gains this much (the sine of 30°) is none, however the pusher turns.
const SURE_ESCAPE: f64 = 0.5;

/// A turn of up to this much in a tick, in radians (about 10°), is swept as a straight line. A sharper
/// one is cut into at most `MAX_PIECES`.
pub(super) const GENTLE_TURN: f64 = 0.17;
const MAX_PIECES: u32 = 12;

/// A moving surface that the body is behind.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub hit: Hit,
    /// How far behind it, along its normal.
    pub depth: f64,
    /// The normal halfway through the tick. Pushed along it, a body keeps its distance from a hinge.
    midway: DVec3,
}

impl Motor<'_> {
    /// Lets the moving bodies push this one, which began the tick at `start`. Its base does not, where it has `ridden` to.
    #[inline(always)]
    pub(crate) fn yield_to_movers(&mut self, start: DVec3, ridden: Option<DVec3>) {
        if self.space.near.has(Marks::DYNAMIC) {
            self.hold_off_light_bodies(start);
        }
        if self.state.crusher.is_some() {
            self.stay_crushed(start);
        }
        if self.space.near.has(Marks::MOVED) || self.report.path.len() > 1 {
            self.give_way(
                start,
                self.state.base.filter(|_| ridden == Some(self.state.position)),
                true,
            );
        }
    }

    /// Lists the solids that moved near a body that went from `start` to where it is, by id.
    pub(super) fn list_movers(&mut self, start: DVec3) {
        let reach = self.body_at(start).bounds().union(self.body_at(self.state.position).bounds());
        self.space.cover(reach.grown(SKIN));
        self.space
            .near
            .list_bodies(self.bodies, |part| part.body.moved() && part.body.role.is_solid());
    }

    /// The same, less those that were plainly never near enough to push it.
    fn list_pushers(&mut self, start: DVec3) {
        let (feet, body) = (self.state.position, self.body_at(self.state.position));
        self.space.cover(body.bounds().swept(start - feet).grown(SKIN));
        let (body, size) = (body.hull(), feet.distance(start));
        let (body, size) = (body.grown(size + 2.0 * SKIN), self.state.height + body.radius + size);
        let bounds = body.bounds();
        self.space.near.list_bodies(self.bodies, |part| {
            if !part.kind.meets(Kinds::MOVER | Kinds::ONE_WAY_MOVER) {
                return false;
            }
            let [shift, turn] = part.motion.map(f64::from);
            let moved = shift + turn * ((feet - part.pose.position).abs().element_sum() + size);
            // Of a host's own mesh only the near triangles are known, and it may have passed by with none.
            part.shape.is_none()
                || part.bounds.intersects(&bounds.grown(moved))
                    && part.may_touch_closely(&body.grown(moved))
        });
    }

    pub(super) fn give_way(&mut self, start: DVec3, carrier: Option<BodyId>, may_evade: bool) {
        self.list_pushers(start);
        if self.bodies.is_empty() {
            self.space.near.note_clear_of_movers(&self.place());
        } else if self.bodies[..] != *carrier.as_slice() {
            self.give_way_to_pushers(start, may_evade);
        }
    }

    #[inline(never)]
    fn give_way_to_pushers(&mut self, start: DVec3, may_evade: bool) {
        let (ridden, up, cos_slope) = (self.state.position, self.state.up, self.limits.cos_slope);
        let (grounded, mut gentle) = (self.state.ground.is_some(), self.planes::<MAX_SURFACES>());
        let first = self.each_listed_push(start, |Push { hit, depth, midway }| {
            // Ground lifts the body straight up, and walls push it along the ground.
            let (rise, level) = (hit.normal.dot(up), flatten(midway, up));
            if rise >= cos_slope {
                gentle.add(up, depth / rise);
            } else if grounded && level.dot(hit.normal) > LEAST_ESCAPE * LEAST_ESCAPE {
                gentle.add(level.normalize(), depth / level.normalize().dot(hit.normal));
            } else {
                gentle.add(midway, depth / midway.dot(hit.normal));
            }
        });
        let Some(first) = first else { return };
        if let Some(way) =
            gentle.nearest(DVec3::ZERO).filter(|way| way.length() * LEAST_ESCAPE <= first.depth)
        {
            let way = way.clamp_length_max(self.longest_push(first.depth));
            let keeps_ground = self.state.base.is_none_or(|base| !self.bodies.contains(&base));
            self.past_pushers(|motor| {
                if grounded && keeps_ground && way.dot(up).abs() < NO_LENGTH {
                    motor.walk_pushed(way);
                } else {
                    motor.advance(way, motor.in_the_way_of(&first));
                }
            });
        }
        let crush = self.squeeze_out(start);
        if crush.is_some_and(|push| may_evade && self.evade(start, push.hit.normal)) {
            return;
        }
        if let Some(push) = crush.filter(|push| push.depth > SKIN) {
            self.crush(push.hit.body, push.depth);
        }
        if !self.space.near.is_held_off(first.hit.body) {
            self.absorb_push(&first.hit, self.state.position - ridden);
        }
    }

    /// Finds a way between what still pushes and what is in the way, or else gives the push that would crush.
    fn squeeze_out(&mut self, start: DVec3) -> Option<Push> {
        let (origin, mut surfaces, mut deepest) =
            (self.state.position, self.planes::<MAX_SURFACES>(), 0.0);
        for round in 0..MAX_SURFACES {
            let gone = self.state.position - origin;
            let push = self.each_push(start, |Push { hit, depth, .. }| {
                surfaces.add(hit.normal, gone.dot(hit.normal) + depth);
            });
            let push = push?;
            deepest = push.depth.max(deepest);
            // A way that gains less than the surface turned may have been shut for part of the tick.
            let turn = self.space.body(push.hit.body).map_or(0.0, |body| turn_of(&body));
            let least = turn.clamp(LEAST_ESCAPE, SURE_ESCAPE);
            let way = surfaces.nearest(DVec3::ZERO).filter(|way| way.length() * least <= deepest);
            let Some(way) = way.filter(|_| round + 1 < MAX_SURFACES) else {
                if self.light_body(push.hit.body).is_some() {
                    self.hold_off(push.hit.body, push.hit.normal, push.depth);
                } else if !push.hit.surface.one_way {
                    return Some(push);
                }
                return None;
            };
            let step = (way - gone).clamp_length_max(self.longest_push(push.depth));
            if let Some(hit) =
                self.past_pushers(|motor| motor.advance(step, motor.in_the_way_of(&push)))
            {
                self.touch(&hit);
                surfaces.add(hit.normal, (self.state.position - origin).dot(hit.normal));
            }
        }
        None
    }

    /// A one-way floor gives way to a push from above rather than crush, and holds against any other.
    fn in_the_way_of(&self, push: &Push) -> Filter {
        if push.hit.normal.dot(self.state.up) < -UPRIGHT { Filter::Solid } else { Filter::Scenery }
    }

    /// How far the body goes before it looks again. A surface is taken as endless, but the way out from
    /// under a slanting one may lead far beyond its edge.
    fn longest_push(&self, depth: f64) -> f64 {
        (2.0 * depth).max(self.tuning.body.radius)
    }

    /// Moves with the pushers out of the way, since they may have passed the body already.
    pub(super) fn past_pushers<T>(&mut self, go: impl FnOnce(&mut Self) -> T) -> T {
        self.space.near.ignore(self.bodies.iter().map(|&id| whole_body(id)));
        let outcome = go(self);
        self.space.near.stop_ignoring();
        outcome
    }

    /// Visits every push, gives the deepest, and leaves the bodies that push in `self.bodies`.
    pub(super) fn each_push(&mut self, start: DVec3, visit: impl FnMut(Push)) -> Option<Push> {
        self.list_pushers(start);
        self.each_listed_push(start, visit)
    }

    /// The same, of the bodies that are in `self.bodies`.
    fn each_listed_push(&mut self, start: DVec3, mut visit: impl FnMut(Push)) -> Option<Push> {
        let (mut movers, mut deepest) = (std::mem::take(self.bodies), None::<Push>);
        movers.retain(|&id| {
            let mut pushes = false;
            let Some(body) = self.space.body(id) else { return false };
            self.sweep_as_seen_by(id, &body, start, &mut |push| {
                if push.depth > CLEARED {
                    pushes = true;
                    deepest = deepest.filter(|known| known.depth >= push.depth).or(Some(push));
                    visit(push);
                }
            });
            pushes
        });
        *self.bodies = movers;
        deepest
    }

    /// Sweeps the body's motion as a mover sees it, so that no speed lets the mover pass through.
    pub(super) fn sweep_as_seen_by(
        &mut self,
        id: BodyId,
        body: &Body,
        start: DVec3,
        visit: &mut dyn FnMut(Push),
    ) {
        let (carried, only) = (self.body_at(start).carried_by(body), Filter::Only(id));
        let passes = match body.surface.one_way {
            true => self.state.dropping,
            false => self.state.embedded && self.space.deepest(carried, only).is_some(),
        };
        if passes {
            return;
        }
        let is_new = !self.report.contacts.iter().any(|it| it.body == id && !it.is_character);
        let (seen, met) = self.follow_turn(id, body, start, carried, true);
        if !self.sweep_last_piece(id, body, start, seen, visit) && met && is_new {
            // It has slid round the mover and back to its place, which is no way to be left alone.
            let (seen, _) = self.follow_turn(id, body, start, carried, false);
            self.sweep_last_piece(id, body, start, seen, visit);
        }
    }

    /// Sweeps straight from where the mover last saw the body to where it is. Says whether it is pushed.
    fn sweep_last_piece(
        &mut self,
        id: BodyId,
        body: &Body,
        start: DVec3,
        mut seen: Volume,
        visit: &mut dyn FnMut(Push),
    ) -> bool {
        let (was, end, mut is_pushed) = (self.body_at(start), self.state.position, false);
        self.lean(id, body, &mut seen, was);
        let mut at = start + (seen.start - was.start);
        let mut slide = Slide::new(end - at);
        while let Some(hit) = slide.next(|left| {
            self.cast_body(at, left, Filter::Only(id)).inspect(|hit| at += left * hit.fraction)
        }) {
            self.touch(&hit);
            let was = body.previous_pose.rotation * (body.pose.rotation.conjugate() * hit.normal);
            let midway = direction(was + hit.normal).filter(|_| was.dot(hit.normal) > 0.0);
            let (depth, midway) = ((at - end).dot(hit.normal), midway.unwrap_or(hit.normal));
            visit(Push { hit, depth, midway });
            is_pushed |= depth > CLEARED;
            slide.turn_toward(end - at, hit.normal);
        }
        is_pushed
    }

    /// Takes the body as a mover saw it at `start` round a sharp turn, until only the last piece is left:
    /// a straight line would cut the corner, and come out on the wrong side. Says whether the two
    /// met. Unless it `slides`, it stops there.
    fn follow_turn(
        &mut self,
        id: BodyId,
        body: &Body,
        start: DVec3,
        mut seen: Volume,
        slides: bool,
    ) -> (Volume, bool) {
        let (from, to, end) = (body.previous_pose, body.pose, self.state.position);
        let (count, mut met) = (pieces(turn_of(body), GENTLE_TURN, MAX_PIECES), false);
        for share in (1..count).map(|piece| f64::from(piece) / f64::from(count)) {
            let (position, rotation) =
                (from.position.lerp(to.position, share), from.rotation.lerp(to.rotation, share));
            let then = Body { previous_pose: Pose { position, rotation }, ..*body };
            let next = self.body_at(start.lerp(end, share)).carried_by(&then);
            self.lean(id, body, &mut seen, next);
            let mut slide = Slide::new(next.start - seen.start);
            while let Some(hit) = slide.next(|way| {
                let hit = self.space.cast(seen.grown(SKIN), way, self.graze, Filter::Only(id));
                seen.start += way * hit.map_or(1.0, |hit| hit.fraction);
                hit
            }) {
                if !slides {
                    return (seen, true);
                }
                met = true;
                slide.turn_toward(next.start - seen.start, hit.normal);
            }
        }
        (seen, met)
    }

    /// A mover that tips sees the body lean. Turns it as `to` stands, moving its foot if its head must.
    fn lean(&mut self, id: BodyId, body: &Body, seen: &mut Volume, mut to: Volume) {
        let (head, lean) = (self.end_at(seen.start + seen.axis), to.axis - seen.axis);
        if lean.length() > CLEARED
            && !body.surface.one_way
            && let Some(hit) = self.space.cast(head, lean, self.graze, Filter::Only(id))
        {
            seen.start -= hit.normal * (lean.dot(hit.normal) * (1.0 - hit.fraction));
        }
        to.start = seen.start;
        *seen = to;
    }

    /// Brings the velocity into line with a push that has moved the body by `moved`.
    fn absorb_push(&mut self, hit: &Hit, moved: DVec3) {
        let (up, yielded) = (self.state.up, self.resist(hit));
        if self.state.ground.is_some() || self.state.base.is_some() {
            // A step taken on the way, or a squeeze out of a wedge, is no speed to keep.
            let is_lifted = self.state.ground.is_none() || self.is_walkable(hit.normal);
            let moved = if is_lifted { moved } else { flatten(moved, up) };
            let mut pace = (moved / self.dt)
                .clamp_length_max(self.velocity_at(hit).distance(self.state.carry));
            if let Some(way) = direction(pace).filter(|_| yielded < 1.0) {
                let whole = (self.velocity_at(hit) - self.state.carry).dot(way).max(0.0);
                let had = (self.before.carry - self.state.carry).dot(way).clamp(0.0, whole);
                pace = way * (had + (whole - had) * yielded);
            }
            self.state.carry += pace;
            return;
        }
        self.state.fallen = (self.state.fallen - moved.dot(up) as f32).max(0.0);
        let closing = (self.velocity_at(hit) - self.state.velocity()).dot(hit.normal);
        if closing <= 0.0 {
            return;
        }
        let may_land = self.is_walkable(hit.normal) && self.state.active.is_none();
        match may_land.then(|| self.footing_below(self.state.position, SKIN, SKIN)).flatten() {
            Some(footing) => self.land(&footing),
            None if yielded < 1.0 => self.state.velocity += hit.normal * (closing * yielded),
            None => {
                self.take_frame_of(hit);
                self.state.velocity += hit.normal * closing;
                // Less what a floor or a wall has stopped.
                self.state.carry += self.stopped_part(hit.normal * closing);
            }
        }
    }

    /// Gives way to other characters. Only free ground is taken, so nobody is pushed into a wall.
    pub(crate) fn be_shoved(&mut self, by: DVec3) {
        if self.state.active.is_none() {
            self.walk_pushed(by);
        }
    }

    /// Walks where the body is pushed, leaving its own velocity alone.
    pub(super) fn walk_pushed(&mut self, by: DVec3) {
        let (velocity, impulses) = (self.state.velocity, self.report.impulses.len());
        // It sinks only as a slope makes it, since what pushes may be beneath and is not felt.
        self.walk_sinking(by, 0.0);
        self.state.velocity = velocity;
        // The tick's own walk puts the weight on the ground.
        self.report.impulses.truncate(impulses);
    }
}

/// How far a body turned in the tick, in radians while that is little.
fn turn_of(body: &Body) -> f64 {
    2.0 * (body.pose.rotation * body.previous_pose.rotation.conjugate()).xyz().length()
}
