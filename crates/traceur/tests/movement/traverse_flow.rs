//! Vaults and mantles keep the body's speed, change it gradually, and leave the player a say.

use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, MoveId, SKIN, Traversal};

use crate::matrix;
use crate::rig::*;
use crate::traverse::{agile, obstacle, press, traversals};

const RATES: [f64; 4] = [30.0, 60.0, 144.0, 240.0];

/// The speed of the default jump, in m/s.
const JUMP: f64 = 4.65;

/// A body at `speed` that would meet a face at x = 0 in `lead` seconds.
fn coming(level: &Level, build: Build, hertz: f64, speed: f64, angle: f64, lead: f64) -> Run {
    let mut tuning = agile(4.0);
    tuning.walk.sprint_speed = speed;
    let velocity = bearing(angle) * speed;
    let start = v(-0.305, 0.0, 0.0) - velocity * (lead + 1.0 / hertz);
    let mut run = Run::new(&level.world(build), tuning, hertz, start).moving(velocity);
    run.tick(onward(speed, angle));
    run
}

fn onward(speed: f64, angle: f64) -> Input {
    Input::toward(bearing(angle) * (speed / 4.0).min(1.0)).holding(Button::Sprint)
}

fn middle(run: &Run) -> DVec3 {
    run.position() + DVec3::Y * (0.5 * run.hero.state.height())
}

fn is_traversing(run: &Run) -> bool {
    matches!(run.mode(), Mode::Vault | Mode::Mantle)
}

#[derive(Debug, Default)]
struct Crossing {
    seconds: f64,
    slowest: f64,
    /// The greatest height of the feet, and the least of the body.
    highest: f64,
    smallest: f64,
}

/// Plays a move to its end. Unless it touches something, the velocity must change gradually and be
/// that of the body's middle.
fn cross(run: &mut Run, input: Input) -> Crossing {
    let mut seen = Crossing { slowest: f64::MAX, smallest: f64::MAX, ..Crossing::default() };
    while seen.seconds == 0.0 || is_traversing(run) {
        let (from, before) = (middle(run), run.velocity());
        run.tick(input);
        let pushes_off = seen.seconds == 0.0 && input.buttons.contains(Button::Jump);
        let (now, most) = (run.velocity(), 60.0 * run.dt);
        if run.hero.report().contacts().is_empty() {
            let change = now - before;
            let push = if pushes_off { change.y.clamp(0.0, JUMP) } else { 0.0 };
            assert!((change - DVec3::Y * push).length() <= most, "{before} to {now}");
            let moved = (middle(run) - from) / run.dt;
            let slack = 0.5 * (most + SKIN / run.dt);
            assert!(moved.distance(now) <= slack || !is_traversing(run), "{moved} is not {now}");
        }
        seen.seconds += run.dt;
        seen.slowest = seen.slowest.min(now.with_y(0.0).length());
        seen.highest = seen.highest.max(run.position().y);
        seen.smallest = seen.smallest.min(run.hero.state.height());
    }
    assert_eq!(run.count(|event| matches!(event, Event::Interrupted { .. })), 0);
    seen
}

#[test]
fn a_vault_is_taken_in_stride_low_and_on_the_bodys_own_line() {
    matrix!(build in BUILDS, hertz in RATES, speed in [4.0, 7.0, 10.0], angle in [0.0, 25.0, -50.0], size in [(0.55, 0.1), (0.8, 0.5), (0.9, 1.2)], lead in [0.06, 0.15, 0.25] => {
        let mut run = coming(&obstacle(size.0, size.1), build, hertz, speed, angle, lead);
        let start = run.position();
        let seen = cross(&mut run, jumping(onward(speed, angle)));
        assert!(matches!(traversals(&run)[..], [(Traversal::Vault, ..)]), "{:?}", run.events);
        assert!(seen.slowest > 0.8 * speed && seen.highest < size.0 + 0.06 && seen.smallest < 0.91, "{seen:?}");
        assert!((run.position() - start).dot(bearing(angle)) > 0.93 * speed * seen.seconds);
        assert_near((run.position() - start).dot(bearing(angle + 90.0)), 0.0, 0.01);
        assert!(run.velocity().distance(bearing(angle) * speed) < 0.01, "{}", run.velocity());
        assert_eq!((run.mode(), run.hero.state.height()), (Mode::Ground, 1.8));
    });
}

