//! What a character is doing.

use crate::move_id::MoveId;
use crate::own_names::by_name;

/// What a character is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// On a seat, or on the way to or from one.
    Sit,
    /// A game's own move that has no name.
    Custom,
    /// A game's own move, under its name.
    Named(MoveId),
}

/// By number. Saved states hold that, so new ones go at the end.
const FIXED: [(Mode, &str); 14] = [
    (Mode::Ground, "ground"),
    (Mode::Air, "air"),
    (Mode::Slide, "slide"),
    (Mode::Vault, "vault"),
    (Mode::Mantle, "mantle"),
    (Mode::Hang, "hang"),
    (Mode::Climb, "climb"),
    (Mode::Grips, "grips"),
    (Mode::Ladder, "ladder"),
    (Mode::WallRun, "wall_run"),
    (Mode::Swing, "swing"),
    (Mode::Swim, "swim"),
    (Mode::Custom, "custom"),
    (Mode::Sit, "sit"),
];

/// The number of a named move's mode is this much more than the move's.
const NAMED: u8 = 64;

impl Mode {
    /// The built-in modes, and those of the moves that have been named.
    pub fn all() -> impl Iterator<Item = Self> {
        let named = MoveId::all().filter(|id| id.is_own() && id.is_named());
        FIXED.into_iter().map(|(mode, _)| mode).chain(named.map(Self::Named))
    }

    /// The name used in files and traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Named(id) => id.name(),
            _ => FIXED[usize::from(self.number())].1,
        }
    }

    /// Its number, which never changes.
    pub fn number(self) -> u8 {
        match self {
            Self::Named(id) => NAMED + id.number(),
            _ => FIXED.iter().position(|&(mode, _)| mode == self).unwrap_or_default() as u8,
        }
    }

    /// The mode with this number.
    pub fn from_number(number: u8) -> Option<Self> {
        match number.checked_sub(NAMED) {
            Some(id) => MoveId::from_number(id).map(Self::Named),
            None => FIXED.get(usize::from(number)).map(|&(mode, _)| mode),
        }
    }

    /// Whether it is a game's own move, named or not.
    pub fn is_own(self) -> bool {
        matches!(self, Self::Custom | Self::Named(_))
    }

    /// The mode of a character in this move.
    pub fn of(id: MoveId) -> Self {
        match id {
            MoveId::WALK | MoveId::DOOR | MoveId::CARRY => Self::Ground,
            MoveId::FALL | MoveId::SPIN => Self::Air,
            MoveId::VAULT => Self::Vault,
            MoveId::MANTLE => Self::Mantle,
            MoveId::HANG => Self::Hang,
            MoveId::SLIDE => Self::Slide,
            MoveId::WALL_RUN => Self::WallRun,
            MoveId::CLIMB => Self::Climb,
            MoveId::GRIPS => Self::Grips,
            MoveId::LADDER => Self::Ladder,
            MoveId::SWING | MoveId::GRAPPLE => Self::Swing,
            MoveId::SWIM => Self::Swim,
            MoveId::SIT => Self::Sit,
            _ if id.is_named() => Self::Named(id),
            _ => Self::Custom,
        }
    }
}

by_name!(Mode, "mode", |name| Mode::all().find(|mode| mode.name() == name));
