//! Taking the body along a path. It is steered there, within one limit of acceleration, and slides
//! past whatever small thing it meets.

use glam::DVec3;
use traceur_kernel::math::{approach, direction, flatten, pieces};
use traceur_kernel::{Activity, BodyId, Motor, MoveId, Pose, Reason, Refusal, Target, Traversal};

use super::curve::{Curve, glide};
use super::path::{Frame, Path, Retreat};
use super::timing::{EFFORT, LEAST_GAP};
use crate::moves::jump::{jump_off, launch_speed};
use crate::moves::shared_dials::VaultTuning;

/// The most that the velocity changes, in m/s². A curve asks for less, so that there is some to steer with.
const MOST_ACCELERATION: f64 = 58.0;

/// A body that is off its path closes the gap in about this many seconds, but no faster than it can
/// stop at `BRAKING` (m/s²).
const CATCHING_UP: f64 = 0.06;
pub(super) const BRAKING: f64 = 30.0;

/// The longest step along a curve, in seconds: its chord cuts no corner by more than a centimetre.
const STEP: f64 = 1.0 / 59.0;
const MAX_STEPS: u32 = 64;

/// How far off its path a body may be held, in radii: as it goes, and in a rehearsal, which leaves
/// some over for another tick rate. At the end it may also be `LATE` by this many seconds.
const OFF_PATH: f64 = 1.0;
const OFF_REHEARSAL: f64 = 0.5;
const LATE: f64 = 0.04;

/// The body stands on ground that is this near under the path's end, in metres.
pub(super) const SETTLING: f64 = 0.12;

/// A direction is held away from the obstacle if it has this share (the cosine of 60°).
const AWAY: f64 = 0.5;

/// The least pause after a move that did not get there, in seconds, or it would start again at once.
const SETBACK: f64 = 0.4;

/// A path, ready to be followed.
struct Course {
    frame: Frame,
    curve: Curve,
    /// A tick reports one path and one height, so the body is no shorter on the way than at either end.
    shortest: f64,
}

impl Course {
    fn of(motor: &Motor<'_>, path: &Path, pose: &Pose) -> Self {
        let body = &motor.tuning().body;
        let frame = path.frame(pose, motor.up() * body.radius);
        Self { frame, curve: path.curve(body.crouched()), shortest: 0.0 }
    }

    /// Where the feet are, the velocity, and how tall the body is.
    fn at(&self, time: f64) -> (DVec3, DVec3, f64) {
        let ((ahead, speed), (above, stature, rise)) =
            (self.curve.ahead(time), self.curve.above(time));
        (self.frame.point(ahead, above), self.frame.vector(speed, rise), stature)
    }

    /// Takes the body from one time to another, or gives the time at which it was held up.
    fn run(&self, motor: &mut Motor<'_>, from: f64, to: f64, leeway: f64) -> Result<(), f64> {
        let steps = pieces(to - from, STEP, MAX_STEPS);
        let dt = (to - from) / f64::from(steps);
        (0..steps)
            .map(|done| from + f64::from(done) * dt)
            .try_for_each(|time| self.step(motor, time, dt, leeway).then_some(()).ok_or(time))
    }

    fn step(&self, motor: &mut Motor<'_>, time: f64, dt: f64, leeway: f64) -> bool {
        let ((place, pace, _), (next_place, next_pace, stature)) =
            (self.at(time), self.at(time + dt));
        let (start, up, body) = (motor.position(), motor.up(), &motor.tuning().body);
        let rate = (2.0 * BRAKING / place.distance(start)).sqrt();
        let back = (place - start) * rate.min(1.0 / CATCHING_UP.max(2.0 * dt));
        let velocity = approach(motor.velocity(), next_pace + back, MOST_ACCELERATION * dt);
        let drift = (motor.velocity() - pace + velocity - next_pace) * 0.5;
        let motion = next_place - place + drift * dt;
        // Only a damaged save holds such a path.
        if !(motion.length() < f64::from(f32::MAX) && velocity.is_finite()) {
            return false;
        }
        let stature = stature.max(self.shortest).min(self.curve.statures[0]).min(body.height);
        resize(motor, stature.min(motor.height()));
        motor.set_velocity(velocity);
        motor.slide(motion);
        resize(motor, stature);
        // As on foot, what can be walked on takes none of the level speed.
        if direction(motor.velocity() - velocity).is_some_and(|push| motor.is_walkable(push)) {
            let rise = motor.velocity().dot(up).min(0.0).max(velocity.dot(up));
            motor.set_velocity(flatten(velocity, up) + up * rise);
        }
        let stopped = direction(start + motion - motor.position());
        stopped.is_none_or(|way| (next_place - motor.position()).dot(way) <= leeway * body.radius)
    }

