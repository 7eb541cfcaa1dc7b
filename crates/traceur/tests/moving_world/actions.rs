//! What a game does to a character.

use traceur::glam::DVec3;
use traceur::{Aabb, Event, Mode, MoveId, MoveSet, Reason, SKIN, Tuning};

use crate::stage::*;

#[test]
fn knockback_adds_and_a_launch_sets() {
    matrix!(hertz in RATES, drift in [DVec3::ZERO, v(6.0, -2.0, 0.0)], adds in [false, true] => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        run.drift.0 = drift;
        let (before, blow) = (run.play(0.5, east()).hero.state.velocity(), v(0.0, 6.0, 3.0));
        let (from, state) = (run.hero.state.position(), &mut run.hero.state);
        if adds { state.knock_back(blow) } else { state.launch(blow) }.unwrap();
        let velocity = if adds { before + blow } else { blow };
        run.play(0.5, idle());
        assert_close(run.hero.state.position(), from + velocity * 0.5 - DVec3::Y * (0.125 * GRAVITY), 1e-6);
        assert_eq!(run.count(|event| *event == Event::Knocked), 1);
    });
}

#[test]
fn a_level_knock_slides_along_the_ground_and_no_knock_passes_a_wall() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        run.add(cuboid(build, [0.01, 400.0, 400.0]), [5.0, 0.0, 0.0]);
        run.play(0.1, idle()).hero.state.knock_back([8.0, -1.0, 0.0]).unwrap();
        assert_close(run.play(0.5, idle()).position(), v(0.8, SKIN, 0.0), 1e-6);
        for blow in [[900.0, 0.0, 0.0], [900.0, 5.0, 0.0]] {
            run.hero.state.knock_back(blow).unwrap();
            assert_near(run.play(0.5, idle()).position().x, 4.995 - REACH, 1e-6);
        }
        assert!(run.hero.state.knock_back([f64::NAN; 3]).is_err());
    });
}

#[test]
fn a_move_that_is_cut_short_ends_in_a_legal_pose_with_an_event() {
    let reasons =
        [Reason::Knocked, Reason::Teleported, Reason::BodyGone, Reason::NoRoom, Reason::Disabled];
    matrix!(build in BUILDS, hertz in [20.0, 144.0], height in [0.8, 1.3, 2.2], share in [0.1, 0.5, 0.7], reason in reasons => {
        let mut run = on_the_floor(build, Tuning::default(), hertz);
        let wall = run.add(cuboid(build, [0.9, height, 4.0]), [1.05, 0.5 * height, 0.0]);
        let hero = &mut run.hero;
        let plan = hero.controller.probe_vault(&hero.state, &east(), &run.world, &mut hero.cache).unwrap().result.unwrap();
        run.tick(jumping(east()));
        run.play(share * plan.duration, idle());
        match reason {
            Reason::Knocked => run.hero.state.knock_back([-3.0, 1.0, 0.0]).unwrap(),
            Reason::Teleported => run.hero.state.teleport([9.0, 0.0, 0.0]).unwrap(),
            Reason::BodyGone => run.world.remove(wall).unwrap(),
            Reason::Disabled => run.hero.state.disable(MoveSet::ALL, 1.0).unwrap(),
            _ => drop(run.add(cuboid(build, [0.5; 3]), (plan.end + v(0.2, 0.25, 0.0)).into())),
        }
        // The crate may appear on top of the body, which is given a moment to leave it.
        run.checked = reason != Reason::NoRoom;
        run.play(0.15, idle()).checked = true;
        assert!(run.play(2.0, idle()).grounded(), "at {}", run.position());
        assert_eq!(run.count(|event| matches!(event, Event::Interrupted { reason: why, .. } if *why == reason)), 1, "{:?}", run.events);
    });
}

#[test]
fn a_teleport_leaves_all_motion_behind() {
    matrix!(hertz in RATES => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        run.hero.state.teleport([0.0, 50.0, 0.0]).unwrap();
        run.play(1.0, east()).events.clear();
        run.hero.state.teleport([9.0, 0.0, 9.0]).unwrap();
        assert_close(run.play(0.2, idle()).position(), v(9.0, SKIN, 9.0), 1e-9);
        assert!(matches!(run.events[..], [Event::Teleported, Event::ModeChanged { .. }]));
    });
}

#[test]
fn root_motion_is_followed_exactly_and_collides() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.4, 5.0], drift in [DVec3::ZERO, DVec3::Z * 4.0] => {
        let level = Level::floor().stairs(3, 0.2, 0.3).block([2.0, 0.0, -9.0], [3.0, 9.0, 9.0]);
        let mut run = Run::new(&level.world(build), plain(1.0), hertz, v(-1.0, 0.0, 0.0));
        run.drift.0 = drift;
        let mut input = traceur::Input::toward(DVec3::Z);
        input.root_motion = Some(DVec3::X * (speed * run.dt));
        assert_close(run.play(2.0 / speed, input).position(), v(-1.0 + run.ticks(2.0 / speed) as f64 * run.dt * speed, 0.6 + SKIN, 0.0), 1e-3);
        assert_near(run.play(2.0 / speed, input).position().x, 2.0 - REACH, 1e-6);
        input.root_motion = Some(DVec3::Y * (2.0 * run.dt));
        assert_near(run.play(0.5, input).position().y, 1.6 + SKIN, 1e-3);
    });
}

#[test]
fn a_move_that_is_turned_off_comes_back_on_time() {
    matrix!(hertz in RATES, wait in [0.4, 0.5], by_input in [false, true] => {
        let level = Level::floor().block([0.6, 0.0, -4.0], [3.0, 1.5, 4.0]);
        let mut run = Run::new(&level.world(Build::Solids), Tuning::default(), hertz, DVec3::ZERO);
        run.hero.state.disable(MoveId::MANTLE, 0.5).unwrap();
        let mut input = jumping(east());
        input.disabled = if by_input { MoveId::MANTLE.into() } else { MoveSet::NONE };
        run.play(wait, idle()).tick(input);
        assert_eq!(run.mode(), if wait < 0.5 || by_input { Mode::Air } else { Mode::Mantle });
    });
}

#[test]
fn a_character_waits_for_the_level_and_then_goes_on() {
    matrix!(hertz in RATES, speed in [0.5, 40.0], falls in [false, true] => {
        let near = Level::default().block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0]);
        let start = if falls { v(5.0, 9.0, 0.0) } else { DVec3::ZERO };
        let mut run = Run::new(&near.world(Build::Solids), plain(speed), hertz, start).moving(DVec3::X * speed);
        run.world.set_unloaded([Aabb::new([1.0, -9.0, -9.0], [500.0, 0.0, 9.0])]);
        let held = run.play(3.0, east()).position();
        assert!(run.hero.state.is_waiting() && held.y >= 0.0 && run.hero.state.velocity() == DVec3::ZERO);
        assert_eq!(run.play(0.5, east()).position(), held);
        run.add(cuboid(Build::Solids, [500.0, 1.0, 18.0]), [251.0, -0.5, 0.0]);
        run.world.set_unloaded([]);
        assert!(run.play(1.0, east()).grounded());
        assert_near(run.position().x - held.x, speed, 1e-6);
        assert_eq!(run.count(|event| *event == Event::Waiting), 1);
    });
}
