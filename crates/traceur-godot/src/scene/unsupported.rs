//! Finds and reports the bodies that have no node to be read from.

use std::collections::HashSet;

use godot::classes::{BoxShape3D, PhysicsServer3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use traceur::glam::DVec3;

use super::kind::{Kind, is_character};
use crate::convert::{name_of, to_godot};

/// The side of the box that is searched round a character, in metres.
const SEARCHED: f32 = 10.0;

/// Soft bodies, and bodies made directly on the physics server.
pub struct UnsupportedBodies {
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// The bodies that have been looked at, which later searches leave out.
    known: Array<Rid>,
    /// Their owners that have been reported. One owner may have thousands of bodies.
    reported: HashSet<i64>,
}

impl UnsupportedBodies {
    pub fn new() -> Self {
        let (mut query, mut shape) =
            (PhysicsShapeQueryParameters3D::new_gd(), BoxShape3D::new_gd());
        shape.set_size(Vector3::splat(SEARCHED));
        query.set_shape(&shape);
        Self { query, known: Array::new(), reported: HashSet::new() }
    }

    /// Keeps the list of known bodies from growing for ever as bodies come and go.
    pub fn prune(&mut self) {
        self.known.clear();
        self.query.set_exclude(&self.known);
    }

    pub fn search(&mut self, space: Rid, around: DVec3, mask: u32) {
        let Some(mut state) = PhysicsServer3D::singleton().space_get_direct_state(space) else {
            return;
        };
        self.query.set_transform(Transform3D::new(Basis::IDENTITY, to_godot(around)));
        self.query.set_collision_mask(mask);
        let hits = state.intersect_shape(&self.query);
        for hit in hits.iter_shared() {
            self.known.extend(hit.get("rid").and_then(|rid| rid.try_to::<Rid>().ok()));
            let id = hit.get("collider_id").and_then(|id| id.try_to().ok()).unwrap_or(0);
            let owner = InstanceId::try_from_i64(id);
            let owner = owner.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
            if !owner.clone().is_some_and(is_read) && self.reported.insert(id) {
                let name = owner.map_or_else(
                    || format!("A body with no node, near {}", to_godot(around)),
                    |owner| name_of(&owner),
                );
                godot_error!(
                    "{name}: characters pass through this, since Traceur reads only physics body, \
                     CSG and GridMap nodes"
                );
            }
        }
        if !hits.is_empty() {
            self.query.set_exclude(&self.known);
        }
    }
}

fn is_read(node: Gd<Node>) -> bool {
    is_character(&node) || node.try_cast().ok().and_then(Kind::of).is_some()
}
