//! The way that a lift or a train goes round.

use std::sync::Arc;

use glam::DVec3;

/// Stops that a solid visits in turn and for ever, in straight lines at one speed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Circuit {
    /// It arrives at the first at time 0, and goes back to that from the last.
    pub stops: Arc<[Stop]>,
    /// In metres a second.
    pub speed: f64,
}

/// One stop of a [`Circuit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// From the solid's `center`, in the world's axes.
    pub offset: DVec3,
    /// How long it stands there, in seconds.
    pub wait: f64,
    /// Whether the way on from here only stands in for a reset, so that `reach` takes no ride on it.
    pub reset: bool,
}

impl Stop {
    /// A stop.
    pub fn new(offset: impl Into<DVec3>, wait: f64) -> Self {
        Self { offset: offset.into(), wait, reset: false }
    }

    /// This stop, from which the way on is a reset or not.
    #[must_use]
    pub fn with_reset(self, reset: bool) -> Self {
        Self { reset, ..self }
    }
}

impl Circuit {
    /// A circuit.
    pub fn new(stops: impl IntoIterator<Item = Stop>, speed: f64) -> Self {
        Self { stops: stops.into_iter().collect(), speed }
    }

    /// Each stop, with the way from it to the next.
    pub fn legs(&self) -> impl Iterator<Item = (Stop, DVec3)> {
        let ends = self.stops.iter().cycle().skip(1);
        self.stops.iter().zip(ends).map(|(&stop, next)| (stop, next.offset - stop.offset))
    }

    /// The seconds of one round.
    pub fn period(&self) -> f64 {
        self.legs().map(|(stop, way)| stop.wait + way.length() / self.speed).sum()
    }

    /// The index of the stop that it was last at, and the way that it has gone since.
    pub fn progress(&self, time: f64) -> (usize, DVec3) {
        let mut left = libm::fmod(time.abs(), self.period());
        for (index, (stop, way)) in self.legs().enumerate() {
            let travel = way.length() / self.speed;
            if left <= stop.wait {
                return (index, DVec3::ZERO);
            } else if left < stop.wait + travel {
                return (index, way * ((left - stop.wait) / travel));
            }
            left -= stop.wait + travel;
        }
        (0, DVec3::ZERO)
    }

    /// How far from its `center` the solid is at a time.
    pub fn offset(&self, time: f64) -> DVec3 {
        let (index, gone) = self.progress(time);
        self.stops.get(index).map_or(DVec3::ZERO, |stop| stop.offset + gone)
    }

    /// The same circuit with each offset changed, and its speed scaled.
    pub(crate) fn mapped(&self, change: impl Fn(DVec3) -> DVec3, scale: f64) -> Self {
        let stops = self.stops.iter().map(|&stop| Stop { offset: change(stop.offset), ..stop });
        Self::new(stops, self.speed * scale)
    }
}
