//! The measures of a humanoid.

use crate::error::{Error, check};
use crate::feet::Legs;

/// The height that the built-in postures are written for, in metres. Others are scaled from it.
pub(crate) const STATURE: f64 = 1.8;

/// The lengths between a humanoid's joints, in metres. Start from [`Self::of_stature`] and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proportions {
    /// The legs and feet.
    pub legs: Legs,
    /// From shoulder to elbow, and from elbow to the middle of the palm.
    pub arm: [f64; 2],
    /// From hip joint to hip joint.
    pub hip_width: f64,
    /// From shoulder joint to shoulder joint.
    pub shoulder_width: f64,
    /// From between the hips to between the shoulders.
    pub trunk: f64,
    /// From there to the middle of the head.
    pub neck: f64,
    /// The radius of the head.
    pub head: f64,
}

impl Proportions {
    /// Those of an adult of this height.
    pub fn of_stature(stature: f64) -> Result<Self, Error> {
        check("stature", stature, 0.05, 80.0)?;
        let scale = stature / STATURE;
        Ok(Self {
            legs: Legs::new(0.43 * scale, 0.43 * scale, 0.08 * scale, 0.24 * scale)?,
            arm: [0.3 * scale, 0.32 * scale],
            hip_width: 0.2 * scale,
            shoulder_width: 0.38 * scale,
            trunk: 0.55 * scale,
            neck: 0.2 * scale,
            head: 0.11 * scale,
        })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let lengths = [
            ("arm", self.arm[0]),
            ("arm", self.arm[1]),
            ("hip_width", self.hip_width),
            ("shoulder_width", self.shoulder_width),
            ("trunk", self.trunk),
            ("neck", self.neck),
            ("head", self.head),
        ];
        lengths.into_iter().try_for_each(|(name, length)| check(name, length, 0.001, 20.0))
    }
}
