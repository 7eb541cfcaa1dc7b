//! Shapes from Bevy's meshes.

use std::fmt::Display;

use bevy::mesh::PrimitiveTopology;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use traceur::glam::{DMat3, DVec3};
use traceur::{Role, Shape};

use super::parts::PartsKey;
use super::stale::Stale;

/// Scales that differ by less than this are the same, so that rounding as a parent turns does not
/// build a shape again.
const SAME_STRETCH: f64 = 1e-9;

/// How often each mesh that a body uses has been edited.
#[derive(Resource, Default)]
pub(super) struct Versions(HashMap<AssetId<Mesh>, u32>);

impl Versions {
    pub(crate) fn key(&mut self, asset: AssetId<Mesh>, hull: bool, stretch: DMat3) -> PartsKey {
        let stretch = stretch.to_cols_array().map(|factor| (factor / SAME_STRETCH).round() as i64);
        PartsKey::Mesh { asset, version: *self.0.entry(asset).or_default(), hull, stretch }
    }
}

pub(super) fn note_edits(
    mut events: MessageReader<AssetEvent<Mesh>>,
    users: Query<(Entity, &Mesh3d)>,
    mut versions: ResMut<Versions>,
    mut stale: ResMut<Stale>,
) {
    let mut edited = Vec::new();
    for event in events.read() {
        match event {
            AssetEvent::Modified { id } => {
                if let Some(version) = versions.0.get_mut(id) {
                    *version = version.wrapping_add(1);
                    edited.push(*id);
                }
            }
            AssetEvent::Unused { id } => {
                versions.0.remove(id);
            }
            _ => {}
        }
    }
    if !edited.is_empty() {
        let users = users.iter().filter(|(_, mesh)| edited.contains(&mesh.id()));
        users.for_each(|(entity, _)| stale.touch(entity));
    }
}

fn unread(error: impl Display) -> String {
    format!("its mesh cannot be read (is it in the main world?): {error}")
}

pub(super) fn positions(mesh: &Mesh) -> Result<&[[f32; 3]], String> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(unread)?;
    positions.as_float3().ok_or_else(|| "its mesh's positions are not `Float32x3`".into())
}

pub(super) fn shape(mesh: &Mesh, hull: bool, stretch: DMat3, role: Role) -> Result<Shape, String> {
    let positions = positions(mesh)?;
    let vertices = positions.iter().map(|position| stretch * DVec3::from(position.map(f64::from)));
    // Water with no depth is a mistake, and is reported.
    if hull && role == Role::Water {
        return Shape::hull(vertices).map_err(|error| error.to_string());
    }
    if hull {
        return Shape::thickened_hull(vertices).map_err(|error| error.to_string());
    }
    // A sensor is entered by being inside it, unless it is flat.
    if role == Role::Sensor
        && let Ok(filled) = Shape::hull(vertices.clone())
    {
        return Ok(filled);
    }
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(unread)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let stride = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => 3,
        PrimitiveTopology::TriangleStrip => 1,
        other => return Err(format!("its mesh is a `{other:?}`, which has no triangles")),
    };
    let triangles = indices.array_windows().step_by(stride).copied();
    Shape::mesh(vertices, triangles).map_err(|error| error.to_string())
}
