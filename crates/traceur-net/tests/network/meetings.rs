//! Players who touch, or want the same rope.

use traceur::{Button, Controller, Event, Input, Mode, MoveId, State};
use traceur_net::{Notice, Played, PlayerId, ServerOptions};

use crate::rig::*;

#[test]
fn two_who_press_against_each_other_settle_and_can_part() {
    for (rate, degrees, pace) in
        [(30.0, 0.0, 1.0), (60.0, 0.0, 1.0), (60.0, 33.0, 0.4), (144.0, 90.0, 1.0)]
    {
        for link in [steady(), poor()] {
            let way = heading(degrees);
            let mut game =
                Game::new(Yard::new(rate, &[(-2.0 * way).into(), (2.0 * way).into()]), link);
            let apart = |game: &Game| game.state(0).position().distance(game.state(1).position());
            let press = |client, _, _: &_| Input::toward([way, -way * pace][client]);
            let mut nearest = f64::MAX;
            for _ in 0..game.ticks(3.0) {
                game.tick(press);
                nearest = nearest.min(apart(&game));
            }
            assert!((0.59..0.65).contains(&nearest), "they meet, and do not overlap: {nearest}");
            let corrections = game.corrections();
            game.run(5.0, press);
            assert_eq!(game.corrections(), corrections, "{rate} Hz, {degrees}°, {link:?}");
            assert!(degrees != 0.0 || apart(&game) < 0.65, "head on, they are still pressing");

            let before = [0, 1].map(|player| game.state(player).position());
            game.run(1.5, |client, _, _| Input::toward(heading(degrees + [135.0, -45.0][client])));
            assert!(
                (0..2).all(|player| game.state(player).position().distance(before[player]) > 3.0)
            );
        }
    }
}

#[test]
fn the_loser_of_a_rope_is_corrected_cleanly() {
    for rate in RATES {
        let mut yard = Yard::new(rate, &[[-0.5, 0.0, 0.0], [0.5, 0.0, 0.0]]);
        yard.world.add_rope([0.0, 6.0, 0.0], 4.0, 1).unwrap();
        let mut game = Game::new(yard, poor());
        let start = game.sim.clients[0].last_tick() + game.ticks(0.5);
        let grab = start + game.ticks(0.25);
        for _ in 0..game.ticks(4.0) {
            game.tick(|_, tick, _| {
                let mut input = Input::default();
                input.buttons.set(Button::Jump, (start..grab).contains(&tick));
                input.buttons.set(Button::Grab, tick >= grab);
                input
            });
            assert!(game.state(0).rope().is_none() || game.state(1).rope().is_none());
        }
        let modes = [0, 1].map(|player| game.state(player).mode());
        assert!(modes.contains(&Mode::Swing) && modes.contains(&Mode::Ground), "{modes:?}");
        let loser = usize::from(modes[0] == Mode::Swing);
        let is_grab = |event: &Event| matches!(event, Event::MoveStarted { id: MoveId::SWING, .. });
        let withdrawn =
            |notice: &Notice| matches!(notice, Notice::Withdrawn { event, .. } if is_grab(event));
        assert!(game.notices[loser].iter().any(withdrawn), "it had predicted the grab");
        for (player, mode) in modes.into_iter().enumerate() {
            assert_eq!(game.sim.clients[player].state().unwrap().mode(), mode);
        }
        game.idle(3.0);
        for player in 0..2 {
            assert_eq!(kinds(&game.announced(player)), kinds(&game.events(player)));
        }
        assert!(game.sim.clients[loser].stats().corrections <= 4);
    }
}

#[test]
fn a_fault_in_one_player_stops_no_other() {
    for contact in [true, false] {
        let mut options = ServerOptions::default();
        options.contact = contact;
        let yard = Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 1.0]]);
        let mut game = Game::with(&Controller::default(), options, yard, steady());
        *game.sim.server.state_mut(PlayerId(0)).unwrap() = State::new([f64::NAN; 3]);
        game.played.clear();
        game.run(2.0, |_, _, _| Input::toward([1.0, 0.0, 0.0]));
        assert!(game.state(1).position().x > 5.0, "{:?}", game.state(1));
        for Played { player, fault, .. } in &game.played {
            let named = fault.as_ref().is_some_and(|it| it.to_string().contains("state.position"));
            assert_eq!(named, player.0 == 0, "{fault:?}");
        }
        assert_eq!(game.sim.server.stats().faults, 120);

        game.sim.server.state_mut(PlayerId(0)).unwrap().teleport([0.0, 0.0, -9.0]).unwrap();
        game.run(2.0, |_, _, _| Input::toward([1.0, 0.0, 0.0]));
        assert!(game.state(0).position().x > 5.0, "{:?}", game.state(0));
    }
}
