use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{Event, Input, Mode, Pose, Reason, SKIN, Shape, SimpleWorld, Tuning};

use crate::matrix;
use crate::rig::*;

const RISERS: [f64; 6] = [0.05, 0.10, 0.18, 0.21, 0.25, 0.29];
const TREADS: [f64; 3] = [0.25, 0.30, 0.45];
const SPEEDS: [f64; 7] = [0.1, 0.3, 0.5, 1.15, 1.4, 4.0, 8.0];
const RATES: [f64; 3] = [30.0, 60.0, 144.0];

fn stepping(speed: f64, step: f64) -> Tuning {
    let mut tuning = plain(speed);
    tuning.step.max_height = step;
    tuning
}

/// Walks from `from` to `to` in X: on the ground all the way, in good time, never lunging, and
/// never going down on the way up or up on the way down.
fn take(mut run: Run, to: DVec3, angle: f64) -> Run {
    let (from, speed) = (run.position(), run.hero.controller.tuning().walk.speed);
    let (onward, upward) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    let heading = bearing(angle) * onward;
    let nominal = (to.x - from.x) / (speed * heading.x);
    run.tick(idle());
    for _ in 0..run.ticks(nominal + 0.2) + 1 {
        let moved = run.tick(Input::toward(heading));
        assert_eq!(run.mode(), Mode::Ground, "at {}", run.position());
        assert!(
            moved.with_y(0.0).length() <= speed * run.dt + 1e-6,
            "lunged {moved} at {}",
            run.position()
        );
        assert!(moved.y * upward > -1e-3, "bobbed {moved} at {}", run.position());
    }
    assert!((run.position().x - to.x) * onward >= 0.0, "stalled at {}", run.position());
    assert_near(run.play(0.2, idle()).position().y, to.y + SKIN, 1e-3);
    run
}

fn stairs_matrix(up: bool, step: f64, shape: BodyShape) {
    let mut cases = 0;
    matrix!(riser in RISERS, tread in TREADS, build in BUILDS => {
            let world = Level::floor().stairs(8, riser, tread).world(build);
            let mut tuning = stepping(0.0, step);
    tuning.body.shape = shape;
    let (foot, head) = (v(-0.45, 0.0, 0.0), v(7.0 * tread + 0.15, 8.0 * riser, 0.0));
            matrix!(speed in SPEEDS, angle in [0.0, 30.0, 60.0], hertz in RATES => {
                let (from, to) = if up { (foot, head) } else { (head, foot) };
                tuning.walk.speed = speed;
                let run = take(Run::new(&world, tuning, hertz, from), to, angle);
                assert_eq!(run.count(|event| matches!(event, Event::Stepped { .. })), if up { 8 } else { 0 });
                cases += 1;
            });
        });
    assert_eq!(cases, 2268);
}

#[test]
fn every_staircase_is_climbed_with_a_low_step() {
    stairs_matrix(true, 0.3, BodyShape::Capsule);
}

#[test]
fn every_staircase_is_climbed_with_a_high_step() {
    stairs_matrix(true, 0.5, BodyShape::Capsule);
}

#[test]
fn every_staircase_is_descended_with_a_low_step() {
    stairs_matrix(false, 0.3, BodyShape::Capsule);
}

#[test]
fn every_staircase_is_descended_with_a_high_step() {
    stairs_matrix(false, 0.5, BodyShape::Capsule);
}

#[test]
fn every_staircase_is_taken_both_ways_by_a_box() {
    matrix!(up in [true, false], step in [0.3, 0.5] => { stairs_matrix(up, step, BodyShape::Box) });
}

#[test]
fn every_staircase_is_taken_both_ways_by_a_cylinder() {
    matrix!(up in [true, false], step in [0.3, 0.5] => { stairs_matrix(up, step, BodyShape::Cylinder) });
}

#[test]
fn the_step_limit_is_exact_for_any_body() {
    matrix!(step in [0.05, 0.3, 0.5], over in [0.0, 0.002, 0.02], build in BUILDS => {
        let world = Level::floor().stairs(1, step + over, 1.0).world(build);
        matrix!(shape in SHAPES, radius in [0.1, 0.3, 0.9], speed in [0.1, 1.4, 8.0, 40.0], angle in [0.0, 60.0], hertz in RATES => {
            let mut tuning = stepping(speed, step);
            (tuning.body.shape, tuning.body.radius) = (shape, radius);
            let mut run = Run::new(&world, tuning, hertz, v(-radius - 0.05, 0.0, -20.0));
            run.play(2.0 * (radius + 0.1) / speed + 0.5, Input::toward(bearing(angle)));
            assert_near(run.position().y, if over > 0.0 { SKIN } else { step + SKIN }, 1e-6);
        });
    });
}

