//! The collision geometry of a level file, whatever its format.

use std::sync::Arc;

use glam::DVec3;

/// How to read a level file. What is left `None` takes the format's own convention.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Metres per file unit: 1 for glTF and OBJ, 1/32 for a Quake map.
    pub scale: Option<f64>,
    /// The file's up axis: Y for glTF and OBJ, Z for a Quake map.
    pub up: Option<Up>,
}

/// The axis of a file that points up. It is turned onto +Y, never mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Up {
    /// `(x, y, z)` becomes `(-y, x, z)`.
    X,
    /// Coordinates stay as they are.
    Y,
    /// `(x, y, z)` becomes `(x, z, -y)`.
    Z,
}

/// Indexed triangles.
#[derive(Clone, Debug, Default, PartialEq)]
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
    pub report: Report,
}

/// What a level holds and what was left out of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Triangles as the files give them, degenerate ones included.
    pub triangles: usize,
    /// All the brushes of the maps, whether they collide or not.
    pub brushes: usize,
    /// The lowest and highest corner of all that collides; `None` if nothing does.
    pub bounds: Option<[DVec3; 2]>,
    /// What does not collide, and why.
    pub skipped: Vec<Skipped>,
    /// Advice, such as a likelier scale.
    pub hints: Vec<String>,
}

/// Things of one kind that were left out of the collision geometry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// What they are, such as `trigger brushes`.
    pub what: String,
    /// How many there were.
    pub count: usize,
    /// Why they were left out.
    pub why: String,
}
