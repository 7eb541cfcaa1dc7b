//! Grip fields and ladders.

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{BodyId, Button, Cache, Capsule, GripField, Input, Mode, MoveId, Role, SKIN, Shape};

use crate::climb::climbing;
use crate::kit::*;

fn tower(sides: u32, radii: [f64; 2], heights: [f64; 2]) -> impl Iterator<Item = DVec3> {
    (0..sides).flat_map(move |at| {
        [0, 1].map(|end| {
            bearing(360.0 * f64::from(at) / f64::from(sides)) * radii[end] + DVec3::Y * heights[end]
        })
    })
}

/// A cone, a rock with a shelf, and a squashed tower: each as one mesh 6 m high.
fn rocks() -> [Shape; 3] {
    let cone = Level::default().hull(tower(24, [2.2, 0.7], [0.0, 6.0]));
    let shelved = Level::default().hull(tower(9, [1.2, 1.2], [0.0, 6.0])).hull(tower(
        9,
        [1.45, 1.45],
        [3.0, 3.3],
    ));
    let scaled = Level::default()
        .hull(tower(16, [1.0, 1.0], [0.0, 2.0]).map(|point| point * v(2.0, 3.0, 0.8)));
    [cone, shelved, scaled].map(|level| level.shapes(Build::Mesh).remove(0).0)
}

fn at_a_rock(shape: &Shape, hertz: f64) -> (Run, BodyId) {
    let mut run = Run::new(
        &Level::floor().world(Build::Solids),
        with(&[MoveId::GRIPS]),
        hertz,
        v(-3.0, 0.0, 0.1),
    );
    let mut body = traceur::Body::default();
    body.surface.grips = true;
    let id = run.world.add(shape.clone(), body).unwrap();
    (run, id)
}

fn field(run: &Run, id: BodyId) -> GripField {
    run.hero
        .controller
        .grips(id, run.world.shape(id).unwrap(), &run.world, &mut Cache::new())
        .unwrap()
}

#[test]
fn nodes_fit_the_real_surface_and_follow_a_new_shape() {
    let (mut run, id) = at_a_rock(&Shape::sphere(0.1).unwrap(), 60.0);
    matrix!(rock in 0..3 => {
        run.world.set_shape(id, rocks()[rock].clone()).unwrap();
        let (field, mut cache) = (field(&run, id), Cache::new());
        let grips: Vec<_> = field.nodes.iter().flatten().collect();
        // The lowest three rings of twelve would put the feet under the floor.
        assert!(grips.len() * 12 >= field.nodes.len() * 8, "{} of {}", grips.len(), field.nodes.len());
        assert!(field.nodes[..field.columns].iter().all(Option::is_none));
        let mut space = cache.space(&run.world, 1);
        for grip in grips {
            let surface = space.ray(grip.hands, grip.normal.with_y(0.0).normalize() * -1.0).unwrap();
            assert_near(surface.fraction, 0.03, 1e-6);
            assert!(space.overlap(Capsule::standing(grip.body, DVec3::Y, 0.3, 1.8)).is_none());
            assert_near(grip.hands.y - grip.body.y, 1.44, 1e-9);
            assert!((grip.hands - grip.body).with_y(0.0).length() >= 0.3);
        }
    });
}

#[test]
fn a_field_is_climbed_round_down_and_to_the_top() {
    matrix!(rock in 0..3, hertz in RATES => {
        let (mut run, _) = at_a_rock(&rocks()[rock], hertz);
        run.reach(Mode::Grips, 2.0, climbing(DVec3::X));
        let toward = run.hero.state.heading(); run.stay(Mode::Grips, 0.8, climbing(toward));
        let (mut round, right) = (run.clone(), toward.cross(DVec3::Y));
        round.until(9.0, climbing(right), |run| run.position().x > 1.0 && run.position().z < 0.0).unwrap();
        assert_eq!((round.mode(), round.starts(MoveId::GRIPS)), (Mode::Grips, 1));
        run.clone().reach(Mode::Ground, 2.0, climbing(-toward));
        run.reach(Mode::Mantle, 6.0, climbing(toward));
        run.reach(Mode::Ground, 2.0, idle());
        assert_near(run.position().y, 6.0 + SKIN, 1e-3);
    });
}

