//! What the lab's own files share: how they are read, and the version that each says it has.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;

/// Far more than any route, ladder, key or token has. A device might never end.
const MOST_BYTES: u64 = 16 << 20;

/// Reads a file and parses it. Any error names the file.
pub(crate) fn open<T, E: Display>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<T, Error> {
    let blame = |message| Error::Read { path: path.to_owned(), message };
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| blame(format!("cannot be read: {cause}")))? as u64 > MOST_BYTES {
        return Err(blame(format!("is larger than the limit of {MOST_BYTES} bytes")));
    }
    parse(&bytes).map_err(|cause| blame(cause.to_string()))
}

/// Decodes UTF-8, or the UTF-16 that Windows PowerShell's `>` writes, without its byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into(),
    }
}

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
