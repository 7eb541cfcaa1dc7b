//! Between Rapier's values and Traceur's. They go by arrays, since the two may use different glams.

use rapier3d::geometry::{self, ColliderHandle};
use rapier3d::math::{self, Vector};
use rapier3d::parry::partitioning::BvhNode;
use traceur::glam::{DVec3, Vec3A};
use traceur::{Aabb, BodyId, Pose};

/// The id by which characters know a collider that has no [key](crate::Bridge::set_key), in contacts, events and impulses.
#[inline]
pub fn body_id(collider: ColliderHandle) -> BodyId {
    let (index, generation) = collider.into_raw_parts();
    BodyId(u64::from(generation) << 32 | u64::from(index))
}

/// The collider that has this id. A contact with another character holds that character's id instead.
#[inline]
pub fn collider_handle(id: BodyId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

#[inline]
pub(crate) fn wide(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

#[inline]
pub(crate) fn narrow(vector: DVec3) -> Vector {
    Vector::from_array(vector.as_vec3().to_array())
}

#[inline]
pub(crate) fn wide_pose(pose: &math::Pose) -> Pose {
    Pose::new(wide(pose.translation), pose.rotation.to_array().map(f64::from))
}

/// Rounding keeps order, so these bounds touch every box of Rapier's that the wide ones touch.
#[inline]
pub(crate) fn narrow_bounds(bounds: &Aabb) -> geometry::Aabb {
    geometry::Aabb::new(narrow(bounds.min), narrow(bounds.max))
}

/// The tick that `dt` stands for. The nearest `f32` to 1/60 is 1/60, so that a move lasts as many
/// ticks here as in any other world.
#[inline]
pub(crate) fn tick_length(dt: f32) -> f64 {
    let whole = 1.0 / f64::from((dt.recip() + 0.5) as u32);
    if whole as f32 == dt { whole } else { f64::from(dt) }
}

/// Parry's own test of this is not inlined, and the calls would be most of what the adapter costs.
#[inline(always)]
pub(crate) fn touches(node: &BvhNode, bounds: &geometry::Aabb) -> bool {
    let corner = |at: Vector| Vec3A::from_array(at.to_array());
    let low = corner(node.mins()).cmple(corner(bounds.maxs));
    (low & corner(bounds.mins).cmple(corner(node.maxs()))).all()
}
