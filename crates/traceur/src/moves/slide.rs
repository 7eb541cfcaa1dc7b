//! The slide: a crouch at speed, which slopes feed and level ground wears down.

use glam::DVec3;
use traceur_kernel::math::{approach, direction, flatten};
use traceur_kernel::tuning::BasicTuning;
use traceur_kernel::{Button, Motor, Move, MoveId, Reason, Refusal, Spec, Target, When};

use super::jump::{jump_off, launch_speed};

/// One speed is clearly above another by this much, in m/s.
const CLEARLY: f64 = 0.1;

/// The cooldown of a slide that loses the ground at once, in seconds. In a crease it would start on every landing.
const FALSE_START: f64 = 0.25;

stored_dials! {
    /// Sliding.
    pub struct SlideTuning in "slide" for MoveId::SLIDE {
        /// The least speed at which crouching starts a slide.
        entry_speed: f64 = 5.0, 0.0..=1000.0, "m/s";
        /// The speed under which it ends, unless the slope is adding more.
        exit_speed: f64 = 2.0, 0.0..=1000.0, "m/s";
        /// The speed that the press adds, up to as much over a sprint.
        boost: f64 = 1.0, 0.0..=100.0, "m/s";
        /// The most speed that a slope can give.
        max_speed: f64 = 20.0, 0.0..=1000.0, "m/s";
        /// The body's height, held between twice its radius and its crouch.
        height: f64 = 0.8, 0.1..=20.0, "m";
        /// How fast it loses speed on ordinary ground.
        friction: f64 = 3.0, 0.0..=1000.0, "m/s²";
        /// How hard the held direction turns it.
        steering: f64 = 6.0, 0.0..=1000.0, "m/s²";
        /// How far to each side the ground is sampled for its slope. More than a stair's tread.
        slope_span: f64 = 0.6, 0.05..=10.0, "m";
    }
}

pub(crate) struct Slide;

impl Move for Slide {
    fn id(&self) -> MoveId {
        MoveId::SLIDE
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Held(Button::Crouch)])
            .dials::<SlideTuning>()
            .memory::<()>()
            .keeps_throw()
            .boosts_run_by("slide.boost")
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let speed = flatten(motor.velocity(), motor.up()).length();
        let floor = motor.state().base().and_then(|id| motor.space().body(id));
        let needed = motor.dials::<SlideTuning>().entry_speed * motor.haste();
        if !motor.is_grounded() {
            Err(Reason::Airborne.into())
        } else if speed < needed || speed == 0.0 {
            Err(Refusal::new(Reason::TooSlow, speed, needed))
        } else if floor.is_some_and(|floor| floor.surface.forbid.contains(MoveId::SLIDE)) {
            Err(Reason::Forbidden.into())
        } else {
            Ok(Target::underfoot(motor))
        }
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.holds(Button::Crouch) || motor.input().root_motion.is_some() {
            return;
        }
        let pressed = motor.pressed(Button::Crouch);
        // Or a crouched walk would start it again each time it ended.
        let (BasicTuning { body, walk, .. }, slide) =
            (motor.tuning(), motor.dials::<SlideTuning>());
        let legs =
            if body.crouched() < body.height { walk.crouch_speed } else { walk.top_speed(true) };
        let least = legs.max(slide.exit_speed) + CLEARLY;
        if !pressed && flatten(motor.velocity(), motor.up()).length() < least {
            return;
        }
        match self.probe(motor).and_then(|_| motor.begin(MoveId::SLIDE, &())) {
            Ok(()) => {
                let level = flatten(motor.velocity(), motor.up());
                motor.resize(slide.height.min(body.crouched()));
                let room = motor.tuning().running_speed - level.length();
                let boost = if pressed { room.clamp(0.0, slide.boost) } else { 0.0 };
                motor.set_velocity(motor.velocity() + level.normalize() * boost);
            }
            Err(refusal) if pressed && refusal.reason == Reason::Forbidden => {
                motor.refuse(MoveId::SLIDE, refusal);
            }
            // The press asked for nothing but a crouch.
            Err(_) => {}
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (dials, up, dt) = (motor.dials::<SlideTuning>(), motor.up(), motor.dt());
        let level = flatten(motor.velocity(), up);
        let (Some(grip), Some(way)) = (motor.state().ground_friction(), direction(level)) else {
            return motor.end();
        };
        if motor.wants_jump() {
            let speed = launch_speed(motor, motor.tuning().jump.height);
            return jump_off(motor, level + up * (speed + motor.velocity().dot(up).max(0.0)));
        }
        // Under something low it slides on, whatever is held.
        if !motor.holds(Button::Crouch) && motor.resize(motor.tuning().body.crouched()) {
            return motor.end();
        }
        let slope = motor.ground_gradient(way, dials.slope_span);
        let downhill = slope * (-motor.gravity() / (1.0 + slope.length_squared()));
        let friction = dials.friction * grip;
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
        if !motor.is_grounded() {
            if motor.elapsed() == 0.0 {
                motor.cool_down(MoveId::SLIDE, FALSE_START);
            }
            motor.end();
        }
    }
}
