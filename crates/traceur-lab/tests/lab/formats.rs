//! The files under version-1/ stand for what users have stored. They are never made again or edited:
//! every release must open them whole. traceur-net has the recording's.

use std::collections::BTreeSet;

use traceur::{State, Tuning};
use traceur_lab::{LadderReport, Recorders, Route, run, tour};
use traceur_level::{Scene, tuning_from_toml};

use crate::scene;

const SCENE: &str = include_str!("version-1/scene.toml");
const TUNING: &str = include_str!("version-1/tuning.toml");
const STATES: &str = include_str!("version-1/states.toml");
const LADDER: &str = include_str!("version-1/ladder.json");
const ROUTE: &str = include_str!("version-1/route.toml");

#[test]
fn a_scene_keeps_every_key() {
    fn keys(value: &toml::Value, path: &str, found: &mut BTreeSet<String>) {
        for (key, inner) in value.as_table().into_iter().flatten() {
            found.insert(format!("{path}.{key}"));
            keys(inner, &format!("{path}.{key}"), found);
        }
        value.as_array().into_iter().flatten().for_each(|inner| keys(inner, path, found));
    }
    let read = scene(SCENE);
    let written = read.to_toml(".").unwrap();
    let [stored, kept] = [SCENE, &written].map(|text| {
        let mut found = BTreeSet::new();
        keys(&toml::from_str(text).unwrap(), "", &mut found);
        found
    });
    assert!(stored.len() > 70 && stored.is_subset(&kept), "{:?}", stored.difference(&kept));
    assert_eq!(scene(&written), read);
}

#[test]
fn a_tuning_file_keeps_every_dial() {
    let tuning = tuning_from_toml(TUNING, &Tuning::default()).unwrap();
    let dials = TUNING.lines().filter_map(|line| line.split_once(" = "));
    let dials: Vec<_> = dials.filter(|(name, _)| name.contains('.')).collect();
    assert!(dials.len() > 120);
    for (name, text) in dials {
        let stored = text.parse().unwrap_or(f64::from(text == "true"));
        assert_eq!(tuning.dial(name).unwrap().value, stored, "{name}");
    }
}

#[test]
fn a_state_saved_in_each_mode_goes_on_from_there() {
    let saved = scene(STATES);
    let modes = saved.characters.iter().map(|character| character.state.unwrap().mode().name());
    assert_eq!(modes.collect::<BTreeSet<_>>().len(), 12);
    for character in run(&saved, Recorders::default()).unwrap().characters {
        assert!(character.unmet.is_empty() && character.findings.is_empty(), "{character:?}");
    }
}

#[test]
fn any_damage_to_a_saved_state_is_noticed() {
    for character in scene(STATES).characters {
        let good = character.state.unwrap().to_bytes();
        for at in 0..good.len() {
            assert!(State::from_bytes(&good[..at]).is_err());
            let mut flipped = good.clone();
            flipped[at] ^= 1 << (at % 8);
            assert!(State::from_bytes(&flipped).is_err());
        }
    }
}

#[test]
fn a_number_that_is_none_is_refused_or_harmless_even_if_the_checksum_fits() {
    let sealed = |bytes: Vec<u8>| {
        let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let checksum = bytes.iter().fold(0x811C_9DC5, mix).to_le_bytes();
        [&bytes[..], &checksum].concat()
    };
    let (saved, controller, mut played) = (scene(STATES), traceur::Controller::default(), 0);
    let stage = traceur_level::Stage::new(&saved).unwrap();
    for character in &saved.characters {
        let good = character.state.unwrap().to_bytes();
        let good = &good[..good.len() - 4];
        for at in 6..good.len() - 4 {
            // All ones is NaN at either width. A move's memory is stored as varints.
            let varint = good[at..].iter().position(|&byte| byte < 0x80).unwrap() + 1;
            let word = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1];
            for (old, new) in [(4, &word[..4]), (varint, &word)] {
                let bytes = sealed([&good[..at], new, &good[at + old..]].concat());
                let Ok(state) = State::from_bytes(&bytes) else { continue };
                assert_eq!(State::from_bytes(&bytes), Ok(state), "byte {at} is taken as NaN");
                let (mut next, cache) = (state, &mut traceur::Cache::new());
                let _ = controller.activity(&state, &stage, cache);
                let _ = controller.tick(&mut next, &Default::default(), &stage, cache, 1.0 / 60.0);
                assert!(next.drawn(&state, 0.5).position.is_finite(), "byte {at}");
                played += 1;
            }
        }
    }
    assert!(played > 500, "{played}");
}

#[test]
fn a_ladder_and_a_route_open() {
    let ladder: LadderReport = serde_json::from_str(LADDER).unwrap();
    let it = ladder.rung("sprint_jump").unwrap();
    assert_eq!([it.gap, it.reliable_gap, it.rise, it.reliable_rise], [8.18, 6.81, 1.18, 1.18]);

    let mut course = scene(STATES);
    course.start = course.stations.iter().find(|it| it.name == "crate").map(|it| it.position);
    let report = tour(&course, &Route::from_toml(ROUTE).unwrap(), Recorders::default()).unwrap();
    assert!(report.passed && report.stations[0].seconds > 1.0, "{report}");
}

#[test]
fn a_newer_version_is_named_as_such_whatever_else_is_new() {
    let newer = |text: &str| text.replace("version = 1", "novelty = 1\nversion = 2");
    let mut state = State::new([0.0; 3]).to_bytes();
    state[4] = 3;
    let ladder = LADDER.replace(r#""version": 1, "combo""#, r#""version": 2, "name""#);
    for message in [
        Scene::from_toml(&newer(SCENE), ".").unwrap_err().to_string(),
        tuning_from_toml(&newer(TUNING), &Tuning::default()).unwrap_err().to_string(),
        Route::from_toml(&newer(ROUTE)).unwrap_err().to_string(),
        serde_json::from_str::<LadderReport>(&ladder).unwrap_err().to_string(),
    ] {
        assert!(message.contains("version 2") && message.contains("reads"), "{message}");
    }
    let message = State::from_bytes(&state).unwrap_err().to_string();
    assert!(message.contains("version 3") && message.contains("reads"), "{message}");
}

#[test]
fn a_ladder_and_a_route_open_as_windows_saves_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let save = |text: &str| {
            std::fs::write(&path, encode(&format!("\u{feff}{}", text.replace('\n', "\r\n"))))
                .unwrap();
            &path
        };
        assert_eq!(
            LadderReport::open(save(LADDER)).unwrap(),
            serde_json::from_str(LADDER).unwrap()
        );
        Route::open(save(ROUTE)).unwrap();
    }
}
