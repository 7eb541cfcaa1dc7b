//! Bodies that are longer than they are wide.

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{Button, Event, Input, Mode, MoveSet, Reason, SKIN, Tuning};

use crate::matrix;
use crate::rig::*;

const LONG: [BodyShape; 2] = [BodyShape::Capsule, BodyShape::Box];
const RATES: [f64; 3] = [20.0, 60.0, 144.0];

/// 2.4 m long and 0.8 m wide.
fn horse(shape: BodyShape, speed: f64) -> Tuning {
    let mut tuning = shaped(plain(speed), shape, 2.4);
    tuning.body.radius = 0.4;
    tuning
}

fn facing(level: &Level, build: Build, tuning: Tuning, hertz: f64, at: DVec3, angle: f64) -> Run {
    let mut run = Run::new(&level.world(build), tuning, hertz, at);
    run.hero.state.face(bearing(angle)).unwrap();
    run
}

fn looking(angle: f64) -> Input {
    let mut input = idle();
    input.look = bearing(angle);
    input
}

fn corridor(width: f64) -> Level {
    Level::floor()
        .block([-9.0, 0.0, 0.5 * width], [9.0, 3.0, 9.0])
        .block([-9.0, 0.0, -9.0], [9.0, 3.0, -0.5 * width])
}

#[test]
fn the_nose_stops_at_a_wall() {
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, speed in [0.5, 4.0, 30.0], thickness in [0.01, 2.0] => {
        let mut run = Run::new(&Level::floor().block([0.0, 0.0, -9.0], [thickness, 3.0, 9.0]).world(build), horse(shape, speed), hertz, v(-2.0, 0.0, 0.0));
        assert_near(run.play(3.0, east()).position().x, -1.2 - SKIN, 2e-4);
    });
}

#[test]
fn it_slides_out_from_a_wall_to_turn() {
    let wall = Level::floor().block([-9.0, 0.0, 0.0], [9.0, 3.0, 0.02]);
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, to in [90.0, 180.0, -90.0], walks in [false, true] => {
        let mut run = facing(&wall, build, horse(shape, 1.0), hertz, v(0.0, 0.0, -0.42), 0.0);
        run.play(0.6, if walks { Input::toward(bearing(to)) } else { looking(to) });
        assert!(run.hero.state.facing().distance(bearing(to)) < 1e-9, "{}", run.hero.state.facing());
        assert!((if walks { -2.0 } else { -1.3 }..-1.19).contains(&run.position().z), "{}", run.position());
        assert_eq!(run.events, []);
    });
}

#[test]
fn it_turns_as_far_as_a_corridor_lets_it_and_then_rests() {
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, width in [0.9, 1.5, 2.2] => {
        let mut run = facing(&corridor(width), build, horse(shape, 4.0), hertz, DVec3::ZERO, 0.0);
        let state = run.play(1.0, looking(100.0)).hero.state;
        let (ahead, aside) = (state.facing().x, state.facing().z);
        let across = if shape == BodyShape::Box { 2.41 * aside + 0.81 * ahead } else { 1.6 * aside + 0.81 };
        assert!(ahead > 0.0 && (width - 0.04..width + 0.004).contains(&across), "{across}");
        assert_eq!(run.play(1.0, looking(100.0)).hero.state, state);
        // It backs out, and turns once it can.
        run.play(4.0, Input::toward(DVec3::NEG_X));
        assert_eq!(run.hero.state.facing(), DVec3::NEG_X);
    });
}

#[test]
fn a_turn_does_not_pass_through_a_post() {
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, turn in [720.0, 1e6] => {
        let post = Level::floor().block([0.59, 0.0, 0.79], [0.61, 3.0, 0.81]);
        let mut tuning = horse(shape, 4.0);
        tuning.turn.speed = turn;
        let mut run = facing(&post, build, tuning, hertz, DVec3::ZERO, 0.0);
        assert!(run.play(0.5, looking(120.0)).position().length() > 0.15, "it has had to give way");
    });
}

