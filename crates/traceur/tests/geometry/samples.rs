//! Seeded shapes, worlds and queries.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Body, Capsule, Pose, Shape, ShapeKind, SimpleWorld};

use crate::oracle::Triangle;

/// About the Earth's radius from the origin.
pub(crate) const FAR: DVec3 = DVec3::new(4e6, -3e6, 3.3e6);

/// In `grid` mode every number is a multiple of a quarter and every turn a right angle, so that
/// edges are parallel and corners coincide.
pub(crate) struct Dice {
    pub random: Pcg64,
    pub grid: bool,
}

impl Dice {
    pub(crate) fn new(seed: u64, grid: bool) -> Self {
        Self { random: Pcg64::seed_from_u64(seed), grid }
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    pub(crate) fn between(&mut self, from: f64, to: f64) -> f64 {
        let value = self.random.random_range(from..to);
        if self.grid { (value * 4.0).ceil() / 4.0 } else { value }
    }

    pub(crate) fn vector(&mut self, reach: f64) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.between(-reach, reach)))
    }

    /// On the grid, it mostly lies along one or two axes.
    pub(crate) fn direction(&mut self, reach: f64) -> DVec3 {
        let keep = [(); 3].map(|()| if self.grid && self.below(2) == 0 { 0.0 } else { 1.0 });
        self.vector(reach) * DVec3::from(keep)
    }

    pub(crate) fn pose(&mut self, around: DVec3, reach: f64) -> Pose {
        let pose = Pose::at(around + self.vector(reach));
        match (self.below(2), self.grid) {
            (0, _) => pose,
            (_, true) => pose.rotated(self.vector(1.0) * 360.0),
            (_, false) => pose.rotated(self.vector(180.0)),
        }
    }

    /// A box, sphere, capsule, hull, mesh, heightfield or awkward mesh, for a `kind` of 0 to 6.
    pub(crate) fn shape(&mut self, kind: usize) -> Shape {
        let size = DVec3::from([(); 3].map(|()| self.between(0.05, 2.5)));
        match kind {
            0 => Shape::cuboid(size),
            1 => Shape::sphere(size.x),
            2 => Shape::capsule(size.x * 0.5, size.x + size.y),
            3 => {
                let corners = DVec3::AXES.into_iter().chain([DVec3::ZERO]);
                Shape::hull(corners.chain((0..self.below(20)).map(|_| self.vector(1.2))))
            }
            4 => {
                let count = 1 + self.below(30);
                soup((0..count).map(|_| self.triangle(1.5, 1.0)).collect())
            }
            5 => Shape::heightfield(4, [size.x, size.z], (0..20).map(|_| self.between(-0.4, 0.4))),
            _ => soup((0..4).map(|_| self.awkward_triangle()).collect()),
        }
        .unwrap()
    }

    pub(crate) fn triangle(&mut self, reach: f64, size: f64) -> Triangle {
        let middle = self.vector(reach);
        [(); 3].map(|()| middle + self.direction(size))
    }

    fn awkward_triangle(&mut self) -> Triangle {
        let ([a, b, c], turn) = (self.triangle(1.0, 1.5), self.below(3));
        let hair = self.vector(1.0) * [1e-3, 1e-5, 1e-7, 1e-8, 1e-9, 1e-12][self.below(6)];
        let mut corners = match self.below(8) {
            0 => [a, a, a],
            1 => [a, b, b],
            2 => [a, b, a.midpoint(b)],
            3 => [a, b, a.midpoint(b) + hair],
            4 => [a, b, b + hair],
            5 => [a, a + hair, a + hair.cross(c)],
            6 => [a, a + (b - a) * 1e4, a + (c - a) * 1e4],
            _ => [a, b, c].map(|corner| a + (corner - (a + b + c) / 3.0) * 1e4),
        };
        corners.rotate_left(turn);
        corners
    }

    /// A capsule, an upright one, a sphere or a point.
    pub(crate) fn capsule(&mut self, around: DVec3) -> Capsule {
        let (start, radius) = (around + self.vector(3.0), self.between(0.002, 0.7));
        match self.below(4) {
            0 => Capsule { start, axis: self.direction(1.5), radius },
            1 => Capsule { start, axis: DVec3::Y * self.between(0.1, 1.5), radius },
            2 => Capsule::sphere(start, radius),
            _ => Capsule::sphere(start, 0.0),
        }
    }

    pub(crate) fn motion(&mut self, from: DVec3, toward: DVec3) -> DVec3 {
        match self.below(8) {
            0 => self.direction(1.0) / 64.0,
            1 | 2 => self.direction(4.0),
            3 => (toward + self.vector(1.0) - from) * 16.0,
            _ => toward + self.vector(1.5) - from,
        }
    }

    /// Up to three bodies close to `around`.
    pub(crate) fn world(&mut self, kind: usize, around: DVec3) -> SimpleWorld {
        let mut world = SimpleWorld::new();
        for _ in 0..1 + self.below(3) {
            world.add(self.shape(kind), Body::new(self.pose(around, 1.0))).unwrap();
        }
        world
    }
}

pub(crate) fn soup(triangles: Vec<Triangle>) -> Result<Shape, traceur::Error> {
    let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    Shape::mesh(triangles.into_iter().flatten(), indices)
}

/// A shape's surface in the world: all that is within `.1` of the triangles.
pub(crate) fn surface(shape: &Shape, pose: &Pose) -> (Vec<Triangle>, f64) {
    let quad = |[a, b, c, d]: [DVec3; 4]| [[a, c, b], [b, c, d]];
    let (triangles, rounding): (Vec<Triangle>, f64) = match shape.kind() {
        ShapeKind::Sphere { radius, .. } => (vec![[DVec3::ZERO; 3]], radius),
        ShapeKind::Capsule { radius, height, .. } => {
            let end = DVec3::Y * (height / 2.0 - radius);
            (vec![[end, -end, -end]], radius)
        }
        ShapeKind::Cuboid { size, .. } => {
            let faces = (0..6).flat_map(|face| {
                let [out, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(face + turn) % 3] * size / 2.0);
                let (out, v) = if face < 3 { (out, v) } else { (-out, -v) };
                quad([out - u - v, out - u + v, out + u - v, out + u + v])
            });
            (faces.collect(), 0.0)
        }
        ShapeKind::Hull { vertices, triangles, .. }
        | ShapeKind::Mesh { vertices, triangles, .. } => {
            (triangles.iter().map(|corners| corners.map(|at| vertices[at as usize])).collect(), 0.0)
        }
        ShapeKind::Heightfield { columns, cell, heights, .. } => {
            let centred = |at: usize, count: usize| at as f64 - (count - 1) as f64 / 2.0;
            let sample = |at: usize| {
                let z = centred(at / columns, heights.len() / columns) * cell[1];
                DVec3::new(centred(at % columns, columns) * cell[0], heights[at], z)
            };
            let cells = (0..heights.len() - columns).filter(|at| at % columns < columns - 1);
            let corners = |at| [at, at + 1, at + columns, at + columns + 1].map(sample);
            (cells.map(corners).flat_map(quad).collect(), 0.0)
        }
        other => panic!("{other:?} has no exact triangles"),
    };
    (triangles.into_iter().map(|corners| corners.map(|at| pose.to_world(at))).collect(), rounding)
}

/// How many seeds a test tries. `TRACEUR_EFFORT=100` tries a hundred times as many.
pub(crate) fn seeds(usual: u64) -> u64 {
    usual * std::env::var("TRACEUR_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}
