//! What each kind of number in a scene may be. None is wider than the library accepts.

use crate::limits::{DISTANCE, SECONDS};

pub type Range = std::ops::RangeInclusive<f64>;

pub const COORDINATE: Range = -DISTANCE..=DISTANCE;
pub const LENGTH: Range = 1e-6..=DISTANCE;
pub const TOLERANCE: Range = 0.0..=DISTANCE;
pub const SCALE: Range = 1e-6..=1e6;
pub const DIRECTION: Range = -1e3..=1e3;
pub const VELOCITY: Range = -1e4..=1e4;
pub const CONVEYOR: Range = -1e3..=1e3;
pub const GRAVITY: Range = -1e4..=1e4;
/// Degrees, or degrees a second.
pub const ANGLE: Range = -36_000.0..=36_000.0;
pub const TIME: Range = 0.0..=SECONDS;
pub const DURATION: Range = 1e-6..=SECONDS;
pub const TICK_RATE: Range = 1.0..=10_000.0;
pub const FRICTION: Range = 0.0..=100.0;
pub const MASS: Range = 1e-6..=1e15;
