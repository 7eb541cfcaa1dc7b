//! No input gains speed without bound, and a blow's speed is not the player's to use.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Button, Buttons, Input, Mode, MoveId, Pose, Tuning};

use crate::kit::*;
use crate::scenes::{in_the_middle, moves};
use crate::swing::grabbing;

/// A hall along X, 7 m high.
fn hall(width: f64, hertz: f64, tuning: Tuning) -> Run {
    let (half, far) = (0.5 * width, 5000.0);
    let level = Level::default()
        .block([-far, -1.0, -half], [far, 0.0, half])
        .block([-far, 7.0, -half], [far, 8.0, half])
        .block([-far, 0.0, half], [far, 7.0, half + 1.0])
        .block([-far, 0.0, -half - 1.0], [far, 7.0, -half]);
    Run::new(&level.world(Build::Solids), tuning, hertz, DVec3::ZERO)
}

fn level_speed(run: &Run) -> f64 {
    run.hero.state.velocity().with_y(0.0).length()
}

/// The highest level speed in so many seconds of a pattern of seconds and inputs.
fn repeat(run: &mut Run, seconds: f64, pattern: &[(f64, Input)]) -> f64 {
    let hertz = 1.0 / run.dt;
    let ticks = pattern
        .iter()
        .flat_map(|&(time, input)| std::iter::repeat_n(input, (time * hertz).ceil() as usize));
    ticks.cycle().take(run.ticks(seconds)).fold(0.0, |fastest, input| {
        run.tick(input);
        level_speed(run).max(fastest)
    })
}

#[test]
fn a_spin_on_every_hop_pays_up_to_a_limit() {
    matrix!(hertz in RATES, angle in [0.0, 80.0] => {
        let mut tuning = Tuning::default();
        tuning.jump.air_jumps = 0;
        let (mut run, mut fastest) = (hall(4000.0, hertz, tuning), 0.0_f64);
        for _ in 0..40 {
            let way = Input::toward(run.velocity().with_y(0.0).normalize_or(DVec3::X));
            let aside = Input::toward(Pose::IDENTITY.rotated([0.0, angle, 0.0]).to_world(way.movement));
            run.play(0.3, jumping(way)).tick(aside.holding(Button::Spin));
            fastest = fastest.max(level_speed(&run));
            run.reach(Mode::Ground, 2.0, way);
        }
        assert!(fastest > if angle == 0.0 { 8.9 } else { 4.0 } && fastest <= 9.0 + 1e-9, "{fastest}");
    });
}

#[test]
fn tapping_the_grapple_gains_no_more_than_a_swing_may() {
    matrix!(hertz in RATES, pitch in [0.25, 1.0], held in [0.05, 0.4], jumps in [false, true] => {
        let shot = east().looking([1.0, pitch, 0.0]).holding(Button::Grapple).holding(Button::Climb);
        let off = if jumps { jumping(shot) } else { east() };
        let mut run = hall(18.0, hertz, Tuning::default());
        let fastest = repeat(&mut run, 30.0, &[(held, shot), (0.05, off), (0.3, east())]);
        assert!(run.starts(MoveId::GRAPPLE) > 20 && fastest > 5.0 && fastest <= 20.0 + 1e-9, "{fastest}");
    });
}

#[test]
fn grappling_up_an_endless_wall_gains_no_more_than_a_swing_may() {
    matrix!(hertz in RATES => {
        let level = Level::floor().block([2.0, 0.0, -9.0], [3.0, 9000.0, 9.0]);
        let mut run = Run::new(&level.world(Build::Solids), with(&[MoveId::GRAPPLE]), hertz, DVec3::ZERO);
        for _ in 0..60 {
            let look = v(2.0 - run.position().x, 20.0, 0.0);
            let shot = idle().looking(look).holding(Button::Grapple).holding(Button::Climb);
            run.play(0.07, shot).tick(jumping(shot));
            assert!(run.velocity().y <= 20.0 + 1e-9, "{}", run.velocity());
            run.play(0.34, idle());
        }
        assert!(run.position().y > 100.0);
    });
}

