//! Vaults and mantles: a jump press in front of an obstacle, whose height picks the move.
//!
//! The obstacle is surveyed along a line, a curve is timed to clear it, and the body rehearses that
//! before it sets off. The same code then takes it along in earnest.

mod air;
mod curve;
mod follow;
mod onto;
mod over;
mod path;
mod plan;
mod survey;
mod timing;
mod version_1;

use std::fmt;

use glam::DVec3;
use traceur_kernel::{
    Activity, Event, HEIGHT_TOLERANCE, Ledge, Motor, Move, MoveId, Reason, Refusal, Spec, Target,
    Traversal, When, Window,
};

use self::onto::plan_mantle;
use self::over::{deepest, plan_vault};
use self::path::Path;
pub use self::plan::VaultPlan;
use self::plan::{Attempt, Start};
use crate::moves::approach::{check_approach, check_face, check_line};
use crate::moves::shared_dials::{MantleTuning, VaultTuning};

/// What the vault probe says. It prints as `vault: 1.05 m -> climb_1m`, or as
/// `vault: refused, too tall: 2.60 m > 2.30 m`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VaultVerdict {
    /// The height of the obstacle's top above the ground underfoot, if one was found.
    pub height: Option<f64>,
    /// The move that a jump press would start, or why it would be an ordinary jump.
    pub result: Result<VaultPlan, Refusal>,
}

impl fmt::Display for VaultVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.result, self.height) {
            (Ok(plan), _) => write!(f, "vault: {:.2} m -> {}", plan.height, plan.traversal),
            (Err(Refusal { reason: Reason::TooLow, .. }), Some(height)) => {
                write!(f, "vault: {height:.2} m -> step")
            }
            (Err(Refusal { reason: Reason::NothingAhead, .. }), _) => {
                write!(f, "vault: {}", Reason::NothingAhead)
            }
            (Err(refusal), Some(height)) if refusal.reason != Reason::TooTall => {
                write!(f, "vault: {height:.2} m, refused, {refusal}")
            }
            (Err(refusal), _) => write!(f, "vault: refused, {refusal}"),
        }
    }
}

/// What a jump press would do about the obstacle ahead. The body does not move.
pub(crate) fn probe(motor: &mut Motor<'_>) -> VaultVerdict {
    let refused = |height, refusal| VaultVerdict { height, result: Err(refusal) };
    if !motor.is_grounded() {
        return refused(None, Reason::Airborne.into());
    }
    let (forward, tuning) = (motor.forward(), motor.tuning());
    let dials = motor.dials::<VaultTuning>();
    let highest =
        motor.dials::<MantleTuning>().max_height.max(dials.max_height).max(dials.rail_height);
    // A press is seen up to a tick after it is made, or before.
    let lead = if dials.reach_time > 0.0 { dials.reach_time + motor.dt() } else { 0.0 };
    let reach = dials.reach.max(lead * motor.velocity().dot(forward));
    let mut tops = match motor.find_obstacle(forward, reach, highest) {
        Ok(tops) => tops,
        Err(refusal) => {
            return refused(
                (refusal.reason == Reason::TooLow).then_some(refusal.measured),
                refusal,
            );
        }
    };
    // A rail, a shelf or a window has several tops. The lowest that can be passed is taken.
    let mut verdict = None;
    while let Some(ledge) = tops.next_top(motor) {
        let height = ledge.height;
        if height > highest + HEIGHT_TOLERANCE {
            let within_reach =
                verdict.filter(|lower: &VaultVerdict| lower.height > Some(tuning.step.max_height));
            return within_reach
                .unwrap_or(refused(Some(height), Refusal::new(Reason::TooTall, height, highest)));
        }
        let result = if height <= tuning.step.max_height + HEIGHT_TOLERANCE {
            // A sill under a low opening is no step for a standing body.
            let crawl = plan(motor, &ledge, forward).ok().filter(VaultPlan::ends_crouched);
            crawl.ok_or(Refusal::new(Reason::TooLow, height, tuning.step.max_height))
        } else {
            plan(motor, &ledge, forward)
        };
        verdict = Some(VaultVerdict { height: Some(height), result });
        if result.is_ok() {
            break;
        }
    }
    verdict.unwrap_or_else(|| refused(None, tops.why_no_top(motor)))
}

