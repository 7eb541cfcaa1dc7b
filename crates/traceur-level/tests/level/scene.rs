use glam::DVec3;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;
use traceur::{Button, Gravity, MoveId, MoveSet, Role, State, Tuning};
use traceur_level::{
    LevelOptions, Scene, ScriptStep, ScriptedCharacter, Span, tuning_from_toml, tuning_to_toml,
};

use crate::{assert_near, assert_refused, scene, survives_damage, write};

pub(crate) const EVERYTHING: &str = include_str!("everything.toml");

#[test]
fn reads_every_key() {
    let scene = scene(EVERYTHING).unwrap();
    assert_eq!(scene.gravity, Gravity::Toward { point: DVec3::Y * -50.0, strength: 9.0 });
    assert_eq!((scene.tuning.walk.speed, scene.tuning.jump.air_jumps), (5.0, 2));
    assert_eq!(scene.tuning.moves, MoveSet::from([MoveId::VAULT]));
    assert_eq!((scene.solids[0].layers, scene.solids[0].mass), (Some(5), Some(1000.0)));
    let character = &scene.characters[0];
    assert_eq!(character.script[0].hold.iter().collect::<Vec<_>>(), [Button::Jump, Button::Sprint]);
    assert_eq!(character.expect.events[1].move_name.as_deref(), Some("climb_1m"));
    assert_eq!(scene.ticks(), 363);
}

#[test]
fn every_misspelt_key_is_refused_with_its_line_and_the_right_name() {
    let mut tried = 0;
    for (end, _) in EVERYTHING.match_indices(" = ") {
        let (before, after) = EVERYTHING.split_at(end);
        let key = before.rsplit([' ', '\n']).next().unwrap();
        let error = scene(&format!("{before}x{after}")).unwrap_err();
        assert_eq!(error.line(), Some(before.lines().count()), "{error}");
        let suggestion = error.message().split("did you mean").nth(1).unwrap();
        assert!(suggestion.contains(key), "{key}: {error}");
        tried += 1;
    }
    assert!(tried > 80);
}

#[test]
fn wrong_values_name_the_line_and_what_is_valid() {
    for (from, to, words) in [
        ("\"sphere\"", "\"shpere\"", "did you mean `sphere`"),
        ("\"sprint\"", "\"Sprint\"", "did you mean `sprint`"),
        ("[\"mantle\"]", "[\"mantel\"]", "did you mean `mantle`"),
        ("moves = [\"vault\"]", "moves = [\"valut\"]", "did you mean `vault`"),
        ("\"ground\"", "\"grounded\"", "did you mean `ground`"),
        ("\"jumped\"", "\"jump\"", "did you mean `jumped`"),
        ("\"climb_1m\"", "\"climb1m\"", "did you mean `climb_1m`"),
        ("\"too_tall\"", "\"too tall\"", "did you mean `too_tall`"),
        ("\"push\"", "\"pushes\"", "did you mean `push`"),
        ("\"traversed\"", "\"landed\"", "a `landed` event has no `move`"),
        ("[[water]]", "[[waters]]", "did you mean `water`"),
        ("[[rope]]", "[rope]", "write [[rope]]"),
        ("walk.speed", "wlak.speed", "did you mean `walk.speed`"),
        ("walk.speed", "sprint_speed", "did you mean `walk.sprint_speed`"),
        ("radius = 1\n", "size = 1\n", "a sphere has no `size`; did you mean `radius`"),
        ("radius = 1\n", "radius = -1\n", "`radius` is -1, but must be a number between 0.000001"),
        ("[8, 2, 8]", "[8, 2]", "a list of 3 numbers"),
        ("[8, 2, 8]", "[8, nan, 8]", "`size` is nan"),
        ("speed = 5", "speed = inf", "`walk.speed` is inf, but must be a number between 0 and"),
        ("speed = 5", "speed = \"5\"", "`walk.speed` is \"5\""),
        ("2.0 }", "2.5 }", "a whole number"),
        ("walk.speed = 5", "body.radius = 2", "body.height"),
        ("rate = 120", "rate = 0", "`tick_rate` is 0"),
        ("rate = 120", "rate =\u{a0}120", "U+00A0"),
        ("rate = 120", "rate = ", "not valid TOML"),
        ("[[0, 1, 2]]", "[[0, 1, 3]]", "between 0 and 2"),
        ("[0, 0, 1]]", "[1, 1, 0]]", "one plane"),
        ("[0, 0.5, 0]]", "[0, 0.5]]", "the first has 3"),
        ("ticks = 3", "ticks = 3, seconds = 1", "not both"),
        ("ticks = 3, ", "", "needs `seconds` or `ticks`"),
        ("remove_at = 3", "remove_at = 1", "later than"),
        ("version = 1", "version = 2\nnovelty = 1", "newer than"),
    ] {
        let line = EVERYTHING[..=EVERYTHING.find(from).unwrap()].lines().count();
        assert_refused(
            scene(&EVERYTHING.replacen(from, to, 1)),
            &[&format!("line {line}:"), words],
        );
    }
    survives_damage("a.toml", EVERYTHING.as_bytes());
}

