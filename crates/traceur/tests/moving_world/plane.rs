//! A body that keeps to a plane.

use rand::{Rng, SeedableRng};
use traceur::glam::DVec3;
use traceur::{
    Body, BodyId, Button, Character, Controller, Event, Host, Input, Mode, Pose, Role, Shape,
    Tuning,
};

use crate::matrix;
use crate::rig::{
    BUILDS, Build, Level, Run, SHAPES, assert_near, bearing, east, jumping, shaped, v,
};

fn within(normal: DVec3) -> Tuning {
    let mut tuning = Tuning::default();
    [tuning.body.plane_x, tuning.body.plane_y, tuning.body.plane_z] = normal.to_array();
    tuning
}

#[test]
fn a_slanting_wall_stops_it_where_the_plane_cuts_that() {
    matrix!(degrees in [10.0, 45.0, 80.0], hertz in [30.0, 144.0], shape in SHAPES, build in BUILDS => {
        let along = bearing(degrees) * 30.0;
        let wall = [-along, along].into_iter().flat_map(|end| {
            [v(3.0, 0.0, 0.0), v(3.0, 6.0, 0.0), v(9.0, 0.0, 0.0), v(9.0, 6.0, 0.0)].map(|it| it + end)
        });
        let world = Level::floor().hull(wall).world(build);
        let mut run = Run::new(&world, shaped(within(DVec3::Z), shape, 0.0), hertz, v(-2.0, 0.0, 0.0));
        run.play(2.0, east());
        assert_eq!((run.position().z, run.mode()), (0.0, Mode::Ground));
        assert!(run.velocity().length() < 1e-9 && run.position().x > 0.5, "{}", run.position());
    });
}

#[test]
fn it_takes_stairs_and_a_vault_as_a_free_one_does() {
    let world = Level::floor()
        .block([-4.0, 0.0, -9.0], [-3.6, 0.9, 9.0])
        .stairs(6, 0.2, 0.3)
        .world(Build::Solids);
    let ends = [DVec3::ZERO, DVec3::Z].map(|normal| {
        let mut run = Run::new(&world, within(normal), 60.0, v(-7.0, 0.0, 0.0));
        run.play(0.65, east()).play(0.1, jumping(east())).play(3.0, east());
        assert_eq!(run.count(|it| matches!(it, Event::Traversed { .. })), 1);
        run.position()
    });
    assert!(ends[0].y > 1.2 && ends[0].distance(ends[1]) < 1e-9, "{ends:?}");
}

#[test]
fn a_ladder_on_the_back_wall_is_climbed() {
    let mut world = Level::floor().block([-5.0, 0.0, -2.0], [5.0, 9.0, -0.45]).world(Build::Solids);
    let mut ladder = Body::at([0.0, 4.0, -0.4]);
    ladder.role = Role::Ladder;
    world.add(Shape::cuboid([0.6, 8.0, 0.1]).unwrap(), ladder).unwrap();
    let mut run = Run::new(&world, within(DVec3::Z), 60.0, DVec3::ZERO);
    run.play(2.0, Input::toward(DVec3::NEG_Z));
    assert_eq!((run.mode(), run.position().z), (Mode::Ladder, 0.0));
    assert!(run.position().y > 2.0, "{}", run.position());
}

#[test]
fn one_placed_in_a_back_wall_comes_out_and_keeps_to_where_it_did() {
    let world = Level::floor().block([-9.0, 0.0, -2.0], [9.0, 9.0, -0.25]).world(Build::Solids);
    let mut run = Run::new(&world, within(DVec3::Z), 60.0, DVec3::ZERO);
    run.play(1.0, Input::toward(v(1.0, 0.0, 1.0)));
    assert_near(run.position().z, 0.055, 1e-3);
    assert!(run.position().x > 2.0);
}

#[test]
fn nothing_takes_it_off_its_plane() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(24);
    let mut travelled = 0.0;
    for round in 0..24 {
        let (along, dt) =
            (bearing(f64::from(round) * 37.0), 1.0 / [30.0, 60.0, 144.0][round as usize % 3]);
        let (normal, mut host) = (along.cross(DVec3::Y), Host::new());
        let mut vector = || DVec3::from(random.random::<[f64; 3]>()) * 2.0 - 1.0;
        host.world
            .add(Shape::cuboid([400.0, 1.0, 400.0]).unwrap(), Body::at([0.0, -0.5, 0.0]))
            .unwrap();
        let mut movers = Vec::new();
        for piece in 0..24 {
            let at = along * (f64::from(piece) * 2.0 - 24.0) + vector() * v(1.0, 0.6, 1.0);
            let mut body =
                Body::new(Pose::at(at).rotated_about(vector().normalize(), 40.0 * vector().x));
            body.surface.conveyor = if piece % 5 == 0 { vector() * 3.0 } else { DVec3::ZERO };
            let shape = Shape::hull((0..10).map(|_| vector() * 1.5)).unwrap();
            let id = host.world.add(shape, body).unwrap();
            movers.extend((piece % 4 == 0).then(|| (id, body.pose, vector() * 2.0)));
        }
        let length = if round % 8 == 7 { 1.4 } else { 0.0 };
        let shape = SHAPES[if length > 0.0 { 0 } else { round as usize / 3 % 3 }];
        let controller = Controller::new(shaped(within(normal), shape, length)).unwrap();
        let starts = [0, 1, 2, 3].map(|it| {
            along * f64::from(it * 3) + normal * (0.2 * f64::from(it)) + v(0.0, 4.0, 0.0)
        });
        for (start, key) in starts.into_iter().zip(0..) {
            host.characters.insert(BodyId(key), Character::new(&controller, start)).unwrap();
        }
        for tick in 0..(8.0 / dt) as u32 {
            let time = f64::from(tick) * dt;
            for &(id, mut pose, swing) in &movers {
                pose.position += swing * libm::sin(time);
                host.world.move_to(id, pose.rotated_about(DVec3::Y, 30.0 * time)).unwrap();
            }
            for hero in host.characters.iter_mut().filter(|_| tick % (0.4 / dt) as u32 == 1) {
                hero.input =
                    Input::toward(vector() + along * vector().x.signum()).looking(vector());
                Button::BUILT_IN
                    .iter()
                    .for_each(|&it| hero.input.buttons.set(it, vector().x > 0.4));
                if vector().x > 0.8 {
                    hero.state.knock_back(vector() * 8.0).unwrap();
                }
            }
            host.step(dt).unwrap();
            for (hero, start) in host.characters.as_slice().iter().zip(starts) {
                let off = [
                    (hero.state.position() - start).dot(normal),
                    hero.state.velocity().dot(normal),
                ];
                assert!(
                    off.iter().all(|it| it.abs() < 1e-6),
                    "{off:?} in {}, round {round}, tick {tick}",
                    hero.state.mode()
                );
                travelled += hero.state.velocity().length() * dt;
            }
        }
    }
    assert!(travelled > 1000.0, "{travelled}");
}
