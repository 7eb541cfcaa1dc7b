//! The most that a file may ask for. Each is checked before the memory is taken.
//!
//! No part of the API: a release may raise any of them.

/// Bytes in one file: the most that a GLB can hold.
pub const FILE_BYTES: u64 = 1 << 32;
/// Triangles in one level, with every instance counted.
pub const TRIANGLES: usize = 50_000_000;
/// Triangles for each byte of a glTF file and its buffers. Instances and accessors with no data
/// could otherwise make gigabytes from a few lines.
pub const TRIANGLES_PER_BYTE: usize = 1_000;
/// Corners of one OBJ polygon. Cutting up a concave one takes more than linear time.
pub const POLYGON_CORNERS: usize = 10_000;
/// Faces of one brush. Each face is clipped by all the others.
pub const BRUSH_FACES: usize = 1_024;
/// Bodies in one scene, with every stair step and brush counted.
pub const BODIES: usize = 4_000_000;
/// Metres from the origin. An f64 still resolves a tenth of a micrometre there.
pub const DISTANCE: f64 = 1e9;
/// Seconds in one script: a day.
pub const SECONDS: f64 = 86_400.0;
/// Steps in one flight of stairs.
pub const STAIR_STEPS: u32 = 10_000;
