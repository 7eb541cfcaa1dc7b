//! The mannequin: a whole figure for every move, with no assets.

use traceur::glam::DVec3;
use traceur::{Character, SimpleWorld};
use traceur_pose::{Figure, Hand, Leg, Limb, Mannequin};

use super::slot::Look;
use super::{Looks, lacks, on_looks, unposed};
use crate::call::{Result, TraceurStatus};
use crate::host::TraceurHost;
use crate::math::{TraceurBool, TraceurCapsule, TraceurVec3, check_alpha};
use crate::raw::{List, Out, Struct};

/// A figure that is this many metres further than its speed explains has been put elsewhere, as by a rollback.
const JUMP: f64 = 1.5;

/// A leg and its foot.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurLeg {
    /// The hip.
    pub hip: TraceurVec3,
    /// The knee.
    pub knee: TraceurVec3,
    /// The ankle.
    pub ankle: TraceurVec3,
    /// The middle of the sole when it lies flat.
    pub sole: TraceurVec3,
    /// The back of the sole.
    pub heel: TraceurVec3,
    /// The front of the sole.
    pub toe: TraceurVec3,
    /// The foot's up.
    pub normal: TraceurVec3,
    /// Whether the foot is fixed to what it is on.
    pub planted: TraceurBool,
}

/// An arm, and what its hand reaches for.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurArm {
    /// The shoulder.
    pub shoulder: TraceurVec3,
    /// The elbow.
    pub elbow: TraceurVec3,
    /// The middle of the palm.
    pub hand: TraceurVec3,
    /// The point that it reaches for, as a target for an engine's own IK.
    pub hold: TraceurVec3,
    /// The unit direction out of what is held.
    pub normal: TraceurVec3,
    /// The unit direction from the wrist to the knuckles there.
    pub fingers: TraceurVec3,
    /// How much to follow those three, from 0 to 1. With nothing to hold, they and this are 0.
    pub weight: f64,
}

/// The joints of a mannequin, in the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurFigure {
    /// The size of this struct.
    pub size: u32,
    /// Between the hips.
    pub pelvis: TraceurVec3,
    /// Between the shoulders.
    pub neck: TraceurVec3,
    /// The middle of the head.
    pub head: TraceurVec3,
    /// The way that the face is turned.
    pub gaze: TraceurVec3,
    /// The left leg.
    pub left_leg: TraceurLeg,
    /// The right leg.
    pub right_leg: TraceurLeg,
    /// The left arm.
    pub left_arm: TraceurArm,
    /// The right arm.
    pub right_arm: TraceurArm,
}

impl Struct for TraceurFigure {}

/// A mannequin that is as tall as its character, and its last two figures.
#[derive(Default)]
pub(super) struct Drawing {
    mannequin: Option<(f64, Mannequin)>,
    figures: Option<[Figure; 2]>,
}

impl Look for Drawing {
    fn reset(&mut self) {
        *self = Self::default();
    }

    fn pose(&mut self, character: &mut Character, world: &SimpleWorld, dt: f64) -> Result {
        let stature = character.body().height;
        let (_, mannequin) = match &mut self.mannequin {
            Some(kept) if kept.0 == stature => kept,
            other => other.insert((stature, Mannequin::of_stature(stature)?)),
        };
        let figure = mannequin.update(&*character, world, dt)?;
        let reach = JUMP + character.state.velocity().length() * dt;
        let last = self
            .figures
            .map(|[_, last]| last)
            .filter(|it| it.pelvis.distance(figure.pelvis) <= reach);
        self.figures = Some([last.unwrap_or(figure), figure]);
        Ok(())
    }

    fn shift_origin(&mut self, by: DVec3) {
        self.mannequin = None;
        for figure in self.figures.iter_mut().flatten() {
            *figure = figure.shifted(-by);
            figure.hands.iter_mut().flatten().for_each(|hand| hand.position -= by);
        }
    }
}

fn figure_of(looks: &Looks, key: u64, alpha: f64) -> Result<Figure> {
    check_alpha(alpha)?;
    let drawing = looks.figure.get().ok_or_else(|| lacks("a figure", key))?;
    let [before, now] = drawing.figures.as_ref().ok_or_else(|| unposed(key))?;
    Ok(now.blended(before, alpha))
}

fn leg_of(leg: Leg) -> TraceurLeg {
    let Limb { root, middle, end, .. } = leg.joints;
    let [hip, knee, ankle, sole, heel, toe, normal] =
        [root, middle, end, leg.sole, leg.heel, leg.toe, leg.normal].map(Into::into);
    TraceurLeg { hip, knee, ankle, sole, heel, toe, normal, planted: leg.planted.into() }
}

fn arm_of(arm: Limb, held: Option<Hand>) -> TraceurArm {
    let [shoulder, elbow, hand] = [arm.root, arm.middle, arm.end].map(Into::into);
    let [hold, normal, fingers] =
        held.map_or([DVec3::ZERO; 3], |it| [it.position, it.normal, it.fingers]).map(Into::into);
    TraceurArm {
        shoulder,
        elbow,
        hand,
        hold,
        normal,
        fingers,
        weight: held.map_or(0.0, |it| it.weight),
    }
}

/// Has each step pose a mannequin for a character, or stop doing so.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_set_figure(
    host: *mut TraceurHost,
    key: u64,
    is_on: TraceurBool,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, _| {
        if is_on == 0 || looks.figure.get().is_none() {
            looks.figure.set((is_on != 0).then(Drawing::default));
        }
        Ok(())
    })
}

/// Gives that mannequin, `alpha` of the way (0 to 1) through the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_figure(
    host: *const TraceurHost,
    key: u64,
    alpha: f64,
    figure: *mut TraceurFigure,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, _| {
        let it = figure_of(looks, key, alpha)?;
        let [pelvis, neck, head, gaze] = [it.pelvis, it.neck, it.head, it.gaze].map(Into::into);
        let [left_leg, right_leg] = it.legs.map(leg_of);
        let [left_arm, right_arm] = [0, 1].map(|side| arm_of(it.arms[side], it.hands[side]));
        let size = TraceurFigure::SIZE;
        Out::sized(figure, "figure")?.put(TraceurFigure {
            size,
            pelvis,
            neck,
            head,
            gaze,
            left_leg,
            right_leg,
            left_arm,
            right_arm,
        })
    })
}

/// Gives it as capsules to draw: five for the left side, five for the right, then the hips, shoulders, trunk, head, chest, neck and brow.
/// Later releases may add more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_capsules(
    host: *const TraceurHost,
    key: u64,
    alpha: f64,
    capsules: *mut TraceurCapsule,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    on_looks(host, key, &|looks, _, _| {
        let all = figure_of(looks, key, alpha)?.capsules().into_iter();
        let all = all.map(|([start, end], radius)| TraceurCapsule {
            start: start.into(),
            end: end.into(),
            radius,
        });
        List::of_values(capsules, capacity, "capsules")?.put(all, count)
    })
}
