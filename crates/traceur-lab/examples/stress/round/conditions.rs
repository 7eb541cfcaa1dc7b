//! Random legal dials, body sizes, gravities and tick rates.

use rand::Rng;
use traceur::glam::{DVec3, dvec3};
use traceur::tuning::DialKind;
use traceur::{Gravity, MoveId, Tuning};
use traceur_level::Scene;

/// As likely to be in the lower half by ratio as in the upper.
fn between(least: f64, most: f64, random: &mut impl Rng) -> f64 {
    least * libm::pow(most / least, random.random())
}

pub(crate) fn scramble(scene: &mut Scene, random: &mut impl Rng) {
    scene.tick_rate = between(10.0, 240.0, random).round();
    let lean = if random.random_bool(0.3) { 0.6 } else { 0.0 };
    let [x, z] = [(); 2].map(|()| lean * random.random_range(-1.0..1.0));
    let strength = between(1.5, 40.0, random);
    scene.gravity = match random.random_bool(0.1) {
        true => Gravity::Toward { point: DVec3::Y * -between(20.0, 500.0, random), strength },
        false => Gravity::Uniform(dvec3(x, -1.0, z).normalize() * strength),
    };
    scene.tuning = tuning(random);
}

/// Most dials stay within a factor of three of their defaults, and a few go to the end of their range.
fn tuning(random: &mut impl Rng) -> Tuning {
    let mut tuning = Tuning::default();
    for dial in tuning.dials().into_iter().filter(|dial| dial.kind != DialKind::Mask) {
        let value = match random.random_range(0..200) {
            0 => dial.min,
            1 => dial.max,
            2..20 if dial.kind == DialKind::Switch => 1.0 - dial.value,
            2..80 => dial.value * between(1.0 / 3.0, 3.0, random),
            _ => dial.value,
        };
        let value = if dial.kind == DialKind::Number { value } else { value.round() };
        tuning.set(dial.name, value.clamp(dial.min, dial.max)).expect("it is in range");
    }
    tuning.moves = MoveId::built_in().filter(|_| random.random_bool(0.9)).collect();
    // A body that cannot walk or swim at all would count as wedged.
    let (walk, swim) = (&mut tuning.walk, &mut tuning.swim);
    for dial in [&mut walk.speed, &mut walk.acceleration, &mut swim.speed, &mut swim.acceleration] {
        *dial = dial.max(0.3);
    }
    let body = &mut tuning.body;
    body.radius = between(0.1, 0.8, random);
    body.height = body.radius * random.random_range(1.8..8.0_f64).max(2.0);
    // A length is in proportion, as the other sizes are.
    let is_round = body.shape == traceur::tuning::BodyShape::Cylinder;
    body.length = if is_round { 0.0 } else { body.length.min(8.0 * body.radius) };
    body.crouch_height = (body.height * random.random_range(0.4..1.0)).max(2.0 * body.radius);
    tuning
}
