//! glTF. An input is a whole file, or else JSON and a binary chunk that are made into a GLB.

use meshoptimizer_rs::codec::{self, IndexEncoding, VertexEncoding};

use crate::fixtures::{SEPARATOR, items};
use crate::levels;

const JSON: &str = include_str!("../seeds/level.gltf");
const INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];
const VERTEX_BYTES: usize = 48;

pub fn check(input: &[u8]) {
    let mut parts = items(input);
    let json = parts.next().unwrap_or_default();
    if !levels::might_leave_scratch(json) {
        levels::check("input.glb", &parts.next().map_or(json.to_vec(), |binary| glb(json, binary)));
    }
}

fn glb(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len())].concat();
    [&header[..], &word(json.len()), b"JSON", json, &word(binary.len()), b"BIN\0", binary].concat()
}

/// The corners of a square, then its indices.
pub fn square() -> Vec<u8> {
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let indices = INDICES.into_iter().flat_map(|index| (index as u16).to_le_bytes());
    corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).chain(indices).collect()
}

pub fn seeds() -> Vec<Vec<u8>> {
    let with_uri = |uri: &str| JSON.replace(" 60 }", &format!(" 60, \"uri\": \"{uri}\" }}")).into();
    let mut seeds = vec![
        glb(JSON.as_bytes(), &square()),
        [JSON.as_bytes(), &square()].join(SEPARATOR),
        with_uri("a.bin"),
        with_uri(&format!("data:;base64,{}", "A".repeat(80))),
    ];
    for (version, filter, stride) in
        [(0, "NONE", 12), (1, "EXPONENTIAL", 12), (0, "OCTAHEDRAL", 4), (1, "QUATERNION", 8)]
    {
        seeds.push(compressed(version, filter, stride));
    }
    seeds
}

fn compressed(version: u8, filter: &str, stride: usize) -> Vec<u8> {
    let (count, workspace) = (VERTEX_BYTES / stride, &mut Default::default());
    let encoding = VertexEncoding::new(version, 2).unwrap();
    let vertices =
        codec::encode_vertex_buffer(&square()[..VERTEX_BYTES], count, stride, encoding, workspace);
    let (mode, indices) = match version {
        0 => ("TRIANGLES", codec::encode_index_buffer(&INDICES, IndexEncoding::DEFAULT, workspace)),
        _ => ("INDICES", codec::encode_index_sequence(&INDICES, IndexEncoding::DEFAULT, workspace)),
    };
    let (vertices, indices) = (vertices.unwrap(), indices.unwrap());
    let extension = |offset: usize, length: usize, count: usize, stride: usize, mode, filter| {
        format!(
            r#", "extensions": {{ "EXT_meshopt_compression": {{ "buffer": 0, "byteOffset": {offset},
            "byteLength": {length}, "count": {count}, "byteStride": {stride},
            "mode": "{mode}", "filter": "{filter}" }} }}"#
        )
    };
    let views = [
        ("\"byteStride\": 12", extension(0, vertices.len(), count, stride, "ATTRIBUTES", filter)),
        ("\"byteLength\": 12", extension(vertices.len(), indices.len(), 6, 2, mode, "NONE")),
    ];
    let json = views.iter().fold(JSON.replace(" 60 }", " 1 }"), |json, (last_key, extension)| {
        json.replacen(last_key, &format!("{last_key}{extension}"), 1)
    });
    [json.into_bytes(), [vertices, indices].concat()].join(SEPARATOR)
}