    /// Stands the body where the path ends, and gives whether it has got there.
    fn arrive(&self, motor: &mut Motor<'_>, leeway: f64) -> bool {
        let Curve { end, end_height, exit, statures, .. } = self.curve;
        let miss = motor.position() - self.frame.point(end, end_height);
        // From above, the rest is a fall.
        let miss = miss - motor.up() * miss.dot(motor.up()).max(0.0);
        let body = &motor.tuning().body;
        let has_arrived = miss.length() <= leeway * body.radius + LATE * exit;
        if has_arrived {
            motor.stand(SETTLING);
            // The path keeps a stature only roughly.
            let stances = [body.height, body.crouched()];
            let stance = stances.into_iter().find(|&it| it as f32 == statures[2] as f32);
            motor.resize(stance.unwrap_or(statures[2].min(body.height)));
        }
        has_arrived
    }
}

/// Leaves alone a height that differs only by how a path is kept.
fn resize(motor: &mut Motor<'_>, height: f64) {
    /// In metres.
    const ROUNDING: f64 = 1e-4;
    if (height - motor.height()).abs() > ROUNDING {
        motor.resize(height);
    }
}

/// Takes hold of the obstacle, and pushes off if the path does.
pub(super) fn set_off(motor: &mut Motor<'_>, body: BodyId, path: &Path) {
    motor.hold(body);
    let (up, rise) = (motor.up(), path.curve(0.0).rise);
    motor.set_velocity(flatten(motor.velocity(), up) + up * rise);
}

/// Plays a whole path, and gives where the body ends and whether it stands there. Nothing moves.
pub(super) fn rehearse(
    motor: &mut Motor<'_>,
    (body, pose): (BodyId, &Pose),
    path: &Path,
) -> Result<(DVec3, bool), Refusal> {
    let course = Course::of(motor, path, pose);
    motor.rehearse(|motor| {
        let start = motor.position();
        set_off(motor, body, path);
        if course.run(motor, 0.0, course.curve.duration, OFF_REHEARSAL).is_ok()
            && course.arrive(motor, OFF_REHEARSAL)
        {
            return Ok((motor.position(), motor.is_grounded()));
        }
        let whole = start.distance(course.at(course.curve.duration).0);
        Err(Refusal::new(Reason::Blocked, start.distance(motor.position()), whole))
    })
}

/// Takes the body one tick further along the path in its memory.
pub(super) fn follow(motor: &mut Motor<'_>) {
    let Some(pose) = motor.held_pose() else { return rest(motor, SETBACK) };
    let mut path = Path::recall(motor, &pose);
    let mut course = Course::of(motor, &path, &pose);
    if path.traversal() == Traversal::Vault {
        // A press on the way down is meant for what comes next, so it waits for the ground.
        if motor.wants_jump() && motor.elapsed() >= course.curve.lifted {
            motor.jump_mut().buffer = Some(0.0);
        }
    } else if heed_player(motor, &mut path, &mut course) {
        return;
    }
    motor.remember(&path);
    if path.retreat == Retreat::Begun {
        return back_out(motor);
    }
    course.shortest =
        motor.height().min(course.at((motor.elapsed() + motor.dt()).min(course.curve.duration)).2);
    let (Course { frame, curve, .. }, limits) = (&course, motor.limits());
    let end = frame.point(curve.end, curve.end_height);
    let there = motor.body_of_height(end, curve.statures[1]);
    if motor.space().overlap(there.grown(-OFF_REHEARSAL * limits.reach)).is_some() {
        return give_up(motor, Reason::NoRoom);
    }
    let (from, to) = (motor.elapsed(), motor.elapsed() + motor.dt());
    let is_done = motor.completes(curve.duration);
    if course.run(motor, from.min(curve.duration), to.min(curve.duration), OFF_PATH).is_err()
        || is_done && !course.arrive(motor, OFF_PATH)
    {
        return give_up(motor, Reason::Blocked);
    }
    if is_done {
        // Speed that only made up for lost ground is not the body's to keep.
        let (velocity, level) = (motor.velocity(), flatten(motor.velocity(), motor.up()));
        motor.set_velocity(
            velocity - level + level.clamp_length_max(curve.exit.max(motor.tuning().walk.speed)),
        );
        motor.end();
        rest(motor, 0.0);
        let left = motor.velocity() * (to - curve.duration).max(0.0).min(motor.dt());
        if motor.is_grounded() { motor.walk(left) } else { motor.fly(left) }
    }
}

