use traceur::glam::DVec3;
use traceur::{Button, Input, Mode, MoveId, Reason, SKIN, Shape};

use crate::kit::*;

const LEDGES: [MoveId; 2] = [MoveId::MANTLE, MoveId::HANG];

/// Hanging from an edge at x = 0 and this height.
pub(crate) fn hanging(level: &Level, build: Build, hertz: f64, height: f64) -> Run {
    let start = v(-0.58, height - 1.8, 0.0);
    let mut run = Run::new(&level.world(build), with(&LEDGES), hertz, start);
    run.reach(Mode::Hang, 0.3, east());
    run.stay(Mode::Hang, 0.3, idle());
    run
}

#[test]
fn a_ledge_within_reach_is_mantled_from_the_air_up_first() {
    matrix!(build in BUILDS, hertz in RATES, below in [0.3, 0.8, 1.3], angle in [0.0, 30.0, 60.0], speed in [0.3, 4.0, 12.0] => {
        let mut tuning = with(&LEDGES);
        tuning.walk.speed = speed;
        let start = v(-0.36, 6.0 - below, 0.0);
        let mut run = Run::new(&wall(6.0).world(build), tuning, hertz, start).moving(bearing(angle) * speed);
        run.reach(Mode::Mantle, 0.1, Input::toward(bearing(angle)));
        run.until(1.0, idle(), |run| run.position().x > -0.2).unwrap();
        assert!(run.position().y > 5.92);
        run.reach(Mode::Ground, 1.0, idle());
        assert_near(run.position().y, 6.0 + SKIN, 1e-3);
    });
}

#[test]
fn what_a_jump_clears_and_what_is_only_passed_are_not_mantled() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = Run::new(&Level::floor().stairs(30, 0.2, 0.3).world(build), with(&LEDGES), hertz, v(-2.0, 0.0, 0.0));
        run.play(0.3, east()).play(1.5, jumping(east()));
        assert_eq!(run.starts(MoveId::MANTLE), 0);
        for input in [idle(), Input::toward(DVec3::Z), Input::toward(bearing(80.0)), Input::toward(-DVec3::X)] {
            let mut run = Run::new(&wall(6.0).world(build), with(&LEDGES), hertz, v(-0.35, 5.5, 0.0));
            run.reach(Mode::Ground, 2.0, input);
            assert!(run.position().y < 0.1);
        }
    });
}

#[test]
fn an_edge_is_caught_at_any_falling_speed_and_places_the_body() {
    let deck = Level::floor().block([0.0, 19.9, -60.0], [9.0, 20.0, 60.0]);
    matrix!(level in [0, 1], build in BUILDS, hertz in RATES, fall in [0.0, 10.0, 50.0], angle in [0.0, 50.0], phase in [0.0, 0.4, 0.9] => {
        let world = [&wall(20.0), &deck][level].world(build);
        let mut run = Run::new(&world, with(&[MoveId::HANG]), hertz, v(-0.4, 19.0 + phase, 0.0)).moving(DVec3::Y * -fall);
        run.reach(Mode::Hang, 1.0, Input::toward(bearing(angle) * 0.05));
        run.stay(Mode::Hang, 1.0, idle());
        assert!(run.position().with_z(0.0).distance(v(-REACH, 20.0 - 1.95, 0.0)) < 0.002, "at {}", run.position());
        assert!(run.hero.state.facing().distance(DVec3::X) < 1e-6);
        let edge = run.activity().target.unwrap();
        assert!(edge.point.with_z(0.0).distance(v(0.0, 20.0, 0.0)) < 1e-6 && edge.normal.x < -0.999_999);
    });
}

#[test]
fn the_probe_finds_nothing_on_a_wall_on_a_steep_top_or_from_inside() {
    let roof = Level::floor().prism(&[(0.0, 0.0), (0.0, 5.0), (2.0, 8.0), (2.0, 0.0)], 9.0);
    let cases = [
        (wall(9.0), -0.4, Reason::TooTall),
        (roof, -0.4, Reason::TooSteep),
        (wall(5.0), -3.0, Reason::NothingAhead),
    ];
    matrix!(build in BUILDS, case in &cases => {
        let mut run = Run::new(&case.0.world(build), with(&LEDGES), 60.0, v(case.1, 3.1, 0.0));
        run.tick(east());
        assert_eq!(run.verdict(MoveId::HANG).result.unwrap_err().reason, case.2);
    });
    let mut run = Run::new(&wall(5.0).world(Build::Solids), with(&LEDGES), 60.0, v(4.0, 2.0, 0.0));
    run.checked = false;
    run.tick(east());
    assert!(run.verdict(MoveId::HANG).result.is_err());
}

