//! Sharp corners and flat ends, at seams, door frames and obstacles.

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{Event, Input, Mode, Pose, SKIN, Traversal};

use crate::matrix;
use crate::rig::*;
use crate::traverse::{agile, obstacle, traversals};

const FLAT: [BodyShape; 2] = [BodyShape::Box, BodyShape::Cylinder];

/// The level is turned by this many degrees, so that the box is not built square to it.
fn turned(
    level: &Level,
    build: Build,
    yaw: f64,
    tuning: traceur::Tuning,
    hertz: f64,
    at: DVec3,
) -> Run {
    let frame = Pose::IDENTITY.rotated([0.0, yaw, 0.0]);
    Run::in_frame(&level.world_at(build, frame), frame, tuning, hertz, at)
}

#[test]
fn each_shape_stops_where_its_own_surface_meets_a_wall() {
    let level = Level::floor().block([0.0, 0.0, -40.0], [1.0, 3.0, 40.0]);
    matrix!(shape in SHAPES, build in BUILDS, yaw in [0.0, 17.0], angle in [0.0, 20.0, 45.0] => {
        let mut run = turned(&level, build, yaw, shaped(plain(4.0), shape, 0.0), 60.0, v(-3.0, 0.0, 0.0));
        run.play(2.0, Input::toward(bearing(angle)));
        let corner = if shape == BodyShape::Box { bearing(angle).element_sum() } else { 1.0 };
        assert_near(run.position().x, -(0.3 + SKIN) * corner, 2e-4);
    });
}

#[test]
fn a_floor_of_tiles_is_not_felt() {
    let tiles = (0..400).map(f64::from).fold(Level::default(), |level, at| {
        let (x, z) = ((at / 20.0).floor() * 0.5 - 1.0, at % 20.0 * 0.5 - 1.0);
        level.block([x, -0.5, z], [x + 0.5, 0.0, z + 0.5])
    });
    matrix!(shape in FLAT, build in BUILDS, yaw in [0.0, 33.0], angle in [0.0, 7.0, 45.0], speed in [0.2, 8.0], hertz in [30.0, 144.0] => {
        let mut run = turned(&tiles, build, yaw, shaped(plain(speed), shape, 0.0), hertz, DVec3::ZERO);
        run.play(0.25, Input::toward(bearing(angle)));
        for _ in 0..run.ticks(if speed < 1.0 { 4.0 } else { 0.7 }) {
            assert!((run.tick(Input::toward(bearing(angle))) * hertz).distance(bearing(angle) * speed) < 1e-6, "at {}", run.position());
        }
        assert_eq!(run.events, []);
    });
}

#[test]
fn a_box_slides_past_the_seams_of_a_wall() {
    matrix!(offset in [0.0, 0.001, 0.004, 0.02, 0.05], build in BUILDS => {
        let wall = (0..40).map(f64::from).fold(Level::floor(), |level, at| level.block([at - 2.0, 0.0, offset * (at % 2.0)], [at - 1.0, 3.0, 1.0]));
        matrix!(yaw in [0.0, 28.0], angle in [1.0, 10.0, 30.0, 45.0, 60.0, 75.0], looks in [false, true], speed in [0.3, 4.0, 8.0], hertz in [30.0, 144.0] => {
            let mut run = turned(&wall, build, yaw, shaped(plain(speed), BodyShape::Box, 0.0), hertz, v(0.0, 0.0, -0.44));
            let mut input = Input::toward(bearing(angle));
            input.look = if looks { DVec3::X } else { DVec3::ZERO };
            let seconds = 3.0 / (0.8 * speed * bearing(angle).x) + 0.3;
            assert!(run.until(seconds, input, |run| run.position().x > 3.0).is_some(), "caught at {}", run.position());
            assert_eq!(run.events, []);
        });
    });
}

#[test]
fn a_flat_bottom_falls_past_the_seams_of_a_wall() {
    matrix!(shape in FLAT, offset in [0.0, 0.001, 0.004, 0.02], build in BUILDS, angle in [0.0, 40.0], hertz in [30.0, 144.0] => {
        let wall = (0..12).map(f64::from).fold(Level::floor(), |level, at| level.block([offset * (at % 2.0), 2.5 * at, -40.0], [1.0, 2.5 * (at + 1.0), 40.0]));
        let mut run = Run::new(&wall.world(build), shaped(plain(4.0), shape, 0.0), hertz, v(-0.45, 12.0, 0.0));
        run.until(3.0, Input::toward(bearing(angle)), |run| run.mode() == Mode::Ground);
        assert_near(run.position().y, SKIN, 1e-6);
    });
}

