//! What stands in for a part that moves when a player sets it off. Lengths are in map units.

use glam::DVec3;

use super::stance::{HEAD, is_platform};
use crate::circuit::{Circuit, Stop};

/// How long what would wait for a player stands at each end, in seconds: time to walk on or through.
const PAUSE: f64 = 4.0;
/// The pace at which a large part is given time to be crossed, in units a second, and the most
/// seconds that it is given.
const CROSSING_SPEED: f64 = 40.0;
pub(super) const LONGEST_PAUSE: f64 = 60.0;
/// How far a floor that is taken away sinks instead, beyond its thickness: room to step off under its rim.
const SINKING: f64 = 3.0 * HEAD;
/// How fast it does, in units a second.
const SINKING_SPEED: f64 = 150.0;

/// What becomes of an entity's brushes.
pub(super) enum Fate {
    /// They stand out of the way, by this much.
    Open(DVec3),
    /// They are in some way at each of these offsets, and a player may pass at either time. So only
    /// what they fill at both is left.
    Overlap([DVec3; 2]),
    /// They have moved by this much for good, and may be stood on.
    Settled(DVec3),
    Gone,
    Circles(Circuit),
}

/// The seconds that something of this size waits for a player.
pub(super) fn pause_of(size: DVec3) -> f64 {
    (size.x.max(size.y) / CROSSING_SPEED).clamp(PAUSE, LONGEST_PAUSE)
}

impl Fate {
    pub(super) fn shuttle([from, to]: [DVec3; 2], speed: f64, pause: f64) -> Self {
        Self::Circles(Circuit::new([Stop::new(from, pause), Stop::new(to, pause)], speed))
    }

    /// What moves only once is put back again and again, since a player may come at any time.
    pub(super) fn one_way([from, to]: [DVec3; 2], speed: f64, pause: f64) -> Self {
        let stops = [Stop::new(from, pause), Stop::new(to, pause).with_reset(true)];
        Self::Circles(Circuit::new(stops, speed))
    }

    /// A floor that is broken or removed at an offset may be needed first, so it sinks. All else is gone.
    pub(super) fn removal(size: DVec3, at: DVec3) -> Self {
        let sunk = at - DVec3::Z * (size.z + SINKING);
        match is_platform(size) && size.z <= size.x.min(size.y) {
            true => Self::one_way([at, sunk], SINKING_SPEED, pause_of(size)),
            false => Self::Gone,
        }
    }
}
