//! Scenes in which a vault or mantle once lost the run, or found no way in.

use traceur::{Character, Controller, Input, Mode, State};
use traceur_lab::{Recorders, run};
use traceur_level::Stage;

use crate::scene;

const RATES: [f64; 4] = [30.0, 60.0, 144.0, 240.0];

#[test]
fn a_sprint_is_not_held_back_by_hurdles_a_railing_or_a_low_platform() {
    for (text, kept) in [
        (include_str!("traverse/early-press.toml"), 0.98),
        (include_str!("traverse/one-hurdle.toml"), 0.98),
        (include_str!("traverse/three-hurdles.toml"), 0.98),
        (include_str!("traverse/low-platform.toml"), 0.98),
        (include_str!("traverse/railing.toml"), 0.93),
    ] {
        for tick_rate in RATES {
            let mut scene = scene(text);
            scene.tick_rate = tick_rate;
            let report = run(&scene, Recorders::default()).unwrap();
            let unhindered = 7.0 * report.ticks as f64 / tick_rate;
            let share = report.characters[0].last.position[0] / unhindered;
            assert!(report.passed && share > kept, "{share} at {tick_rate} Hz: {report}\n{text}");
        }
    }
}

#[test]
fn a_hang_is_left_into_a_duct_crouched() {
    for tick_rate in RATES {
        let mut scene = scene(include_str!("traverse/hang-into-duct.toml"));
        scene.tick_rate = tick_rate;
        let report = run(&scene, Recorders::default()).unwrap();
        let last = &report.characters[0].last;
        assert!(report.passed && last.position[0] > 5.0 && last.height == 1.2, "{report}");
    }
}

#[test]
fn a_vault_and_a_mantle_that_the_first_release_saved_end_where_they_did() {
    let saved = scene(include_str!("version-1/states.toml"));
    let (stage, controller) = (Stage::new(&saved).unwrap(), Controller::default());
    for (mode, end) in [(Mode::Vault, [23.76, 0.005, 0.0]), (Mode::Mantle, [29.35, 1.605, 0.0])] {
        let mut states = saved.characters.iter().filter_map(|character| character.state);
        let state: State = states.find(|state| state.mode() == mode).unwrap();
        for tick_rate in RATES {
            let mut hero = Character::from_state(&controller, state);
            hero.input = Input::default();
            while hero.state.mode() == mode {
                hero.tick(&stage, 1.0 / tick_rate).unwrap();
            }
            // The rest of the last tick is walked.
            let miss = hero.state.position().distance(end.into());
            assert!(
                miss < 0.01 + hero.state.velocity().length() / tick_rate,
                "{mode} at {tick_rate} Hz: {}",
                hero.state.position()
            );
            assert_eq!(hero.state.mode(), Mode::Ground);
        }
    }
}
