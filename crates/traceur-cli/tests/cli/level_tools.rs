use crate::Folder;

const BARE: &str = "moves = []\njump.air_jumps = 0\n";
const ISLANDS: &str = "
tuning = { moves = [], jump.air_jumps = 0 }
solid = [
  { shape = 'mesh', file = 'floor.obj', scale = 0.2 },
  { shape = 'box', center = [-9, -0.5, 0], size = [4, 1, 4] },
  { shape = 'box', center = [30, -0.5, 0], size = [4, 1, 4] },
]
station = [{ name = 'home', position = [0, 0, 0] }, { name = 'isle', position = [-9, 0, 0] }]
";

#[test]
fn a_saved_ladder_catches_a_changed_dial() {
    let folder = Folder::new();
    folder.write("bare.toml", BARE);
    let saved = folder.traceur("ladder --tuning bare.toml --json --chart ladder.svg", 0);
    assert_eq!(saved.json()[0][0]["combo"], "jump");
    assert!(folder.read("ladder.svg").starts_with(b"<svg"));
    folder.write("saved.json", &saved.out);
    folder.traceur("ladder --tuning bare.toml --check saved.json", 0);
    folder.write("bare.toml", &format!("{BARE}walk.sprint_speed = 6.9"));
    let moved = folder.traceur("ladder --tuning bare.toml --check saved.json", 1).err;
    assert!(
        moved.contains("moved: sprint_jump: gap was") && !moved.contains("moved: jump"),
        "{moved}"
    );
    assert!(folder.traceur("ladder --check bare.toml", 2).err.contains("saved ladder"));
}

#[test]
fn reach_writes_a_proof_that_runs_and_reports_that_can_be_renewed() {
    let folder = Folder::new();
    folder.write("islands.toml", ISLANDS);
    for _ in 0..2 {
        folder.traceur(
            "reach islands.toml --from -1,0,0 --to -9,0,1 --out out --proof out/way.toml",
            0,
        );
    }
    let end = &folder.traceur("run out/way.toml --json", 0).json()[0];
    assert!((end["position"][0].as_f64().unwrap() + 9.0).abs() < 0.5 && end["mode"] == "ground");
    assert!(folder.read("out/reach-overlay.glb").starts_with(b"glTF"));

    let missed =
        folder.traceur("reach islands.toml --from 0,0,0 --to 30,0,0 --proof no.toml --json", 1);
    assert_eq!(missed.json()[0]["findings"][0]["kind"], "goal_missed");
    assert!(!folder.names().contains(&"no.toml".to_owned()));
    folder.traceur("pilot islands.toml", 0);
}

#[test]
fn reach_names_bad_input_and_loses_nothing() {
    let folder = Folder::new();
    let walk = folder.read("walk.toml");
    for (arguments, cause) in [
        ("", "no start"),
        ("--from 1,2", "three numbers"),
        ("--from 0,nan,0", "three numbers"),
        ("--from 99,0,0", "finds no floor"),
        ("--from 0,0,0 --within -1", "`within` is -1, but must be"),
        ("--from 0,0,0 --proof way.toml", "--to"),
        ("--from 0,0,0 --to 1,0,0 --proof walk.toml", "not a proof"),
    ] {
        let error = folder.traceur(&format!("reach floor.obj {arguments}"), 2).err;
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(folder.read("walk.toml"), walk);
}

#[test]
fn a_trespass_that_has_been_closed_loses_its_proof() {
    let folder = Folder::new();
    let zone = "{ name = 'forbidden', shape = 'box', sensor = true, center = [X, 1, 0], size = [1, 2, 1] },";
    for (x, code) in [("2", 1), ("30", 0)] {
        let solids = format!("solid = [{}", zone.replace('X', x));
        folder.write("islands.toml", &ISLANDS.replace("solid = [", &solids));
        folder.traceur("reach islands.toml --from 0,0,0 --out .", code);
        assert_eq!(folder.names().contains(&"trespass-1.toml".to_owned()), code == 1);
    }
}
