//! The same scenes, played by `traceur run` and by Bevy.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur::{self, Controller, State};
use bevy_traceur::{Character, CharacterInput, ExactBody, PersistentId, TraceurSystems, to_bevy};
use serde_json::{Value, json};
use traceur_lab::Recorders;
use traceur_level::{Scene, Stage};

use crate::props::{Kit, transform};

/// How far a path through `f32` transforms may be from that of `traceur run`, in metres.
const F32_PATH: f64 = 1e-3;

/// Each with the events that show that it did what it is for.
const SCENES: [(&str, &[&str]); 4] = [
    (include_str!("scenes/parkour.toml"), &["stepped", "vault", "climb_2m", "slide"]),
    (include_str!("scenes/platforms.toml"), &["jumped", "knocked", "teleported"]),
    (include_str!("scenes/volumes.toml"), &["sensor_left", "ladder", "swim"]),
    (include_str!("scenes/crowd.toml"), &["stepped"]),
];

#[derive(Resource)]
struct Play {
    scene: Scene,
    stage: Stage,
    bodies: Vec<Entity>,
    characters: Vec<Entity>,
    trace: Vec<Value>,
}

fn move_bodies(
    mut play: ResMut<Play>,
    mut bodies: Query<(
        &mut Transform,
        Option<&mut ExactBody>,
        Option<(&mut LinearVelocity, &mut AngularVelocity)>,
    )>,
) {
    let (tick, rate) = (play.stage.last_tick() + 1, play.scene.tick_rate as f32);
    play.stage.set_tick(tick).unwrap();
    for (piece, &entity) in play.stage.pieces().iter().zip(&play.bodies) {
        let to = transform(&piece.body.pose);
        match bodies.get_mut(entity).unwrap() {
            (_, Some(mut exact), _) => exact.0 = piece.body,
            _ if !piece.body.moved() => {}
            (from, _, Some((mut linear, mut angular))) => {
                linear.0 = (to.translation - from.translation) * rate;
                angular.0 = (to.rotation * from.rotation.inverse()).to_scaled_axis() * rate;
            }
            (mut from, ..) => *from = to,
        }
    }
}

fn give_cues(play: Res<Play>, mut characters: Query<(&mut Character, &mut CharacterInput)>) {
    for (script, &entity) in play.scene.characters.iter().zip(&play.characters) {
        let (mut character, mut input) = characters.get_mut(entity).unwrap();
        let steps = script.timed_steps(play.scene.tick_rate);
        let mut cues = steps.flat_map(|(step, ticks)| (0..ticks).map(move |tick| (step, tick)));
        let cue = cues.nth(play.stage.last_tick() as usize - 1);
        input.movement = cue.map_or(Vec3::ZERO, |(step, _)| to_bevy(step.movement));
        for &button in traceur::Button::BUILT_IN {
            input.set(button, cue.is_some_and(|(step, _)| step.hold.contains(button)));
        }
        if let Some((step, 0)) = cue {
            step.teleport.inspect(|&at| character.state.teleport(at).unwrap());
            step.knockback.inspect(|&by| character.state.knock_back(by).unwrap());
        }
    }
}

fn record(mut play: ResMut<Play>, characters: Query<&Character>) {
    for (index, entity) in play.characters.clone().into_iter().enumerate() {
        let character = characters.get(entity).unwrap();
        let state = &character.state;
        let line = json!({
            "tick": play.stage.last_tick(), "character": index, "events": character.report().events(),
            "position": state.position(), "velocity": state.velocity(), "height": state.height(),
            "mode": state.mode(), "up": state.up(), "facing": state.facing(),
        });
        play.trace.push(line);
    }
}

