//! Whose speed it is, and how much a boost may add to it.

use glam::DVec3;
use traceur_kernel::Motor;

/// A level velocity with a boost added. Up to the running speed it pays in full. Beyond what it gives
/// from there, and beyond `most`, it only steers, so that no boost can be repeated to gain without bound.
pub fn boosted(motor: &Motor<'_>, level: DVec3, boost: DVec3, most: f64) -> DVec3 {
    let most = (level.clamp_length_max(motor.tuning().running_speed) + boost).length().max(most);
    (level + boost).clamp_length_max(most.max(level.length()))
}

/// Whether the character is going where it was thrown, and not where the player asks.
pub(super) fn is_unwilling(motor: &Motor<'_>) -> bool {
    motor.state().is_thrown() && motor.wish().dot(motor.velocity()) <= 0.0
}
