//! A player who hunts for speed, by repeating a short pattern of presses.

use rand::Rng;
use traceur::glam::DVec3;
use traceur::{Button, Buttons, Pose};
use traceur_level::{ScriptStep, Span};

use crate::TraceLine;

/// Slower than this, in m/s, a body is going nowhere that the player could follow.
const GOING: f64 = 1.0;

/// One part of a pattern.
struct Beat {
    ticks: u64,
    hold: Buttons,
    /// How far the stick and the look are turned from the way of travel, in degrees.
    turn: f64,
    /// The rise of the look, for each metre ahead.
    pitch: f64,
}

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
