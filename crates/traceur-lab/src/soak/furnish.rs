//! What a soak adds to a level: meeting places, props round them, and uneven ticks.

use rand::Rng;
use traceur::Role;
use traceur::glam::DVec3;
use traceur_level::{Motion, Primitive, Scene, Solid};

use super::SoakOptions;
use super::places::{Places, up_at, vector};
use crate::Error;
use crate::run::Set;

/// How many characters keep coming back to one place.
const GROUP: usize = 5;
/// The lightest and the heaviest loose box, in kilograms.
const MASSES: [f64; 2] = [0.1, 10_000.0];
/// The fastest that a prop turns, in degrees a second.
const FASTEST_SPIN: f64 = 180.0;
/// How many tick lengths are drawn before they come round again.
const LENGTHS: usize = 61;
/// The shortest tick that the library takes, and the longest hitch, in seconds.
const SHORTEST: f64 = 1e-4;
const LONGEST: f64 = 0.5;

/// As likely to be in the lower half by ratio as in the upper.
fn between([least, most]: [f64; 2], random: &mut impl Rng) -> f64 {
    least * libm::pow(most / least, random.random())
}

/// Adds to the scene what the options ask for, and gives the meeting places, if any are needed.
pub(super) fn furnish(
    scene: &mut Scene,
    options: &SoakOptions,
    random: &mut impl Rng,
) -> Result<Vec<DVec3>, Error> {
    if options.uneven_ticks {
        let usual = 1.0 / scene.tick_rate;
        scene.tick_lengths = (0..LENGTHS).map(|_| tick_length(usual, random)).collect();
    }
    if !options.meet && options.props == 0 {
        return Ok(Vec::new());
    }
    let set = Set::new(scene)?;
    let places = Places::new(&set.geometry, set.world(), &scene.tuning);
    let homes = (0..options.characters.div_ceil(GROUP))
        .map(|_| places.pick(&set.geometry, set.world(), random).ok_or(Error::NowhereToStand));
    let homes: Vec<DVec3> = homes.collect::<Result<_, _>>()?;
    for (index, &home) in homes.iter().cycle().take(options.props).enumerate() {
        let floor = places.pick_near(home, &set.geometry, set.world(), random).unwrap_or(home);
        let (up, scale) = (up_at(set.world(), floor), scene.tuning.body.height);
        let prop = match index % 6 {
            2 | 5 => turning_box,
            3 => thing,
            _ => loose_box,
        };
        scene.solids.push(prop(floor, up, scale, random));
    }
    Ok(homes)
}

fn tick_length(usual: f64, random: &mut impl Rng) -> f64 {
    let length = match random.random_range(0..100) {
        0..3 => SHORTEST,
        3..8 => between([SHORTEST, usual], random),
        8..12 => between([usual, usual.max(LONGEST)], random),
        _ => usual * random.random_range(0.5..1.5),
    };
    length.clamp(SHORTEST, 1.0)
}

/// One that is dropped, perhaps from overhead.
fn loose_box(floor: DVec3, up: DVec3, scale: f64, random: &mut impl Rng) -> Solid {
    let size = (vector(0.2, random) + 1.0) * scale * random.random_range(0.15..0.7);
    let lift = size.length() + scale * random.random_range(0.0..1.5);
    let mut solid = Solid::new(Primitive::Box { size }, floor + up * lift);
    (solid.mass, solid.loose) = (Some(between(MASSES, random)), true);
    solid
}

/// A door, a load or a seat, which stands on the floor at any angle.
fn thing(floor: DVec3, up: DVec3, scale: f64, random: &mut impl Rng) -> Solid {
    let (role, size) = match random.random_range(0..3) {
        0 => (Role::Door { locked: random.random_bool(0.1) }, DVec3::new(0.55, 1.15, 0.03)),
        1 => (Role::Load, (vector(0.3, random) + 1.0) * 0.25),
        _ => (Role::Seat { capacity: 1 }, DVec3::new(random.random_range(0.25..1.0), 0.25, 0.28)),
    };
    let mut solid =
        Solid::new(Primitive::Box { size: size * scale }, floor + up * (0.5 * size.y * scale));
    (solid.role, solid.rotation.y) = (role, random.random_range(0.0..360.0));
    solid.mass = (role == Role::Load).then(|| between([1.0, 400.0], random));
    solid
}

/// A turntable, a revolving door or a tumbling block.
fn turning_box(floor: DVec3, up: DVec3, scale: f64, random: &mut impl Rng) -> Solid {
    let size = DVec3::from_array([(); 3].map(|()| scale * between([0.1, 2.0], random)));
    let mut solid = Solid::new(Primitive::Box { size }, floor + up * (0.5 * size.y));
    let axis = if random.random_bool(0.5) { up } else { vector(1.0, random).normalize_or(up) };
    let spin = axis * random.random_range(-FASTEST_SPIN..FASTEST_SPIN);
    solid.motion = Some(Motion::new(DVec3::ZERO, spin));
    solid
}
