//! Taking the body along a move's way, and ending the move.

use glam::DVec3;
use traceur_kernel::math::{NO_LENGTH, direction, flatten, heading};
use traceur_kernel::{Motor, Pose, Reason, Window};

use super::DataMove;
use super::description::{Direction, Ending, MoveDials};
use super::gap::LEAST_RADIUS;
use super::way::{Way, to_world};
use crate::moves::steering::top_speed;

/// How fast a body makes up what it has lost on the way to a goal, in m/s.
const CATCHING_UP: f64 = 3.0;
/// A body that is this many standing heights behind is blocked.
const BLOCKED: f64 = 0.4;
/// It has arrived within this many metres.
const ARRIVED: f64 = 0.02;
/// How long it may go on past its time, to arrive and to finish turning, in seconds.
const OVERTIME: f64 = 0.5;
/// A direction that is held this much against the way (the cosine of 60°) leads back.
const BACKING_OUT: f64 = 0.5;

impl DataMove {
    pub(super) fn play(&self, motor: &mut Motor<'_>, dials: &MoveDials) {
        let way: Way = motor.memory();
        let frame = way.frame.and_then(|id| motor.space().body(id));
        if way.has_goal && frame.is_none() {
            return motor.interrupt(Reason::BodyGone);
        }
        let pose = frame.unwrap_or_default().pose;
        if way.seconds == 0.0 && way.facing == glam::Vec3::ZERO {
            return self.finish(motor, dials, &way, &pose);
        }
        // The player did not ask for it, and so can back out.
        if self.data.auto && motor.wish().dot(way.axes(motor, &pose)[2]) < -BACKING_OUT {
            self.clean_up(motor, dials);
            return motor.end();
        }
        self.shape_body(motor, dials);
        let behind = self.go_on(motor, &way, &pose);
        let turns =
            way.facing != glam::Vec3::ZERO && motor.state().facing() != motor.state().heading();
        let is_late = motor.completes(way.seconds + OVERTIME);
        if behind > BLOCKED * motor.tuning().body.height || is_late && behind > ARRIVED {
            motor.interrupt(Reason::Blocked);
        } else if is_late || motor.completes(way.seconds) && behind <= ARRIVED && !turns {
            self.finish(motor, dials, &way, &pose);
        }
    }

    /// Its modifiers last for one tick at a time, so none can outlive it by more.
    fn shape_body(&self, motor: &mut Motor<'_>, dials: &MoveDials) {
        if dials.height > 0.0 {
            motor.resize(dials.height.min(motor.tuning().body.height));
        }
        let radius = Some(dials.radius.max(LEAST_RADIUS)).filter(|_| dials.radius > 0.0);
        let slim = radius.and_then(|radius| self.radius.set_to(radius).ok());
        if slim.is_some() || !self.data.modify.is_empty() {
            let all = self.data.modify.iter().copied().chain(slim);
            let brief = all.map(|modifier| modifier.lasting(f64::MIN_POSITIVE));
            if motor.modify(&self.key, brief).is_err() {
                motor.refuse(self.id, Reason::NoRoom.into());
            }
        }
    }

