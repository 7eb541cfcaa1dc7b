//! How the body is held, before the level has a say.
//!
//! Points are right, up and forward from the body's lowest point, for a figure of [`STATURE`](crate::proportions::STATURE).
//! A turn is an axis times an angle: about X it leans forward, about Y it turns right, and about Z it leans left.

use traceur::glam::{DQuat, DVec3, dvec3};

use crate::math::Spring;

/// The height of the hips over straight legs, and of an ankle over a flat foot, in metres.
pub(super) const STANDING: f64 = 0.934;
pub(super) const ANKLE: f64 = 0.08;
/// From the hips to the head, in metres, and the fastest that a change of posture moves the head, in m/s.
const SPINE: f64 = 0.75;
const FASTEST: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Posture {
    pub pelvis: DVec3,
    /// The turn of the whole body, and that of the chest from there.
    pub hips: DVec3,
    pub chest: DVec3,
    pub ankles: [DVec3; 2],
    /// The turn of each foot from the hips.
    pub feet: [DVec3; 2],
    /// From each shoulder, in arm lengths.
    pub wrists: [DVec3; 2],
    /// How far the knees are turned out, and the head is raised from the line of the spine, in radians.
    pub splay: f64,
    pub nod: f64,
}

impl Posture {
    /// At ease, with the hips at a height and the chest leaning forward.
    pub(crate) fn upright(height: f64, lean: f64) -> Self {
        Self {
            pelvis: DVec3::Y * height,
            chest: DVec3::X * lean,
            ankles: pair(|side| dvec3(0.1 * side, ANKLE, -0.01)),
            wrists: pair(|side| arm(side, 0.0, 0.25, 0.08)),
            splay: 0.06,
            nod: 0.55 * lean,
            ..Self::default()
        }
    }

    /// All of it turned about a point.
    pub(crate) fn turned(self, turn: DVec3, about: DVec3) -> Self {
        let rotation = DQuat::from_scaled_axis(turn);
        let moved = |point: DVec3| about + rotation * (point - about);
        Self {
            pelvis: moved(self.pelvis),
            hips: (rotation * DQuat::from_scaled_axis(self.hips)).to_scaled_axis(),
            ankles: self.ankles.map(moved),
            wrists: self.wrists.map(|wrist| rotation * wrist),
            ..self
        }
    }

    pub(crate) fn blended(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.parts(), other.parts());
        Self::of(std::array::from_fn(|part| from[part].lerp(to[part], share)))
    }

    fn parts(self) -> [DVec3; 10] {
        let Self { pelvis, hips, chest, ankles: [a, b], feet: [c, d], wrists: [e, f], splay, nod } =
            self;
        [pelvis, a, b, hips, chest, c, d, e, f, dvec3(splay, nod, 0.0)]
    }

    fn of([pelvis, a, b, hips, chest, c, d, e, f, angles]: [DVec3; 10]) -> Self {
        Self {
            pelvis,
            hips,
            chest,
            ankles: [a, b],
            feet: [c, d],
            wrists: [e, f],
            splay: angles.x,
            nod: angles.y,
        }
    }
}

/// One value for the left, -1, and one for the right, 1.
pub(super) fn pair<T>(of: impl Fn(f64) -> T) -> [T; 2] {
    [of(-1.0), of(1.0)]
}

/// A wrist, from how far the upper arm is swung forward, the elbow bent and the arm raised to the side, in radians.
pub(super) fn arm(side: f64, swing: f64, bend: f64, spread: f64) -> DVec3 {
    let bone = |angle: f64| dvec3(0.0, -angle.cos(), angle.sin());
    DQuat::from_rotation_z(side * spread)
        * (bone(swing - 0.5 * bend.min(0.5)) + bone(swing + bend))
        * 0.5
}

/// Trails whatever posture is wanted, so that no change is sudden.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inertia(Option<[Spring<DVec3>; 10]>);

impl Inertia {
    /// A body that has `speed` ducks and rises the sooner.
    pub(crate) fn follow(&mut self, goal: Posture, lag: f64, speed: f64, dt: f64) -> Posture {
        let goal = goal.parts();
        let springs = self.0.get_or_insert(goal.map(|value| Spring { value, rate: DVec3::ZERO }));
        let before = springs.map(|spring| spring.value);
        let step: [DVec3; 10] =
            std::array::from_fn(|part| springs[part].follow(goal[part], lag, dt) - before[part]);
        let head = step[0].length() + SPINE * (step[3] + step[4]).length();
        let share = ((FASTEST + speed) * dt / head).min(1.0);
        for part in [0, 3, 4] {
            springs[part] = Spring {
                value: before[part] + step[part] * share,
                rate: springs[part].rate * share,
            };
        }
        Posture::of(springs.map(|spring| spring.value))
    }

    /// Has the pelvis go on down, at so many m/s, when the body has stopped.
    pub(crate) fn sink(&mut self, speed: f64) {
        self.0.iter_mut().for_each(|springs| springs[0].rate.y -= speed);
    }

    /// Moves the pelvis and the ankles, as when the point that they are measured from has jumped the other way.
    pub(crate) fn shift(&mut self, by: DVec3) {
        self.0
            .iter_mut()
            .flat_map(|springs| &mut springs[..3])
            .for_each(|spring| spring.value += by);
    }
}
