//! Reads and turns bones in the world, before Bevy has propagated their transforms.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur_pose::Limb;

use crate::convert::{to_bevy, to_traceur};

/// A limb's upper bone, lower bone and end.
pub(super) type Chain = [Entity; 3];

#[derive(SystemParam)]
pub(super) struct Bones<'w, 's> {
    pub locals: Query<'w, 's, &'static mut Transform>,
    pub parents: Query<'w, 's, &'static ChildOf>,
}

impl Bones<'_, '_> {
    pub(crate) fn local(&self, bone: Entity) -> Transform {
        self.locals.get(bone).copied().unwrap_or_default()
    }

    pub(crate) fn set_local(&mut self, bone: Entity, local: Transform) {
        if let Ok(mut transform) = self.locals.get_mut(bone) {
            *transform = local;
        }
    }

    pub(crate) fn world(&self, bone: Entity) -> GlobalTransform {
        self.above(bone) * self.local(bone)
    }

    fn above(&self, bone: Entity) -> GlobalTransform {
        let parent = self.parents.get(bone);
        parent.map_or(GlobalTransform::IDENTITY, |parent| self.world(parent.parent()))
    }

    pub(crate) fn limb(&self, chain: Chain) -> Limb {
        let [root, middle, end] = chain.map(|bone| to_traceur(self.world(bone).translation()));
        Limb { root, middle, end }
    }

    pub(crate) fn shift(&mut self, bone: Entity, by: DVec3) {
        let by = self.above(bone).affine().inverse().transform_vector3(to_bevy(by));
        let local = self.local(bone);
        self.set_local(bone, local.with_translation(local.translation + by));
    }

    pub(crate) fn set_rotation(&mut self, bone: Entity, rotation: Quat) {
        let rotation = (self.above(bone).rotation().inverse() * rotation).normalize();
        self.set_local(bone, self.local(bone).with_rotation(rotation));
    }

    /// Bends a limb so that its end is at `target`, or as near as it reaches, and its middle joint
    /// is on the same side as that of `like`.
    pub(crate) fn reach(&mut self, chain: Chain, target: DVec3, like: &Limb) {
        let now = self.limb(chain);
        let pole = like.middle - like.root.midpoint(like.end);
        let turns = Limb::reach(now.root, lengths(&now), target, pole).rotations_from(&now);
        let before = chain.map(|bone| self.world(bone).rotation());
        for (joint, turn) in turns.into_iter().enumerate() {
            let turn = Quat::from_array(turn.as_quat().to_array());
            self.set_rotation(chain[joint], turn * before[joint]);
        }
    }
}

pub(super) fn lengths(limb: &Limb) -> [f64; 2] {
    [limb.root.distance(limb.middle), limb.middle.distance(limb.end)]
}

/// Turns a glTF model, which faces +Z, so that this is its up and it faces as near `forward` as it can.
pub(super) fn stance(up: DVec3, forward: DVec3) -> Quat {
    Transform::IDENTITY.aligned_by(Dir3::Y, to_bevy(up), Dir3::Z, to_bevy(forward)).rotation
}
