//! Mantles that need no press: from the air, and off the top of a hold or out of water.

use traceur_kernel::{Motor, MoveId, Reason, Refusal, Window};

use super::onto::plan_mantle;
use super::plan::{Attempt, Start, VaultPlan};
use super::timing::EFFORT;
use crate::moves::approach::{check_approach, check_face, check_line, making_for};
use crate::moves::shared_dials::{MantleTuning, VaultTuning};

/// The mantle that an airborne character would start.
pub(super) fn probe(motor: &mut Motor<'_>) -> Result<VaultPlan, Refusal> {
    motor.available(MoveId::MANTLE)?;
    let (dials, up) = (motor.dials::<MantleTuning>(), motor.up());
    let forward =
        making_for(motor).filter(|_| dials.air_height > 0.0).ok_or(Reason::NothingAhead)?;
    let reach = dials.air_reach.max(motor.velocity().dot(forward) * motor.dt());
    let ledge =
        motor.find_ledge(Window { forward, reach, lowest: 0.0, highest: dials.air_height })?;
    check_approach(motor, ledge.inward, forward)?;
    // What the jump clears by itself, and what is only a step, need no hands.
    let rise = motor.velocity().dot(up).max(0.0);
    if rise * rise > 2.0 * motor.gravity() * ledge.height {
        return Err(Reason::TooLow.into());
    }
    // From in front of any nose.
    let (step, nose) = (motor.tuning().step.max_height, motor.dials::<VaultTuning>().face_margin);
    let foot = motor.ray(ledge.lip - ledge.inward * (nose + 1.5 * motor.limits().toe), up * -step);
    if let Some(foot) = foot.filter(|foot| motor.is_walkable(foot.normal)) {
        return Err(Refusal::new(Reason::TooLow, foot.fraction * step, step));
    }
    check_line(motor, &ledge, forward)?;
    check_face(motor, &ledge)?;
    let attempt = Attempt::new(motor, &ledge, Start::Flight);
    // The arms stop a fall only if the lip is still within their reach by then.
    let fastest = (2.0 * EFFORT * (dials.max_height.max(dials.air_height) - ledge.height)).sqrt();
    match -attempt.velocity.dot(up) {
        fall if fall > fastest => Err(Refusal::new(Reason::TooFast, fall, fastest)),
        _ => plan_mantle(motor, &attempt),
    }
}

/// The mantle that another move would end in.
pub(super) fn probe_within(motor: &mut Motor<'_>, window: Window) -> Result<VaultPlan, Refusal> {
    let ledge = motor.find_ledge(window)?;
    check_approach(motor, ledge.inward, window.forward)?;
    let attempt = Attempt::new(motor, &ledge, Start::HandOver);
    plan_mantle(motor, &attempt)
}
