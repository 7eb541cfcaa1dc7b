//! The names of moves.

use std::fmt;

use crate::own_names::{OwnNames, by_name};

const BUILT_IN: [&str; 17] = [
    "vault", "mantle", "hang", "slide", "wall_run", "spin", "climb", "grips", "ladder", "swing",
    "grapple", "swim", "door", "carry", "sit", "walk", "fall",
];

/// The numbers before this one are kept for built-in moves.
const FIRST_OWN: u8 = 20;
const OWN: usize = MoveId::COUNT - FIRST_OWN as usize;

static NAMES: OwnNames<OWN> = OwnNames::new();

/// What a file would take for a mode or a group of dials.
const RESERVED: [&str; 16] = [
    "ground", "turn", "move", "meter", "sprint", "air", "body", "step", "jump", "platform",
    "crowd", "moves", "off", "own", "version", "tuning",
];

/// Names a move: a built-in one, or one of a game's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveId(u8);

impl MoveId {
    /// Over a low obstacle.
    pub const VAULT: Self = Self(0);
    /// Onto a top that is too high to step on.
    pub const MANTLE: Self = Self(1);
    /// From a ledge.
    pub const HANG: Self = Self(2);
    /// Along the ground, crouched.
    pub const SLIDE: Self = Self(3);
    /// Along or up a wall.
    pub const WALL_RUN: Self = Self(4);
    /// In the air, to carry further.
    pub const SPIN: Self = Self(5);
    /// On any wall.
    pub const CLIMB: Self = Self(6);
    /// From node to node of a grip field.
    pub const GRIPS: Self = Self(7);
    /// Up and down a ladder.
    pub const LADDER: Self = Self(8);
    /// On a rope or bar.
    pub const SWING: Self = Self(9);
    /// On a line shot at a solid.
    pub const GRAPPLE: Self = Self(10);
    /// In deep water.
    pub const SWIM: Self = Self(11);
    /// Pushing a door open, beside whatever else it does.
    pub const DOOR: Self = Self(12);
    /// Carrying or dragging a load, beside whatever else it does.
    pub const CARRY: Self = Self(13);
    /// On a seat, or on the way to one.
    pub const SIT: Self = Self(14);
    /// What a character does on the ground when no move is under way. It is never switched off.
    pub const WALK: Self = Self(15);
    /// The same in the air.
    pub const FALL: Self = Self(16);

    /// How many moves there is room for: 20 built in, and 44 of a game's own.
    pub const COUNT: usize = 64;

    /// The id of a game's own move. `N` is below 44. Saves and packets hold that number, and the
    /// move is called `custom_N` until it is given a name.
    pub const fn custom<const N: u8>() -> Self {
        const { assert!((N as usize) < OWN, "a game has 44 ids for moves of its own") };
        Self(FIRST_OWN + N)
    }

    /// The built-in moves that can be switched on and off.
    pub fn built_in() -> impl Iterator<Item = Self> {
        (0..Self::WALK.0).map(Self)
    }

    /// Those, and every id that a game can use.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::built_in().chain((FIRST_OWN..Self::COUNT as u8).map(Self))
    }

    /// Its number, below [`Self::COUNT`], which never changes.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The id with this number.
    #[inline]
    pub const fn from_number(number: u8) -> Option<Self> {
        let is_own = number >= FIRST_OWN && (number as usize) < Self::COUNT;
        if is_own || (number as usize) < BUILT_IN.len() { Some(Self(number)) } else { None }
    }

    /// Whether it is one of a game's own.
    pub const fn is_own(self) -> bool {
        self.0 >= FIRST_OWN
    }

    /// Whether it has a name other than `custom_N`.
    pub fn is_named(self) -> bool {
        !self.is_own() || NAMES.given(self.0 - FIRST_OWN).is_some()
    }

    /// The name used in files and traces.
    pub fn name(self) -> &'static str {
        match self.0.checked_sub(FIRST_OWN) {
            Some(own) => NAMES.name(own),
            None => BUILT_IN[usize::from(self.0)],
        }
    }

    /// The one of [`Self::all`] that has this name. `custom_N` always finds a game's own.
    pub fn from_name(name: &str) -> Option<Self> {
        let own = || NAMES.find(name).map(|own| Self(FIRST_OWN + own));
        Self::built_in().find(|id| id.name() == name).or_else(own)
    }

    /// Names it for as long as the process runs, or says why not. A controller does so for each move
    /// that it is given.
    pub fn give_name(self, name: &str) -> Result<(), String> {
        match self.0.checked_sub(FIRST_OWN) {
            Some(own) => NAMES.give(own, name, is_taken(name)),
            None if name == self.name() => Ok(()),
            None => Err(format!("a built-in move cannot be renamed `{name}`")),
        }
    }

    /// The id of a game's move that has this name, which is given a free one if it is new.
    pub fn claim(name: &str) -> Result<Self, String> {
        NAMES.claim(name, is_taken(name)).map(|own| Self(FIRST_OWN + own))
    }
}

fn is_taken(name: &str) -> bool {
    BUILT_IN.contains(&name) || RESERVED.contains(&name)
}

by_name!(MoveId, "move", |name| MoveId::from_name(name)
    .or([MoveId::WALK, MoveId::FALL].into_iter().find(|id| id.name() == name)));

impl fmt::Debug for MoveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
