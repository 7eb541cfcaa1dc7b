//! A state as bytes that every later release reads.
//!
//! The bytes are `TRCS`, a little-endian `u16` version, postcard data, on stairs the drawn ramp as
//! a little-endian `f32`, and a little-endian `u32` checksum of all before it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::State;
use super::stored::{Stored, Version1, Version2};
use crate::error::Error;

const MAGIC: &[u8; 4] = b"TRCS";

const VERSION: u16 = 2;

/// Room for any ordinary state, in bytes, so that the buffer does not grow as it is written.
const ROOM: usize = 512;

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811C_9DC5, mix).to_le_bytes()
}

/// The numbers that a tick takes on trust, since only a damaged save can spoil them.
fn is_finite(state: &State) -> bool {
    let friction = state.ground.map(|ground| ground.friction);
    // A game's move may cool down for ever.
    let timers = state.cooldowns.each();
    let timers = timers.map(|(_, seconds)| seconds.clamp(f32::MIN, f32::MAX));
    [state.visual_offset as f32, state.ramp, state.fallen]
        .into_iter()
        .chain([state.load.force, state.load.sinking])
        .chain(state.anchor.unwrap_or_default().as_vec3().to_array())
        .chain(state.drift.as_vec3().to_array())
        .chain(state.steep)
        .chain([friction, state.jump.buffer, state.jump.coyote].into_iter().flatten())
        .chain(timers)
        .all(f32::is_finite)
}

fn read<T: Stored>(data: &[u8]) -> Option<State> {
    let (stored, rest) = postcard::take_from_bytes::<T>(data).ok()?;
    let ramp = if rest.is_empty() { 0.0 } else { f32::from_le_bytes(rest.try_into().ok()?) };
    Some(State { ramp, ..stored.state()? })
}

impl State {
    /// The state for a saved game, in the middle of a move too. It names the bodies that it stands
    /// on or holds, so they need the same ids when it is loaded.
    ///
    /// ```
    /// let state = traceur::State::new([1.0, 2.0, 3.0]);
    /// assert_eq!(traceur::State::from_bytes(&state.to_bytes())?, state);
    /// # Ok::<(), traceur::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut header = Vec::with_capacity(ROOM);
        header.extend(MAGIC.iter().chain(&VERSION.to_le_bytes()));
        let mut bytes =
            postcard::to_extend(&Version2::of(self), header).expect("a state has a postcard form");
        if self.ramp != 0.0 {
            bytes.extend(self.ramp.to_le_bytes());
        }
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads what [`Self::to_bytes`] gave, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let after_magic = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (&version, rest) = after_magic.ok_or(Error::DamagedSave)?;
        let version = u16::from_le_bytes(version);
        if version > VERSION {
            return Err(Error::NewerSave { version, newest: VERSION });
        }
        let (data, sum) = rest.split_last_chunk().ok_or(Error::DamagedSave)?;
        if *sum != checksum(&bytes[..bytes.len() - sum.len()]) {
            return Err(Error::DamagedSave);
        }
        let state = if version == 1 { read::<Version1>(data) } else { read::<Version2>(data) };
        let state = state.filter(is_finite).ok_or(Error::DamagedSave)?;
        state.validate().map(|()| state)
    }
}

// Whatever a game's save is made with, the state in it carries its version.
impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