#[test]
fn every_kind_of_event_in_the_reference_can_be_expected() {
    let reference = include_str!("../../../../docs/scenes.md");
    let rows = reference.split("| Kind | Can be matched on |").nth(1).unwrap().lines().skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let kinds: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert_eq!(kinds.len(), 19);
    scene(&format!("[[character]]\nposition = [0, 0, 0]\nexpect.never = {kinds:?}")).unwrap();
}

#[test]
fn reads_files_as_people_save_them() {
    let text = format!("\u{feff}{}", EVERYTHING.replace(" = ", "\t=\t").replace('\n', "\r\n"));
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "ma scène.TOML", [text.as_bytes(), b"# caf\xe9"].concat());
    assert_eq!(Scene::open(path), scene(EVERYTHING));
    assert_eq!(scene(&text.replace("\r\n", "\r")), scene(EVERYTHING));
}

#[test]
fn a_tuning_file_sets_only_the_dials_it_names() {
    let folder = TempDir::new().unwrap();
    let mut scene = scene(EVERYTHING).unwrap();
    let mut wanted = scene.tuning;
    wanted.walk.max_slope = 30.0;
    let good = write(&folder, "t.toml", "version = 1\n[walk]\nmax_slope = 30");
    scene.apply_tuning_file(good).unwrap();
    let bad = write(&folder, "t.toml", "walk.speed = 1\nstep.max_hieght = 1");
    assert_refused(scene.apply_tuning_file(bad), &["t.toml: line 2", "`step.max_height`"]);
    assert_refused(scene.apply_tuning_file(write(&folder, "t.toml", "\n")), &["is empty"]);
    assert_eq!(scene.tuning, wanted);
}

#[test]
fn every_dial_can_be_set_and_is_held_to_its_range() {
    for dial in Tuning::default().dials() {
        let read = |value: String| scene(&format!("[tuning]\n{} = {value}", dial.name));
        let written =
            dial.choice(dial.value).map_or(dial.value.to_string(), |name| format!("'{name}'"));
        let same = read(written).or_else(|_| read((dial.value == 1.0).to_string()));
        assert_eq!(same.unwrap().tuning, Tuning::default(), "{}", dial.name);
        assert_refused(read((dial.max + 1.0).to_string()), &["line 2", dial.name]);
    }
}

#[test]
fn a_written_scene_reads_back_as_the_same_bits() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let mut number = || (random.random::<f64>() - 0.5) / 10_f64.powi(random.random_range(0..300));
    let mut original = scene(EVERYTHING).unwrap();
    original.tuning.walk.speed = 0.1 + 0.2;
    original.solids[0].tag = u64::MAX;
    original.solids[0].name = Some("'\"\"\"\\\n[[solid]]\r\u{1b}é".into());
    original.characters.push(original.characters[0].clone());
    let mut character = ScriptedCharacter::new(DVec3::splat(6e6 + 1.0 / 3.0));
    character.velocity = DVec3::new(-0.0, 0.0, 0.0);
    for _ in 0..500 {
        let mut step = ScriptStep::new(Span::Ticks(1));
        step.movement = DVec3::new(number(), number(), number());
        character.script.push(step);
    }
    original.characters.push(character);
    for original in [original, Scene::course(), Scene::default()] {
        let copy = scene(&original.to_toml(".").unwrap()).unwrap();
        assert_eq!(format!("{copy:?}"), format!("{original:?}"));
    }
}

