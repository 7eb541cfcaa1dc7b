//! Speed that nothing supplied.
//!
//! A tick may leave a body as fast as it was, or as fast as the dials of what it did allow. Beyond
//! that only gravity and moving surfaces supply any, so no repeated input can gain without bound.

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use traceur::glam::DVec3;
use traceur::{Event, Mode, MoveId, Tuning};

use super::{Fault, Tick};
use crate::geometry::Piece;

/// Speeds are compared to within this, in m/s.
const ROUNDING: f64 = 0.01;
/// How fast a ladder or a line draws a body to its place, in m/s.
const DRAWING_IN: f64 = 3.0;
/// What a dynamic body may be given beyond the speed of the contact, to part the two, in m/s.
const PARTING: f64 = 1.0;
/// A moving surface this near, in metres, may have had a say.
const NEAR: f64 = 0.5;

/// Follows one character's speed.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpeedWatch {
    /// The speed with which the vault or mantle under way began, and may end.
    run_up: f64,
}

impl SpeedWatch {
    pub(crate) fn check(&mut self, tick: &Tick<'_>) -> Result<(), Fault> {
        let traverses = |mode| matches!(mode, Mode::Vault | Mode::Mantle);
        let Tick { before, after, .. } = tick;
        if !traverses(before.mode) {
            self.run_up = before.own.length();
        }
        if tick.is_driven() {
            return Ok(());
        }
        check_impulses(tick)?;
        check_carry(tick)?;
        if traverses(after.mode) {
            // The path and the duration dial set the speed.
            return Ok(());
        }
        // A belt that a wall had stalled gives its whole speed to one who leaves it.
        let left = before.base.filter(|_| after.base.is_none()).and_then(|id| tick.piece(id));
        let belt = left.map_or(0.0, |piece| piece.body.surface.conveyor.length());
        let exchanged = before.carry.distance(after.carry).max(belt) + blow_speed(tick);
        let [level, rise] = parts(after.own, after.stance.up);
        let [most_level, most_rise] = most_own_speed(tick);
        if moves_of(tick).any(|id| id == MoveId::VAULT || id == MoveId::MANTLE) {
            return within(level, most_level.max(self.run_up) + exchanged);
        }
        within(level, most_level + exchanged)?;
        within(rise, most_rise + exchanged)
    }
}

fn within(speed: f64, most: f64) -> Result<(), Fault> {
    if speed <= most + ROUNDING { Ok(()) } else { Err(Fault::Speed { speed, most }) }
}

/// The level speed, and the speed up or down.
fn parts(velocity: DVec3, up: DVec3) -> [f64; 2] {
    [velocity.reject_from_normalized(up).length(), velocity.dot(up).abs()]
}

/// The moves that had a part in the tick.
pub(super) fn moves_of<'a>(tick: &'a Tick<'_>) -> impl Iterator<Item = MoveId> + 'a {
    let named = tick.events.iter().filter_map(|event| match *event {
        Event::MoveStarted { id, .. } | Event::MoveEnded { id, .. } => Some(id),
        _ => None,
    });
    named.chain(MoveId::from_name(tick.after.mode.name()))
}

/// The level speed that legs and boosts can give.
fn running_speed(tuning: &Tuning) -> f64 {
    let walk = &tuning.walk;
    let shares =
        [walk.uphill_share, walk.downhill_share, walk.upstairs_share, walk.downstairs_share];
    let run = walk.top_speed(true) * shares.into_iter().fold(1.0, f64::max) + tuning.slide.boost;
    (run + tuning.spin.boost).max(libm::hypot(run, tuning.wall_run.jump_out))
}

