//! What an engine's programmer does to a character and reads from it.

use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, Puppet, Tuning};

use crate::matrix;
use crate::rig::{
    BUILDS, Build, Level, Run, SHAPES, assert_near, east, idle, jumping, plain, shaped, v,
};

fn driven(velocity: DVec3, dt: f64) -> Input {
    let mut input = idle();
    input.root_motion = Some(velocity * dt);
    input
}

#[test]
fn a_dash_by_root_motion_does_not_coast_but_a_walk_goes_on() {
    let world = Level::floor().world(Build::Solids);
    matrix!(speed in [3.0, 20.0, 60.0], hertz in [30.0, 144.0] => {
        let mut run = Run::new(&world, Tuning::default(), hertz, DVec3::ZERO);
        let dash = driven(DVec3::X * speed, run.dt);
        run.play(0.5, dash);
        assert_near(run.position().x, 0.5 * speed, 1e-9);
        assert_near(run.velocity().x, speed, 1e-9);
        let kept = speed.min(4.0);
        assert_near(run.play(2.0, idle()).position().x - 0.5 * speed, kept * kept / 80.0, 1e-9);
    });
    let mut run = Run::new(&world, Tuning::default(), 60.0, DVec3::ZERO);
    let leap = driven(DVec3::Y * 30.0, run.dt);
    run.play(0.2, leap).until(2.0, idle(), |run| run.velocity().y <= 0.0).unwrap();
    assert_near(run.position().y, 6.0 + 1.1, 0.02);
}

#[test]
fn a_written_velocity_lifts_only_if_it_rises_faster_than_the_slope() {
    let world =
        Level::floor().prism(&[(0.0, 0.0), (20.0, 0.0), (20.0, 10.0)], 9.0).world(Build::Mesh);
    let mut run = Run::new(&world, Tuning::default(), 60.0, v(-1.0, 0.0, 0.0));
    let uphill = run.play(1.0, east()).hero.state.own_velocity();
    run.hero.state.set_velocity(uphill.with_x(0.0).as_vec3().as_dvec3()).unwrap();
    run.play(0.5, idle());
    assert_eq!(run.count(|it| matches!(it, Event::ModeChanged { .. })), 0);

    let height = run.position().y;
    run.hero.state.set_velocity([0.0, 9.81, 0.0]).unwrap();
    assert_near(run.play(1.0, idle()).position().y - height, 4.905, 1e-6);
    assert_eq!(run.count(|it| *it == Event::Knocked), 0);
    assert!(run.hero.state.set_velocity([f64::NAN; 3]).is_err());
}

#[test]
fn a_small_write_to_the_position_keeps_the_velocity_and_a_large_one_teleports() {
    let world = Level::floor().world(Build::Solids);
    let mut run = Run::new(&world, Tuning::default(), 60.0, DVec3::ZERO);
    for _ in 0..60 {
        run.tick(Input::toward(v(0.8, 0.0, 0.6)));
        assert_eq!(run.hero.state.place(run.position().with_z(0.0)), Ok(false));
    }
    assert!(run.position().x > 3.0 && run.position().z == 0.0 && run.mode() == Mode::Ground);
    assert_eq!(run.hero.state.place(run.position() + DVec3::X * 0.6), Ok(true));
    assert_eq!(run.velocity(), DVec3::ZERO);
}

#[test]
fn walls_and_ceilings_are_told_and_stairs_are_neither() {
    matrix!(shape in SHAPES, build in BUILDS, speed in [0.5, 7.0] => {
        let level = Level::floor().stairs(5, 0.25, 0.3).block([3.0, 0.0, -9.0], [4.0, 9.0, 9.0]);
        let world = level.block([2.0, 3.5, -9.0], [3.0, 4.0, 9.0]).world(build);
        let mut run = Run::new(&world, shaped(plain(speed), shape, 0.0), 60.0, v(-1.0, 0.0, 0.0));
        while run.position().x < 2.5 {
            assert_eq!((run.hero.wall_normal(&world), run.hero.is_on_ceiling()), (None, false), "{}", run.position());
            run.tick(east());
        }
        let wall = run.play(1.0, east()).hero.wall_normal(&world).unwrap();
        assert!(wall.distance(DVec3::NEG_X) < 1e-6, "{wall}");
        run.until(0.5, jumping(idle()), |run| run.hero.is_on_ceiling()).unwrap();
    });
}

