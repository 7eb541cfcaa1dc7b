//! Mantles that need no press: from the air, and off the top of a hold or out of water.

use traceur_kernel::{Ledge, Motor, MoveId, Reason, Refusal, Window};

use super::onto::plan_mantle;
use super::plan::VaultPlan;
use crate::moves::approach::{check_approach, check_face, making_for};
use crate::moves::shared_dials::MantleTuning;

/// The height, in metres, for which `mantle.air_duration` is given; and the share of that time which
/// goes on getting over, whatever the height.
const USUAL_HEIGHT: f64 = 1.4;
const GETTING_OVER: f64 = 0.4;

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
    let step = motor.tuning().step.max_height;
    let foot = motor.ray(ledge.lip - ledge.inward * motor.limits().toe, up * -step);
    if let Some(foot) = foot.filter(|foot| motor.is_walkable(foot.normal)) {
        return Err(Refusal::new(Reason::TooLow, foot.fraction * step, step));
    }
    check_face(motor, &ledge)?;
    plan(motor, &ledge)
}

fn plan(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<VaultPlan, Refusal> {
    let share = GETTING_OVER + (1.0 - GETTING_OVER) * ledge.height.max(0.0) / USUAL_HEIGHT;
    Ok(plan_mantle(motor, ledge)?.lasting(motor.dials::<MantleTuning>().air_duration * share))
}

/// The mantle that another move would end in.
pub(super) fn probe_within(motor: &mut Motor<'_>, window: Window) -> Result<VaultPlan, Refusal> {
    let ledge = motor.find_ledge(window)?;
    check_approach(motor, ledge.inward, window.forward)?;
    plan(motor, &ledge)
}
