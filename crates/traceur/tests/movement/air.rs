use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, Reason, SKIN};

use crate::ground::{on_ramp, ramp};
use crate::matrix;
use crate::rig::*;

const RATES: [f64; 3] = [30.0, 60.0, 144.0];

fn apex(run: &mut Run, seconds: f64, input: Input) -> f64 {
    (0..run.ticks(seconds)).fold(f64::MIN, |apex, _| {
        run.tick(input);
        apex.max(run.position().y)
    })
}

fn jumps(run: &Run, wanted: Mode) -> usize {
    run.count(|event| matches!(event, Event::Jumped { from, .. } if *from == wanted))
}

fn dropped(run: &Run, wanted: Reason) -> usize {
    run.count(|event| matches!(event, Event::InputDropped { button: Button::Jump, reason, .. } if *reason == wanted))
}

#[test]
fn a_held_jump_has_its_exact_height() {
    matrix!(height in [0.3, 1.25, 4.0], hertz in [20.0, 30.0, 50.0, 60.0, 144.0, 240.0], input in [idle(), east()] => {
        let mut tuning = plain(4.0);
        tuning.jump.height = height;
        let mut run = Run::new(&Level::floor().world(Build::Solids), tuning, hertz, DVec3::ZERO);
        assert_near(apex(&mut run, 2.5, jumping(input)) - SKIN, height, 0.0031);
        assert_eq!((jumps(&run, Mode::Ground), run.mode()), (1, Mode::Ground));
    });
}

#[test]
fn a_heavier_fall_is_exact_at_every_rate_and_keeps_the_height() {
    matrix!(heavier in [1.0_f64, 1.7, 4.0], hertz in [20.0, 30.0, 60.0, 144.0, 240.0] => {
        let mut tuning = plain(4.0);
        (tuning.jump.height, tuning.jump.fall_gravity, tuning.jump.max_fall_speed) = (2.0, heavier, 15.0);
        let (top, pull) = ((4.0_f64 / 9.81).sqrt(), 9.81 * heavier);
        let edge = Level::default().block([-9.0, -1.0, -9.0], [0.0, 0.0, 9.0]).world(Build::Solids);
        let mut run = Run::new(&edge, tuning, hertz, v(-0.1, 0.0, 0.0));
        for tick in 1..=run.ticks(3.0) {
            run.tick(jumping(east()));
            let time = tick as f64 * run.dt - top;
            let gaining = time.min(15.0 / pull);
            let fallen = 0.5 * gaining * gaining * if time < 0.0 { 9.81 } else { pull } + 15.0 * (time - gaining);
            assert_near(run.position().y, SKIN + 2.0 - fallen, 1e-9);
        }
        let mut run = Run::new(&Level::floor().world(Build::Solids), tuning, hertz, DVec3::ZERO);
        run.play(2.0, jumping(idle()));
        let is_true = |speed: f64| (speed - (4.0 * pull).sqrt()).abs() < 1e-6;
        assert_eq!(run.count(|event| matches!(event, Event::Landed { speed, .. } if is_true(*speed))), 1, "{:?}", run.events);
    });
}

#[test]
fn an_early_release_jumps_lower() {
    matrix!(hertz in RATES => {
        let mut run = Run::new(&Level::floor().world(Build::Solids), plain(4.0), hertz, DVec3::ZERO);
        let (risen, speed) = (run.play(1.0 / 6.0, jumping(idle())).position().y, 0.6 * run.velocity().y);
        assert_near(apex(&mut run, 1.0, idle()), risen + speed * speed / (2.0 * 9.81), 0.002);
    });
}

#[test]
fn a_ceiling_ends_the_rise_at_once() {
    matrix!(build in BUILDS, hertz in RATES, input in [idle(), east()] => {
        let mut run = Run::new(&Level::floor().block([-9.0, 2.1, -9.0], [9.0, 3.0, 9.0]).world(build), plain(4.0), hertz, DVec3::ZERO);
        assert!(run.until(0.2, jumping(input), |run| run.hero.report().contacts().iter().any(|contact| contact.normal.y < -0.9)).is_some());
        assert!(run.tick(jumping(input)).y < 0.0 && run.velocity().y < 0.0);
    });
}

