//! Measures what each combination of moves gets over.

mod chart;
mod combos;
mod report;
mod rig;
mod search;
mod stock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use traceur::Tuning;

pub(crate) use self::combos::PLAIN_COMBOS;
use self::combos::{Combo, FIXTURE_COMBOS};
pub use self::report::{LadderReport, Rung};
use self::rig::Rig;
use self::search::Search;
use crate::Error;
use crate::maneuver::Technique;

/// How early or late each press may be for a limit to count as reliable, in seconds.
const HUMAN_ERROR: f64 = 0.1;

/// What a [`ladder()`], or the timing of an [`Autopilot`](crate::Autopilot), is measured under.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LadderOptions {
    /// Ticks a second. The default is 60.
    pub tick_rate: f64,
    /// The strength of gravity, in m/s². The default is 9.81.
    pub gravity: f64,
}

impl Default for LadderOptions {
    fn default() -> Self {
        // As in a scene that names neither.
        Self { tick_rate: 60.0, gravity: 9.81 }
    }
}

impl LadderOptions {
    /// These options, at another tick rate.
    #[must_use]
    pub fn with_tick_rate(self, tick_rate: f64) -> Self {
        Self { tick_rate, ..self }
    }

    /// These options, under another strength of gravity.
    #[must_use]
    pub fn with_gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Measure {
    Gap,
    Rise,
}

/// The frame-perfect and the reliable limit in metres, and whether the search met its cap.
type Limits = ([f64; 2], bool);

pub(crate) struct Conditions {
    pub tuning: Tuning,
    pub dt: f64,
    /// In m/s².
    pub gravity: f64,
}

impl Conditions {
    pub(crate) fn new(tuning: &Tuning, tick_rate: f64, gravity: f64) -> Result<Self, Error> {
        traceur::Error::check("tick rate", tick_rate, 1.0, 10_000.0)?;
        traceur::Error::check("gravity", gravity, 0.0, 10_000.0)?;
        Ok(Self { tuning: *tuning, dt: 1.0 / tick_rate, gravity })
    }
}

/// Measures the widest level gap and the highest rise of each combination that the dials allow.
/// With every move on, that takes some seconds of rayon's threads.
///
/// ```
/// use traceur::{MoveSet, Tuning};
/// use traceur_lab::{LadderOptions, ladder};
///
/// let mut tuning = Tuning::default();
/// (tuning.moves, tuning.jump.air_jumps) = (MoveSet::NONE, 0);
/// let limits = ladder(&tuning, &LadderOptions::default())?;
/// // The level has a gap of 3.5 m, which any player must be able to jump.
/// assert!(limits.rung("jump").is_some_and(|jump| jump.reliable_gap > 3.5), "{limits}");
/// # Ok::<(), traceur_lab::Error>(())
/// ```
pub fn ladder(tuning: &Tuning, options: &LadderOptions) -> Result<LadderReport, Error> {
    let conditions = Conditions::new(tuning, options.tick_rate, options.gravity)?;
    measure(tuning, &FIXTURE_COMBOS, |combo, measure| combo.limits(&conditions, measure))
}

/// Measures only the combinations that need no wall, rope or beam beside the obstacle.
pub(crate) fn plain_ladder(conditions: &Conditions) -> Result<LadderReport, Error> {
    measure(&conditions.tuning, &[], |combo, measure| match combo.stock(conditions, measure) {
        Some(stock) => Ok(stock.limits),
        None => combo.limits(conditions, measure),
    })
}

fn measure(
    tuning: &Tuning,
    further: &[Combo],
    limits: impl Fn(&Combo, Measure) -> Result<Limits, Error> + Sync,
) -> Result<LadderReport, Error> {
    let combos = PLAIN_COMBOS.iter().chain(further).filter(|it| it.means.is_on(tuning));
    let rungs = combos.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(|combo| {
        let limits = |measure| limits(combo, measure);
        let (gap, rise) = rayon::join(|| limits(Measure::Gap), || limits(Measure::Rise));
        let (([gap, reliable_gap], wide), ([rise, reliable_rise], high)) = (gap?, rise?);
        let (version, capped) = (Default::default(), wide || high);
        let combo = combo.name.into();
        Ok(Rung { version, combo, gap, rise, reliable_gap, reliable_rise, capped })
    });
    Ok(LadderReport { rungs: rungs.collect::<Result<_, Error>>()? })
}

impl Combo {
    fn limits(&self, conditions: &Conditions, measure: Measure) -> Result<Limits, Error> {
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
        match self.stock(conditions, measure) {
            Some(stock) => Ok(stock.technique),
            None => self.learn(conditions, measure),
        }
    }

    fn learn(&self, conditions: &Conditions, measure: Measure) -> Result<Technique, Error> {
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
