//! Going back to an earlier tick, with all that characters have done to the level since.

use std::collections::BTreeMap;

use traceur::Save;

use super::{Clock, Stage};
use crate::Error;
use crate::error::Result;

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
        self.clocks.clear();
        self.set_tick_between(checkpoint.tick, checkpoint.times[0], checkpoint.times[1])?;
        self.clocks.clone_from(&checkpoint.clocks);
        self.host.restore(&checkpoint.host).map_err(Error::new)
    }
}
