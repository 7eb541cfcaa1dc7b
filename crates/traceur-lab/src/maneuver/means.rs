//! The ways of getting somewhere, from the simplest.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use traceur::{Event, Mode, MoveId, MoveSet, Tuning};

macro_rules! means {
    ($($variant:ident $name:literal $needs:expr;)+) => {
        /// A way of getting somewhere. Later ones count as harder; a new one takes its place among them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Means {
            $(#[doc = concat!("`", $name, "` in files and reports.")] $variant,)+
            /// A game's own move, under its name.
            #[serde(skip)]
            Own(MoveId),
        }

        impl Means {
            /// The built-in ones, from the simplest.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// Its name in files and reports.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ Self::Own(id) => id.name() }
            }

            pub(crate) fn needs(self) -> Option<MoveId> {
                match self { $(Self::$variant => $needs,)+ Self::Own(id) => Some(id) }
            }
        }
    };
}

means! {
    Walk "walk" None;
    Crouch "crouch" None;
    Drop "drop" None;
    Swim "swim" Some(MoveId::SWIM);
    Ladder "ladder" Some(MoveId::LADDER);
    Jump "jump" None;
    Vault "vault" Some(MoveId::VAULT);
    Mantle "mantle" Some(MoveId::MANTLE);
    SprintJump "sprint_jump" None;
    Slide "slide" Some(MoveId::SLIDE);
    DoubleJump "double_jump" None;
    Spin "spin" Some(MoveId::SPIN);
    Hang "hang" Some(MoveId::HANG);
    WallRun "wall_run" Some(MoveId::WALL_RUN);
    WallJump "wall_jump" Some(MoveId::WALL_RUN);
    Swing "swing" Some(MoveId::SWING);
    Grips "grips" Some(MoveId::GRIPS);
    Climb "climb" Some(MoveId::CLIMB);
    Grapple "grapple" Some(MoveId::GRAPPLE);
}

impl Means {
    /// The built-in ones, and one for each id that a game can use.
    pub(crate) fn every() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain(MoveSet::OWN.iter().map(Self::Own))
    }

    /// Its place among [`Self::every`].
    pub(crate) fn rank(self) -> usize {
        Self::every().position(|means| means == self).unwrap_or_default()
    }

    /// Whether these dials allow it.
    pub(crate) fn is_on(self, tuning: &Tuning) -> bool {
        self.needs().is_none_or(|id| tuning.is_on(id))
            && (self != Self::DoubleJump || tuning.jump.air_jumps > 0)
    }

    /// What an event shows to have been used, on a tick that began in the mode `before`.
    pub(super) fn shown_by(event: &Event, before: Mode, tuning: &Tuning) -> Option<Self> {
        match *event {
            Event::Jumped { from: Mode::Air, .. } => Some(Self::DoubleJump),
            Event::Jumped { from: Mode::WallRun, .. } => Some(Self::WallJump),
            Event::Jumped { .. } => Some(Self::Jump),
            Event::Landed { height, .. } if height > tuning.step.max_height => Some(Self::Drop),
            // The way out of water or off a hold is part of that move.
            Event::MoveStarted { id: MoveId::MANTLE, .. }
                if !matches!(before, Mode::Ground | Mode::Air) =>
            {
                None
            }
            Event::MoveStarted { id, .. } if id.is_own() => Some(Self::Own(id)),
            Event::MoveStarted { id, .. } => {
                Self::ALL.iter().copied().find(|means| means.needs() == Some(id))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Means {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Means {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The means used so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Used(u128);

impl Used {
    pub(crate) fn add(&mut self, means: Means) {
        self.0 |= 1 << means.rank();
    }

    pub(crate) fn has(self, means: Means) -> bool {
        self.0 & 1 << means.rank() != 0
    }

    pub(crate) fn hardest(self) -> Means {
        Means::every().nth((self.0 | 1).ilog2() as usize).unwrap_or(Means::Walk)
    }

    pub(crate) fn list(self) -> Vec<Means> {
        Means::every().filter(|&means| self.has(means)).collect()
    }
}
