//! Hands a model's clips to its animator.

use bevy::animation::animation_curves::{AnimatableProperty, AnimatedField};
use bevy::animation::{AnimationTargetId, animated_field};
use bevy::asset::{LoadState, UntypedAssetId};
use bevy::prelude::*;
use traceur_pose::{Animator, Clip, usual_clips};

use super::Rig;
use super::bones::{placement, transform};
use crate::fault::Faults;

/// The clips that a [`Rig`] plays, with no `AnimationPlayer`. Where it has none, it follows the mannequin.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::traceur_pose::{Clip, Part};
/// use bevy_traceur::RigClips;
///
/// fn clips(assets: &AssetServer) -> RigClips {
///     let vault = Clip::lasting(1.1).with_edge([0.0, 0.9, 1.2]).with_contact(Part::LeftHand, 0.3, 0.5);
///     RigClips::from_gltf(assets.load("hero.glb")).with_named("vault", "Speed_Vault", Some(vault))
/// }
/// ```
#[derive(Component, Clone, Debug, Default)]
#[require(Rig)]
pub struct RigClips {
    gltf: Option<Handle<Gltf>>,
    chosen: Vec<(String, Source, Option<Clip>)>,
    over_animation: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Named(String),
    Asset(Handle<AnimationClip>),
}

impl RigClips {
    /// Those clips of a file that have [usual names](usual_clips).
    pub fn from_gltf(gltf: Handle<Gltf>) -> Self {
        Self { gltf: Some(gltf), ..default() }
    }

    /// These, with another of the file's clips for a cue's key. `marks` has its edge and contacts, or
    /// its speed; its duration is read from the clip.
    pub fn with_named(mut self, key: &str, name: &str, marks: Option<Clip>) -> Self {
        self.chosen.push((key.into(), Source::Named(name.into()), marks));
        self
    }

    /// The same for a clip from anywhere, which was made for this skeleton.
    pub fn with_clip(
        mut self,
        key: &str,
        clip: Handle<AnimationClip>,
        marks: Option<Clip>,
    ) -> Self {
        self.chosen.push((key.into(), Source::Asset(clip), marks));
        self
    }

    /// These, with the game's own animation in place of the mannequin where there is no clip.
    pub fn over_animation(self) -> Self {
        Self { over_animation: true, ..self }
    }

    fn assets(&self) -> impl Iterator<Item = UntypedAssetId> {
        let clips = self.chosen.iter().filter_map(|(_, source, _)| match source {
            Source::Asset(clip) => Some(clip.id().untyped()),
            Source::Named(_) => None,
        });
        clips.chain(self.gltf.as_ref().map(|gltf| gltf.id().untyped()))
    }
}

pub(super) fn take_in(
    mut rigs: Query<(Entity, &mut Rig, Option<Ref<RigClips>>)>,
    targets: Query<&AnimationTargetId>,
    (server, gltfs, clips): (
        Option<Res<AssetServer>>,
        Option<Res<Assets<Gltf>>>,
        Option<Res<Assets<AnimationClip>>>,
    ),
    mut faults: Faults,
) {
    for (model, mut rig, wanted) in &mut rigs {
        let Some(Ok(found)) = &mut rig.found else { continue };
        if found.has_clips.is_some() != wanted.is_some()
            || wanted.as_ref().is_some_and(Ref::is_changed)
        {
            found.animator.clear_clips();
            found.has_clips = wanted.as_ref().map(|_| false);
            found.animator.controls.own_pose = wanted.as_ref().is_none_or(|it| it.over_animation);
        }
        let Some(wanted) = wanted.filter(|_| found.has_clips == Some(false)) else { continue };
        let state = |id| server.as_ref().and_then(|server| server.get_load_state(id));
        if wanted.assets().any(|id| matches!(state(id), Some(LoadState::Loading))) {
            continue;
        }
        found.has_clips = Some(true);

        let gltf = wanted.gltf.as_ref().zip(gltfs.as_ref()).and_then(|(gltf, all)| all.get(gltf));
        if wanted.gltf.is_some() && gltf.is_none() {
            faults.report(model, "it has no clips from its file, which did not load");
        }
        let mut names = Vec::from_iter(gltf.iter().flat_map(|it| it.named_animations.keys()));
        names.sort();
        let usual = usual_clips(&names)
            .into_iter()
            .filter(|it| wanted.chosen.iter().all(|own| own.0 != it.0));
        let usual =
            usual.map(|(key, index)| (key.into(), Source::Named(names[index].to_string()), None));
        let ids =
            Vec::from_iter(found.entities.iter().map(|&bone| targets.get(bone).ok().copied()));
        for (key, source, marks) in usual.chain(wanted.chosen.iter().cloned()) {
            let handle = match &source {
                Source::Asset(clip) => Ok(clip),
                Source::Named(name) => (gltf.and_then(|it| it.named_animations.get(name.as_str())))
                    .ok_or_else(|| format!("its file has no clip `{name}` to play for `{key}`")),
            };
            let added = handle.and_then(|handle| {
                let clip = clips.as_ref().and_then(|all| all.get(handle));
                let clip = clip.ok_or_else(|| format!("the clip for `{key}` did not load"))?;
                add(&mut found.animator, &key, (clip, marks), &ids)
            });
            added.unwrap_or_else(|cause| faults.report(model, cause));
        }
    }
}

fn add(
    animator: &mut Animator,
    key: &str,
    (clip, marks): (&AnimationClip, Option<Clip>),
    ids: &[Option<AnimationTargetId>],
) -> Result<(), String> {
    if ids.iter().flatten().all(|&id| clip.curves_for_target(id).is_none()) {
        return Err(format!("the clip for `{key}` moves none of its bones"));
    }
    let marks = marks.unwrap_or(Clip::lasting(0.0)).with_duration(clip.duration().into());
    let added = animator.add_clip(key, marks, |time, bones| {
        for (bone, id) in bones.iter_mut().zip(ids) {
            let Some(id) = id.filter(|&id| clip.curves_for_target(id).is_some()) else { continue };
            let (rest, at) = (transform(*bone), (clip, id, time as f32));
            *bone = placement(Transform {
                translation: sample(at, animated_field!(Transform::translation), rest.translation),
                rotation: sample(at, animated_field!(Transform::rotation), rest.rotation),
                scale: sample(at, animated_field!(Transform::scale), rest.scale),
            });
        }
    });
    added.map_err(|cause| cause.to_string())
}

fn sample<P: AnimatableProperty>(
    (clip, id, time): (&AnimationClip, AnimationTargetId, f32),
    property: P,
    rest: P::Property,
) -> P::Property {
    clip.sample_clamped(property, id, time).unwrap_or(rest)
}
