//! Turns collision shapes into meshes, so that what is seen is what collides.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_traceur::to_bevy;
use traceur::glam::DVec3;
use traceur::{Shape, ShapeKind};

/// A ladder's rungs are where the mannequin's hands look for them. In metres.
const RUNG_SPACING: f32 = 0.3;
const RAIL: f32 = 0.045;

/// Triangles with the metre grid laid on from the nearest axis.
#[derive(Default)]
pub(crate) struct Batch {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
}

impl Batch {
    pub(crate) fn add(&mut self, shape: &Shape, place: Transform) {
        match shape.kind() {
            ShapeKind::Cuboid { size, .. } => {
                self.add_mesh(Cuboid::from_size(to_bevy(size)), place)
            }
            ShapeKind::Sphere { radius, .. } => {
                self.add_mesh(Sphere::new(radius as f32).mesh().uv(48, 24), place)
            }
            ShapeKind::Capsule { radius, height, .. } => {
                self.add_mesh(Capsule3d::new(radius as f32, (height - 2.0 * radius) as f32), place);
            }
            ShapeKind::Cylinder { radius, height, .. } => {
                let cylinder = Cylinder::new(radius as f32, height as f32);
                self.add_mesh(cylinder.mesh().resolution(64), place);
            }
            ShapeKind::Hull { vertices, triangles, .. }
            | ShapeKind::Mesh { vertices, triangles, .. } => {
                for triangle in triangles {
                    self.add_flat(triangle.map(|index| vertices[index as usize]), place);
                }
            }
            ShapeKind::Heightfield { columns, cell, heights, .. } => {
                let corner = shape.bounds().min.with_y(0.0);
                let point = |at: usize| {
                    let (x, z) = ((at % columns) as f64, (at / columns) as f64);
                    corner + DVec3::new(x * cell[0], heights[at], z * cell[1])
                };
                for at in (0..heights.len() - columns).filter(|at| (at + 1) % columns != 0) {
                    self.add_flat([at, at + columns, at + 1].map(point), place);
                    self.add_flat([at + 1, at + columns, at + columns + 1].map(point), place);
                }
            }
            _ => {
                let bounds = shape.bounds();
                let middle = Transform::from_translation(to_bevy(bounds.center()));
                self.add_mesh(Cuboid::from_size(to_bevy(bounds.max - bounds.min)), place * middle);
            }
        }
    }

    /// A ladder blocks nothing, so it is drawn as rails and rungs.
    pub(crate) fn add_ladder(&mut self, shape: &Shape, place: Transform) {
        let half = to_bevy(shape.bounds().max);
        let mut add = |size: Vec3, x: f32, y: f32| {
            let at = Transform::from_xyz(x, y, half.z - 0.5 * RAIL);
            self.add_mesh(Cuboid::from_size(size), place * at);
        };
        for x in [-half.x, half.x] {
            add(Vec3::new(RAIL, 2.0 * half.y, RAIL), x, 0.0);
        }
        let rungs = (half.y / RUNG_SPACING).min(1000.0) as i32;
        for rung in -rungs..=rungs {
            add(Vec3::new(2.0 * half.x, 0.7 * RAIL, 0.7 * RAIL), 0.0, rung as f32 * RUNG_SPACING);
        }
    }

    pub(crate) fn add_mesh(&mut self, mesh: impl Into<Mesh>, place: Transform) {
        let mesh = mesh.into().with_duplicated_vertices();
        let triangles = |attribute| {
            let values = mesh.attribute(attribute).and_then(|values| values.as_float3());
            values.unwrap_or_default().as_chunks::<3>().0.iter().map(|it| it.map(Vec3::from))
        };
        let (corners, normals) = (Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL);
        for (corners, normals) in triangles(corners).zip(triangles(normals)) {
            self.push(corners.map(|it| place * it), normals.map(|it| place.rotation * it));
        }
    }

    fn add_flat(&mut self, corners @ [a, b, c]: [DVec3; 3], place: Transform) {
        if let Some(normal) = (b - a).cross(c - a).try_normalize() {
            self.push(corners.map(|it| place * to_bevy(it)), [place.rotation * to_bevy(normal); 3]);
        }
    }

    fn push(&mut self, corners: [Vec3; 3], normals: [Vec3; 3]) {
        // A slope takes the floor's grid up to about 50 degrees.
        let facing = normals.iter().sum::<Vec3>().abs() * Vec3::new(1.0, 1.2, 1.001);
        self.uvs.extend(corners.map(|corner| match facing.max_position() {
            0 => corner.zy(),
            1 => corner.xz(),
            _ => corner.xy(),
        }));
        self.positions.extend(corners);
        self.normals.extend(normals);
    }

    pub(crate) fn into_mesh(self) -> Option<Mesh> {
        (!self.positions.is_empty()).then(|| {
            Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
        })
    }
}
