use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, Pose, SKIN, Shape};

use crate::matrix;
use crate::rig::*;

const RATES: [f64; 4] = [20.0, 60.0, 144.0, 240.0];

/// A ramp that rises along +X from x = 0.
pub(crate) fn ramp(angle: f64, run: f64) -> Level {
    Level::floor().prism(&[(0.0, 0.0), (run, 0.0), (run, run * tan(angle))], 100.0)
}

/// The height at which the body rests on that ramp.
pub(crate) fn on_ramp(angle: f64, x: f64) -> DVec3 {
    v(x, x * tan(angle) + (0.3 + SKIN) / bearing(angle).x - 0.3, 0.0)
}

#[test]
fn seams_in_a_floor_are_not_felt() {
    let boxes = (0..20)
        .map(f64::from)
        .fold(Level::default(), |level, x| level.block([x, -1.0, -9.0], [x + 1.0, 0.0, 9.0]));
    let mut meshes =
        Level::default().sheet(7, 3, |u, w| v(10.0 * u, 0.0, 18.0 * w - 9.0)).world(Build::Mesh);
    let (second, _) = Level::default()
        .sheet(11, 5, |u, w| v(10.0 + 10.0 * u, 0.0, 18.0 * w - 9.0))
        .shapes(Build::Mesh)
        .remove(0);
    meshes.add(second, traceur::Body::default()).unwrap();
    let worlds = [boxes.world(Build::Solids), boxes.world(Build::Mesh), meshes];
    matrix!(world in 0..3, speed in [0.2, 6.0, 30.0], angle in [0.0, 20.0], hertz in RATES => {
        let velocity = bearing(angle) * speed;
        let mut run = Run::new(&worlds[world], plain(speed), hertz, v(if speed < 1.0 { 9.5 } else { 0.5 }, 0.0, 0.0)).moving(velocity);
        for _ in 0..run.ticks((18.0 / speed).min(5.0)) {
            assert_near(run.tick(Input::toward(bearing(angle))).with_y(0.0).length() * hertz, speed, 1e-6);
            assert_near(run.position().y, SKIN, 1e-6);
            assert_eq!(run.mode(), Mode::Ground);
        }
        assert_eq!(run.events, []);
    });
}

fn long_wall() -> Level {
    Level::floor().sheet(137, 9, |u, w| v(50.0 * u, 3.0 * w, 0.0))
}

#[test]
fn a_wall_of_many_triangles_is_slid_along_evenly() {
    let bricks = (0..100).map(f64::from).fold(Level::floor(), |level, at| {
        let (x, y) = ((at / 4.0).floor() * 2.0, at % 4.0 * 0.3);
        level.block([x, y, 0.0], [x + 2.0, y + 0.3, 1.0])
    });
    let worlds = [long_wall().world(Build::Mesh), bricks.world(Build::Solids)];
    matrix!(world in 0..2, speed in [0.3, 4.0], angle in [2.0, 30.0, 80.0], hertz in RATES => {
        let input = Input::toward(bearing(angle));
        let mut run = Run::new(&worlds[world], plain(speed), hertz, v(1.0, 0.0, -0.31));
        run.play(2.0, input);
        for _ in 0..run.ticks(8.0) {
            assert!((run.tick(input) * hertz).distance(v(speed * bearing(angle).x, 0.0, 0.0)) < 1e-3, "at {}", run.position());
            assert_near(run.velocity().x, speed * bearing(angle).x, 1e-3);
        }
    });
}

/// A corner at the origin that opens toward -X.
fn corner(angle: f64) -> Level {
    [0.5, -0.5].into_iter().fold(Level::floor(), |level, side| {
        level.sheet(9, 3, |u, w| bearing(180.0 + side * angle) * (10.0 * u) + v(0.0, 3.0 * w, 0.0))
    })
}

#[test]
fn the_body_comes_to_rest_in_a_corner() {
    matrix!(angle in [5.0, 20.0, 60.0, 90.0, 150.0], off in [0.0, 2.0, 12.0], speed in [0.5, 8.0], hertz in RATES => {
        let rest = -(0.3 + SKIN) / bearing(0.5 * angle).z;
        let input = Input::toward(bearing(off));
        let mut run = Run::new(&corner(angle).world(Build::Mesh), plain(speed), hertz, v(rest - 0.3, 0.0, 0.0));
        run.play(4.0, input);
        for _ in 0..100 {
            let moved = run.tick(input);
            assert!(moved.length() < 1e-9, "moved {moved} at {}", run.position());
        }
        assert_near(run.position().x, rest, 0.005);
        assert_eq!(run.velocity(), DVec3::ZERO);
        assert!(run.play(0.5, Input::toward(-DVec3::X)).position().x < rest - 0.2);
    });
}

