//! The bytes of a recording. To change them, raise the version and keep these readers.

use super::{Frame, Header, Step};
use crate::command::Command;
use crate::{Fingerprint, PlayerId, wire};

pub(super) const MAGIC: &[u8; 17] = b"TRACEUR-RECORDING";
pub(super) const VERSION: u32 = 2;

type StoredHeader = (f64, bool, u64, u64, String, String);
type StoredFrame = (u64, Vec<(PlayerId, [f64; 3])>, Vec<PlayerId>, Vec<StoredStep>);
type StoredStep =
    (PlayerId, u64, Command, [f64; 3], [f64; 3], f64, [f32; 3], [f32; 3], String, String);

/// The checksums of a file's blocks, in turn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Checksums {
    /// Version 1: each block's own [`Fingerprint`].
    Separate,
    /// Version 2: the CRC-32 of all the file so far but its checksums, so that a block that is missing,
    /// repeated or moved shows too.
    Running(u32),
}

impl Checksums {
    pub(super) fn of_version(version: u32) -> Option<Self> {
        match version {
            1 => Some(Self::Separate),
            2 => Some(Self::Running(crc32fast::hash(&start(version)))),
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

/// What a block holds.
pub(super) trait Contents: Sized {
    /// Reads it from the front of the bytes, and gives how many it took.
    fn read(bytes: &[u8]) -> postcard::Result<(Self, usize)>;
}

impl Contents for Header {
    fn read(bytes: &[u8]) -> postcard::Result<(Self, usize)> {
        let (stored, rest): (StoredHeader, _) = postcard::take_from_bytes(bytes)?;
        let (tick_rate, contact, level, tuning, release, note) = stored;
        Ok((Self { tick_rate, contact, level, tuning, release, note }, bytes.len() - rest.len()))
    }
}

impl Contents for Frame {
    fn read(bytes: &[u8]) -> postcard::Result<(Self, usize)> {
        let ((tick, joined, left, steps), rest): (StoredFrame, _) =
            postcard::take_from_bytes(bytes)?;
        let steps = steps.into_iter().map(restore).collect();
        Ok((Self { tick, joined, left, steps }, bytes.len() - rest.len()))
    }
}

impl Header {
    pub(super) fn into_block(self) -> Vec<u8> {
        let Self { tick_rate, contact, level, tuning, release, note } = self;
        let stored: StoredHeader = (tick_rate, contact, level, tuning, release, note);
        wire::encode(&stored)
    }
}

impl Frame {
    pub(super) fn into_block(self) -> Vec<u8> {
        let Self { tick, joined, left, steps } = self;
        let stored: StoredFrame = (tick, joined, left, steps.into_iter().map(store).collect());
        wire::encode(&stored)
    }
}

fn store(step: Step) -> StoredStep {
    let Step { player, tick, command, position, velocity, height, up, facing, mode, events } = step;
    (player, tick, command, position, velocity, height, up, facing, mode, events)
}

fn restore(stored: StoredStep) -> Step {
    let (player, tick, command, position, velocity, height, up, facing, mode, events) = stored;
    Step { player, tick, command, position, velocity, height, up, facing, mode, events }
}