#[test]
fn bodies_of_any_size_take_stairs() {
    matrix!(size in [(0.1, 0.2), (0.15, 0.6), (0.3, 0.6), (0.5, 2.0), (1.0, 3.0)], riser in [0.05, 0.18, 0.29], build in BUILDS => {
        let world = Level::floor().stairs(8, riser, 0.25).world(build);
        let (foot, head) = (v(-size.0 - 0.1, 0.0, 0.0), v(2.0, 8.0 * riser, 0.0));
        matrix!(speed in [0.2, 4.0, 12.0], angle in [0.0, 45.0], hertz in [20.0, 240.0] => {
            let mut tuning = plain(speed);
            (tuning.body.radius, tuning.body.height) = size;
            tuning.walk.acceleration = 200.0;
            take(Run::new(&world, tuning, hertz, foot), head, angle);
            take(Run::new(&world, tuning, hertz, head), foot, angle);
        });
    });
}

fn take_both_ways(world: &SimpleWorld, length: f64, height: f64) {
    matrix!(shape in SHAPES, speed in [0.1, 0.5, 1.4, 8.0], angle in [0.0, 30.0, 60.0], hertz in [30.0, 144.0] => {
        let (foot, head) = (v(-0.5, 0.0, 0.0), v(length + 0.4, height, 0.0));
        take(Run::new(world, shaped(plain(speed), shape, 0.0), hertz, foot), head, angle);
        take(Run::new(world, shaped(plain(speed), shape, 0.0), hertz, head), foot, angle);
    });
}

/// Three steps with this outline, given from the foot of the riser to the start of the top.
fn nosed(riser: f64, nose: &[(f64, f64)]) -> Level {
    (0..3).map(f64::from).fold(Level::floor(), |level, step| {
        let outline = nose.iter().copied().chain([(40.0, riser), (40.0, 0.0)]);
        level.prism(
            &outline.map(|(x, y)| (x + 0.35 * step, y + riser * step)).collect::<Vec<_>>(),
            40.0,
        )
    })
}

#[test]
fn bevelled_and_rounded_noses_are_taken() {
    matrix!(riser in [0.08, 0.15, 0.22, 0.3], cut in [(0.02, 0.02), (0.05, 0.05), (0.02, 0.06), (0.06, 0.02)], build in BUILDS => {
        take_both_ways(&nosed(riser, &[(0.0, 0.0), (0.0, riser - cut.1), (cut.0, riser)]).world(build), 0.7, 3.0 * riser);
    });
    matrix!(riser in [0.1, 0.2, 0.3], round in [0.02, 0.08], build in BUILDS => {
        let arc = (0..=6).map(|at| bearing(15.0 * f64::from(at)) * round).map(|at| (round - at.x, riser - round + at.z));
        take_both_ways(&nosed(riser, &[(0.0, 0.0)].into_iter().chain(arc).collect::<Vec<_>>()).world(build), 0.7, 3.0 * riser);
    });
}

#[test]
fn overhangs_open_risers_and_lips_are_taken() {
    matrix!(riser in [0.1, 0.2, 0.3], build in BUILDS => {
        take_both_ways(&nosed(riser, &[(0.06, 0.0), (0.0, riser)]).world(build), 0.7, 3.0 * riser);
        let open = (1..=3).map(f64::from).fold(Level::floor(), |level, step| {
            let end = if step == 3.0 { 40.0 } else { 0.3 * step + 0.03 };
            level.block([0.3 * (step - 1.0), riser * step - 0.03, -40.0], [end, riser * step, 40.0])
        });
        take_both_ways(&open.world(build), 0.6, 3.0 * riser);
    });
    matrix!(lip in [0.003, 0.01, 0.02], build in BUILDS => {
        take_both_ways(&Level::floor().stairs(1, lip, 1.0).world(build), 0.0, lip);
    });
}

