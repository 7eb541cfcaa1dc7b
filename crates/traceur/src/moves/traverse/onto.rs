//! The way onto a top: a mantle.

use traceur_kernel::math::flatten;
use traceur_kernel::{
    HEIGHT_TOLERANCE, Hit, Ledge, Motor, MoveId, Reason, Refusal, SKIN, Traversal, ball, rod,
};

use super::path::{Curve, Style};
use super::plan::{CLEARANCE, VaultPlan, finish, permitted};
use crate::moves::shared_dials::MantleTuning;

/// How far past its own radius a mantle takes the body onto the top, in metres.
const ONTO: f64 = 0.05;

/// A second try keeps this much further from the face, in metres, for what sticks out beside the probe.
const WIDE_BERTH: f64 = 0.12;

/// Plans a climb onto a ledge from where the body is, on the ground or not.
pub(super) fn plan_mantle(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<VaultPlan, Refusal> {
    permitted(motor, ledge, MoveId::MANTLE)?;
    let (feet, up, inward, dials) =
        (motor.position(), motor.up(), ledge.inward, motor.dials::<MantleTuning>());
    let (end, end_height) = place_on_top(motor, ledge)?;
    let touch = motor
        .sweep(feet, inward * ledge.front.max(0.0))
        .filter(|hit| !motor.is_walkable(hit.normal));
    let face = (ledge.front - motor.limits().reach)
        .min(touch.map_or(f64::INFINITY, |hit| hit.fraction * ledge.front));
    let top = (motor.height_of(ledge.lip) + SKIN).max(end_height) + CLEARANCE;
    let traversal = if ledge.height > dials.low_height + HEIGHT_TOLERANCE {
        Traversal::Climb2m
    } else {
        Traversal::Climb1m
    };
    let exit =
        inward * flatten(motor.velocity(), up).dot(inward).clamp(0.0, motor.tuning().walk.speed);
    let mut refusal = None;
    for (style, berth) in [
        (Style::Leap, CLEARANCE),
        (Style::CloseIn, CLEARANCE),
        (Style::RiseFirst, CLEARANCE),
        (Style::CloseIn, WIDE_BERTH),
    ] {
        let curve = Curve { face: face - berth, top, end, end_height, ..Curve::default() };
        match finish(motor, ledge, traversal, inward, curve, style, exit) {
            Ok(plan) => return Ok(plan),
            Err(blocked) => refusal = refusal.or(Some(blocked)),
        }
    }
    Err(gap_to_rise_through(motor, ledge).or(refusal).unwrap_or(Reason::Blocked.into()))
}

/// How far ahead, and how high, the body stands on the top.
fn place_on_top(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<(f64, f64), Refusal> {
    let (feet, up, inward, radius) =
        (motor.position(), motor.up(), ledge.inward, motor.tuning().body.radius);
    let to_lip = (ledge.lip - feet).dot(inward);
    let lip = feet + inward * to_lip + up * motor.height_of(ledge.lip);
    let lift = SKIN + CLEARANCE;
    // In the middle of a thin top.
    let mut onto = motor
        .cross_top(ledge, inward, 2.0 * (radius + ONTO))
        .map_or(f64::INFINITY, |(far, _)| 0.5 * far)
        .min(radius + ONTO);
    let bottom = motor.limits().shape.end(lip - inward * radius + up * (radius + lift));
    let wall = motor
        .space()
        .sweep(bottom, inward * (radius + onto + CLEARANCE))
        .filter(|hit| !motor.is_walkable(hit.normal));
    if let Some(wall) = wall {
        onto = wall.fraction * (radius + onto + CLEARANCE) - radius - CLEARANCE;
        if onto < -2.0 * lift {
            return Err(cramped(motor, ledge, &wall));
        }
    }
    let rise = lift + (onto.max(0.0) + radius) * motor.limits().tan_slope.min(1.0);
    let above = lip + inward * onto + up * rise;
    let drop = motor
        .drop_to_stand(above, rise + motor.tuning().step.max_height)
        .ok_or(Reason::NoLanding)?;
    let end = above - up * drop;
    if !motor.fits(end) {
        let rise = up * motor.height();
        let head = motor.space().sweep(ball(end + up * radius, radius), rise);
        let room = head.map_or(0.0, |head| 2.0 * radius + head.fraction * motor.height());
        return Err(Refusal::new(Reason::NoRoom, room.min(motor.height()), motor.height()));
    }
    Ok((to_lip + onto, motor.height_of(end)))
}

/// Why the body's round bottom cannot get onto a top.
fn cramped(motor: &Motor<'_>, ledge: &Ledge, wall: &Hit) -> Refusal {
    let offset = wall.point - ledge.lip;
    if offset.dot(motor.up()) > motor.tuning().body.radius + 2.0 * (SKIN + CLEARANCE)
        || offset.dot(ledge.inward) < motor.limits().toe
    {
        Refusal::new(Reason::NoRoom, offset.dot(motor.up()), motor.height())
    } else {
        Refusal::new(Reason::TooNarrow, offset.dot(ledge.inward), motor.tuning().body.radius)
    }
}

/// The refusal for a slot in front of the lip that is narrower than the body.
fn gap_to_rise_through(motor: &mut Motor<'_>, ledge: &Ledge) -> Option<Refusal> {
    let (needed, toe) = (2.0 * (motor.limits().reach + CLEARANCE), motor.limits().toe);
    let probe = rod(ledge.lip - ledge.inward * (toe + SKIN), motor.up() * motor.height(), toe);
    let behind = motor.space().sweep(probe, ledge.inward * -(needed - 2.0 * toe))?;
    Some(Refusal::new(Reason::NoRoom, (ledge.lip - behind.point).dot(ledge.inward), needed))
}
