//! What each body is made of at the moment that is drawn. The predictor takes the server's word at once, and the screen lags it.

use std::collections::BTreeMap;

use traceur::{Body, BodyId, Error, Shape};

use crate::roster::Roster;
use crate::sight::as_reported;
use crate::wire::Listing;

#[derive(Debug, Default)]
pub(super) struct Lives {
    /// The first tick of each body that the predictor has.
    births: BTreeMap<BodyId, u64>,
    /// By id and first tick: what it no longer has, and the tick by which that had gone.
    removed: BTreeMap<(BodyId, u64), (Shape, Body, u64)>,
    /// Any body of the level with this id is drawn until this tick.
    takeovers: BTreeMap<BodyId, u64>,
}

impl Lives {
    /// Carries out what the server says, after tick `now`.
    pub(crate) fn take(
        &mut self,
        listing: Listing,
        roster: &mut Roster,
        now: u64,
    ) -> Result<(), Error> {
        let (Listing { id, tick, life }, Roster { host, props, .. }) = (listing, roster);
        let born = life.as_ref().map(|life| life.0);
        if let Some(old) = self.births.remove(&id).filter(|&old| Some(old) != born) {
            if let Some((shape, prop)) = host.world.shape(id).zip(props.get(id)) {
                self.removed.insert((id, old), (shape.clone(), prop.body, tick));
            }
            props.remove(host, id)?;
        }
        let Some((born, form)) = life else { return props.remove(host, id) };
        if !host.world.contains(id) {
            self.takeovers.insert(id, born);
        }
        self.births.insert(id, born);
        props.define(host, id, form, now)
    }

    /// Moves on to the moment that is drawn.
    pub(crate) fn advance(&mut self, time: f64) {
        let time = as_reported(time);
        self.removed.retain(|_, &mut (.., until)| time < until as f64);
        self.takeovers.retain(|_, &mut tick| time < tick as f64);
    }

    /// Whether the body that began on this tick is the one that the predictor has.
    pub(crate) fn is_current(&self, id: BodyId, born: u64) -> bool {
        self.births.get(&id) == Some(&born)
    }

    /// The body that began on this tick, if the client has been told of it.
    pub(crate) fn get<'a>(
        &'a self,
        id: BodyId,
        born: u64,
        roster: &'a Roster,
    ) -> Option<(&'a Shape, &'a Body)> {
        match self.is_current(id, born) {
            true => Some((roster.host.world.shape(id)?, &roster.props.get(id)?.body)),
            false => self.removed.get(&(id, born)).map(|(shape, body, _)| (shape, body)),
        }
    }

    /// Whether the moment that is drawn comes before the server took this id.
    pub(crate) fn is_yet_to_come(&self, id: BodyId) -> bool {
        self.takeovers.contains_key(&id)
    }
}