/// A vault where the height allows one and there is a way over; otherwise a mantle.
fn plan(motor: &mut Motor<'_>, ledge: &Ledge, forward: DVec3) -> Result<VaultPlan, Refusal> {
    check_line(motor, ledge, forward)?;
    check_face(motor, ledge)?;
    check_approach(motor, ledge.inward, forward)?;
    let attempt = Attempt::new(motor, ledge, Start::Press);
    let mantle = |motor: &mut Motor<'_>| match motor.dials::<MantleTuning>().max_height {
        highest if ledge.height > highest + HEIGHT_TOLERANCE => {
            Err(Refusal::new(Reason::TooTall, ledge.height, highest))
        }
        _ => plan_mantle(motor, &attempt),
    };
    if deepest(motor.dials(), ledge.height).is_none() {
        return mantle(motor);
    }
    plan_vault(motor, &attempt).or_else(|vault| {
        let is_for_a_mantle = matches!(vault.reason, Reason::TooDeep | Reason::Disabled)
            || ledge.height > motor.dials::<VaultTuning>().max_height + HEIGHT_TOLERANCE;
        let mantle_says_more = is_for_a_mantle && motor.is_on(MoveId::MANTLE);
        mantle(motor).map_err(|mantle| if mantle_says_more { mantle } else { vault })
    })
}

/// Starts a planned vault or mantle, and spends the jump press.
fn start(motor: &mut Motor<'_>, plan: &VaultPlan) -> Result<(), Refusal> {
    let id = if plan.traversal == Traversal::Vault { MoveId::VAULT } else { MoveId::MANTLE };
    motor.begin(id, &plan.path)?;
    motor.spend_jump();
    follow::set_off(motor, plan.body, &plan.path);
    motor.face(plan.direction);
    let count = motor.count_traversal();
    motor.emit(Event::traversed(plan.traversal, plan.height, count));
    Ok(())
}

fn start_on_press(motor: &mut Motor<'_>) {
    if !motor.wants_jump() || !motor.is_grounded() {
        return;
    }
    let verdict = probe(motor);
    match verdict.result.and_then(|plan| start(motor, &plan)) {
        // Neither is an obstacle, so the press asked for nothing but a jump.
        Ok(()) | Err(Refusal { reason: Reason::NothingAhead | Reason::TooLow, .. }) => {}
        Err(refusal) => {
            let low = verdict.height.is_some_and(|height| {
                height <= motor.dials::<VaultTuning>().max_height + HEIGHT_TOLERANCE
            });
            motor.refuse(if low { MoveId::VAULT } else { MoveId::MANTLE }, refusal);
        }
    }
}

/// Nothing was asked for, so nothing is refused.
fn start_in_flight(motor: &mut Motor<'_>) {
    let _ = air::probe(motor).and_then(|plan| start(motor, &plan));
}

pub(crate) struct Vault;

impl Move for Vault {
    fn id(&self) -> MoveId {
        MoveId::VAULT
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Airborne, When::JumpWaits])
            .needs_hands()
            .dials::<VaultTuning>()
            .memory::<Path>()
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.is_grounded() {
            start_on_press(motor);
        } else if !motor.is_tuned_on(MoveId::MANTLE) {
            // Otherwise the mantle runs the probe that both share.
            start_in_flight(motor);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        follow::follow(motor);
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active == MoveId::SLIDE
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        probe(motor).result.map(|plan| Target::new(motor, plan.lip, -plan.direction))
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        follow::activity(motor)
    }
}

pub(crate) struct Mantle;

impl Move for Mantle {
    fn id(&self) -> MoveId {
        MoveId::MANTLE
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Airborne, When::JumpWaits])
            .needs_hands()
            .dials::<MantleTuning>()
            .memory::<Path>()
            .way_out()
    }

    fn take_over(&self, motor: &mut Motor<'_>, window: Window) -> Result<(), Refusal> {
        air::probe_within(motor, window).and_then(|plan| start(motor, &plan))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.is_grounded() {
            start_in_flight(motor);
        } else if !motor.is_tuned_on(MoveId::VAULT) {
            // Otherwise the vault has just run the probe that both share.
            start_on_press(motor);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        follow::follow(motor);
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active == MoveId::SLIDE
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let plan = if motor.is_grounded() { probe(motor).result } else { air::probe(motor) };
        plan.map(|plan| Target::new(motor, plan.lip, -plan.direction))
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        follow::activity(motor)
    }
}
