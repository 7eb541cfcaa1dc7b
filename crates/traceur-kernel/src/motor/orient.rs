//! Changing the body's shape: its height, and its up.

use glam::{DQuat, DVec3};

use super::Motor;
use crate::math::{direction, heading, rotation_between};
use crate::sweep::{Filter, SKIN, ball};

/// The furthest that the head swings in one go, in body radii: too little to pass through anything.
const MAX_SWING: f64 = 0.5;

/// A walk follows a turn of up to 16° in a tick, of which this is the cosine of half. A sharper one is
/// a change of gravity, not curved ground, and leaves the velocity alone.
const GENTLE_TURN: f64 = 0.99;

impl Motor<'_> {
    /// Sets the body's height, keeping its lowest point. It grows only if all of the new height is
    /// free, and gives whether it has that height now.
    pub fn resize(&mut self, height: f64) -> bool {
        let height = height.max(2.0 * self.tuning.body.radius);
        if height > self.state.height {
            let body = self.body_at(self.state.position);
            let head = self.end_at(body.start + body.axis);
            if self.state.crusher.is_some()
                || self
                    .space
                    .cast(
                        head,
                        self.state.up * (height - self.state.height),
                        self.graze,
                        Filter::Solid,
                    )
                    .is_some()
                || self.crowds_another(&body, &self.body_of_height(self.state.position, height))
            {
                return false;
            }
        }
        self.state.height = height;
        true
    }

    /// Turns the body's axis against gravity, as far as there is room.
    #[inline(always)]
    pub(crate) fn turn_to_gravity(&mut self) {
        if self.gravity > 0.0 && self.memo.up != self.state.up {
            self.reorient(self.memo.up);
        }
    }

    #[inline(never)]
    fn reorient(&mut self, up: DVec3) {
        let body = self.body_at(self.state.position);
        let most = MAX_SWING * body.radius / body.axis.length().max(self.limits.outline.span());
        let change = up.distance(self.state.up);
        let is_capsule = self.limits.outline.is_capsule();
        if change > most && if is_capsule { self.regrow(up) } else { self.flip(up) } {
            return self.let_go();
        }
        let aside = heading(up, self.state.up).unwrap_or(self.state.heading);
        let up = if change > most { (self.state.up + aside * most).normalize() } else { up };
        // About the centre of the round bottom, which keeps its gap to the ground.
        let (old, feet) = ((self.state.up, self.state.facing), body.start - up * body.radius);
        if !is_capsule {
            self.state.facing = turned(rotation_between(old.0, up, self.state.heading), old.1, up);
        }
        self.state.up = up;
        let overlap = match self.state.embedded {
            // What crushes the body has no say, but what stands still has.
            true => self.state.crusher.and_then(|_| {
                self.space.deepest(self.body_at(feet).grown(0.5 * SKIN), Filter::Still)
            }),
            false => self.overlap_at(feet, 0.5 * SKIN),
        };
        let way = match overlap {
            Some(_) => self.way_out(feet, SKIN).filter(|&way| self.is_short_and_clear(feet, way)),
            None => Some(DVec3::ZERO),
        };
        (self.state.up, self.state.facing) = old;
        if let Some(way) = way {
            self.set_up(up);
            self.shift(feet + way - self.state.position);
        }
    }

    /// Shrinks the body to a ball at its middle, and grows it again along `up` if there is room.
    fn regrow(&mut self, up: DVec3) -> bool {
        let body = self.body_at(self.state.position);
        let (middle, length) = (self.end_at(body.start + body.axis * 0.5), body.axis.length());
        let [above, below] = [up, -up].map(|way| {
            self.space
                .cast(middle, way * length, self.graze, Filter::Solid)
                .map_or(length, |hit| hit.fraction * length)
        });
        let fits = above + below >= length;
        if fits {
            self.set_up(up);
            let down = (0.5 * length).max(length - above).min(below);
            self.shift(middle.start - up * (down + body.radius) - self.state.position);
        }
        fits
    }

    /// Turns a body that has no ball to shrink to about its middle, and frees it on the side that its middle is on.
    fn flip(&mut self, up: DVec3) -> bool {
        let (old, half) = (self.state.up, 0.5 * self.state.height);
        let middle = self.state.position + old * half;
        let flipped = self.attempt(|motor| {
            motor.set_up(up);
            let way = motor.way_out(middle - up * half, SKIN).ok_or(())?;
            let is_open = motor.space.cast(ball(middle, SKIN), way, 0.0, Filter::Solid).is_none();
            is_open.then(|| motor.shift(middle - up * half + way - motor.state.position)).ok_or(())
        });
        self.space.up = self.state.up;
        flipped.is_ok()
    }

    /// Sets up, turning with it whatever is measured along the ground.
    pub(crate) fn set_up(&mut self, up: DVec3) {
        let turn = rotation_between(self.state.up, up, self.state.heading);
        for way in [&mut self.state.facing, &mut self.state.heading] {
            *way = turned(turn, *way, up);
        }
        if self.state.ground.is_some() && turn.w > GENTLE_TURN {
            self.state.velocity = turn * self.state.velocity;
        }
        self.state.up = up;
        self.space.up = up;
    }

    /// Gives a body that has just been placed its height and its up, about its lowest point.
    pub(crate) fn take_shape(&mut self, gravity: DVec3) {
        let facing = self.state.facing;
        self.state.up = direction(-gravity).unwrap_or(self.state.up);
        self.space.up = self.state.up;
        self.state.facing = heading(facing, self.state.up)
            .unwrap_or_else(|| self.state.up.any_orthonormal_vector());
        self.state.heading = self.state.facing;
        let crouches = self.input.buttons.contains(crate::Button::Crouch);
        self.state.height =
            if crouches { self.tuning.body.crouched() } else { self.tuning.body.height };
    }
}

fn turned(turn: DQuat, level: DVec3, up: DVec3) -> DVec3 {
    heading(turn * level, up).unwrap_or_else(|| up.any_orthonormal_vector())
}
