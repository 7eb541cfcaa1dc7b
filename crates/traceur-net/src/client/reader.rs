//! Rebuilds snapshots from their differences.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::Value;
use traceur::{BodyId, Event, State};

use crate::PlayerId;
use crate::command::Command;
use crate::props::Record;
use crate::view::{BLANK, View};
use crate::wire::{
    self, BASELINES, Fate, MAX_AHEAD, MAX_IN_VIEW, MAX_NEAR_BODIES, MAX_NEIGHBOURS, MAX_TICK,
    Snapshot, patch,
};

/// A character that the own one may touch.
#[derive(Debug)]
pub(super) struct Neighbour {
    pub player: PlayerId,
    pub kind: u32,
    pub state: State,
    /// The last tick that it has played, and its inputs from then on. Never empty.
    pub done: u64,
    pub ahead: Vec<(u8, Command)>,
}

/// The server's word on the own character, and on what is near it.
#[derive(Debug)]
pub(super) struct Ruling {
    pub player: PlayerId,
    pub tick: u64,
    pub state: State,
    pub kind: u32,
    pub neighbours: Vec<Neighbour>,
    /// Each with the last tick through which it has moved.
    pub bodies: Vec<(BodyId, Record, u64)>,
    /// The events not heard of before, complete up to `events_through`.
    pub events: Vec<(u64, Event)>,
    pub events_through: u64,
}

pub(super) struct News {
    pub ruling: Ruling,
    pub stamp_tick: u64,
    /// The views that this snapshot brings up to date.
    pub fresh: Views,
    /// What has gone out of sight.
    pub gone: Vec<BodyId>,
}

#[derive(Debug, Default)]
struct Held {
    tick: u64,
    state: Vec<u8>,
    near: Vec<(BodyId, Vec<u8>)>,
    /// In order of key.
    views: Views,
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    pub skips_views: bool,
    held: VecDeque<Held>,
    events_through: u64,
}

impl Reader {
    /// The tick of the newest snapshot, or 0.
    pub(crate) fn newest(&self) -> u64 {
        self.held.back().map_or(0, |held| held.tick)
    }

    pub(crate) fn sees(&self, key: BodyId) -> bool {
        self.held
            .back()
            .is_some_and(|held| held.views.binary_search_by_key(&key, |view| view.0).is_ok())
    }

    /// Changes nothing unless the whole snapshot is sound, and newer than any before.
    pub(crate) fn read(&mut self, snapshot: &Snapshot<'_>) -> Option<News> {
        let (tick, nothing) = (snapshot.tick, Held::default());
        if tick <= self.newest()
            || tick.max(snapshot.stamp) >= MAX_TICK
            || snapshot.neighbours.len() > MAX_NEIGHBOURS
            || snapshot.bodies.len() > MAX_NEAR_BODIES
        {
            return None;
        }
        let ago = |age: u64| tick.checked_sub(age);
        let baseline = match snapshot.baseline_age {
            0 => &nothing,
            age => self.held.iter().find(|held| Some(held.tick) == ago(age))?,
        };
        let mut held = Held {
            tick,
            state: patch::apply(&baseline.state, snapshot.state.0)?,
            ..Held::default()
        };
        let mut ruling = Ruling {
            player: snapshot.player,
            tick: ago(snapshot.state_age)?,
            state: State::from_bytes(&held.state).ok()?,
            kind: snapshot.kind,
            neighbours: Vec::new(),
            bodies: Vec::new(),
            events: Vec::new(),
            events_through: ago(snapshot.events_age)?.max(self.events_through),
        };
        for &(age, text) in &snapshot.events {
            let when = ago(age)?;
            if when > self.events_through {
                // JSON loses a number that is not finite. That costs the event and no more: the
                // server repeats it in every snapshot until one is taken.
                let events: Vec<Value> = serde_json::from_slice(text.0).ok()?;
                let events = events.into_iter().filter_map(|it| serde_json::from_value(it).ok());
                ruling.events.extend(events.map(|event| (when, event)));
            }
        }
        let old = |key| baseline.near.iter().find(|old| old.0 == key).map(|old| &old.1[..]);
        for &(id, age, patch) in &snapshot.bodies {
            let bytes = patch::apply(old(id).unwrap_or_default(), patch.0)?;
            ruling.bodies.push((id, wire::decode(&bytes).filter(Record::is_sound)?, ago(age)?));
            held.near.push((id, bytes));
        }
        for &wire::Neighbour { player, kind, state, age, ref ahead } in &snapshot.neighbours {
            let is_new =
                player != ruling.player && ruling.neighbours.iter().all(|it| it.player != player);
            let bytes = patch::apply(old(player.key()).unwrap_or(&held.state), state.0)?;
            let state = State::from_bytes(&bytes)
                .ok()
                .filter(|_| is_new && (1..=MAX_AHEAD).contains(&ahead.len()))?;
            ruling.neighbours.push(Neighbour {
                player,
                kind,
                state,
                done: ago(age)?,
                ahead: ahead.clone(),
            });
            held.near.push((player.key(), bytes));
        }
        let (fresh, gone) = if self.skips_views {
            Default::default()
        } else {
            held.read_views(baseline, snapshot)?
        };
        let stamp_tick = ago(snapshot.stamp_age)?;

        // The server never goes back to an older baseline.
        let oldest = baseline.tick;
        self.held.retain(|held| held.tick >= oldest);
        if self.held.len() > BASELINES {
            self.held.pop_front();
        }
        self.held.push_back(held);
        self.events_through = ruling.events_through;
        Some(News { ruling, stamp_tick, fresh, gone })
    }
}

type Views = Vec<(BodyId, Arc<View>)>;

impl Held {
    /// Gives those that are up to date, and those that have gone.
    fn read_views(
        &mut self,
        baseline: &Self,
        snapshot: &Snapshot<'_>,
    ) -> Option<(Views, Vec<BodyId>)> {
        let (mut bytes, mut fresh, mut gone) = (snapshot.views.0, Vec::new(), Vec::new());
        for (at, (key, old)) in baseline.views.iter().enumerate() {
            let fate = Fate::read(snapshot.fates.0, at)?;
            let view = match fate {
                Fate::Gone => {
                    gone.push(*key);
                    continue;
                }
                Fate::Untold | Fate::Same => Arc::clone(old),
                Fate::Changed => Arc::new(View::read_difference(old, &mut bytes)?),
            };
            fresh.extend((fate != Fate::Untold).then(|| (*key, Arc::clone(&view))));
            self.views.push((*key, view));
        }
        while !bytes.is_empty() {
            let key = BodyId(wire::view_number(wire::take(&mut bytes)?));
            let view = Arc::new(View::read_difference(&BLANK, &mut bytes)?);
            let at = self
                .views
                .binary_search_by_key(&key, |view| view.0)
                .err()
                .filter(|_| self.views.len() < MAX_IN_VIEW)?;
            fresh.push((key, Arc::clone(&view)));
            self.views.insert(at, (key, view));
        }
        Some((fresh, gone))
    }
}
