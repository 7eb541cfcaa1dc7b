//! Turns a mesh's lists, strips and fans into triangles.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gltf_json::mesh::Mode;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Primitive, lookup, size};
use super::draco;
use crate::error::{Result, bail};
use crate::{Mesh, Summary};

/// A primitive that has triangles, counted but not yet read.
pub(crate) struct Surface<'a> {
    primitive: &'a Primitive,
    mode: Mode,
    positions: usize,
    pub triangles: usize,
}

pub(crate) fn surfaces<'a>(
    document: &'a Document,
    mesh: usize,
    summary: &mut Summary,
) -> Result<Vec<Surface<'a>>> {
    let mut surfaces = Vec::new();
    for primitive in &lookup(&document.meshes, mesh, "mesh")?.primitives {
        let mode = match primitive.mode {
            None | Some(4) => Mode::Triangles,
            Some(5) => Mode::TriangleStrip,
            Some(6) => Mode::TriangleFan,
            Some(0..=3) => {
                summary.skip("point and line primitives", 1, "they have no surface");
                continue;
            }
            Some(_) => bail!("mesh {mesh}: a primitive's mode must be from 0 to 6"),
        };
        let Some(positions) = primitive.attributes.position else {
            summary.skip("primitives", 1, "they have no positions");
            continue;
        };
        summary.skip("morph targets", primitive.targets.len(), "the base shape collides");
        let order = primitive.indices.unwrap_or(positions);
        let corners = size(lookup(&document.accessors, order, "accessor")?.core.count);
        let triangles = match mode {
            Mode::Triangles if !corners.is_multiple_of(3) => {
                bail!("mesh {mesh}: a triangle list has {corners} corners, not a multiple of 3");
            }
            Mode::Triangles => corners / 3,
            _ => corners.saturating_sub(2),
        };
        surfaces.push(Surface { primitive, mode, positions, triangles });
    }
    Ok(surfaces)
}

impl Surface<'_> {
    /// Adds its triangles, and only the vertices they use: many primitives may share one accessor.
    pub(crate) fn append_to(&self, mesh: &mut Mesh, buffers: &Buffers) -> Result<()> {
        buffers.check_extensions(&self.primitive.extensions.others)?;
        // A file may hold the plain data too, which has lost no precision.
        let has_plain = lookup(&buffers.document.accessors, self.positions, "accessor")?
            .core
            .buffer_view
            .is_some();
        if let Some(packed) = self.primitive.extensions.draco.as_ref().filter(|_| !has_plain) {
            return draco::append(packed, self.triangles, mesh, buffers);
        }
        let positions = Accessor::<3>::open(buffers, self.positions)?;
        let indices = (self.primitive.indices).map(|index| Accessor::<1>::open(buffers, index));
        let indices = indices.transpose()?;
        let mut renumbered = HashMap::new();
        let mut vertex = |corner: usize| -> Result<u32> {
            let index = match &indices {
                Some(indices) => whole(indices.get(corner)?[0])?,
                None => corner,
            };
            Ok(match renumbered.entry(index) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    mesh.vertices.push(positions.get(index)?.into());
                    *new.insert(mesh.vertices.len() as u32 - 1)
                }
            })
        };
        for i in 0..self.triangles {
            let [a, b, c] = match self.mode {
                Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
                Mode::TriangleFan => [i + 1, i + 2, 0],
                _ => [3 * i, 3 * i + 1, 3 * i + 2],
            };
            mesh.triangles.push([vertex(a)?, vertex(b)?, vertex(c)?]);
        }
        Ok(())
    }
}

fn whole(index: f64) -> Result<usize> {
    if index as usize as f64 != index {
        bail!("{index} is not a vertex index");
    }
    Ok(index as usize)
}
