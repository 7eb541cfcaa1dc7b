//! The most that a route or an option may ask for, set so that a run fits in 2 GB. A level's own
//! limits are in [`traceur_level::limits`].

use traceur_level::Scene;
use traceur_level::limits::CHARACTERS;

use crate::Error;
use crate::error::check;

/// Bytes of a route. The TOML parser takes up to 300 for each.
pub(crate) const ROUTE_BYTES: usize = 2 << 20;
/// Stations and legs of a route. Each may take a search of some seconds.
pub(crate) const WAYPOINTS: usize = 5_000;
/// Ticks of a tour, which keeps a step of its script for each.
pub(crate) const TOUR_TICKS: u64 = 2_000_000;
/// Places that one exploration finds. Each keeps a character's state.
pub(crate) const PLACES: usize = 500_000;
/// Seconds times characters of a soak, which keeps about two steps of script for each.
const SOAK_SECONDS: f64 = 2_000_000.0;
/// Messages under way in each direction of a simulated network, each of up to a datagram.
const MESSAGES: f64 = 300_000.0;

pub(crate) fn check_soak(scene: &Scene, characters: usize, seconds: f64) -> Result<(), Error> {
    check("the number of characters", characters as f64, 1.0..=CHARACTERS as f64)?;
    check("seconds times characters", seconds * characters as f64, 0.0..=SOAK_SECONDS)?;
    Ok(scene.check_work(characters, (seconds * scene.tick_rate) as u64)?)
}

/// `delay` is the longest that a message takes, in seconds.
pub(crate) fn check_netsim(
    scene: &Scene,
    clients: usize,
    seconds: f64,
    delay: f64,
) -> Result<(), Error> {
    let messages = (clients as f64 * scene.tick_rate * delay).round();
    check("the messages under way (clients times ticks of delay)", messages, 0.0..=MESSAGES)?;
    Ok(scene.check_work(clients, (seconds * scene.tick_rate) as u64)?)
}
