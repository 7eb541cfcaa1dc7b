//! Where an entity is in the world now. `GlobalTransform` is a frame old during a tick.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::Pose;
use traceur::glam::{DMat3, DVec3};

use crate::character::Character;
use crate::convert::{pose, to_traceur};

/// A transform, split into what a body can do and what must be built into its shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub pose: Pose,
    /// Scale, mirroring and shear, in the body's own space.
    pub stretch: DMat3,
}

impl Placement {
    pub(crate) fn of(transform: &Transform) -> Self {
        Self {
            pose: pose(transform.translation, transform.rotation),
            stretch: DMat3::from_diagonal(to_traceur(transform.scale)),
        }
    }

    /// This placement, which is in the space of `parent`, in the space that `parent` is in.
    pub(crate) fn within(self, parent: &Self) -> Self {
        let turn = DMat3::from_quat(self.pose.rotation);
        let offset = Pose { position: parent.stretch * self.pose.position, ..self.pose };
        Self {
            pose: parent.pose.then(&offset),
            stretch: turn.transpose() * parent.stretch * turn * self.stretch,
        }
    }

    pub(crate) fn to_local(self, point: DVec3) -> DVec3 {
        self.stretch.try_inverse().unwrap_or(DMat3::IDENTITY) * self.pose.to_local(point)
    }
}

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    nodes: Query<
        'w,
        's,
        (&'static Transform, Option<&'static ChildOf>),
        (Without<Character>, Allow<Disabled>),
    >,
}

impl Hierarchy<'_, '_> {
    /// Where a child of `parent` with this transform is.
    pub(crate) fn place(&self, parent: Option<&ChildOf>, transform: &Transform) -> Placement {
        let (mut placement, mut next) = (Placement::of(transform), parent.map(ChildOf::parent));
        while let Some((transform, parent)) = next.and_then(|entity| self.nodes.get(entity).ok()) {
            placement = placement.within(&Placement::of(transform));
            next = parent.map(ChildOf::parent);
        }
        placement
    }

    pub(crate) fn locate(&self, entity: Entity) -> Option<Placement> {
        self.nodes.get(entity).ok().map(|(transform, parent)| self.place(parent, transform))
    }
}
