//! From frames to ticks and back.

use bevy::prelude::*;
use bevy_traceur::traceur::{Button, Event};
use bevy_traceur::{Character, CharacterInput, TraceurSystems};

use crate::game::{Game, assert_near};

/// Whether jump was held, on each tick.
#[derive(Resource, Default)]
struct Held(Vec<bool>);

fn game_at(frame_rate: f64) -> (Game, Entity) {
    let mut game = Game::new();
    game.set_rates(60.0, frame_rate);
    game.floor();
    let note = |mut held: ResMut<Held>, hero: Single<&Character>| {
        held.0.push(hero.input.buttons.contains(Button::Jump));
    };
    game.init_resource::<Held>()
        .init_resource::<ButtonInput<KeyCode>>()
        .add_systems(FixedPostUpdate, note.after(TraceurSystems::Tick));
    let hero = game.hero([0.0; 3]);
    (game, hero)
}

fn follow(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>) {
    input.follow(Button::Jump, &keys, KeyCode::Space);
}

/// Presses the key every `period` frames for `length` of them, and gives the presses that ticks saw.
fn presses_seen(game: &mut Game, times: usize, period: usize, length: usize) -> usize {
    for frame in 0..(times + 2) * period {
        let mut keys = game.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        keys.clear();
        if frame.is_multiple_of(period) && frame < times * period {
            keys.press(KeyCode::Space);
        }
        if frame % period == length {
            keys.release(KeyCode::Space);
        }
        game.update();
    }
    let held = &game.world().resource::<Held>().0;
    usize::from(held[0]) + held.windows(2).filter(|pair| !pair[0] && pair[1]).count()
}

#[test]
fn each_press_reaches_one_tick_at_any_frame_rate() {
    for (frame_rate, period) in [(9.0, 2), (24.0, 3), (60.0, 3), (144.0, 7), (500.0, 19)] {
        for length in [0, 1] {
            let (mut game, _) = game_at(frame_rate);
            game.add_systems(Update, follow);
            assert_eq!(presses_seen(&mut game, 12, period, length), 12, "{frame_rate} {length}");
        }
    }
}

#[test]
fn a_key_followed_on_each_of_a_frames_ticks_is_pressed_once() {
    for length in [0, 1] {
        let (mut game, _) = game_at(12.0);
        game.add_systems(FixedUpdate, follow);
        assert_eq!(presses_seen(&mut game, 5, 3, length), 5);
    }
}

#[test]
fn two_taps_between_ticks_are_two_jumps() {
    let (mut game, hero) = game_at(480.0);
    game.frames(20);
    game.input(hero).tap(Button::Jump);
    game.frames(1);
    game.input(hero).tap(Button::Jump);
    game.frames(60);
    assert_eq!(game.count(|event| matches!(event, Event::Jumped { .. })), 2);
}

#[test]
fn the_transform_moves_evenly_between_ticks() {
    for frame_rate in [24.0, 77.0, 240.0] {
        let (mut game, hero) = game_at(frame_rate);
        game.input(hero).movement = Vec3::X * 0.5;
        game.frames(frame_rate as usize / 2);
        for _ in 0..30 {
            let before = game.get::<Transform>(hero).translation.x;
            game.frames(1);
            let now = game.get::<Transform>(hero);
            assert_near(now.translation.x - before, 2.0 / frame_rate as f32, 1e-5);
            assert!(now.forward().abs_diff_eq(Vec3::X, 1e-5));
        }
    }
}

#[test]
fn root_motion_is_the_same_at_any_frame_rate() {
    for frame_rate in [15.0, 120.0] {
        let (mut game, hero) = game_at(frame_rate);
        game.input(hero).root_velocity = Some(Vec3::Z * 1.5);
        game.frames(frame_rate as usize);
        assert_near(game.feet(hero).z, 1.5, 1.5 / 59.0);
    }
}

#[test]
fn a_run_condition_pauses_a_character_and_a_press_waits_for_it() {
    #[derive(Resource)]
    struct Paused;

    use TraceurSystems::{Prepare, Tick, World};
    let (mut game, hero) = game_at(144.0);
    game.configure_sets(
        FixedPostUpdate,
        (World, Prepare, Tick).run_if(not(resource_exists::<Paused>)),
    );
    game.input(hero).movement = Vec3::X;
    game.frames(20);
    game.insert_resource(Paused);
    game.input(hero).tap(Button::Jump);
    game.frames(3);
    for _ in 0..10 {
        game.frames(1);
        assert_near(game.get::<Transform>(hero).translation.x, game.feet(hero).x, 1e-6);
    }
    game.world_mut().remove_resource::<Paused>();
    game.frames(5);
    assert_eq!(game.count(|event| matches!(event, Event::Jumped { .. })), 1);
}

#[test]
fn a_button_that_follows_two_keys_is_held_by_either() {
    let (mut game, _) = game_at(60.0);
    let other = |keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>| {
        input.follow(Button::Jump, &keys, KeyCode::KeyJ);
    };
    game.add_systems(Update, (follow, other).chain());
    assert_eq!(presses_seen(&mut game, 3, 20, 10), 3);
    assert_eq!(game.world().resource::<Held>().0.iter().filter(|&&held| held).count(), 30);
}
