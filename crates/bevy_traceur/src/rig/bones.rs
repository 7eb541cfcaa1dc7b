//! Reads and writes bones, before Bevy has propagated their transforms.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::glam::DQuat;
use traceur_pose::Placement;

use crate::convert::{to_bevy, to_traceur};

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

    pub(crate) fn world(&self, bone: Entity) -> Placement {
        self.above(bone) * placement(self.local(bone))
    }

    pub(crate) fn above(&self, bone: Entity) -> Placement {
        self.parents.get(bone).map_or(Placement::IDENTITY, |parent| self.world(parent.parent()))
    }
}

pub(super) fn placement(transform: Transform) -> Placement {
    Placement {
        translation: to_traceur(transform.translation),
        rotation: DQuat::from_array(transform.rotation.to_array().map(f64::from)),
        scale: to_traceur(transform.scale),
    }
}

pub(super) fn transform(placement: Placement) -> Transform {
    Transform {
        translation: to_bevy(placement.translation),
        rotation: Quat::from_array(placement.rotation.as_quat().to_array()),
        scale: to_bevy(placement.scale),
    }
}
