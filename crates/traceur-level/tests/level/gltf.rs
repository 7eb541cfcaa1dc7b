use std::path::PathBuf;

use base64::Engine;
use meshoptimizer_rs::codec;
use serde_json::{Value, json};
use tempfile::TempDir;
use traceur::glam::{DQuat, dvec3};
use traceur_level::{Error, Model, Primitive, Scene, Stage};

use crate::{area, assert_near, assert_refused, model, survives_damage, write};

/// The corners of a unit square in the order of a strip, then the indices of its two triangles.
fn bytes() -> Vec<u8> {
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    corners.as_flattened().iter().flat_map(|c| c.to_le_bytes()).chain([0, 1, 2, 2, 1, 3]).collect()
}

fn square() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 6 },
        ],
        "buffers": [{ "byteLength": 54 }],
    })
}

fn glb(document: &Value, binary: &[u8]) -> Vec<u8> {
    let json = document.to_string().into_bytes();
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len())].concat();
    [&header[..], &word(json.len()), b"JSON", &json, &word(binary.len()), b"BIN\0", binary].concat()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Model, Error> {
    let mut document = square();
    edit(&mut document);
    model("a.glb", glb(&document, &bytes()))
}

#[test]
fn finds_buffers_wherever_they_are_and_opens_nothing_else() {
    let plain = edited(|_| {}).unwrap();
    assert_eq!((plain.summary.triangles, area(&plain)), (2, 1.0));
    let folder = TempDir::new().unwrap();
    write(&folder, "dé ta.bin", bytes());
    let encoded = base64::prelude::BASE64_STANDARD.encode(bytes());
    for uri in
        ["d%C3%A9%20ta.bin", "dé ta.bin", &format!("data:application/gltf-buffer;base64,{encoded}")]
    {
        let mut document = square();
        document["buffers"] =
            json!([{ "uri": uri, "byteLength": 54 }, { "uri": "absent.bin", "byteLength": 1 }]);
        document["images"] = json!([{ "uri": "absent.webp" }]);
        document["extensionsRequired"] = json!(["EXT_texture_webp"]);
        let path = write(&folder, "A.GLTF", format!("\u{feff}{document}"));
        assert_eq!(Model::open(path).unwrap(), plain);
    }
}

#[test]
fn strips_and_fans() {
    for (mode, shared_corner) in [(5, [0.0, 1.0, 0.0]), (6, [0.0, 0.0, 0.0])] {
        let primitive = json!({ "attributes": { "POSITION": 0 }, "mode": mode });
        let mesh = edited(|d| d["meshes"][0]["primitives"][0] = primitive).unwrap().mesh;
        assert_eq!(mesh.triangles.len(), 2);
        assert_near(mesh.vertices[mesh.triangles[1][2] as usize], shared_corner, 0.0);
    }
}

#[test]
fn nodes_compose_and_mirrors_keep_their_winding() {
    let nodes = json!([
        { "children": [1], "translation": [10, 0, 0], "rotation": [0, 0, 0.707, 0.707] },
        { "mesh": 0, "scale": [-2, 3, 1] },
    ]);
    let model = edited(|d| d["nodes"] = nodes).unwrap();
    let [min, max] = model.summary.bounds.unwrap();
    assert_near(min, [7.0, -2.0, 0.0], 1e-12);
    assert_near(max, [10.0, 0.0, 0.0], 1e-12);
    let [a, b, c] = model.mesh.triangles[0].map(|i| model.mesh.vertices[i as usize]);
    assert!((b - a).cross(c - a).z > 0.0);
}

#[test]
fn instances_and_sparse_accessors() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    let model = edited(|d| d["nodes"][0]["extensions"] = instancing).unwrap();
    assert_eq!(model.summary.triangles, 8);
    assert_near(model.summary.bounds.unwrap()[1], [2.0, 2.0, 0.0], 0.0);

    // Vertex 3 takes the value of vertex 0.
    let indices = json!({ "bufferView": 1, "byteOffset": 5, "componentType": 5121 });
    let sparse =
        json!({ "count": 1, "indices": indices, "values": { "bufferView": 0, "extras": 1 } });
    let mut backward = sparse.clone();
    (backward["count"], backward["indices"]["byteOffset"]) = (json!(2), json!(3));
    assert_refused(edited(|d| d["accessors"][0]["sparse"] = backward), &["out of order"]);
    let model = edited(|d| d["accessors"][0]["sparse"] = sparse).unwrap();
    assert_near(model.mesh.vertices[3], [0.0; 3], 0.0);
    assert_near(model.mesh.vertices[2], [0.0, 1.0, 0.0], 0.0);
}

