//! A warm cache remembers its ground and skips a rest, and a cold one does neither. They must agree to the bit.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::{Body, Button, Cache, Input, Pose, Shape, Tuning};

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
