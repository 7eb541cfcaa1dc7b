//! Who may connect.

use std::fmt;
use std::net::SocketAddr;

use renet_netcode::{ConnectToken, NETCODE_KEY_BYTES, generate_random_bytes};

use super::{PROTOCOL_ID, TIMEOUT, unix_time};
use crate::error::{Error, check};

/// The longest that a token may last, in seconds: a year.
const MAX_LIFETIME: f64 = 365.0 * 86_400.0;

/// The secret that a server shares with whoever issues its tokens, and never with a client.
#[derive(Clone)]
pub struct Key(pub(super) [u8; NETCODE_KEY_BYTES]);

impl Key {
    /// A new key from the system's random numbers.
    pub fn generate() -> Self {
        Self(generate_random_bytes())
    }

    /// Reads a key of 32 bytes, not all zero.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let key = bytes.try_into().ok().filter(|&key| key != [0; NETCODE_KEY_BYTES]);
        key.map(Self).ok_or_else(|| Error::Transport("a key is 32 bytes, not all zero".into()))
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// A token with which one client can connect, within `seconds`, to the server that has this key
    /// and is reached at `server`.
    pub fn issue(&self, server: SocketAddr, seconds: u64) -> Result<Token, Error> {
        check("a token's lifetime in seconds", seconds as f64, 1.0..=MAX_LIFETIME)?;
        check_reachable(server)?;
        let (id, timeout) = (u64::from_le_bytes(generate_random_bytes()), TIMEOUT.as_secs() as i32);
        ConnectToken::generate(
            unix_time(),
            PROTOCOL_ID,
            seconds,
            id,
            timeout,
            vec![server],
            None,
            &self.0,
        )
        .map(Token)
        .map_err(|cause| Error::Transport(cause.to_string()))
    }
}

/// One client's pass to one server. It holds that connection's keys, so send it by a safe way.
#[derive(Clone)]
pub struct Token(pub(super) ConnectToken);

impl Token {
    /// Reads a token.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        let token = ConnectToken::read(&mut bytes).ok();
        let token = token.filter(|token| {
            token.protocol_id == PROTOCOL_ID && token.server_addresses[0].is_some()
        });
        token.map(Self).ok_or_else(|| Error::Transport("not a connect token".into()))
    }

    /// The token as it is stored or sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.write(&mut bytes).expect("a vector takes any number of bytes");
        bytes
    }

    /// The server that it is for.
    pub fn server(&self) -> SocketAddr {
        self.0.server_addresses[0].expect("checked when the token was made or read")
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("server", &self.server()).finish_non_exhaustive()
    }
}

/// Whether an address may be used without a key. Both ends ask this before they open a socket.
#[doc(hidden)]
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
