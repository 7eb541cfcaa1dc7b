//! Each short cut in the patch gives what the full search does, to the bit.

use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::graze_tests::{Solids, world_of};
use super::{AT_HAND, Bottom, Capsule, Filter, GRAZE, Hit, Stride, ball, widest};
use crate::math::flatten;
use crate::tick::Cache;
use crate::world::{Aabb, Body, Pose, Shape};

const RADIUS: f64 = 0.305;
const FLOOR: f64 = 0.707;

fn vector(random: &mut Pcg64) -> DVec3 {
    DVec3::from(random.random::<[f64; 3]>()) * 2.0 - 1.0
}

/// Ground that is level, rolling or jagged, with a box in it.
fn ground(random: &mut Pcg64, origin: DVec3) -> Solids {
    let (cell, roughness) =
        (random.random_range(0.45..1.2), [0.0, 0.03, 0.5][random.random_range(0..3)]);
    let heights: [[f64; 9]; 9] =
        std::array::from_fn(|_| std::array::from_fn(|_| random.random_range(0..3).into()));
    let at = |x: usize, z: usize| {
        origin
            + DVec3::new(
                (x as f64 - 4.0) * cell,
                heights[x][z] * roughness,
                (z as f64 - 4.0) * cell,
            )
    };
    let squares = (0..64).map(|it| (it / 8, it % 8));
    let triangles = squares.flat_map(|(x, z)| {
        [[at(x, z), at(x, z + 1), at(x + 1, z)], [at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)]]
    });
    let mut world = world_of(&Vec::from_iter(triangles));
    let pose = Pose::at(origin + vector(random).with_y(0.0))
        .rotated(vector(random) * DVec3::new(5.0, 180.0, 0.0));
    world.0.push((
        Shape::cuboid([1.0, random.random_range(0.01..1.5), 1.0]).unwrap(),
        Body::new(pose),
    ));
    world
}

/// Plays a check for many balls that rest on such ground, with a cache that has a patch there.
fn on_ground(mut check: impl FnMut(&mut Pcg64, &Solids, &mut Cache, DVec3, Hit)) {
    for seed in 0..150 {
        let (random, origin) =
            (&mut Pcg64::seed_from_u64(seed), DVec3::splat([0.0, 3e4][seed as usize % 2]));
        let (world, mut cache) = (ground(random, origin), Cache::new());
        for _ in 0..60 {
            let (from, motion) = (origin + vector(random).with_y(2.0), DVec3::NEG_Y * 3.0);
            let hit = Cache::new().space(&world, 1).sweep(ball(from, RADIUS), motion).unwrap();
            let center = from + motion * hit.fraction;
            let near = Aabb::new(center, center + DVec3::Y).grown(0.5);
            cache.footing(&world, 1, near, DVec3::ZERO, DVec3::Y);
            check(random, &world, &mut cache, center, hit);
        }
    }
}

fn patched<'a>(cache: &'a mut Cache, world: &'a Solids) -> super::Space<'a> {
    super::Space::new(world, &mut cache.near, DVec3::Y, Filter::TwoWay)
}

/// `Debug` prints every bit of a number, and the sign of a zero.
fn assert_same(short: Option<Hit>, full: Option<Hit>) {
    assert_eq!(format!("{short:?}"), format!("{full:?}"));
}

#[test]
fn a_ball_meets_the_same_whether_its_face_is_guessed_or_not() {
    let mut faces = 0;
    on_ground(|random, world, cache, center, _| {
        let ball =
            ball(center + vector(random) * 0.15, [0.0, 0.05, RADIUS][random.random_range(0..3)]);
        let (motion, graze) =
            ((vector(random) - DVec3::Y) * 0.3, [0.0, GRAZE][random.random_range(0..2)]);
        let full = Cache::new().space(world, 1).cast(ball, motion, graze, Filter::TwoWay);
        assert_same(patched(cache, world).cast(ball, motion, graze, Filter::TwoWay), full);
        faces += usize::from(full.is_some_and(|hit| !hit.on_edge));
    });
    assert!(faces > 3000, "{faces}");
}

#[test]
fn a_stride_meets_nothing_that_is_behind_its_surface() {
    let (mut spared, mut met) = (0, 0);
    on_ground(|random, world, cache, start, hit| {
        let body = Capsule { start, axis: DVec3::Y * 0.8, radius: RADIUS };
        let motion = flatten(vector(random), hit.normal) * 0.1;
        let full = Cache::new().space(world, 1).cast(body.into(), motion, GRAZE, Filter::TwoWay);
        let [stride, unscreened] = [hit.normal, DVec3::ZERO].map(|normal| {
            widest!(cache.near.level, simd => cache.near.try_stride::<_, true>(simd, &body, motion, normal))
        });
        spared += usize::from(matches!((&stride, unscreened), (Stride::Free, Stride::Close(_))));
        met += usize::from(full.is_some());
        match stride {
            Stride::Free => assert_same(None, full),
            Stride::Close(near) => {
                assert_same(patched(cache, world).finish_stride(body, motion, GRAZE, near), full)
            }
        }
    });
    assert!(spared > 500 && met > 300, "{spared} and {met}");
}

#[test]
fn a_drop_onto_one_face_is_that_of_the_full_search() {
    let mut quick = 0;
    on_ground(|random, world, cache, center, _| {
        let lift =
            [0.0, 4e-7, 6e-7, random.random_range(-0.002..AT_HAND)][random.random_range(0..4)];
        let bottom =
            Bottom { center: center + DVec3::Y * lift, radius: RADIUS, up: DVec3::Y, floor: FLOOR };
        let full = Cache::new().space(world, 1).drop_to_ground(&bottom);
        if let Some(hit) = widest!(cache.near.level, simd => cache.near.drop_on_face(simd, &bottom))
        {
            assert_same(Some(hit), full);
            quick += 1;
        }
        assert_same(patched(cache, world).drop_to_ground(&bottom), full);
    });
    assert!(quick > 3000, "{quick}");
}

#[test]
fn a_ball_on_a_floor_does_not_rest_on_the_skirting_that_it_is_pressed_into() {
    let floor = [DVec3::new(-9.0, 0.0, -9.0), DVec3::new(-9.0, 0.0, 9.0), DVec3::X * 9.0];
    let skirting = [DVec3::NEG_Z * 9.0, DVec3::Z * 9.0, DVec3::new(1.5, 2.0, 0.0)];
    let world = world_of(&[skirting, floor]);
    // Its normal is (-0.8, 0.6, 0), so the ball touches both when it is half its radius short.
    for (lift, pressed, rise) in [(0.0, 0.0, 1.0), (0.0, 5e-5, 1.0), (1e-3, 2e-3, 0.6)] {
        let center = DVec3::new(pressed - 0.5 * RADIUS, RADIUS + lift, 0.0);
        let bottom = Bottom { center, radius: RADIUS, up: DVec3::Y, floor: FLOOR };
        let hit = Cache::new().space(&world, 1).drop_to_ground(&bottom).unwrap();
        assert!((hit.normal.y - rise).abs() < 1e-9, "{hit:?}");
    }
}
