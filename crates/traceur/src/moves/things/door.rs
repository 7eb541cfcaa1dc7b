//! Doors: pushed open ahead of whoever walks into them.
//!
//! A door stays solid throughout. The host is asked to swing it clear of where the body is about to be, and does
//! so as far as there is room, so a door that cannot open is simply a wall. One that hangs in a physics engine is
//! pushed ahead with impulses instead.

use glam::{DVec2, DVec3, Vec3Swizzles};
use traceur_kernel::math::{direction, flatten, pieces};
use traceur_kernel::{
    Activity, BodyId, Button, Event, Filter, Handling, Motor, Move, MoveId, Reason, Refusal, Role,
    SKIN, Spec, Target, Thing, When, memory,
};

use super::{find, grip, on_use, target};

/// The gap that the leaf leaves the body, in metres.
const CLEARANCE: f64 = 0.03;
/// The door is clear for this many ticks' travel: this one's is made before it moves.
const TICKS_AHEAD: f64 = 2.0;
/// The most places on the way ahead that it is swung clear of.
const MAX_PLACES: u32 = 64;
/// How far `use` opens it, and the most that a push asks for, in degrees.
const OPEN: f64 = 90.0;
/// A body on a hinge is a door if it is thinner than this share of its height.
const THIN: f64 = 0.25;
/// Such a door is sped up to this many times the body's speed as they touch, and to less while it is further off.
const LEAD: f64 = 1.5;
/// One who has pushed for this many seconds and got nowhere is told that the door is blocked.
const PATIENCE: f32 = 0.25;
/// Slower than this, in m/s, a pusher is getting nowhere.
const STALLED: f64 = 0.02;
/// The hand stays on a door for this many seconds after the last push, so that one passage is one move.
const LINGER: f32 = 0.15;
/// The hand is at this share of the body's height.
const PUSHED_AT: f64 = 0.7;
/// The hand is between these shares of the leaf's width from the hinge.
const HANDLE: [f64; 2] = [0.35, 0.92];

stored_dials! {
    /// Doors.
    pub struct DoorTuning in "door" for MoveId::DOOR {
        /// How far ahead of the body a door gives way.
        reach: f64 = 0.25, 0.0..=5.0, "m";
        /// How far from the body's surface `use` opens one.
        use_reach: f64 = 0.8, 0.0..=5.0, "m";
        /// How fast `use` swings it.
        speed: f64 = 200.0, 1.0..=1e5, "°/s";
    }
}

memory! {
    #[derive(Clone, Copy, Default)]
    struct Push {
        /// The degrees that a press of `use` has yet to swing it by.
        owed: f32,
        /// The seconds since the last push, and those for which it has got nowhere.
        idle: f32,
        stalled: f32,
        is_refused: bool,
    }
}

pub(crate) struct Door;

fn is_door(thing: &Thing) -> bool {
    matches!(thing.role, Role::Door { .. })
}

fn permit(thing: &Thing) -> Result<(), Refusal> {
    if thing.role == (Role::Door { locked: true }) {
        Err(Reason::Locked.into())
    } else {
        thing.surface.permit(MoveId::DOOR)
    }
}

/// A point as seen from above the hinge: along the leaf, and out of its +Z side.
fn from_hinge(thing: &Thing, point: DVec3) -> DVec2 {
    thing.block.pose.to_local(point).xz() + DVec2::X * thing.block.half.x
}

/// 1 if the body is on the door's +Z side, from where it swings anticlockwise, and otherwise -1.
fn side_of(motor: &Motor<'_>, thing: &Thing) -> f64 {
    if from_hinge(thing, motor.position()).y < 0.0 { -1.0 } else { 1.0 }
}

/// How far a leaf must turn, in radians, to clear a circle whose centre is `along` it and `beyond` it.
fn to_clear(width: f64, [along, beyond]: [f64; 2], radius: f64) -> f64 {
    let distance = libm::hypot(along, beyond);
    if distance >= width + radius || along <= 0.0 {
        return 0.0;
    }
    let margin = if distance * distance - radius * radius <= width * width {
        libm::asin((radius / distance).min(1.0))
    } else {
        // Its free edge is what touches.
        libm::acos(
            ((width * width + distance * distance - radius * radius) / (2.0 * width * distance))
                .min(1.0),
        )
    };
    libm::atan2(beyond, along) + margin
}

/// The level way that the body, its arms and its load are about to go, and half their width.
fn way_ahead(motor: &Motor<'_>) -> Option<(DVec3, f64)> {
    let gain = motor.wish() * (motor.tuning().walk.acceleration * motor.dt());
    let velocity = flatten(motor.velocity(), motor.up()) + gain;
    let (way, [depth, half_width]) = (direction(velocity)?, grip::overhang(motor));
    let reach = motor.dials::<DoorTuning>().reach.max(depth);
    Some((
        velocity * (TICKS_AHEAD * motor.dt()) + way * reach,
        half_width.max(motor.tuning().body.radius),
    ))
}

