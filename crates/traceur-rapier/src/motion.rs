//! Where colliders were a tick ago. Only bodies that are awake cost anything.

use rapier3d::data::Coarena;
use rapier3d::dynamics::RigidBody;
use rapier3d::geometry::{Aabb, ColliderHandle};
use rapier3d::math::{Pose, Real};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::pipeline::PhysicsWorld;

/// A collider whose bounds moved further in a step, in metres, goes in a tree of its own. The rest
/// are found by widening each query of Rapier's tree, which holds only where they ended.
const FAST: Real = 0.5;

/// One collider's motion during one step.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    step: u64,
    pub from: Pose,
    pub swept: Aabb,
    pub is_fast: bool,
}

#[derive(Default)]
pub(crate) struct Motion {
    /// How many steps have begun.
    pub step: u64,
    /// Each awake body's pose, with the step that it began there.
    starts: Coarena<(u64, Pose)>,
    tracks: Coarena<Option<Track>>,
    /// How far the bounds of any collider but the fast ones moved, in metres.
    pub reach: Real,
    pub fast: Vec<(ColliderHandle, Aabb)>,
    /// Its leaves are places in `fast`. It is out of date while that is empty.
    pub fast_tree: Bvh,
}

impl Motion {
    /// The collider's motion during the last step, if it moved.
    #[inline]
    pub(crate) fn track(&self, collider: ColliderHandle) -> Option<&Track> {
        self.tracks.get(collider.0)?.as_ref().filter(|track| track.step == self.step)
    }

    /// Poses are read now, not kept from the last step, so that a teleport is no motion.
    #[inline]
    pub(crate) fn before_step(&mut self, physics: &PhysicsWorld) {
        self.step += 1;
        for handle in physics.islands.active_bodies() {
            if let Some(body) = physics.bodies.get(handle) {
                self.starts.insert(handle.0, (self.step, *body.position()));
            }
        }
    }

    #[inline]
    pub(crate) fn after_step(&mut self, physics: &PhysicsWorld) {
        self.reach = 0.0;
        self.fast.clear();
        for handle in physics.islands.active_bodies() {
            let Some(body) = physics.bodies.get(handle) else { continue };
            let start = match self.starts.get(handle.0) {
                Some(&(step, pose)) if step == self.step => pose,
                _ => rewound(body, physics.integration_parameters.dt),
            };
            if start != *body.position() {
                self.note(physics, body, start);
            }
        }
        if !self.fast.is_empty() {
            let leaves = self.fast.iter().map(|&(_, swept)| swept).enumerate();
            self.fast_tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        }
    }

    fn note(&mut self, physics: &PhysicsWorld, body: &RigidBody, start: Pose) {
        for &handle in body.colliders() {
            let Some(collider) = physics.colliders.get(handle) else { continue };
            let Some(offset) = collider.position_wrt_parent() else { continue };
            let (from, end) = (start * *offset, collider.compute_aabb());
            let swept = end.merged(&collider.shape().compute_aabb(&from));
            let overhang = (end.mins - swept.mins).max(swept.maxs - end.maxs).max_element();
            // A half-space has no bounds to speak of, and is found by every query as it is.
            let is_fast = overhang > FAST && swept.extents().length_squared().is_finite();
            if is_fast {
                self.fast.push((handle, swept));
            } else {
                self.reach = self.reach.max(overhang.min(FAST));
            }
            self.tracks.insert(handle.0, Some(Track { step: self.step, from, swept, is_fast }));
        }
    }
}

/// Where a body that was added or woken during the step began it, going by its velocity.
fn rewound(body: &RigidBody, dt: Real) -> Pose {
    if !body.is_moving() || dt == 0.0 {
        return *body.position();
    }
    body.vels().integrate(-dt, body.position(), &body.local_center_of_mass())
}
