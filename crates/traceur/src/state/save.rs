//! A state as bytes that every later release reads.
//!
//! The bytes are `TRCS`, a little-endian `u16` version, postcard data, and a little-endian `u32`
//! checksum of all before it.

use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Airtime, Ground, Jump, Load, MEMORY_WORDS, Sensors, State, Timers, version_1};
use crate::{BodyId, Buttons, Error, Mode, MoveId};

const MAGIC: &[u8; 4] = b"TRCS";

const VERSION: u16 = 2;

/// Room for any ordinary state, in bytes, so that the buffer does not grow as it is written.
const ROOM: usize = 512;

/// The fields of version 2, in order. To change one, a type within one or a move's memory, raise the
/// version and keep a reader for this.
#[derive(Serialize, Deserialize)]
#[serde(remote = "State")]
struct Fields {
    position: DVec3,
    velocity: DVec3,
    carry: DVec3,
    up: DVec3,
    facing: DVec3,
    height: f64,
    visual_offset: f64,
    base: Option<BodyId>,
    ground: Option<Ground>,
    steep: [f32; 3],
    fallen: f32,
    stalled: f32,
    jump: Jump,
    airtime: Option<Airtime>,
    held: Buttons,
    active: Option<MoveId>,
    elapsed: f64,
    rope: Option<BodyId>,
    topping_out: bool,
    memory: [u64; MEMORY_WORDS],
    cooldowns: Timers,
    disabled: Timers,
    sensors: Sensors,
    traversals: u32,
    teleports: u8,
    reported_mode: Option<Mode>,
    placed: bool,
    teleported: bool,
    knocked: bool,
    dropping: bool,
    embedded: bool,
    crusher: Option<BodyId>,
    waiting: bool,
    thrown: bool,
    anchor: Option<DVec3>,
    load: Load,
}

#[derive(Serialize, Deserialize)]
struct Stored(#[serde(with = "Fields")] State);

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811C_9DC5, mix).to_le_bytes()
}

/// The numbers that a tick takes on trust, since only a damaged save can spoil them.
fn is_finite(state: &State) -> bool {
    let Airtime { touched, ran, above_run, rope_wait, .. } = state.airtime.unwrap_or_default();
    let friction = state.ground.map(|ground| ground.friction);
    // A game's move may cool down for ever.
    let timers = state.cooldowns.each().chain(state.disabled.each());
    let timers = timers.map(|(_, seconds)| seconds.clamp(f32::MIN, f32::MAX));
    [state.visual_offset as f32, state.fallen, state.stalled, above_run, rope_wait]
        .into_iter()
        .chain([state.load.force, state.load.sinking])
        .chain(state.anchor.unwrap_or_default().as_vec3().to_array())
        .chain([state.steep, touched, ran].into_iter().flatten())
        .chain([friction, state.jump.buffer, state.jump.coyote].into_iter().flatten())
        .chain(timers)
        .all(f32::is_finite)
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
            postcard::to_extend(&Stored(*self), header).expect("a state has a postcard form");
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
        let read = match version {
            1 => postcard::take_from_bytes(data).map(|(version_1::Stored(it), rest)| (it, rest)),
            _ => postcard::take_from_bytes(data).map(|(Stored(it), rest)| (it, rest)),
        };
        match read {
            Ok((state, [])) if is_finite(&state) => state.validate().map(|()| state),
            _ => Err(Error::DamagedSave),
        }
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
