//! Messages in both directions, with no socket. An input is a list of messages, each after a byte
//! that says what else happens.

use traceur_lab::Arena;
use traceur_net::{Client, MAX_MESSAGE, Peer, Server};

use crate::fixtures::{self, SEPARATOR, items};
use crate::play;

const TICK_RATE: f64 = 60.0;
const MOST_MESSAGES: usize = 16;

/// The peer of a client that is not fuzzed, and must understand all that the server sends it.
const HONEST: Peer = 9;

fn messages(input: &[u8]) -> impl Iterator<Item = (&u8, &[u8])> {
    items(input).filter_map(<[u8]>::split_first).take(MOST_MESSAGES)
}

pub fn server(arena: &Arena) -> Server {
    Server::new(arena.controller(), Default::default()).unwrap()
}

/// The first byte holds the peer in bits 0 and 1, the ticks that follow in bits 2 to 6, and whether
/// the peer then leaves.
pub fn check_server(input: &[u8]) {
    let mut arena = fixtures::arena();
    let mut server = server(&arena);
    let mut honest = Client::new(arena.controller(), TICK_RATE).unwrap();
    for (&control, message) in messages(input) {
        let peer = Peer::from(control & 3);
        server.receive(peer, message, &arena);
        for _ in 0..control >> 2 & 31 {
            honest.update(1.0 / TICK_RATE, &mut arena, |_| Default::default()).unwrap();
            honest.outgoing().into_iter().for_each(|sent| server.receive(HONEST, &sent, &arena));
            server.tick(&mut arena).expect("no message stops a server");
            for (to, sent) in server.outgoing() {
                assert!(sent.len() <= MAX_MESSAGE);
                if to == HONEST {
                    honest.receive(&sent);
                }
            }
        }
        if control >> 7 == 1 {
            server.disconnect(peer);
        }
    }
    assert_eq!(honest.stats().dropped, 0);
}

/// The first byte is the time until the next update, in hundredths of a second.
pub fn check_client(input: &[u8]) {
    let mut arena = fixtures::arena();
    let mut client = Client::new(arena.controller(), TICK_RATE).unwrap();
    for (&hundredths, message) in messages(input) {
        client.receive(message);
        let seconds = f64::from(hundredths % 32) / 100.0;
        let updated = client.update(seconds, &mut arena, |prompt| play::input(0, prompt.tick));
        // A game may draw a frame before it acts on the error.
        client.drawn().into_iter().for_each(play::assert_finite);
        if updated.is_err() {
            return;
        }
        assert!(client.outgoing().is_none_or(|sent| sent.len() <= MAX_MESSAGE));
        assert!(client.stats().round_trip.is_finite());
        for remote in client.remotes(&mut arena).unwrap_or_default() {
            assert!((remote.position + remote.velocity + remote.facing).is_finite(), "{remote:?}");
        }
    }
}

/// What two clients sent in a short match, and what the first of them got.
#[derive(Default)]
pub struct Traffic {
    sent: Vec<Vec<u8>>,
    received: Vec<Vec<u8>>,
}

/// Plays a match in which both players are put in one of the saved states.
pub fn traffic(style: usize, mut after_tick: impl FnMut(&Server, &Arena)) -> Traffic {
    let (mut arena, mut traffic) = (fixtures::arena(), Traffic::default());
    let mut server = server(&arena);
    let mut clients = [(); 2].map(|()| Client::new(arena.controller(), TICK_RATE).unwrap());
    for tick in 1..=15 {
        for (peer, client) in (0..).zip(&mut clients) {
            client
                .update(1.0 / TICK_RATE, &mut arena, |prompt| play::input(style, prompt.tick))
                .unwrap();
            let Some(sent) = client.outgoing() else { continue };
            server.receive(peer, &sent, &arena);
            traffic.sent.push([&[peer as u8 | (peer as u8) << 3], &sent[..]].concat());
        }
        if let Some(&state) = fixtures::states().get(style).filter(|_| tick == 1) {
            for (player, _) in server.players().collect::<Vec<_>>() {
                *server.state_mut(player).unwrap() = state;
            }
        }
        server.tick(&mut arena).unwrap();
        after_tick(&server, &arena);
        for (peer, message) in server.outgoing() {
            clients[peer as usize].receive(&message);
            traffic.received.extend((peer == 0).then(|| [&[5], &message[..]].concat()));
        }
    }
    traffic
}

pub fn server_seeds() -> Vec<Vec<u8>> {
    (0..4).map(|style| traffic(style, |_, _| {}).sent.join(SEPARATOR)).collect()
}

pub fn client_seeds() -> Vec<Vec<u8>> {
    let styles = 0..=fixtures::states().len();
    styles.map(|style| traffic(style, |_, _| {}).received.join(SEPARATOR)).collect()
}
