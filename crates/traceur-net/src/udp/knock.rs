//! The exchange before netcode's handshake: a client shows its token, and is granted another.
//!
//! Netcode's nonces count from a fixed start under the keys in a connect token, so a token that is used
//! twice, as after a server's restart, repeats them. It is therefore given only tokens that the server
//! has just made, with new keys, for one attempt of one client.

use renetcode2::ConnectToken;

use super::seal::{Nonce, SEAL_BYTES, open, seal};
use super::token::{Claim, PASS_BYTES};
use super::{Key, Token};

/// First bytes that no netcode packet has.
const KNOCK: u8 = 0x0e;
const ANSWER: u8 = 0x0f;
/// No answer is longer, so a forged sender gains no traffic. With its headers it fits any IPv6 link.
const KNOCK_BYTES: usize = 1232;

/// Why a server turns down a token that is from its key.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Denial {
    #[error("the token has expired, by the server's clock")]
    Expired = 1,
    #[error("the token has been used already, and each connection needs a new one")]
    Used = 2,
    #[error("the token names an address that is not the server's public one")]
    Address = 3,
    #[error("the server is full")]
    Full = 4,
}

/// In an answer, where the number of a [`Denial`] would be.
const GRANTED: u8 = 0;

/// One attempt to connect with a token.
pub(super) struct Knock {
    pub claim: Claim,
    /// Random. An answer opens only for the attempt that it was made for.
    pub attempt: Nonce,
}

impl Knock {
    /// A new attempt, and its datagram: the pass, and padding sealed to prove who holds the token.
    pub(super) fn new(token: Token) -> (Self, Vec<u8>) {
        let padding = [0; KNOCK_BYTES - 1 - PASS_BYTES - SEAL_BYTES];
        let proof = seal(&token.claim.to_server, &[KNOCK], &padding);
        let attempt = *proof.first_chunk().expect("a seal starts with its nonce");
        (Self { claim: token.claim, attempt }, [&[KNOCK][..], &token.pass, &proof].concat())
    }

    /// The knock that a datagram is, if it comes from the holder of a token from this key.
    pub(super) fn read(datagram: &[u8], key: &Key) -> Option<Self> {
        let body = datagram.strip_prefix(&[KNOCK]).filter(|_| datagram.len() == KNOCK_BYTES)?;
        let (pass, proof) = body.split_first_chunk()?;
        let claim = Claim::of(pass, key)?;
        open(&claim.to_server, &[KNOCK], proof)?;
        Some(Self { claim, attempt: *proof.first_chunk()? })
    }

    pub(super) fn answer(&self, verdict: Result<&ConnectToken, Denial>) -> Vec<u8> {
        let mut plain = vec![verdict.map_or_else(|denial| denial as u8, |_| GRANTED)];
        if let Ok(grant) = verdict {
            grant.write(&mut plain).expect("a vector takes any number of bytes");
        }
        [&[ANSWER][..], &seal(&self.claim.to_client, &self.attempt, &plain)].concat()
    }

    /// The server's verdict, if the datagram is its answer to this attempt.
    pub(super) fn read_answer(&self, datagram: &[u8]) -> Option<Result<ConnectToken, Denial>> {
        let plain = open(&self.claim.to_client, &self.attempt, datagram.strip_prefix(&[ANSWER])?)?;
        match plain.split_first()? {
            (&GRANTED, mut grant) => ConnectToken::read(&mut grant).ok().map(Ok),
            (&number, _) => [Denial::Expired, Denial::Used, Denial::Address, Denial::Full]
                .into_iter()
                .find(|&denial| denial as u8 == number)
                .map(Err),
        }
    }
}