#[test]
fn invalid_nodes_are_skipped_up_to_the_budget() {
    matrix!(gap in [0.9, 1.9] => {
        let trunk = Level::default().hull(tower(12, [1.0, 1.0], [0.0, 3.0])).hull(tower(12, [1.0, 1.0], [3.0 + gap, 9.0]));
        let (mut run, _) = at_a_rock(&trunk.shapes(Build::Mesh).remove(0).0, 60.0);
        run.edit_all(|body| body.surface.forbid = MoveId::MANTLE.into());
        run.play(7.0, climbing(DVec3::X));
        assert_eq!((run.mode(), run.position().y > 6.0), (Mode::Grips, gap < 1.0));
    });
}

fn at_a_ladder(build: Build, hertz: f64, at: DVec3) -> Run {
    let mut run = Run::new(&wall(6.0).world(build), with(&[MoveId::LADDER]), hertz, at);
    run.volume(Role::Ladder, [0.8, 6.0, 0.1], [-0.05, 3.0, 0.0], -90.0);
    run
}

#[test]
fn a_ladder_is_taken_from_either_end_and_left_at_the_other() {
    matrix!(build in BUILDS, hertz in RATES, effort in [0.3, 1.0], angle in [0.0, 15.0] => {
        let (way, mut run) = (bearing(angle) * effort, at_a_ladder(build, hertz, v(-1.2, 0.0, -0.1)));
        run.reach(Mode::Ladder, 1.0, Input::toward(way));
        run.reach(Mode::Mantle, 2.2 / effort, Input::toward(way));
        run.reach(Mode::Ground, 1.0, idle());
        assert_near(run.play(0.5, idle()).position().y, 6.0 + SKIN, 1e-3);
        run.reach(Mode::Ladder, 2.0, Input::toward(-way));
        run.reach(Mode::Ground, 2.6 / effort, Input::toward(-way));
        run.stay(Mode::Ground, 0.5, Input::toward(-way));
        assert!(run.position().y < 0.01 && run.starts(MoveId::LADDER) == 2);
    });
}

#[test]
fn a_ladder_is_caught_from_the_air_slid_down_and_not_taken_in_passing() {
    matrix!(hertz in RATES => {
        let mut run = at_a_ladder(Build::Solids, hertz, v(-1.5, 5.0, 0.0)).moving(v(6.0, -3.0, 0.0));
        run.reach(Mode::Ladder, 0.3, east());
        let height = run.play(0.5, idle()).position().y;
        assert!(run.position().distance(v(-0.1 - REACH, height, 0.0)) < 0.002);
        // It gathers its 7 m/s at 50 m/s².
        assert_near(run.reach(Mode::Ground, 1.0, idle().holding(Button::Crouch)), height / 7.0 + 0.07, 2.0 * run.dt);
        at_a_ladder(Build::Solids, hertz, v(-0.45, 0.0, -1.0)).stay(Mode::Ground, 1.0, Input::toward(DVec3::Z));
    });
}

#[test]
fn a_flat_ended_climber_gains_no_speed_by_slipping_past_a_sliver() {
    matrix!(shape in [BodyShape::Box, BodyShape::Cylinder], build in BUILDS, hertz in [60.0, 2000.0], poke in [0.01, 0.02] => {
        // A beam is over the rim of its head.
        let level = wall(6.0).block([-2.0, 2.5, 0.3 - poke], [0.0, 2.7, 1.0]);
        let mut tuning = with(&[MoveId::LADDER]);
        tuning.body.shape = shape;
        let mut run = Run::new(&level.world(build), tuning, hertz, v(-0.6, 0.0, 0.0));
        run.volume(Role::Ladder, [0.8, 6.0, 0.1], [-0.05, 3.0, 0.0], -90.0);
        run.reach(Mode::Ladder, 1.0, east());
        run.until(1.0, east(), |run| {
            let speed = run.hero.state.velocity().length();
            assert!(speed < 4.0, "it goes at {speed} at {}", run.position());
            run.position().y > 1.2
        }).unwrap();
    });
}
