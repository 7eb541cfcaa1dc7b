//! Other people's files, from the folder that `TRACEUR_DATA` names.

use std::path::PathBuf;

use traceur_level::{Error, Scene, Stage, Summary};

use crate::assert_near;

fn open(name: &str) -> Result<Scene, Error> {
    let data = PathBuf::from(std::env::var_os("TRACEUR_DATA").expect("TRACEUR_DATA is not set"));
    Scene::open(data.join(name))
}

fn report(name: &str) -> Summary {
    let scene = open(name).unwrap();
    Stage::new(&scene).unwrap();
    scene.summary()
}

#[test]
#[ignore = "needs TRACEUR_DATA"]
fn levels() {
    for (name, triangles, brushes, has_start) in [
        ("recast_dungeon.obj", 10_133, 0, false),
        ("recast_nav_test.obj", 1_612, 0, false),
        ("recast_undulating.obj", 5_202, 0, false),
        ("ahoy_playground.glb", 1_140, 0, false),
        ("godot_zdm2.glb", 58_772, 0, false),
        ("godot_truck_town/town_model.gltf", 30_477, 0, false),
        ("ahoy_playground.map", 0, 288, true),
        ("godotstairs_Stairs.map", 0, 133, false),
        ("librequake_lqdm2.map", 0, 609, true),
        ("librequake_e0m1.map", 0, 1_074, true),
        ("librequake_old-start.map", 0, 208, true),
    ] {
        let path = format!("levels/{name}");
        let report = report(&path);
        assert_eq!((report.triangles, report.brushes), (triangles, brushes), "{name}");
        assert_eq!(open(&path).unwrap().start.is_some(), has_start, "{name}");
        assert!(report.hints.is_empty(), "{name}");
        assert!(report.skipped.iter().all(|skipped| skipped.what != "broken brushes"), "{name}");
    }
    let degenerate = &report("levels/godot_zdm2.glb").skipped[0];
    assert_eq!((degenerate.what.as_str(), degenerate.count), ("degenerate triangles", 1_134));
}

#[test]
#[ignore = "needs TRACEUR_DATA"]
fn gltf_samples() {
    for (name, triangles, half_size) in [
        ("Box/glTF/Box.gltf", 12, Some(0.5)),
        ("Box/glTF-Binary/Box.glb", 12, Some(0.5)),
        ("Box/glTF-Draco/Box.gltf", 12, Some(0.5)),
        ("Box/glTF-Embedded/Box.gltf", 12, Some(0.5)),
        ("Box/glTF-Meshopt/BoxMeshopt.glb", 12, Some(0.5)),
        ("BoxInterleaved/glTF-Binary/BoxInterleaved.glb", 12, Some(0.5)),
        ("Box With Spaces/glTF/Box With Spaces.gltf", 12, Some(1.0)),
        ("AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf", 12, Some(1.0)),
        ("MeshPrimitiveModes/glTF/MeshPrimitiveModes.gltf", 16, None),
        ("MultipleScenes/glTF/MultipleScenes.gltf", 2, None),
        ("NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb", 7_724, None),
        ("OrientationTest/glTF-Binary/OrientationTest.glb", 524, Some(5.33)),
        ("SimpleInstancing/glTF-Binary/SimpleInstancing.glb", 1_500, None),
        ("SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf", 12, None),
        ("TriangleWithoutIndices/glTF/TriangleWithoutIndices.gltf", 1, None),
        ("Unicode❤♻Test/glTF/Unicode❤♻Test.gltf", 2, None),
        ("Unicode❤♻Test/glTF-Binary/Unicode❤♻Test.glb", 2, None),
    ] {
        let report = report(&format!("gltf-samples/{name}"));
        assert_eq!(report.triangles, triangles, "{name}");
        if let Some(half) = half_size {
            assert_near(report.bounds.unwrap()[0], [-half; 3], 1e-3);
            assert_near(report.bounds.unwrap()[1], [half; 3], 1e-3);
        }
    }
    let sparse = report("gltf-samples/SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf");
    assert_eq!(sparse.bounds.unwrap()[1].y, 4.0);
}
