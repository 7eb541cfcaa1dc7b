//! What one client has been told, and its next snapshot.

use std::collections::VecDeque;

use super::gallery::Gallery;
use crate::wire::{self, BASELINES, MAX_MESSAGE, Snapshot, ToClient, patch};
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
    state: Vec<u8>,
    events_through: u64,
    neighbours: Vec<(PlayerId, Vec<u8>)>,
    /// The tick of its view of each player, in order of id.
    views: Vec<(PlayerId, u64)>,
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
    pub fn new(stamp: u64, tick: u64) -> Self {
        let (sent, events) = (VecDeque::new(), VecDeque::new());
        Self { stamp, stamp_tick: tick, seen: 0, sent, events, resume: PlayerId(0) }
    }

    /// Notes a message's clock, and the snapshot that it acknowledges.
    pub fn note(&mut self, stamp: u64, seen: u64, tick: u64) {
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
    pub fn report(&mut self, played: &Played) {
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
    pub fn snapshot(&mut self, place: usize, gallery: &mut Gallery<'_>) -> Vec<u8> {
        let (tick, own, nothing) = (gallery.tick, &gallery.exhibits[place], Sent::default());
        let acknowledged = self.sent.front().filter(|sent| sent.tick == self.seen);
        let baseline = acknowledged.unwrap_or(&nothing);
        let mut sent =
            Sent { tick, state: own.state().clone(), events_through: own.done, ..Sent::default() };
        let mut snapshot = Snapshot {
            tick,
            player: own.player,
            baseline_age: acknowledged.map_or(0, |sent| tick - sent.tick),
            stamp: self.stamp,
            stamp_age: tick - self.stamp_tick,
            state: patch::between(&baseline.state, own.state()),
            state_age: tick - own.done,
            ..Snapshot::default()
        };
        let mut room = MAX_MESSAGE.saturating_sub(HEADER_BYTES + snapshot.state.len());
        let mut event_bytes = 0;
        for (when, text) in &self.events {
            let age = tick - when;
            let size = wire::encode(&(age, text.len())).len() + text.len();
            event_bytes += text.len();
            if event_bytes > EVENT_BYTES || size > room {
                sent.events_through = when - 1;
                break;
            }
            room -= size;
            snapshot.events.push((age, text));
        }
        snapshot.events_age = tick - sent.events_through;

        let (seen, near) = gallery.around(place);
        for other in near.into_iter().map(|place| &gallery.exhibits[place]) {
            let old = baseline.neighbours.iter().find(|old| old.0 == other.player);
            let patch = patch::between(old.map_or(own.state(), |old| &old.1), other.state());
            let Some(left) = room.checked_sub(NEIGHBOUR_BYTES + patch.len()) else { break };
            room = left;
            snapshot.neighbours.push((other.player, other.command, patch));
            sent.neighbours.push((other.player, other.state().clone()));
        }

        snapshot.gone = u64::MAX;
        // Two bytes for the length of the views, where none took one.
        let room = MAX_MESSAGE.saturating_sub(wire::encode(&snapshot).len() + 2);
        let (views, gone) =
            write_views(&seen, room, baseline, &mut sent, &mut self.resume, gallery);
        let message =
            wire::encode(&ToClient::Snapshot(Snapshot { views: &views, gone, ..snapshot }));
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
    let first = seen.partition_point(|&place| gallery.exhibits[place].player < *resume);
    let (mut bytes, mut is_full) = (Vec::with_capacity(room), false);
    let mut gone = ((1_u128 << baseline.views.len()) - 1) as u64;
    sent.views.reserve(seen.len());
    for &place in seen[first..].iter().chain(&seen[..first]) {
        let (tick, exhibit) = (gallery.tick, &gallery.exhibits[place]);
        let player = exhibit.player;
        // A view too old to be a baseline counts as gone, and is sent whole.
        let at = baseline.views.binary_search_by_key(&player, |view| view.0).ok();
        let at = at.filter(|&at| exhibit.portrait.remembers(tick - baseline.views[at].1));
        gone &= !at.map_or(0, |at| 1 << at);
        let old = at.map(|at| baseline.views[at].1);
        if !is_full {
            let difference = gallery.difference(place, old.map(|old| tick - old));
            if bytes.len() + difference.len() <= room {
                bytes.extend_from_slice(difference);
                sent.views.push((player, tick));
                continue;
            }
            (is_full, *resume) = (true, player);
        }
        sent.views.extend(old.map(|old| (player, old)));
    }
    let wrapped = sent.views.windows(2).position(|pair| pair[0].0 > pair[1].0);
    sent.views.rotate_left(wrapped.map_or(0, |at| at + 1));
    (bytes, gone)
}
