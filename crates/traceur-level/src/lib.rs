//! Levels for Traceur: scenes, glTF, OBJ, Quake maps and the built-in course.
//!
//! `Scene::open(path, &Options)` reads any of them and `Scene::course()` gives the course.
//! `Scene::apply_tuning_file(path)` overlays dials, `Scene::report()` says what was read and
//! `Scene::save(path)` writes a scene back. `Stage::new(&scene)` builds its world,
//! `Stage::set_tick(tick)` moves it, and `Stage::pieces()` lists each body with its
//! [`Primitive`], pose and id.

mod model;
mod scene;

pub use model::{Brush, Mesh, Model, Options, Report, Skipped, Up};
pub use scene::{
    Character, Contact, EventPattern, Expect, Geometry, Gravity, GravityChange, LevelFile, Motion,
    Primitive, Rope, Scene, Solid, Span, Station, Step, Unloaded, Water,
};
