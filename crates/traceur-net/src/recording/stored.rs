//! The bytes of a recording. To change them, raise the version and keep these readers.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Frame, Step};
use crate::PlayerId;
use crate::level::Fingerprint;

pub(super) const MAGIC: &[u8; 17] = b"TRACEUR-RECORDING";
pub(super) const VERSION: u32 = 3;

/// The checksums of a file's blocks, in turn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Checksums {
    /// Version 1: each block's own [`Fingerprint`].
    Separate,
    /// From version 2: the CRC-32 of all the file so far but its checksums, so that a block that is missing,
    /// repeated or moved shows too.
    Running(u32),
}

impl Checksums {
    pub(super) fn of_version(version: u32) -> Option<Self> {
        match version {
            1 => Some(Self::Separate),
            2..=VERSION => Some(Self::Running(crc32fast::hash(&start(version)))),
            _ => None,
        }
    }

    /// The checksum of the next block, and these checksums once that is past.
    pub(super) fn after(self, block: &[u8]) -> (u32, Self) {
        let Self::Running(so_far) = self else {
            return (Fingerprint::default().with(block).value() as u32, self);
        };
        let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
        hasher.update(&(block.len() as u32).to_le_bytes());
        hasher.update(block);
        let sum = hasher.finalize();
        (sum, Self::Running(sum))
    }
}

/// What comes before the first block.
pub(super) fn start(version: u32) -> Vec<u8> {
    [&MAGIC[..], &version.to_le_bytes()].concat()
}

/// Reads what a block holds from the front of the bytes, and gives how many it took.
pub(super) fn contents<T: DeserializeOwned>(bytes: &[u8]) -> postcard::Result<(T, usize)> {
    postcard::take_from_bytes(bytes).map(|(contents, rest)| (contents, bytes.len() - rest.len()))
}

/// A frame of versions 1 and 2, which held nothing that a game did.
#[derive(Deserialize)]
pub(super) struct EarlyFrame {
    tick: u64,
    joined: Vec<(PlayerId, [f64; 3])>,
    left: Vec<PlayerId>,
    steps: Vec<Step>,
}

impl From<EarlyFrame> for Frame {
    fn from(EarlyFrame { tick, joined, left, steps }: EarlyFrame) -> Self {
        Self { tick, joined, left, steps, edits: Vec::new(), is_early: true }
    }
}
