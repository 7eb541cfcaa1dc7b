//! Free climbing on any surface too steep to walk.
//!
//! The body moves along the surface and is then drawn back onto it. Being round, it follows every
//! outer corner that way; at an inner one it takes the wall that it meets.

use glam::{DVec2, DVec3};
use traceur_kernel::math::{
    ANGLE_TOLERANCE, approach, degrees_between, direction, flatten, heading,
};
use traceur_kernel::{
    Activity, Button, Hit, Motor, Move, MoveId, Reason, Refusal, SKIN, Spec, Target, Window, memory,
};

use super::holding::{
    GAP, HANDS, MOSTLY, Steering, axes, drop_from_wall, hands, is_upward, jump_from_wall,
    pieces_along, refuse_once, take_hold, top_out, wants_to_climb,
};
use super::shared_dials::ClimbTuning;
use super::wall::{DRAWING_AWAY, wall_to_grip};

/// A climber who meets the ground stands on it if it is this near, in metres.
const CLIMB_FOOTHOLD: f64 = 4.0 * SKIN;

memory! {
    #[derive(Clone, Copy, Default)]
    struct Memory {
        /// In the wall's own space.
        normal: DVec3,
        /// The velocity on the wall: to the right, up, and nothing.
        pace: DVec3,
        steering: Steering,
        /// Whether the way has been refused, until it is clear again.
        refused: bool,
    }
}

pub(crate) struct Climb;

fn check(motor: &Motor<'_>, wall: &Hit) -> Result<(), Refusal> {
    let (angle, most) =
        (degrees_between(wall.normal, motor.up()), motor.dials::<ClimbTuning>().max_angle);
    if wall.is_character {
        Err(Reason::Blocked.into())
    } else if wall.surface.forbid.contains(MoveId::CLIMB) {
        Err(Reason::Forbidden.into())
    } else if angle > most + ANGLE_TOLERANCE {
        Err(Refusal::new(Reason::TooSteep, angle, most))
    } else {
        Ok(())
    }
}

fn start(motor: &mut Motor<'_>, wall: &Hit) -> Result<(), Refusal> {
    check(motor, wall)?;
    let pose = motor.space().body(wall.body).ok_or(Reason::BodyGone)?.pose;
    let memory = Memory { normal: pose.direction_to_local(wall.normal), ..Memory::default() };
    motor.begin(MoveId::CLIMB, &memory)?;
    take_hold(motor, wall.body, wall.normal);
    Ok(())
}

impl Move for Climb {
    fn id(&self) -> MoveId {
        MoveId::CLIMB
    }

    fn spec(&self) -> Spec {
        Spec::default().last().dials::<ClimbTuning>().memory::<Memory>()
    }

