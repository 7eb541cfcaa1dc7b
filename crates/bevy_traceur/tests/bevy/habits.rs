//! What a Bevy programmer does without a second thought.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::{Event, Modifier, Shape};
use bevy_traceur::{BodyProperties, Character, NeverTeleports, Solid};

use crate::game::{Game, TOUCHING, assert_near};

#[test]
fn a_respawn_drags_nobody_unless_it_is_said_to_be_motion() {
    for (has_avian, is_motion) in [(false, false), (true, false), (false, true)] {
        let mut game = if has_avian { Game::with_avian() } else { Game::new() };
        game.floor();
        let enemy = match has_avian {
            true => game.spawn((
                RigidBody::Kinematic,
                Collider::cuboid(1.0, 2.0, 1.0),
                Transform::from_xyz(-3.0, 1.0, 0.0),
            )),
            false => game.block([-3.0, 1.0, 0.0], [1.0, 2.0, 1.0]),
        };
        let [bystander, rider] = [[0.0; 3], [-3.0, 2.0, 0.0]].map(|at| game.hero(at));
        if is_motion {
            game.edit(enemy).insert(NeverTeleports);
        }
        game.frames(10);
        game.get_mut::<Transform>(enemy).translation.x += 20.0;
        game.frames(5);
        assert_eq!(game.feet(bystander).x > 15.0, is_motion);
        assert!(is_motion || [game.feet(bystander).x, game.feet(rider).x] == [0.0, -3.0]);
    }
}

#[test]
fn a_platform_that_is_placed_just_after_it_is_spawned_drags_nobody() {
    let mut game = Game::new();
    game.floor();
    let hero = game.hero([1.0, 0.0, 0.0]);
    game.frames(5);
    let wall = game.block([0.0, 2.0, 0.0], [1.0, 4.0, 4.0]);
    game.frames(1);
    game.get_mut::<Transform>(wall).translation.x = 2.0;
    game.frames(5);
    assert_eq!(game.feet(hero).x, 1.0);
}

#[test]
fn a_small_write_to_the_transform_keeps_the_velocity_and_a_plane_needs_none() {
    for frames in [60.0, 144.0] {
        let mut game = Game::new();
        game.set_rates(60.0, frames);
        game.floor();
        let [written, locked] = [[0.0; 3], [0.0, 0.0, 5.0]].map(|at| game.hero(at));
        game.get_mut::<Character>(locked).set_dial("body.plane_z", 1.0).unwrap();
        [written, locked]
            .into_iter()
            .for_each(|hero| game.input(hero).movement = vec3(0.8, 0.0, 0.6));
        for _ in 0..frames as usize {
            game.update();
            game.get_mut::<Transform>(written).translation.z = 0.0;
        }
        assert_eq!(game.count(|it| *it == Event::Teleported), 0);
        assert!(
            game.feet(written).x > 2.9 && game.feet(written).z.abs() < 0.1,
            "{}",
            game.feet(written)
        );
        assert!(game.feet(locked).x > 2.9 && game.feet(locked).z == 5.0, "{}", game.feet(locked));
    }
}

#[test]
fn terrain_that_is_raised_lifts_whoever_is_on_it() {
    let mut game = Game::new();
    let terrain = |height| Solid::Shape(Shape::heightfield(3, [9.0, 9.0], [height; 9]).unwrap());
    let (ground, hero) = (game.spawn(terrain(0.0)), game.hero([0.0; 3]));
    game.frames(5);
    game.edit(ground).insert(terrain(1.0));
    game.frames(5);
    assert_near(game.feet(hero).y, 1.0, TOUCHING);
    game.get_mut::<Transform>(ground).translation.y = 5.0;
    game.frames(5);
    assert_near(game.feet(hero).y, 6.0, TOUCHING);
}

#[test]
fn a_dash_by_root_velocity_stops_and_a_spinning_surface_carries() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.hero([0.0; 3]));
    game.frames(2);
    game.input(hero).root_velocity = Some(Vec3::X * 36.0);
    game.frames(10);
    game.input(hero).root_velocity = None;
    game.frames(60);
    assert_near(game.feet(hero).x, 6.2, 0.01);
    game.edit(floor).insert(BodyProperties::default().with_spin(Vec3::Y * 90.0));
    game.frames(60);
    assert!(game.feet(hero).distance(vec3(0.0, 0.0, -6.2)) < 0.2, "{}", game.feet(hero));
}

#[test]
fn a_thin_sensor_of_avians_finds_one_who_walks_in_or_starts_there() {
    for (is_static, start) in [(true, -1.0), (false, -1.0), (true, 0.0), (false, 0.0)] {
        let mut game = Game::with_avian();
        game.floor();
        let plate = game.spawn((
            Sensor,
            Collider::cuboid(1.0, 0.02, 1.0),
            CollidingEntities::default(),
            Transform::from_xyz(0.0, 0.01, 0.0),
        ));
        if is_static {
            game.edit(plate).insert(RigidBody::Static);
        }
        let hero = game.hero([start, 0.0, 0.0]);
        game.input(hero).movement = Vec3::X * -start;
        game.frames(18);
        assert!(game.get::<CollidingEntities>(plate).contains(&hero), "{is_static} {start}");
        game.edit(hero).despawn();
        game.frames(2);
        assert!(game.get::<CollidingEntities>(plate).is_empty());
    }
}

#[test]
fn an_ignored_box_pushes_nobody() {
    let mut game = Game::with_avian();
    game.floor();
    let held = game.spawn((
        RigidBody::Kinematic,
        Collider::cuboid(1.0, 1.0, 1.0),
        Transform::from_xyz(3.0, 1.0, 0.0),
    ));
    let hero = game.hero([0.0; 3]);
    game.frames(3);
    let ignored = Modifier::ignore(game.level().id(held).unwrap());
    game.get_mut::<Character>(hero).state.modify("held", ignored).unwrap();
    for _ in 0..30 {
        game.get_mut::<Transform>(held).translation = game.feet(hero) + vec3(0.5, 1.0, 0.0);
        game.update();
    }
    assert_eq!(game.feet(hero).x, 0.0);
}

#[test]
fn a_far_wall_that_is_disabled_is_gone_on_the_next_tick() {
    let mut game = Game::with_avian();

    let wall = game.spawn((Collider::cuboid(1.0, 30.0, 8.0), Transform::from_xyz(15.0, 0.0, 0.0)));
    let is_hit = |game: &Game| game.level().ray(Vec3::ZERO, Vec3::X * 20.0, default()).is_some();
    game.frames(2);
    assert!(is_hit(&game));
    game.edit(wall).insert(ColliderDisabled);
    game.update();
    assert!(!is_hit(&game));
}
