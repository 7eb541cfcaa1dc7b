//! What one client has been told, and its next snapshot.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use traceur::BodyId;

use super::gallery::{Gallery, Subject};
use super::interest::Interest;
use super::views::{Dated, Field, Views};
use crate::wire::{self, BASELINES, Bytes, MAX_MESSAGE, Neighbour, Snapshot, ToClient, patch};
use crate::{Played, PlayerId};

/// The most bytes of events in a snapshot, and so of one tick's.
const EVENT_BYTES: usize = 400;
/// The most ticks of events kept for a client that does not answer.
const EVENT_TICKS: usize = 256;
/// Room for a message's tag, and for lengths and ages that take more than a byte.
const SLACK: usize = 8;
/// The bytes that are kept for each view, and at most for all, however much is near.
const VIEW_BYTES_EACH: usize = 12;
const VIEW_BYTES: usize = 200;

/// What the client holds if it got a snapshot.
#[derive(Debug, Default)]
struct Sent {
    tick: u64,
    state: Arc<[u8]>,
    events_through: u64,
    /// The states and records of what is near.
    near: Vec<(BodyId, Arc<[u8]>)>,
    views: Vec<Dated>,
}

#[derive(Debug, Default)]
pub(super) struct Feed {
    stamp: u64,
    stamp_tick: u64,
    seen: u64,
    sent: VecDeque<Sent>,
    events: VecDeque<(u64, Vec<u8>)>,
    /// What the game has set for this player alone.
    pub priorities: BTreeMap<BodyId, f32>,
    field: Field,
    /// A list that is no longer needed, for the next snapshot to fill.
    spare: Vec<Dated>,
}

impl Feed {
    pub(crate) fn new(stamp: u64, tick: u64) -> Self {
        Self { stamp, stamp_tick: tick, ..Self::default() }
    }

    /// Notes a message's clock, and the snapshot that it acknowledges.
    pub(crate) fn note(&mut self, stamp: u64, seen: u64, tick: u64) {
        if stamp > self.stamp {
            (self.stamp, self.stamp_tick) = (stamp, tick);
        }
        if seen > self.seen
            && let Some(at) = self.sent.iter().position(|sent| sent.tick == seen)
        {
            self.seen = seen;
            self.sent.drain(..at).for_each(|old| self.spare = old.views);
            self.events.retain(|&(tick, _)| tick > self.sent[0].events_through);
        }
    }

    /// Whether the last snapshot had a body's record.
    pub(crate) fn has_near(&self, id: BodyId) -> bool {
        self.sent.back().is_some_and(|sent| sent.near.iter().any(|near| near.0 == id))
    }

    pub(crate) fn last_snapshot(&self) -> Option<u64> {
        Some(self.sent.back()?.tick)
    }

    /// The bodies that the player may touch, and then those that it sees, by how much they matter. Some come twice.
    pub(crate) fn bodies_by_need(&self) -> impl Iterator<Item = BodyId> {
        let near = self.sent.back().into_iter().flat_map(|sent| &sent.near).map(|near| near.0);
        near.filter(|&key| PlayerId::of_key(key).is_none()).chain(self.field.bodies_by_weight())
    }

    /// Queues a tick's events: as many of them as fit a snapshot.
    pub(crate) fn report(&mut self, played: &Played) {
        let lists = (1..=played.events.len()).rev().map(|count| &played.events[..count]);
        let mut texts = lists.filter_map(|events| serde_json::to_vec(events).ok());
        if let Some(text) = texts.find(|text| text.len() <= EVENT_BYTES) {
            if self.events.len() == EVENT_TICKS {
                self.events.pop_front();
            }
            self.events.push_back((played.tick, text));
        }
    }

