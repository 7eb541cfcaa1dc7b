//! Jumping: from the ground, the air or a hold, and the early release.

use glam::{DVec3, Vec3};
use traceur_kernel::math::{LEFTOVER, direction, flatten};
use traceur_kernel::{Button, Event, Gravity, Mode, Motor, memory};

/// Running uphill, a jump outruns the slope by at least this share of its speed, or it would land at once.
const SLOPE_LEAD: f64 = 0.5;

memory! {
    /// What a fall keeps until it ends.
    #[derive(Clone, Copy)]
    pub(super) struct Flight {
        /// How often a wall has given the air jumps back, and the normal of the last that did.
        wall_refreshes: u8,
        touched: Vec3,
        /// How long the body has hung in the air without falling.
        pub stalled: f32,
    }
}

/// The speed that rises by `height`. With no gravity, the speed that would on Earth.
pub fn launch_speed(motor: &Motor<'_>, height: f64) -> f64 {
    let gravity = if motor.gravity() > 0.0 { motor.gravity() } else { Gravity::EARTH.length() };
    (2.0 * gravity * height).sqrt()
}

/// Leaves the ground, or whatever is held, with this velocity.
pub fn take_off(motor: &mut Motor<'_>, from: Mode, velocity: DVec3) {
    motor.spend_jump();
    motor.let_go();
    motor.set_velocity(velocity);
    motor.jump_mut().coyote = None;
    motor.jump_mut().cuttable = true;
    motor.emit(Event::jumped(from));
}

/// Ends the move under way with a jump.
pub fn jump_off(motor: &mut Motor<'_>, velocity: DVec3) {
    let from = motor.state().mode();
    motor.end();
    take_off(motor, from, velocity);
}

/// Gives the air jumps back for touching a wall, unless it is the one that last did so.
pub(super) fn touch_wall(motor: &mut Motor<'_>, normal: DVec3) {
    let (most, spent) =
        (motor.tuning().jump.wall_refreshes, motor.state().jump().air_jumps_used > 0);
    let flight: Flight = motor.airtime();
    if spent && flight.wall_refreshes < most && !is_same_wall(flight.touched, normal) {
        motor.change_airtime(|flight: &mut Flight| {
            (flight.wall_refreshes, flight.touched) = (flight.wall_refreshes + 1, normal.as_vec3());
        });
        motor.refresh_air_jumps();
    }
}

/// Whether a wall faces much the same way as one that is remembered.
pub(super) fn is_same_wall(known: Vec3, normal: DVec3) -> bool {
    /// The cosine of 45°.
    const SAME: f64 = 0.7;
    known.as_dvec3().dot(normal) > SAME
}

/// Jumps if a press is waiting and there is something to jump from; cuts a rise short on release.
#[inline(always)]
pub(super) fn jump(motor: &mut Motor<'_>) {
    if motor.state().jump().cuttable || motor.wants_jump() {
        cut_or_jump(motor);
    }
}

#[inline(never)]
fn cut_or_jump(motor: &mut Motor<'_>) {
    let (dials, up) = (&motor.tuning().jump, motor.up());
    if motor.state().jump().cuttable && !motor.holds(Button::Jump) {
        motor.jump_mut().cuttable = false;
        let cut = motor.velocity().dot(up).max(0.0) * (1.0 - dials.release_keep);
        motor.set_velocity(motor.velocity() - up * cut);
    }
    if motor.wants_jump() {
        let level = flatten(motor.velocity(), up);
        if motor.state().jump().coyote.is_some() {
            let speed = launch_speed(motor, dials.height);
            take_off(
                motor,
                Mode::Ground,
                level + up * speed.max(motor.velocity().dot(up) + SLOPE_LEAD * speed),
            );
        } else if motor.state().jump().air_jumps_used < dials.air_jumps && !lands_in_time(motor) {
            motor.jump_mut().air_jumps_used += 1;
            // Only what the legs could have given is turned. Of more, what goes that way is kept.
            let turned = |way| level.length().min(motor.tuning().running_speed).max(level.dot(way));
            let steered = direction(motor.wish())
                .filter(|_| !motor.state().is_thrown())
                .map_or(level, |way| level.lerp(way * turned(way), dials.air_steer));
            motor.set_carry(flatten(motor.carry(), up));
            take_off(motor, Mode::Air, steered + up * launch_speed(motor, dials.air_height));
        }
    }
}

/// Whether the waiting press will find the ground, and so should not be spent on an air jump.
fn lands_in_time(motor: &mut Motor<'_>) -> bool {
    let (velocity, up) = (motor.velocity(), motor.up());
    let age = motor.state().jump().buffer.map_or(0.0, f64::from);
    // The landing must come a tick before the press runs out, for the jump to be made on the next.
    let time =
        ((motor.tuning().jump.buffer_time - age) / motor.dt() + LEFTOVER).floor() * motor.dt();
    let (_, climb) = motor.tuning().jump.flight(velocity.dot(up), motor.gravity(), time);
    let fall = flatten(velocity, up) * time + up * climb;
    velocity.dot(up) <= 0.0
        && motor.sweep(motor.position(), fall).is_some_and(|hit| motor.is_walkable(hit.normal))
}
