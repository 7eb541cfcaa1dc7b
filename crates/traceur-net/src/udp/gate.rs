//! Decides which tokens get in, and lets each in once.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Duration;

use renetcode2::{ConnectToken, ServerAuthentication, ServerConfig, ServerSocketConfig};

use super::knock::{Denial, Knock};
use super::seal::Nonce;
use super::{GRANT_SECONDS, Key, PROTOCOL_ID, TIMEOUT};
use crate::Peer;

/// Netcode's number for the server's only socket.
pub(super) const SOCKET: usize = 0;
/// The most grants that are valid at once. Netcode has room to remember no more.
const MAX_GRANTS: usize = 2048;

pub(super) struct Gate {
    /// `None` on loopback, where a token may name any address that reaches the server.
    key: Option<Key>,
    public: SocketAddr,
    /// For the grants. It is new on each run, so none outlives what the server remembers of it.
    grant_key: Key,
    /// The expiry of each token that has been used, by its id.
    spent: HashMap<u64, u64>,
    /// By the token's id. They are kept to be sent again, since an answer may be lost.
    grants: HashMap<u64, Grant>,
    last_peer: Peer,
    /// The server's age in seconds when it last forgot what had expired.
    swept: u64,
}

struct Grant {
    attempt: Nonce,
    answer: Vec<u8>,
    /// The server's age in seconds at which it ends.
    expires: u64,
}

/// The two clocks of a server.
#[derive(Clone, Copy)]
pub(super) struct Time {
    /// Since it started. Grants and netcode count in this, which never jumps.
    pub age: Duration,
    /// Since 1970. Tokens count in this.
    pub date: Duration,
}

impl Gate {
    pub(super) fn new(key: Option<&Key>, public: SocketAddr) -> Self {
        let (spent, grants) = (HashMap::new(), HashMap::new());
        let (key, grant_key) = (key.cloned(), Key::generate());
        Self { key, public, grant_key, spent, grants, last_peer: 0, swept: 0 }
    }

    /// The settings of a netcode server that takes this gate's grants, and nothing else.
    pub(super) fn netcode_config(&self, max_clients: usize) -> ServerConfig {
        ServerConfig {
            current_time: Duration::ZERO,
            max_token_lifetime: GRANT_SECONDS as u16,
            max_clients,
            protocol_id: PROTOCOL_ID,
            sockets: vec![ServerSocketConfig::new(vec![self.public])],
            authentication: ServerAuthentication::Secure { private_key: self.grant_key.0 },
        }
    }

    /// The answer to a datagram, if it is a knock with a token from the key.
    pub(super) fn answer(&mut self, datagram: &[u8], time: Time, is_full: bool) -> Option<Vec<u8>> {
        let knock = Knock::read(datagram, self.key.as_ref().unwrap_or(&Key::NONE))?;
        self.sweep(time);
        let claim = &knock.claim;
        let denial = match self.grants.get(&claim.id) {
            Some(grant) if grant.attempt == knock.attempt => return Some(grant.answer.clone()),
            _ if claim.expires <= time.date.as_secs() => Denial::Expired,
            Some(_) => Denial::Used,
            None if self.spent.contains_key(&claim.id) => Denial::Used,
            None if self.key.is_some() && claim.server != self.public => Denial::Address,
            None if is_full || self.grants.len() >= MAX_GRANTS => Denial::Full,
            None => return Some(self.grant(&knock, time)),
        };
        Some(knock.answer(Err(denial)))
    }

    fn grant(&mut self, knock: &Knock, time: Time) -> Vec<u8> {
        self.last_peer += 1;
        let token = ConnectToken::generate(
            time.age,
            PROTOCOL_ID,
            GRANT_SECONDS,
            self.last_peer,
            TIMEOUT.as_secs() as i32,
            SOCKET as u8,
            vec![self.public],
            None,
            &self.grant_key.0,
        )
        .expect("one address fits a token");
        let (answer, expires) = (knock.answer(Ok(&token)), token.expire_timestamp);
        let grant = Grant { attempt: knock.attempt, answer: answer.clone(), expires };
        self.grants.insert(knock.claim.id, grant);
        self.spent.insert(knock.claim.id, knock.claim.expires);
        answer
    }

    /// At most once a second, so that a flood of knocks costs no more than their seals.
    fn sweep(&mut self, time: Time) {
        let (age, date) = (time.age.as_secs(), time.date.as_secs());
        if std::mem::replace(&mut self.swept, age) != age {
            self.grants.retain(|_, grant| grant.expires > age);
            self.spent.retain(|_, &mut expires| expires > date);
        }
    }
}
