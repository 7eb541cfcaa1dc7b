//! Slides and wall runs.

use traceur::glam::DVec3;
use traceur::{Button, Input, Mode, MoveId, Reason, Tuning};

use crate::kit::*;

fn crouching(input: Input) -> Input {
    input.holding(Button::Crouch)
}

fn slider(level: &Level, build: Build, hertz: f64, at: DVec3, velocity: DVec3) -> Run {
    let mut tuning = with(&[MoveId::SLIDE]);
    tuning.slide.boost = 0.0;
    let mut run = Run::new(&level.world(build), tuning, hertz, at).moving(velocity);
    run.tick(crouching(idle()));
    run
}

#[test]
fn a_slide_needs_speed_and_loses_it_on_the_level() {
    matrix!(build in BUILDS, hertz in RATES, speed in [5.0, 9.0, 18.0], angle in [0.0, 37.0] => {
        let mut run = slider(&Level::floor(), build, hertz, DVec3::ZERO, bearing(angle) * speed);
        assert_eq!((run.mode(), run.hero.state.height()), (Mode::Slide, 0.8));
        run.reach(Mode::Ground, 9.0, crouching(idle()));
        assert_near(run.position().length(), (speed * speed - 4.0) / 6.0, 0.12);
    });
    let mut run = slider(&Level::floor(), Build::Solids, 60.0, DVec3::ZERO, DVec3::X * 4.9);
    assert_eq!(run.verdict(MoveId::SLIDE).result.unwrap_err().reason, Reason::TooSlow);
}

#[test]
fn stairs_act_as_the_slope_that_they_describe() {
    matrix!(build in BUILDS, hertz in RATES, tread in [0.25, 0.3, 0.45] => {
        let (length, height) = (60.0 * tread, 60.0 * 0.18);
        let ramp = Level::floor().prism(&[(-tread, 0.0), (length - tread, height), (40.0, height), (40.0, 0.0)], 9.0);
        let [on_stairs, on_ramp] = [Level::floor().stairs(60, 0.18, tread), ramp].map(|level| {
            let mut run = slider(&level, build, hertz, v(length + 0.5, height, 0.0), DVec3::X * -6.0);
            run.until(5.0, crouching(idle()), |run| run.position().x < 2.0).unwrap();
            assert_eq!((run.mode(), run.starts(MoveId::SLIDE)), (Mode::Slide, 1));
            -run.velocity().x
        });
        assert!(on_ramp > 6.0);
        assert_near(on_stairs, on_ramp, 0.03 * on_ramp);
    });
}

#[test]
fn a_slide_passes_a_low_gap_and_stays_low_until_there_is_room() {
    matrix!(build in BUILDS, hertz in RATES, length in [2.0, 12.0] => {
        let level = Level::floor().block([1.0, 0.9, -9.0], [1.0 + length, 3.0, 9.0]);
        let mut run = slider(&level, build, hertz, DVec3::ZERO, DVec3::X * 7.0);
        run.play(0.2, crouching(east()));
        run.until(6.0, east(), |run| run.hero.state.height() == 1.8).unwrap();
        assert!(run.position().x > length + 1.0);
    });
}

#[test]
fn a_slide_leaves_an_edge_cleanly_and_a_hop_keeps_its_speed() {
    let ledge = Level::default().block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0]);
    matrix!(hertz in RATES, speed in [6.0, 15.0] => {
        let mut run = slider(&ledge, Build::Solids, hertz, DVec3::ZERO, DVec3::X * speed);
        run.reach(Mode::Air, 1.0, crouching(east()));
        assert!(run.velocity().distance(DVec3::X * speed) < 0.9 && run.velocity().y == 0.0);

        let mut run = slider(&Level::floor(), Build::Solids, hertz, DVec3::ZERO, DVec3::X * speed);
        let before = run.velocity().x;
        run.stay(Mode::Air, 0.9, jumping(crouching(east())));
        assert_near(run.velocity().x, before, 1e-9);
        run.reach(Mode::Slide, 0.2, crouching(east()));
        assert!(run.velocity().x > before - 0.2);
    });
}

fn runner(speed: f64) -> Tuning {
    let mut tuning = with(&[MoveId::WALL_RUN]);
    (tuning.walk.speed, tuning.wall_run.from_ground) = (speed, true);
    tuning
}

fn at_a_wall(
    level: &Level,
    build: Build,
    tuning: Tuning,
    hertz: f64,
    angle: f64,
    height: f64,
) -> Run {
    Run::new(&level.world(build), tuning, hertz, v(-0.5, height, 0.0))
        .moving(bearing(90.0 - angle) * tuning.walk.speed)
}

