//! Swinging: from ropes and bars, and on the grapple's line.

mod bends;
mod grapple;
mod pendulum;
mod rope;

pub(crate) use self::grapple::Grapple;
pub use self::grapple::GrappleTuning;
pub use self::pendulum::SwingTuning;
pub(crate) use self::rope::Swing;
