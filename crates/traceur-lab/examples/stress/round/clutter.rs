//! A floor strewn with every kind of shape, overlapping at any angle.

use std::sync::Arc;

use rand::Rng;
use traceur::Role;
use traceur::glam::{DVec3, dvec2, dvec3};
use traceur_level::{Geometry, Mesh, Motion, Primitive, Scene, Solid};

/// Half the side of the floor, in metres.
const REACH: f64 = 12.0;

fn vector(most: f64, random: &mut impl Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| random.random_range(-most..most)))
}

pub(crate) fn level(random: &mut impl Rng) -> Scene {
    let mut scene = Scene::default();
    let floor = Primitive::Box { size: dvec3(3.0 * REACH, 1.0, 3.0 * REACH) };
    scene.solids.push(Solid::new(floor, DVec3::Y * -0.5));
    let has_movers = random.random_bool(0.3);
    for _ in 0..random.random_range(10..90) {
        let center = vector(REACH, random).with_y(random.random_range(-0.5..2.5));
        let mut solid = Solid::new(geometry(random), center);
        solid.rotation = match random.random_range(0..4) {
            0 => DVec3::ZERO,
            1 => DVec3::Y * random.random_range(0.0..360.0),
            2 => vector(10.0, random),
            _ => vector(180.0, random),
        };
        match (random.random_range(0..30), &solid.geometry) {
            (0, _) => solid.friction = Some(0.05),
            (1, _) => solid.conveyor = vector(3.0, random),
            (2, _) => solid.grips = true,
            (3..6, Geometry::Primitive(Primitive::Box { .. })) => solid.role = Role::Water,
            (6..9, Geometry::Primitive(Primitive::Box { .. })) => solid.role = Role::Ladder,
            (9..13, _) if has_movers => {
                let (velocity, spin) = (vector(2.0, random), vector(40.0, random));
                solid.motion = Some(Motion::new(velocity, spin).reversing_every(2.0));
            }
            (13, _) => solid.one_way = true,
            _ => {}
        }
        scene.solids.push(solid);
    }
    for _ in 0..random.random_range(0..4) {
        let anchor = vector(REACH, random).with_y(6.0);
        scene.ropes.push(traceur_level::Rope::new(anchor, 4.5));
    }
    scene
}

fn geometry(random: &mut impl Rng) -> Geometry {
    let size = vector(2.0, random).powf(2.0) + 0.02;
    let radius = random.random_range(0.05..1.5);
    let kind = random.random_range(0..12);
    let mut points = |count: usize| (0..count).map(|_| vector(2.0, random)).collect::<Vec<_>>();
    Geometry::Primitive(match kind {
        0 => Primitive::Sphere { radius },
        1 => Primitive::Capsule { radius, height: 2.0 * radius + size.y },
        2 => Primitive::Cylinder { radius, height: size.y },
        3 => Primitive::Hull { points: points(8) },
        4 => {
            let mesh = Mesh::new(points(4), vec![[0, 1, 2], [2, 1, 3]]);
            Primitive::Mesh(Arc::new(mesh))
        }
        5 => {
            let heights = points(36).iter().map(|point| 0.2 * point.y).collect();
            Primitive::Heightfield { size: dvec2(6.0, 6.0), columns: 6, heights }
        }
        6 => return Geometry::Ramp { size: size + 0.5 },
        7 => return Geometry::Stairs { size: size + 0.5, steps: 6 },
        _ => Primitive::Box { size },
    })
}
