//! Moves game characters through levels. A character walks into whatever the level is made of, and
//! the natural thing happens: it steps up, vaults, mantles, hangs, climbs, wall-runs, slides, swings
//! or swims, at any speed and tick rate.
//!
//! ```
//! use traceur::{Body, Character, Controller, Input, Mode, Shape, SimpleWorld};
//!
//! let mut world = SimpleWorld::new();
//! world.add(Shape::cuboid([20.0, 1.0, 20.0])?, Body::at([0.0, -0.5, 0.0]))?;
//! world.add(Shape::cuboid([6.0, 0.4, 6.0])?, Body::at([4.0, 0.2, 0.0]))?;
//!
//! let mut hero = Character::new(&Controller::default(), [0.0, 0.0, 0.0]);
//! hero.input = Input::toward([1.0, 0.0, 0.0]);
//! for _ in 0..60 {
//!     hero.tick(&world, 1.0 / 60.0)?;
//! }
//! assert_eq!(hero.state.mode(), Mode::Ground);
//! assert!(hero.state.position().y > 0.4, "it has stepped up");
//! # Ok::<(), traceur::Error>(())
//! ```
//!
//! [`Controller::tick`] is a pure function of a [`Tuning`], a [`State`], an [`Input`] and a
//! [`World`]. Units are metres, seconds, kilograms and degrees.
//!
//! | To | See |
//! |---|---|
//! | Keep and tick a character, or many | [`Character`], [`Crowd`] |
//! | Keep a level and its characters by key, save them, cast rays | [`Host`] |
//! | Give it a level | [`SimpleWorld`] and [`Shape`], or a [`World`] of your own |
//! | Tell it what to do | [`Input`], [`ButtonLatch`], [`State::launch`], [`State::teleport`] |
//! | Learn what happened, or why not | [`Report`], [`Event`], [`Character::probe_move`] |
//! | Draw and animate it | [`State::drawn`], [`Activity`] |
//! | Give it the game's rules | [`Modifier`], [`Layer`], [`State::stun`], [`Meter`], [`GameRule`] |
//! | Describe a move as data | [`MoveData`] |
//! | Write a move | [`Move`], [`Spec`], [`Motor`], [`memory!`], [`dials!`], [`moves`] |
//!
//! Vectors are those of [`glam`], which is re-exported; most calls take plain arrays too.
//!
//! Features: `serde`, on by default, for tuning, input, events and saved states; `parallel` for a [`Crowd`]
//! on many threads.

mod character;
mod controller;
mod family;
mod host;
pub mod moves;
mod puppet;
mod touching;
pub mod tuning;

pub use traceur_kernel::*;

pub use self::character::Character;
pub use self::controller::Controller;
pub use self::host::{
    Characters, Compound, Host, MovedThing, Overlay, Part, QueryFilter, Save, SimpleWorld, Thing,
    Track, key,
};
pub use self::moves::data::{Direction, Ending, MoveData, MoveDials, Probe, StartsFrom};
pub use self::moves::grips::{Grip, GripField};
pub use self::moves::traverse::{VaultPlan, VaultVerdict};
pub use self::puppet::Puppet;
pub use self::tuning::{Tuning, dial};
