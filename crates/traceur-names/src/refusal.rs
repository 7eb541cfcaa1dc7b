//! Why something was not done.

use std::fmt;

/// Why a move was refused or cut short, or a press dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Reason {
    /// There is no obstacle within reach.
    NothingAhead,
    /// The top is too high.
    TooTall,
    /// The top is too low for this move.
    TooLow,
    /// The top is too steep to stand on.
    TooSteep,
    /// The top is too shallow to stand on.
    TooNarrow,
    /// The obstacle is too deep to cross.
    TooDeep,
    /// The approach is too far from straight on.
    TooOblique,
    /// The character is too slow.
    TooSlow,
    /// The character rises or falls too fast.
    TooFast,
    /// It is out of reach.
    TooFar,
    /// It has been used, and is not given back until the character lands.
    Spent,
    /// The move needs the character to be in the air.
    Grounded,
    /// The rope or bar holds as many as it can.
    Occupied,
    /// What lies under the lip is a slope, not a face.
    NoFace,
    /// The body does not fit.
    NoRoom,
    /// There is no ground to end on.
    NoLanding,
    /// Something is in the way.
    Blocked,
    /// The move was used too recently.
    Cooldown,
    /// The move is turned off.
    Disabled,
    /// The surface forbids the move.
    Forbidden,
    /// The character is not on the ground, and has nothing left to use in the air.
    Airborne,
    /// Another move is under way.
    Busy,
    /// A newer press took this one's place.
    Replaced,
    /// The body that the move relied on is gone, or has been teleported.
    BodyGone,
    /// The game knocked back or launched the character.
    Knocked,
    /// The game teleported the character.
    Teleported,
    /// The character is inside something, and cannot be pushed out.
    Embedded,
    /// The character can neither fall nor stand.
    Wedged,
    /// The level is not loaded there yet.
    NotLoaded,
    /// The move needs a jump, and the character only walked off an edge.
    NoJump,
    /// The character is stunned.
    Stunned,
    /// One of the game's rules has said no.
    Vetoed,
    /// A meter, such as stamina, has too little left.
    Exhausted,
    /// The door is locked.
    Locked,
    /// The load is too heavy.
    TooHeavy,
    /// The move needs hands, and they hold something.
    HandsFull,
    /// The move is for a body that is no longer than it is wide.
    TooLong,
}

impl Reason {
    /// Each reason with its name in a trace, in the order of their numbers, which never change.
    pub const ALL: &'static [(Self, &'static str)] = &[
        (Self::NothingAhead, "nothing_ahead"),
        (Self::TooTall, "too_tall"),
        (Self::TooLow, "too_low"),
        (Self::TooSteep, "too_steep"),
        (Self::TooNarrow, "too_narrow"),
        (Self::TooDeep, "too_deep"),
        (Self::TooOblique, "too_oblique"),
        (Self::TooSlow, "too_slow"),
        (Self::TooFast, "too_fast"),
        (Self::TooFar, "too_far"),
        (Self::Spent, "spent"),
        (Self::Grounded, "grounded"),
        (Self::Occupied, "occupied"),
        (Self::NoFace, "no_face"),
        (Self::NoRoom, "no_room"),
        (Self::NoLanding, "no_landing"),
        (Self::Blocked, "blocked"),
        (Self::Cooldown, "cooldown"),
        (Self::Disabled, "disabled"),
        (Self::Forbidden, "forbidden"),
        (Self::Airborne, "airborne"),
        (Self::Busy, "busy"),
        (Self::Replaced, "replaced"),
        (Self::BodyGone, "body_gone"),
        (Self::Knocked, "knocked"),
        (Self::Teleported, "teleported"),
        (Self::Embedded, "embedded"),
        (Self::Wedged, "wedged"),
        (Self::NotLoaded, "not_loaded"),
        (Self::NoJump, "no_jump"),
        (Self::Stunned, "stunned"),
        (Self::Vetoed, "vetoed"),
        (Self::Exhausted, "exhausted"),
        (Self::Locked, "locked"),
        (Self::TooHeavy, "too_heavy"),
        (Self::HandsFull, "hands_full"),
        (Self::TooLong, "too_long"),
    ];

    /// Its name in a trace, such as `too_tall`.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The words for a HUD, and the unit of what is measured, if anything is.
    fn describe(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::NothingAhead => ("nothing ahead", None),
            Self::TooTall => ("too tall", Some(" m")),
            Self::TooLow => ("too low", Some(" m")),
            Self::TooSteep => ("too steep", Some("°")),
            Self::TooNarrow => ("too narrow", Some(" m")),
            Self::TooDeep => ("too deep", Some(" m")),
            Self::TooOblique => ("too oblique", Some("°")),
            Self::TooSlow => ("too slow", Some(" m/s")),
            Self::TooFast => ("too fast", Some(" m/s")),
            Self::TooFar => ("too far", Some(" m")),
            Self::Spent => ("already used", None),
            Self::Grounded => ("on the ground", None),
            Self::Occupied => ("occupied", None),
            Self::NoFace => ("a slope, not a face", Some("°")),
            Self::NoRoom => ("no room", Some(" m")),
            Self::NoLanding => ("nowhere to land", None),
            Self::Blocked => ("blocked", Some(" m")),
            Self::Cooldown => ("cooling down", Some(" s")),
            Self::Disabled => ("turned off", None),
            Self::Forbidden => ("forbidden by the surface", None),
            Self::Airborne => ("in the air", None),
            Self::Busy => ("in another move", None),
            Self::Replaced => ("pressed again", None),
            Self::BodyGone => ("the body is gone", None),
            Self::Knocked => ("knocked away", None),
            Self::Teleported => ("teleported", None),
            Self::Embedded => ("inside something", None),
            Self::Wedged => ("wedged", None),
            Self::NotLoaded => ("not loaded", None),
            Self::NoJump => ("no jump", None),
            Self::Stunned => ("stunned", None),
            Self::Vetoed => ("ruled out by the game", None),
            Self::Exhausted => ("too little left", Some("")),
            Self::Locked => ("locked", None),
            Self::TooHeavy => ("too heavy", Some(" kg")),
            Self::HandsFull => ("hands full", None),
            Self::TooLong => ("body too long", None),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.describe().0)
    }
}

/// A probe's "no", with what it measured and the limit that was missed. It prints as
/// `too tall: 0.62 m > 0.50 m`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Refusal {
    /// Why.
    pub reason: Reason,
    /// What was found, in metres, seconds or degrees; 0 if the reason measures nothing.
    pub measured: f64,
    /// What was allowed or needed.
    pub limit: f64,
}

impl Refusal {
    /// A refusal because `measured` is on the wrong side of `limit`.
    pub fn new(reason: Reason, measured: f64, limit: f64) -> Self {
        Self { reason, measured, limit }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self::new(reason, 0.0, 0.0)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measured, limit, .. } = *self;
        match self.reason.describe() {
            (words, Some(unit)) if measured != limit => {
                let sign = if measured > limit { '>' } else { '<' };
                // Enough digits to show the difference.
                let digits = if (measured - limit).abs() < 0.01 { 3 } else { 2 };
                write!(f, "{words}: {measured:.digits$}{unit} {sign} {limit:.digits$}{unit}")
            }
            (words, _) => f.write_str(words),
        }
    }
}
