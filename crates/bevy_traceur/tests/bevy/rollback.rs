//! Ticks by hand, and puppets.

use bevy::prelude::*;
use bevy_traceur::traceur::{Button, Cache, Event, Input, Mode};
use bevy_traceur::{ByHand, Character, Puppet, Simulate, SyncLevel, to_bevy};

use crate::game::{Game, assert_near};

#[test]
fn a_rollback_on_a_moving_platform_changes_nothing() {
    let mut game = Game::new();
    let deck = game.block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]);
    let [hero, rider] = [[0.0; 3], [0.0, 0.0, 3.0]].map(|at| game.hero(at));
    let put = |game: &mut Game, tick: usize| {
        game.get_mut::<Transform>(deck).translation.x = 0.1 * tick as f32
    };
    let (mut states, mut inputs) = (Vec::new(), Vec::new());
    game.frames(5);
    for tick in 0..90 {
        states.push(game.get::<Character>(hero).state);
        if tick > 8 {
            put(&mut game, tick - 8);
            SyncLevel::Rewound.apply(game.world_mut());
            game.get_mut::<Character>(hero).restore(states[tick - 8]);
            for (again, &input) in inputs.iter().enumerate().skip(tick - 8) {
                put(&mut game, again + 1);
                SyncLevel::Moved.apply(game.world_mut());
                Simulate::again(hero, input).apply(game.world_mut());
            }
            assert_eq!(game.get::<Character>(hero).state, states[tick]);
        }
        game.input(hero).set(Button::Jump, tick == 20);
        put(&mut game, tick + 1);
        game.update();
        inputs.push(game.get::<Character>(hero).input);
    }
    assert_eq!(game.count(|it| matches!(it, Event::Jumped { .. })), 1);
    [hero, rider].into_iter().for_each(|it| assert_near(game.feet(it).x, 9.0, 0.01));
}

#[test]
fn one_that_is_ticked_by_hand_moves_only_then_and_blocks_meanwhile() {
    let mut game = Game::new();
    game.floor();
    let [walker, by_hand] = [[0.0; 3], [2.0, 0.0, 0.0]].map(|at| game.hero(at));
    game.edit(by_hand).insert(ByHand);
    [walker, by_hand].into_iter().for_each(|hero| game.input(hero).movement = Vec3::X);
    game.frames(60);
    assert_eq!(game.feet(by_hand).x, 2.0);
    assert_near(game.feet(walker).x, 1.39, 0.02);
    for _ in 0..20 {
        Simulate::new(by_hand, Input::toward([0.0, 0.0, 1.0]).holding(Button::Jump))
            .apply(game.world_mut());
    }
    game.frames(3);
    assert_eq!(game.count(|it| matches!(it, Event::Jumped { .. })), 1);
    assert!(game.get::<Transform>(by_hand).translation.y > 0.9);
    let nobody = game.spawn(());
    Simulate::new(nobody, Input::default()).apply(game.world_mut());
    game.update();
    game.assert_one_fault(nobody, &["no `Character`"]);
}

#[test]
fn a_puppet_has_the_velocity_and_the_move_of_what_drives_it() {
    for has_states in [false, true] {
        let [mut there, mut here] = [Game::new(), Game::new()];
        let [hero, other] = [&mut there, &mut here].map(|game| {
            game.floor();
            game.block([6.0, 0.45, 0.0], [0.4, 0.9, 9.0]);
            game.hero([0.0; 3])
        });
        here.edit(other).insert(Puppet::default());
        let mut clips = Vec::new();
        for tick in 0..180 {
            there.input(hero).movement = Vec3::X * f32::from(tick < 150);
            there.input(hero).set(Button::Jump, tick == 80);
            there.update();
            let state = there.get::<Character>(hero).state;
            match tick % 3 {
                0 if has_states => here.get_mut::<Puppet>(other).set_state(state),
                0 => here.get_mut::<Transform>(other).translation = to_bevy(state.position()),
                _ => {}
            }
            here.update();
            let shown = here.get::<Character>(other);
            if (30..80).contains(&tick) {
                assert_near(shown.state.velocity().x as f32, 4.0, 1e-3);
                assert_eq!(shown.state.mode(), Mode::Ground);
            }
            clips.extend(
                shown
                    .controller
                    .activity(&shown.state, here.level(), &mut Cache::new())
                    .unwrap()
                    .map(|it| it.clip),
            );
        }
        assert_eq!(clips.contains(&"vault"), has_states);
        assert!(here.get::<Transform>(other).translation.distance(there.feet(hero)) < 1e-4);
        assert_eq!((here.events(), here.faults()), (&[][..], &[][..]));
    }
}

#[test]
fn a_tick_by_hand_sees_a_new_level_and_a_written_transform() {
    let mut game = Game::new();
    game.floor();
    let hero = game.hero([0.0; 3]);
    game.edit(hero).insert(ByHand);
    for x in [0.0, -9.0] {
        game.get_mut::<Transform>(hero).translation.x = x;
        (0..32).for_each(|_| {
            Simulate::new(hero, Input::toward([1.0, 0.0, 0.0])).apply(game.world_mut())
        });
        game.frames(3);
        assert!(game.feet(hero).distance(vec3(x + 1.8, 0.0, 0.0)) < 0.2, "{}", game.feet(hero));
    }
}