#[test]
fn one_that_is_placed_across_a_corridor_lies_along_it() {
    matrix!(shape in LONG, build in BUILDS => {
        let mut run = facing(&corridor(1.0), build, horse(shape, 4.0), 60.0, DVec3::ZERO, 90.0);
        assert!(run.play(1.0, east()).position().x > 3.5 && run.events.is_empty());
    });
}

#[test]
fn it_swings_in_line_to_get_through_a_door() {
    let level = Level::floor()
        .block([0.0, 0.0, 0.55], [0.2, 3.0, 40.0])
        .block([0.0, 0.0, -40.0], [0.2, 3.0, -0.55]);
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, angle in [0.0, 15.0, 30.0, 45.0], speed in [0.5, 4.0] => {
        let mut run = facing(&level, build, horse(shape, speed), hertz, bearing(angle) * -2.5, angle);
        assert!(run.until(9.0 / speed, Input::toward(bearing(angle)), |run| run.position().x > 1.5).is_some(), "caught at {}", run.position());
    });
}

#[test]
fn stairs_and_slopes_are_taken_and_turned_on() {
    let (stairs, ramp) = (
        Level::floor().stairs(20, 0.18, 0.3),
        Level::floor()
            .prism(&[(0.0, 0.0), (6.0, 0.0), (6.0, 3.6)], 40.0)
            .block([6.0, 0.0, -40.0], [40.0, 3.6, 40.0]),
    );
    matrix!(shape in LONG, level in 0..2, build in BUILDS, hertz in RATES, speed in [0.5, 6.0], angle in [0.0, 40.0] => {
        let mut run = facing([&stairs, &ramp][level], build, horse(shape, speed), hertz, v(-1.5, 0.0, 0.0), angle);
        let seconds = 1.2 * 4.5 / (speed * bearing(angle).x) + 0.2;
        run.until(seconds, Input::toward(bearing(angle)), |run| run.position().x > 2.5).unwrap();
        let from = run.play(0.3, idle()).position();
        for turn in [90.0, 170.0, 260.0, 0.0] {
            assert!(run.play(0.5, looking(turn)).hero.state.facing().distance(bearing(turn)) < 1e-9);
        }
        assert!((run.position() - from).with_y(0.0).length() < 0.3, "slid from {from} to {}", run.position());
        run.until(1.2 * seconds, Input::toward(bearing(angle)), |run| run.position().x > 7.0).unwrap();
        assert_near(run.position().y, 3.6 + SKIN, 1e-6);
        run.until(2.4 * seconds, Input::toward(-bearing(angle)), |run| run.position().x < -1.5).unwrap();
        assert_near(run.play(0.2, idle()).position().y, SKIN, 1e-6);
        assert_eq!(run.count(|event| matches!(event, Event::ModeChanged { .. })), 0);
    });
}

#[test]
fn it_bridges_a_gap_that_is_shorter_than_itself() {
    let level = Level::default()
        .block([-9.0, -1.0, -9.0], [0.0, 0.0, 9.0])
        .block([1.4, -1.0, -9.0], [9.0, 0.0, 9.0]);
    matrix!(shape in LONG, build in BUILDS, hertz in RATES => {
        let mut run = facing(&level, build, horse(shape, 2.0), hertz, v(-1.5, 0.0, 0.0), 0.0);
        assert!(run.until(2.5, east(), |run| run.mode() != Mode::Ground || run.position().y < 0.0).is_none());
        assert!(run.position().x > 3.0);
    });
}

#[test]
fn it_jumps_where_another_would_mantle_and_says_why() {
    let mut tuning = horse(BodyShape::Capsule, 4.0);
    tuning.moves = MoveSet::ALL;
    let mut run = facing(
        &Level::floor().block([0.0, 0.0, -9.0], [9.0, 1.6, 9.0]),
        Build::Solids,
        tuning,
        60.0,
        v(-1.4, 0.0, 0.0),
        0.0,
    );
    run.play(0.1, east()).play(0.3, jumping(east()));
    assert_eq!(run.count(|event| matches!(event, Event::Refused { refusal, .. } if refusal.reason == Reason::TooLong)), 1, "{:?}", run.events);
    assert_eq!(run.mode(), Mode::Air);
    assert_eq!(run.play(2.0, east().holding(Button::Climb)).mode(), Mode::Ground);
}

