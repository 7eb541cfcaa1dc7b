//! The wall probes, which serve wall runs, climbing and grips, from the ground and from the air.

use glam::DVec3;

use super::ledge::check_approach;
use crate::math::{flatten, heading};
use crate::sweep::Filter;
use crate::{Button, Capsule, Hit, Motor, MoveId, Reason, Refusal, SKIN};

/// How far behind its plane a wall may be at its full height, in metres.
const WALL_SETBACK: f64 = 0.2;

/// A body that draws away from a wall faster than this (m/s) does not grip it.
pub(super) const DRAWING_AWAY: f64 = 0.5;

/// The wall that the body would meet within `motion`, if it rises at least `tall` above the feet.
pub(super) fn find_wall(motor: &mut Motor<'_>, motion: DVec3, tall: f64) -> Result<Hit, Refusal> {
    let (up, toe) = (motor.state.up, motor.limits.toe);
    let wall = motor
        .sweep(motor.state.position, motion)
        .filter(|hit| !hit.is_character && !motor.is_walkable(hit.normal));
    let (wall, inward) = wall
        .and_then(|wall| Some((wall, heading(-wall.normal, up)?)))
        .ok_or(Reason::NothingAhead)?;
    let at = motor.state.position + motion * wall.fraction;
    let touched = (wall.point - at).dot(up);
    if tall <= touched && !wall.on_edge {
        return Ok(wall);
    }
    // Under a low ceiling a wall cannot be any taller.
    let head = (motor.state.height - motor.tuning.body.radius).min(tall);
    let ceiling = motor.space.sweep(Capsule::sphere(at + up * head, toe), up * (tall - head));
    if let Some(ceiling) = ceiling {
        return Err(Refusal::new(Reason::NoRoom, (ceiling.point - at).dot(up), tall));
    }
    let lean = if wall.on_edge { 0.0 } else { wall.normal.dot(up).max(0.0) };
    let setback = (tall - touched) * lean / flatten(wall.normal, up).length();
    let (from, front) = (at + up * (tall + toe), (wall.point - at).dot(inward));
    if motor
        .space
        .sweep(Capsule::sphere(from, toe), inward * (front + setback + WALL_SETBACK))
        .is_some()
    {
        return Ok(wall);
    }
    let top = motor.drop_toe(from + inward * (front + setback), tall);
    let height = top.map_or(touched, |top| (top.point - at).dot(up)) + SKIN;
    Err(Refusal::new(Reason::TooLow, height, tall))
}

/// The wall that a character who wants to climb would grip. On the ground it must be walked into;
/// in the air the button grips the nearest.
pub(super) fn wall_to_grip(motor: &mut Motor<'_>, forward: Option<DVec3>) -> Result<Hit, Refusal> {
    let reach = motor.tuning.climb.reach;
    if motor.state.ground.is_some() {
        let forward = forward.ok_or(Reason::NothingAhead)?;
        let step = motor.tuning.step.max_height;
        let wall =
            find_wall(motor, forward * (motor.state.velocity.length() * motor.dt + SKIN), step)?;
        if let Ok(low) = motor.probe_step(&wall) {
            return Err(Refusal::new(Reason::TooLow, low.height, step));
        }
        let inward = heading(-wall.normal, motor.state.up).ok_or(Reason::NothingAhead)?;
        return check_approach(motor, inward, forward).map(|()| wall);
    }
    let ahead = forward
        .ok_or(Reason::NothingAhead.into())
        .and_then(|way| find_wall(motor, way * reach, 0.0));
    let wall = ahead.or_else(|refusal| {
        let around = motor.body_at(motor.state.position).grown(reach);
        let nearest =
            motor.space.deepest(around, Filter::Solid).filter(|_| motor.holds(Button::Climb));
        find_wall(motor, nearest.ok_or(refusal)?.normal * -reach, 0.0)
    })?;
    // One who has just walked off an edge climbs down over it.
    let away = (motor.state.velocity() - motor.velocity_at(&wall)).dot(wall.normal);
    if away > DRAWING_AWAY && motor.state.jump.coyote.is_none() {
        return Err(Refusal::new(Reason::TooFast, away, DRAWING_AWAY));
    }
    // The speed before contact decides, and a run starts nearer the wall than a climb does.
    let (speed, running) =
        (flatten(motor.state.velocity, motor.state.up).length(), motor.tuning.wall_run.entry_speed);
    if away < -DRAWING_AWAY && speed >= running && motor.available(MoveId::WALL_RUN).is_ok() {
        return Err(Refusal::new(Reason::TooFast, speed, running));
    }
    Ok(wall)
}
