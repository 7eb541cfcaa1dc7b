//! What the player and the game ask of a character for one tick.

use std::fmt;

use glam::DVec3;

use crate::MoveSet;
use crate::error::{Error, check_vector};
use crate::world::MAX_GRAVITY;

/// A button. A press is the first tick on which it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Button {
    /// Jumps, and vaults or mantles what is ahead.
    Jump,
    /// Runs at `walk.sprint_speed`.
    Sprint,
    /// Crouches, slides at speed, and goes down or lets go in other moves.
    Crouch,
    /// Holds on to a wall, and goes up a rope.
    Climb,
    /// Holds a rope or bar.
    Grab,
    /// Falls through the one-way platform underfoot.
    Drop,
    /// Spins in the air.
    Spin,
    /// Shoots the grapple along the look, and holds on to it.
    Grapple,
    /// One of eight buttons, 0 to 7, for a game's own moves. A higher number is never held.
    Custom(u8),
}

impl Button {
    /// The built-in buttons.
    pub const BUILT_IN: &'static [Self] = &[
        Self::Jump,
        Self::Sprint,
        Self::Crouch,
        Self::Climb,
        Self::Grab,
        Self::Drop,
        Self::Spin,
        Self::Grapple,
    ];

    const fn bit(self) -> u16 {
        match self {
            Self::Jump => 1,
            Self::Sprint => 2,
            Self::Crouch => 4,
            Self::Climb => 8,
            Self::Grab => 16,
            Self::Drop => 32,
            Self::Spin => 64,
            Self::Grapple => 128,
            Self::Custom(number @ 0..8) => 256 << number,
            Self::Custom(_) => 0,
        }
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Buttons(u16);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// Whether the button is in the set.
    #[inline]
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    /// Adds or removes a button.
    pub fn set(&mut self, button: Button, held: bool) {
        self.0 = if held { self.0 | button.bit() } else { self.0 & !button.bit() };
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::BUILT_IN
            .iter()
            .copied()
            .chain((0..8).map(Button::Custom))
            .filter(move |&button| self.contains(button))
    }

    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    pub(crate) fn not_in(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | button.bit()))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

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
    #[inline]
    pub fn validate(&self) -> Result<(), Error> {
        check_vector("input.movement", self.movement, 1e3)?;
        check_vector("input.look", self.look, crate::error::MAX_COORDINATE)?;
        self.root_motion
            .map_or(Ok(()), |motion| check_vector("input.root_motion", motion, 100.0))?;
        self.gravity.map_or(Ok(()), |gravity| check_vector("input.gravity", gravity, MAX_GRAVITY))
    }
}
