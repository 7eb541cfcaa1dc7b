//! From a character to the pose of its skeleton.

mod controls;
mod stages;

use std::collections::BTreeMap;
use std::sync::Arc;

use traceur::glam::{DQuat, DVec3};
use traceur::{Cache, World};

pub use self::controls::Controls;
use self::stages::Tick;
use super::animation::Animation;
use super::elbow_room::ElbowRoom;
use super::footfalls::Footfalls;
use super::holds::Holds;
use super::look::Look;
use super::mixer::Mixer;
use super::placement::Placement;
use super::posed::Posed;
use super::skeleton::Skeleton;
use super::walk::Walker;
use super::warp::Warp;
use crate::clip::Clip;
use crate::cue::{Cue, Cues};
use crate::error::Error;
use crate::math::{smoothstep, turn};
use crate::subject::Ride;
use crate::{Mannequin, Subject};

/// The fastest that a model turns, in radians a second: just over a character's default.
const TURN_RATE: f64 = 14.0;

/// Poses one character's skeleton: plays its clips, fits them to the level, and follows a mannequin
/// where it has none. Clones share their clips.
#[derive(Clone, Debug)]
pub struct Animator {
    /// They hold until they are changed.
    pub controls: Controls,
    skeleton: Skeleton,
    animations: BTreeMap<String, Arc<Animation>>,
    /// For each bone, whether it is ever posed.
    moved: Vec<bool>,
    /// The game's own pose, as last given.
    own: Posed,
    cues: Cues,
    mannequin: Mannequin,
    walker: Walker,
    cache: Cache,
    playing: Playing,
}

/// All that a teleport forgets.
#[derive(Clone, Debug, Default)]
struct Playing {
    facing: DVec3,
    mixer: Mixer,
    /// How much the mannequin is followed, from 0 to 1.
    following: f64,
    upper_body: f64,
    warp: Option<Warp>,
    /// The key and the time of the move, and the count of traversals, to tell a new move by.
    activity: Option<(&'static str, f64, u32)>,
    holds: Holds,
    look: Look,
    room: ElbowRoom,
    ride: Ride,
    footfalls: Footfalls,
    cue: Option<Cue>,
    /// After the last two ticks: the pose, and the game's own that went into it.
    results: Option<[(Posed, Posed); 2]>,
}

impl Animator {
    /// One with no clips yet.
    pub fn new(skeleton: &Skeleton) -> Result<Self, Error> {
        let (rig, mut moved) = (&skeleton.0, vec![false; skeleton.bones().len()]);
        let limbs = rig.chains().flat_map(|chain| chain.bones.iter().chain(&chain.digits));
        let turned = limbs.chain(&rig.spine).chain(&rig.neck).chain([&rig.pelvis]);
        turned.for_each(|&bone| moved[bone] = true);
        Ok(Self {
            controls: Controls::default(),
            skeleton: skeleton.clone(),
            animations: BTreeMap::new(),
            moved,
            own: Posed::at_rest(skeleton),
            cues: Cues::new(),
            mannequin: Mannequin::with_proportions(skeleton.proportions())?,
            walker: Walker::new(skeleton),
            cache: Cache::new(),
            playing: Playing::default(),
        })
    }

    /// What it poses.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Takes a copy of a clip, to play for a cue's key. `sample` is given times in seconds, each with the
    /// bones at rest, and sets those that the clip moves. A walk's footfalls and speed are measured.
    pub fn add_clip(
        &mut self,
        key: &str,
        clip: Clip,
        sample: impl FnMut(f64, &mut [Placement]),
    ) -> Result<(), Error> {
        let animation = Animation::new(&self.skeleton, key, clip, sample)
            .and_then(|animation| self.cues.set(key, animation.clip).map(|()| animation))
            .map_err(|cause| Error::Clip { key: key.into(), cause: cause.into() })?;
        for (bone, moved) in self.moved.iter_mut().enumerate() {
            *moved = *moved || animation.moves(bone);
        }
        self.skeleton.0.roots().for_each(|bone| self.moved[bone] = false);
        self.animations.insert(key.into(), Arc::new(animation));
        Ok(())
    }

    /// Drops every clip.
    pub fn clear_clips(&mut self) {
        (self.animations, self.cues) = Default::default();
    }

    /// The clip that it has for a key, with what was measured.
    pub fn clip(&self, key: &str) -> Option<&Clip> {
        self.animations.get(key).map(|animation| &animation.clip)
    }

    /// Whether it ever poses a bone. An engine should leave the others alone.
    pub fn moves(&self, bone: usize) -> bool {
        self.moved.get(bone) == Some(&true)
    }

