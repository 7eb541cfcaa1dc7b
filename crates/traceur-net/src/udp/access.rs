//! Who may connect.

use std::fmt;
use std::net::SocketAddr;

use renetcode2::generate_random_bytes;

use super::seal::Secret;
use super::{Token, unix_time};
use crate::error::Error;

/// The longest that a token may last, in seconds: a year.
const MAX_LIFETIME: f64 = 365.0 * 86_400.0;

/// The secret that a server shares with whoever issues its tokens, and never with a client.
#[derive(Clone)]
pub struct Key(pub(super) Secret);

impl Key {
    /// What both ends use on loopback when there is no key.
    pub(super) const NONE: Self = Self([0; _]);

    /// A new key from the system's random numbers.
    pub fn generate() -> Self {
        Self(generate_random_bytes())
    }

    /// Reads a key of 32 bytes, not all zero.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let key = bytes.try_into().ok().filter(|&key| key != Self::NONE.0);
        key.map(Self).ok_or_else(|| Error::Transport("a key is 32 bytes, not all zero".into()))
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// A token with which one client can connect once, within `seconds` by the server's clock, to the
    /// server that has this key and is reached at `server`.
    pub fn issue(&self, server: SocketAddr, seconds: u64) -> Result<Token, Error> {
        traceur::Error::check("seconds", seconds as f64, 1.0, MAX_LIFETIME)?;
        check_reachable(server)?;
        let now = unix_time().as_secs();
        Ok(Token::new(self, server, now, now + seconds))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

/// Refuses an address that may not be used without a key. Both ends ask this before they open a socket.
pub fn check_keyless(address: SocketAddr) -> Result<(), Error> {
    address.ip().is_loopback().then_some(()).ok_or_else(|| {
        Error::Transport(format!(
            "{address} is not a loopback address, so its server needs a key and its clients tokens"
        ))
    })
}

pub(super) fn check_reachable(address: SocketAddr) -> Result<(), Error> {
    (!address.ip().is_unspecified() && address.port() != 0).then_some(()).ok_or_else(|| {
        Error::Transport(format!(
            "no client can reach {address}: give the server's public address and port"
        ))
    })
}
