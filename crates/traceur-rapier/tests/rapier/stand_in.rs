//! A character's body in Rapier.

use std::sync::mpsc;

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Button, Input};

use crate::dynamics::add_crate;
use crate::game::{Game, block, narrow};

fn shot(game: &Game, at: DVec3) -> Option<ColliderHandle> {
    let ray = Ray::new(narrow(at) - Vector::Z * 5.0, Vector::Z);
    game.physics.cast_ray(&ray, 10.0, true, QueryFilter::new()).map(|(collider, _)| collider)
}

#[test]
fn rays_find_it_where_the_character_is_now() {
    let mut game = Game::on_floor(30, 30.0);
    let body = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    assert_eq!(game.bridge.add_capsule(&mut game.physics, &game.characters[0]), body);
    for _ in 0..30 {
        game.walk(1.0 / 30.0);
        assert_eq!(shot(&game, game.feet() + DVec3::new(0.29, 1.45, 0.0)), Some(body));
        assert_eq!(shot(&game, game.feet() + DVec3::new(-0.31, 1.0, 0.0)), None);
    }
    game.wait(1.0);
    game.play(0.5, Input::default().holding(Button::Crouch));
    assert_eq!(shot(&game, game.feet() + DVec3::Y * 1.15), Some(body));
    assert_eq!(shot(&game, game.feet() + DVec3::Y * 1.25), None);
    assert!(game.ray(game.feet() + DVec3::new(0.0, 0.5, -2.0), DVec3::Z * 4.0).is_none());
}

#[test]
fn it_turns_with_gravity() {
    let mut game = Game::new(60);
    game.physics.gravity = Vector::X * -9.81;
    game.add(block([1.0, 20.0, 20.0], [-0.5, 0.0, 0.0]));
    game.spawn([0.0; 3], 4.0);
    let body = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    game.wait(0.2);
    assert_eq!(shot(&game, DVec3::X * 1.7), Some(body));
}

#[test]
fn it_changes_neither_the_path_nor_the_push() {
    for mass in [40.0, 2000.0] {
        let [with, without] = [true, false].map(|has_body| {
            let mut game = Game::on_floor(60, 4.0);
            let pushed = add_crate(&mut game, mass, [2.0, 0.5, 0.0]);
            if has_body {
                game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
            }
            game.walk(2.0);
            (game.feet(), game.physics.bodies[pushed].translation())
        });
        assert!(with.0.distance(without.0) < 1e-3, "{with:?} {without:?}");
        assert!(with.1.distance(without.1) < 1e-3, "{with:?} {without:?}");
    }
}

#[test]
fn rapier_reports_it_to_a_fixed_sensor_and_to_what_is_thrown_at_it() {
    let mut game = Game::on_floor(60, 4.0);
    let body = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    let loud = ActiveEvents::COLLISION_EVENTS;
    let gate = game.add(block([1.0; 3], [1.5, 1.0, 0.0]).sensor(true).active_events(loud));
    let thrown = RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(Vector::X * -8.0);
    let ball = ColliderBuilder::ball(0.1).mass(0.4).active_events(loud);
    let (_, ball) = game.physics.insert(thrown.translation(Vector::new(9.0, 1.2, 0.0)), ball);

    let (sender, events) = mpsc::channel();
    let collector = ChannelEventCollector::new(sender, mpsc::channel().0, mpsc::channel().0);
    game.characters[0].input = Input::toward(DVec3::X);
    for _ in 0..60 {
        let step = |physics: &mut PhysicsWorld| physics.step_with_events(&(), &collector);
        game.bridge.step_with(&mut game.physics, &mut game.characters, step).unwrap();
    }
    let pairs =
        events.try_iter().filter(|it| it.started()).map(|it| [it.collider1(), it.collider2()]);
    let met: Vec<_> = pairs.filter(|pair| pair.contains(&body)).flatten().collect();
    assert!(met.contains(&gate) && met.contains(&ball), "{met:?}");
}