    /// Takes the pose that the game's own animation has now: each bone in its parent's space, or in that of
    /// a model which stands where the character does and faces +Z. See [`Controls::own_pose`].
    pub fn set_own_pose(&mut self, bones: &[Placement]) -> Result<(), Error> {
        self.own = Posed::from_bones(&self.skeleton, bones)?;
        Ok(())
    }

    /// Forgets the past. A teleport of over 1.5 m does this by itself.
    pub fn reset(&mut self) {
        self.cues.reset();
        self.mannequin.reset();
        (self.walker, self.playing) = (Walker::new(&self.skeleton), Playing::default());
    }

    /// Follows a shift of the world's origin to `by`.
    pub fn shift_origin(&mut self, by: DVec3) {
        self.playing.ride.shift_origin(by);
        self.playing.results.iter_mut().flatten().for_each(|it| it.0.place(Placement::at(-by)));
    }

    /// What played in the last tick. In a warped clip, the phase and the rate are the warped ones.
    pub fn cue(&self) -> Option<&Cue> {
        self.playing.cue.as_ref()
    }

    /// The pose `alpha` of the way (0 to 1) through the last tick, once there has been one.
    pub fn pose(&self, alpha: f64) -> Option<Posed> {
        let [(before, own_before), (now, own_now)] = self.playing.results.as_ref()?;
        let (mut pose, rig) = (now.blended(before, alpha), &self.skeleton.0);
        let share = self.playing.mixer.own_share().max(smoothstep(self.playing.upper_body));
        if share > 0.0 {
            // The game animates on frames, so above the waist its pose is newer than any tick's.
            let mut used = own_before.clone();
            used.mix(&own_now.bones, if alpha < 1.0 { alpha.max(0.0) } else { 1.0 });
            let palms = Vec::from_iter(rig.arms.iter().flatten().map(|arm| (arm, pose.pad(arm))));
            for bone in (0..pose.bones.len()).filter(|&bone| rig.is_upper(bone)) {
                let since = used.bones[bone].rotation.conjugate() * self.own.bones[bone].rotation;
                pose.bones[bone].rotation *= DQuat::IDENTITY.lerp(since, share);
            }
            for (side, (arm, palm)) in palms.into_iter().enumerate() {
                pose.put(arm, palm, None, pose.held[side]);
            }
        }
        Some(pose)
    }

    /// All that an engine does in a frame. `live` is the bones as its own animation has left them, with the
    /// topmost in the world, and `model` is [where](Placement::standing) the character is drawn. Gives the
    /// pose [`under`](Posed::under) those, of which to write the bones that it [`moves`](Self::moves).
    pub fn frame(
        &mut self,
        live: &[Placement],
        model: Placement,
        alpha: f64,
    ) -> Result<Option<Posed>, Error> {
        let mut own = Posed::from_bones(&self.skeleton, live)?;
        let pelvis = self.skeleton.0.pelvis;
        own.set_world(pelvis, own.world(pelvis).within(&model));
        self.own = own;
        self.pose(alpha).map(|pose| pose.under(live)).transpose()
    }

    /// Poses the skeleton. Call it after each tick, with that tick's world and length.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        world: &dyn World,
        dt: f64,
    ) -> Result<&Posed, Error> {
        let subject = subject.into();
        subject.check(dt)?;
        self.controls.check()?;
        let state = subject.state;
        let activity = subject.controller.activity(state, world, &mut self.cache)?;
        let side_move = subject.controller.side_activity(state, world, &mut self.cache)?;
        let mut ride = self.playing.ride;
        if ride.update(subject, world, dt).is_none() {
            self.reset();
        }
        self.playing.ride = ride;
        let figure = self.mannequin.update(subject, world, dt)?;
        let mut cue = self.cues.update(subject, activity.as_ref(), dt)?;

        let from = subject.facing(self.playing.facing).facing;
        self.playing.facing = turn(from, cue.facing, TURN_RATE * dt, state.up());
        let subject = subject.facing(self.playing.facing);
        let model = Placement::standing(state.position(), state.up(), subject.facing);
        // No clip of a walk stoops to the floor, as the mannequin does for a load.
        let stoops = side_move.is_some_and(|it| matches!(it.clip, "lift" | "put_down" | "drag"));
        let animation = self.animations.get(cue.clip).filter(|_| !stoops).cloned();
        let tick = Tick { subject, activity, figure, model, floors: self.floors(state), world, dt };
        let edge = self.play(&tick, animation.as_ref(), &mut cue);

        let mut pose = self.body(&tick, &cue, edge)?;
        self.hold(&mut pose, &tick, &cue, edge);
        let (playing, result) = (&mut self.playing, (pose, self.own.clone()));
        let last = playing.results.take().map_or_else(|| result.clone(), |[_, last]| last);
        playing.cue = Some(cue);
        Ok(&playing.results.insert([last, result])[1].0)
    }
}
