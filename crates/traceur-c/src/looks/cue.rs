//! Clips, and which to play: for a game that has an animation graph of its own.

use std::ffi::c_char;

use traceur::{Character, SimpleWorld};
use traceur_pose::{Clip, Cue, Cues, Part};

use super::slot::Look;
use super::{lacks, on_looks, unposed};
use crate::call::{Result, TraceurStatus};
use crate::host::TraceurHost;
use crate::math::{TraceurBool, TraceurVec3};
use crate::raw::{self, Out, Struct};

/// From when to when in a clip a hand or a foot is on the obstacle, in seconds. With both 0, it never is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurTouch {
    /// When it comes down.
    pub from: f64,
    /// When it leaves.
    pub to: f64,
}

/// What one of a game's clips was made for. All but its key and its duration may be 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurClip {
    /// The size of this struct.
    pub size: u32,
    /// How long it lasts, in seconds.
    pub duration: f64,
    /// The speed at which it keeps pace with the ground. A rig measures that of a walk or a run.
    pub speed: f64,
    /// Where the edge is that it was made for: right, up and forward of its origin.
    pub edge: TraceurVec3,
    /// How deep the obstacle is that it crosses.
    pub depth: f64,
    /// When the left hand is on that.
    pub left_hand: TraceurTouch,
    /// When the right hand is.
    pub right_hand: TraceurTouch,
    /// When the left foot is.
    pub left_foot: TraceurTouch,
    /// When the right foot is.
    pub right_foot: TraceurTouch,
    /// What it is played for, such as `run` or `vault`.
    pub key: *const c_char,
}

impl Struct for TraceurClip {}

impl TraceurClip {
    pub(super) unsafe fn read<'a>(&self) -> Result<(&'a str, Clip)> {
        let mut clip = Clip::lasting(self.duration)
            .at_speed(self.speed)
            .with_edge(self.edge)
            .with_depth(self.depth);
        let touches = [self.left_hand, self.right_hand, self.left_foot, self.right_foot];
        for (part, touch) in
            Part::ALL.into_iter().zip(touches).filter(|it| it.1 != TraceurTouch::default())
        {
            clip = clip.with_contact(part, touch.from, touch.to);
        }
        Ok((raw::text(self.key, "key")?, clip))
    }
}

/// Which clip to play, and how. Its texts last as long as the process.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurCue {
    /// The size of this struct.
    pub size: u32,
    /// Whether the clip repeats.
    pub looped: TraceurBool,
    /// The share of it that has played, from 0 to 1.
    pub phase: f64,
    /// How many times its own speed to play it at.
    pub rate: f64,
    /// The way to face: square to the obstacle, in a move that faces one.
    pub facing: TraceurVec3,
    /// The way of travel, in degrees to the right of that.
    pub direction: f64,
    /// How fast it turns to the right, in degrees a second.
    pub turn_rate: f64,
    /// The level direction to lean in. Its length is the angle, in degrees.
    pub lean: TraceurVec3,
    /// The obstacle's edge, or the point held.
    pub edge: TraceurVec3,
    /// Where the clip's origin goes for the clip's edge to meet the real one.
    pub origin: TraceurVec3,
    /// The obstacle's height.
    pub height: f64,
    /// That height over the clip's.
    pub warp: f64,
    /// How long ago the accent began, in seconds: 0 on its first step.
    pub accent_time: f64,
    /// How hard a landing or a stop is, from 0 to 1.
    pub accent_weight: f64,
    /// Whether `edge`, `origin`, `height` and `warp` count.
    pub has_obstacle: TraceurBool,
    /// The clip's key.
    pub clip: *const c_char,
    /// The key of a clip to play once over that, such as `land`; or null.
    pub accent: *const c_char,
}

impl Struct for TraceurCue {}

impl From<&Cue> for TraceurCue {
    fn from(cue: &Cue) -> Self {
        let mut it = Self {
            looped: cue.looped.into(),
            phase: cue.phase,
            rate: cue.rate,
            facing: cue.facing.into(),
            direction: cue.direction.to_degrees(),
            turn_rate: cue.turn_rate.to_degrees(),
            lean: cue.lean.map(f64::to_degrees).into(),
            clip: raw::lasting(cue.clip),
            ..raw::blank()
        };
        if let Some(obstacle) = cue.obstacle {
            (it.has_obstacle, it.height, it.warp) = (1, obstacle.height, obstacle.warp);
            (it.edge, it.origin) = (obstacle.edge.into(), obstacle.origin.into());
        }
        if let Some(accent) = cue.accent {
            (it.accent, it.accent_time, it.accent_weight) =
                (raw::lasting(accent.clip), accent.time, accent.weight);
        }
        it
    }
}

pub(super) struct Cueing {
    cues: Cues,
    last: Option<Cue>,
}

impl Look for Cueing {
    fn reset(&mut self) {
        self.cues.reset();
    }

    fn pose(&mut self, character: &mut Character, world: &SimpleWorld, dt: f64) -> Result {
        let activity = character.activity(world)?;
        self.last = Some(self.cues.update(&*character, activity.as_ref(), dt)?);
        Ok(())
    }
}

/// Has each step say which of these clips a character should play. One that is not described is taken to last a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_set_clips(
    host: *mut TraceurHost,
    key: u64,
    clips: *const TraceurClip,
    count: usize,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, _| {
        let mut cues = Cues::new();
        raw::each(clips, count, "clips", |it| {
            it.read().and_then(|(key, clip)| Ok(cues.set(key, clip)?))
        })?;
        looks.cues.set(Some(Cueing { cues, last: None }));
        Ok(())
    })
}

/// Gives the last step's cue, for those clips or else for the character's rig.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_cue(
    host: *const TraceurHost,
    key: u64,
    cue: *mut TraceurCue,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, _| {
        let last = looks.cues.get().map(|it| it.last.as_ref());
        let last = last.or(looks.animator.get().map(traceur_pose::Animator::cue));
        let last = last.ok_or_else(|| lacks("clips or a rig", key))?.ok_or_else(|| unposed(key))?;
        Out::sized(cue, "cue")?.put(last.into())
    })
}
