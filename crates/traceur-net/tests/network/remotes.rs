//! The other players.

use traceur::glam::DVec3;
use traceur::{Button, Controller, Event, Input, Mode, MoveId};
use traceur_net::sim::{Link, PACKET_OVERHEAD};
use traceur_net::{Client, MAX_MESSAGE, Notice, PlayerId, RemoteEvent, ServerOptions};

use crate::rig::*;

#[test]
fn a_remote_rider_stays_on_the_deck_as_drawn() {
    for (rate, (velocity, spin)) in RATES.into_iter().flat_map(|rate| {
        [(DVec3::Y * 5.0, 0.0), (DVec3::new(3.0, 4.0, 0.0), 60.0)].map(|deck| (rate, deck))
    }) {
        let yard = Yard::new(rate, &[[2.0, 2.0, 0.0], [0.0, 0.0, 20.0]]).with_deck(velocity, spin);
        let mut game = Game::new(yard, poor());
        let mut first = None;
        for _ in 0..game.ticks(5.0) {
            game.tick(|_, _, _| Input::default());
            let watcher = &game.sim.clients[1];
            assert!(watcher.stats().view_delay >= 0.2);
            let deck = game.yard.deck_at(watcher.last_tick() as f64 - 1.0 + watcher.alpha());
            let feet = deck.to_local(watcher.remotes(&mut game.yard).unwrap()[0].position);
            assert!((feet.y - 0.1).abs() < 0.01, "{feet} at {rate} Hz");
            assert!(feet.distance(*first.get_or_insert(feet)) < 0.01, "it does not slide about");
        }
    }
}

#[test]
fn a_remote_runner_moves_evenly() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 9.0]]), poor());
    let run = |_, _, _: &_| Input::toward(heading(20.0));
    game.run(2.0, run);
    let mut places = Vec::new();
    for _ in 0..1200 {
        game.tick(run);
        let runner = game.sim.clients[1].remotes(&mut game.yard).unwrap()[0];
        assert!(
            runner.velocity.distance(4.0 * heading(20.0)) < 0.1
                && runner.facing.dot(heading(20.0)) > 0.999
        );
        places.push(runner.position);
    }
    let uneven =
        places.windows(2).filter(|pair| (60.0 * pair[0].distance(pair[1]) - 4.0).abs() > 0.4);
    assert!(uneven.count() <= 12, "99% of frames are within 10% of the true speed");
}

#[test]
fn each_vault_and_jump_is_cued_once_despite_loss() {
    for rate in RATES {
        let yard = Yard::new(rate, &[[0.0; 3], [40.0, 0.0, 9.0], [40.0, 0.0, -9.0]]);
        let fence = |yard: Yard, number: u32| {
            yard.with_box([f64::from(number) * 8.0, 0.4, 0.0], [0.4, 0.8, 6.0])
        };
        let mut game = Game::new((1..=8).fold(yard, fence), awful());
        game.run(24.0, |client, _, state| {
            let mut input = Input::toward(DVec3::X);
            input.buttons.set(Button::Jump, (7.1..7.5).contains(&(state.position().x % 8.0)));
            if client == 0 { input } else { Input::default() }
        });
        game.idle(3.0);
        let truth = game.events(0).into_iter().filter_map(|event| match event {
            Event::Traversed { traversal, height, count, .. } => {
                Some(format!("{traversal} {height:.2} {count}"))
            }
            Event::Jumped { .. } => Some("jump".into()),
            _ => None,
        });
        let truth: Vec<String> = truth.collect();
        assert!(
            truth.contains(&"vault 0.80 8".into()) && truth.contains(&"jump".into()),
            "{truth:?}"
        );
        for watcher in 1..3 {
            let cues = game.notices[watcher].iter().filter_map(|notice| match *notice {
                Notice::Remote {
                    event: RemoteEvent::Traversed { traversal, height, count, .. },
                    ..
                } => Some(format!("{traversal} {height:.2} {count}")),
                Notice::Remote { event: RemoteEvent::Jumped, .. } => Some("jump".into()),
                _ => None,
            });
            assert_eq!(cues.collect::<Vec<_>>(), truth);
        }
    }
}

