//! The player as a skinned model, which plays its own clips.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bevy::asset::RecursiveDependencyLoadState;
use bevy::prelude::*;
use bevy_traceur::{Rig, RigClips, RigPlugin};
use traceur_lab::shell::remark;
use traceur_pose::Part;

use crate::Phase;
use crate::camera::Lens;
use crate::game::Game;
use crate::launch::BAD_INPUT;

#[derive(Resource)]
pub(crate) struct RigFile(PathBuf);

/// Is there until the model is ready.
#[derive(Resource)]
pub(crate) struct Dressing(Handle<WorldAsset>);

impl RigFile {
    pub(crate) fn find(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            ending == "glb" || ending == "gltf",
            "{}: a rig is a .glb or .gltf",
            path.display()
        );
        let found =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self(found))
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (dress.run_if(resource_exists::<Dressing>), pose).chain();
    app.add_plugins(RigPlugin::default())
        .add_systems(Startup, load.run_if(resource_exists::<RigFile>))
        .add_systems(Update, systems.in_set(Phase::Show));
}

fn load(mut commands: Commands, file: Res<RigFile>, assets: Res<AssetServer>) {
    let model = assets.load(GltfAssetLabel::Scene(0).from_asset(file.0.clone()));
    let clips = RigClips::from_gltf(assets.load(file.0.clone()));
    commands.spawn((WorldAssetRoot(model.clone()), clips));
    commands.insert_resource(Dressing(model));
}

fn dress(
    mut commands: Commands,
    (file, dressing, assets): (Res<RigFile>, Res<Dressing>, Res<AssetServer>),
    (rig, names, children): (Single<&Rig>, Query<(Entity, &Name)>, Query<&Children>),
    mut game: ResMut<Game>,
    mut exit: MessageWriter<AppExit>,
) {
    let unread = match assets.recursive_dependency_load_state(&dressing.0) {
        RecursiveDependencyLoadState::Failed(cause) => Some(cause.to_string()),
        _ => None,
    };
    if let Some(cause) = unread.as_deref().or(rig.fault()) {
        remark(format_args!("error: {}: {cause}", file.0.display()));
        exit.write(AppExit::from_code(BAD_INPUT));
    } else if let Some(animator) = rig.animator() {
        game.dress(animator.clone());
        // Some models come with every weapon that they might hold.
        let skeleton = animator.skeleton();
        for arm in [Part::LeftHand, Part::RightHand].into_iter().filter_map(|it| skeleton.limb(it))
        {
            let hands = names.iter().filter(|it| it.1.as_str() == skeleton.bones()[arm[2]].name);
            for held in hands.flat_map(|(hand, _)| children.get(hand)).flatten() {
                commands.entity(*held).insert(Visibility::Hidden);
            }
        }
    } else {
        return;
    }
    commands.remove_resource::<Dressing>();
}

fn pose(game: Res<Game>, lens: Res<Lens>, mut rig: Single<(&mut Rig, &mut Visibility)>) {
    let (rig, visibility) = &mut *rig;
    let (player, alpha, easing) = (game.player(), game.alpha(), game.easing());
    rig.pose = player.and_then(|player| player.pose(alpha)).map(|pose| pose.shifted(easing));
    // The ticks that were played before it had loaded have only a figure.
    rig.figure = player.map(|player| player.figure(alpha).shifted(easing));
    let is_seen = rig.figure.is_some() && !lens.is_inside;
    visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
}
