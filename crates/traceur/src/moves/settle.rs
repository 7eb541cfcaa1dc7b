//! How a body that has caught something comes to its place: from the velocity that it had, and with
//! no jolt.

use glam::DVec3;
use traceur_kernel::Motor;
use traceur_kernel::math::{approach, direction};

/// How hard the arms change the body's velocity, in m/s².
pub(super) const PULL: f64 = 50.0;

/// The part of that with which a stop is planned, so that the rest can steer.
pub(super) const BRAKING: f64 = 0.8 * PULL;

/// How far past its place the body swings before the arms stop it dead, in metres: what a sprint takes.
const GIVE: f64 = 0.55;

/// Slower than this (m/s), a body is only ever braked.
const SOFT: f64 = 3.0;

/// The most speed that the arms can brake within their give. The rest of a catch is a collision.
pub(super) fn hardest_catch() -> f64 {
    (2.0 * PULL * GIVE).sqrt()
}

/// The most speed at which a `gap` can be closed, in steps of `dt`, and the body still stop at its end.
pub(super) fn closing_speed(gap: f64, braking: f64, dt: f64) -> f64 {
    let lag = 0.5 * braking * dt;
    ((2.0 * braking * gap.abs() + lag * lag).sqrt() - lag).min(gap.abs() / dt).copysign(gap)
}

/// The velocity with which to make for a place that is `gap` away.
pub(super) fn closing(gap: DVec3, most: f64, dt: f64) -> DVec3 {
    direction(gap)
        .map_or(DVec3::ZERO, |way| way * closing_speed(gap.length(), BRAKING, dt).min(most))
}

/// The body's velocity after a tick of pulling toward the one `wanted`.
pub(super) fn pulled(motor: &Motor<'_>, wanted: DVec3) -> DVec3 {
    approach(motor.velocity(), wanted, PULL * motor.dt())
}

/// Sets the velocity by how far the body has come from `start`, when it set off at `speed`. A flat-ended body
/// slips off a sliver at once, which in a short tick would pass for a great speed.
pub(super) fn keep_pace(motor: &mut Motor<'_>, start: DVec3, speed: f64) {
    let travelled = (motor.position() - start) / motor.dt();
    motor.set_velocity(travelled.clamp_length_max(speed + PULL * motor.dt()));
}

/// A velocity, less what would carry the body out of the arms' reach of a place that is `gap` away,
/// along each of these unit directions.
pub(super) fn within_reach(velocity: DVec3, gap: DVec3, axes: &[DVec3], dt: f64) -> DVec3 {
    axes.iter().fold(velocity, |kept, &axis| {
        let (speed, gap) = (velocity.dot(axis), gap.dot(axis));
        let allowed = speed.min(((gap + GIVE) / dt).max(SOFT)).max(((gap - GIVE) / dt).min(-SOFT));
        kept + axis * (allowed - speed)
    })
}