#[test]
fn a_late_joiner_sees_a_hang_and_a_swing_in_progress() {
    let mut yard =
        Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 9.0]]).with_box([2.0, 1.45, 0.0], [3.0, 2.9, 3.0]);
    yard.world.add_rope([0.0, 6.0, 9.0], 4.0, 1).unwrap();
    let mut game = Game::new(yard, poor());
    let hold_on = |client, _, state: &traceur::State| match (client, state.mode()) {
        (0, Mode::Ground | Mode::Air) => Input::toward(DVec3::X).holding(Button::Jump),
        (1, _) => Input::default().holding(Button::Jump).holding(Button::Grab),
        _ => Input::default(),
    };
    game.run(4.0, hold_on);
    game.yard.spawns.push(DVec3::new(-9.0, 0.0, 0.0));
    game.sim.clients.push(Client::new(&Controller::default(), 60.0).unwrap());
    game.run(1.0, hold_on);

    let seen = game.sim.clients[2].remotes(&mut game.yard).unwrap();
    assert_eq!([seen[0].mode, seen[1].mode], [Mode::Hang, Mode::Swing]);
    let (hang, swing) = (seen[0].activity.unwrap(), seen[1].activity.unwrap());
    assert_eq!([hang.id, swing.id], [MoveId::HANG, MoveId::SWING]);
    assert!((3.5..5.0).contains(&hang.time) && (3.5..5.0).contains(&swing.time));
    assert!(hang.target.unwrap().0.distance(DVec3::new(0.5, 2.9, 0.0)) < 0.02, "{hang:?}");
    assert!(swing.pivot.unwrap().distance(DVec3::new(0.0, 6.0, 9.0)) < 0.01, "{swing:?}");
    assert!(
        !game.notices[2].iter().any(|notice| matches!(notice, Notice::Remote { .. })),
        "no old clip starts again"
    );
}

#[test]
fn players_come_into_view_and_go() {
    let mut options = ServerOptions::default();
    options.view_distance = 20.0;
    let yard = Yard::new(60.0, &[[0.0; 3], [-30.0, 0.0, 5.0], [0.0, 0.0, -5.0]]);
    let mut game = Game::with(&Controller::default(), options, yard, poor());
    let seen_after = |game: &mut Game, seconds| {
        game.run(seconds, |client, _, _| {
            Input::toward(if client == 1 { DVec3::X } else { DVec3::ZERO })
        });
        let remotes = game.sim.clients[0].remotes(&mut game.yard).unwrap();
        remotes.iter().map(|remote| remote.player.0).collect::<Vec<_>>()
    };
    assert_eq!(seen_after(&mut game, 1.0), [2]);
    assert_eq!(seen_after(&mut game, 6.0), [1, 2]);
    game.sim.server.disconnect(2);
    assert_eq!(seen_after(&mut game, 1.0), [1]);
    assert_eq!(seen_after(&mut game, 7.0), [0; 0]);
}

#[test]
fn in_a_throng_each_sees_the_nearest_within_the_budget() {
    let spawns: Vec<_> =
        (0..80).map(|at| [f64::from(at % 9) * 7.0, 0.0, f64::from(at / 9) * 7.0]).collect();
    let mut options = ServerOptions::default();
    options.max_in_view = 64;
    let mut game = Game::with(
        &Controller::default(),
        options,
        Yard::new(60.0, &spawns),
        Link::new(0.1, 0.0, 0.05),
    );
    let before = game.sim.bytes_down;
    game.run(2.0, |client, tick, state| frolic(client, 3 * tick + client as u64, state));
    assert!(game.sim.bytes_down - before <= 80 * 40 * (MAX_MESSAGE + PACKET_OVERHEAD) as u64);
    game.idle(2.5);
    for (own, client) in game.sim.clients.iter().enumerate() {
        let remotes = client.remotes(&mut game.yard).unwrap();
        assert_eq!(remotes.len(), 64);
        let truth = |player: PlayerId| game.sim.server.state(player).unwrap().position();
        assert!(
            remotes.iter().all(|remote| remote.position.distance(truth(remote.player)) < 0.002)
        );
        let distance = |player| truth(player).distance(truth(PlayerId(own as u32)));
        let furthest = remotes.iter().map(|remote| distance(remote.player)).fold(0.0, f64::max);
        // One who is in view keeps its place until another is an eighth nearer.
        assert!(
            (0..80).filter(|&other| distance(PlayerId(other)) < furthest * 0.875).count() <= 64
        );
    }
}
