//! The same queries put to parry, whose iterative answers are good to a fraction of a millimetre.

use parry3d_f64::math::{Pose as ParryPose, Rotation, Vector};
use parry3d_f64::query::{self, Ray, ShapeCastOptions};
use parry3d_f64::shape::SharedShape;
use traceur::glam::DVec3;
use traceur::{Body, Cache, Capsule, Pose, Shape, ShapeKind, SimpleWorld};

use crate::samples::{Dice, FAR, seeds, surface};

/// In metres. It covers the millimetre by which a cylinder's prism stands out.
pub(crate) const TOLERANCE: f64 = 1.5e-3;

pub(crate) fn vector(from: DVec3) -> Vector {
    from.to_array().into()
}

/// The shape as convex pieces in its own space.
fn pieces(shape: &Shape) -> Vec<SharedShape> {
    vec![match shape.kind() {
        ShapeKind::Cuboid { size, .. } => {
            SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
        }
        ShapeKind::Sphere { radius, .. } => SharedShape::ball(radius),
        ShapeKind::Capsule { radius, height, .. } => {
            SharedShape::capsule_y(height / 2.0 - radius, radius)
        }
        ShapeKind::Cylinder { radius, height, .. } => SharedShape::cylinder(height / 2.0, radius),
        ShapeKind::Hull { vertices, .. } => {
            SharedShape::convex_hull(&vertices.iter().copied().map(vector).collect::<Vec<_>>())
                .unwrap()
        }
        _ => {
            let triangles = surface(shape, &Pose::IDENTITY).0.into_iter().map(|at| at.map(vector));
            return triangles.map(|[a, b, c]| SharedShape::triangle(a, b, c)).collect();
        }
    }]
}

/// A pose for parry, about the origin `around`.
pub(crate) fn pose_about(pose: &Pose, around: DVec3) -> ParryPose {
    ParryPose::from_parts(
        vector(pose.position - around),
        Rotation::from_array(pose.rotation.to_array()),
    )
}

/// A world of one shape, and the same for parry about the origin `around`.
pub(crate) struct Obstacle {
    pub world: SimpleWorld,
    /// One of seven.
    pub kind: usize,
    pub around: DVec3,
    pub pieces: Vec<SharedShape>,
    pub placed: ParryPose,
}

impl Obstacle {
    pub(crate) fn new(dice: &mut Dice, seed: u64) -> Self {
        let kind = seed as usize % 7;
        let shape = match kind {
            6 => Shape::cylinder(dice.between(0.1, 2.0), dice.between(0.1, 3.0)).unwrap(),
            _ => dice.shape(kind),
        };
        let around = if seed.is_multiple_of(2) { DVec3::ZERO } else { FAR };
        let (pose, pieces, mut world) =
            (dice.pose(around, 1.0), pieces(&shape), SimpleWorld::new());
        world.add(shape, Body::new(pose)).unwrap();
        Self { world, kind, around, pieces, placed: pose_about(&pose, around) }
    }
}

#[test]
fn every_kind_of_shape_agrees_with_parry() {
    let mut hits = [0; 7];
    for seed in 0..seeds(280) {
        let (mut dice, mut cache) = (Dice::new(seed, false), Cache::new());
        let Obstacle { world, kind, around, pieces, placed } = Obstacle::new(&mut dice, seed);
        for _ in 0..20 {
            let capsule = dice.capsule(around);
            let (motion, start) = (dice.motion(capsule.start, around), capsule.start - around);
            let theirs =
                |radius| SharedShape::capsule(vector(start), vector(start + capsule.axis), radius);
            let gap = |by: DVec3| {
                let (at, body) = (ParryPose::from_translation(vector(by)), theirs(capsule.radius));
                let gaps =
                    pieces.iter().map(|piece| query::distance(&at, &*body, &placed, &**piece));
                gaps.map(|gap| gap.unwrap().distance).fold(f64::INFINITY, f64::min)
            };
            let case = format!("seed {seed}: {capsule:?} by {motion}");
            let mut space = cache.space(&world, 1);
            if gap(DVec3::ZERO) <= TOLERANCE {
                let grown = Capsule { radius: capsule.radius + 2.0 * TOLERANCE, ..capsule };
                assert!(space.overlap(grown).is_some(), "{case}");
                continue;
            }
            assert_eq!(space.overlap(capsule), None, "{case}");
            let hit = space.sweep(capsule, motion);
            if let Some(hit) = hit {
                hits[kind] += 1;
                assert!(gap(motion * hit.fraction) <= TOLERANCE, "{case}: {hit:?}");
            }
            // A slightly thinner capsule meets nothing on the way.
            let free = hit.map_or(1.0, |hit| hit.fraction) - TOLERANCE / motion.length();
            let body = theirs((capsule.radius - TOLERANCE).max(0.0));
            for piece in pieces.iter().filter(|_| free > 0.0) {
                let time = if capsule.radius == 0.0 {
                    piece.cast_ray(&placed, &Ray::new(vector(start), vector(motion)), free, true)
                } else {
                    let (at, by) = (ParryPose::IDENTITY, vector(motion));
                    let options = ShapeCastOptions::with_max_time_of_impact(free);
                    query::cast_shapes(&at, by, &*body, &placed, Vector::ZERO, &**piece, options)
                        .unwrap()
                        .map(|hit| hit.time_of_impact)
                };
                assert_eq!(time, None, "{case}: {hit:?}");
            }
        }
    }
    assert!(hits.iter().all(|&hits| hits > 30), "too few sweeps met anything: {hits:?}");
}
