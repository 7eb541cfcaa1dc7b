//! The collision geometry of a level file, whatever its format.

mod fixture;
mod gltf;
mod map;
mod obj;
mod options;
mod polygon;
mod scale_hint;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use traceur::Pose;

use crate::bundle::Store;
use crate::error::{Result, bail};
use crate::{file, limits, text};
pub use fixture::Fixture;
pub(crate) use options::Frame;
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

/// A convex brush of a Quake map, or a convex proxy or the water of a glTF model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brush {
    /// Its corners.
    pub points: Vec<DVec3>,
    /// Its friction, where that is not the ordinary one.
    pub friction: Option<f64>,
}

/// A mesh that is kept once and stands in many places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instanced {
    /// Its triangles.
    pub mesh: Arc<Mesh>,
    /// Where each instance is.
    pub poses: Vec<Pose>,
}

/// What a level file holds, in metres and with +Y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// All its triangles, but for those of `instanced`.
    pub mesh: Arc<Mesh>,
    /// Empty unless a copy for each instance of a glTF mesh would pass the limit on triangles in memory.
    pub instanced: Vec<Instanced>,
    /// The brushes that collide and stand where they were drawn.
    pub solids: Vec<Brush>,
    /// The brushes that are water, slime or lava.
    pub liquids: Vec<Brush>,
    /// Its doors, lifts, triggers and exits. A scene has a solid for each.
    pub fixtures: Vec<Fixture>,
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
        let read = |frame| Source::read(Store::Disk, path, frame)?.model.in_metres(frame);
        Frame::of(path, options).and_then(read).map_err(|error| error.in_file(path))
    }

    pub(crate) fn in_metres(mut self, frame: Frame) -> Result<Self> {
        let brushes = self.solids.iter_mut().chain(&mut self.liquids);
        let corners = brushes.flat_map(|brush| &mut brush.points);
        let vertices = &mut Arc::make_mut(&mut self.mesh).vertices;
        for pose in self.instanced.iter_mut().flat_map(|it| &mut it.poses) {
            pose.rotation = frame.turn_to_world(pose.rotation);
        }
        let instanced = self.instanced.iter_mut().flat_map(|Instanced { mesh, poses }| {
            let places = poses.iter_mut().map(|pose| &mut pose.position);
            Arc::make_mut(mesh).vertices.iter_mut().chain(places)
        });
        self.fixtures.iter_mut().for_each(|fixture| fixture.convert_motion(frame));
        let fixtures = self
            .fixtures
            .iter_mut()
            .flat_map(|it| it.points.iter_mut().chain(&mut it.trigger.teleport));
        for point in corners.chain(vertices).chain(instanced).chain(fixtures).chain(&mut self.start)
        {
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
        self.measure(frame);
        Ok(self)
    }

    fn measure(&mut self, frame: Frame) {
        /// Metres. A triangle no wider than this is a line, bent only by rounding.
        const HAIR: f64 = 1e-9;
        let is_flat = |&[a, b, c]: &[DVec3; 3]| {
            (b - a).cross(c - a).length() <= HAIR * a.distance(b).max(a.distance(c))
        };
        let mut flat = self.mesh.corners().filter(is_flat).count();
        let summary = &mut self.summary;
        for Instanced { mesh, poses } in &self.instanced {
            flat += mesh.corners().filter(is_flat).count() * poses.len();
            for pose in poses {
                summary.enclose(mesh.vertices.iter().map(|&vertex| pose.to_world(vertex)));
            }
        }
        summary.skip("degenerate triangles", flat, "they have no area");
        summary.enclose(self.mesh.corners().flatten());
        summary.enclose(self.solids.iter().flat_map(|b| b.points.iter().copied()));
        let fixtures = self.fixtures.iter().filter(|it| it.role.is_solid());
        summary.enclose(fixtures.flat_map(|it| it.points.iter().copied()));
        let hint = scale_hint::for_model(self, frame.scale);
        self.summary.hints.extend(hint);
    }
}

/// A level file in its own units and axes.
pub(crate) struct Source {
    pub model: Model,
    /// The other files that it names.
    pub buffers: Arc<[PathBuf]>,
}

impl Source {
    pub(crate) fn read(store: Store<'_>, path: &Path, frame: Frame) -> Result<Self> {
        let extension = file::extension(path);
        let limit = match extension.as_str() {
            "obj" => limits::TEXT_BYTES,
            "map" => limits::MAP_BYTES,
            _ => limits::MODEL_BYTES,
        };
        let bytes = store.read(path, limit)?;
        let (mut model, buffers) = match extension.as_str() {
            "glb" | "gltf" => gltf::read(&bytes, store, file::folder_of(path), frame.up_in_file())?,
            "obj" => (obj::read(&text::lines(&bytes))?, Vec::new()),
            "map" => (map::read(&text::lines(&bytes), frame.up_in_file())?, Vec::new()),
            _ => bail!("unknown format: a level is a .toml scene, .glb, .gltf, .obj or .map"),
        };
        let mesh = Arc::make_mut(&mut model.mesh);
        mesh.vertices.shrink_to_fit();
        mesh.triangles.shrink_to_fit();
        Ok(Self { model, buffers: buffers.iter().map(|path| store.full_name(path)).collect() })
    }
}

fn check_count(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        bail!("has {count} {what} or more, beyond the limit of {limit}");
    }
    Ok(())
}
