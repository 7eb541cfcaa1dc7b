//! Taking the hands along an edge, and round its corners.

use glam::DVec3;
use traceur_kernel::math::heading;
use traceur_kernel::{CLUTTER, Motor};

use super::reach::{Hold, depth, find_hold, round_the_hands};
use super::{HANG_STALLED, HangTuning, Memory, SETTLED, reaches};
use crate::moves::holding::{MOSTLY, STRAIGHT_ON, pieces_along};

/// A body that turns a corner and moves back by less than this, in metres, has stayed where it is.
const IN_PLACE: f64 = 1.5 * CLUTTER;

/// Where the edge leads nowhere at once, the hands reach this many radii further along it.
const STRETCHES: [f64; 3] = [0.3, 0.7, 2.0];

/// Moves the hands `way` to the right, as far as there is an edge to hold. The body follows later.
pub(super) fn shimmy(motor: &mut Motor<'_>, memory: &mut Memory, way: f64) {
    let count = pieces_along(motor, way.abs());
    for _ in 0..count {
        let further = STRETCHES.map(|radii| (radii * motor.tuning().body.radius).copysign(way));
        let mut ways = [way / f64::from(count)].into_iter().chain(further);
        match ways.find_map(|way| motor.rehearse(|motor| next_hold(motor, memory, way))) {
            Some(hold) => memory.take(motor, &hold),
            None => return,
        }
    }
}

/// The hold a short way to the right. A wall that is in the way becomes the one held, if it has an edge.
fn next_hold(motor: &mut Motor<'_>, memory: &Memory, way: f64) -> Option<Hold> {
    let ((place, outward), up) = (memory.place(motor)?, motor.up());
    let (dials, radius) = (motor.dials::<HangTuning>(), motor.tuning().body.radius);
    let onward = up.cross(outward) * way.signum();
    if !reaches(motor, place, SETTLED) {
        return None;
    }
    let find = |motor: &mut Motor<'_>, forward| {
        let height = motor.height_of(place) + depth(motor);
        let window = round_the_hands(motor, forward, height);
        find_hold(motor, window, height).ok().filter(|it| it.ledge.height >= height - dials.leeway)
    };
    let (mut left, mut has_leant) = (way.abs(), false);
    while let Some(met) = motor.travel(onward * left) {
        let wall = motor.wall_at(motor.position(), &met);
        let corner = heading(-wall.normal, up).filter(|inward| inward.dot(-outward) < STRAIGHT_ON);
        let round = corner.and_then(|inward| find(motor, inward)).filter(|hold| {
            hold.ledge.inward.dot(-outward) < STRAIGHT_ON && leads_on(hold, place, outward, up, way)
        });
        if round.is_some() || std::mem::replace(&mut has_leant, true) {
            return round.or_else(|| {
                find(motor, -outward).filter(|hold| leads_on(hold, place, outward, up, way))
            });
        }
        // What sticks out a little is passed at arm's length.
        motor.travel(outward * (0.5 * radius));
        left *= 1.0 - met.fraction;
    }
    find(motor, -outward).filter(|hold| leads_on(hold, place, outward, up, way))
}

/// Whether a hold lies further along than the last, as seen from both. Where two edges cross, the hands
/// would otherwise go from one to the other and back for ever.
fn leads_on(hold: &Hold, place: DVec3, outward: DVec3, up: DVec3, way: f64) -> bool {
    let (step, turned) = (hold.place - place, -hold.ledge.inward);
    let [was, is] = [outward, turned].map(|outward| up.cross(outward) * way.signum());
    if turned.dot(outward) > STRAIGHT_ON {
        return step.dot(was).max(step.dot(is)) > HANG_STALLED * way.abs();
    }
    // In an inner corner the body turns where it is.
    let least = if turned.dot(was) < -MOSTLY { -IN_PLACE } else { HANG_STALLED * way.abs() };
    step.dot(was).min(step.dot(is)) > least
}
