//! Finds the bodies that have no node, by asking physics what is near.

use std::collections::HashSet;

use godot::classes::{
    BoxShape3D, CollisionObject3D, Engine, PhysicsDirectSpaceState3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, ProjectSettings,
};
use godot::global::rid_allocate_id;
use godot::prelude::*;
use traceur::glam::DVec3;

use super::region::Region;
use crate::convert::{frame, name_of, to_godot};

/// The most queries in one search. Each finds at least one body that the next leaves out.
const MOST_ROUNDS: usize = 256;

/// Physics, as far as it is asked about one space.
#[derive(Clone, Copy)]
pub struct Space {
    pub rid: Rid,
    is_threaded: bool,
}

impl Space {
    pub fn new(rid: Rid) -> Self {
        let setting = ProjectSettings::singleton().get_setting("physics/3d/run_on_separate_thread");
        Self { rid, is_threaded: setting.booleanize() }
    }

    /// Whether physics answers now. On a thread of its own it does so only in a physics frame.
    pub fn is_open(self) -> bool {
        !self.is_threaded || Engine::singleton().is_in_physics_frame()
    }

    pub fn state(self) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        self.is_open().then(|| PhysicsServer3D::singleton().space_get_direct_state(self.rid))?
    }
}

pub struct Search {
    query: Gd<PhysicsShapeQueryParameters3D>,
    shape: Gd<BoxShape3D>,
    /// The bodies that have been looked at, which later searches leave out.
    known: Array<Rid>,
    /// The soft bodies that have been reported.
    reported: HashSet<InstanceId>,
    last_rid: i64,
}

impl Search {
    pub fn new() -> Self {
        let (mut query, shape) = (PhysicsShapeQueryParameters3D::new_gd(), BoxShape3D::new_gd());
        query.set_shape(&shape);
        Self { query, shape, known: Array::new(), reported: HashSet::new(), last_rid: 0 }
    }

    /// Whether a body may have been made since the last call. Every server numbers its objects from one counter.
    pub fn has_news(&mut self) -> bool {
        let rid = rid_allocate_id();
        rid != std::mem::replace(&mut self.last_rid, rid) + 1
    }

    /// Has every body looked at again: one may have come back, and the list would grow for ever.
    pub fn forget(&mut self) {
        self.known.clear();
        self.query.set_exclude(&self.known);
    }

    /// The bodies in a region that no node stands for and that have not been looked at, each with its owner.
    pub fn find(&mut self, space: Space, region: &Region) -> Vec<(Rid, Option<Gd<Node>>)> {
        let (Some(mut state), mut found) = (space.state(), Vec::new()) else { return Vec::new() };
        let way = region.to - region.from;
        let size = to_godot(DVec3::Y * way.length() + 2.0 * region.radius);
        if self.shape.get_size() != size {
            self.shape.set_size(size);
        }
        self.query.set_transform(frame(
            region.from + 0.5 * way,
            way.normalize_or(DVec3::Y),
            DVec3::NEG_Z,
        ));
        for _ in 0..MOST_ROUNDS {
            let hits = state.intersect_shape(&self.query);
            if hits.is_empty() {
                break;
            }
            // Jolt gives a hit for each triangle.
            let mut seen = HashSet::new();
            for hit in hits.iter_shared() {
                let Some(rid) = hit.at("rid").try_to::<Rid>().ok().filter(|&rid| seen.insert(rid))
                else {
                    continue;
                };
                self.known.push(rid);
                let owner = hit.at("collider").try_to::<Gd<Node>>().ok();
                if !owner.as_ref().is_some_and(|owner| self.stands_for(owner, rid)) {
                    found.push((rid, owner));
                }
            }
            self.query.set_exclude(&self.known);
        }
        found
    }

    fn stands_for(&mut self, owner: &Gd<Node>, body: Rid) -> bool {
        let is_soft = owner.is_class("SoftBody3D");
        if is_soft && self.reported.insert(owner.instance_id()) {
            godot_error!(
                "{}: characters pass through this, since it is a soft body",
                name_of(owner)
            );
        }
        is_soft
            || owner.is_class("CSGShape3D")
            || owner.is_class("GridMap")
            || owner.clone().try_cast::<CollisionObject3D>().is_ok_and(|it| it.get_rid() == body)
    }
}
