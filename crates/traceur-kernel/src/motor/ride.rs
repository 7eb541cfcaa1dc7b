//! Being carried by bodies that move. The world is already where the tick leaves it.

use glam::{DQuat, DVec3};
use traceur_names::{BodyId, Reason};

use super::Motor;
use super::pushed::GENTLE_TURN;
use crate::math::{NO_LENGTH, flatten, heading};
use crate::sweep::{Filter, Hit, SKIN};
use crate::world::{Body, Marks, Pose};

/// A platform that would be back under the feet within this many seconds is overtaking them.
const OVERTAKING_TIME: f64 = 0.1;

impl Motor<'_> {
    /// Carries the body with its base, or by what it kept of the last one's velocity.
    /// Gives where the base has taken it, if the two are just as they were to each other.
    #[inline(always)]
    pub(crate) fn ride(&mut self) -> Option<DVec3> {
        if self.state.base.is_none() && self.state.ground.is_none() {
            // What moves has its say afterwards, in its own frame.
            self.coast(self.state.carry, Filter::Still);
            return None;
        }
        self.state.carry = DVec3::ZERO;
        // The ground is always among what was gathered; a body that is held may not be.
        let may_move = self.space.near.has(Marks::MOVED) || self.state.ground.is_none();
        self.state.base.filter(|_| may_move).and_then(|base| self.ride_base(base))
    }

    #[inline(never)]
    fn ride_base(&mut self, id: BodyId) -> Option<DVec3> {
        let base = self.space.body(id);
        let base = base.as_ref().filter(|base| base.moved())?;
        let (start, up) = (self.state.position, self.state.up);
        let turn = base.pose.rotation * base.previous_pose.rotation.conjugate();
        // The centre of the round bottom keeps its gap however the base tilts.
        let center = start + up * self.tuning.body.radius;
        let by = base.carry(center) - center;
        self.ride_on(base, self.in_plane(by), turn);
        let tilt = 2.0 * turn.xyz().cross(up).abs().element_sum();
        let is_whole = self.state.position == start + by
            && self.limits.outline.is_capsule()
            && tilt * self.state.height < NO_LENGTH
            && 2.0 * turn.xyz().abs().element_sum() < GENTLE_TURN;
        is_whole.then_some(self.state.position)
    }

    /// Moves an airborne body by a part of its carry. If anything is in the way, that part becomes
    /// the body's own velocity instead, so that its flight lands or slides as any other does.
    #[inline]
    fn coast(&mut self, carry: DVec3, filter: Filter) {
        if carry == DVec3::ZERO {
            return;
        }
        let motion = self.in_plane(carry * self.dt);
        if self.cast_body(self.state.position, motion, filter).is_some() {
            self.state.velocity += carry;
            self.state.carry -= carry;
        } else {
            self.shift(motion);
            // The flight that follows brings this back up to nothing.
            self.state.fallen -= motion.dot(self.state.up) as f32;
        }
    }

    pub(crate) fn be_carried(&mut self, by: DVec3) {
        let start = self.state.position;
        // Other movers have their say afterwards, in their own frames.
        self.slide_along(by, Filter::Still);
        self.state.carry = (self.state.position - start) / self.dt;
    }

    /// Raises a body that stands on another's head, as that one walks in under it.
    pub(crate) fn be_lifted(&mut self, by: f64) {
        self.advance(self.state.up * by, self.space.blocking);
    }

    fn ride_on(&mut self, base: &Body, by: DVec3, turn: DQuat) {
        let up = self.state.up;
        let change = by / self.dt - self.before.carry;
        if self.stands_on_loose(base) {
            self.ride_loose(by);
        } else if self.jerk_of(base, change) == change {
            self.be_carried(by);
        } else {
            return self.lose_grip();
        }
        if base.pose.rotation == base.previous_pose.rotation {
            return;
        }
        if let Some(ground) = &mut self.state.ground {
            ground.normal = (turn * ground.normal).normalize();
        }
        // What is lighter than the character spins under its feet.
        if self.state.ground.is_none() || base.mass.is_none_or(|it| it >= self.tuning.body.mass) {
            let facing = heading(turn * self.state.facing, up).unwrap_or(self.state.facing);
            let (cos, sin) =
                (self.state.facing.dot(facing), self.state.facing.cross(facing).dot(up));
            self.report.turn = libm::atan2(sin, cos).to_degrees();
            if self.limits.outline.turns() {
                self.turn_with_base(facing)
            } else {
                self.state.facing = facing
            }
            self.state.heading =
                heading(turn * self.state.heading, up).unwrap_or(self.state.heading);
            self.state.velocity = turn * self.state.velocity;
        }
    }

    /// The velocity of the conveyor underfoot, which from now on counts as part of the ride.
    #[inline(always)]
    pub fn board_conveyor(&mut self) -> DVec3 {
        if self.state.ground.is_some_and(|ground| ground.conveys) {
            self.board()
        } else {
            DVec3::ZERO
        }
    }

    #[cold]
    fn board(&mut self) -> DVec3 {
        let base = self.state.base;
        let Some(base) = base.and_then(|id| self.space.body(id)) else { return DVec3::ZERO };
        let belt = self.in_plane(base.conveyor_at(self.state.position, self.dt));
        self.state.carry += belt;
        belt
    }

    /// Leaves a conveyor that was boarded in this tick, and so has yet to move the body.
    pub fn leave_conveyor(&mut self, belt: DVec3) {
        self.let_go();
        let kept = flatten(belt, self.state.up) * self.tuning.platform.keep_horizontal;
        self.coast(kept, self.space.blocking);
    }

    /// Takes out of the carry what walls kept a conveyor from doing.
    pub fn stall_conveyor(&mut self) {
        for at in 0..self.report.contacts.len() {
            let contact = self.report.contacts[at];
            let wall = heading(contact.normal, self.state.up)
                .filter(|_| !self.is_walkable(contact.normal) && !contact.is_character);
            if let Some(wall) = wall {
                let own = self.velocity_of(contact.body, contact.point);
                let into = |velocity: DVec3| (own - velocity).dot(wall).max(0.0);
                self.state.carry += wall * into(self.state.velocity()).min(into(self.state.carry));
            }
        }
    }

    /// The moving body that had a floor at most `within` under this one a tick ago.
    pub(crate) fn floor_before_the_tick(&mut self, within: f64) -> Option<BodyId> {
        let (feet, up) = (self.state.position, self.state.up);
        self.list_movers(feet - up * within);
        (0..self.bodies.len()).find_map(|at| {
            let (id, body) = (self.bodies[at], self.space.body(self.bodies[at])?);
            let bottom = self.end_at(body.carry(feet + up * self.tuning.body.radius));
            self.space
                .cast(bottom, up * -within, self.ground_graze(), Filter::Only(id))
                .filter(|hit| self.is_walkable(hit.normal))
                .map(|_| id)
        })
    }

    /// Measures the velocity against what was met from now on: against ground wholly, and against
    /// a wall only along its normal, so that brushing a train is not riding it. The true velocity stays.
    pub(super) fn take_frame_of(&mut self, hit: &Hit) {
        let mut change = self.frame_of(hit) - self.state.carry;
        if !self.is_walkable(hit.normal) {
            change = hit.normal * change.dot(hit.normal);
        } else if hit.conveys
            && let Some(body) = self.space.body(hit.body)
        {
            change += body.conveyor_at(self.state.position, self.dt);
        }
        self.state.velocity -= change;
        self.state.carry += change;
    }

    /// Leaves the ground at an edge. If dropping the platform's speed would let the edge slide back under
    /// the feet, it is kept: a body could never leave by the front.
    pub(super) fn walk_off(&mut self) {
        let (up, carry) = (self.state.up, self.state.carry);
        self.let_go();
        let lost = flatten(carry - self.state.carry, up);
        if self.tuning.platform.keep_horizontal < 1.0 && lost != DVec3::ZERO {
            let drift = (flatten(self.state.velocity, up) - lost) * OVERTAKING_TIME;
            let feet = self.state.position + drift.clamp_length_max(self.tuning.body.radius);
            if self.footing_below(feet + up * SKIN, self.tuning.body.radius, SKIN).is_some() {
                self.state.carry += lost;
            }
        }
    }

    /// Leaves the ground, or lets go of the body held. As much of its velocity is kept as the
    /// `platform` dials say.
    pub fn let_go(&mut self) {
        let base = self.state.base.take();
        if self.state.ground.take().is_some() | base.is_some() {
            let (dials, up) = (&self.tuning.platform, self.state.up);
            let rise = self.state.carry.dot(up);
            // A body that drops through a sinking platform must first keep up with it, and a
            // loose body sinks because the two are falling.
            let is_loose = |id| self.space.body(id).is_some_and(|base| self.is_loose(base.mass));
            let falls = rise < 0.0 && (self.state.dropping || base.is_some_and(is_loose));
            let keep_sinking = if falls { 1.0 } else { dials.keep_sinking };
            let keep = if rise > 0.0 { dials.keep_rising } else { keep_sinking };
            self.state.carry =
                flatten(self.state.carry, up) * dials.keep_horizontal + up * (rise * keep);
            self.state.fallen = 0.0;
        }
    }

    /// Leaves the ground and takes hold of a body, which carries the character from the next tick on.
    /// The velocity is now relative to that body.
    pub fn hold(&mut self, body: BodyId) {
        if self.state.base != Some(body) {
            let change = self.velocity_of(body, self.state.position) - self.state.carry;
            let change = self.space.body(body).map_or(change, |held| self.jerk_of(&held, change));
            self.state.velocity -= change;
            self.state.carry += change;
        }
        self.state.ground = None;
        self.state.base = Some(body);
    }

    /// The pose of the body held. If that is gone, the move is interrupted.
    pub fn held_pose(&mut self) -> Option<Pose> {
        let body = self.state.base.and_then(|id| self.space.body(id));
        if body.is_none() {
            self.interrupt(Reason::BodyGone);
        }
        body.map(|body| body.pose)
    }
}
