//! Traceur's `World`, read straight from Rapier's colliders and its broad phase.

use std::fmt;
use std::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;
use rapier3d::geometry::{Collider, ColliderHandle, Group};
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::pipeline::PhysicsWorld;
use traceur::glam::DVec3;
use traceur::{Aabb, Body, BodyId, Gather, Role, World};

use crate::convert::{body_id, narrow_bounds, touches, wide, wide_pose};
use crate::motion::{Motion, Track};
use crate::shapes::{Reporter, Shapes, Taken};
use crate::traits::{TraitTable, Traits};

/// What a bridge knows of a world beyond what Rapier does.
pub(crate) struct Knowledge {
    pub motion: Motion,
    pub shapes: Shapes,
    pub traits: TraitTable,
    pub memberships: Group,
}

impl Knowledge {
    pub(crate) fn new(report: Reporter) -> Self {
        Self {
            motion: Motion::default(),
            shapes: Shapes::new(report),
            traits: TraitTable::default(),
            memberships: Group::ALL,
        }
    }
}

/// A Rapier world as characters see it, from [`Bridge::world`](crate::Bridge::world).
///
/// Each collider is one body, with its key or else the id that [`body_id`] gives and its memberships as its layers.
#[derive(Clone, Copy)]
pub struct RapierWorld<'a> {
    physics: &'a PhysicsWorld,
    tree: &'a Bvh,
    known: &'a Knowledge,
}

/// A collider that characters meet.
struct Seen<'a> {
    handle: ColliderHandle,
    collider: &'a Collider,
    track: Option<&'a Track>,
    traits: Option<&'a Traits>,
}

impl Seen<'_> {
    #[inline]
    fn id(&self) -> BodyId {
        self.traits.and_then(|traits| traits.key).unwrap_or(body_id(self.handle))
    }
}

impl<'a> RapierWorld<'a> {
    #[inline]
    pub(crate) fn new(physics: &'a PhysicsWorld, known: &'a Knowledge) -> Self {
        Self { physics, tree: physics.query_pipeline().bvh, known }
    }

    pub(crate) fn prepare(&self) {
        for (handle, collider) in self.physics.colliders.iter() {
            if let Some(seen) = self.see(handle, collider) {
                self.with_shape(&seen, |_| ());
            }
        }
    }

