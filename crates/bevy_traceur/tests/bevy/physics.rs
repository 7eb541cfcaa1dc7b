//! Characters among Avian's bodies.

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_traceur::Character;
use bevy_traceur::traceur::{Button, Event, Mode, Traversal};

use crate::game::{Game, TOUCHING, assert_near};

fn fixed(game: &mut Game, center: [f32; 3], [x, y, z]: [f32; 3]) -> Entity {
    let at = Transform::from_translation(center.into());
    game.spawn((RigidBody::Static, Collider::cuboid(x, y, z), at))
}

fn yard() -> Game {
    let mut game = Game::with_avian();
    fixed(&mut game, [0.0, -0.5, 0.0], [80.0, 1.0, 80.0]);
    game
}

fn add_crate(game: &mut Game, at: Vec3, mass: f32) -> Entity {
    let shape = (Collider::cuboid(1.4, 1.0, 1.4), ColliderDensity(mass / (1.4 * 1.4)));
    game.spawn((RigidBody::Dynamic, shape, Transform::from_translation(at + Vec3::Y * 0.5)))
}

fn play_until(game: &mut Game, what: &str, done: impl Fn(&Game) -> bool) {
    for _ in 0..600 {
        if done(game) {
            return;
        }
        game.frames(1);
    }
    panic!("never {what}");
}

#[test]
fn stairs_a_vault_a_ledge_a_lift_and_a_pushed_crate() {
    for (tick_rate, frame_rate) in [(30.0, 45.0), (64.0, 30.0)] {
        let mut game = yard();
        game.set_rates(tick_rate, frame_rate);
        for step in [1.0, 2.0, 3.0] {
            fixed(&mut game, [0.7 + 0.3 * step, 0.09 * step, 0.0], [0.3, 0.18 * step, 3.0]);
        }
        fixed(&mut game, [5.0, 0.4, 0.0], [0.4, 0.8, 3.0]);
        fixed(&mut game, [9.0, 1.0, 0.0], [2.0, 2.0, 3.0]);
        let lift = fixed(&mut game, [11.5, 1.9, 0.0], [3.0, 0.2, 3.0]);
        game.edit(lift).insert(RigidBody::Kinematic);
        fixed(&mut game, [23.0, 2.0, 0.0], [20.0, 4.0, 8.0]);
        let crate_ = add_crate(&mut game, vec3(16.0, 4.0, 0.0), 30.0);
        let hero = game.hero([0.0; 3]);

        game.input(hero).movement = Vec3::X;
        for x in [4.2, 7.5] {
            play_until(&mut game, "reached an obstacle", |game| game.feet(hero).x > x);
            game.input(hero).tap(Button::Jump);
        }
        play_until(&mut game, "reached the lift", |game| game.feet(hero).x > 11.0);
        game.input(hero).movement = Vec3::ZERO;
        game.edit(lift).insert(LinearVelocity(Vec3::Y * 2.0));
        play_until(&mut game, "rose", |game| game.feet(hero).y > 4.0);
        game.edit(lift).insert(LinearVelocity::ZERO);
        game.input(hero).movement = Vec3::X;
        play_until(&mut game, "pushed the crate", |game| game.get::<Position>(crate_).x > 19.0);

        let traversals = game.events().iter().filter_map(|heard| match heard.event {
            Event::Traversed { traversal, .. } => Some(traversal),
            _ => None,
        });
        assert_eq!(traversals.collect::<Vec<_>>(), [Traversal::Vault, Traversal::Climb2m]);
        assert!(game.count(|event| matches!(event, Event::Stepped { .. })) >= 3);
        assert_eq!(game.count(|it| matches!(it, Event::Stuck { .. } | Event::Crushed { .. })), 0);
        assert_near(game.feet(hero).y, 4.0, TOUCHING);
        assert_near(game.get::<Position>(crate_).x - game.feet(hero).x, 1.05, 0.1);
        assert_eq!(game.faults(), []);
    }
}

#[test]
fn strength_moves_a_light_crate_even_asleep_and_not_a_heavy_one() {
    let pushed = |mass| {
        let mut game = yard();
        let (crate_, hero) = (add_crate(&mut game, Vec3::X * 1.1, mass), game.hero([0.0; 3]));
        play_until(&mut game, "slept", |game| game.world().entity(crate_).contains::<Sleeping>());
        game.input(hero).movement = Vec3::X * 0.25;
        game.frames(60);
        game.get::<Position>(crate_).x - 1.1
    };
    let (light, heavy) = (pushed(20.0), pushed(2000.0));
    assert!(light > 0.5 && heavy < 0.01, "{light} {heavy}");
}

