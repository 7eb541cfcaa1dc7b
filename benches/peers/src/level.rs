//! The levels, as plain boxes and triangles that every mover can take.

use std::f64::consts::TAU;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::{DQuat, DVec3};
use traceur::{Aabb, Body, Cache, Capsule, Pose, Role, Shape, SimpleWorld};
use traceur_level::Model;

use crate::game::Game;
use crate::movers::{HEIGHT, RADIUS};

const FLOOR_SIDE: f64 = 110.0;

/// The side of a square of terrain that has ten times the usual triangles, in metres.
pub const DENSE_CELL: f64 = 250.0 / 1581.0;

#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Scene {
    Flat,
    Boxes,
    Dungeon,
    NavTest,
    Terrain,
    Game,
    /// Only when it is asked for: a part of `terrain` at ten times the density
    Dense,
}

impl Scene {
    pub fn level(self, folder: Option<&Path>, seed: u64) -> Result<Level> {
        match self {
            Self::Flat => Ok(Level::of_blocks("flat", vec![Block::floor(FLOOR_SIDE)])),
            Self::Boxes => Ok(Level::of_blocks("boxes", clutter())),
            Self::Dungeon => Level::open("dungeon", folder),
            Self::NavTest => Level::open("nav_test", folder),
            Self::Terrain => Ok(Level::terrain(500, 0.5)),
            Self::Dense => Ok(Level { name: "dense", ..Level::terrain(500, DENSE_CELL) }),
            Self::Game => {
                let level = Level { name: "game", ..Level::open("dungeon", folder)? };
                Ok(Level { game: Game::on(&level, seed)?, ..level })
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    pub center: DVec3,
    pub size: DVec3,
    /// About +Y, in radians.
    pub yaw: f64,
}

impl Block {
    /// A square whose top is at 0.
    pub fn floor(side: f64) -> Self {
        Self { center: DVec3::Y * -0.5, size: DVec3::new(side, 1.0, side), yaw: 0.0 }
    }

    /// Steps that rise along the X axis of `yaw`, from `foot`.
    pub fn flight(foot: DVec3, yaw: f64, step: DVec3, steps: u32) -> impl Iterator<Item = Self> {
        (0..steps).map(f64::from).map(move |below| {
            let size = step.with_y(step.y * (below + 1.0));
            let middle = DVec3::new(step.x * (below + 0.5), size.y * 0.5, 0.0);
            Self { center: foot + DQuat::from_rotation_y(yaw) * middle, size, yaw }
        })
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.center, rotation: DQuat::from_rotation_y(self.yaw) }
    }

    fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            let side = DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }));
            self.pose().to_world(side * self.size)
        })
    }
}

/// The floor, and 1,367 boxes on it: 100 flights of eight steps, 400 crates and 167 walls.
fn clutter() -> Vec<Block> {
    let mut random = Pcg64::seed_from_u64(1);
    let mut between = |from: f64, to: f64| random.random_range(from..to);
    let mut blocks = vec![Block::floor(FLOOR_SIDE)];
    for index in 0..667 {
        let foot = DVec3::new(between(-50.0, 50.0), 0.0, between(-50.0, 50.0));
        let yaw = between(0.0, TAU);
        let standing = |size: DVec3| Block { center: foot.with_y(size.y * 0.5), size, yaw };
        match index {
            ..100 => {
                let step = DVec3::new(between(0.28, 0.45), between(0.12, 0.22), between(1.5, 3.0));
                blocks.extend(Block::flight(foot, yaw, step, 8));
            }
            100..500 => blocks.push(standing(DVec3::splat(between(0.5, 1.5)))),
            _ => blocks.push(standing(DVec3::new(between(2.0, 6.0), 3.0, 0.3))),
        }
    }
    blocks
}

#[derive(Clone, Default)]
pub struct Level {
    pub name: &'static str,
    pub blocks: Vec<Block>,
    pub vertices: Vec<DVec3>,
    /// Anticlockwise seen from outside, since some peers see only that side.
    pub triangles: Vec<[u32; 3]>,
    pub game: Game,
}

impl Level {
    pub fn of_blocks(name: &'static str, blocks: Vec<Block>) -> Self {
        Self { name, blocks, ..Self::default() }
    }

