//! A Traceur character that lightyear predicts and rolls back. A game copies `glue.rs`.

pub mod bot;
pub mod client;
pub mod glue;
pub mod journal;
pub mod level;
pub mod playthrough;
pub mod server;
pub mod surprise;
pub mod wire;
