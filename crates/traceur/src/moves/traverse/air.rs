//! Vaults and mantles that need no press: from the air, and off the top of a hold or out of water.

use glam::DVec3;
use traceur_kernel::{HEIGHT_TOLERANCE, Ledge, Motor, MoveId, Reason, Refusal, SKIN, Window, ball};

use super::onto::plan_mantle;
use super::over::{deepest, plan_vault};
use super::plan::{Attempt, Start, VaultPlan};
use super::timing::EFFORT;
use crate::moves::approach::{check_approach, check_face, check_line, making_for};
use crate::moves::holding::MOSTLY;
use crate::moves::settle::hardest_catch;
use crate::moves::shared_dials::{MantleTuning, VaultTuning};

/// A jump at this speed (m/s) or more vaults a hurdle that it would strike. It sees that `TUCKING`
/// seconds ahead, which is time to draw the feet up.
const RUNNING: f64 = 3.0;
const TUCKING: f64 = 0.08;

/// The nose of a tread, chamfered or rounded, is met no more steeply than this (the cosine of 60°).
const NOSE: f64 = 0.5;

/// The vault or mantle that an airborne character would start.
pub(super) fn probe(motor: &mut Motor<'_>) -> Result<VaultPlan, Refusal> {
    let may_vault = motor.available(MoveId::VAULT).is_ok();
    motor.available(MoveId::MANTLE).or_else(|refusal| may_vault.then_some(()).ok_or(refusal))?;
    let dials = motor.dials::<MantleTuning>();
    let forward =
        making_for(motor).filter(|_| dials.air_height > 0.0).ok_or(Reason::NothingAhead)?;
    let speed = motor.velocity().dot(forward);
    let near = dials.air_reach.max(speed * motor.dt());
    let may_vault = may_vault && motor.wish().dot(forward) > MOSTLY && speed >= RUNNING;
    let reach = if may_vault { near.max(speed * (TUCKING + motor.dt())) } else { near };
    let ledge =
        motor.find_ledge(Window { forward, reach, lowest: 0.0, highest: dials.air_height })?;
    check_approach(motor, ledge.inward, forward)?;
    let gap = (ledge.front - motor.reach_toward(ledge.inward)) / forward.dot(ledge.inward);
    if may_vault && let Some(plan) = vault(motor, &ledge, forward, gap / speed) {
        return Ok(plan);
    }
    if gap > near + SKIN && reach > near {
        return Err(Reason::NothingAhead.into());
    }
    mantle(motor, &ledge, forward)
}

/// The vault that a press would have started, for a jump that is `lead` seconds from striking a hurdle.
fn vault(motor: &mut Motor<'_>, ledge: &Ledge, forward: DVec3, lead: f64) -> Option<VaultPlan> {
    let (dials, up, toe) = (motor.dials::<VaultTuning>(), motor.up(), motor.limits().toe);
    let (_, climb) = motor.tuning().jump.flight(motor.velocity().dot(up), motor.gravity(), lead);
    let tallest = dials.max_height.max(dials.rail_height) + HEIGHT_TOLERANCE;
    if climb >= ledge.height || ledge.height > tallest {
        return None;
    }
    let feet = ball(motor.position() + up * toe, toe);
    let ground = motor.space().sweep(feet, up * (ledge.height - tallest))?;
    let mut hurdle = *ledge;
    hurdle.height = (ledge.lip - ground.point).dot(up);
    deepest(dials, hurdle.height).filter(|_| hurdle.height > motor.tuning().step.max_height)?;
    check_line(motor, ledge, forward).and_then(|()| check_face(motor, ledge)).ok()?;
    let attempt = Attempt::new(motor, &hurdle, Start::Hurdling);
    plan_vault(motor, &attempt).ok()
}

fn mantle(motor: &mut Motor<'_>, ledge: &Ledge, forward: DVec3) -> Result<VaultPlan, Refusal> {
    let (dials, up) = (motor.dials::<MantleTuning>(), motor.up());
    // What the jump clears by itself, and what is only a step, need no hands.
    let rise = motor.velocity().dot(up).max(0.0);
    if rise * rise > 2.0 * motor.gravity() * ledge.height {
        return Err(Reason::TooLow.into());
    }
    // From in front of any nose.
    let back = motor.dials::<VaultTuning>().face_margin + 1.5 * motor.limits().toe;
    check_drop(motor, ledge, ledge.lip - ledge.inward * back)?;
    check_drop(motor, ledge, motor.position())?;
    check_line(motor, ledge, forward)?;
    check_face(motor, ledge)?;
    let attempt = Attempt::new(motor, ledge, Start::Flight);
    // The arms stop a fall only if the lip is still within their reach by then. A hang does it better.
    let fastest = (2.0 * EFFORT * (dials.max_height.max(dials.air_height) - ledge.height)).sqrt();
    let fastest = if motor.is_on(MoveId::HANG) { fastest.min(hardest_catch()) } else { fastest };
    match -attempt.velocity.dot(up) {
        fall if fall > fastest => Err(Refusal::new(Reason::TooFast, fall, fastest)),
        _ => plan_mantle(motor, &attempt),
    }
}

/// The mantle that another move would end in.
pub(super) fn probe_within(motor: &mut Motor<'_>, window: Window) -> Result<VaultPlan, Refusal> {
    let ledge = motor.find_ledge(window)?;
    check_approach(motor, ledge.inward, window.forward)?;
    check_drop(motor, &ledge, motor.position())?;
    let attempt = Attempt::new(motor, &ledge, Start::HandOver);
    plan_mantle(motor, &attempt)
}

/// Refuses a ledge that is only a step above the ground under `column`.
fn check_drop(motor: &mut Motor<'_>, ledge: &Ledge, column: DVec3) -> Result<(), Refusal> {
    let (step, toe, up) = (motor.tuning().step.max_height, motor.limits().toe, motor.up());
    let from = column + up * ((ledge.lip - column).dot(up) + 2.0 * toe);
    match motor.space().sweep(ball(from, toe), up * -(step + toe)) {
        Some(ground) if ground.normal.dot(up) > NOSE && !ground.is_character => {
            Err(Refusal::new(Reason::TooLow, (ledge.lip - ground.point).dot(up), step))
        }
        _ => Ok(()),
    }
}
