use traceur::glam::DVec3;
use traceur::{BodyId, SKIN, Tuning};

use crate::stage::*;

/// A character at the origin, on a slab 0.2 thick.
fn on_a_deck(build: Build, tuning: Tuning, hertz: f64, width: f64) -> (Run, BodyId) {
    let mut run = in_the_void(tuning, hertz, DVec3::ZERO);
    let deck = run.add(cuboid(build, [width, 0.2, width]), [0.0, -0.1, 0.0]);
    (run, deck)
}

#[test]
fn a_reversing_lift_keeps_its_rider_at_a_steady_gap() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.05, 3.0, -3.0, 40.0, -40.0], x in [0.0, 1.2] => {
        let (mut run, lift) = on_a_deck(build, plain(4.0), hertz, 2.0);
        run.hero.state.teleport([x, 0.0, 0.0]).unwrap();
        if x > 1.0 {
            run.tick(idle());
        }
        for velocity in [speed, -speed, speed].map(|speed| DVec3::Y * speed) {
            for _ in 0..run.ticks(2.0) {
                run.tick_with(lift, velocity, idle());
                assert!(run.grounded());
                assert_close(run.relative_to(lift), v(x, 0.1 + SKIN, 0.0), 1e-4);
                assert_close(run.hero.state.velocity(), velocity, 1e-6);
            }
        }
        assert_eq!((run.landings().len(), run.crushes()), (0, 0));
    });
}

#[test]
fn a_turntable_keeps_its_riders_radius_and_turns_their_heading() {
    matrix!(build in BUILDS, hertz in [20.0, 60.0], rate in [1.0_f64, -6.0] => {
        let (mut run, table) = on_a_deck(build, plain(4.0), hertz, 8.0);
        run.hero.state.teleport([3.0, 0.0, 0.0]).unwrap();
        for _ in 0..run.ticks(60.0) {
            run.drive(table, DVec3::ZERO, DVec3::Y * rate.to_degrees());
            run.tick(idle());
            assert_near(run.hero.report().turn(), rate.to_degrees() * run.dt, 1e-6);
        }
        assert_close(run.relative_to(table), v(3.0, 0.1 + SKIN, 0.0), 1e-6);
        assert_close(run.hero.state.facing(), run.pose(table).rotation * DVec3::NEG_Z, 1e-6);
        assert_near(run.hero.state.velocity().length(), 3.0 * rate.abs(), 0.1);
    });
}

#[test]
fn a_rocking_deck_neither_drops_nor_slides_its_rider() {
    matrix!(build in BUILDS, hertz in RATES, x in [0.0, 3.0] => {
        let (mut run, deck) = on_a_deck(build, plain(4.0), hertz, 8.0);
        run.hero.state.teleport([x, 0.0, 0.0]).unwrap();
        for rate in [30.0, -30.0, -30.0, 30.0] {
            for _ in 0..run.ticks(1.0) {
                run.drive(deck, DVec3::X, DVec3::Z * rate);
                run.tick(idle());
                assert!(run.grounded());
            }
        }
        assert_close(run.relative_to(deck), v(x, 0.1 + SKIN, 0.0), 1e-3);
    });
}

#[test]
fn a_jump_on_a_steady_platform_is_the_same_as_on_still_ground() {
    let velocities = [
        v(0.3, 0.0, 0.0),
        v(30.0, 0.0, -9.0),
        v(0.0, 3.0, 0.0),
        v(2.0, 25.0, 0.0),
        v(1.0, -8.0, 0.0),
    ];
    matrix!(build in BUILDS, hertz in RATES, velocity in velocities, walk in [idle(), east()] => {
        let mut tuning = plain(2.0);
        tuning.platform.keep_sinking = 1.0;
        let (mut run, deck) = on_a_deck(build, tuning, hertz, 12.0);
        let mut still = run.clone();
        for tick in 0..run.ticks(1.5) {
            let input = if tick > 3 { jumping(walk) } else { walk };
            run.tick_with(deck, velocity, input);
            still.tick(input);
            assert_close(run.relative_to(deck), still.relative_to(deck), 1e-6);
            assert_close(run.hero.state.velocity(), still.hero.state.velocity() + velocity, 1e-5);
        }
        assert_near(run.landings()[0].0, still.landings()[0].0, 1e-5);
    });
}

#[test]
fn the_dials_say_how_much_of_a_platforms_velocity_is_kept() {
    matrix!(hertz in RATES, keep in [0.0, 0.4, 1.0], rise in [3.0, -3.0] => {
        let mut tuning = plain(4.0);
        tuning.platform.keep_horizontal = keep;
        (tuning.platform.keep_rising, tuning.platform.keep_sinking) = (keep, 1.0 - keep);
        let (mut run, deck) = on_a_deck(Build::Solids, tuning, hertz, 4.0);
        run.play_with(0.2, deck, v(5.0, rise, 0.0), idle());
        run.tick_with(deck, v(5.0, rise, 0.0), jumping(idle()));
        let own = (2.0 * GRAVITY * tuning.jump.height).sqrt() - GRAVITY * run.dt;
        let kept = rise * if rise > 0.0 { keep } else { 1.0 - keep };
        assert_close(run.hero.state.velocity(), v(5.0 * keep, own + kept, 0.0), 1e-6);
    });
}

