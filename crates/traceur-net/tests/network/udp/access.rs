//! Keys and tokens, with both ends in this process, on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::Controller;
use traceur_net::udp::{Key, Token, UdpClient, UdpServer, check_keyless};
use traceur_net::{Client, Server, ServerOptions};

use crate::rig::*;

fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

/// The rule alone is asked: no socket is opened.
#[test]
fn only_loopback_may_go_without_a_key() {
    let allowed = |address: &str| check_keyless(address.parse().unwrap()).is_ok();
    assert!(["127.0.0.1:1", "127.3.2.1:1", "[::1]:1"].into_iter().all(allowed));
    assert!(!["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[2001:db8::1]:1"].into_iter().any(allowed));
}

#[test]
fn bad_keys_and_tokens_are_errors() {
    assert!([&[0; 32][..], &[1; 31], &[1; 33]].iter().all(|bytes| Key::from_bytes(bytes).is_err()));
    assert!(
        Key::generate()
            .issue(any_port(), 60)
            .unwrap_err()
            .to_string()
            .contains("no client can reach")
    );
    let token = Key::generate().issue(([127, 0, 0, 1], 1).into(), 60).unwrap().to_bytes();
    assert!(Token::from_bytes(&token).is_ok());
    assert!((0..token.len()).all(|length| Token::from_bytes(&token[..length]).is_err()));
    for at in 0..token.len() {
        for byte in [0, 0xff] {
            let mut damaged = token.clone();
            damaged[at] = byte;
            let _ = Token::from_bytes(&damaged).map(|token| token.server());
        }
    }
}

#[test]
fn only_a_token_from_the_key_gets_in_and_noise_does_no_harm() {
    let (controller, key, mut yard) =
        (Controller::default(), Key::generate(), Yard::new(60.0, &[[0.0; 3]]));
    let mut server = Server::new(&controller, ServerOptions::default()).unwrap();
    let mut listener = UdpServer::bind(&server, any_port(), &key, None).unwrap();
    let address = listener.address();
    let mut clients = [
        UdpClient::connect(key.issue(address, 60).unwrap()),
        UdpClient::connect(Key::generate().issue(address, 60).unwrap()),
        UdpClient::connect_loopback(address),
    ]
    .map(|socket| (socket.unwrap(), Client::new(&controller, 60.0).unwrap()));
    let (noise, mut random) = (UdpSocket::bind(any_port()).unwrap(), Pcg64::seed_from_u64(3));
    let start = Instant::now();
    while clients[0].1.stats().confirmed_tick < 600 {
        assert!(start.elapsed() < Duration::from_secs(60));
        for (socket, client) in &mut clients {
            // Those that are kept out time out in the end.
            if socket.receive(client).is_ok() {
                client.update(1.0 / 60.0, &mut yard, |at| frolic(0, at.tick, at.state)).unwrap();
                socket.send(client).unwrap();
            }
        }
        for _ in 0..8 {
            let length = if random.random() {
                random.random_range(0..40)
            } else {
                random.random_range(0..1500)
            };
            noise
                .send_to(&(0..length).map(|_| random.random()).collect::<Vec<u8>>(), address)
                .unwrap();
        }
        listener.receive(&mut server, &yard).unwrap();
        server.tick(&mut yard).unwrap();
        listener.send(&mut server).unwrap();
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(clients.each_ref().map(|client| client.1.player().is_some()), [true, false, false]);
    assert!(server.players().len() == 1 && server.stats().presses > 5);
}

#[test]
fn a_socket_on_its_own_thread_lets_players_in_and_sees_them_go() {
    let (controller, mut yard) = (Controller::default(), Yard::new(60.0, &[[0.0; 3]]));
    let mut server = Server::new(&controller, ServerOptions::default()).unwrap();
    let mut listener = UdpServer::bind_loopback(&server, any_port()).unwrap().threaded().unwrap();
    let join = |_| {
        (
            UdpClient::connect_loopback(listener.address()).unwrap(),
            Client::new(&controller, 60.0).unwrap(),
        )
    };
    let (mut clients, start) = (Vec::from_iter((0..2).map(join)), Instant::now());
    while clients.len() == 2 || server.players().len() == 2 {
        assert!(start.elapsed() < Duration::from_secs(60));
        for (socket, client) in &mut clients {
            socket.receive(client).unwrap();
            client.update(1.0 / 60.0, &mut yard, |at| frolic(0, at.tick, at.state)).unwrap();
            socket.send(client).unwrap();
        }
        listener.receive(&mut server, &yard).unwrap();
        server.tick(&mut yard).unwrap();
        listener.send(&mut server).unwrap();
        assert!(
            server
                .players()
                .all(|(_, peer)| listener.address_of(peer).is_some_and(|it| it.ip().is_loopback()))
        );
        if clients.iter().all(|it| it.1.stats().confirmed_tick > 200) {
            clients.truncate(1);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(server.players().len() == 1 && server.stats().presses > 0);

    drop(listener);
    let (socket, client) = &mut clients[0];
    while socket.receive(client).is_ok() {
        assert!(start.elapsed() < Duration::from_secs(60));
    }
}
