//! Primitives that are compressed with `KHR_draco_mesh_compression`.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, MeshDecoder};
use glam::Vec3;

use super::buffers::Buffers;
use super::document::Draco;
use crate::error::{Result, bail};
use crate::{Error, Mesh};

/// The most bytes that a corner's attributes may unpack to: a position, a frame, and eight sets each
/// of colours and texture coordinates.
const CORNER_BYTES: u64 = 256;

/// Adds a primitive's triangles. Its accessors have said how many, and only so many are unpacked.
pub(super) fn append(
    draco: &Draco,
    triangles: usize,
    mesh: &mut Mesh,
    buffers: &Buffers,
) -> Result<()> {
    let corners = 3 * triangles as u64;
    let limits = DecodeLimits::default()
        .with_max_faces(triangles as u64)
        .with_max_points(corners)
        .with_max_decoded_bytes((corners * CORNER_BYTES).min(crate::limits::MODEL_BYTES));
    let mut bytes = DecoderBuffer::new(buffers.view(draco.buffer_view)?.0).with_limits(limits);
    let mut decoded = draco_core::Mesh::new();
    MeshDecoder::new().decode(&mut bytes, &mut decoded).map_err(|cause| {
        Error::new(format!(
            "the Draco data is corrupt, or has more than its {triangles} triangles: {cause}"
        ))
    })?;
    let positions = draco
        .attributes
        .position
        .and_then(|id| decoded.attribute_by_unique_id(id.try_into().ok()?));
    let Some(positions) =
        positions.filter(|it| it.num_components() == 3 && it.data_type() == DataType::Float32)
    else {
        bail!("the Draco data has no positions of three floats");
    };
    let (first, count) = (mesh.vertices.len() as u32, decoded.num_points());
    for face in decoded.faces() {
        if face.iter().any(|point| point.0 as usize >= count) {
            bail!("the Draco data is corrupt: a triangle names a point that it lacks");
        }
        mesh.triangles.push(face.map(|point| first + point.0));
    }
    let numbers = positions.read_f32s(count, 3);
    if !numbers.iter().all(|it| it.is_finite()) {
        bail!("the Draco data has a position that is not finite");
    }
    mesh.vertices.extend(numbers.chunks_exact(3).map(|it| Vec3::from_slice(it).as_dvec3()));
    Ok(())
}
