//! All that reads a datagram, at both ends. An input is a list of the deeds that `havoc` describes.

use traceur_net::udp::{Key, Token};

use crate::fixtures::{SEPARATOR, items};
use crate::havoc;
use crate::switch::{Match, SERVER, today};

/// In a deed's first byte, it is set for the kinds that take the connection's keys.
const WITH_KEYS: u8 = 4;

pub fn check(input: &[u8]) {
    havoc::check(items(input));
}

/// Only what a stranger can do, so that the client too must always play on.
pub fn check_datagrams(input: &[u8]) {
    let deeds = items(input).filter_map(<[u8]>::split_first);
    let deeds: Vec<_> = deeds.map(|(first, rest)| [&[first & !WITH_KEYS], rest].concat()).collect();
    havoc::check(deeds.iter().map(Vec::as_slice));
}

/// Each kind of deed, aimed at each end, at each step of the handshake and after it.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut body = vec![0x15, 2, 0, 1];
    body.extend(1..=24);
    let seeds = (0..16).flat_map(|deed| [1, 2, 3, 7].map(|wait| (deed, wait)));
    seeds
        .map(|(deed, wait)| {
            [vec![wait << 4, 0], [&[0x10 | deed], &body[..]].concat()].join(SEPARATOR)
        })
        .collect()
}

const STORED: &[u8] = include_bytes!("../../crates/traceur-net/tests/network/udp/version-1.token");

/// The network is in memory, so whatever address a token names, nothing is sent there.
pub fn check_token(input: &[u8]) {
    let Ok(token) = Token::from_bytes(input) else { return };
    assert_eq!(Token::from_bytes(&token.to_bytes()).unwrap().to_bytes(), token.to_bytes());
    let mut game = Match::new(stored_key(), Default::default());
    game.add(token, today());
    // It joins or is told why not. A stall panics.
    _ = game.settle(0);
}

fn stored_key() -> Key {
    Key::from_bytes(&[7; 32]).unwrap()
}

pub fn token_seeds() -> Vec<Vec<u8>> {
    let servers = [SERVER, "[::1]:7420".parse().unwrap()];
    let issued = servers.map(|server| stored_key().issue(server, 300).unwrap().to_bytes());
    issued.into_iter().chain([STORED.into()]).collect()
}
