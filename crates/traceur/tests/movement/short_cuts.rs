//! A warm cache remembers its ground and skips a rest, and a cold one does neither. They must agree to the bit.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::{
    Body, BodyId, Button, Cache, Character, Controller, Gather, Input, Mode, Pose, Role, Shape,
    SimpleWorld, Tuning, World,
};

use crate::matrix;
use crate::rig::*;

#[test]
fn walking_and_resting_give_the_bits_of_a_cold_cache() {
    let level = Level::default()
        .sheet(9, 9, |x, z| v(24.0 * x - 12.0, 0.0, 24.0 * z - 12.0))
        .sheet(6, 6, |x, z| v(8.0 * x - 10.0, 0.4 * libm::sin(5.0 * x + 3.0 * z), 8.0 * z))
        .block([-3.0, -1.0, -3.0], [3.0, 0.0, 3.0])
        .block([3.0, 0.0, -6.0], [4.0, 5.0, 6.0])
        .block([-2.0, 0.0, 1.0], [0.0, 0.2, 3.0])
        .prism(&[(5.0, 0.0), (11.0, 3.0), (11.0, 0.0)], 4.0)
        .shape(Shape::sphere(1.0).unwrap(), v(-3.0, -0.9, -4.0));
    let frames = [Pose::IDENTITY, Pose::at([300.0, 7.0, -90.0]).rotated([20.0, 40.0, 60.0])];
    matrix!(build in BUILDS, frame in frames, hertz in [30.0, 144.0], seed in 0..3 => {
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut run = Run::in_frame(&level.world_at(build, frame), frame, Tuning::default(), hertz, v(1.0, 0.0, -1.0));
        let (mut input, mut obstacle) = (idle(), None);
        for _ in 0..4000 {
            if random.random_bool(2.0 / hertz) {
                let homeward = (v(random.random_range(-9.0..9.0), 0.0, random.random_range(-9.0..9.0)) - run.position()).normalize();
                input = Input::toward(homeward * [0.0, 0.2, 1.0, 1.0][random.random_range(0..4)]);
                input.buttons.set(Button::Sprint, random.random_bool(0.3));
                input.buttons.set(Button::Jump, random.random_bool(0.1));
            }
            if random.random_bool(0.002) {
                let slab = Body::new(frame.then(&Pose::at(run.position() + v(0.9, 0.0, 0.0))));
                let new = run.world.add(Shape::cuboid([1.0, 0.3, 1.0]).unwrap(), slab).unwrap();
                obstacle.replace(new).into_iter().for_each(|old| run.world.remove(old).unwrap());
            }
            let (mut cold, mut cache) = (run.hero.state, Cache::new());
            run.tick(input);
            run.hero.controller.tick(&mut cold, &run.hero.input, &run.world, &mut cache, run.dt).unwrap();
            assert_eq!((&cold, cache.report()), (&run.hero.state, run.hero.report()));
        }
    });
}

#[test]
fn round_and_sloping_ground_gives_every_shape_the_bits_of_a_cold_cache() {
    let level = Level::default()
        .sheet(16, 16, |x, z| {
            v(12.0 * x - 6.0, 0.6 * libm::sin(11.0 * x) * libm::cos(9.0 * z) - 0.6, 12.0 * z - 6.0)
        })
        .shape(Shape::sphere(3.0).unwrap(), v(0.0, -2.5, 0.0));
    matrix!(shape in SHAPES, hertz in [30.0, 144.0], heading in [0.0, 100.0, 215.0] => {
        let mut run = Run::new(&level.world(Build::Solids), shaped(plain(3.0), shape, 0.0), hertz, v(0.0, 0.5, 0.0));
        for tick in 0..(3.0 * hertz) as u32 {
            let (mut cold, mut cache) = (run.hero.state, Cache::with_baseline_instructions());
            run.tick(Input::toward(bearing(heading + 110.0 * f64::from(tick) / hertz)));
            run.hero.controller.tick(&mut cold, &run.hero.input, &run.world, &mut cache, run.dt).unwrap();
            assert_eq!(cold, run.hero.state);
        }
    });
}

#[test]
fn ground_too_dense_for_a_patch_gives_the_bits_of_a_cold_cache() {
    let frames = [Pose::IDENTITY, Pose::at([3e4, 7.0, -90.0]).rotated([20.0, 40.0, 60.0])];
    matrix!(cells in [40, 70, 200], bumps in [0.0, 0.01], frame in frames, hertz in [30.0, 144.0] => {
        let height = |x: f64, z: f64| 0.3 * libm::sin(5.0 * x) * libm::cos(4.0 * z) + bumps * libm::sin(90.0 * (x + z * z));
        let level = Level::default()
            .sheet(cells, cells, |x, z| v(6.0 * x - 3.0, height(x, z), 6.0 * z - 3.0))
            .block([0.8, -1.0, -0.5], [1.2, 0.9, 0.0]);
        let random = &mut Pcg64::seed_from_u64(cells.into());
        let mut run = Run::in_frame(&level.world_at(Build::Solids, frame), frame, Tuning::default(), hertz, v(0.0, 0.4, 0.0));
        let mut input = idle();
        for _ in 0..300 {
            if random.random_bool(3.0 / hertz) || run.position().length() > 2.0 {
                let homeward = (v(random.random_range(-1.0..1.0), 0.0, random.random_range(-1.0..1.0)) - run.position()).normalize();
                input = Input::toward(homeward * [0.0, 0.2, 1.0, 1.0][random.random_range(0..4)]);
            }
            let before = run.hero.state;
            run.tick(input);
            let (mut cold, mut cache) = (before, Cache::new());
            run.hero.controller.tick(&mut cold, &run.hero.input, &run.world, &mut cache, run.dt).unwrap();
            assert_eq!((&cold, cache.report()), (&run.hero.state, run.hero.report()));
        }
    });
}

