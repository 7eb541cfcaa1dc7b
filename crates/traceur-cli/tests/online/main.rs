//! The multiplayer commands, run as a user runs them. Every server is the test's own, on loopback.

mod netsim;
mod processes;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A working folder that holds `yard.toml`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("yard.toml", include_str!("yard.toml"));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_traceur"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Standard output and standard error of a command that must exit with `code`.
    fn traceur(&self, arguments: &str, code: i32) -> [String; 2] {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "traceur {arguments}\n{out}{err}");
        [out, err]
    }

    fn json(&self, arguments: &str, code: i32) -> Value {
        serde_json::from_str(&self.traceur(&format!("{arguments} --json"), code)[0]).unwrap()
    }

    fn fails_with(&self, arguments: &str, words: &str) {
        let [_, err] = self.traceur(arguments, 2);
        assert!(err.contains(words), "traceur {arguments}\n{err}");
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
