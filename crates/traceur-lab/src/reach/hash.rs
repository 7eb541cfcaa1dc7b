//! Maps and sets for the search's cells and indices, which it looks up millions of times.

use std::hash::{BuildHasherDefault, Hasher};

pub(super) type HashMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<Mixer>>;
pub(super) type HashSet<K> = std::collections::HashSet<K, BuildHasherDefault<Mixer>>;

/// 2⁶⁴ over the golden ratio, whose multiples lie most evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// One wide product for each word.
#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(size_of::<u64>()) {
            let mut word = [0; size_of::<u64>()];
            word[..part.len()].copy_from_slice(part);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0.wrapping_add(SPREAD) ^ word) * u128::from(SPREAD);
        self.0 = product as u64 ^ (product >> u64::BITS) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
