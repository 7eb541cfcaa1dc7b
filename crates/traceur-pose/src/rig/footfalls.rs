//! Finds the footfalls of an animation that a game plays for itself, by watching it.

use traceur::glam::DVec3;

use crate::stride::{Cycle, Stride};

/// A cycle that has lasted this many times as long as the last is another animation.
const OVERDUE: f64 = 1.5;
/// No walk's two steps take longer than this, in seconds.
const LONGEST: f64 = 4.0;
/// How far the left foot must have been behind the right for its passing to count, in leg lengths.
const STEP: f64 = 0.1;
/// How many even samples of a cycle are measured.
const SAMPLES: usize = 48;

/// A cycle runs from one passing of the right foot by the left to the next, and is taken to be like the last.
#[derive(Clone, Debug, Default)]
pub(super) struct Footfalls {
    /// The ankles since the last passing, each with its time.
    seen: Vec<(f64, [DVec3; 2])>,
    time: f64,
    has_stepped: bool,
    has_passed: bool,
    /// With its length in seconds.
    last: Option<(Cycle, f64)>,
}

impl Footfalls {
    /// The ankles are in the model's space, and `way` is the way of travel in that.
    pub(super) fn update(
        &mut self,
        ankles: [DVec3; 2],
        way: DVec3,
        leg: f64,
        dt: f64,
    ) -> Option<Stride> {
        self.time += dt;
        // With more ticks than frames, a pose comes several times.
        if self.seen.last().is_none_or(|last| last.1 != ankles) {
            self.seen.push((self.time, ankles));
        }
        let lead = (ankles[0] - ankles[1]).dot(way);
        self.has_stepped |= lead < -STEP * leg;
        if self.has_stepped && lead > 0.0 {
            let measured = self.has_passed.then(|| self.measure(way)).flatten();
            let last = measured.map(|cycle| (cycle, self.time));
            *self = Self { seen: vec![(0.0, ankles)], has_passed: true, last, ..Self::default() };
        } else if self.time > self.last.map_or(LONGEST, |last| OVERDUE * last.1) {
            *self = Self::default();
        }
        self.last.map(|(cycle, _)| cycle.stride(self.time, 1.0))
    }

    fn measure(&self, way: DVec3) -> Option<Cycle> {
        let sample = |index: usize| {
            let time = self.time * index as f64 / SAMPLES as f64;
            let next = self.seen.partition_point(|seen| seen.0 <= time);
            let (from, to) = (self.seen.get(next.checked_sub(1)?)?, self.seen.get(next)?);
            Some(
                [0, 1].map(|side| from.1[side].lerp(to.1[side], (time - from.0) / (to.0 - from.0))),
            )
        };
        let ankles = (0..SAMPLES).map(sample).collect::<Option<Vec<_>>>()?;
        Cycle::measure(&ankles, self.time, DVec3::Y, way).ok()
    }
}