#[test]
fn rough_tops_pipes_and_fences_are_taken() {
    matrix!(height in [0.08, 0.15, 0.22, 0.28], kind in 0..4 => {
        let rough = |u: f64, w: f64| v(u, height + 0.015 * libm::sin(u * 7919.0 + w * 104_729.0), 6.0 * w - 1.0);
        let mut world = match kind {
            0 => Level::floor().block([0.0, 0.0, -1.0], [1.0, height - 0.02, 5.0]).sheet(40, 120, rough),
            1 => Level::floor().sheet(1, 1, |u, w| v(0.0, u * height, 10.0 * w - 5.0)),
            2 => Level::floor().prism(&[(0.0, 0.0), (0.1, height), (0.2, 0.0)], 5.0),
            _ => Level::floor(),
        }
        .world(Build::Solids);
        if kind == 3 {
            let pose = Pose::at([0.2, 0.5 * height, 0.0]).rotated([90.0, 0.0, 0.0]);
            world.add(Shape::capsule(0.5 * height, 10.0).unwrap(), traceur::Body::new(pose)).unwrap();
        }
        matrix!(shape in SHAPES, speed in [0.1, 1.4, 8.0], angle in [0.0, 50.0], hertz in [30.0, 144.0] => {
            let mut run = Run::new(&world, shaped(plain(speed), shape, 0.0), hertz, v(-0.4, 0.0, 0.0));
            let across = run.until(1.1 * 1.9 / (speed * bearing(angle).x) + 0.3, Input::toward(bearing(angle)), |run| run.position().x > 1.5);
            assert!(across.is_some(), "stalled at {}", run.position());
            assert_eq!(run.count(|event| matches!(event, Event::ModeChanged { .. })), 0);
        });
    });
}

#[test]
fn a_bevel_does_not_make_a_high_ledge_a_step() {
    matrix!(cut in [0.03, 0.06], build in BUILDS, speed in [0.3, 8.0] => {
        let world = nosed(0.32, &[(0.0, 0.0), (0.0, 0.32 - cut), (cut, 0.32)]).world(build);
        assert_near(Run::new(&world, plain(speed), 60.0, v(-0.5, 0.0, 0.0)).play(3.0, east()).position().y, SKIN, 1e-6);
    });
}

#[test]
fn a_tapering_riser_is_stepped_where_it_is_low_enough() {
    matrix!(build in BUILDS, hertz in [30.0, 60.0, 144.0, 240.0], speed in [0.1, 0.5, 4.0] => {
        let corners = [(0.0, 0.5), (4.0, 0.1)].into_iter().flat_map(|(x, top)| [0.0, 5.0].map(|z| [v(x, 0.0, z), v(x, top, z)]));
        let mut run = Run::new(&Level::floor().hull(corners.flatten()).world(build), plain(speed), hertz, v(1.0, 0.0, -0.31));
        assert!(run.until(30.0, Input::toward(bearing(10.0)), |run| run.position().y > 0.1).is_some());
        assert_near(run.hero.report().path()[0].x, 2.0, 0.02 + speed * run.dt);
        assert!(run.until(1.5 / speed, Input::toward(bearing(10.0)), |run| run.position().y < 0.1).is_none());
    });
}

#[test]
fn a_sill_under_a_lintel_is_passed() {
    matrix!(build in BUILDS, speed in [0.1, 1.4, 8.0], hertz in RATES, depth in [0.1, 2.0] => {
        let level = Level::floor().block([0.0, 0.0, -5.0], [depth, 0.07, 5.0]).block([0.0, 1.95, -5.0], [depth, 3.0, 5.0]);
        let mut run = Run::new(&level.world(build), stepping(speed, 0.5), hertz, v(-0.5, 0.0, 0.0));
        assert!(run.until((depth + 1.0) / speed + 0.3, east(), |run| run.position().x > depth + 0.5).is_some());
    });
}

#[test]
fn trims_and_finely_stepped_cliffs_are_not_climbed() {
    matrix!(shape in SHAPES, build in BUILDS, speed in [0.5, 8.0], angle in [0.0, 60.0], cliff in [(0.035, 0.02), (0.25, 0.06)] => {
        let world = Level::floor().stairs(40, cliff.0, cliff.1).world(build);
        let mut run = Run::new(&world, shaped(plain(speed), shape, 0.0), 60.0, v(-0.5, 0.0, 0.0));
        assert!(run.until(3.0, Input::toward(bearing(angle)), |run| run.position().y > 0.01).is_none());
    });
}

