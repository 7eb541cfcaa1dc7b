use serde_json::json;

use crate::{Folder, WALK};

const PNG: &[u8] = b"\x89PNG";

#[test]
fn with_no_command_it_tours_the_course_and_draws_it() {
    let folder = Folder::new();
    let out = folder.traceur("", 0).out;
    for word in ["stairs", "vault", "climb_1m", "climb_2m", "conveyor", "traceur-run.png"] {
        assert!(out.contains(word), "{out}");
    }
    assert!(folder.read("traceur-run.png").starts_with(PNG));
}

#[test]
fn a_tour_that_fails_a_station_exits_1() {
    let folder = Folder::new();
    folder.write("plain.toml", "moves = []\njump = { height = 0, air_jumps = 0 }");
    let report = &folder.traceur("--tuning plain.toml --json", 1).json()[0];
    assert_eq!(report["passed"], false);
    assert_eq!(report["stations"][0]["problems"], json!([]));
}

#[test]
fn run_prints_the_last_trace_line_of_each_character_of_each_scene() {
    let folder = Folder::new();
    folder.write("pair.toml", &format!("{WALK}[[character]]\nposition = [0, 0, 3]"));
    let outcome = folder.traceur("run walk.toml pair.toml --json --trace out.jsonl", 0);
    let trace = String::from_utf8(folder.read("out.jsonl")).unwrap();
    let trace: Vec<&str> = trace.lines().collect();
    assert_eq!(trace.len(), 180);
    assert_eq!(outcome.out.lines().collect::<Vec<_>>(), [trace[59], trace[178], trace[179]]);
    let last = &outcome.json()[2];
    assert_eq!(
        [&last["tick"], &last["character"], &last["height"], &last["mode"]],
        [&json!(60), &json!(1), &json!(1.8), &json!("ground")]
    );
}

#[test]
fn an_unmet_expectation_exits_1_and_still_gets_its_picture() {
    let folder = Folder::new();
    folder.write("wrong.toml", &WALK.replace("'ground'", "'air'"));
    assert!(
        folder.traceur("run wrong.toml walk.toml", 1).out.contains("expected to end in mode air")
    );
    let outcome = folder.traceur("run wrong.toml --json --picture wrong.png", 1);
    assert!(outcome.json().len() == 1 && outcome.err.contains("expected to end in mode air"));
    assert!(folder.read("wrong.png").starts_with(PNG));
}

#[test]
fn a_tuning_file_changes_the_run() {
    let folder = Folder::new();
    folder.write("slow.toml", "walk.speed = 1.5");
    let speed = folder.traceur("run walk.toml --tuning slow.toml --json", 0).json()[0]["velocity"]
        [0]
    .as_f64();
    assert!((speed.unwrap() - 1.5).abs() < 1e-3);
}

#[test]
fn inspect_applies_scale_and_up() {
    let folder = Folder::new();
    let report = &folder.traceur("inspect floor.obj --json --scale 0.5 --up z", 0).json()[0];
    assert_eq!((&report["triangles"], &report["brushes"]), (&json!(2), &json!(0)));
    assert_eq!(report["bounds"], json!([[-10.0, -5.0, 0.0], [10.0, 5.0, 0.0]]));
    assert!(folder.traceur("inspect floor.obj --scale 100", 0).out.contains("--scale"));
    assert!(folder.traceur("inspect", 0).out.contains("turntable"));
}

#[test]
fn a_clean_soak_writes_only_its_trace() {
    let folder = Folder::new();
    let arguments =
        "soak floor.obj --characters 3 --seconds 2 --seed 5 --tick-rate 30 --json --trace t.jsonl";
    let report = &folder.traceur(arguments, 0).json()[0];
    assert_eq!((&report["character_ticks"], &report["faults"]), (&json!(180), &json!(0)));
    assert_eq!(folder.read("t.jsonl").iter().filter(|&&byte| byte == b'\n').count(), 180);
    assert_eq!(folder.names(), ["floor.obj", "t.jsonl", "walk.toml"]);
}

#[test]
fn run_reproduces_the_failure_that_a_soak_saves() {
    let folder = Folder::new();
    folder.write(
        "stiff.toml",
        "walk = { speed = 0, sprint_speed = 0 }\njump = { height = 0, air_height = 0 }",
    );
    let arguments =
        "soak floor.obj --scale 2 --characters 1 --seconds 8 --tuning stiff.toml --json";
    let failure = &folder.traceur(arguments, 1).json()[0]["failures"][0];
    assert_eq!(failure["fault"]["kind"], "wedged");
    let rerun = folder.traceur(&format!("run {}", failure["scene"].as_str().unwrap()), 1);
    assert!(rerun.out.contains("wedged: no input"), "{}", rerun.out);
}
