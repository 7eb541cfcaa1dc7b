//! Running along a wall or up it, and the wall jump.

use glam::{DVec2, DVec3, Vec3};
use traceur_kernel::math::{
    cos_degrees, degrees_between, direction, flatten, heading, pieces, sin_degrees,
};
use traceur_kernel::{
    Activity, Button, Motor, Move, MoveId, Reason, Refusal, SKIN, Spec, Target, Wall, When, Window,
    ball, memory,
};

use super::holding::{MOSTLY, axes, top_out};
use super::jump::{is_same_wall, jump_off, launch_speed, touch_wall};
use super::momentum::{boosted, is_unwilling};
use super::settle::PULL;
use super::shared_dials::{ClimbTuning, MantleTuning};
use super::wall::{DRAWING_AWAY, touch_whole};

/// How far the held direction reaches for a wall, and how far a run follows one that falls away, in metres.
const REACH: f64 = 0.1;

/// The share of `wall_run.entry_speed` that is enough after a run on another wall.
const CHAINED: f64 = 0.5;

/// The share of its speed along the wall that a run up it keeps.
const KEPT_GOING_UP: f64 = 0.3;

/// How much further a wall may lean to stay on than to start on, in degrees.
const STAYING: f64 = 5.0;

/// A touch within this of the wall's normal (the cosine of 50°) is with a flaw in it, not with another wall.
const FLAW: f64 = 0.64;

/// How far the body closes in on a wall that falls away, for each metre that it runs.
const CLOSING: f64 = 0.09;

/// The run takes up a change in the wall's direction over this many radii of the body, or as the legs allow.
const TURNING: f64 = 0.7;

/// The most that they turn it, in m/s². With their push, that keeps within the law of flow.
const SWERVING: f64 = 0.6 * PULL;

/// The most pieces that a tick's run is cut into.
const MAX_STRIDES: u32 = 32;

stored_dials! {
    /// Running along and up walls.
    pub struct WallRunTuning in "wall_run" for MoveId::WALL_RUN {
        /// The least level speed before contact. Half of it is enough from another wall.
        entry_speed: f64 = 6.25, 0.0..=1000.0, "m/s";
        /// Whether it can start from the ground, with no jump.
        from_ground: bool = false, 0.0..=1.0, "";
        /// The least height of the wall above the ground. It must always reach above the head.
        min_height: f64 = 2.4, 0.0..=50.0, "m";
        /// The least length of wall that must lie ahead, for a run along it.
        min_length: f64 = 2.0, 0.0..=50.0, "m";
        /// The least angle of entry of a run with no jump. After a jump, the most that it may lead away.
        min_angle: f64 = 8.0, 0.0..=90.0, "°";
        /// The angle of entry above which it runs up the wall, not along it.
        up_angle: f64 = 60.0, 0.0..=90.0, "°";
        /// How far the wall may lean either way.
        max_lean: f64 = 20.0, 0.0..=45.0, "°";
        /// The sharpest bend in the wall that is followed.
        max_turn: f64 = 25.0, 0.0..=80.0, "°";
        /// The least rising speed at the start of a run along a wall.
        lift: f64 = 2.5, 0.0..=100.0, "m/s";
        /// The rising speed at the start of a run up a wall, and the most for one along it.
        up_speed: f64 = 3.8, 0.0..=100.0, "m/s";
        /// The share of gravity that acts during the run.
        gravity_share: f64 = 0.35, 0.0..=1.0, "";
        /// The falling speed at which a run along a wall is spent.
        max_sink: f64 = 2.5, 0.0..=100.0, "m/s";
        /// A body that falls faster than this starts no run.
        max_entry_fall: f64 = 8.0, 0.0..=1000.0, "m/s";
        /// The longest that it lasts.
        duration: f64 = 1.4, 0.01..=60.0, "s";
        /// The apex of the wall jump.
        jump_height: f64 = 1.2, 0.0..=100.0, "m";
        /// The wall jump's speed away from the wall.
        jump_out: f64 = 5.5, 0.0..=100.0, "m/s";
        /// The most level speed that a chain of wall jumps can build up. One from a run always pays in full.
        max_speed: f64 = 12.0, 0.0..=1000.0, "m/s";
        /// The pause before the next run. Keep it under the wall jump's time in the air.
        cooldown: f64 = 0.2, 0.0..=30.0, "s";
    }
}

memory! {
    #[derive(Clone, Copy)]
    struct Memory {
        /// In the wall's own space.
        normal: DVec3,
        /// The speeds to the right, as seen facing the wall, and up.
        along: f64,
        rise: f64,
        /// The rise at which the run is spent.
        spent_at: f64,
        /// What the legs have yet to add to those two speeds.
        owed: [f64; 2],
    }
}

