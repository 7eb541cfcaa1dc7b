//! The impulses that the body gives dynamic bodies.
//!
//! None gives a body more speed than the contact had, so however light it is, it is never thrown.

use glam::DVec3;
use traceur_names::BodyId;

use super::Motor;
use super::limits::UPRIGHT;
use crate::report::Impulse;
use crate::state::Load;
use crate::sweep::{Hit, SKIN};
use crate::world::{Aabb, Pose};

/// A shape is taken to be this much easier to turn than the box round it, as a ball is.
const INERTIA_SHARE: f64 = 0.6;

/// Bare triangles are taken to give way as this share of its mass would: the end of a rod does.
const LEAST_SHARE: f64 = 0.25;

/// The speed by which a push may overshoot where it is made, in m/s: when a floor that has held gives
/// way, or a body turns less than was feared. At 60 Hz it lets a floor of a quarter of the character's
/// mass bear all the weight.
const OVERSHOOT: f64 = 0.5;

impl Motor<'_> {
    /// Gives a dynamic body that has run into the character its blow, and gives the share of the
    /// difference in speed that the character takes on.
    pub(super) fn resist(&mut self, hit: &Hit) -> f64 {
        let Some(mass) = self.mass_of(hit) else { return 1.0 };
        // What comes from below is given the weight instead.
        if !self.is_walkable(hit.normal) {
            let theirs = self.velocity_at(hit);
            let closing = (theirs - self.last_velocity()).dot(hit.normal).max(0.0);
            let braced = if self.state.ground.is_some() { self.tuning.body.strength } else { 0.0 };
            let impulse = self.shared_mass(mass) * closing + braced * self.dt;
            let most = (theirs - self.state.velocity()).dot(hit.normal);
            self.give(&self.squarely(hit), -hit.normal, impulse, most);
        }
        mass / (mass + self.tuning.body.mass)
    }

    /// Reports the ground, and puts the body's weight on it.
    #[inline(always)]
    pub(super) fn put_weight_on(&mut self, hit: &Hit) {
        self.touch(hit);
        if hit.is_dynamic {
            // A copy, so that the usual hit can stay in registers.
            self.weigh_on(&{ *hit });
        }
    }

    /// The load is what keeps the body from falling faster than the floor sinks. Nothing says what
    /// holds the floor up, so the load gets there by steps that a floor held by nothing would take in one.
    fn weigh_on(&mut self, hit: &Hit) {
        let (down, pull) = (-self.state.up, self.gravity * self.dt);
        let closing = self.before.carry.dot(down) + pull - self.velocity_at(hit).dot(down);
        let (own, theirs) = (self.tuning.body.mass, self.mass_at(hit, down));
        let had = f64::from(self.before.load.force) * self.dt;
        let wanted = had + (own * closing - had) * (theirs / (own + theirs));
        let (weight, most) = (own * pull, closing.clamp(0.0, pull) + OVERSHOOT);
        let given = self.give_at(hit.body, hit.point, down, wanted.min(weight), theirs * most);
        self.state.load.force = (given / self.dt) as f32;
    }

    /// Reports a landing with this velocity, and gives the ground its blow.
    pub(super) fn strike(&mut self, hit: &Hit, velocity: DVec3) {
        self.touch(hit);
        if hit.is_dynamic {
            let down = -self.state.up;
            let closing = (velocity - self.velocity_at(hit)).dot(down);
            self.give(hit, down, self.shared_mass(self.mass_at(hit, down)) * closing, closing);
            self.state.load = Load { force: 0.0, sinking: velocity.dot(down).max(0.0) as f32 };
        }
    }

    /// Reports a wall and pushes it, and gives the speed at which it draws away.
    pub(super) fn press_on(&mut self, hit: &Hit) -> f64 {
        let first = self.touch(hit);
        let moving = self.velocity_at(hit);
        let retreat = -(moving - self.state.carry).dot(hit.normal);
        if let Some(mass) = self.mass_of(hit).filter(|_| first) {
            let closing = -self.state.velocity.dot(hit.normal) - retreat;
            // What the legs added in this tick is strength's to give; the rest is the run-up's.
            let blow = self.shared_mass(mass)
                * (closing - self.tuning.walk.acceleration * self.dt).max(0.0);
            let impulse = blow + self.tuning.body.strength * self.dt;
            self.give(&self.squarely(hit), -hit.normal, impulse, closing);
        }
        if moving == DVec3::ZERO { 0.0 } else { retreat }
    }

    /// Pushes a dynamic body that a sweep has met so that it draws away at `speed` there, as a hand does. It is meant for one
    /// that is held, as by a hinge: a free one that is met off its middle turns faster.
    pub fn shove(&mut self, hit: &Hit, speed: f64) {
        let Some(mass) = self.mass_of(hit) else { return };
        let closing = speed + (self.velocity_at(hit) - self.state.carry).dot(hit.normal);
        let (impulse, point) =
            (mass.min(self.tuning.body.mass) * closing, self.squarely(hit).point);
        self.give_at(hit.body, point, -hit.normal, impulse, mass * closing);
    }

    /// The mass of what was met, if it is dynamic.
    #[inline]
    pub(super) fn mass_of(&self, hit: &Hit) -> Option<f64> {
        hit.is_dynamic.then(|| self.space.body(hit.body)?.mass)?
    }

    /// The mass that a collision between the character and a body of `mass` acts on.
    fn shared_mass(&self, mass: f64) -> f64 {
        mass * self.tuning.body.mass / (mass + self.tuning.body.mass)
    }

    /// The pose of the body that was touched, and the bounds in its space of the shape touched.
    fn part_touched(&self, hit: &Hit) -> Option<(Pose, Aabb)> {
        let pose = self.space.body(hit.body)?.pose;
        let near = Aabb::around([pose.to_local(hit.point)]).grown(SKIN);
        let parts = self.space.near.dynamic().iter();
        let touched = parts.filter(|(id, _, bounds)| *id == hit.body && bounds.intersects(&near));
        touched.min_by_key(|part| part.1).map(|part| (pose, part.2))
    }

    /// The body's side touches a wall all along a line. This is the point of it that tips the wall least.
    fn squarely(&self, hit: &Hit) -> Hit {
        let (up, radius) = (self.state.up, self.tuning.body.radius);
        let is_wall = !hit.on_edge && hit.normal.dot(up).abs() < UPRIGHT;
        let Some((pose, bounds)) = self.part_touched(hit).filter(|_| is_wall) else { return *hit };
        let middle = self.height_of(pose.to_world(bounds.center()));
        let height = middle.min(self.state.height - radius).max(radius);
        Hit { point: hit.point + up * (height - self.height_of(hit.point)), ..*hit }
    }

    /// The mass that a push along `way` meets at the point touched. Off its middle a body turns, and
    /// so gives way as a lighter one would.
    fn mass_at(&self, hit: &Hit, way: DVec3) -> f64 {
        let mass = self.mass_of(hit).unwrap_or(0.0);
        let Some((pose, bounds)) = self.part_touched(hit) else { return mass * LEAST_SHARE };
        let way = pose.rotation.conjugate() * way;
        let squared = (bounds.max - bounds.min) * (bounds.max - bounds.min);
        let inertia = (squared.element_sum() - squared) * (INERTIA_SHARE / 12.0);
        let lever = (pose.to_local(hit.point) - bounds.center()).cross(way);
        mass / (1.0 + (lever * lever / inertia).element_sum())
    }

    /// Pushes along `way` by as much of `impulse` as adds no more than `speed`.
    fn give(&mut self, hit: &Hit, way: DVec3, impulse: f64, speed: f64) {
        let mass = self.mass_of(hit).unwrap_or(0.0);
        let most = (mass * speed).min(self.mass_at(hit, way) * (speed + OVERSHOOT));
        self.give_at(hit.body, hit.point, way, impulse, most);
    }

    /// Pushes by as much of `impulse` as keeps the tick's pushes that way to `most`, and gives that.
    pub(super) fn give_at(
        &mut self,
        body: BodyId,
        point: DVec3,
        way: DVec3,
        impulse: f64,
        most: f64,
    ) -> f64 {
        let earlier = self.report.impulses.iter().filter(|earlier| earlier.body == body);
        let given: f64 = earlier.map(|earlier| earlier.impulse.dot(way).max(0.0)).sum();
        let impulse = impulse.min(most - given).max(0.0);
        if impulse > 0.0 {
            let share = impulse / most;
            self.report.impulses.push(Impulse { body, point, impulse: way * impulse, share });
        }
        impulse
    }
}
