//! The way over an obstacle: a vault.

use glam::DVec3;
use traceur_kernel::math::flatten;
use traceur_kernel::{HEIGHT_TOLERANCE, Ledge, Motor, Reason, Refusal, SKIN, Traversal};

use super::path::{Curve, Style};
use super::plan::{CLEARANCE, VaultPlan, finish};
use crate::moves::shared_dials::VaultTuning;

/// The share of the run-up's speed with which a vault carries on down the far side.
const CARRY_ON: f64 = 0.25;

/// The least and the most that a vault carries on, where there is room, in metres.
const RUN_OUT: [f64; 2] = [0.15, 1.0];

/// Plans a vault along `direction`, which ends at the run-up's speed along `forward`.
pub(super) fn plan_vault(
    motor: &mut Motor<'_>,
    ledge: &Ledge,
    direction: DVec3,
    forward: DVec3,
) -> Result<VaultPlan, Refusal> {
    let (feet, up, dials) = (motor.position(), motor.up(), motor.dials::<VaultTuning>());
    let (squareness, berth) = (direction.dot(ledge.inward), motor.limits().reach + CLEARANCE);
    // Where the body's own line meets the face, which a slanting approach puts to one side of the lip.
    let to_lip = (ledge.lip - feet).dot(ledge.inward) / squareness;
    let lip = if squareness < 1.0 {
        feet + direction * to_lip + up * motor.height_of(ledge.lip)
    } else {
        ledge.lip
    };
    let looked = 2.0 * dials.distance + motor.limits().reach;
    let mut on_line = *ledge;
    on_line.lip = lip;
    let crossing = motor.cross_top(&on_line, direction, looked / squareness);
    let depth = crossing.map_or(looked, |(far, _)| far * squareness);
    let (far, peak) = crossing
        .filter(|_| depth <= dials.distance + HEIGHT_TOLERANCE)
        .ok_or(Refusal::new(Reason::TooDeep, depth, dials.distance))?;
    if ledge.height + peak > dials.max_height + HEIGHT_TOLERANCE {
        return Err(Refusal::new(Reason::TooTall, ledge.height + peak, dials.max_height));
    }
    let speed = flatten(motor.velocity(), up).length();
    let mut curve = Curve {
        face: (ledge.front - berth) / squareness,
        top: motor.height_of(lip) + peak + SKIN + CLEARANCE,
        far: to_lip + far + berth / squareness,
        ..Curve::default()
    };
    let mut refusal = Reason::NoLanding.into();
    for run_out in [(CARRY_ON * speed * dials.duration).clamp(RUN_OUT[0], RUN_OUT[1]), CLEARANCE] {
        curve.end = curve.far + run_out;
        let beyond = feet + direction * curve.end + up * curve.top;
        let Some(drop) = motor.drop_to_stand(beyond, ledge.height + dials.max_drop) else {
            continue;
        };
        // Where the ground is more than a step lower than at the start, the rest is a fall.
        curve.end_height = curve.top - drop;
        if curve.end_height < -motor.tuning().step.max_height {
            curve.end_height = 0.0;
        }
        for arc in [dials.arc, 0.0] {
            match finish(
                motor,
                ledge,
                Traversal::Vault,
                direction,
                Curve { arc, ..curve },
                Style::Vault,
                forward * speed,
            ) {
                Ok(plan) => return Ok(plan),
                Err(blocked) => refusal = blocked,
            }
        }
    }
    Err(refusal)
}
