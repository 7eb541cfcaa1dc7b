//! What a game reads.

use traceur::glam::DVec3;
use traceur::{Input, SKIN};

use crate::stage::*;

#[test]
fn a_landings_speed_and_height_do_not_depend_on_the_tick_rate() {
    matrix!(build in BUILDS, hertz in RATES, height in [0.1, 1.0, 7.3, 400.0], throw in [0.0, 3.3], x in [0.0, 200.15] => {
        let start = v(x, height + SKIN, 0.0);
        let mut run = Run::new(&Level::floor().world(build), plain(4.0), hertz, start).moving(DVec3::Y * throw);
        run.until(12.0, idle(), Run::grounded).unwrap();
        let (peak, (speed, fallen)) = (height + throw * throw / (2.0 * GRAVITY), run.landings()[0]);
        assert_near(speed, (2.0 * GRAVITY * peak).sqrt().min(55.0), 0.01);
        assert_near(fallen, peak, 0.005);
    });
}

#[test]
fn a_fall_is_measured_from_its_peak_in_the_world() {
    matrix!(hertz in RATES => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        let lift = run.add(cuboid(Build::Solids, [2.0, 0.2, 2.0]), [0.0, -0.2, 0.0]);
        run.play_with(0.5, lift, DVec3::Y * 6.0, idle());
        run.tick_with(lift, DVec3::Y * 6.0, jumping(idle()));
        run.world.remove(lift).unwrap();
        let mut peak: f64 = 0.0;
        run.until(5.0, jumping(idle()), |run| {
            peak = peak.max(run.position().y);
            run.grounded()
        });
        assert_near(run.landings()[0].1, peak - SKIN, 0.01);
        assert_near(run.landings()[0].0, (2.0 * GRAVITY * peak).sqrt(), 0.02);
    });
}

#[test]
fn the_true_velocity_is_how_the_body_moves() {
    let level = Level::floor()
        .prism(&[(1.0, 0.0), (41.0, 20.0), (41.0, 0.0)], 40.0)
        .block([-9.0, 0.0, 2.0], [40.0, 40.0, 3.0]);
    matrix!(build in BUILDS, hertz in RATES, angle in [0.0, 45.0, 90.0], drift in [DVec3::ZERO, v(2.0, 1.0, -7.0)] => {
        let mut run = Run::new(&level.world(build), plain(4.0), hertz, DVec3::ZERO);
        run.drift.0 = drift;
        let input = Input::toward(bearing(angle));
        let before = run.play(2.0, input).hero.state.position();
        run.tick(input);
        let state = &run.hero.state;
        // Along a wall, the legs gain in each tick what the wall takes at its end.
        assert_close(state.velocity(), (state.position() - before) / run.dt, if angle == 45.0 { 0.2 } else { 1e-6 });
    });
}

#[test]
fn the_drawn_body_runs_from_tick_to_tick_and_eases_steps() {
    matrix!(hertz in RATES => {
        let level = Level::floor().stairs(1, 0.29, 1.0);
        let mut run = Run::new(&level.world(Build::Solids), plain(2.0), hertz, v(-1.0, 0.0, 0.0));
        run.tick(idle());
        let mut last = run.hero.state.drawn(&run.hero.state, 1.0).position;
        for _ in 0..run.ticks(1.5) {
            let previous = run.hero.state;
            run.tick(east());
            let [from, middle, to] = [0.0, 0.5, 1.0].map(|alpha| run.hero.state.drawn(&previous, alpha).position);
            assert_close(from, last, 1e-12);
            assert_close(middle, (from + to) * 0.5, 1e-12);
            assert!(to.y - from.y <= 0.29 * run.dt / 0.07);
            last = to;
        }
        assert_close(last, run.position(), 1e-4);
    });
}

#[test]
fn a_teleport_is_not_smeared_and_a_flip_turns_about_the_middle() {
    let mut run = on_the_floor(Build::Solids, plain(2.0), 60.0);
    let previous = run.play(0.1, idle()).hero.state;
    run.hero.state.teleport([9.0, 3.0, 0.0]).unwrap();
    run.tick(idle());
    assert_close(run.hero.state.drawn(&previous, 0.3).position, run.position(), 1e-12);

    let (previous, mut input) = (run.hero.state, idle());
    input.gravity = Some(DVec3::Y * GRAVITY);
    run.tick(input);
    let mut up = DVec3::Y;
    for tenth in 0..=10 {
        let drawn = run.hero.state.drawn(&previous, f64::from(tenth) / 10.0);
        assert_close(drawn.position + drawn.up * 0.9, v(9.0, 3.9, 0.0), 0.01);
        assert!(drawn.up.dot(up) > 0.9 && drawn.up.dot(drawn.facing).abs() < 1e-9);
        up = drawn.up;
    }
    assert_close(up, DVec3::NEG_Y, 1e-9);
}
