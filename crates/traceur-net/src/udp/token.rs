//! A token's bytes, which are those of a connect token in netcode 1.02. They are stored in files.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use renetcode2::generate_random_bytes;

use super::access::check_reachable;
use super::seal::{SEAL_BYTES, Secret, open, seal};
use super::{Key, PROTOCOL_ID, TIMEOUT};
use crate::Error;

const VERSION: &[u8; 13] = b"NETCODE 1.02\0";
const IPV4: u8 = 1;
const IPV6: u8 = 2;
/// What is sealed for the server is padded to this many bytes.
const PRIVATE_BYTES: usize = 1008;
pub(super) const PASS_BYTES: usize = size_of::<u64>() + SEAL_BYTES + PRIVATE_BYTES;

/// The part of a token that is shown to the server: its expiry, and its [`Claim`] under the [`Key`].
pub(super) type Pass = [u8; PASS_BYTES];

/// One client's pass to one server, for one connection. It holds secrets, so send it by a safe way.
#[derive(Clone)]
pub struct Token {
    issued: u64,
    pub(super) pass: Pass,
    pub(super) claim: Claim,
}

/// What a token tells both its holder and the server.
#[derive(Clone)]
pub(super) struct Claim {
    pub id: u64,
    /// In seconds since 1970.
    pub expires: u64,
    pub server: SocketAddr,
    pub to_server: Secret,
    pub to_client: Secret,
}

impl Token {
    pub(super) fn new(key: &Key, server: SocketAddr, issued: u64, expires: u64) -> Self {
        let id = u64::from_le_bytes(generate_random_bytes());
        let [to_server, to_client] = [(); 2].map(|()| generate_random_bytes());
        let claim = Claim { id, expires, server, to_server, to_client };
        let mut private = [&id.to_le_bytes()[..], &claim.tail()].concat();
        private.resize(PRIVATE_BYTES, 0);
        let pass =
            [&expires.to_le_bytes()[..], &seal(&key.0, &context(expires), &private)].concat();
        Self { issued, pass: pass.try_into().expect("its parts have fixed lengths"), claim }
    }

    /// Reads a token.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(bytes).ok_or_else(|| Error::Transport("not a connect token".into()))
    }

    fn read(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let id = u64::from_le_bytes(take(bytes)?);
        if take(bytes)? != *VERSION || take(bytes)? != PROTOCOL_ID.to_le_bytes() {
            return None;
        }
        let issued = u64::from_le_bytes(take(bytes)?);
        let pass: Pass = take(bytes)?;
        let claim = Claim::from_tail(id, u64::from_le_bytes(*pass.first_chunk()?), bytes)?;
        check_reachable(claim.server).is_ok().then_some(Self { issued, pass, claim })
    }

    /// The token as it is stored or sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [id, protocol, issued] =
            [self.claim.id, PROTOCOL_ID, self.issued].map(u64::to_le_bytes);
        [&id[..], VERSION, &protocol, &issued, &self.pass, &self.claim.tail()].concat()
    }

    /// The server that it is for.
    pub fn server(&self) -> SocketAddr {
        self.claim.server
    }
}

impl Claim {
    /// What a pass says, if it is from this key.
    pub(super) fn of(pass: &Pass, key: &Key) -> Option<Self> {
        let mut sealed = &pass[..];
        let expires = u64::from_le_bytes(take(&mut sealed)?);
        let mut private = &open(&key.0, &context(expires), sealed)?[..];
        Self::from_tail(u64::from_le_bytes(take(&mut private)?), expires, private)
    }

    /// What both the open and the sealed part end with: a timeout, a list of one address, and secrets.
    fn tail(&self) -> Vec<u8> {
        let [timeout, count] = [TIMEOUT.as_secs() as u32, 1].map(u32::to_le_bytes);
        let ip = match self.server.ip() {
            IpAddr::V4(ip) => [&[IPV4][..], &ip.octets()].concat(),
            IpAddr::V6(ip) => [&[IPV6][..], &ip.octets()].concat(),
        };
        let port = self.server.port().to_le_bytes();
        [&timeout[..], &count, &ip, &port, &self.to_server, &self.to_client].concat()
    }

    fn from_tail(id: u64, expires: u64, mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let [_timeout, count] = [take(bytes)?, take(bytes)?].map(u32::from_le_bytes);
        let ip = match (count, take(bytes)?) {
            (1, [IPV4]) => IpAddr::from(take::<4>(bytes)?),
            (1, [IPV6]) => IpAddr::from(take::<16>(bytes)?),
            _ => return None,
        };
        let server = SocketAddr::new(ip, u16::from_le_bytes(take(bytes)?));
        Some(Self { id, expires, server, to_server: take(bytes)?, to_client: take(bytes)? })
    }
}

/// Binds the expiry to the seal, so that it cannot be put off.
fn context(expires: u64) -> Vec<u8> {
    [&VERSION[..], &PROTOCOL_ID.to_le_bytes(), &expires.to_le_bytes()].concat()
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("server", &self.server()).finish_non_exhaustive()
    }
}
