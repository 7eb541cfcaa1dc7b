//! Poses a skinned humanoid with a [`traceur_pose::Animator`].

mod bones;
#[cfg(feature = "clips")]
pub(crate) mod clips;
mod skeleton;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy::transform::TransformSystems;
use traceur::glam::DVec3;
use traceur::{Drawn, Event};
use traceur_pose::{Animator, Cue, Error, Figure, Part, Placement, Posed, Stride};

use self::bones::{Bones, placement, transform};
use self::skeleton::{Found, Limbs, Names};
use crate::character::Character;
use crate::convert::{tick_length, to_bevy, to_traceur};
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
        #[cfg(feature = "clips")]
        app.add_systems(PostUpdate, clips::take_in.after(find).before(AnimationSystems));
    }
}

/// Marks the root of a humanoid model, such as a glTF scene, which at rest stands on its origin and
/// faces +Z. Under a [`Character`], its feet are planted on the level and its hands put on what it
/// holds, whatever animates it. It needs the [`RigPlugin`].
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
    /// Where the game's own walk or run is in its cycle; see [`traceur_pose::Cycle`]. With `None`, its
    /// footfalls are found by watching it.
    pub stride: Option<Stride>,
    /// A point in the world for the head to turn to.
    pub look_at: Option<Vec3>,
    /// How much the spine, arms and head take the game's own animation over the rig's clips, from 0 to 1.
    pub upper_body: f64,
    /// Whether the left and the right hand are kept off holds, as for a sword.
    pub busy_hands: [bool; 2],
    /// A mannequin's figure for the whole model to follow, in place of an animation. Its feet are
    /// planted already, and stay so if its legs are as long as [`Self::leg_length`].
    pub figure: Option<Figure>,
    /// A pose to show as it is, for a game that runs a clone of [`Self::animator`] for itself.
    pub pose: Option<Posed>,
    /// The legs, and the arms.
    named: [Option<Limbs>; 2],
    found: Option<Result<Found, String>>,
    /// The bones as they were before they were posed, for those that no animation sets again.
    unposed: Vec<(Entity, Transform)>,
}

impl Rig {
    /// For a model whose bones have unusual names: each leg's thigh, shin and foot. Those of Mixamo,
    /// Rigify, Unreal and their like are found without.
    pub fn with_legs(left: [&str; 3], right: [&str; 3]) -> Self {
        Self { named: [Some(limbs(left, right)), None], ..Self::default() }
    }

    /// This rig, with the names of each arm's upper arm, forearm and hand.
    pub fn and_arms(mut self, left: [&str; 3], right: [&str; 3]) -> Self {
        self.named[1] = Some(limbs(left, right));
        self
    }

    /// From hip to ankle, in metres, once the model has been spawned and its legs found.
    pub fn leg_length(&self) -> Option<f64> {
        Some(self.found()?.animator.skeleton().leg_length())
    }

    /// What poses it, once its bones and any clips are there.
    pub fn animator(&self) -> Option<&Animator> {
        self.found().filter(|found| found.has_clips != Some(false)).map(|found| &found.animator)
    }

    /// What played in the last tick, or should be played by a game that animates it.
    pub fn cue(&self) -> Option<&Cue> {
        self.found()?.animator.cue()
    }

    /// Why the model cannot be posed. It is sent as a [`Fault`] too.
    pub fn fault(&self) -> Option<&str> {
        self.found.as_ref()?.as_ref().err().map(String::as_str)
    }

    pub(crate) fn shift_origin(&mut self, by: DVec3) {
        self.figure = self.figure.map(|figure| figure.shifted(-by));
        self.pose = self.pose.take().map(|pose| pose.shifted(-by));
        self.look_at = self.look_at.map(|point| point - to_bevy(by));
        self.found.iter_mut().flatten().for_each(|found| found.animator.shift_origin(by));
    }

    fn found(&self) -> Option<&Found> {
        self.found.as_ref()?.as_ref().ok()
    }
}

fn limbs(left: [&str; 3], right: [&str; 3]) -> Limbs {
    [left, right].map(|limb| limb.map(String::from))
}

/// Reports a fault that may last when it begins.
fn latch(result: Result<(), Error>, was_faulty: &mut bool, model: Entity, faults: &mut Faults) {
    if let (false, Err(cause)) = (std::mem::replace(was_faulty, result.is_err()), result) {
        faults.report(model, format!("it is not posed: {cause}"));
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
        let rig = &mut *rig;
        let Some(Ok(Found { animator, faulty, .. })) = &mut rig.found else { continue };
        let is_told = rig.figure.is_some() || rig.pose.is_some();
        if is_told || character.report().events().contains(&Event::Teleported) {
            animator.reset();
        }
        if !is_told {
            let controls = &mut animator.controls;
            (controls.stride, controls.look_at) = (rig.stride, rig.look_at.map(to_traceur));
            (controls.upper_body, controls.busy_hands) = (rig.upper_body, rig.busy_hands);
            let updated = animator.update(&**character, &*level, tick_length(&time));
            latch(updated.map(drop), &mut faulty[0], model, &mut faults);
        }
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
        let is_stale = |found: &Found| {
            let leg = found.animator.skeleton().limb(Part::LeftFoot);
            leg.is_none_or(|leg| !bones.locals.contains(found.entities[leg[2]]))
        };
        rig.found.take_if(|found| found.as_ref().is_ok_and(is_stale));
        if rig.found.is_none() && names.is_there(model) {
            let mut found = Found::new(model, &rig.named, &names, &bones);
            match &mut found {
                Err(_) if names.is_loading(model) => continue,
                Err(cause) => faults.report(model, format!("it is not posed: {cause}")),
                Ok(found) => found.animator.controls.own_pose = true,
            }
            rig.found = Some(found.map_err(|cause| cause.to_string()));
        }
    }
}

fn pose(
    mut rigs: Query<(Entity, &mut Rig)>,
    characters: Query<&Character>,
    (mut bones, time): (Bones, Res<Time<Fixed>>),
    mut faults: Faults,
) {
    for (model, mut rig) in &mut rigs {
        let Rig { figure, pose, found: Some(Ok(found)), unposed, .. } = &mut *rig else { continue };
        let Found { entities, animator, faulty, .. } = found;
        let mut live = Vec::from_iter(entities.iter().map(|&bone| placement(bones.local(bone))));
        let told = pose.clone().or_else(|| Some(animator.skeleton().follow(figure.as_ref()?)));
        let character = bones.parents.iter_ancestors(model).find_map(|it| characters.get(it).ok());
        let is_told = told.is_some();
        let posed = match (told, character) {
            // There may be no character to take the model along, so it goes to the pose.
            (Some(told), _) => {
                live[0] = told.bones()[0];
                told.under(&live).map(Some)
            }
            (None, Some(character)) => {
                let (Drawn { position, up, facing, .. }, world) =
                    (character.drawn(&time), bones.world(model));
                live[0] = world;
                animator.frame(
                    &live,
                    Placement::standing(position, up, facing),
                    character.blend(&time),
                )
            }
            (None, None) => Ok(None),
        };
        let written = posed.map(|posed| {
            for (index, &bone) in posed.iter().flat_map(Posed::bones).enumerate() {
                if animator.moves(index) || is_told && index == 0 {
                    let local = if index == 0 { bone.within(&bones.above(model)) } else { bone };
                    unposed.push((entities[index], bones.local(entities[index])));
                    bones.set_local(entities[index], transform(local));
                }
            }
        });
        latch(written, &mut faulty[1], model, &mut faults);
    }
}
