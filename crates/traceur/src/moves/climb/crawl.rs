//! How a climber gets along a surface.
//!
//! The body moves along it and is then drawn back onto it. Being round, it follows every outer corner
//! that way, and a box does once it has passed the end of its wall; at an inner one it takes the wall that it meets.

use glam::{DVec2, DVec3};
use traceur_kernel::math::{ANGLE_TOLERANCE, degrees_between, direction, flatten};
use traceur_kernel::{CLUTTER, Hit, Motor, MoveId, Reason, Refusal, SKIN, Wall};

use crate::moves::holding::{GAP, MOSTLY, STRAIGHT_ON, axes};
use crate::moves::settle::{PULL, closing, pulled};
use crate::moves::shared_dials::ClimbTuning;

/// A climber who meets the ground stands on it if it is this near, in metres.
const CLIMB_FOOTHOLD: f64 = 4.0 * SKIN;

/// The longest that a body takes to come to a wall that it has gripped, in seconds.
const SWINGING_IN: f64 = 0.4;

/// What one touch says of a flaw in a wall is within this (the cosine of 60°) of the wall's normal.
const FLAW: f64 = 0.5;

pub(super) fn check(motor: &Motor<'_>, wall: &Hit) -> Result<(), Refusal> {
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

/// The touch with the normal of the whole wall, unless that is no wall to climb or not the one touched.
pub(super) fn whole(motor: &Motor<'_>, wall: &Wall) -> Hit {
    let mut hit = wall.touch;
    hit.normal = wall.normal;
    let holds = !motor.is_walkable(wall.normal)
        && check(motor, &hit).is_ok()
        && (wall.touch.on_edge || check(motor, &wall.touch).is_ok());
    if holds && wall.normal.dot(wall.touch.normal) > FLAW { hit } else { wall.touch }
}

/// The same, for what the body has just touched.
fn felt(motor: &mut Motor<'_>, touch: Hit) -> Hit {
    let is_floor = motor.is_walkable(touch.normal)
        && !touch.on_edge
        && touch.normal.dot(motor.up()) > STRAIGHT_ON;
    if is_floor {
        return touch;
    }
    let wall = motor.wall_at(motor.position(), &touch);
    whole(motor, &wall)
}

/// Brings a body that has gripped a wall from arm's length nearer to it, and gives the normal there.
/// `None` once the body is there.
pub(super) fn close_in(motor: &mut Motor<'_>, normal: DVec3, pace: DVec2) -> Option<DVec3> {
    // One who came over an edge swings out before that.
    let swing = if motor.elapsed() < SWINGING_IN { motor.tuning().body.radius } else { 0.0 };
    let (reach, dt) = (motor.dials::<ClimbTuning>().reach + SKIN + swing, motor.dt());
    let gap = motor.sweep(motor.position(), normal * -reach)?.fraction * reach;
    if gap <= SKIN && motor.velocity().dot(normal) <= PULL * dt {
        return None;
    }
    let (right, upward) = axes(motor, normal);
    let inward = closing(normal * -(gap + SKIN), f64::INFINITY, dt);
    let fastest = motor.velocity().length().max(motor.dials::<ClimbTuning>().speed);
    let wanted = (right * pace.x + upward * pace.y + inward).clamp_length_max(fastest);
    let velocity = pulled(motor, wanted);
    // It must still be in reach afterward.
    let closes = motor.attempt(|motor| {
        motor.set_velocity(velocity);
        motor.slide(velocity * dt);
        let touch = motor.sweep(motor.position(), normal * -reach).ok_or(())?;
        let wall = motor.rehearse(|motor| {
            motor.travel(normal * -reach);
            felt(motor, touch)
        });
        Ok::<_, ()>(if check(motor, &wall).is_ok() { wall.normal } else { normal })
    });
    closes.ok()
}

/// Draws the body onto the surface.
pub(super) fn cling(motor: &mut Motor<'_>, normal: DVec3) -> Result<Hit, Refusal> {
    let motion = normal * -(motor.dials::<ClimbTuning>().reach + SKIN);
    let mut wall = motor.travel(motion).ok_or(Reason::NothingAhead)?;
    if motor.is_walkable(wall.normal) && wall.normal.dot(normal) < FLAW {
        // At the foot of a wall that leans back, the floor comes first.
        let along = flatten(motion * (1.0 - wall.fraction), wall.normal);
        let beyond = |motor: &mut Motor<'_>| {
            motor.travel(along).filter(|hit| !motor.is_walkable(hit.normal)).ok_or(())
        };
        wall = motor.attempt(beyond).unwrap_or(wall);
    }
    let wall = felt(motor, wall);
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

/// Takes a box that has gone past the end of its wall, `aside` to the right, on to the wall round the corner.
fn round_corner(motor: &mut Motor<'_>, normal: DVec3, aside: f64) -> Option<Hit> {
    let outward = direction(axes(motor, normal).0 * aside)?;
    // The search for the last wall has left it deep in. It goes back to where it only just has the next.
    motor.travel(normal * (motor.dials::<ClimbTuning>().reach - aside.abs().max(GAP + SKIN)));
    cling(motor, outward).ok()
}

/// The shares of a `way` along a wall that are left after it has run into the `next`, at an inner corner.
pub(super) fn kept_round(motor: &Motor<'_>, way: DVec2, normal: DVec3, next: DVec3) -> DVec2 {
    if normal.dot(next) > STRAIGHT_ON {
        return DVec2::ONE;
    }
    let [(right, upward), (next_right, next_upward)] = [normal, next].map(|it| axes(motor, it));
    let motion = right * way.x + upward * way.y;
    let share = |left: f64, had: f64| if left * had > 0.0 { (left / had).min(1.0) } else { 0.0 };
    DVec2::new(share(motion.dot(next_right), way.x), share(motion.dot(next_upward), way.y))
}

/// Stands on ground that a climb down has reached, unless that is the lip that it came over.
fn step_down(motor: &mut Motor<'_>) -> bool {
    let from = motor.position();
    let stands = |motor: &mut Motor<'_>| {
        motor.stand(CLIMB_FOOTHOLD) && motor.height_of(from) > -CLIMB_FOOTHOLD
    };
    // Clutter may keep it from the floor by a little.
    let (up, radius) = (motor.up(), motor.tuning().body.radius);
    let floor = motor.ray(from + up * radius, up * -(radius + CLUTTER));
    motor.attempt(|motor| stands(motor).then_some(()).ok_or(())).is_ok()
        || floor.is_some_and(|floor| motor.is_walkable(floor.normal))
}

