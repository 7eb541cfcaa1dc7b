//! Characters that the server drives, and which characters a player sees.

use traceur::glam::DVec3;
use traceur::{Button, Controller, Input, Tuning};
use traceur_net::sim::PACKET_OVERHEAD;
use traceur_net::{MAX_MESSAGE, PlayerId, RemoteEvent, ServerOptions};

use crate::rig::*;

fn seen(game: &mut Game, client: usize) -> Vec<PlayerId> {
    game.sim.clients[client].remotes(&mut game.yard).unwrap().iter().map(|it| it.player).collect()
}

/// Two hundred round the first player, 2 m apart.
fn horde(game: &mut Game) -> Vec<PlayerId> {
    let places =
        (0..200).map(|at| [f64::from(at % 15) * 2.0 + 4.0, 0.0, f64::from(at / 15) * 2.0 - 13.0]);
    places.map(|place| game.sim.server.add_driven(place).unwrap()).collect()
}

fn stir(game: &mut Game, horde: &[PlayerId]) {
    for &enemy in horde {
        let input = frolic(
            0,
            game.sim.server.last_tick() + u64::from(enemy.0 % 7),
            game.sim.server.state(enemy).unwrap(),
        );
        game.sim.server.drive(enemy, &input).unwrap();
    }
    game.tick(|_, _, _| Input::default());
}

#[test]
fn a_driven_character_is_seen_heard_and_met_as_a_player_is() {
    for rate in RATES {
        let mut game = Game::new(Yard::new(rate, &[[0.0; 3]]), poor());
        let enemy = game.sim.server.add_driven([4.0, 0.0, 0.0]).unwrap();
        game.idle(1.0);
        game.sim.server.drive(enemy, &Input::default().holding(Button::Jump)).unwrap();
        game.idle(2.0);
        assert_eq!(game.cues(0, enemy), [RemoteEvent::Jumped, RemoteEvent::Landed]);
        assert_eq!(
            game.played.iter().filter(|it| it.player == enemy && it.pressed(Button::Jump)).count(),
            1
        );
        game.run(3.0, |_, _, _| Input::toward(DVec3::X));
        assert!((3.3..3.45).contains(&game.state(0).position().x) && game.corrections() == 0);
        assert!(enemy.is_driven() && game.sim.server.players().len() == 1);
        game.sim.server.remove_driven(enemy).unwrap();
        game.idle(0.6);
        assert_eq!(seen(&mut game, 0), []);
    }
}

#[test]
fn a_far_partner_is_never_crowded_out_and_the_horde_moves_evenly() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3], [-90.0, 0.0, 0.0]]), poor());
    let horde = horde(&mut game);
    (0..180).for_each(|_| stir(&mut game, &horde));
    let (before, mut last) = (game.sim.bytes_down, std::collections::BTreeMap::new());
    let (mut frames, mut jerks) = (0, 0);
    for _ in 0..300 {
        stir(&mut game, &horde);
        let remotes = game.sim.clients[0].remotes(&mut game.yard).unwrap();
        assert!(remotes[0].player == PlayerId(1) && remotes.len() >= 120, "{}", remotes.len());
        let now = remotes.iter().map(|it| (it.player, it.position)).collect();
        for (player, was) in std::mem::replace(&mut last, now) {
            frames += 1;
            jerks += i32::from(last.get(&player).is_some_and(|at: &DVec3| at.distance(was) > 0.25));
        }
    }
    assert!(jerks * 100 < frames, "{jerks} of {frames}");
    assert!(game.sim.bytes_down - before <= 2 * 100 * (MAX_MESSAGE + PACKET_OVERHEAD) as u64);
}

#[test]
fn priorities_choose_who_is_seen() {
    let mut options = ServerOptions::default();
    options.max_in_view = 8;
    let yard = Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 2.0], [-400.0, 0.0, 0.0]]);
    let mut game = Game::with(&Controller::default(), options, yard, poor());
    let horde = horde(&mut game);
    let (boss, spy, mate, server) = (horde[199], horde[90], PlayerId(2), &mut game.sim.server);
    server.set_priority(boss, 20.0).unwrap();
    server.set_priority(spy, 0.0).unwrap();
    server.set_priority_for(PlayerId(1), spy, 1.0).unwrap();
    server.set_priority_for(PlayerId(0), mate, f64::INFINITY).unwrap();
    assert!(
        server.set_priority(boss, f64::NAN).is_err()
            && server.set_priority_for(boss, spy, 1.0).is_err()
    );
    game.idle(2.0);
    for (client, expected) in [(0, [true, false, true]), (1, [true, true, false])] {
        let seen = seen(&mut game, client);
        assert_eq!((seen.len(), [boss, spy, mate].map(|it| seen.contains(&it))), (8, expected));
    }
}

#[test]
fn a_kind_has_a_tuning_of_its_own_which_clients_predict_and_see() {
    let mut tuning = Tuning::default();
    (tuning.body.radius, tuning.body.height, tuning.walk.speed) = (0.8, 4.0, 2.0);
    let mut yard = Yard::new(60.0, &[[0.0; 3]]);
    yard.giant = Some(Controller::new(tuning).unwrap());
    let mut game = Game::new(yard, poor());
    let ogre = game.sim.server.add_driven([6.0, 0.0, 0.0]).unwrap();
    [ogre, PlayerId(0)].into_iter().for_each(|it| game.sim.server.set_kind(it, 1).unwrap());
    game.idle(1.0);
    let corrections = game.corrections();
    game.run(1.0, |_, _, _| Input::toward(DVec3::X));
    assert_eq!(game.sim.clients[0].state().unwrap().velocity().x, 2.0);
    game.run(3.0, |_, _, _| Input::toward(DVec3::X));
    assert!((4.3..4.45).contains(&game.state(0).position().x) && game.corrections() == corrections);
    let remote = game.sim.clients[0].remotes(&mut game.yard).unwrap()[0];
    assert!(remote.kind == 1 && (remote.radius - 0.8).abs() < 0.001 && remote.height == 4.0);
    assert_eq!(game.sim.clients[0].kind(), Some(1));
}

#[test]
fn what_cannot_be_driven_is_refused() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), steady());
    let (server, mut carried) = (&mut game.sim.server, Input::default());
    let enemy = server.add_driven([9.0, 0.0, 0.0]).unwrap();
    carried.root_motion = Some(DVec3::X);
    let errors = [
        (server.drive(PlayerId(0), &Input::default()), "no driven character 0"),
        (server.drive(enemy, &carried), "root motion"),
        (server.drive(enemy, &Input::toward([f64::NAN; 3])), "input.movement"),
        (server.drive(enemy, &Input::toward([f64::NAN; 3])), "is NaN, but must be finite"),
        (server.add_driven([f64::INFINITY; 3]).map(drop), "position"),
        (server.add_driven([1e300; 3]).map(drop), "is 1e300, but must be between -1000000000 and"),
        (server.set_priority(enemy, -1.0), "between 0 and 1000000, or `f64::INFINITY`"),
        (server.remove_driven(PlayerId(0)), "no driven character 0"),
    ];
    for (outcome, cause) in errors {
        let text = outcome.unwrap_err().to_string();
        assert!(text.contains(cause), "{text}");
    }
}