/// The same bodies, each handed over whole and whatever is asked for.
struct Unprepared<'a>(&'a SimpleWorld);

impl World for Unprepared<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        self.0.bodies().for_each(|(id, shape, body)| near.add(id, body, shape));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.0.body(id)
    }
}

#[test]
fn standing_and_walking_among_movers_give_the_bits_of_a_cold_cache_in_a_plain_world() {
    matrix!(build in BUILDS, hertz in [30.0, 144.0], seed in 0..4 => {
        let random = &mut Pcg64::seed_from_u64(seed);
        let (mut world, dt) = (Level::floor().world(build), 1.0 / hertz);
        let kinds = [
            (Shape::cuboid([2.0, 0.4, 2.0]), Role::Solid),
            (Shape::cuboid([0.8, 1.6, 0.8]), Role::Solid),
            (Shape::sphere(0.6), Role::Solid),
            (Shape::cylinder(0.4, 2.0), Role::Solid),
            (Shape::cuboid([1.0, 2.0, 1.0]), Role::Sensor),
            (Shape::cuboid([2.0, 1.0, 2.0]), Role::Water),
        ];
        let mut movers = Vec::from_iter(kinds.map(|(shape, role)| {
            let mut body = Body::at([9.0, 0.0, 0.0]);
            body.role = role;
            (world.add(shape.unwrap(), body).unwrap(), random.random_range(0.0..6.0), true)
        }));
        let place = |id: BodyId, phase: f64| {
            let (sin, cos) = libm::sincos(phase + id.0 as f64);
            Pose::at([2.5 * sin, 0.0, 2.5 * sin * cos + 0.3 * id.0 as f64 - 1.0]).rotated([0.0, 40.0 * phase, 0.0])
        };
        movers.iter().for_each(|&(id, phase, _)| world.teleport(id, place(id, phase)).unwrap());
        let (mut hero, mut carried) = (Character::new(&Controller::default(), [0.0, 2.0, 0.0]), 0);
        for _ in 0..(25.0 * hertz) as u32 {
            for (id, phase, is_going) in &mut movers {
                *is_going ^= random.random_bool(if *is_going { 0.2 } else { 1.0 } * dt);
                *phase += if *is_going { 0.6 * dt } else { 0.0 };
                world.move_to(*id, place(*id, *phase)).unwrap();
            }
            if random.random_bool(dt) {
                let homeward = (v(random.random_range(-2.0..2.0), 0.0, random.random_range(-2.0..2.0)) - hero.state.position()).normalize();
                hero.input = Input::toward(homeward * [0.0, 0.0, 0.5][random.random_range(0..3)]);
            }
            let (mut cold, mut cache) = (hero.state, Cache::new());
            hero.controller.tick(&mut cold, &hero.input, &Unprepared(&world), &mut cache, dt).unwrap();
            hero.tick(&world, dt).unwrap();
            assert_eq!((&cold, cache.report()), (&hero.state, hero.report()));
            carried += u32::from(hero.state.velocity() != hero.state.relative_velocity());
            world.end_tick();
        }
        assert!(carried > 10, "{carried}");
    });
}

#[test]
fn a_ladder_is_taken_at_its_reach_however_little_has_been_gathered() {
    matrix!(reach in [0.1, 0.5, 1.5, 4.0] => {
        let (mut world, mut ladder, mut tuning) = (Level::floor().world(Build::Solids), Body::at([0.0, 2.0, -8.0]), Tuning::default());
        (ladder.role, tuning.ladder.reach) = (Role::Ladder, reach);
        world.add(Shape::cuboid([1.0, 4.0, 0.1]).unwrap(), ladder).unwrap();
        let mut hero = Character::new(&Controller::new(tuning).unwrap(), [0.0; 3]);
        hero.input = Input::toward([0.0, 0.0, -0.25]);
        let gap = std::iter::repeat_n((), 1000).find_map(|()| {
            let gap = hero.state.position().z + 7.95 - tuning.body.radius;
            hero.tick(&world, 1.0 / 60.0).unwrap();
            (hero.state.mode() == Mode::Ladder).then_some(gap)
        });
        assert_near(gap.unwrap(), reach - 0.01, 0.011);
    });
}
