use traceur::glam::DVec3;
use traceur::{Button, Input, Mode, MoveId, Reason, SKIN, Shape};

use crate::kit::*;

pub(crate) fn climbing(way: DVec3) -> Input {
    Input::toward(way).holding(Button::Climb)
}

fn climber(level: &Level, build: Build, hertz: f64) -> Run {
    let mut run = Run::new(&level.world(build), with(&[MoveId::CLIMB]), hertz, v(-0.6, 0.0, 0.0));
    run.reach(Mode::Climb, 0.5, climbing(DVec3::X));
    run
}

/// An upright wall to height 3, then 3 m of face at this angle, and then a level top.
fn face(angle: f64) -> (Level, f64) {
    let end = v(0.0, 3.0, 0.0) + v(bearing(angle).x, bearing(angle).z, 0.0) * 3.0;
    (wall(3.0).prism(&[(0.0, 3.0), (end.x, end.y), (9.0, end.y), (9.0, 3.0)], 30.0), end.y)
}

#[test]
fn any_face_up_to_the_limit_is_climbed_and_ends_in_a_mantle() {
    matrix!(build in BUILDS, hertz in RATES, angle in [50.0, 70.0, 90.0, 110.0, 135.0], effort in [0.3, 1.0] => {
        let (level, top) = face(angle);
        let mut run = climber(&level, build, hertz);
        run.stay(Mode::Climb, 0.3, climbing(DVec3::X * effort));
        assert_near(run.velocity().y, 2.0 * effort, 1e-6);
        run.reach(Mode::Mantle, 5.0 / effort, climbing(DVec3::X * effort));
        assert!(run.peak(1.0, idle()) < top + 0.02);
        assert_eq!((run.mode(), run.starts(MoveId::CLIMB)), (Mode::Ground, 1));
        assert_near(run.position().y, top + SKIN, 1e-3);
    });
}

#[test]
fn a_steeper_overhang_and_a_marked_wall_are_refused() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = climber(&face(145.0).0, build, hertz);
        run.stay(Mode::Climb, 3.0, climbing(DVec3::X));
        assert!(run.position().y < 1.4 && run.refusals(Reason::TooSteep) == 1, "{}, {:?}", run.position(), run.events);
        run.stay(Mode::Climb, 1.0, climbing(bearing(45.0)));
        assert!(run.position().z > 1.0);

        let mut run = Run::new(&wall(9.0).world(build), with(&[MoveId::CLIMB]), hertz, v(-1.0, 0.0, 0.0));
        run.edit_all(|body| body.surface.forbid = MoveId::CLIMB.into());
        run.stay(Mode::Ground, 1.0, climbing(DVec3::X));
        assert_eq!(run.refusals(Reason::Forbidden), 1);
    });
}

#[test]
fn a_climber_goes_all_the_way_round() {
    let prism = |sides: u32| {
        let corner = move |at: u32| {
            bearing(360.0 * (f64::from(at) + 0.5) / f64::from(sides) + 180.0)
                / bearing(180.0 / f64::from(sides)).x
        };
        Level::floor()
            .hull((0..sides).flat_map(|at| [0.0, 9.0].map(|y| corner(at) + v(1.0, y, 0.0))))
    };
    let levels = [
        prism(3),
        prism(4),
        prism(12),
        Level::floor().shape(Shape::cylinder(1.0, 9.0).unwrap(), v(1.0, 4.5, 0.0)),
        Level::floor().block([0.0, 0.0, -1.0], [0.02, 9.0, 1.0]),
        wall(9.0)
            .block([-9.0, 0.0, -9.0], [-3.0, 9.0, 9.0])
            .block([-3.0, 0.0, 1.0], [0.0, 9.0, 9.0])
            .block([-3.0, 0.0, -9.0], [0.0, 9.0, -1.0]),
    ];
    matrix!(level in 0..levels.len(), build in BUILDS, hertz in RATES, way in [1.0, -0.5], shape in SHAPES => {
        let tuning = shaped(with(&[MoveId::CLIMB]), shape, 0.0);
        let (mut run, mut turned) = (Run::new(&levels[level].world(build), tuning, hertz, v(-0.6, 0.0, 0.0)), 0.0);
        run.reach(Mode::Climb, 0.5, climbing(DVec3::X));
        run.stay(Mode::Climb, 1.0, climbing(DVec3::X));
        let height = run.play(0.2, climbing(DVec3::ZERO)).position().y;
        for _ in 0..run.ticks(8.0 / f64::abs(way)) {
            let before = run.hero.state.facing();
            run.stay(Mode::Climb, run.dt, climbing(DVec3::Z * way));
            turned += libm::atan2(before.cross(run.hero.state.facing()).y, before.dot(run.hero.state.facing()));
        }
        assert!(turned.abs() > std::f64::consts::TAU, "turned {turned} to {}", run.position());
        assert_near(run.position().y, height, 0.01);
    });
}