#[test]
fn a_shimmy_crosses_seams_and_stops_short_of_a_side_wall() {
    let level = Level::floor()
        .block([0.0, 0.0, -9.0], [2.0, 4.0, 1.0])
        .block([0.0, 0.0, 1.0], [2.0, 4.0, 3.0])
        .block([-3.0, 0.0, 3.0], [2.0, 9.0, 4.0]);
    matrix!(build in BUILDS, hertz in RATES, effort in [0.2, 1.0] => {
        let mut run = hanging(&level, build, hertz, 4.0);
        run.stay(Mode::Hang, 1.0 / effort, Input::toward(DVec3::Z * effort));
        // The body trails the hands by what it would take to stop.
        assert_near(run.position().z, 1.485, 0.016);
        assert_near(run.velocity().z, 1.5 * effort, 0.001);
        assert_eq!(run.activity().clip, "shimmy");
        run.stay(Mode::Hang, 2.0 / effort, Input::toward(DVec3::Z * effort));
        assert!(run.position().distance(v(-REACH, 2.05, 3.0 - REACH)) < 0.01, "at {}", run.position());
    });
}

#[test]
fn a_shimmy_goes_all_the_way_round_outside_and_inside() {
    let pillar = Level::floor().block([0.0, 0.0, -1.0], [2.0, 4.0, 1.0]);
    let round = Level::floor().shape(Shape::cylinder(1.0, 4.0).unwrap(), v(1.0, 2.0, 0.0));
    let pit = Level::floor()
        .block([0.0, 0.0, -3.0], [1.0, 4.0, 3.0])
        .block([-4.0, 0.0, -3.0], [-3.0, 4.0, 3.0])
        .block([-3.0, 0.0, 1.5], [0.0, 4.0, 3.0])
        .block([-3.0, 0.0, -3.0], [0.0, 4.0, -1.5]);
    matrix!(level in 0..3, build in BUILDS, hertz in RATES, way in [1.0, -0.4] => {
        let (mut run, mut turned) = (hanging([&pillar, &round, &pit][level], build, hertz, 4.0), 0.0);
        for _ in 0..run.ticks(8.0 / f64::abs(way)) {
            let before = run.hero.state.facing();
            run.stay(Mode::Hang, run.dt, Input::toward(DVec3::Z * way));
            turned += libm::atan2(before.cross(run.hero.state.facing()).y, before.dot(run.hero.state.facing()));
            assert_near(run.position().y, 2.05, 0.002);
        }
        assert!(turned.abs() > std::f64::consts::TAU, "turned {turned} to {}", run.position());
    });
}

#[test]
fn a_hang_is_left_by_climbing_jumping_or_dropping() {
    matrix!(build in BUILDS, hertz in RATES => {
        let start = hanging(&wall(4.0), build, hertz, 4.0);
        let mut run = start.clone();
        run.reach(Mode::Mantle, 0.1, east());
        run.reach(Mode::Ground, 1.0, idle());
        assert_near(run.position().y, 4.0 + SKIN, 1e-3);

        let mut run = start.clone();
        run.reach(Mode::Ground, 2.0, jumping(Input::toward(-DVec3::X)));
        assert!(run.position().x < -4.0);

        let mut run = start.clone();
        assert_near(run.peak(0.5, jumping(idle())), 3.05, 0.01);
        run.reach(Mode::Hang, 1.0, idle());

        let mut run = start;
        run.tick(idle().holding(Button::Crouch));
        run.reach(Mode::Ground, 1.0, east());
        assert_eq!((run.starts(MoveId::HANG), run.position().y < 0.1), (1, true));
    });
}

#[test]
fn a_narrow_shelf_is_hung_from_and_says_why_it_is_not_climbed() {
    let level = wall(4.0).block([0.15, 4.0, -9.0], [9.0, 9.0, 9.0]);
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = hanging(&level, build, hertz, 4.0);
        run.stay(Mode::Hang, 1.0, east());
        assert_eq!(run.refusals(Reason::TooNarrow), 1, "{:?}", run.events);
    });
}

#[test]
fn a_bulge_under_the_lip_is_never_entered() {
    let level = wall(2.5).block([-0.25, 1.0, -9.0], [0.0, 1.4, 9.0]);
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = Run::new(&level.world(build), with(&LEDGES), hertz, v(1.0, 2.5, 0.0));
        run.reach(Mode::Hang, 4.0, Input::toward(DVec3::X * -0.2).holding(Button::Grab));
        run.play(1.0, idle()).tick(idle().holding(Button::Crouch));
        run.reach(Mode::Ground, 2.0, idle());
    });
}

#[test]
fn holding_grab_lowers_the_body_over_an_edge() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.3, 4.0, 7.0], angle in [180.0, 130.0] => {
        let mut tuning = with(&LEDGES);
        tuning.walk.speed = speed;
        let mut run = Run::new(&wall(4.0).world(build), tuning, hertz, v(0.2, 4.0, 0.0));
        run.reach(Mode::Hang, 4.0, Input::toward(bearing(angle)).holding(Button::Grab));
        run.stay(Mode::Hang, 0.9, idle());
        assert!(run.position().with_z(0.0).distance(v(-REACH, 2.05, 0.0)) < 0.002, "at {}", run.position());
    });
}
