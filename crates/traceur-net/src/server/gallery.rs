//! Every player at one snapshot, worked out once for all the clients.

use std::sync::Arc;

use traceur::glam::DVec3;

use super::{Server, Settings};
use crate::command::Command;
use crate::view::{BLANK, View, field};
use crate::wire::{self, MAX_IN_VIEW, MAX_NEIGHBOURS};
use crate::{Error, Level, PlayerId};

/// Within this distance, in metres, two players could touch before the next snapshot reaches them.
const NEIGHBOURHOOD: f64 = 3.0;

/// A view, and the tick of the snapshot that it was made for.
pub(super) type Dated = (u64, Arc<View>);

pub(super) struct Exhibit {
    pub player: PlayerId,
    pub done: u64,
    pub command: Command,
    pub state: Vec<u8>,
    pub view: Arc<View>,
    /// By the tick of the older view. Most clients have the same few.
    differences: Vec<(u64, Vec<u8>)>,
}

impl Exhibit {
    /// The player's id, and how its view differs from an older one.
    pub fn difference(&mut self, old: Option<&Dated>) -> &[u8] {
        let (tick, old) = old.map_or((0, &BLANK), |(tick, view)| (*tick, view));
        let known = self.differences.iter().position(|known| known.0 == tick);
        let at = known.unwrap_or_else(|| {
            let mut bytes = wire::encode(&self.player);
            self.view.write_difference(old, &mut bytes);
            self.differences.push((tick, bytes));
            self.differences.len() - 1
        });
        &self.differences[at].1
    }
}

pub(super) struct Gallery {
    pub tick: u64,
    /// In order of id.
    pub exhibits: Vec<Exhibit>,
    positions: Vec<DVec3>,
    settings: Settings,
}

impl Gallery {
    pub fn new(server: &mut Server, level: &mut dyn Level) -> Result<Self, Error> {
        let (tick, settings) = (server.tick, server.settings);
        let mut seats: Vec<_> = server.seats.iter().collect();
        // So that the level is posed once for each tick.
        seats.sort_by_key(|(_, seat)| seat.done);
        let mut exhibits = Vec::with_capacity(seats.len());
        for (&player, seat) in seats {
            let character = server.roster.get_mut(player).expect("each seat has a character");
            let mut view = seat.portrait.view(
                character,
                level.at(seat.done)?,
                seat.done,
                settings.tick_rate,
            )?;
            view.fields[field::AGE] = (tick - seat.done) as i64;
            exhibits.push(Exhibit {
                player,
                done: seat.done,
                command: seat.last,
                state: wire::encode(&character.state),
                view: Arc::new(view),
                differences: Vec::new(),
            });
        }
        exhibits.sort_unstable_by_key(|exhibit| exhibit.player);
        let states = exhibits.iter().filter_map(|exhibit| server.roster.state(exhibit.player));
        let positions = states.map(|state| state.position()).collect();
        Ok(Self { tick, exhibits, positions, settings })
    }

    /// The places of those whom one player sees, in order, and of its neighbours, nearest first.
    pub fn around(&self, own: usize) -> (Vec<usize>, Vec<usize>) {
        // Squared distances sort as their bits do, which lets a place ride in the same number.
        let key = |squared: f64| u64::from((squared as f32).to_bits()) << 32;
        let (from, sight) = (self.positions[own], key(self.settings.view_distance.powi(2)));
        let mut seen: Vec<u64> = (self.positions.iter().enumerate())
            .map(|(place, at)| key(at.distance_squared(from)) | place as u64)
            .collect();
        seen.swap_remove(own);
        if seen.len() > MAX_IN_VIEW {
            seen.select_nth_unstable(MAX_IN_VIEW);
            seen.truncate(MAX_IN_VIEW);
        }
        let touch = if self.settings.contact { key(NEIGHBOURHOOD * NEIGHBOURHOOD) } else { 0 };
        let mut near: Vec<u64> = seen.iter().copied().filter(|&key| key < touch).collect();
        near.sort_unstable();
        let place = |key: u64| key as u32 as usize;
        let mut seen: Vec<usize> = seen.into_iter().filter(|&key| key < sight).map(place).collect();
        seen.sort_unstable();
        (seen, near.into_iter().take(MAX_NEIGHBOURS).map(place).collect())
    }
}
