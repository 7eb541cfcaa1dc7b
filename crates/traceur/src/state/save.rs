//! A state as bytes that every later release reads.
//!
//! The bytes are `TRCS`, a little-endian `u16` version, postcard data, and a little-endian `u32`
//! checksum of all before it.

use super::State;
use crate::Error;

const MAGIC: &[u8; 4] = b"TRCS";

// Version 1 is `State` as it stands, with each move's memory. To change either, raise this and keep
// a reader for the old.
const VERSION: u16 = 1;

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811C_9DC5, mix).to_le_bytes()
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
        let header = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(self, header).expect("a state has a postcard form");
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
        match postcard::take_from_bytes::<Self>(data) {
            Ok((state, [])) => state.validate().map(|()| state),
            _ => Err(Error::DamagedSave),
        }
    }
}
