//! Writes a recording.

use std::io::Write;

use super::stored::{MAGIC, VERSION, checksum};
use super::{Frame, Header, Step};
use crate::{Change, Error, Level, Server};

/// Records a server from its first tick. Each tick is one write, so give it an unbuffered file and a
/// crash loses that tick at most.
#[derive(Debug)]
pub struct Recorder<W> {
    out: W,
}

impl<W: Write> Recorder<W> {
    /// Writes the header. The server must have no players yet.
    pub fn new(mut out: W, server: &Server, level: &dyn Level, note: &str) -> Result<Self, Error> {
        if server.players().len() > 0 {
            return Err(Error::Recording("a recording must start before anyone joins".into()));
        }
        let header = Header {
            tick_rate: server.options().tick_rate,
            contact: server.options().contact,
            level: level.fingerprint(),
            tuning: server.tuning_fingerprint(),
            release: env!("CARGO_PKG_VERSION").into(),
            note: note.into(),
        };
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        let mut recorder = Self { out };
        recorder.write(&header.into_block())?;
        Ok(recorder)
    }

    /// Writes the tick that the server has just played, unless nothing happened in it.
    pub fn record(&mut self, server: &Server, level: &dyn Level) -> Result<(), Error> {
        if server.played().is_empty() && server.changes().is_empty() {
            return Ok(());
        }
        let steps = server.played().iter().map(Step::of).collect();
        let mut frame =
            Frame { tick: server.last_tick(), joined: Vec::new(), left: Vec::new(), steps };
        for change in server.changes() {
            match *change {
                Change::Joined { player, .. } => {
                    frame.joined.push((player, level.spawn(player).to_array()))
                }
                Change::Left { player, .. } => frame.left.push(player),
                Change::Refused { .. } => {}
            }
        }
        self.write(&frame.into_block())
    }

    /// Marks the recording as complete.
    pub fn finish(mut self) -> Result<W, Error> {
        self.write(&[])?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn write(&mut self, block: &[u8]) -> Result<(), Error> {
        let [length, sum] = [block.len() as u32, checksum(block)].map(u32::to_le_bytes);
        Ok(self.out.write_all(&[&length, &sum, block].concat())?)
    }
}
