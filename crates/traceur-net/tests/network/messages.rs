//! The game's own messages.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::{Controller, Input};
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::{Change, Client, Delivery, Error, PlayerId, Server, ServerOptions};

use crate::rig::*;

fn letter(number: usize) -> Vec<u8> {
    let length = [0, 1, 7, 999, 1000, 1001, 2000, 9000][number % 8];
    (0..length).map(|at| (at * 7 + number) as u8).collect()
}

#[test]
fn reliable_messages_come_once_and_in_order_both_ways() {
    for (rate, mut link) in [(30.0, awful()), (60.0, poor()), (144.0, awful())] {
        link.repeats = 0.2;
        let mut game = Game::new(Yard::new(rate, &[[0.0; 3]]), link);
        let sent = Vec::from_iter((0..40).map(letter).chain([vec![9; 1 << 16]]));
        let (mut up, mut down) = (Vec::new(), Vec::new());
        for tick in 0..game.ticks(12.0) as usize {
            if let Some(message) = sent.get(tick) {
                game.sim.clients[0].send(Delivery::Reliable, message).unwrap();
                game.sim.server.send(PlayerId(0), Delivery::Reliable, message).unwrap();
            }
            game.sim.link.loss = if (20..50).contains(&tick) { 1.0 } else { link.loss };
            game.tick(frolic);
            up.extend(game.sim.server.messages().iter().map(|message| message.bytes.clone()));
            down.extend_from_slice(game.sim.clients[0].messages());
        }
        assert!(up == sent && down == sent, "{} and {} of {}", up.len(), down.len(), sent.len());
    }
}

#[test]
fn unreliable_messages_are_lost_as_packets_are_and_never_sent_again() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3], [9.0, 0.0, 0.0]]), poor());
    let mut counts = [0; 3];
    for tick in 0..1060 {
        if tick < 1000 {
            assert_eq!(game.sim.server.broadcast(Delivery::Unreliable, &[1; 1000]).unwrap(), []);
            game.sim.clients[1].send(Delivery::Unreliable, b"").unwrap();
        }
        game.tick(frolic);
        (0..2).for_each(|client| counts[client] += game.sim.clients[client].messages().len());
        counts[2] += game.sim.server.messages().iter().filter(|it| it.from == PlayerId(1)).count();
    }
    assert!(counts.iter().all(|count| (920..980).contains(count)), "{counts:?}");
}

#[test]
fn what_cannot_be_sent_is_refused_and_the_rest_still_comes() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), poor());
    let (client, server) = (&mut game.sim.clients[0], &mut game.sim.server);
    assert!(matches!(
        client.send(Delivery::Unreliable, &[0; 1001]),
        Err(Error::MessageTooLong { most: 1000, .. })
    ));
    assert!(matches!(
        server.broadcast(Delivery::Reliable, &[0; 65_537]),
        Err(Error::MessageTooLong { .. })
    ));
    assert!(matches!(
        server.send(PlayerId(5), Delivery::Reliable, b""),
        Err(Error::NoSuchPlayer { .. })
    ));
    let taken = (0..1000)
        .take_while(|_| server.send(PlayerId(0), Delivery::Reliable, &[3; 900]).is_ok())
        .count();
    assert!(matches!(server.send(PlayerId(0), Delivery::Reliable, &[3; 900]), Err(Error::Backlog)));
    assert_eq!(server.broadcast(Delivery::Reliable, &[3; 900]).unwrap(), [PlayerId(0)]);
    let mut came = 0;
    for _ in 0..300 {
        game.tick(frolic);
        came += game.sim.clients[0].messages().len();
    }
    assert!(came == taken && taken > 250 && game.corrections() == 0, "{came} of {taken}");
}

#[test]
fn a_game_that_sends_one_packet_a_frame_gets_its_messages_through_from_before_joining_to_leaving() {
    let (mut yard, controller) = (Yard::new(60.0, &[[0.0; 3]]), Controller::default());
    let mut server = Server::new(&controller, ServerOptions::default()).unwrap();
    let (mut client, mut came) = (Client::new(&controller, 60.0).unwrap(), Vec::new());
    client.send(Delivery::Reliable, b"hello").unwrap();
    for tick in 0..=30 {
        if tick == 30 {
            client.send(Delivery::Reliable, b"bye").unwrap();
        }
        client.update(1.0 / 60.0, &mut yard, |_| Input::default()).unwrap();
        client.outgoing().iter().for_each(|message| server.receive(0, message, &yard));
        if tick == 30 {
            server.disconnect(0);
        }
        server.tick(&mut yard).unwrap();
        server.outgoing().for_each(|(_, message)| client.receive(&message));
        came.extend(server.messages().iter().map(|message| message.bytes.clone()));
    }
    assert_eq!(came, [&b"hello"[..], b"bye"]);
}

