//! Finding and measuring a humanoid, and refusing what is none.

use traceur::Input;
use traceur::glam::{DQuat, DVec3};
use traceur_pose::{Bone, Clip, Part, Placement, Skeleton};

use crate::doll::{Doll, gait};
use crate::play::Play;

#[test]
fn limbs_are_found_in_any_order_and_measured() {
    let mut bones = Doll::new(0.8).bones;
    // Children come before their parents, under a root whose name has `arm` in it.
    let count = bones.len();
    bones.reverse();
    bones
        .iter_mut()
        .for_each(|bone| bone.parent = Some(bone.parent.map_or(count, |it| count - 1 - it)));
    bones.push(Bone::new("Farmer", None, Placement::IDENTITY));
    let skeleton = Skeleton::new(bones).unwrap();
    let names =
        |part| skeleton.limb(part).unwrap().map(|bone| skeleton.bones()[bone].name.as_str());
    assert_eq!(names(Part::LeftHand), ["rig:LeftArm", "rig:LeftForeArm", "rig:LeftHand"]);
    assert_eq!(names(Part::RightFoot), ["rig:RightUpLeg", "rig:RightLeg", "rig:RightFoot"]);
    let own = skeleton.proportions();
    let measures =
        [own.hip_width, own.shoulder_width, own.trunk, own.arm[0], skeleton.leg_length()];
    for (measure, made) in measures.into_iter().zip([0.2, 0.38, 0.53, 0.29, 0.84]) {
        assert!((measure - 0.8 * made).abs() < 1e-3, "{measures:?}");
    }
}

#[test]
fn a_bad_skeleton_is_refused_with_the_cause() {
    type Edit = fn(&mut Vec<Bone>);
    let cases: [(Edit, &str); 13] = [
        (|bones| bones[0].rest.scale *= 100.0, "not in metres"),
        (
            |bones| bones[0].rest.rotation = DQuat::from_rotation_x(1.57) * bones[0].rest.rotation,
            "stood up",
        ),
        (
            |bones| bones[0].rest.rotation = DQuat::from_rotation_y(1.57) * bones[0].rest.rotation,
            "turned to face +Z",
        ),
        (|bones| bones[0].rest.translation.y += 0.5, "stand on its origin"),
        (
            |bones| bones.iter_mut().for_each(|it| it.name = it.name.replace("LeftHand", "Paw")),
            "named like the hand",
        ),
        (Vec::clear, "two legs"),
        (|bones| bones[8].name = "Paw".into(), "two legs"),
        (|bones| bones[2].parent = Some(99), "`Spine` has a parent that is not"),
        (|bones| bones[1].parent = Some(3), "circle"),
        (|bones| bones[3].rest.translation.x = f64::NAN, "`Chest` is not finite"),
        (|bones| bones[1].rest.scale.x = -1.0, "`Hips` is mirrored"),
        (|bones| bones[7].rest.translation = DVec3::ZERO, "`rig:LeftUpLeg` is under a millimetre"),
        (
            |bones| bones[0].rest.rotation = DQuat::from_rotation_y(3.0) * bones[0].rest.rotation,
            "toes point backward",
        ),
    ];
    for (edit, cause) in cases {
        let mut bones = Doll::new(1.0).bones;
        edit(&mut bones);
        let error = Skeleton::new(bones).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let legs = Some([["rig:LeftLeg", "rig:LeftUpLeg", "rig:LeftFoot"]; 2]);
    let error = Skeleton::with_names(Doll::new(1.0).bones, legs, None).unwrap_err().to_string();
    assert!(error.contains("`rig:LeftUpLeg` does not hang from `rig:LeftLeg`"), "{error}");
}

#[test]
fn a_bad_clip_pose_or_control_is_refused_and_changes_nothing() {
    let mut play = Play::new(Doll::new(1.0).animator(&["idle"]), "", "", 60.0);
    let (animator, second) = (&mut play.animator, Clip::lasting(1.0));
    let hop = second.with_contact(Part::LeftHand, 0.2, 0.5);
    let doll = Doll::new(1.0);
    let walk = |time: f64, bones: &mut [Placement]| doll.pose(gait(time, 0.66, 0.55), bones);
    let refusals = [
        (animator.add_clip("Wall Run", second, |_, _| {}), "is spelt `wall_run`"),
        (animator.add_clip("vault", hop, |_, _| {}), "no edge"),
        (animator.add_clip("vault", hop.with_edge([0.0, 80.0, 100.0]), |_, _| {}), "not in metres"),
        (animator.add_clip("walk", Clip::lasting(2.0), walk), "pass each other 4 times"),
        (animator.add_clip("walk", Clip::lasting(0.5), walk), "and must do so twice"),
        (
            animator.add_clip("walk", second, |_, _| {}),
            "`walk` cannot be used: the clip has no stride",
        ),
        (
            animator.add_clip("vault", second.with_contact(Part::LeftHand, 0.5, 1.5), |_, _| {}),
            "the end of a contact",
        ),
        (
            animator.add_clip("idle", second, |_, bones| bones[5].rotation *= 2.0),
            "`Head` is not finite, or its rotation",
        ),
        (animator.set_own_pose(&[Placement::IDENTITY]), "a pose has 1 bones, and the skeleton 22"),
    ];
    for (result, cause) in refusals {
        let error = result.expect_err(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(animator.clip("walk").is_none() && animator.clip("idle").unwrap().duration == 2.0);
    animator.controls.look_at = Some(DVec3::NAN);
    let hero = traceur::Character::new(&traceur::Controller::default(), [0.0; 3]);
    let error = animator.update(&hero, play.stage.world(), play.dt).unwrap_err();
    assert!(error.to_string().contains("look_at") && animator.pose(1.0).is_none());
    animator.controls.look_at = None;
    assert_eq!(play.hold(Input::default(), 0.5).last().unwrap().pose.planted(), [true; 2]);
}