    fn take_over(&self, motor: &mut Motor<'_>, window: Window) -> Result<(), Refusal> {
        if !wants_to_climb(motor) {
            return Err(Reason::NothingAhead.into());
        }
        let wall = motor.find_wall(window.forward * window.reach, 0.0)?;
        start(motor, &wall)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let wall = wall_to_grip(motor, Some(motor.forward()))?;
        check(motor, &wall).map(|()| Target::new(motor, wall.point, wall.normal))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !wants_to_climb(motor) || motor.available(MoveId::CLIMB).is_err() {
            return;
        }
        let Ok(wall) = wall_to_grip(motor, direction(motor.wish())) else { return };
        // A hold that ends at once would still pass on the wall's speed.
        if motor
            .sweep(motor.position(), wall.normal * -(motor.dials::<ClimbTuning>().reach + SKIN))
            .is_none()
        {
            return;
        }
        // Said on the press or on arrival, and not for as long as the wall is leant on.
        let arrives = motor.velocity().dot(wall.normal) < -DRAWING_AWAY;
        if let Err(refusal) = start(motor, &wall)
            && (motor.pressed(Button::Climb) || arrives)
        {
            motor.refuse(MoveId::CLIMB, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Some(pose) = motor.held_pose() else { return };
        let (mut memory, dials, dt) =
            (motor.memory::<Memory>(), motor.dials::<ClimbTuning>(), motor.dt());
        let mut normal = pose.rotation * memory.normal;
        if jump_from_wall(motor, normal) {
            return;
        }
        if !wants_to_climb(motor) {
            return if dials.always { drop_from_wall(motor) } else { motor.end() };
        }
        let steer = memory.steering.read(motor, normal);
        let highest = HANDS * motor.height();
        if let Some(inward) = heading(-normal, motor.up()).filter(|_| is_upward(steer))
            && top_out(motor, inward, dials.reach, highest).is_ok()
        {
            return;
        }
        let (before, wanted) = (memory.pace, steer.extend(0.0) * dials.speed);
        memory.pace = approach(before, wanted, dials.acceleration * dt);
        let (start, way) = (motor.position(), before.midpoint(memory.pace).truncate() * dt);
        let count = pieces_along(motor, way.length());
        let mut stopped = None;
        for _ in 0..count {
            match motor.attempt(|motor| crawl(motor, normal, way / f64::from(count), &mut stopped))
            {
                Ok(None) => return motor.end(),
                Ok(Some(wall)) => {
                    normal = wall.normal;
                    motor.hold(wall.body);
                }
                // Not even where it is can be held.
                Err(refusal) if motor.rehearse(|motor| cling(motor, normal)).is_err() => {
                    motor.interrupt(refusal.reason);
                    return drop_from_wall(motor);
                }
                Err(refusal) => {
                    stopped = stopped.or(Some(refusal));
                    break;
                }
            }
        }
        match stopped {
            Some(refusal) => refuse_once(motor, &mut memory.refused, MoveId::CLIMB, refusal),
            None => memory.refused = false,
        }
        let Some(pose) = motor.held_pose() else { return };
        memory.normal = pose.direction_to_local(normal);
        motor.face(-normal);
        motor.set_velocity(((motor.position() - start) / dt).clamp_length_max(dials.speed));
        memory.steering.watch(motor);
        motor.remember(&memory);
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let normal =
            motor.held_pose().unwrap_or_default().rotation * motor.memory::<Memory>().normal;
        let hands = hands(motor);
        let wall = motor.ray(hands, normal * -motor.height());
        let point = wall.map_or(hands - normal * motor.limits().reach, |wall| wall.point);
        Activity::on("climb", motor, point, normal)
    }
}

/// Draws the body onto the surface.
fn cling(motor: &mut Motor<'_>, normal: DVec3) -> Result<Hit, Refusal> {
    let wall = motor
        .travel(normal * -(motor.dials::<ClimbTuning>().reach + SKIN))
        .ok_or(Reason::NothingAhead)?;
    let holds = |motor: &Motor<'_>, wall: Hit| match motor.is_walkable(wall.normal) {
        true => Ok(wall),
        false => check(motor, &wall).map(|()| wall),
    };
    holds(motor, wall).or_else(|refusal| {
        // In a corner two surfaces are touched at once, and rounding decides which comes first.
        let beside = motor.travel(flatten(-normal, wall.normal) * GAP).ok_or(refusal)?;
        holds(motor, beside)
    })
}

/// Stands on ground that a climb down has reached, unless that is the lip that it came over.
fn step_down(motor: &mut Motor<'_>) -> bool {
    let from = motor.position();
    let stands = |motor: &mut Motor<'_>| {
        motor.stand(CLIMB_FOOTHOLD) && motor.height_of(from) > -CLIMB_FOOTHOLD
    };
    motor.attempt(|motor| stands(motor).then_some(()).ok_or(())).is_ok()
}

/// Climbs a short way, and gives the surface held there; `None` once the body stands on the ground.
/// What it could only slide along goes in `stopped`.
fn crawl(
    motor: &mut Motor<'_>,
    mut normal: DVec3,
    mut way: DVec2,
    stopped: &mut Option<Refusal>,
) -> Result<Option<Hit>, Refusal> {
    let descends = way.y < -MOSTLY * way.length();
    let mut turned_from = None;
    for may_turn in [true, false] {
        let (right, upward) = axes(motor, normal);
        let motion = right * way.x + upward * way.y;
        let Some(met) = motor.travel(motion) else { break };
        way *= 1.0 - met.fraction;
        let is_ground = motor.is_walkable(met.normal) && !met.is_character;
        if is_ground && way.y < 0.0 && step_down(motor) {
            return Ok(None);
        }
        let verdict = if is_ground { Ok(()) } else { check(motor, &met) };
        if may_turn && verdict.is_ok() && !is_ground {
            (turned_from, normal) = (Some((normal, motion * (1.0 - met.fraction))), met.normal);
            continue;
        }
        // A crease that is nearly level is the floor of a crevasse.
        let crease = direction(normal.cross(met.normal)).unwrap_or_default();
        if descends && verdict.is_ok() && step_down(motor) {
            return Ok(None);
        }
        // Each of two walls leads into the other, so it keeps to the first and to what it meant there.
        let first = turned_from.filter(|(first, _)| first.dot(met.normal) > normal.dot(met.normal));
        let (held, left) = first.unwrap_or((normal, motion * (1.0 - met.fraction)));
        normal = held;
        motor.travel(crease * crease.dot(left));
        *stopped = verdict.err();
        break;
    }
    let wall = cling(motor, normal)?;
    // On the way down over an edge, the top is still there to stand on.
    if motor.is_walkable(wall.normal) && !(descends && wall.on_edge) {
        return if motor.stand(CLIMB_FOOTHOLD) { Ok(None) } else { Err(Reason::NoLanding.into()) };
    }
    Ok(Some(wall))
}
