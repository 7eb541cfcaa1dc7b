//! Wrong clocks, failing sockets, floods and forgeries, on a network in memory.

use std::io::ErrorKind;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur_net::Error;
use traceur_net::udp::{Key, Token};

use super::havoc;
use super::switch::*;

const DAY: Duration = Duration::from_secs(86_400);

fn empty() -> Match {
    Match::new(Key::generate(), today())
}

/// A match with one player in it.
fn joined() -> Match {
    let mut game = empty();
    game.add(game.token(), today());
    game.settle(0).unwrap();
    game
}

#[track_caller]
fn assert_denied(game: &mut Match, token: Token, words: &str) {
    let player = game.add(token, today());
    let why = game.settle(player).unwrap_err();
    assert!(why.contains(words), "{why}");
}

#[test]
fn only_the_servers_clock_judges_a_token() {
    let mut game = empty();
    for date in [today() + 400 * DAY, Duration::ZERO] {
        let player = game.add(game.token(), date);
        game.settle(player).unwrap();
    }
    let token = game.token();
    game.switch().age += Duration::from_secs(310);
    assert_denied(&mut game, token, "the token has expired, by the server's clock");
}

#[test]
fn a_token_is_good_for_one_connection() {
    let mut game = empty();
    let token = game.token();
    game.add(token.clone(), today());
    assert_denied(&mut game, token.clone(), "used already");
    game.settle(0).unwrap();
    assert_denied(&mut game, token.clone(), "used already");
    game.players.clear();
    game.switch().age += Duration::from_secs(200);
    assert_denied(&mut game, token, "used already");
}

#[test]
fn a_token_from_another_key_or_for_another_address_is_named() {
    let mut game = empty();
    assert_denied(&mut game, Key::generate().issue(SERVER, 300).unwrap(), "is from its key");

    // The open copy of the address is turned to this server, and the sealed one cannot be.
    let mut bytes = game.key.issue(address(1), 300).unwrap().to_bytes();
    let port = bytes.len() - 66;
    bytes[port..][..2].copy_from_slice(&SERVER.port().to_le_bytes());
    assert_denied(&mut game, Token::from_bytes(&bytes).unwrap(), "not the server's public one");
}

/// The file is from `traceur token`. It is never made again: every release must take it.
#[test]
fn a_token_of_version_1_gets_in() {
    let stored = include_bytes!("version-1.token");
    let token = Token::from_bytes(stored).unwrap();
    assert_eq!((token.server(), &token.to_bytes()[..]), (SERVER, &stored[..]));
    let issued = Duration::from_secs(u64::from_le_bytes(*stored[29..].first_chunk().unwrap()));
    let mut game = Match::new(Key::from_bytes(&[7; 32]).unwrap(), issued);
    game.add(token, today());
    game.settle(0).unwrap();
}

#[test]
fn a_full_server_says_so_and_leaves_the_token_unused() {
    let mut game = empty();
    (0..40).for_each(|_| _ = game.add(game.token(), today()));
    (0..TICK_RATE).for_each(|_| game.tick());
    let errors = game.players.iter().filter_map(|player| player.error.as_ref());
    assert_eq!(errors.filter(|error| error.to_string().contains("is full")).count(), 36);
    let token = game.token();
    assert_denied(&mut game, token.clone(), "is full");
    game.players.clear();
    game.add(token, today());
    game.settle(0).unwrap();
}

/// Netcode remembers 2,048 tokens until they expire, and takes no more meanwhile.
#[test]
fn tokens_that_last_long_do_not_fill_the_server() {
    let mut game = empty();
    for _ in 0..110 {
        (0..20).for_each(|_| _ = game.add(game.key.issue(SERVER, 86_400).unwrap(), today()));
        (0..2).for_each(|_| game.tick());
        game.players.clear();
        game.switch().log.clear();
    }
    game.add(game.key.issue(SERVER, 86_400).unwrap(), today());
    game.settle(0).unwrap();
}

#[test]
fn a_handshake_outlasts_the_loss_of_any_of_its_datagrams() {
    for lost_at in 0..5 {
        for end in [SERVER, address(1)] {
            let mut game = empty();
            game.add(game.token(), today());
            (0..lost_at).for_each(|_| game.tick());
            game.switch().broken = Some(end);
            game.tick();
            game.switch().broken = None;
            game.settle(0).unwrap();
        }
    }
}

