//! A leg's measures, and where its sole is.

use traceur::glam::DVec3;

use crate::Limb;
use crate::error::{Error, check};

/// The most that a leg stretches, as a share of its length: the knee is then bent by 7°.
pub(crate) const STRAIGHT: f64 = 0.998;

/// The measures of a humanoid's legs, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Legs {
    pub(crate) bones: [f64; 2],
    pub(crate) ankle_height: f64,
    pub(crate) foot_length: f64,
}

impl Legs {
    /// From hip to knee, from knee to ankle, from ankle to sole, and from heel to toe.
    pub fn new(thigh: f64, shin: f64, ankle_height: f64, foot_length: f64) -> Result<Self, Error> {
        check("thigh", thigh, 0.01, 20.0)?;
        check("shin", shin, 0.01, 20.0)?;
        check("ankle_height", ankle_height, 0.0, 20.0)?;
        check("foot_length", foot_length, 0.001, 20.0)?;
        Ok(Self { bones: [thigh, shin], ankle_height, foot_length })
    }

    pub(crate) fn length(&self) -> f64 {
        self.bones[0] + self.bones[1]
    }

    pub(super) fn reach(&self) -> f64 {
        STRAIGHT * self.length()
    }

    /// From the middle of a sole to its ankle, which is a quarter of the way from the heel.
    pub(crate) fn instep(&self, normal: DVec3, forward: DVec3) -> DVec3 {
        normal * self.ankle_height - forward * (0.25 * self.foot_length)
    }

    pub(super) fn ankle(&self, sole: &Sole) -> DVec3 {
        let Sole { position, normal, forward, .. } = self.rolled(sole);
        position + self.instep(normal, forward)
    }

    /// The sole as it is drawn: turned by its pitch about the heel or the toe, so that no part of it goes down.
    pub(super) fn rolled(&self, sole: &Sole) -> Sole {
        if sole.pitch == 0.0 {
            return *sole;
        }
        let (sin, cos) = sole.pitch.sin_cos();
        let (forward, normal) =
            (sole.forward * cos + sole.normal * sin, sole.normal * cos - sole.forward * sin);
        let position = sole.position
            + (forward - sole.forward) * (0.5 * self.foot_length).copysign(sole.pitch);
        Sole { position, normal, forward, pitch: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sole {
    pub position: DVec3,
    pub normal: DVec3,
    pub forward: DVec3,
    /// How far the toe is raised from there, or if negative the heel, in radians.
    pub pitch: f64,
}

impl Sole {
    /// A sole that points along `heading` as seen from above.
    pub(crate) fn new(position: DVec3, normal: DVec3, heading: DVec3, up: DVec3) -> Self {
        let forward = (heading * up.dot(normal) - up * heading.dot(normal)).normalize_or(heading);
        Self { position, normal, forward, pitch: 0.0 }
    }

    pub(crate) fn moved(&self, by: &traceur::Pose) -> Self {
        let (normal, forward) = (by.rotation * self.normal, by.rotation * self.forward);
        Self { position: by.to_world(self.position), normal, forward, ..*self }
    }
}

/// A leg as it is to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// The hip, knee and ankle.
    pub joints: Limb,
    /// The middle of the sole when it lies flat, so it stays put while a mannequin's heel rises. On a wall or a rung, the toe.
    pub sole: DVec3,
    /// The back of the sole.
    pub heel: DVec3,
    /// The front of the sole.
    pub toe: DVec3,
    /// The foot's up: the ground's normal, while it lies flat.
    pub normal: DVec3,
    /// Whether `sole` and `toe` are fixed to what the foot is on.
    pub planted: bool,
}
