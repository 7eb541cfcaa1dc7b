//! Hulls of awkward sets of points.

use rand::seq::SliceRandom;
use traceur::glam::DVec3;
use traceur::{Body, Cache, Capsule, Error, Pose, Shape, ShapeKind, SimpleWorld};

use crate::samples::{Dice, seeds};

/// The hull must reach as far as the points do in every direction, and hold their middle.
fn check_hull(points: &[DVec3], dice: &mut Dice, case: &str) {
    let (mut world, mut cache) = (SimpleWorld::new(), Cache::new());
    let hull =
        Shape::hull(points.iter().copied()).unwrap_or_else(|error| panic!("{case}: {error}"));
    world.add(hull, Body::default()).unwrap();
    let mut space = cache.space(&world, 1);
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    let size = points.iter().map(|point| point.distance(middle)).fold(0.0, f64::max);
    for _ in 0..24 {
        let way = dice.vector(1.0).normalize();
        let furthest = points.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap();
        let ball = Capsule::sphere(furthest + way * 1.5, 0.5);
        let hit = space.sweep(ball, way * -2.0);
        assert!(hit.is_some_and(|hit| (hit.fraction - 0.5).abs() < 1e-5), "{case}: {hit:?}");
        assert_eq!(space.overlap(ball), None, "{case}");

        let inside = middle.lerp(points[dice.below(points.len())], dice.between(0.0, 0.9));
        assert!(space.overlap(Capsule::sphere(inside, 0.0)).is_some(), "{case}: a hollow");
        let from = inside + way * (3.0 * size);
        let hit = space.ray(from, inside - from).unwrap_or_else(|| panic!("{case}: a hole"));
        let outside = Capsule::sphere(hit.point + hit.normal * 2e-4, 1e-4);
        assert_eq!(space.overlap(outside), None, "{case}");
        let beyond = points.iter().map(|&at| hit.normal.dot(at - hit.point)).fold(0.0, f64::max);
        assert!(beyond < 1e-5 * size, "{case}: a dent of {beyond}");
    }
}

fn lattice(count: i32) -> Vec<DVec3> {
    let place = |at: i32| f64::from(at % count) / f64::from(count - 1) - 0.5;
    let point = |at| DVec3::new(place(at), place(at / count), place(at / count / count));
    (0..count * count * count).map(point).collect()
}

fn ring(sides: u32, y: f64) -> impl Iterator<Item = DVec3> {
    let turned = move |side| Pose::IDENTITY.rotated([0.0, 360.0 * side / f64::from(sides), 0.0]);
    (0..sides).map(move |side| turned(f64::from(side)).to_world(DVec3::new(1.0, y, 0.0)))
}

#[test]
fn coplanar_repeated_and_thin_sets_give_whole_hulls() {
    for seed in 0..seeds(4000) {
        let mut dice = Dice::new(seed, false);
        let mut points = match seed % 7 {
            0 => lattice(2).repeat(3),
            1 => lattice(4),
            2 => ring(24, 0.0).chain(ring(24, 1.0)).collect(),
            3 => ring(64, 0.0).chain([DVec3::Y, DVec3::ZERO]).collect(),
            4 => {
                let noise = [1e-15, 1e-12, 1e-9, 1e-7, 1e-6][dice.below(5)];
                lattice(3).repeat(2).into_iter().map(|at| at + dice.vector(noise)).collect()
            }
            5 => lattice(2).repeat(4).into_iter().map(|at| at + dice.vector(1e-13)).collect(),
            _ => (0..200).map(|_| dice.vector(1.0).normalize()).collect(),
        };
        let scale = [[1.0; 3], [50.0, 1e-3, 50.0], [100.0, 0.01, 0.01], [0.01; 3]][dice.below(4)];
        let (reach, as_f32) = ([0.0, 5000.0][dice.below(2)], dice.below(3) == 0);
        let pose = dice.pose(DVec3::X * reach, 1.0);
        for point in &mut points {
            *point = pose.to_world(*point * DVec3::from(scale));
            *point = if as_f32 { point.as_vec3().as_dvec3() } else { *point };
        }
        points.shuffle(&mut dice.random);
        check_hull(&points, &mut dice, &format!("seed {seed}, set {}, {scale:?}", seed % 7));
    }
}

/// Every bit of the corners and triangles, and of the ways out, which come from the planes.
fn bits_of(points: &[DVec3]) -> String {
    let hull = Shape::hull(points.iter().copied()).unwrap();
    let ShapeKind::Hull { vertices, triangles, .. } = hull.kind() else { panic!("not a hull") };
    let (mut world, mut cache) = (SimpleWorld::new(), Cache::new());
    world.add(hull.clone(), Body::default()).unwrap();
    let middle = vertices.iter().sum::<DVec3>() / vertices.len() as f64;
    let mut space = cache.space(&world, 1);
    let way_out = |&corner| space.overlap(Capsule::sphere(middle.lerp(corner, 0.5), 0.0));
    format!("{vertices:?} {triangles:?} {:?}", vertices.iter().map(way_out).collect::<Vec<_>>())
}

/// Points inside turn the eigenvector that parry starts from, as another platform's `cos` does.
#[test]
fn a_hull_is_the_same_wherever_parry_starts() {
    for seed in 0..seeds(200) {
        let mut dice = Dice::new(seed, false);
        let mut points: Vec<_> = (0..4 + seed % 40).map(|_| dice.vector(1.0).normalize()).collect();
        let (wanted, middle) =
            (bits_of(&points), points.iter().sum::<DVec3>() / points.len() as f64);
        let toward = points[dice.below(points.len())];
        points.extend((0..100).map(|_| middle.lerp(toward, dice.between(0.5, 0.9))));
        assert!(bits_of(&points) == wanted, "seed {seed}");
    }
}

#[test]
fn flat_faces_are_split_the_same_way_in_whatever_order_the_points_come() {
    for mut points in [lattice(2), lattice(4), ring(24, 0.0).chain(ring(24, 1.0)).collect()] {
        let wanted = bits_of(&points);
        for seed in 0..seeds(20) {
            points.shuffle(&mut Dice::new(seed, false).random);
            assert!(bits_of(&points) == wanted, "seed {seed}");
        }
    }
}

#[test]
fn points_with_no_volume_are_refused() {
    let tilted = Pose::IDENTITY.rotated([10.0, 20.0, 30.0]);
    let sets: [Vec<DVec3>; 5] = [
        vec![],
        vec![DVec3::ONE; 9],
        DVec3::AXES.to_vec(),
        (0..9).map(|at| DVec3::ONE * f64::from(at)).collect(),
        ring(12, 0.0).map(|point| tilted.to_world(point)).collect(),
    ];
    for points in sets {
        assert_eq!(Shape::hull(points).unwrap_err(), Error::FlatHull);
    }
}