/// A packet of the channels with a right checksum, as only a hostile client would make it.
fn forged(packet: &[u8]) -> Vec<u8> {
    postcard::to_stdvec(&(2_u8, crc32fast::hash(packet).to_le_bytes(), 0_u8, packet)).unwrap()
}

#[test]
fn forged_channel_packets_cost_their_sender_its_place_at_most() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 50.0]]), steady());
    let (past_its_last_slice, empty) = (&[2, 0, 0, 0, 9, 1, 1, 7][..], &[0, 0, 0, 0, 1, 9, 0][..]);
    for packet in [past_its_last_slice, empty] {
        let before = game.sim.server.stats().malformed;
        game.sim.server.receive(1, &forged(packet), &game.yard);
        assert_eq!(game.sim.server.stats().malformed, before + 1);
    }
    game.sim.server.receive(1, &forged(&[0, 0, 0, 0, 1, 0, 2, 1, 42]), &game.yard);
    game.tick(frolic);
    assert_eq!(
        game.sim.server.messages()[0].bytes,
        [42],
        "a forged packet does reach the channels"
    );

    let (mut random, mut expelled) = (Pcg64::seed_from_u64(5), 0);
    let mut newcomer = Client::new(&Controller::default(), 60.0).unwrap();
    newcomer.update(0.0, &mut game.yard, |_| Input::default()).unwrap();
    let hello = newcomer.outgoing().unwrap();
    game.yard.spawns.extend([traceur::glam::DVec3::Z * 90.0; 4000]);
    for _ in 0..3000 {
        game.sim.server.receive(77, &hello, &game.yard);
        let small = |random: &mut Pcg64| {
            if random.random_bool(0.85) { random.random_range(0..6) } else { random.random() }
        };
        let packet = Vec::from_iter((0..random.random_range(0..24)).map(|_| small(&mut random)));
        game.sim.server.receive(77, &forged(&packet), &game.yard);
        game.tick(frolic);
        expelled += game
            .sim
            .server
            .changes()
            .iter()
            .filter(|it| matches!(it, Change::Left { peer: 77, .. }))
            .count();
    }
    assert!(expelled > 100 && game.corrections() == 0, "{expelled}");
}

#[test]
fn unreliable_messages_beyond_a_ticks_budget_are_refused_and_all_the_rest_come() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), steady());
    let (server, player) = (&mut game.sim.server, PlayerId(0));
    server.send(player, Delivery::Reliable, &[1; 60_000]).unwrap();
    let sent =
        Vec::from_iter((0..200).map(|_| server.send(player, Delivery::Unreliable, &[2; 100])));
    assert!(sent[..80].iter().all(Result::is_ok));
    assert!(sent[80..].iter().all(|it| matches!(it, Err(Error::Backlog))));
    let mut came = 0;
    for _ in 0..60 {
        game.tick(frolic);
        came += game.sim.clients[0].messages().len();
    }
    assert_eq!(came, 81);
    game.sim.server.send(player, Delivery::Unreliable, &[2; 100]).unwrap();
}

#[test]
fn a_simulated_client_is_told_that_it_was_disconnected_after_what_was_on_its_way() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3], [9.0, 0.0, 0.0]]), steady());
    game.sim.server.send(PlayerId(1), Delivery::Reliable, b"go").unwrap();
    game.tick(frolic);
    game.sim.server.disconnect(1);
    let mut came = Vec::new();
    for _ in 0..10 {
        game.tick(frolic);
        came.extend_from_slice(game.sim.clients[1].messages());
    }
    assert_eq!(came, [b"go"]);
    assert!(game.sim.clients[1].is_disconnected() && !game.sim.clients[0].is_disconnected());
}

#[test]
fn a_bad_link_is_refused_at_once() {
    let options = SimulationOptions::new(1, Link::new(0.1, 0.0, 5.0));
    let why = Simulation::new(&Controller::default(), options).unwrap_err().to_string();
    assert_eq!(why, "`link.loss` is 5, but must be between 0 and 1");
}
