//! A level as parry sees it.

use std::error::Error;

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Pose;
use parry3d_f64::query::{self, PointQuery, Ray, RayCast, ShapeCastOptions};
use parry3d_f64::shape::{Ball, Capsule, ConvexPolyhedron, Cuboid, Shape, TriMesh};
use traceur::glam::DVec3;
use traceur::{Role, ShapeKind, SimpleWorld};

/// The surface that a ray comes down on.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub height: f64,
    /// The cosine of its slope.
    pub flatness: f64,
}

pub(crate) struct Level {
    pub surfaces: TriMesh,
    /// What has an inside: solids, and water.
    volumes: Vec<(Aabb, ConvexPolyhedron)>,
}

impl Level {
    pub(crate) fn of(world: &SimpleWorld) -> Result<Self, Box<dyn Error>> {
        let (mut corners, mut faces, mut volumes) = (Vec::new(), Vec::new(), Vec::new());
        for (_, shape, body) in world.bodies() {
            if !matches!(body.role, Role::Solid | Role::Water) {
                continue;
            }
            let (vertices, triangles) = match shape.kind() {
                ShapeKind::Cuboid { size, .. } => Cuboid::new(size / 2.0).to_trimesh(),
                ShapeKind::Hull { vertices, triangles, .. }
                | ShapeKind::Mesh { vertices, triangles, .. } => {
                    (vertices.to_vec(), triangles.to_vec())
                }
                _ => return Err("only boxes, hulls and meshes are surveyed".into()),
            };
            let placed = Vec::from_iter(vertices.iter().map(|&it| body.pose.to_world(it)));
            if !matches!(shape.kind(), ShapeKind::Mesh { .. }) {
                let volume = ConvexPolyhedron::from_convex_hull(&placed);
                volumes.extend(volume.map(|it| (it.compute_local_aabb(), it)));
            }
            if body.role == Role::Solid {
                let has_area = |face: &&[u32; 3]| {
                    let [a, b, c] = face.map(|at| placed[at as usize]);
                    (b - a).cross(c - a).length() > 1e-9
                };
                let first = corners.len() as u32;
                faces.extend(triangles.iter().filter(has_area).map(|it| it.map(|at| first + at)));
                corners.extend(placed);
            }
        }
        Ok(Self { surfaces: TriMesh::new(corners, faces)?, volumes })
    }

    /// Whether a point is in neither a solid nor water.
    pub(crate) fn is_in_air(&self, point: DVec3) -> bool {
        let holds = |(bounds, volume): &(Aabb, ConvexPolyhedron)| {
            bounds.contains_local_point(point) && volume.contains_local_point(point)
        };
        !self.volumes.iter().any(holds)
    }

    pub(crate) fn ground(&self, from: DVec3, depth: f64) -> Option<Ground> {
        let ray = Ray::new(from, -DVec3::Y);
        let hit = self.surfaces.cast_local_ray_and_get_normal(&ray, depth, true)?;
        Some(Ground { height: from.y - hit.time_of_impact, flatness: hit.normal.y.abs() })
    }

    /// How high a ball's lowest point is when it has been dropped from `feet` by at most `depth`.
    /// `None` if it does not fit there.
    pub(crate) fn drop_ball(&self, feet: DVec3, radius: f64, depth: f64) -> Option<f64> {
        if !self.fits(feet, radius, 2.0 * radius) {
            return None;
        }
        let (pose, ball) = (Pose::from_translation(feet + DVec3::Y * radius), Ball::new(radius));
        let (still, options) = (DVec3::ZERO, ShapeCastOptions::with_max_time_of_impact(depth));
        let level = &self.surfaces;
        let hit =
            query::cast_shapes(&Pose::IDENTITY, still, level, &pose, -DVec3::Y, &ball, options);
        Some(feet.y - hit.ok()?.map_or(depth, |hit| hit.time_of_impact))
    }

    /// Whether an upright capsule touches no surface.
    pub(crate) fn fits(&self, feet: DVec3, radius: f64, height: f64) -> bool {
        let capsule = Capsule::new(DVec3::Y * radius, DVec3::Y * (height - radius), radius);
        let pose = Pose::from_translation(feet);
        let test = query::intersection_test(&Pose::IDENTITY, &self.surfaces, &pose, &capsule);
        test.is_ok_and(|test| !test.intersecting)
    }
}
