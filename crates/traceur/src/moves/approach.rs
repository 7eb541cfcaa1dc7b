//! Whether a character is making for a face, or only passing it.

use glam::DVec3;
use traceur_kernel::math::{ANGLE_TOLERANCE, degrees_between, direction, flatten};
use traceur_kernel::{Ledge, Motor, Reason, Refusal};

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

/// Refuses a ledge that a slope leads up to. One with nothing beneath it is fine.
pub(super) fn check_face(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<(), Refusal> {
    let (dials, up) = (motor.dials::<VaultTuning>(), motor.up());
    let back = dials.face_margin / motor.limits().tan_slope.max(0.5) + motor.limits().reach;
    let from = ledge.lip - up * dials.face_margin.min(0.5 * ledge.height) - ledge.inward * back;
    let face = motor.ray(from, ledge.inward * back).filter(|face| !face.is_character);
    match face.map(|face| degrees_between(face.normal, up)) {
        Some(angle) if angle < dials.min_face_angle => {
            Err(Refusal::new(Reason::NoFace, angle, dials.min_face_angle))
        }
        _ => Ok(()),
    }
}
