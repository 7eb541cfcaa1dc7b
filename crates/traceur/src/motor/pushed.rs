//! Being pushed by bodies that move. The world is already where the tick leaves it.

use glam::DVec3;

use super::half_spaces::{CLEARED, HalfSpaces, MAX_SURFACES};
use super::planes::Planes;
use super::{MAX_TURNS, Motor};
use crate::math::{NO_LENGTH, direction, flatten};
use crate::sweep::{Filter, whole_body};
use crate::{Body, BodyId, Capsule, Hit, Role, SKIN};

/// A way out along which a push gains less than this (the sine of 10°) is a trap.
const LEAST_ESCAPE: f64 = 0.17;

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
    /// Lets the moving bodies push this one, which began the tick at `start`.
    #[inline]
    pub(crate) fn yield_to_movers(&mut self, start: DVec3) {
        if self.space.near.has_dynamics {
            self.hold_off_light_bodies(start);
        }
        if self.state.crusher.is_some() {
            self.stay_crushed(start);
        }
        if self.space.near.has_movers || self.state.position != start {
            self.give_way(start);
        }
    }

    /// Lists the solids that moved near a body that went from `start` to where it is, by id.
    pub(super) fn list_movers(&mut self, start: DVec3) {
        let reach = self.body_at(start).bounds().union(self.body_at(self.state.position).bounds());
        self.space.cover(reach.grown(SKIN));
        self.space
            .near
            .list_bodies(self.bodies, |part| part.body.moved() && part.body.role == Role::Solid);
    }

    fn give_way(&mut self, start: DVec3) {
        let (ridden, up, cos_slope) = (self.state.position, self.state.up, self.limits.cos_slope);
        let (grounded, mut gentle) = (self.state.ground.is_some(), HalfSpaces::default());
        let first = self.each_push(start, |Push { hit, depth, midway }| {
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
        if let Some(way) = gentle.solve().filter(|way| way.length() * LEAST_ESCAPE <= first.depth) {
            let keeps_ground = self.state.base.is_none_or(|base| !self.bodies.contains(&base));
            self.past_pushers(|motor| {
                if grounded && keeps_ground && way.dot(up).abs() < NO_LENGTH {
                    motor.walk_unwilled(way);
                } else {
                    motor.advance(way, Filter::Solid);
                }
            });
        }
        self.squeeze_out(start);
        if !self.space.near.is_borne(first.hit.body) {
            self.take_blow(&first.hit, self.state.position - ridden);
        }
    }

    /// Finds a way between what still pushes and what is in the way, or else is crushed.
    fn squeeze_out(&mut self, start: DVec3) {
        let (origin, mut surfaces, mut deepest) = (self.state.position, HalfSpaces::default(), 0.0);
        for round in 0..MAX_SURFACES {
            let gone = self.state.position - origin;
            let push = self.each_push(start, |Push { hit, depth, .. }| {
                surfaces.add(hit.normal, gone.dot(hit.normal) + depth);
            });
            let Some(push) = push else { return };
            deepest = push.depth.max(deepest);
            let way = surfaces.solve().filter(|way| way.length() * LEAST_ESCAPE <= deepest);
            let Some(way) = way.filter(|_| round + 1 < MAX_SURFACES) else {
                if self.bearable(push.hit.body).is_some() {
                    self.bear(push.hit.body, push.hit.normal, push.depth);
                } else if push.depth > SKIN && !push.hit.surface.one_way {
                    self.crush(push.hit.body);
                }
                return;
            };
            if let Some(hit) = self.past_pushers(|motor| motor.advance(way - gone, Filter::Solid)) {
                self.touch(&hit);
                surfaces.add(hit.normal, (self.state.position - origin).dot(hit.normal));
            }
        }
    }

    /// Moves with the pushers out of the way, since they may have passed the body already.
    fn past_pushers<T>(&mut self, go: impl FnOnce(&mut Self) -> T) -> T {
        self.space.near.ignore(self.bodies.iter().map(|&id| whole_body(id)));
        let outcome = go(self);
        self.space.near.heed();
        outcome
    }

    /// Visits every push, gives the deepest, and leaves the bodies that push in `self.bodies`.
    fn each_push(&mut self, start: DVec3, mut visit: impl FnMut(Push)) -> Option<Push> {
        self.list_movers(start);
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
        let (was, end, only) = (self.body_at(start), self.state.position, Filter::Only(id));
        let carried = was.carried_by(body);
        let passes = match body.surface.one_way {
            true => self.state.dropping,
            false => self.state.embedded && self.space.deepest(carried, only).is_some(),
        };
        if passes {
            return;
        }
        let mut at = start + (carried.start - was.start);
        // A mover that tips sees the body lean, so the head is brought upright first.
        let (head, lean) = (
            Capsule::sphere(carried.start + carried.axis, self.limits.reach),
            was.axis - carried.axis,
        );
        if lean.length() > CLEARED
            && !body.surface.one_way
            && let Some(hit) = self.space.cast(head, lean, self.graze, only)
        {
            at -= hit.normal * (lean.dot(hit.normal) * (1.0 - hit.fraction));
        }
        let (mut planes, mut left) = (Planes::default(), end - at);
        for _ in 0..MAX_TURNS {
            let Some(hit) = self.cast_body(at, left, only) else { return };
            at += left * hit.fraction;
            self.touch(&hit);
            let was = body.previous_pose.rotation * (body.pose.rotation.conjugate() * hit.normal);
            let midway = direction(was + hit.normal).filter(|_| was.dot(hit.normal) > 0.0);
            let (depth, midway) = ((at - end).dot(hit.normal), midway.unwrap_or(hit.normal));
            visit(Push { hit, depth, midway });
            planes.add(hit.normal);
            left = planes.clip(end - at);
        }
    }

    /// Brings the velocity into line with a push that has moved the body by `moved`.
    fn take_blow(&mut self, hit: &Hit, moved: DVec3) {
        let (up, yielded) = (self.state.up, self.resist(hit));
        if self.state.ground.is_some() || self.state.base.is_some() {
            // A step taken on the way, or a squeeze out of a wedge, is no speed to keep.
            let is_lifted = self.state.ground.is_none() || self.is_walkable(hit.normal);
            let moved = if is_lifted { moved } else { flatten(moved, up) };
            let mut pace = (moved / self.dt)
                .clamp_length_max(self.velocity_at(hit).distance(self.state.carry));
            if let Some(way) = direction(pace).filter(|_| yielded < 1.0) {
                let whole = (self.velocity_at(hit) - self.state.carry).dot(way).max(0.0);
                let had = (self.last_carry - self.state.carry).dot(way).clamp(0.0, whole);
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
            self.walk_unwilled(by);
        }
    }

    /// Walks where the body is pushed, leaving its own velocity alone.
    fn walk_unwilled(&mut self, by: DVec3) {
        let (velocity, impulses) = (self.state.velocity, self.report.impulses.len());
        self.walk(by);
        self.state.velocity = velocity;
        // The tick's own walk puts the weight on the ground.
        self.report.impulses.truncate(impulses);
    }
}
