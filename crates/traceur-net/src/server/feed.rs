//! What one client has been told, and its next snapshot.

use std::collections::VecDeque;
use std::sync::Arc;

use super::gallery::Gallery;
use crate::wire::{self, BASELINES, Bytes, MAX_IN_VIEW, MAX_MESSAGE, Snapshot, ToClient, patch};
use crate::{Played, PlayerId};

/// The most bytes of events in a snapshot, and so of one tick's.
const EVENT_BYTES: usize = 400;
/// The most ticks of events kept for a client that does not answer.
const EVENT_TICKS: usize = 256;
/// The most that a snapshot's numbers and lengths take, in bytes.
const HEADER_BYTES: usize = 64;
/// The most that a neighbour's id, input and length take, in bytes.
const NEIGHBOUR_BYTES: usize = 28;

/// What the client holds if it got a snapshot.
#[derive(Debug, Default)]
struct Sent {
    tick: u64,
    state: Arc<[u8]>,
    events_through: u64,
    neighbours: Vec<(PlayerId, Arc<[u8]>)>,
    /// The age in turns of its view of each player, in order of id.
    views: Vec<(PlayerId, u32)>,
}

#[derive(Debug)]
pub(super) struct Feed {
    stamp: u64,
    stamp_tick: u64,
    seen: u64,
    sent: VecDeque<Sent>,
    events: VecDeque<(u64, Vec<u8>)>,
    /// The first player who did not fit last time, and so goes first.
    resume: PlayerId,
}

impl Feed {
    pub(crate) fn new(stamp: u64, tick: u64) -> Self {
        let (sent, events) = (VecDeque::new(), VecDeque::new());
        Self { stamp, stamp_tick: tick, seen: 0, sent, events, resume: PlayerId(0) }
    }

    /// Notes a message's clock, and the snapshot that it acknowledges.
    pub(crate) fn note(&mut self, stamp: u64, seen: u64, tick: u64) {
        if stamp > self.stamp {
            (self.stamp, self.stamp_tick) = (stamp, tick);
        }
        if let Some(at) = self.sent.iter().position(|sent| sent.tick == seen) {
            self.seen = seen;
            self.sent.drain(..at);
            self.events.retain(|&(tick, _)| tick > self.sent[0].events_through);
        }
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

    /// The snapshot for the player at this place in the gallery. The most needed parts go in first.
    pub(crate) fn snapshot(&mut self, place: usize, gallery: &mut Gallery<'_>) -> Vec<u8> {
        let (seen, near) = gallery.around(place);
        let (tick, own, nothing) = (gallery.tick, &gallery.exhibits[place], Sent::default());
        let acknowledged = self.sent.front().filter(|sent| sent.tick == self.seen);
        let baseline = acknowledged.unwrap_or(&nothing);
        let mut sent =
            Sent { tick, state: own.state().clone(), events_through: own.done, ..Sent::default() };
        let state = patch::between(&baseline.state, own.state());
        let mut snapshot = Snapshot {
            tick,
            player: own.player,
            baseline_age: acknowledged.map_or(0, |sent| tick - sent.tick),
            stamp: self.stamp,
            stamp_age: tick - self.stamp_tick,
            state: Bytes(&state),
            state_age: tick - own.done,
            ..Snapshot::default()
        };
        let mut room = MAX_MESSAGE.saturating_sub(HEADER_BYTES + state.len());
        let mut event_bytes = 0;
        for (when, text) in &self.events {
            let age = tick - when;
            let size = wire::size(&(age, Bytes(text)));
            event_bytes += text.len();
            if event_bytes > EVENT_BYTES || size > room {
                sent.events_through = when - 1;
                break;
            }
            room -= size;
            snapshot.events.push((age, Bytes(text)));
        }
        snapshot.events_age = tick - sent.events_through;

        let mut patches = Vec::new();
        for other in near.into_iter().map(|place| &gallery.exhibits[place]) {
            let old = baseline.neighbours.iter().find(|old| old.0 == other.player);
            let patch = patch::between(old.map_or(own.state(), |old| &old.1), other.state());
            let Some(left) = room.checked_sub(NEIGHBOUR_BYTES + patch.len()) else { break };
            room = left;
            patches.push((other.player, other.command, patch));
            sent.neighbours.push((other.player, other.state().clone()));
        }
        let patches = patches.iter().map(|(player, input, patch)| (*player, *input, Bytes(patch)));
        snapshot.neighbours.extend(patches);

        snapshot.gone = u64::MAX;
        // Two bytes for the length of the views, where none took one.
        let room = MAX_MESSAGE.saturating_sub(wire::size(&snapshot) + 2);
        let (views, gone) =
            write_views(&seen, room, baseline, &mut sent, &mut self.resume, gallery);
        let snapshot = Snapshot { views: Bytes(&views), gone, ..snapshot };
        let message = wire::encode_in(&ToClient::Snapshot(snapshot), MAX_MESSAGE);
        if self.sent.len() == BASELINES {
            self.sent.pop_front();
        }
        self.sent.push_back(sent);
        message
    }
}

/// Writes as many views as fit. The others stay as the baseline has them, and go first next time.
fn write_views(
    seen: &[usize],
    room: usize,
    baseline: &Sent,
    sent: &mut Sent,
    resume: &mut PlayerId,
    gallery: &mut Gallery<'_>,
) -> (Vec<u8>, u64) {
    let since = (gallery.tick - baseline.tick) as usize / gallery.interval;
    let mut gone = ((1_u128 << baseline.views.len()) - 1) as u64;
    // The age in turns of the client's view of each, if it has one. Both lists are in order of id.
    let (mut ages, mut old) = ([None; MAX_IN_VIEW], baseline.views.iter().enumerate().peekable());
    for (&place, age) in seen.iter().zip(&mut ages) {
        let player = gallery.exhibits[place].player;
        while old.next_if(|(_, view)| view.0 < player).is_some() {}
        // A view too old to be a baseline counts as gone, and is sent whole.
        if let Some((at, &(_, turns))) = old.next_if(|(_, view)| view.0 == player)
            && gallery.remembers(place, turns as usize + since)
        {
            *age = Some(turns as usize + since);
            gone &= !(1 << at);
        }
    }
    let first = seen.partition_point(|&place| gallery.exhibits[place].player < *resume);
    let mut bytes = Vec::with_capacity(room);
    for at in (first..seen.len()).chain(0..first) {
        let difference = gallery.difference(seen[at], ages[at].unwrap_or(0));
        if bytes.len() + difference.len() > room {
            *resume = gallery.exhibits[seen[at]].player;
            break;
        }
        bytes.extend_from_slice(difference);
        ages[at] = Some(0);
    }
    let held = seen.iter().zip(ages);
    sent.views.reserve(seen.len());
    sent.views.extend(
        held.filter_map(|(&place, age)| Some((gallery.exhibits[place].player, age? as u32))),
    );
    (bytes, gone)
}
