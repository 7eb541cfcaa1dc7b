//! Scenes in which a flaw once stopped a hold or a wall run, or a catch was a jolt.

use traceur_lab::{Recorders, run};
use traceur_level::Scene;

#[test]
fn each_meets_its_expectations_at_every_rate() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab/holds");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        for tick_rate in [30.0, 60.0, 144.0, 240.0] {
            let mut scene = Scene::open(&file).unwrap();
            (scene.tick_rate, scene.check_flow) = (tick_rate, true);
            let report = run(&scene, Recorders::default()).unwrap();
            assert!(report.passed, "{} at {tick_rate} Hz: {report}", file.display());
        }
    }
}
