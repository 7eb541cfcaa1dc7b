//! Finding an edge to hang from, and the body's place under it.

use glam::DVec3;
use traceur_kernel::math::{ANGLE_TOLERANCE, degrees_between, heading};
use traceur_kernel::{Button, CLUTTER, Ledge, Motor, MoveId, Reason, Refusal, Window, ball};

use super::{HangTuning, Reaching};
use crate::moves::approach::check_approach;
use crate::moves::holding::{GAP, MOSTLY, stand_off};
use crate::moves::shared_dials::MantleTuning;

/// How much steeper a top may be to stay on than to catch, in degrees.
const STAYING: f64 = 10.0;

/// A face leans back if its normal rises by this much (the sine of 6°). Its edge is reached for from the
/// top of a jump, where the body falls slower than `NEAR_THE_TOP` (m/s).
const LEANING: f64 = 0.1;
const NEAR_THE_TOP: f64 = 1.5;

/// An edge is caught this many seconds before the head would strike its underside.
const WARNING: f64 = 0.1;

/// An edge that can be held, and where the body hangs from it.
pub(super) struct Hold {
    pub ledge: Ledge,
    pub place: DVec3,
}

/// How far the edge is above the feet while hanging.
pub(super) fn depth(motor: &Motor<'_>) -> f64 {
    motor.height() + motor.dials::<HangTuning>().above_head
}

/// How far ahead of the body's surface a hand finds the next hold, from one that it has.
fn arms_length(motor: &Motor<'_>) -> f64 {
    2.0 * motor.dials::<HangTuning>().reach + motor.tuning().body.radius
}

/// Where the edge is looked for from a hold that is `height` above the feet.
pub(super) fn round_the_hands(motor: &Motor<'_>, forward: DVec3, height: f64) -> Window {
    let (leeway, radius) = (motor.dials::<HangTuning>().leeway, motor.tuning().body.radius);
    let (lowest, highest) = (height - leeway - radius, height + leeway);
    Window { forward, reach: arms_length(motor), lowest, highest }
}

/// The hold nearest to `height` above the feet.
pub(super) fn find_hold(
    motor: &mut Motor<'_>,
    window: Window,
    height: f64,
) -> Result<Hold, Refusal> {
    let mut ledge = motor.find_ledge_near(window, height)?;
    let (dials, up) = (motor.dials::<HangTuning>(), motor.up());
    let is_held = motor.state().active_move() == Some(MoveId::HANG);
    // A top that falls away from the edge is the better hold for it.
    let tilt = ledge.top.normal - ledge.inward * ledge.top.normal.dot(ledge.inward).max(0.0);
    let slope = degrees_between(tilt, up);
    if slope > dials.max_slope + ANGLE_TOLERANCE + if is_held { STAYING } else { 0.0 } {
        return Err(Refusal::new(Reason::TooSteep, slope, dials.max_slope));
    }
    ledge.top.surface.permit(MoveId::HANG)?;
    let nose = (ledge.lip - motor.position()).dot(ledge.inward) - ledge.front;
    let under = ledge.lip - ledge.inward * (nose + motor.limits().reach + GAP) - up * depth(motor);
    let (most, right) = (arms_length(motor), ledge.inward.cross(up));
    let mut best: Option<(DVec3, DVec3)> = None;
    // In a corner, a bump in the side wall is in the way too.
    for aside in [0.0, -0.3, 0.3, -1.0, 1.0].map(|share| right * (share * CLUTTER)) {
        let off = |(_, place): (DVec3, DVec3)| place.distance(under);
        if best.is_some_and(|best| off(best) <= CLUTTER) {
            break;
        }
        let found = stand_off(motor, under + aside, -ledge.inward, most).map(|it| (aside, it));
        best = found.filter(|&it| best.is_none_or(|best| off(it) + CLUTTER < off(best))).or(best);
    }
    let (aside, place) = best.ok_or(Reason::NoRoom)?;
    ledge.lip += aside;
    Ok(Hold { ledge, place })
}

/// Whether the head is about to strike something from below, which would end the rise short of its edge.
fn is_passing_under(motor: &mut Motor<'_>) -> bool {
    let (up, radius) = (motor.up(), motor.tuning().body.radius);
    let head = ball(motor.position() + up * (motor.height() - radius), radius);
    let way = motor.velocity() * WARNING.max(2.0 * motor.dt());
    motor.space().sweep(head, way).is_some_and(|hit| hit.normal.dot(up) < -MOSTLY)
}

/// The edge ahead of a body in the air.
fn reach_for_edge(motor: &mut Motor<'_>, forward: DVec3) -> Result<Hold, Refusal> {
    let (dials, rise) = (motor.dials::<HangTuning>(), motor.velocity().dot(motor.up()));
    if rise > dials.max_rise_speed && !is_passing_under(motor) {
        return Err(Refusal::new(Reason::TooFast, rise, dials.max_rise_speed));
    }
    // The window reaches down to what a mantle takes, and at least as far as this tick will fall.
    let highest = depth(motor) + dials.leeway;
    let lowest = (depth(motor) - dials.leeway)
        .min(motor.dials::<MantleTuning>().air_height.max(0.5 * highest))
        .min(highest + (rise - motor.gravity() * motor.dt()) * motor.dt() - dials.leeway);
    // An edge is set back above one that has just been held, and above a face that leans.
    let leans = |motor: &mut Motor<'_>| {
        let face = motor.sweep(motor.position(), forward * dials.reach);
        face.is_some_and(|face| face.normal.dot(motor.up()) > LEANING)
    };
    let is_set_back = motor.airtime::<Reaching>().is || rise > -NEAR_THE_TOP && leans(motor);
    let reach = if is_set_back { arms_length(motor) } else { dials.reach };
    let reach = reach.max(motor.velocity().dot(forward) * motor.dt());
    let hold = find_hold(motor, Window { forward, reach, lowest, highest }, depth(motor))?;
    check_approach(motor, hold.ledge.inward, forward).map(|()| hold)
}

/// The edge that has just been walked off.
fn reach_back(motor: &mut Motor<'_>) -> Result<Hold, Refusal> {
    let forward = heading(-motor.velocity(), motor.up()).ok_or(Reason::NothingAhead)?;
    let reach = motor.dials::<HangTuning>().reach + motor.velocity().length() * motor.dt();
    // The feet may have come down some way on bumps in the wall.
    let (lowest, highest) = (-2.0 * motor.tuning().body.radius, motor.height());
    find_hold(motor, Window { forward, reach, lowest, highest }, 0.0)
}

pub(super) fn plan(motor: &mut Motor<'_>, forward: Option<DVec3>) -> Result<Hold, Refusal> {
    if motor.is_grounded() {
        return Err(Reason::Grounded.into());
    }
    if motor.holds(Button::Grab)
        && motor.state().jump().coyote.is_some()
        && let Ok(hold) = reach_back(motor)
    {
        return Ok(hold);
    }
    reach_for_edge(motor, forward.ok_or(Reason::NothingAhead)?)
}