#[test]
fn a_falling_ceiling_stops_the_body_on_the_ground() {
    matrix!(build in BUILDS, speed in [0.5, 4.0, 20.0], angle in [0.0, 40.0], hertz in RATES => {
        let world = Level::floor().prism(&[(0.0, 2.2), (6.0, 1.0), (6.0, 3.0), (0.0, 3.0)], 190.0).world(build);
        let mut run = Run::new(&world, plain(speed), hertz, v(0.0, 0.0, 0.0));
        assert!(run.until(7.0, Input::toward(bearing(angle)), |run| run.mode() != Mode::Ground || run.position().y < SKIN - 1e-6).is_none());
        assert_near(run.position().x, 1.92, 0.01);
    });
}

#[test]
fn only_walkable_ramps_are_climbed() {
    matrix!(slope in [44.0, 45.0, 45.5, 46.0, 60.0, 85.0], tessellated in [false, true] => {
        let rise = |u: f64, w: f64| v(3.0 * u / tan(slope), 3.0 * u, 200.0 * w - 100.0);
        let world = if tessellated { Level::floor().sheet(31, 400, rise) } else { ramp(slope, 3.0 / tan(slope)) }.world(Build::Solids);
        matrix!(step in [0.3, 0.5], speed in [0.4, 4.0, 12.0], angle in [0.0, 50.0], hertz in [30.0, 144.0] => {
            let mut tuning = plain(speed);
            tuning.step.max_height = step;
            let mut run = Run::new(&world, tuning, hertz, v(-0.4, 0.0, 0.0));
            let climbs = run.until(6.0, Input::toward(bearing(angle)), |run| run.position().y > if slope > 45.0 { 0.01 } else { 1.0 });
            assert_eq!(climbs.is_some(), slope <= 45.0, "at {}", run.position());
            assert_eq!(run.events, []);
        });
    });
}

#[test]
fn jumping_does_not_ratchet_up_a_steep_slope_and_the_body_slides_back() {
    matrix!(slope in [46.0, 60.0, 80.0], build in BUILDS, speed in [1.0, 8.0], hertz in [30.0, 144.0] => {
        let mut run = Run::new(&ramp(slope, 10.0).world(build), plain(speed), hertz, v(-1.0, 0.0, 0.0));
        for _ in 0..20 {
            assert!(run.until(0.4, jumping(east()), |run| run.position().y > 1.12).is_none());
            run.tick(east());
        }
        assert!(run.until(3.0, east(), |run| run.position().y < 0.01).is_some());
        let mut placed = Run::new(&ramp(slope, 10.0).world(build), plain(speed), hertz, on_ramp(slope, 3.0 / tan(slope)));
        assert!(placed.until(2.0, east(), |run| run.position().y < 0.01).is_some(), "held at {}", placed.position());
    });
}

#[test]
fn an_idle_body_does_not_drift() {
    matrix!(build in BUILDS, hertz in [30.0, 60.0], place in 0..6 => {
        let (level, at) = match place {
            0 => (ramp(30.0, 9.0), on_ramp(30.0, 4.0)),
            1 => (ramp(44.0, 9.0), v(4.0, 4.0 * tan(44.0), 0.0)),
            _ => (Level::floor().stairs(3, 0.25, 0.4), v([0.0, -0.1, -0.2, -0.28][place - 2], 0.25, 0.0)),
        };
        let mut run = Run::new(&level.world(build), plain(4.0), hertz, at);
        let settled = run.play(0.1, idle()).position();
        assert!(run.until(60.0, idle(), |run| run.position().distance(settled) > 1e-9 || run.mode() != Mode::Ground).is_none());
        assert!((settled - at).with_y(0.0).length() < 1e-9 && (place < 2 || settled.y > 0.25));
    });
}