#[test]
fn a_characters_weight_bears_on_a_dynamic_body_and_gravity_is_avians() {
    let mut game = Game::with_avian();
    game.insert_resource(Gravity(Vec3::NEG_Y * 2.0));
    let raft = add_crate(&mut game, Vec3::NEG_Y, 800.0);
    game.edit(raft).insert(GravityScale(0.0));
    let hero = game.hero([0.0; 3]);
    game.frames(60);
    // 80 kg at 2 m/s² moves itself and 800 kg, for a second.
    assert_near(game.get::<LinearVelocity>(raft).y, -160.0 / 880.0, 0.01);
    assert_eq!(game.get::<Character>(hero).state.mode(), Mode::Ground);
}

fn ray_down(game: &mut Game, from: Vec3) -> Option<(Entity, f32)> {
    let cast = move |space: SpatialQuery| space.cast_ray(from, Dir3::NEG_Y, 9.0, true, &default());
    let hit = game.world_mut().run_system_once(cast).unwrap();
    hit.map(|hit| (hit.entity, from.y - hit.distance))
}

#[test]
fn avians_queries_see_a_character_where_the_tick_left_it() {
    let mut game = yard();
    let hero = game.hero([0.0; 3]);
    // Its size is that of its dials, whatever its scale.
    let giant = game.spawn(Transform::from_scale(Vec3::splat(1.5)));
    game.edit(hero).insert(ChildOf(giant));
    // Its own hit box does not block it.
    game.spawn((Collider::sphere(0.2), Transform::from_xyz(0.0, 0.2, -0.1), ChildOf(hero)));
    game.input(hero).movement = Vec3::X;
    game.input(hero).set(Button::Sprint, true);
    for frame in 0..40 {
        if frame == 30 {
            game.get_mut::<Character>(hero).state.teleport([-20.0, 0.0, 9.0]).unwrap();
        }
        game.frames(1);
        let above = game.feet(hero) + Vec3::Y * 3.0;
        assert_eq!(ray_down(&mut game, above + Vec3::X * 0.29).unwrap().0, hero, "{frame}");
        assert_near(ray_down(&mut game, above).unwrap().1, 1.8, TOUCHING);
    }
    assert_eq!(game.level().bodies().count(), 1);
    assert!(game.feet(hero).x > -19.7 && game.feet(hero).z == 9.0);

    game.input(hero).set(Button::Sprint, false);
    game.input(hero).set(Button::Crouch, true);
    game.frames(10);
    let above = game.feet(hero) + Vec3::Y * 3.0;
    let height = game.get::<Character>(hero).state.height() as f32;
    assert!(height < 1.3);
    assert_near(ray_down(&mut game, above).unwrap().1, height, TOUCHING);
    game.edit(hero).remove::<Character>();
    game.frames(1);
    assert!(!game.world().entity(hero).contains::<Collider>());
}

#[test]
fn avians_own_sensors_notice_a_character() {
    let mut game = yard();
    let zone = fixed(&mut game, [2.0, 1.0, 0.0], [1.0, 2.0, 1.0]);
    game.edit(zone).insert((Sensor, CollidingEntities::default()));
    let hero = game.hero([0.0; 3]);
    game.input(hero).movement = Vec3::X;
    let is_inside = |game: &Game| game.get::<CollidingEntities>(zone).contains(&hero);
    play_until(&mut game, "entered", is_inside);
    assert_near(game.feet(hero).x, 1.3, 0.1);
    play_until(&mut game, "left", |game| !is_inside(game));
    assert_eq!(game.count(|event| matches!(event, Event::SensorEntered { .. })), 1);
}

#[test]
fn a_thrown_ball_is_stopped_and_a_boulder_shoves() {
    let hit_by = |mass: f32| {
        let mut game = yard();
        let hero = game.hero([0.0; 3]);
        let (at, thrown) = (Transform::from_xyz(-1.5, 1.0, 0.0), LinearVelocity(Vec3::X * 6.0));
        let ball = (RigidBody::Dynamic, Collider::sphere(0.3), Mass(mass), GravityScale(0.0));
        let ball = game.spawn((ball, at, thrown));
        game.frames(30);
        assert!(game.get::<Position>(ball).x < game.feet(hero).x - 0.55, "it passed through");
        game.feet(hero).x
    };
    let (by_ball, by_boulder) = (hit_by(1.0), hit_by(500.0));
    assert!(by_ball < 0.15 && by_boulder > 1.0, "{by_ball} {by_boulder}");
}

