//! Falling: what a character does in the air when no move is under way.

use glam::DVec3;
use traceur_kernel::math::{NO_LENGTH, flatten};
use traceur_kernel::{Button, Contact, Event, Motor, Move, MoveId, Reason, Spec};

use super::jump::{Flight, jump, touch_wall};
use super::root_motion::shed_dash;
use super::steering::steer_in_air;

/// A body in the air that falls slower than this (m/s) for `STALL_TIME` (s) is wedged.
const STALL_SPEED: f64 = 0.01;
const STALL_TIME: f32 = 1.0;

/// A surface that leans by less than this (the sine of 20°) is a wall.
const WALL: f64 = 0.35;

pub(crate) struct Fall;

impl Move for Fall {
    fn id(&self) -> MoveId {
        MoveId::FALL
    }

    fn spec(&self) -> Spec {
        Spec::default().fallback_in_air().airtime::<Flight>()
    }

    fn try_start(&self, _motor: &mut Motor<'_>) {}

    fn tick(&self, motor: &mut Motor<'_>) {
        obey(motor);
        fall(motor);
    }
}

/// Crouches or stands, turns, drops and jumps as the input asks, which a walk does too.
#[inline(always)]
pub(super) fn obey(motor: &mut Motor<'_>) {
    let body = &motor.tuning().body;
    let height = if motor.holds(Button::Crouch) { body.crouched() } else { body.height };
    if motor.height() != height && !motor.resize(height) && motor.height() < body.crouched() {
        motor.resize(body.crouched());
    }
    motor.face_freely();
    if motor.pressed(Button::Drop)
        && let Err(reason) = motor.drop_through()
    {
        motor.emit(Event::input_dropped(Button::Drop, reason));
    }
    jump(motor);
}

pub(super) fn fall(motor: &mut Motor<'_>) {
    let (start, up, dt) = (motor.position(), motor.up(), motor.dt());
    let (level, rise) = (flatten(motor.velocity(), up), motor.velocity().dot(up));
    let (mut next_rise, mut climb) = motor.tuning().jump.flight(rise, motor.gravity(), dt);
    let (level, motion) = match motor.input().root_motion {
        Some(motion) => {
            if motion.dot(up).abs() > NO_LENGTH {
                (next_rise, climb) = (motion.dot(up) / dt, motion.dot(up));
            }
            (flatten(motion, up) / dt, flatten(motion, up))
        }
        None => steer_in_air(motor, level),
    };
    motor.set_velocity(level + up * next_rise);
    motor.fly(motion + up * climb);
    if let Some(motion) = motor.input().root_motion {
        shed_dash(motor, motion);
    }
    if !motor.is_grounded() && motor.state().jump().air_jumps_used > 0 {
        let is_wall =
            |contact: &&Contact| !contact.is_character && contact.normal.dot(up).abs() < WALL;
        if let Some(wall) = motor.contacts().iter().find(is_wall) {
            touch_wall(motor, wall.normal);
        }
    }
    watch_for_wedging(motor, start);
}

/// Reports a body that can neither fall nor stand, and lets it jump.
fn watch_for_wedging(motor: &mut Motor<'_>, start: DVec3) {
    let hanging = !motor.is_grounded() && motor.gravity() > 0.0 && !motor.contacts().is_empty();
    let stalls = hanging && motor.height_of(start).abs() <= STALL_SPEED * motor.dt();
    let before = motor.airtime::<Flight>().stalled;
    let stalled = if stalls { before + motor.dt() as f32 } else { 0.0 };
    if stalled != before {
        motor.change_airtime(|flight: &mut Flight| flight.stalled = stalled);
    }
    if stalled >= STALL_TIME {
        motor.jump_mut().coyote = Some(0.0);
        if before < STALL_TIME {
            motor.emit(Event::stuck(Reason::Wedged));
        }
    }
}
