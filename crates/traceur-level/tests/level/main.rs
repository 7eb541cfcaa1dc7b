//! The readers, the writer and the stage, through the public API.

mod bundle;
mod checkpoint;
mod gltf;
mod limits;
mod map;
mod named;
mod obj;
mod samples;
mod scene;
mod stage;

use std::path::PathBuf;

use glam::DVec3;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;
use traceur_level::{Error, LevelOptions, Model, Scene, Stage};

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}

fn model(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, Error> {
    Model::open_with(write(&TempDir::new().unwrap(), name, bytes), &LevelOptions::default())
}

fn scene(text: &str) -> Result<Scene, Error> {
    Scene::from_toml(text, ".")
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &[&str]) {
    let Err(error) = result else { panic!("accepted, but should say {words:?}") };
    for word in words {
        assert!(error.to_string().contains(word), "`{word}` is not in: {error}");
    }
}

#[track_caller]
fn assert_near(found: DVec3, wanted: [f64; 3], tolerance: f64) {
    assert!(found.abs_diff_eq(wanted.into(), tolerance), "{found} is not {wanted:?}");
}

fn area(model: &Model) -> f64 {
    let corners = |triangle: &[u32; 3]| triangle.map(|i| model.mesh.vertices[i as usize]);
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).length() / 2.0;
    model.mesh.triangles.iter().map(corners).map(area).sum()
}

/// Cuts and corrupts a good file. Each result must be an error that names the file, or finite.
fn survives_damage(name: &str, good: &[u8]) {
    const BYTES: &[u8] = b"0123456789-.e \n\"[]{}()/\\=\0\xff";
    let folder = TempDir::new().unwrap();
    let mut random = rand_pcg::Pcg32::seed_from_u64(7);
    let mut refused = 0;
    for round in 0..1500 {
        let mut bytes = good.to_vec();
        let at = random.random_range(0..bytes.len());
        match round % 4 {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..at, *b"99999999999")),
            _ => bytes[at] = BYTES[random.random_range(0..BYTES.len())],
        }
        match Scene::open(write(&folder, name, bytes)) {
            Ok(scene) => {
                assert!(scene.summary().bounds.iter().flatten().all(|corner| corner.is_finite()));
                Stage::new(&scene).unwrap();
            }
            Err(error) => {
                assert!(error.to_string().contains(name), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 300, "only {refused} damaged files were refused");
}
