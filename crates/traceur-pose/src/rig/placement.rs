//! A bone's transform.

use std::ops::Mul;

use traceur::glam::{DMat3, DQuat, DVec3};
use traceur::math::flatten;

/// How far from 1 the squared length of a rotation may be. Files round theirs to a few digits.
const UNIT_SLACK: f64 = 0.02;

/// Where a bone is in its parent's space: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "it is what every engine keeps of a bone")]
pub struct Placement {
    /// Its origin.
    pub translation: DVec3,
    /// A unit quaternion.
    pub rotation: DQuat,
    /// Along each of its own axes.
    pub scale: DVec3,
}

impl Placement {
    /// That which changes nothing.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// One that only moves.
    pub const fn at(translation: DVec3) -> Self {
        Self { translation, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }

    /// That of a model which stands at `position`, with its +Y `up` and its +Z `facing`.
    pub fn standing(position: DVec3, up: DVec3, facing: DVec3) -> Self {
        Self { rotation: aim(up, facing), ..Self::at(position) }
    }

    /// This, which is in the same space as `parent`, in the space of `parent`.
    pub fn within(&self, parent: &Self) -> Self {
        let back = parent.rotation.conjugate();
        Self {
            translation: back * (self.translation - parent.translation) / parent.scale,
            rotation: (back * self.rotation).normalize(),
            scale: self.scale / parent.scale,
        }
    }

    pub(super) fn point(&self, local: DVec3) -> DVec3 {
        self.translation + self.rotation * (self.scale * local)
    }

    /// This one, `share` of the way (0 to 1) to another.
    #[must_use]
    pub fn mixed(&self, other: &Self, share: f64) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.translation.is_finite()
            && self.scale.is_finite()
            && (self.rotation.length_squared() - 1.0).abs() < UNIT_SLACK
    }
}

/// A child's placement, on the right, in its parent's parent.
impl Mul for Placement {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self {
            translation: self.point(child.translation),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }
}

/// The rotation that takes +Y to `up`, and +Z as near to `forward` as that allows.
pub(super) fn aim(up: DVec3, forward: DVec3) -> DQuat {
    let up = up.normalize_or(DVec3::Y);
    let forward = flatten(forward, up).try_normalize().unwrap_or(up.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(up.cross(forward), up, forward)).normalize()
}
