//! The slide: a crouch at speed, which slopes feed and level ground wears down.

use glam::DVec3;

use super::jump::{jump_off, launch_speed};
use super::momentum::running_speed;
use super::slope::gradient;
use super::{Move, Target};
use crate::math::{approach, direction, flatten};
use crate::{Button, Motor, MoveId, Reason, Refusal, Tuning};

/// One speed is clearly above another by this much, in m/s.
const CLEARLY: f64 = 0.1;

/// The cooldown of a slide that loses the ground at once, in seconds. In a crease it would start on every landing.
const FALSE_START: f64 = 0.25;

pub(super) struct Slide;

impl Move for Slide {
    fn id(&self) -> MoveId {
        MoveId::SLIDE
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let speed = flatten(motor.state.velocity, motor.state.up).length();
        let floor = motor.state.base.and_then(|id| motor.space.body(id));
        if motor.state.ground.is_none() {
            Err(Reason::Airborne.into())
        } else if speed < motor.tuning.slide.entry_speed || speed == 0.0 {
            Err(Refusal::new(Reason::TooSlow, speed, motor.tuning.slide.entry_speed))
        } else if floor.is_some_and(|floor| floor.surface.forbid.contains(MoveId::SLIDE)) {
            Err(Reason::Forbidden.into())
        } else {
            Ok(Target::underfoot(motor))
        }
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.holds(Button::Crouch) || motor.input.root_motion.is_some() {
            return;
        }
        let pressed = motor.pressed(Button::Crouch);
        // Or a crouched walk would start it again each time it ended.
        let Tuning { body, walk, slide, .. } = motor.tuning;
        let legs =
            if body.crouched() < body.height { walk.crouch_speed } else { walk.top_speed(true) };
        let least = legs.max(slide.exit_speed) + CLEARLY;
        if !pressed && flatten(motor.state.velocity, motor.state.up).length() < least {
            return;
        }
        match self.probe(motor).and_then(|_| motor.begin(MoveId::SLIDE, &())) {
            Ok(()) => {
                let (tuning, level) = (motor.tuning, flatten(motor.state.velocity, motor.state.up));
                motor.resize(tuning.slide.height.min(tuning.body.crouched()));
                let room = running_speed(motor) - level.length();
                let boost = if pressed { room.clamp(0.0, tuning.slide.boost) } else { 0.0 };
                motor.state.velocity += level.normalize() * boost;
            }
            Err(refusal) if pressed && refusal.reason == Reason::Forbidden => {
                motor.refuse(MoveId::SLIDE, refusal);
            }
            // The press asked for nothing but a crouch.
            Err(_) => {}
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (dials, up, dt) = (&motor.tuning.slide, motor.state.up, motor.dt);
        let level = flatten(motor.state.velocity, up);
        let (Some(ground), Some(way)) = (motor.state.ground, direction(level)) else {
            return motor.end();
        };
        if motor.wants_jump() {
            let speed = launch_speed(motor, motor.tuning.jump.height);
            return jump_off(motor, level + up * (speed + motor.state.velocity.dot(up).max(0.0)));
        }
        // Under something low it slides on, whatever is held.
        if !motor.holds(Button::Crouch) && motor.resize(motor.tuning.body.crouched()) {
            return motor.end();
        }
        let slope = gradient(motor, way);
        let downhill = slope * (-motor.gravity / (1.0 + slope.length_squared()));
        let friction = dials.friction * f64::from(ground.friction);
        if level.length() < dials.exit_speed && downhill.dot(way) <= friction {
            return motor.end();
        }
        let turned = level + flatten(motor.wish(), way) * (dials.steering * dt);
        let pulled = turned.normalize() * level.length() + downhill * dt;
        let next = approach(pulled, DVec3::ZERO, friction * dt)
            .clamp_length_max(dials.max_speed.max(level.length()));
        let belt = motor.board_conveyor();
        motor.face(next);
        motor.set_velocity(next);
        motor.walk((level.midpoint(next) + belt) * dt);
        if motor.state.ground.is_none() {
            if motor.elapsed() == 0.0 {
                motor.cool_down(MoveId::SLIDE, FALSE_START);
            }
            motor.end();
        }
    }
}
