//! The own character.

use traceur::glam::DVec3;
use traceur::{Button, Controller, Event, Input, Mode, Motor, Move, MoveId};
use traceur_net::sim::Link;
use traceur_net::{Notice, PlayerId, RemoteEvent, ServerOptions};

use crate::rig::*;

#[test]
fn every_press_is_played_once_on_its_own_tick() {
    for (rate, mut link) in
        RATES.into_iter().flat_map(|rate| [steady(), poor(), awful()].map(|link| (rate, link)))
    {
        link.repeats = 0.2;
        let mut game = Game::new(Yard::new(rate, &[[0.0; 3]]), link);
        let mut pressed = Vec::new();
        game.run(20.0, |client, tick, state| {
            let input = frolic(client, tick, state);
            pressed.extend(input.buttons.contains(Button::Jump).then_some(tick));
            input
        });
        game.idle(3.0);
        // A frame with no tick asks about the next one too.
        pressed.dedup();
        let played =
            game.played.iter().filter(|played| played.input().buttons.contains(Button::Jump));
        assert!(pressed.len() >= 14);
        assert_eq!(
            played.map(|played| played.tick).collect::<Vec<_>>(),
            pressed,
            "{rate} {link:?}"
        );
        assert_eq!(game.corrections(), 0, "{rate} {link:?}");
        assert_eq!(game.announced(0), game.events(0));
        assert_eq!(game.sim.clients[0].state().unwrap().position(), game.state(0).position());
    }
}

#[test]
fn the_input_buffer_and_the_readout_follow_the_link() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), steady());
    let mut measure = |link| {
        game.sim.link = link;
        game.run(15.0, frolic);
        let before = game.sim.server.stats().inputs_on_time;
        game.run(10.0, frolic);
        assert!(game.sim.server.stats().inputs_on_time - before >= 588, "98% on time at {link:?}");
        game.sim.clients[0].stats()
    };
    let [calm, rough, calm_again] = [steady(), awful(), steady()].map(&mut measure);
    assert!(rough.input_buffer > 2.0 * calm.input_buffer);
    assert!(calm_again.input_buffer < 1.2 * calm.input_buffer);
    assert!(
        (calm.round_trip - 0.15).abs() < 0.04 && (rough.round_trip - 0.4).abs() < 0.05,
        "{calm:?} {rough:?}"
    );
    assert!(calm.loss < 0.01 && (0.1..0.35).contains(&rough.loss), "{rough:?}");
}

#[test]
fn a_lag_burst_is_forgiven() {
    for rate in [30.0, 60.0] {
        let mut game =
            Game::new(Yard::new(rate, &[[0.0, 2.0, 0.0]]).with_deck(DVec3::X, 20.0), steady());
        game.run(1.0, frolic);
        game.sim.link.loss = 1.0;
        game.run(0.45, frolic);
        game.sim.link.loss = 0.0;
        game.run(2.0, frolic);
        assert!(game.sim.server.stats().inputs_late >= game.ticks(0.35));
        assert_eq!(game.corrections(), 0);
    }
}

#[test]
fn agreement_returns_within_a_second_of_an_outage() {
    for (rate, outage) in RATES.into_iter().flat_map(|rate| [(rate, 2.0), (rate, 10.0)]) {
        let mut game = Game::new(Yard::new(rate, &[[0.0; 3]]), awful());
        game.sim.link.loss = 1.0;
        game.run(outage, frolic);
        game.sim.link = awful();
        let recovered = game.sim.server.last_tick();
        game.run(1.0, frolic);
        let corrections = game.corrections();
        assert!(corrections > 0 && game.sim.clients[0].stats().confirmed_tick > recovered);
        game.run(5.0, frolic);
        game.idle(3.0);
        assert_eq!(game.corrections(), corrections, "{rate} Hz, {outage} s");
        assert_eq!(kinds(&game.announced(0)), kinds(&game.events(0)), "{rate} Hz, {outage} s");
    }
}

/// The server nudges the rider's facing on every tick, so every snapshot brings a replay.
#[test]
fn replays_do_not_add_to_a_ride() {
    for (rate, degrees) in RATES.into_iter().zip([0.0, 37.0, 200.0]) {
        let yard = Yard::new(rate, &[[0.0, 2.0, 0.0]]).with_deck(2.0 * heading(degrees), 0.0);
        let mut game = Game::new(yard, steady());
        let (from, first) =
            (game.sim.clients[0].state().unwrap().position(), game.sim.clients[0].last_tick());
        while game.sim.clients[0].last_tick() < first + game.ticks(5.0) {
            let turn = heading(game.sim.server.last_tick() as f64);
            game.sim.server.state_mut(PlayerId(0)).unwrap().face(turn).unwrap();
            game.tick(|_, _, _| Input::default());
        }
        let client = &game.sim.clients[0];
        assert!(
            game.corrections() >= 70
                && client.last_tick() - client.stats().confirmed_tick >= game.ticks(8.0 / 60.0)
        );
        let travelled = client.state().unwrap().position() - from;
        assert!(travelled.distance(10.0 * heading(degrees)) < 1e-3, "{travelled}");
    }
}

