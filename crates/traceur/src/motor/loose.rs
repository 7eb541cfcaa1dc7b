//! Riding a loose body: a dynamic one that is too light to take the character wherever it goes.
//!
//! It holds the character up. But it drags the feet along only as friction would, and throws nobody
//! upward or down.

use glam::DVec3;

use super::Motor;
use super::impulses::SUDDEN_GIVE;
use crate::math::{approach, direction, flatten};
use crate::{Body, Gravity, Hit};

/// A dynamic body of this many times the character's mass is as good as a platform.
const PLATFORM: f64 = 10.0;

impl Motor<'_> {
    pub(super) fn is_loose(&self, mass: Option<f64>) -> bool {
        mass.is_some_and(|mass| mass < PLATFORM * self.tuning.body.mass)
    }

    /// The velocity of what was met: for a character, of what carries it, and for a loose body, only as
    /// much as this character has too.
    pub(super) fn frame_of(&self, hit: &Hit) -> DVec3 {
        if hit.is_character {
            let mut met =
                self.others.iter().filter(|(id, it)| *id == hit.body && it.obstacle.is_some());
            return met.next().map_or(DVec3::ZERO, |(_, meeting)| meeting.carry);
        }
        let theirs = self.velocity_at(hit);
        match direction(theirs).filter(|_| self.is_loose(hit.mass())) {
            Some(way) => way * self.state.velocity().dot(way).clamp(0.0, theirs.length()),
            None => theirs,
        }
    }

    /// Carries the body toward where a platform would have, which is `by` away.
    pub(super) fn ride_loose(&mut self, by: DVec3) {
        let (up, dt) = (self.state.up, self.dt);
        let grip = self.gravity.max(Gravity::EARTH.length()) * dt;
        let level = approach(flatten(self.last_carry, up), flatten(by, up) / dt, grip);
        let (had, wanted) = (self.last_carry.dot(up), by.dot(up) / dt);
        let falling = (-had).max(f64::from(self.last_load.sinking)) + self.gravity * dt;
        let rise = wanted.min(had.max(0.0) + grip).max(-falling - SUDDEN_GIVE);
        self.be_carried(level * dt + up * (rise.max(wanted) * dt));
        self.state.carry = flatten(self.state.carry, up) + up * self.state.carry.dot(up).min(rise);
    }

    pub(super) fn stands_on_loose(&self, base: &Body) -> bool {
        self.state.ground.is_some() && self.is_loose(base.mass)
    }
}
