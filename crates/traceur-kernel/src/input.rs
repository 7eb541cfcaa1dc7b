//! What the player and the game ask of a character for one tick.

use glam::DVec3;
use traceur_names::{Button, Buttons, MoveSet};

use crate::error::{Error, check_vector};
use crate::world::MAX_GRAVITY;

/// A longer movement is no stick's, nor any velocity given by mistake.
const LONGEST_MOVEMENT: f64 = 1e3;

/// What a character is asked to do for one tick. The default is to stand idle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Input {
    /// A direction in the world. Its length scales the speed; more than 1 counts as 1.
    pub movement: DVec3,
    /// Where the character looks. Zero looks along `movement`.
    pub look: DVec3,
    /// The buttons held.
    pub buttons: Buttons,
    /// A displacement from an animation, in metres. On the ground and in the air it takes the place
    /// of `movement`, and collides and steps as walking does.
    pub root_motion: Option<DVec3>,
    /// Moves that may not start or go on during this tick.
    pub disabled: MoveSet,
    /// This character's own gravity, in place of the world's (m/s²).
    pub gravity: Option<DVec3>,
}

impl Input {
    /// Moves in a direction, with no button held.
    pub fn toward(movement: impl Into<DVec3>) -> Self {
        Self { movement: movement.into(), ..Self::default() }
    }

    /// This input with the button held too.
    #[must_use]
    pub fn holding(mut self, button: Button) -> Self {
        self.buttons.set(button, true);
        self
    }

    /// This input, looking along a direction.
    #[must_use]
    pub fn looking(self, direction: impl Into<DVec3>) -> Self {
        Self { look: direction.into(), ..self }
    }

    /// Checks every value against its range, as a tick does.
    #[inline(always)]
    pub fn validate(&self) -> Result<(), Error> {
        let is_usual = (self.movement.abs() + self.look.abs()).element_sum() <= LONGEST_MOVEMENT
            && self.root_motion.is_none()
            && self.gravity.is_none();
        if is_usual { Ok(()) } else { self.validate_each() }
    }

    #[inline(never)]
    fn validate_each(&self) -> Result<(), Error> {
        check_vector("input.movement", self.movement, LONGEST_MOVEMENT)?;
        check_vector("input.look", self.look, crate::error::MAX_COORDINATE)?;
        self.root_motion
            .map_or(Ok(()), |motion| check_vector("input.root_motion", motion, 100.0))?;
        self.gravity.map_or(Ok(()), |gravity| check_vector("input.gravity", gravity, MAX_GRAVITY))
    }
}
