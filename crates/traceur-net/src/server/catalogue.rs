//! Which bodies have come, changed or gone, so that each client can be told at its own pace, and of what it needs first.

use std::collections::{BTreeMap, BTreeSet};

use traceur::{BodyId, World};

use super::{Seat, Server};
use crate::props::Tie;
use crate::roster::Roster;
use crate::wire::{self, Listing};

/// What a client does not need yet takes up to so many bytes in each period of so many seconds. More would hold up what
/// it does need, since the channel keeps its order and each lost packet stalls it.
const TRICKLE_BYTES: i64 = 4000;
const TRICKLE_PERIOD: f64 = 0.25;

#[derive(Debug, Default)]
pub(super) struct Catalogue {
    /// Each body once, under the number of its last change.
    entries: BTreeMap<u64, BodyId>,
    numbers: BTreeMap<BodyId, u64>,
    last: u64,
    /// All up to this number have been looked at by `forget_up_to`.
    swept: u64,
}

/// Which entries a client has been sent.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// All up to this number.
    all: u64,
    /// Up to this one, all that remove a body or hide one of the level's.
    pub pressing: u64,
    /// Those after `all`.
    ahead: BTreeSet<u64>,
    /// The bytes of the trickle that no period has yet paid for.
    owed: i64,
}

impl Catalogue {
    pub(crate) fn note(&mut self, id: BodyId) {
        self.last += 1;
        if let Some(old) = self.numbers.insert(id, self.last) {
            self.entries.remove(&old);
        }
        self.entries.insert(self.last, id);
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Drops the removals that every client has been sent. One that hides a body of the level stays, for those who join.
    fn forget_up_to(&mut self, number: Option<u64>, roster: &Roster) {
        let number = number.unwrap_or(self.last);
        if number > self.swept {
            let is_gone = |_: &u64, id: &mut BodyId| !roster.host.world.contains(*id);
            for (_, id) in self.entries.extract_if(self.swept + 1..=number, is_gone) {
                self.numbers.remove(&id);
            }
            self.swept = number;
        }
    }
}

impl Server {
    /// Tells each client of what is near it or in its view, then of what changes the level, and slowly of the rest.
    pub(super) fn post_bodies(&mut self, level: &dyn World) {
        let Self { catalogue, roster, portraits, tick, .. } = self;
        let (tick, period) = (*tick, (TRICKLE_PERIOD * self.options.tick_rate).ceil() as u64);
        let listing = |id: BodyId| {
            let life = roster.props.get(id).zip(portraits.get(&id)).map(|(prop, portrait)| {
                let mut form = prop.form.clone();
                form.pose = roster.host.world.body(id).map_or(form.pose, |body| body.pose);
                (portrait.born, form)
            });
            wire::encode(&Listing { id, tick, life })
        };
        let is_pressing = |id: BodyId| {
            roster.props.get(id).is_none_or(|prop| prop.form.tie != Tie::None)
                || level.body(id).is_some()
        };
        for Seat { feed, mail, progress, .. } in self.seats.values_mut() {
            if tick.is_multiple_of(period) {
                progress.owed = (progress.owed - TRICKLE_BYTES).max(0);
            }
            let is_behind = catalogue.entries.range(progress.all + 1..).next().is_some();
            // What it needs is known from its first snapshot on.
            let Some(snapshot) = feed.last_snapshot().filter(|_| is_behind) else { continue };
            if snapshot == tick {
                for id in feed.bodies_by_need() {
                    let number = catalogue.numbers.get(&id).filter(|&&it| it > progress.all);
                    if number
                        .is_some_and(|&it| mail.has_room_for_a_body() && progress.ahead.insert(it))
                    {
                        mail.post_body(&listing(id));
                    }
                }
            }
            for (&number, &id) in catalogue.entries.range(progress.pressing + 1..) {
                if !mail.has_room_for_a_body() {
                    break;
                }
                if is_pressing(id) && progress.ahead.insert(number) {
                    mail.post_body(&listing(id));
                }
                progress.pressing = number;
            }
            let unsent = catalogue.entries.range(progress.all + 1..);
            for (&number, &id) in unsent.take_while(|entry| *entry.0 <= progress.pressing) {
                if !progress.ahead.contains(&number) {
                    if progress.owed >= TRICKLE_BYTES || !mail.has_room_for_a_body() {
                        break;
                    }
                    let bytes = listing(id);
                    progress.owed += bytes.len() as i64;
                    mail.post_body(&bytes);
                }
                progress.all = number;
            }
            // Also those of entries that a later change has replaced.
            if progress.ahead.len() > 2 * catalogue.len() {
                progress.ahead.retain(|number| catalogue.entries.contains_key(number));
            }
            progress.ahead = progress.ahead.split_off(&(progress.all + 1));
        }
        let slowest = self.seats.values().map(|seat| seat.progress.pressing).min();
        self.catalogue.forget_up_to(slowest, &self.roster);
    }
}
