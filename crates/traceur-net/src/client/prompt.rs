//! What a game is shown when it is asked for an input.

use std::fmt;

use traceur::{State, World};

/// What a client knows when it asks for the input of a tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Prompt<'a> {
    /// The next tick to be predicted. Frames that are shorter than a tick ask about the same one several times.
    pub tick: u64,
    /// The character before it.
    pub state: &'a State,
    /// The world during it, for probes.
    pub world: &'a dyn World,
}

impl fmt::Debug for Prompt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Prompt");
        fields.field("tick", &self.tick).field("state", self.state).finish_non_exhaustive()
    }
}
