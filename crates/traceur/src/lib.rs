//! Moves game characters through levels.
#![allow(dead_code, unused_imports)]

mod error;
mod event;
mod input;
mod math;
mod mode;
mod move_id;
mod refusal;
pub mod tuning;
mod world;

pub use glam;

pub use self::error::Error;
pub use self::event::{Event, Traversal};
pub use self::input::{Button, Buttons, Input};
pub use self::mode::Mode;
pub use self::move_id::{MoveId, MoveSet};
pub use self::refusal::{Reason, Refusal};
pub use self::tuning::Tuning;
pub use self::world::{
    Aabb, Body, BodyId, Gather, Gravity, Pose, Role, Shape, ShapeKind, SimpleWorld, Surface, World,
};
