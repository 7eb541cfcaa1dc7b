//! The brief things that a body does between moves: starts, stops, turns, jumps and landings.

use traceur::Mode;
use traceur::glam::DVec3;
use traceur::math::flatten;

use crate::Subject;
use crate::math::fade;

/// Slower than this, in m/s, a character stands.
pub(crate) const STILL: f64 = 0.1;
/// How long an accent lasts if its clip has not been described, in seconds.
const BRIEF: f64 = 0.4;
/// A landing at this speed, in m/s, has its full weight. That is a fall of about 4 m.
const HARD_LANDING: f64 = 9.0;
/// A stop from this speed, in m/s, has its full weight.
const HARD_STOP: f64 = 6.0;
/// How long a speed is remembered for the weight of a stop, in seconds.
const PACE_MEMORY: f64 = 0.5;
/// A turn on the spot is faster than this, in radians a second, which few platforms are.
const TURNING: f64 = 1.5;
/// A body that leaves a wall with this change of velocity, in m/s, has pushed off and not let go.
const PUSH_OFF: f64 = 1.5;
/// A body that leaves the ground rising faster than this, in m/s, has jumped.
const TAKE_OFF: f64 = 1.0;
/// The share of the angle that would balance an acceleration which is shown. All of it looks like skating.
const LEAN_SHARE: f64 = 0.5;
/// The furthest lean, in radians.
const MOST_LEAN: f64 = 0.3;
/// The time constant of each of the lean's two stages of easing, in seconds.
const LEAN_LAG: f64 = 0.07;
/// What a lean is judged against, in m/s². It is a matter of looks, so the level's own is not asked.
const GRAVITY: f64 = 9.8;

/// A short clip to play once, over the main one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accent {
    /// `start`, `stop`, `turn_left`, `turn_right`, `take_off`, `air_jump`, `wall_jump` or `land`.
    pub clip: &'static str,
    /// How long ago it began, in seconds: 0 on its first tick.
    pub time: f64,
    /// The share of its clip that has played, from 0 to 1.
    pub phase: f64,
    /// How hard a landing or a stop is, from 0 to 1. Any other has 1.
    pub weight: f64,
}

/// What is compared from tick to tick. States are, and not events, so that a puppet has accents too.
#[derive(Clone, Copy, Debug)]
struct Moment {
    mode: Mode,
    is_on_foot: bool,
    is_moving: bool,
    velocity: DVec3,
    facing: DVec3,
    air_jumps: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Accents {
    last: Option<Moment>,
    pace: f64,
    pub current: Option<Accent>,
    pub turn_rate: f64,
    /// Half eased, and fully.
    pub lean: [DVec3; 2],
}

impl Accents {
    pub(crate) fn update(
        &mut self,
        subject: Subject<'_>,
        duration_of: impl Fn(&str) -> Option<f64>,
        dt: f64,
    ) {
        let (state, up, speed) = (subject.state, subject.state.up(), subject.travel().length());
        let now = Moment {
            mode: state.mode(),
            is_on_foot: subject.is_on_foot(),
            is_moving: speed >= STILL,
            velocity: state.relative_velocity(),
            facing: subject.facing,
            air_jumps: state.jump().air_jumps_used,
        };
        let last = self.last.replace(now).unwrap_or(now);
        self.pace = speed.max(self.pace * fade(PACE_MEMORY, dt));
        self.turn_rate = angle_to_right(last.facing, now.facing, up) / dt;

        let walks = last.is_on_foot && now.is_on_foot;
        let push = if walks { flatten(now.velocity - last.velocity, up) / dt } else { DVec3::ZERO };
        let lean = (push * (LEAN_SHARE / GRAVITY)).clamp_length_max(MOST_LEAN);
        self.lean[0] = lean.lerp(self.lean[0], fade(LEAN_LAG, dt));
        self.lean[1] = self.lean[0].lerp(self.lean[1], fade(LEAN_LAG, dt));

        let going_on = self.current.and_then(|accent| {
            let time = accent.time + dt;
            let phase = time / duration_of(accent.clip).unwrap_or(BRIEF);
            (phase < 1.0 && fits(accent.clip, &now)).then_some(Accent { time, phase, ..accent })
        });
        let begun = self.begun(&last, &now, up).filter(|(clip, _)| {
            // Nothing on foot cuts a landing short, and a long turn is one turn.
            going_on.is_none_or(|it| !walks || it.clip != "land" && it.clip != *clip)
        });
        self.current =
            begun.map(|(clip, weight)| Accent { clip, time: 0.0, phase: 0.0, weight }).or(going_on);
    }

    fn begun(&self, last: &Moment, now: &Moment, up: DVec3) -> Option<(&'static str, f64)> {
        let (flies, rise) = (now.mode == Mode::Air, now.velocity.dot(up));
        let was_on_wall = matches!(
            last.mode,
            Mode::WallRun | Mode::Hang | Mode::Climb | Mode::Grips | Mode::Ladder
        );
        let pushed = rise > 0.0 && now.velocity.distance(last.velocity) > PUSH_OFF;
        let walks = last.is_on_foot && now.is_on_foot;
        Some(match (last.is_moving, now.is_moving) {
            _ if now.is_on_foot && last.mode == Mode::Air => {
                ("land", (-last.velocity.dot(up) / HARD_LANDING).clamp(0.0, 1.0))
            }
            _ if flies && now.air_jumps > last.air_jumps => ("air_jump", 1.0),
            _ if flies && was_on_wall && pushed => ("wall_jump", 1.0),
            _ if flies && last.is_on_foot && pushed && rise > TAKE_OFF => ("take_off", 1.0),
            (false, true) if walks => ("start", 1.0),
            (true, false) if walks => ("stop", (self.pace / HARD_STOP).min(1.0)),
            (false, false) if walks && self.turn_rate > TURNING => ("turn_right", 1.0),
            (false, false) if walks && self.turn_rate < -TURNING => ("turn_left", 1.0),
            _ => return None,
        })
    }
}

/// Whether an accent can go on.
fn fits(clip: &str, now: &Moment) -> bool {
    match clip {
        "land" => now.is_on_foot,
        "start" => now.is_on_foot && now.is_moving,
        "stop" | "turn_left" | "turn_right" => now.is_on_foot && !now.is_moving,
        _ => now.mode == Mode::Air,
    }
}

/// From one level direction to another, in radians.
pub(crate) fn angle_to_right(from: DVec3, to: DVec3, up: DVec3) -> f64 {
    to.dot(from.cross(up)).atan2(to.dot(from))
}
