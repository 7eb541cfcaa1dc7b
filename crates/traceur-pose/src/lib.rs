//! How a Traceur character looks: planted feet, hands that hold on, a mannequin, animation cues and
//! cameras. It needs no engine, and only reads the simulation.
//!
//! ```
//! use traceur::{Body, Character, Controller, Shape, SimpleWorld};
//! use traceur_pose::Mannequin;
//!
//! let mut world = SimpleWorld::new();
//! world.add(Shape::cuboid([20.0, 1.0, 20.0])?, Body::at([0.0, -0.5, 0.0]))?;
//! let mut hero = Character::new(&Controller::default(), [0.0, 0.0, 0.0]);
//! let mut mannequin = Mannequin::new(hero.controller.tuning())?;
//!
//! hero.tick(&world, 1.0 / 60.0)?;
//! let figure = mannequin.update(&hero, &world, 1.0 / 60.0)?;
//! assert!(figure.legs.iter().all(|leg| leg.planted && leg.sole.y.abs() < 1e-6));
//! # Ok::<(), traceur_pose::Error>(())
//! ```
//!
//! With a rig of your own, use an [`Animator`] in place of the [`Mannequin`].

mod accent;
mod camera;
mod clip;
mod cue;
mod error;
mod feet;
mod figure;

mod hands;
mod ik;
mod mannequin;
mod math;
mod proportions;
mod rig;
mod slide;
mod stride;
mod subject;
mod trunk;

pub use self::accent::Accent;
pub use self::camera::{ChaseCamera, Eye, Orbit, View};
pub use self::clip::{Clip, Part};
pub use self::cue::{Cue, Cues, Obstacle};
pub use self::error::Error;
pub use self::feet::{FootPlanter, Leg, Legs, Planted};
pub use self::figure::Figure;
pub use self::hands::{Hand, hands};
pub use self::ik::Limb;
pub use self::mannequin::Mannequin;
pub use self::proportions::Proportions;
pub use self::rig::{Animator, Bone, Controls, Placement, Posed, Skeleton, usual_clips};
pub use self::stride::{Cycle, Stride};
pub use self::subject::Subject;
pub use self::trunk::Trunk;

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../RIGS.md")]
struct Rigs;
