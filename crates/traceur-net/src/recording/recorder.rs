//! Writes a recording.

use std::io::Write;

use super::stored::{Checksums, VERSION, start};
use super::{Frame, Header, Step};
use crate::{Change, Error, Level, Server, wire};

/// Records a server from its first tick. Each tick is one write, so give it an unbuffered file and a
/// crash loses that tick at most.
#[derive(Debug)]
pub struct Recorder<W> {
    out: W,
    checksums: Checksums,
    /// The last tick that it has been given.
    tick: u64,
}

impl<W: Write> Recorder<W> {
    /// Writes the header. The server must have no players yet.
    pub fn new(mut out: W, server: &Server, level: &dyn Level, note: &str) -> Result<Self, Error> {
        if server.players().len() > 0 {
            return Err(Error::Recording("a recording must start before anyone joins".into()));
        }
        if server.last_tick() > 0
            && (server.driven().len() > 0 || server.roster.props.iter().len() > 0)
        {
            return Err(Error::Recording(
                "with bodies or driven characters, a recording must start before the first tick"
                    .into(),
            ));
        }
        let header = Header {
            tick_rate: server.options().tick_rate,
            contact: server.options().contact,
            level: level.fingerprint(),
            tuning: server.tuning,
            release: env!("CARGO_PKG_VERSION").into(),
            note: note.into(),
        };
        out.write_all(&start(VERSION))?;
        let checksums = Checksums::of_version(VERSION).expect("the newest version is known");
        let mut recorder = Self { out, checksums, tick: server.last_tick() };
        recorder.write(&wire::encode(&header))?;
        Ok(recorder)
    }

    /// Writes the tick that the server has just played, unless nothing happened in it.
    ///
    /// Call it once after each tick. Any other call is an error and writes nothing, so a recording ends before a tick that was skipped.
    pub fn record(&mut self, server: &Server, level: &dyn Level) -> Result<(), Error> {
        let (tick, due) = (server.last_tick(), self.tick + 1);
        if tick != due {
            let cause = match tick < due {
                true => format!("the server has played no tick since tick {tick}"),
                false => format!("tick {due} was not recorded, and the server is at tick {tick}"),
            };
            return Err(Error::Recording(format!("{cause}; call `record` once after each tick")));
        }
        self.tick = tick;
        let is_idle = server.played().is_empty() && server.roster.props.iter().len() == 0;
        if is_idle && server.changes().is_empty() && server.past.edits.is_empty() {
            return Ok(());
        }
        let steps = server.played().iter().map(Step::of).collect();
        let edits = server.past.edits.iter().map(wire::encode).collect();
        let mut frame = Frame {
            tick: server.last_tick(),
            joined: Vec::new(),
            left: Vec::new(),
            steps,
            edits,
            is_early: false,
        };
        for change in server.changes() {
            match *change {
                Change::Joined { player, .. } => {
                    frame.joined.push((player, level.spawn(player).to_array()))
                }
                Change::Left { player, .. } => frame.left.push(player),
                Change::Refused { .. } => {}
            }
        }
        self.write(&wire::encode(&frame))
    }

    /// Marks the recording as complete.
    pub fn finish(mut self) -> Result<W, Error> {
        self.write(&[])?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn write(&mut self, block: &[u8]) -> Result<(), Error> {
        let sum;
        // Even if the write fails, so that the gap shows if the game records on.
        (sum, self.checksums) = self.checksums.after(block);
        let [length, sum] = [block.len() as u32, sum].map(u32::to_le_bytes);
        Ok(self.out.write_all(&[&length, &sum, block].concat())?)
    }
}
