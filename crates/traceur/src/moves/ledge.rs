//! The ledge probe, for a body that is off the ground: an edge ahead, with a level top and free space
//! above it.

use glam::DVec3;

use crate::math::{ANGLE_TOLERANCE, degrees_between, flatten, heading};
use crate::motor::{HEIGHT_TOLERANCE, TOE_CLEARANCE};
use crate::{Capsule, Hit, Motor, Reason, Refusal, SKIN};

/// How far behind the first contact a top may begin, in metres.
const LEDGE_SETBACK: f64 = 0.5;

/// The radius of the ball that finds the exact edge, in metres, and how far under the top its centre runs.
const FINGER: f64 = 0.02;
const UNDER: f64 = 0.01;

/// The most places behind the face that are tried for a top.
const MAX_COLUMNS: f64 = 16.0;

/// A top at the edge of a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    /// Where the top begins.
    pub lip: DVec3,
    /// The level direction into the face.
    pub inward: DVec3,
    /// Above what the body stands on.
    pub height: f64,
    /// How far along `inward` from the body's axis the face sticks out furthest.
    pub front: f64,
    /// A contact with the top.
    pub top: Hit,
}

/// Where to look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    /// A level unit direction.
    pub forward: DVec3,
    /// From the body's surface.
    pub reach: f64,
    /// Above the feet.
    pub lowest: f64,
    pub highest: f64,
}

pub(super) fn find_ledge(motor: &mut Motor<'_>, window: Window) -> Result<Ledge, Refusal> {
    if motor.state.embedded {
        return Err(Reason::Embedded.into());
    }
    let (feet, up, radius) = (motor.state.position, motor.state.up, motor.tuning.body.radius);
    let span = window.highest - window.lowest;
    let feeler = Capsule::standing(feet + up * window.lowest, up, radius, span).grown(SKIN);
    let face = motor
        .space
        .cast(feeler, window.forward * window.reach, motor.graze, motor.space.blocking)
        .filter(|hit| !hit.is_character && (hit.on_edge || !motor.is_walkable(hit.normal)));
    let (face, inward) = face
        .and_then(|face| Some((face, heading(-face.normal, up)?)))
        .ok_or(Reason::NothingAhead)?;
    let (lip, top) = find_top(motor, &face, inward, window)?;
    let height = motor.height_of(lip) + SKIN;
    if height > window.highest + HEIGHT_TOLERANCE {
        return Err(Refusal::new(Reason::TooTall, height, window.highest));
    }
    let back = (lip - face.point).dot(inward) + radius;
    let finger = Capsule::sphere(lip - up * UNDER - inward * back, FINGER);
    let edge = motor.space.sweep(finger, inward * (back + motor.limits.toe));
    let (lip, inward) = edge
        .filter(|edge| edge.fraction > 0.0)
        .and_then(|edge| Some((lip + flatten(edge.point - lip, up), heading(-edge.normal, up)?)))
        .unwrap_or((lip, inward));
    let front = (face.point - feet).dot(inward).min((lip - feet).dot(inward));
    Ok(Ledge { lip, inward, height, front, top })
}

/// Reaches up, over and down with the toe.
fn find_top(
    motor: &mut Motor<'_>,
    face: &Hit,
    inward: DVec3,
    window: Window,
) -> Result<(DVec3, Hit), Refusal> {
    let (up, toe, back) = (motor.state.up, motor.limits.toe, motor.limits.reach);
    let foot = face.point - up * motor.height_of(face.point);
    let mut rise = window.highest + toe * TOE_CLEARANCE;
    let head = motor.state.height - motor.tuning.body.radius;
    if rise > head {
        let above = Capsule::sphere(motor.state.position + up * head, toe);
        let ceiling = motor.space.sweep(above, up * (rise - head));
        rise = ceiling.map_or(rise, |hit| head + (rise - head) * hit.fraction - SKIN);
    }
    let over = Capsule::sphere(foot + up * rise - inward * back, toe);
    let blocked = motor.space.sweep(over, inward * (back + LEDGE_SETBACK));
    let run = blocked.map_or(LEDGE_SETBACK, |hit| hit.fraction * (back + LEDGE_SETBACK) - back);
    let mut refusal = match blocked {
        Some(_) => Refusal::new(Reason::TooTall, window.highest + toe, window.highest),
        None => Reason::NothingAhead.into(),
    };
    let spacing = (toe * motor.limits.sin_slope.max(0.5)).max(run / MAX_COLUMNS);
    let depth = rise - toe - window.lowest + SKIN;
    for sample in (0..=(run / spacing) as usize).take_while(|_| run >= 0.0 && depth > 0.0) {
        let column = foot + inward * (sample as f64 * spacing);
        let Some(hit) = motor.drop_toe(column + up * rise, depth) else { continue };
        if let Some(top) = motor.top_from(hit, column) {
            return Ok((motor.past_the_nose(top, inward).lip, top.hit));
        }
        if !motor.is_walkable(hit.normal) && hit.fraction > 0.0 {
            let slope = degrees_between(hit.normal, up);
            refusal = Refusal::new(Reason::TooSteep, slope, motor.tuning.walk.max_slope);
        }
    }
    Err(refusal)
}

/// The level direction in which an airborne character is making for something: the one held, or
/// else the one it flies in of its own accord.
pub(super) fn making_for(motor: &Motor<'_>) -> Option<DVec3> {
    /// Slower than this (m/s), a body drifts and makes for nothing.
    const DRIFT: f64 = 1.0;
    let level = flatten(motor.state.velocity, motor.state.up);
    let flies = level.length_squared() > DRIFT * DRIFT && !motor.state.thrown;
    crate::math::direction(motor.wish()).or_else(|| flies.then(|| level.normalize()))
}

/// Refuses a face that is passed, not approached. `inward` is the level direction into it.
pub(super) fn check_approach(
    motor: &Motor<'_>,
    inward: DVec3,
    forward: DVec3,
) -> Result<(), Refusal> {
    let (angle, widest) = (degrees_between(forward, inward), motor.tuning.vault.max_angle);
    if angle > widest + ANGLE_TOLERANCE {
        return Err(Refusal::new(Reason::TooOblique, angle, widest));
    }
    Ok(())
}