/// Asks for a door to be swung out of the way, and gives whether it is in the way.
fn push(motor: &mut Motor<'_>, thing: &Thing, way: DVec3, radius: f64) -> bool {
    let (feet, half, side) = (motor.position(), thing.block.half, side_of(motor, thing));
    let mut body = motor.body_at(feet);
    body.radius = radius;

    let is_met = thing.block.gap_to(&body) < 0.0
        || motor.space().sweep_only(Filter::Only(thing.body), body.grown(CLEARANCE), way).is_some();
    if !is_met || motor.state().base() == Some(thing.body) {
        return false;
    }
    let count = pieces(way.length(), 0.25 * radius, MAX_PLACES);
    // A long body is a row of circles, and each holds the corners of a box.
    let (facing, outline) = (motor.state().facing(), motor.limits().outline);
    let (stretch, radius) =
        (motor.tuning().body.stretch(), radius.max(outline.span() - motor.tuning().body.stretch()));
    let row = (stretch / (0.5 * radius)).ceil() as i32;
    let circles =
        (-row..=row).map(|at| feet + facing * (stretch * f64::from(at) / f64::from(row.max(1))));
    let places = circles.flat_map(|from| {
        (1..=count).map(move |place| from + way * (f64::from(place) / f64::from(count)))
    });
    let turns = places.map(|place| {
        let at = from_hinge(thing, place);
        to_clear(2.0 * half.x, [at.x, -side * at.y], radius + half.z + CLEARANCE)
    });
    let degrees = turns.fold(0.0, f64::max).to_degrees().min(OPEN);
    if degrees > 0.0 && permit(thing).is_ok() {
        motor.handle(Handling::Swing {
            body: thing.body,
            leaf: thing.bounds,
            degrees: side * degrees,
        });
    }
    degrees > 0.0
}

/// Keeps a door whose hinge is an engine's as fast as the body that comes at it, and gives whether it is in the way.
fn shove(motor: &mut Motor<'_>, thing: &Thing, way: DVec3) -> bool {
    let (body, block) = (motor.body_at(motor.position()), thing.block);
    let Some(hit) = motor.space().sweep_only(Filter::Only(thing.body), body.grown(SKIN), way)
    else {
        return false;
    };
    // A seesaw and a roundabout have hinges too.

    let is_leaf = block.half.min_element() < THIN * block.reach(motor.up());
    if !is_leaf || motor.is_walkable(hit.normal) || motor.state().base() == Some(thing.body) {
        return false;
    }
    if permit(thing).is_ok() {
        let speed =
            motor.velocity() + motor.wish() * (motor.tuning().walk.acceleration * motor.dt());
        motor.shove(&hit, -speed.dot(hit.normal) * (LEAD - hit.fraction).max(0.0));
    }
    true
}

/// Takes note of a push, and reports the first.
fn lay_hand(motor: &mut Motor<'_>, thing: &Thing, owed: Option<f32>) -> Result<(), Refusal> {
    let known = motor.side::<Push>(MoveId::DOOR);
    // Of a pair of doors, the hand keeps to one.
    if known.is_some_and(|(body, it)| body != thing.body && it.idle == 0.0) {
        return Ok(());
    }
    let same = known.filter(|it| it.0 == thing.body).map(|it| it.1);
    if same.is_none() {
        take_hand_off(motor);
    }
    let (old, verdict) = (same.unwrap_or_default(), permit(thing));
    let owed = owed.filter(|_| verdict.is_ok()).unwrap_or(old.owed);
    motor.keep_side(
        MoveId::DOOR,
        thing.body,
        &Push { owed, idle: 0.0, is_refused: verdict.is_err(), ..old },
    )?;
    let was_opening = same.is_some_and(|it| !it.is_refused);
    match verdict {
        Ok(()) if !was_opening => {
            motor.emit(Event::move_started(MoveId::DOOR, motor.state().velocity().length()))
        }
        Err(_) if was_opening => motor.emit(Event::move_ended(MoveId::DOOR)),
        _ => {}
    }
    verdict.or_else(|refusal| {
        if old.is_refused && !motor.pressed(Button::Use) { Ok(()) } else { Err(refusal) }
    })
}

fn take_hand_off(motor: &mut Motor<'_>) {
    if let Some((_, push)) = motor.side::<Push>(MoveId::DOOR) {
        motor.end_side(MoveId::DOOR);
        if !push.is_refused {
            motor.emit(Event::move_ended(MoveId::DOOR));
        }
    }
}

fn door_by_id(motor: &mut Motor<'_>, id: BodyId) -> Option<Thing> {
    let reach = motor.dials::<DoorTuning>().use_reach + motor.height();
    motor.find_thing(motor.body_at(motor.position()).bounds().grown(reach), |it| {
        (it.body == id && is_door(it)).then_some(())
    })
}

