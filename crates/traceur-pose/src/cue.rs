//! What an animation system should play.

use std::collections::BTreeMap;

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Activity, Mode};

use crate::Subject;
use crate::error::{Error, check, check_vector};

/// Slower than this, in m/s, a character is idle; faster than the second, it runs.
const PACES: [f64; 2] = [0.1, 2.2];

/// What a game's clip was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// How long it lasts, in seconds.
    pub duration: f64,
    /// The speed at which it keeps pace with the ground, in m/s, or 0 if it has none.
    pub speed: f64,
    /// Where the edge or hold is from the clip's origin: right, up and forward, in metres.
    pub edge: DVec3,
}

impl Clip {
    /// A clip with no speed, whose edge is at its origin.
    pub fn lasting(duration: f64) -> Self {
        Self { duration, speed: 0.0, edge: DVec3::ZERO }
    }

    /// This clip, made for a speed.
    pub fn at_speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// This clip, made for an edge that is right, up and forward of its origin.
    pub fn with_edge(self, edge: impl Into<DVec3>) -> Self {
        Self { edge: edge.into(), ..self }
    }
}

/// What to play now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// `idle`, `walk`, `run`, `crouch`, `crouch_walk`, `jump`, `fall`, or the key of a move's clip.
    pub clip: &'static str,
    /// The share of the clip that has played, from 0 to 1.
    pub phase: f64,
    /// How many times its own speed to play it at.
    pub rate: f64,
    /// Whether it repeats.
    pub looped: bool,
    /// The way to face: square to the obstacle, in a move that faces one.
    pub facing: DVec3,
    /// What the move crosses or holds.
    pub obstacle: Option<Obstacle>,
}

/// An obstacle, and how to fit a clip to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its edge, or the point held.
    pub edge: DVec3,
    /// Its height above where a vault or mantle began; otherwise above the body's lowest point.
    pub height: f64,
    /// Where the clip's origin goes for the clip's edge to meet the real one.
    pub origin: DVec3,
    /// The real height over the clip's, or 1 if the clip has none. To warp rather than align, scale
    /// the clip's rise by this and put its origin `height` below the edge.
    pub warp: f64,
}

/// Turns one character's state into cues.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    clips: BTreeMap<String, Clip>,
    last: Option<Cue>,
}

impl Cues {
    /// Cues that take every clip to last a second, until told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Describes the game's clip for a key.
    pub fn set(&mut self, key: impl Into<String>, clip: Clip) -> Result<(), Error> {
        check("clip.duration", clip.duration, 0.01, 1e3)?;
        check("clip.speed", clip.speed, 0.0, 1e3)?;
        check_vector("clip.edge", clip.edge)?;
        self.clips.insert(key.into(), clip);
        Ok(())
    }

    /// The cue `dt` seconds after the last, given [`Controller::activity`](traceur::Controller::activity).
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        activity: Option<&Activity>,
        dt: f64,
    ) -> Result<Cue, Error> {
        let subject = subject.into();
        subject.check(dt)?;
        let (state, up) = (subject.state, subject.state.up());
        let key = activity.map_or_else(|| locomotion(subject), |activity| activity.clip);
        let clip = self.clips.get(key).copied().unwrap_or(Clip::lasting(1.0));
        let timed = activity.and_then(|activity| {
            Some((activity.time, activity.duration.filter(|&whole| whole > 0.0)?))
        });
        let (phase, rate) = match timed {
            Some((time, whole)) => ((time / whole).clamp(0.0, 1.0), clip.duration / whole),
            None => {
                let speed = activity.map_or(subject.travel().length(), |activity| activity.speed);
                let rate = if clip.speed > 0.0 { speed / clip.speed } else { 1.0 };
                // One gait hands its phase to the next, so that the same foot stays down.
                let is_gait = |key| matches!(key, "walk" | "run" | "crouch_walk");
                let last =
                    self.last.filter(|last| last.clip == key || is_gait(last.clip) && is_gait(key));
                (last.map_or(0.0, |last| (last.phase + rate * dt / clip.duration).fract()), rate)
            }
        };
        let faces_it = matches!(
            state.mode(),
            Mode::Vault | Mode::Mantle | Mode::Hang | Mode::Climb | Mode::Grips | Mode::Ladder
        );
        let target = activity.and_then(|activity| activity.target);
        let squared = target
            .filter(|_| faces_it)
            .and_then(|target| flatten(-target.normal, up).try_normalize());
        let facing = squared.unwrap_or(subject.facing);
        let obstacle = activity.zip(target).map(|(activity, target)| {
            let height = if activity.obstacle_height > 0.0 {
                activity.obstacle_height
            } else {
                target.height
            };
            let offset = facing.cross(up) * clip.edge.x + up * clip.edge.y + facing * clip.edge.z;
            let warp = if clip.edge.y > 0.0 { height / clip.edge.y } else { 1.0 };
            Obstacle { edge: target.point, height, origin: target.point - offset, warp }
        });
        Ok(*self.last.insert(Cue {
            clip: key,
            phase,
            rate,
            looped: timed.is_none(),
            facing,
            obstacle,
        }))
    }
}

fn locomotion(subject: Subject<'_>) -> &'static str {
    let (state, speed) = (subject.state, subject.travel().length());
    let crouches = subject.height() < subject.body().height;
    match (subject.is_on_foot(), crouches, speed < PACES[0]) {
        (false, ..) if state.relative_velocity().dot(state.up()) > 0.0 => "jump",
        (false, ..) => "fall",
        (true, true, true) => "crouch",
        (true, true, false) => "crouch_walk",
        (true, false, true) => "idle",
        _ if speed > PACES[1] => "run",
        _ => "walk",
    }
}
