//! A host at one moment.

use glam::DVec3;
use traceur_kernel::{BodyId, Gravity, Input, State};

use super::store::Placement;
use super::things::Things;
use crate::controller::Controller;

/// A [`Host`](crate::Host) at one moment, for a rollback or a saved game. With serde it is written as
/// the bytes of `to_bytes`.
#[derive(Clone, Debug, Default)]
pub struct Save {
    pub(super) origin: DVec3,
    pub(super) gravity: Gravity,
    /// By id.
    pub(super) bodies: Vec<Placement>,
    /// By key.
    pub(super) characters: Vec<SavedCharacter>,
    pub(super) things: Things,
}

#[derive(Clone, Debug)]
pub(super) struct SavedCharacter {
    pub key: BodyId,
    pub state: State,
    /// False if what it stood on or held had just been removed, and so will not come back.
    pub may_wait: bool,
    /// What bytes do not hold.
    pub live: Option<Live>,
}

#[derive(Clone, Debug)]
pub(super) struct Live {
    pub controller: Controller,
    pub input: Input,
    pub previous: State,
    pub waits: bool,
}

impl Save {
    /// The sum of the shifts that had been made.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// The characters in order of key, each with its state.
    pub fn characters(&self) -> impl ExactSizeIterator<Item = (BodyId, &State)> {
        self.characters.iter().map(|saved| (saved.key, &saved.state))
    }
}
