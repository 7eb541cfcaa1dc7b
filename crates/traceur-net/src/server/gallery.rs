//! Every player at one tick, worked out once for all the clients.

use std::cell::OnceCell;
use std::ops::Range;

use traceur::State;
use traceur::glam::DVec3;

use super::Settings;
use super::portrait::Portrait;
use crate::PlayerId;
use crate::command::Command;
use crate::view::BLANK;
use crate::wire::{self, MAX_IN_VIEW, MAX_NEIGHBOURS};

/// Within this distance, in metres, two players could touch before the next snapshot reaches them.
const NEIGHBOURHOOD: f64 = 3.0;

pub(super) struct Exhibit<'a> {
    pub player: PlayerId,
    pub done: u64,
    pub command: Command,
    pub portrait: &'a Portrait,
    state: &'a State,
    encoded: OnceCell<Vec<u8>>,
    /// By the age of the older view. Most clients have the same few.
    differences: Vec<(Option<u64>, Range<usize>)>,
}

impl<'a> Exhibit<'a> {
    pub fn new(
        player: PlayerId,
        done: u64,
        command: Command,
        portrait: &'a Portrait,
        state: &'a State,
    ) -> Self {
        Self {
            player,
            done,
            command,
            portrait,
            state,
            encoded: OnceCell::new(),
            differences: Vec::new(),
        }
    }

    pub fn state(&self) -> &Vec<u8> {
        self.encoded.get_or_init(|| wire::encode(self.state))
    }
}

pub(super) struct Gallery<'a> {
    pub tick: u64,
    /// In order of id.
    pub exhibits: Vec<Exhibit<'a>>,
    positions: Vec<DVec3>,
    differences: Vec<u8>,
    settings: Settings,
}

impl<'a> Gallery<'a> {
    pub fn new(tick: u64, exhibits: Vec<Exhibit<'a>>, settings: Settings) -> Self {
        let positions = exhibits.iter().map(|exhibit| exhibit.state.position()).collect();
        Self { tick, exhibits, positions, differences: Vec::new(), settings }
    }

    /// A player's id, and how its view differs from the one of so many ticks ago, or from none.
    pub fn difference(&mut self, place: usize, age: Option<u64>) -> &[u8] {
        let (exhibit, bytes) = (&mut self.exhibits[place], &mut self.differences);
        let known = exhibit.differences.iter().find(|known| known.0 == age);
        let range = known.map(|known| known.1.clone()).unwrap_or_else(|| {
            let (start, old) = (bytes.len(), age.map_or(&BLANK, |age| exhibit.portrait.view(age)));
            wire::push_number(exhibit.player.0.into(), bytes);
            exhibit.portrait.view(0).write_difference(old, bytes);
            exhibit.differences.push((age, start..bytes.len()));
            start..bytes.len()
        });
        &bytes[range]
    }

    /// The places of those whom one player sees, in order, and of its neighbours, nearest first.
    pub fn around(&self, own: usize) -> (Vec<usize>, Vec<usize>) {
        // Squared distances sort as their bits do, which lets a place ride in the same number.
        let key = |squared: f64| u64::from((squared as f32).to_bits()) << 32;
        let place = |key: u64| key as u32 as usize;
        let mut keys: Vec<u64> = (self.positions.iter().enumerate())
            .map(|(place, at)| key(at.distance_squared(self.positions[own])) | place as u64)
            .collect();
        keys.remove(own);
        let mut sight = key(self.settings.view_distance.powi(2));
        if keys.len() > MAX_IN_VIEW {
            sight = sight.min(*keys.clone().select_nth_unstable(MAX_IN_VIEW).1);
        }
        let touch = if self.settings.contact { key(NEIGHBOURHOOD * NEIGHBOURHOOD) } else { 0 };
        let mut near: Vec<u64> = keys.iter().copied().filter(|&key| key < touch).collect();
        near.sort_unstable();
        let seen = keys.into_iter().filter(|&key| key < sight).map(place).collect();
        (seen, near.into_iter().take(MAX_NEIGHBOURS).map(place).collect())
    }
}
