//! Clients that are wrong, broken or greedy. Their messages are built here, apart from the library.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Controller, Event, Input, Tuning};
use traceur_net::sim::Link;
use traceur_net::{
    Change, Client, Error, JoinRefusal, MAX_MESSAGE, PROTOCOL, Server, ServerOptions,
};

use crate::rig::*;

/// Movement, look and buttons.
type Command = ([i16; 3], [i16; 3], u16);
const IDLE: Command = ([0; 3], [0; 3], 0);
const JUMP: Command = ([0; 3], [0; 3], 1);
const WALK: Command = ([1024, 0, 0], [0; 3], 0);
const NO_LAGS: u8 = 0;
const NO_MAIL: u8 = 0;
const STRANGER: u64 = 99;

/// Runs are newest first.
fn inputs(newest: u64, runs: &[(u8, Command)]) -> Vec<u8> {
    postcard::to_stdvec(&(1_u8, 0_u64, 0_u64, newest, runs, NO_LAGS, NO_MAIL)).unwrap()
}

fn hello(yard: &mut Yard) -> Vec<u8> {
    let mut client = Client::new(&Controller::default(), yard.rate).unwrap();
    client.update(0.0, yard, |_| Input::default()).unwrap();
    client.outgoing().unwrap()
}

/// An honest player 0, and a stranger who has joined as player 1, 50 m away.
fn game_with_stranger(rate: f64) -> Game {
    let mut game = Game::new(Yard::new(rate, &[[0.0; 3]]), steady());
    game.yard.spawns.push(DVec3::Z * 50.0);
    game.sim.server.receive(STRANGER, &hello(&mut game.yard), &game.yard);
    game.idle(1.0);
    game
}

#[test]
fn a_tap_that_arrives_twice_in_one_packet_jumps_once() {
    for (rate, gap) in RATES.into_iter().flat_map(|rate| [0.0, 0.1, 2.0].map(|gap| (rate, gap))) {
        let mut game = game_with_stranger(rate);
        let tap = inputs(game.sim.server.last_tick() + 3, &[(1, IDLE), (1, JUMP), (255, IDLE)]);
        for wait in [gap, 3.0] {
            game.sim.server.receive(STRANGER, &tap, &game.yard);
            game.idle(wait);
        }
        assert_eq!(
            game.events(1).iter().filter(|event| matches!(event, Event::Jumped { .. })).count(),
            1
        );
        assert_eq!(game.sim.server.stats().presses, 1);
    }
}

#[test]
fn inputs_sent_twice_as_fast_gain_nothing() {
    for (rate, is_sly) in RATES.into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let mut game = game_with_stranger(rate);
        let start = game.sim.server.last_tick();
        for tick in 1..=game.ticks(30.0) {
            // The sly one stays just inside what the server accepts.
            let most = if is_sly { start + tick + game.ticks(0.9) } else { u64::MAX };
            for number in [2 * tick - 1, 2 * tick] {
                game.sim.server.receive(
                    STRANGER,
                    &inputs(most.min(start + number), &[(200, WALK)]),
                    &game.yard,
                );
            }
            game.tick(|_, _, _| Input::toward(DVec3::X));
        }
        let [honest, cheat] = [0, 1].map(|player| game.state(player).position().x);
        assert!(honest > 118.0 && cheat < 1.05 * honest, "{cheat} against {honest}");
        assert!(if is_sly { cheat > honest } else { game.sim.server.stats().far_future > 0 });
    }
}

#[test]
fn a_mismatched_client_is_told_why() {
    let refusal = |controller: &Controller, rate, fingerprint, max_players| {
        let mut options = ServerOptions::default();
        options.max_players = max_players;
        let mut server = Server::new(&Controller::default(), options).unwrap();
        let (mut yard, mut own) = (Yard::new(60.0, &[[0.0; 3]]), Yard::new(rate, &[[0.0; 3]]));
        own.fingerprint = fingerprint;
        server.receive(STRANGER, &hello(&mut yard), &yard);
        let mut client = Client::new(controller, rate).unwrap();
        client.update(0.0, &mut own, |_| Input::default()).unwrap();
        server.receive(0, &client.outgoing().unwrap(), &yard);
        server.tick(&mut yard).unwrap();
        server.outgoing().for_each(|(_, message)| client.receive(&message));
        match client.update(0.0, &mut own, |_| Input::default()) {
            Err(Error::Refused(reason)) if server.players().len() == 1 => Some(reason),
            other => other.map(|()| None).unwrap(),
        }
    };
    let (usual, mut tuning) = (Controller::default(), Tuning::default());
    tuning.walk.speed += 1e-9;
    assert_eq!(refusal(&usual, 60.0, 1, 2), None);
    let slower = refusal(&usual, 30.0, 1, 2);
    assert!(matches!(slower, Some(JoinRefusal::TickRate { server: 60.0, client: 30.0, .. })));
    assert_eq!(refusal(&usual, 60.0, 2, 2), Some(JoinRefusal::Level));
    assert_eq!(refusal(&Controller::new(tuning).unwrap(), 60.0, 1, 2), Some(JoinRefusal::Tuning));
    assert_eq!(refusal(&usual, 60.0, 1, 1), Some(JoinRefusal::Full));
}

#[test]
fn another_protocol_is_refused_and_a_flood_is_not_answered_in_full() {
    let (mut yard, later) = (Yard::new(60.0, &[[0.0; 3]]), PROTOCOL + 1);
    let mut server = Server::new(&Controller::default(), ServerOptions::default()).unwrap();
    let hello = postcard::to_stdvec(&(0_u8, later, &b"terms of a later release"[..])).unwrap();
    (0..10_000).for_each(|peer| server.receive(peer, &hello, &yard));
    server.tick(&mut yard).unwrap();
    let Change::Refused { peer: 0, reason, .. } = server.changes()[0] else { panic!() };
    assert!(
        matches!(reason, JoinRefusal::Protocol { server: PROTOCOL, client, .. } if client == later)
    );
    let answers: Vec<_> = server.outgoing().collect();
    assert_eq!((answers.len(), &answers[0].1[..]), (32, &[0, 0, PROTOCOL as u8, later as u8][..]));
}

