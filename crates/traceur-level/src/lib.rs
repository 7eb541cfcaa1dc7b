//! Levels for Traceur: scenes, glTF, OBJ, Quake maps and the built-in course.
//!
//! [`Scene::open`] reads any of them, and a [`Stage`] is the world that a scene describes.
//!
//! ```
//! use traceur_level::{Scene, Stage};
//!
//! let scene = Scene::course(); // or Scene::open("castle.glb")?
//! let mut stage = Stage::new(&scene)?;
//! for tick in 1..=60 {
//!     stage.set_tick(tick)?;
//!     // Tick the characters against `&stage`.
//! }
//! # Ok::<(), traceur_level::Error>(())
//! ```

mod bundle;
mod circuit;
mod error;
pub mod file;
pub mod limits;
mod model;
mod names;
mod open;
mod ranges;
mod read;
mod scene;
mod shelf;
mod stage;
pub mod text;
mod trigger;
mod write;

pub use bundle::Bundle;
pub use circuit::{Circuit, Stop};
pub use error::Error;
pub use model::{Brush, Fixture, Instanced, LevelOptions, Mesh, Model, Skipped, Summary, Up};
pub use names::suggest;
pub use open::tuning_from_toml;
pub use read::syntax::from_toml;
pub use scene::{
    Act, CrowdContact, EventPattern, Expect, Geometry, GravityChange, Motion, OnCrush, Overlay,
    Primitive, Rope, Scene, ScriptStep, ScriptedCharacter, Solid, Span, Station, Unloaded, Water,
};
pub use shelf::LevelFile;
pub use stage::{Checkpoint, Piece, Stage};
pub use trigger::Trigger;
pub use write::{save_tuning, tuning_to_toml};

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Guide;
