//! From a character to the pose of its skeleton.

use std::collections::BTreeMap;
use std::sync::Arc;

use traceur::glam::{DQuat, DVec3};
use traceur::{Activity, Cache, Mode, World};

use super::animation::Animation;
use super::follow::follow;
use super::footfalls::Footfalls;
use super::holds::{Grasp, Holds};
use super::look::Look;
use super::mixer::{FADE, Mixer};
use super::placement::{Placement, arc, toward};
use super::posed::Posed;
use super::skeleton::Skeleton;
use super::walk::{Step, Walker};
use super::warp::{LEAD_IN, Warp};
use crate::accent::STILL;
use crate::clip::Clip;
use crate::cue::{Cue, Cues, is_gait};
use crate::error::{Error, check, check_vector};
use crate::math::{smoothstep, turn};
use crate::{Figure, Mannequin, Stride, Subject};

/// The fastest that a model turns, in radians a second: just over a character's default.
const TURN_RATE: f64 = 14.0;

/// What a game tells an [`Animator`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// A point in the world for the head to turn to, as far as a neck goes.
    pub look_at: Option<DVec3>,
    /// Whether the game's own pose is shown where there is no clip, in place of the mannequin's.
    pub own_pose: bool,
    /// How much the spine, arms and head take the game's own pose whatever else plays, from 0 to 1.
    pub upper_body: f64,
    /// Whether the left and the right hand are kept off holds, as for a sword.
    pub busy_hands: [bool; 2],
    /// Where the game's own walk is in its cycle. With `None`, its footfalls are found by watching it.
    pub stride: Option<Stride>,
}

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

    /// Forgets the past, as after a teleport.
    pub fn reset(&mut self) {
        self.cues.reset();
        self.mannequin.reset();
        (self.walker, self.playing) = (Walker::new(&self.skeleton), Playing::default());
    }

    /// Follows a shift of the world's origin to `by`.
    pub fn shift_origin(&mut self, by: DVec3) {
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
        let (subject, controls) = (subject.into(), self.controls);
        subject.check(dt)?;
        check("upper_body", controls.upper_body, 0.0, 1.0)?;
        controls.look_at.map_or(Ok(()), |point| check_vector("look_at", point))?;
        controls.stride.as_ref().map_or(Ok(()), Stride::check)?;
        let state = subject.state;
        let activity = subject.controller.activity(state, world, &mut self.cache)?;
        let side_move = subject.controller.side_activity(state, world, &mut self.cache)?;
        let figure = self.mannequin.update(subject, world, dt)?;
        let mut cue = self.cues.update(subject, activity.as_ref(), dt)?;

        let from = subject.facing(self.playing.facing).facing;
        self.playing.facing = turn(from, cue.facing, TURN_RATE * dt, state.up());
        let subject = subject.facing(self.playing.facing);
        let model = Placement::standing(state.position(), state.up(), subject.facing);
        // No clip of a walk stoops to the floor, as the mannequin does for a load.
        let stoops = side_move.is_some_and(|it| matches!(it.clip, "lift" | "put_down" | "drag"));
        let animation = self.animations.get(cue.clip).filter(|_| !stoops).cloned();
        let tick = Tick { subject, activity, figure, model, world, dt };
        let edge = self.play(&tick, animation.as_ref(), &mut cue);

        let mut pose = self.body(&tick, &cue, edge)?;
        self.hold(&mut pose, &tick, &cue, edge);
        let (playing, result) = (&mut self.playing, (pose, self.own.clone()));
        let last = playing.results.take().map_or_else(|| result.clone(), |[_, last]| last);
        playing.cue = Some(cue);
        Ok(&playing.results.insert([last, result])[1].0)
    }

    /// Chooses what plays, and where its origin is. Gives the edge of a warped clip's move.
    fn play(
        &mut self,
        tick: &Tick<'_>,
        animation: Option<&Arc<Animation>>,
        cue: &mut Cue,
    ) -> Option<Placement> {
        let (playing, Tick { subject, activity, model, dt, .. }) = (&mut self.playing, *tick);
        let (state, is_first) = (subject.state, playing.results.is_none());
        let now = activity.map(|it| (it.clip, it.time, state.traversals()));
        let before = std::mem::replace(&mut playing.activity, now);
        // One vault may follow another with no tick between. A rollback steps back by less than a fade.
        let goes_on = now.zip(before).is_some_and(|(now, before)| {
            now.0 == before.0 && now.2 == before.2 && now.1 > before.1 - FADE
        });
        let anew = !cue.looped && !goes_on;

        let obstacle = cue.obstacle.filter(|_| !cue.looped);
        let edge = obstacle.map(|it| Placement::standing(it.edge, state.up(), cue.facing));
        if anew || edge.is_none() {
            let met = subject.meets(tick.world);
            let space = &mut self.cache.space(&met, subject.layers());
            let place = edge.zip(obstacle.map(|it| it.height));
            playing.warp = animation.zip(place).and_then(|(it, place)| {
                Warp::new(it, place, (state.position(), playing.holds.hangs()), space)
            });
        }
        let timing =
            activity.and_then(|it| Some([(it.duration? - it.time).max(0.0), it.duration?]));
        if let (Some(warp), Some(edge), Some(timing), Some(animation)) =
            (&mut playing.warp, edge, timing, animation)
        {
            let before = warp.phase;
            warp.advance(edge, state.position(), timing, dt);
            (cue.phase, cue.rate) =
                (warp.phase, (warp.phase - before) * animation.clip.duration / dt);
        }

        let follows = animation.is_none() && !self.controls.own_pose;
        let fade = if playing.warp.is_some() { LEAD_IN } else { FADE };
        let step = if is_first { 1.0 } else { dt / fade };
        playing.following = toward(playing.following, f64::from(follows), step);
        playing.mixer.advance(cue, dt);
        if !follows {
            let layer = playing.mixer.play(cue, animation, (fade, anew));
            layer.origin = match (playing.warp.as_ref().zip(edge), animation) {
                (Some((warp, edge)), _) => warp.origin(edge, model).within(&model),
                (None, Some(animation)) => tick.align(animation, cue).within(&model),
                (None, None) => Placement::IDENTITY,
            };
        } else if playing.following == 1.0 {
            playing.mixer = Mixer::default();
        }
        playing.mixer.accent(cue, cue.accent.and_then(|it| self.animations.get(it.clip)), dt);
        edge.filter(|_| playing.warp.is_some())
    }

    /// The pose with its feet on the ground, and its hands still free.
    fn body(
        &mut self,
        tick: &Tick<'_>,
        cue: &Cue,
        edge: Option<Placement>,
    ) -> Result<Posed, Error> {
        let (playing, rig, Tick { subject, model, dt, .. }) =
            (&mut self.playing, &self.skeleton.0, *tick);
        let followed = (playing.following > 0.0).then(|| follow(&self.skeleton, &tick.figure));
        let own_share = playing.mixer.own_share();
        let stride = if own_share > 0.0 && cue.stride.is_none() {
            let ankles = rig.legs.each_ref().map(|leg| self.own.at(leg.bones[2]));
            let (way, speed) =
                (model.rotation.conjugate() * subject.travel()).normalize_and_length();
            let watched = playing.footfalls.update(ankles, way, self.skeleton.leg_length(), dt);
            self.controls.stride.or(watched.filter(|_| speed >= STILL))
        } else {
            cue.stride
        };
        let has_landing_clip = self.animations.contains_key("land");
        let step = Step { subject, cue, stride, shaping: 1.0 - own_share, has_landing_clip, dt };

        let mut pose = match playing.mixer.pose(&self.own) {
            Some(mut played) => {
                played.place(model);
                if let Some((warp, edge)) = playing.warp.as_ref().zip(edge) {
                    warp.clear_floor(&mut played, edge, model.translation);
                }
                self.walker.apply(&mut played, &step, tick.world)?;
                if let Some(followed) = followed {
                    played = played.mixed(&followed, smoothstep(playing.following));
                    played.planted = [false; 2];
                }
                played
            }
            None => {
                let followed = followed.unwrap_or_else(|| follow(&self.skeleton, &tick.figure));
                // The planter keeps up, so that a clip takes the feet over from where they are.
                if !self.animations.is_empty() {
                    self.walker.apply(
                        &mut followed.clone(),
                        &Step { shaping: 0.0, ..step },
                        tick.world,
                    )?;
                }
                followed
            }
        };
        playing.upper_body = toward(playing.upper_body, self.controls.upper_body, dt / FADE);
        if playing.upper_body > 0.0 {
            for bone in (0..pose.bones.len()).filter(|&bone| rig.is_upper(bone)) {
                pose.bones[bone] =
                    pose.bones[bone].mixed(&self.own.bones[bone], smoothstep(playing.upper_body));
            }
        }
        playing.look.apply(&mut pose, self.controls.look_at, model.rotation, dt);
        Ok(pose)
    }

    /// Puts hands and feet on a warped clip's contacts, or else on what the mannequin holds.
    fn hold(&mut self, pose: &mut Posed, tick: &Tick<'_>, cue: &Cue, edge: Option<Placement>) {
        let (playing, state) = (&mut self.playing, tick.subject.state);
        let mode = if tick.walks(cue) { Mode::Ground } else { state.mode() };
        let warped = playing.warp.as_ref().zip(edge).map(|(warp, edge)| warp.grasps(edge));
        let mut grasps =
            warped.unwrap_or_else(|| Grasp::of_figure(&tick.figure, &self.skeleton.0, mode));
        for (grasp, is_busy) in grasps.iter_mut().zip(self.controls.busy_hands) {
            grasp.take_if(|_| is_busy);
        }
        let is_eased = warped.is_some() || playing.results.is_none();
        playing.holds.update(grasps, is_eased, tick.subject, tick.dt);
        playing.holds.apply(pose, state, tick.dt);
        if let Some((warp, edge)) = playing.warp.as_ref().zip(edge) {
            warp.clear_floor(pose, edge, state.position());
        }
    }
}