#[test]
fn a_box_gets_through_a_door_at_any_angle() {
    matrix!(width in [0.7, 0.9, 1.2], depth in [0.02, 0.3], build in BUILDS => {
            let level = Level::floor().block([0.0, 0.0, 0.5 * width], [depth, 3.0, 40.0]).block([0.0, 0.0, -40.0], [depth, 3.0, -0.5 * width]);
            matrix!(yaw in [0.0, 28.0], angle in [0.0, 10.0, 25.0, 45.0, 60.0], off in [-0.08, 0.0, 0.08], speed in [0.3, 4.0, 8.0], hertz in [30.0, 144.0] => {
                // Head on, a corner clips the jamb.
                let aim = v(0.0, 0.0, if angle == 0.0 { (0.5 * width - 0.22) * f64::signum(off) } else { off });
                // Or its speed along the wall could carry it past the door.
                let mut tuning = shaped(plain(speed), BodyShape::Box, 0.0);
                tuning.walk.acceleration = 1e4;
                let mut run = turned(&level, build, yaw, tuning, hertz, aim - bearing(angle) * 1.2);
                let seconds = 2.5 / (0.6 * speed * bearing(angle).x) + 0.3;
                // Seen from far to the side a door is narrower than the body, which may then glance off and go by.
    let is_on = |run: &Run| run.position().x > depth + 0.45 || angle > 45.0 && width < 0.9 && run.position().z > 1.5;
    assert!(run.until(seconds, Input::toward(bearing(angle)), is_on).is_some(), "caught at {}", run.position());
            });
        });
}

#[test]
fn a_square_box_turns_its_facing_freely_and_is_not_moved_by_that() {
    let corridor = Level::floor()
        .block([-9.0, 0.0, 0.32], [9.0, 3.0, 1.0])
        .block([-9.0, 0.0, -1.0], [9.0, 3.0, -0.32]);
    let mut run = Run::new(
        &corridor.world(Build::Solids),
        shaped(plain(4.0), BodyShape::Box, 0.0),
        60.0,
        DVec3::ZERO,
    );
    for angle in [30.0, 200.0, 90.0, 315.0] {
        let mut input = idle();
        input.look = bearing(angle);
        run.play(0.3, input);
        assert!(run.hero.state.facing().distance(input.look) < 1e-12);
        assert!(run.position().distance(v(0.0, SKIN, 0.0)) < 1e-9);
    }
}

#[test]
fn slopes_hold_a_flat_bottom_by_its_rim() {
    matrix!(shape in FLAT, build in BUILDS, slope in [5.0, 30.0, 44.0, 50.0], speed in [0.3, 6.0], hertz in [30.0, 144.0] => {
        let ramp = Level::floor().prism(&[(0.0, 0.0), (30.0, 0.0), (30.0, 30.0 * tan(slope))], 30.0);
        let mut run = Run::new(&ramp.world(build), shaped(plain(speed), shape, 0.0), hertz, v(-0.5, 0.0, 0.0));
        let at = run.play(2.0 / speed, east()).play(0.3, idle()).position();
        assert_eq!(at.x > 1.0, slope < 45.0);
        assert_near(at.y, (at.x + 0.3 + SKIN) * tan(slope) + SKIN, 1e-3);
        assert_eq!((run.play(1.0, idle()).position(), run.events.len()), (at, 0));
    });
}

#[test]
fn obstacles_are_vaulted_and_mantled() {
    matrix!(shape in FLAT, hertz in [30.0, 144.0], speed in [1.5, 4.0, 7.0], angle in [0.0, 40.0], size in [(0.8, 0.5), (1.1, 0.1), (0.55, 19.0), (1.5, 19.0), (2.3, 19.0)], lead in [0.0, 0.05, 0.12, 0.22] => {
        let mut tuning = shaped(agile(speed), shape, 0.0);
        tuning.turn.speed = 1e5;
        let (mut run, onward) = (Run::new(&obstacle(size.0, size.1).world(Build::Solids), tuning, hertz, v(-3.5, 0.0, 0.0)), Input::toward(bearing(angle)));
        let touching = if shape == BodyShape::Box { bearing(angle).element_sum() } else { 1.0 } * (0.3 + SKIN);
        run.until(9.0, onward, |run| run.position().x >= -touching - 1e-6 - lead * speed * bearing(angle).x).unwrap();
        run.tick(jumping(onward));
        run.until(3.0, onward, |run| run.mode() == Mode::Ground).unwrap();
        let is_vault = size.1 < 1.0;
        assert!(matches!(traversals(&run)[..], [(kind, ..)] if (kind == Traversal::Vault) == is_vault), "{:?}", run.events);
        assert_eq!(run.count(|event| matches!(event, Event::Interrupted { .. })), 0);
        assert_near(run.position().y, if is_vault { SKIN } else { size.0 + SKIN }, 1e-4);
        assert!(run.position().x > if is_vault { size.1 } else { 0.0 });
    });
}
