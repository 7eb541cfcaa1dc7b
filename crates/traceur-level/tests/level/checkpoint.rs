//! A stage that a game ticks, and saves as bytes.

use traceur::{BodyId, Character, Controller, Error, World};
use traceur_level::{Checkpoint, Stage};

use crate::scene;

/// A press that comes down on whoever is at the origin, and waits for them.
const PRESS: &str = "[[solid]]\nshape = 'box'\nsize = [9, 1, 9]\ncenter = [0, -0.5, 0]\n\
    [[solid]]\nshape = 'box'\nsize = [8, 1, 8]\ncenter = [0, 3, 0]\n\
    motion = { velocity = [0, -1, 0], on_crush = 'stop' }\n";
/// After three seconds of that. It is never made again.
const VERSION_1: &[u8] = include_bytes!("version-1.checkpoint");

fn stage() -> Stage {
    let mut stage = Stage::new(&scene(PRESS).unwrap()).unwrap();
    let character = Character::new(&Controller::default(), [0.0; 3]);
    stage.host_mut().characters.insert(BodyId(7), character).unwrap();
    stage
}

/// Gives the press's height.
fn play(stage: &mut Stage, ticks: u32, dt: f64) -> f64 {
    for _ in 0..ticks {
        stage.move_on(dt).unwrap();
        stage.host_mut().step(dt).unwrap();
        stage.answer_crushes();
    }
    stage.world().body(stage.pieces()[1].id).unwrap().pose.position.y
}

#[test]
fn a_stage_keeps_time_at_any_tick_rate() {
    for hertz in [20, 60, 250] {
        let height = play(&mut stage(), hertz / 2, 1.0 / f64::from(hertz));
        assert!((height - 2.5).abs() < 1e-9, "{height} at {hertz} Hz");
    }
}

#[test]
fn a_press_that_has_stopped_is_still_waiting_when_the_game_is_loaded() {
    let mut first = stage();
    let stopped = play(&mut first, 180, 1.0 / 60.0);
    assert!(stopped > 1.0, "{stopped}");
    for bytes in [&first.checkpoint().to_bytes(), VERSION_1] {
        let mut later = stage();
        later.restore(&Checkpoint::from_bytes(bytes).unwrap().unwrap()).unwrap();
        assert!((play(&mut later, 60, 1.0 / 60.0) - stopped).abs() < 0.05);
        assert_eq!(later.last_tick(), 240);
    }
}

#[test]
fn no_cut_or_changed_byte_is_taken_and_a_later_version_is_named() {
    let is_taken = |bytes: &[u8]| Checkpoint::from_bytes(bytes).is_some_and(|it| it.is_ok());
    for at in 0..VERSION_1.len() {
        let mut changed = VERSION_1.to_vec();
        changed[at] ^= 1;
        assert!(!is_taken(&changed) && !is_taken(&VERSION_1[..at]), "byte {at}");
    }
    let later = Checkpoint::from_bytes(b"traceur-stage 2 anything\n").unwrap();
    assert_eq!(later.unwrap_err(), Error::NewerSave { version: 2, newest: 1 });
}
