//! Whether a character is making for a face, or only passing it.

use glam::DVec3;
use traceur_kernel::math::{
    ANGLE_TOLERANCE, cos_degrees, degrees_between, direction, flatten, sin_degrees,
};
use traceur_kernel::{Ledge, Motor, Reason, Refusal, rod};

use super::shared_dials::VaultTuning;

/// The level direction in which an airborne character is making for something: the one held, or
/// else the one it flies in of its own accord.
pub fn making_for(motor: &Motor<'_>) -> Option<DVec3> {
    /// Slower than this (m/s), a body drifts and makes for nothing.
    const DRIFT: f64 = 1.0;
    let level = flatten(motor.velocity(), motor.up());
    let flies = level.length_squared() > DRIFT * DRIFT && !motor.state().is_thrown();
    direction(motor.wish()).or_else(|| flies.then(|| level.normalize()))
}

/// Refuses a face that is passed, not approached. `inward` is the level direction into it.
pub(super) fn check_approach(
    motor: &Motor<'_>,
    inward: DVec3,
    forward: DVec3,
) -> Result<(), Refusal> {
    let (angle, widest) =
        (degrees_between(forward, inward), motor.dials::<VaultTuning>().max_angle);
    if angle > widest + ANGLE_TOLERANCE {
        return Err(Refusal::new(Reason::TooOblique, angle, widest));
    }
    Ok(())
}

/// Refuses a ledge that only the body's side would meet on its way `forward`.
pub(super) fn check_line(
    motor: &mut Motor<'_>,
    ledge: &Ledge,
    forward: DVec3,
) -> Result<(), Refusal> {
    /// The body's centre may miss the ledge by this many radii.
    const MISS: f64 = 0.35;
    let (feet, up, radius) = (motor.position(), motor.up(), motor.tuning().body.radius);
    let start = feet + up * (motor.height_of(ledge.lip) - radius);
    let length = (ledge.lip - feet).length() + radius / forward.dot(ledge.inward).max(MISS);
    let met = motor.space().sweep(rod(start, up * radius, MISS * radius), forward * length);
    met.map(drop).ok_or(Reason::NothingAhead.into())
}

/// Refuses a ledge that a slope leads up to. One with nothing beneath it is fine.
pub(super) fn check_face(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<(), Refusal> {
    /// How far under the lip a face is felt for, in `vault.face_margin`s. The first may be on a chamfer,
    /// and any on a bump.
    const DEPTHS: [f64; 4] = [1.0, 1.6, 2.2, 2.8];
    let (dials, up) = (motor.dials::<VaultTuning>(), motor.up());
    // A wall under a broad bevel is steep enough as a whole.
    let run = (ledge.lip - motor.position()).dot(ledge.inward) - ledge.front;
    let least = dials.min_face_angle;
    let felt = ledge.height - motor.tuning().body.radius;
    if felt > 0.0 && run * sin_degrees(least) <= felt * cos_degrees(least) {
        return Ok(());
    }
    let deepest = if motor.is_grounded() { 0.8 * ledge.height } else { f64::INFINITY };
    let mut steepest: f64 = 0.0;
    for depth in DEPTHS.map(|depth| (depth * dials.face_margin).min(deepest)) {
        let back = depth / motor.limits().tan_slope.max(0.5) + motor.limits().reach;
        let face = motor.ray(ledge.lip - up * depth - ledge.inward * back, ledge.inward * back);
        match face.filter(|face| !face.is_character).map(|face| degrees_between(face.normal, up)) {
            Some(angle) if angle < dials.min_face_angle => steepest = steepest.max(angle),
            _ => return Ok(()),
        }
    }
    Err(Refusal::new(Reason::NoFace, steepest, dials.min_face_angle))
}
