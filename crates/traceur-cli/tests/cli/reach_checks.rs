//! `reach` as a CI job and an editor's companion use it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::Folder;

/// A strip of floor with a pit of some length at its +X end, and more solids.
fn strip(pit: f64, more: &str) -> String {
    let middle = 3.0 + pit / 2.0;
    format!(
        "start = [0, 0, 0]\ntuning = {{ moves = [], jump.air_jumps = 0 }}\nsolid = [
        {{ shape = 'box', center = [0, -2, 0], size = [6, 4, 2] }},
        {{ shape = 'box', center = [{middle}, -3.5, 0], size = [{pit}, 1, 2] }},\n{more}]"
    )
}

const OTHER_PIT: &str = "{ shape = 'box', center = [-5, -3.5, 0], size = [4, 1, 2] }";

fn zone(name: &str, height: f64) -> String {
    format!(
        "{{ name = '{name}', sensor = true, shape = 'sphere', radius = 0.3, center = [0, {height}, 0] }}"
    )
}

#[test]
fn fail_on_adds_kinds_and_names_a_wrong_one() {
    let folder = Folder::new();
    folder.write("a.toml", &strip(4.0, ""));
    folder.traceur("reach a.toml", 0);
    folder.traceur("reach a.toml --fail-on near_miss", 0);
    assert!(
        folder.traceur("reach a.toml --fail-on Near-Miss,TRAP", 1).out.contains("Failed: 1 trap.")
    );
    // The search must not stop at the goal, before it has seen the pit.
    folder.traceur("reach a.toml --to 0.5,0,0 --fail-on trap", 1);
    assert!(folder.traceur("reach a.toml --fail-on traps", 2).err.contains("did you mean `trap`"));
    folder.write("a.toml", &strip(4.0, &zone("goal", 9.0)));
    folder.traceur("reach a.toml --fail-on near_miss", 1);
}

