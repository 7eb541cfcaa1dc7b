//! What an animation's displacement leaves behind.

use glam::DVec3;
use traceur_kernel::Motor;
use traceur_kernel::math::flatten;

use super::jump::launch_speed;
use super::steering::top_speed;

/// Ends a tick of root `motion`. A pace that legs could keep stays the character's own, so that a walk or a jump goes on
/// when the clip ends. Of a faster one, only a walk's or a jump's does: a dash does not coast.
#[cold]
pub(super) fn shed_dash(motor: &mut Motor<'_>, motion: DVec3) {
    let (up, velocity) = (motor.up(), motor.velocity());
    let speed = flatten(velocity, up).length();
    if speed > motor.tuning().running_speed {
        let along = if motor.is_grounded() { velocity } else { flatten(velocity, up) };
        motor.shed(along * (1.0 - top_speed(motor) / speed).max(0.0));
    }
    if motion.dot(up) > 0.0 && !motor.is_grounded() {
        let jump = launch_speed(motor, motor.tuning().jump.height);
        motor.shed(up * (velocity.dot(up) - jump).max(0.0));
    }
}