memory! {
    /// The normal of the wall last run on, or zero, and how far the body has risen since that began.
    struct LastRun {
        normal: Vec3,
        risen: f32,
        /// Whether the body has left the ground with no jump, and made none since.
        walked_off: bool,
    }
}

pub(crate) struct WallRun;

/// The wall, and the run that would start on it. The normal is still in the world.
fn plan(motor: &mut Motor<'_>) -> Result<(Wall, Memory), Refusal> {
    let (dials, up, grounded) = (motor.dials::<WallRunTuning>(), motor.up(), motor.is_grounded());
    let last: LastRun = motor.airtime();
    let needed =
        dials.entry_speed * motor.haste() * if last.normal != Vec3::ZERO { CHAINED } else { 1.0 };
    let level = flatten(motor.velocity(), up);
    if level.length_squared() < needed * needed {
        return Err(Refusal::new(Reason::TooSlow, level.length(), needed));
    }
    if is_unwilling(motor) {
        return Err(Reason::Knocked.into());
    }
    if grounded && (!dials.from_ground || motor.height() < motor.tuning().body.height) {
        return Err(Reason::Grounded.into());
    }
    if last.walked_off && !dials.from_ground {
        return Err(Reason::NoJump.into());
    }
    let wall = motor.find_wall(level * motor.dt() + motor.wish() * REACH, 0.0)?;
    let floor = motor.ray(motor.position(), up * -dials.min_height);
    let altitude = floor.map_or(f64::INFINITY, |floor| floor.fraction * dials.min_height);
    let tall =
        if grounded { dials.min_height } else { (dials.min_height - altitude).max(motor.height()) };
    motor.check_height(&wall, tall)?;
    check_wall(motor, &wall, 0.0)?;
    let outward = heading(wall.normal, up).ok_or(Reason::NothingAhead)?;
    let velocity = motor.state().velocity() - motor.velocity_at(&wall.touch);
    let (level, rise) = (flatten(velocity, up), velocity.dot(up));
    // A body that is coming in runs from when it gets there.
    let (gap, closing) = ((motor.position() - wall.feet).dot(outward), -level.dot(outward));
    let most = (closing + motor.tuning().jump.air_acceleration * motor.dt()) * motor.dt() + SKIN;
    if closing > DRAWING_AWAY && gap > most {
        return Err(Refusal::new(Reason::TooFar, gap, most));
    }
    let angle = direction(level).map_or(0.0, |way| degrees_between(way, outward) - 90.0);
    let least_angle = if grounded { dials.min_angle } else { -dials.min_angle };
    let pull = motor.wish().dot(outward);
    if angle < least_angle || pull > MOSTLY || grounded && pull >= 0.0 {
        return Err(Refusal::new(Reason::TooOblique, angle.min(least_angle), least_angle));
    }
    if -rise > dials.max_entry_fall {
        return Err(Refusal::new(Reason::TooFast, -rise, dials.max_entry_fall));
    }
    // One wall is never climbed by running it again and again.
    if is_same_wall(last.normal, outward) && last.risen > 0.0 {
        return Err(Reason::Spent.into());
    }
    let (sideways, normal) = (level.dot(up.cross(outward)), wall.normal);
    let run = |motor: &mut Motor<'_>, along: f64, upward: f64, spent_at: f64| {
        let first = DVec2::new(along, upward).normalize_or_zero() * motor.tuning().body.radius;
        let sets_off = motor.rehearse(|motor| {
            motor.travel(wall.feet - motor.position());
            stride(motor, normal, first.x, first.y).is_some()
        });
        if !sets_off {
            return Err(Reason::Blocked.into());
        }
        let owed = [along - sideways, upward - rise];
        Ok((wall, Memory { normal, along: sideways, rise, spent_at, owed }))
    };
    // A fall that the legs cannot stop above the ground.
    let stoppable = (PULL * altitude).sqrt();
    if -rise > stoppable && !grounded {
        return Err(Refusal::new(Reason::TooFast, -rise, stoppable));
    }
    if angle > dials.up_angle {
        if !wall.is_wide {
            return Err(Reason::TooNarrow.into());
        }
        return run(motor, sideways * KEPT_GOING_UP, dials.up_speed, 0.0);
    }
    let length = motor.wall_length(&wall, up.cross(outward) * sideways.signum(), dials.min_length);
    if length < dials.min_length {
        return Err(Refusal::new(Reason::TooNarrow, length, dials.min_length));
    }
    // On a leaning wall the lift is partly level, and run after run would add it up.
    let along = level.length().min(dials.max_speed.max(sideways.abs())).copysign(sideways);
    run(motor, along, rise.min(dials.up_speed).max(dials.lift), -dials.max_sink)
}

