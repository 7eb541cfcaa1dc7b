//! Poses a whole skeleton as a mannequin's figure.

use traceur::glam::DVec3;

use super::grasp::Grasp;
use super::holds::within_reach;
use super::placement::{Placement, aim};
use super::posed::{Pad, Posed, bend_of};
use super::skeleton::{Chain, Skeleton};
use crate::math::smoothstep;
use crate::{Figure, Leg};

/// How far each joint of a free hand's fingers is bent, in radians.
const RELAXED: f64 = 0.45;

impl Skeleton {
    /// The skeleton posed as a figure. Its feet stay planted if the figure's legs are as long as its own.
    pub fn follow(&self, figure: &Figure) -> Posed {
        let mut pose = follow(self, figure);
        for (side, arm) in self.0.arms.iter().flatten().enumerate() {
            if let Some(grasp) = Grasp::of_hand(figure, side) {
                let (pad, share) = (within_reach(&pose, arm, grasp.pad), smoothstep(grasp.weight));
                pose.ease(arm, share, &mut [None; 3], |pose| pose.put_palm(arm, pad, grasp.hinge));
                pose.curl(arm, grasp.curl, share);
                pose.held[side] = share;
            }
        }
        pose
    }
}

/// All but the wrists, which go straight on from the forearms.
pub(super) fn follow(skeleton: &Skeleton, figure: &Figure) -> Posed {
    let (mut pose, rig) = (Posed::at_rest(skeleton), &skeleton.0);
    let [left, right] = figure.legs.map(|leg| leg.joints.root);
    let spine = figure.neck - figure.pelvis;
    let shoulders =
        |pose: &Posed| Some(rig.arms.as_ref()?.each_ref().map(|arm| pose.at(arm.bones[0])));
    let own_spine = shoulders(&pose).map_or(DVec3::Y, |[a, b]| a.midpoint(b) - pose.hips());
    let rotation = aim(spine, spine.cross(right - left)) * aim(own_spine, DVec3::Z).conjugate();
    let origin = left.midpoint(right) - rotation * pose.hips();
    pose.place(Placement { rotation, ..Placement::at(origin) });

    if let Some([own_left, own_right]) = shoulders(&pose) {
        let across = figure.arms[1].root - figure.arms[0].root;
        pose.bend(&rig.spine, aim(spine, across) * aim(spine, own_right - own_left).conjugate());
    }
    if let Some(&head) = rig.neck.last() {
        let turned = aim(figure.head - figure.neck, figure.gaze);
        pose.bend(&rig.neck, turned * pose.turned(head).conjugate());
    }
    for (chain, leg) in rig.legs.iter().zip(&figure.legs) {
        pose.put(chain, sole_of(leg, chain), bend_of(&leg.joints).try_normalize(), 1.0);
    }
    for (chain, arm) in rig.arms.iter().flatten().zip(&figure.arms) {
        let bones = [arm.middle - arm.root, arm.end - arm.middle].map(DVec3::normalize_or_zero);
        let reach = bones[0] * chain.lengths[0] + bones[1] * chain.lengths[1];
        pose.reach(chain, pose.at(chain.bones[0]) + reach, bend_of(arm).try_normalize());
        pose.curl(chain, RELAXED, 1.0);
    }
    pose.planted = figure.legs.map(|leg| leg.planted);
    pose
}

/// Where a rig's sole goes for it to lie in a leg's, with its ankle over that leg's.
pub(super) fn sole_of(leg: &Leg, chain: &Chain) -> Pad {
    let rotation = aim(leg.normal, leg.toe - leg.heel);
    let under_ankle = leg.joints.end - leg.normal * (leg.joints.end - leg.heel).dot(leg.normal);
    Pad { position: under_ankle + rotation * chain.pad.with_y(0.0), rotation }
}
