//! A character's body as parry measures it.

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Pose;
use parry3d_f64::query::details::intersection_test_support_map_support_map;
use parry3d_f64::shape::SupportMap;
use traceur::State;
use traceur::glam::DVec3;
use traceur::tuning::{BodyShape, BodyTuning};

use super::Stance;
use crate::geometry::{around, segment_segment};

/// A depth is found to a radius over two to this power.
const HALVINGS: usize = 14;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hull {
    pub stance: Stance,
    front: DVec3,
    body: BodyTuning,
    /// How far its surface is moved in.
    inset: f64,
}

impl Hull {
    pub(super) fn of(state: &State, body: BodyTuning) -> Self {
        Self { stance: Stance::of(state), front: state.front(), body, inset: 0.0 }
    }

    fn is_capsule(&self) -> bool {
        self.body.shape == BodyShape::Capsule && self.body.stretch() == 0.0
    }

    pub(super) fn bounds(&self) -> Aabb {
        if self.is_capsule() {
            return around(self.stance.axis(self.body.radius), self.body.radius);
        }
        Aabb::from_points(
            DVec3::AXES
                .into_iter()
                .flat_map(|axis| [axis, -axis])
                .map(|way| self.local_support_point(way)),
        )
    }

    /// How far the two are in each other, which is not above zero if they are apart.
    pub(super) fn depth_in(&self, other: &Self) -> f64 {
        if self.is_capsule() && other.is_capsule() {
            let [a, b] = [self, other].map(|it| it.stance.axis(it.body.radius));
            return self.body.radius + other.body.radius - segment_segment(a, b).sqrt();
        }
        let [own, centered] = [self, other]
            .map(|&it| Self { stance: Stance { feet: DVec3::ZERO, ..it.stance }, ..it });
        let apart = Pose::from_translation(other.stance.feet - self.stance.feet);
        let meet = |inset| {
            intersection_test_support_map_support_map(
                &apart,
                &Self { inset, ..own },
                &Self { inset, ..centered },
            )
        };
        if !meet(0.0) {
            return 0.0;
        }
        // Parry's own depth is not to be trusted where faces lie in one plane, as two that stand on one floor do.
        let (mut inset, mut step) = (0.0, self.body.radius.min(other.body.radius));
        for _ in 0..HALVINGS {
            step *= 0.5;
            inset += if meet(inset + step) { step } else { 0.0 };
        }
        2.0 * inset + step
    }
}

impl SupportMap for Hull {
    fn local_support_point(&self, way: DVec3) -> DVec3 {
        let (up, front, radius) = (self.stance.up, self.front, self.body.radius);
        let toward = |axis: DVec3| axis * axis.dot(way).signum();
        let rim = match self.body.shape {
            BodyShape::Capsule => way.normalize_or_zero(),
            BodyShape::Box => toward(up) + toward(front) + toward(up.cross(front)),
            _ => toward(up) + way.reject_from_normalized(up).normalize_or_zero(),
        };
        self.stance.axis(radius)[usize::from(way.dot(up) >= 0.0)]
            + toward(front) * self.body.stretch()
            + rim * (radius - self.inset)
    }
}
