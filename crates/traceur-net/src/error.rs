//! What can go wrong. A bad message is no error: it is dropped and counted.

use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is outside its range, or the controller turned down a state or a body.
    #[error(transparent)]
    Traceur(#[from] traceur::Error),
    /// A [`Level`](crate::Level) could not be posed.
    #[error(transparent)]
    Level(Box<dyn std::error::Error + Send + Sync>),
    /// A level counts in other ticks than the server or client that plays it.
    #[error("the level is made for {level} ticks a second, but is played at {own}")]
    #[non_exhaustive]
    TickRate {
        /// The level's ticks a second.
        level: f64,
        /// The server's or the client's.
        own: f64,
    },
    /// The server would not have this client.
    #[error("the server refused: {0}")]
    Refused(JoinRefusal),
    /// A connection could not be made, or has ended.
    #[error("{0}")]
    Transport(String),
    /// A game's message is longer than its delivery takes.
    #[error("a message of {length} bytes is too long; the most for its delivery is {most}")]
    #[non_exhaustive]
    MessageTooLong {
        /// Its length.
        length: usize,
        /// The most that could be sent.
        most: usize,
    },
    /// There is no room for another message: 256 KiB of reliable ones are on their way, or 8,000 bytes of unreliable ones
    /// wait for the next tick. Try again later.
    #[error("too many messages are still on their way; this one was not sent")]
    Backlog,
    /// A call asks for what a match cannot do.
    #[error("{0}")]
    Unsupported(String),
    /// No character has this id, or none of the sort that the call is for.
    #[error("there is no {what} {player}")]
    #[non_exhaustive]
    NoSuchPlayer {
        /// The id.
        player: PlayerId,
        /// `player`, `driven character` or `character`.
        what: &'static str,
    },
    /// A file is no recording or is damaged, or a recording cannot be made.
    #[error("{0}")]
    Recording(String),
    /// A recording was made by a later release.
    #[error("the recording has version {version}, but this release reads only up to {newest}")]
    #[non_exhaustive]
    NewerRecording {
        /// The version that it has.
        version: u32,
        /// The newest that this release reads.
        newest: u32,
    },
    /// A socket or a file failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Why a server turns a client away.
// Every release must read this, so variants are only ever added at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum JoinRefusal {
    /// They run releases that cannot talk to each other.
    #[error("the server speaks protocol {server} and the client {client}")]
    #[non_exhaustive]
    Protocol {
        /// The server's version of the protocol.
        server: u32,
        /// The client's.
        client: u32,
    },
    /// They tick at different rates.
    #[error("the server ticks at {server} Hz and the client at {client} Hz")]
    #[non_exhaustive]
    TickRate {
        /// The server's ticks a second.
        server: f64,
        /// The client's.
        client: f64,
    },
    /// Their levels' fingerprints differ.
    #[error("the client has another level than the server")]
    Level,
    /// Their controllers differ.
    #[error("the client has another tuning or other moves than the server")]
    Tuning,
    /// The server has as many players as it takes.
    #[error("the server is full")]
    Full,
}

pub(crate) fn check_tick_rate(tick_rate: f64) -> Result<(), traceur::Error> {
    traceur::Error::check("tick_rate", tick_rate, 10.0, 1000.0)
}
