//! Loads: picked up, carried, put down and thrown, or dragged if they are heavy.

use glam::DVec3;
use traceur_kernel::math::{direction, heading};
use traceur_kernel::{
    Activity, Block, BodyId, Button, Event, Handling, Modifier, Motor, Move, MoveId, Pose, Reason,
    Refusal, Role, SKIN, Spec, Target, Thing, When,
};

use super::grip::{Grip, Stage};
use super::{CHEST, find, on_use, target};

/// The key of the modifier by which the body passes through its own load.
const KEY: &str = "traceur.carry";
/// A load is in its place within this many metres.
const ARRIVED: f64 = 0.02;
/// It slips from the hands after this many seconds further than `STRETCH` from its place, in body heights.
const PATIENCE: f32 = 1.0;
const STRETCH: f64 = 0.25;
/// A throw with no look rises by this much for each metre ahead.
const LOB: f64 = 0.4;

stored_dials! {
    /// Loads.
    pub struct CarryTuning in "carry" for MoveId::CARRY {
        /// How far from the body's surface a load is picked up.
        reach: f64 = 0.8, 0.0..=5.0, "m";
        /// The heaviest load that is carried.
        max_mass: f64 = 50.0, 0.0..=1e6, "kg";
        /// The share of its speed that a character has with that, and of `throw_speed`. Lighter loads slow it in proportion.
        laden_share: f64 = 0.4, 0.01..=1.0, "";
        /// How fast a load is lifted and lowered.
        lift_speed: f64 = 2.0, 0.5..=50.0, "m/s";
        /// The speed that a throw adds to a load that weighs nothing.
        throw_speed: f64 = 7.0, 0.0..=100.0, "m/s";
        /// The heaviest load that is dragged.
        max_drag_mass: f64 = 300.0, 0.0..=1e6, "kg";
        /// The top speed while dragging.
        drag_speed: f64 = 1.0, 0.0..=50.0, "m/s";
    }
}

pub(crate) struct Carry;

/// The share of its speed that a load of this mass leaves.
fn share(dials: &CarryTuning, mass: f64) -> f64 {
    if mass > 0.0 {
        1.0 - (1.0 - dials.laden_share) * (mass / dials.max_mass).min(1.0)
    } else {
        1.0
    }
}

/// How a load would be taken.
fn check(motor: &Motor<'_>, thing: &Thing) -> Result<Stage, Refusal> {
    let dials = motor.dials::<CarryTuning>();
    let most = dials.max_mass.max(dials.max_drag_mass);
    if thing.mass > most {
        Err(Refusal::new(Reason::TooHeavy, thing.mass, most))
    } else if !thing.has_room {
        Err(Reason::Occupied.into())
    } else if !motor.is_grounded() {
        Err(Reason::Airborne.into())
    } else {
        Ok(if thing.mass > dials.max_mass { Stage::Dragging } else { Stage::Lifting })
    }
}

fn pick_up(motor: &mut Motor<'_>, thing: &Thing) -> Result<(), Refusal> {
    let grip = Grip::on(motor, thing, check(motor, thing)?);
    motor.attempt(|motor| {
        motor.modify(KEY, Modifier::ignore(thing.body)).or(Err(Reason::Busy))?;
        motor.keep_side(MoveId::CARRY, thing.body, &grip)
    })?;
    motor.face(thing.block.pose.position - motor.position());
    motor.emit(Event::move_started(MoveId::CARRY, motor.state().velocity().length()));
    Ok(())
}

fn let_go(motor: &mut Motor<'_>, why: Option<Reason>) {
    why.into_iter().for_each(|reason| motor.emit(Event::interrupted(MoveId::CARRY, reason)));
    motor.emit(Event::move_ended(MoveId::CARRY));
    motor.remove(KEY);
    motor.end_side(MoveId::CARRY);
}

/// The load's mass, or why it cannot be kept.
fn weigh(motor: &mut Motor<'_>, body: BodyId) -> Result<f64, Reason> {
    let load =
        motor.space().body(body).filter(|it| it.role == Role::Load).ok_or(Reason::BodyGone)?;
    if motor.events().contains(&Event::Teleported) {
        Err(Reason::Teleported)
    } else if motor.state().active_move() == Some(MoveId::SWIM) {
        Err(Reason::Busy)
    } else if !motor.is_on(MoveId::CARRY) {
        Err(motor.available(MoveId::CARRY).err().map_or(Reason::Disabled, |it| it.reason))
    } else {
        Ok(load.mass.unwrap_or(0.0))
    }
}

/// Refuses to let go of a load that has been pressed into the body.
fn check_room(motor: &Motor<'_>, block: &Block) -> Result<(), Refusal> {
    let gap = block.gap_to(&motor.body_at(motor.position()));
    if gap < -SKIN { Err(Refusal::new(Reason::NoRoom, gap, 0.0)) } else { Ok(()) }
}

fn throw(motor: &Motor<'_>, mass: f64) -> DVec3 {
    let (dials, lob) = (motor.dials::<CarryTuning>(), motor.state().facing() + motor.up() * LOB);
    direction(motor.input().look).unwrap_or(lob.normalize())
        * (dials.throw_speed * share(dials, mass))
}

