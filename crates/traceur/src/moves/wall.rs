//! The tall-wall probe, which serves wall runs and climbing, from the ground and from the air.

use glam::DVec3;

use crate::math::{flatten, heading};
use crate::{Capsule, Hit, Motor, Reason, Refusal, SKIN};

/// How far behind its plane a wall may be at its full height, in metres.
const SETBACK: f64 = 0.2;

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
    if motor.space.sweep(Capsule::sphere(from, toe), inward * (front + setback + SETBACK)).is_some()
    {
        return Ok(wall);
    }
    let top = motor.drop_toe(from + inward * (front + setback), tall);
    let height = top.map_or(touched, |top| (top.point - at).dot(up)) + SKIN;
    Err(Refusal::new(Reason::TooLow, height, tall))
}