#[test]
fn a_ramp_does_not_turn_the_heading() {
    matrix!(slope in [10.0, 30.0, 44.0], angle in [45.0, 90.0, 135.0, 180.0], speed in [0.3, 6.0], hertz in RATES => {
        let mut run = Run::new(&ramp(slope, 30.0).world(Build::Mesh), plain(speed), hertz, on_ramp(slope, 15.0)).moving(DVec3::ZERO);
        run.play(0.3, Input::toward(bearing(angle)));
        for _ in 0..run.ticks(1.0) {
            let moved = run.tick(Input::toward(bearing(angle)));
            assert!((moved.with_y(0.0) * hertz).distance(bearing(angle) * speed) < 1e-6);
            assert!((moved * hertz).distance(run.hero.state.velocity()) < 1e-6);
        }
    });
}

#[test]
fn hills_are_followed_smoothly_at_any_speed() {
    let height = |x: f64, z: f64| 1.2 * libm::sin(0.5 * x) * libm::cos(0.4 * z);
    let heights = (0..201 * 201)
        .map(|at| height(f64::from(at % 201) * 0.5 - 50.0, f64::from(at / 201) * 0.5 - 50.0));
    let world = Level::default()
        .shape(Shape::heightfield(201, [0.5, 0.5], heights).unwrap(), DVec3::ZERO)
        .world(Build::Solids);
    matrix!(speed in [0.5, 4.0, 15.0], angle in [0.0, 33.0, 90.0, 135.0], hertz in RATES => {
        let mut run = Run::new(&world, plain(speed), hertz, DVec3::ZERO);
        run.play(0.5, Input::toward(bearing(angle)));
        for _ in 0..run.ticks(2.5) {
            let moved = run.tick(Input::toward(bearing(angle)));
            assert_near(moved.with_y(0.0).length() * hertz, speed, 1e-6);
            assert!(moved.y.abs() < 0.62 * speed * run.dt + 1e-4, "popped by {moved}");
        }
        assert_eq!(run.events, []);
    });
}

#[test]
fn a_ramp_and_a_plateau_are_crossed_without_leaving_the_ground() {
    matrix!(slope in [15.0, 44.0], step in [0.0, 0.3], speed in [0.3, 4.0, 20.0], hertz in RATES, build in BUILDS => {
        let top = tan(slope);
        let world = Level::floor().prism(&[(0.0, 0.0), (1.0, top), (2.0, top), (3.0, 0.0)], 9.0).world(build);
        let mut tuning = plain(speed);
        tuning.step.max_height = step;
        let mut run = Run::new(&world, tuning, hertz, v(-0.5, 0.0, 0.0)).moving(DVec3::X * speed);
        assert!(run.until(4.0 / speed + 0.1, east(), |run| run.position().x > 3.49).is_some());
        assert_eq!(run.events, []);
    });
}

#[test]
fn the_size_of_a_floor_does_not_matter() {
    matrix!(half in [5.0, 50.0, 500.0, 5000.0, 1e6], build in BUILDS => {
        let world = Level::default().block([-half, -2.0 * half, -half], [half, 0.0, half]).world(build);
        let mut run = Run::new(&world, plain(2.0), 60.0, v(-3.0, 0.0, -1.0));
        assert!(run.until(3.0, Input::toward(bearing(25.0)), |run| (run.position().y - SKIN).abs() > 1e-6).is_none());
    });
}

#[test]
fn distance_from_the_origin_does_not_matter() {
    let scenes = [
        (long_wall(), v(1.0, 0.0, -1.0), 30.0),
        (corner(20.0), v(-6.0, 0.0, 0.1), 3.0),
        (corner(90.0), v(-3.0, 0.0, 0.5), 10.0),
        (Level::floor().stairs(12, 0.21, 0.3), v(-1.0, 0.0, 0.0), 30.0),
    ];
    matrix!(scene in 0..4, build in BUILDS, far in [1e3, 1e5, 6e6], speed in [0.5, 4.0] => {
        let ((level, start, angle), frame) = (&scenes[scene], Pose::at(v(far, 0.37 * far, -0.61 * far)));
        let mut here = Run::new(&level.world(build), plain(speed), 60.0, *start);
        let mut there = Run::in_frame(&level.world_at(build, frame), frame, plain(speed), 60.0, *start);
        for _ in 0..400 {
            here.tick(Input::toward(bearing(*angle)));
            there.tick(Input::toward(bearing(*angle)));
            assert!(here.position().distance(there.position()) < 1e-5, "{} against {}", there.position(), here.position());
        }
    });
}

