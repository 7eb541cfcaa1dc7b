//! Turning the held direction into speed, on the ground and in the air.

use glam::DVec3;
use traceur_kernel::math::{approach, direction, heading};
use traceur_kernel::tuning::WalkTuning;
use traceur_kernel::{Button, Input, Motor, MoveId};

use super::shared_dials::ClimbTuning;

/// The least top speed of a body that has no room to stand up (m/s), so that no dial traps it there.
const CRAWL_SPEED: f64 = 0.3;

/// Where the character looks, which may be nowhere.
#[inline]
pub fn look(input: &Input) -> DVec3 {
    if input.look == DVec3::ZERO { input.movement } else { input.look }
}

/// The top speed for the buttons held, the body's height, and the way held as it lies to the facing.
#[inline(always)]
pub fn top_speed(motor: &Motor<'_>) -> f64 {
    let walk = &motor.tuning().walk;
    let speed = if motor.height() < motor.tuning().body.height {
        let least = if motor.holds(Button::Crouch) { 0.0 } else { CRAWL_SPEED };
        walk.crouch_speed.max(least).min(walk.speed)
    } else {
        walk.top_speed(motor.holds(Button::Sprint))
    };
    let speed = speed * facing_share(motor);
    let climbs = motor.holds(Button::Climb) && motor.is_grounded();
    if climbs && motor.is_on(MoveId::CLIMB) {
        speed.min(motor.dials::<ClimbTuning>().speed)
    } else {
        speed * motor.pace()
    }
}

#[inline(always)]
fn facing_share(motor: &Motor<'_>) -> f64 {
    let WalkTuning { side_share, back_share, .. } = motor.tuning().walk;
    if side_share == 1.0 && back_share == 1.0 {
        return 1.0;
    }
    let ahead = direction(motor.wish()).map_or(1.0, |way| way.dot(motor.state().facing()));
    let lengthwise = if ahead < 0.0 { back_share } else { 1.0 };
    side_share + (lengthwise - side_share) * ahead * ahead
}

/// The velocity after a tick of steering toward `wanted`, and the exact distance covered meanwhile.
#[inline]
pub fn steer(velocity: DVec3, wanted: DVec3, acceleration: f64, dt: f64) -> (DVec3, DVec3) {
    if velocity == wanted {
        return (wanted, wanted * dt);
    }
    let next = approach(velocity, wanted, acceleration * dt);
    let change = next - velocity;
    let time = if next == wanted { (change.length() / acceleration).min(dt) } else { dt };
    (next, next * dt - change * (0.5 * time))
}

/// Steers without ever taking away speed in the direction held, so momentum carries through the air.
pub fn steer_in_air(motor: &Motor<'_>, level: DVec3) -> (DVec3, DVec3) {
    let wish = motor.wish();
    let Some(way) = direction(wish) else { return (level, level * motor.dt()) };
    let wanted = way * (wish.length() * top_speed(motor)).max(level.dot(way));
    let (next, motion) = steer(level, wanted, motor.tuning().jump.air_acceleration, motor.dt());
    // Steering into a slope too steep to stand on would hold the body up on it.
    let downhill = heading(motor.state().steep_slope(), motor.up()).unwrap_or(DVec3::ZERO);
    if downhill == DVec3::ZERO {
        return (next, motion);
    }
    let cancel = |change: DVec3| downhill * change.dot(downhill).min(0.0);
    // What is left of the steering must add no speed that the whole of it would not.
    let most = level.length().max(wanted.length());
    (
        (next - cancel(next - level)).clamp_length_max(most),
        motion - cancel(motion - level * motor.dt()),
    )
}
