//! What an animation system should play.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Activity, Mode};

use crate::accent::{Accent, Accents, STILL, angle_to_right};
use crate::clip::Clip;
use crate::error::Error;
use crate::stride::Stride;
use crate::subject::Subject;

/// Faster than this, in m/s, a character runs, unless its clips' own speeds say otherwise.
const RUNNING: f64 = 2.2;
/// The gait that is playing is kept until another fits the speed better by this ratio, so that none flickers.
const GAIT_MARGIN: f64 = 1.2;
/// The least and the most that a stride is scaled by. Beyond, only the rate changes.
const STRIDE_SCALES: [f64; 2] = [0.35, 1.5];
/// A gait plays backward beyond the second angle from the facing, and until the first, in radians.
/// Both are past a right angle, so that a plain strafe is always the same.
const BACKWARD: [f64; 2] = [1.7, 1.95];
/// The furthest that hips turn from the shoulders, in radians.
const MOST_HIP_TURN: f64 = 1.2;

/// What to play now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// `idle`, `walk`, `run`, `crouch`, `crouch_walk`, `jump`, `fall`, or the key of a move's clip.
    /// It is `sprint` only if that has been described with its footfalls.
    pub clip: &'static str,
    /// The share of the clip that has played, from 0 to 1.
    pub phase: f64,
    /// How many times its own speed to play it at. A clip with [footfalls](Clip::with_cycle) plays
    /// backward, below 0, when the character goes backward.
    pub rate: f64,
    /// Whether it repeats.
    pub looped: bool,
    /// The way to face: square to the obstacle, in a move that faces one.
    pub facing: DVec3,
    /// What the move crosses or holds.
    pub obstacle: Option<Obstacle>,
    /// The way that it travels, in radians to the right of its facing, from -π to π; 0 at rest.
    pub direction: f64,
    /// How fast it turns to the right, in radians a second.
    pub turn_rate: f64,
    /// The level direction to lean in, into a turn, a start or a stop. Its length is the angle in radians.
    pub lean: DVec3,
    /// Where the feet are in their cycle, if the clip has [footfalls](Clip::with_cycle).
    pub stride: Option<Stride>,
    /// How many times its own length the stride of such a clip should be. With the rate, that keeps pace.
    pub stride_scale: f64,
    /// How far to turn the hips of such a clip to the right, in radians, for it to go the way of travel.
    pub hip_turn: f64,
    /// A start, stop, turn, jump or landing that has just happened.
    pub accent: Option<Accent>,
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
    accents: Accents,
}

impl Cues {
    /// Cues that take every clip to last a second, until told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Describes the game's clip for a key.
    pub fn set(&mut self, key: impl Into<String>, clip: Clip) -> Result<(), Error> {
        clip.check()?;
        self.clips.insert(key.into(), clip);
        Ok(())
    }

    /// Forgets the past, as after a teleport, and keeps the clips.
    pub fn reset(&mut self) {
        (self.last, self.accents) = Default::default();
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
        let (state, up, travel) = (subject.state, subject.state.up(), subject.travel());
        self.accents.update(subject, |key| Some(self.clips.get(key)?.duration), dt);
        let speed = activity.map_or(travel.length(), |activity| activity.speed);
        let key = activity.map_or_else(|| locomotion(subject), |activity| activity.clip);
        let key = if matches!(key, "walk" | "run") { self.gait(speed).unwrap_or(key) } else { key };
        let clip = self.clips.get(key).copied().unwrap_or(Clip::lasting(1.0));
        let timed = activity.and_then(|activity| {
            Some((activity.time, activity.duration.filter(|&whole| whole > 0.0)?))
        });

        let direction =
            if travel.length() < STILL { 0.0 } else { angle_to_right(subject.facing, travel, up) };
        let cycle = clip.cycle.filter(|_| timed.is_none());
        let was_backward = self.last.is_some_and(|last| last.rate < 0.0);
        let backward = cycle.is_some() && direction.abs() > BACKWARD[usize::from(!was_backward)];
        let hip_turn = if backward { direction - PI.copysign(direction) } else { direction };
        let hip_turn = cycle.map_or(0.0, |_| hip_turn.clamp(-MOST_HIP_TURN, MOST_HIP_TURN));
        // People go faster by longer steps and by quicker ones, in about equal parts.
        let pace = if clip.speed > 0.0 { speed / clip.speed } else { 1.0 };
        let stride_scale =
            cycle.map_or(1.0, |_| pace.sqrt().clamp(STRIDE_SCALES[0], STRIDE_SCALES[1]));
        let (phase, rate) = match timed {
            Some((time, whole)) => ((time / whole).clamp(0.0, 1.0), clip.duration / whole),
            None => {
                let rate = if backward { -pace } else { pace } / stride_scale;
                (self.looped_phase(key, &clip, rate * dt / clip.duration), rate)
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
            direction,
            turn_rate: self.accents.turn_rate,
            lean: self.accents.lean[1],
            stride: cycle.map(|cycle| cycle.either_way(phase, rate)),
            stride_scale,
            hip_turn,
            accent: self.accents.current,
        }))
    }

    /// Of the gaits whose footfalls are known, the one that was made for the nearest speed.
    fn gait(&self, speed: f64) -> Option<&'static str> {
        let misfits = ["walk", "run", "sprint"].into_iter().filter_map(|key| {
            let clip = self.clips.get(key).filter(|clip| clip.cycle.is_some())?;
            let is_playing = self.last.is_some_and(|last| last.clip == key);
            let misfit = (speed / clip.speed).max(clip.speed / speed);
            Some((key, if is_playing { misfit / GAIT_MARGIN } else { misfit }))
        });
        misfits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| key)
    }

    fn looped_phase(&self, key: &str, clip: &Clip, step: f64) -> f64 {
        let touchdown = |key: &str| {
            self.clips.get(key).and_then(|clip| clip.cycle).map_or(0.0, |it| it.touchdown())
        };
        // One gait hands its phase to the next, so that the same foot stays down.
        match self.last.filter(|last| last.clip == key || is_gait(last.clip) && is_gait(key)) {
            Some(last) => last.phase - touchdown(last.clip) + touchdown(key) + step,
            None => clip.cycle.map_or(0.0, |cycle| cycle.mid_stance()),
        }
        .rem_euclid(1.0)
    }
}

pub(crate) fn is_gait(key: &str) -> bool {
    matches!(key, "walk" | "run" | "sprint" | "crouch_walk")
}

fn locomotion(subject: Subject<'_>) -> &'static str {
    let (state, speed) = (subject.state, subject.travel().length());
    let crouches = subject.height() < subject.body().height;
    match (subject.is_on_foot(), crouches, speed < STILL) {
        (false, ..) if state.relative_velocity().dot(state.up()) > 0.0 => "jump",
        (false, ..) => "fall",
        (true, true, true) => "crouch",
        (true, true, false) => "crouch_walk",
        (true, false, true) => "idle",
        _ if speed > RUNNING => "run",
        _ => "walk",
    }
}