#[test]
fn any_press_within_reach_gets_across_however_late() {
    matrix!(hertz in RATES, speed in [0.0, 1.5, 4.0, 7.0, 14.0], angle in [0.0, 40.0], size in [(0.8, 0.5), (1.1, 0.1), (0.55, 9.0), (1.1, 9.0), (1.5, 9.0), (2.3, 9.0)], lead in [0.0, 0.02, 0.05, 0.12, 0.25] => {
        let mut run = coming(&obstacle(size.0, size.1), Build::Solids, hertz, speed, angle, lead);
        cross(&mut run, jumping(onward(speed.max(1.0), angle)));
        assert_eq!((traversals(&run).len(), run.mode()), (1, Mode::Ground), "{:?}", run.events);
        assert_near(run.position().y, if size.1 < 1.0 { SKIN } else { size.0 + SKIN }, 1e-4);
    });
}

#[test]
fn a_press_further_off_is_a_jump() {
    let mut run = coming(&obstacle(0.8, 0.5), Build::Solids, 60.0, 7.0, 0.0, 0.3);
    run.tick(jumping(onward(7.0, 0.0)));
    assert_eq!(run.mode(), Mode::Air);
}

#[test]
fn the_dials_are_the_time_at_a_walk_and_it_follows_speed_and_height() {
    let seconds = |height, depth, speed| {
        let mut run = coming(&obstacle(height, depth), Build::Solids, 240.0, speed, 0.0, 0.07);
        cross(&mut run, jumping(onward(speed, 0.0))).seconds
    };
    for (height, depth, dial) in [(0.8, 0.5, 0.6), (1.7, 9.0, 0.7), (2.3, 9.0, 0.9)] {
        assert_near(seconds(height, depth, 4.0), dial, 0.005);
        assert!(seconds(height, depth, 7.0) < 0.9 * dial);
    }
    let by_height = [0.55, 1.0, 1.5, 2.0].map(|height| seconds(height, 9.0, 4.0));
    assert!(by_height.is_sorted() && by_height[0] < 0.5 * by_height[2], "{by_height:?}");
}

#[test]
fn vaults_chain() {
    matrix!(hertz in RATES, speed in [4.0, 7.0], spacing in [3.0, 4.0], lead in [0.07, 0.24] => {
        let faces = [0.0, spacing, 2.0 * spacing];
        let level = faces.iter().fold(Level::floor(), |level, &x| level.block([x, 0.0, -9.0], [x + 0.5, 0.8, 9.0]));
        let (mut run, mut slowest) = (coming(&level, Build::Solids, hertz, speed, 0.0, 0.3), speed);
        while run.position().x < faces[2] + 3.0 && slowest > 0.0 {
            let is_due = |face: &f64| (0.0..=lead * speed).contains(&(face - 0.305 - run.position().x));
            let mut input = onward(speed, 0.0);
            input.buttons.set(Button::Jump, faces.iter().any(is_due));
            run.tick(input);
            slowest = run.velocity().x.min(slowest);
        }
        assert!(traversals(&run).len() == 3 && slowest > 0.8 * speed, "{slowest} {:?}", run.events);
    });
}

#[test]
fn a_vault_fits_a_window() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.0, 4.0, 7.0], sill in [0.6, 0.9], opening in [0.92, 1.3], lead in [0.05, 0.2] => {
        let level = obstacle(sill, 0.3)
            .block([0.0, sill + opening, -9.0], [0.3, 5.0, 9.0])
            .block([0.0, 0.0, 0.4], [0.3, 5.0, 9.0])
            .block([0.0, 0.0, -9.0], [0.3, 5.0, -0.4]);
        let mut run = coming(&level, build, hertz, speed, 0.0, lead);
        cross(&mut run, jumping(onward(speed.max(1.0), 0.0)));
        assert!(run.position().x > 0.6 && run.mode() == Mode::Ground, "{:?}", run.events);
    });
}