#[test]
fn a_riser_at_the_top_of_a_ramp_is_measured_from_its_foot() {
    matrix!(build in BUILDS, over in [-0.005, 0.02], speed in [0.3, 6.0] => {
        let top = 2.0 * tan(30.0);
        let level = Level::floor().prism(&[(0.0, 0.0), (2.0, 0.0), (2.0, top)], 5.0).block([2.0, 0.0, -5.0], [99.0, top + 0.3 + over, 5.0]);
        let mut run = Run::new(&level.world(build), plain(speed), 60.0, v(-0.5, 0.0, 0.0));
        assert_eq!(run.play(4.0 / speed, east()).position().x > 2.0, over < 0.0);
    });
}

#[test]
fn the_drawn_body_eases_over_a_step_and_the_velocity_is_kept() {
    let mut run = Run::new(
        &Level::floor().stairs(1, 0.29, 1.0).world(Build::Solids),
        plain(2.0),
        60.0,
        v(-1.5, 0.0, 0.0),
    );
    run.play(0.3, east());
    let mut drawn = run.position().y + run.hero.state.visual_offset();
    for _ in 0..90 {
        let before = run.hero.state;
        run.tick(east());
        let now = run.hero.state.drawn(&before, 1.0).position.y;
        assert!((-1e-9..0.07).contains(&(now - drawn)), "{drawn} to {now}");
        assert_eq!(run.velocity(), v(2.0, 0.0, 0.0));
        drawn = now;
    }
    assert_near(drawn, 0.29 + SKIN, 1e-9);
}

#[test]
fn the_step_probe_explains_itself() {
    for (level, verdict) in [
        (Level::floor(), "step: nothing ahead"),
        (Level::floor().stairs(1, 0.18, 1.0), "step: 0.18 m"),
        (Level::floor().stairs(1, 0.62, 1.0), "step: refused, too tall: 0.62 m > 0.50 m"),
        (Level::floor().stairs(1, 3.0, 1.0), "step: refused, too tall: 3.00 m > 0.50 m"),
        (Level::floor().stairs(2, 0.4, 0.07), "step: refused, too narrow: 0.07 m < 0.10 m"),
        (
            Level::floor().stairs(1, 0.4, 1.0).block([-5.0, 2.0, -5.0], [5.0, 3.0, 5.0]),
            "step: refused, no room: 1.59 m < 1.80 m",
        ),
        (
            Level::floor().prism(&[(0.0, 0.0), (5.0, 0.0), (5.0, 5.0 * tan(55.0))], 5.0),
            "step: refused, too steep: 55.00° > 45.00°",
        ),
    ] {
        let Run { hero, world, .. } =
            &mut Run::new(&level.world(Build::Solids), Tuning::default(), 60.0, v(-0.5, 0.0, 0.0));
        assert_eq!(
            hero.controller
                .probe_step(&hero.state, &east(), world, &mut hero.cache)
                .unwrap()
                .to_string(),
            verdict
        );
    }
}

#[test]
fn a_tread_in_a_steep_bank_is_felt_wherever_it_lies() {
    matrix!(build in BUILDS, angle in [50.0, 60.0, 70.0], height in (22..45).map(|it| f64::from(it) / 100.0) => {
        let (nose, run) = (height / tan(angle), 2.0 / tan(angle));
        let level = Level::floor()
            .prism(&[(0.0, 0.0), (nose, height), (3.0, height), (3.0, 0.0)], 4.0)
            .prism(&[(nose + 0.1, height), (nose + 0.1 + run, height + 2.0), (3.0, height)], 4.0);
        let mut run = Run::new(&level.world(build), stepping(1.0, 0.5), 60.0, v(-0.3, 0.0, 0.0));
        run.tick(idle());
        run.hero.input = Input::toward(DVec3::X);
        match run.hero.probe_step(&run.world).unwrap().result {
            Ok(step) => assert_near(step.height, height, 1e-3),
            // The tread is found, and then judged a part of the slope, which it makes less steep.
            Err(refusal) => assert!(refusal.reason == Reason::TooSteep && refusal.measured < angle - 1.0, "{refusal}"),
        }
    });
}
