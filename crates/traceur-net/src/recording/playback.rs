//! Reads a recording.

use std::io::Read;

use serde::Serialize;

use super::stored::{MAGIC, VERSION, checksum};
use super::{Frame, Header};
use crate::Error;
use crate::error::check_tick_rate;

/// How a recording ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The server stopped cleanly.
    Complete,
    /// The file stops short, as after a crash.
    Cut,
    /// A block is not as it was written.
    Damaged,
}

/// Reads a recording frame by frame, as far as it is whole.
#[derive(Debug)]
pub struct Playback<R> {
    source: R,
    header: Header,
    ending: Option<Ending>,
}

impl<R: Read> Playback<R> {
    /// Reads the header.
    pub fn open(mut source: R) -> Result<Self, Error> {
        let refuse = |why: &str| Error::Recording(why.into());
        let start = read(&mut source, MAGIC.len() as u64 + 4)?;
        let version = start.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok());
        let version = u32::from_le_bytes(version.ok_or_else(|| refuse("not a Traceur recording"))?);
        if version > VERSION {
            return Err(Error::NewerRecording { version, newest: VERSION });
        }
        let header = block(&mut source)?.ok().filter(|_| version == VERSION);
        let header = header.and_then(|block| Header::from_block(&block));
        let header = header.ok_or_else(|| refuse("the recording's header is cut or damaged"))?;
        check_tick_rate(header.tick_rate)?;
        Ok(Self { source, header, ending: None })
    }

    /// What the match was played with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The next frame, or `None` at the [`Self::ending`].
    pub fn next_frame(&mut self) -> Result<Option<Frame>, Error> {
        if self.ending.is_some() {
            return Ok(None);
        }
        let frame = block(&mut self.source)?
            .and_then(|block| Frame::from_block(&block).ok_or(Ending::Damaged));
        self.ending = frame.as_ref().err().copied();
        Ok(frame.ok())
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}

/// Up to `length` bytes. Memory grows with what is there, not with what a damaged length claims.
fn read(source: &mut impl Read, length: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn block(source: &mut impl Read) -> Result<Result<Vec<u8>, Ending>, Error> {
    let start = read(source, 8)?;
    let &[length, sum] = start.as_chunks().0 else { return Ok(Err(Ending::Cut)) };
    let [length, sum] = [length, sum].map(u32::from_le_bytes);
    let block = read(source, length.into())?;
    // A crash can also leave a file padded with zeros.
    Ok(if block.len() < length as usize || (length, sum) == (0, 0) {
        Err(Ending::Cut)
    } else if checksum(&block) != sum {
        Err(Ending::Damaged)
    } else if block.is_empty() {
        Err(Ending::Complete)
    } else {
        Ok(block)
    })
}