#[test]
fn a_chain_of_wall_jumps_pays_up_to_a_limit() {
    matrix!(hertz in RATES, width in [2.0, 3.5] => {
        let sprinting = |way| Input::toward(way).holding(Button::Sprint);
        let level = [0.5 * width, -0.5 * width - 1.0].into_iter().fold(Level::floor(), |level, z| {
            level.block([-9.0, 0.0, z], [200.0, 90.0, z + 1.0])
        });
        let mut run = Run::new(&level.world(Build::Solids), Tuning::default(), hertz, DVec3::ZERO);
        let mut fastest = 0.0_f64;
        run.play(1.0, sprinting(DVec3::X)).play(0.1, sprinting(bearing(25.0)));
        run.reach(Mode::WallRun, 2.0, jumping(sprinting(bearing(25.0))));
        for _ in 0..12 {
            run.play(0.3, idle()).tick(jumping(idle()));
            fastest = fastest.max(level_speed(&run));
            run.reach(Mode::WallRun, 1.0, jumping(idle()));
        }
        assert!(fastest > 11.0 && fastest <= 12.0 + 1e-9, "{fastest}");
    });
}

#[test]
fn a_search_for_the_fastest_pattern_finds_none_faster_than_a_swing() {
    let random = &mut Pcg64::seed_from_u64(1);
    let beat = |random: &mut Pcg64| {
        let mut input = Input::toward(bearing(random.random_range(-60.0..60.0)));
        input.look = input.movement + DVec3::Y * random.random_range(-0.2..1.0);
        input.buttons = Button::BUILT_IN
            .iter()
            .copied()
            .filter(|_| random.random_bool(0.4))
            .collect::<Buttons>();
        (random.random_range(0.01..0.4), input)
    };
    let mut fastest = 0.0_f64;
    for width in [3.0, 8.0, 200.0].repeat(3) {
        let (mut best, mut record) = ([(); 3].map(|()| beat(random)), 0.0);
        for _ in 0..40 {
            let mut pattern = best;
            pattern[random.random_range(0..3)] = beat(random);
            let speed = repeat(&mut hall(width, 60.0, Tuning::default()), 12.0, &pattern);
            assert!(speed <= 20.0 + 1e-6, "{speed} m/s by {pattern:?}");
            if speed > record {
                (best, record) = (pattern, speed);
            }
        }
        fastest = fastest.max(record);
    }
    assert!(fastest > 12.0, "good play must still pay: {fastest}");
}

#[test]
fn a_blow_starts_no_move_that_the_player_does_not_ask_for() {
    let cases =
        [(9.0, MoveId::WALL_RUN, 3.0), (1.5, MoveId::MANTLE, 3.0), (2.6, MoveId::HANG, 3.5)];
    matrix!(hertz in RATES, case in cases, launches in [false, true], asks in [false, true] => {
        let (height, id, rise) = case;
        let mut run = Run::new(&wall(height).world(Build::Solids), with(&[id]), hertz, v(-3.6, 0.0, 0.0));
        let (blow, state) = (v(9.0, rise, 2.0), &mut run.play(0.1, idle()).hero.state);
        if launches { state.launch(blow) } else { state.knock_back(blow) }.unwrap();
        run.play(0.7, if asks { east() } else { idle() });
        assert_eq!(run.starts(id) > 0, asks, "{:?}", run.events);
    });
}

#[test]
fn a_blow_along_the_ground_is_no_more_the_players_past_an_edge() {
    matrix!(hertz in RATES => {
        let level = Level::default().block([-9.0, -1.0, -9.0], [0.0, 0.0, 9.0]).block([2.0, -9.0, -9.0], [3.0, 9.0, 9.0]);
        let mut run = Run::new(&level.world(Build::Solids), Tuning::default(), hertz, v(-0.3, 0.0, 0.0));
        run.play(0.1, idle()).hero.state.knock_back([14.0, 0.0, 3.0]).unwrap();
        assert_eq!(run.play(0.6, idle()).starts(MoveId::WALL_RUN), 0);
    });
}

