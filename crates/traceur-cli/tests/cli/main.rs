//! The binary, run as a user runs it.

mod commands;
mod errors;
mod level_tools;
mod limits;
mod outputs;
mod pose;
mod reach_checks;
mod terminal;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const WALK: &str = "
[[solid]]
shape = 'mesh'
file = 'floor.obj'

[[character]]
position = [0, 0, 0]
script = [{ seconds = 1, move = [1, 0, 0] }]
expect.mode = 'ground'
";
const FLOOR: &str = "v -20 0 -10\nv 20 0 -10\nv 20 0 10\nv -20 0 10\nf 1 2 3 4\n";

/// A working folder that holds `walk.toml` and `floor.obj`.
struct Folder(TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("walk.toml", WALK);
        folder.write("floor.obj", FLOOR);
        folder
    }

    fn write(&self, name: &str, content: &(impl AsRef<[u8]> + ?Sized)) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_traceur"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Runs the binary, which must exit with `code`.
    fn traceur(&self, arguments: &str, code: i32) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let outcome = Outcome { code: output.status.code().unwrap(), out, err };
        assert_eq!(outcome.code, code, "traceur {arguments}\n{}{}", outcome.out, outcome.err);
        outcome
    }
}

impl Outcome {
    /// Standard output, every line of which must be JSON.
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
