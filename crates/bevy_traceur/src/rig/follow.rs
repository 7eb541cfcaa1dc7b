//! Poses a whole model as a mannequin's figure.

use bevy::prelude::*;
use traceur_pose::Figure;

use super::bones::{Bones, lengths, stance};
use super::skeleton::Skeleton;

pub(super) fn follow(figure: &Figure, model: Entity, skeleton: &Skeleton, bones: &mut Bones) {
    let [left, right] = figure.legs.map(|leg| leg.joints.root);
    let spine = figure.neck - figure.pelvis;
    bones.set_rotation(model, stance(spine, spine.cross(right - left)));
    let hips = skeleton.legs.map(|leg| bones.limb(leg).root);
    bones.shift(model, left.midpoint(right) - hips[0].midpoint(hips[1]));

    for (side, leg) in figure.legs.iter().enumerate() {
        let higher = skeleton.ankle_height - (leg.joints.end - leg.sole).dot(leg.normal);
        bones.reach(skeleton.legs[side], leg.joints.end + leg.normal * higher, &leg.joints);
        let sole = stance(leg.normal, leg.toe - leg.heel);
        bones.set_rotation(skeleton.legs[side][2], sole * skeleton.flat_feet[side]);
    }
    for (side, chain) in skeleton.arms.into_iter().flatten().enumerate() {
        let (own, arm) = (bones.limb(chain), &figure.arms[side]);
        let scale = lengths(&own).iter().sum::<f64>() / lengths(arm).iter().sum::<f64>();
        let free = own.root + (arm.end - arm.root) * scale;
        let target = figure.hands[side].map_or(free, |hand| free.lerp(hand.position, hand.weight));
        bones.reach(chain, target, arm);
    }
}