fn in_bevy(scene: &Scene, kit: Kit, frame_rate: f64) -> Vec<Value> {
    let (mut game, stage) = (kit.game(), Stage::new(scene).unwrap());
    game.set_rates(scene.tick_rate, frame_rate);
    let bodies = stage.pieces().iter().map(|piece| {
        let moves = piece.solid.is_some_and(|solid| scene.solids[solid].motion.is_some());
        let entity = kit.spawn(&mut game, &piece.shape, &piece.body, moves);
        game.edit(entity).insert(PersistentId(piece.id.0 as u32)).id()
    });
    let bodies = bodies.collect();
    // The level is in place a tick before anything moves.
    game.set_rates(scene.tick_rate, scene.tick_rate);
    game.frames(1);
    game.set_rates(scene.tick_rate, frame_rate);

    let controller = Controller::new(scene.tuning).unwrap();
    let characters = scene.characters.iter().map(|character| {
        game.spawn(Character::from_state(&controller, State::new(character.position)))
    });
    let characters = characters.collect();
    game.insert_resource(Play { scene: scene.clone(), stage, bodies, characters, trace: vec![] })
        .add_systems(FixedUpdate, (move_bodies, give_cues).chain())
        .add_systems(FixedPostUpdate, record.after(TraceurSystems::Tick));
    let lines = scene.ticks() as usize * scene.characters.len();
    while game.world().resource::<Play>().trace.len() < lines {
        game.update();
    }
    assert_eq!(game.faults(), []);
    game.world().resource::<Play>().trace[..lines].to_vec()
}

fn in_the_lab(scene: &Scene, shows: &[&str]) -> Vec<Value> {
    let (mut text, mut recorders) = (Vec::new(), Recorders::default());
    recorders.trace = Some(&mut text);
    traceur_lab::run(scene, recorders).unwrap();
    let text = String::from_utf8(text).unwrap();
    for word in shows {
        assert!(text.contains(&format!("\"{word}\"")), "no {word} at {} Hz", scene.tick_rate);
    }
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Calls `compare` with both traces of each scene, at each pair of tick and frame rates.
fn play_all(kit: Kit, rates: &[(f64, f64)], mut compare: impl FnMut(&Value, &Value, &str)) {
    for (number, (text, shows)) in SCENES.into_iter().enumerate() {
        for &(tick_rate, frame_rate) in rates {
            let mut scene = Scene::from_toml(text, ".").unwrap();
            scene.tick_rate = tick_rate;
            let (wanted, found) = (in_the_lab(&scene, shows), in_bevy(&scene, kit, frame_rate));
            assert_eq!(wanted.len(), found.len());
            let context = format!("{kit:?}, scene {number}, {tick_rate} Hz, {frame_rate} frames");
            wanted.iter().zip(&found).for_each(|(wanted, found)| compare(wanted, found, &context));
        }
    }
}

/// The mode and the events, without their measurements.
fn story(line: &Value) -> Value {
    let mut events = line["events"].clone();
    for event in events.as_array_mut().unwrap() {
        event.as_object_mut().unwrap().retain(|_, value| !value.is_f64());
    }
    json!([line["tick"], line["mode"], events])
}

fn assert_follows(kit: Kit, rates: &[(f64, f64)]) {
    let mut worst = (0.0, String::new());
    play_all(kit, rates, |wanted, found, context| {
        assert_eq!(story(wanted), story(found), "{context}");
        let at = |line: &Value| serde_json::from_value::<DVec3>(line["position"].clone()).unwrap();
        let gap = at(wanted).distance(at(found));
        if gap > worst.0 {
            worst = (gap, format!("{context}, tick {}", wanted["tick"]));
        }
    });
    println!("furthest from `traceur run`: {:.4} mm ({})", worst.0 * 1e3, worst.1);
    assert!(worst.0 <= F32_PATH, "{worst:?}");
}

#[test]
fn exact_bodies_give_the_same_bits() {
    play_all(Kit::Exact, &[(30.0, 75.0), (60.0, 24.0)], |wanted, found, context| {
        assert_eq!(wanted, found, "{context}");
    });
}

#[test]
fn meshes_give_the_same_trace() {
    assert_follows(Kit::Meshes, &[(30.0, 75.0), (64.0, 60.0), (144.0, 24.0)]);
}

#[test]
fn avian_gives_the_same_trace() {
    assert_follows(Kit::Avian, &[(30.0, 45.0), (64.0, 24.0)]);
}