#[test]
fn it_can_be_removed_through_rapier_and_added_again() {
    let mut game = Game::on_floor(60, 4.0);
    let first = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    game.walk(0.2);
    game.physics.remove_body(game.physics.colliders[first].parent().unwrap());
    game.walk(0.2);
    assert_eq!(shot(&game, game.feet() + DVec3::Y), None);
    let second = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    game.walk(0.2);
    assert_eq!(shot(&game, game.feet() + DVec3::Y), Some(second));
}

/// The guide's recipe for small things.
#[test]
fn debris_can_be_left_to_bounce_off_it() {
    const DEBRIS: Group = Group::GROUP_2;
    let mut game = Game::on_floor(60, 4.0);
    let mut tuning = traceur::Tuning::default();
    tuning.body.collides_with = !DEBRIS.bits();
    game.characters[0].controller = traceur::Controller::new(tuning).unwrap();
    let body = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    let debris = InteractionGroups::all().with_memberships(DEBRIS);
    let opt_in = InteractionGroups::new(Group::NONE, Group::ALL, InteractionTestMode::Or);
    game.physics.colliders[body].set_solver_groups(opt_in);
    let bounces = InteractionGroups::new(Group::ALL, Group::ALL, InteractionTestMode::Or);

    let pebble =
        ColliderBuilder::ball(0.1).mass(0.4).collision_groups(debris).solver_groups(bounces);
    let dropped = RigidBodyBuilder::dynamic().translation(Vector::new(0.05, 3.0, 0.0));
    let (pebble, _) = game.physics.insert(dropped, pebble);
    game.wait(0.1);
    let before = game.feet();
    assert_eq!(game.wait(2.0), []);
    assert_eq!(game.feet(), before);
    assert!(game.physics.bodies[pebble].translation().x > 0.4, "it glanced off the head");
}

#[test]
fn light_things_that_fall_on_its_head_neither_crush_nor_move_it() {
    for (hertz, height) in [(30, 2.5), (60, 2.5), (60, 9.0), (144, 5.0)] {
        let shapes = [
            ColliderBuilder::ball(0.1).mass(0.4),
            ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(30.0),
        ];
        for shape in shapes {
            let mut game = Game::on_floor(hertz, 4.0);
            let dropped = RigidBodyBuilder::dynamic().translation(Vector::new(0.05, height, 0.0));
            let (load, _) = game.physics.insert(dropped, shape);
            game.wait(0.1);
            let before = game.feet();
            assert_eq!(game.wait(3.0), [], "{hertz} Hz, from {height} m");
            assert!(game.feet().distance(before) < 0.05, "moved to {}", game.feet());
            let at = game.physics.bodies[load].translation();
            assert!(at.y > 1.8 || at.x.hypot(at.z) > 0.39, "it is inside, at {at}");
        }
    }
}

#[test]
fn it_stays_where_a_character_was_last_ticked() {
    let mut game = Game::on_floor(60, 4.0);
    let body = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    game.walk(0.5);
    for _ in 0..30 {
        game.bridge.step(&mut game.physics, &mut []).unwrap();
    }
    assert!((f64::from(game.physics.colliders[body].translation().x) - game.feet().x).abs() < 1e-5);
}

#[test]
fn a_capsule_is_removed_with_its_rigid_body() {
    let mut game = Game::on_floor(60, 4.0);
    let capsule = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    for _ in 0..2 {
        game.walk(0.1);
        game.bridge.remove_capsule(&mut game.physics, game.characters[0].id);
        assert!(!game.physics.colliders.contains(capsule) && game.physics.bodies.is_empty());
    }
}

#[test]
fn it_has_the_shape_of_the_body_and_turns_with_it() {
    let mut game = Game::on_floor(60, 4.0);
    let body = game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    let mut tuning = traceur::Tuning::default();
    (tuning.body.shape, tuning.body.length) = (traceur::tuning::BodyShape::Box, 2.4);
    game.characters[0].controller = traceur::Controller::new(tuning).unwrap();
    for (way, half) in [(DVec3::NEG_X, 1.2), (DVec3::Z, 0.3)] {
        game.play(1.0, Input::toward(way));
        assert_eq!(shot(&game, game.feet() + DVec3::new(half - 0.01, 1.79, 0.0)), Some(body));
        assert_eq!(shot(&game, game.feet() + DVec3::new(half + 0.01, 1.0, 0.0)), None);
    }
}
