//! A game's own skeleton and clips, fitted to the level with the feet planted and the hands on their holds.

use std::ffi::c_char;

use traceur::glam::DVec3;
use traceur::{Character, Error, Host, SimpleWorld};
use traceur_pose::{Animator, Bone, Placement, Skeleton, usual_clips};

use super::cue::TraceurClip;
use super::slot::Look;
use super::{lacks, on_looks, unposed};
use crate::call::{Result, TraceurStatus, call};
use crate::handle::{self, Object};
use crate::host::TraceurHost;
use crate::math::{TraceurBool, TraceurQuat, TraceurVec3, check_alpha};
use crate::raw::{self, List, Out, Struct};

/// A humanoid's skeleton and clips. Any number of characters share one, and each takes the clips that it has then.
#[derive(Clone)]
pub struct TraceurRig(Animator);

impl Object for TraceurRig {
    const NAME: &'static str = "rig";
}

/// Where a bone is in its parent's space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TraceurPlacement {
    /// Its origin.
    pub translation: TraceurVec3,
    /// Its rotation.
    pub rotation: TraceurQuat,
    /// Its scale along each of its own axes.
    pub scale: TraceurVec3,
}

/// A bone of a skeleton.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurBone {
    /// The size of this struct.
    pub size: u32,
    /// The index of its parent, or -1.
    pub parent: i32,
    /// Where it is at rest.
    pub rest: TraceurPlacement,
    /// What the rigger called it. Limbs are found by words such as `thigh`, `shin` and `foot`.
    pub name: *const c_char,
}

impl Struct for TraceurBone {}

/// One of a model's clips that has a usual name.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurClipChoice {
    /// The size of this struct.
    pub size: u32,
    /// The index of the clip's name.
    pub index: usize,
    /// The key to play it for, which lasts as long as the process.
    pub key: *const c_char,
}

impl Struct for TraceurClipChoice {}

/// What a game asks of a character's rig, until it asks again. All zeros asks nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurControls {
    /// The size of this struct.
    pub size: u32,
    /// Whether `look_at` counts.
    pub has_look_at: TraceurBool,
    /// A point for the head to turn to.
    pub look_at: TraceurVec3,
    /// How much the spine, arms and head take the game's own animation whatever else plays, from 0 to 1.
    pub upper_body: f64,
    /// Whether the game's own animation is shown where there is no clip, with its feet planted.
    pub own_pose: TraceurBool,
    /// Whether the left hand is kept off holds, as for a sword.
    pub left_hand_busy: TraceurBool,
    /// Whether the right hand is.
    pub right_hand_busy: TraceurBool,
}

impl Struct for TraceurControls {}

impl TraceurPlacement {
    fn checked(&self) -> Result<Placement> {
        let mut placement = Placement::at(self.translation.checked("translation")?);
        (placement.rotation, placement.scale) =
            (self.rotation.checked()?, self.scale.checked("scale")?);
        Ok(placement)
    }
}

unsafe fn placements(
    first: *const TraceurPlacement,
    count: usize,
    name: &str,
) -> Result<Vec<Placement>> {
    let all = raw::values(first, count, name)?.iter().enumerate();
    all.map(|(at, it)| it.checked().map_err(|cause| cause.within(format_args!("`{name}[{at}]`"))))
        .collect()
}

/// The names of a left and a right limb's three bones, if any are given.
unsafe fn limbs<'a>(names: *const *const c_char, what: &str) -> Result<Option<[[&'a str; 3]; 2]>> {
    let names = (!names.is_null()).then(|| raw::texts(names, 6, what)).transpose()?;
    Ok(names.map(|names| [0, 3].map(|first| [0, 1, 2].map(|at| names[first + at]))))
}

impl Look for Animator {
    fn pose(&mut self, character: &mut Character, world: &SimpleWorld, dt: f64) -> Result {
        Ok(self.update(&*character, world, dt).map(drop)?)
    }

    fn reset(&mut self) {
        Self::reset(self);
    }

    fn shift_origin(&mut self, by: DVec3) {
        Self::shift_origin(self, by);
    }
}

fn on_animator(
    host: *const TraceurHost,
    key: u64,
    work: &dyn Fn(&mut Animator, &Host) -> Result,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, host| {
        work(looks.animator.get_mut().ok_or_else(|| lacks("a rig", key))?, host)
    })
}

/// Makes a rig with no clips, which follows the mannequin. At rest the model must be in metres, stand on its origin and face +Z.
/// `legs` and `arms` are null, or for limbs with unusual names, six names each: the left's upper bone, lower bone and end, then the right's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_rig_new(
    bones: *const TraceurBone,
    count: usize,
    legs: *const *const c_char,
    arms: *const *const c_char,
    rig: *mut *mut TraceurRig,
) -> TraceurStatus {
    call(|| {
        let bones = raw::each(bones, count, "bones", |it| {
            Error::check("parent", it.parent.into(), -1.0, count as f64 - 1.0)?;
            Ok(Bone::new(
                raw::text(it.name, "name")?,
                it.parent.try_into().ok(),
                it.rest.checked()?,
            ))
        })?;
        let skeleton = Skeleton::with_names(bones, limbs(legs, "legs")?, limbs(arms, "arms")?)?;
        Out::value(rig, "rig")?.put(handle::new(TraceurRig(Animator::new(&skeleton)?)))
    })
}

