//! Steps beside walls that overhang, and under ceilings that leave little room.

use traceur::glam::DVec3;
use traceur::{Event, Input, Mode, Pose, SKIN};

use crate::matrix;
use crate::rig::*;

const RATES: [f64; 3] = [30.0, 60.0, 240.0];

/// Walks along `way` until it is past `to` in X, on the ground and at `share` of its speed or more.
fn pass(mut run: Run, way: DVec3, to: DVec3, share: f64) -> Run {
    let speed = run.hero.controller.tuning().walk.speed * way.x;
    let seconds = (to.x - run.position().x) / (speed * share) + 0.25;
    let arrived = run.until(seconds, Input::toward(way), |run| {
        assert_eq!(run.mode(), Mode::Ground, "at {}", run.position());
        (run.position().x - to.x) * speed >= 0.0
    });
    assert!(arrived.is_some(), "stalled at {}", run.position());
    assert_near(run.position().y, to.y + SKIN, 0.02);
    run
}

fn steps_taken(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::Stepped { .. }))
}

#[test]
fn stairs_are_taken_while_pressing_on_a_wall_that_leans() {
    matrix!(lean in [-10.0, -1.0, 0.1, 1.0, 5.0, 10.0, 20.0, 35.0], noise in [0.0, 0.02], side in [-1.0, 1.0], riser in [0.05, 0.18, 0.29] => {
        let wall = |u: f64, w: f64| {
            let bump = noise * libm::sin(u * 7919.0 + w * 104_729.0);
            v(8.0 * u - 3.0, 4.0 * w, side * (0.32 + bump - (4.0 * w - 1.7) * tan(lean) + 0.3 * tan(lean).abs()))
        };
        let world = Level::floor().stairs(3, riser, 0.3).sheet(16, 8, wall).world(Build::Solids);
        matrix!(speed in [1.0, 7.0], angle in [10.0, 35.0], hertz in RATES => {
            let (foot, head) = (v(-1.5, 0.0, -0.7 * side), v(2.0, 3.0 * riser, -0.7 * side));
            let mut run = Run::new(&world, plain(speed), hertz, foot);
            run.play(1.0 / speed + 0.1, Input::toward(bearing(90.0 * side)));
            let mut run = pass(run, bearing(angle * side), head, 0.5);
            assert_eq!(steps_taken(&run), 3);
            run.play(0.3, idle());
            pass(run, bearing(180.0 - angle * side), foot, 0.5);
        });
    });
}

/// Eight steps under a ceiling that leaves the body's skin `spare` metres over each nose.
fn tunnel(riser: f64, tread: f64, spare: f64) -> Level {
    let grade = riser / tread;
    let headroom = 1.2 + 2.0 * (0.3 + SKIN) * (1.0 + grade * grade).sqrt() + spare;
    let under = |x: f64| (x, riser + grade * x + headroom);
    let (low, high) = (under(-tread), under(8.0 * tread));
    Level::floor().stairs(8, riser, tread).prism(&[low, high, (high.0, 9.0), (low.0, 9.0)], 30.0)
}

#[test]
fn stairs_are_taken_under_any_ceiling_that_the_capsule_passes() {
    let tilted = Pose::at([3.0, -7.0, 11.0]).rotated([70.0, 20.0, -130.0]);
    matrix!(stair in [(0.1, 0.4), (0.18, 0.28), (0.22, 0.25), (0.29, 0.3)], spare in [0.005, 0.02, 0.07, 0.15, 0.3], build in BUILDS => {
        let frame = if build == Build::Mesh { tilted } else { Pose::IDENTITY };
        let world = tunnel(stair.0, stair.1, spare).world_at(build, frame);
        let (foot, head) = (v(-1.0, 0.0, 0.0), v(8.0 * stair.1 + 0.5, 8.0 * stair.0, 0.0));
        matrix!(speed in [0.8, 4.0, 7.0], angle in [0.0, 40.0], hertz in RATES => {
            let start = |at| Run::in_frame(&world, frame, plain(speed), hertz, at);
            let share = if spare < 0.02 { 0.8 } else { 0.97 };
            assert_eq!(steps_taken(&pass(start(foot), bearing(angle), head, share)), 8);
            assert_eq!(steps_taken(&pass(start(head), -bearing(angle), foot, share)), 0);
        });
    });
}

#[test]
fn a_body_can_stop_and_turn_back_under_a_low_ceiling() {
    let world = tunnel(0.18, 0.28, 0.02).world(Build::Solids);
    matrix!(ticks in 60..80, back in [false, true] => {
        let mut run = Run::new(&world, plain(1.4), 60.0, v(-1.0, 0.0, 0.0));
        let rest = run.play(f64::from(ticks) / 60.0, east()).play(0.3, idle()).position();
        assert_eq!(run.play(0.5, idle()).position(), rest);
        let (way, to) = if back { (-DVec3::X, v(-1.0, 0.0, 0.0)) } else { (DVec3::X, v(3.0, 1.44, 0.0)) };
        pass(run, way, to, 0.97);
    });
}

#[test]
fn a_ceiling_that_is_too_low_refuses_the_step() {
    matrix!(lacks in [0.01, 0.05, 0.15], speed in [0.3, 7.0], hertz in RATES => {
        let level = Level::floor().stairs(1, 0.18, 1.0).block([-5.0, 1.99 - lacks, -5.0], [5.0, 3.0, 5.0]);
        let mut run = Run::new(&level.world(Build::Solids), plain(speed), hertz, v(-0.5, 0.0, 0.0));
        assert!(run.play(2.0, east()).position().x < 0.0);
        assert_eq!((steps_taken(&run), run.mode()), (0, Mode::Ground));
    });
}

#[test]
fn a_low_doorway_before_over_or_after_a_step_is_passed() {
    matrix!(riser in [0.08, 0.18, 0.29], before in [-0.1, 0.0, 0.15, 0.3, 0.45], build in BUILDS => {
        // The lintel ends `before` the riser, a centimetre clear of a capsule that rolls over the nose.
        let apart = (0.61_f64 * 0.61 - f64::max(before, 0.0) * f64::max(before, 0.0)).sqrt();
        let lintel = (riser + 1.2 + apart).max(1.81) + 0.01;
        let level = Level::floor().stairs(1, riser, 1.0).block([-before - 0.15, lintel, -30.0], [-before, 3.0, 30.0]);
        let (world, foot, head) = (level.world(build), v(-1.5, 0.0, 0.0), v(1.0, riser, 0.0));
        matrix!(speed in [0.3, 4.0, 7.0], angle in [0.0, 40.0], hertz in RATES => {
            assert_eq!(steps_taken(&pass(Run::new(&world, plain(speed), hertz, foot), bearing(angle), head, 0.9)), 1);
            pass(Run::new(&world, plain(speed), hertz, head), -bearing(angle), foot, 0.9);
        });
    });
}
