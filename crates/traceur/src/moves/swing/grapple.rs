//! The grapple: a line shot along the look at any solid within range and sight.

use glam::DVec3;

use super::pendulum::{Line, hands, release};
use crate::math::direction;
use crate::moves::locomotion::look;
use crate::sweep::Filter;
use crate::{Activity, Button, Capsule, Hit, Motor, Move, MoveId, Reason, Refusal, Target};

/// The line is tied this far proud of the surface, in metres, so that its own anchor never hides it.
const PROUD: f64 = 0.05;

/// A shot is followed for this many times the range, for the sake of the message.
const LOOK_BEYOND: f64 = 2.0;

pub(crate) struct Grapple;

/// The centre of the head.
fn eye(motor: &Motor<'_>) -> DVec3 {
    hands(motor) - motor.state.up * motor.tuning.body.radius
}

fn first_solid(motor: &mut Motor<'_>, way: DVec3) -> Option<Hit> {
    motor.space.cast(Capsule::sphere(eye(motor), 0.0), way, 0.0, Filter::Solid)
}

fn aim(motor: &mut Motor<'_>) -> Result<Hit, Refusal> {
    if matches!(motor.state.active, Some(MoveId::VAULT | MoveId::MANTLE)) {
        return Err(Reason::Busy.into());
    }
    let (range, way) =
        (motor.tuning.grapple.range, direction(look(motor.input)).unwrap_or(motor.state.facing));
    let hit = first_solid(motor, way * (LOOK_BEYOND * range)).ok_or(Reason::NothingAhead)?;
    let distance = hit.fraction * LOOK_BEYOND * range;
    if distance > range {
        Err(Refusal::new(Reason::TooFar, distance, range))
    } else if hit.surface.forbid.contains(MoveId::GRAPPLE) {
        Err(Reason::Forbidden.into())
    } else {
        Ok(hit)
    }
}

fn attach(motor: &mut Motor<'_>) -> Result<(), Refusal> {
    motor.available(MoveId::GRAPPLE)?;
    let (hit, dials) = (aim(motor)?, &motor.tuning.grapple);
    let body = motor.space.body(hit.body).ok_or(Reason::BodyGone)?;
    let (pivot, longest) = (hit.point + hit.normal * PROUD, dials.range + motor.tuning.body.radius);
    motor
        .begin(MoveId::GRAPPLE, &Line::new(motor, hit.body, &body, pivot, DVec3::ZERO, longest))?;
    if dials.refreshes_air_jumps {
        motor.refresh_air_jumps();
    }
    Ok(())
}

/// Refuses a line that passes through something.
fn check_sight(motor: &mut Motor<'_>, line: &Line) -> Result<(), Refusal> {
    let body = motor.space.body(line.anchor).ok_or(Reason::BodyGone)?;
    let way = line.pivot(motor, &body).0 - eye(motor);
    first_solid(motor, way).map_or(Ok(()), |_| Err(Reason::Blocked.into()))
}

impl Move for Grapple {
    fn id(&self) -> MoveId {
        MoveId::GRAPPLE
    }

    fn can_interrupt(&self, _active: MoveId) -> bool {
        true
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        aim(motor).map(|hit| Target::new(motor, hit.point, hit.normal))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(Button::Grapple)
            && let Err(refusal) = attach(motor)
        {
            motor.refuse(MoveId::GRAPPLE, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (mut line, dials) = (motor.memory::<Line>(), &motor.tuning.grapple);
        if !release(motor, Button::Grapple)
            && let Err(refusal) =
                check_sight(motor, &line).and_then(|()| line.swing(motor, dials.reel_speed))
        {
            motor.interrupt(refusal.reason);
        }
        if motor.state.active.is_none() {
            motor.cool_down(MoveId::GRAPPLE, dials.cooldown);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        motor.memory::<Line>().activity(motor, "grapple")
    }
}
