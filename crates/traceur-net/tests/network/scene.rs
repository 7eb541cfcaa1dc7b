//! A scene as the level of a match.

use std::sync::Arc;

use traceur::glam::DVec3;
use traceur::{Controller, Event, Input};
use traceur_level::{Geometry, Scene};
use traceur_net::sim::{Simulation, SimulationOptions};
use traceur_net::{Client, Error, JoinRefusal, Level, PlayerId, SceneLevel, Server};

use crate::rig::steady;

const LIFT: &str = "
start = [0, 0, 0]
respawn_below = -5

[[solid]]
shape = 'box'
center = [0, -0.5, 0]
size = [4, 1, 4]
motion = { velocity = [0, 1, 0] }
";

fn level(text: &str) -> SceneLevel {
    SceneLevel::new(&Scene::from_toml(text, ".").unwrap()).unwrap()
}

fn game() -> Simulation {
    Simulation::new(&Controller::default(), SimulationOptions::new(1, steady())).unwrap()
}

#[test]
fn a_platform_carries_its_rider_as_predicted() {
    let (mut game, mut level) = (game(), level(LIFT).with_spawns([[0.0, 0.5, 0.0]]));
    (0..180).for_each(|_| game.tick(&mut level, |_, _| Input::default()).unwrap());
    let height = game.server.state(PlayerId(0)).unwrap().position().y;
    assert!((height - 3.0).abs() < 0.02, "{height}");
    assert_eq!(game.clients[0].stats().corrections, 0);
}

#[test]
fn a_respawn_is_predicted() {
    let (mut game, mut level) = (game(), level(&LIFT.replace("[0, 1, 0]", "[0, 0, 0]")));
    let mut respawns = Vec::new();
    for _ in 0..180 {
        game.tick(&mut level, |_, _| Input::toward(DVec3::X)).unwrap();
        let played = game.server.played().iter();
        let respawned = played.filter(|played| played.events.contains(&Event::Teleported));
        respawns.extend(respawned.map(|played| played.state.position()));
    }
    assert!(respawns.len() == 1 && respawns[0].length() < 0.1, "{respawns:?}");
    assert_eq!(game.clients[0].stats().corrections, 0);
}

#[test]
fn a_client_whose_scene_was_edited_is_refused() {
    let join = |text: &str| {
        let (controller, mut servers, mut own) = (Controller::default(), level(LIFT), level(text));
        let mut server = Server::new(&controller, Default::default())?;
        let mut client = Client::new(&controller, 60.0)?;
        client.update(0.0, &mut own, |_| Input::default())?;
        server.receive(0, &client.outgoing().unwrap(), &servers);
        server.tick(&mut servers)?;
        server.outgoing().for_each(|(_, message)| client.receive(&message));
        client.update(0.0, &mut own, |_| Input::default())
    };
    join(&format!("# The same.\n{LIFT}\n[[character]]\nposition = [0, 0, 0]")).unwrap();
    let edited = join(&LIFT.replace("[4, 1, 4]", "[4, 1, 4.001]"));
    assert!(matches!(edited, Err(Error::Refused(JoinRefusal::Level))), "{edited:?}");
}

#[test]
fn a_mesh_file_counts_by_what_it_holds_and_not_by_where_it_is() {
    let path = format!("{}/fingerprint.obj", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3").unwrap();
    let with = |edit: fn(&mut traceur_level::LevelFile)| {
        let mut scene = Scene::open(&path).unwrap();
        let Geometry::File(file) = &mut scene.solids[0].geometry else { panic!("it is a file") };
        edit(file);
        SceneLevel::new(&scene).unwrap().fingerprint()
    };
    assert_eq!(with(|_| {}), with(|file| file.path = "elsewhere.obj".into()));
    let nudged =
        with(|file| Arc::make_mut(&mut Arc::make_mut(&mut file.model).mesh).vertices[0].y = 1e-3);
    assert_ne!(with(|_| {}), nudged);
}

#[test]
fn a_scene_is_not_played_at_another_pace() {
    let (mut game, mut level) = (game(), level(&format!("tick_rate = 30\n{LIFT}")));
    let client = game.clients[0].update(0.1, &mut level, |_| Input::default());
    for error in [game.server.tick(&mut level).unwrap_err(), client.unwrap_err()] {
        assert_eq!(
            error.to_string(),
            "the level is made for 30 ticks a second, but is played at 60"
        );
    }
    assert_eq!(game.server.last_tick(), 0);
}
