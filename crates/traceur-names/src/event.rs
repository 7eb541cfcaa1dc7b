//! What happened during a tick.

use std::fmt;

use crate::body_id::BodyId;
use crate::button::Button;
use crate::mode::Mode;
use crate::move_id::MoveId;
use crate::refusal::{Reason, Refusal};

/// The kind of a vault or mantle, and so its clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Traversal {
    /// Over the obstacle, to the ground beyond.
    #[cfg_attr(feature = "serde", serde(rename = "vault"))]
    Vault,
    /// Onto a top no higher than `mantle.low_height`.
    #[cfg_attr(feature = "serde", serde(rename = "climb_1m"))]
    Climb1m,
    /// Onto a higher top.
    #[cfg_attr(feature = "serde", serde(rename = "climb_2m"))]
    Climb2m,
}

impl fmt::Display for Traversal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vault => "vault",
            Self::Climb1m => "climb_1m",
            Self::Climb2m => "climb_2m",
        })
    }
}

/// Something that happened to a character. With the `serde` feature it serialises as in a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "kind", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Event {
    /// It jumped.
    #[non_exhaustive]
    Jumped {
        /// What it jumped from: the ground (coyote time included), the air, or a move.
        from: Mode,
    },
    /// It came down on the ground.
    #[non_exhaustive]
    Landed {
        /// How fast it met the ground, along up and relative to it (m/s).
        speed: f64,
        /// How far it fell from its highest point (m).
        height: f64,
    },
    /// It stepped up.
    #[non_exhaustive]
    Stepped {
        /// From the support to the top (m).
        height: f64,
    },
    /// A vault or mantle started.
    #[non_exhaustive]
    Traversed {
        /// Which.
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        traversal: Traversal,
        /// The obstacle's height (m).
        height: f64,
        /// How many this character has started, this one included.
        count: u32,
    },
    /// A move started.
    #[non_exhaustive]
    MoveStarted {
        /// Which.
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        id: MoveId,
        /// The speed that it came in with (m/s), for a splash or the jolt of a grab.
        speed: f64,
    },
    /// A move ended, for whatever reason.
    #[non_exhaustive]
    MoveEnded {
        /// Which.
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        id: MoveId,
    },
    /// A wall, a rope or the grapple gave back air jumps that had been spent.
    AirJumpsRefreshed,
    /// Its mode changed.
    #[non_exhaustive]
    ModeChanged {
        /// The old mode.
        from: Mode,
        /// The new one.
        to: Mode,
    },
    /// A move was asked for and refused.
    #[non_exhaustive]
    Refused {
        /// Which.
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        id: MoveId,
        /// Why.
        #[cfg_attr(feature = "serde", serde(flatten))]
        refusal: Refusal,
    },
    /// A move was cut short.
    #[non_exhaustive]
    Interrupted {
        /// Which.
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        id: MoveId,
        /// Why.
        reason: Reason,
    },
    /// A press did nothing.
    #[non_exhaustive]
    InputDropped {
        /// Which.
        button: Button,
        /// Why.
        reason: Reason,
    },
    /// It has become stuck. Sent once each time.
    #[non_exhaustive]
    Stuck {
        /// How.
        reason: Reason,
    },
    /// A moving body presses it and it has nowhere to go. Sent on every tick that this lasts.
    #[non_exhaustive]
    Crushed {
        /// The moving body.
        body: BodyId,
        /// How far it is inside the character (m).
        #[cfg_attr(feature = "serde", serde(default))]
        depth: f64,
    },
    /// The game put it somewhere else.
    Teleported,
    /// The game knocked it back or launched it.
    Knocked,
    /// It began to wait for the level to load.
    Waiting,
    /// It entered a sensor or water.
    #[non_exhaustive]
    SensorEntered {
        /// The sensor.
        body: BodyId,
        /// Its surface's tag.
        tag: u64,
    },
    /// It left a sensor or water, or the sensor was removed.
    #[non_exhaustive]
    SensorLeft {
        /// The sensor.
        body: BodyId,
        /// Its surface's tag; 0 once it is removed.
        tag: u64,
    },
    /// Sent by a game's own move, with `Motor::signal`.
    #[non_exhaustive]
    Custom {
        /// The move.
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        id: MoveId,
        /// The game's own meaning.
        code: u32,
        /// A value to go with it.
        value: f64,
    },
}

/// The variants can grow, so only these can make them.
macro_rules! constructors {
    ($($name:ident: $variant:ident { $($field:ident: $kind:ty),+ })+) => {
        impl Event {
            $(#[doc = concat!("An [`Event::", stringify!($variant), "`].")]
            #[inline]
            pub const fn $name($($field: $kind),+) -> Self {
                Self::$variant { $($field),+ }
            })+
        }
    };
}

constructors! {
    jumped: Jumped { from: Mode }
    landed: Landed { speed: f64, height: f64 }
    stepped: Stepped { height: f64 }
    traversed: Traversed { traversal: Traversal, height: f64, count: u32 }
    move_started: MoveStarted { id: MoveId, speed: f64 }
    move_ended: MoveEnded { id: MoveId }
    mode_changed: ModeChanged { from: Mode, to: Mode }
    refused: Refused { id: MoveId, refusal: Refusal }
    interrupted: Interrupted { id: MoveId, reason: Reason }
    input_dropped: InputDropped { button: Button, reason: Reason }
    stuck: Stuck { reason: Reason }
    crushed: Crushed { body: BodyId, depth: f64 }
    sensor_entered: SensorEntered { body: BodyId, tag: u64 }
    sensor_left: SensorLeft { body: BodyId, tag: u64 }
    custom: Custom { id: MoveId, code: u32, value: f64 }
}

/// Words for a log or a HUD, such as `landed at 6.2 m/s from 2.00 m`. They may change between releases.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Jumped { from } => write!(f, "jumped from {from}"),
            Self::Landed { speed, height } => {
                write!(f, "landed at {speed:.1} m/s from {height:.2} m")
            }
            Self::Stepped { height } => write!(f, "stepped up {height:.2} m"),
            Self::Traversed { traversal, height, .. } => write!(f, "{traversal}: {height:.2} m"),
            Self::MoveStarted { id, speed } => write!(f, "{id}: started at {speed:.1} m/s"),
            Self::MoveEnded { id } => write!(f, "{id}: ended"),
            Self::AirJumpsRefreshed => f.write_str("air jumps refreshed"),
            Self::ModeChanged { from, to } => write!(f, "{from} -> {to}"),
            Self::Refused { id, refusal } => write!(f, "{id}: refused, {refusal}"),
            Self::Interrupted { id, reason } => write!(f, "{id}: interrupted, {reason}"),
            Self::InputDropped { button, reason } => write!(f, "{button} dropped: {reason}"),
            Self::Stuck { reason } => write!(f, "stuck: {reason}"),
            Self::Crushed { body, depth } => write!(f, "crushed by body {body}, {depth:.2} m deep"),
            Self::Teleported => f.write_str("teleported"),
            Self::Knocked => f.write_str("knocked"),
            Self::Waiting => f.write_str("waiting for the level"),
            Self::SensorEntered { body, tag } => write!(f, "entered sensor {body}, tag {tag}"),
            Self::SensorLeft { body, tag } => write!(f, "left sensor {body}, tag {tag}"),
            Self::Custom { id, code, value } => write!(f, "{id}: signal {code}, {value}"),
        }
    }
}