#[test]
fn a_clients_time_starts_when_it_is_first_polled() {
    let mut game = empty();
    game.add(game.token(), today());
    game.switch().age += Duration::from_secs(60);
    game.settle(0).unwrap();
}

#[test]
fn a_read_that_fails_ends_neither_side() {
    let mut game = joined();
    game.switch().is_strict = true;
    for (from, to) in [(SERVER, address(1)), (address(1), SERVER)] {
        game.switch().inject(from, to, vec![5; 65_507]);
        for kind in [ErrorKind::ConnectionReset, ErrorKind::HostUnreachable, ErrorKind::Other] {
            game.switch().queues.entry(to).or_default().push_front(Err(kind.into()));
        }
        game.settle(0).unwrap();
    }
}

#[test]
fn a_send_that_fails_ends_neither_side_and_explains_a_timeout() {
    let mut game = joined();
    for end in [SERVER, address(1)] {
        game.switch().broken = Some(end);
        (0..TIMEOUT / 2).for_each(|_| game.tick());
        game.switch().broken = None;
        game.settle(0).unwrap();
    }
    game.switch().broken = Some(address(2));
    let token = game.token();
    assert_denied(&mut game, token, "sending failed: network unreachable");
}

#[test]
fn a_flood_does_not_hold_up_a_tick() {
    let mut game = joined();
    for end in [SERVER, address(1)] {
        (0..10_000).for_each(|_| game.switch().inject(address(999), end, vec![0; 20]));
        game.tick();
        assert!(game.switch().queues[&end].len() > 5_000);
        game.settle(0).unwrap();
    }
}

#[test]
fn a_repeated_handshake_keeps_no_connection_alive_and_starts_none() {
    let mut game = joined();
    game.players[0].error = Some(Error::Transport("crashed".into()));
    let sent: Vec<_> = game.switch().log.iter().filter(|it| it.to == SERVER).cloned().collect();
    for tick in 0..3 * TIMEOUT {
        sent.iter().for_each(|it| game.switch().inject(it.from, it.to, it.bytes.clone()));
        game.tick();
        assert!(tick < TIMEOUT + TICK_RATE || game.server.players().len() == 0, "tick {tick}");
    }
}

#[test]
fn no_answer_is_longer_than_its_knock() {
    let server = "[::1]:7420".parse().unwrap();
    let mut game = Match::reached_at(server, Key::generate(), today());
    // The IPv6 address is the longer. The token's open copy of it is swapped for the switch's.
    let bytes = game.key.issue(server, 300).unwrap().to_bytes();
    let (start, keys) = (&bytes[..bytes.len() - 83], &bytes[bytes.len() - 64..]);
    let bytes = [start, &[1, 127, 0, 0, 1], &SERVER.port().to_le_bytes(), keys].concat();
    game.add(Token::from_bytes(&bytes).unwrap(), today());
    game.settle(0).unwrap();
    let lengths: Vec<_> = game.switch().log.iter().map(|it| it.bytes.len()).collect();
    assert!(lengths[1] <= lengths[0], "{lengths:?}");
}

/// The fuzzer's `transport` target, with seeded deeds.
#[test]
fn nothing_that_arrives_stops_or_stalls_either_side() {
    let (random, mut reached) = (&mut Pcg64::seed_from_u64(17), [0, 0]);
    for run in 0..300 {
        // Every other run has no keys, and so must leave its client playing.
        let kinds = [4, 8][run % 2];
        let mut deed = || {
            let control = random.random::<u8>() & 0x38 | random.random_range(0..kinds);
            let length = *[1, 4, 7, 12, 19, 22, 26, 40, 317, 1300].choose(random).unwrap();
            let rest = (0..length)
                .map(|_| *[random.random(), random.random(), 0, 0xff].choose(random).unwrap());
            [control].into_iter().chain(rest).collect::<Vec<u8>>()
        };
        let deeds: Vec<_> = (0..havoc::MOST_DEEDS).map(|_| deed()).collect();
        let [server, client] = havoc::check(deeds.iter().map(Vec::as_slice));
        reached = [reached[0] + server, reached[1] + client];
    }
    assert!(reached.iter().all(|&count| count > 100), "the deeds are sealed wrongly: {reached:?}");
}