#[test]
fn mesh_files_are_placed_and_stay_found_when_the_scene_is_saved_elsewhere() {
    let folder = TempDir::new().unwrap();
    write(&folder, "art/le mur.obj", "v 0 0 0\nv 100 0 0\nv 0 0 300\nf 1 2 3");
    let text = "[[solid]]\nshape = 'mesh'\nfile = 'art\\le mur.obj'\nup = 'z'\ncenter = [5, 0, 0]";
    let path = write(&folder, "a.toml", text);
    let original = Scene::open_with(&path, &LevelOptions::default().with_scale(0.01)).unwrap();
    assert_near(original.summary().bounds.unwrap()[1], [6.0, 3.0, 0.0], 1e-12);

    let saved = write(&folder, "out/deep/b.toml", "");
    original.save(&saved).unwrap();
    assert!(std::fs::read_to_string(&saved).unwrap().contains("\"../../art/le mur.obj\""));
    assert_eq!(Scene::open(&saved).unwrap(), original);
    assert_eq!(saved.parent().unwrap().read_dir().unwrap().count(), 1);

    assert_refused(
        Scene::open_with(&saved, &LevelOptions::default().with_scale(2.0)),
        &["--scale"],
    );
    assert_refused(original.save(folder.path().join("absent/c.toml")), &["cannot be written"]);
    assert_refused(scene(text), &["line 3", "le mur.obj", "cannot be read"]);
}

#[test]
fn a_sensor_is_written_as_one_whichever_field_says_so() {
    let plain = scene(EVERYTHING).unwrap();
    for (sensor, role) in [(false, Role::Sensor), (true, Role::Bar { capacity: 2 })] {
        let mut edited = plain.clone();
        (edited.solids[1].sensor, edited.solids[1].role) = (sensor, role);
        assert_eq!(scene(&edited.to_toml(".").unwrap()).unwrap(), plain);
    }
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_the_permissions_and_replaces_only_files() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempDir::new().unwrap();
    let (file, link) = (write(&folder, "real.toml", "old"), folder.path().join("link.toml"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    Scene::course().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Scene::open(&file).unwrap(), Scene::course());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let taken = write(&folder, "taken.toml/inside", "");
    assert_refused(Scene::course().save(taken.parent().unwrap()), &["not an ordinary file"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_tuning_is_written_as_the_dials_that_differ() {
    let mut tuning = Tuning::default();
    tuning.walk.speed = 5.5;
    let text = tuning_to_toml(&tuning).unwrap();
    assert_eq!(text, "version = 1\n\n[walk]\nspeed = 5.5\n");
    assert_eq!(tuning_from_toml(&text, &Tuning::default()).unwrap(), tuning);
    tuning.walk.speed = f64::NAN;
    assert_refused(tuning_to_toml(&tuning), &["walk.speed"]);
}

#[test]
fn a_newer_version_can_be_told_from_damage() {
    let with_state = |bytes: &[u8]| {
        let state = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes);
        format!("[[character]]\nposition = [0, 0, 0]\nstate = '{state}'")
    };
    let is_newer = |text: &str| scene(text).unwrap_err().is_newer_version();
    assert!(is_newer("version = 2") && is_newer(&with_state(b"TRCS\x03\0")));
    assert!(!is_newer("version = 0") && !is_newer(&with_state(b"TRCS\x01\0")));
}

#[test]
fn a_state_keeps_its_version_and_its_checks_under_serde() {
    let state = State::new([1.0, 2.0, 0.1 + 0.2]);
    let mut json = serde_json::to_value(state).unwrap();
    assert_eq!(serde_json::from_value::<State>(json.clone()).unwrap(), state);
    json[9] = 77.into();
    let why = |json| serde_json::from_value::<State>(json).unwrap_err().to_string();
    assert!(why(json.clone()).contains("damaged"));
    json[4] = 3.into();
    assert!(why(json).contains("version 3"));
}

#[test]
fn rounding_steps_to_ticks_never_adds_up() {
    let mut character = ScriptedCharacter::new(DVec3::ZERO);
    character.script = vec![ScriptStep::new(Span::Seconds(0.125)); 80];
    assert_eq!(character.ticks(60.0), 600);
}

#[test]
fn the_reference_shows_only_valid_scenes_and_every_key() {
    let root = env!("CARGO_MANIFEST_DIR");
    let reference = std::fs::read_to_string(format!("{root}/../../docs/scenes.md")).unwrap();
    for block in reference.split("```toml").skip(1) {
        scene(block.split("```").next().unwrap()).unwrap();
    }
    for (end, _) in EVERYTHING.match_indices(" = ") {
        let key = EVERYTHING[..end].rsplit([' ', '\n']).next().unwrap();
        assert!(reference.contains(key), "{key}");
    }
}
