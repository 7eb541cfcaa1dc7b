//! Moves Traceur characters through a world of [Rapier](rapier3d) 0.36.
//!
//! Call [`Bridge::step`] in place of [`PhysicsWorld::step`](rapier3d::pipeline::PhysicsWorld::step).
//! The level needs no registering: characters read Rapier's own colliders.
//!
//! ```
//! use rapier3d::prelude::*;
//! use traceur::{Character, Controller, Input};
//! use traceur_rapier::Bridge;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.insert_collider(ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(-0.5 * Vector::Y), None);
//! physics.insert_collider(ColliderBuilder::cuboid(3.0, 0.4, 3.0).translation(4.0 * Vector::X), None);
//!
//! let mut bridge = Bridge::new(|fault| eprintln!("{fault}"));
//! let mut characters = [Character::new(&Controller::default(), [0.0, 0.0, 0.0])];
//! characters[0].input = Input::toward([1.0, 0.0, 0.0]);
//! for _ in 0..60 {
//!     bridge.step(&mut physics, &mut characters)?;
//! }
//! assert!(characters[0].state.position().y > 0.4, "it has stepped up");
//! # Ok::<(), traceur_rapier::Error>(())
//! ```

mod bridge;
mod convert;
mod error;
mod motion;
mod pushes;
mod shapes;
mod stand_in;
mod traits;
mod world;

pub use {rapier3d, traceur};

pub use self::bridge::Bridge;
pub use self::convert::{body_id, collider_handle};
pub use self::error::{Error, Fault};
pub use self::world::RapierWorld;

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Guide;
