//! What each kind of number in a scene may be. None is wider than the library accepts.

use crate::limits::{DISTANCE, SECONDS};

pub(crate) type Range = std::ops::RangeInclusive<f64>;

pub(crate) const COORDINATE: Range = -DISTANCE..=DISTANCE;
/// An amount that is added to a dial, or that a meter holds.
pub(crate) const ANY: Range = -1e9..=1e9;
pub(crate) const LENGTH: Range = 1e-6..=DISTANCE;
pub(crate) const TOLERANCE: Range = 0.0..=DISTANCE;
pub(crate) const SCALE: Range = 1e-6..=1e6;
pub(crate) const DIRECTION: Range = -1e3..=1e3;
pub(crate) const VELOCITY: Range = -1e4..=1e4;
pub(crate) const SPEED: Range = 1e-6..=1e4;
pub(crate) const CONVEYOR: Range = -1e3..=1e3;
pub(crate) const GRAVITY: Range = -1e4..=1e4;
/// Degrees, or degrees a second.
pub(crate) const ANGLE: Range = -36_000.0..=36_000.0;
pub(crate) const TIME: Range = 0.0..=SECONDS;
pub(crate) const DURATION: Range = 1e-6..=SECONDS;
pub(crate) const TICK_RATE: Range = 1.0..=10_000.0;
pub(crate) const TICK_LENGTH: Range = 1e-4..=1.0;
pub(crate) const FRICTION: Range = 0.0..=100.0;
pub(crate) const MASS: Range = 1e-6..=1e15;
