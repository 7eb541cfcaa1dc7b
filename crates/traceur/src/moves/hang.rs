//! Hanging from an edge: the grab, the shimmy, and the ways off.

use glam::{DVec2, DVec3};
use traceur_kernel::math::{degrees_between, heading};
use traceur_kernel::{
    Activity, Button, Ledge, Motor, Move, MoveId, Reason, Refusal, Spec, Target, Window, memory,
};

use super::approach::{check_approach, making_for};
use super::holding::{
    GAP, MOSTLY, Steering, draw_toward, pieces_along, refuse_once, stand_off, take_hold, top_out,
};
use super::jump::{jump_off, launch_speed};
use super::shared_dials::MantleTuning;

/// A body this near its place, in metres, has settled.
const SETTLED: f64 = 0.1;

/// A body that makes less than this share of the way asked of it is blocked.
const HANG_STALLED: f64 = 0.05;

/// A body that turns a corner and moves back by less than this, in metres, has stayed where it is.
const IN_PLACE: f64 = 0.02;

/// Slower than this (m/s), a body along an edge is only settling.
const SHIMMYING: f64 = 0.05;

/// Holding toward the wall climbs up once it is more toward than along: the cosine of 45°, less rounding.
const UPWARD: f64 = 0.7;

stored_dials! {
    /// Hanging from ledges.
    pub struct HangTuning in "hang" for MoveId::HANG {
        /// How far ahead of the body's surface an edge is grabbed.
        reach: f64 = 0.3, 0.01..=5.0, "m";
        /// How far above the head the edge is while hanging.
        above_head: f64 = 0.15, 0.0..=5.0, "m";
        /// How far above or below that an edge can be caught.
        leeway: f64 = 0.2, 0.01..=5.0, "m";
        /// The steepest top that can be held. Never more than `walk.max_slope`.
        max_slope: f64 = 40.0, 0.0..=89.0, "°";
        /// A body that rises faster than this grabs nothing.
        max_rise_speed: f64 = 0.5, 0.0..=1000.0, "m/s";
        /// How fast the body is drawn to its place under the edge.
        settle_speed: f64 = 5.0, 0.1..=100.0, "m/s";
        /// How long it hangs before holding toward the wall climbs up.
        settle_time: f64 = 0.25, 0.0..=60.0, "s";
        /// The speed of a shimmy.
        speed: f64 = 1.5, 0.0..=20.0, "m/s";
        /// The apex of a jump from the hang.
        jump_height: f64 = 1.0, 0.0..=100.0, "m";
        /// The speed of a jump away from the wall.
        jump_out: f64 = 4.0, 0.0..=100.0, "m/s";
        /// The pause after letting go before an edge can be grabbed again.
        cooldown: f64 = 0.4, 0.0..=30.0, "s";
    }
}

memory! {
    /// All in the ledge's own space.
    #[derive(Clone, Copy, Default)]
    struct Memory {
        edge: DVec3,
        normal: DVec3,
        /// How far from the edge the body's axis hangs.
        distance: f64,
        steering: Steering,
        /// Whether a climb up has been refused, until it is no longer asked for.
        refused: bool,
    }
}

memory! {
    /// After a jump up from a hang, it reaches for an edge with no direction held.
    struct Reaching {
        is: bool,
    }
}

/// An edge that can be held, and where the body hangs from it.
struct Hold {
    ledge: Ledge,
    place: DVec3,
}

pub(crate) struct Hang;

/// How far the edge is above the feet while hanging.
fn depth(motor: &Motor<'_>) -> f64 {
    motor.height() + motor.dials::<HangTuning>().above_head
}

fn find_hold(motor: &mut Motor<'_>, window: Window) -> Result<Hold, Refusal> {
    let (dials, up, ledge) = (motor.dials::<HangTuning>(), motor.up(), motor.find_ledge(window)?);
    let slope = degrees_between(ledge.top.normal, up);
    if slope > dials.max_slope {
        return Err(Refusal::new(Reason::TooSteep, slope, dials.max_slope));
    }
    ledge.top.surface.permit(MoveId::HANG)?;
    let under = ledge.lip - ledge.inward * (motor.limits().reach + GAP) - up * depth(motor);
    let place = stand_off(motor, under, -ledge.inward, dials.reach).ok_or(Reason::NoRoom)?;
    Ok(Hold { ledge, place })
}

