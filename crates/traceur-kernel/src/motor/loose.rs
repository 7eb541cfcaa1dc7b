//! Riding a loose body: a dynamic one that is too light to take the character wherever it goes.
//!
//! It holds the character up. But it drags the feet along only as friction would, and throws nobody
//! upward or down.

use glam::DVec3;
use traceur_names::{MoveSet, Reason};

use super::Motor;
use crate::math::{approach, direction, flatten};
use crate::sweep::Hit;
use crate::world::{Body, Gravity};

/// A dynamic body of this many times the character's mass is as good as a platform.
const PLATFORM: f64 = 10.0;

/// A held body that is lighter than the character is torn from its hands by a jerk of this much, in m/s.
const JERK: f64 = 5.0;

/// The pause before the move that lost its grip can start again, in seconds.
const RECOVERY: f64 = 0.5;

impl Motor<'_> {
    pub(super) fn is_loose(&self, mass: Option<f64>) -> bool {
        mass.is_some_and(|mass| mass < PLATFORM * self.tuning.body.mass)
    }

    /// The velocity of what was met: for a character, of what carries it, and for a loose body, only as
    /// much as this character has too.
    pub(super) fn frame_of(&self, hit: &Hit) -> DVec3 {
        if hit.is_character {
            let mut met =
                self.others.iter().filter(|(id, it)| *id == hit.body && it.offset.is_some());
            return met.next().map_or(DVec3::ZERO, |(_, meeting)| meeting.carry);
        }
        let theirs = self.velocity_at(hit);
        match direction(theirs).filter(|_| self.is_loose(self.mass_of(hit))) {
            Some(way) => way * self.state.velocity().dot(way).clamp(0.0, theirs.length()),
            None => theirs,
        }
    }

    /// Carries the body toward where a platform would have, which is `by` away.
    pub(super) fn ride_loose(&mut self, by: DVec3) {
        let (up, dt) = (self.state.up, self.dt);
        let grip = self.gravity.max(Gravity::EARTH.length()) * dt;
        let level = approach(flatten(self.before.carry, up), flatten(by, up) / dt, grip);
        let (had, wanted) = (self.before.carry.dot(up), by.dot(up) / dt);
        let falling = (-had).max(f64::from(self.before.load.sinking)) + self.gravity * dt;
        let rise = wanted.min(had.max(0.0) + grip).max(-falling);
        self.be_carried(level * dt + up * (rise.max(wanted) * dt));
        self.state.carry = flatten(self.state.carry, up) + up * self.state.carry.dot(up).min(rise);
    }

    /// The part of a sudden `change` of velocity that holding a body passes on to the character.
    pub(super) fn jerk_of(&self, held: &Body, change: DVec3) -> DVec3 {
        let is_light = held.mass.is_some_and(|mass| mass < self.tuning.body.mass);
        if is_light { change.clamp_length_max(JERK + self.gravity * self.dt) } else { change }
    }

    /// Lets go of a body that has been jerked away.
    pub(super) fn lose_grip(&mut self) {
        self.state.velocity = DVec3::ZERO;
        self.cool_down(self.state.active.into_iter().collect::<MoveSet>(), RECOVERY);
        self.interrupt(Reason::TooFast);
    }

    pub(super) fn stands_on_loose(&self, base: &Body) -> bool {
        self.state.ground.is_some() && self.is_loose(base.mass)
    }
}