/// What one update knows.
#[derive(Clone, Copy)]
struct Tick<'a> {
    subject: Subject<'a>,
    activity: Option<Activity>,
    figure: Figure,
    /// Where a model stands that only goes along with the character.
    model: Placement,
    world: &'a dyn World,
    dt: f64,
}

impl Tick<'_> {
    fn walks(&self, cue: &Cue) -> bool {
        self.subject.is_on_foot() && (self.activity.is_none() || is_gait(cue.clip))
    }

    /// Where a clip's origin goes. Clips do not agree on where that is in a move that leaves the
    /// floor, so there the hips go to the mannequin's.
    fn align(&self, animation: &Animation, cue: &Cue) -> Placement {
        let (state, Figure { pelvis, neck, .. }) = (self.subject.state, self.figure);
        let stays = matches!(
            state.mode(),
            Mode::Ground | Mode::Air | Mode::Slide | Mode::Custom | Mode::Named(_)
        );
        let hips = if cue.looped { animation.hips } else { animation.pose(cue.phase).hips() };
        if stays || self.walks(cue) {
            // A clip that plays once may have root motion, which the move itself makes.
            let travel =
                if cue.looped { DVec3::ZERO } else { animation.root(cue.phase).with_y(0.0) };
            return self.model * Placement::at(-travel);
        }
        let hangs = state.mode() == Mode::Swing;
        let tilt = if hangs { arc(state.up(), neck - pelvis) } else { DQuat::IDENTITY };
        let rotation = tilt * self.model.rotation;
        Placement { rotation, ..Placement::at(pelvis - rotation * hips) }
    }
}
