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
mod draco;
mod meshes;
mod naming;
mod nodes;
mod proxies;
mod sharing;
mod volumes;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use traceur::{Aabb, Role};

use super::fixture::corners;
use super::{Brush, Instanced, Mesh, Model, Summary, check_count};
use crate::bundle::Store;
use crate::error::{Result, bail, excerpt};
use crate::limits::{BODY_TRIANGLES, PLACED_TRIANGLES, TRIANGLES, TRIANGLES_PER_BYTE};
use buffers::Buffers;
use document::{Document, Node};
use naming::Purpose;
use proxies::Proxies;
use sharing::Budget;
use volumes::Volume;

/// The nodes that show each mesh, by the mesh's index.
type Uses<'a> = BTreeMap<usize, Vec<(&'a Node, DAffine3)>>;

/// The model, and the files that hold its buffers.
pub(crate) fn read(
    bytes: &[u8],
    store: Store<'_>,
    folder: &Path,
    up: DVec3,
) -> Result<(Model, Vec<PathBuf>)> {
    let (document, binary_chunk) = container::open(bytes)?;
    let buffers = Buffers::new(&document, binary_chunk, store, folder, bytes.len());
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
    let is_large = summary.triangles > TRIANGLES;
    let shares = |each, copies| is_large && sharing::pays(each, copies);
    let mut budget = Budget::default();
    for &(.., each, copies) in &shown {
        if shares(each, copies) { budget.share(each, copies) } else { budget.keep(each * copies) }?;
    }

    let read_part = |index: usize, surfaces: &[meshes::Surface<'_>]| {
        let mut part = Mesh::default();
        let appended =
            surfaces.iter().try_for_each(|surface| surface.append_to(&mut part, &buffers));
        appended.map(|()| part).map_err(|error| error.within(format!("mesh {index}")))
    };
    // Named nodes come first, since a proxy decides whether another mesh collides.
    let (mut whole, mut instanced, mut solids) = (Mesh::default(), Vec::new(), Vec::new());
    let (mut proxies, mut volumes) = (Proxies::new(&document), empty_volumes(&placed));
    for (index, surfaces, uses, each, copies) in &mut shown {
        let named = Vec::from_iter(uses.extract_if(.., |it| purpose(it.0) != Purpose::Plain));
        let part = (!named.is_empty())
            .then(|| read_part(*index, surfaces))
            .transpose()?
            .unwrap_or_default();
        for (node, transform) in named {
            budget.keep(BODY_TRIANGLES + if shares(*each, *copies) { *each } else { 0 })?;
            let points = || part.vertices.iter().map(|&it| transform.transform_point3(it));
            match purpose(node) {
                Purpose::Volume(role) => {
                    volumes.push(volume(node, role, transform, part.vertices.clone()))
                }
                Purpose::Proxy { is_convex, of } => {
                    proxies.add(node, &of, Aabb::around(points()));
                    match is_convex.then(|| volumes::hull(points())).flatten() {
                        Some(points) => solids.push(Brush { points, friction: None }),
                        None => append(&mut whole, &part, transform),
                    }
                }
                Purpose::Plain | Purpose::Unwanted => {}
            }
        }
    }
    for (index, surfaces, uses, each, copies) in shown.into_iter().filter(|it| !it.2.is_empty()) {
        let (part, mut shared) = (read_part(index, &surfaces)?, Vec::new());
        let own = corners(Aabb::around(part.vertices.iter().copied()));
        for (node, transform) in uses {
            let bounds = || Aabb::around(own.iter().map(|&it| transform.transform_point3(it)));
            if node.extensions.instancing.is_none() && proxies.replace(node, bounds) {
                summary.skip("meshes", 1, "a collision proxy takes their place");
                continue;
            }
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
    let mut model = Model { mesh, instanced, solids, start, summary, ..Model::default() };
    let points = model.mesh.vertices.iter().chain(model.solids.iter().flat_map(|it| &it.points));
    let bottom = points.map(|point| point.dot(up)).fold(f64::MAX, f64::min);
    for volume in volumes {
        model.summary.skip("zones, water and ladders", 1, "they are not solid");
        volume.add_to(&mut model, up, bottom);
    }
    for (name, why) in placed.iter().filter_map(|(node, _)| failed_zone(node, &document)) {
        model.summary.fault(&format!("`{name}` is not a zone: {why}"));
        model.summary.failed_zones.push(name);
    }
    Ok((model, buffers.files()))
}

/// Why a node that is named as a zone is none.
fn failed_zone(node: &Node, document: &Document) -> Option<(String, &'static str)> {
    let is_zone = |name: Option<&str>| Purpose::of(name) == Purpose::Volume(Role::Sensor);
    let mut children = node.children.iter().filter_map(|&child| document.nodes.get(child));
    let name = node.name.as_deref()?;
    let why = match Purpose::of(Some(name)) {
        Purpose::Proxy { of, .. } if is_zone(of.first().map(String::as_str)) => {
            "it is named as a collision proxy"
        }
        Purpose::Volume(Role::Sensor) if node.extensions.instancing.is_some() => {
            "it has GPU instances"
        }
        Purpose::Volume(Role::Sensor)
            if node.mesh.is_none()
                && !node.children.is_empty()
                && !children.any(|it| is_zone(it.name.as_deref())) =>
        {
            "it has children and no mesh"
        }
        _ => return None,
    };
    Some((excerpt(name).to_string(), why))
}

/// The copies of an instanced node are plain, whatever its name.
fn purpose(node: &Node) -> Purpose {
    Purpose::of(node.name.as_deref().filter(|_| node.extensions.instancing.is_none()))
}

fn volume(node: &Node, role: Role, transform: DAffine3, points: Vec<DVec3>) -> Volume<'_> {
    Volume { name: node.name.as_deref().unwrap_or_default(), role, transform, points }
}

/// A zone may be a node with nothing in it, which stands for the cube that Blender draws for it.
fn empty_volumes<'a>(placed: &[(&'a Node, DAffine3)]) -> Vec<Volume<'a>> {
    let empties = placed.iter().filter(|(node, _)| node.mesh.is_none() && node.children.is_empty());
    let zones = empties.filter(|(node, _)| purpose(node) == Purpose::Volume(Role::Sensor));
    let cube = || corners(Aabb::new(DVec3::NEG_ONE, DVec3::ONE));
    zones.map(|&(node, transform)| volume(node, Role::Sensor, transform, cube())).collect()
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
