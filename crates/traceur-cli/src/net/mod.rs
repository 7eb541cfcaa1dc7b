//! The multiplayer commands.

pub(crate) mod bots;
mod host;
pub(crate) mod netsim;
pub(crate) mod replay;
pub(crate) mod secrets;
pub(crate) mod serve;
mod stop;
