use traceur::glam::DVec3;
use traceur::{
    Body, Event, Input, Mode, MoveId, Reason, Refusal, Role, SKIN, Shape, Traversal, Tuning,
};

use crate::matrix;
use crate::rig::*;

pub(crate) fn agile(speed: f64) -> Tuning {
    let mut tuning = plain(speed);
    tuning.moves = [MoveId::VAULT, MoveId::MANTLE].into();
    tuning.step.max_height = 0.5;
    tuning
}

pub(crate) fn obstacle(height: f64, depth: f64) -> Level {
    Level::floor().block([0.0, 0.0, -30.0], [depth, height, 30.0])
}

pub(crate) fn traversals(run: &Run) -> Vec<(Traversal, f64, u32)> {
    let started = |event: &Event| match *event {
        Event::Traversed { traversal, height, count, .. } => Some((traversal, height, count)),
        _ => None,
    };
    run.events.iter().filter_map(started).collect()
}

pub(crate) fn refusal(run: &Run) -> Option<Refusal> {
    run.events.iter().find_map(|event| {
        if let Event::Refused { refusal, .. } = event { Some(*refusal) } else { None }
    })
}

fn verdict(run: &mut Run) -> String {
    let hero = &mut run.hero;
    hero.controller
        .probe_vault(&hero.state, &east(), &run.world, &mut hero.cache)
        .unwrap()
        .to_string()
}

/// Presses jump, holds it through any move that starts, and gives how long that lasted.
pub(crate) fn press(run: &mut Run, heading: DVec3) -> f64 {
    let input = jumping(Input::toward(heading));
    run.until(3.0, input, |run| !matches!(run.mode(), Mode::Vault | Mode::Mantle)).unwrap()
}

/// Presses jump from a standstill at this place, and waits for the outcome.
fn attempt(level: &Level, build: Build, x: f64) -> Run {
    let mut run = Run::new(&level.world(build), agile(4.0), 60.0, v(x, 0.0, 0.0));
    press(&mut run, DVec3::X);
    run
}

#[test]
fn the_height_and_depth_pick_the_move() {
    matrix!(height in [0.51, 0.7, 0.9, 0.91, 1.3, 1.7, 1.71, 2.3], depth in [0.02, 0.5, 1.2, 1.25, 5.0], build in BUILDS => {
        let world = obstacle(height, depth).world(build);
        let kind = match height {
            ..=0.9 if depth <= 1.2 => Traversal::Vault,
            ..=1.25 if depth <= 0.35 => Traversal::Vault,
            ..=1.7 => Traversal::Climb1m,
            _ => Traversal::Climb2m,
        };
        matrix!(angle in [0.0, 30.0, -60.0], speed in [0.2, 4.0, 9.0], gap in [0.0, 0.55], hertz in [20.0, 60.0, 144.0] => {
            let heading = bearing(angle);
            let mut run = Run::new(&world, agile(speed), hertz, v(-0.305 - gap * heading.x, 0.0, 0.0)).moving(heading * speed);
            run.hero.input = Input::toward(heading);
            let plan = run.hero.probe_vault(&world).unwrap().result.unwrap();
            assert_near(press(&mut run, heading), plan.duration + 0.5 * run.dt, 0.51 * run.dt);
            assert!(plan.duration < 1.25, "{plan:?}");
            let [(started, measured, 1)] = traversals(&run)[..] else { panic!("{:?}", run.events) };
            assert_eq!((started, run.mode()), (kind, Mode::Ground));
            assert_near(measured, height, 1e-6);
            let end = run.position();
            if kind == Traversal::Vault {
                assert!(end.x > depth + 0.3 && (end.y - SKIN).abs() < 1e-4, "ended at {end}");
                // A press on contact at a sprint is a stumble, and a creep has no line to keep.
                if gap > 0.0 && speed > 1.0 {
                    assert!(run.velocity().distance(heading * speed) < 1e-3, "{}", run.velocity());
                }
            } else {
                assert!((0.0..depth).contains(&plan.end.x) && (end.y - height - SKIN).abs() < 1e-4, "ended at {end}");
            }
            run.play(0.3, jumping(idle()));
            assert_eq!(run.count(|event| matches!(event, Event::Jumped { .. } | Event::Interrupted { .. } | Event::InputDropped { .. })), 0);
        });
    });
}

