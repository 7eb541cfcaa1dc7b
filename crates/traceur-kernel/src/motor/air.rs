//! Moving through the air, and coming down.

use glam::DVec3;
use traceur_names::Event;

use super::footing::{Footing, Leeway};
use super::limits::UPRIGHT;
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{direction, flatten};
use crate::sweep::{Hit, SKIN, ball};

impl Motor<'_> {
    /// Moves an airborne body by `motion`. It slides along what it meets, losing the velocity that
    /// goes into it, and lands on what can be stood on. A body on the ground leaves it first.
    pub fn fly(&mut self, motion: DVec3) {
        self.let_go();
        let (start, up) = (self.state.position, self.state.up);
        let mut slide = self.start_slide(motion);
        self.state.steep = [0.0; 3];
        while let Some(hit) = slide.next(|left| self.advance(left, self.space.blocking)) {
            let (met_at, left) = (self.state.position, slide.left);
            let is_floor = self.is_walkable(hit.normal);
            if is_floor && self.slips_past(&hit, left) {
                continue;
            }
            if self.lands_on(&hit) || self.catch_lip(&hit, start) && left.dot(up) <= 0.0 {
                self.note_fall(start);
                self.undo_extra_fall(&hit, -left.dot(up) - self.height_of(met_at));
                let footing = self.footing_below(self.state.position, SKIN, SKIN);
                self.land(&footing.unwrap_or(Footing {
                    drop: 0.0,
                    free: 0.0,
                    normal: if self.is_walkable(hit.normal) { hit.normal } else { up },
                    hit,
                }));
                return self.walk(left);
            }
            if self.height_of(hit.point) < 0.0 && left.dot(up) > 0.0 {
                // Lifted over a lip while still rising.
                continue;
            }
            if !is_floor && self.slips_past(&hit, left) {
                continue;
            }
            self.press_on(&hit);
            self.take_frame_of(&hit);
            slide.turn_toward(self.without_climb(slide.wanted, hit.normal), hit.normal);
            self.state.velocity =
                slide.planes.clip(self.without_climb(self.state.velocity, hit.normal));
            if hit.normal.dot(up) > UPRIGHT {
                self.state.steep = hit.normal.as_vec3().to_array();
            }
        }
        self.note_fall(start);
        if motion.dot(up) <= 0.0 && self.state.velocity.dot(up) <= 0.0
            || slide.planes.len() > 1 && motion.dot(up) <= 0.0
        {
            // A flat bottom lands on a lip that the round one has not reached yet.
            let leeway = Leeway {
                down: HEIGHT_TOLERANCE,
                up: self.height_of(start).max(0.0),
                aside: HEIGHT_TOLERANCE,
            };
            if let Some(footing) = self.seek_footing(leeway) {
                self.undo_extra_fall(&footing.hit, -footing.drop);
                self.land(&footing);
            }
        }
    }

    /// Whether a contact is with a slope that can be stood on.
    fn lands_on(&mut self, hit: &Hit) -> bool {
        match self.is_smooth_ground(hit) {
            // It is the slope as a whole that turns the body aside.
            true => {
                self.steep_round(hit).map(|normal| self.touch(&Hit { normal, ..*hit })).is_none()
            }
            false => self.rough_ground(hit).is_some(),
        }
    }

    /// Takes out the part of a motion that a steep slope would turn into a climb.
    fn without_climb(&self, motion: DVec3, normal: DVec3) -> DVec3 {
        let up = self.state.up;
        let level = flatten(normal, up);
        let Some(outward) = direction(level).filter(|_| normal.dot(up) > 0.0) else {
            return motion;
        };
        let allowed = motion.dot(up).max(0.0) * normal.dot(up) / level.length();
        motion + outward * (-motion.dot(outward) - allowed).max(0.0)
    }

    /// Lifts the body over a lip that a flat bottom would have cleared, or that is only a step
    /// above the ground beneath.
    fn catch_lip(&mut self, hit: &Hit, start: DVec3) -> bool {
        let Ok(step) = self.probe_step(hit) else { return false };
        let cleared =
            self.is_walkable(hit.normal) || step.height <= self.height_of(start) + HEIGHT_TOLERANCE;
        let spare = self.tuning.step.max_height - step.height + HEIGHT_TOLERANCE;
        let caught = cleared || {
            // From just behind, so that the lip itself is not taken for the ground.
            let outward = flatten(hit.normal, self.state.up);
            // A flat bottom would stand on the tread that is under its rim.
            let rim = if self.limits.outline.is_flat() {
                flatten(hit.point - self.state.position, self.state.up)
            } else {
                DVec3::ZERO
            };
            let behind = self.state.position + rim + outward * SKIN;
            let ray = ball(behind, 0.0);
            let below =
                self.space.cast(ray, self.state.up * -(spare + SKIN), 0.0, self.space.blocking);
            below.is_some_and(|below| self.is_walkable(below.normal))
        };
        if caught {
            self.lift_for(&step);
        }
        caught
    }

    /// The velocity is that of the tick's end. Takes back what the last `drop` metres added to it,
    /// since the ground came sooner.
    fn undo_extra_fall(&mut self, ground: &Hit, drop: f64) {
        let speed = (self.velocity_at(ground) - self.state.velocity()).dot(self.state.up);
        if drop > 0.0 && speed > 0.0 && speed < self.tuning.jump.max_fall_speed {
            let pull = self.gravity() * self.tuning.jump.fall_gravity;
            let before = (speed * speed - 2.0 * pull * drop).max(0.0).sqrt();
            self.state.velocity += self.state.up * (speed - before);
        }
    }

    fn note_fall(&mut self, start: DVec3) {
        self.state.fallen = (self.state.fallen + self.height_of(start) as f32).max(0.0);
    }

    /// Ends a flight on a footing. The level velocity is kept, so a slope never turns a fall into a slide.
    pub(crate) fn land(&mut self, footing: &Footing) {
        let velocity = self.state.velocity();
        self.take_frame_of(&footing.hit);
        let speed = (-self.state.velocity.dot(self.state.up)).max(0.0);
        let start = self.state.position;
        self.stand_on(footing, f64::INFINITY);
        self.note_fall(start);
        self.state.velocity = self.along_ground(flatten(self.state.velocity, self.state.up));
        self.report.events.push(Event::landed(speed, f64::from(self.state.fallen)));
        self.strike(&footing.hit, velocity);
        self.state.fallen = 0.0;
        self.state.steep = [0.0; 3];
    }

    /// Stands the body on ground that is at most `within` below it, with no `landed` event. Gives
    /// whether there was any.
    pub fn stand(&mut self, within: f64) -> bool {
        let Some(footing) = self.seek_footing(Leeway { down: within, up: SKIN, aside: SKIN })
        else {
            return false;
        };
        self.take_frame_of(&footing.hit);
        self.stand_on(&footing, f64::INFINITY);
        self.state.velocity = self.along_ground(flatten(self.state.velocity, self.state.up));
        self.state.fallen = 0.0;
        true
    }
}
