//! What a game does to a match between two ticks.

use serde::{Deserialize, Serialize};
use traceur::{BodyId, Error, Pose, State};

use crate::PlayerId;
use crate::props::{Form, Order};
use crate::roster::Roster;

/// The server and a recording that is checked both carry these out in one way.
// Recordings hold them by number, so variants are only ever added at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Edit {
    /// Sets a character's state, or adds one that the server drives.
    State(PlayerId, Box<State>),
    Kind(PlayerId, u32),
    Dismiss(PlayerId),
    /// Adds a body, or changes all of it but its pose.
    Define(BodyId, Box<Form>),
    Remove(BodyId),
    Place(BodyId, Pose),
    Steer(BodyId, Order),
    Push(BodyId, [f64; 3]),
}

impl Edit {
    /// Carries it out after tick `now`.
    pub(crate) fn apply(&self, roster: &mut Roster, now: u64) -> Result<(), Error> {
        let Roster { host, props, .. } = roster;
        match *self {
            Self::State(player, ref state) => roster.put(player, state),
            Self::Kind(player, kind) => roster.set_kind(player, kind),
            Self::Dismiss(player) => roster.retain(|other| other != player),
            Self::Define(id, ref form) => props.define(host, id, Form::clone(form), now)?,
            Self::Remove(id) => props.remove(host, id)?,
            Self::Place(id, pose) => props.place(host, id, pose)?,
            Self::Steer(id, order) => props.steer(host, id, order, now)?,
            Self::Push(id, impulse) => props.push(host, id, impulse.into())?,
        }
        Ok(())
    }
}
