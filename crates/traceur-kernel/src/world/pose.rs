use glam::{DMat3, DQuat, DVec3};

use crate::error::{Error, MAX_COORDINATE, check, check_vector};

/// How far a rotation's length may be from 1. An `f32` quaternion is well within it.
const UNIT_TOLERANCE: f64 = 1e-3;

/// Where a body is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::exhaustive_structs, reason = "bodies are rigid, so there will be no scale")]
pub struct Pose {
    /// The body's origin in the world.
    pub position: DVec3,
    /// A unit quaternion.
    pub rotation: DQuat,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY };

    /// At `position`, not turned.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), rotation: DQuat::IDENTITY }
    }

    /// At `position`, turned by the quaternion `[x, y, z, w]`, which is normalised.
    pub fn new(position: impl Into<DVec3>, rotation: [f64; 4]) -> Self {
        let rotation = DQuat::from_array(rotation);
        Self { position: position.into(), rotation: rotation * rotation.length().recip() }
    }

    /// This pose turned in place about the world's X, then Y, then Z axis, in degrees.
    pub fn rotated(self, degrees: impl Into<DVec3>) -> Self {
        let degrees = degrees.into();
        DVec3::AXES.into_iter().fold(self, |pose, axis| pose.rotated_about(axis, degrees.dot(axis)))
    }

    /// This pose turned in place about a unit `axis` of the world.
    pub fn rotated_about(self, axis: impl Into<DVec3>, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians() * 0.5);
        let axis = axis.into() * sin;
        Self { rotation: DQuat::from_xyzw(axis.x, axis.y, axis.z, cos) * self.rotation, ..self }
    }

    /// A point of the body's own space, in the world.
    #[inline]
    pub fn to_world(&self, local: DVec3) -> DVec3 {
        self.rotation * local + self.position
    }

    /// A point of the world, in the body's own space.
    #[inline]
    pub fn to_local(&self, world: DVec3) -> DVec3 {
        self.rotation.conjugate() * (world - self.position)
    }

    /// A direction of the world, in the body's own space.
    #[inline]
    pub fn direction_to_local(&self, direction: DVec3) -> DVec3 {
        self.rotation.conjugate() * direction
    }

    /// The pose in the world of something that sits at `local` in this body's space.
    pub fn then(&self, local: &Pose) -> Pose {
        Pose { position: self.to_world(local.position), rotation: self.rotation * local.rotation }
    }

    /// The pose that undoes this one.
    pub fn inverse(&self) -> Pose {
        Pose { position: self.to_local(DVec3::ZERO), rotation: self.rotation.conjugate() }
    }

    /// Its axes in the world, square and of unit length even if the rotation is a little off. `None` if it is not turned.
    #[inline(always)]
    pub(crate) fn axes(&self) -> Option<DMat3> {
        let (turn, w) = (self.rotation.xyz(), self.rotation.w);
        if turn == DVec3::ZERO {
            return None;
        }
        let twice = turn * (2.0 / self.rotation.length_squared());
        let (square, by_w) = (turn * twice, twice * w);
        let (xy, xz, yz) = (turn.x * twice.y, turn.x * twice.z, turn.y * twice.z);
        Some(DMat3::from_cols(
            DVec3::new(1.0 - (square.y + square.z), xy + by_w.z, xz - by_w.y),
            DVec3::new(xy - by_w.z, 1.0 - (square.x + square.z), yz + by_w.x),
            DVec3::new(xz + by_w.y, yz - by_w.x, 1.0 - (square.x + square.y)),
        ))
    }

    /// Whether [`Self::validate`] is sure to pass, for a fraction of its work.
    #[inline]
    pub(crate) fn is_usual(&self) -> bool {
        (self.position.abs().element_sum() <= MAX_COORDINATE)
            & ((self.rotation.length_squared() - 1.0).abs() <= UNIT_TOLERANCE)
    }

    /// Checks that the position is in range and the rotation of unit length.
    #[inline]
    pub fn validate(&self) -> Result<(), Error> {
        if self.is_usual() { Ok(()) } else { self.validate_each() }
    }

    #[cold]
    fn validate_each(&self) -> Result<(), Error> {
        check_vector("pose.position", self.position, MAX_COORDINATE)?;
        check(
            "length of pose.rotation",
            self.rotation.length(),
            1.0 - UNIT_TOLERANCE,
            1.0 + UNIT_TOLERANCE,
        )
    }
}
