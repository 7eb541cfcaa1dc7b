//! One round: a level and conditions drawn from its number, and a soak of them.

mod clutter;
mod conditions;
mod runway;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur_lab::{Error, Recorders, SoakOptions, SoakReport, soak};
use traceur_level::Scene;

const CHARACTERS: usize = 25;
const TICKS: f64 = 2000.0;

/// Gives no report if the body that was drawn has nowhere to stand.
pub(crate) fn play(round: u64, levels: &[Scene]) -> Result<Option<SoakReport>, Error> {
    let random = &mut Pcg64::seed_from_u64(round);
    let mut scene = match random.random_range(0..10) {
        0..4 => clutter::level(random),
        4 => runway::level(random),
        _ => levels[random.random_range(0..levels.len())].clone(),
    };
    if random.random_bool(0.7) {
        conditions::scramble(&mut scene, random);
    }
    let mut options = SoakOptions::default();
    (options.meet, options.uneven_ticks) = (random.random_bool(0.4), random.random_bool(0.3));
    options.props = if random.random_bool(0.4) { 15 } else { 0 };
    (options.characters, options.seconds) = (CHARACTERS, TICKS / scene.tick_rate);
    (options.seed, options.kept_failures) = (round, 1);
    match soak(&scene, &options, Recorders::default()) {
        Err(Error::NowhereToStand) => Ok(None),
        report => report.map(Some),
    }
}
