//! Sums up a scene.

use glam::DVec3;
use traceur::{Aabb, Pose};

use crate::{Geometry, Primitive, Scene, Summary};

impl Scene {
    /// What the scene holds. The bounds are those of all that collides, placed as at time 0.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        for solid in &self.solids {
            summary.triangles += solid.geometry.triangle_count();
            if let Geometry::File(file) = &solid.geometry {
                let own = &file.model.summary;
                summary.brushes += own.brushes;
                own.skipped.iter().for_each(|s| summary.skip(&s.what, s.count, &s.why));
                summary.failed_zones.extend_from_slice(&own.failed_zones);
                // Among other solids a file may be a prop, of any size.
                if self.solids.len() == 1 + file.model.fixtures.len() {
                    summary.hints.clone_from(&own.hints);
                }
            }
            let pose = solid.pose(0.0);
            for part in solid.geometry.parts() {
                let bounds = bounds(&part.primitive, &pose.then(&part.offset));
                if part.role.is_solid() && !solid.sensor && bounds != Aabb::EMPTY {
                    summary.enclose([bounds.min, bounds.max]);
                }
            }
        }
        summary
    }
}

fn bounds(primitive: &Primitive, pose: &Pose) -> Aabb {
    let about_origin = |half: DVec3| Aabb::new(pose.position - half, pose.position + half);
    let axis = pose.rotation * DVec3::Y;
    match primitive {
        &Primitive::Box { size } => Aabb::new(size * -0.5, size * 0.5).transformed(pose),
        &Primitive::Sphere { radius } => about_origin(DVec3::splat(radius)),
        &Primitive::Capsule { radius, height } => {
            about_origin(axis.abs() * (height / 2.0 - radius) + radius)
        }
        &Primitive::Cylinder { radius, height } => {
            let rim = (1.0 - axis * axis).max(DVec3::ZERO).map(f64::sqrt) * radius;
            about_origin(axis.abs() * height / 2.0 + rim)
        }
        Primitive::Hull { points } => Aabb::around(points.iter().map(|&p| pose.to_world(p))),
        Primitive::Mesh(mesh) => {
            let used = mesh.triangles.iter().flatten();
            let corners = used.filter_map(|&index| mesh.vertices.get(index as usize));
            Aabb::around(corners.map(|&corner| pose.to_world(corner)))
        }
        Primitive::Heightfield { size, columns, heights } => {
            let columns = (*columns).max(2);
            let across =
                |index: usize, count: usize| index as f64 / (count.max(2) - 1) as f64 - 0.5;
            Aabb::around(heights.iter().enumerate().map(|(i, &height)| {
                let x = across(i % columns, columns) * size.x;
                let z = across(i / columns, heights.len() / columns) * size.y;
                pose.to_world(DVec3::new(x, height, z))
            }))
        }
    }
}