#[test]
fn bodies_of_any_size_vault_and_mantle() {
    matrix!(size in [(0.1, 0.5), (0.2, 0.4), (0.5, 2.0), (0.9, 3.0)], height in [0.6, 1.5, 2.3], gap in [0.01, 0.5], build in BUILDS => {
        let mut tuning = agile(4.0);
        (tuning.body.radius, tuning.body.height) = size;
        let mut run = Run::new(&obstacle(height, 1.0).world(build), tuning, 60.0, v(-size.0 - gap, 0.0, 0.0));
        press(&mut run, DVec3::X);
        assert_eq!((traversals(&run).len(), run.mode()), (1, Mode::Ground), "{:?}", run.events);
        assert_near(run.position().y, if height < 0.9 { SKIN } else { height + SKIN }, 1e-4);
    });
}

#[test]
fn a_wall_a_step_stairs_and_open_ground_give_an_ordinary_jump() {
    matrix!(build in BUILDS => {
        for (level, x, refused) in [
            (obstacle(2.31, 3.0), -0.5, Some(2.31)),
            (obstacle(6.0, 3.0), -0.5, Some(6.0)),
            (obstacle(0.5, 3.0), -0.5, None),
            (obstacle(0.8, 0.5), -0.92, None),
            (Level::floor().stairs(12, 0.29, 0.25), -0.32, None),
            (crate::ground::ramp(40.0, 3.0), -0.32, None),
        ] {
            let run = attempt(&level, build, x);
            assert_eq!((run.count(|event| matches!(event, Event::Jumped { .. })), traversals(&run).len()), (1, 0));
            let refusal = refusal(&run).map(|refusal| (refusal.reason, (refusal.measured * 1e4).round() / 1e4, refusal.limit));
            assert_eq!(refusal, refused.map(|height| (Reason::TooTall, height, 2.3)));
        }
    });
}

#[test]
fn nothing_starts_without_a_press_or_when_going_past() {
    let world = obstacle(0.8, 0.5).world(Build::Solids);
    let mut run = Run::new(&world, agile(4.0), 60.0, v(-2.0, 0.0, 0.0));
    assert_eq!(run.play(2.0, east()).events, []);
    matrix!(angle in [75.0, 90.0, 180.0] => {
        let mut run = run.clone();
        press(&mut run, bearing(angle));
        assert_eq!((traversals(&run).len(), run.mode()), (0, Mode::Air));
    });
}

#[test]
fn a_steep_slope_is_refused_and_a_leaning_wall_is_not() {
    matrix!(build in BUILDS, height in [0.8, 1.5], slope in [50.0, 60.0, 72.0, 85.0, 100.0, 120.0] => {
        let lip = height / tan(slope);
        let level = Level::floor().prism(&[(0.0, 0.0), (lip, height), (5.0, height), (5.0, 0.0)], 9.0);
        let run = attempt(&level, build, lip.min(0.0) - 0.4);
        if slope < 65.0 {
            assert!(traversals(&run).is_empty() && refusal(&run).is_some(), "{:?}", run.events);
        } else {
            assert_near(run.position().y, height + SKIN, 1e-4);
        }
    });
}