/// Frees a rig. Characters that have it keep it.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_rig_free(rig: *mut TraceurRig) -> TraceurStatus {
    call(|| handle::free(rig))
}

/// Adds a clip from two or more frames at even times, from its start to its end. Each frame has a placement for every bone, and `count` is of all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_rig_add_clip(
    rig: *mut TraceurRig,
    clip: *const TraceurClip,
    frames: *const TraceurPlacement,
    count: usize,
) -> TraceurStatus {
    call(|| {
        let ((key, clip), all) =
            (raw::read(clip, "clip")?.read()?, placements(frames, count, "frames")?);
        handle::with(rig, |TraceurRig(animator)| {
            let bones = animator.skeleton().bones().len();
            if !count.is_multiple_of(bones) || count < 2 * bones {
                let cause = format_args!(
                    "`count` is {count}, but must be {bones} for each of two or more frames"
                );
                return Err(TraceurStatus::Invalid.because(cause));
            }
            let last = count / bones - 1;
            Ok(animator.add_clip(key, clip, |time, pose| {
                let at = (time / clip.duration).clamp(0.0, 1.0) * last as f64;
                let frame = (at as usize).min(last - 1);
                let (before, after) = (&all[frame * bones..], &all[(frame + 1) * bones..]);
                for ((bone, before), after) in pose.iter_mut().zip(before).zip(after) {
                    *bone = if before == after {
                        *before
                    } else {
                        before.mixed(after, at - frame as f64)
                    };
                }
            })?)
        })
    })
}

/// Says whether a rig ever poses a bone. An engine should leave the others alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_rig_moves(
    rig: *const TraceurRig,
    bone: usize,
    moves: *mut TraceurBool,
) -> TraceurStatus {
    call(|| {
        handle::with(rig, |TraceurRig(animator)| {
            Error::check("bone", bone as f64, 0.0, animator.skeleton().bones().len() as f64 - 1.0)?;
            Out::value(moves, "moves")?.put(animator.moves(bone).into())
        })
    })
}

/// Picks from the names of a model's clips, such as `Jog_Fwd_Loop`, the one to play for each key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_usual_clips(
    names: *const *const c_char,
    name_count: usize,
    choices: *mut TraceurClipChoice,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    call(|| {
        let found = usual_clips(raw::texts(names, name_count, "names")?).into_iter();
        let found = found.map(|(key, index)| TraceurClipChoice {
            size: TraceurClipChoice::SIZE,
            index,
            key: raw::lasting(key),
        });
        List::of_structs(choices, capacity, "choices")?.put(found, count)
    })
}

/// Has each step pose a rig for a character, or with null stop doing so.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_set_rig(
    host: *mut TraceurHost,
    key: u64,
    rig: *const TraceurRig,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, _| {
        let rig = (!rig.is_null()).then(|| handle::copy(rig)).transpose()?;
        looks.animator.set(rig.map(|rig| rig.0));
        Ok(())
    })
}

/// Sets what is asked of that rig.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_set_controls(
    host: *mut TraceurHost,
    key: u64,
    controls: *const TraceurControls,
) -> TraceurStatus {
    on_animator(host, key, &|animator, _| {
        let given = raw::read(controls, "controls")?;
        Error::check("upper_body", given.upper_body, 0.0, 1.0)?;
        let controls = &mut animator.controls;
        controls.look_at =
            (given.has_look_at != 0).then(|| given.look_at.checked("look_at")).transpose()?;
        (controls.upper_body, controls.own_pose) = (given.upper_body, given.own_pose != 0);
        controls.busy_hands = [given.left_hand_busy != 0, given.right_hand_busy != 0];
        Ok(())
    })
}

/// Gives each of the rig's `count` bones in its parent's space, `alpha` of the way (0 to 1) through the last step. One with no parent is in the world.
/// `live` is null, or the bones as an engine's own animation has left them, with the model where the character is drawn:
/// then all above the pelvis in the tree stay as they are there. `planted` is null, or gets 1 for a fixed left foot plus 2 for a right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_pose(
    host: *mut TraceurHost,
    key: u64,
    alpha: f64,
    live: *const TraceurPlacement,
    bones: *mut TraceurPlacement,
    count: usize,
    planted: *mut u32,
) -> TraceurStatus {
    on_animator(host, key, &|animator, host| {
        check_alpha(alpha)?;
        let (bones, wanted) =
            (List::of_values(bones, count, "bones")?, animator.skeleton().bones().len());
        if count != wanted {
            return Err(TraceurStatus::Invalid
                .because(format_args!("`count` is {count}, but the rig has {wanted} bones")));
        }
        let planted = (!planted.is_null()).then(|| Out::value(planted, "planted")).transpose()?;
        let pose =
            match host.characters.drawn(traceur::BodyId(key), alpha).filter(|_| !live.is_null()) {
                Some(at) => {
                    let model = Placement::standing(at.position, at.up, at.facing);
                    animator.frame(&placements(live, count, "live")?, model, alpha)?
                }
                None => Animator::pose(animator, alpha),
            };
        let pose = pose.ok_or_else(|| unposed(key))?;
        bones.fill(pose.bones().iter().map(|it| TraceurPlacement {
            translation: it.translation.into(),
            rotation: it.rotation.into(),
            scale: it.scale.into(),
        }));
        let [left, right] = pose.planted().map(u32::from);
        planted.map_or(Ok(()), |planted| planted.put(left + 2 * right))
    })
}
