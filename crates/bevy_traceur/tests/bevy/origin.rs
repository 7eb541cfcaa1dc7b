//! Shifting the origin. Each test plays a scene twice, and shifts one of the two.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::{Body, Button, Event, Mode, Shape};
use bevy_traceur::{
    Character, CharacterCamera, CharacterCameraPlugin, ExactBody, ShiftOrigin, Solid,
};

use crate::game::Game;

const BY: Vec3 = vec3(256.0, -64.0, 128.0);

/// Checks that these entities are drawn in the same places, less the shift, on each of the frames
/// that follow it. `build` gives the character first.
#[track_caller]
pub(crate) fn assert_alike(build: impl Fn() -> (Game, Vec<Entity>), frames: usize, within: f32) {
    let ((mut still, entities), (mut shifted, _)) = (build(), build());
    shifted.world_mut().commands().queue(ShiftOrigin(BY));
    shifted.world_mut().flush();
    for frame in 0..frames {
        still.frames(1);
        shifted.frames(1);
        for &entity in &entities {
            let [a, b] =
                [&still, &shifted].map(|it| it.get::<GlobalTransform>(entity).translation());
            assert!(a.abs_diff_eq(b + BY, within), "{entity} on frame {frame}: {a}, {}", b + BY);
        }
        let [a, b] = [&still, &shifted].map(|it| it.get::<Character>(entities[0]).state.mode());
        assert_eq!(a, b, "on frame {frame}");
    }
    assert_eq!(shifted.events().len(), still.events().len());
    assert_eq!(
        (shifted.count(|event| *event == Event::Teleported), shifted.faults()),
        (0, &[][..])
    );
}

#[test]
fn a_vault_a_mantle_and_a_hang_go_on_and_so_does_the_camera() {
    for (mode, width, height) in
        [(Mode::Vault, 0.3, 0.8), (Mode::Mantle, 3.0, 1.8), (Mode::Hang, 3.0, 3.0)]
    {
        let build = || {
            let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
            let mut game =
                Game::with(assets, |app| _ = app.add_plugins(CharacterCameraPlugin::default()));
            game.set_rates(60.0, 100.0);
            let floor = Solid::Shape(Shape::cuboid([40.0, 1.0, 40.0]).unwrap());
            game.spawn((floor, ExactBody(Body::at([0.0, -0.5, 0.0]))));
            game.block([1.0 + 0.5 * width, 0.5 * height, 0.0], [width, height, 9.0]);
            let hero = game.hero([0.6, if mode == Mode::Hang { 1.3 } else { 0.0 }, 0.0]);
            let camera = game.spawn(CharacterCamera::new(hero));
            game.input(hero).movement = Vec3::X;
            if mode != Mode::Hang {
                game.frames(10);
                game.input(hero).tap(Button::Jump);
            }
            game.until("the move", |game| game.get::<Character>(hero).state.mode() == mode);
            game.frames(4);
            assert_eq!(game.get::<Character>(hero).state.mode(), mode);
            (game, vec![hero, camera])
        };
        assert_alike(build, 100, 1e-3);
    }
}

#[test]
fn a_rider_under_a_parent_stays_on_an_interpolated_lift() {
    let build = || {
        let mut game = Game::with_avian();
        game.set_rates(30.0, 100.0);
        let lift = game.floor();
        game.edit(lift).insert(TransformInterpolation);
        game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>| {
            all.get_mut(lift).unwrap().translation += vec3(0.125, 0.0625, 0.0);
        });
        let (parent, hero) = (game.spawn(Transform::from_xyz(3.0, 0.0, 0.0)), game.hero([0.0; 3]));
        game.edit(hero).insert(ChildOf(parent));
        game.frames(45);
        (game, vec![hero, lift])
    };
    assert_alike(build, 30, 1e-3);
}

#[test]
fn a_kinematic_lift_misses_no_tick_however_it_is_moved() {
    for by_transform in [false, true] {
        let build = || {
            let mut game = Game::with_avian();
            let at = Transform::from_xyz(0.0, -0.5, 0.0);
            let lift = game.spawn((RigidBody::Kinematic, Collider::cuboid(9.0, 1.0, 9.0), at));
            game.add_systems(
                FixedUpdate,
                move |mut all: Query<(&mut Transform, &mut Position)>| {
                    let (mut transform, mut position) = all.get_mut(lift).unwrap();
                    *if by_transform { &mut transform.translation } else { &mut position.0 } +=
                        Vec3::X / 16.0;
                },
            );
            let hero = game.hero([0.0; 3]);
            game.frames(20);
            assert!(game.feet(hero).x > 1.0);
            (game, vec![hero, lift])
        };
        assert_alike(build, 20, 1e-3);
    }
}

#[test]
fn a_crate_that_is_being_pushed_is_not_flung() {
    let build = || {
        let mut game = Game::with_avian();
        game.spawn((
            RigidBody::Static,
            Collider::cuboid(40.0, 1.0, 40.0),
            Transform::from_xyz(0.0, -0.5, 0.0),
        ));
        let shape = (Collider::cuboid(1.4, 1.0, 1.4), ColliderDensity(15.0));
        let crate_ = game.spawn((RigidBody::Dynamic, shape, Transform::from_xyz(1.2, 0.5, 0.0)));
        let hero = game.hero([0.0; 3]);
        game.input(hero).movement = Vec3::X;
        game.frames(30);
        assert!(!game.get::<Character>(hero).report().impulses().is_empty());
        (game, vec![hero, crate_])
    };
    assert_alike(build, 20, 0.01);
}

#[test]
fn a_shift_that_is_out_of_range_changes_nothing() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.hero([0.0; 3]));
    game.frames(3);
    let places = |game: &Game| (game.feet(hero), *game.get::<Transform>(floor));
    let before = places(&game);
    for by in [Vec3::NAN, Vec3::splat(1e12)] {
        ShiftOrigin(by).apply(game.world_mut());
        game.frames(1);
        assert_eq!(places(&game), before);
    }
}
