//! The chase camera and the eye.

use bevy::prelude::*;
use bevy_traceur::traceur::{Gravity, Shape};
use bevy_traceur::{
    Character, CharacterCamera, CharacterCameraPlugin, Solid, TraceurWorld, to_traceur,
};

use crate::game::{Game, assert_near};

fn filmed(first_person: bool) -> (Game, [Entity; 3]) {
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    let mut game = Game::with(assets, |app| _ = app.add_plugins(CharacterCameraPlugin::default()));
    game.set_rates(30.0, 100.0);
    let (floor, hero) = (game.floor(), game.hero([0.0; 3]));
    let mut camera = CharacterCamera::new(hero);
    camera.first_person = first_person;
    let camera = game.spawn(camera);
    (game, [floor, hero, camera])
}

#[test]
fn the_view_keeps_its_place_by_a_character_that_walks_on_a_lift() {
    for (first_person, boom) in [(false, 4.0), (true, 0.0)] {
        let (mut game, [floor, hero, camera]) = filmed(first_person);
        game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>| {
            all.get_mut(floor).unwrap().translation.y += 0.05;
        });
        game.input(hero).movement = Vec3::X;
        game.frames(200);
        let pivot = |game: &Game| {
            let view = game.get::<Transform>(camera);
            view.translation + view.forward() * boom - game.get::<Transform>(hero).translation
        };
        let first = pivot(&game);
        assert!(first.abs_diff_eq(Vec3::Y * 1.656, 0.01), "{first}");
        for _ in 0..20 {
            // The view turns on frames, whether or not they have a tick.
            game.get_mut::<CharacterCamera>(camera).turn(0.05, 0.0);
            game.frames(1);
            let look = game.get::<CharacterCamera>(camera).look;
            assert!(game.get::<Transform>(camera).forward().abs_diff_eq(look, 1e-5));
            assert!(pivot(&game).abs_diff_eq(first, 1e-3), "{first} {}", pivot(&game));
        }
    }
}

#[test]
fn the_view_stays_out_of_a_wall_and_jumps_with_a_teleport() {
    let (mut game, [_, hero, camera]) = filmed(false);
    game.block([0.0, 4.0, 2.0], [8.0, 8.0, 1.0]);
    game.frames(10);
    assert_near(game.get::<Transform>(camera).translation.z, 1.5 - 0.2, 0.02);
    game.get_mut::<Character>(hero).state.teleport([20.0, 0.0, 0.0]).unwrap();
    for _ in 0..8 {
        game.frames(1);
        assert_near(game.get::<Transform>(camera).translation.x, 20.0, 1e-3);
    }
}

#[test]
fn the_view_turns_with_a_turntable_and_steers_the_stick() {
    let (mut game, [floor, _, camera]) = filmed(false);
    game.frames(10);
    for _ in 0..10 {
        game.get_mut::<Transform>(floor).rotate_y(std::f32::consts::FRAC_PI_2 / 10.0);
        game.frames(4);
    }
    let mut camera = game.get_mut::<CharacterCamera>(camera);
    assert!(camera.movement(Vec2::Y).abs_diff_eq(Vec3::NEG_X, 1e-4));
    assert!(camera.movement(Vec2::X).abs_diff_eq(Vec3::NEG_Z, 1e-4));
    camera.turn(std::f32::consts::FRAC_PI_2, 10.0);
    assert!(camera.look.y > 0.99 && camera.movement(Vec2::Y).abs_diff_eq(Vec3::NEG_Z, 1e-4));
}

#[test]
fn a_stick_held_ahead_goes_right_round_a_planet() {
    let (mut game, [floor, hero, camera]) = filmed(false);
    game.set_rates(30.0, 30.0);
    let (center, ball) = (Vec3::Y * -3.0, Solid::Shape(Shape::sphere(3.0).unwrap()));
    game.edit(floor).insert((ball, Transform::from_translation(center)));
    let gravity = Gravity::Toward { point: to_traceur(center), strength: 9.81 };
    game.world_mut().resource_mut::<TraceurWorld>().set_gravity(gravity).unwrap();
    let mut turned = 0.0;
    for _ in 0..160 {
        let (view, before) = (game.get::<CharacterCamera>(camera), game.feet(hero) - center);
        assert_near(view.look.dot(before.normalize()), -0.33, 0.06);
        game.input(hero).movement = view.movement(Vec2::Y);
        game.frames(1);
        turned += before.cross(game.feet(hero) - center).dot(Vec3::NEG_X) / 9.0;
    }
    assert!(turned > std::f32::consts::TAU, "{turned}");
}
