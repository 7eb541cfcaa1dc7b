use std::f64::consts::TAU;

use traceur::glam::DVec3;
use traceur::{Gravity, Input, Mode, Pose, SKIN, Shape};

use crate::stage::*;

fn pulled(gravity: DVec3) -> Input {
    let mut input = idle();
    input.gravity = Some(gravity);
    input
}

/// A closed room of thin walls, whose inside runs from `-half` to `half`.
fn room(half: DVec3) -> Level {
    (0..6).fold(Level::default(), |level, side| {
        let (mut min, mut max, axis) = (-half - 0.02, half + 0.02, side / 2);
        if side % 2 == 0 {
            max[axis] = -half[axis]
        } else {
            min[axis] = half[axis]
        }
        level.block(min.into(), max.into())
    })
}

#[test]
fn a_small_planet_is_walked_all_round() {
    let globe = Level::default().sheet(96, 48, |around, down| {
        let (sin, cos) = libm::sincos(0.5 * TAU * down);
        (bearing(360.0 * around) * sin + DVec3::Y * cos) * 25.0
    });
    let shapes = [Shape::sphere(25.0).unwrap(), globe.shapes(Build::Mesh).remove(0).0];
    matrix!(shape in [0, 1], pace in [(1.5, 20.0), (4.0, 60.0), (20.0, 20.0), (20.0, 240.0)], angle in [0.0, 33.0] => {
        let (speed, hertz) = pace;
        let mut run = in_the_void(plain(speed), hertz, DVec3::Y * 25.0);
        run.add(shapes[shape].clone(), [0.0; 3]);
        run.world.set_gravity(Gravity::Toward { point: DVec3::ZERO, strength: GRAVITY }).unwrap();
        run.hero.state.face(bearing(angle)).unwrap();
        run = run.moving(bearing(angle) * speed);
        for _ in 0..run.ticks(TAU * 25.3 / speed) {
            run.tick(Input::toward(run.hero.state.facing()));
            assert!(run.grounded(), "at {}", run.position());
            assert_near(run.position().length(), 25.0, 0.04);
        }
        assert_close(run.position(), DVec3::Y * 25.0, 1.0);
    });
}

#[test]
fn a_sudden_new_gravity_stands_the_body_on_another_wall() {
    matrix!(build in BUILDS, hertz in RATES, half in [DVec3::splat(3.0), DVec3::splat(0.92)], x in [0.0, 1.0] => {
        let start = v(x * (half.x - REACH), -half.y, 0.0);
        let mut run = Run::new(&room(half).world(build), plain(4.0), hertz, start);
        run.tick(idle());
        for down in [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Y] {
            run.play(1.5, pulled(down * GRAVITY));
            assert!(run.grounded(), "{down} at {}", run.position());
            assert_close(run.hero.state.up(), -down, 1e-9);
            assert_near(run.position().dot(down), half.x - SKIN, 2e-3);
        }
        assert_eq!(run.stucks(), 0);
    });
}

#[test]
fn gravity_that_turns_never_takes_the_body_through_a_wall() {
    let halves = [DVec3::splat(2.0), DVec3::splat(0.95), v(0.35, 1.0, 0.35), v(3.0, 0.92, 0.32)];
    matrix!(build in BUILDS, hertz in [20.0, 144.0], half in halves, rate in [20.0, 90.0, 900.0], axis in [DVec3::Z, v(0.6, 0.0, 0.8)] => {
        let mut run = Run::new(&room(half).world(build), plain(4.0), hertz, DVec3::Y * -half.y);
        for tick in 0..run.ticks(6.0) {
            let turn = Pose::IDENTITY.rotated_about(axis, rate * run.dt * tick as f64);
            run.tick(pulled(turn.rotation * DVec3::Y * -GRAVITY));
            assert!(run.position().abs().cmplt(half).all(), "at {}", run.position());
        }
        run.play(2.0, idle());
        assert_close(run.hero.state.up(), DVec3::Y, 1e-9);
        assert!(run.grounded());
    });
}

#[test]
fn with_no_gravity_the_body_walks_jumps_and_drifts() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        run.world.set_gravity(Gravity::Uniform(DVec3::ZERO)).unwrap();
        assert!(run.play(1.0, east()).grounded());
        run.play(0.5, jumping(east()));
        let (from, velocity) = (run.position(), run.velocity());
        assert_close(run.play(2.0, jumping(idle())).position(), from + velocity * 2.0, 1e-6);
        assert!(velocity.y > 4.0 && run.mode() == Mode::Air && run.hero.state.up() == DVec3::Y);
    });
}
