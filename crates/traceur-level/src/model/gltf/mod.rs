//! glTF 2.0 and GLB: the default scene as one mesh, if that fits in memory. Images are never opened.
//!
//! `gltf-json` reads the buffers, views and accessors. The rest of `gltf` 1.4 does not serve:
//!
//! - It has no meshopt, instancing or quantised positions, and refuses Godot's Truck Town for its WebP
//!   textures, a scene with no nodes, and a GLB whose second chunk is of an unknown kind.
//! - It panics on a position accessor that is out of range, even while it validates.
//! - Its node transforms are `f32`, which moves a node that is 6,000 km out by up to 25 cm.

mod accessor;
mod buffers;
mod container;
mod document;
mod meshes;
mod nodes;
mod sharing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine3;

use super::{Instanced, Mesh, Model, Summary, check_count};
use crate::error::{Result, bail};
use crate::limits::{PLACED_TRIANGLES, TRIANGLES, TRIANGLES_PER_BYTE};
use buffers::Buffers;
use document::{Document, Node};
use sharing::Budget;

/// The nodes that show each mesh, by the mesh's index.
type Uses<'a> = BTreeMap<usize, Vec<(&'a Node, DAffine3)>>;

/// The model, and the files that hold its buffers.
pub(crate) fn read(bytes: &[u8], folder: &Path) -> Result<(Model, Vec<PathBuf>)> {
    let (document, binary_chunk) = container::open(bytes)?;
    let buffers = Buffers::new(&document, binary_chunk, folder, bytes.len());
    let mut summary = Summary::default();

    let placed = nodes::placed(&document)?;

    // All is counted before anything is read, since a few bytes can ask for billions of copies.
    let mut shown = Vec::new();
    for (index, uses) in uses(&document, &placed, &mut summary) {
        let surfaces = meshes::surfaces(&document, index, &mut summary)?;
        let each = (surfaces.iter().map(|s| s.triangles)).fold(0, usize::saturating_add);
        let mut copies: usize = 0;
        for (node, _) in &uses {
            copies = copies.saturating_add(nodes::instance_count(&document, node)?);
        }
        summary.triangles = summary.triangles.saturating_add(each.saturating_mul(copies));
        if each > 0 && copies > 0 {
            shown.push((index, surfaces, uses, each, copies));
        }
    }
    check_growth(summary.triangles, bytes.len(), &buffers)?;
    check_count(summary.triangles, PLACED_TRIANGLES, "triangles")
        .map_err(|error| error.within("with each instance counted"))?;
    if summary.triangles == 0 {
        bail!("its default scene has no triangles");
    }

    // One mesh is the quicker to collide with, so instances are shared only if they must be.
    let shares = |each, copies| summary.triangles > TRIANGLES && sharing::pays(each, copies);
    let mut budget = Budget::default();
    for &(.., each, copies) in &shown {
        if shares(each, copies) { budget.share(each, copies) } else { budget.keep(each * copies) }?;
    }

    let (mut whole, mut instanced) = (Mesh::default(), Vec::new());
    for (index, surfaces, uses, each, copies) in shown {
        let mut part = Mesh::default();
        for surface in surfaces {
            let appended = surface.append_to(&mut part, &buffers);
            appended.map_err(|error| error.within(format!("mesh {index}")))?;
        }
        let mut shared = Vec::new();
        for (node, transform) in uses {
            for instance in nodes::instances(&buffers, node)? {
                let transform = transform * instance?;
                if shares(each, copies) {
                    shared.push(transform);
                } else {
                    append(&mut whole, &part, transform);
                }
            }
        }
        let groups = sharing::by_stretch(&shared);
        budget.keep(each * groups.len().saturating_sub(1))?;
        instanced.extend(groups.into_iter().map(|(stretch, poses)| {
            let mut mesh = Mesh::default();
            append(&mut mesh, &part, DAffine3::from_mat3(stretch));
            Instanced { mesh: Arc::new(mesh), poses }
        }));
    }
    let (mesh, start) = (Arc::new(whole), nodes::start(&placed));
    let model = Model { mesh, instanced, start, summary, ..Model::default() };
    Ok((model, buffers.files()))
}

fn check_growth(triangles: usize, file_bytes: usize, buffers: &Buffers) -> Result<()> {
    let needed = triangles.div_ceil(TRIANGLES_PER_BYTE);
    let mut stored = file_bytes;
    for index in 0..buffers.document.buffers.len() {
        if stored < needed {
            stored += buffers.bytes_beside(index)?;
        }
    }
    if stored < needed {
        bail!(
            "makes {triangles} triangles from {stored} bytes, beyond the limit of \
             {TRIANGLES_PER_BYTE} for each byte"
        );
    }
    Ok(())
}

fn uses<'a>(
    document: &Document,
    placed: &[(&'a Node, DAffine3)],
    summary: &mut Summary,
) -> Uses<'a> {
    let mut uses = Uses::new();
    for &(node, mut transform) in placed {
        let Some(mesh) = node.mesh else { continue };
        if node.skin.is_some() {
            // glTF places a skinned mesh by its joints alone, never by its node.
            transform = DAffine3::IDENTITY;
            summary.skip("skins", 1, "the mesh collides in its bind pose");
        }
        uses.entry(mesh).or_default().push((node, transform));
    }
    let unused = document.meshes.len().saturating_sub(uses.len());
    summary.skip("meshes", unused, "they are not in the default scene");
    uses
}

fn append(whole: &mut Mesh, part: &Mesh, transform: DAffine3) {
    let first = whole.vertices.len() as u32;
    let mirrored = transform.matrix3.determinant() < 0.0;
    let vertices = part.vertices.iter();
    (whole.vertices).extend(vertices.map(|&vertex| transform.transform_point3(vertex)));
    whole.triangles.extend(
        part.triangles.iter().map(|&[a, b, c]| {
            if mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index)
        }),
    );
}
