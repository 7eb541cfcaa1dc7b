//! Characters and Rapier's dynamic bodies push each other.

use rapier3d::prelude::*;
use traceur::{Event, Input};

use crate::game::{Game, block};

pub(crate) fn add_crate(game: &mut Game, mass: f32, at: [f32; 3]) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(at.into());
    game.physics.insert(body, block([1.5, 1.0, 1.5], [0.0; 3]).mass(mass)).0
}

/// Friction holds a crate with 4.9 N for each kilogram, and the character has 600 N.
#[test]
fn a_light_crate_is_pushed_at_walking_pace_and_a_heavy_one_stays() {
    for rate in [30, 60, 144] {
        for speed in [0.3, 1.5, 4.0] {
            for (mass, gives_way) in [(2.0, true), (40.0, true), (2000.0, false)] {
                let mut game = Game::on_floor(rate, speed);
                let body = add_crate(&mut game, mass, [1.1, 0.5, 0.0]);
                game.walk(2.0);
                let moved = f64::from(game.physics.bodies[body].translation().x) - 1.1;
                // Each tick's push makes up for the speed that friction took during the last.
                let pace = speed - 4.9 / f64::from(rate);
                let allowed = if gives_way { 1.6 * pace..2.05 * speed } else { -0.01..0.01 };
                assert!(allowed.contains(&moved), "{mass} kg, {speed} m/s, {rate} Hz: {moved} m");
                assert!(game.feet().x < moved + 0.1 && game.feet().y < 0.01, "{}", game.feet());
            }
        }
    }
}

#[test]
fn a_crate_that_is_stood_on_stays_put() {
    for rate in [30, 60, 144] {
        for mass in [2.0, 20.0, 500.0] {
            let mut game = Game::on_floor(rate, 4.0);
            let body = add_crate(&mut game, mass, [0.4, 0.5, 0.2]);
            game.characters[0].state.teleport([0.0, 1.3, 0.0]).unwrap();
            game.wait(3.0);
            let drift =
                game.physics.bodies[body].translation().distance(Vector::new(0.4, 0.5, 0.2));
            let feet = game.feet();
            assert!(
                drift < 0.01 && (feet.y - 1.0).abs() < 0.02,
                "{mass} kg, {rate} Hz: {drift}, {feet}"
            );
        }
    }
}

#[test]
fn weight_tips_a_seesaw() {
    let mut game = Game::on_floor(60, 4.0);
    let plank = RigidBodyBuilder::dynamic().translation(Vector::new(-2.0, 0.5, 0.0));
    let plank = plank.lock_translations().enabled_rotations(false, false, true);
    let (plank, _) = game.physics.insert(plank, block([6.0, 0.1, 1.0], [0.0; 3]).mass(60.0));
    game.characters[0].state.teleport([0.0, 0.56, 0.0]).unwrap();
    game.wait(2.0);
    let tip = *game.physics.bodies[plank].position() * Vector::new(3.0, 0.0, 0.0);
    assert!(tip.y < 0.1, "its end is on the floor: {tip}");
    assert!((0.2..0.3).contains(&game.feet().y), "it still stands on the plank: {}", game.feet());
}

#[test]
fn a_sliding_crate_is_stopped_if_light_and_shoves_the_character_if_heavy() {
    for (mass, shoved) in [(5.0, 0.0..0.3), (2000.0, 1.0..6.0)] {
        let mut game = Game::on_floor(60, 4.0);
        game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
        let body = add_crate(&mut game, mass, [-1.5, 0.5, 0.0]);
        game.physics.bodies[body].set_linvel(Vector::X * 6.0, true);
        let events = game.play(2.0, Input::default());
        let (at, feet) = (game.physics.bodies[body].translation().x, game.feet().x);
        assert!(shoved.contains(&feet) && f64::from(at) < feet - 1.0, "{mass} kg: {at}, {feet}");
        assert!(!events.iter().any(|event| matches!(event, Event::Crushed { .. })));
    }
}