    /// Goes a tick's part of the way, and gives how far it then is behind.
    fn go_on(&self, motor: &mut Motor<'_>, way: &Way, pose: &Pose) -> f64 {
        let (up, dt, axes) = (motor.up(), motor.dt(), way.axes(motor, pose));
        let share = |time: f64| if way.seconds > 0.0 { time / way.seconds } else { 1.0 };
        let last = if motor.completes(way.seconds) { 1.0 } else { share(motor.elapsed() + dt) };
        let [from, to] = [share(motor.elapsed()), last]
            .map(|time| to_world(axes, way.at(self.path(), self.data.speeds.covered(time))));
        let seen = |vector: DVec3| if self.flies() { vector } else { flatten(vector, up) };
        let start = pose.to_world(way.start);
        let lost = if way.has_goal { seen(start + from - motor.position()) } else { DVec3::ZERO };
        let motion = to - from + lost.clamp_length_max(CATCHING_UP * dt);
        self.turn(motor, way, pose, motion);
        // The last tick may hold only a part of the way, which is no reason to come out slower.
        let time = (way.seconds - motor.elapsed()).min(dt);
        let speed = motion / if time > NO_LENGTH && !way.has_goal { time } else { dt };
        let (before, motion) = (motor.position(), motion + axes[2] * f64::from(way.owed));
        let rise = motion.dot(up);
        if motor.is_grounded() && !(self.flies() && rise > NO_LENGTH) {
            motor.set_velocity(flatten(speed, up));
            let belt = motor.board_conveyor();
            motor.walk(motion + belt * dt);
        } else if self.flies() {
            motor.set_velocity(speed);
            motor.fly(motion);
        } else {
            let (rise, climb) =
                motor.tuning().jump.flight(motor.velocity().dot(up), motor.gravity(), dt);
            motor.set_velocity(flatten(speed, up) + up * rise);
            motor.fly(flatten(motion, up) + up * climb);
        }
        let is_early = motor.elapsed() == 0.0 && !way.has_goal && !self.data.modify.is_empty();
        if is_early || way.owed != 0.0 {
            let short = (before + motion - motor.position()).dot(axes[2]);
            let owed = if is_early && short > NO_LENGTH { short as f32 } else { 0.0 };
            motor.remember(&Way { owed, ..*way });
        }
        let behind = start + to - motor.position();
        // The ground decides the height of one who stands.
        let behind = if motor.is_grounded() && behind.dot(up) < motor.tuning().step.max_height {
            flatten(behind, up)
        } else {
            seen(behind)
        };
        if way.has_goal { behind.length() } else { 0.0 }
    }

    /// Along the way, and toward the way's own facing in time to have turned by its end.
    fn turn(&self, motor: &mut Motor<'_>, way: &Way, pose: &Pose, motion: DVec3) {
        let half_turn = 180.0 / motor.tuning().turn.speed;
        let at_end = heading(pose.rotation * way.facing.as_dvec3(), motor.up());
        match at_end.filter(|_| motor.completes(way.seconds - half_turn.min(0.5 * way.seconds))) {
            Some(facing) => motor.face(facing),
            None if self.data.direction == Direction::Back => {}
            None if way.has_goal && self.path().is_empty() => motor.face(motion),
            None => motor.face(way.axes(motor, pose)[2]),
        }
    }

    fn finish(&self, motor: &mut Motor<'_>, dials: &MoveDials, way: &Way, pose: &Pose) {
        let (up, velocity, axes) = (motor.up(), motor.velocity(), way.axes(motor, pose));
        let (level, rise) = (flatten(velocity, up), up * velocity.dot(up));
        // Its own rise is over with it. That of a slope or a fall is not its own.
        let rise = if self.flies() && !motor.is_grounded() { DVec3::ZERO } else { rise };
        motor.set_velocity(match self.data.ends_in {
            Ending::Stop => {
                if motor.is_grounded() {
                    DVec3::ZERO
                } else {
                    rise
                }
            }
            Ending::Flight => velocity,
            _ if way.seconds == 0.0 => velocity,
            _ if motor.is_grounded() => level.clamp_length_max(top_speed(motor)),
            _ => level.clamp_length_max(top_speed(motor)) + rise,
        });
        self.clean_up(motor, dials);
        if let Some(launch) = self.data.launch {
            let launch =
                if way.is_touched { pose.rotation * launch } else { to_world(axes, launch) };
            let kept = direction(launch).map_or(DVec3::ZERO, |way| flatten(motor.velocity(), way));
            motor.launch(kept + launch);
        }
        let forward = heading(axes[2], up).unwrap_or(motor.state().heading());
        let window = Window { forward, reach: dials.reach, lowest: 0.0, highest: dials.max_height };
        if self.next.is_none_or(|next| motor.hand_over(next, window).is_err()) {
            motor.end();
        }
    }

    /// What it does however it ends.
    pub(super) fn clean_up(&self, motor: &mut Motor<'_>, dials: &MoveDials) {
        motor.remove(&self.key);
        motor.cool_down(self.id, dials.cooldown);
    }
}
