//! Traceur without its moves: the world, the queries, the motor, the probes and the tick.
//!
//! Every move, walking and falling too, is written on this crate's public items, and nothing here
//! knows one from another. Games depend on `traceur`, which re-exports all of this.

mod crowd;
mod effects;
mod error;
mod fetch;
mod input;
mod latch;
pub mod math;
mod memory;
mod motor;
mod moves;
mod probes;
mod report;
mod state;
mod sweep;
mod tick;
pub mod tuning;
mod world;

pub use glam;
pub use traceur_names::{
    BodyId, Button, Buttons, Event, Mode, MoveId, MoveSet, Reason, Refusal, Traversal,
};

pub use self::crowd::{Crowd, Lent, Member};
pub use self::effects::{
    Curve, DialId, Effect, Layer, LayerKind, Modifier, Spot, SurfaceModifiers,
};
pub use self::error::{Error, MAX_COORDINATE};
pub use self::input::Input;
pub use self::latch::ButtonLatch;
pub use self::memory::Memory;
pub use self::motor::{HEIGHT_TOLERANCE, Limits, Motor, StepPlan, StepVerdict};
pub use self::moves::{
    Activity, Game, GameRule, Interruption, Meter, Move, Rules, Spec, Target, Verdict, When,
};
pub use self::probes::{CLUTTER, Ladder, Ledge, Line, Rails, Thing, Tops, Wall, Water, Window};
pub use self::report::{Contact, Handling, Impulse, Report};
pub use self::state::{Divergence, Drawn, Jump, Request, Size, State};
pub use self::sweep::{
    Block, Capsule, Filter, Hit, Outline, Overlap, SKIN, Space, Sweep, Volume, ball, rod,
};
pub use self::tick::{Cache, Ignoring, TICK_LENGTHS};
pub use self::world::{
    Aabb, Body, Gather, Gravity, Mover, Pose, Role, Shape, ShapeKind, Surface, World,
    fresh_revision,
};

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Manual;