#[test]
fn a_railing_is_crossed_if_there_is_ground_beyond() {
    matrix!(build in BUILDS, hertz in RATES, speed in [2.0, 7.0], height in [1.0, 1.25], drop in [0.0, 1.5, 3.0] => {
        let level = Level::default()
            .block([-9.0, -9.0, -9.0], [0.1, 0.0, 9.0])
            .block([0.0, 0.0, -9.0], [0.1, height, 9.0])
            .block([0.0, -9.0, -9.0], [20.0, -drop, 9.0]);
        let mut run = coming(&level, build, hertz, speed, 0.0, 0.15);
        let seen = cross(&mut run, jumping(onward(speed, 0.0)));
        run.play(1.0, idle());
        assert_near(run.position().y, if drop < 2.0 { -drop } else { height } + SKIN, 1e-4);
        assert!(drop > 2.0 || seen.slowest > 0.8 * speed, "{seen:?}");
    });
}

#[test]
fn a_low_mantle_keeps_the_run() {
    matrix!(build in BUILDS, hertz in RATES, speed in [4.0, 7.0], angle in [0.0, 40.0], height in [0.55, 0.9], lead in [0.06, 0.25] => {
        let mut run = coming(&obstacle(height, 20.0), build, hertz, speed, angle, lead);
        let seen = cross(&mut run, jumping(onward(speed, angle)));
        assert!(seen.slowest > 0.8 * speed && seen.seconds < 0.65, "{seen:?}");
        assert!(run.velocity().distance(bearing(angle) * speed) < 0.01, "{}", run.velocity());
        assert_near(run.position().y, height + SKIN, 1e-4);
    });
}

#[test]
fn a_timed_press_is_no_slower_than_a_jump_that_falls_short() {
    matrix!(speed in [4.0, 7.0], height in [1.2, 1.5, 2.0] => {
        let seconds = |lead: f64| {
            let mut run = coming(&obstacle(height, 20.0), Build::Solids, 120.0, speed, 0.0, lead);
            let input = jumping(onward(speed, 0.0));
            run.until(4.0, input, |run| run.position().x > 5.0).unwrap() - lead
        };
        let (timed, mistimed) = ([0.2, 0.25].map(seconds), [0.3, 0.4, 0.5].map(seconds));
        assert!(mistimed.iter().all(|&late| timed[0].min(timed[1]) <= late), "{timed:?} {mistimed:?}");
    });
}

#[test]
fn an_air_mantle_starts_at_the_rise_or_fall_that_it_had() {
    matrix!(hertz in RATES, rise in [-9.0, -3.0, 0.0, 3.5], below in [0.8, 1.2] => {
        let world = obstacle(6.0, 9.0).world(Build::Solids);
        let mut run = Run::new(&world, agile(4.0), hertz, v(-0.45, 6.0 - below, 0.0)).moving(v(1.0, rise, 0.0));
        run.tick(east());
        assert_near(run.velocity().y, rise, 60.0 * run.dt);
        assert_eq!(run.mode(), Mode::Mantle);
        cross(&mut run, east());
        assert_near(run.position().y, 6.0 + SKIN, 1e-4);
    });
}

#[test]
fn a_mantle_is_backed_out_of_at_the_start_and_jumped_out_of_at_the_end() {
    matrix!(hertz in RATES, height in [1.5, 2.2] => {
        let mut run = coming(&obstacle(height, 9.0), Build::Solids, hertz, 0.0, 0.0, 0.0);
        run.play(0.2, jumping(east()));
        let mut backing = run.clone();
        assert!(cross(&mut backing, Input::toward(DVec3::NEG_X)).seconds < 0.15);
        backing.play(1.0, idle());
        assert!(backing.position().y < 0.01 && traversals(&backing).len() == 1);

        run.until(2.0, east(), |run| run.position().x > 0.0).unwrap();
        assert_eq!(run.mode(), Mode::Mantle);
        run.tick(jumping(east()));
        assert!(run.mode() == Mode::Air && run.velocity().y > 4.0 && run.velocity().x > 1.0);
    });
}

