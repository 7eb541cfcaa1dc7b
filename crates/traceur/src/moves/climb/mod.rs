//! Free climbing on any surface too steep to walk.

mod crawl;

use glam::DVec3;
use traceur_kernel::math::{approach, direction, heading};
use traceur_kernel::{
    Activity, Button, Hit, Motor, Move, MoveId, Reason, Refusal, SKIN, Spec, Target, When, Window,
    memory,
};

use self::crawl::{check, cling, close_in, crawl, kept_round, whole};
use super::holding::{
    HANDS, MOSTLY, Steering, axes, drop_from_wall, hands, is_upward, jump_from_wall, pieces_along,
    refuse_long, refuse_once, take_hold, top_out, wants_to_climb,
};
use super::settle::{PULL, hardest_catch};
use super::shared_dials::ClimbTuning;
use super::wall::{DRAWING_AWAY, wall_to_grip};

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

/// The velocity to the right and up, on a wall.
fn pace_on(motor: &Motor<'_>, normal: DVec3) -> DVec3 {
    let (right, upward) = axes(motor, normal);
    DVec3::new(motor.velocity().dot(right), motor.velocity().dot(upward), 0.0)
}

fn start(motor: &mut Motor<'_>, wall: &Hit) -> Result<(), Refusal> {
    check(motor, wall)?;
    let pose = motor.space().body(wall.body).ok_or(Reason::BodyGone)?.pose;
    let mut memory = Memory { normal: pose.direction_to_local(wall.normal), ..Memory::default() };
    let least_rise = if motor.is_grounded() { 0.0 } else { f64::NEG_INFINITY };
    motor.begin(MoveId::CLIMB, &memory)?;
    take_hold(motor, wall.body, wall.normal);
    motor.set_velocity(motor.velocity().clamp_length_max(hardest_catch()));
    memory.pace = pace_on(motor, wall.normal);
    if memory.pace.y < least_rise {
        memory.pace.y = least_rise;
    }
    motor.remember(&memory);
    Ok(())
}

impl Move for Climb {
    fn id(&self) -> MoveId {
        MoveId::CLIMB
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Held(Button::Climb), When::Dial("climb.always")])
            .needs_hands()
            .dials::<ClimbTuning>()
            .memory::<Memory>()
    }

    fn take_over(&self, motor: &mut Motor<'_>, window: Window) -> Result<(), Refusal> {
        if !wants_to_climb(motor) {
            return Err(Reason::NothingAhead.into());
        }
        let wall = motor.find_wall(window.forward * window.reach, 0.0)?;
        start(motor, &whole(motor, &wall))
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let wall = wall_to_grip(motor, Some(motor.forward()))?;
        let wall = whole(motor, &wall);
        check(motor, &wall).map(|()| Target::new(motor, wall.point, wall.normal))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !wants_to_climb(motor) {
            return;
        }
        if motor.available(MoveId::CLIMB).is_err() {
            return if motor.pressed(Button::Climb) {
                refuse_long(motor, MoveId::CLIMB)
            };
        }
        let Ok(wall) = wall_to_grip(motor, direction(motor.wish())) else { return };
        let wall = whole(motor, &wall);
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
        if jump_from_wall(motor, normal, motor.velocity().clamp_length_max(dials.speed)) {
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
        // Speed that the body came with is braked by the arms.
        let brakes = before.length() > dials.speed + PULL * dt;
        let acceleration = if brakes { dials.acceleration.max(PULL) } else { dials.acceleration };
        memory.pace = approach(before, wanted, acceleration * dt);
        if let Some(normal) = close_in(motor, normal, memory.pace.truncate()) {
            memory.normal = pose.direction_to_local(normal);
            memory.pace = if brakes { pace_on(motor, normal) } else { memory.pace };
            return motor.remember(&memory);
        }
        let (start, mut way) = (motor.position(), before.midpoint(memory.pace).truncate() * dt);
        let count = pieces_along(motor, way.length());
        let mut stopped = None;
        for _ in 0..count {
            match motor.attempt(|motor| crawl(motor, normal, way / f64::from(count), &mut stopped))
            {
                Ok(None) if motor.is_grounded() => return motor.end(),
                Ok(None) => return drop_from_wall(motor),
                Ok(Some(wall)) => {
                    let (right, upward) = axes(motor, normal);
                    if wall.normal.dot(right * way.x + upward * way.y) < 0.0 {
                        let kept = kept_round(motor, way, normal, wall.normal);
                        (way, memory.pace) = (way * kept, memory.pace * kept.extend(0.0));
                    }
                    normal = wall.normal;
                    motor.touch(&wall);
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
        let fastest = dials.speed.max(before.length());
        motor.set_velocity(((motor.position() - start) / dt).clamp_length_max(fastest));
        let kept = motor.velocity().length() / before.length().min(memory.pace.length());
        if kept < if brakes { 1.0 } else { MOSTLY } {
            // What a corner has taken of the speed is gone.
            memory.pace = pace_on(motor, normal);
        }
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
