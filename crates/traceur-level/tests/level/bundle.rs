//! Levels that are read from memory.

use traceur_level::{Bundle, LevelOptions, Scene};

const FLOOR: &str = "v 0 0 0\nv 4 0 0\nv 0 0 4\nf 1 2 3\n";

fn naming(file: &str) -> String {
    format!("[[solid]]\nshape = 'mesh'\nfile = '{file}'\n")
}

fn open(files: &[(&str, &str)]) -> Result<Scene, String> {
    let mut bundle = Bundle::new();
    files.iter().for_each(|(name, text)| bundle.insert(name, *text));
    Scene::open_in(&bundle, files[0].0, &LevelOptions::default()).map_err(|it| it.to_string())
}

#[test]
fn a_scene_finds_its_mesh_however_that_was_named_and_is_written_with_that_name() {
    for (named, given) in [
        ("floor.obj", "levels/floor.obj"),
        ("../meshes/floor.obj", "meshes/floor.obj"),
        ("meshes\\floor.obj", "levels/meshes/floor.obj"),
        ("meshes/Floor.OBJ", "floor.obj"),
    ] {
        let scene = open(&[("levels/a.toml", &naming(named)), (given, FLOOR)]).unwrap();
        let text = scene.to_toml(".").unwrap();
        assert!(text.contains(&format!("file = \"{given}\"")), "{text}");
    }
}

#[test]
fn a_missing_or_ambiguous_file_is_named_and_the_disk_is_never_read() {
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let error = Scene::open_in(&Bundle::new(), on_disk, &LevelOptions::default()).unwrap_err();
    assert!(error.to_string().contains("is not among the files"), "{error}");

    let scene = naming("floor.obj");
    let error =
        open(&[("a.toml", &scene), ("x/floor.obj", FLOOR), ("y/floor.obj", FLOOR)]).unwrap_err();
    assert!(error.contains("could be `x/floor.obj` or `y/floor.obj`"), "{error}");
}
