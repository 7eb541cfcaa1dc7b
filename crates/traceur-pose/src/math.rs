//! Small vector and easing helpers.

use traceur::glam::DVec3;
use traceur::math::flatten;

/// A unit vector turned toward another by at most `angle` radians; about `spare_axis` if they oppose.
pub(crate) fn turn(from: DVec3, to: DVec3, angle: f64, spare_axis: DVec3) -> DVec3 {
    if from.distance_squared(to) <= angle * angle {
        return to;
    }
    let aside = flatten(to, from).normalize_or(spare_axis.cross(from));
    (from + aside * angle).normalize_or(to)
}

pub(crate) fn smoothstep(t: f64) -> f64 {
    traceur::math::smoothstep(t.clamp(0.0, 1.0))
}

/// The share of a gap that is left after `dt`, if it fades with the time constant `time`.
pub(crate) fn fade(time: f64, dt: f64) -> f64 {
    (-dt / time).exp()
}

/// A critically damped spring.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring {
    pub value: f64,
    pub rate: f64,
}

impl Spring {
    /// Follows `goal`, trailing one that moves steadily by `lag` seconds.
    pub(crate) fn follow(&mut self, goal: f64, lag: f64, dt: f64) {
        let (stiffness, gap) = (2.0 / lag, self.value - goal);
        let (left, push) = ((-stiffness * dt).exp(), (self.rate + stiffness * gap) * dt);
        self.value = goal + (gap + push) * left;
        self.rate = (self.rate - stiffness * push) * left;
    }
}
