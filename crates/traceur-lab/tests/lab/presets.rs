//! Each preset on its own course, under the audit and the law of flow.

use traceur_lab::{Recorders, Route, StationVerdict, tour};
use traceur_level::Scene;

#[test]
fn each_passes_a_course_of_its_own_moves() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../presets");
    for name in ["realistic", "parkour", "platformer"] {
        let mut scene = Scene::open(format!("{folder}/courses/{name}.toml")).unwrap();
        scene.apply_tuning_file(format!("{folder}/{name}.toml")).unwrap();
        let route = Route::open(format!("{folder}/courses/{name}-route.toml")).unwrap();
        for tick_rate in [30.0, 60.0, 144.0] {
            (scene.tick_rate, scene.check_flow) = (tick_rate, true);
            let report = tour(&scene, &route, Recorders::default()).unwrap();
            let none_skipped =
                report.stations.iter().all(|it| it.verdict != StationVerdict::Skipped);
            assert!(report.passed && none_skipped, "{name} at {tick_rate} Hz\n{report}");
        }
    }
}
