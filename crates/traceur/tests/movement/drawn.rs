//! What is drawn on stairs.

use traceur::glam::DVec3;
use traceur::{Button, Input, Mode, Tuning};

use crate::matrix;
use crate::rig::*;

/// The drawn position after each tick, until the body is past `end` in X.
fn drawn_path(run: &mut Run, input: Input, end: f64) -> Vec<DVec3> {
    let mut path = Vec::new();
    let arrived = run.until(60.0, input, |run| {
        path.push(run.frame.to_local(run.hero.state.drawn(&run.hero.state, 1.0).position));
        (run.position().x - end) * input.movement.x > 0.0
    });
    assert!(arrived.is_some());
    path
}

/// The path never goes back on itself, and between `from` and `to` in X each tick is within 5% of `grade`.
fn assert_ramp(path: &[DVec3], grade: f64, from: f64, to: f64) {
    let mut checked = 0;
    for pair in path.windows(2).filter(|pair| pair[0].x != pair[1].x) {
        let slope = (pair[1].y - pair[0].y) / (pair[1].x - pair[0].x);
        assert!((-1e-6..2.0 * grade).contains(&slope), "{slope} at {}", pair[1]);
        if pair.iter().all(|at| (from..to).contains(&at.x)) {
            assert!((slope / grade - 1.0).abs() < 0.05, "{slope} for {grade} at {}", pair[1]);
            checked += 1;
        }
    }
    assert!(checked > 3);
}

#[test]
fn stairs_are_drawn_as_a_ramp() {
    matrix!(stair in [(0.08, 0.5), (0.18, 0.28), (0.25, 0.25), (0.2, 0.4), (0.4, 0.5)], build in BUILDS => {
        let (riser, tread) = stair;
        let world = Level::floor().stairs(16, riser, tread).world(build);
        matrix!(speed in [1.0, 4.0, 7.0], angle in [0.0, 45.0], hertz in [30.0, 60.0, 240.0], way in [1.0, -1.0] => {
            let mut tuning = plain(speed);
            tuning.step.max_height = 0.5;
            let ends = [v(-1.5, 0.0, 0.0), v(16.0 * tread + 1.0, 16.0 * riser, 0.0)];
            let [from, to] = if way > 0.0 { ends } else { [ends[1], ends[0]] };
            let mut run = Run::new(&world, tuning, hertz, from);
            if build == Build::Mesh {
                run.drift = (v(1.0, 0.5, -2.0), 10.0);
            }
            let path = drawn_path(&mut run, Input::toward(bearing(angle) * way), to.x);
            assert_ramp(&path, riser / tread, tread, 12.0 * tread);
            assert_eq!(run.play(1.0, idle()).hero.state.visual_offset(), 0.0);
        });
    });
}

#[test]
fn a_slide_down_stairs_is_drawn_as_a_ramp() {
    let world = Level::floor().stairs(24, 0.18, 0.28).world(Build::Solids);
    matrix!(hertz in [30.0, 60.0, 144.0, 240.0] => {
        let (start, west) = (v(8.0, 24.0 * 0.18, 0.0), Input::toward(-DVec3::X));
        let mut run = Run::new(&world, Tuning::default(), hertz, start).moving(v(-7.0, 0.0, 0.0));
        let path = drawn_path(&mut run, west.holding(Button::Crouch), -1.0);
        assert_eq!(run.mode(), Mode::Slide);
        assert_ramp(&path, 0.18 / 0.28, 0.3, 5.3);
    });
}

#[test]
fn a_body_that_stops_on_stairs_is_soon_drawn_where_it_stands() {
    let world = Level::floor().stairs(16, 0.18, 0.28).world(Build::Solids);
    matrix!(ticks in 30..40 => {
        let mut run = Run::new(&world, plain(2.0), 60.0, v(-0.5, 0.0, 0.0));
        run.play(f64::from(ticks) / 60.0, east()).play(0.4, idle());
        assert!(run.hero.state.visual_offset().abs() < 0.003);
    });
}
