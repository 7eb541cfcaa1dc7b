//! Changing the body's shape: its height, and its up.

use glam::DVec3;

use super::Motor;
use crate::math::{NO_LENGTH, direction, heading, rotation_between};
use crate::sweep::{Filter, SKIN};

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
            let head = self.limits.shape.end(body.start + body.axis);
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
                || self.would_grow_into_another(height)
            {
                return false;
            }
        }
        self.state.height = height;
        true
    }

    fn would_grow_into_another(&self, height: f64) -> bool {
        let body = self.body_at(self.state.position);
        let tall = self.limits.shape.standing(self.state.position, self.state.up, height);
        let mut others = self.others.iter().filter_map(|(_, meeting)| meeting.body);
        others.any(|other| tall.gap_to(&other) < body.gap_to(&other).min(0.0) - NO_LENGTH)
    }

    /// Turns the body's axis to `up`, as far as there is room.
    #[inline]
    pub(crate) fn turn_up_to(&mut self, up: DVec3) {
        if up != self.state.up {
            self.reorient(up);
        }
    }

    fn reorient(&mut self, up: DVec3) {
        let body = self.body_at(self.state.position);
        let most = MAX_SWING * body.radius / body.axis.length().max(body.radius);
        let change = up.distance(self.state.up);
        if change > most && self.regrow(up) {
            return self.let_go();
        }
        let aside = heading(up, self.state.up).unwrap_or(self.state.heading);
        let up = if change > most { (self.state.up + aside * most).normalize() } else { up };
        // About the centre of the round bottom, which keeps its gap to the ground.
        let (old, feet) =
            (std::mem::replace(&mut self.state.up, up), body.start - up * body.radius);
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
        self.state.up = old;
        if let Some(way) = way {
            self.set_up(up);
            self.shift(feet + way - self.state.position);
        }
    }

    /// Shrinks the body to a ball at its middle, and grows it again along `up` if there is room.
    fn regrow(&mut self, up: DVec3) -> bool {
        let body = self.body_at(self.state.position);
        let (middle, length) =
            (self.limits.shape.end(body.start + body.axis * 0.5), body.axis.length());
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

    /// Sets up, turning with it whatever is measured along the ground.
    pub(crate) fn set_up(&mut self, up: DVec3) {
        let turn = rotation_between(self.state.up, up, self.state.heading);
        for way in [&mut self.state.facing, &mut self.state.heading] {
            *way = heading(turn * *way, up).unwrap_or_else(|| up.any_orthonormal_vector());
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
