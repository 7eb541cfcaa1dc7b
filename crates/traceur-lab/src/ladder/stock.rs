//! What the ladder's search finds for the default dials. It takes seconds and is the same for every
//! level, so it is kept in `stock.json`, which a test holds to the search.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use traceur::Tuning;

use super::combos::Combo;
use super::{Conditions, LadderOptions, Limits, Measure};
use crate::maneuver::Technique;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stock {
    combo: String,
    measure: Measure,
    pub limits: Limits,
    pub technique: Technique,
}

static STOCK: LazyLock<Vec<Stock>> =
    LazyLock::new(|| serde_json::from_str(include_str!("stock.json")).unwrap_or_default());

fn usual() -> Option<Conditions> {
    let LadderOptions { tick_rate, gravity } = LadderOptions::default();
    Conditions::new(&Tuning::default(), tick_rate, gravity).ok()
}

impl Combo {
    /// What the search would find, if all that this combination plays with is as by default.
    pub(super) fn stock(
        &self,
        conditions: &Conditions,
        measure: Measure,
    ) -> Option<&'static Stock> {
        let played = |it: &Conditions| (self.tuning(&it.tuning), it.dt, it.gravity);
        let stock = STOCK.iter().find(|it| it.combo == self.name && it.measure == measure)?;
        (played(conditions) == played(&usual()?)).then_some(stock)
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;
    use traceur::MoveSet;

    use super::super::PLAIN_COMBOS;
    use super::*;

    #[test]
    fn the_stock_is_what_the_search_finds() {
        let conditions = &usual().unwrap();
        let found = PLAIN_COMBOS.par_iter().flat_map(|combo| {
            [Measure::Gap, Measure::Rise].into_par_iter().map(move |measure| Stock {
                combo: combo.name.into(),
                measure,
                limits: combo.limits(conditions, measure).unwrap(),
                technique: combo.learn(conditions, measure).unwrap(),
            })
        });
        let found: Vec<_> = found.collect();
        let lines = Vec::from_iter(found.iter().map(|it| serde_json::to_string(it).unwrap()));
        assert!(found == *STOCK, "save this as stock.json:\n[\n{}\n]", lines.join(",\n"));
    }

    #[test]
    fn only_what_plays_with_the_default_dials_is_taken_from_stock() {
        let stocked = |change: fn(&mut Conditions)| {
            let mut conditions = usual().unwrap();
            change(&mut conditions);
            PLAIN_COMBOS.iter().filter(|it| it.stock(&conditions, Measure::Gap).is_some()).count()
        };
        assert_eq!(stocked(|_| {}), PLAIN_COMBOS.len());
        assert_eq!(stocked(|it| it.tuning.moves = MoveSet::NONE), 2);
        assert_eq!(stocked(|it| it.tuning.jump.air_jumps = 2), 3);
        assert_eq!(stocked(|it| it.tuning.walk.speed += 0.01), 0);
        assert_eq!(stocked(|it| it.dt /= 2.0), 0);
        assert_eq!(stocked(|it| it.gravity = 20.0), 0);
    }
}