#[test]
fn an_air_jump_turns_a_run_but_not_a_blow() {
    matrix!(hertz in RATES, speed in [3.0, 7.0, 15.0, 40.0], is_blow in [false, true] => {
        let mut run = Run::new(&Level::floor().world(Build::Solids), Tuning::default(), hertz, DVec3::Y * 9.0);
        let (velocity, state) = (DVec3::X * speed, &mut run.hero.state);
        if is_blow { state.knock_back(velocity) } else { state.launch(velocity) }.unwrap();
        run.play(0.3, idle()).tick(jumping(Input::toward(DVec3::NEG_X)));
        assert_eq!(run.jumps(), 1);
        assert_near(run.velocity().x, if is_blow { speed } else { -speed.min(8.0) }, 12.0 * run.dt + 1e-9);
    });
}

#[test]
fn a_tick_of_any_length_adds_no_speed_to_a_swing() {
    matrix!(short in [1e-4, 1e-3], button in [Button::Grab, Button::Climb, Button::Crouch], at in 1..40 => {
        let mut run = Run::new(&Level::floor().world(Build::Solids), Tuning::default(), 60.0, DVec3::Y * 12.0)
            .moving(DVec3::X * 8.0);
        run.rope(DVec3::Y * 20.0, 9.0);
        run.stay(Mode::Swing, f64::from(at) / 60.0, grabbing(DVec3::ZERO));
        let before = run.velocity().length();
        run.dt = short;
        run.tick(grabbing(DVec3::ZERO).holding(button));
        assert!(run.velocity().length() <= libm::hypot(before, 2.0) + 0.1, "{before} became {}", run.velocity());
    });
}

#[test]
fn no_move_follows_a_body_that_is_teleported() {
    matrix!(id in moves(), hertz in RATES, by in [v(40.0, 0.0, 0.0), v(0.0, 40.0, 0.0), v(-3.0, 0.0, 40.0)] => {
        let (mut run, input) = in_the_middle(id, Pose::IDENTITY, hertz);
        let (start, speed) = (run.position(), run.velocity().length());
        let bodies: Vec<_> = run.world.bodies().map(|(id, _, body)| (id, body.pose)).collect();
        for (id, pose) in bodies {
            run.world.teleport(id, Pose { position: pose.position + by + DVec3::Z * 500.0, ..pose }).unwrap();
        }
        run.tick(input);
        assert!(run.position().distance(start) < (speed + 9.0) * run.dt, "dragged to {}", run.position());
        assert!(run.velocity().length() < speed + 1.0, "{}", run.velocity());
        assert_eq!(run.mode(), Mode::Air);
    });
}

#[test]
fn each_move_waits_for_its_own_time_and_a_teleport_changes_nothing() {
    let is_off = |run: &mut Run, id| {
        run.verdict(id).result.is_err_and(|refusal| refusal.reason == traceur::Reason::Disabled)
    };
    let mut run =
        Run::new(&Level::floor().world(Build::Solids), Tuning::default(), 60.0, DVec3::ZERO);
    for (seconds, id) in (1..).zip(moves()) {
        run.hero.state.disable(id, f64::from(seconds)).unwrap();
    }
    for over in 0..12 {
        run.play(0.5, idle());
        let off: Vec<_> = moves().filter(|&id| is_off(&mut run, id)).collect();
        assert_eq!(off, moves().skip(over).collect::<Vec<_>>());
        run.play(0.5, idle());
    }

    let (mut run, _) = in_the_middle(MoveId::GRAPPLE, Pose::IDENTITY, 60.0);
    run.tick(idle());
    run.hero.state.teleport([1.0, 0.0, 0.0]).unwrap();
    let refusal = run.play(0.1, idle()).verdict(MoveId::GRAPPLE).result.unwrap_err();
    assert_eq!(refusal.reason, traceur::Reason::Cooldown);
    assert_near(refusal.measured, 0.3 - 0.1 - run.dt, 1e-6);
}
