//! How slopes and stairs change the speed of a walk.

use glam::DVec3;
use traceur_kernel::Motor;
use traceur_kernel::math::direction;

/// Stairs are felt for this many radii ahead and behind: further than the body overhangs a tread.
const SPAN: f64 = 1.5;
/// A normal whose dot product with up is above this (8° off) is a tread's.
const TREAD: f64 = 0.99;
/// Treads that differ by less than this, in metres, are one floor.
const LEAST_RISE: f64 = 0.08;

/// The share of its top speed that the character has on the ground underfoot, going the way held.
#[inline]
pub(super) fn incline_share(motor: &mut Motor<'_>) -> f64 {
    let walk = &motor.tuning().walk;
    let is_even = [walk.uphill_share, walk.downhill_share] == [1.0; 2]
        && [walk.upstairs_share, walk.downstairs_share] == [1.0; 2];
    if is_even { 1.0 } else { direction(motor.wish()).map_or(1.0, |way| share_along(motor, way)) }
}

fn share_along(motor: &mut Motor<'_>, way: DVec3) -> f64 {
    let (walk, up) = (&motor.tuning().walk, motor.up());
    let normal = motor.state().ground_normal().unwrap_or(up);
    if normal.dot(up) > TREAD
        && [walk.upstairs_share, walk.downstairs_share] != [1.0; 2]
        && let Some(rise) = rise_of_stairs(motor, way)
    {
        return if rise > 0.0 { walk.upstairs_share } else { walk.downstairs_share };
    }
    let steepness = -normal.dot(way) / normal.dot(up) / motor.limits().tan_slope;
    let steepest = if steepness > 0.0 { walk.uphill_share } else { walk.downhill_share };
    1.0 + (steepest - 1.0) * steepness.abs().min(1.0)
}

/// From the tread behind to the one ahead, if those are level and differ.
fn rise_of_stairs(motor: &mut Motor<'_>, way: DVec3) -> Option<f64> {
    let (up, span) = (motor.up(), SPAN * motor.tuning().body.radius);
    let (step, chest) = (motor.tuning().step.max_height, 0.5 * motor.height());
    let mut tread = |along: f64| {
        let from = motor.position() + way * along + up * chest;
        let hit = motor.ray(from, up * -(chest + step + 2.0 * span));
        let hit = hit.filter(|hit| hit.normal.dot(up) > TREAD && !hit.is_character)?;
        Some(motor.height_of(hit.point)).filter(|&height| height <= step + span)
    };
    Some(tread(span)? - tread(-span)?).filter(|rise| rise.abs() >= LEAST_RISE)
}