#[test]
fn a_planet_set_before_the_first_tick_outlasts_avians_gravity() {
    let mut game = Game::with_avian();
    let planet =
        bevy_traceur::traceur::Gravity::Toward { point: [100.0, 0.0, 0.0].into(), strength: 8.0 };
    game.world_mut().resource_mut::<bevy_traceur::TraceurWorld>().set_gravity(planet).unwrap();
    let hero = game.hero([0.0; 3]);
    game.frames(60);
    assert!(game.feet(hero).x > 3.0 && game.feet(hero).y.abs() < 0.01, "{}", game.feet(hero));
}

#[test]
fn a_body_of_two_colliders_is_pushed_as_one_of_the_same_shape() {
    let speed = |widths: &[(f32, f32)]| {
        let mut game = Game::with_avian();
        let (hero, at) = (game.hero([0.0; 3]), Transform::from_xyz(0.0, 2.2, 0.0));
        game.input(hero).gravity = Some(Vec3::ZERO);
        let falling = (LinearVelocity(Vec3::NEG_Y * 2.0), GravityScale(0.0), Mass(5.0));
        let plank = game.spawn((RigidBody::Dynamic, at, falling, LockedAxes::ROTATION_LOCKED));
        for &(z, width) in widths {
            let at = Transform::from_xyz(0.0, 0.0, z);
            game.spawn((Collider::cuboid(1.0, 0.2, width), at, ChildOf(plank)));
        }
        game.frames(20);
        game.get::<LinearVelocity>(plank).y
    };
    assert_near(speed(&[(-0.5, 1.0), (0.5, 1.0)]), speed(&[(0.0, 2.0)]), 0.05);
}

#[test]
fn a_flat_box_is_a_floor_and_a_speck_is_no_fault() {
    let mut game = Game::with_avian();
    fixed(&mut game, [0.0; 3], [9.0, 0.0, 9.0]);
    game.spawn((RigidBody::Dynamic, Collider::sphere(0.002), Transform::from_xyz(3.0, 9.0, 0.0)));
    let hero = game.hero([0.0, 0.2, 0.0]);
    game.frames(30);
    assert_near(game.feet(hero).y, 0.0, TOUCHING);
    assert_eq!(game.faults(), []);
}

#[test]
fn a_hinged_body_is_walked_through_without_a_stop() {
    for (tick_rate, side, mass) in [(30.0, 0.5, 8.0), (64.0, -0.5, 40.0)] {
        let mut game = yard();
        game.set_rates(tick_rate, tick_rate);
        let frame = game.spawn((RigidBody::Static, Transform::from_xyz(3.0, 1.05, side)));
        let leaf = (Collider::cuboid(0.05, 2.0, 1.0), ColliderDensity(mass / 0.1));
        let door = game.spawn((RigidBody::Dynamic, leaf, Transform::from_xyz(3.0, 1.05, 0.0)));
        game.spawn(
            RevoluteJoint::new(frame, door)
                .with_hinge_axis(Vec3::Y)
                .with_local_anchor2(Vec3::Z * side),
        );
        let hero = game.hero([0.0; 3]);
        game.input(hero).movement = Vec3::X;
        play_until(&mut game, "set off", |game| game.feet(hero).x > 1.5);
        while game.feet(hero).x < 5.0 {
            game.frames(1);
            let speed = game.get::<Character>(hero).state.velocity().x;
            assert!(speed > 3.6, "{speed} m/s at {}", game.feet(hero));
        }
        assert!(game.count(|event| matches!(event, Event::MoveStarted { .. })) > 0);
    }
}

#[test]
fn a_collider_has_the_shape_of_the_body() {
    let mut game = yard();
    let hero = game.hero([0.0; 3]);
    let mut tuning = bevy_traceur::traceur::Tuning::default();
    tuning.body.length = 2.4;
    game.get_mut::<Character>(hero).controller =
        bevy_traceur::traceur::Controller::new(tuning).unwrap();
    game.input(hero).movement = Vec3::X;
    game.frames(60);
    let bounds = game.get::<Collider>(hero).aabb(Vec3::ZERO, *game.get::<Rotation>(hero));
    assert!(bounds.size().abs_diff_eq(vec3(2.4, 1.8, 0.6), 0.01), "{bounds:?}");
}

#[test]
fn a_dynamic_body_on_a_character_is_a_fault() {
    let mut game = Game::with_avian();
    let hero = game.hero([0.0; 3]);
    game.edit(hero).insert(RigidBody::Dynamic);
    game.frames(5);
    game.assert_one_fault(hero, &["`RigidBody`"]);
}
