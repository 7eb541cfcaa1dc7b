//! Seats: walked up to, turned at, sat on and got up from.
//!
//! A seated body is a short one on top of the seat, so it collides throughout.

use glam::{DVec3, Vec3};
use traceur_kernel::math::{approach, direction, flatten, smoothstep};
use traceur_kernel::{
    Activity, Block, BodyId, Button, Motor, Move, MoveId, Pose, Reason, Refusal, SKIN, Spec,
    Target, Thing, When, memory,
};

use super::seat::{front, next_corner, place_by, place_on, seated_height};
use super::{find, on_use};
use crate::moves::holding::draw_toward;
use crate::moves::settle::closing_speed;

/// The body is at a place within this many metres, and starts to turn within the second.
const ARRIVED: f64 = 0.015;
const NEARLY: f64 = 0.3;
/// It gives up after this many seconds of being held up on the way, or the second of walking in all.
const PATIENCE: f64 = 0.5;
const LONGEST_WALK: f64 = 10.0;
/// One who makes less than this share of a step is held up.
const HELD_UP: f64 = 0.2;
/// The share of sitting down in which the body's lowest point rises to the seat. It goes back in the rest.
const RISING: f64 = 0.35;
/// A free part of a bench is looked for every so many radii, this often each way.
const SHIFT: f64 = 0.25;
const MOST_SHIFTS: u32 = 32;
/// A body that is this many radii from its way has met something.
const BLOCKED: f64 = 0.5;

stored_dials! {
    /// Seats.
    pub struct SitTuning in "sit" for MoveId::SIT {
        /// How far from the body's surface a seat is made for.
        reach: f64 = 1.2, 0.0..=10.0, "m";
        /// The highest seat.
        max_height: f64 = 0.9, 0.0..=10.0, "m";
        /// The speed of the walk up to it.
        speed: f64 = 2.0, 0.5..=50.0, "m/s";
        /// How long sitting down and getting up each take.
        duration: f64 = 0.6, 0.05..=10.0, "s";
        /// The body's height above the seat, as a share of its standing height.
        height_share: f64 = 0.55, 0.1..=1.0, "";
    }
}

memory! {
    #[derive(Clone, Copy, PartialEq)]
    enum Stage { Walking, Sitting, Rising }
}

memory! {
    /// Its places are in the seat's own space.
    #[derive(Clone, Copy)]
    struct Visit {
        stage: Stage,
        seat: BodyId,
        middle: Vec3,
        half: Vec3,
        on: DVec3,
        by: DVec3,
        /// From 0 when it stands to 1 when it sits.
        sunk: f64,
        /// The seconds for which the walk has been held up.
        held_up: f64,
    }
}

pub(crate) struct Sit;

/// Where the body would sit, and where it would stand first.
fn plan(motor: &mut Motor<'_>, thing: &Thing) -> Result<[DVec3; 2], Refusal> {
    if !thing.has_room {
        return Err(Reason::Occupied.into());
    }
    if !motor.is_grounded() {
        return Err(Reason::Airborne.into());
    }
    let (on, most) = (place_on(motor, &thing.block)?, motor.dials::<SitTuning>().max_height);
    if motor.height_of(on) > most + SKIN {
        return Err(Refusal::new(Reason::TooTall, motor.height_of(on), most));
    }
    Ok([on, place_by(motor, &thing.block, on, motor.position())?])
}

fn begin(motor: &mut Motor<'_>, thing: &Thing) -> Result<(), Refusal> {
    let middle = thing.bounds.center();
    let [on, by] = plan(motor, thing)?.map(|place| thing.block.pose.to_local(place) + middle);
    let (middle, half) = (middle.as_vec3(), thing.block.half.as_vec3());
    motor.begin(
        MoveId::SIT,
        &Visit {
            stage: Stage::Walking,
            seat: thing.body,
            middle,
            half,
            on,
            by,
            sunk: 0.0,
            held_up: 0.0,
        },
    )?;
    motor.occupy(thing.body);
    Ok(())
}