#[test]
fn a_wall_that_is_held_is_told_and_air_jumps_are_counted() {
    let world = Level::floor().block([1.0, 0.0, -9.0], [4.0, 9.0, 9.0]).world(Build::Solids);
    let mut run = Run::new(&world, Tuning::default(), 60.0, DVec3::ZERO);
    run.hero.set_dial("jump.air_jumps", 3.0).unwrap();
    run.play(0.1, jumping(idle())).play(0.05, idle());
    assert_eq!(run.hero.air_jumps_left(), 3);
    assert_eq!(run.play(0.1, jumping(idle())).hero.air_jumps_left(), 2);
    run.play(2.0, east().holding(Button::Climb)).play(0.3, idle().holding(Button::Climb));
    assert_eq!(run.mode(), Mode::Climb);
    assert!(run.hero.wall_normal(&world).unwrap().distance(DVec3::NEG_X) < 1e-6);
}

#[test]
fn a_puppet_that_is_given_positions_has_the_velocity_and_the_ground() {
    let world = Level::floor().stairs(6, 0.2, 0.3).world(Build::Solids);
    matrix!(hertz in [30.0, 60.0, 144.0], every in [1, 3] => {
        let mut run = Run::new(&world, Tuning::default(), hertz, v(6.0, 1.2, 0.0));
        let (mut other, mut puppet, west) = (run.hero.clone(), Puppet::default(), Input::toward(DVec3::NEG_X));
        let mut tick = 0;
        for (input, seconds, mode, speed) in [(west, 3.0, Mode::Ground, -4.0), (jumping(west), 0.4, Mode::Air, -4.0), (idle(), 2.0, Mode::Ground, 0.0)] {
            for _ in 0..run.ticks(seconds) {
                run.tick(input);
                if tick % every == 0 {
                    other.state.nudge_to(run.position()).unwrap();
                }
                tick += 1;
                puppet.tick(&mut other, &world, run.dt).unwrap();
                assert!(input != west || other.state.is_grounded(), "{}", run.position());
            }
            assert_eq!(other.state.mode(), mode);
            assert_near(other.state.velocity().x, speed, 1e-6);
        }
        other.state.nudge_to([-50.0, 0.0, 0.0]).unwrap();
        puppet.tick(&mut other, &world, run.dt).unwrap();
        assert_eq!(other.state.velocity(), DVec3::ZERO);
    });
}

#[test]
fn a_puppet_that_is_given_states_glides_through_the_same_moves() {
    let world = Level::floor().block([3.0, 0.0, -9.0], [3.4, 0.9, 9.0]).world(Build::Solids);
    for every in [1, 4] {
        let mut run = Run::new(&world, Tuning::default(), 60.0, DVec3::ZERO);
        let (mut other, mut puppet, mut vaulted) = (run.hero.clone(), Puppet::default(), false);
        let mut longest = 0.0;
        for tick in 0..120 {
            longest =
                run.tick(if tick == 39 { jumping(east()) } else { east() }).length().max(longest);
            if tick % every == 0 {
                puppet.set_state(run.hero.state);
            }
            let before = other.state.position();
            puppet.tick(&mut other, &world, run.dt).unwrap();
            assert!(every > 1 || other.state == run.hero.state);
            let step = other.state.position().distance(before);
            assert!(tick < 9 || (0.01..longest + 1e-9).contains(&step), "{step} on tick {tick}");
            vaulted |= other.activity(&world).unwrap().is_some_and(|it| it.clip == "vault");
        }
        assert!(vaulted);
    }
}
