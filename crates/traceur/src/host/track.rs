//! Telling a body's motion from its teleports, for an engine that only says where the body is.

use glam::DVec3;
use traceur_kernel::Pose;

/// The most speed that a body gains from one tick to the next, in m/s, and the most turning speed, in radians a second.
const GAIN: [f64; 2] = [40.0, 20.0];
/// However short the tick, it may gain this much, in metres and radians, since it may be moved once a frame.
const LEAST_GAIN: [f64; 2] = [0.5, 0.35];
/// A game adds a body and then places it, so in its first `NEW` ticks it gains no more than this, in m/s and radians a second.
const GAIN_WHEN_NEW: [f64; 2] = [12.0, 6.0];
const NEW: f64 = 2.5;
/// A body that has stood for this many seconds starts from rest. One that is moved once a frame stands for less.
const AT_REST: f64 = 0.1;
/// The rounding of a pose that has been through an engine's `f32`: in radians, and as a share of its distance from the origin.
const ROUNDING: f64 = 1e-5;

/// Follows one body from tick to tick. A change of pose that its motion so far explains carries and pushes
/// characters. Any other is a teleport: a gain of over 40 m/s or 20 rad/s in a tick, and over 0.5 m or 20°.
///
/// ```
/// use traceur::{Pose, Track};
///
/// let (dt, start) = (1.0 / 60.0, Pose::at([0.0, 0.0, 0.0]));
/// let mut track = Track::settled(start);
/// let near = Pose::at([0.1, 0.0, 0.0]);
/// assert_eq!(track.follow(near, 0.0, dt), [start, near]);
/// let far = Pose::at([20.0, 0.0, 0.0]);
/// assert_eq!(track.follow(far, 0.0, dt), [far, far]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pose: Pose,
    /// The seconds since it was added, and since it last changed.
    age: f64,
    idle: f64,
    /// Its last change, as a shift and a turn; and the size of the last that was motion.
    change: [DVec3; 2],
    pace: [f64; 2],
    /// Whether the pose is the host's, which the engine will give back rounded.
    is_echoed: bool,
}

impl Track {
    /// For a body that has just been added, and may be about to be put in its place.
    pub fn new(pose: Pose) -> Self {
        Self { age: 0.0, ..Self::settled(pose) }
    }

    /// For a body that has been here for a while.
    pub fn settled(pose: Pose) -> Self {
        Self {
            pose,
            age: f64::INFINITY,
            idle: 0.0,
            change: [DVec3::ZERO; 2],
            pace: [0.0; 2],
            is_echoed: false,
        }
    }

    /// Where it was last seen.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Takes it to be somewhere else at once, as after a rollback. Its speed stays.
    pub fn put(&mut self, pose: Pose) {
        (self.pose, self.is_echoed) = (pose, false);
    }

    /// The same, for a pose from [`Host::moved_things`](crate::Host::moved_things) that the engine has been given.
    pub fn put_by_host(&mut self, pose: Pose) {
        (self.pose, self.is_echoed) = (pose, true);
    }

    /// Lets time pass in which it has not moved.
    pub fn wait(&mut self, seconds: f64) {
        (self.age, self.idle) = (self.age + seconds, self.idle + seconds);
    }

    /// Takes in where it is after a tick, and gives its `previous_pose` and its `pose`. `speed` is what the engine
    /// says that it has, in m/s, or 0. With an infinite one, every change is motion.
    pub fn follow(&mut self, pose: Pose, speed: f64, dt: f64) -> [Pose; 2] {
        let from = self.pose;
        self.wait(dt);
        if pose == from {
            return [from; 2];
        }
        let turn = pose.rotation * from.rotation.conjugate();
        // Twice the sine of half the angle, which is near enough and the same on every platform.
        let change = [pose.position - from.position, turn.xyz() * 2.0_f64.copysign(turn.w)];
        let size = change.map(DVec3::length);
        if self.is_echoed
            && size[0] <= ROUNDING * (1.0 + from.position.length())
            && size[1] <= ROUNDING
        {
            return [from; 2];
        }
        if std::mem::take(&mut self.idle) > AT_REST + dt {
            (self.change, self.pace) = ([DVec3::ZERO; 2], [0.0; 2]);
        }
        let known = [self.pace[0].max(speed * dt), self.pace[1]];
        let is_motion = speed == f64::INFINITY
            || (0..2).all(|it| {
                let gain = match self.age < NEW * dt {
                    true => GAIN_WHEN_NEW[it] * dt,
                    false => (GAIN[it] * dt).max(LEAST_GAIN[it]),
                };
                // What starts at full speed shows that it is motion by going on.
                size[it] <= known[it] + gain || change[it].distance(self.change[it]) <= gain
            });
        (self.pose, self.change, self.is_echoed) = (pose, change, false);
        if is_motion {
            self.pace = size;
        }
        [if is_motion { from } else { pose }, pose]
    }
}
