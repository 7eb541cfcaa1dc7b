//! The collision geometry of a level file, whatever its format.

mod gltf;
mod map;
mod obj;
mod options;
mod polygon;
mod scale_hint;
mod summary;

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use crate::error::{Result, bail};
use crate::{file, limits};
use options::Frame;
pub use options::{LevelOptions, Up};
pub use summary::{Skipped, Summary};

/// Indexed triangles.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<DVec3>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// A convex brush of a Quake map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brush {
    /// Its corners.
    pub points: Vec<DVec3>,
    /// Its friction, where that is not the ordinary one.
    pub friction: Option<f64>,
}

/// What a level file holds, in metres and with +Y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// All its triangles.
    pub mesh: Arc<Mesh>,
    /// The brushes that collide.
    pub solids: Vec<Brush>,
    /// The brushes that are water, slime or lava.
    pub liquids: Vec<Brush>,
    /// Where the player's feet start, if the file says.
    pub start: Option<DVec3>,
    /// What was read and what was left out.
    pub summary: Summary,
}

impl Mesh {
    /// A mesh of these corners and triangles.
    pub fn new(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self { vertices, triangles }
    }

    /// The three corners of each triangle. Panics if an index is out of range.
    pub(crate) fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let corners = |triangle: &[u32; 3]| triangle.map(|i| self.vertices[i as usize]);
        self.triangles.iter().map(corners)
    }
}

impl Model {
    /// Reads a `.glb`, `.gltf`, `.obj` or `.map` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &LevelOptions::default())
    }

    /// As [`Self::open`], with another scale or up axis.
    pub fn open_with(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Self> {
        let path = path.as_ref();
        Self::read(path, options).map_err(|error| error.in_file(path))
    }

    fn read(path: &Path, options: &LevelOptions) -> Result<Self> {
        let bytes = file::read(path)?;
        let extension = file::extension(path);
        let is_map = extension == "map";
        let frame = if is_map { Frame::QUAKE } else { Frame::METRES }.overridden_by(options)?;
        let mut model = match extension.as_str() {
            "glb" | "gltf" => gltf::read(&bytes, file::folder_of(path))?,
            "obj" => obj::read(&file::text(&bytes))?,
            "map" => map::read(&file::text(&bytes), frame.up_in_file())?,
            _ => bail!("unknown format: a level is a .toml scene, .glb, .gltf, .obj or .map"),
        };
        model.convert(frame)?;
        model.measure(frame);
        Ok(model)
    }

    fn convert(&mut self, frame: Frame) -> Result<()> {
        let brushes = self.solids.iter_mut().chain(&mut self.liquids);
        let corners = brushes.flat_map(|brush| &mut brush.points);
        let vertices = &mut Arc::make_mut(&mut self.mesh).vertices;
        for point in corners.chain(vertices).chain(&mut self.start) {
            *point = frame.to_world(*point);
            if !point.abs().cmple(DVec3::splat(limits::DISTANCE)).all() {
                bail!(
                    "a point lies at ({:e}, {:e}, {:e}), beyond the limit of {:e} m from the origin",
                    point.x,
                    point.y,
                    point.z,
                    limits::DISTANCE
                );
            }
        }
        Ok(())
    }

    fn measure(&mut self, frame: Frame) {
        /// Metres. A triangle no wider than this is a line, bent only by rounding.
        const HAIR: f64 = 1e-9;
        let is_flat = |&[a, b, c]: &[DVec3; 3]| {
            (b - a).cross(c - a).length() <= HAIR * a.distance(b).max(a.distance(c))
        };
        let flat = self.mesh.corners().filter(is_flat).count();
        let summary = &mut self.summary;
        summary.skip("degenerate triangles", flat, "they have no area");
        summary.enclose(self.mesh.corners().flatten());
        summary.enclose(self.solids.iter().flat_map(|b| b.points.iter().copied()));
        let hint = scale_hint::for_model(self, frame.scale);
        self.summary.hints.extend(hint);
    }
}

pub(crate) fn check_triangle_count(count: usize) -> Result<()> {
    if count > limits::TRIANGLES {
        bail!("has {count} triangles or more, beyond the limit of {}", limits::TRIANGLES);
    }
    Ok(())
}
