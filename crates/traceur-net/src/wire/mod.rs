//! The messages.

pub(crate) mod patch;
pub(crate) mod pieces;

use serde::{Deserialize, Serialize, Serializer};
use traceur::BodyId;

use crate::command::Command;
use crate::mail::Packet;
use crate::props::Form;
use crate::sight::Lag;
use crate::{JoinRefusal, PlayerId};

/// The version of the messages, and of the movement that they rely on.
pub const PROTOCOL: u32 = 3;

/// The longest message in either direction, in bytes. It fits one packet, and twenty a second come
/// to under 24 kB with the UDP transport's headers.
pub const MAX_MESSAGE: usize = 1080;

/// The most snapshots in a second.
const SNAPSHOT_RATE: f64 = 20.0;
/// How many snapshots each side keeps as baselines: 1.6 s of them.
pub(crate) const BASELINES: usize = 32;
/// The most characters and bodies in one client's view.
pub(crate) const MAX_IN_VIEW: usize = 512;
/// The most neighbours, and the most bodies, that a client is told of bit for bit.
pub(crate) const MAX_NEIGHBOURS: usize = 3;
pub(crate) const MAX_NEAR_BODIES: usize = 8;
/// The most runs of a neighbour's inputs in a snapshot.
pub(crate) const MAX_AHEAD: usize = 4;
/// The most runs of equal inputs in a message, and the most of those inputs that say what the player saw.
pub(crate) const MAX_RUNS: usize = 46;
pub(crate) const MAX_LAGS: usize = 5;
/// The longest that a server waits for an input, in seconds.
pub(crate) const MAX_PATIENCE: f64 = 2.0;
/// No tick or stamp is larger, so sums of them never overflow and are exact as `f64`.
pub(crate) const MAX_TICK: u64 = 1 << 48;

/// Room for a state or a message of inputs, in bytes, so that neither grows as it is written.
const USUAL_SIZE: usize = 512;

/// The ticks from one snapshot to the next.
pub(crate) fn snapshot_interval(tick_rate: f64) -> u64 {
    (tick_rate / SNAPSHOT_RATE).ceil() as u64
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToServer<'a> {
    /// The same in every release. `terms` are [`Terms`], if the protocol is this one.
    Hello {
        protocol: u32,
        terms: &'a [u8],
    },
    Inputs(#[serde(borrow)] Inputs<'a>),
    Mail(#[serde(borrow)] Packet<'a>),
}

/// What client and server must agree on.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub tick_rate: f64,
    pub level: u64,
    pub tuning: u64,
    pub stamp: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Inputs<'a> {
    /// The client's clock, in milliseconds.
    pub stamp: u64,
    /// The tick of the newest snapshot that it has.
    pub seen: u64,
    /// The tick of the newest input.
    pub newest: u64,
    /// Each input with the number of ticks it lasts, newest first.
    pub runs: Vec<(u8, Command)>,
    /// What the player saw, for the newest input and then for the latest presses, each with its age.
    pub lags: Vec<(u16, Lag)>,
    /// So that a game which sends one message a frame has its mail go too.
    #[serde(borrow)]
    pub mail: Option<Packet<'a>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToClient<'a> {
    /// The same in every release.
    Refused(JoinRefusal),
    Snapshot(#[serde(borrow)] Snapshot<'a>),
    Piece(#[serde(borrow)] pieces::Piece<'a>),
    Mail(#[serde(borrow)] Packet<'a>),
}

/// Every `age` counts ticks back from `tick`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Snapshot<'a> {
    pub tick: u64,
    pub player: PlayerId,
    pub kind: u32,
    /// Of the snapshot that this one is a difference from; 0 if there is none.
    pub baseline_age: u64,
    /// The client's newest stamp, and when it came.
    pub stamp: u64,
    pub stamp_age: u64,
    /// The player's own state, as a patch.
    #[serde(borrow)]
    pub state: Bytes<'a>,
    pub state_age: u64,
    /// The player's events since the baseline's, each tick's as JSON with its age.
    pub events: Vec<(u64, Bytes<'a>)>,
    /// Of the tick up to which `events` is complete.
    pub events_age: u64,
    /// The bodies that the player may touch: each one's age, and its record as a patch.
    pub bodies: Vec<(BodyId, u64, Bytes<'a>)>,
    pub neighbours: Vec<Neighbour<'a>>,
    /// The [`Fate`] of each of the baseline's views, four to a byte.
    pub fates: Bytes<'a>,
    /// The difference of each view that has changed, in order. Then the new ones, each after its [`view_number`].
    pub views: Bytes<'a>,
}

/// A character that the player may touch.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Neighbour<'a> {
    pub player: PlayerId,
    pub kind: u32,
    /// Its state, as a patch.
    #[serde(borrow)]
    pub state: Bytes<'a>,
    pub age: u64,
    /// Its inputs from then on, as far as the server has them, each with the ticks that it lasts.
    pub ahead: Vec<(u8, Command)>,
}

/// What a client is told of a body, by reliable mail.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub id: BodyId,
    /// When this was so. Any earlier body with the id had gone by then.
    pub tick: u64,
    /// Its first tick and what it is made of, unless it has been removed.
    pub life: Option<(u64, Form)>,
}

/// What has become of a view that the client holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate {
    Gone,
    /// There was no room for it.
    Untold,
    Same,
    Changed,
}

impl Fate {
    pub(crate) fn write(self, fates: &mut [u8], at: usize) {
        fates[at / 4] |= (self as u8) << (at % 4 * 2);
    }

    pub(crate) fn read(fates: &[u8], at: usize) -> Option<Self> {
        let bits = fates.get(at / 4)? >> (at % 4 * 2) & 3;
        Some([Self::Gone, Self::Untold, Self::Same, Self::Changed][usize::from(bits)])
    }
}

/// A key as it is sent: short for a player. Given that, it gives the key.
pub(crate) fn view_number(key: u64) -> u64 {
    key ^ crate::player::FIRST_KEY
}

/// Written in one piece. Serde would write a slice byte by byte.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

const KNOWN_LENGTHS: &str = "every sequence in a message has a known length";

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    encode_in(value, USUAL_SIZE)
}

/// Encodes with room for so many bytes.
pub(crate) fn encode_in(value: &impl Serialize, room: usize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(room)).expect(KNOWN_LENGTHS)
}

/// The length of a value's encoding.
pub(crate) fn size(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default())
        .expect(KNOWN_LENGTHS)
}

/// Writes a number as postcard does, in a fraction of its time: a server writes millions a second.
pub(crate) fn push_number(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Reads a value from the front of `bytes`.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

/// Reads a value that is all of `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes).filter(|_| bytes.is_empty())
}
