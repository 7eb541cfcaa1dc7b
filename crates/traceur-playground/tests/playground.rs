//! All that can be seen of the playground with no window. window/play.sh has the rest.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs it with no display, and gives the one line with which it exits 2.
fn refusal(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_traceur-playground"));
    command.args(arguments.split_whitespace()).current_dir(folder).env_remove("DISPLAY");
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{arguments}: {said}");
    said
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_command_line_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let said = refusal(folder.path(), "--screenshot frame.png");
    assert!(said.contains("no display") && said.contains("traceur run"), "{said}");
    assert_eq!(said.lines().count(), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn bad_input_is_named_before_a_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    let floor = "[[solid]]\nshape = 'box'\nsize = [9, 1, 9]";
    for (name, text) in
        [("floor.toml", floor), ("bad.toml", "walk.sped = 1"), ("void.toml", "version = 1")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, cause) in [
        ("gone.glb", "gone.glb"),
        ("void.toml", "no walkable place"),
        ("--tuning bad.toml", "walk.speed"),
        ("--scale 2", "need a level file"),
        ("--play floor.toml", "no [[character]]"),
        ("floor.toml --autopilot", "[[station]]"),
        ("--route bad.toml", "bad.toml"),
        ("--station moon", "no station `moon`"),
        ("--rig floor.toml", ".glb or .gltf"),
        ("--rig gone.glb", "cannot read gone.glb"),
        ("--screenshot gone/frame.png", "cannot write gone/frame.png"),
        ("--screenshot frame.jpg", ".png"),
        ("--screenshot frame.png --at -1", "from 0 to 3600"),
        ("--size 10x10", "1280x720"),
        ("--token bad.toml", "bad.toml"),
    ] {
        let said = refusal(folder.path(), arguments);
        assert!(said.contains(cause), "{arguments}: {said}");
    }
}