#[test]
fn rails_and_raised_decks_are_found() {
    matrix!(build in BUILDS, x in [-0.32, -0.85], height in [0.6, 0.9], thickness in [0.005, 0.04] => {
        let bar = |level: Level, top: f64| level.block([0.0, top - thickness, -9.0], [thickness, top, 9.0]);
        for level in [bar(Level::floor(), height), bar(bar(bar(Level::floor(), height), 0.55), 0.25)] {
            let run = attempt(&level, build, x);
            assert!(matches!(traversals(&run)[..], [(Traversal::Vault, found, 1)] if (found - height).abs() < 1e-6), "{:?}", run.events);
            assert!(run.position().x > 0.3);
        }
    });
    matrix!(build in BUILDS, x in [-0.1, -0.32, -0.85], height in [1.2, 1.9, 2.3], thickness in [0.005, 0.08], angle in [0.0, 45.0] => {
        let level = Level::floor().block([0.0, height - thickness, -9.0], [3.0, height, 9.0]);
        if (height > 1.85 || x < -0.3) && (angle == 0.0 || x > -0.5) {
            let mut run = Run::new(&level.world(build), agile(4.0), 60.0, v(x, 0.0, 0.0));
            press(&mut run, bearing(angle));
            assert!((run.position().y - height - SKIN).abs() < 1e-4, "{:?}", run.events);
        }
    });
    let mut world = Level::floor().world(Build::Solids);
    world
        .add(
            Shape::capsule(0.03, 9.0).unwrap(),
            Body::new(traceur::Pose::at([0.0, 0.85, 0.0]).rotated([90.0, 0.0, 0.0])),
        )
        .unwrap();
    assert_eq!(
        verdict(&mut Run::new(&world, agile(4.0), 60.0, v(-0.5, 0.0, 0.0))),
        "vault: 0.88 m -> vault"
    );
}

#[test]
fn plinths_copings_kerbs_and_sloping_tops_do_not_hinder_a_mantle() {
    matrix!(build in BUILDS, x in [-0.5, -0.7], kind in 0..6 => {
        let level = match kind {
            0 => obstacle(1.5, 3.0).block([-0.06, 0.0, -9.0], [0.0, 0.4, 9.0]),
            1 => obstacle(1.5, 3.0).block([-0.12, 1.4, -9.0], [0.0, 1.5, 9.0]),
            2 => obstacle(1.5, 3.0).block([-0.15, 0.0, -9.0], [0.0, 0.2, 9.0]),
            3 => Level::floor().prism(&[(0.0, 0.0), (0.0, 1.5), (2.0, 2.7), (2.0, 0.0)], 9.0),
            4 => Level::floor().prism(&[(0.0, 0.0), (0.0, 1.5), (2.0, 0.5), (2.0, 0.0)], 9.0),
            _ => Level::floor().prism(&[(0.0, 0.0), (0.0, 1.42), (0.06, 1.5), (2.0, 1.5), (2.0, 0.0)], 9.0),
        };
        let run = attempt(&level, build, x);
        assert!(matches!(traversals(&run)[..], [(Traversal::Climb1m, height, 1)] if (height - 1.5).abs() < 0.005), "{:?}", run.events);
        assert!(run.mode() == Mode::Ground && run.position().x > 0.2 && run.position().y > 1.5 - 0.5 * run.position().x, "{:?}", run.events);
    });
}

#[test]
fn a_mantle_needs_a_slot_wider_than_the_body() {
    matrix!(build in BUILDS, slot in [0.4, 0.8], x in [-0.31, -0.5, -0.85], wall_below in [true, false] => {
        let deck = Level::floor().block([0.0, if wall_below { 0.0 } else { 1.9 }, -9.0], [3.0, 2.0, 9.0]);
        let run = attempt(&deck.block([-5.0, 1.9, -9.0], [-slot, 2.0, 9.0]), build, x);
        if slot > 0.6 {
            assert!(run.position().y > 2.0 && run.position().x > 0.0, "{:?}", run.events);
        } else {
            let refusal = refusal(&run).unwrap();
            assert_eq!((refusal.reason, traversals(&run).len()), (Reason::NoRoom, 0));
            assert_near(refusal.measured, slot, 1e-6);
        }
    });
}

#[test]
fn a_sensor_changes_nothing() {
    let mut plain =
        Run::new(&obstacle(1.5, 3.0).world(Build::Solids), agile(4.0), 60.0, v(-0.6, 0.0, 0.0));
    let mut sensed = plain.clone();
    let mut sensor = Body::at([0.0, 1.0, 0.0]);
    sensor.role = Role::Sensor;
    sensed.world.add(Shape::cuboid([2.0, 2.4, 2.0]).unwrap(), sensor).unwrap();
    for _ in 0..90 {
        assert_eq!(sensed.tick(jumping(east())), plain.tick(jumping(east())));
    }
    assert_eq!(traversals(&sensed).len(), 1);
}

