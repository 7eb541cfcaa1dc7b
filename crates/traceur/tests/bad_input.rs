//! A bad number gets an error that names it, and changes nothing.

mod rig;

use rig::{Build, Level, Run, east, v};
use traceur::glam::DVec3;
use traceur::{Body, Controller, Error, Input, Shape, SimpleWorld, Tuning};

const BAD: [f64; 5] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e300];

fn walking() -> Run {
    let mut run =
        Run::new(&Level::floor().world(Build::Solids), Tuning::default(), 60.0, DVec3::ZERO);
    run.play(0.5, east());
    run
}

#[track_caller]
fn assert_names<T: std::fmt::Debug>(outcome: Result<T, Error>, name: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(name) && message.contains("must be between"), "{message}");
}

#[test]
fn a_bad_input_is_named_and_the_state_is_kept() {
    type Spoil = fn(&mut Input, DVec3);
    let fields: [(&str, Spoil); 4] = [
        ("input.movement", |input, bad| input.movement = bad),
        ("input.look", |input, bad| input.look = bad),
        ("input.root_motion", |input, bad| input.root_motion = Some(bad)),
        ("input.gravity", |input, bad| input.gravity = Some(bad)),
    ];
    matrix!(field in fields, bad in BAD, axis in 0..3 => {
        let mut run = walking();
        let (before, mut vector) = (run.hero.state, DVec3::ZERO);
        vector[axis] = bad;
        field.1(&mut run.hero.input, vector);
        assert_names(run.hero.tick(&run.world, run.dt), field.0);
        assert_eq!(run.hero.state, before);
    });
}

#[test]
fn a_bad_tick_length_is_named_and_the_state_is_kept() {
    matrix!(dt in BAD.into_iter().chain([0.0, -0.01, 1.5]) => {
        let mut run = walking();
        let before = run.hero.state;
        assert_names(run.hero.tick(&run.world, dt), "dt");
        assert_eq!(run.hero.state, before);
    });
}

#[test]
fn a_bad_action_is_named_and_the_state_is_kept() {
    matrix!(bad in BAD => {
        let mut state = walking().hero.state;
        let (before, vector) = (state, v(0.0, bad, 0.0));
        assert_names(state.teleport(vector), "position");
        assert_names(state.launch(vector), "velocity");
        assert_names(state.knock_back(vector), "knockback");
        assert_names(state.face(vector), "facing");
        assert_names(state.disable(traceur::MoveSet::ALL, bad), "seconds");
        assert_eq!(state, before);
    });
}

#[test]
fn a_bad_dial_is_named() {
    type Spoil = fn(&mut Tuning, f64);
    let dials: [(&str, Spoil); 4] = [
        ("body.radius", |tuning, bad| tuning.body.radius = bad),
        ("walk.max_slope", |tuning, bad| tuning.walk.max_slope = bad),
        ("jump.height", |tuning, bad| tuning.jump.height = bad),
        ("mantle.low_duration", |tuning, bad| tuning.mantle.low_duration = bad),
    ];
    matrix!(dial in dials, bad in BAD.into_iter().chain([-1.0]) => {
        let mut tuning = Tuning::default();
        dial.1(&mut tuning, bad);
        assert_names(Controller::new(tuning), dial.0);
    });
    let mut squat = Tuning::default();
    squat.body.height = 0.5;
    assert_names(Controller::new(squat), "body.height");
}

#[test]
fn a_bad_shape_or_body_is_turned_down_and_the_world_is_kept() {
    matrix!(bad in BAD => {
        assert!(Shape::cuboid([1.0, bad, 1.0]).is_err());
        assert!(Shape::sphere(bad).is_err());
        assert!(Shape::mesh([DVec3::ZERO, DVec3::X, v(0.0, bad, 0.0)], [[0, 1, 2]]).is_err());
        let mut world = SimpleWorld::new();
        assert_names(world.add(Shape::sphere(1.0).unwrap(), Body::at([bad, 0.0, 0.0])), "pose.position");
        assert_eq!(world.bodies().count(), 0);
    });
    let missing = Shape::mesh([DVec3::ZERO, DVec3::X, DVec3::Z], [[0, 1, 3]]).unwrap_err();
    assert_eq!(missing.to_string(), "triangle 0 uses vertex 3, but there are only 3 vertices");
}
