//! Level files. What opens must become a world that a character can be ticked in.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, process};

use traceur::{Character, Controller};
use traceur_level::{Scene, Stage};

use crate::play;

/// A larger level is read but not played, which would be slow and cover nothing new.
const MOST_PLAYED_TRIANGLES: usize = 5_000;

pub const OBJ: &str = include_str!("../seeds/level.obj");
pub const MAP: &str = include_str!("../seeds/level.map");

/// This process's own folder, which holds the only files that an input can name.
pub static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| {
    let parent = env::var_os("FUZZ_FOLDER").map_or_else(env::temp_dir, PathBuf::from);
    let folder = parent.join(format!("scratch-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    for (name, bytes) in
        [("a.obj", OBJ.as_bytes()), ("a.map", MAP.as_bytes()), ("a.bin", &crate::gltf::square())]
    {
        fs::write(folder.join(name), bytes).unwrap();
    }
    folder
});

/// Whether a text might name a file outside the scratch folder, in any encoding or by any escape.
pub fn might_leave_scratch(text: &[u8]) -> bool {
    let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != 0).collect();
    text.windows(2).any(|pair| {
        matches!(pair, [b'"' | b'\'' | b'\n' | b'\r' | b'.', b'/'] | [b'\\', _] | b"%2" | b"%5")
    })
}

pub fn open(name: &str, bytes: &[u8]) -> Option<Scene> {
    let path = SCRATCH.join(name);
    fs::write(&path, bytes).unwrap();
    let opened = Scene::open(&path);
    // Writing over it next time would make some file systems wait for the disk.
    fs::remove_file(&path).unwrap();
    opened.inspect_err(|error| assert!(error.to_string().contains(name), "{error}")).ok()
}

pub fn check(name: &str, bytes: &[u8]) {
    let Some(scene) = open(name, bytes) else { return };
    let summary = scene.summary();
    let [min, max] = summary.bounds.unwrap_or_default();
    assert!(min.is_finite() && max.is_finite());
    if summary.triangles <= MOST_PLAYED_TRIANGLES {
        let stage = Stage::new(&scene).expect("a level that opens can be built");
        let start = scene.start.unwrap_or(min.midpoint(max));
        play::ticks(&mut Character::new(&Controller::default(), start), stage.world(), 0, 2);
    }
}

pub fn check_obj(input: &[u8]) {
    check("input.obj", input);
}

pub fn check_map(input: &[u8]) {
    check("input.map", input);
}

pub fn obj_seeds() -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{OBJ}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // Long enough for the ear clipper to index its corners.
    let comb: String = (0..100).map(|at| format!("v {at} {} 0\n", 1 + at % 2 * 5)).collect();
    let face: String = (1..=102).map(|index| format!(" {index}")).collect();
    vec![OBJ.into(), utf16, format!("{comb}v 99 0 0\nv 0 0 0\nf{face}\n").into()]
}

pub fn map_seeds() -> Vec<Vec<u8>> {
    let valve = MAP.replace("0 0 0 1 1\n", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n");
    vec![MAP.into(), valve.into(), MAP.replace("rock", "*water").replace("( ", "(").into()]
}
