//! A server's options and counters.

use traceur::Error;

use crate::error::check_tick_rate;
use crate::wire::{MAX_IN_VIEW, MAX_PATIENCE};

/// How a server runs. Start from the default and set what should differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServerOptions {
    /// Ticks a second, from 10 to 1,000. The default is 60.
    pub tick_rate: f64,
    /// The most players at once, up to 1,000. The default is 256.
    pub max_players: usize,
    /// Whether players meet each other, as the `crowd` dials say, and share ropes. The default is true.
    pub contact: bool,
    /// How far a player sees characters and bodies, in metres. The default is 100.
    pub view_distance: f64,
    /// The most of those that a player sees at once, up to 512. The default is 128.
    /// [Priority](crate::Server::set_priority) chooses them, and half of the places are kept for players.
    /// What leaves the view is drawn a moment longer, so a client may briefly have more.
    pub max_in_view: usize,
    /// The furthest back that [a shot](crate::Server::ray_as_seen) is judged, in seconds, up to 1.5. The default is 0.75.
    /// It must cover a player's round trip and the delay of its view.
    pub max_rewind: f64,
    /// How long a player waits for a late input before the server plays on without it, in seconds,
    /// up to 2. The default is 0.5.
    pub patience: f64,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            tick_rate: 60.0,
            max_players: 256,
            contact: true,
            view_distance: 100.0,
            max_in_view: 128,
            max_rewind: 0.75,
            patience: 0.5,
        }
    }
}

impl ServerOptions {
    /// These options with another tick rate.
    #[must_use]
    pub fn with_tick_rate(self, tick_rate: f64) -> Self {
        Self { tick_rate, ..self }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        check_tick_rate(self.tick_rate)?;
        Error::check("max_players", self.max_players as f64, 1.0, 1000.0)?;
        Error::check("view_distance", self.view_distance, 0.0, 1e9)?;
        Error::check("max_in_view", self.max_in_view as f64, 0.0, MAX_IN_VIEW as f64)?;
        Error::check("max_rewind", self.max_rewind, 0.0, 1.5)?;
        Error::check("patience", self.patience, 0.0, MAX_PATIENCE)
    }
}

/// What a server has counted since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ServerStats {
    /// Button presses played.
    pub presses: u64,
    /// Inputs played on their tick.
    pub inputs_on_time: u64,
    /// Inputs that were waited for, and then played.
    pub inputs_late: u64,
    /// Ticks played without their input.
    pub inputs_missed: u64,
    /// Ticks of a character that had a [fault](crate::Played::fault).
    pub faults: u64,
    /// Messages dropped as malformed or oversized, or because their sender has not joined.
    pub malformed: u64,
    /// Messages dropped because they held no new input.
    pub repeated: u64,
    /// Messages dropped because their inputs were more than a second early.
    pub far_future: u64,
}