#[test]
fn a_crevasse_is_climbed_out_of() {
    matrix!(build in BUILDS, hertz in RATES, slope in [55.0, 70.0, 82.0], way in [0.0, 25.0, 180.0] => {
        let half = 6.0 / tan(slope);
        let level = [1.0, -1.0].iter().fold(Level::default(), |level, side| level.prism(&[(0.0, 0.0), (half * side, 6.0), (19.0 * side, 6.0), (19.0 * side, 0.0)], 30.0));
        let mut run = Run::new(&level.world(build), with(&[MoveId::CLIMB]), hertz, v(0.0, 2.5, 0.0));
        run.play(1.0, idle()).play(6.0, climbing(bearing(way)));
        assert!(run.mode() == Mode::Ground && run.position().y > 6.0, "{} {:?}", run.position(), run.events);
    });
}

#[test]
fn one_direction_leads_over_the_edge_and_down_to_the_ground() {
    matrix!(build in BUILDS, hertz in RATES, angle in [180.0, 150.0], effort in [0.3, 1.0] => {
        let mut run = Run::new(&wall(4.0).world(build), with(&[MoveId::CLIMB]), hertz, v(1.0, 4.0, 0.0));
        let input = climbing(bearing(angle) * effort);
        assert_near(run.play(0.3, input).velocity().length(), 2.0 * effort, 1e-9);
        run.reach(Mode::Climb, 3.0, input);
        run.reach(Mode::Ground, 9.0, input);
        assert_eq!((run.starts(MoveId::CLIMB), run.starts(MoveId::MANTLE)), (1, 0));
        assert_near(run.position().y, SKIN, 1e-3);
    });
}

#[test]
fn a_climber_stops_at_the_lower_edge_of_a_wall() {
    matrix!(build in BUILDS, hertz in RATES => {
        let level = Level::floor().block([0.0, 3.0, -9.0], [9.0, 9.0, 9.0]);
        let mut run = Run::new(&level.world(build), with(&[MoveId::CLIMB]), hertz, v(-0.4, 4.0, 0.0));
        run.stay(Mode::Climb, 3.0, climbing(-DVec3::X));
        assert!((1.2..1.5).contains(&run.position().y));
        run.stay(Mode::Climb, 1.0, climbing(DVec3::X));
        assert!(run.position().y > 2.5);
    });
}

#[test]
fn a_jump_off_is_not_damped_and_letting_go_drops() {
    matrix!(hertz in RATES => {
        let mut run = climber(&wall(9.0), Build::Solids, hertz);
        let height = run.play(1.0, climbing(DVec3::X)).play(0.2, climbing(DVec3::ZERO)).position().y;
        run.clone().reach(Mode::Air, run.dt, idle());
        assert_near(run.peak(0.6, jumping(climbing(DVec3::ZERO))), height + 0.9, 0.005);
        assert_near(run.velocity().x, -3.5, 1e-9);
    });
}
