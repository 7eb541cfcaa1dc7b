//! The way that a move takes: its path as written, fitted to where it must end.

use glam::{DVec3, Vec3};
use traceur_kernel::math::NO_LENGTH;
use traceur_kernel::{BodyId, Motor, Pose, memory};

/// Up a face, and over its lip.
pub(super) const ONTO_A_LEDGE: [DVec3; 3] =
    [DVec3::new(0.0, 0.6, 0.1), DVec3::new(0.0, 1.0, 0.4), DVec3::new(0.0, 1.0, 1.0)];
/// How many pieces a path is measured in, for each of its points.
const PIECES: usize = 4;

memory! {
    /// Places and directions are in the space of the `frame`.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Way {
        /// The body that it goes to or started on. With none, they are in the world, and `start` is unused.
        pub frame: Option<BodyId>,
        pub start: DVec3,
        /// From the start to the end, as right, up and ahead.
        pub span: DVec3,
        /// The unit direction that is ahead.
        pub ahead: Vec3,
        /// From the start to a corner that a straight way turns at, like `span`; or zero.
        pub corner: Vec3,
        /// The direction to face at the end, or zero.
        pub facing: Vec3,
        pub seconds: f64,
        /// What its first tick lost of the way ahead, since its modifiers were not yet in force.
        pub owed: f32,
        /// Whether it must get to its end, and so makes up what it loses on the way.
        pub has_goal: bool,
        /// Whether a touch started it, so that it launches along the frame's axes.
        pub is_touched: bool,
    }
}

impl Way {
    /// Right, up and ahead in the world, with the frame at `pose`.
    pub(super) fn axes(&self, motor: &Motor<'_>, pose: &Pose) -> [DVec3; 3] {
        let ahead = (pose.rotation * self.ahead.as_dvec3()).normalize_or(motor.state().heading());
        let right = ahead.cross(motor.up()).normalize_or(motor.state().heading().cross(motor.up()));
        [right, right.cross(ahead), ahead]
    }

    /// Where it is after this share of its length, as right, up and ahead.
    pub(super) fn at(&self, path: &[DVec3], share: f64) -> DVec3 {
        let Some(&last) = path.last() else { return self.along_legs(share) };
        let point = along_path(path, share);
        // An axis that the path ends at zero on cannot be scaled, so it is sheared.
        let fit = |axis: usize| match last[axis].abs() > NO_LENGTH {
            true => point[axis] * self.span[axis] / last[axis],
            false => point[axis] + self.span[axis] * share,
        };
        DVec3::from_array([0, 1, 2].map(fit))
    }

    fn along_legs(&self, share: f64) -> DVec3 {
        let corner = self.corner.as_dvec3();
        let [first, second] = [corner.length(), self.span.distance(corner)];
        match share * (first + second) {
            gone if gone < first => corner * (gone / first),
            _ if second == 0.0 => self.span,
            gone => corner.lerp(self.span, (gone - first) / second),
        }
    }

    pub(super) fn length(&self, path: &[DVec3]) -> f64 {
        if path.is_empty() {
            return self.corner.as_dvec3().length() + self.span.distance(self.corner.as_dvec3());
        }
        let count = PIECES * path.len();
        let at = |piece: usize| self.at(path, piece as f64 / count as f64);
        (0..count).map(|piece| at(piece).distance(at(piece + 1))).sum()
    }
}

pub(super) fn to_world([right, up, ahead]: [DVec3; 3], vector: DVec3) -> DVec3 {
    right * vector.x + up * vector.y + ahead * vector.z
}

/// A smooth curve from zero through the points, which never passes beyond two neighbours on any axis.
fn along_path(path: &[DVec3], share: f64) -> DVec3 {
    let point = |at: usize| at.checked_sub(1).map_or(DVec3::ZERO, |at| path[at]);
    let place = share * path.len() as f64;
    let span = (place as usize).min(path.len() - 1);
    let chord = |span: usize| point(span + 1) - point(span);
    let tangent = |at: usize| {
        let [before, after] = [chord(at.saturating_sub(1)), chord(at.min(path.len() - 1))];
        let mean = |a: f64, b: f64| if a * b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 };
        DVec3::from_array([0, 1, 2].map(|axis| mean(before[axis], after[axis])))
    };
    let (t, chord) = (place - span as f64, chord(span));
    let bend = (tangent(span) - chord) * (1.0 - t) - (tangent(span + 1) - chord) * t;
    point(span) + chord * t + bend * (t * (1.0 - t))
}
