//! A packet of renet2 on its way: in halves if it is too long for a message, and checked before renet2 reads it.

use octets::Octets;
use serde::{Deserialize, Serialize};

use crate::wire::{Bytes, MAX_MESSAGE};

/// The most of a packet that one message holds, in bytes.
const ROOM: usize = MAX_MESSAGE - 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Part {
    Whole,
    Front,
    Back,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Packet<'a> {
    /// The CRC-32 of the whole. It pairs the halves, and keeps a damaged packet from renet2, which would end the connection.
    sum: [u8; 4],
    part: Part,
    #[serde(borrow)]
    bytes: Bytes<'a>,
}

impl<'a> Packet<'a> {
    pub(super) fn split(whole: &'a [u8]) -> impl Iterator<Item = Self> {
        let sum = crc32fast::hash(whole).to_le_bytes();
        let parts: &[Part] =
            if whole.len() <= ROOM { &[Part::Whole] } else { &[Part::Front, Part::Back] };
        parts.iter().zip(whole.chunks(ROOM)).map(move |(&part, bytes)| Self {
            sum,
            part,
            bytes: Bytes(bytes),
        })
    }
}

/// The most halves that wait for their others: those of two bursts.
const MAX_WAITING: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Halves(std::collections::VecDeque<([u8; 4], Part, Vec<u8>)>);

impl Halves {
    /// Gives the whole once it has come, and nothing at all if that is damaged or unsafe.
    pub(super) fn join(
        &mut self,
        &Packet { sum, part, bytes: Bytes(bytes) }: &Packet<'_>,
    ) -> Option<Option<Vec<u8>>> {
        let other = self.0.iter().position(|half| half.0 == sum && half.1 != part);
        let whole = match (part, other.and_then(|at| self.0.remove(at))) {
            (Part::Whole, _) => bytes.to_vec(),
            (Part::Front, Some(back)) => [bytes, &back.2].concat(),
            (Part::Back, Some(front)) => [&front.2, bytes].concat(),
            (_, None) => {
                self.0.truncate(MAX_WAITING - 1);
                self.0.push_front((sum, part, bytes.to_vec()));
                return Some(None);
            }
        };
        (crc32fast::hash(&whole).to_le_bytes() == sum && is_safe(&whole).unwrap_or(false))
            .then_some(Some(whole))
    }
}

/// The first bytes of renet2's packets.
const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;
const SLICES: [u8; 2] = [2, 3];

pub(super) fn has_messages(packet: &[u8]) -> bool {
    matches!(packet.first(), Some(&(RELIABLE | UNRELIABLE)))
}

/// We send no slices, whose numbers can make renet2 panic, and no empty reliable messages, of which it would keep any number.
fn is_safe(packet: &[u8]) -> octets::Result<bool> {
    let mut bytes = Octets::with_slice(packet);
    let sort = bytes.get_u8()?;
    if sort == RELIABLE {
        let (_sequence, _channel) = (bytes.get_varint()?, bytes.get_u8()?);
        for _ in 0..bytes.get_u16()? {
            let (_id, message) = (bytes.get_varint()?, bytes.get_bytes_with_varint_length()?);
            if message.is_empty() {
                return Ok(false);
            }
        }
    }
    Ok(!SLICES.contains(&sort))
}
