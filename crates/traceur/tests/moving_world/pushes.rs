use traceur::glam::DVec3;
use traceur::{Body, Event, Input, Mode, Pose, SKIN, Tuning};

use crate::stage::*;

#[test]
fn a_thin_wall_pushes_at_any_speed_and_never_passes() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.05_f64, 2.0, 30.0, 100.0], input in [idle(), Input::toward(DVec3::NEG_X)], height in [0.0, 30.0] => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        run.hero.state.teleport([0.0, height, 0.0]).unwrap();
        let wall = run.add(cuboid(build, [0.01, 80.0, 6.0]), [-0.33, 0.0, 0.0]);
        for _ in 0..run.ticks(1.0) {
            run.tick_with(wall, DVec3::X * speed, input);
            assert!(run.relative_to(wall).x > 0.005 + REACH - 1e-3, "at {}", run.relative_to(wall));
            assert_eq!(run.grounded(), height == 0.0);
        }
        assert_near(run.relative_to(wall).x, 0.005 + REACH, 1e-3);
        assert_near(run.hero.state.velocity().x, speed, 1e-3);
        assert_eq!(run.crushes(), 0);
        assert!(run.hero.report().contacts().iter().any(|contact| contact.body == wall) || height > 0.0);
    });
}

#[test]
fn a_wall_of_several_bodies_pushes_as_one() {
    matrix!(build in BUILDS, hertz in RATES, speed in [2.0, 100.0], z in [0.0, 0.1] => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        let centers = [[-0.9, 1.0, z], [-0.5, 1.0, z - 1.0], [-0.5, 1.0, z + 1.0]];
        let walls = centers.map(|center| run.add(cuboid(build, [0.1, 3.0, 2.0]), center));
        for _ in 0..run.ticks(1.0) {
            walls.iter().for_each(|&wall| run.drive(wall, DVec3::X * speed, DVec3::ZERO));
            run.tick(idle());
        }
        assert_near(run.position().x, speed - 0.45 + REACH, 2e-3);
        assert_eq!(run.crushes(), 0);
    });
}

#[test]
fn a_spinning_paddle_never_passes() {
    matrix!(build in BUILDS, hertz in RATES, rate in [20.0, 180.0, 600.0], radius in [1.0, 3.0] => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        let paddle = run.add(cuboid(build, [40.0, 3.0, 0.02]), [-radius, 1.0, 0.5]);
        for _ in 0..run.ticks(1.0) {
            run.drive(paddle, DVec3::ZERO, DVec3::Y * rate);
            run.tick(idle());
            assert!(run.relative_to(paddle).z < -0.3 && run.grounded(), "at {}", run.relative_to(paddle));
        }
        assert!(run.relative_to(paddle).x > 0.9 * radius, "drawn in to {}", run.relative_to(paddle));
        assert_eq!(run.crushes(), 0);
    });
}

#[test]
fn a_swinging_flap_never_passes_a_floating_body() {
    matrix!(build in BUILDS, hertz in RATES, rate in [-60.0, -600.0], height in [0.1, 2.0] => {
        let mut run = in_the_void(plain(4.0), hertz, v(0.5, height, 0.0));
        run.world.set_gravity(traceur::Gravity::Uniform(DVec3::ZERO)).unwrap();
        let flap = run.add(cuboid(build, [0.02, 80.0, 9.0]), [0.0; 3]);
        for _ in 0..run.ticks(60.0 / -rate) {
            run.drive(flap, DVec3::ZERO, DVec3::Z * rate);
            run.tick(idle());
            assert!(run.pose(flap).to_local(run.position() + DVec3::Y * 1.5).x > 0.3);
        }
    });
}

#[test]
fn a_pushed_body_goes_up_and_down_slopes_and_stairs() {
    let hill = Level::floor().prism(&[(1.0, 0.0), (3.0, 1.5), (4.0, 1.5), (6.0, 0.0)], 9.0);
    let (stairs, curb) = (
        Level::floor().stairs(6, 0.28, 0.3),
        Level::floor().block([1.0, 0.0, -9.0], [2.0, 0.29, 9.0]),
    );
    matrix!(level in 0..3, build in BUILDS, hertz in RATES, speed in [1.0, 30.0] => {
        let mut run = Run::new(&[&hill, &stairs, &curb][level].world(build), plain(4.0), hertz, v(-1.0, 0.0, 0.0));
        let wall = run.add(cuboid(build, [0.1, 12.0, 6.0]), [-1.5, 0.0, 0.0]);
        for _ in 0..run.ticks(9.0 / speed) {
            run.tick_with(wall, DVec3::X * speed, idle());
            assert!(run.grounded() && run.relative_to(wall).x > 0.35, "at {}", run.position());
        }
        assert_near(run.position().y, [0.0, 1.68, 0.0][level] + SKIN, 1e-3);
        assert_eq!(run.crushes(), 0);
    });
}

