//! The dials that the motor itself reads, and the way to declare more.

mod basic;
mod dial;
mod group;
mod shape;

pub use self::basic::{
    BasicTuning, BodyTuning, CrowdTuning, JumpTuning, PlatformTuning, StepTuning, TurnTuning,
    WalkTuning,
};
pub use self::dial::{Dial, DialKind, Dials, Setting};
pub(crate) use self::group::{Group, Listed, changed};
pub use self::shape::BodyShape;
