//! Text from a file never steers the terminal.

use crate::{Folder, Outcome, WALK};

/// An escape, a bell, a line end, a C1 introducer and a bidi override, as TOML and JSON spell them.
const SPELT: &str = r"a\u001b[2J\u0007\u000aforged\u009b\u202ez";
const NAME: &str = "a\u{1b}[2J\u{7}\nforged\u{9b}\u{202e}z";

#[track_caller]
fn assert_tame(Outcome { out, err, .. }: &Outcome) {
    let all = format!("{out}{err}");
    let is_code = |c: char| c != '\n' && c.is_control() || c == '\u{202e}';
    assert!(!all.contains(is_code) && !all.contains("\nforged"), "{all:?}");
    assert!(all.contains("[2J"), "the name is not shown: {all:?}");
}

fn named_level() -> Folder {
    let folder = Folder::new();
    let scene = format!(
        r#"tuning = {{ moves = [], jump.air_jumps = 0 }}
        start = [0, 0, 0]
        station = [{{ name = "{SPELT}", position = [1, 0, 0] }}]
        solid = [
          {{ shape = 'mesh', file = 'floor.obj', scale = 0.1 }},
          {{ name = "forbidden {SPELT}", shape = 'box', size = [1, 1, 1], sensor = true }},
        ]"#
    );
    folder.write("named.toml", &scene);
    folder
}

#[test]
fn reports_spell_out_the_codes_in_names() {
    let folder = named_level();
    let rung = r#""gap":1,"rise":1,"reliable_gap":1,"reliable_rise":1"#;
    folder.write("saved.json", &format!(r#"[{{"combo":"{SPELT}",{rung}}}]"#));
    folder.write("bare.toml", "moves = []\njump.air_jumps = 0");
    for (arguments, code) in [
        ("inspect named.toml", 0),
        ("pilot named.toml", 0),
        ("reach named.toml --out out", 1),
        ("ladder --tuning bare.toml --check saved.json", 1),
    ] {
        assert_tame(&folder.traceur(arguments, code));
    }
}

#[test]
fn json_keeps_a_name_as_it_is_and_is_safe_to_show() {
    let folder = named_level();
    for (arguments, code, pointer) in [
        ("inspect named.toml --json", 0, "/stations/0"),
        ("pilot named.toml --json", 0, "/stations/0/name"),
        ("reach named.toml --json", 1, "/findings/0/text"),
    ] {
        let outcome = folder.traceur(arguments, code);
        assert_tame(&outcome);
        assert!(outcome.json()[0].pointer(pointer).unwrap().as_str().unwrap().contains(NAME));
    }
}

#[test]
fn errors_spell_out_the_codes_in_what_they_quote() {
    let folder = named_level();
    let raw = NAME.replace('\n', "");
    let gltf = format!(r#"{{"asset":{{"version":"{SPELT}"}}}}"#);
    for (name, text, arguments) in [
        ("a.toml", WALK.replace("'floor.obj'", &format!("\"{SPELT}.obj\"")), "run a.toml"),
        ("a.toml", format!("\"{SPELT}\" = 1"), "soak a.toml"),
        ("a.toml", raw.clone(), "inspect a.toml"),
        ("a.toml", raw.clone(), "netsim --tuning a.toml"),
        ("a.toml", raw.clone(), "pilot named.toml --route a.toml"),
        ("a.toml", format!("\"{SPELT}\" = 1"), "pilot named.toml --route a.toml"),
        ("a.obj", format!("v {raw} 0 0"), "inspect a.obj"),
        ("a.map", format!("{{\n{raw}\n}}"), "inspect a.map"),
        ("a.gltf", gltf, "inspect a.gltf"),
    ] {
        folder.write(name, &text);
        assert_tame(&folder.traceur(arguments, 2));
    }
}

#[cfg(unix)]
#[test]
fn so_are_the_codes_in_the_names_of_files() {
    let folder = Folder::new();
    folder.write(&format!("{NAME}.toml"), WALK);
    for (arguments, ending) in
        [("run", "toml"), ("run walk.toml --picture", "png"), ("replay", "rec"), ("key", "key")]
    {
        let output = folder.command(arguments).arg(format!("{NAME}.{ending}")).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_tame(&Outcome { code: 0, out, err });
    }
}