/// `more` is how much further than the dial it may lean, in degrees.
fn check_wall(motor: &Motor<'_>, wall: &Wall, more: f64) -> Result<(), Refusal> {
    let (most, rise) = (motor.dials::<WallRunTuning>().max_lean, wall.normal.dot(motor.up()));
    if wall.touch.surface.forbid.contains(MoveId::WALL_RUN) || wall.touch.is_character {
        Err(Reason::Forbidden.into())
    } else if rise.abs() > sin_degrees(most + more) + f64::from(f32::EPSILON) {
        let lean = (degrees_between(wall.normal, motor.up()) - 90.0).abs();
        Err(Refusal::new(Reason::NoFace, lean, most))
    } else {
        Ok(())
    }
}

impl Move for WallRun {
    fn id(&self) -> MoveId {
        MoveId::WALL_RUN
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Airborne, When::Dial("wall_run.from_ground")])
            .needs_hands()
            .dials::<WallRunTuning>()
            .memory::<Memory>()
            .airtime::<LastRun>()
    }

    fn age(&self, motor: &mut Motor<'_>) {
        let rise = motor.velocity().dot(motor.up()) * motor.dt();
        motor.change_airtime(|last: &mut LastRun| last.risen += rise as f32);
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        plan(motor).map(|(wall, _)| Target::new(motor, wall.touch.point, wall.normal))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.is_grounded() && !motor.dials::<WallRunTuning>().from_ground {
            return;
        }
        note_intent(motor);
        // No press asks for a run, so only the surface's own refusal is worth an event.
        let (wall, memory) = match motor.available(MoveId::WALL_RUN).and_then(|()| plan(motor)) {
            Ok(planned) => planned,
            Err(refusal) if refusal.reason == Reason::Forbidden && motor.is_grounded() => {
                motor.cool_down(MoveId::WALL_RUN, motor.dials::<WallRunTuning>().cooldown);
                return motor.refuse(MoveId::WALL_RUN, refusal);
            }
            Err(_) => return,
        };
        let Some(body) = motor.space().body(wall.touch.body) else { return };
        let memory = Memory { normal: body.pose.direction_to_local(wall.normal), ..memory };
        if motor.begin(MoveId::WALL_RUN, &memory).is_ok() {
            if motor.velocity().dot(wall.normal) < -DRAWING_AWAY {
                motor.travel(wall.normal * (wall.feet - motor.position()).dot(wall.normal));
            }
            touch_whole(motor, &wall);
            motor.hold(wall.touch.body);
            touch_wall(motor, wall.normal);
            motor.change_airtime(|last: &mut LastRun| last.risen = 0.0);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Some(pose) = motor.held_pose() else { return };
        let (mut memory, tuning, up) = (motor.memory::<Memory>(), motor.tuning(), motor.up());
        let (dials, mut normal) = (motor.dials::<WallRunTuning>(), pose.rotation * memory.normal);
        let outward = heading(normal, up).unwrap_or(-motor.state().heading());
        let (along, going_up) = (up.cross(outward) * memory.along, memory.spent_at == 0.0);
        motor.change_airtime(|last: &mut LastRun| last.normal = outward.as_vec3());
        motor.set_velocity(along + up * memory.rise);
        if motor.wants_jump() {
            let rise = launch_speed(motor, dials.jump_height);
            let along = along + up.cross(outward) * memory.owed[0];
            jump_off(
                motor,
                boosted(motor, along, outward * dials.jump_out, dials.max_speed) + up * rise,
            );
            return motor.cool_down(MoveId::WALL_RUN, dials.cooldown);
        }
        let wish = motor.wish();
        let turns_back = !going_up && wish.dot(along) < -MOSTLY * memory.along.abs();
        if motor.pressed(Button::Crouch) || wish.dot(outward) > MOSTLY || turns_back {
            return finish(motor, normal, true);
        }
        let mantle = motor.dials::<MantleTuning>();
        if motor.is_on(MoveId::MANTLE)
            && (going_up || wish.dot(outward) < -MOSTLY)
            && top_out(motor, -outward, mantle.air_reach, mantle.air_height).is_ok()
        {
            return;
        }
        let push = DVec2::from(memory.owed).clamp_length_max(PULL * motor.dt());
        memory.owed = (DVec2::from(memory.owed) - push).into();
        // While the legs lift, they also carry the weight.
        let sinking = motor.dt() - push.y.max(0.0) / PULL;
        let sink = motor.gravity() * dials.gravity_share * sinking.max(0.0);
        let (next_along, next_rise) = (memory.along + push.x, memory.rise + push.y - sink);
        let [run, climb] =
            [memory.along + next_along, memory.rise + next_rise].map(|sum| 0.5 * sum * motor.dt());
        let count = pieces(run.abs() + climb.abs(), tuning.body.radius, MAX_STRIDES);
        for _ in 0..count {
            match stride(motor, normal, run / f64::from(count), climb / f64::from(count)) {
                Some(next) => normal = next,
                None => return finish(motor, normal, false),
            }
        }
        let Some(pose) = motor.held_pose() else { return };
        memory.normal = pose.direction_to_local(normal);
        (memory.along, memory.rise) = (next_along, next_rise);
        motor.remember(&memory);
        let (right, upward) = axes(motor, normal);
        motor.set_velocity(right * memory.along + upward * next_rise);
        motor.face(if going_up { -normal } else { right * memory.along });
        if next_rise + memory.owed[1] <= memory.spent_at || motor.completes(dials.duration) {
            finish(motor, normal, true);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let memory: Memory = motor.memory();
        let normal = motor.held_pose().unwrap_or_default().rotation * memory.normal;
        let point = chest(motor) - normal * motor.limits().reach;
        let clip = if memory.spent_at == 0.0 { "wall_run_up" } else { "wall_run" };
        let mut activity = Activity::on(clip, motor, point, normal);
        // One who runs to the right of a wall that they faced has it on their left.
        activity.side = if memory.spent_at == 0.0 { 0.0 } else { -memory.along.signum() };
        activity
    }
}

fn chest(motor: &Motor<'_>) -> DVec3 {
    motor.position() + motor.up() * (0.5 * motor.height())
}

/// Keeps track of whether the body is in the air by a jump.
#[inline]
fn note_intent(motor: &mut Motor<'_>) {
    let jump = motor.state().jump();
    if !motor.is_grounded() && (jump.cuttable || jump.coyote.is_some()) {
        let walked_off = !jump.cuttable;
        if motor.airtime::<LastRun>().walked_off != walked_off {
            motor.change_airtime(|last: &mut LastRun| last.walked_off = walked_off);
        }
    }
}

/// Runs a short way, and gives the wall's normal there. `None` if it has ended or is blocked.
fn stride(motor: &mut Motor<'_>, normal: DVec3, run: f64, climb: f64) -> Option<DVec3> {
    let (right, upward) = axes(motor, normal);
    let (motion, gentle) =
        (right * run + upward * climb, cos_degrees(motor.dials::<WallRunTuning>().max_turn));
    if let Some(hit) = motor.travel(motion) {
        let left = motion * (1.0 - hit.fraction);
        let is_flaw = hit.normal.dot(normal) > FLAW.min(gentle) && !hit.is_character;
        // Out over a flaw, since sliding along it would cost speed and height.
        let out = -left.dot(hit.normal) / hit.normal.dot(normal);
        motor.slide(if is_flaw { left + normal * out } else { left });
        if !is_flaw {
            return None;
        }
    }
    let (length, radius) = (motion.length(), motor.tuning().body.radius);
    let slack = REACH + radius + length * (1.0 - gentle * gentle).sqrt() / gentle;
    // The round body would follow any corner, so the wall must be beside the chest.
    let lean = normal.dot(motor.up()).abs() * 0.5 * motor.height();
    let (chest, inward) = (ball(chest(motor), motor.limits().reach), normal * -(slack + lean));
    motor.space().sweep(chest, inward).filter(|hit| hit.normal.dot(normal) > FLAW)?;
    let touch = motor.sweep(motor.position(), normal * -slack)?;
    let gap = slack * touch.fraction;
    let mut wall = motor.wall_at(motor.position() - normal * gap, &touch);
    if !wall.is_wide {
        wall.normal = normal;
    }
    if wall.normal.dot(normal) < gentle || check_wall(motor, &wall, STAYING).is_err() {
        return None;
    }
    motor.travel(normal * -gap.min(if wall.is_wide { CLOSING * length } else { 0.0 }));
    motor.touch(&touch);
    motor.hold(touch.body);
    let tightest = motor.velocity().length_squared() * normal.distance(wall.normal) / SWERVING;
    direction(normal.lerp(wall.normal, (length / tightest.max(TURNING * radius)).min(1.0)))
}

/// Ends the run in a climb if one can start, else on the ground or in the air.
fn finish(motor: &mut Motor<'_>, normal: DVec3, spent: bool) {
    if spent {
        motor.change_airtime(|last: &mut LastRun| last.risen = f32::MAX);
    }
    motor.cool_down(MoveId::WALL_RUN, motor.dials::<WallRunTuning>().cooldown);
    let reach = motor.dials::<ClimbTuning>().reach;
    let wall = Window { forward: -normal, reach, lowest: 0.0, highest: motor.height() };
    if motor.hand_over(MoveId::CLIMB, wall).is_err() {
        motor.end();
    }
}
