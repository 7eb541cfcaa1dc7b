//! Reads a recording.

use std::io::Read;

use serde::Serialize;

use super::blocks::{Blocks, Fault};
use super::stored::EarlyFrame;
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
    /// The file is not as it was written.
    Damaged,
}

/// Reads a recording frame by frame, as far as it is whole.
#[derive(Debug)]
pub struct Playback<R> {
    blocks: Blocks<R>,
    header: Header,
    end: Option<Result<(), Fault>>,
}

impl<R: Read> Playback<R> {
    /// Reads the header.
    pub fn open(source: R) -> Result<Self, Error> {
        let mut blocks = Blocks::open(source)?;
        let header: Header = match blocks.next()? {
            Ok(Some(header)) => header,
            Ok(None) => return Err(Error::Recording("the recording's header is missing".into())),
            Err(fault) => {
                let how = if fault.ending() == Ending::Cut { "cut short" } else { "damaged" };
                return Err(Error::Recording(format!("the recording's header is {how}: {fault}")));
            }
        };
        check_tick_rate(header.tick_rate)?;
        Ok(Self { blocks, header, end: None })
    }

    /// What the match was played with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The next frame, or `None` at the [`Self::ending`].
    pub fn next_frame(&mut self) -> Result<Option<Frame>, Error> {
        if self.end.is_none() {
            let next = match self.blocks.version {
                ..=2 => self.blocks.next::<EarlyFrame>()?.map(|frame| frame.map(Frame::from)),
                _ => self.blocks.next()?,
            };
            match next {
                Ok(Some(frame)) => return Ok(Some(frame)),
                end => self.end = Some(end.map(drop)),
            }
        }
        Ok(None)
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        Some(self.end?.map_or_else(Fault::ending, |()| Ending::Complete))
    }

    /// What is wrong with the file and where, once it has ended cut or damaged.
    pub fn fault(&self) -> Option<Fault> {
        self.end?.err()
    }
}