/// The speed that a move can give by itself, in any direction.
fn speed_of(id: MoveId, tuning: &Tuning) -> f64 {
    let Tuning { hang, climb, ladder, wall_run, swim, .. } = tuning;
    match id {
        MoveId::SLIDE => tuning.slide.max_speed,
        MoveId::SWING | MoveId::GRAPPLE => tuning.swing.max_speed,
        MoveId::HANG => (hang.speed + hang.settle_speed).max(hang.jump_out),
        MoveId::CLIMB => climb.speed + climb.jump_out,
        MoveId::GRIPS => tuning.grips.speed + climb.jump_out,
        MoveId::LADDER => ladder.speed.max(ladder.slide_speed) + DRAWING_IN + climb.jump_out,
        MoveId::WALL_RUN => libm::hypot(wall_run.lift.max(wall_run.up_speed), wall_run.max_speed),
        // Sitting down takes the body up and back, in a part of its time.
        MoveId::SIT => {
            tuning.sit.speed
                + 5.0 * (tuning.sit.max_height + 2.0 * tuning.body.radius) / tuning.sit.duration
        }
        MoveId::SWIM => swim.speed.max(swim.sprint_speed) + swim.float_speed + DRAWING_IN,
        _ => 0.0,
    }
}

/// The rising speed that a jump in this tick can add.
fn jump_speed(tick: &Tick<'_>) -> f64 {
    let Tuning { jump, hang, climb, wall_run, swing, .. } = tick.tuning;
    let heights =
        [jump.height, jump.air_height, hang.jump_height, climb.jump_height, wall_run.jump_height];
    // With no gravity a jump is as fast as on Earth.
    let gravity = if tick.gravity > 0.0 { tick.gravity } else { 9.81 };
    let fastest = (2.0 * gravity * heights.into_iter().fold(0.0, f64::max)).sqrt();
    let jumps = tick.events.iter().any(|event| matches!(event, Event::Jumped { .. }));
    if jumps { fastest.max(swing.jump_speed) } else { 0.0 }
}

fn is_on_ground(tick: &Tick<'_>) -> bool {
    let lands = tick.events.iter().any(|event| matches!(event, Event::Landed { .. }));
    lands || tick.before.is_grounded || tick.after.is_grounded
}

/// The steepest walkable slope in radians, with room for rounding.
fn steepest(tuning: &Tuning) -> f64 {
    (tuning.walk.max_slope + 0.02).to_radians()
}

/// The most level speed, and the most speed up or down, that the tick explains.
fn most_own_speed(tick: &Tick<'_>) -> [f64; 2] {
    let Tick { before, after, tuning, .. } = tick;
    let (up, slope) = (after.stance.up, steepest(tuning));
    let [level, rise] = parts(before.own, up);
    let by_move = moves_of(tick).map(|id| speed_of(id, tuning)).fold(0.0, f64::max);
    let current = if by_move > 0.0 { surface_speed(tick) } else { 0.0 };
    let on_ground = is_on_ground(tick);
    // Speeds on the ground are as seen from above, so a slope adds its rise.
    let by_slope = |level: f64| if on_ground { level * libm::tan(slope) } else { 0.0 };
    let is_lifted = after.mode == Mode::WallRun && before.mode != Mode::WallRun;
    let lift = if is_lifted { tuning.wall_run.lift } else { 0.0 };
    let gained = tick.falling() * tick.dt + jump_speed(tick) + lift;
    let level = level.max(running_speed(tuning));

    // A wall, a hold or a turn of the frame can trade one for the other.
    let keeps_apart = [MoveId::SPIN, MoveId::SLIDE, MoveId::SWING, MoveId::GRAPPLE];
    let is_deflected = tick.contacts.iter().any(|it| it.normal.dot(up) < libm::cos(slope))
        || !before.is_grounded && tick.contacts.len() > usize::from(after.is_grounded)
        || moves_of(tick).any(|id| !keeps_apart.contains(&id))
        || before.stance.up != up
        || after.carry != DVec3::ZERO;
    let whole = libm::hypot(level, rise.max(by_slope(level)) + gained);
    let most_level = (if is_deflected { whole } else { level }).max(by_move + current);
    let rise = match after.mode {
        // A line turns any speed downward, and may be paid out too.
        Mode::Swing => whole + tuning.grapple.reel_speed.max(tuning.swing.climb_speed),
        _ if is_deflected => whole,
        _ => rise,
    };
    [most_level, rise.max(by_move + current).max(by_slope(most_level)) + gained]
}

