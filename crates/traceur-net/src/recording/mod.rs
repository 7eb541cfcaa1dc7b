//! A match on file: every input that the server played, what the game did, and where that left each character.
//!
//! Playing one back needs no level and no simulation, so any later release can do it.
//! [`Resimulation`] plays the inputs again and finds the first tick that comes out differently.
//!
//! A file is `TRACEUR-RECORDING`, a version, and blocks. A block is a length, a checksum and postcard
//! data, and the three numbers are little-endian `u32`. The first block is a [`Header`], each of the
//! rest is a [`Frame`], and an empty one ends the file. A checksum is the CRC-32 of all the file up to
//! the end of its block, without the checksums. In version 1 it is the low half of the
//! [`Fingerprint`](crate::Fingerprint) of that block's data.

mod blocks;
mod playback;
mod recorder;
mod resimulation;
mod stored;

use serde::{Deserialize, Serialize};
use traceur::Input;

pub use self::blocks::Fault;
pub use self::playback::{Ending, Playback};
pub use self::recorder::Recorder;
pub use self::resimulation::{Difference, Resimulation};
use crate::command::Command;
use crate::{Played, PlayerId};

// The fields of these three are stored in their order, so a change needs a new version of the format.

/// What a match was played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// Ticks a second.
    pub tick_rate: f64,
    /// Whether players met each other.
    pub contact: bool,
    /// The level's fingerprint.
    pub level: u64,
    /// The controller's.
    pub tuning: u64,
    /// The release that recorded it.
    pub release: String,
    /// The game's own, such as where to find the level.
    pub note: String,
}

/// One tick of the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Which.
    pub tick: u64,
    /// Who joined just before it, and where.
    pub joined: Vec<(PlayerId, [f64; 3])>,
    /// Who left just before it.
    pub left: Vec<PlayerId>,
    /// What the game did before it. Each is read only to play it again, since it may name the game's own moves.
    edits: Vec<Vec<u8>>,
    /// What was played, in order of tick. A late input's tick is earlier than the frame's.
    pub steps: Vec<Step>,
    /// Whether it is from a file of version 1 or 2, whose events were written otherwise.
    #[serde(skip)]
    is_early: bool,
}

/// One tick of one character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Who.
    pub player: PlayerId,
    /// Which tick.
    pub tick: u64,
    command: Command,
    /// Its lowest point at the end of the tick.
    pub position: [f64; 3],
    /// Its velocity.
    pub velocity: [f64; 3],
    /// Its height.
    pub height: f64,
    /// Its up.
    pub up: [f32; 3],
    /// The way it faces.
    pub facing: [f32; 3],
    /// The name of its mode.
    pub mode: String,
    /// Its events, as the JSON list of a trace.
    pub events: String,
}

impl Step {
    fn of(played: &Played) -> Self {
        let state = &played.state;
        Self {
            player: played.player,
            tick: played.tick,
            command: played.turn.command,
            position: state.position().to_array(),
            velocity: state.velocity().to_array(),
            height: state.height(),
            up: state.up().as_vec3().to_array(),
            facing: state.facing().as_vec3().to_array(),
            mode: state.mode().name().into(),
            events: serde_json::to_string(&played.events).expect("events have a JSON form"),
        }
    }

    /// The input that was played.
    pub fn input(&self) -> Input {
        self.command.input()
    }
}
