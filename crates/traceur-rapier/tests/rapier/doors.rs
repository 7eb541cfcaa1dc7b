//! Dynamic bodies on hinges.

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Event, Input, MoveId, Reason, Role};

use crate::game::{Game, block};

/// A door a metre wide in a wall at X = 4, hinged on the side of this Z.
fn hang_door(game: &mut Game, side: f32, mass: f32, limits: [f32; 2]) -> ColliderHandle {
    for z in [-5.56, 5.56] {
        game.add(block([0.1, 3.0, 10.0], [4.0, 1.5, z]));
    }
    let frame = game.physics.insert_body(RigidBodyBuilder::fixed().translation(Vector::new(
        4.0,
        1.05,
        0.5 * side,
    )));
    let body =
        RigidBodyBuilder::dynamic().translation(Vector::new(4.0, 1.05, 0.0)).angular_damping(1.0);
    let (door, leaf) =
        game.physics.insert(body, ColliderBuilder::cuboid(0.025, 1.0, 0.5).mass(mass));
    let hinge =
        RevoluteJointBuilder::new(Vector::Y).local_anchor2(Vector::Z * (0.5 * side)).limits(limits);
    game.physics.impulse_joints.insert(frame, door, hinge, true);
    leaf
}

#[test]
fn a_hinged_body_is_walked_through_without_a_stop() {
    for (rate, speed) in
        [30, 60, 144].into_iter().flat_map(|rate| [0.5, 1.5, 4.0, 8.0].map(|speed| (rate, speed)))
    {
        for (side, mass, way) in [(1.0, 5.0, 1.0), (-1.0, 25.0, 1.0), (1.0, 60.0, -1.0)] {
            let mut game = Game::on_floor(rate, speed);
            hang_door(&mut game, side, mass, [-2.0, 2.0]);
            game.characters[0].state.teleport([4.0 - way * (1.0 + 0.3 * speed), 0.0, 0.0]).unwrap();
            let (input, mut slowest) = (Input::toward(DVec3::X * way), f64::INFINITY);
            let mut events = game.play(0.25, input);
            for _ in 0..(3.0 / speed * f64::from(rate)) as u32 {
                let from = game.feet();
                events.extend(game.play(1.0 / rate as f32, input));
                slowest = slowest.min((game.feet() - from).x * way * f64::from(rate));
            }
            let case = format!("{rate} Hz, {speed} m/s, {mass} kg");
            assert!(slowest > 0.9 * speed, "{case}: slowed to {slowest}");
            assert!(
                events.iter().any(|it| matches!(it, Event::MoveStarted { id: MoveId::DOOR, .. })),
                "{case}"
            );
        }
    }
}

#[test]
fn one_that_its_joint_holds_is_a_wall_and_says_why() {
    for locked in [false, true] {
        let mut game = Game::on_floor(60, 4.0);
        let leaf = hang_door(&mut game, 1.0, 25.0, [0.0, 0.0]);
        if locked {
            game.bridge.set_role(&game.physics, leaf, Role::Door { locked }).unwrap();
        }
        let events = game.walk(3.0);
        assert!((game.feet().x - 3.67).abs() < 0.02, "{}", game.feet());
        let wanted = if locked { Reason::Locked } else { Reason::Blocked };
        assert!(events.iter().any(|it| matches!(it, Event::Refused { id: MoveId::DOOR, refusal, .. } if refusal.reason == wanted)), "{events:?}");
    }
}

#[test]
fn it_pushes_nobody_into_a_wall() {
    let mut game = Game::on_floor(60, 8.0);
    hang_door(&mut game, 1.0, 60.0, [-3.0, 3.0]);
    game.add(block([4.0, 3.0, 0.2], [6.1, 1.5, 0.9]));
    game.spawn([4.7, 0.0, 0.4], 4.0);
    game.characters[0].input = Input::toward(DVec3::X);
    for _ in 0..180 {
        game.step();
        let behind = game.characters[1].state.position();
        assert!(behind.z < 0.5 && behind.x > 4.0, "{behind}");
    }
}