#[test]
fn the_speed_after_landing_does_not_depend_on_the_moment() {
    matrix!(build in BUILDS, way in [1.0, -1.0], hertz in RATES => {
        let world = ramp(20.0, 60.0).world(build);
        for millimetres in 0..100 {
            let start = on_ramp(20.0, 30.0) + DVec3::Y * (0.5 + 0.001 * f64::from(millimetres));
            let mut run = Run::new(&world, plain(12.0), hertz, start).moving(v(12.0 * way, -6.0, 0.0));
            assert!(run.until(1.0, idle(), |run| run.mode() == Mode::Ground).is_some());
            assert_near(run.velocity().length(), 12.0 / bearing(20.0).x, 1e-6);
        }
    });
}

#[test]
fn a_fall_onto_a_slope_or_a_lip_stays_where_it_lands() {
    matrix!(build in BUILDS, hertz in RATES, drop in [0.1, 3.0, 40.0], x in [0.1, -0.05, -0.2, -0.29] => {
        let mut run = Run::new(&Level::floor().stairs(1, 2.0, 1.0).world(build), plain(4.0), hertz, v(x, 2.0 + drop, 0.0));
        assert!(run.until(4.0, idle(), |run| run.position().y < 2.0).is_none(), "sank to {}", run.position());
        assert!(run.position().distance(v(x, 2.0 + SKIN, 0.0)) < 1e-6);
        let mut run = Run::new(&ramp(40.0, 9.0).world(build), plain(4.0), hertz, on_ramp(40.0, 4.0) + DVec3::Y * drop);
        assert!(run.play(4.0, idle()).position().distance(on_ramp(40.0, 4.0)) < 1e-6);
    });
}

#[test]
fn a_ledge_is_left_level_and_a_high_one_in_the_air() {
    matrix!(build in BUILDS, speed in [0.2, 4.0], hertz in RATES => {
        let mut run = Run::new(&Level::floor().stairs(1, 0.32, 1.0).world(build), plain(speed), hertz, v(0.2, 0.32, 0.0));
        assert!(run.until(5.0, Input::toward(-DVec3::X), |run| run.position().y < 0.32 || run.mode() == Mode::Air).is_some());
        assert!(run.mode() == Mode::Air && run.position().x < -0.3);
    });
}

#[test]
fn a_jump_up_stairs_or_a_ramp_keeps_its_speed() {
    matrix!(build in BUILDS, hertz in RATES, stairs in [true, false], from in [-2.0, -0.9, 0.5] => {
        let level = if stairs { Level::floor().stairs(60, 0.2, 0.3) } else { ramp(40.0, 30.0) };
        let mut run = Run::new(&level.world(build), plain(7.0), hertz, v(-4.0, 0.0, 0.0));
        run.until(2.0, east(), |run| run.position().x > from).unwrap();
        assert!(run.until(1.5, jumping(east()), |run| run.velocity().x < 6.99).is_none(), "slowed at {}", run.position());
        assert_eq!((jumps(&run, Mode::Ground), run.mode()), (1, Mode::Ground));
    });
}

#[test]
fn a_jump_reaches_a_top_as_high_as_itself_and_not_much_more() {
    matrix!(build in BUILDS, hertz in RATES, top in [1.08, 1.22], from in [-0.31, -1.5] => {
        let mut run = Run::new(&Level::floor().stairs(1, top, 1.0).world(build), plain(3.0), hertz, v(from, 0.0, 0.0)).moving(DVec3::X * 3.0);
        assert_eq!(run.play(2.0, jumping(east())).position().y > 1.0, top < 1.1, "at {}", run.position());
    });
}

