//! What a character is doing.

use std::fmt;

use crate::MoveId;

/// What a character is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mode {
    Ground,
    Air,
    Slide,
    Vault,
    Mantle,
    Hang,
    Climb,
    Grips,
    Ladder,
    WallRun,
    Swing,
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
