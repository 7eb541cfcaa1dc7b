//! Short files that ask for too much, and large ones that do not.

use std::fs::File;
use std::sync::Arc;

use serde_json::json;
use tempfile::TempDir;
use traceur::ShapeKind;
use traceur_level::{Geometry, Scene, Stage};

use crate::{assert_refused, model, scene, write};

fn solids(count: usize, keys: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| format!("[[solid]]\n{}\n", keys(number))).collect()
}

fn stairs(count: usize) -> String {
    solids(count, |_| "shape = 'stairs'\nsize = [9, 9, 9]\nsteps = 10000".into())
}

fn characters(count: usize, seconds: u32) -> String {
    format!("[[character]]\nposition = [0, 0, 0]\nscript = [{{ seconds = {seconds} }}]\n")
        .repeat(count)
}

/// A folder whose `rock.obj` has 10,000 triangles.
fn quarry() -> TempDir {
    let folder = TempDir::new().unwrap();
    write(
        &folder,
        "rock.obj",
        format!("v 0 0 0\nv 1 0 0\nv 0 0 1\n{}", "f 1 2 3\n".repeat(10_000)),
    );
    folder
}

#[test]
fn bodies_and_the_shapes_made_for_them_are_counted() {
    scene(&stairs(25)).unwrap();
    assert_refused(scene(&stairs(400)), &["line 101", "limit", "260000 bodies"]);
    let water = "[[water]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]";
    assert_refused(scene(&(stairs(25) + water)), &["limit", "250001 bodies"]);
    let tower = |height| format!("shape = 'cylinder'\nradius = 1e6\nheight = {height}");
    assert_refused(scene(&solids(1000, |number| tower(number + 1))), &["limit", "in memory"]);
}

#[test]
fn equal_cylinders_are_stored_once() {
    let towers = scene(&solids(1000, |_| "shape = 'cylinder'\nradius = 1e6\nheight = 1".into()));
    assert_eq!(Stage::new(&towers.unwrap()).unwrap().pieces().len(), 1000);
}

#[test]
fn a_mesh_is_stored_once_for_each_scale_however_it_is_named() {
    let folder = quarry();
    write(&folder, "sub/other", "");
    let ways = ["'rock.obj'", "'sub/../rock.obj'", "'rock.obj'\nscale = 1\nup = 'y'"];
    let text = solids(3000, |number| {
        format!("shape = 'mesh'\ncenter = [{number}, 0, 0]\nfile = {}", ways[number % 3])
    });
    let shared = Scene::from_toml(&text, folder.path()).unwrap();
    let model = |number: usize| match &shared.solids[number].geometry {
        Geometry::File(file) => Arc::as_ptr(&file.model),
        other => panic!("{other:?}"),
    };
    assert!((1..3000).all(|number| model(number) == model(0)));
    let stage = Stage::new(&shared).unwrap();
    let corners = |number: usize| match stage.pieces()[number].shape.kind() {
        ShapeKind::Mesh { vertices, .. } => vertices.as_ptr(),
        other => panic!("{other:?}"),
    };
    assert!((1..3000).all(|number| corners(number) == corners(0)));

    let piled = Scene::from_toml(&text.replace("center", "rotation"), folder.path());
    assert_refused(piled, &["limit", "in one place"]);

    let scaled = |count| {
        let keys = |number| format!("shape = 'mesh'\nfile = 'rock.obj'\nscale = {}", number + 1);
        Scene::from_toml(&solids(count, keys), folder.path())
    };
    assert_eq!(scaled(299).unwrap().summary().bounds.unwrap()[1].x, 299.0);
    assert_refused(scaled(3000), &["limit", "for each `scale`"]);
}

#[test]
fn time_is_counted_in_ticks_of_characters_and_of_bodies() {
    scene(&characters(1, 86_400)).unwrap();
    scene(&characters(10_000, 60)).unwrap();
    let fast = format!("tick_rate = 10000\n{}", characters(1, 86_400));
    assert_refused(scene(&fast), &["864000000 ticks", "limit"]);
    assert_refused(scene(&characters(1000, 86_400)), &["1000 characters", "limit"]);
    assert_refused(scene(&characters(20_001, 1)), &["limit of 20000 characters"]);

    let day = |motion: &str| scene(&(stairs(1) + motion + &characters(1, 86_400)));
    day("").unwrap();
    assert_refused(day("motion.spin = [0, 9, 0]\n"), &["10000 bodies", "limit"]);
}

#[test]
fn text_that_would_make_too_large_a_tree_is_not_parsed() {
    assert_refused(scene(&format!("solid = [{}]", "{},".repeat(2_000_000))), &["limit", "memory"]);
    let nodes =
        format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{}{{}}]}}"#, "{},".repeat(1_000_000));
    assert_refused(model("a.gltf", nodes), &["limit", "JSON objects"]);
    assert_refused(model("a.map", "{\n}\n".repeat(1_000_001)), &["limit", "entities"]);
}

#[test]
fn files_are_measured_before_they_are_read() {
    let folder = TempDir::new().unwrap();
    let hollow = |name: &str, bytes| {
        let path = write(&folder, name, "");
        File::create(&path).unwrap().set_len(bytes).unwrap();
        path
    };
    for (name, mebibytes) in [("a.toml", 65), ("a.map", 129), ("a.obj", 257), ("a.glb", 1025)] {
        assert_refused(Scene::open(hollow(name, mebibytes << 20)), &[name, "beyond the limit"]);
    }
    hollow("a.bin", 1 << 30);
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "a.bin", "byteLength": 36 }],
    });
    assert_refused(
        Scene::open(write(&folder, "a.gltf", document.to_string())),
        &["a.bin", "limit"],
    );
}