/// The edge ahead of a body in the air.
fn reach_for_edge(motor: &mut Motor<'_>, forward: DVec3) -> Result<Hold, Refusal> {
    let (dials, rise) = (motor.dials::<HangTuning>(), motor.velocity().dot(motor.up()));
    if rise > dials.max_rise_speed {
        return Err(Refusal::new(Reason::TooFast, rise, dials.max_rise_speed));
    }
    // The window reaches down to what a mantle takes, and at least as far as this tick will fall.
    let highest = depth(motor) + dials.leeway;
    let lowest = (depth(motor) - dials.leeway)
        .min(motor.dials::<MantleTuning>().air_height.max(0.5 * highest))
        .min(highest + (rise - motor.gravity() * motor.dt()) * motor.dt() - dials.leeway);
    let reach = dials.reach.max(motor.velocity().dot(forward) * motor.dt());
    let hold = find_hold(motor, Window { forward, reach, lowest, highest })?;
    check_approach(motor, hold.ledge.inward, forward).map(|()| hold)
}

/// The edge that has just been walked off.
fn reach_back(motor: &mut Motor<'_>) -> Result<Hold, Refusal> {
    let forward = heading(-motor.velocity(), motor.up()).ok_or(Reason::NothingAhead)?;
    let reach = motor.dials::<HangTuning>().reach + motor.velocity().length() * motor.dt();
    let (radius, step) = (motor.tuning().body.radius, motor.tuning().step.max_height);
    find_hold(motor, Window { forward, reach, lowest: -2.0 * radius, highest: step.min(radius) })
}

