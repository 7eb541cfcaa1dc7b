//! Real datagrams on loopback, watched and added to by a relay between the two ends.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use traceur::Controller;
use traceur_net::udp::{Key, Token, UdpClient, UdpServer};
use traceur_net::{Client, Error, Server, ServerOptions};

use crate::rig::*;

/// More rounds than any step here needs, even one that waits for a timeout.
const MOST_ROUNDS: usize = 20_000;
/// Two ciphertexts under different keystreams agree in so many of their first 8 bytes once in 10^8
/// pairs. Those of netcode's small counters under one keystream always do.
const TELLING_BYTES: usize = 4;

fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

/// A server whose public address is a relay's.
struct Relayed {
    key: Key,
    yard: Yard,
    server: Server,
    listener: UdpServer,
    relay: UdpSocket,
    client_address: Option<SocketAddr>,
    /// Each datagram, and whether the server sent it.
    seen: Vec<(bool, Vec<u8>)>,
}

struct Player {
    socket: UdpClient,
    client: Client,
}

impl Player {
    fn new(token: &Token) -> Self {
        let client = Client::new(&Controller::default(), 60.0).unwrap();
        Self { socket: UdpClient::connect(token.clone()).unwrap(), client }
    }
}

impl Relayed {
    fn new() -> Self {
        let (key, relay) = (Key::generate(), UdpSocket::bind(any_port()).unwrap());
        relay.set_nonblocking(true).unwrap();
        let (server, listener) = Self::start(&key, &relay);
        let yard = Yard::new(60.0, &[[0.0; 3]]);
        Self { key, yard, server, listener, relay, client_address: None, seen: Vec::new() }
    }

    fn start(key: &Key, relay: &UdpSocket) -> (Server, UdpServer) {
        let server = Server::new(&Controller::default(), ServerOptions::default()).unwrap();
        let listener = UdpServer::bind(&server, any_port(), key, relay.local_addr().ok()).unwrap();
        (server, listener)
    }

    fn token(&self) -> Token {
        self.key.issue(self.relay.local_addr().unwrap(), 600).unwrap()
    }

    fn pass_on(&mut self) {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = self.relay.recv_from(&mut buffer) {
            let is_down = from == self.listener.address();
            if !is_down {
                self.client_address = Some(from);
            }
            let to = if is_down { self.client_address.unwrap() } else { self.listener.address() };
            self.relay.send_to(&buffer[..length], to).unwrap();
            self.seen.push((is_down, buffer[..length].to_vec()));
        }
    }

    fn serve(&mut self) {
        std::thread::sleep(Duration::from_millis(1));
        self.pass_on();
        self.listener.receive(&mut self.server, &self.yard).unwrap();
        self.server.tick(&mut self.yard).unwrap();
        self.listener.send(&mut self.server).unwrap();
        self.pass_on();
    }

    /// Plays until the client has heard of so many more ticks.
    fn play(&mut self, player: &mut Player, ticks: u64) -> Result<(), Error> {
        let (Player { socket, client }, goal) = (player, self.server.last_tick() + ticks);
        for _ in 0..MOST_ROUNDS {
            socket.receive(client)?;
            client.update(1.0 / 60.0, &mut self.yard, |at| frolic(0, at.tick, at.state))?;
            socket.send(client)?;
            self.serve();
            if client.stats().confirmed_tick >= goal {
                return Ok(());
            }
        }
        panic!("the client has stalled");
    }

    fn leave(&mut self, player: Player) {
        drop(player);
        let has_left = |_| {
            self.serve();
            self.server.players().len() == 0
        };
        assert!((0..MOST_ROUNDS).any(has_left));
    }

    /// The direction, sequence number and ciphertext of each packet that netcode encrypted. The
    /// sequence number is its nonce.
    fn sealed(&self) -> Vec<(bool, u64, &[u8])> {
        let sealed =
            self.seen.iter().filter(|(_, datagram)| (1..=6).contains(&(datagram[0] & 0xf)));
        let parts = sealed.map(|(is_down, datagram)| {
            let (digits, text) = datagram[1..].split_at((datagram[0] >> 4).into());
            let sequence = digits.iter().rev().fold(0, |sum, &digit| sum << 8 | u64::from(digit));
            (*is_down, sequence, text)
        });
        parts.collect()
    }

    /// The pairs of packets that went the same way with the same nonce.
    fn twins(&self) -> Vec<(u64, &[u8], &[u8])> {
        let sealed = self.sealed();
        let pairs = (0..sealed.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = pairs.map(|(a, b)| (sealed[a], sealed[b]));
        pairs.filter(|(a, b)| (a.0, a.1) == (b.0, b.1)).map(|(a, b)| (a.1, a.2, b.2)).collect()
    }
}

#[test]
fn no_nonce_is_used_twice_in_a_connection() {
    let mut relayed = Relayed::new();
    let mut player = Player::new(&relayed.token());
    relayed.play(&mut player, 100).unwrap();
    relayed.leave(player);
    let down = relayed.sealed().iter().filter(|packet| packet.0).count();
    assert!(down > 10 && relayed.sealed().len() - down > 10);
    assert_eq!(relayed.twins().iter().map(|twin| twin.0).collect::<Vec<_>>(), [0; 0]);
}

/// A server that has restarted cannot know that the token was used.
#[test]
fn no_keystream_is_used_twice_when_a_token_outlives_its_server() {
    let mut relayed = Relayed::new();
    let token = relayed.token();
    for _ in 0..2 {
        (relayed.server, relayed.listener) = Relayed::start(&relayed.key, &relayed.relay);
        let mut player = Player::new(&token);
        relayed.play(&mut player, 30).unwrap();
        relayed.leave(player);
    }
    let twins = relayed.twins();
    assert!(twins.len() > 10, "both connections count from the same start");
    for (sequence, a, b) in twins {
        let same = a.iter().zip(b).take(8).filter(|(a, b)| a == b).count();
        assert!(same < TELLING_BYTES, "packets {sequence} share a keystream");
    }
}

#[test]
fn a_used_token_is_told_so_and_encrypts_nothing() {
    let mut relayed = Relayed::new();
    let token = relayed.token();
    let mut player = Player::new(&token);
    relayed.play(&mut player, 10).unwrap();
    relayed.leave(player);
    let (sealed, mut again) = (relayed.sealed().len(), Player::new(&token));
    let why = relayed.play(&mut again, 10).unwrap_err().to_string();
    assert!(why.contains("the token has been used already"), "{why}");
    relayed.leave(again);
    assert_eq!(relayed.sealed().len(), sealed);
}

/// Every first byte, at the lengths where a sequence number or a tag runs out, and too long.
fn survives_every_header(target: fn(&Relayed) -> SocketAddr) {
    let mut relayed = Relayed::new();
    let mut player = Player::new(&relayed.token());
    relayed.play(&mut player, 10).unwrap();
    for first in 0..=u8::MAX {
        for length in [0, 1, 2, 9, 17, 18, 19, 24, 25, 26, 33, 1078, 1232, 1400, 1401, 9000] {
            let datagram: Vec<u8> = [first].into_iter().chain([0xff; 9000]).take(length).collect();
            relayed.relay.send_to(&datagram, target(&relayed)).unwrap();
        }
        relayed.play(&mut player, 1).unwrap();
    }
    assert_eq!(relayed.server.players().len(), 1);
}

#[test]
fn no_header_stops_a_server() {
    survives_every_header(|relayed| relayed.listener.address());
}

#[test]
fn no_header_stops_a_client() {
    survives_every_header(|relayed| relayed.client_address.unwrap());
}