#[test]
fn the_body_stands_only_where_there_is_room() {
    matrix!(build in BUILDS, hertz in RATES, spare in [0.02, 0.1] => {
        let world = Level::floor().block([0.0, 1.2 + spare, -5.0], [4.0, 3.0, 5.0]).world(build);
        let mut run = Run::new(&world, plain(3.0), hertz, v(-1.0, 0.0, 0.0));
        assert!(run.play(1.0, east()).position().x < 0.0);
        assert!(run.until(2.0, east().holding(Button::Crouch), |run| run.position().x > 1.0).is_some());
        for _ in 0..3 {
            run.play(0.1, jumping(east())).play(0.1, east());
            assert_eq!(run.hero.state.height(), 1.2);
        }
        assert!(run.until(1.3, east(), |run| run.hero.state.height() == 1.8).is_some());
        assert!((4.0..4.5).contains(&run.position().x));
    });
}

#[test]
fn each_gait_has_its_speed_and_the_input_scales_it() {
    let world = Level::floor().world(Build::Solids);
    for (input, speed) in [
        (east(), 4.0),
        (east().holding(Button::Sprint), 7.0),
        (east().holding(Button::Sprint).holding(Button::Crouch), 2.0),
        (Input::toward([0.25, 0.0, 0.0]), 1.0),
        (Input::toward([3.0, 0.0, 0.0]), 4.0),
    ] {
        // The distance is that of steady acceleration at 40 m/s², whatever the tick rate.
        matrix!(hertz in RATES => {
            let mut run = Run::new(&world, plain(4.0), hertz, DVec3::ZERO);
            assert_near(run.play(1.0, input).position().x, speed - speed * speed / 80.0, 1e-9);
            assert_near(run.play(1.0, idle()).position().x, speed, 1e-9);
        });
    }
}

#[test]
fn no_speed_tunnels_through_a_sheet() {
    let world = Level::default().sheet(1, 1, |u, w| v(400.0 * u - 200.0, 0.0, 400.0 * w - 200.0));
    let world = world.sheet(1, 1, |u, w| v(5.0, 400.0 * u, 400.0 * w - 200.0)).world(Build::Mesh);
    matrix!(speed in [30.0, 1000.0, 30_000.0], height in [0.0, 3.0], hertz in [5.0, 60.0] => {
        let mut run = Run::new(&world, plain(4.0), hertz, v(0.0, height, 0.0)).moving(v(speed, -height * speed, 0.0));
        assert!(run.until(1.0, east(), |run| run.position().x > 4.7 || run.position().y < 0.0).is_none());
        assert_near(run.position().x, 4.695, 1e-3);
    });
}

#[test]
fn a_v_shaped_crevasse_can_be_stood_in_walked_along_and_jumped_from() {
    matrix!(sides in [(50.0, 50.0), (80.0, 80.0), (60.0, 89.9)], build in BUILDS, hertz in [30.0, 144.0] => {
        let side = |level: Level, slope: f64, way: f64| level.prism(&[(0.0, 0.0), (way * 6.0 / tan(slope), 6.0), (way * 9.0, 0.0)], 50.0);
        let world = side(side(Level::default(), sides.0, -1.0), sides.1, 1.0).world(build);
        let mut run = Run::new(&world, plain(4.0), hertz, v(-0.4, 4.0, 0.0));
        let rest = run.play(2.0, idle()).position();
        assert_eq!(run.mode(), Mode::Ground);
        assert_near(run.play(1.0, Input::toward(bearing(80.0))).position().z, 3.7, 0.1);
        assert_near(run.position().y, rest.y, 0.01);
        assert!(run.until(0.5, jumping(idle()), |run| run.position().y > rest.y + 1.0).is_some());
        assert_eq!(run.count(|event| matches!(event, Event::Stuck { .. })), 0);
    });
}

#[test]
fn stairs_along_a_leaning_wall_are_descended_on_the_ground() {
    matrix!(lean in [60.0, 85.0, 90.0], speed in [0.5, 6.0], hertz in [30.0, 144.0] => {
        let level = Level::floor().stairs(8, 0.2, 0.3).sheet(40, 10, |u, w| v(20.0 * u - 10.0, 5.0 * w, 5.0 * w / tan(lean)));
        let mut run = Run::new(&level.world(Build::Mesh), plain(speed), hertz, v(4.0, 1.6, -0.35));
        assert!(run.until(8.0 / speed, Input::toward(bearing(160.0)), |run| run.position().x < -1.0).is_some());
        assert_eq!(run.count(|event| matches!(event, Event::ModeChanged { .. })), 0);
    });
}