fn plan(motor: &mut Motor<'_>, forward: Option<DVec3>) -> Result<Hold, Refusal> {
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

fn grab(motor: &mut Motor<'_>, hold: &Hold) -> Result<(), Refusal> {
    let mut memory = Memory::default();
    motor.begin(MoveId::HANG, &memory)?;
    take_hold(motor, hold.ledge.top.body, -hold.ledge.inward);
    memory.take(motor, hold);
    motor.remember(&memory);
    Ok(())
}

impl Memory {
    fn take(&mut self, motor: &mut Motor<'_>, Hold { ledge, place }: &Hold) {
        let pose = motor.space().body(ledge.top.body).unwrap_or_default().pose;
        (self.edge, self.normal) =
            (pose.to_local(ledge.lip), pose.direction_to_local(-ledge.inward));
        self.distance = (ledge.lip - *place).dot(ledge.inward);
        motor.hold(ledge.top.body);
    }

    /// The edge and its normal, in the world.
    fn edge(&self, motor: &mut Motor<'_>) -> Option<(DVec3, DVec3)> {
        motor.held_pose().map(|pose| (pose.to_world(self.edge), pose.rotation * self.normal))
    }
}

impl Move for Hang {
    fn id(&self) -> MoveId {
        MoveId::HANG
    }

    fn spec(&self) -> Spec {
        Spec::default().last().dials::<HangTuning>().memory::<Memory>().airtime::<Reaching>()
    }

    fn take_over(&self, motor: &mut Motor<'_>, window: Window) -> Result<(), Refusal> {
        let hold = find_hold(motor, window)?;
        grab(motor, &hold)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let Hold { ledge, .. } = plan(motor, Some(motor.forward()))?;
        Ok(Target::new(motor, ledge.lip, -ledge.inward))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.is_grounded() || motor.available(MoveId::HANG).is_err() {
            return;
        }
        let reaching = motor.holds(Button::Grab) || motor.airtime::<Reaching>().is;
        let forward = making_for(motor).or(reaching.then_some(motor.state().facing()));
        // Nothing was asked for, so nothing is refused.
        let _ = plan(motor, forward).and_then(|hold| grab(motor, &hold));
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (mut memory, dials, up) =
            (motor.memory::<Memory>(), motor.dials::<HangTuning>(), motor.up());
        let Some((edge, normal)) = memory.edge(motor) else { return };
        if (degrees_between(normal, up) - 90.0).abs() > dials.max_slope {
            return lose_hold(motor, Reason::TooSteep);
        }
        let outward = heading(normal, up).unwrap_or(-motor.state().facing());
        let steer = memory.steering.read(motor, outward);
        if leave(motor, &mut memory, edge, outward, steer) {
            return;
        }
        let (start, settled) = (motor.position(), (motor.height_of(edge) - depth(motor)).abs());
        if settled < SETTLED && steer.x != 0.0 {
            let way = steer.x * dials.speed * motor.dt();
            let count = pieces_along(motor, way.abs());
            let _ = (0..count).try_for_each(|_| shimmy(motor, &mut memory, way / f64::from(count)));
        }
        let Some((edge, normal)) = memory.edge(motor) else { return };
        let outward = heading(normal, up).unwrap_or(outward);
        let place = edge + outward * memory.distance - up * depth(motor);
        let (left, most) = (place.distance(motor.position()), dials.settle_speed * motor.dt());
        if draw_toward(motor, place, most) < HANG_STALLED * most.min(left) && left > SETTLED {
            return lose_hold(motor, Reason::Blocked);
        }
        motor.face(-outward);
        motor.set_velocity((motor.position() - start) / motor.dt());
        memory.steering.watch(motor);
        motor.remember(&memory);
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let (edge, normal) = motor.memory::<Memory>().edge(motor).unwrap_or_default();
        let mut activity = Activity::on("hang", motor, edge, normal);
        if activity.along > MOSTLY && activity.speed > SHIMMYING {
            activity.clip = "shimmy";
        }
        activity
    }
}

/// Drops, climbs up or jumps if that is asked for, and gives whether it did.
fn leave(
    motor: &mut Motor<'_>,
    memory: &mut Memory,
    edge: DVec3,
    outward: DVec3,
    steer: DVec2,
) -> bool {
    let (dials, up) = (motor.dials::<HangTuning>(), motor.up());
    let upward = steer.y > UPWARD * steer.length();
    if !upward {
        memory.refused = false;
    } else if motor.wants_jump() || motor.completes(dials.settle_time + motor.dt()) {
        match top_out(motor, -outward, 2.0 * dials.reach, motor.height_of(edge) + dials.leeway) {
            Ok(()) => return true,
            Err(refusal) => refuse_once(motor, &mut memory.refused, MoveId::MANTLE, refusal),
        }
    }
    if motor.wants_jump() {
        let away = (-steer.y / MOSTLY).clamp(0.0, 1.0) * dials.jump_out;
        let level = outward * away + up.cross(outward) * (steer.x * dials.jump_out);
        let rise = launch_speed(motor, dials.jump_height);
        jump_off(motor, level.clamp_length_max(dials.jump_out) + up * rise);
        motor.change_airtime(|reaching: &mut Reaching| reaching.is = away == 0.0);
        motor.cool_down(MoveId::HANG, dials.cooldown);
    } else if motor.pressed(Button::Crouch) || motor.pressed(Button::Drop) {
        motor.set_velocity(DVec3::ZERO);
        motor.end();
        motor.cool_down([MoveId::HANG, MoveId::MANTLE], dials.cooldown);
    }
    motor.state().active_move().is_none()
}

fn lose_hold(motor: &mut Motor<'_>, reason: Reason) {
    motor.set_velocity(DVec3::ZERO);
    motor.interrupt(reason);
    motor.cool_down(MoveId::HANG, motor.dials::<HangTuning>().cooldown);
}

/// Whether a hold that is `step` from the last lies further along, as seen from both. Where two edges
/// cross, the hands would otherwise go from one to the other and back for ever.
fn leads_on(step: DVec3, outward: [DVec3; 2], up: DVec3, way: f64) -> bool {
    let [was, is] = outward.map(|outward| up.cross(outward) * way.signum());
    // In an inner corner the body turns where it is.
    let least = if outward[1].dot(was) < -MOSTLY { -IN_PLACE } else { HANG_STALLED * way.abs() };
    step.dot(was).min(step.dot(is)) > least
}

/// Moves a short way to the right, if there is an edge to hold there. A wall that is in the way
/// becomes the one held, if it has one.
fn shimmy(motor: &mut Motor<'_>, memory: &mut Memory, way: f64) -> Result<(), Refusal> {
    let (edge, normal) = memory.edge(motor).ok_or(Reason::BodyGone)?;
    let (dials, up, height) = (motor.dials::<HangTuning>(), motor.up(), motor.height_of(edge));
    let (outward, radius) =
        (heading(normal, up).ok_or(Reason::TooSteep)?, motor.tuning().body.radius);
    let window = |forward, height: f64| Window {
        forward,
        reach: 2.0 * dials.reach,
        lowest: height - dials.leeway - radius,
        highest: height + dials.leeway,
    };
    let hold = motor.attempt(|motor| {
        let corner =
            motor.travel(up.cross(outward) * way).and_then(|wall| heading(-wall.normal, up));
        let round = corner.and_then(|forward| find_hold(motor, window(forward, height)).ok());
        let hold = round.map_or_else(|| find_hold(motor, window(-outward, height)), Ok)?;
        let drop = (edge - hold.ledge.lip).dot(up);
        let place = edge + outward * memory.distance - up * depth(motor);
        if drop > dials.leeway {
            return Err(Refusal::new(Reason::TooLow, drop, dials.leeway));
        }
        // An edge at another height is taken only if the hands would keep to it from there.
        let stays = drop.abs() <= way.abs()
            || motor.rehearse(|motor| {
                motor.slide(hold.place - motor.position());
                let again =
                    find_hold(motor, window(hold.ledge.inward, motor.height_of(hold.ledge.lip)));
                again.is_ok_and(|again| {
                    (again.ledge.lip - hold.ledge.lip).dot(up).abs() < 0.5 * drop.abs()
                })
            });
        let leads_on = leads_on(hold.place - place, [outward, -hold.ledge.inward], up, way);
        if stays && leads_on { Ok(hold) } else { Err(Reason::Blocked.into()) }
    })?;
    memory.take(motor, &hold);
    Ok(())
}
