//! The stages of an animator's update: what plays, the body and its footing, and then what it holds.

use std::sync::Arc;

use traceur::glam::{DQuat, DVec3};
use traceur::{Activity, Mode, State, World};

use super::Animator;
use crate::accent::STILL;
use crate::cue::{Cue, is_gait};
use crate::error::Error;
use crate::math::{arc, smoothstep, toward};
use crate::rig::animation::Animation;
use crate::rig::follow::follow;
use crate::rig::grasp::Grasp;
use crate::rig::mixer::{FADE, Mixer};
use crate::rig::placement::Placement;
use crate::rig::posed::Posed;
use crate::rig::walk::Step;
use crate::rig::warp::{LEAD_IN, Warp};
use crate::{Figure, Subject};

impl Animator {
    /// For each foot, a point on the character's level, or the foot's own place if that was lower.
    pub(super) fn floors(&self, state: &State) -> [DVec3; 2] {
        self.skeleton.0.legs.each_ref().map(|leg| {
            let last = self.playing.results.as_ref().map(|[_, last]| last.0.pad(leg).position);
            last.filter(|&sole| (sole - state.position()).dot(state.up()) < 0.0)
                .unwrap_or(state.position())
        })
    }

    /// Chooses what plays, and where its origin is. Gives the edge of a warped clip's move.
    pub(super) fn play(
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
    pub(super) fn body(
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
        let (shaping, floors) = (1.0 - own_share, tick.floors);
        let step = Step { subject, cue, stride, shaping, has_landing_clip, floors, dt };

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
        let others = [playing.following, own_share, playing.upper_body, f64::from(edge.is_some())];
        let (met, share) =
            (subject.meets(tick.world), 1.0 - others.into_iter().fold(0.0, f64::max));
        let space = &mut self.cache.space(&met, subject.layers());
        playing.room.apply(&mut pose, share, subject.state.velocity().length(), dt, space);
        Ok(pose)
    }

    /// Puts hands and feet on a warped clip's contacts, or else on what the mannequin holds.
    pub(super) fn hold(
        &mut self,
        pose: &mut Posed,
        tick: &Tick<'_>,
        cue: &Cue,
        edge: Option<Placement>,
    ) {
        let (playing, state) = (&mut self.playing, tick.subject.state);
        let mode = if tick.walks(cue) { Mode::Ground } else { state.mode() };
        let warped = playing.warp.as_ref().zip(edge).map(|(warp, edge)| warp.grasps(edge));
        let mut grasps = warped.unwrap_or_else(|| {
            Grasp::of_figure(&tick.figure, &self.skeleton.0, (mode, tick.subject.is_on_foot()))
        });
        for (grasp, is_busy) in grasps.iter_mut().zip(self.controls.busy_hands) {
            grasp.take_if(|_| is_busy);
        }
        let is_timed = warped.is_some() || playing.results.is_none();
        playing.holds.update(grasps, is_timed, tick.subject, tick.dt);
        // No upright body reaches an edge that is down at its feet.
        let crosses = warped.is_none() && matches!(mode, Mode::Vault | Mode::Mantle);
        let spine = crosses.then_some(tick.figure.neck - tick.figure.pelvis);
        playing.holds.apply(pose, state, spine, tick.floors, tick.dt);
        if let Some((warp, edge)) = playing.warp.as_ref().zip(edge) {
            warp.clear_floor(pose, edge, state.position());
        }
    }
}

/// What one update knows.
#[derive(Clone, Copy)]
pub(super) struct Tick<'a> {
    pub subject: Subject<'a>,
    pub activity: Option<Activity>,
    pub figure: Figure,
    /// Where a model stands that only goes along with the character.
    pub model: Placement,
    pub floors: [DVec3; 2],
    pub world: &'a dyn World,
    pub dt: f64,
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
