//! Ticks by hand, replays and puppets.

use bevy::app::FixedMain;
use bevy::prelude::*;
use bevy_traceur::traceur::{Button, Cache, Event, Input, Mode, Role, State};
use bevy_traceur::{
    BodyProperties, ByHand, Character, Puppet, Replaying, Simulate, SyncLevel, TraceurSystems,
    to_bevy,
};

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

/// Runs the fixed schedules again, as a networking library does.
fn replay(
    game: &mut Game,
    ticks: impl Iterator<Item = usize>,
    before_each: impl Fn(&mut Game, usize),
) {
    game.insert_resource(Replaying);
    for tick in ticks {
        before_each(game, tick);
        game.world_mut().run_schedule(FixedMain);
    }
    game.world_mut().remove_resource::<Replaying>();
}

#[test]
fn a_replay_of_a_crowd_on_a_moving_platform_changes_nothing_and_sends_nothing() {
    #[derive(Resource, Default)]
    struct Asked(Input);

    let mut game = Game::new();
    let deck = game.block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]);
    let crowd = [[0.0; 3], [0.0, 0.0, 1.5]].map(|at| game.hero(at));
    let obey = move |asked: Res<Asked>, mut characters: Query<&mut Character>| {
        characters.get_mut(crowd[0]).unwrap().input = asked.0;
    };
    game.init_resource::<Asked>().add_systems(
        FixedPostUpdate,
        obey.after(TraceurSystems::Prepare).before(TraceurSystems::Tick),
    );
    let set_up = |game: &mut Game, tick: usize| {
        game.get_mut::<Transform>(deck).translation.x = 0.1 * tick as f32;
        let walk = Input::toward([0.0, 0.0, 1.0]);
        game.insert_resource(Asked(if tick == 50 { walk.holding(Button::Jump) } else { walk }));
    };
    let states = |game: &Game| crowd.map(|it| game.get::<Character>(it).state);
    game.frames(5);
    let mut history = vec![states(&game)];
    for tick in 1..90 {
        set_up(&mut game, tick);
        game.update();
        history.push(states(&game));
        let Some(start) = tick.checked_sub(8) else { continue };
        set_up(&mut game, start);
        SyncLevel::Rewound.apply(game.world_mut());
        for (character, state) in crowd.into_iter().zip(history[start]) {
            game.get_mut::<Character>(character).restore(state);
        }
        replay(&mut game, start + 1..=tick, set_up);
        assert_eq!(states(&game), history[tick], "tick {tick}");
    }
    assert!(history[45][0].position().z < 2.0, "the other never stood in its way");
    assert_eq!(game.count(|it| matches!(it, Event::Jumped { .. })), 1);
}

#[test]
fn presses_puppets_and_loads_wait_through_a_replay() {
    let mut game = Game::new();
    game.floor();
    let load = game.block([0.8, 0.21, 0.0], [0.4; 3]);
    game.edit(load).insert(BodyProperties::from(Role::Load));
    let [thrower, jumper, puppet] = [0.0, 3.0, 6.0].map(|z| game.hero([0.0, 0.0, z]));
    game.edit(puppet).insert(Puppet::default());
    game.frames(10);
    for (button, frames) in [(Button::Use, 50), (Button::Grab, 25)] {
        game.input(thrower).tap(button);
        game.frames(frames);
    }
    game.input(jumper).tap(Button::Jump);
    game.get_mut::<Puppet>(puppet).set_state(State::new([0.0, 0.0, 6.2]));
    let places = |game: &Game| {
        [game.get::<Transform>(load).translation, game.feet(jumper), game.feet(puppet)]
    };
    let before = places(&game);
    replay(&mut game, 0..8, |_, _| {});
    assert_eq!(places(&game), before);
    game.frames(8);
    assert!(places(&game).iter().zip(before).all(|(now, then)| now.distance(then) > 0.1));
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
