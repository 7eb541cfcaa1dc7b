//! Small vector and easing helpers.

use std::ops::{Add, Mul, Sub};

use traceur::glam::{DQuat, DVec3};
use traceur::math::flatten;

/// A unit vector turned toward another by at most `angle` radians; about `spare_axis` if they oppose.
pub(crate) fn turn(from: DVec3, to: DVec3, angle: f64, spare_axis: DVec3) -> DVec3 {
    if from.distance_squared(to) <= angle * angle {
        return to;
    }
    let aside = flatten(to, from).normalize_or(spare_axis.cross(from));
    (from + aside * angle).normalize_or(to)
}

/// The shortest rotation from one direction to another.
pub(crate) fn arc(from: DVec3, to: DVec3) -> DQuat {
    let both = from.try_normalize().zip(to.try_normalize());
    both.map_or(DQuat::IDENTITY, |(from, to)| DQuat::from_rotation_arc(from, to))
}

/// A value moved toward a goal by at most `step`.
pub(crate) fn toward(value: f64, goal: f64, step: f64) -> f64 {
    goal.clamp(value - step, value + step)
}

pub(crate) fn smoothstep(t: f64) -> f64 {
    traceur::math::smoothstep(t.clamp(0.0, 1.0))
}

/// The share of a gap that is left after `dt`, if it fades with the time constant `time`.
pub(crate) fn fade(time: f64, dt: f64) -> f64 {
    (-dt / time).exp()
}

/// From 0 at `from` to 1 at `to`, smoothly. Either may be the greater.
pub(crate) fn ramp(value: f64, from: f64, to: f64) -> f64 {
    smoothstep((value - from) / (to - from))
}

pub(crate) fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// A critically damped spring, of a number or a vector.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring<T = f64> {
    pub value: T,
    pub rate: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>> Spring<T> {
    /// Follows `goal`, trailing one that moves steadily by `lag` seconds.
    pub(crate) fn follow(&mut self, goal: T, lag: f64, dt: f64) -> T {
        let (stiffness, gap) = (2.0 / lag, self.value - goal);
        let (left, push) = ((-stiffness * dt).exp(), (self.rate + gap * stiffness) * dt);
        self.value = goal + (gap + push) * left;
        self.rate = (self.rate - push * stiffness) * left;
        self.value
    }
}
