//! Each short cut in the patch gives what the full search does, to the bit.

use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur_names::BodyId;

use super::graze_tests::{Solids, world_of};
use super::oracle::point_to_segment;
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

#[test]
fn a_corridor_has_all_that_the_full_search_meets() {
    let mut held = 0;
    for seed in 0..40 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let (cell, roughness) =
            (random.random_range(0.11..0.16), [0.0, 0.005, 0.03][seed as usize % 3]);
        let heights: [[f64; 21]; 21] =
            std::array::from_fn(|_| std::array::from_fn(|_| random.random::<f64>() * roughness));
        let at = |x: usize, z: usize| {
            DVec3::new((x as f64 - 10.0) * cell, heights[x][z], (z as f64 - 10.0) * cell)
        };
        let squares = (0..400).map(|it| (it / 20, it % 20));
        let triangles = squares.flat_map(|(x, z)| {
            [[at(x, z), at(x, z + 1), at(x + 1, z)], [at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)]]
        });
        let (world, mut cache) = (world_of(&Vec::from_iter(triangles)), Cache::new());
        let hit =
            Cache::new().space(&world, 1).sweep(ball(DVec3::Y, RADIUS), DVec3::NEG_Y).unwrap();
        let (start, stride) = (DVec3::Y * (1.0 - hit.fraction), vector(random).with_y(0.0) * 0.05);
        let body = Capsule { start, axis: DVec3::Y * 0.8, radius: RADIUS };
        cache.footing(&world, 1, body.bounds().grown(0.3), DVec3::ZERO, DVec3::Y);
        widest!(cache.near.level, simd => cache.near.try_stride::<_, false>(simd, &body, stride, DVec3::Y));
        for _ in 0..200 {
            let start = start + stride * random.random_range(-0.5..9.0) + vector(random) * 0.012;
            let capsule =
                Capsule { start, axis: body.axis * f64::from(random.random_range(0..2)), ..body };
            let motion =
                stride * random.random::<f64>() - DVec3::Y * random.random_range(0.0..AT_HAND);
            let full =
                Cache::new().space(&world, 1).cast(capsule.into(), motion, GRAZE, Filter::TwoWay);
            held +=
                usize::from(full.is_some() && cache.near.patch.corridor_holds(&capsule, motion));
            assert_same(
                patched(&mut cache, &world).cast(capsule.into(), motion, GRAZE, Filter::TwoWay),
                full,
            );
        }
    }
    assert!(held > 1000, "{held}");
}

/// Where a closed form says that a box or another character is missed, the way must come no nearer to it than it may.
#[test]
fn what_is_passed_in_closed_form_is_not_sunk_into() {
    let random = &mut Pcg64::seed_from_u64(1);
    let (half, other) =
        (DVec3::new(0.5, 0.3, 0.4), Capsule { start: DVec3::ZERO, axis: DVec3::Y, radius: 0.3 });
    let cuboid = Solids(vec![(Shape::cuboid(2.0 * half).unwrap(), Body::default())]);
    let to_box = |at: DVec3| (at.abs() - half).max(DVec3::ZERO).length();
    let to_other = |at: DVec3| point_to_segment(at, [other.start, other.axis]) - other.radius;
    let (nothing, mut passed) = (Solids(Vec::new()), [0; 2]);
    for case in 0..4000 {
        let (is_box, axis) = (case % 2 == 0, DVec3::Y * [0.0, 0.8][case / 2 % 2]);
        let sweep = |start: DVec3, motion: DVec3| {
            let (capsule, mut cache) = (Capsule { start, axis, radius: RADIUS }, Cache::new());
            let mut space = if is_box {
                cache.space(&cuboid, 1)
            } else {
                cache.space(&nothing, 1).among([(BodyId(1), other)])
            };
            space.sweep(capsule, motion)
        };
        let from = vector(random).normalize() * 3.0;
        let touch = sweep(from, -from).unwrap();
        let start = from * (1.0 - touch.fraction);
        let motion =
            [flatten(vector(random), touch.normal), vector(random), DVec3::Y * vector(random).y]
                [case / 4 % 3]
                * 0.2;
        let hit = sweep(start, motion);
        passed[case % 2] += usize::from(hit.is_none());
        let travel = motion * hit.map_or(1.0, |hit| hit.fraction);
        for at in (0..=20).flat_map(|on| {
            (0..=8)
                .map(move |up| start + travel * f64::from(on) / 20.0 + axis * f64::from(up) / 8.0)
        }) {
            let gap = if is_box { to_box(at) } else { to_other(at) } - RADIUS;
            assert!(gap > -1e-6, "case {case}: {gap}");
        }
    }
    assert!(passed.iter().all(|count| (1000..1700).contains(count)), "{passed:?}");
}