impl Visit {
    fn block(&self, pose: &Pose) -> Block {
        Block { pose: pose.then(&Pose::at(self.middle.as_dvec3())), half: self.half.as_dvec3() }
    }

    /// Plays a tick, and gives whether the visit goes on.
    fn go_on(&mut self, motor: &mut Motor<'_>) -> Result<bool, Reason> {
        let pose = motor.space().body(self.seat).ok_or(Reason::BodyGone)?.pose;
        let front = front(motor, &self.block(&pose))?;
        let is_leaving = motor.pressed(Button::Use) && motor.elapsed() > 0.0 || motor.wants_jump();
        match self.stage {
            Stage::Walking if is_leaving => return Ok(false),
            Stage::Walking => {
                return self
                    .move_up(motor, &pose)
                    .and_then(|()| self.walk(motor, &pose, front))
                    .map(|()| true);
            }
            Stage::Sitting if is_leaving => {
                motor.spend_jump();
                match place_by(
                    motor,
                    &self.block(&pose),
                    pose.to_world(self.on),
                    pose.to_world(self.by),
                ) {
                    Ok(by) => {
                        // Part of the way down, it goes back as it came.
                        self.by = if self.sunk < 1.0 { self.by } else { pose.to_local(by) };
                        self.stage = Stage::Rising;
                    }
                    Err(_) if motor.resize(motor.tuning().body.height) => return Ok(false),
                    Err(refusal) => motor.refuse(MoveId::SIT, refusal),
                }
            }
            _ => {}
        }
        motor.face(front);
        self.sink(motor, &pose)
    }

    fn walk(&mut self, motor: &mut Motor<'_>, pose: &Pose, front: DVec3) -> Result<(), Reason> {
        let (start, up, dt, goal) =
            (motor.position(), motor.up(), motor.dt(), pose.to_world(self.by));
        let left = flatten(goal - start, up).length();
        if !motor.is_grounded() {
            return Err(Reason::Airborne);
        }
        if self.held_up > PATIENCE || motor.elapsed() > LONGEST_WALK {
            return Err(Reason::Blocked);
        }
        let leg = flatten(next_corner(motor, &self.block(pose), goal) - start, up);
        let acceleration = motor.tuning().walk.acceleration;
        let speed = motor.dials::<SitTuning>().speed.min(closing_speed(
            leg.length().max(left),
            0.5 * acceleration,
            dt,
        ));
        let velocity = approach(
            flatten(motor.velocity(), up),
            direction(leg).unwrap_or_default() * speed,
            acceleration * dt,
        );
        let (motion, belt) =
            ((velocity * dt).clamp_length_max(leg.length().max(ARRIVED)), motor.board_conveyor());
        motor.set_velocity(velocity);
        motor.walk(motion + belt * dt);
        motor.face(if left < NEARLY { front } else { leg });
        let is_held_up =
            left > ARRIVED && motor.position().distance(start) <= HELD_UP * motion.length();
        self.held_up = if is_held_up { self.held_up + dt } else { 0.0 };
        if left <= ARRIVED && motor.state().facing() == motor.state().heading() {
            (self.stage, self.by) = (Stage::Sitting, pose.to_local(motor.position()));
            motor.hold(self.seat);
            motor.set_velocity(DVec3::ZERO);
        }
        Ok(())
    }

    /// Takes the nearest part of a bench that nobody else is on.
    fn move_up(&mut self, motor: &mut Motor<'_>, pose: &Pose) -> Result<(), Reason> {
        let (radius, height) = (motor.tuning().body.radius, seated_height(motor));
        let (middle, most) =
            (f64::from(self.middle.x), (f64::from(self.half.x) - radius).max(0.0) + SKIN);
        let shifts = (0..=MOST_SHIFTS)
            .flat_map(|count| [1.0, -1.0].map(|side| side * f64::from(count) * SHIFT * radius));
        let (on, by) = (self.on, self.by);
        let shift = motor.among_neighbours(|motor| {
            motor.rehearse_as(radius + 2.0 * SKIN, height, |motor| {
                shifts.filter(|shift| (on.x + shift - middle).abs() <= most).find(|&shift| {
                    let [on, by] = [on, by.with_y(on.y)].map(|place| {
                        pose.to_world(place + DVec3::X * shift) + motor.up() * (4.0 * SKIN)
                    });
                    let (body, way) = (motor.body_at(by), on - by);
                    motor.space().sweep(body, way).is_none_or(|hit| !hit.is_character)
                })
            })
        });
        let shift = DVec3::X * shift.ok_or(Reason::Occupied)?;
        (self.on, self.by) = (on + shift, by + shift);
        Ok(())
    }

