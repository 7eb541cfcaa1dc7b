//! Whose speed it is, and how much a boost may add to it.

use glam::DVec3;

use crate::math::flatten;
use crate::{Motor, MoveId};

/// The most level speed that a character gives itself on the flat: a sprint, and a slide's boost.
pub(super) fn running_speed(motor: &Motor<'_>) -> f64 {
    motor.tuning.walk.top_speed(true) + motor.tuning.slide.boost
}

/// A level velocity with a boost added. Up to the running speed it pays in full. Beyond what it gives
/// from there, and beyond `most`, it only steers, so that no boost can be repeated to gain without bound.
pub(super) fn boosted(motor: &Motor<'_>, level: DVec3, boost: DVec3, most: f64) -> DVec3 {
    let most = (level.clamp_length_max(running_speed(motor)) + boost).length().max(most);
    (level + boost).clamp_length_max(most.max(level.length()))
}

/// Whether the character is going where it was thrown, and not where the player asks.
pub(super) fn is_unwilling(motor: &Motor<'_>) -> bool {
    motor.state.thrown && motor.wish().dot(motor.state.velocity) <= 0.0
}

/// Ends a throw once the character's speed is its own again.
#[cold]
pub(super) fn recover(motor: &mut Motor<'_>) {
    let level = flatten(motor.state.velocity, motor.state.up);
    let in_control = motor.state.ground.is_some() || level == DVec3::ZERO || !is_unwilling(motor);
    if motor.state.active.is_some_and(|id| id != MoveId::SPIN && id != MoveId::SLIDE)
        || in_control && level.length() <= running_speed(motor)
    {
        motor.state.thrown = false;
    }
}
