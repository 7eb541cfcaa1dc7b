//! Being carried and pushed by bodies that move. The world is already where the tick leaves it.

use glam::DVec3;

use super::planes::Planes;
use super::{MAX_TURNS, Motor};
use crate::math::{NO_LENGTH, flatten, heading};
use crate::sweep::Filter;
use crate::{Body, BodyId, Event, Hit, SKIN};

impl Motor<'_> {
    /// Carries the body with its base, or by what it kept of the last one's velocity.
    #[inline]
    pub(crate) fn ride(&mut self) {
        if self.state.base.is_none() && self.state.ground.is_none() {
            if self.state.carry != DVec3::ZERO {
                let planes = self.slide_along(self.state.carry * self.dt, Filter::Still);
                if !planes.normals().is_empty() {
                    self.state.velocity = planes.clip(self.state.velocity + self.state.carry);
                    self.state.carry = DVec3::ZERO;
                }
            }
            return;
        }
        self.state.carry = DVec3::ZERO;
        let base = self
            .state
            .base
            .filter(|_| self.space.near.has_movers)
            .and_then(|id| self.space.body(id));
        if let Some(base) = base.filter(Body::moved) {
            self.ride_on(&base);
        }
    }

    fn ride_on(&mut self, base: &Body) {
        let (start, up) = (self.state.position, self.state.up);
        let turn = base.pose.rotation * base.previous_pose.rotation.conjugate();
        // The centre of the round bottom keeps its gap however the base tilts.
        let center = start + up * self.tuning.body.radius;
        // Other movers have their say afterwards, in their own frames.
        self.slide_along(base.carry(center) - center, Filter::Still);
        self.state.carry = (self.state.position - start) / self.dt;
        if base.pose.rotation != base.previous_pose.rotation {
            let facing = heading(turn * self.state.facing, up).unwrap_or(self.state.facing);
            let (cos, sin) =
                (self.state.facing.dot(facing), self.state.facing.cross(facing).dot(up));
            self.report.turn = libm::atan2(sin, cos).to_degrees();
            self.state.facing = facing;
            self.state.velocity = turn * self.state.velocity;
            if let Some(ground) = &mut self.state.ground {
                ground.normal = (turn * ground.normal).normalize();
            }
        }
    }

    /// The velocity of the conveyor underfoot, which from now on counts as part of the ride.
    #[inline]
    pub(crate) fn board_conveyor(&mut self) -> DVec3 {
        let base =
            self.state.base.filter(|_| self.state.ground.is_some_and(|ground| ground.conveys));
        let Some(base) = base.and_then(|id| self.space.body(id)) else { return DVec3::ZERO };
        let belt = base.pose.rotation * base.surface.conveyor;
        self.state.carry += belt;
        belt
    }

    /// Lets each moving body push this one, which began the tick at `start`.
    #[inline]
    pub(crate) fn yield_to_movers(&mut self, start: DVec3) {
        if self.space.near.has_movers || self.state.position != start {
            self.yield_to_each_mover(start);
        }
    }

    /// Lists the solids that moved near a body that went from `start` to where it is, by id.
    fn list_movers(&mut self, start: DVec3) {
        let reach = self
            .body_at(start)
            .bounds()
            .union(self.body_at(self.state.position).bounds())
            .grown(SKIN);
        self.space.cover(reach);
        let movers = self
            .space
            .near
            .parts()
            .iter()
            .filter(|part| part.body.moved() && part.body.role == crate::Role::Solid);
        self.bodies.clear();
        self.bodies.extend(movers.map(|part| part.id));
        self.bodies.sort_unstable();
        self.bodies.dedup();
    }

    /// The moving body that had a floor at most `within` under this one a tick ago.
    pub(crate) fn floor_before_the_tick(&mut self, within: f64) -> Option<BodyId> {
        let (feet, up) = (self.state.position, self.state.up);
        self.list_movers(feet - up * within);
        (0..self.bodies.len()).find_map(|at| {
            let (id, body) = (self.bodies[at], self.space.body(self.bodies[at])?);
            let bottom = crate::Capsule::sphere(
                body.carry(feet + up * self.tuning.body.radius),
                self.limits.reach,
            );
            self.space
                .cast(bottom, up * -within, 0.0, Filter::Only(id))
                .filter(|hit| self.is_walkable(hit.normal))
                .map(|_| id)
        })
    }

    /// Gives way to other characters. Only free ground is taken, so nobody is pushed into a wall.
    pub(crate) fn be_shoved(&mut self, by: DVec3) {
        let (velocity, impulses) = (self.state.velocity, self.report.impulses.len());
        if self.state.active.is_none() {
            self.walk(by);
            self.state.velocity = velocity;
            // The tick's own walk puts the weight on the ground.
            self.report.impulses.truncate(impulses);
        }
    }

    fn yield_to_each_mover(&mut self, start: DVec3) {
        self.list_movers(start);
        for at in 0..self.bodies.len() {
            let id = self.bodies[at];
            if let Some(body) = self.space.body(id) {
                self.yield_to(id, &body, start);
            }
        }
    }

    /// Sweeps the body's motion as the mover sees it, so that no speed lets the mover pass through.
    fn yield_to(&mut self, id: BodyId, body: &Body, start: DVec3) {
        let (up, lift) = (self.state.up, self.state.up * self.tuning.body.radius);
        if self.state.embedded || self.state.dropping && body.surface.one_way {
            return;
        }
        let mut target = body.carry(start + lift) - lift;
        let mut wanted = self.state.position - target;
        let (mut planes, mut left, mut last) = (Planes::default(), wanted, None);
        for _ in 0..MAX_TURNS {
            let hit = self.cast_body(target, left, Filter::Only(id));
            target += left * hit.map_or(1.0, |hit| hit.fraction);
            let Some(hit) = hit else { break };
            // Ground lifts the body straight up; it does not squeeze it downhill.
            wanted *= 1.0 - hit.fraction;
            if self.is_walkable(hit.normal) {
                wanted -= up * (wanted.dot(hit.normal) / hit.normal.dot(up)).min(0.0);
            }
            planes.add(hit.normal);
            left = planes.clip(wanted);
            last = Some(hit);
        }
        let Some(hit) = last else { return };
        self.touch(&hit);
        self.be_pushed(id, &hit, target, !body.surface.one_way);
        if self.state.ground.is_none() && self.state.base.is_none() {
            self.take_frame_of(&hit);
            if self.is_walkable(hit.normal)
                && self.state.active.is_none()
                && self.state.velocity.dot(up) <= 0.0
            {
                if let Some(footing) = self.footing_below(self.state.position, SKIN, SKIN) {
                    self.land(&footing);
                }
            } else {
                self.state.velocity = planes.clip(self.state.velocity);
            }
        }
    }

    /// Moves the body clear of a mover's face, by way of `target` or by sliding along what is behind it.
    fn be_pushed(&mut self, id: BodyId, hit: &Hit, target: DVec3, crushes: bool) {
        let mut motion = target - self.state.position;
        for _ in 0..MAX_TURNS {
            let planes = self.slide_along(motion, Filter::SolidExcept(id));
            let short = (target - self.state.position).dot(hit.normal);
            let escape = planes.clip(hit.normal);
            /// An escape along which the push gains less than this (the sine of 10°) is a trap.
            const LEAST_ESCAPE: f64 = 0.17;
            if short <= NO_LENGTH || escape.length() < LEAST_ESCAPE {
                break;
            }
            motion = escape * (short / escape.dot(hit.normal));
        }
        if crushes && (target - self.state.position).dot(hit.normal) > 2.0 * SKIN {
            self.crush(id);
        }
    }

    pub(super) fn crush(&mut self, body: BodyId) {
        if !self.report.events.contains(&Event::Crushed { body }) {
            self.report.events.push(Event::Crushed { body });
        }
        self.state.embedded = true;
    }

    /// Measures the velocity against what was met from now on. The true velocity stays.
    pub(super) fn take_frame_of(&mut self, hit: &Hit) {
        let frame = self.velocity_at(hit);
        self.state.velocity += self.state.carry - frame;
        self.state.carry = frame;
    }

    /// Leaves the ground, or lets go of the body held. As much of its velocity is kept as the
    /// `platform` dials say.
    pub fn let_go(&mut self) {
        if self.state.ground.take().is_some() | self.state.base.take().is_some() {
            let (dials, up) = (&self.tuning.platform, self.state.up);
            let rise = self.state.carry.dot(up);
            let keep = if rise > 0.0 { dials.keep_rising } else { dials.keep_sinking };
            self.state.carry =
                flatten(self.state.carry, up) * dials.keep_horizontal + up * (rise * keep);
            self.state.fallen = 0.0;
        }
    }

    /// Leaves the ground and takes hold of a body, which carries the character from the next tick on.
    pub fn hold(&mut self, body: BodyId) {
        self.state.ground = None;
        self.state.base = Some(body);
    }
}
