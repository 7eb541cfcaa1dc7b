//! The controllers under test, behind one trait.

#[cfg(any(feature = "jolt", feature = "physx"))]
mod native;
#[cfg(feature = "rapier")]
mod rapier;
mod traceur;

use ::traceur::MoveSet;
use ::traceur::glam::DVec3;
use ::traceur::tuning::BodyShape;
use anyhow::Result;
use clap::ValueEnum;

use crate::level::Level;

/// The body that every mover is given, in metres, degrees and m/s².
pub const RADIUS: f64 = 0.3;
pub const HEIGHT: f64 = 1.8;
const STEP: f64 = 0.3;
const MAX_SLOPE: f64 = 45.0;
const GRAVITY: f64 = 9.81;

#[derive(Clone, Copy)]
pub struct Outcome {
    pub feet: DVec3,
    pub grounded: bool,
}

/// A level with characters that ignore each other.
pub trait Mover {
    /// Puts a character somewhere, at rest.
    fn place(&mut self, index: usize, feet: DVec3);

    /// Moves each character for one tick at its level velocity.
    fn tick(&mut self, velocities: &[DVec3], dt: f64, outcomes: &mut [Outcome]);
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Kind {
    Traceur,
    TraceurAll,
    /// Only when it is asked for
    TraceurBox,
    /// The same
    TraceurCylinder,
    #[cfg(feature = "rapier")]
    Rapier,
    #[cfg(feature = "jolt")]
    Jolt,
    #[cfg(feature = "physx")]
    Physx,
}

impl Kind {
    /// Whether it moves a capsule, as the peers do.
    pub fn is_capsule(&self) -> bool {
        !matches!(self, Self::TraceurBox | Self::TraceurCylinder)
    }

    pub fn name(self) -> String {
        self.to_possible_value().expect("no mover is hidden").get_name().into()
    }

    pub fn build(self, level: &Level, count: usize) -> Result<Box<dyn Mover>> {
        let own = |moves, shape| traceur::Traceur::new(level, count, moves, shape).map(Box::new);
        Ok(match self {
            Self::Traceur => own(MoveSet::NONE, BodyShape::Capsule)?,
            Self::TraceurAll => own(MoveSet::ALL, BodyShape::Capsule)?,
            Self::TraceurBox => own(MoveSet::NONE, BodyShape::Box)?,
            Self::TraceurCylinder => own(MoveSet::NONE, BodyShape::Cylinder)?,
            #[cfg(feature = "rapier")]
            Self::Rapier => Box::new(rapier::Rapier::new(level, count)?),
            #[cfg(feature = "jolt")]
            Self::Jolt => Box::new(native::Native::new(native::jolt(), level, count)?),
            #[cfg(feature = "physx")]
            Self::Physx => Box::new(native::Native::new(native::physx(), level, count)?),
        })
    }
}
