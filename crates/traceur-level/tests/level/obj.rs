use tempfile::TempDir;
use traceur_level::{LevelOptions, Model, Up};

use crate::{area, assert_near, assert_refused, model, survives_damage, write};

const SQUARE: &str = "v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nf 1 2 3 4\n";

#[test]
fn reads_files_as_people_save_them() {
    let plain = model("a.obj", SQUARE).unwrap();
    assert_eq!((plain.summary.triangles, area(&plain)), (2, 100.0));
    let utf16 = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{SQUARE}").into_bytes(),
        SQUARE.replace('\n', "\r\n").into(),
        SQUARE.replace('\n', "\r").into(),
        SQUARE.replace(' ', "\t ").into(),
        SQUARE.replace("1 2 3 4", "-4 -3 -2 -1").into(),
        SQUARE.replace("1 2 3 4", "1/1/1 2//2 \\\r\n 3/3 4 # end").into(),
        SQUARE.replace("v 0 0 0", "v 0.0 +0 0e0 1 0.5 0.5").into(),
        SQUARE.replace("v 0 0 0", "vt 0.5\nv 0 0 0 1 1 1 1").into(),
        SQUARE.trim_end().into(),
        [b"# ch\xe2teau in C:\\\nmtllib absent.mtl\n", SQUARE.as_bytes()].concat(),
        utf16,
    ] {
        assert_eq!(model("mon château/A B.OBJ", &bytes).unwrap(), plain, "{bytes:?}");
    }
}

#[test]
fn concave_polygons_keep_their_area_from_any_first_corner() {
    let outline = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    for first in 0..8 {
        let vertices: String = outline.iter().map(|(x, y)| format!("v {x} {y} 5000\n")).collect();
        let face: String = (0..8).map(|i| format!(" {}", (first + i) % 8 + 1)).collect();
        let model = model("u.obj", format!("{vertices}f{face}")).unwrap();
        assert_eq!((model.summary.triangles, area(&model)), (6, 7.0));
    }
}

#[test]
fn keeps_precision_far_from_the_origin() {
    let model = model("a.obj", "v 6000000.001 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3").unwrap();
    assert_eq!(model.mesh.vertices[0].x, 6_000_000.001);
}

#[test]
fn scales_turns_and_hints() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "cm.obj", "v 0 0 0\nv 4000 0 0\nv 0 2000 300\nf 1 2 3");
    let open =
        |scale, up| Model::open_with(&path, &LevelOptions::default().with_scale(scale).with_up(up));
    assert!(open(None, None).unwrap().summary.hints[0].contains("--scale 0.01"));
    assert!(open(Some(1e-4), None).unwrap().summary.hints[0].contains("too small"));
    let right = open(Some(0.01), Some(Up::Z)).unwrap();
    assert_near(right.mesh.vertices[2], [0.0, 3.0, -20.0], 1e-12);
    assert!(right.summary.hints.is_empty());
    for scale in [0.0, -1.0, f64::NAN] {
        assert_refused(open(Some(scale), None), &["scale must be"]);
    }
}

#[test]
fn names_the_line_and_cause() {
    for (from, to, words) in [
        ("3 4\n", "3 9\n", ["line 5", "index 9 is out of range"]),
        ("3 4\n", "3 -5\n", ["line 5", "index -5 is out of range"]),
        ("3 4\n", "3 0\n", ["line 5", "counts from 1"]),
        (" 3 4\n", "", ["line 5", "truncated"]),
        ("10 0 0", "nan 0 0", ["line 2", "not a finite number"]),
        ("10 0 0", "1,5 0 0", ["line 2", "comma"]),
        ("10 0 0", "1e300 0 0", ["1e300", "beyond the limit"]),
        ("v 10 0 0", "\u{feff}v 10 0 0\nv 1 1 1", ["line 2", "feff"]),
        ("v 10 0 0", "v10 0 0\nv 1 1 1", ["line 2", "`v10`"]),
        ("f 1 2 3 4", "", ["no faces", "4 vertices"]),
    ] {
        assert_refused(model("bad.obj", SQUARE.replace(from, to)), &words);
    }
    assert_refused(model("a.fbx", SQUARE), &["a.fbx", "unknown format"]);
    assert_refused(model("a.obj", "version https://git-lfs.github.com/spec/v1"), &["Git LFS"]);
    survives_damage("a.obj", SQUARE.as_bytes());
}
