//! What a game has said about its colliders that Rapier has no place for.

use std::collections::BTreeMap;

use rapier3d::data::Coarena;
use rapier3d::geometry::{Collider, ColliderHandle, ShapeType};
use rapier3d::pipeline::PhysicsWorld;
use traceur::{BodyId, Role, Surface, fresh_revision};

use crate::convert::collider_handle;
use crate::error::Error;

#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// Another for each change.
    pub stamp: u64,
    /// Whether it is a character's own body.
    pub hidden: bool,
    pub key: Option<BodyId>,
    pub role: Option<Role>,
    pub surface: Surface,
}

#[derive(Default)]
pub(crate) struct TraitTable {
    traits: Coarena<Option<Box<Traits>>>,
    /// The last collider to have been given each key.
    keyed: BTreeMap<BodyId, ColliderHandle>,
}

impl TraitTable {
    #[inline]
    pub(crate) fn get(&self, collider: ColliderHandle) -> Option<&Traits> {
        self.traits.get(collider.0)?.as_deref()
    }

    #[inline]
    pub(crate) fn collider(&self, id: BodyId) -> ColliderHandle {
        self.keyed.get(&id).copied().unwrap_or_else(|| collider_handle(id))
    }

    pub(crate) fn set_key(
        &mut self,
        physics: &PhysicsWorld,
        collider: ColliderHandle,
        key: BodyId,
    ) -> Result<(), Error> {
        find(physics, collider)?;
        if key.0 <= u64::from(u32::MAX) {
            return Err(Error::SmallKey(key));
        }
        let holder = self.collider(key);
        if holder != collider && physics.colliders.contains(holder) {
            return Err(traceur::Error::DuplicateBody(key).into());
        }
        // The keys of colliders that are gone are dropped once they are half of all.
        if self.keyed.len() > 2 * physics.colliders.len() {
            self.keyed.retain(|_, it| physics.colliders.contains(*it));
        }
        if let Some(old) = self.change(collider).key.replace(key) {
            self.keyed.remove(&old);
        }
        self.keyed.insert(key, collider);
        Ok(())
    }

    pub(crate) fn change(&mut self, collider: ColliderHandle) -> &mut Traits {
        let traits = self.traits.ensure_element_exist(collider.0, None).get_or_insert_default();
        traits.stamp = fresh_revision();
        traits
    }
}

pub(crate) fn find(physics: &PhysicsWorld, collider: ColliderHandle) -> Result<&Collider, Error> {
    physics.colliders.get(collider).ok_or(Error::NoSuchCollider(collider))
}

/// What a role needs of a shape, if this one lacks it.
pub(crate) fn unmet_need(role: Role, shape: ShapeType) -> Option<&'static str> {
    use ShapeType::{Capsule, Cuboid, HeightField, Polyline, Segment, TriMesh, Triangle};
    match (role, shape) {
        (Role::Rope { .. } | Role::Bar { .. }, _) if shape != Capsule => Some("a capsule"),
        (Role::Ladder, _) if shape != Cuboid => Some("a cuboid"),
        (Role::Water, TriMesh | HeightField | Polyline | Segment | Triangle) => {
            Some("a shape with an inside")
        }
        _ => None,
    }
}
