//! What to play, as scripts read it.

use godot::prelude::*;
use traceur_pose::Cue;

use crate::convert::to_godot;

/// What a character's animation should be doing in one tick.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TraceurCue {
    /// `idle`, `walk`, `run`, `crouch`, `crouch_walk`, `jump`, `fall`, or that of a move, such as `vault`.
    #[var(no_set)]
    clip: StringName,
    /// The share of the clip that has played, from 0 to 1.
    #[var(no_set)]
    phase: f64,
    /// How many times its own speed to play it at, to keep pace with the ground or to last as long as the move.
    #[var(no_set)]
    rate: f64,
    /// The way that it travels, in radians to the right of its facing; 0 at rest.
    #[var(no_set)]
    direction: f64,
    /// How fast it turns to the right, in radians a second.
    #[var(no_set)]
    turn_rate: f64,
    /// The level direction to lean in. Its length is the angle in radians.
    #[var(no_set)]
    lean: Vector3,
    /// A short clip to play over the main one: `start`, `stop`, `turn_left`, `turn_right`, `take_off`,
    /// `air_jump`, `wall_jump` or `land`; or none.
    #[var(no_set)]
    accent: StringName,
    /// How long ago that began, in seconds: 0 on its first tick.
    #[var(no_set)]
    accent_time: f64,
    /// How hard a landing or a stop is, from 0 to 1.
    #[var(no_set)]
    accent_weight: f64,
}

impl TraceurCue {
    /// Before the first tick it is an idle.
    pub fn of(cue: Option<&Cue>) -> Gd<Self> {
        let accent = cue.and_then(|cue| cue.accent);
        Gd::from_object(Self {
            clip: cue.map_or("idle", |cue| cue.clip).into(),
            phase: cue.map_or(0.0, |cue| cue.phase),
            rate: cue.map_or(1.0, |cue| cue.rate),
            direction: cue.map_or(0.0, |cue| cue.direction),
            turn_rate: cue.map_or(0.0, |cue| cue.turn_rate),
            lean: cue.map_or(Vector3::ZERO, |cue| to_godot(cue.lean)),
            accent: accent.map_or("", |accent| accent.clip).into(),
            accent_time: accent.map_or(0.0, |accent| accent.time),
            accent_weight: accent.map_or(0.0, |accent| accent.weight),
        })
    }
}