#[test]
fn only_what_is_new_or_worse_than_the_baseline_fails() {
    let folder = Folder::new();
    let (coin, sky) = (zone("goal", 9.0), zone("forbidden", 2.8));
    let known = format!("{coin},{sky}");
    folder.write("a.toml", &strip(4.0, &known));
    let mut saved = folder.traceur("reach a.toml --json", 1).json().remove(0);
    folder.write("now.json", &format!("\u{feff}{saved:#}").replace('\n', "\r\n"));
    // As release 0.1.0 wrote it.
    for (list, keys) in
        [("findings", ["kind", "position", "text"]), ("places", ["position", "move", "trapped"])]
    {
        for item in saved[list].as_array_mut().unwrap() {
            item.as_object_mut().unwrap().retain(|key, _| keys.contains(&key.as_str()));
        }
    }
    folder.write("old.json", &saved.to_string());
    for baseline in ["now.json", "old.json"] {
        for (level, failing) in [
            (strip(4.0, &known), None),
            (strip(3.0, &coin), None),
            (strip(9.0, &known), Some(("trap", "worse"))),
            (strip(4.0, &format!("{known},{OTHER_PIT}")), Some(("trap", "new"))),
            (strip(4.0, &zone("forbidden", 1.0)), Some(("forbidden_reached", "worse"))),
            (strip(4.0, &zone("goal 2", 9.0)), Some(("goal_missed", "new"))),
        ] {
            folder.write("a.toml", &level);
            let command = format!("reach a.toml --json --fail-on trap --baseline {baseline}");
            let report = folder.traceur(&command, failing.is_some().into()).json().remove(0);
            let found =
                report["findings"].as_array().unwrap().iter().filter(|it| it["fails"] == true);
            let found =
                found.map(|it| (it["kind"].as_str().unwrap(), it["change"].as_str().unwrap()));
            assert_eq!(Vec::from_iter(found), Vec::from_iter(failing), "{baseline}: {level}");
        }
        folder.write("a.toml", &strip(4.0, &known));
        folder.traceur(&format!("reach a.toml --fail-on fall --baseline {baseline}"), 0);
        folder.write("a.toml", &strip(30.0, &known));
        folder.traceur(&format!("reach a.toml --fail-on fall --baseline {baseline}"), 1);
    }
    assert!(folder.traceur("reach a.toml --baseline walk.toml", 2).err.contains("as a reach.json"));
    folder.write("reach.json", &folder.read("now.json"));
    let error = folder.traceur("reach a.toml --baseline reach.json --out .", 2).err;
    assert!(error.contains("one of the input files"), "{error}");
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watch_runs_again_after_each_save_and_outlasts_a_broken_one() {
    let folder = Folder::new();
    folder.write("a.toml", &strip(4.0, ""));
    let mut command = folder.command("reach a.toml --watch --out out");
    let mut running =
        Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut next_run =
        || String::from_iter(lines.by_ref().take_while(|it| !it.contains("Waiting")));
    let traps =
        || String::from_utf8(folder.read("out/reach.json")).unwrap().matches("Trap:").count();
    next_run();
    assert_eq!(traps(), 1);
    folder.write("a.toml", &strip(4.0, "{ shape = 'mesh', file = 'pit.obj' }"));
    assert!(next_run().contains("pit.obj"));
    folder.write("pit.obj", "v -9 -3 -1\nv -3 -3 -1\nv -3 -3 1\nv -9 -3 1\nf 1 2 3 4\n");
    assert!(!next_run().contains("error"));
    assert_eq!(traps(), 2);
    assert!(folder.traceur("reach --watch", 2).err.contains("needs a level"));
}

#[test]
fn a_goal_that_the_baseline_reached_may_move_but_not_vanish() {
    let folder = Folder::new();
    let goal = zone("goal", 1.0);
    let moved = goal.replace("[0, 1, 0]", "[-2.5, 1, 0]");
    folder.write("a.toml", &strip(4.0, &format!("{goal},{moved}")));
    folder.write("known.json", &folder.traceur("reach a.toml --json", 0).out);
    for (zones, gone) in [(format!("{moved},{moved}"), 0), (goal, 1), (String::new(), 2)] {
        folder.write("a.toml", &strip(4.0, &zones));
        let ran = folder.traceur("reach a.toml --baseline known.json --out out", (gone > 0).into());
        assert_eq!(ran.out.matches("Gone:").count(), gone, "{}", ran.out);
    }
}

#[test]
fn what_was_not_checked_is_said() {
    let folder = Folder::new();
    for (name, more, code) in [
        ("Goal", "", 1),
        ("Goal", " --to 1,0,0", 0),
        ("goalpost", "", 0),
        ("Forbidden_roof", " --to 1,0,0", 1),
    ] {
        folder.write("a.toml", &strip(4.0, &zone(name, 9.0).replace("sensor = true,", "")));
        let out = folder.traceur(&format!("reach a.toml{more}"), code).out;
        assert!(out.contains(&format!("`{name}` is not a zone")), "{out}");
        assert_eq!(out.contains("Failed: 1 zone_unchecked"), code == 1, "{out}");
        assert_eq!(out.contains("has no goal"), more.is_empty(), "{out}");
    }
    let far = zone("forbidden", 9.0).replace("[0, 9, 0]", "[20, 9, 0]");
    let road = "{ shape = 'box', center = [13, -0.5, 0], size = [20, 1, 2] }";
    folder.write("a.toml", &strip(4.0, &format!("{far},{road}")));
    assert!(
        folder.traceur("reach a.toml --within 5", 1).out.contains("`forbidden` was not examined")
    );
    folder.write("known.json", &folder.traceur("reach a.toml --within 5 --json", 1).out);
    folder.traceur("reach a.toml --within 5 --baseline known.json", 0);
    assert!(!folder.traceur("reach a.toml", 0).out.contains("Note:"));
    for kind in ["goal_lost", "forbidden_gained"] {
        let error = folder.traceur(&format!("reach a.toml --fail-on trap,{kind}"), 2).err;
        assert!(error.contains("needs --against"), "{error}");
    }
}

#[test]
fn a_goal_in_the_editors_coordinates_gets_a_hint() {
    let folder = Folder::new();
    folder.write("a.obj", "v -64 -64 0\nv 64 -64 0\nv 64 64 0\nv -64 64 0\nf 1 2 3 4\n");
    folder.write("bare.toml", "moves = []\njump.air_jumps = 0");
    let reach = "reach a.obj --scale 0.03125 --up z --tuning bare.toml --from 0,0,0 --to";
    let hint = folder.traceur(&format!("{reach} 32,48,0"), 1).err;
    assert!(hint.contains("give --to 1.00,0.00,-1.50"), "{hint}");
    assert!(!folder.traceur(&format!("{reach} 1,0,-1.5"), 0).err.contains("--to"));
}
