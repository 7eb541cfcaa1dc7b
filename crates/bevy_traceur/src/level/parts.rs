//! A body's shapes, built once and shared.

use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Weak};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use traceur::glam::{DQuat, DVec3};
use traceur::{Aabb, Body, BodyId, Error, Gather, Pose, Role, Shape, ShapeKind};

/// Up to this many parts, handing each over is quicker than walking a tree.
const TREELESS: usize = 4;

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

/// Shapes, each at an offset in its body's space.
#[derive(Default)]
pub(crate) struct Parts {
    pub list: Vec<(Pose, Shape)>,
    /// Why a shape is missing from the list.
    pub fault: Option<String>,
    /// The collider's shape, kept so that no other takes the address that is its key.
    #[cfg(feature = "avian")]
    pub source: Option<avian3d::parry::shape::SharedShape>,
    bounds: Option<Aabb>,
    tree: Option<Bvh>,
}

impl Parts {
    pub(crate) fn add(&mut self, offset: Pose, shape: Result<Shape, impl ToString>) {
        match shape {
            Ok(shape) => self.list.push((offset, shape)),
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    pub(crate) fn of(shape: Result<Shape, impl ToString>) -> Self {
        let mut parts = Self::default();
        parts.add(Pose::IDENTITY, shape);
        parts
    }

    /// In the body's space; `None` with no shape.
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        self.bounds
    }

    pub(crate) fn gather(&self, id: BodyId, body: &Body, near: &mut Gather<'_>) {
        // A part of a mover may have passed through the region and left it.
        let local = near.local_bounds(&body.pose).union(near.local_bounds(&body.previous_pose));
        let add = |part: u32| {
            let (offset, shape) = &self.list[part as usize];
            near.add_part(id, body, part, offset, shape);
        };
        match &self.tree {
            Some(tree) => tree.intersect_aabb(&to_parry(local)).for_each(add),
            None => (0..self.list.len() as u32).for_each(add),
        }
    }

    fn finished(mut self, role: Role) -> Self {
        for (offset, shape) in std::mem::take(&mut self.list) {
            match fitted(shape, role) {
                Ok((inner, shape)) => self.list.push((offset.then(&inner), shape)),
                Err(error) => self.fault = Some(format!("{error}, as its role is {role:?}")),
            }
        }
        let boxes = || self.list.iter().map(|(offset, shape)| shape.bounds().transformed(offset));
        let tree = (self.list.len() > TREELESS)
            .then(|| Bvh::from_iter(BvhBuildStrategy::Binned, boxes().map(to_parry).enumerate()));
        (self.bounds, self.tree) = (boxes().reduce(Aabb::union), tree);
        self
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
        _ => (Pose::IDENTITY, shape),
    })
}

pub(super) fn to_parry(bounds: Aabb) -> parry3d_f64::bounding_volume::Aabb {
    let [min, max] = [bounds.min, bounds.max].map(|corner| corner.to_array().into());
    parry3d_f64::bounding_volume::Aabb::new(min, max)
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
        build: impl FnOnce() -> Parts,
    ) -> Arc<Parts> {
        self.find(key, role).unwrap_or_else(|| {
            if self.built.len() > 2 * self.in_use {
                self.built.retain(|_, parts| parts.strong_count() > 0);
                self.in_use = self.built.len();
            }
            let parts = Arc::new(build().finished(role));
            self.built.insert((key, discriminant(&role)), Arc::downgrade(&parts));
            parts
        })
    }
}