#[test]
fn both_meshopt_extensions() {
    for (name, version) in [("EXT_meshopt_compression", 0), ("KHR_meshopt_compression", 1)] {
        let encoding = codec::VertexEncoding::new(version, 2).unwrap();
        let packed =
            codec::encode_vertex_buffer(&bytes()[..48], 4, 12, encoding, &mut Default::default())
                .unwrap();
        let mut document = square();
        document["extensionsRequired"] = json!([name]);
        document["buffers"] = json!([{ "byteLength": 54 }, { "byteLength": 48 }]);
        document["bufferViews"][0] = json!({ "buffer": 1, "byteLength": 48, "extensions": { name: {
            "buffer": 0, "byteOffset": 54, "byteLength": packed.len(),
            "byteStride": 12, "count": 4.0, "mode": "ATTRIBUTES",
        }}});
        let file = glb(&document, &[bytes(), packed].concat());
        assert_eq!(model("a.glb", &file).unwrap(), edited(|_| {}).unwrap());
        survives_damage("a.glb", &file);
    }
}

#[test]
fn names_the_cause() {
    for (pointer, value, words) in [
        ("/accessors/0/count", json!(3), "index 3 is out of range"),
        ("/accessors/0/count", json!(u64::MAX), "out of range"),
        ("/accessors/1/count", json!(3_000_000_000_u64), "beyond the limit"),
        ("/accessors/1/count", json!(30_000_000), "for each byte"),
        ("/accessors/1/count", json!(30_000), "out of range"),
        ("/accessors/1/count", json!(5), "multiple of 3"),
        ("/accessors/0/count", json!(0), "has 0 elements"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0: its type must be VEC3"),
        ("/accessors/0/componentType", json!(5124), "accessor 0: its component type"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "accessor index 7"),
        ("/meshes/0/primitives/0", json!({ "mode": 7 }), "mode must be from 0 to 6"),
        ("/nodes/0/mesh", json!(4), "mesh index 4 is out of range"),
        ("/nodes", json!([{ "children": [0] }]), "cycle"),
        ("/nodes", json!([{ "children": [1] }, { "children": [0] }]), "cycle"),
        ("/nodes", json!([{ "children": [1, 1] }, { "mesh": 0 }]), "shared child"),
        ("/nodes/0", json!({ "mesh": 0, "scale": [1e300, 1, 1] }), "beyond the limit"),
        ("/buffers/0", json!({ "byteLength": 54, "uri": "gone.bin" }), "gone.bin"),
        ("/buffers/0/byteLength", json!(500), "truncated"),
        ("/asset/version", json!("1.0"), "glTF 2.0"),
    ] {
        assert_refused(edited(|d| *d.pointer_mut(pointer).unwrap() = value), &["a.glb", words]);
    }
    let not_a_number = [&f32::NAN.to_le_bytes(), &bytes()[4..]].concat();
    assert_refused(model("a.glb", glb(&square(), &not_a_number)), &["not finite"]);
    assert_refused(model("a.glb", &glb(&square(), &bytes())[..200]), &["truncated"]);
    assert_refused(model("a.gltf", &square().to_string()[..200]), &["truncated"]);
}

#[test]
fn a_number_beyond_32_bits_is_not_read_as_its_low_half() {
    let mut sound = square();
    sound["meshes"][0]["primitives"][0]["mode"] = json!(4);
    let indices = json!({ "bufferView": 1, "componentType": 5121 });
    sound["accessors"][0]["sparse"] =
        json!({ "count": 1, "indices": indices, "values": { "bufferView": 0 } });
    edited(|d| *d = sound.clone()).unwrap();
    for pointer in [
        "/bufferViews/0/buffer",
        "/accessors/1/bufferView",
        "/accessors/1/componentType",
        "/accessors/0/sparse/indices/bufferView",
        "/accessors/0/sparse/indices/componentType",
        "/accessors/0/sparse/values/bufferView",
        "/meshes/0/primitives/0/mode",
    ] {
        let mut document = sound.clone();
        let number = document.pointer_mut(pointer).unwrap();
        *number = json!(number.as_u64().unwrap() + (1 << 32));
        let words =
            if pointer.ends_with("mode") { "from 0 to 6".into() } else { number.to_string() };
        assert_refused(edited(|d| *d = document), &["a.glb", &words]);
    }
}

#[test]
fn refuses_broken_draco_and_endless_instances() {
    let draco = edited(|d| {
        let packed = json!({ "bufferView": 0, "attributes": { "POSITION": 0 } });
        d["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
        d["meshes"][0]["primitives"][0]["extensions"] =
            json!({ "KHR_draco_mesh_compression": packed });
        d["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    });
    assert_refused(draco, &["mesh 0", "Draco data is corrupt"]);
    let endless = edited(|d| {
        let many = json!({ "componentType": 5126, "count": 1_u64 << 40, "type": "VEC3" });
        d["accessors"].as_array_mut().unwrap().push(many);
        d["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 2 } } });
    });
    assert_refused(endless, &["triangles", "beyond the limit"]);
}

#[test]
fn a_deep_chain_of_nodes_needs_no_deep_stack() {
    let link = |i: usize| json!({ "children": [i + 1], "translation": [0.5, 0, 0] });
    let nodes = (0..50_000).map(link).chain([json!({ "mesh": 0 })]).collect();
    let model = edited(|d| d["nodes"] = nodes).unwrap();
    assert_eq!(model.summary.bounds.unwrap()[0].x, 25_000.0);
}

#[test]
fn a_few_bytes_cannot_ask_for_millions_of_triangles() {
    let unstored = json!({ "componentType": 5126, "count": 24_000_000, "type": "VEC3" });
    let instances = |attribute: &str, accessor| json!({ "EXT_mesh_gpu_instancing": { "attributes": { attribute: accessor } } });
    let copied = edited(|d| {
        d["accessors"].as_array_mut().unwrap().push(unstored.clone());
        d["nodes"][0]["extensions"] = instances("_ID", 2);
    });
    assert_refused(copied, &["48000000 triangles", "1000 for each byte"]);

    let zeros = |d: &mut Value| {
        let indices = json!({ "bufferView": 1, "componentType": 5121 });
        d["accessors"][0] = unstored.clone();
        d["accessors"][0]["sparse"] =
            json!({ "count": 1, "indices": indices, "values": { "bufferView": 0 } });
        d["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 0 } });
    };
    assert_refused(edited(zeros), &["8000000 triangles", "1000 for each byte"]);
}

#[test]
fn a_mesh_with_no_instances_is_not_read() {
    let model = edited(|d| {
        let accessor = |count| json!({ "componentType": 5126, "count": count, "type": "VEC3" });
        d["accessors"].as_array_mut().unwrap().extend([accessor(0), accessor(24_000_000)]);
        let mesh = json!({ "primitives": [{ "attributes": { "POSITION": 3 } }] });
        d["meshes"].as_array_mut().unwrap().push(mesh);
        let none = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "_ID": 2 } } });
        d["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "mesh": 1, "extensions": none }]);
    });
    assert_eq!(model.unwrap(), edited(|_| {}).unwrap());
}

#[test]
fn a_buffer_in_a_file_counts_toward_what_may_be_asked_for() {
    let folder = TempDir::new().unwrap();
    let mut document = square();
    document["buffers"][0]["uri"] = json!("a.bin");
    let ids = json!({ "componentType": 5126, "count": 400_000, "type": "SCALAR" });
    document["accessors"].as_array_mut().unwrap().push(ids);
    document["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "_ID": 2 } } });
    let path = write(&folder, "a.gltf", document.to_string());
    write(&folder, "a.bin", bytes());
    assert_refused(Model::open(&path), &["1000 for each byte"]);
    write(&folder, "a.bin", [bytes(), vec![0; 800]].concat());
    assert_eq!(Model::open(&path).unwrap().summary.triangles, 800_000);
}

#[test]
fn whole_numbers_may_have_a_point() {
    let pointed = edited(|d| {
        d["nodes"][0]["mesh"] = json!(0.0);
        d["accessors"][0]["componentType"] = json!(5126.0);
    });
    assert_eq!(pointed.unwrap(), edited(|_| {}).unwrap());
    assert_refused(edited(|d| d["accessors"][0]["count"] = json!(4.5)), &["4.5", "line 1"]);
}

#[test]
fn what_geometry_does_not_need_is_not_checked() {
    let odd = edited(|d| {
        d["scenes"] = json!([{ "nodes": [0] }, {}]);
        d["textures"] = json!([{}]);
        d["meshes"][0]["primitives"][0]["material"] = json!(-1);
        d["accessors"][0]["extras"] = json!("any value");
        d["bufferViews"][0]["target"] = json!(0);
    });
    assert_eq!(odd.unwrap(), edited(|_| {}).unwrap());
}

#[test]
fn a_node_keeps_its_precision_far_from_the_origin() {
    let far = edited(|d| d["nodes"][0]["translation"] = json!([6_000_000.2, 0, 0])).unwrap();
    assert_eq!(far.mesh.vertices[0].x, 6_000_000.2);
}

#[test]
fn an_empty_node_marks_the_start() {
    let with_mark = |mark: Value| {
        let mut document = square();
        document["nodes"] = json!([{ "mesh": 0, "children": [1], "translation": [8, 0, 0] }, mark]);
        glb(&document, &bytes())
    };
    let folder = TempDir::new().unwrap();
    for name in ["Start", "SPAWN", "player_start", "Player_Start.001"] {
        let file = with_mark(json!({ "name": name, "translation": [0, 2, 3] }));
        let stage = traceur_level::Stage::open(write(&folder, "a.glb", file)).unwrap();
        assert_near(stage.start().unwrap(), [8.0, 2.0, 3.0], 0.0);
        assert_eq!(stage.pieces().len(), 1);
    }
    for other in [json!({ "name": "starter" }), json!({ "name": "start", "mesh": 0 })] {
        assert_eq!(model("a.glb", with_mark(other)).unwrap().start, None);
    }
}

#[test]
fn a_node_that_is_named_as_a_zone_and_is_none_is_reported() {
    for (name, faults) in [("Forbidden-colonly", 1), ("UCX_Goal", 1), ("Goal", 0), ("Rock-col", 0)]
    {
        let mut document = square();
        document["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "name": name, "mesh": 0 }]);
        let summary = model("a.glb", glb(&document, &bytes())).unwrap().summary;
        assert_eq!(summary.faults().filter(|it| it.contains(name)).count(), faults, "{name}");
        assert_eq!(summary.failed_zones.iter().filter(|it| *it == name).count(), faults, "{name}");
    }
}

/// A file with 1,600 nodes that show one square, which has its two triangles a thousand times over.
fn forest(folder: &TempDir, node: impl Fn(usize) -> Value) -> PathBuf {
    let mut document = square();
    document["accessors"][1]["count"] = json!(6000);
    document["bufferViews"][1]["byteLength"] = json!(6000);
    document["buffers"][0]["byteLength"] = json!(6048);
    document["nodes"] = (0..1600).map(node).collect();
    document["scenes"][0]["nodes"] = (0..1600).collect();
    write(
        folder,
        "forest.glb",
        glb(&document, &[&bytes()[..48], &bytes()[48..].repeat(1000)].concat()),
    )
}

#[test]
fn instances_too_many_to_copy_share_a_mesh_for_each_scale() {
    let transform = |at: usize| {
        let scale = [dvec3(1.0, 1.0, 1.0), dvec3(2.0, 0.5, 3.0), dvec3(-1.0, 1.0, 1.0)][at % 3];
        let turn = DQuat::from_scaled_axis(dvec3(0.3, 1.0, -0.2) * at as f64).as_quat().as_dquat();
        (scale, turn, dvec3(10.0 * at as f64, 1.0, 2.0))
    };
    let folder = TempDir::new().unwrap();
    let path = forest(&folder, |at| {
        let (scale, turn, place) = transform(at);
        json!({ "mesh": 0, "scale": scale.to_array(), "rotation": turn.to_array(), "translation": place.to_array() })
    });
    let text = "[[solid]]\nshape = 'mesh'\nfile = 'forest.glb'\nscale = 2\nup = 'z'";
    let stage = Stage::new(&Scene::from_toml(text, folder.path()).unwrap()).unwrap();
    let model = Model::open(path).unwrap();
    assert_eq!((model.summary.triangles, model.instanced.len()), (3_200_000, 3));
    assert_eq!(stage.pieces().len(), 1600);
    for piece in stage.pieces() {
        let Primitive::Mesh(mesh) = &piece.primitive else { panic!("{piece:?}") };
        let (scale, turn, place) = transform((piece.body.pose.position.x / 20.0).round() as usize);
        let corner = place + turn * (scale * dvec3(1.0, 1.0, 0.0));
        let expected = [corner.x, corner.z, -corner.y].map(|part| 2.0 * part);
        assert_near(piece.body.pose.to_world(mesh.vertices[3]), expected, 1e-4);
    }
}

#[test]
fn instances_at_too_many_scales_or_in_one_place_are_refused() {
    let folder = TempDir::new().unwrap();
    let scaled = forest(&folder, |at| json!({ "mesh": 0, "scale": [1 + at, 1, 1] }));
    assert_refused(Model::open(scaled), &["each of its scales", "3000000"]);
    assert_refused(Scene::open(forest(&folder, |_| json!({ "mesh": 0 }))), &["in one place"]);
}
