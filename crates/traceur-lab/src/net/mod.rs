//! Scenes played over a network, simulated or real.
//!
//! - [`netsim()`] plays a server and bots over bad links, under simulated time.
//! - [`Host`] is a real server, and [`bots()`] are real clients.
//! - [`replay()`] plays a server's recording back.

mod arena;
mod bot;
mod bots;
mod host;
mod netsim;
mod replay;
mod timings;

pub use self::arena::Arena;
pub use self::bot::Bot;
pub use self::bots::{BotsReport, bots};
pub use self::host::{Host, HostReport};
pub use self::netsim::{NetsimOptions, NetsimReport, netsim};
pub use self::replay::{ReplayReport, replay};
pub use self::timings::Percentiles;
