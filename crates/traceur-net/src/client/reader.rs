//! Rebuilds snapshots from their differences.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::Value;
use traceur::{Event, State};

use crate::PlayerId;
use crate::command::Command;
use crate::view::{BLANK, View};
use crate::wire::{self, BASELINES, MAX_IN_VIEW, MAX_NEIGHBOURS, MAX_TICK, Snapshot, patch};

/// The server's word on the own character.
#[derive(Debug)]
pub(super) struct Ruling {
    pub player: PlayerId,
    pub tick: u64,
    pub state: State,
    pub neighbours: Vec<(PlayerId, Command, State)>,
    /// The events not heard of before, complete up to `events_through`.
    pub events: Vec<(u64, Event)>,
    pub events_through: u64,
}

pub(super) struct News {
    pub ruling: Ruling,
    pub stamp_tick: u64,
    /// The views that this snapshot brings up to date.
    pub fresh: Vec<(PlayerId, Arc<View>)>,
}

#[derive(Debug, Default)]
struct Held {
    tick: u64,
    state: Vec<u8>,
    neighbours: Vec<(PlayerId, Vec<u8>)>,
    /// In order of id.
    views: Vec<(PlayerId, Arc<View>)>,
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    held: VecDeque<Held>,
    events_through: u64,
}

impl Reader {
    /// The tick of the newest snapshot, or 0.
    pub(crate) fn newest(&self) -> u64 {
        self.held.back().map_or(0, |held| held.tick)
    }

    pub(crate) fn sees(&self, player: PlayerId) -> bool {
        self.held
            .back()
            .is_some_and(|held| held.views.binary_search_by_key(&player, |view| view.0).is_ok())
    }

    /// Changes nothing unless the whole snapshot is sound, and newer than any before.
    pub(crate) fn read(&mut self, snapshot: &Snapshot<'_>) -> Option<News> {
        let (tick, nothing) = (snapshot.tick, Held::default());
        if tick <= self.newest()
            || tick.max(snapshot.stamp) >= MAX_TICK
            || snapshot.neighbours.len() > MAX_NEIGHBOURS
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
            neighbours: Vec::new(),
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
        for (player, command, patch) in &snapshot.neighbours {
            let old = baseline.neighbours.iter().find(|old| old.0 == *player);
            let state = patch::apply(old.map_or(&held.state, |old| &old.1), patch.0)?;
            ruling.neighbours.push((*player, *command, State::from_bytes(&state).ok()?));
            held.neighbours.push((*player, state));
        }

        let kept = baseline.views.iter().enumerate().filter(|(at, _)| snapshot.gone >> at & 1 == 0);
        held.views.extend(kept.map(|(_, view)| view.clone()));
        let (mut bytes, mut fresh) = (snapshot.views.0, Vec::new());
        while !bytes.is_empty() {
            let player: PlayerId = wire::take(&mut bytes)?;
            let place = held.views.binary_search_by_key(&player, |view| view.0);
            let old = place.map_or(&BLANK, |at| &held.views[at].1);
            let view = Arc::new(View::read_difference(old, &mut bytes)?);
            fresh.push((player, Arc::clone(&view)));
            match place {
                Ok(at) => held.views[at].1 = view,
                Err(_) if held.views.len() == MAX_IN_VIEW => return None,
                Err(at) => held.views.insert(at, (player, view)),
            }
        }
        let stamp_tick = ago(snapshot.stamp_age)?;

        // The server never goes back to an older baseline.
        let oldest = baseline.tick;
        self.held.retain(|held| held.tick >= oldest);
        if self.held.len() > BASELINES {
            self.held.pop_front();
        }
        self.held.push_back(held);
        self.events_through = ruling.events_through;
        Some(News { ruling, stamp_tick, fresh })
    }
}