#[test]
fn two_characters_push_what_one_cannot() {
    for (pushers, gives_way) in [(1, false), (2, true)] {
        let mut game = Game::new(60);
        game.add(block([50.0, 1.0, 50.0], [0.0, -0.5, 0.0]));
        let body = add_crate(&mut game, 180.0, [1.1, 0.5, 0.0]);
        for z in [-0.35, 0.35].into_iter().take(pushers) {
            game.spawn([0.0, 0.0, z], 1.0);
        }
        game.characters.iter_mut().for_each(|it| it.input = Input::toward([1.0, 0.0, 0.0]));
        game.walk(2.0);
        let moved = game.physics.bodies[body].translation().x - 1.1;
        assert_eq!(moved > 0.5, gives_way, "{pushers} moved it {moved} m");
    }
}

#[test]
fn weight_is_borne_in_full_and_leaves_the_games_own_force_alone() {
    for lifted_share in [1.0, 0.0] {
        let mut game = Game::new(60);
        let raft = add_crate(&mut game, 400.0, [0.0, -0.5, 0.0]);
        let lift = Vector::Y * 9.81 * (400.0 + 160.0 * lifted_share);
        game.physics.bodies[raft].add_force(lift, true);
        game.physics.bodies[raft].lock_rotations(true, true);
        game.spawn([-0.4, 0.0, 0.0], 4.0);
        game.spawn([0.4, 0.0, 0.0], 4.0);
        game.wait(0.5);
        let before = game.physics.bodies[raft].linvel().y;
        game.wait(0.5);
        let raft = &game.physics.bodies[raft];
        // Its riders sink with it, so their mass is moved too.
        let wanted = 0.5 * 9.81 * 160.0 * (lifted_share - 1.0) / (400.0 + 160.0);
        assert!((raft.linvel().y - before - wanted).abs() < 0.01, "{}", raft.linvel());
        assert_eq!((raft.user_force(), raft.user_torque()), (lift, Vector::ZERO));
    }
}

#[test]
fn among_tumbling_crates_a_kept_cache_gives_the_same_bits_as_a_new_one() {
    let mut game = Game::on_floor(60, 3.0);
    for number in 0..6 {
        let along = number as f32;
        let body =
            add_crate(&mut game, 30.0, [2.0 + along, 0.8 + 1.1 * along, (along - 2.0) * 0.4]);
        game.physics.bodies[body].set_angvel(Vector::new(1.0, along, -2.0), true);
    }
    let mut pushes = 0;
    for tick in 0..200 {
        let hero = &mut game.characters[0];
        hero.input = Input::toward([if tick % 50 < 35 { 1.0 } else { 0.0 }, 0.0, 0.0]);
        let mut forgetful = hero.clone();
        forgetful.cache = traceur::Cache::new();
        game.step();
        forgetful.tick(&game.bridge.world(&game.physics), 1.0 / 60.0).unwrap();
        assert_eq!(forgetful.state, game.characters[0].state, "tick {tick}");
        pushes += forgetful.report().impulses().len();
    }
    assert!(pushes > 20, "{pushes}");
}

#[test]
fn a_body_of_two_colliders_is_pushed_as_one_of_the_same_shape() {
    let ends_at = |widths: &[(f32, f32)], mass: f32, from: Vector| {
        let mut game = Game::on_floor(60, 1.5);
        let body = RigidBodyBuilder::dynamic().translation(from).lock_rotations();
        let body = game.physics.bodies.insert(body);
        for &(z, width) in widths {
            let part = block([1.5, 1.0, width], [0.0, 0.0, z]).mass(mass * width / 2.0);
            game.physics.insert_collider(part, Some(body));
        }
        if from.x == 0.0 {
            game.wait(0.6)
        } else {
            game.walk(2.0)
        };
        game.physics.bodies[body].translation()
    };
    let (ahead, overhead) = (Vector::new(1.1, 0.5, 0.0), Vector::Y * 3.0);
    for (mass, from) in [(5.0, ahead), (100.0, ahead), (180.0, ahead), (5.0, overhead)] {
        let one = ends_at(&[(0.0, 2.0)], mass, from);
        let two = ends_at(&[(-0.5, 1.0), (0.5, 1.0)], mass, from);
        assert!(one.distance(two) < 0.05, "{mass} kg from {from}: {one}, {two}");
    }
}
