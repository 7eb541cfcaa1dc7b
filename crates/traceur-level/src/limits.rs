//! The most that a file may ask for. Each is checked before the memory or the time is taken, and
//! is set so that a file which reaches it plays in 2 GB.
//!
//! A release may raise any of them.

/// Bytes of a glTF model, with its buffers and what is unpacked from them. All are held at once.
pub const MODEL_BYTES: u64 = 1 << 30;
/// Bytes of an OBJ file, or of a glTF model's JSON. Decoding may make three of each.
pub const TEXT_BYTES: u64 = 256 << 20;
/// Bytes of a map, whose parser keeps several for each.
pub const MAP_BYTES: u64 = 128 << 20;
/// Bytes of a scene, tuning, route or ladder.
pub const SCENE_BYTES: u64 = 64 << 20;
/// Bytes that the TOML parser may need. It takes up to 300 for each byte of text.
pub const TOML_MEMORY: u64 = 1_200_000_000;
/// Pairs of braces in a glTF model's JSON or in a map. Each becomes some hundred bytes.
pub const OBJECTS: usize = 1_000_000;
/// Values in a glTF model's JSON. Each may become a hundred bytes.
pub const JSON_VALUES: usize = 8_000_000;
/// Triangles kept in memory for one level. A world and its audit take up to 500 bytes for each.
pub const TRIANGLES: usize = 3_000_000;
/// Vertices of one OBJ file: enough for triangles that share none.
pub const VERTICES: usize = 3 * TRIANGLES;
/// The triangles that a body counts as, at least: it takes as much memory as a box's twelve.
pub const BODY_TRIANGLES: usize = 12;
/// Triangles in a scene with each use of a shared mesh counted. Measuring a level visits them all.
pub const PLACED_TRIANGLES: usize = 50_000_000;
/// Metres. Meshes with their origins in one cube of this side are in one place, where a character
/// copies them all. So they may have only [`TRIANGLES`] together, shared or not.
pub const PILE_SIDE: f64 = 4.0;
/// Triangles for each byte of a glTF file and its buffers. Instances and accessors with no data
/// could otherwise make gigabytes from a few lines.
pub const TRIANGLES_PER_BYTE: usize = 1_000;
/// Corners of one OBJ polygon. Cutting up a concave one takes more than linear time.
pub const POLYGON_CORNERS: usize = 10_000;
/// Faces of one brush. Each face is clipped by all the others.
pub const BRUSH_FACES: usize = 1_024;
/// Metres from the origin. An f64 still resolves a tenth of a micrometre there.
pub const DISTANCE: f64 = 1e9;
/// Steps in one flight of stairs, each of which is a body.
pub const STAIR_STEPS: u32 = 10_000;
/// Seconds in one script: a day.
pub const SECONDS: f64 = 86_400.0;
/// Characters in one run. Each keeps a copy of the shapes near it.
pub const CHARACTERS: usize = 20_000;
/// Ticks times characters in one run: some minutes of a processor's time.
pub const CHARACTER_TICKS: u64 = 200_000_000;
/// Ticks times bodies in one run of a level that changes, where each tick looks at every body.
pub const BODY_TICKS: u64 = 10_000_000_000;
/// Stops on the path of one solid. Each tick goes through them.
pub const STOPS: usize = 1_024;
/// Doors in a map, and teleporters. Each is compared with the other doors, or with all brushes.
pub const DOORS: usize = 4_096;
