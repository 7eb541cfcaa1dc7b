//! The version that a file of the lab's says it has.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Is written as `NEWEST`, and read from any version up to that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version<const NEWEST: u64>;

impl<const NEWEST: u64> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NEWEST.serialize(serializer)
    }
}

impl<'de, const NEWEST: u64> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            0 => Err(D::Error::custom("versions start at 1")),
            version if version <= NEWEST => Ok(Self),
            version => Err(D::Error::custom(format!(
                "the file is version {version}, which is newer than this Traceur reads ({NEWEST})"
            ))),
        }
    }
}
