//! Colliders with no thickness.

use traceur::glam::{DVec3, dvec3};
use traceur::{Body, Cache, Capsule, Character, Controller, Error, Input, Shape, SimpleWorld};

use crate::samples::{Dice, seeds};

/// The thickening, and the rounding of an `f32` at 100 m, in metres.
const WITHIN: f64 = 5e-5;

fn world_of(shape: Result<Shape, Error>) -> SimpleWorld {
    let mut world = SimpleWorld::new();
    world.add(shape.unwrap(), Body::default()).unwrap();
    world
}

#[test]
fn a_polygon_a_line_or_a_point_is_solid_in_any_plane_and_no_larger() {
    for seed in 0..seeds(3000) {
        let mut dice = Dice::new(seed, false);
        let thin = [0.0, 1e-12, 1e-7, 9e-7, 2e-6, 9e-6, 2e-5][dice.below(7)];
        let wide = [0.01, 1.0, 50.0][dice.below(3)];
        let size = [dvec3(wide, thin, wide), dvec3(wide, thin, thin), DVec3::splat(thin)];
        let (size, as_f32) = (size[seed as usize % 3], dice.below(2) == 0);
        let pose = dice.pose(DVec3::ZERO, 20.0);
        let points: Vec<DVec3> = (0..1 + dice.below(30))
            .map(|_| pose.to_world(dice.vector(1.0) * size))
            .map(|point| if as_f32 { point.as_vec3().as_dvec3() } else { point })
            .collect();
        let (world, mut cache) = (world_of(Shape::thickened_hull(points.clone())), Cache::new());
        let mut space = cache.space(&world, 1);
        for _ in 0..8 {
            let way = dice.vector(1.0).normalize();
            let tip = points.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap();
            let ball = Capsule::sphere(tip + way * 1.5, 0.5);
            let gap = space.sweep(ball, way * -2.0).map(|hit| 2.0 * hit.fraction);
            assert!(gap.is_some_and(|gap| (gap - 1.0).abs() < WITHIN), "seed {seed}: {gap:?}");
            assert_eq!(space.overlap(ball), None, "seed {seed}");

            let middle = points.iter().sum::<DVec3>() / points.len() as f64;
            let ball = Capsule::sphere(middle.lerp(*tip, dice.between(0.0, 1.0)), WITHIN);
            assert!(space.overlap(ball).is_some(), "seed {seed}: a hole");
        }
    }
}

fn ellipsoid(radii: DVec3) -> impl Fn([f64; 3]) -> [f64; 3] {
    move |way| ((DVec3::from(way) * radii).normalize_or(DVec3::Y) * radii).to_array()
}

#[test]
fn a_character_lands_and_walks_on_each_flat_shape() {
    let square = [[-6.0, 0.0, -6.0], [6.0, 0.0, -6.0], [6.0, 0.0, 6.0], [-6.0, 0.0, 6.0]];
    let floors = [
        Shape::thickened_cuboid([12.0, 0.0, 12.0]),
        Shape::thickened_cylinder(6.0, 0.0),
        Shape::thickened_hull(square),
        Shape::thickened_convex(ellipsoid(dvec3(6.0, 0.0, 6.0))),
        Shape::thickened_convex(ellipsoid(dvec3(6.0, 1e-4, 6.0))),
    ];
    for (number, world) in floors.into_iter().map(world_of).enumerate() {
        let mut hero = Character::new(&Controller::default(), [4.0, 20.0, 4.0]);
        for tick in 0..270 {
            hero.input =
                if tick < 150 { Input::default() } else { Input::toward([-1.0, 0.0, -1.0]) };
            hero.tick(&world, 1.0 / 60.0).unwrap();
        }
        let feet = hero.state.position();
        assert!(hero.state.is_grounded() && feet.y < 0.006 && feet.x < 0.0, "{number}: {feet}");
    }
}

#[test]
fn a_thin_lens_keeps_its_rim() {
    for thickness in [0.0, 1e-7, 2e-5, 1e-3, 0.02] {
        let world = world_of(Shape::thickened_convex(ellipsoid(dvec3(2.0, thickness, 2.0))));
        for mut dice in (0..100).map(|seed| Dice::new(seed, false)) {
            let rim = dice.vector(1.0).with_y(0.0).normalize() * 2.0;
            let found = Cache::new().space(&world, 1).overlap(Capsule::sphere(rim, 1.1e-3));
            assert!(found.is_some(), "{thickness} thick, at {rim}");
        }
    }
}

#[test]
fn only_a_size_that_is_too_small_is_changed() {
    let size = |shape: Result<Shape, Error>| shape.map(|it| it.bounds().max - it.bounds().min);
    let least = Shape::THINNEST;
    assert_eq!(size(Shape::thickened_cuboid([2.0, 1e-7, 0.0])), Ok(dvec3(2.0, least, least)));
    assert_eq!(size(Shape::thickened_capsule(0.5, 3.0)), Ok(dvec3(1.0, 3.0, 1.0)));
    assert_eq!(size(Shape::thickened_capsule(0.0, 0.0)), Ok(DVec3::splat(2.0 * least)));
    assert_eq!(
        size(Shape::thickened_hull([DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z])),
        Ok(DVec3::ONE)
    );
    for bad in [-1e-9, f64::NAN, f64::INFINITY] {
        assert!(Shape::thickened_cuboid([1.0, bad, 1.0]).is_err());
        assert!(Shape::thickened_capsule(bad, 1.0).is_err());
        assert!(Shape::thickened_cylinder(1.0, bad).is_err());
    }
    assert!(Shape::thickened_hull([DVec3::ZERO, DVec3::NAN]).is_err());
    assert!(Shape::thickened_hull([DVec3::ZERO; 0]).is_err());
}