    fn open(name: &'static str, folder: Option<&Path>) -> Result<Self> {
        let file = format!("recast_{name}.obj");
        let folder = folder.with_context(|| {
            format!("`{name}` needs --levels DIR, a folder with {file}; or choose other --scenes")
        })?;
        let mesh = Model::open(folder.join(file))?.mesh;
        let (vertices, triangles) = (mesh.vertices.clone(), mesh.triangles.clone());
        Ok(Self { name, vertices, triangles, ..Self::default() })
    }

    /// Rolling ground as a mesh of `cells` by `cells` squares.
    pub fn terrain(cells: u32, cell: f64) -> Self {
        let mut level = Self { name: "terrain", ..Self::default() };
        let place = |index: u32| (f64::from(index) - f64::from(cells) * 0.5) * cell;
        for (row, column) in (0..=cells).flat_map(|row| (0..=cells).map(move |at| (row, at))) {
            let (x, z) = (place(column), place(row));
            let hills = 2.0 * (0.11 * x).sin() * (0.09 * z).cos();
            let bumps = 0.25 * (0.7 * x + 1.0).sin() * (0.6 * z).sin();
            level.vertices.push(DVec3::new(x, hills + bumps, z));
            if row < cells && column < cells {
                let [a, c] = [row, row + 1].map(|row| row * (cells + 1) + column);
                level.triangles.extend([[a, c, a + 1], [a + 1, c, c + 1]]);
            }
        }
        level
    }

    /// The same level with its boxes as one mesh.
    pub fn meshed(mut self) -> Self {
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        for block in self.blocks.drain(..) {
            let first = self.vertices.len() as u32;
            self.vertices.extend(block.corners());
            for [a, b, c, d] in FACES.map(|face| face.map(|corner| first + corner)) {
                self.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        self
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.blocks.iter().flat_map(Block::corners).chain(self.vertices.clone()))
    }

    pub fn world(&self) -> Result<SimpleWorld> {
        let mut world = SimpleWorld::new();
        for block in &self.blocks {
            world.add(Shape::cuboid(block.size)?, Body::new(block.pose()))?;
        }
        if !self.triangles.is_empty() {
            let mesh = Shape::mesh(self.vertices.iter().copied(), self.triangles.iter().copied())?;
            world.add(mesh, Body::default())?;
        }
        for (blocks, role) in [(&self.game.sensors, Role::Sensor), (&self.game.water, Role::Water)]
        {
            for block in blocks {
                let mut body = Body::new(block.pose());
                body.role = role;
                world.add(Shape::cuboid(block.size)?, body)?;
            }
        }
        Ok(world)
    }

    /// Seeded places for feet, spread evenly over walkable ground that has room to stand.
    pub fn places(&self, count: usize, seed: u64) -> Result<Vec<DVec3>> {
        /// Wider than any mover's own gap, in metres.
        const CLEARANCE: f64 = 0.03;
        /// The least upward part of the ground's normal: about 41°.
        const WALKABLE: f64 = 0.75;
        let surface = self.clone().meshed();
        let corners = |triangle: &[u32; 3]| triangle.map(|index| surface.vertices[index as usize]);
        let ground = WeightedIndex::new(surface.triangles.iter().map(corners).map(|[a, b, c]| {
            let area = (b - a).cross(c - a);
            if area.y > WALKABLE * area.length() { area.y } else { 0.0 }
        }))?;
        let (world, mut cache) = (self.world()?, Cache::new());
        let (mut space, mut random) = (cache.space(&world, u32::MAX), Pcg64::seed_from_u64(seed));
        let tries = (0..1000 * count).filter_map(|_| {
            let [a, b, c] = corners(&surface.triangles[random.sample(&ground)]);
            let [along, across] = random.random::<[f64; 2]>();
            let from = a.lerp(b.lerp(c, across), along.sqrt()) + DVec3::Y * (2.0 * RADIUS);
            let (radius, drop) = (RADIUS + CLEARANCE, DVec3::Y * -RADIUS);
            let hit = space.sweep(Capsule::sphere(from, radius), drop)?;
            let feet = from + drop * hit.fraction - DVec3::Y * RADIUS;
            let body = Capsule::standing(feet, DVec3::Y, RADIUS, HEIGHT);
            let body = Capsule { radius: radius - 0.001, ..body };
            (hit.normal.y > WALKABLE && space.overlap(body).is_none()).then_some(feet)
        });
        let places: Vec<_> = tries.take(count).collect();
        ensure!(places.len() == count, "`{}` has too little walkable ground", self.name);
        Ok(places)
    }
}