/// Climbs a short way, and gives the surface held there; `None` once the body stands on the ground.
/// What it could only slide along goes in `stopped`.
pub(super) fn crawl(
    motor: &mut Motor<'_>,
    mut normal: DVec3,
    mut way: DVec2,
    stopped: &mut Option<Refusal>,
) -> Result<Option<Hit>, Refusal> {
    let descends = way.y < -MOSTLY * way.length();
    let (mut turned_from, mut has_leant) = (None, false);
    loop {
        let ((right, upward), may_turn) = (axes(motor, normal), turned_from.is_none());
        let motion = right * way.x + upward * way.y;
        let Some(touch) = motor.travel(motion) else { break };
        let met = felt(motor, touch);
        way *= 1.0 - met.fraction;
        let is_bump = met.normal.dot(normal) > STRAIGHT_ON && touch.normal.dot(normal) > FLAW;
        if is_bump && !std::mem::replace(&mut has_leant, true) {
            // Out from an overhang is down, where the floor may be.
            let lean = 2.0 * way.length();
            if let Some(floor) = motor.travel(normal * lean) {
                motor.travel(flatten(normal * (lean * (1.0 - floor.fraction)), floor.normal));
            }
            continue;
        }
        let is_ground = motor.is_walkable(met.normal) && !met.is_character;
        if is_ground && way.y < 0.0 && step_down(motor) {
            return Ok(None);
        }
        let verdict = if is_ground { Ok(()) } else { check(motor, &met) };
        if may_turn && verdict.is_ok() && !is_ground {
            way *= kept_round(motor, way, normal, met.normal);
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
    let wall = cling(motor, normal).or_else(|refusal| {
        let has_ended = refusal.reason == Reason::NothingAhead && motor.limits().outline.turns();
        has_ended.then(|| round_corner(motor, normal, way.x)).flatten().ok_or(refusal)
    })?;
    // On the way down over an edge, the top is still there to stand on.
    if motor.is_walkable(wall.normal) && !(descends && wall.on_edge) {
        return if motor.stand(CLIMB_FOOTHOLD) { Ok(None) } else { Err(Reason::NoLanding.into()) };
    }
    Ok(Some(wall))
}
