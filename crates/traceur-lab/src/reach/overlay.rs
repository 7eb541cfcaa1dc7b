//! The report as a glTF model to lay over the level.

use serde_json::json;
use traceur::glam::DVec3;

use super::grid::CELL;
use super::report::ReachReport;
use crate::maneuver::Means;

/// How far above the feet a tile floats, in metres, and the share of its cell that it covers.
const LIFT: f64 = 0.03;
const COVER: f64 = 0.85;
/// glTF's codes.
const FLOAT: u32 = 5126;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

/// As sRGB.
pub(super) fn colour_of(means: Means) -> [u8; 3] {
    const COLOURS: [u32; 19] = [
        0x5b9bd5, 0x24527a, 0xa9d0e8, 0x00c8e1, 0x8c9614, 0xf5c242, 0x00a064, 0xe8734a, 0xf09600,
        0x005f5f, 0xd62846, 0xeb00c8, 0xa046c8, 0xf582aa, 0x8f1d4f, 0x825523, 0x5acd28, 0x412896,
        0x19191e,
    ];
    let [_, colour @ ..] = COLOURS[means.rank() % COLOURS.len()].to_be_bytes();
    colour
}

/// A GLB file's bytes: for each move, a node of tiles on the places that need it and a node of
/// lines for its links. Metres, with +Y up.
pub fn reach_overlay(report: &ReachReport) -> Vec<u8> {
    // Far from the origin, 32-bit positions are kept small by a translation.
    let origin = report.places.first().map_or(DVec3::ZERO, |start| start.position);
    let corners = [(-1, -1), (-1, 1), (1, 1), (-1, -1), (1, 1), (1, -1)]
        .map(|(x, z)| DVec3::new(x.into(), 0.0, z.into()) * (COVER * CELL / 2.0) + DVec3::Y * LIFT);
    let (mut bytes, mut materials) = (Vec::<u8>::new(), Vec::new());
    let [mut nodes, mut meshes, mut accessors] = [const { Vec::new() }; 3];
    for means in Means::every() {
        let places = report.places.iter().filter(|place| place.means == means);
        let tiles = places.flat_map(|place| corners.map(|corner| place.position + corner));
        let links = report.links.iter().filter(|link| link.means == means);
        let lines = links.flat_map(|link| [link.start, link.end].map(|end| end + DVec3::Y * LIFT));
        let parts: [(_, _, Vec<_>); 2] =
            [("places", TRIANGLES, tiles.collect()), ("links", LINES, lines.collect())];
        for (what, mode, points) in parts.into_iter().filter(|part| !part.2.is_empty()) {
            let points: Vec<_> = points.iter().map(|&it| (it - origin).as_vec3()).collect();
            let (min, max) = points
                .iter()
                .fold((points[0], points[0]), |(min, max), &it| (min.min(it), max.max(it)));
            accessors.push(json!({
                "bufferView": 0, "byteOffset": bytes.len(), "componentType": FLOAT,
                "count": points.len(), "type": "VEC3", "min": min.to_array(), "max": max.to_array(),
            }));
            bytes.extend(points.iter().flat_map(|it| it.to_array()).flat_map(f32::to_le_bytes));
            let (index, material) = (meshes.len(), materials.len());
            meshes.push(json!({
                    "primitives": [{ "attributes": { "POSITION": index }, "mode": mode, "material": material }],
                }));
            nodes.push(
                json!({ "name": format!("{means} {what}"), "mesh": index, "translation": origin }),
            );
        }
        let [r, g, b] = colour_of(means).map(|it| libm::pow(f64::from(it) / 255.0, 2.2));
        materials.push(json!({
            "name": means, "doubleSided": true,
            "pbrMetallicRoughness": { "baseColorFactor": [r, g, b, 1.0], "metallicFactor": 0.0 },
        }));
    }
    let document = json!({
        "asset": { "version": "2.0", "generator": "traceur reach" },
        "scene": 0, "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
        "nodes": nodes, "meshes": meshes, "materials": materials, "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len(), "byteStride": 12 }],
        "buffers": [{ "byteLength": bytes.len() }],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + text.len() + bytes.len()), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(bytes.len()), b"BIN\0", &bytes].concat()
}
