//! Jumping: the press and its buffer, coyote time, air jumps and the early release.

use glam::DVec3;

use super::momentum::running_speed;
use crate::math::{LEFTOVER, direction, flatten};
use crate::{Button, Event, Gravity, Mode, Motor, Reason};

/// Running uphill, a jump outruns the slope by at least this share of its speed, or it would land at once.
const SLOPE_LEAD: f64 = 0.5;

fn within(age: f32, window: f64, dt: f64) -> bool {
    f64::from(age) <= window + LEFTOVER * dt
}

/// Takes this tick's press into the buffer, and ages coyote time.
#[inline]
pub(crate) fn note_jump(motor: &mut Motor<'_>) {
    if motor.pressed(Button::Jump) && motor.state.jump.buffer.replace(0.0).is_some() {
        motor.emit(Event::InputDropped { button: Button::Jump, reason: Reason::Replaced });
    }
    let (jump, dt) = (&mut motor.state.jump, motor.dt);
    if motor.state.ground.is_some() {
        (jump.coyote, jump.air_jumps_used, jump.cuttable) = (Some(0.0), 0, false);
        motor.state.airtime = None;
    } else {
        if let Some(airtime) = &mut motor.state.airtime {
            airtime.above_run += (motor.state.velocity.dot(motor.state.up) * dt) as f32;
            airtime.rope_wait = (airtime.rope_wait - dt as f32).max(0.0);
        }
        jump.coyote = jump
            .coyote
            .map(|age| age + dt as f32)
            .filter(|&age| within(age, motor.tuning.jump.coyote_time, dt));
    }
}

/// Ages a press that is still unspent, and reports one that has waited too long.
#[inline]
pub(crate) fn expire_jump(motor: &mut Motor<'_>) {
    let Some(age) = motor.state.jump.buffer.map(|age| age + motor.dt as f32) else { return };
    motor.state.jump.buffer = within(age, motor.tuning.jump.buffer_time, motor.dt).then_some(age);
    if !motor.wants_jump() {
        let reason = if motor.state.active.is_some() { Reason::Busy } else { Reason::Airborne };
        motor.emit(Event::InputDropped { button: Button::Jump, reason });
    }
}

/// The speed that rises by `height`. With no gravity, the speed that would on Earth.
pub(super) fn launch_speed(motor: &Motor<'_>, height: f64) -> f64 {
    let gravity = if motor.gravity > 0.0 { motor.gravity } else { Gravity::EARTH.length() };
    (2.0 * gravity * height).sqrt()
}

/// Leaves the ground, or whatever is held, with this velocity.
pub(super) fn take_off(motor: &mut Motor<'_>, from: Mode, velocity: DVec3) {
    motor.spend_jump();
    motor.let_go();
    motor.set_velocity(velocity);
    motor.state.jump.coyote = None;
    motor.state.jump.cuttable = true;
    motor.emit(Event::Jumped { from });
}

/// Ends the move under way with a jump.
pub(super) fn jump_off(motor: &mut Motor<'_>, velocity: DVec3) {
    let from = motor.state.mode();
    motor.end();
    take_off(motor, from, velocity);
}

/// Gives the air jumps back for touching a wall, unless it is the one that last did so.
pub(super) fn touch_wall(motor: &mut Motor<'_>, normal: DVec3) {
    let (most, spent) = (motor.tuning.jump.wall_refreshes, motor.state.jump.air_jumps_used > 0);
    let airtime = motor.airtime();
    if spent && airtime.wall_refreshes < most && !is_same_wall(airtime.touched, normal) {
        airtime.wall_refreshes += 1;
        airtime.touched = normal.as_vec3().to_array();
        motor.refresh_air_jumps();
    }
}

/// Whether a wall faces much the same way as one that is remembered.
pub(super) fn is_same_wall(known: [f32; 3], normal: DVec3) -> bool {
    /// The cosine of 45°.
    const SAME: f64 = 0.7;
    glam::Vec3::from(known).as_dvec3().dot(normal) > SAME
}

/// Jumps if a press is waiting and there is something to jump from; cuts a rise short on release.
#[inline]
pub(super) fn jump(motor: &mut Motor<'_>) {
    let (dials, up) = (&motor.tuning.jump, motor.state.up);
    if motor.wants_jump() {
        let level = flatten(motor.state.velocity, up);
        if motor.state.jump.coyote.is_some() {
            let speed = launch_speed(motor, dials.height);
            take_off(
                motor,
                Mode::Ground,
                level + up * speed.max(motor.state.velocity.dot(up) + SLOPE_LEAD * speed),
            );
        } else if motor.state.jump.air_jumps_used < dials.air_jumps && !lands_in_time(motor) {
            motor.state.jump.air_jumps_used += 1;
            // Only what the legs could have given is turned. Of more, what goes that way is kept.
            let turned = |way| level.length().min(running_speed(motor)).max(level.dot(way));
            let steered = direction(motor.wish())
                .filter(|_| !motor.state.thrown)
                .map_or(level, |way| level.lerp(way * turned(way), dials.air_steer));
            motor.state.carry = flatten(motor.state.carry, up);
            take_off(motor, Mode::Air, steered + up * launch_speed(motor, dials.air_height));
        }
    } else if motor.state.jump.cuttable && !motor.holds(Button::Jump) {
        motor.state.jump.cuttable = false;
        motor.state.velocity -=
            up * (motor.state.velocity.dot(up).max(0.0) * (1.0 - dials.release_keep));
    }
}

/// Whether the waiting press will find the ground, and so should not be spent on an air jump.
fn lands_in_time(motor: &mut Motor<'_>) -> bool {
    let (velocity, up) = (motor.state.velocity, motor.state.up);
    let age = motor.state.jump.buffer.map_or(0.0, f64::from);
    // The landing must come a tick before the press runs out, for the jump to be made on the next.
    let time = ((motor.tuning.jump.buffer_time - age) / motor.dt + LEFTOVER).floor() * motor.dt;
    let fall = velocity * time - up * (0.5 * motor.gravity * time * time);
    velocity.dot(up) <= 0.0
        && motor.sweep(motor.state.position, fall).is_some_and(|hit| motor.is_walkable(hit.normal))
}