fn speed_within(piece: &Piece, bounds: &Aabb, dt: f64) -> f64 {
    let travel = |corner: DVec3| piece.body.carry(corner).distance(corner);
    let furthest = if piece.body.moved() { bounds.vertices().map(travel) } else { [0.0; 8] };
    furthest.into_iter().fold(0.0, f64::max) / dt + piece.body.surface.conveyor.length()
}

/// The speed of the fastest surface that may have moved the body.
fn surface_speed(tick: &Tick<'_>) -> f64 {
    let (hang, height) = (&tick.tuning.hang, tick.tuning.body.height);
    let arms =
        if moves_of(tick).next().is_some() { hang.reach + hang.above_head + height } else { 0.0 };
    let bounds = tick.bounds().loosened(NEAR + arms);
    let bases = [tick.before.base, tick.after.base].into_iter().flatten();
    let bases = bases.chain(tick.contacts.iter().filter(|it| !it.is_character).map(|it| it.body));
    let near = tick.geometry.near(bounds).chain(bases.filter_map(|id| tick.piece(id)));
    // A line's anchor may be anywhere.
    let swings = moves_of(tick).any(|id| id == MoveId::SWING || id == MoveId::GRAPPLE);
    let anchors = tick.geometry.movers().filter(|_| swings);
    (near.map(|piece| speed_within(piece, &bounds, tick.dt)))
        .chain(anchors.map(|piece| speed_within(piece, &piece.bounds.loosened(NEAR), tick.dt)))
        .fold(0.0, f64::max)
}

/// A dynamic body that strikes a character in the air shares its speed with it, and does not carry it.
fn blow_speed(tick: &Tick<'_>) -> f64 {
    let flew = !(tick.before.is_grounded && tick.after.is_grounded);
    let struck = tick.contacts.iter().filter(|it| !it.is_character && flew);
    let dynamic = struck
        .filter_map(|it| Some((tick.piece(it.body)?, it)))
        .filter(|it| it.0.body.mass.is_some());
    let closing = dynamic.map(|(piece, it)| (piece.body.carry(it.point) - it.point).dot(it.normal));
    closing.fold(0.0, f64::max) / tick.dt
}

fn check_carry(tick: &Tick<'_>) -> Result<(), Fault> {
    let (had, has) = (tick.before.carry.length(), tick.after.carry.length());
    // One who stands on another is carried by whatever carries that one.
    let was_on_head = tick.before.is_grounded && tick.before.base.is_none();
    let meets_another = tick.contacts.iter().any(|contact| contact.is_character);
    if has <= had + ROUNDING || was_on_head || meets_another {
        return Ok(());
    }
    // A rider of one surface may be pushed by another that comes the other way.
    let surface = surface_speed(tick);
    within(has, (had + surface).max(3.0 * surface))
}

/// No dynamic body is given more speed than it and the character had between them.
fn check_impulses(tick: &Tick<'_>) -> Result<(), Fault> {
    for first in tick.impulses {
        let Some(piece) = tick.piece(first.body) else { continue };
        let all = || tick.impulses.iter().filter(|other| other.body == first.body);
        let given = all().map(|it| it.impulse).sum::<DVec3>().length();
        let speed = given / piece.body.mass.unwrap_or(f64::INFINITY);

        let strives = tick.after.input.movement != DVec3::ZERO;
        let legs = if strives { running_speed(tick.tuning) } else { 0.0 };
        let by_move = moves_of(tick).map(|id| speed_of(id, tick.tuning)).fold(legs, f64::max);
        let own = tick.before.velocity().length().max(tick.after.velocity().length()).max(by_move);
        // Speeds on the ground are as seen from above.
        let own = own / if is_on_ground(tick) { libm::cos(steepest(tick.tuning)) } else { 1.0 };
        let places = all().map(|it| it.point).chain([piece.body.pose.position]);
        let theirs = speed_within(piece, &Aabb::from_points(places), tick.dt);
        let most = own + theirs + jump_speed(tick) + tick.falling() * tick.dt + PARTING;
        if speed > most + ROUNDING {
            return Err(Fault::Impulse { body: first.body, speed, most });
        }
    }
    Ok(())
}
