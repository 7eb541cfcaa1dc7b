//! The law of flow, over the course and a soak of it.

use traceur_lab::{Fault, Recorders, Route, SoakOptions, run, soak, tour};
use traceur_level::Scene;

use crate::on_floor;

fn course(tick_rate: f64) -> Scene {
    let mut scene = Scene::course();
    (scene.tick_rate, scene.check_flow) = (tick_rate, true);
    scene
}

#[test]
fn the_autopilot_takes_the_course_with_no_jolt() {
    for tick_rate in [30.0, 60.0, 144.0] {
        let report = tour(&course(tick_rate), &Route::course(), Recorders::default()).unwrap();
        assert!(report.passed, "at {tick_rate} Hz\n{report}");
    }
}

#[test]
fn random_play_has_no_jolt() {
    for tick_rate in [30.0, 60.0, 144.0] {
        let mut options = SoakOptions::default();
        (options.characters, options.seconds) = (64, 20.0);
        let report = soak(&course(tick_rate), &options, Recorders::default()).unwrap();
        assert!(report.passed, "at {tick_rate} Hz\n{report}");
    }
}

#[test]
fn a_move_that_sets_its_speed_at_once_is_a_jolt() {
    let text =
        "[[character]]\nposition = [0, 0, 0]\nscript = [{ seconds = 1, hold = ['custom_0'] }]";
    let mut scene = on_floor(text);
    scene.moves = traceur::Controller::default().with_move(Shove).unwrap();
    assert!(run(&scene, Recorders::default()).unwrap().passed);
    scene.check_flow = true;
    let report = run(&scene, Recorders::default()).unwrap();
    let first = &report.characters[0].findings[0];
    assert!(matches!(first.fault, Fault::Jolt { .. }), "{report}");
}

/// Walks at 3 m/s from its tenth of a second on.
struct Shove;

impl traceur::Move for Shove {
    fn id(&self) -> traceur::MoveId {
        traceur::MoveId::custom::<0>()
    }

    fn try_start(&self, motor: &mut traceur::Motor<'_>) {
        if motor.pressed(traceur::Button::Custom(0)) {
            motor.begin(self.id(), &()).unwrap();
        }
    }

    fn tick(&self, motor: &mut traceur::Motor<'_>) {
        let velocity = traceur::glam::DVec3::X * if motor.elapsed() > 0.1 { 3.0 } else { 0.0 };
        motor.set_velocity(velocity);
        motor.walk(velocity * motor.dt());
    }
}
