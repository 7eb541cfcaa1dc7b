#[path = "../../examples/stress/round/mod.rs"]
mod round;

use serde_json::Value;
use traceur_lab::{Error, Finding, Recorders, SoakOptions, SoakReport, run, soak};
use traceur_level::Scene;

use crate::{on_floor, scene};

fn traced(scene: &Scene, characters: usize, seconds: f64, seed: u64) -> (SoakReport, String) {
    let mut options = SoakOptions::default();
    (options.characters, options.seconds, options.seed) = (characters, seconds, seed);
    let mut trace = Vec::new();
    let mut recorders = Recorders::default();
    recorders.trace = Some(&mut trace);
    let report = soak(scene, &options, recorders).unwrap();
    (report, String::from_utf8(trace).unwrap())
}

fn lines(trace: &str) -> impl Iterator<Item = Value> {
    trace.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn the_course_is_clean_and_every_move_gets_used() {
    let (report, _) = traced(&Scene::course(), 48, 30.0, 1);
    assert!(report.passed, "{report}");
    assert_eq!(report.character_ticks, 48 * 30 * 60);
    assert!(report.tally.moves().contains_key("climb_1m"), "{report}");
    for event in ["jumped", "landed", "stepped", "teleported"] {
        assert!(report.tally.events().contains_key(event), "{report}");
    }
}

#[test]
fn the_seed_alone_decides_the_play() {
    for level in [Scene::course(), on_floor("")] {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| traced(&level, 70, 1.0, seed).1)
        };
        assert!(on(1, 7) == on(3, 7));
        assert!(on(1, 7) != on(1, 8));
    }
}

#[test]
fn a_fall_off_an_open_edge_is_a_respawn_and_no_fault() {
    let (report, trace) = traced(&scene("[[solid]]\nshape = 'box'\nsize = [3, 1, 3]"), 4, 20.0, 0);
    assert!(report.passed && report.falls.off_edge > 4 && report.falls.through == 0, "{report}");
    assert!(report.falls.off_edge.abs_diff(report.tally.events()["teleported"]) <= 4);
    assert!(lines(&trace).all(|line| line["position"][1].as_f64().unwrap() > -7.0));
    let ticks: Vec<u64> = lines(&trace).map(|line| line["tick"].as_u64().unwrap()).collect();
    assert!(ticks.is_sorted() && ticks.len() == 4 * 20 * 60);
}

#[test]
fn a_giant_ground_plane_does_not_take_every_character() {
    let hut = "[[solid]]\nshape = 'box'\nsize = [4000, 1, 4000]\n[[solid]]\nshape = 'box'\ncenter = [0, 2, 0]\nsize = [4, 3, 4]";
    let (_, trace) = traced(&scene(hut), 200, 0.01, 0);
    let by_hut = |line: &Value| {
        [0, 2].iter().all(|&axis| line["position"][axis].as_f64().unwrap().abs() < 10.0)
    };
    let near = lines(&trace).filter(by_hut).count();
    assert!((40..160).contains(&near), "{near} of 200");
}

#[test]
fn a_level_with_nowhere_to_stand_is_an_error() {
    for level in [
        "version = 1",
        "[[solid]]\nshape = 'mesh'\nvertices = [[0, 0, 0], [1, 0, 0], [0, 9, 0]]\ntriangles = [[0, 1, 2]]",
    ] {
        let result = soak(&scene(level), &SoakOptions::default(), Recorders::default());
        assert!(matches!(result, Err(Error::NowhereToStand)));
    }
}

#[test]
fn every_failure_is_saved_as_a_scene_that_ends_on_the_same_fault() {
    // A character that can neither walk nor jump is wedged wherever it is.
    let paralysed = "\n[tuning]\nwalk.speed = 0\nwalk.sprint_speed = 0\njump.height = 0\njump.air_height = 0\nmoves = []";
    for motion in [
        "",
        "[[solid]]\nshape = 'sphere'\nradius = 1\ncenter = [0, -9, 0]\nmotion.spin = [0, 9, 0]",
    ] {
        let (report, _) = traced(&on_floor(&format!("{motion}{paralysed}")), 4, 20.0, 0);
        assert!(!report.passed && report.failures.len() > 2, "{report}");
        assert_eq!(report.failures.len(), report.faults);
        for failure in &report.failures {
            let saved = scene(&failure.scene.to_toml(".").unwrap());
            let rerun = run(&saved, Recorders::default()).unwrap();
            let last = rerun.characters[0].findings.last().unwrap();
            assert_eq!((last.fault, last.tick), (failure.finding.fault, rerun.ticks));
            assert!(last.position.distance(failure.finding.position) < 0.02);
        }
    }
}

