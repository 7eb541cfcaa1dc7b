//! Plants the feet of a skinned humanoid, or poses all of it.

mod bones;
mod follow;
mod plant;
mod skeleton;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy::transform::TransformSystems;
use traceur::glam::DVec3;
use traceur_pose::{Figure, Stride};

use self::bones::Bones;
use self::plant::Feet;
use self::skeleton::{Names, Skeleton};
use crate::character::Character;
use crate::convert::tick_length;
use crate::fault::{Fault, Faults};
use crate::level::store::TraceurWorld;
use crate::sets::TraceurSystems;

/// Poses every [`Rig`], after Bevy's animation and before transforms are propagated.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RigPlugin {}

impl Plugin for RigPlugin {
    fn build(&self, app: &mut App) {
        let step = step.after(TraceurSystems::Tick).run_if(resource_exists::<TraceurWorld>);
        let posing =
            TraceurSystems::Rig.after(AnimationSystems).before(TransformSystems::Propagate);
        app.add_message::<Fault>()
            .add_systems(PreUpdate, unpose)
            .add_systems(FixedPostUpdate, step)
            .configure_sets(PostUpdate, posing)
            .add_systems(
                PostUpdate,
                (find.before(AnimationSystems), pose.in_set(TraceurSystems::Rig)),
            );
    }
}

/// Marks the root of a humanoid model, such as a glTF scene, which at rest stands on its origin and
/// faces +Z. Under a [`Character`], its feet are planted on the level, whatever animates it. It needs
/// the [`RigPlugin`].
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::{Character, Rig};
///
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     let model = WorldAssetRoot(assets.load("hero.glb#Scene0"));
///     // A character faces -Z.
///     let about_turn = Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI));
///     commands.spawn((Character::default(), children![(model, about_turn, Rig::default())]));
/// }
/// ```
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Rig {
    /// Where the walk or run that is playing is in its cycle; see [`traceur_pose::Cycle`]. With
    /// `None`, as in an idle, the feet step only when they must.
    pub stride: Option<Stride>,
    /// A mannequin's figure for the whole model to follow, in place of an animation. Its feet are
    /// planted already, and stay so if its legs are as long as [`Self::leg_length`].
    pub figure: Option<Figure>,
    named: Option<[[String; 3]; 2]>,
    skeleton: Option<Result<Skeleton, String>>,
    feet: Feet,
    /// The bones as they were before they were posed, for those that no animation sets again.
    unposed: Vec<(Entity, Transform)>,
}

impl Rig {
    /// For a model whose bones have unusual names: each leg's thigh, shin and foot. Those of Mixamo,
    /// Rigify, Unreal and their like are found without.
    pub fn with_legs(left: [&str; 3], right: [&str; 3]) -> Self {
        Self { named: Some([left, right].map(|leg| leg.map(String::from))), ..Self::default() }
    }

    /// From hip to ankle, in metres, once the model has been spawned and its legs found.
    pub fn leg_length(&self) -> Option<f64> {
        Some(self.skeleton.as_ref()?.as_ref().ok()?.leg_length)
    }

    pub(crate) fn shift_origin(&mut self, by: DVec3) {
        self.figure = self.figure.map(|figure| figure.shifted(-by));
        self.feet.shift_origin(by);
    }

    /// Why the model cannot be posed. It is sent as a [`Fault`] too.
    pub fn fault(&self) -> Option<&str> {
        self.skeleton.as_ref()?.as_ref().err().map(String::as_str)
    }
}

fn step(
    mut rigs: Query<(Entity, &mut Rig)>,
    (parents, characters): (Query<&ChildOf>, Query<&Character>),
    (level, time): (Res<TraceurWorld>, Res<Time<Fixed>>),
    mut faults: Faults,
) {
    for (model, mut rig) in &mut rigs {
        let character = parents.iter_ancestors(model).find_map(|it| characters.get(it).ok());
        let Some(character) = character.filter(|it| it.is_current(&time)) else { continue };
        let Rig { stride, figure: None, skeleton: Some(Ok(skeleton)), feet, .. } = &mut *rig else {
            continue;
        };
        let planted = feet.step(character, skeleton, *stride, &level, tick_length(&time));
        if let Some(cause) = planted.as_ref().err().filter(|_| !feet.faulty) {
            faults.report(model, format!("its feet are not planted: {cause}"));
        }
        feet.faulty = planted.is_err();
    }
}

fn unpose(mut rigs: Query<&mut Rig>, mut bones: Bones) {
    for mut rig in &mut rigs {
        rig.unposed.drain(..).for_each(|(bone, local)| bones.set_local(bone, local));
    }
}

fn find(mut rigs: Query<(Entity, &mut Rig)>, names: Names, bones: Bones, mut faults: Faults) {
    for (model, mut rig) in &mut rigs {
        // A scene that is loaded again has new bones.
        let is_stale = |skeleton: &Skeleton| !bones.locals.contains(skeleton.legs[0][2]);
        rig.skeleton.take_if(|found| found.as_ref().is_ok_and(is_stale));
        if rig.skeleton.is_none() && names.is_there(model) {
            let found = Skeleton::find(model, rig.named.as_ref(), &names, &bones);
            match &found {
                Err(_) if names.is_loading(model) => continue,
                Err(cause) => faults.report(model, format!("it is not posed: {cause}")),
                Ok(_) => {}
            }
            (rig.skeleton, rig.feet) = (Some(found), Feet::default());
        }
    }
}

fn pose(
    mut rigs: Query<(Entity, &mut Rig)>,
    characters: Query<&Character>,
    mut bones: Bones,
    time: Res<Time<Fixed>>,
) {
    for (model, mut rig) in &mut rigs {
        let Rig { figure, skeleton: Some(Ok(skeleton)), feet, unposed, .. } = &mut *rig else {
            continue;
        };
        unposed.extend(skeleton.bones().map(|bone| (bone, bones.local(bone))));
        let character = bones.parents.iter_ancestors(model).find_map(|it| characters.get(it).ok());
        match (figure, character) {
            (Some(figure), _) => {
                unposed.push((model, bones.local(model)));
                *feet = Feet::default();
                follow::follow(figure, model, skeleton, &mut bones);
            }
            (None, Some(character)) => feet.pose(character, &time, skeleton, &mut bones),
            (None, None) => {}
        }
    }
}
