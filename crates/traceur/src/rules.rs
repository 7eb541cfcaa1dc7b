//! All that a tick needs to know of a kind of character.

use std::sync::Arc;

use crate::motor::Limits;
use crate::world::fresh_revision;
use crate::{Move, Tuning};

#[derive(Clone)]
pub(crate) struct Rules {
    pub tuning: Tuning,
    pub limits: Limits,
    /// In the order in which they are tried.
    pub moves: Vec<Arc<dyn Move>>,
    /// A number that no other rules have. Those with a game's own move have none, since such a move
    /// may read bodies anywhere, and so its character is never taken to be at rest.
    pub stamp: Option<u64>,
}

impl Rules {
    pub(crate) fn new(tuning: Tuning, moves: Vec<Arc<dyn Move>>) -> Self {
        let stamp = moves.iter().all(|known| known.id().is_built_in()).then(fresh_revision);
        Self { limits: Limits::new(&tuning), tuning, moves, stamp }
    }
}