#[test]
fn a_body_lies_down_only_where_there_is_room() {
    let crawl = || {
        ["body.length", "body.height"]
            .into_iter()
            .zip([1.8, 0.6])
            .map(|(name, value)| traceur::dial(name).unwrap().set_to(value).unwrap())
    };
    let cell = corridor(1.0)
        .block([0.6, 0.0, -1.0], [1.0, 3.0, 1.0])
        .block([-1.0, 0.0, -1.0], [-0.6, 3.0, 1.0]);
    for (level, length) in [(corridor(1.0), 1.8), (cell, 0.0)] {
        let mut run = facing(&level, Build::Solids, plain(4.0), 60.0, DVec3::ZERO, 0.0);
        run.tick(idle());
        run.hero.state.modify("crawl", crawl()).unwrap();
        assert_eq!(run.play(0.5, idle()).hero.body().length, length);
    }
}

#[test]
fn it_turns_in_to_a_wide_door_that_it_meets_from_far_to_the_side() {
    let level = Level::floor()
        .block([-0.1, 0.0, 0.6], [0.1, 3.0, 40.0])
        .block([-0.1, 0.0, -40.0], [0.1, 3.0, -0.6]);
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, speed in [0.8, 4.0] => {
        let mut tuning = shaped(plain(speed), shape, 1.8);
        (tuning.body.height, tuning.body.crouch_height) = (0.6, 0.6);
        let mut run = facing(&level, build, tuning, hertz, bearing(60.0) * -3.0 - DVec3::X * 0.2, 60.0);
        assert!(run.until(12.0 / speed, Input::toward(bearing(60.0)), |run| run.position().x > 1.0).is_some(), "caught at {}", run.position());
    });
}

#[test]
fn it_slips_off_an_edge_that_its_middle_is_past() {
    let cliff = Level::floor().block([-9.0, 0.0, -9.0], [0.0, 4.0, 9.0]);
    matrix!(shape in LONG, build in BUILDS, hertz in RATES, angle in [0.0, 25.0, 180.0], past in [-0.5, 0.3, 0.6, 1.0] => {
        let mut run = facing(&cliff, build, horse(shape, 4.0), hertz, v(past, 4.0, 0.0), angle);
        assert_near(run.play(2.5, idle()).position().y, if past < 0.4 { 4.0 + SKIN } else { SKIN }, 1e-6);
    });
}

#[test]
fn it_swims_on_to_a_shelf_and_is_told_why_not_on_to_a_bank() {
    matrix!(shape in LONG, hertz in RATES, top in [2.2, 3.0] => {
        let level = Level::floor().block([2.0, 0.0, -9.0], [19.0, top, 9.0]);
        let mut tuning = horse(shape, 4.0);
        (tuning.moves, tuning.body.height, tuning.step.max_height) = (traceur::MoveSet::ALL, 1.7, 0.5);
        let (mut run, mut pool) = (facing(&level, Build::Solids, tuning, hertz, v(0.0, 1.7, 0.0), 0.0), traceur::Body::at([0.0, 1.5, 0.0]));
        pool.role = traceur::Role::Water;
        run.world.add(traceur::Shape::cuboid([40.0, 3.0, 40.0]).unwrap(), pool).unwrap();
        run.play(3.0, east());
        assert_eq!(run.position().x > 2.0, top < 2.5, "at {}", run.position());
        for (button, id) in [(traceur::Button::Jump, traceur::MoveId::MANTLE), (traceur::Button::Grab, traceur::MoveId::SWING)] {
            run.play(0.2, east().holding(button));
            let told = run.count(|it| matches!(it, Event::Refused { id: refused, refusal, .. } if *refused == id && refusal.reason == Reason::TooLong));
            assert!(told == 1 || top < 2.5, "{id}: {:?}", run.events);
        }
    });
}
