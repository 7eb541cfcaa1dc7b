//! A segment made ready to be tested against many boxes.

use parry3d_f64::bounding_volume::Aabb;
use traceur::glam::DVec3;

use super::distance::Segment;

/// How far outside a box a segment may pass and still count, in metres: more than any rounding.
const MARGIN: f64 = 1e-6;
/// Stands for no motion along an axis, in metres, so that no share is a zero times infinity.
const STILL: f64 = 1e-100;

#[derive(Clone, Copy)]
pub(super) struct Line {
    from: DVec3,
    shares_per_metre: DVec3,
}

impl Line {
    pub(super) fn new([from, to]: Segment) -> Self {
        let along = (to - from).map(|it| if it.abs() < STILL { STILL } else { it });
        Self { from, shares_per_metre: along.recip() }
    }

    /// Whether it may touch a box. It errs only toward yes.
    #[inline]
    pub(super) fn meets(&self, bounds: &Aabb) -> bool {
        let low = (bounds.mins - self.from - MARGIN) * self.shares_per_metre;
        let high = (bounds.maxs - self.from + MARGIN) * self.shares_per_metre;
        let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
        (enter <= leave) & (enter <= 1.0) & (leave >= 0.0)
    }
}
