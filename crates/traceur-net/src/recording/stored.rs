//! The bytes of version 1. To change them, raise the version and keep this reader.

use super::{Frame, Header, Step};
use crate::command::Command;
use crate::{Fingerprint, PlayerId, wire};

pub(super) const MAGIC: &[u8; 17] = b"TRACEUR-RECORDING";
pub(super) const VERSION: u32 = 1;

type StoredHeader = (f64, bool, u64, u64, String, String);
type StoredFrame = (u64, Vec<(PlayerId, [f64; 3])>, Vec<PlayerId>, Vec<StoredStep>);
type StoredStep =
    (PlayerId, u64, Command, [f64; 3], [f64; 3], f64, [f32; 3], [f32; 3], String, String);

pub(super) fn checksum(block: &[u8]) -> u32 {
    Fingerprint::default().with(block).value() as u32
}

impl Header {
    pub(super) fn into_block(self) -> Vec<u8> {
        let Self { tick_rate, contact, level, tuning, release, note } = self;
        let stored: StoredHeader = (tick_rate, contact, level, tuning, release, note);
        wire::encode(&stored)
    }

    pub(super) fn from_block(block: &[u8]) -> Option<Self> {
        let (tick_rate, contact, level, tuning, release, note): StoredHeader =
            postcard::from_bytes(block).ok()?;
        Some(Self { tick_rate, contact, level, tuning, release, note })
    }
}

impl Frame {
    pub(super) fn into_block(self) -> Vec<u8> {
        let Self { tick, joined, left, steps } = self;
        let stored: StoredFrame = (tick, joined, left, steps.into_iter().map(store).collect());
        wire::encode(&stored)
    }

    pub(super) fn from_block(block: &[u8]) -> Option<Self> {
        let (tick, joined, left, steps): StoredFrame = postcard::from_bytes(block).ok()?;
        Some(Self { tick, joined, left, steps: steps.into_iter().map(restore).collect() })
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
