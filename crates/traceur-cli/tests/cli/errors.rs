use crate::{FLOOR, Folder, WALK};

#[test]
fn bad_input_exits_2_names_its_cause_and_leaves_nothing() {
    let folder = Folder::new();
    folder.write("typo.toml", &WALK.replace("position", "positon"));
    folder.write("dial.toml", "walk.speed = -1");
    let before = folder.names();
    for (arguments, cause) in [
        ("fly", "fly"),
        ("run", "SCENE"),
        ("run nowhere.toml", "nowhere.toml"),
        ("run walk.toml typo.toml --json --trace t.jsonl", "position"),
        ("run floor.obj", "[[character]]"),
        ("run walk.toml --tuning dial.toml", "walk.speed"),
        ("run walk.toml --trace no/such/t.jsonl", "no/such/t.jsonl"),
        ("run walk.toml --trace .", "folder"),
        ("run walk.toml --trace new/", "folder"),
        ("run walk.toml --trace -", "/dev/stdout"),
        ("ladder --chart ladder.png", ".svg"),
        ("pilot walk.toml", "[[station]]"),
        ("pilot --route dial.toml", "dial.toml"),
        ("reach floor.obj --from 99,0,0 --out new/report", "--from"),
        ("soak --out walk.toml", "not a folder"),
        ("serve --seconds -1", "above 0"),
        ("run walk.toml --picture p.jpg", ".png"),
        ("run walk.toml walk.toml --picture p.png", "one scene"),
        ("run walk.toml --trace p.png --picture ./p.png", "two outputs"),
        ("inspect floor.obj --scale -1", "scale"),
        ("inspect floor.obj --up w", "up"),
        ("soak --scale 2", "--scale"),
        ("soak --characters 0", "characters"),
        ("soak --characters 99999999999", "characters"),
        ("soak --seconds NaN --trace t.jsonl", "seconds"),
        ("soak --seconds -1", "seconds"),
        ("soak --tick-rate 0", "tick rate"),
        ("soak floor.obj --up z", "--up"),
    ] {
        let outcome = folder.traceur(arguments, 2);
        assert!(
            outcome.err.contains(cause) && outcome.out.is_empty(),
            "{arguments}: {}",
            outcome.err
        );
        assert_eq!(folder.names(), before, "{arguments}");
    }
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    folder.write("dials", "walk.speed = 2");
    for arguments in [
        "run walk.toml --trace ./walk.toml",
        "run walk.toml --trace floor.obj",
        "run walk.toml --tuning dials --trace dials",
        "soak floor.obj --trace floor.obj",
    ] {
        assert!(folder.traceur(arguments, 2).err.contains("input"), "{arguments}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("walk.toml", folder.0.path().join("link")).unwrap();
        folder.traceur("run walk.toml --trace link", 2);
    }
    let contents = ["walk.toml", "floor.obj", "dials"].map(|name| folder.read(name));
    assert_eq!(contents, [WALK, FLOOR, "walk.speed = 2"].map(str::as_bytes));
}

#[test]
fn a_closed_pipe_changes_neither_the_work_nor_the_exit_code() {
    let folder = Folder::new();
    folder.write("wrong.toml", &WALK.replace("'ground'", "'air'"));
    for (arguments, code) in
        [("inspect", 0), ("run walk.toml --trace t.jsonl", 0), ("run wrong.toml --json", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status =
            folder.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
    assert!(!folder.read("t.jsonl").is_empty());
}

#[cfg(unix)]
#[test]
fn a_trace_on_standard_output_keeps_what_the_shell_had_there() {
    let folder = Folder::new();
    folder.write("log", "{}\n");
    let log = std::fs::File::options().append(true).open(folder.0.path().join("log")).unwrap();
    let mut command = folder.command("run walk.toml walk.toml --json --trace /dev/stdout");
    assert!(command.stdout(log).status().unwrap().success());
    let out = String::from_utf8(folder.read("log")).unwrap();
    assert_eq!(crate::Outcome { code: 0, out, err: String::new() }.json().len(), 1 + 2 * 61);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.write("t.jsonl", "old");
    folder.write("p.png", "old");
    let before = folder.names();
    // Past this limit a write fails as it does on a full disk.
    let limited = "trap '' XFSZ; ulimit -f 0; exec \"$@\"";
    for arguments in
        ["run walk.toml --trace t.jsonl", "run walk.toml --picture p.png", "key new.key"]
    {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", limited, "sh", env!("CARGO_BIN_EXE_traceur")]).args(arguments.split(' '));
        let output = shell.current_dir(folder.0.path()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains("cannot write"), "{said}");
        assert_eq!(folder.names(), before, "{arguments}");
    }
    assert_eq!([folder.read("t.jsonl"), folder.read("p.png")], [b"old"; 2]);
}

#[test]
fn a_command_that_is_killed_leaves_nothing() {
    use std::io::BufRead;
    let folder = Folder::new();
    folder.write("long.toml", &WALK.replace("seconds = 1,", "seconds = 80000,"));
    let before = folder.names();
    let mut command = folder.command("run walk.toml long.toml --trace t.jsonl");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    // The first scene's report shows that the trace is under way.
    let first = std::io::BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && first.unwrap().unwrap().contains("ok"));
    assert_eq!(folder.names(), before);
}
