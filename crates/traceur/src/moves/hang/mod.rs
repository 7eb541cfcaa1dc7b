//! Hanging from an edge: the grab, the shimmy, and the ways off.

mod reach;
mod shimmy;

use glam::{DVec2, DVec3};
use traceur_kernel::math::{degrees_between, heading};
use traceur_kernel::{
    Activity, Button, Motor, Move, MoveId, Reason, Refusal, Spec, Target, When, Window, memory,
};

use self::reach::{Hold, depth, find_hold, plan, round_the_hands};
use self::shimmy::shimmy;
use super::approach::making_for;
use super::holding::{MOSTLY, Steering, refuse_once, take_hold};
use super::jump::{jump_off, launch_speed};
use super::settle::{PULL, closing, keep_pace, pulled, within_reach};

/// A body this near its place, in metres, has settled.
const SETTLED: f64 = 0.1;

/// A body that makes less than this share of the way asked of it is blocked.
const HANG_STALLED: f64 = 0.05;

/// A body above its place drops to it no harder than a fall would, in m/s².
const SINKING: f64 = 10.0;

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
        /// A body that rises faster than this grabs nothing, unless its head would strike the edge from below.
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

pub(crate) struct Hang;

fn grab(motor: &mut Motor<'_>, hold: &Hold) -> Result<(), Refusal> {
    let mut memory = Memory::default();
    motor.begin(MoveId::HANG, &memory)?;
    take_hold(motor, hold.ledge.top.body, -hold.ledge.inward);
    memory.take(motor, hold);
    // The hands slip along the edge for as far as the body takes to stop.
    let (speed, right) = (motor.velocity(), hold.ledge.inward.cross(motor.up()));
    let speed = speed.dot(right).clamp(-motor.tuning().running_speed, motor.tuning().running_speed);
    let way = speed * speed.abs() / (2.0 * PULL) - (hold.place - motor.position()).dot(right);
    if way * speed > 0.0 {
        shimmy(motor, &mut memory, way);
    }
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

    /// Where the feet belong, and the level direction out of the edge.
    fn place(&self, motor: &mut Motor<'_>) -> Option<(DVec3, DVec3)> {
        let (edge, normal) = self.edge(motor)?;
        let outward = heading(normal, motor.up()).unwrap_or(-motor.state().heading());
        Some((edge + outward * self.distance - motor.up() * depth(motor), outward))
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
        Spec::default()
            .last()
            .asked_when([When::Airborne])
            .needs_hands()
            .dials::<HangTuning>()
            .memory::<Memory>()
            .airtime::<Reaching>()
    }

    fn take_over(&self, motor: &mut Motor<'_>, window: Window) -> Result<(), Refusal> {
        let hold = find_hold(motor, window, depth(motor))?;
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
        let forward = making_for(motor).or(reaching.then_some(motor.state().heading()));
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
        let outward = heading(normal, up).unwrap_or(-motor.state().heading());
        let steer = memory.steering.read(motor, outward);
        if leave(motor, &mut memory, edge, outward, steer) {
            return;
        }
        if steer.x != 0.0 {
            shimmy(motor, &mut memory, steer.x * dials.speed * motor.dt());
        }
        let Some((place, outward)) = memory.place(motor) else { return };
        let (start, dt) = (motor.position(), motor.dt());
        let (gap, fall) = (place - start, motor.velocity().dot(up).min(0.0) - SINKING * dt);
        let wanted = closing(gap, dials.settle_speed.max(2.0 * dials.speed), dt);
        let velocity = pulled(motor, wanted + up * (fall - wanted.dot(up)).max(0.0));
        let velocity = within_reach(velocity, gap, &[up, outward, up.cross(outward)], dt);
        motor.slide(velocity * dt);
        let stalls = motor.position().distance(start) < HANG_STALLED * velocity.length() * dt;
        if stalls
            && gap.length() > SETTLED
            && motor.rehearse(|motor| !reaches(motor, place, SETTLED))
        {
            return lose_hold(motor, Reason::Blocked);
        }
        motor.face(-outward);
        keep_pace(motor, start, velocity.length());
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
        let window = round_the_hands(motor, -outward, motor.height_of(edge));
        let window = Window { reach: window.reach.max(memory.distance), ..window };
        match motor.hand_over(MoveId::MANTLE, window) {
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
        motor.end();
        motor.cool_down([MoveId::HANG, MoveId::MANTLE], dials.cooldown);
    }
    motor.state().active_move().is_none()
}

fn lose_hold(motor: &mut Motor<'_>, reason: Reason) {
    motor.interrupt(reason);
    motor.cool_down(MoveId::HANG, motor.dials::<HangTuning>().cooldown);
}

/// Slides the body to a place, and gives whether it got `within` that distance of it.
fn reaches(motor: &mut Motor<'_>, place: DVec3, within: f64) -> bool {
    (0..3).any(|_| {
        motor.slide(place - motor.position());
        motor.position().distance(place) <= within
    })
}
