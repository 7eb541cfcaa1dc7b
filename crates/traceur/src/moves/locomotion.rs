//! Walking, sprinting, crouching and falling: what a character does when no move is under way.

use glam::{DVec3, Vec3};

use super::jump::{jump, touch_wall};
use crate::math::{NO_LENGTH, approach, flatten, heading};
use crate::{Button, Contact, Event, Input, Motor, MoveId, Reason};

/// A body in the air that falls slower than this (m/s) for `STALL_TIME` (s) is wedged.
const STALL_SPEED: f64 = 0.01;
const STALL_TIME: f32 = 1.0;

/// The least top speed of a body that has no room to stand up (m/s), so that no dial traps it there.
const CRAWL_SPEED: f64 = 0.3;

/// A surface that leans by less than this (the sine of 20°) is a wall.
const WALL: f64 = 0.35;

#[inline]
pub(super) fn locomote(motor: &mut Motor<'_>) {
    let body = &motor.tuning.body;
    let height = if motor.holds(Button::Crouch) { body.crouched() } else { body.height };
    if motor.state.height != height && !motor.resize(height) && motor.state.height < body.crouched()
    {
        motor.resize(body.crouched());
    }
    motor.face(look(motor.input));
    let belt = motor.board_conveyor();
    if motor.pressed(Button::Drop) {
        motor.drop_through();
    }
    jump(motor);
    let lifted =
        motor.input.root_motion.is_some_and(|motion| motion.dot(motor.state.up) > NO_LENGTH);
    match motor.state.ground {
        Some(ground) if !lifted => walk(motor, f64::from(ground.friction), belt),
        _ => {
            if belt != DVec3::ZERO {
                motor.leave_conveyor(belt);
            }
            fall(motor);
        }
    }
}

/// Where the character looks, which may be nowhere.
#[inline]
pub(crate) fn look(input: &Input) -> DVec3 {
    if input.look == DVec3::ZERO { input.movement } else { input.look }
}

/// The top speed for the buttons held and the body's height.
#[inline]
pub(super) fn top_speed(motor: &Motor<'_>) -> f64 {
    let walk = &motor.tuning.walk;
    let speed = if motor.state.height < motor.tuning.body.height {
        let least = if motor.holds(Button::Crouch) { 0.0 } else { CRAWL_SPEED };
        walk.crouch_speed.max(least).min(walk.speed)
    } else {
        walk.top_speed(motor.holds(Button::Sprint))
    };
    let climbs = motor.holds(Button::Climb) && motor.state.ground.is_some();
    if climbs && motor.is_on(MoveId::CLIMB) {
        speed.min(motor.tuning.climb.speed)
    } else {
        speed * motor.wading
    }
}

/// The velocity after a tick of steering toward `wanted`, and the exact distance covered meanwhile.
#[inline]
pub(crate) fn steer(velocity: DVec3, wanted: DVec3, acceleration: f64, dt: f64) -> (DVec3, DVec3) {
    if velocity == wanted {
        return (wanted, wanted * dt);
    }
    let next = approach(velocity, wanted, acceleration * dt);
    let change = next - velocity;
    let time = if next == wanted { (change.length() / acceleration).min(dt) } else { dt };
    (next, next * dt - change * (0.5 * time))
}

#[inline]
fn walk(motor: &mut Motor<'_>, friction: f64, belt: DVec3) {
    let (up, dt) = (motor.state.up, motor.dt);
    let (velocity, motion) = match motor.input.root_motion {
        Some(motion) => (motion / dt, motion),
        None => steer(
            flatten(motor.state.velocity, up),
            motor.wish() * top_speed(motor),
            motor.tuning.walk.acceleration * friction,
            dt,
        ),
    };
    motor.state.velocity = velocity;
    motor.state.stalled = 0.0;
    motor.walk(motion + belt * dt);
    if belt != DVec3::ZERO {
        motor.stall_conveyor();
    }
}

fn fall(motor: &mut Motor<'_>) {
    let (start, up, dt) = (motor.state.position, motor.state.up, motor.dt);
    let (level, mut rise) = (flatten(motor.state.velocity, up), motor.state.velocity.dot(up));
    let mut next_rise =
        (rise - motor.gravity * dt).max(rise.min(-motor.tuning.jump.max_fall_speed));
    let (level, motion) = match motor.input.root_motion {
        Some(motion) => {
            if motion.dot(up).abs() > NO_LENGTH {
                rise = motion.dot(up) / dt;
                next_rise = rise;
            }
            (flatten(motion, up) / dt, flatten(motion, up))
        }
        None => steer_in_air(motor, level),
    };
    motor.state.velocity = level + up * next_rise;
    // The mean of the two speeds is exact, so a jump's height does not depend on the tick rate.
    motor.fly(motion + up * (0.5 * (rise + next_rise) * dt));
    if motor.state.ground.is_none() && motor.state.jump.air_jumps_used > 0 {
        let is_wall =
            |contact: &&Contact| !contact.is_character && contact.normal.dot(up).abs() < WALL;
        if let Some(wall) = motor.report.contacts.iter().find(is_wall) {
            touch_wall(motor, wall.normal);
        }
    }
    watch_for_wedging(motor, start);
}

/// Steers without ever taking away speed in the direction held, so momentum carries through the air.
pub(super) fn steer_in_air(motor: &Motor<'_>, level: DVec3) -> (DVec3, DVec3) {
    let wish = motor.wish();
    let Some(way) = crate::math::direction(wish) else { return (level, level * motor.dt) };
    let wanted = way * (wish.length() * top_speed(motor)).max(level.dot(way));
    let (next, motion) = steer(level, wanted, motor.tuning.jump.air_acceleration, motor.dt);
    // Steering into a slope too steep to stand on would hold the body up on it.
    let downhill =
        heading(Vec3::from(motor.state.steep).as_dvec3(), motor.state.up).unwrap_or(DVec3::ZERO);
    if downhill == DVec3::ZERO {
        return (next, motion);
    }
    let cancel = |change: DVec3| downhill * change.dot(downhill).min(0.0);
    // What is left of the steering must add no speed that the whole of it would not.
    let most = level.length().max(wanted.length());
    (
        (next - cancel(next - level)).clamp_length_max(most),
        motion - cancel(motion - level * motor.dt),
    )
}

/// Reports a body that can neither fall nor stand, and lets it jump.
fn watch_for_wedging(motor: &mut Motor<'_>, start: DVec3) {
    let hanging =
        motor.state.ground.is_none() && motor.gravity > 0.0 && !motor.report.contacts.is_empty();
    if !hanging || motor.height_of(start).abs() > STALL_SPEED * motor.dt {
        motor.state.stalled = 0.0;
        return;
    }
    let before = motor.state.stalled;
    motor.state.stalled += motor.dt as f32;
    if motor.state.stalled >= STALL_TIME {
        motor.state.jump.coyote = Some(0.0);
        if before < STALL_TIME {
            motor.emit(Event::Stuck { reason: Reason::Wedged });
        }
    }
}