#[test]
fn the_scene_of_every_fault_that_a_soak_has_found_is_clean() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab/faults");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let report = run(&Scene::open(&file).unwrap(), Recorders::default()).unwrap();
        assert!(report.passed, "{}: {report}", file.display());
    }
}

#[test]
fn clutter_and_the_course_are_clean_under_random_conditions() {
    let course = [Scene::course()];
    // Some rounds draw a body that has nowhere to stand.
    let played = (0..20).filter_map(|round| Some((round, round::play(round, &course).unwrap()?)));
    let played = Vec::from_iter(played.take(10));
    assert_eq!(played.len(), 10);
    for (round, report) in played {
        assert!(report.passed, "round {round}: {report}");
    }
}

fn in_company() -> SoakOptions {
    let mut options = SoakOptions::default();
    (options.meet, options.props, options.uneven_ticks) = (true, 6, true);
    (options.characters, options.seconds) = (8, 20.0);
    options
}

#[test]
fn characters_who_meet_among_loose_boxes_at_uneven_ticks_are_clean() {
    let mut traces = [Vec::new(), Vec::new(), Vec::new(), Vec::new()];
    let changes: [fn(&mut SoakOptions); 4] =
        [|_| (), |it| it.meet = false, |it| it.props = 0, |it| it.uneven_ticks = false];
    for (trace, change) in traces.iter_mut().zip(changes) {
        let (mut options, mut recorders) = (in_company(), Recorders::default());
        change(&mut options);
        recorders.trace = Some(trace);
        let pen = scene("[[solid]]\nshape = 'box'\nsize = [8, 1, 8]");
        let report = soak(&pen, &options, recorders).unwrap();
        assert!(report.passed, "{report}");
    }
    assert!(traces[1..].iter().all(|other| *other != traces[0]), "each option changes the play");
}

#[test]
fn a_failure_in_company_is_saved_with_the_others_the_boxes_and_the_tick_lengths() {
    let paralysed = "[tuning]\nwalk.speed = 0\nwalk.sprint_speed = 0\njump.height = 0\njump.air_height = 0\nmoves = []";
    let report = soak(&on_floor(paralysed), &in_company(), Recorders::default()).unwrap();
    assert!(!report.failures.is_empty(), "{report}");
    for failure in &report.failures {
        let saved = scene(&failure.scene.to_toml(".").unwrap());
        let rerun = run(&saved, Recorders::default()).unwrap();
        let mut found = rerun.characters.iter().flat_map(|it| &it.findings);
        let Finding { fault, position, .. } = failure.finding;
        assert!(found.any(|it| it.fault == fault && it.position.distance(position) < 0.02));
    }
}

#[test]
fn bodies_of_other_shapes_are_clean_alone_and_in_a_crowd() {
    let bodies = [
        "shape = 'box'",
        "shape = 'cylinder'",
        "radius = 0.4, length = 2.4",
        "shape = 'box', radius = 0.25, length = 1.6, height = 0.6, crouch_height = 0.5",
    ];
    for (body, seed) in bodies.into_iter().zip(1..) {
        let mut course = Scene::course();
        course.tuning = scene(&format!("tuning.body = {{ {body} }}")).tuning;
        for meet in [false, true] {
            let mut options = SoakOptions::default();
            (options.characters, options.seconds, options.seed) = (25, 12.0, seed);
            (options.meet, options.props) = (meet, 24 * usize::from(meet));
            let report = soak(&course, &options, Recorders::default()).unwrap();
            assert!(report.passed && report.distance > 500.0, "{body}: {report}");
        }
    }
}
