//! What a scene asks for in memory and in time, counted before either is spent.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{DVec3, I64Vec3};

use crate::error::{Result, bail};
use crate::limits::{
    BODY_TICKS, BODY_TRIANGLES, CHARACTER_TICKS, PILE_SIDE, PLACED_TRIANGLES, TRIANGLES,
};
use crate::{Geometry, Instanced, Mesh, Primitive, Scene, Solid};

/// The sides of the prism that stands for a cylinder of 1 m radius. They grow with the radius's
/// root, up to a most.
const SIDES_AT_A_METRE: f64 = 72.0;
const MOST_SIDES: usize = 8192;

/// The size of a level so far, in triangles.
#[derive(Default)]
pub(crate) struct Size {
    bodies: usize,
    /// With what is shared counted once.
    stored: usize,
    placed: usize,
    /// What is placed, by the cube that its origin is in.
    piles: HashMap<I64Vec3, usize>,
    meshes: HashSet<*const Mesh>,
    cylinders: HashSet<[u64; 2]>,
}

impl Size {
    pub(crate) fn add(&mut self, solid @ Solid { geometry, center, .. }: &Solid) -> Result<()> {
        self.stored += match geometry {
            Geometry::File(file) => {
                let brushes = file.model.solids.iter().chain(&file.model.liquids);
                let instanced = file.model.instanced.iter().map(|it| &it.mesh);
                instanced.chain([&file.model.mesh]).map(|mesh| self.mesh(mesh)).sum::<usize>()
                    + brushes.map(|brush| beyond_a_box(brush.points.len())).sum::<usize>()
            }
            Geometry::Primitive(Primitive::Mesh(mesh)) => self.mesh(mesh),
            Geometry::Primitive(Primitive::Hull { points }) => beyond_a_box(points.len()),
            Geometry::Primitive(Primitive::Heightfield { heights, .. }) => 2 * heights.len(),
            &Geometry::Primitive(Primitive::Cylinder { radius, height }) => {
                // A side's four triangles weigh as one, since the audit has no copy of them.
                let sides = ((SIDES_AT_A_METRE * radius.sqrt()) as usize).min(MOST_SIDES);
                if self.cylinders.insert([radius, height].map(f64::to_bits)) { sides } else { 0 }
            }
            _ => 0,
        };
        self.stored += solid.path.as_ref().map_or(0, |path| path.stops.len());
        self.placed += geometry.triangle_count();
        if self.placed > PLACED_TRIANGLES {
            bail!(
                "the scene passes the limit of {PLACED_TRIANGLES} triangles, with each use of a \
                 mesh counted"
            );
        }
        self.add_bodies(geometry.part_count())?;
        let Geometry::File(file) = geometry else {
            return self.pile(*center, geometry.triangle_count());
        };
        let placed = solid.pose(0.0);
        for Instanced { mesh, poses } in &file.model.instanced {
            let mut places = poses.iter().map(|pose| placed.to_world(pose.position));
            places.try_for_each(|place| self.pile(place, mesh.triangles.len()))?;
        }
        self.pile(*center, file.model.mesh.triangles.len())
    }

    fn pile(&mut self, center: DVec3, triangles: usize) -> Result<()> {
        let pile = self.piles.entry((center / PILE_SIDE).round().as_i64vec3()).or_default();
        *pile += triangles;
        if *pile > TRIANGLES {
            bail!("the meshes at {center} pass the limit of {TRIANGLES} triangles in one place");
        }
        Ok(())
    }

    pub(crate) fn add_bodies(&mut self, count: usize) -> Result<()> {
        self.bodies += count;
        let Self { bodies, stored, .. } = *self;
        if stored + bodies * BODY_TRIANGLES > TRIANGLES {
            bail!(
                "the level passes the limit of {TRIANGLES} triangles in memory: it has {bodies} \
                 bodies, with each stair step and brush, that count as {BODY_TRIANGLES} each, and \
                 {stored} triangles, with a mesh counted once for each `scale` and `up`"
            );
        }
        Ok(())
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>) -> usize {
        // Vertices that no triangle uses are kept too.
        let size = mesh.triangles.len().max(mesh.vertices.len() / 3);
        if self.meshes.insert(Arc::as_ptr(mesh)) { size } else { 0 }
    }
}

/// The most triangles that a hull of some points has, less those that its body counts as.
fn beyond_a_box(points: usize) -> usize {
    (2 * points).saturating_sub(4 + BODY_TRIANGLES)
}

impl Scene {
    /// Refuses a run of so many characters and ticks if it passes [`CHARACTER_TICKS`] or
    /// [`BODY_TICKS`]. Ask before playing a scene from someone else.
    pub fn check_work(&self, characters: usize, ticks: u64) -> Result<()> {
        if ticks.saturating_mul(characters as u64) > CHARACTER_TICKS {
            bail!(
                "{ticks} ticks at {} a second for {characters} characters pass the limit of \
                 {CHARACTER_TICKS} ticks times characters",
                self.tick_rate
            );
        }
        let mut bodies = self.unloaded.len();
        if self.solids.iter().any(Solid::changes) {
            bodies += self.solids.iter().map(|solid| solid.geometry.part_count()).sum::<usize>();
            bodies += self.water.len() + self.ropes.len();
        }
        if ticks.saturating_mul(bodies as u64) > BODY_TICKS {
            bail!(
                "{ticks} ticks of a level that changes and has {bodies} bodies pass the limit of \
                 {BODY_TICKS} ticks times bodies"
            );
        }
        Ok(())
    }
}
