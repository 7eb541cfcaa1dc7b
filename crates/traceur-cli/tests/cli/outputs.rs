//! What an output may and may not replace.

use std::fs;

use serde_json::json;

use crate::{Folder, WALK};

const REACH: &str = "reach floor.obj --scale 0.1 --tuning bare.toml --from 0,0,0";

impl Folder {
    /// The command must refuse for this cause, and leave the file as it was.
    #[track_caller]
    fn spares(&self, name: &str, arguments: &str, cause: &str) {
        let before = self.read(name);
        let error = self.traceur(arguments, 2).err;
        assert!(error.contains(cause), "{arguments}: {error}");
        assert_eq!(self.read(name), before, "{arguments}");
    }

    fn for_reach() -> Self {
        let folder = Self::new();
        folder.write("bare.toml", "moves = []\njump.air_jumps = 0\n");
        folder
    }
}

#[test]
fn nothing_that_traceur_stores_is_replaced_whatever_its_name() {
    let folder = Folder::new();
    folder.traceur("key key", 0);
    folder.traceur("token token --key key --server 127.0.0.1:1", 0);
    folder.traceur("serve floor.obj --listen 127.0.0.1:0 --seconds 0.1 --record recording", 0);
    let state = traceur::Character::new(&Default::default(), [0.0; 3]).state;
    folder.write("state", &state.to_bytes());
    folder.write("scene", WALK);
    folder.write("tuning", "walk.speed = 2");
    folder.write("broken", "# mine\nwalk.speed 2");
    folder.write("route", "station = [{ name = 'a' }]");
    folder.write("ladder", r#"[{"version":1,"combo":"jump"}]"#);
    let wide = "\u{feff}walk.speed = 2".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("wide", &Vec::from_iter(wide));
    for name in "key token recording state scene tuning broken route ladder wide".split(' ') {
        folder.spares(name, &format!("run walk.toml --trace {name}"), "would replace");
        for (copy, arguments) in [
            ("p.png", "soak floor.obj --picture p.png"),
            ("c.svg", "ladder --chart c.svg"),
            ("t.jsonl", "replay recording --trace t.jsonl"),
        ] {
            folder.write(copy, &folder.read(name));
            folder.spares(copy, arguments, "would replace");
        }
    }
}

#[test]
fn an_earlier_trace_or_picture_is_replaced() {
    let folder = Folder::new();
    folder.write("short.toml", &WALK.replace("seconds = 1", "ticks = 2"));
    folder.write("empty", "");
    folder.traceur("run walk.toml --trace t --picture p.png", 0);
    let picture = folder.read("p.png");
    folder.traceur("run short.toml --trace t --picture p.png", 0);
    folder.traceur("run short.toml --trace empty", 0);
    assert_eq!(folder.read("t"), folder.read("empty"));
    assert_ne!(folder.read("p.png"), picture);
}

#[test]
fn a_buffer_of_any_name_is_an_input() {
    let folder = Folder::new();
    // All of it is text, so that only being read protects it.
    folder.write("the data", "AAAAAAAAAAAABBBBAAAAAAAAAAAAAAAABBBB");
    folder.write("unused", "animation");
    let model = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "the%20data", "byteLength": 36 }, { "uri": "unused", "byteLength": 9 }],
    });
    folder.write("model.gltf", &model.to_string());
    folder.write("walk.toml", &WALK.replace("floor.obj", "model.gltf"));
    fs::hard_link(folder.0.path().join("the data"), folder.0.path().join("twin")).unwrap();
    for command in ["run walk.toml", "soak model.gltf"] {
        for name in ["twin", "unused"] {
            folder.spares(name, &format!("{command} --trace {name}"), "input");
        }
    }
}

#[test]
fn two_outputs_are_never_one_file() {
    let folder = Folder::new();
    folder.write("t", "old");
    fs::hard_link(folder.0.path().join("t"), folder.0.path().join("t.png")).unwrap();
    folder.spares("t", "run walk.toml --trace t --picture t.png", "two outputs");

    let log = fs::File::options().append(true).open(folder.0.path().join("t")).unwrap();
    let printed = folder.command("run walk.toml --trace t").stdout(log).output().unwrap();
    assert_eq!((printed.status.code(), folder.read("t")), (Some(2), b"old".into()));

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("new.png", folder.0.path().join("link")).unwrap();
        let error = folder.traceur("run walk.toml --trace link --picture new.png", 2).err;
        assert!(error.contains("two outputs"), "{error}");
    }
}

#[test]
fn reports_replace_only_their_own_kind() {
    let folder = Folder::for_reach();
    for name in ["reach.html", "reach.json", "reach-links.json", "reach-overlay.glb"] {
        folder.write(name, r#"[{"version":1,"combo":"jump"}]"#);
        folder.spares(name, &format!("{REACH} --out ."), "would replace");
        fs::remove_file(folder.0.path().join(name)).unwrap();
    }
    for _ in 0..2 {
        folder.traceur(&format!("{REACH} --out ."), 0);
    }
}

#[test]
fn a_new_proof_is_not_removed_as_an_old_trespass() {
    let folder = Folder::for_reach();
    folder.traceur(&format!("{REACH} --to 1,0,0 --out . --proof trespass-1.toml"), 0);
    folder.traceur("run trespass-1.toml", 0);
}

#[cfg(unix)]
#[test]
fn what_is_stored_during_a_run_is_not_replaced_at_its_end() {
    use std::io::Read;
    let folder = Folder::new();
    // The trace is more than a pipe holds, so the run waits for its reader.
    folder.write("long.toml", &WALK.replace("seconds = 1, move = [1, 0, 0]", "seconds = 300"));
    let mut command = folder.command("run long.toml --trace /dev/stdout --picture p.png");
    let piped = std::process::Stdio::piped;
    let mut child = command.stdout(piped()).stderr(piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    folder.write("p.png", WALK);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(2));
    assert_eq!(folder.read("p.png"), WALK.as_bytes());
}

#[test]
fn a_soak_saves_beside_a_failure_that_has_been_edited() {
    let folder = Folder::new();
    let stiff = "walk = { speed = 0, sprint_speed = 0 }\njump = { height = 0, air_height = 0 }";
    folder.write("stiff.toml", stiff);
    let soak = || {
        let arguments =
            "soak floor.obj --scale 2 --characters 1 --seconds 8 --tuning stiff.toml --json";
        folder.traceur(arguments, 1).json()[0]["failures"][0]["scene"].as_str().unwrap().to_owned()
    };
    let first = soak();
    assert_eq!(soak(), first);
    let saved = folder.read(&first);
    folder.write(&first, WALK);
    assert_eq!([folder.read(&soak()), folder.read(&first)], [saved, WALK.into()]);
}