#[inline(never)]
fn push_all(motor: &mut Motor<'_>) {
    let Some((way, radius)) = way_ahead(motor).filter(|_| motor.available(MoveId::DOOR).is_ok())
    else {
        return;
    };
    let [from, to] = [DVec3::ZERO, way].map(|by| motor.body_at(motor.position() + by).bounds());
    let near = from.union(to).grown(radius - motor.tuning().body.radius + CLEARANCE);
    let (mut last, kept) = (None, motor.side::<Push>(MoveId::DOOR).map(|it| it.0));
    // The one that it has its hand on comes first.
    let rank = |thing: &Thing| (Some(thing.body) != kept, thing.body);
    while let Some(thing) =
        motor.find_thing(near, |it| Some(rank(it)).filter(|&rank| is_door(it) && Some(rank) > last))
    {
        last = Some(rank(&thing));
        let is_in_way = if motor.has_hinged_doors() && thing.mass > 0.0 {
            shove(motor, &thing, way)
        } else {
            push(motor, &thing, way, radius)
        };
        if is_in_way && let Err(refusal) = lay_hand(motor, &thing, None) {
            motor.refuse(MoveId::DOOR, refusal);
        }
    }
}

impl Move for Door {
    fn id(&self) -> MoveId {
        MoveId::DOOR
    }

    fn spec(&self) -> Spec {
        Spec::default().last().asked_when([When::HasThings]).dials::<DoorTuning>().memory::<Push>()
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active.is_own()
            || matches!(active, MoveId::SLIDE | MoveId::SPIN | MoveId::SWIM | MoveId::WALL_RUN)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let thing = find(motor, MoveId::DOOR)?;
        permit(&thing).map(|()| target(motor, &thing))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.moves_things() {
            on_use(motor, MoveId::DOOR, |motor, thing| {
                lay_hand(motor, thing, Some((side_of(motor, thing) * OPEN) as f32))
            });
            push_all(motor);
        } else if motor.has_hinged_doors() {
            push_all(motor);
        }
    }

    /// It is never the move under way.
    fn tick(&self, motor: &mut Motor<'_>) {
        motor.end();
    }

    fn lead(&self, motor: &mut Motor<'_>) {
        let Some((body, mut push)) = motor.side::<Push>(MoveId::DOOR) else { return };
        push.idle += motor.dt() as f32;
        _ = motor.keep_side(MoveId::DOOR, body, &push);
    }

    fn follow(&self, motor: &mut Motor<'_>) {
        let Some((body, mut push)) = motor.side::<Push>(MoveId::DOOR) else { return };
        let dt = motor.dt();
        let is_stalled = push.idle == 0.0
            && !push.is_refused
            && motor.velocity().length() < STALLED
            && motor.contacts().iter().any(|it| it.body == body && !it.is_character);
        let before = std::mem::take(&mut push.stalled);
        if is_stalled {
            push.stalled = before + dt as f32;
        }
        if before < PATIENCE && push.stalled >= PATIENCE {
            motor.refuse(MoveId::DOOR, Reason::Blocked.into());
        }
        let owed = std::mem::take(&mut push.owed);
        if owed != 0.0
            && let Some(thing) = door_by_id(motor, body).filter(|it| permit(it).is_ok())
        {
            let most = (motor.dials::<DoorTuning>().speed * dt) as f32;
            let degrees = owed.min(most).max(-most);
            motor.handle(Handling::Swing { body, leaf: thing.bounds, degrees: degrees.into() });
            (push.owed, push.idle) = (owed - degrees, 0.0);
        }
        if push.idle < LINGER && motor.is_on(MoveId::DOOR) {
            _ = motor.keep_side(MoveId::DOOR, body, &push);
        } else {
            take_hand_off(motor);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let mut activity = Activity::new("door", motor);
        let Some(thing) =
            motor.side::<Push>(MoveId::DOOR).and_then(|(body, _)| door_by_id(motor, body))
        else {
            return activity;
        };
        let (block, side, facing) = (thing.block, side_of(motor, &thing), motor.state().facing());
        let ahead = block.pose.to_local(
            motor.position()
                + motor.up() * (PUSHED_AT * motor.height())
                + facing * (motor.tuning().body.radius + motor.tuning().body.stretch()),
        );
        let [least, most] = HANDLE.map(|share| (2.0 * share - 1.0) * block.half.x);
        let on_leaf = DVec3::new(
            ahead.x.max(least).min(most),
            ahead.y.min(block.half.y).max(-block.half.y),
            side * block.half.z,
        );
        let hand =
            Target::new(motor, block.pose.to_world(on_leaf), block.pose.rotation * DVec3::Z * side);
        // The hand on the hinge's side, which the leaf swings toward.
        let is_right = (block.pose.to_world(DVec3::NEG_X * block.half.x) - motor.position())
            .dot(facing.cross(motor.up()))
            > 0.0;
        (activity.target, activity.hands[usize::from(is_right)]) = (Some(hand), Some(hand));
        activity
    }
}
