//! An exact difference between two byte strings, for states that must arrive bit for bit.
//!
//! A patch is the new length, then for each 64 bytes a mask of the words that changed, for each such
//! word a mask of its bytes that changed, and those bytes.

use super::pieces::MAX_PIECES;
use super::{MAX_MESSAGE, encode, take};

pub(crate) fn between(old: &[u8], new: &[u8]) -> Vec<u8> {
    let (old, mut patch) = (&old[..old.len().min(new.len())], encode(&new.len()));
    for block in (0..new.len()).step_by(64) {
        let words_at = patch.len();
        patch.push(0);
        for word in 0..(new.len() - block).div_ceil(8).min(8) {
            let [was, is] = [old, new].map(|bytes| word_at(bytes, block + 8 * word));
            if was == is {
                continue;
            }
            // With no branch on each byte, since which of them change cannot be foreseen.
            let (mut entry, mut length) = ([0; 9], 1);
            for place in 0..8 {
                let differs = was[place] != is[place];
                entry[0] |= u8::from(differs) << place;
                entry[length] = is[place];
                length += usize::from(differs);
            }
            patch[words_at] |= 1 << word;
            patch.extend_from_slice(&entry);
            patch.truncate(patch.len() - entry.len() + length);
        }
    }
    patch
}

/// Zeros stand for bytes past the end.
fn word_at(bytes: &[u8], at: usize) -> [u8; 8] {
    let rest = bytes.get(at..).unwrap_or_default();
    let padded = || std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0));
    rest.first_chunk().copied().unwrap_or_else(padded)
}

pub(crate) fn apply(old: &[u8], mut patch: &[u8]) -> Option<Vec<u8>> {
    let length = take::<usize>(&mut patch).filter(|&length| length <= MAX_PIECES * MAX_MESSAGE)?;
    let mut new = old.to_vec();
    new.resize(length, 0);
    let bits = |mask: u8| (0..8).filter(move |bit| mask >> bit & 1 == 1);
    for block in new.chunks_mut(64) {
        for word in bits(take(&mut patch)?) {
            for place in bits(take(&mut patch)?) {
                *block.get_mut(8 * word + place)? = take(&mut patch)?;
            }
        }
    }
    patch.is_empty().then_some(new)
}
