//! Checks a packet's header, which netcode trusts before it has authenticated anything.

/// The bytes of the tag that ends a packet.
const TAG_BYTES: usize = 16;
/// Netcode adds the length of its replay window, 256, to a sequence number.
const MAX_SEQUENCE: u64 = u64::MAX - 256;
/// The kinds of packet below this are the handshake's.
const KEEP_ALIVE: u8 = 4;

/// Whether netcode can read a datagram without slicing past its end or overflowing.
///
/// The first byte has the kind of packet in its low half, and in its high half the length of the
/// little-endian sequence number that follows.
pub(super) fn is_readable(datagram: &[u8]) -> bool {
    let sequence = || {
        let (first, rest) = datagram.split_first()?;
        let (digits, body) = rest.split_at_checked(usize::from(first >> 4))?;
        let mut sequence = [0; size_of::<u64>()];
        sequence.get_mut(..digits.len())?.copy_from_slice(digits);
        (body.len() >= TAG_BYTES).then_some(u64::from_le_bytes(sequence))
    };
    sequence().is_some_and(|sequence| sequence <= MAX_SEQUENCE)
}

/// Anyone can forge or repeat these, yet netcode takes them as a connection's sign of life.
pub(super) fn is_handshake(datagram: &[u8]) -> bool {
    datagram.first().is_some_and(|first| first & 0xf < KEEP_ALIVE)
}
