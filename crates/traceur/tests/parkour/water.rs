use traceur::glam::DVec3;
use traceur::{Button, Input, Mode, MoveId, Role, SKIN};

use crate::kit::*;

/// Water from x = -30 to 0, 8 m deep, whose surface is at height 8.
fn pool(level: &Level, build: Build, hertz: f64, at: DVec3) -> Run {
    let mut run = Run::new(&level.world(build), with(&[MoveId::SWIM]), hertz, at);
    run.volume(Role::Water, [30.0, 5.0, 30.0], [-15.0, 2.5, 0.0], 0.0);
    run.volume(Role::Water, [30.0, 3.0, 30.0], [-15.0, 6.5, 0.0], 0.0);
    run
}

const FLOATING: f64 = 8.0 - 0.75 * 1.8;

#[test]
fn a_body_floats_dives_and_never_leaps_out() {
    matrix!(hertz in RATES, height in [0.0, 7.0, 20.0] => {
        let mut run = pool(&Level::floor(), Build::Solids, hertz, v(-9.0, height, 0.0));
        run.reach(Mode::Swim, 2.0, idle());
        run.stay(Mode::Swim, 10.0, idle());
        assert_near(run.position().y, FLOATING, 1e-3);
        assert_eq!(run.activity().clip, "float");
        run.stay(Mode::Swim, 1.0, east());
        assert_near(run.velocity().x, 2.5, 1e-6);
        run.stay(Mode::Swim, 4.0, idle().holding(Button::Crouch));
        assert!(run.position().y < 0.01 && run.activity().clip == "dive");
        assert!(run.peak(5.0, jumping(idle())) < FLOATING + 0.1 && run.position().y > FLOATING - 0.01);
    });
}

#[test]
fn the_way_out_is_a_mantle() {
    matrix!(build in BUILDS, hertz in RATES, bank in [-0.3, 0.0, 0.9, 1.2], angle in [0.0, 50.0] => {
        let mut run = pool(&wall(8.0 + bank), build, hertz, v(-1.0, FLOATING, 0.0));
        run.play(2.5, Input::toward(bearing(angle)));
        let out = bank < 1.0;
        assert_eq!((run.starts(MoveId::MANTLE), run.mode()), if out { (1, Mode::Ground) } else { (0, Mode::Swim) });
        assert_near(run.position().y, if out { 8.0 + bank + SKIN } else { FLOATING }, 0.01);
    });
}

#[test]
fn a_beach_is_waded_down_and_up() {
    let ramp = Level::floor().prism(&[(-20.0, 0.0), (0.0, 8.0), (19.0, 8.0), (19.0, 0.0)], 9.0);
    let stairs = (0..12).map(f64::from).fold(wall(8.0), |level, step| {
        level.block([-0.4 * (step + 1.0), 0.0, -9.0], [-0.4 * step, 7.8 - 0.2 * step, 9.0])
    });
    matrix!(level in 0..2, build in BUILDS, hertz in RATES, effort in [0.3, 1.0] => {
        let mut run = pool([&ramp, &stairs][level], build, hertz, v(0.5, 8.0, 0.0));
        let west = Input::toward(DVec3::X * -effort);
        run.until(9.0, west, |run| run.position().y < 7.3).unwrap();
        assert!(run.mode() == Mode::Ground && -run.velocity().x < 3.3 * effort);
        run.reach(Mode::Swim, 9.0, west);
        run.stay(Mode::Swim, 2.0, west);
        run.until(20.0, Input::toward(DVec3::X * effort), |run| run.position().x > 0.5).unwrap();
        assert_eq!((run.mode(), run.starts(MoveId::SWIM)), (Mode::Ground, 1));
    });
}
