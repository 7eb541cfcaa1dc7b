//! Between a `Skeleton3D` and the pose crate's skeleton, whose first bone is the node itself.

use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationMixer, Skeleton3D};
use godot::prelude::*;
use traceur::glam::{DAffine3, DQuat};
use traceur_pose::{Animator, Bone, Clip, Placement, Posed, Skeleton};

use crate::convert::{matrix, to_godot, to_traceur};

pub fn placement(transform: Transform3D) -> Placement {
    let affine =
        DAffine3::from_mat3_translation(matrix(transform.basis), to_traceur(transform.origin));
    let (scale, rotation, translation) = affine.to_scale_rotation_translation();
    Placement { translation, rotation, scale }
}

fn rotation(turn: Quaternion) -> DQuat {
    DQuat::from_array([turn.x, turn.y, turn.z, turn.w].map(f64::from))
}

/// `names` are those of the legs and of the arms, where the usual ones will not do.
pub fn skeleton(
    node: &Skeleton3D,
    character: &Node3D,
    names: [&PackedStringArray; 2],
) -> Result<Skeleton, String> {
    let Transform3D { basis, origin } = character.get_global_transform();
    let model = Placement::standing(
        to_traceur(origin),
        to_traceur(basis.col_b()),
        -to_traceur(basis.col_c()),
    );
    let root = Bone::new("skeleton", None, placement(node.get_global_transform()).within(&model));
    let bones = (0..node.get_bone_count()).map(|bone| {
        let parent = (node.get_bone_parent(bone) + 1) as usize;
        Bone::new(
            node.get_bone_name(bone).to_string(),
            Some(parent),
            placement(node.get_bone_rest(bone)),
        )
    });
    let [legs, arms] =
        names.map(|names| Vec::from_iter(names.as_slice().iter().map(GString::to_string)));
    let (legs, arms) = (limbs("leg_bones", &legs)?, limbs("arm_bones", &arms)?);
    Skeleton::with_names([root].into_iter().chain(bones).collect(), legs, arms)
        .map_err(|cause| cause.to_string())
}

fn limbs<'a>(field: &str, names: &'a [String]) -> Result<Option<[[&'a str; 3]; 2]>, String> {
    match names.len() {
        0 => Ok(None),
        6 => Ok(Some([0, 3].map(|first| [0, 1, 2].map(|joint| names[first + joint].as_str())))),
        count => Err(format!("`{field}` has {count} names, but must have 6 or none")),
    }
}

/// The bones as animation has left them, with the node where it is drawn.
pub fn read(node: &mut Skeleton3D) -> Vec<Placement> {
    let root = placement(node.get_global_transform_interpolated());
    let bones = (0..node.get_bone_count()).map(|bone| Placement {
        translation: to_traceur(node.get_bone_pose_position(bone)),
        rotation: rotation(node.get_bone_pose_rotation(bone)),
        scale: to_traceur(node.get_bone_pose_scale(bone)),
    });
    [root].into_iter().chain(bones).collect()
}

pub fn write(node: &mut Skeleton3D, pose: &Posed, animator: &Animator) {
    for (index, local) in pose.bones().iter().enumerate().skip(1).filter(|it| animator.moves(it.0))
    {
        let (bone, [x, y, z, w]) = (index as i32 - 1, local.rotation.as_quat().to_array());
        node.set_bone_pose_position(bone, to_godot(local.translation));
        node.set_bone_pose_rotation(bone, Quaternion::new(x, y, z, w));
        node.set_bone_pose_scale(bone, to_godot(local.scale));
    }
}

/// Hands one of a mixer's animations to an animator.
pub fn add_clip(
    animator: &mut Animator,
    (key, clip): (&str, Clip),
    animation: &Animation,
    (mixer, node): (&AnimationMixer, &Gd<Skeleton3D>),
) -> Result<(), String> {
    let root = mixer.get_node_or_null(&mixer.get_root_node());
    let tracks = Vec::from_iter((0..animation.get_track_count()).filter_map(|track| {
        let path = animation.track_get_path(track);
        let target =
            root.as_ref()?.get_node_or_null(&NodePath::from(&path.get_concatenated_names()))?;
        let is_ours = target.instance_id() == node.instance_id() && path.get_subname_count() > 0;
        let name = (is_ours && animation.track_is_enabled(track))
            .then(|| path.get_concatenated_subnames())?;
        let bone = usize::try_from(node.find_bone(&GString::from(&name))).ok()?;
        (animation.track_get_key_count(track) > 0)
            .then(|| (track, animation.track_get_type(track), bone + 1))
    }));
    if tracks.is_empty() {
        return Err(format!("the clip for `{key}` moves none of its bones"));
    }
    let motion_scale = f64::from(node.get_motion_scale());
    let added = animator.add_clip(key, clip, |time, bones| {
        for &(track, kind, bone) in &tracks {
            let bone = &mut bones[bone];
            match kind {
                TrackType::POSITION_3D => {
                    bone.translation =
                        to_traceur(animation.position_track_interpolate(track, time))
                            * motion_scale;
                }
                TrackType::ROTATION_3D => {
                    bone.rotation = rotation(animation.rotation_track_interpolate(track, time))
                }
                TrackType::SCALE_3D => {
                    bone.scale = to_traceur(animation.scale_track_interpolate(track, time))
                }
                _ => {}
            }
        }
    });
    added.map_err(|cause| cause.to_string())
}
