//! Every player at one tick, worked out once for all the clients.

use std::cell::OnceCell;
use std::sync::Arc;

use traceur::State;
use traceur::glam::DVec3;

use super::ServerOptions;
use super::portrait::Portrait;
use crate::PlayerId;
use crate::command::Command;
use crate::wire::{self, MAX_IN_VIEW, MAX_NEIGHBOURS, snapshot_interval};

/// Within this distance, in metres, two players could touch before the next snapshot reaches them.
const NEIGHBOURHOOD: f64 = 3.0;

pub(super) struct Exhibit<'a> {
    pub player: PlayerId,
    pub done: u64,
    pub command: Command,
    portrait: &'a Portrait,
    /// The portrait's, kept here because every viewer asks.
    memory: usize,
    state: &'a State,
    encoded: OnceCell<Arc<[u8]>>,
}

impl<'a> Exhibit<'a> {
    pub(crate) fn new(
        player: PlayerId,
        done: u64,
        command: Command,
        portrait: &'a Portrait,
        state: &'a State,
    ) -> Self {
        let memory = portrait.memory();
        Self { player, done, command, portrait, memory, state, encoded: OnceCell::new() }
    }

    pub(crate) fn state(&self) -> &Arc<[u8]> {
        self.encoded.get_or_init(|| self.state.to_bytes().into())
    }
}

/// The age of a view is counted in turns: a client has one in each `interval`.
pub(super) struct Gallery<'a> {
    pub tick: u64,
    /// The ticks from one snapshot of a client to its next.
    pub interval: usize,
    /// In order of id.
    pub exhibits: Vec<Exhibit<'a>>,
    positions: Vec<DVec3>,
    differences: Vec<u8>,
    /// For each age, and in it for each place, the range of a difference that has been written.
    /// Most clients want the same few.
    ranges: Vec<[u32; 2]>,
    /// Working memory for [`Self::around`].
    keys: [Vec<u64>; 2],
    options: ServerOptions,
}

impl<'a> Gallery<'a> {
    pub(crate) fn new(tick: u64, exhibits: Vec<Exhibit<'a>>, options: ServerOptions) -> Self {
        Self {
            tick,
            interval: snapshot_interval(options.tick_rate) as usize,
            positions: exhibits.iter().map(|exhibit| exhibit.state.position()).collect(),
            exhibits,
            differences: Vec::new(),
            ranges: Vec::new(),
            keys: Default::default(),
            options,
        }
    }

    pub(crate) fn remembers(&self, place: usize, turns: usize) -> bool {
        turns * self.interval < self.exhibits[place].memory
    }

    /// A player's id, and how its view differs from the one of so many turns ago; at 0, from none.
    pub(crate) fn difference(&mut self, place: usize, turns: usize) -> &[u8] {
        let (count, bytes) = (self.exhibits.len(), &mut self.differences);
        if self.ranges.len() <= turns * count {
            self.ranges.resize((turns + 1) * count, [0; 2]);
        }
        let [start, end] = &mut self.ranges[turns * count + place];
        if *end == 0 {
            let exhibit = &self.exhibits[place];
            *start = bytes.len() as u32;
            wire::push_number(exhibit.player.0.into(), bytes);
            exhibit.portrait.write_difference((turns > 0).then_some(turns * self.interval), bytes);
            *end = bytes.len() as u32;
        }
        &bytes[*start as usize..*end as usize]
    }

    /// The places of those whom one player sees, in order, and of its neighbours, nearest first.
    pub(crate) fn around(&mut self, own: usize) -> (Vec<usize>, Vec<usize>) {
        // Squared distances sort as their bits do, which lets a place ride in the same number.
        let key = |squared: f64| u64::from((squared as f32).to_bits()) << 32;
        let place = |key: u64| key as u32 as usize;
        let ([keys, shuffled], eye) = (&mut self.keys, self.positions[own]);
        keys.clear();
        let places = self.positions.iter().enumerate();
        keys.extend(places.map(|(place, at)| key(at.distance_squared(eye)) | place as u64));
        keys[own] = u64::MAX;
        let mut sight = key(self.options.view_distance.powi(2));
        if keys.len() > MAX_IN_VIEW {
            shuffled.clone_from(keys);
            sight = sight.min(*shuffled.select_nth_unstable(MAX_IN_VIEW).1);
        }
        let touch = if self.options.contact { key(NEIGHBOURHOOD * NEIGHBOURHOOD) } else { 0 };
        let mut near: Vec<u64> = keys.iter().copied().filter(|&key| key < touch).collect();
        near.sort_unstable();
        // With no branch on each player, since who is in sight cannot be foreseen.
        let (mut seen, mut count) = (vec![0; MAX_IN_VIEW + 1], 0);
        for &key in &*keys {
            seen[count] = place(key);
            count += usize::from(key < sight);
        }
        seen.truncate(count);
        (seen, near.into_iter().take(MAX_NEIGHBOURS).map(place).collect())
    }
}
