//! What a character is doing.

use std::fmt;

use crate::MoveId;

/// What a character is doing.
// Saved states hold a variant's number, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Mode {
    /// Standing, walking or crouching.
    Ground,
    /// Jumping, falling or spinning.
    Air,
    /// Sliding along the ground.
    Slide,
    /// Crossing an obstacle.
    Vault,
    /// Getting onto a top.
    Mantle,
    /// Hanging from a ledge.
    Hang,
    /// Free climbing.
    Climb,
    /// Climbing a grip field.
    Grips,
    /// On a ladder.
    Ladder,
    /// Running along or up a wall.
    WallRun,
    /// On a rope, a bar or the grapple.
    Swing,
    /// Swimming.
    Swim,
    /// A game's own move.
    Custom,
}

impl Mode {
    /// The name used in files and traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Air => "air",
            Self::Slide => "slide",
            Self::Vault => "vault",
            Self::Mantle => "mantle",
            Self::Hang => "hang",
            Self::Climb => "climb",
            Self::Grips => "grips",
            Self::Ladder => "ladder",
            Self::WallRun => "wall_run",
            Self::Swing => "swing",
            Self::Swim => "swim",
            Self::Custom => "custom",
        }
    }

    pub(crate) fn of(id: MoveId) -> Self {
        match id {
            MoveId::VAULT => Self::Vault,
            MoveId::MANTLE => Self::Mantle,
            MoveId::HANG => Self::Hang,
            MoveId::SLIDE => Self::Slide,
            MoveId::WALL_RUN => Self::WallRun,
            MoveId::SPIN => Self::Air,
            MoveId::CLIMB => Self::Climb,
            MoveId::GRIPS => Self::Grips,
            MoveId::LADDER => Self::Ladder,
            MoveId::SWING | MoveId::GRAPPLE => Self::Swing,
            MoveId::SWIM => Self::Swim,
            _ => Self::Custom,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