    #[inline]
    fn see(&self, handle: ColliderHandle, collider: &'a Collider) -> Option<Seen<'a>> {
        let traits = self.known.traits.get(handle);
        let is_met = collider.is_enabled()
            && collider.collision_groups().filter.intersects(self.known.memberships)
            && !traits.is_some_and(|traits| traits.hidden);
        is_met.then(|| Seen { handle, collider, track: self.known.motion.track(handle), traits })
    }

    /// Visits every collider that touches the bounds or passed through them, once.
    #[inline]
    fn each_near(&self, bounds: &Aabb, mut visit: impl FnMut(&Seen<'_>)) {
        let (bounds, motion) = (narrow_bounds(bounds), &self.known.motion);
        let (colliders, widened) = (&self.physics.colliders, bounds.loosened(motion.reach));
        for slot in self.tree.leaves(|node| touches(node, &widened)) {
            let found = colliders.get_unknown_gen(slot);
            let Some(seen) = found.and_then(|(it, handle)| self.see(handle, it)) else { continue };
            // The reach varies, and what it alone brings in would change the revision for nothing.
            let is_near = match seen.track {
                Some(track) => !track.is_fast && track.swept.intersects(&bounds),
                None if motion.reach == 0.0 => true,
                None => self.tree.leaf_node(slot).is_none_or(|leaf| touches(leaf, &bounds)),
            };
            if is_near {
                visit(&seen);
            }
        }
        if !motion.fast.is_empty() {
            for place in motion.fast_tree.intersect_aabb(&bounds) {
                let handle = motion.fast[place as usize].0;
                if let Some(seen) = colliders.get(handle).and_then(|it| self.see(handle, it)) {
                    visit(&seen);
                }
            }
        }
    }

    #[inline]
    fn with_shape<T>(&self, seen: &Seen<'_>, then: impl FnOnce(&Taken) -> T) -> T {
        let grips = seen.traits.is_some_and(|traits| traits.surface.grips);
        self.known.shapes.with(seen.handle, seen.collider, grips, then)
    }

    #[inline]
    fn mass(&self, collider: &Collider) -> Option<f32> {
        let body = self.physics.bodies.get(collider.parent()?)?;
        body.is_dynamic().then(|| body.mass()).filter(|&mass| mass > 0.0 && mass.is_normal())
    }

    /// Whether it is part of a dynamic body that hangs on a hinge.
    #[inline]
    fn is_hinged(&self, collider: &Collider) -> bool {
        let joints = &self.physics.impulse_joints;
        let hangs = |body| {
            joints
                .attached_joints(body)
                .any(|(.., joint)| joint.data.is_enabled() && joint.data.as_revolute().is_some())
        };
        !joints.is_empty() && collider.parent().is_some_and(hangs) && self.mass(collider).is_some()
    }

    fn describe(&self, seen: &Seen<'_>) -> Body {
        let Seen { collider, track, traits, .. } = *seen;
        let mut body = Body::new(wide_pose(collider.position()));
        if let Some(track) = track {
            body.previous_pose = wide_pose(&track.from);
        }
        body.layers = collider.collision_groups().memberships.bits();
        let solid =
            if self.is_hinged(collider) { Role::Door { locked: false } } else { Role::Solid };
        let plain = if collider.is_sensor() { Role::Sensor } else { solid };
        body.role = traits.and_then(|traits| traits.role).unwrap_or(plain);
        body.surface = traits.map_or(body.surface, |traits| traits.surface);
        body.mass = self.mass(collider).map(f64::from);
        body
    }

    /// A hash of all that `gather` reads of a collider. Rapier does not tell what a game has changed,
    /// and comparing every collider on every tick would cost more than the characters do.
    #[inline]
    fn fingerprint(&self, seen: &Seen<'_>) -> u64 {
        let Seen { handle, collider, track, traits } = *seen;
        let mut hasher = FixedState::default().build_hasher();
        hasher.write_u64(body_id(handle).0);
        hasher.write_u64(self.with_shape(seen, |taken| taken.stamp));
        hash_pose(
            &mut hasher,
            collider.position(),
            u32::from(collider.is_sensor()) + 2 * u32::from(self.is_hinged(collider)),
        );
        hasher.write_u32(collider.collision_groups().memberships.bits());
        hasher.write_u32(self.mass(collider).map_or(0, f32::to_bits));
        hasher.write_u64(traits.map_or(0, |traits| traits.stamp));
        if let Some(track) = track {
            hash_pose(&mut hasher, &track.from, 0);
        }
        if collider.deformable_mesh_ref().is_some() {
            hasher.write_u64(self.known.motion.step);
        }
        hasher.finish()
    }
}

/// `extra` fills the last half of a word.
#[inline]
fn hash_pose(hasher: &mut impl Hasher, pose: &Pose, extra: u32) {
    let [x, y, z] = pose.translation.to_array().map(f32::to_bits);
    let [i, j, k, w] = pose.rotation.to_array().map(f32::to_bits);
    for (high, low) in [(x, y), (z, extra), (i, j), (k, w)] {
        hasher.write_u64(u64::from(high) << 32 | u64::from(low));
    }
}

impl World for RapierWorld<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        self.each_near(&near.bounds(), |seen| {
            let (id, body) = (seen.id(), self.describe(seen));
            self.with_shape(seen, |taken| taken.hand_over(near, id, &body, seen.collider.shape()));
        });
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let handle = self.known.traits.collider(id);
        let seen = self.see(handle, self.physics.colliders.get(handle)?)?;
        (seen.id() == id).then(|| self.describe(&seen))
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let mut revision = 0u64;
        self.each_near(bounds, |seen| revision = revision.wrapping_add(self.fingerprint(seen)));
        Some(revision)
    }

    fn gravity(&self, _at: DVec3) -> DVec3 {
        wide(self.physics.gravity)
    }

    fn has_hinged_doors(&self) -> bool {
        !self.physics.impulse_joints.is_empty()
    }
}

impl fmt::Debug for RapierWorld<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RapierWorld of {} colliders", self.physics.colliders.len())
    }
}
