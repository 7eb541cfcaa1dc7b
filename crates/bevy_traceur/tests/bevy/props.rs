//! Traceur's bodies, built again as a Bevy game would build them.

use avian3d::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur::{Body, Pose, Role, Shape, ShapeKind};
use bevy_traceur::{BodyProperties, ExactBody, Solid, to_bevy};

use crate::game::Game;

/// What a level is built from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kit {
    /// `Solid::Mesh`. Round shapes, which no mesh matches, are `Solid::Shape`.
    Meshes,
    /// The same, with `Solid::Hull` for what has an inside.
    Hulls,
    Avian,
    /// `Solid::Shape` with `ExactBody`.
    Exact,
}

pub(crate) fn transform(pose: &Pose) -> Transform {
    let rotation = Quat::from_array(pose.rotation.as_quat().to_array());
    Transform::from_translation(to_bevy(pose.position)).with_rotation(rotation)
}

fn narrow(points: &[DVec3]) -> Vec<Vec3> {
    points.iter().copied().map(to_bevy).collect()
}

pub(crate) fn triangle_mesh(vertices: Vec<Vec3>, triangles: &[[u32; 3]]) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vertices)
        .with_inserted_indices(Indices::U32(triangles.concat()))
}

fn mesh(shape: &Shape) -> Option<Mesh> {
    match shape.kind() {
        ShapeKind::Cuboid { size, .. } => Some(Cuboid::from_size(to_bevy(size)).into()),
        ShapeKind::Hull { vertices, triangles, .. }
        | ShapeKind::Mesh { vertices, triangles, .. } => {
            Some(triangle_mesh(narrow(vertices), triangles))
        }
        _ => None,
    }
}

pub(crate) fn collider(shape: &Shape) -> Collider {
    match shape.kind() {
        ShapeKind::Cuboid { size, .. } => {
            Collider::cuboid(size.x as f32, size.y as f32, size.z as f32)
        }
        ShapeKind::Sphere { radius, .. } => Collider::sphere(radius as f32),
        ShapeKind::Capsule { radius, height, .. } => {
            Collider::capsule(radius as f32, (height - 2.0 * radius) as f32)
        }
        ShapeKind::Cylinder { radius, height, .. } => {
            Collider::cylinder(radius as f32, height as f32)
        }
        ShapeKind::Hull { vertices, .. } => Collider::convex_hull(narrow(vertices)).unwrap(),
        ShapeKind::Mesh { vertices, triangles, .. } => {
            Collider::trimesh(narrow(vertices), triangles.to_vec())
        }
        ShapeKind::Heightfield { columns, cell, heights, .. } => {
            let rows = heights.len() / columns;
            let samples = avian3d::parry::utils::Array2::from_fn(rows, columns, |row, column| {
                heights[row * columns + column] as f32
            });
            let size = [cell[0] * (columns - 1) as f64, 1.0, cell[1] * (rows - 1) as f64];
            avian3d::parry::shape::SharedShape::heightfield(samples, to_bevy(size.into())).into()
        }
        other => panic!("no collider for {other:?}"),
    }
}

impl Kit {
    pub(crate) fn game(self) -> Game {
        if self == Self::Avian { Game::with_avian() } else { Game::new() }
    }

    pub(crate) fn spawn(self, game: &mut Game, shape: &Shape, body: &Body, moves: bool) -> Entity {
        let mut properties = BodyProperties::from(body.role);
        properties.surface = body.surface;
        let entity = game.spawn(transform(&body.pose));
        if self == Self::Avian {
            let kind = if moves { RigidBody::Kinematic } else { RigidBody::Static };
            game.edit(entity).insert(body.mass.map_or(kind, |_| RigidBody::Dynamic));
            if let Some(mass) = body.mass {
                game.edit(entity).insert(Mass(mass as f32));
            }
            if body.role != Role::Solid {
                game.edit(entity).insert(Sensor);
            }
            if body.role == Role::Sensor {
                properties.role = Role::Solid;
            }
        } else if self == Self::Exact || body.mass.is_some() {
            game.edit(entity).insert(ExactBody(*body));
        }
        game.edit(entity).insert(properties);
        self.set_layers(game, entity, body.layers);
        self.set_shape(game, entity, shape);
        entity
    }

    pub(crate) fn set_layers(self, game: &mut Game, entity: Entity, layers: u32) {
        if self == Self::Avian {
            game.edit(entity).insert(CollisionLayers::new(layers, LayerMask::ALL));
        } else {
            game.get_mut::<BodyProperties>(entity).layers = Some(layers);
        }
    }

    pub(crate) fn set_shape(self, game: &mut Game, entity: Entity, shape: &Shape) {
        match (self, mesh(shape)) {
            (Self::Avian, _) => game.edit(entity).insert(collider(shape)).id(),
            (Self::Meshes | Self::Hulls, Some(mesh)) => {
                let is_sheet =
                    self == Self::Meshes || matches!(shape.kind(), ShapeKind::Mesh { .. });
                let mesh = game.mesh(mesh);
                game.edit(entity)
                    .insert((mesh, if is_sheet { Solid::Mesh } else { Solid::Hull }))
                    .id()
            }
            _ => game.edit(entity).insert(Solid::Shape(shape.clone())).id(),
        };
    }
}
