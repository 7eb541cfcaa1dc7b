//! What a script does to a character's state, as a game would between two ticks.

use traceur::{Layer, Modifier, MoveId, Spot, State};

/// Something that a step does on its first tick. Each is the method of [`State`] that has its name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Act {
    /// Ends what has this key.
    Remove(String),
    /// Starts modifiers under a key, which may be empty.
    Modify(String, Vec<Modifier>),
    /// Starts a layer under a key, which may be empty.
    AddLayer(String, Layer),
    /// Stuns it for so many seconds.
    Stun(f64),
    /// Gives it something to face, or takes that away.
    SetTarget(Option<Spot>),
    /// Asks for a move.
    Request(MoveId, Option<Spot>),
}

impl Act {
    /// Does it.
    pub fn apply(&self, state: &mut State) -> Result<(), traceur::Error> {
        match self {
            Self::Remove(key) => state.remove(key),
            Self::Modify(key, modifiers) => state.modify(key, modifiers.iter().copied())?,
            Self::AddLayer(key, layer) => state.add_layer(key, *layer)?,
            &Self::Stun(seconds) => state.stun(seconds)?,
            &Self::SetTarget(target) => state.set_target(target)?,
            &Self::Request(id, spot) => state.request(id, spot)?,
        }
        Ok(())
    }
}