#[test]
fn stepping_on_and_off_a_passing_deck_carries_each_tick_once() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.5, 4.0], slip in [1.0, 20.0], top in [0.0, 0.2] => {
        let shores = Level::default().block([-9.0, -1.0, -200.0], [0.5, 0.0, 200.0]).block([2.0, -1.0, -200.0], [30.0, 0.0, 200.0]);
        let mut run = Run::new(&shores.world(build), plain(speed), hertz, DVec3::ZERO).moving(DVec3::X * speed);
        let deck = run.add(cuboid(build, [1.48, 0.4, 400.0]), [1.25, top - 0.2, 0.0]);
        let mut carried = 0;
        while run.position().x < 3.0 {
            let rides = run.hero.state.base() == Some(deck);
            let moved = run.tick_with(deck, DVec3::Z * slip, east());
            assert!(run.grounded());
            assert_close(moved.with_y(0.0), v(speed, 0.0, if rides { slip } else { 0.0 }) * run.dt, 1e-6);
            carried += usize::from(rides);
        }
        assert!(carried >= run.ticks(1.3 / speed) - 1);
    });
}

#[test]
fn a_lift_takes_a_character_off_a_floor_and_puts_it_back() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.2_f64, 3.0, 30.0], one_way in [false, true] => {
        let mut run = in_the_void(plain(4.0), hertz, DVec3::ZERO);
        let floor = run.add(sheet(9.0), [0.0; 3]);
        run.edit(floor, |body| body.surface.one_way = one_way);
        let lift = run.add(cuboid(build, [2.0, 0.05, 2.0]), [0.0, -0.135, 0.0]);
        run.tick(idle());
        for velocity in [DVec3::Y * speed, DVec3::Y * -speed] {
            for _ in 0..run.ticks(1.0) {
                run.tick_with(lift, velocity, idle());
                assert!(run.grounded());
                assert_near(run.position().y, (run.pose(lift).position.y + 0.025).max(0.0) + SKIN, 1e-3);
            }
        }
        assert_eq!((run.hero.state.base(), run.crushes()), (Some(floor), 0));
    });
}

#[test]
fn a_faller_lands_on_a_lift_at_their_relative_speed() {
    matrix!(build in BUILDS, hertz in RATES, rise in [-3.0, 2.0, 50.0] => {
        let (mut run, lift) = on_a_deck(build, plain(4.0), hertz, 4.0);
        run.hero.state.teleport([0.0, 3.0 + SKIN, 0.0]).unwrap();
        run.play_with(2.0, lift, DVec3::Y * rise, idle());
        assert_close(run.relative_to(lift), v(0.0, 0.1 + SKIN, 0.0), 1e-4);
        let [(speed, _)] = run.landings()[..] else { panic!("{:?}", run.events) };
        assert_near(speed, (rise * rise + 2.0 * GRAVITY * 3.0).sqrt(), GRAVITY * run.dt);
    });
}

#[test]
fn a_still_wall_scrapes_a_rider_off_and_a_lost_platform_drops_one() {
    matrix!(build in BUILDS, hertz in RATES, speed in [1.0, 20.0] => {
        let (mut run, deck) = on_a_deck(build, plain(4.0), hertz, 2.0);
        let mut dropped = run.clone();
        run.add(cuboid(build, [0.02, 40.0, 9.0]), [0.51, 0.0, 0.0]);
        run.play_with(2.5, deck, DVec3::X * speed, idle());
        assert!(run.position().y < -1.0 && run.position().x <= 0.5 - REACH + 1e-6);
        assert_eq!(run.crushes(), 0);

        dropped.play_with(0.2, deck, DVec3::X * speed, idle());
        dropped.world.remove(deck).unwrap();
        assert!(dropped.play(0.5, idle()).position().y < -0.9);
    });
}

#[test]
fn brushing_a_passing_wall_is_not_riding_it() {
    matrix!(hertz in RATES, slip in [v(0.0, 0.0, 20.0), v(0.0, -20.0, 0.0)] => {
        let mut run = in_the_void(plain(4.0), hertz, DVec3::ZERO);
        let train = run.add(cuboid(Build::Solids, [1.0, 200.0, 200.0]), [1.0, 0.0, 0.0]);
        run.play_with(1.0, train, slip, east());
        assert_close(run.position(), v(0.5 - REACH, -0.5 * GRAVITY, 0.0), 1e-6);
    });
}

#[test]
fn a_platform_is_left_by_its_front_edge_whatever_is_kept() {
    matrix!(hertz in RATES, keep in [0.0, 0.4], way in [1.0, -1.0] => {
        let mut tuning = plain(1.0);
        tuning.platform.keep_horizontal = keep;
        let (mut run, deck) = on_a_deck(Build::Solids, tuning, hertz, 4.0);
        let going = v(5.0 * way, 0.0, 0.0);
        run.play_with(0.2, deck, going, idle());
        while run.grounded() {
            run.tick_with(deck, going, east());
        }
        let kept = run.hero.state.velocity().x - run.hero.state.relative_velocity().x;
        assert_near(kept, if way > 0.0 { 5.0 } else { -5.0 * keep }, 1e-6);
        let landings = run.landings().len();
        run.play_with(1.0, deck, going, east());
        assert_eq!(run.landings().len(), landings);
    });
}
