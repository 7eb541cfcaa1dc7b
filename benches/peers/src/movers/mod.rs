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

use crate::level::{Block, Level};
use crate::orders::Order;

/// The body that every mover is given, in metres, degrees and m/s².
pub const RADIUS: f64 = 0.3;
pub const HEIGHT: f64 = 1.8;
const STEP: f64 = 0.3;
const MAX_SLOPE: f64 = 45.0;
#[cfg(any(feature = "jolt", feature = "physx", feature = "rapier"))]
const GRAVITY: f64 = 9.81;
const JUMP_HEIGHT: f64 = 1.0;

#[cfg(any(feature = "jolt", feature = "physx", feature = "rapier"))]
fn jump_speed() -> f64 {
    (2.0 * GRAVITY * JUMP_HEIGHT).sqrt()
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub feet: DVec3,
    pub grounded: bool,
    /// Whether it is inside a sensor or water.
    pub sensed: bool,
}

impl Outcome {
    pub fn at(feet: DVec3) -> Self {
        Self { feet, grounded: false, sensed: false }
    }
}

/// A level with characters, who ignore each other unless it has a game.
pub trait Mover {
    /// Puts a character somewhere, at rest.
    fn place(&mut self, index: usize, feet: DVec3);

    /// Moves the props to these places, and then each character for one tick.
    fn tick(&mut self, orders: &[Order], props: &[Block], dt: f64, outcomes: &mut [Outcome]);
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
    /// With a contact listener, which keeps it from creeping down slopes
    #[cfg(feature = "jolt")]
    JoltListener,
    /// On `game` only: characters meet through inner bodies, and not pair by pair
    #[cfg(feature = "jolt")]
    JoltInner,
    #[cfg(feature = "physx")]
    Physx,
}

impl Kind {
    /// Whether it moves a capsule, as the peers do.
    pub fn is_capsule(&self) -> bool {
        !matches!(self, Self::TraceurBox | Self::TraceurCylinder)
    }

    pub fn runs_on(self, level: &Level) -> bool {
        level.game.is_on() || self.name() != "jolt_inner"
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
            Self::Jolt | Self::JoltListener | Self::JoltInner => {
                Box::new(native::Native::new(native::jolt(), self, level, count)?)
            }
            #[cfg(feature = "physx")]
            Self::Physx => Box::new(native::Native::new(native::physx(), self, level, count)?),
        })
    }
}