/// Lets the player jump out of a mantle's end, back out of its start, or stop on the top. Gives
/// whether the move is over.
fn heed_player(motor: &mut Motor<'_>, path: &mut Path, course: &mut Course) -> bool {
    let (up, time, curve) = (motor.up(), motor.elapsed(), &mut course.curve);
    let onward = motor.wish().dot(course.frame.way);
    if path.retreat == Retreat::Begun {
        return false;
    }
    if time < curve.passes {
        if onward >= -AWAY {
            path.retreat = Retreat::Armed;
        } else if path.retreat == Retreat::Armed {
            path.retreat = Retreat::Begun;
        }
        if onward <= 0.0 && curve.exit > 0.0 {
            *curve = stopping(curve);
            path.bend(*curve);
        }
    }
    let jumps = motor.wants_jump() && time >= curve.lifted.max(curve.passes);
    if jumps {
        let rise = launch_speed(motor, motor.tuning().jump.height);
        motor.end_airtime();
        jump_off(motor, flatten(motor.velocity(), up) + up * rise);
        rest(motor, 0.0);
    }
    jumps
}

/// The same curve, ending at rest if it can. It is no further on by the time that the feet are up.
fn stopping(curve: &Curve) -> Curve {
    /// Each try takes this much longer, and there are at most so many.
    const SLOWER: f64 = 1.1;
    const TRIES: usize = 10;
    let (rest, way) = (curve.duration - curve.passes, curve.end - curve.gate);
    let rests = std::iter::successors(Some(rest), |rest| Some(rest * SLOWER)).take(TRIES);
    // Any longer, and it would overshoot and come back.
    let durations = rests.map(|rest| curve.passes + rest.min(2.0 * way / curve.gate_speed));
    let mut tries =
        durations.map(|duration| Curve { duration, exit: 0.0, end_rise: 0.0, ..*curve });
    let serves = |slower: &Curve| {
        let [.., gate, end] = slower.level_keys();
        glide(gate, end).0.abs() <= EFFORT
            && slower.duration >= curve.duration
            && slower.ahead(curve.lifted).0 <= curve.ahead(curve.lifted).0 + LEAST_GAP
    };
    tries.find(serves).unwrap_or(*curve)
}

/// Stops the climb before letting go, so that backing out throws the body nowhere.
fn back_out(motor: &mut Motor<'_>) {
    let before = motor.velocity();
    let velocity = approach(before, DVec3::ZERO, MOST_ACCELERATION * motor.dt());
    motor.set_velocity(velocity);
    motor.slide((before + velocity) * (0.5 * motor.dt()));
    if velocity == DVec3::ZERO {
        motor.end();
        rest(motor, SETBACK);
    }
}

pub(super) fn activity(motor: &mut Motor<'_>) -> Activity {
    let pose = motor.held_pose();
    let path = Path::recall(motor, &pose.unwrap_or_default());
    let Course { frame, curve, .. } = Course::of(motor, &path, &pose.unwrap_or_default());
    let [ahead, above, obstacle_height] = path.lip.map(f64::from);
    let clip = match path.traversal() {
        Traversal::Vault => "vault",
        Traversal::Climb1m => "climb_1m",
        _ => "climb_2m",
    };
    let mut activity = Activity::new(clip, motor);
    activity.target = pose.map(|_| Target::new(motor, frame.point(ahead, above), -frame.way));
    (activity.duration, activity.obstacle_height) = (Some(curve.duration), obstacle_height);
    activity
}

fn give_up(motor: &mut Motor<'_>, reason: Reason) {
    motor.interrupt(reason);
    rest(motor, SETBACK);
}

fn rest(motor: &mut Motor<'_>, least: f64) {
    let seconds = motor.dials::<VaultTuning>().cooldown.max(least);
    motor.cool_down([MoveId::VAULT, MoveId::MANTLE], seconds);
}
