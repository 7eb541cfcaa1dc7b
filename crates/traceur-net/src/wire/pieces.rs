//! A snapshot that is too long for one packet, as when a state that is full of modifiers is sent whole.

use serde::{Deserialize, Serialize};

use super::{Bytes, MAX_MESSAGE, ToClient, encode};

/// No snapshot has more pieces.
pub(crate) const MAX_PIECES: usize = 3;
/// The most of a snapshot that one piece holds, in bytes.
const PIECE: usize = MAX_MESSAGE - 16;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Piece<'a> {
    tick: u64,
    index: u8,
    count: u8,
    #[serde(borrow)]
    bytes: Bytes<'a>,
}

/// Sends the snapshot of a tick: whole, if it fits.
pub(crate) fn send(snapshot: Vec<u8>, tick: u64, mut send: impl FnMut(Vec<u8>)) {
    if snapshot.len() <= MAX_MESSAGE {
        return send(snapshot);
    }
    let count = snapshot.len().div_ceil(PIECE) as u8;
    for (bytes, index) in snapshot.chunks(PIECE).zip(0..) {
        send(encode(&ToClient::Piece(Piece { tick, index, count, bytes: Bytes(bytes) })));
    }
}

/// The pieces of the latest snapshot that has come in pieces.
#[derive(Debug, Default)]
pub(crate) struct Pieces {
    tick: u64,
    bytes: [Vec<u8>; MAX_PIECES],
}

impl Pieces {
    /// Gives the snapshot once all of it has come.
    pub(crate) fn add(&mut self, piece: &Piece<'_>) -> Option<Vec<u8>> {
        if piece.tick != self.tick {
            *self = Self { tick: piece.tick, ..Self::default() };
        }
        let all = self.bytes.get_mut(..usize::from(piece.count))?;
        *all.get_mut(usize::from(piece.index))? = piece.bytes.0.to_vec();
        let whole = all.iter().all(|bytes| !bytes.is_empty()).then(|| all.concat())?;
        *self = Self::default();
        Some(whole)
    }
}
