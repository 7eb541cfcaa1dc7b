//! Levels that are not there yet.

use std::fs;
use std::path::Path;

use bevy::gltf::GltfPlugin;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_traceur::traceur::Event;
use bevy_traceur::{Solid, WaitWithin};
use serde_json::json;

use crate::game::{Game, TOUCHING, assert_near};

pub(crate) fn assets_in(folder: &Path, watch: bool) -> AssetPlugin {
    let file_path = folder.to_str().unwrap().to_owned();
    AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..default() }
}

fn game_with_gltf(folder: &Path) -> Game {
    Game::with(assets_in(folder, false), |app| {
        app.init_asset::<Image>()
            .init_asset::<SkinnedMeshInverseBindposes>()
            .add_plugins((WorldSerializationPlugin, GltfPlugin::default()));
    })
}

/// One triangle with no indices, 0.5 m up under a node that doubles it.
fn write_gltf(folder: &Path) {
    let corners: [f32; 9] = [-9.0, 0.0, -9.0, 0.0, 0.0, 9.0, 9.0, 0.0, -9.0];
    fs::write(folder.join("floor.bin"), corners.map(f32::to_le_bytes).concat()).unwrap();
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "scale": [2, 2, 2], "children": [1] }, { "mesh": 0, "translation": [0, 0.5, 0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [-9, 0, -9], "max": [9, 0, 9],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "floor.bin", "byteLength": 36 }],
    });
    fs::write(folder.join("floor.gltf"), gltf.to_string()).unwrap();
}

#[test]
fn a_character_waits_for_a_gltf_scene_and_then_stands_on_it() {
    let folder = tempfile::tempdir().unwrap();
    write_gltf(folder.path());
    let mut game = game_with_gltf(folder.path());
    let level = game.spawn((Solid::Mesh, Transform::from_xyz(0.0, 2.0, 0.0)));
    // A scene that is never loaded stands for a slow disk.
    let slow = game.world().resource::<Assets<WorldAsset>>().reserve_handle();
    let scene = game.spawn((WorldAssetRoot(slow), ChildOf(level)));
    let hero = game.hero([0.0, 3.2, 0.0]);
    game.frames(60);
    assert_eq!((game.feet(hero).y, game.count(|event| *event == Event::Waiting)), (3.2, 1));

    let handle = game.world().resource::<AssetServer>().load("floor.gltf#Scene0");
    game.edit(scene).insert(WorldAssetRoot(handle));
    game.frames(1);
    game.until("the scene loads", |game| game.level().loading().count() == 0);
    game.frames(30);
    assert_near(game.feet(hero).y, 3.0, TOUCHING);
    assert_eq!(game.faults(), []);
}

#[test]
fn a_scene_that_fails_to_load_is_reported_and_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_with_gltf(folder.path());
    let handle = game.world().resource::<AssetServer>().load("missing.gltf#Scene0");
    let scene = game.spawn((WorldAssetRoot(handle), Solid::Mesh));
    let hero = game.hero([0.0; 3]);
    game.until("the load fails", |game| !game.faults().is_empty());
    game.frames(30);
    game.assert_one_fault(scene, &["missing.gltf"]);
    assert!(game.feet(hero).y < -0.5);
}

#[test]
fn only_those_within_reach_wait_for_a_late_mesh_and_a_long_wait_is_reported() {
    let mut game = Game::new();
    game.set_rates(10.0, 10.0);
    game.block([30.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
    let late = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let chunk = game.spawn((Mesh3d(late.clone()), Solid::Mesh, WaitWithin(10.0)));
    let (near, far) = (game.hero([0.0, 1.0, 0.0]), game.hero([30.0, 1.0, 0.0]));
    game.frames(95);
    assert_eq!((game.feet(near).y, game.faults()), (1.0, &[][..]));
    assert_near(game.feet(far).y, 0.0, TOUCHING);
    game.frames(15);
    game.assert_one_fault(chunk, &["waited 10s"]);

    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    meshes.insert(&late, Cuboid::default().into()).unwrap();
    game.frames(10);
    assert_near(game.feet(near).y, 0.5, TOUCHING);
}
