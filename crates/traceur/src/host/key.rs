//! Keys from names.

use crate::world::BodyId;

/// The key for a name: its 64-bit FNV-1a hash, which is the same on every platform and in every release.
///
/// ```
/// const LIFT: traceur::BodyId = traceur::key("castle/lift");
/// assert_eq!(traceur::key("a"), traceur::BodyId(0xAF63_DC4C_8601_EC8C));
/// ```
pub const fn key(name: &str) -> BodyId {
    BodyId(hash(name.as_bytes()))
}

pub(super) const fn hash(mut bytes: &[u8]) -> u64 {
    let mut hash = 0xCBF2_9CE4_8422_2325_u64;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(0x0100_0000_01B3);
        bytes = rest;
    }
    hash
}
