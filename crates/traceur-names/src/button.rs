//! Buttons, and sets of them.

use std::fmt;

use crate::own_names::{OwnNames, by_name};

/// How many buttons a game can have of its own.
const OWN: u8 = 32;

/// In the order of [`Button::BUILT_IN`].
const BUILT_IN: [&str; 9] =
    ["jump", "sprint", "crouch", "climb", "grab", "drop", "spin", "grapple", "use"];

static NAMES: OwnNames<{ OWN as usize }> = OwnNames::new();

/// A button. A press is the first tick on which it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Opens a door, picks up or puts down a load, sits or stands up.
    Use,
    /// One of 32 buttons, 0 to 31, for a game's own moves. A higher number is never held.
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
        Self::Use,
    ];

    /// The built-in buttons, and all that a game can use.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::BUILT_IN.iter().copied().chain((0..OWN).map(Self::Custom))
    }

    /// The name used in files and traces. A game's own is `custom_N` until it is given one.
    pub fn name(self) -> &'static str {
        match self {
            Self::Custom(number) => NAMES.name(number),
            Self::Use => BUILT_IN[8],
            _ => BUILT_IN[self.bit().trailing_zeros() as usize],
        }
    }

    /// The button of this name. `custom_N` always finds a game's own.
    pub fn from_name(name: &str) -> Option<Self> {
        let built_in = Self::BUILT_IN.iter().copied().find(|button| button.name() == name);
        built_in.or_else(|| NAMES.find(name).map(Self::Custom))
    }

    /// Names it for as long as the process runs, or says why not. A controller does so for the
    /// buttons of each move that it is given.
    pub fn give_name(self, name: &'static str) -> Result<(), String> {
        match self {
            Self::Custom(number) => NAMES.give(number, name, BUILT_IN.contains(&name)),
            _ if name == self.name() => Ok(()),
            _ => Err(format!("the button `{self}` cannot be renamed `{name}`")),
        }
    }

    /// The button of this name, which is given a free one of the game's own if it is new.
    pub fn claim(name: &str) -> Result<Self, String> {
        Self::from_name(name).map_or_else(|| NAMES.claim(name, false).map(Self::Custom), Ok)
    }

    #[inline]
    const fn bit(self) -> u64 {
        match self {
            Self::Jump => 1,
            Self::Sprint => 2,
            Self::Crouch => 4,
            Self::Climb => 8,
            Self::Grab => 16,
            Self::Drop => 32,
            Self::Spin => 64,
            Self::Grapple => 128,
            Self::Use => 256 << OWN,
            Self::Custom(number @ 0..OWN) => 256 << number,
            Self::Custom(_) => 0,
        }
    }
}

by_name!(Button, "button", |name| Button::from_name(name));

/// A set of buttons.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Buttons(u64);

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
        Button::all().filter(move |&button| self.contains(button))
    }

    /// One bit for each button, which never changes.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The set with these [bits](Self::bits), unless one of them is no button's.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        if bits < Button::Use.bit() << 1 { Some(Self(bits)) } else { None }
    }

    /// Those that are not in the other set.
    #[inline]
    #[must_use]
    pub const fn not_in(self, other: Self) -> Self {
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
