use std::path::Path;

use traceur_lab::{ReachOptions, reach};
use traceur_level::{LevelOptions, Scene};

use crate::replay;

/// Each file with its start, unless it has its own.
const LEVELS: [(&str, Option<[f64; 3]>); 11] = [
    ("librequake_old-start.map", None),
    ("recast_dungeon.obj", Some([0.4, 10.0, -20.26])),
    ("recast_nav_test.obj", Some([0.19, -2.37, -13.93])),
    ("recast_undulating.obj", Some([5050.22, -0.06, 5044.87])),
    ("ahoy_playground.glb", Some([-0.83, 7.76, 0.89])),
    ("godot_zdm2.glb", Some([-0.15, -3.62, 3.52])),
    ("godot_truck_town/town_model.gltf", Some([31.56, 8.04, -31.27])),
    ("ahoy_playground.map", None),
    ("godotstairs_Stairs.map", Some([0.0, 10.0, 0.0])),
    ("librequake_lqdm2.map", None),
    ("librequake_e0m1.map", None),
];

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn fifty_proofs_replay_on_each_level() {
    let data = std::env::var("TRACEUR_DATA").expect("TRACEUR_DATA names the test data");
    let mut failures = Vec::new();
    for (name, start) in LEVELS {
        let scale = name.starts_with("godotstairs").then_some(1.0 / 16.0);
        let path = Path::new(&data).join("levels").join(name);
        let scene = Scene::open_with(path, &LevelOptions::default().with_scale(scale)).unwrap();
        let mut options = ReachOptions::default();
        // The tests' build is slow, and this takes in thousands of places on most levels.
        (options.from, options.within) = (start.map(Into::into), Some(20.0));
        let reach = reach(&scene, &options).unwrap();
        let places = reach.report().places.len();
        // The smallest starts in a closed room of 10 m by 10 m, whose floor has 400 cells.
        assert!(places > 400, "{name}: {places} places");
        for place in (1..=50).map(|sample| sample * (places - 1) / 50) {
            let replayed = replay(&reach.proof(place).unwrap());
            failures.extend(replayed.err().map(|why| format!("{name}, place {place}: {why}")));
        }
        println!("{name}: {places} places, {} failures so far", failures.len());
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn the_exit_of_a_real_map_is_found_and_its_proof_replays() {
    let data = std::env::var("TRACEUR_DATA").expect("TRACEUR_DATA names the test data");
    let scene = Scene::open(Path::new(&data).join("levels/librequake_e0m1.map")).unwrap();
    let mut options = ReachOptions::default();
    options.stop_at_goal = true;
    let reach = reach(&scene, &options).unwrap();
    let report = reach.report();
    assert!(
        report.passed && report.findings[0].relies_on.contains(&"the gold key".into()),
        "{report}"
    );
    replay(&reach.proof_of_goal().unwrap()).unwrap();
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn a_large_level_has_its_nooks_found_and_none_is_a_trap() {
    let data = std::env::var("TRACEUR_DATA").expect("TRACEUR_DATA names the test data");
    let scene = Scene::open(Path::new(&data).join("levels/godot_zdm2.glb")).unwrap();
    let options = ReachOptions::default().with_from([-0.15, -3.62, 3.52]);
    let report = reach(&scene, &options).unwrap().report();
    assert!(report.places.len() > 27_600 && report.places.iter().all(|it| !it.trapped), "{report}");
}
