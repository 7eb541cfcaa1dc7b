//! Stairs, a vault, a ledge, a lift and a crate, against what `traceur run` plays.

use std::fmt::Write;

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Character, Controller, Input, Mode};
use traceur_lab::Recorders;
use traceur_level::{Scene, ScriptStep, Span, Stage};
use traceur_rapier::body_id;

use crate::game::{Game, pose_of, shape_of};

/// In metres.
const WITHIN: f64 = 1e-3;

/// Where the lift begins along X, in metres. All before it stands still.
const STILL_PART: f64 = 17.0;

/// The solids that are the lift and the crate.
const LIFT: usize = 4;
const CRATE: usize = 6;

fn scene(speed: f64, rate: u32) -> Scene {
    let mut text = format!("tick_rate = {rate}\n[tuning]\nwalk.speed = {speed}\n");
    text += "moves = [\"vault\", \"mantle\", \"hang\"]\n";
    for (center, size, rest) in [
        ([20.0, -0.5, 0.0], [80.0, 1.0, 20.0], "shape = \"box\""),
        ([2.8, 0.45, 0.0], [3.0, 0.9, 4.0], "shape = \"stairs\"\nsteps = 5"),
        ([9.3, 0.4, 0.0], [0.4, 0.8, 4.0], "shape = \"box\""),
        ([15.1, 1.4, 0.0], [3.8, 2.8, 4.0], "shape = \"box\""),
        ([19.0, 2.7, 0.0], [4.0, 0.2, 4.0], "shape = \"box\""),
        ([31.0, 2.4, 0.0], [20.0, 4.8, 8.0], "shape = \"box\""),
        ([23.0, 5.3, 0.0], [1.5, 1.0, 1.5], "shape = \"box\"\nmass = 30"),
    ] {
        writeln!(text, "[[solid]]\ncenter = {center:?}\nsize = {size:?}\n{rest}").unwrap();
    }
    Scene::from_toml(&text, ".").unwrap()
}

/// Builds the scene in Rapier, and gives its lift and crate.
fn build(scene: &Scene, rate: u32) -> (Game, [(RigidBodyHandle, ColliderHandle); 2]) {
    let (mut game, mut special) = (Game::new(rate), Vec::new());
    for piece in Stage::new(scene).unwrap().pieces() {
        let collider = ColliderBuilder::new(shape_of(&piece.shape));
        let (body, collider) = match piece.solid {
            Some(LIFT) => (RigidBodyBuilder::kinematic_velocity_based(), collider),
            Some(CRATE) => (RigidBodyBuilder::dynamic(), collider.mass(30.0)),
            _ => (RigidBodyBuilder::fixed(), collider),
        };
        let handles = game.physics.insert(body.pose(pose_of(&piece.body.pose)), collider);
        special.extend(matches!(piece.solid, Some(LIFT | CRATE)).then_some(handles));
    }
    game.characters.push(Character::new(&Controller::new(scene.tuning).unwrap(), DVec3::ZERO));
    game.bridge.add_capsule(&mut game.physics, &game.characters[0]);
    (game, special.try_into().unwrap())
}

/// Walks on, jumps at the wall and the ledge, and waits for the lift.
fn steer(hero: &Character, lift_is_up: bool) -> Input {
    let (at, ahead) = (hero.state.position(), Input::toward([1.0, 0.0, 0.02]));
    let is_at_a_face = [9.1, 13.2].iter().any(|face| (face - 0.7..*face).contains(&at.x));
    match hero.state.mode() {
        Mode::Ground if at.x > 18.0 && !lift_is_up => Input::default(),
        Mode::Ground if is_at_a_face && at.y < 0.1 => ahead.holding(traceur::Button::Jump),
        Mode::Air if is_at_a_face && hero.state.velocity().y > 0.0 => {
            ahead.holding(traceur::Button::Jump)
        }
        _ => ahead,
    }
}

/// The path that `traceur run` traces for these inputs.
fn traced(mut scene: Scene, inputs: &[Input]) -> Vec<DVec3> {
    let mut character = traceur_level::ScriptedCharacter::new(DVec3::ZERO);
    character.script.extend(inputs.iter().map(|input| {
        let mut step = ScriptStep::new(Span::Ticks(1));
        (step.movement, step.hold) = (input.movement, input.buttons);
        step
    }));
    scene.characters.push(character);
    let (mut trace, mut recorders) = (Vec::new(), Recorders::default());
    recorders.trace = Some(&mut trace);
    traceur_lab::run(&scene, recorders).unwrap();
    let lines = serde_json::Deserializer::from_slice(&trace).into_iter::<serde_json::Value>();
    let position = |line: serde_json::Value| {
        DVec3::from_array([0, 1, 2].map(|axis| line["position"][axis].as_f64().unwrap()))
    };
    lines.map(|line| position(line.unwrap())).collect()
}

/// Plays the whole course, and gives how far its still part was from the trace.
fn play(speed: f64, rate: u32) -> f64 {
    let (scene, case) = (scene(speed, rate), format!("{speed} m/s, {rate} Hz"));
    let (mut game, [(lift, deck), (load, _)]) = build(&scene, rate);
    let (mut inputs, mut path, mut modes) = (Vec::new(), Vec::new(), Vec::new());
    let mut ticks_left = (f64::from(rate) * (26.0 / speed + 12.0)) as u32;
    while game.physics.bodies[load].translation().x < 24.0 {
        ticks_left = ticks_left.checked_sub(1).unwrap_or_else(|| panic!("{case}: {}", game.feet()));
        let (hero, lift) = (&mut game.characters[0], &mut game.physics.bodies[lift]);
        let is_up = lift.translation().y >= 4.7;
        let is_aboard = hero.state.base() == Some(body_id(deck)) && hero.state.position().x > 18.0;
        lift.set_linvel(if is_aboard && !is_up { Vector::Y * 2.0 } else { Vector::ZERO }, true);
        hero.input = steer(hero, is_up);
        game.step();
        if game.feet().x < STILL_PART {
            inputs.push(game.characters[0].input);
            path.push(game.feet());
            modes.push(game.characters[0].state.mode());
        }
    }
    assert!(game.feet().y > 4.8, "{case}: it pushes the crate on the roof");
    assert!(path.iter().any(|at| at.x < 4.3 && (at.y - 0.9).abs() < 0.01), "{case}: the stairs");
    assert!(modes.contains(&Mode::Vault) && modes.contains(&Mode::Hang), "{case}");
    let wanted = traced(scene, &inputs);
    assert_eq!(wanted.len(), path.len());
    let mut worst = 0.0;
    for (tick, (at, wanted)) in (1..).zip(path.iter().zip(wanted)) {
        assert!(at.distance(wanted) <= WITHIN, "{case}, tick {tick}: {at}, not {wanted}");
        worst = at.distance(wanted).max(worst);
    }
    worst
}

#[test]
fn the_course_is_run_and_its_still_part_matches_the_scene_runner() {
    for rate in [20, 30, 60, 144] {
        let worst = [0.5, 1.5, 4.0, 7.0].map(|speed| play(speed, rate) * 1e3);
        println!("{rate} Hz: {worst:.5?} mm");
    }
}