#[test]
fn air_control_steers_but_never_adds_to_or_takes_from_a_fast_flight() {
    let world = Level::floor().world(Build::Solids);
    let flight = |velocity: DVec3, input: Input| {
        Run::new(&world, plain(4.0), 60.0, DVec3::Y * 50.0)
            .moving(velocity)
            .play(0.25, input)
            .velocity()
    };
    assert_near(flight(DVec3::ZERO, east()).x, 3.0, 1e-9);
    assert_near(flight(DVec3::X * 9.0, east()).x, 9.0, 1e-9);
    assert_near(flight(DVec3::X * 9.0, idle()).x, 9.0, 1e-9);
    assert!(flight(DVec3::X * 9.0, Input::toward(bearing(45.0))).with_y(0.0).length() < 9.0);
}

#[test]
fn coyote_time_is_exact_to_a_tick_and_spends_no_air_jump() {
    matrix!(hertz in [20.0, 30.0, 60.0, 144.0], late in [false, true] => {
        let mut tuning = plain(4.0);
        tuning.jump.air_jumps = 1;
        let mut run = Run::new(&Level::default().block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0]).world(Build::Solids), tuning, hertz, DVec3::ZERO);
        run.until(2.0, east(), |run| run.mode() == Mode::Air).unwrap();
        for _ in 1..(0.15 * hertz + 1e-6) as usize + usize::from(late) {
            run.tick(east());
        }
        run.play(0.1, jumping(east())).play(0.1, east()).play(0.3, jumping(east()));
        assert_eq!((jumps(&run, Mode::Ground), jumps(&run, Mode::Air)), (usize::from(!late), 1));
        assert_eq!(dropped(&run, Reason::Airborne), usize::from(late));
    });
}

#[test]
fn the_buffer_is_exact_to_a_tick_and_every_press_acts_or_is_reported() {
    matrix!(hertz in [20.0, 30.0, 60.0, 144.0], early in [false, true], air_jumps in [0, 1], heavier in [1.0, 3.0] => {
        let mut tuning = plain(4.0);
        (tuning.jump.air_jumps, tuning.jump.fall_gravity) = (air_jumps, heavier);
        let mut run = Run::new(&Level::floor().world(Build::Solids), tuning, hertz, DVec3::Y * 2.0);
        let flight = run.ticks(run.clone().until(2.0, idle(), |run| run.mode() == Mode::Ground).unwrap());
        // The jump comes on the tick after the landing, which is then at most 0.15 s after the press.
        for _ in 0..flight - (0.15 * hertz + 1e-6) as usize - usize::from(early) {
            run.tick(idle());
        }
        run.tick(jumping(idle()));
        run.play(0.4, idle());
        let outcome = (jumps(&run, Mode::Ground), jumps(&run, Mode::Air), dropped(&run, Reason::Airborne));
        assert_eq!(outcome, if !early { (1, 0, 0) } else if air_jumps > 0 { (0, 1, 0) } else { (0, 0, 1) });
    });
}

#[test]
fn an_air_jump_sets_the_rise_outright_and_turns_to_the_held_direction() {
    matrix!(hertz in RATES, rise in [-20.0, 0.0, 3.0, 12.0] => {
        let mut tuning = plain(4.0);
        tuning.jump.air_jumps = 2;
        let mut run = Run::new(&Level::floor().world(Build::Solids), tuning, hertz, DVec3::Y * 50.0).moving(v(6.0, rise, 0.0));
        assert_near(apex(&mut run, 0.5, jumping(Input::toward(DVec3::Z))), 50.9, 0.002);
        assert!(run.velocity().with_y(0.0).distance(DVec3::Z * 6.0) < 1e-9);
        for _ in 0..2 {
            run.play(0.1, idle()).play(0.3, jumping(idle()));
        }
        assert_eq!((jumps(&run, Mode::Air), dropped(&run, Reason::Airborne)), (2, 1));
    });
}
