//! Going back to an earlier tick, with all that characters have done to the level since.

use std::collections::BTreeMap;

use traceur::Save;

use super::{Clock, Stage};
use crate::Error;
use crate::error::Result;

const MAGIC: &str = "traceur-stage";
const VERSION: u16 = 1;

/// A [`Stage`] at one moment.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    host: Save,
    tick: u64,
    times: [f64; 2],
    clocks: BTreeMap<usize, Clock>,
}

impl Checkpoint {
    /// That of its host.
    pub fn save(&self) -> &Save {
        &self.host
    }

    /// The checkpoint for a saved game: a line of text with the level's clocks, and then the bytes of its [`Save`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let clocks = serde_json::json!([self.tick, self.times, self.clocks]).to_string();
        let line = format!("{MAGIC} {VERSION} {} {clocks}\n", traceur::key(&clocks));
        [line.into_bytes(), self.host.to_bytes()].concat()
    }

    /// Reads what [`Self::to_bytes`] gave. With `None`, the bytes do not even begin as a checkpoint's do.
    pub fn from_bytes(bytes: &[u8]) -> Option<Result<Self, traceur::Error>> {
        bytes.strip_prefix(format!("{MAGIC} ").as_bytes()).map(Self::read)
    }

    fn read(bytes: &[u8]) -> Result<Self, traceur::Error> {
        use traceur::Error::{DamagedSave, NewerSave};
        let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(DamagedSave)?;
        let mut words = str::from_utf8(&bytes[..end]).map_err(|_| DamagedSave)?.splitn(3, ' ');
        match words.next().and_then(|word| word.parse().ok()) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(NewerSave { version, newest: VERSION });
            }
            _ => return Err(DamagedSave),
        }
        let (hash, clocks) = words.next().zip(words.next()).ok_or(DamagedSave)?;
        if hash != traceur::key(clocks).to_string() {
            return Err(DamagedSave);
        }
        let (tick, times, clocks) = serde_json::from_str(clocks).map_err(|_| DamagedSave)?;
        Ok(Self { host: Save::from_bytes(&bytes[end + 1..])?, tick, times, clocks })
    }
}

impl Stage {
    /// Its host's [`Save`], its tick, and how far the solids with an `on_crush` have been set back.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            host: self.host.save(),
            tick: self.tick,
            times: self.times,
            clocks: self.clocks.clone(),
        }
    }

    /// Goes back, or on, to a checkpoint of its own.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.set_clocks(checkpoint)?;
        self.host.restore(&checkpoint.host).map_err(Error::new)
    }

    /// Takes a checkpoint's time, and leaves its [`Save`] for the caller to restore or load afterward.
    pub fn set_clocks(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.clocks.clear();
        self.set_tick_between(checkpoint.tick, checkpoint.times[0], checkpoint.times[1])?;
        self.clocks.clone_from(&checkpoint.clocks);
        Ok(())
    }
}