#[test]
fn a_crate_that_only_the_shoulder_meets_is_neither_vaulted_nor_mantled() {
    matrix!(build in BUILDS, hertz in RATES, speed in [4.0, 7.0], height in [0.8, 1.5], overlap in [0.01, 0.05, 0.15], lead in [0.02, 0.1, 0.25, 0.4, 0.7] => {
        let level = Level::floor().block([0.0, 0.0, 0.3 - overlap], [1.0, height, 2.0]);
        let mut run = coming(&level, build, hertz, speed, 0.0, lead);
        run.play(1.2, jumping(onward(speed, 0.0)));
        assert_eq!(traversals(&run), []);
    });
}

#[test]
fn a_mantle_at_a_corner_ends_with_the_centre_over_the_top() {
    matrix!(build in BUILDS, speed in [0.0, 4.0], angle in [-45.0, -20.0, 0.0, 20.0, 45.0], side in [-0.2, -0.08, 0.0, 0.05, 0.2], height in [1.3, 2.0] => {
        let level = Level::floor().block([0.0, 0.0, side + 0.305 * tan(angle)], [3.0, height, 3.0]);
        let mut run = coming(&level, build, 60.0, speed, angle, 0.1);
        press(&mut run, bearing(angle));
        let (end, edge) = (run.position(), side + 0.305 * tan(angle));
        let is_over = end.x > 0.03 && end.z > edge + 0.03 && (end.y - height - SKIN).abs() < 1e-4;
        assert!(is_over || traversals(&run).is_empty() && side >= 0.0, "{end} {:?}", run.events);
    });
}

#[test]
fn a_mantle_starts_and_ends_in_whatever_stance_fits() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.0, 4.0], height in [0.7, 1.5, 2.2], room in [1.22, 1.5, 1.9], from in [0.0, -9.0], crouched in [false, true] => {
        let level = obstacle(height, 9.0).block([from, height + room, -9.0], [9.0, 9.0, 9.0]);
        let mut run = coming(&level, build, hertz, speed, 0.0, 0.1);
        let mut input = east();
        input.buttons.set(Button::Crouch, crouched);
        cross(run.play(run.dt, input), jumping(input));
        run.play(0.2, input);
        assert_near(run.position().y, height + SKIN, 1e-4);
        assert_eq!(run.hero.state.height(), if crouched || room < 1.8 { 1.2 } else { 1.8 });
        assert_eq!(run.count(|event| matches!(event, Event::MoveStarted { id: MoveId::MANTLE, .. })), 1);
    });
}

#[test]
fn a_jump_that_would_strike_a_hurdle_vaults_it_from_the_air() {
    matrix!(build in BUILDS, hertz in RATES, speed in [4.0, 7.0], size in [(0.8, 0.5), (1.1, 0.08)], lead in [0.32, 0.45, 0.6], held in [0.1, 2.0] => {
        let mut run = coming(&obstacle(size.0, size.1), build, hertz, speed, 0.0, lead);
        let (input, mut slowest) = (onward(speed, 0.0), f64::MAX);
        for tick in 0..run.ticks(lead + 0.8) {
            run.tick(if tick < run.ticks(held) { input.holding(Button::Jump) } else { input });
            slowest = slowest.min(run.velocity().x);
        }
        assert!(slowest > 0.7 * speed && run.position().x > 1.0, "{slowest} m/s, {:?}", run.events);
    });
}

#[test]
fn a_press_at_a_sill_under_a_low_opening_crawls_in() {
    matrix!(build in BUILDS, hertz in RATES, sill in [0.3, 0.45, 0.6] => {
        let level = obstacle(sill, 6.0).block([0.0, sill + 1.3, -9.0], [6.0, 9.0, 9.0]);
        let mut run = coming(&level, build, hertz, 4.0, 0.0, 0.1);
        run.play(0.1, onward(4.0, 0.0).holding(Button::Jump)).play(1.5, onward(4.0, 0.0));
        assert!(run.position().x > 1.0 && run.hero.state.height() == 1.2, "{:?}", run.events);
    });
}