#[test]
fn a_body_pushed_against_a_slanting_wall_slides_out() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.5, 20.0], slant in [20.0, 45.0, 75.0], closes in [0.0, 1.0] => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        let pose = Pose::at([0.8, 1.0, 0.0]).rotated([0.0, slant, 0.0]);
        let slanting = run.world.add(cuboid(build, [0.1, 4.0, 80.0]), Body::new(pose)).unwrap();
        let wall = run.add(cuboid(build, [0.1, 4.0, 80.0]), [-0.5, 1.0, 0.0]);
        for _ in 0..run.ticks(2.0 / speed) {
            run.drive(slanting, DVec3::X * (-speed * closes), DVec3::ZERO);
            run.tick_with(wall, DVec3::X * speed, idle());
            assert!(run.relative_to(wall).x > 0.35 && run.relative_to(slanting).x < -0.35);
        }
        assert!(run.crushes() == 0 && run.grounded());
    });
}

#[test]
fn a_body_pushed_off_a_ledge_falls_clear() {
    matrix!(build in BUILDS, hertz in RATES, speed in [1.0, 10.0] => {
        let ledge = Level::default().block([-9.0, -1.0, -9.0], [0.5, 0.0, 9.0]);
        let mut run = Run::new(&ledge.world(build), plain(4.0), hertz, DVec3::ZERO);
        let ram = run.add(cuboid(build, [0.2, 2.0, 2.0]), [-0.5, 1.0, 0.0]);
        run.play_with(2.0, ram, DVec3::X * speed, idle());
        assert!(run.position().y < -3.0 && run.crushes() == 0, "{} {:?}", run.position(), run.events);
        assert_near(run.hero.state.velocity().x, speed, 0.3);
    });
}

#[test]
fn a_wall_that_arrives_in_mid_move_ends_it() {
    matrix!(build in BUILDS, hertz in RATES, speed in [3.0, 60.0], height in [0.8, 2.0] => {
        let level = Level::floor().block([0.6, 0.0, -99.0], [1.3, height, 99.0]);
        let mut run = Run::new(&level.world(build), Tuning::default(), hertz, DVec3::ZERO);
        let wall = run.add(cuboid(build, [9.0, 12.0, 0.02]), [0.0, 0.0, -0.5]);
        run.tick(jumping(east()));
        assert!(matches!(run.play(0.2, idle()).mode(), Mode::Vault | Mode::Mantle));
        for _ in 0..run.ticks(0.5) {
            run.tick_with(wall, DVec3::Z * speed, idle());
            assert!(run.relative_to(wall).z > 0.31);
        }
        assert_eq!((run.count(|event| matches!(event, Event::Interrupted { .. })), run.crushes()), (1, 0));
    });
}

#[test]
fn what_a_turning_body_pushes_is_no_faster_than_its_surface() {
    matrix!(hertz in RATES, spin in [v(0.0, 90.0, 0.0), v(0.0, 0.0, 40.0), v(30.0, 60.0, 0.0)], angle in 0..12 => {
        // The steps all round it are taken while being pushed.
        let level = (0..8).fold(Level::floor(), |level, at| {
            let step = traceur::Shape::cuboid([0.9, 0.5, 0.9]).unwrap();
            level.shape(step, bearing(45.0 * f64::from(at)) * 1.8)
        });
        let start = bearing(30.0 * f64::from(angle) + 15.0) * 1.3 + DVec3::Y * 0.3;
        let mut run = Run::new(&level.world(Build::Solids), plain(2.0), hertz, start);
        let paddle = run.add(cuboid(Build::Solids, [5.0, 0.6, 0.1]), [0.0, 0.9, 0.0]);
        run.checked = false;
        for _ in 0..run.ticks(4.0) {
            run.drive(paddle, DVec3::ZERO, spin);
            run.tick(idle());
            let carried = run.hero.state.velocity() - run.hero.state.relative_velocity();
            assert!(carried.length() <= 2.0 * 2.6 * spin.length().to_radians(), "{carried}");
        }
    });
}

#[test]
fn a_long_tick_leaves_nobody_inside_a_turning_body() {
    matrix!(hertz in [1.0, 2.0, 5.0], spin in [v(0.0, 80.0, 0.0), v(0.0, 170.0, 0.0), v(50.0, 60.0, 0.0)], angle in 0..12, out in [0.8, 1.9] => {
        let start = bearing(30.0 * f64::from(angle) + 15.0) * out;
        let mut run = Run::new(&Level::floor().world(Build::Solids), plain(2.0), hertz, start);
        run.checked = false;
        let paddle = run.add(cuboid(Build::Solids, [4.0, 1.5, 0.6]), [0.0, 1.2, 0.0]);
        run.play(3.0 / hertz, idle());
        for _ in 0..8 {
            run.drive(paddle, DVec3::ZERO, spin);
            run.tick(idle());
            let body = traceur::Capsule::standing(run.position(), DVec3::Y, 0.3, run.hero.state.height());
            let overlap = traceur::Cache::new().space(&run.world, 1).overlap(body);
            assert!(overlap.is_none() || run.crushes() > 0, "{overlap:?}");
        }
    });
}
