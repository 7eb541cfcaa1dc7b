//! Reads a recording's blocks, and tells a file that is cut from one that is damaged.

use std::fmt;
use std::io::{self, Read};

use serde::de::DeserializeOwned;

use super::Ending;
use super::stored::{Checksums, MAGIC, VERSION, contents};
use crate::Error;

/// The bytes of a block's length and checksum.
const PREFIX_BYTES: u64 = 8;
/// How many bytes are read at a time in the search for one that is not zero.
const SEARCH_BYTES: u64 = 1 << 16;

/// Why a recording is not complete. Its `Display` says what is wrong, and at which byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: Cause,
    byte: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    NoEnd,
    PartOfBlock,
    Length,
    Checksum,
    Contents,
    AfterEnd,
}

impl Fault {
    pub(super) fn ending(self) -> Ending {
        match self.cause {
            Cause::NoEnd | Cause::PartOfBlock => Ending::Cut,
            _ => Ending::Damaged,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let byte = self.byte;
        match self.cause {
            Cause::NoEnd => write!(f, "it stops at byte {byte}, with no end mark"),
            Cause::PartOfBlock => write!(f, "it stops inside the block at byte {byte}"),
            Cause::Length => write!(f, "the block at byte {byte} has a wrong length"),
            Cause::Checksum => write!(f, "the block at byte {byte} does not match its checksum"),
            Cause::Contents => write!(f, "the block at byte {byte} cannot be read"),
            Cause::AfterEnd => write!(f, "more follows its end mark, from byte {byte}"),
        }
    }
}

#[derive(Debug)]
pub(super) struct Blocks<R> {
    source: R,
    checksums: Checksums,
    pub version: u32,
    /// Where the next block starts.
    byte: u64,
}

impl<R: Read> Blocks<R> {
    /// Reads up to the first block.
    pub(super) fn open(mut source: R) -> Result<Self, Error> {
        let start = read(&mut source, (MAGIC.len() + size_of::<u32>()) as u64)?;
        let refuse = |why: &str| Err(Error::Recording(why.into()));
        if start.is_empty() {
            return refuse("the file is empty");
        }
        let (magic, version) = start.split_at(MAGIC.len().min(start.len()));
        if !MAGIC.starts_with(magic) {
            return refuse("not a Traceur recording");
        }
        let Ok(version) = version.try_into().map(u32::from_le_bytes) else {
            return refuse("the recording's header is cut short");
        };
        match Checksums::of_version(version) {
            Some(checksums) => Ok(Self { source, checksums, version, byte: start.len() as u64 }),
            None if version > VERSION => Err(Error::NewerRecording { version, newest: VERSION }),
            None => refuse("the recording's version is damaged"),
        }
    }

    /// What the next block holds, or `None` at the end mark.
    pub(super) fn next<T: DeserializeOwned>(&mut self) -> io::Result<Result<Option<T>, Fault>> {
        let byte = self.byte;
        let fault = |cause| Ok(Err(Fault { cause, byte }));
        let prefix = read(&mut self.source, PREFIX_BYTES)?;
        let &[length, sum] = prefix.as_chunks().0 else {
            return fault(if prefix.is_empty() { Cause::NoEnd } else { Cause::PartOfBlock });
        };
        let [length, sum] = [length, sum].map(u32::from_le_bytes);
        let block = read(&mut self.source, length.into())?;
        let (expected, checksums) = self.checksums.after(&block);
        if block.len() < length as usize || sum != expected {
            return fault(self.diagnose::<T>(length as usize, sum, &block)?);
        }
        (self.checksums, self.byte) = (checksums, byte + PREFIX_BYTES + u64::from(length));
        if block.is_empty() {
            let is_last = read(&mut self.source, 1)?.is_empty();
            let more = Fault { cause: Cause::AfterEnd, byte: self.byte };
            return Ok(if is_last { Ok(None) } else { Err(more) });
        }
        match contents::<T>(&block) {
            Ok((contents, used)) if used == block.len() => Ok(Ok(Some(contents))),
            _ => fault(Cause::Contents),
        }
    }

    /// A length that runs past the end of the file may be a cut, or may itself be damaged. The contents
    /// tell which, since they have an end of their own.
    fn diagnose<T: DeserializeOwned>(
        &mut self,
        length: usize,
        sum: u32,
        block: &[u8],
    ) -> io::Result<Cause> {
        let fits = |block: &[u8]| self.checksums.after(block).0 == sum;
        if fits(&[]) || contents::<T>(block).is_ok_and(|(_, used)| fits(&block[..used])) {
            return Ok(Cause::Length);
        }
        // A power cut can leave zeros in place of a file's last writes.
        let written =
            &block[..block.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let runs_out =
            matches!(contents::<T>(written), Err(postcard::Error::DeserializeUnexpectedEnd));
        let is_unfinished = runs_out && written.len() < length;
        Ok(if (length, sum) == (0, 0) && self.has_only_zeros_left()? {
            Cause::NoEnd
        } else if is_unfinished && self.has_only_zeros_left()? {
            Cause::PartOfBlock
        } else if block.len() < length || (runs_out && !is_unfinished) {
            Cause::Length
        } else {
            Cause::Checksum
        })
    }

    fn has_only_zeros_left(&mut self) -> io::Result<bool> {
        loop {
            let bytes = read(&mut self.source, SEARCH_BYTES)?;
            if bytes.is_empty() || bytes.iter().any(|&byte| byte != 0) {
                return Ok(bytes.is_empty());
            }
        }
    }
}

/// Up to `length` bytes. Memory grows with what is there, not with what a damaged length claims.
fn read(source: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
