//! Turning the body about its axis.

use glam::DVec3;

use super::Motor;
use crate::effects::Spot;
use crate::math::{self, flatten, heading};

impl Motor<'_> {
    /// Has the character turn to face a direction, as seen from above, at `turn.speed`.
    #[inline]
    pub fn face(&mut self, direction: DVec3) {
        /// A squared cosine above this (a twenty-millionth of a radian) is no turn, which spares a steady walk a root and a division.
        const STRAIGHT: f64 = 1.0 - 2e-15;
        let level = flatten(direction, self.state.up);
        let ahead = level.dot(self.state.heading);
        if ahead * ahead.abs() < STRAIGHT * level.length_squared() {
            self.state.heading = math::direction(level).unwrap_or(self.state.heading);
        }
    }

    /// Has it turn as one does who is free to: to its target, its look or its movement.
    #[inline(always)]
    pub fn face_freely(&mut self) {
        let looks = self.tuning.turn.to_look && self.input.look != DVec3::ZERO;
        let asked = if looks { &self.input.look } else { &self.input.movement };
        if self.state.extras.is_some() { self.face_target_or(*asked) } else { self.face(*asked) }
    }

    #[inline(never)]
    fn face_target_or(&mut self, asked: DVec3) {
        let target = self.state.target().filter(|_| !self.is_stunned);
        let target = target.and_then(|target| self.place_of(target));
        self.face(target.map_or(asked, |target| target - self.state.position));
    }

    /// Where a spot is in the world, unless its body is gone.
    pub fn place_of(&self, spot: Spot) -> Option<DVec3> {
        match spot.body {
            Some(body) => Some(self.space.body(body)?.pose.to_world(spot.point)),
            None => Some(spot.point),
        }
    }

    /// Turns the facing toward the heading, for one tick.
    #[inline(always)]
    pub(crate) fn turn(&mut self) {
        if self.state.facing != self.state.heading || self.state.twist != 0.0 {
            self.turn_further();
        }
    }

    #[inline(never)]
    fn turn_further(&mut self) {
        let (facing, wanted, up) = (self.state.facing, self.state.heading, self.state.up);
        let (sin, cos) = self.memo.sin_cos((self.tuning.turn.speed * self.dt).min(180.0));
        let left = up.cross(facing);
        let aside = if left.dot(wanted) < 0.0 { -left } else { left };
        let next = match facing.dot(wanted).max(-1.0) >= cos {
            true => wanted,
            false if sin == 0.0 => facing,
            false => heading(facing * cos + aside * sin, up).unwrap_or(wanted),
        };
        if self.limits.outline.turns() { self.turn_body(next) } else { self.state.facing = next }
    }
}