#[test]
fn each_kind_of_bad_message_is_dropped_and_counted() {
    let mut game = game_with_stranger(60.0);
    let next = game.sim.server.last_tick() + 1;
    let mut counts = |peer, message: &[u8]| {
        let before = game.sim.server.stats();
        game.sim.server.receive(peer, message, &game.yard);
        let now = game.sim.server.stats();
        [
            now.malformed - before.malformed,
            now.repeated - before.repeated,
            now.far_future - before.far_future,
        ]
    };
    let (good, oversized) = (inputs(next, &[(1, IDLE)]), (0_u8, 9_u32, &[0_u8; MAX_MESSAGE][..]));
    assert_eq!(counts(5, &good), [1, 0, 0], "from one who has not joined");
    assert_eq!(counts(STRANGER, &good), [0, 0, 0]);
    assert_eq!(counts(STRANGER, &inputs(next, &[(1, JUMP)])), [0, 1, 0]);
    assert_eq!(counts(STRANGER, &inputs(u64::MAX, &[(255, JUMP)])), [0, 0, 1]);
    for bad in [
        &[][..],
        &good[..good.len() - 1],
        &[&good[..], &[0]].concat(),
        &inputs(next + 9, &[(1, JUMP); 47]),
        &postcard::to_stdvec(&oversized).unwrap(),
    ] {
        assert_eq!(counts(STRANGER, bad), [1, 0, 0]);
    }
    game.idle(2.0);
    assert_eq!(game.sim.server.stats().presses, 0);
}

fn mutate(message: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let mut bytes = message.to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..=bytes.len());
        match random.random_range(0..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..at, [0xff; 9].into_iter().chain([1]))),
            2 => {
                bytes =
                    (0..random.random_range(0..2 * MAX_MESSAGE)).map(|_| random.random()).collect()
            }
            _ if at < bytes.len() => bytes[at] = random.random(),
            _ => bytes.push(random.random()),
        }
    }
    bytes
}

#[test]
fn fuzzed_inputs_harm_no_other_player() {
    let mut random = Pcg64::seed_from_u64(1);
    let (mut calm, mut fuzzed) = (game_with_stranger(60.0), game_with_stranger(60.0));
    let hello = hello(&mut calm.yard);
    // Nobody else can join, so that no stranger walks into the honest player.
    fuzzed.yard.fingerprint = 2;
    for _ in 0..1000 {
        for _ in 0..100 {
            let runs: [(u8, Command); 3] = random.random();
            let inputs = inputs(fuzzed.sim.server.last_tick() + random.random_range(0..70), &runs);
            let message =
                mutate(if random.random_bool(0.2) { &hello } else { &inputs }, &mut random);
            fuzzed.sim.server.receive(STRANGER + random.random_range(0..2), &message, &fuzzed.yard);
        }
        calm.tick(frolic);
        fuzzed.tick(frolic);
        assert_eq!(fuzzed.state(0), calm.state(0));
    }
    let stats = fuzzed.sim.server.stats();
    assert!(stats.malformed > 10_000 && stats.far_future > 100 && stats.presses > 100, "{stats:?}");
    assert_eq!(fuzzed.corrections(), 0);
}

#[test]
fn fuzzed_snapshots_never_crash_a_client() {
    let mut yard = Yard::new(60.0, &[[0.0, 2.0, 0.0], [1.0, 2.0, 0.0]]).with_deck(DVec3::X, 10.0);
    yard.world.add_rope([2.0, 8.0, 0.0], 6.0, 1).unwrap();
    let mut game = Game::new(yard, Link::default());
    // A stranger who acknowledges nothing gets snapshots that stand alone.
    game.sim.server.receive(STRANGER, &hello(&mut game.yard), &game.yard);
    let mut snapshots = Vec::new();
    for _ in 0..100 {
        // The tick of each snapshot is played here, where its messages can be seen.
        while !game.sim.server.last_tick().is_multiple_of(3) {
            game.tick(frolic);
        }
        let newest = game.sim.server.last_tick();
        let buttons = [1, 16, 17, 64, 6][newest as usize / 30 % 5];
        game.sim.server.receive(
            STRANGER,
            &inputs(newest + 3, &[(9, ([300, 0, 0], [0; 3], buttons))]),
            &game.yard,
        );
        game.sim.server.tick(&mut game.yard).unwrap();
        snapshots.extend(
            game.sim.server.outgoing().filter(|(peer, _)| *peer == STRANGER).map(|sent| sent.1),
        );
    }
    let (mut random, controller) = (Pcg64::seed_from_u64(2), Controller::default());
    let (mut dropped, mut taken) = (0, 0);
    for _ in 0..6000 {
        let mut client = Client::new(&controller, 60.0).unwrap();
        let first = random.random_range(0..snapshots.len() - 3);
        for snapshot in &snapshots[first..first + 3] {
            client.receive(&mutate(snapshot, &mut random));
            // A state that names a move which the controller lacks is an error.
            if client.update(0.05, &mut game.yard, |_| Input::toward(DVec3::X)).is_err() {
                break;
            }
            client.drawn();
            let _ = client.remotes(&mut game.yard);
        }
        dropped += client.stats().dropped;
        taken += u64::from(client.player().is_some());
    }
    assert!(dropped > 4000 && taken > 400, "{dropped} dropped, {taken} taken");
}
