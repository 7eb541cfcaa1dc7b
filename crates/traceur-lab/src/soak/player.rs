//! A player who presses everything and walks into walls on purpose.

use rand::Rng;
use traceur::glam::DVec3;
use traceur::{Button, Buttons};
use traceur_level::{ScriptStep, Span};

use crate::audit::Stance;
use crate::geometry::{Geometry, level_axes};

/// How far the player looks for something to walk into, in metres.
const SIGHT: f64 = 8.0;
/// An obstacle this near, in metres from the body's axis, is worth a jump.
const WITHIN_REACH: f64 = 1.0;

/// Chooses the next step of a character that has just played `last`, and that may have a `home`
/// to keep coming back to.
pub(super) fn next_step(
    last: Option<&ScriptStep>,
    stance: Stance,
    home: Option<DVec3>,
    geometry: &Geometry,
    (tick_rate, buttons): (f64, Buttons),
    random: &mut impl Rng,
) -> (ScriptStep, u64) {
    let [east, south] = level_axes(stance.up);
    let compass = |turns: f64| {
        let (sin, cos) = libm::sincos(turns * std::f64::consts::TAU);
        east * cos + south * sin
    };
    let shin = stance.feet + stance.up * stance.height * random.random_range(0.05..0.5);
    let room = |heading: DVec3| {
        let hit = geometry.first_hit([shin, shin + heading * SIGHT], u32::MAX);
        hit.map_or(SIGHT, |(span, _)| span.enter * SIGHT)
    };
    let ahead =
        last.and_then(|last| last.movement.reject_from_normalized(stance.up).try_normalize());
    let heading = match (random.random_range(0..100), ahead) {
        (0..35, Some(ahead)) => ahead,
        (35..50, Some(ahead)) => (ahead + compass(random.random()) * 0.4).normalize(),
        (50..65, _) => {
            let looks =
                [(); 4].map(|()| compass(random.random())).map(|heading| (room(heading), heading));
            looks
                .into_iter()
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(east, |(_, heading)| heading)
        }
        // Levels are built square, and head-on and diagonal contacts are where ties happen.
        (65..73, _) => compass(f64::from(random.random_range(0..8)) / 8.0),
        _ => compass(random.random()),
    };
    let homeward = home
        .and_then(|home| (home - stance.feet).reject_from_normalized(stance.up).try_normalize());
    let heading = homeward.filter(|_| random.random_bool(0.5)).unwrap_or(heading);
    let speed = match random.random_range(0..100) {
        0..7 => 0.0,
        7..17 => random.random_range(0.01..0.15),
        17..37 => random.random_range(0.15..1.0),
        _ => 1.0,
    };
    let seconds = match random.random_range(0..100) {
        0..15 => 0.0,
        15..55 => random.random_range(0.03..0.3),
        55..95 => random.random_range(0.3..1.2),
        _ => random.random_range(1.2..4.0),
    };
    let ticks = f64::ceil(seconds * tick_rate).max(1.0) as u64;

    let mut step = ScriptStep::new(Span::Ticks(ticks));
    step.movement = heading * speed;
    if random.random_bool(0.1) {
        step.look = Some(compass(random.random()) + stance.up * random.random_range(-1.0..2.0));
    }
    for button in buttons.iter() {
        let chance = match button {
            Button::Jump if room(heading) < WITHIN_REACH => 0.45,
            Button::Jump => 0.2,
            Button::Sprint => 0.4,
            Button::Crouch => 0.15,
            _ => 0.1,
        };
        step.hold.set(button, random.random_bool(chance));
    }
    (step, ticks)
}
