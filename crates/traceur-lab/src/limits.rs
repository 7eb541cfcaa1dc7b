//! The most that a route or an option may ask for, set so that a run fits in 2 GB. A level's own
//! limits are in [`traceur_level::limits`].

/// Bytes of a route. The TOML parser takes up to 300 for each.
pub(crate) const ROUTE_BYTES: usize = 2 << 20;
/// Stations and legs of a route. Each may take a search of some seconds.
pub(crate) const WAYPOINTS: usize = 5_000;
/// Ticks of a tour, which keeps a step of its script for each.
pub(crate) const TOUR_TICKS: u64 = 2_000_000;
/// Places that one exploration finds. Each keeps a character's state.
pub(crate) const PLACES: usize = 500_000;
/// Seconds times characters of a soak, which keeps about two steps of script for each.
pub(crate) const SOAK_SECONDS: f64 = 2_000_000.0;
/// Messages under way in each direction of a simulated network, each of up to a datagram.
pub(crate) const MESSAGES: f64 = 300_000.0;