    /// Sits down or gets up by a tick's worth.
    fn sink(&mut self, motor: &mut Motor<'_>, pose: &Pose) -> Result<bool, Reason> {
        let (up, dt) = (motor.up(), motor.dt());
        let step = dt / motor.dials::<SitTuning>().duration;
        let before = self.sunk;
        self.sunk = if self.stage == Stage::Rising {
            (before - step).max(0.0)
        } else {
            (before + step).min(1.0)
        };
        let (by, on) = (pose.to_world(self.by), pose.to_world(self.on));
        let rise = (on - by).dot(up);
        let place = |sunk: f64| {
            let [risen, back] = [sunk / RISING, (sunk - RISING) / (1.0 - RISING)]
                .map(|it| smoothstep(it.clamp(0.0, 1.0)));
            by + up * (rise * risen) + flatten(on - by, up) * back
        };
        let standing = motor.tuning().body.height;
        let head = standing + (rise + seated_height(motor) - standing) * smoothstep(self.sunk);
        let height = (head - (place(self.sunk) - by).dot(up)).min(standing);
        motor.resize(height.min(motor.height()));
        // By way of the corner, which a long tick would otherwise cut.
        for sunk in [RISING.min(before.max(self.sunk)).max(before.min(self.sunk)), self.sunk] {
            draw_toward(motor, place(sunk), f64::INFINITY);
        }
        motor.resize(height);
        motor.set_velocity((place(self.sunk) - place(before)) / dt);
        if motor.position().distance(place(self.sunk)) > BLOCKED * motor.tuning().body.radius {
            return Err(Reason::Blocked);
        }
        Ok(self.stage != Stage::Rising || self.sunk > 0.0)
    }
}

impl Move for Sit {
    fn id(&self) -> MoveId {
        MoveId::SIT
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .dials::<SitTuning>()
            .memory::<Visit>()
            .asked_when([When::Pressed])
            .needs_hands()
            .passive()
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let thing = find(motor, MoveId::SIT)?;
        let [on, _] = plan(motor, &thing)?;
        Ok(Target::new(motor, on, front(motor, &thing.block)?))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        on_use(motor, MoveId::SIT, begin);
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let mut visit: Visit = motor.memory();
        let outcome = visit.go_on(motor);
        if outcome == Ok(true) {
            return motor.remember(&visit);
        }
        if visit.stage != Stage::Walking {
            motor.set_velocity(DVec3::ZERO);
            motor.stand(2.0 * SKIN);
        }
        match outcome {
            Err(reason) => motor.interrupt(reason),
            Ok(_) => motor.end(),
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let (visit, duration) = (motor.memory::<Visit>(), motor.dials::<SitTuning>().duration);
        let (clip, done) = match visit.stage {
            Stage::Walking => ("walk", None),
            Stage::Sitting if visit.sunk < 1.0 => ("sit_down", Some(visit.sunk)),
            Stage::Sitting => ("sit", None),
            Stage::Rising => ("stand_up", Some(1.0 - visit.sunk)),
        };
        let mut activity = Activity::new(clip, motor);
        if let Some(done) = done {
            (activity.time, activity.duration) = (done * duration, Some(duration));
        }
        if let Some(pose) = motor.space().body(visit.seat).map(|seat| seat.pose) {
            activity.target =
                Some(Target::new(motor, pose.to_world(visit.on), pose.rotation * DVec3::Z));
            activity.obstacle_height = (pose.rotation * (visit.on - visit.by)).dot(motor.up());
        }
        activity
    }
}
