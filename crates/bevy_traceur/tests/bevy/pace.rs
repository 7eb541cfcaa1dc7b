//! Pushes while Avian's clock is slow, fast or stopped, or a body sleeps.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::game::{Game, assert_near};

/// The speed of a shove, in m/s: half of the default walk.
const WALK: f32 = 2.0;

fn clock(game: &mut Game) -> Mut<'_, Time<Physics>> {
    game.world_mut().resource_mut()
}

/// An 8 t raft that hovers, with a character on it.
fn loaded_raft(game: &mut Game) -> Entity {
    game.insert_resource(Gravity(Vec3::NEG_Y * 2.0));
    game.hero([0.0; 3]);
    let shape = (Collider::cuboid(2.0, 1.0, 2.0), Transform::from_xyz(0.0, -0.5, 0.0));
    game.spawn((RigidBody::Dynamic, shape, Mass(8000.0), GravityScale(0.0)))
}

#[test]
fn weight_is_the_same_force_at_any_pace() {
    for pace in [0.1, 0.5, 1.0, 3.0] {
        let mut game = Game::with_avian();
        clock(&mut game).set_relative_speed(pace);
        let raft = loaded_raft(&mut game);
        game.frames(60);
        // 80 kg at 2 m/s² on 8 t, for each second of physics. The character sinks with the raft, and
        // what speeds it up does not press on it.
        let sinking = 160.0 / (8000.0 + 80.0 * pace * pace);
        assert_near(game.get::<LinearVelocity>(raft).y / pace, -sinking, 0.001);
    }
}

#[test]
fn weight_does_not_add_up_while_physics_is_stopped() {
    let stops: [fn(&mut Time<Physics>); 2] = [|it| it.pause(), |it| it.set_relative_speed(0.0)];
    for stop in stops {
        let mut game = Game::with_avian();
        let raft = loaded_raft(&mut game);
        game.frames(5);
        let before = game.get::<LinearVelocity>(raft).y;
        stop(&mut clock(&mut game));
        game.frames(60);
        assert_near(game.get::<LinearVelocity>(raft).y, before, 1e-6);
        clock(&mut game).unpause();
        clock(&mut game).set_relative_speed(1.0);
        game.frames(30);
        assert_near(game.get::<LinearVelocity>(raft).y, before - 0.01, 0.001);
    }
}

/// Walks into a crate on a floor, whose pace is set once it is asleep. Gives how far it goes, and the
/// most that it is seen to cover in a second.
fn shove(mass: f32, friction: f32, pace: f32) -> (f32, f32) {
    let mut game = Game::with_avian();
    game.insert_resource(DefaultFriction(Friction::new(friction)));
    game.spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
    let shape = (Collider::cuboid(1.4, 1.0, 1.4), Transform::from_xyz(1.1, 0.5, 0.0));
    let crate_ = game.spawn((RigidBody::Dynamic, shape, ColliderDensity(mass / (1.4 * 1.4))));
    // Rocking would add a speed of its own.
    game.edit(crate_).insert(LockedAxes::ROTATION_LOCKED);
    let hero = game.hero([0.0; 3]);
    game.frames(60);
    assert!(game.world().entity(crate_).contains::<Sleeping>());
    clock(&mut game).set_relative_speed(pace);
    game.input(hero).movement = Vec3::X * 0.5;
    let mut fastest = 0.0f32;
    for _ in 0..90 {
        game.frames(1);
        fastest = fastest.max(game.get::<LinearVelocity>(crate_).x * pace);
    }
    (game.get::<Position>(crate_).x - 1.1, fastest)
}

#[test]
fn slow_physics_makes_a_character_no_stronger() {
    // Friction holds 300 kg with 1,470 N, against a strength of 600 N.
    let (moved, _) = shove(300.0, 0.5, 0.2);
    assert!(moved < 0.01, "{moved} m");
}

#[test]
fn a_sleeping_crate_is_not_pushed_twice_before_it_moves() {
    assert_near(shove(2.0, 0.0, 1.0).1, WALK, 0.1);
}

#[test]
fn in_fast_physics_a_crate_is_pushed_along_and_not_shot_ahead() {
    for (mass, pace) in [(2.0, 2.0), (20.0, 2.0), (2.0, 3.0), (60.0, 3.0)] {
        // With no friction, which takes more off in a longer step.
        let (moved, fastest) = shove(mass, 0.0, pace);
        assert!(
            moved > 2.5 && (fastest - WALK).abs() < 0.1,
            "{mass} kg at {pace}: {moved} m, {fastest} m/s"
        );
    }
}
