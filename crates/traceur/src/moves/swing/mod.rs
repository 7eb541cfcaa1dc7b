//! Swinging: from ropes and bars, and on the grapple's line.

mod grapple;
mod pendulum;
mod rope;

pub(super) use self::grapple::Grapple;
pub(super) use self::rope::Swing;
