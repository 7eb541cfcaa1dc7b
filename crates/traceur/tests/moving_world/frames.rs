//! Stairs, vaults and mantles in every frame: tilted, on a moving deck, and on a planet's side.

use traceur::glam::DVec3;
use traceur::{Event, Gravity, Input, Mode, MoveSet, Pose, SKIN, Tuning};

use crate::stage::*;

#[derive(Clone, Copy, Debug)]
enum Frame {
    Tilted,
    UpsideDown,
    Deck,
    FastDeck,
    Planet,
}

const FRAMES: [Frame; 5] =
    [Frame::Tilted, Frame::UpsideDown, Frame::Deck, Frame::FastDeck, Frame::Planet];

fn run_in(frame: Frame, level: &Level, build: Build, tuning: Tuning, hertz: f64, at: DVec3) -> Run {
    let tilt = Pose::at([7.0, -3.0, 11.0]).rotated([37.0, 21.0, -64.0]);
    let pose = match frame {
        Frame::Tilted | Frame::FastDeck => tilt,
        Frame::UpsideDown => Pose::IDENTITY.rotated([180.0, 0.0, 0.0]),
        Frame::Deck => Pose::IDENTITY,
        Frame::Planet => Pose { position: tilt.rotation * DVec3::Y * 3e6, ..tilt },
    };
    let mut run = Run::in_frame(&level.world_at(build, pose), pose, tuning, hertz, at);
    match frame {
        Frame::Deck => run.drift = (v(3.0, 0.5, -1.0), 30.0),
        Frame::FastDeck => run.drift = (v(-25.0, -6.0, 12.0), -50.0),
        Frame::Planet => {
            let gravity = Gravity::Toward { point: DVec3::ZERO, strength: GRAVITY };
            run.world.set_gravity(gravity).unwrap();
        }
        _ => {}
    }
    run.tick(idle());
    run
}

#[test]
fn stairs_are_taken_up_and_down_in_every_frame() {
    matrix!(frame in FRAMES, build in BUILDS, stair in [(0.1, 0.45), (0.18, 0.3), (0.29, 0.25)],
            pace in [(0.3, 20.0), (1.4, 144.0), (4.0, 60.0), (8.0, 20.0), (8.0, 240.0)], angle in [0.0, 50.0] => {
        let ((riser, tread), (speed, hertz)) = (stair, pace);
        let level = Level::floor().stairs(5, riser, tread);
        let mut run = run_in(frame, &level, build, plain(speed), hertz, v(-0.45, 0.0, 0.0));
        for (way, end) in [(1.0, v(4.0 * tread + 0.15, 5.0 * riser, 0.0)), (-1.0, v(-0.45, 0.0, 0.0))] {
            let heading = bearing(angle) * way;
            let time = (end.x - run.position().x) / (speed * heading.x);
            for _ in 0..=run.ticks(time + 0.15) {
                let moved = run.tick(Input::toward(heading));
                assert!(run.grounded(), "at {}", run.position());
                assert!(moved.with_y(0.0).length() <= speed * run.dt + 1e-4, "lunged {moved}");
                assert!(moved.y * way > -1e-3, "bobbed {moved} at {}", run.position());
            }
            assert!((run.position().x - end.x) * way >= 0.0, "stalled at {}", run.position());
            assert_near(run.play(0.25, idle()).position().y, end.y + SKIN, 1e-3);
        }
        assert_eq!(run.count(|event| matches!(event, Event::Stepped { .. })), 5);
        assert_eq!(run.crushes() + run.stucks(), 0);
    });
}

#[test]
fn vaults_and_mantles_end_in_the_same_place_in_every_frame() {
    let obstacles = [
        (0.6, 0.1, Mode::Vault),
        (0.88, 0.8, Mode::Vault),
        (0.7, 3.0, Mode::Mantle),
        (1.2, 2.0, Mode::Mantle),
        (2.25, 2.0, Mode::Mantle),
    ];
    matrix!(frame in FRAMES, build in BUILDS, obstacle in obstacles, hertz in [20.0, 60.0, 240.0], angle in [0.0, 40.0] => {
        let (height, depth, mode) = obstacle;
        let level = Level::floor().block([0.6, 0.0, -9.0], [0.6 + depth, height, 9.0]);
        let mut tuning = plain(4.0);
        tuning.moves = MoveSet::ALL;
        let mut still = Run::new(&level.world(build), tuning, hertz, DVec3::ZERO);
        still.tick(idle());
        let mut run = run_in(frame, &level, build, tuning, hertz, DVec3::ZERO);
        for run in [&mut still, &mut run] {
            run.tick(jumping(Input::toward(bearing(angle))));
            assert_eq!(run.mode(), mode, "{:?}", run.events);
            run.until(2.0, idle(), Run::grounded).unwrap();
            run.play(0.3, idle());
            assert_eq!(run.count(|event| matches!(event, Event::Interrupted { .. })), 0);
        }
        assert_close(run.position(), still.position(), 0.01);
        assert_close(run.velocity(), DVec3::ZERO, 1e-6);
    });
}

#[test]
fn a_mantle_follows_a_box_that_moves_and_turns() {
    matrix!(build in BUILDS, hertz in RATES, velocity in [DVec3::X * 3.0, DVec3::Z * 3.0, DVec3::X * -3.0] => {
        let mut run = on_the_floor(build, Tuning::default(), hertz);
        let cart = run.add(cuboid(build, [2.0, 1.2, 4.0]), [1.6, 0.6, 0.0]);
        run.tick(idle());
        let mut target = None;
        while target.is_none() || !run.grounded() {
            run.drive(cart, velocity, DVec3::Y * 0.5_f64.to_degrees());
            if target.is_none() {
                let hero = &mut run.hero;
                let verdict = hero.controller.probe_vault(&hero.state, &east(), &run.world, &mut hero.cache);
                target = Some(run.pose(cart).to_local(verdict.unwrap().result.unwrap().end));
                run.tick(jumping(east()));
            } else {
                run.tick(idle());
            }
            assert_ne!(run.mode(), Mode::Air);
        }
        // The plan is for a stick that is held on, so letting go ends it a little elsewhere along the edge.
        let (end, target) = (run.relative_to(cart), target.unwrap());
        assert_close(end.with_z(target.z), target, 0.01);
        assert_near(end.z, target.z, 0.03);
        assert!(run.velocity().length() < 1.0, "launched at {}", run.velocity());
    });
}
