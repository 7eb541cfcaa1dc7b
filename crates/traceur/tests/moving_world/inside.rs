//! Bodies that are placed inside things.

use traceur::glam::DVec3;
use traceur::{Input, SKIN};

use crate::stage::*;

#[test]
fn a_falling_body_leaves_a_wall_by_the_near_side_with_no_speed_gained() {
    matrix!(build in BUILDS, hertz in RATES, depth in [0.002, 0.1, 0.29, 0.35], side in [-1.0, 1.0] => {
        let wall = Level::default().block([-0.1, -99.0, -9.0], [0.1, 99.0, 9.0]);
        let start = v(side * (0.4 - depth), 0.0, 0.0);
        let mut run = Run::new(&wall.world(build), plain(4.0), hertz, start).moving(DVec3::Y * -10.0);
        run.checked = false;
        // A mesh has no inside, so an axis between its faces is not known to be buried.
        if build == Build::Mesh && depth > 0.3 {
            assert!(run.play(0.5, idle()).velocity().with_y(0.0).length() < 1e-9);
            continue;
        }
        for _ in 0..run.ticks(0.5) {
            assert!(run.tick(idle()).x.abs() <= 0.3 + 1e-9);
        }
        assert_near(run.position().x, side * (0.4 + SKIN), 1e-3);
        assert_close(run.velocity(), DVec3::Y * (-10.0 - 0.5 * GRAVITY), GRAVITY * run.dt + 1e-6);
        assert_eq!(run.stucks(), 0);
    });
}

#[test]
fn a_body_sunk_in_the_floor_comes_straight_up() {
    matrix!(build in BUILDS, hertz in RATES, depth in [0.01, 0.29, 0.31, 0.6], slope in [0.0, 25.0] => {
        let ground = Level::default().prism(&[(-9.0, -9.0 * tan(slope)), (9.0, 9.0 * tan(slope)), (9.0, -20.0), (-9.0, -20.0)], 9.0);
        let mut run = Run::new(&ground.world(build), plain(4.0), hertz, DVec3::Y * -depth);
        run.checked = false;
        for _ in 0..run.ticks(0.5) {
            assert!(run.tick(idle()).length() <= 0.31 && run.velocity().y <= 1e-9);
        }
        assert!(run.grounded() && run.position().y > 0.0 && run.position().y < 0.05, "at {}", run.position());
        assert!(run.position().x.abs() < 1e-6, "at {}", run.position());
    });
}

#[test]
fn a_buried_body_is_stuck_once_and_walks_free() {
    matrix!(build in BUILDS, hertz in RATES, angle in [0.0, 130.0], sunk in [0.0, 0.5] => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        run.add(cuboid(Build::Solids, [6.0, 6.0, 6.0]), [0.0, 3.0 - sunk, 0.0]);
        run.checked = false;
        assert_close(run.play(1.0, idle()).position().with_y(0.0), DVec3::ZERO, 1e-9);
        for _ in 0..run.ticks(2.0) {
            run.tick(Input::toward(bearing(angle)));
            assert!(run.position().y.abs() < 0.01, "at {}", run.position());
        }
        run.checked = true;
        assert!(run.play(0.1, idle()).position().length() > 6.0 && run.grounded());
        assert_eq!(run.stucks(), 1);
    });
}

#[test]
fn a_body_in_a_gap_too_narrow_for_it_walks_out_along_it() {
    matrix!(build in BUILDS, hertz in RATES, gap in [0.608, 0.601, 0.59, 0.4] => {
        let level = Level::floor().block([-3.0, 0.0, 0.5 * gap], [3.0, 5.0, 5.0]).block([-3.0, 0.0, -5.0], [3.0, 5.0, -0.5 * gap]);
        let mut run = Run::new(&level.world(build), plain(4.0), hertz, v(0.0, 0.0, 0.001));
        run.checked = gap > 0.605;
        assert!(run.play(0.5, idle()).position().length() < 0.01);
        run.play(1.5, east());
        assert!(run.position().x > 4.0 && run.grounded(), "at {}", run.position());
        assert!(run.stucks() <= usize::from(gap < 0.605), "{:?}", run.events);
    });
}

#[test]
fn a_body_placed_under_a_low_ceiling_crouches() {
    matrix!(build in BUILDS, hertz in RATES, ceiling in [1.25, 1.45, 1.75] => {
        let level = Level::floor().block([-5.0, ceiling, -5.0], [5.0, 6.0, 5.0]);
        let mut run = Run::new(&level.world(build), plain(4.0), hertz, DVec3::ZERO);
        assert_close(run.play(0.3, idle()).position(), DVec3::Y * SKIN, 1e-3);
        assert_eq!((run.hero.state.height(), run.stucks()), (1.2, 0));
    });
}

#[test]
fn the_nearest_free_place_is_found_or_there_is_none() {
    matrix!(build in BUILDS, x in [-1.0_f64, 0.1, 0.5, 1.4] => {
        let mut run = on_the_floor(build, plain(4.0), 60.0);
        run.add(cuboid(Build::Solids, [8.0, 8.0, 8.0]), [4.0, 4.0, 0.0]);
        let (hero, near, needed) = (&mut run.hero, v(x, SKIN, 0.0), (x + REACH).max(0.0));
        let mut search = |within| hero.controller.free_place(near, within, &run.world, &mut hero.cache).unwrap();
        assert_eq!(search(0.9 * needed).is_some(), needed == 0.0);
        let place = search(5.0).unwrap();
        assert_close(place, near - DVec3::X * needed, 2e-3);
        run.hero.state.teleport(place).unwrap();
        assert_close(run.play(0.2, idle()).position(), place, 2e-3);
    });
}
