//! A player who presses everything and walks into walls on purpose.

use rand::Rng;
use traceur::glam::DVec3;
use traceur::{Button, Buttons, Pose};
use traceur_level::{ScriptStep, Span};

use crate::TraceLine;
use crate::audit::Stance;
use crate::geometry::{Geometry, level_axes};

/// How far the player looks for something to walk into, in metres.
const SIGHT: f64 = 8.0;
/// An obstacle this near, in metres from the body's axis, is worth a jump.
const WITHIN_REACH: f64 = 1.0;
/// Slower than this, in m/s, a body is going nowhere that the player could follow.
const GOING: f64 = 1.0;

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

/// One part of a pattern.
struct Beat {
    ticks: u64,
    hold: Buttons,
    /// How far the stick and the look are turned from the way of travel, in degrees.
    turn: f64,
    /// The rise of the look, for each metre ahead.
    pitch: f64,
}

/// A hunt for speed, by repeating a short pattern of presses.
pub(super) struct Drill {
    beats: Vec<Beat>,
    played: usize,
    length: usize,
    heading: DVec3,
}

impl Drill {
    pub(super) fn new(
        heading: DVec3,
        (tick_rate, buttons): (f64, Buttons),
        random: &mut impl Rng,
    ) -> Self {
        let (sprints, count) = (random.random_bool(0.7), random.random_range(2..=4));
        let beats = (0..count).map(|_| {
            let mut hold: Buttons = buttons.iter().filter(|_| random.random_bool(0.3)).collect();
            hold.set(Button::Sprint, sprints);
            let seconds = if random.random_bool(0.5) { 0.08 } else { 0.5 };
            Beat {
                ticks: (random.random_range(0.0..seconds) * tick_rate).ceil().max(1.0) as u64,
                hold,
                turn: if random.random_bool(0.5) { 0.0 } else { random.random_range(-90.0..90.0) },
                pitch: random.random_range(-0.5..1.5),
            }
        });
        let beats = beats.collect();
        Self { beats, played: 0, length: count * random.random_range(4..20), heading }
    }

    /// The next step and its length in ticks, until the drill is over.
    pub(super) fn next_step(&mut self, now: &TraceLine) -> Option<(ScriptStep, u64)> {
        if self.played == self.length {
            return None;
        }
        let beat = &self.beats[self.played % self.beats.len()];
        self.played += 1;
        let level = now.velocity.reject_from_normalized(now.up);
        if level.length() > GOING {
            self.heading = level.normalize();
        }
        let mut step = ScriptStep::new(Span::Ticks(beat.ticks));
        step.movement = Pose::IDENTITY.rotated_about(now.up, beat.turn).to_world(self.heading);
        (step.look, step.hold) = (Some(step.movement + now.up * beat.pitch), beat.hold);
        Some((step, beat.ticks))
    }
}