    /// The player's snapshot. The most needed parts go in first.
    pub(crate) fn snapshot(
        &mut self,
        player: PlayerId,
        gallery: &Gallery<'_>,
        interest: &mut Interest,
        views: &mut Views,
    ) -> Vec<u8> {
        let place = gallery.place_of(player.key()).expect("each player is in the gallery");
        let (tick, (own, state_age), nothing) =
            (gallery.tick, gallery.exact(place), Sent::default());
        let acknowledged = self.sent.front().filter(|sent| sent.tick == self.seen);
        let baseline = acknowledged.unwrap_or(&nothing);
        let mut sent =
            Sent { tick, state: own.clone(), events_through: tick - state_age, ..Sent::default() };
        let state = patch::between(&baseline.state, own);
        let mut snapshot = Snapshot {
            tick,
            player,
            kind: gallery.roster.kind(player).unwrap_or(0),
            baseline_age: acknowledged.map_or(0, |sent| tick - sent.tick),
            stamp: self.stamp,
            stamp_age: tick - self.stamp_tick,
            state: Bytes(&state),
            state_age,
            ..Snapshot::default()
        };
        interest.look_from(place);
        let patches = Vec::from_iter(interest.near(place, gallery).into_iter().map(|place| {
            let (key, new) = (gallery.exhibits[place].key, gallery.exact(place).0);
            let first: &[u8] = if PlayerId::of_key(key).is_some() { own } else { &[] };
            let old = baseline.near.iter().find(|old| old.0 == key);
            (place, patch::between(old.map_or(first, |old| &old.1), new))
        }));
        // The oldest events always have room, so that all get through in the end. The rest can wait for what is near.
        let frame = SLACK + baseline.views.len().div_ceil(4);
        let room =
            |snapshot: &Snapshot<'_>| MAX_MESSAGE.saturating_sub(frame + wire::size(snapshot));
        let oldest = self.events.front().map_or(0, |(_, text)| text.len() + SLACK);
        let for_views = VIEW_BYTES.min(VIEW_BYTES_EACH * self.field.len());
        let for_near = room(&snapshot).saturating_sub(oldest + for_views);
        sent.near = add_near(&mut snapshot, &patches, for_near, gallery);
        let mut left =
            room(&snapshot).saturating_sub(for_views).max(oldest).min(EVENT_BYTES + SLACK);
        for (when, text) in &self.events {
            let entry = (tick - when, Bytes(text));
            let Some(rest) = left.checked_sub(wire::size(&entry)) else {
                sent.events_through = when - 1;
                break;
            };
            left = rest;
            snapshot.events.push(entry);
        }
        snapshot.events_age = tick - sent.events_through;

        let eye = gallery.exhibits[place].center;
        if self.field.needs_review(eye, gallery) {
            self.field.review(
                &interest.seen(gallery, &self.priorities, self.field.keys()),
                eye,
                gallery,
            );
        }
        sent.views = std::mem::take(&mut self.spare);
        self.field.write(&baseline.views, room(&snapshot), gallery, views, &mut sent.views);
        let snapshot =
            Snapshot { fates: Bytes(&views.fates), views: Bytes(&views.bytes), ..snapshot };
        let message = wire::encode_in(&ToClient::Snapshot(snapshot), MAX_MESSAGE);
        if self.sent.len() == BASELINES {
            self.sent.pop_front();
        }
        self.sent.push_back(sent);
        message
    }
}

/// Adds those of the near bodies and neighbours that fit, and gives what the client then has of them.
fn add_near<'a>(
    snapshot: &mut Snapshot<'a>,
    patches: &'a [(usize, Vec<u8>)],
    mut room: usize,
    gallery: &Gallery<'_>,
) -> Vec<(BodyId, Arc<[u8]>)> {
    let (mut added, mut fits) =
        (Vec::new(), |size| room.checked_sub(size).map(|left| room = left).is_some());
    for (place, patch) in patches {
        let (exhibit, (bytes, age), state) =
            (&gallery.exhibits[*place], gallery.exact(*place), Bytes(patch));
        let ahead = match exhibit.subject {
            Subject::Player(queue) => queue.ahead(),
            Subject::Driven(command) => vec![(1, command)],
            Subject::Body | Subject::Gone(_) => Vec::new(),
        };
        let kind_of = |player| gallery.roster.kind(player).unwrap_or(0);
        let neighbour = PlayerId::of_key(exhibit.key).map(|player| Neighbour {
            player,
            kind: kind_of(player),
            state,
            age,
            ahead,
        });
        let body = (exhibit.key, age, state);
        if fits(neighbour.as_ref().map_or_else(|| wire::size(&body), wire::size)) {
            match neighbour {
                Some(neighbour) => snapshot.neighbours.push(neighbour),
                None => snapshot.bodies.push(body),
            }
            added.push((exhibit.key, bytes.clone()));
        }
    }
    added
}
