//! Measures what each combination of moves gets over.

mod chart;
mod combos;
mod report;
mod rig;
mod search;

use rayon::prelude::*;
use traceur::Tuning;

pub(crate) use self::combos::PLAIN_COMBOS;
use self::combos::{Combo, FIXTURE_COMBOS};
pub use self::report::{Ladder, Rung};
use self::rig::Rig;
use self::search::Search;
use crate::Error;
use crate::maneuver::Technique;

/// How early or late each press may be for a limit to count as reliable, in seconds.
const HUMAN_ERROR: f64 = 0.1;
/// The gravity (m/s²) and the tick length (s) of [`ladder`].
const GRAVITY: f64 = 9.81;
const TICK: f64 = 1.0 / 60.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Gap,
    Rise,
}

pub(crate) struct Conditions {
    pub tuning: Tuning,
    pub dt: f64,
    /// In m/s².
    pub gravity: f64,
}

/// Measures the widest level gap and the highest rise of each combination that the dials allow,
/// at 60 Hz under Earth's gravity.
pub fn ladder(tuning: &Tuning) -> Result<Ladder, Error> {
    measure(tuning, &FIXTURE_COMBOS)
}

impl Ladder {
    /// Measures only the combinations that need no wall, rope or beam beside the obstacle, which are
    /// those that near misses are judged by.
    pub fn bare(tuning: &Tuning) -> Result<Self, Error> {
        measure(tuning, &[])
    }
}

fn measure(tuning: &Tuning, further: &[Combo]) -> Result<Ladder, Error> {
    let conditions = Conditions { tuning: *tuning, dt: TICK, gravity: GRAVITY };
    let combos = PLAIN_COMBOS.iter().chain(further).filter(|it| it.means.is_on(tuning));
    let rungs = combos.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(|combo| {
        let limits = |measure| combo.limits(&conditions, measure);
        let (gap, rise) = rayon::join(|| limits(Measure::Gap), || limits(Measure::Rise));
        let (([gap, reliable_gap], wide), ([rise, reliable_rise], high)) = (gap?, rise?);
        let combo = combo.name.into();
        Ok(Rung {
            version: Default::default(),
            combo,
            gap,
            rise,
            reliable_gap,
            reliable_rise,
            capped: wide || high,
        })
    });
    Ok(Ladder { rungs: rungs.collect::<Result<_, Error>>()? })
}

impl Combo {
    /// The frame-perfect and the reliable limit in metres, and whether the search met its cap.
    fn limits(&self, conditions: &Conditions, measure: Measure) -> Result<([f64; 2], bool), Error> {
        let rig = Rig::new(self, conditions, measure)?;
        let best = self.search(&rig, 1).stagger();
        // Late presses are lost at the end of coyote time, so the search starts that much earlier.
        let jump = best.technique.jump.map(|it| if it > 0.0 { it - HUMAN_ERROR } else { it });
        let slide = best.technique.slide.map(|it| it + HUMAN_ERROR);
        let seed = Technique { jump, slide, ..best.technique };
        let reliable = Search::from(&rig, seed, HUMAN_ERROR, 1).limit;
        let perfect = best.limit.max(reliable);
        Ok(([perfect, reliable].map(|limit| f64::from(limit) / 100.0), perfect == rig.cap()))
    }

    /// The timing of its frame-perfect limit.
    pub(crate) fn best_technique(
        &self,
        conditions: &Conditions,
        measure: Measure,
    ) -> Result<Technique, Error> {
        /// In centimetres. Less is lost to where the brink falls within its tick.
        const WORTHWHILE: u32 = 3;
        Ok(self.search(&Rig::new(self, conditions, measure)?, WORTHWHILE).technique)
    }

    fn search<'a>(&self, rig: &'a Rig<'a>, fine: u32) -> Search<'a> {
        let seeds = self.seeds(rig.conditions, rig.measure).into_iter();
        let found = seeds.map(|seed| Search::from(rig, seed, 0.0, fine));
        found.max_by_key(|it| it.limit).expect("every combination has a seed")
    }
}
