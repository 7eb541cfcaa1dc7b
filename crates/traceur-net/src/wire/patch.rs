//! An exact difference between two byte strings, for states that must arrive bit for bit.
//!
//! A patch is the new length, then for each 64 bytes a mask of the words that changed, for each such
//! word a mask of its bytes that changed, and those bytes.

use super::{MAX_MESSAGE, encode, take};

pub(crate) fn between(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut patch = encode(&new.len());
    for (block, bytes) in new.chunks(64).enumerate() {
        let words_at = patch.len();
        patch.push(0);
        for (word, bytes) in bytes.chunks(8).enumerate() {
            let mask_at = patch.len();
            patch.push(0);
            for (place, &byte) in bytes.iter().enumerate() {
                if byte != old.get(64 * block + 8 * word + place).copied().unwrap_or(0) {
                    patch[mask_at] |= 1 << place;
                    patch.push(byte);
                }
            }
            match patch[mask_at] {
                0 => patch.truncate(mask_at),
                _ => patch[words_at] |= 1 << word,
            }
        }
    }
    patch
}

pub(crate) fn apply(old: &[u8], mut patch: &[u8]) -> Option<Vec<u8>> {
    let length = take::<usize>(&mut patch).filter(|&length| length <= MAX_MESSAGE)?;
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
