//! A body's shapes, built once and shared.

use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Weak};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use traceur::glam::{DQuat, DVec3};
use traceur::{Body, Compound, Error, Part, Pose, Role, Shape, ShapeKind};

/// The least radius of a rope or bar, in metres, for a shape with no width.
const THINNEST_LINE: f64 = 0.005;

/// What an entity is to a character.
pub(crate) enum Described {
    Nothing,
    Loading,
    /// It should have been a body.
    Broken(String),
    /// A body at rest.
    Body(Body, Arc<Parts>),
    /// A body with the motion that the game gave it.
    Exact(Body, Arc<Parts>),
}

/// A body's shapes, in the form that its role needs.
#[derive(Default)]
pub(crate) struct Parts {
    pub compound: Compound,
    /// Why a shape is missing from it.
    pub fault: Option<String>,
    /// The collider's shape, kept so that no other takes the address that is its key.
    #[cfg(feature = "avian")]
    pub source: Option<avian3d::parry::shape::SharedShape>,
    role: Role,
    count: u32,
}

impl Parts {
    pub(crate) fn add(&mut self, offset: Pose, shape: Result<Shape, impl ToString>) {
        let (role, index) = (self.role, self.count);
        let added = shape.map_err(|error| error.to_string()).and_then(|shape| {
            let (inner, shape) =
                fitted(shape, role).map_err(|error| format!("{error}, as its role is {role:?}"))?;
            let part = Part::new(index, offset.then(&inner), shape);
            self.compound.set(index.into(), [part]).map_err(|error| error.to_string())
        });
        match added {
            Ok(()) => self.count += 1,
            Err(fault) => self.fault = Some(fault),
        }
    }
}

/// The shape in the form that a role needs, with its offset.
fn fitted(shape: Shape, role: Role) -> Result<(Pose, Shape), Error> {
    let bounds = shape.bounds();
    let (middle, size) = (Pose::at(bounds.center()), bounds.max - bounds.min);
    Ok(match (role, shape.kind()) {
        (Role::Rope { .. } | Role::Bar { .. }, ShapeKind::Capsule { .. })
        | (Role::Ladder, ShapeKind::Cuboid { .. }) => (Pose::IDENTITY, shape),
        (Role::Rope { .. } | Role::Bar { .. }, _) => {
            let rotation = DQuat::from_rotation_arc(DVec3::Y, DVec3::AXES[size.max_position()]);
            let radius = (0.5 * size.min_element()).max(THINNEST_LINE);
            (Pose { rotation, ..middle }, Shape::capsule(radius, size.max_element())?)
        }
        (Role::Ladder, _) => (middle, Shape::cuboid(size.max(DVec3::splat(THINNEST_LINE)))?),
        (Role::Water, ShapeKind::Mesh { vertices, .. }) => {
            (Pose::IDENTITY, Shape::hull(vertices.iter().copied())?)
        }
        (Role::Door { .. } | Role::Load | Role::Seat { .. }, ShapeKind::Mesh { vertices, .. }) => {
            (Pose::IDENTITY, Shape::thickened_hull(vertices.iter().copied())?)
        }
        _ => (Pose::IDENTITY, shape),
    })
}

/// All that some parts were built from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PartsKey {
    Mesh {
        asset: AssetId<Mesh>,
        version: u32,
        hull: bool,
        stretch: [i64; 9],
    },
    /// An entity's `Solid::Shape`, and when that last changed.
    Own(Entity, u32),
    /// A hash of the meshes of a door or a load, and of their places in it.
    Whole(u64),
    /// The address of a collider's shape.
    #[cfg(feature = "avian")]
    Collider(usize),
}

/// The parts that bodies use now, so that none are built twice.
#[derive(Default)]
pub(crate) struct PartsCache {
    built: HashMap<(PartsKey, Discriminant<Role>), Weak<Parts>>,
    /// How many were in use when the others were last cleared out.
    in_use: usize,
}

impl PartsCache {
    pub(crate) fn find(&self, key: PartsKey, role: Role) -> Option<Arc<Parts>> {
        self.built.get(&(key, discriminant(&role)))?.upgrade()
    }

    pub(crate) fn get(
        &mut self,
        key: PartsKey,
        role: Role,
        build: impl FnOnce(&mut Parts),
    ) -> Arc<Parts> {
        self.find(key, role).unwrap_or_else(|| {
            if self.built.len() > 2 * self.in_use {
                self.built.retain(|_, parts| parts.strong_count() > 0);
                self.in_use = self.built.len();
            }
            let mut parts = Parts { role, ..default() };
            build(&mut parts);
            let parts = Arc::new(parts);
            self.built.insert((key, discriminant(&role)), Arc::downgrade(&parts));
            parts
        })
    }
}