/// Plays the load's tick, and gives whether it is still held.
fn go_on(motor: &mut Motor<'_>, body: BodyId, mut grip: Grip) -> Result<bool, Reason> {
    let mass = weigh(motor, body)?;
    let is_new =
        motor.events().iter().any(|it| matches!(it, Event::MoveStarted { id: MoveId::CARRY, .. }));
    // It lies where it is for the first tick, in which it still blocks the body.
    if is_new {
        let pose = motor.space().body(body).ok_or(Reason::BodyGone)?.pose;
        grip.rebase(motor.position(), &pose);
        return Ok(motor.keep_side(MoveId::CARRY, body, &grip).is_ok());
    }
    let taken = grip.take_along(motor, body).ok_or(Reason::Blocked)?;
    let (stretch, is_dragged) =
        (STRETCH * motor.tuning().body.height, grip.stage == Stage::Dragging);
    let is_strained = taken.stretch > stretch || grip.stage == Stage::Lowering;
    grip.strain = if is_strained { grip.strain + motor.dt() as f32 } else { 0.0 };
    let is_late = grip.strain > PATIENCE;
    let is_torn = taken.block.gap_to(&motor.body_at(motor.position()))
        > motor.dials::<CarryTuning>().reach + stretch;
    let is_down =
        grip.stage == Stage::Lowering && (taken.has_landed || taken.short <= ARRIVED || is_late);
    let throws = motor.pressed(Button::Grab) && !is_dragged;
    let mut velocity = if is_down || is_dragged { motor.carry() } else { motor.state().velocity() };
    let mut is_held = !is_down;
    if throws || motor.pressed(Button::Use) {
        match (check_room(motor, &taken.block), grip.stage) {
            (Err(refusal), _) => motor.refuse(MoveId::CARRY, refusal),
            _ if throws => (velocity, is_held) = (velocity + throw(motor, mass), false),
            (_, Stage::Dragging) => is_held = false,
            (_, Stage::Lowering) => {}
            _ => (grip.stage, grip.strain) = (Stage::Lowering, 0.0),
        }
    } else if grip.stage == Stage::Lifting
        && (taken.short <= ARRIVED
            || taken.has_landed
                && motor.height_of(taken.block.pose.position) > CHEST * motor.height())
    {
        grip.stage = Stage::Holding;
    }
    let pose = taken.block.pose.then(&Pose::at(-grip.middle.as_dvec3()));
    motor.handle(Handling::Hold { body, pose, velocity });
    if is_held && (is_late || is_torn) {
        return Err(Reason::Blocked);
    }
    Ok(is_held
        && motor.modify(KEY, Modifier::ignore(body)).is_ok()
        && motor.keep_side(MoveId::CARRY, body, &grip).is_ok())
}

impl Move for Carry {
    fn id(&self) -> MoveId {
        MoveId::CARRY
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .dials::<CarryTuning>()
            .memory::<Grip>()
            .asked_when([When::Pressed])
            .fills_hands()
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let thing = find(motor, MoveId::CARRY)?;
        check(motor, &thing).map(|_| target(motor, &thing))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        on_use(motor, MoveId::CARRY, pick_up);
    }

    /// It is never the move under way.
    fn tick(&self, motor: &mut Motor<'_>) {
        motor.end();
    }

    fn lead(&self, motor: &mut Motor<'_>) {
        let Some((body, grip)) = motor.side::<Grip>(MoveId::CARRY) else { return };
        let (dials, mass) = (motor.dials::<CarryTuning>(), weigh(motor, body).unwrap_or(0.0));
        let top = motor.tuning().walk.top_speed(motor.holds(Button::Sprint));
        motor.scale_pace(match grip.stage {
            Stage::Dragging if top > dials.drag_speed => dials.drag_speed / top,
            Stage::Dragging => 1.0,
            _ => share(dials, mass),
        });
    }

    fn follow(&self, motor: &mut Motor<'_>) {
        let Some((body, grip)) = motor.side(MoveId::CARRY) else { return };
        let outcome = go_on(motor, body, grip);
        if outcome != Ok(true) {
            let_go(motor, outcome.err());
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let Some((_, grip)) = motor.side::<Grip>(MoveId::CARRY) else {
            return Activity::new("carry", motor);
        };
        let clip = match grip.stage {
            Stage::Lifting => "lift",
            Stage::Holding => "carry",
            Stage::Lowering => "put_down",
            Stage::Dragging => "drag",
        };
        let (block, up, mut activity) =
            (grip.block(motor.position()), motor.up(), Activity::new(clip, motor));
        let ahead =
            heading(block.pose.position - motor.position(), up).unwrap_or(motor.state().facing());
        // Each hand is where the load is nearest to a point beside it, as near the chest's height as may be.
        let depth = (0.5 * block.reach(ahead)).min(motor.tuning().body.radius * 0.5);
        let near = block.pose.position + ahead * (depth - block.reach(ahead));
        let beside = near
            + up * (CHEST * motor.height() - motor.height_of(near))
                .min(0.6 * block.reach(up))
                .max(-0.6 * block.reach(up));
        let (right, arms) = (ahead.cross(up), 1.5 * motor.tuning().body.radius);
        activity.hands = [-right, right].map(|out| {
            let point = if block.reach(out) <= arms {
                beside + out * arms
            } else {
                beside + out * (0.5 * arms) - ahead * arms
            };
            let held = block.nearest(point);
            Some(Target::new(motor, held, (point - held).normalize_or(out)))
        });
        activity.target = Some(Target::new(motor, block.pose.position, -ahead));
        activity
    }
}