#[test]
fn a_correction_is_eased_and_a_teleport_is_not() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), steady());
    let longest_stride = |game: &mut Game| {
        let strides = (0..120).map(|_| {
            let before = game.sim.clients[0].drawn().unwrap().position;
            game.tick(|_, _, _| Input::default());
            before.distance(game.sim.clients[0].drawn().unwrap().position)
        });
        let longest = strides.fold(0.0, f64::max);
        assert!(
            game.sim.clients[0].drawn().unwrap().position.distance(game.state(0).position()) < 1e-4
        );
        longest
    };
    game.sim.server.state_mut(PlayerId(0)).unwrap().knock_back([9.0, 0.0, 0.0]).unwrap();
    let stride = longest_stride(&mut game);
    let jump = game.sim.clients[0].stats().largest_correction;
    assert!(jump > 0.5 && stride < 0.3 * jump, "{stride} of {jump}");

    let aside = game.state(0).position() + DVec3::Z;
    game.sim.server.state_mut(PlayerId(0)).unwrap().teleport(aside).unwrap();
    assert!(longest_stride(&mut game) > 0.99);
    assert!(
        game.announced(0).contains(&Event::Knocked)
            && game.announced(0).contains(&Event::Teleported)
    );
}

#[test]
fn events_are_neither_doubled_nor_lost_by_replays() {
    for (rate, link) in RATES.into_iter().zip([awful(), poor(), steady()]) {
        let mut game = Game::new(Yard::new(rate, &[[0.0; 3]]), link);
        for shove in 0..40 {
            let velocity = 2.0 * heading(f64::from(shove) * 50.0) + DVec3::Y * f64::from(shove % 5);
            game.sim.server.state_mut(PlayerId(0)).unwrap().knock_back(velocity).unwrap();
            game.run(0.45, frolic);
        }
        game.idle(4.0);
        assert!(game.corrections() >= 35);
        assert!(game.notices[0].iter().any(|notice| matches!(notice, Notice::Withdrawn { .. })));
        assert_eq!(kinds(&game.announced(0)), kinds(&game.events(0)), "{rate} Hz");
    }
}

#[test]
fn a_replay_that_changes_no_event_withdraws_none() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), poor());
    for turn in 0..600 {
        game.sim.server.state_mut(PlayerId(0)).unwrap().face(heading(f64::from(turn))).unwrap();
        game.tick(|client, tick, state| {
            let mut input = frolic(client, tick, state);
            input.movement = DVec3::ZERO;
            input
        });
    }
    game.idle(3.0);
    assert!(game.corrections() > 100 && game.events(0).len() > 20);
    assert_eq!(game.notices[0].len(), game.events(0).len());
}

const DASH: MoveId = MoveId::custom::<0>();

/// Its event has this value.
struct Dash(f64);

impl Move for Dash {
    fn id(&self) -> MoveId {
        DASH
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(Button::Custom(0)) && motor.begin(DASH, &motor.forward()).is_ok() {
            motor.signal(DASH, 7, self.0);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        motor.slide(motor.memory::<DVec3>() * 10.0 * motor.dt());
        if motor.completes(0.5) {
            motor.end();
        }
    }
}

#[test]
fn a_games_own_move_replicates() {
    let controller = Controller::default().with_move(Dash(0.1)).unwrap();
    let yard = Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 9.0]]);
    let mut game = Game::with(&controller, ServerOptions::default(), yard, poor());
    let mut frames_seen = 0;
    for _ in 0..120 {
        game.tick(|client, _, _| match client {
            0 => Input::toward(DVec3::X * 0.01).holding(Button::Custom(0)),
            _ => Input::default(),
        });
        let dasher = game.sim.clients[1].remotes(&mut game.yard).unwrap()[0];
        let is_dashing =
            dasher.activity.is_some_and(|clip| clip.id == DASH && clip.clip == "custom_0");
        frames_seen += u32::from(is_dashing && dasher.mode == Mode::Custom);
    }
    assert!((24..=36).contains(&frames_seen), "{frames_seen}");
    assert!(game.state(0).position().x > 4.9 && game.corrections() == 0);
    let signal =
        |event: &Event| matches!(event, Event::Custom { id: DASH, code: 7, value: 0.1, .. });
    assert!(game.announced(0).iter().any(signal));
    assert!(game.notices[1].iter().any(|notice| matches!(
        notice,
        Notice::Remote {
            player: PlayerId(0),
            event: RemoteEvent::MoveStarted { id: DASH, .. },
            ..
        }
    )));
}

#[test]
fn an_event_that_cannot_be_sent_holds_up_no_snapshot() {
    let controller = Controller::default().with_move(Dash(f64::INFINITY)).unwrap();
    let yard = Yard::new(60.0, &[[0.0; 3]]);
    let mut game = Game::with(&controller, ServerOptions::default(), yard, steady());
    game.run(2.0, |_, _, _| Input::default().holding(Button::Custom(0)));
    let stats = game.sim.clients[0].stats();
    assert!(stats.dropped == 0 && stats.confirmed_tick > game.ticks(3.5), "{stats:?}");
    assert_eq!(game.announced(0).len() + 1, game.events(0).len());
}

#[test]
fn a_client_cannot_choose_its_gravity_stride_or_speed() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 9.0]]), Link::default());
    game.run(2.0, |client, _, _| {
        let mut input = Input::toward(DVec3::X);
        if client == 1 {
            (input.gravity, input.root_motion) = (Some(DVec3::Y), Some(DVec3::X));
            (input.movement, input.look) = (DVec3::X * 500.0, DVec3::NAN);
        }
        input
    });
    assert!(game.state(0).position().x > 7.0);
    assert!((game.state(1).position() - game.state(0).position()).distance(DVec3::Z * 9.0) < 1e-6);
}
