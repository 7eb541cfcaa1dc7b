//! The dials that the motor itself reads, and the way to declare more.

mod basic;
mod dial;

pub use self::basic::{
    BasicTuning, BodyTuning, CrowdTuning, JumpTuning, PlatformTuning, StepTuning, WalkTuning,
};
pub use self::dial::{Dial, DialKind, Dials, Setting};
