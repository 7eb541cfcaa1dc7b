//! A real server and real clients.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStderr, Stdio};

use serde_json::Value;

use crate::{Folder, number};

/// A process that is killed when the test ends, however it ends.
struct Running {
    child: Child,
    log: Lines<BufReader<ChildStderr>>,
}

impl Running {
    /// It stops by itself in the end, so that a line that never comes fails the test.
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(&format!("{arguments} --seconds 90 --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { log: BufReader::new(child.stderr.take().unwrap()).lines(), child }
    }

    /// A server on a free port, and its address.
    fn server(folder: &Folder, arguments: &str) -> (Self, String) {
        let mut server = Self::start(folder, &format!("serve {arguments} --listen 127.0.0.1:0"));
        let address = server.wait_for("listening on ").replace("listening on ", "");
        (server, address)
    }

    fn wait_for(&mut self, words: &str) -> String {
        let found = self.log.by_ref().map(Result::unwrap).find(|line| line.contains(words));
        found.unwrap_or_else(|| panic!("`{words}` was never logged"))
    }

    fn report(&mut self, code: i32) -> Value {
        let report = serde_json::from_reader(self.child.stdout.take().unwrap()).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{report}");
        report
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
#[test]
fn a_killed_client_rejoins_and_the_match_replays() {
    let folder = Folder::new();
    let (mut server, address) = Running::server(&folder, "yard.toml --record match.rec");
    let bots = format!("bots yard.toml --connect {address} --clients");
    let victim = Running::start(&folder, &format!("{bots} 1"));
    server.wait_for("player 0 joined");
    let mut stayers = Running::start(&folder, &format!("{bots} 3 --seed 1"));
    server.wait_for("player 3 joined");
    drop(victim);
    server.wait_for("player 0 left");
    let rejoined = folder.json(&format!("{bots} 1 --seconds 2"), 0);
    assert!(
        rejoined["others_in_view"] == 3 && number(&rejoined["presses_sent"]) > 0.0,
        "{rejoined}"
    );
    server.wait_for("player 4 left");

    let terminate = format!("kill -TERM {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &terminate]).status().unwrap().success());
    let (served, stayed) = (server.report(0), stayers.report(1));
    assert!(
        served["joins"] == 5
            && served["bad_messages"] == 0
            && number(&served["tick_ms"]["p99"]) > 0.0
    );
    if cfg!(target_os = "linux") {
        assert!(number(&served["tick_cpu_ms"]["p99"]) > 0.0, "{served}");
    }
    assert!(
        stayed["joined"] == 3
            && stayed["problems"][0].as_str().unwrap().contains("terminated by server"),
        "{stayed}"
    );

    let replayed = folder.json("replay match.rec --verify --trace match.jsonl", 0);
    assert!(
        replayed["ending"] == "complete"
            && replayed["players"] == 5
            && replayed["verified"] == true
    );
    let trace = String::from_utf8(folder.read("match.jsonl")).unwrap();
    let ticks: Vec<f64> = trace
        .lines()
        .map(|line| number(&serde_json::from_str::<Value>(line).unwrap()["tick"]))
        .collect();
    assert!(ticks.is_sorted() && ticks.len() as f64 == number(&replayed["steps"]));
    folder.write("slow.toml", "walk.acceleration = 30");
    assert!(
        number(&folder.json("replay match.rec --tuning slow.toml", 1)["first_difference"]["tick"])
            > 0.0
    );
    folder.fails_with("replay match.rec --trace match.rec", "one of the input files");
}

#[test]
fn a_crashed_servers_recording_plays_without_its_level() {
    let folder = Folder::new();
    let (server, address) = Running::server(&folder, "yard.toml --record match.rec");
    folder.json(&format!("bots yard.toml --connect {address} --clients 2 --seconds 2"), 0);
    drop(server);
    let replayed = folder.json("replay match.rec --verify --trace match.jsonl", 1);
    assert!(replayed["first_difference"].is_null(), "{replayed}");
    let lines = folder.read("match.jsonl").iter().filter(|&&byte| byte == b'\n').count();
    assert_eq!(replayed["steps"], lines);
    assert!(replayed["ending"] == "cut" && number(&replayed["steps"]) > 60.0, "{replayed}");

    let before = folder.read("match.rec");
    folder.fails_with(
        "serve --listen 127.0.0.1:0 --seconds 1 --record match.rec",
        "cannot record to match.rec",
    );
    assert_eq!(folder.read("match.rec"), before);
    std::fs::remove_file(folder.0.path().join("yard.toml")).unwrap();
    assert_eq!(folder.json("replay match.rec", 0)["steps"], replayed["steps"]);
    folder.fails_with("replay match.rec --verify", "yard.toml");
}

#[test]
fn a_server_with_a_key_admits_tokens_and_says_why_it_refuses() {
    let folder = Folder::new();
    folder.traceur("key server.key", 0);
    folder.fails_with("key server.key", "cannot write server.key");
    let (mut server, address) = Running::server(&folder, "yard.toml --key server.key");
    folder.traceur(&format!("token guest.token --key server.key --server {address}"), 0);
    assert_eq!(folder.json("bots yard.toml --token guest.token --seconds 2", 0)["joined"], 1);
    folder.fails_with("bots yard.toml --token guest.token --seconds 20", "has been used already");

    folder.write("fast.toml", "walk.speed = 5");
    let bots = format!("bots --connect {address} --key server.key --clients 1 --seconds 20");
    for (arguments, reason) in
        [("", "another level"), ("yard.toml --tuning fast.toml", "another tuning")]
    {
        folder.fails_with(&format!("{bots} {arguments}"), reason);
        assert!(server.wait_for(reason).starts_with("refused 127.0.0.1:"));
    }
    folder.fails_with(
        &format!("bots yard.toml --connect {address} --clients 1 --seconds 20"),
        "cannot connect",
    );
    folder.fails_with(&format!("serve --listen {address} --seconds 1"), "cannot listen");
    folder.fails_with("bots --token server.key", "not a connect token");
    folder.fails_with("replay server.key", "not a Traceur recording");
}

#[test]
fn a_recording_that_is_not_whole_fails_to_verify_and_says_why() {
    let folder = Folder::new();
    let (mut server, address) = Running::server(&folder, "yard.toml --record match.rec");
    folder.json(&format!("bots yard.toml --connect {address} --clients 1 --seconds 2"), 0);
    server.wait_for("player 0 left");
    drop(server);
    let file = folder.read("match.rec");
    let frame = 29 + u32::from_le_bytes(*file[21..].first_chunk().unwrap()) as usize;
    let flipped =
        |place: usize| [&file[..place], &[file[place] ^ 0x40], &file[place + 1..]].concat();
    for (bytes, code, words) in [
        (flipped(frame + 3), 1, format!("the block at byte {frame} has a wrong length")),
        (flipped(frame + 5), 1, format!("the block at byte {frame} does not match its checksum")),
        (file[..frame + 9].into(), 0, format!("it stops inside the block at byte {frame}")),
        (file[..frame].into(), 0, format!("it stops at byte {frame}, with no end mark")),
    ] {
        std::fs::write(folder.0.path().join("bad.rec"), bytes).unwrap();
        for (arguments, code) in [("replay bad.rec --verify", 1), ("replay bad.rec", code)] {
            let [out, _] = folder.traceur(arguments, code);
            assert!(out.contains(&words), "{out}");
        }
    }
}