#[test]
fn a_run_goes_the_way_it_was_going_and_ends() {
    matrix!(build in BUILDS, hertz in RATES, angle in [10.0, 30.0, 59.0, 61.0, 89.0, 120.0, 170.0], height in [0.0, 3.0] => {
        let mut run = at_a_wall(&wall(30.0), build, runner(8.0), hertz, angle, height);
        let (way, start) = (bearing(90.0 - angle), height);
        run.reach(Mode::WallRun, 0.3, Input::toward(way));
        let (mut peak, mut time) = (0.0_f64, run.dt);
        while run.mode() == Mode::WallRun {
            assert!(run.tick(Input::toward(way)).z * way.z > 0.0);
            assert_near(run.position().x, -REACH, 0.002);
            (peak, time) = (peak.max(run.position().y), time + run.dt);
        }
        let up = (60.0..120.0).contains(&angle) || angle == 120.0 && peak > start + 1.5;
        // The legs take 0.08 s to give a run upward its 3.8 m/s, and gain 0.14 m meanwhile.
        assert_near(peak - start, if up { 2.24 } else { 0.9 }, 0.12);
        assert_near(time, if up { 3.8 / (0.35 * GRAVITY) + 0.08 } else { 1.4 }, 1.01 * run.dt + 0.01);
        run.reach(Mode::Ground, 2.0, Input::toward(way));
        assert_eq!(run.starts(MoveId::WALL_RUN), 1);
    });
}

#[test]
fn the_speed_before_contact_chooses_between_running_and_climbing() {
    matrix!(hertz in RATES, height in [0.0, 3.0], speed in [6.0, 6.5] => {
        let mut tuning = runner(speed);
        (tuning.moves, tuning.climb.always) = ([MoveId::WALL_RUN, MoveId::CLIMB].into(), true);
        let mut run = at_a_wall(&wall(30.0), Build::Solids, tuning, hertz, 90.0, height);
        run.reach(Mode::Climb, 2.0, east());
        assert_eq!(run.starts(MoveId::WALL_RUN), usize::from(speed > 6.25));
    });
}

#[test]
fn a_low_or_forbidden_wall_is_refused() {
    let mut run = at_a_wall(&wall(2.0), Build::Mesh, runner(8.0), 60.0, 30.0, 0.0);
    run.until(1.0, Input::toward(bearing(60.0)), |run| run.position().x > -0.38).unwrap();
    assert_eq!(
        run.verdict(MoveId::WALL_RUN).to_string(),
        "wall_run: refused, too low: 2.00 m < 2.40 m"
    );
    let mut run = at_a_wall(&wall(9.0), Build::Solids, runner(8.0), 60.0, 80.0, 0.0);
    run.edit_all(|body| body.surface.forbid = MoveId::WALL_RUN.into());
    run.stay(Mode::Ground, 1.0, Input::toward(bearing(10.0)));
    assert_eq!(run.refusals(Reason::Forbidden), 1);
}

#[test]
fn a_run_follows_a_curve_but_not_a_corner() {
    matrix!(hertz in RATES, bend in [1.0, -1.0], facets in [12, 200] => {
        let around = |along: f64, up: f64| v(10.0 * bend, 9.0 * up, 0.0) + bearing(100.0 * along - 10.0) * v(-10.0 * bend, 0.0, 10.0);
        let mut run = at_a_wall(&Level::floor().sheet(facets, 5, around), Build::Mesh, runner(8.0), hertz, 35.0, 0.0);
        run.reach(Mode::WallRun, 0.3, Input::toward(bearing(55.0)));
        run.stay(Mode::WallRun, 1.3, idle());
        assert_near(run.position().with_y(0.0).distance(DVec3::X * 10.0 * bend), 10.0 + bend * REACH, 0.04);
        assert!(run.position().z > 8.0);
    });
    matrix!(build in BUILDS, hertz in RATES => {
        let level = Level::floor().block([0.0, 0.0, -9.0], [9.0, 9.0, 4.0]);
        let mut run = at_a_wall(&level, build, runner(8.0), hertz, 20.0, 0.0);
        run.reach(Mode::WallRun, 0.3, Input::toward(bearing(70.0)));
        let activity = run.play(0.1, Input::toward(bearing(70.0))).activity();
        assert!(activity.side == -1.0 && activity.along > 0.9 && activity.speed > 8.0, "{activity:?}");
        run.reach(Mode::Air, 0.7, idle());
        assert!(run.velocity().x.abs() < 1e-6 && run.velocity().z > 7.9);
    });
}

#[test]
fn a_corridor_is_chained_but_one_wall_is_not_climbed() {
    matrix!(build in BUILDS, hertz in RATES, angle in [30.0, 90.0], corridor in [true, false] => {
        let level = if corridor { wall(60.0).block([-9.0, 0.0, -60.0], [-2.8, 60.0, 60.0]) } else { wall(60.0) };
        let mut run = at_a_wall(&level, build, runner(7.0), hertz, angle, 0.0);
        let (mut way, mut peak) = (bearing(90.0 - angle), 0.0_f64);
        for _ in 0..6 {
            run.until(1.5, jumping(Input::toward(way)), |run| run.mode() == Mode::WallRun);
            run.play(0.2, Input::toward(way));
            way.x *= if corridor { -1.0 } else { 1.0 };
            peak = peak.max(run.peak(0.1, jumping(Input::toward(way))));
        }
        assert!(if corridor { peak > 7.0 && run.starts(MoveId::WALL_RUN) == 6 } else { peak < 4.5 }, "{peak}");
    });
}
