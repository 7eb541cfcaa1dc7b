use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, MoveId, Reason, SKIN};

use crate::kit::*;

fn jumps_from(run: &Run, mode: Mode) -> usize {
    run.count(|event| matches!(event, Event::Jumped { from, .. } if *from == mode))
}

#[test]
fn coyote_time_is_exact_to_a_tick_and_spends_no_air_jump() {
    let world = Level::default().block([-9.0, -1.0, -9.0], [0.0, 0.0, 9.0]).world(Build::Solids);
    matrix!(hertz in RATES, late in [0, 1] => {
        let mut run = Run::new(&world, with(&[]), hertz, v(-0.5, 0.0, 0.0));
        run.reach(Mode::Air, 1.0, east());
        for _ in 1..(0.15 * hertz + 0.01) as usize + late {
            run.tick(east());
        }
        run.play(0.1, jumping(east())).play(0.1, east()).tick(jumping(east()));
        assert_eq!((jumps_from(&run, Mode::Ground), jumps_from(&run, Mode::Air)), (1 - late, 1));
    });
}

#[test]
fn a_buffered_press_fires_on_landing_or_is_reported() {
    let world = Level::floor().world(Build::Solids);
    matrix!(hertz in RATES, late in [0, 1] => {
        let fall = Run::new(&world, plain(4.0), hertz, v(0.0, 2.0, 0.0));
        let landing = fall.ticks(fall.clone().reach(Mode::Ground, 2.0, idle()));
        let mut run = fall;
        for _ in 0..landing - (0.15 * hertz + 0.01) as usize - late {
            run.tick(idle());
        }
        run.play(0.4, jumping(idle()));
        let dropped = run.count(|event| matches!(event, Event::InputDropped { reason: Reason::Airborne, .. }));
        assert_eq!((run.jumps(), dropped), (1 - late, late));
    });
}

#[test]
fn an_air_jump_sets_the_rise_and_steers() {
    let world = Level::floor().world(Build::Solids);
    matrix!(hertz in RATES, rise in [-20.0, 0.0, 9.0] => {
        let mut run = Run::new(&world, with(&[]), hertz, v(0.0, 50.0, 0.0)).moving(v(4.0, rise, 0.0));
        let north = jumping(Input::toward(DVec3::Z));
        assert_near(run.peak(1.0, north), 50.9, 0.005);
        assert!(run.velocity().with_y(0.0).distance(DVec3::Z * 4.0) < 1e-9);
    });
}

#[test]
fn an_early_release_jumps_lower() {
    matrix!(hertz in RATES => {
        let mut run = Run::new(&Level::floor().world(Build::Solids), with(&[]), hertz, DVec3::ZERO);
        run.play(0.07, jumping(idle()));
        assert_near(run.peak(1.0, idle()), 0.58, 0.03);
    });
}

#[test]
fn a_wall_gives_the_air_jump_back_once() {
    matrix!(build in BUILDS, hertz in RATES, refreshes in [0, 2] => {
        let mut tuning = with(&[]);
        tuning.jump.wall_refreshes = refreshes;
        let mut run = Run::new(&wall(50.0).world(build), tuning, hertz, v(-0.31, 0.0, 0.0));
        let peak = (0..30).fold(0.0_f64, |peak, _| {
            run.tick(east());
            peak.max(run.peak(0.4, jumping(east())))
        });
        assert_near(peak, 1.1 + 0.9 * if refreshes == 0 { 1.0 } else { 2.0 }, 0.06);
    });
}

#[test]
fn a_spin_adds_distance_once_and_no_height() {
    let world = Level::floor().world(Build::Solids);
    matrix!(hertz in RATES, speed in [0.5, 4.0, 9.0], wait in [0.1, 0.7] => {
        let mut tuning = with(&[MoveId::SPIN]);
        tuning.walk.speed = speed;
        let (held, spin) = (jumping(east()), jumping(east()).holding(Button::Spin));
        let mut run = Run::new(&world, tuning, hertz, DVec3::ZERO).moving(DVec3::X * speed);
        run.play(wait, held);
        let mut plain = run.clone();
        let ticks = run.until(1.0, spin, |run| run.hero.state.active_move().is_none()).unwrap() * hertz;
        assert_eq!(ticks.round(), (0.35 * hertz - 0.01).ceil());
        assert!(run.position().y < 1.1 + 2.0 * SKIN);
        run.tick(held);
        run.reach(Mode::Ground, 2.0, spin);
        plain.reach(Mode::Ground, 2.0, held);
        assert!(run.position().x > plain.position().x + 0.2);
        let spent = run.count(|event| matches!(event, Event::InputDropped { reason: Reason::Spent, .. }));
        assert_eq!((run.starts(MoveId::SPIN), spent), (1, 1));
    });
}