#[test]
fn the_probe_explains_itself() {
    let roof = |level: Level, height: f64| level.block([-9.0, height, -9.0], [9.0, 9.0, 9.0]);
    for (level, expected) in [
        (Level::floor(), "vault: nothing ahead"),
        (obstacle(0.3, 3.0), "vault: 0.30 m -> step"),
        (obstacle(1.05, 3.0), "vault: 1.05 m -> climb_1m"),
        (obstacle(2.6, 3.0), "vault: refused, too tall: 2.60 m > 2.30 m"),
        (roof(obstacle(1.05, 3.0), 2.55), "vault: 1.05 m -> climb_1m"),
        (roof(obstacle(1.05, 3.0), 2.15), "vault: 1.05 m, refused, no room: 1.10 m < 1.20 m"),
        (roof(obstacle(0.8, 0.3), 1.85), "vault: 0.80 m -> vault"),
        (
            obstacle(0.8, 0.3).block([0.0, 1.6, -9.0], [0.3, 9.0, 9.0]),
            "vault: 0.80 m, refused, no room: 0.80 m < 0.90 m",
        ),
        (
            obstacle(1.5, 3.0).block([0.2, 0.0, -9.0], [3.0, 9.0, 9.0]),
            "vault: 1.50 m, refused, too narrow: 0.20 m < 0.30 m",
        ),
        (obstacle(1.5, 3.0).block([0.35, 0.0, -9.0], [3.0, 9.0, 9.0]), "vault: 1.50 m -> climb_1m"),
        (obstacle(0.8, 0.5).block([0.9, 0.0, -9.0], [3.0, 9.0, 9.0]), "vault: 0.80 m -> climb_1m"),
        (
            Level::default()
                .block([-9.0, -1.0, -9.0], [0.5, 0.0, 9.0])
                .block([0.0, 0.0, -9.0], [0.5, 0.8, 9.0]),
            "vault: 0.80 m -> climb_1m",
        ),
    ] {
        assert_eq!(
            verdict(&mut Run::new(
                &level.world(Build::Solids),
                agile(4.0),
                60.0,
                v(-0.5, 0.0, 0.0)
            )),
            expected
        );
    }
}

#[test]
fn the_cooldown_holds_off_the_next_move_and_the_count_runs_on() {
    matrix!(hertz in [30.0, 60.0, 240.0], wait in [0.3, 0.4] => {
        let world = obstacle(1.0, 9.0).block([0.9, 0.0, -9.0], [9.0, 2.0, 9.0]).world(Build::Solids);
        let mut tuning = agile(4.0);
        tuning.vault.cooldown = 0.4;
        let mut run = Run::new(&world, tuning, hertz, v(-0.5, 0.0, 0.0));
        press(&mut run, DVec3::X);
        run.play(wait - run.dt, idle()).tick(jumping(east()));
        if wait < 0.4 {
            assert_eq!(refusal(&run).unwrap().reason, Reason::Cooldown);
        } else {
            assert_eq!(traversals(&run).iter().map(|started| started.2).collect::<Vec<_>>(), [1, 2]);
        }
    });
}

#[test]
fn each_move_can_be_turned_off_alone() {
    for (moves, height, expected) in [
        (MoveId::MANTLE, 0.8, Some(Traversal::Climb1m)),
        (MoveId::VAULT, 0.8, Some(Traversal::Vault)),
        (MoveId::VAULT, 1.5, None),
    ] {
        let mut tuning = agile(4.0);
        tuning.moves = [moves].into();
        let mut run =
            Run::new(&obstacle(height, 0.8).world(Build::Solids), tuning, 60.0, v(-0.5, 0.0, 0.0));
        press(&mut run, DVec3::X);
        assert_eq!(traversals(&run).first().map(|started| started.0), expected);
    }
}
