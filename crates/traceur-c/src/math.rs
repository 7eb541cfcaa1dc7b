//! Vectors and poses. Space is right-handed and in metres, and +Y is up unless gravity says otherwise.

use traceur::glam::{DQuat, DVec3};
use traceur::{Capsule, Error, MAX_COORDINATE, Pose};

use crate::call::{Result, TraceurStatus};

/// 0 for no, and anything else for yes.
pub type TraceurBool = u32;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurVec3 {
    /// Along X.
    pub x: f64,
    /// Along Y.
    pub y: f64,
    /// Along Z.
    pub z: f64,
}

/// A rotation. One that is given need not be of unit length.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurQuat {
    /// The axis's X, times the sine of half the angle.
    pub x: f64,
    /// Likewise its Y.
    pub y: f64,
    /// Likewise its Z.
    pub z: f64,
    /// The cosine of half the angle: 1 for no rotation.
    pub w: f64,
}

/// Where something is, and how it is turned.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurPose {
    /// Its origin.
    pub position: TraceurVec3,
    /// Its rotation.
    pub rotation: TraceurQuat,
}

/// All within a radius of a line between two points. If those are one, it is a ball.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurCapsule {
    /// The centre of one end.
    pub start: TraceurVec3,
    /// The centre of the other.
    pub end: TraceurVec3,
    /// Its radius.
    pub radius: f64,
}

/// A box along the axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurBounds {
    /// The corner with the least coordinates.
    pub min: TraceurVec3,
    /// The corner with the greatest.
    pub max: TraceurVec3,
}

impl From<TraceurVec3> for DVec3 {
    #[inline]
    fn from(TraceurVec3 { x, y, z }: TraceurVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for TraceurVec3 {
    #[inline]
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DQuat> for TraceurQuat {
    fn from(DQuat { x, y, z, w }: DQuat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<Pose> for TraceurPose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

impl TraceurVec3 {
    pub(crate) fn checked(self, name: &'static str) -> Result<DVec3> {
        Error::check_vector(name, self.into(), MAX_COORDINATE)?;
        Ok(self.into())
    }
}

impl TraceurQuat {
    pub(crate) fn checked(self) -> Result<DQuat> {
        /// A squared length this near to 1 is rounding. Such a rotation keeps its bits, so one that was read can be given back.
        const ROUNDING: f64 = 1e-14;
        /// Squared lengths outside this are no rotation that anyone meant.
        const LENGTHS: std::ops::RangeInclusive<f64> = 1e-12..=1e12;
        let Self { x, y, z, w } = self;
        let rotation = DQuat::from_xyzw(x, y, z, w);
        match rotation.length_squared() {
            square if (square - 1.0).abs() <= ROUNDING => Ok(rotation),
            square if LENGTHS.contains(&square) => Ok(rotation.normalize()),
            _ => Err(TraceurStatus::OutOfRange.because(format_args!(
                "`rotation` is ({x}, {y}, {z}, {w}), which is no rotation; none at all is (0, 0, 0, 1)"
            ))),
        }
    }
}

impl TraceurPose {
    pub(crate) fn checked(self) -> Result<Pose> {
        Ok(Pose {
            position: self.position.checked("position")?,
            rotation: self.rotation.checked()?,
        })
    }
}

impl TraceurCapsule {
    pub(crate) fn checked(self) -> Result<Capsule> {
        Error::check("radius", self.radius, 0.0, MAX_COORDINATE)?;
        let start = self.start.checked("start")?;
        Ok(Capsule { start, axis: self.end.checked("end")? - start, radius: self.radius })
    }
}

/// How far a frame is through the last tick.
pub(crate) fn check_alpha(alpha: f64) -> Result {
    Ok(Error::check("alpha", alpha, 0.0, 1.0)?)
}
