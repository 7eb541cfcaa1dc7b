use traceur_level::{Model, Scene};

use crate::{area, assert_near, assert_refused, model, scene, survives_damage, write};

const STANDARD: &str = "0 0 0 1 1";
const VALVE: &str = "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1";

/// A box from the origin to (128, 64, 32).
fn brush(texture: &str, alignment: &str) -> String {
    let faces = [
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )",
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )",
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
        "( 128 64 32 ) ( 128 65 32 ) ( 129 64 32 )",
        "( 128 64 32 ) ( 129 64 32 ) ( 128 64 33 )",
        "( 128 64 32 ) ( 128 64 33 ) ( 128 65 32 )",
    ];
    format!("{{\n{}}}\n", faces.map(|face| format!("{face} {texture} {alignment}\n")).concat())
}

fn entity(class: &str, body: &str) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{body}}}\n")
}

fn world() -> String {
    entity("worldspawn", &brush("rock", STANDARD))
}

fn read(text: &str) -> Model {
    model("a.map", text).unwrap()
}

#[test]
fn both_dialects_give_the_same_exact_box() {
    let plain = read(&world());
    assert_eq!(plain.solids[0].points.len(), 8);
    assert_eq!(plain.summary.bounds, Some([[0.0, 0.0, -2.0].into(), [4.0, 1.0, 0.0].into()]));
    for text in [
        entity("worldspawn", &brush("rock", VALVE)),
        entity("worldspawn", &brush("{fence", STANDARD)),
        entity("worldspawn", &brush("e1u1/rock", "0 0 0 1 1 0 0 0")),
        format!("\u{feff}// é\r\n{}", world().replace('\n', "\r\n")),
        world().replace(" ( ", "\t(\t"),
        entity("worldspawn", &brush("rock", VALVE)).replace("( ", "(").replace(" ]", "]"),
        world().trim_end().to_owned(),
    ] {
        assert_eq!(model("A.MAP", &text).unwrap(), plain, "{text}");
    }
}

#[test]
fn sorts_brushes_by_class_and_texture() {
    for (class, texture, solids, liquids) in [
        ("func_wall", "rock", 1, 0),
        ("worldspawn", "CLIP", 1, 0),
        ("worldspawn", "sky1", 1, 0),
        ("worldspawn", "*water0", 0, 1),
        ("func_water", "rock", 0, 1),
        ("trigger_once", "rock", 0, 0),
        ("func_detail_illusionary", "*water0", 0, 0),
        ("worldspawn", "common/hint", 0, 0),
        ("worldspawn", "skip", 1, 0),
        ("worldspawn", "e1u1/skip", 0, 0),
        ("worldspawn", "common/nodrop", 0, 0),
        ("worldspawn", "common/caulk", 1, 0),
        ("worldspawn", "Liquids/clear_calm1", 0, 1),
        ("func_train", "origin", 0, 0),
    ] {
        let model = read(&entity(class, &brush(texture, STANDARD)));
        assert_eq!(
            (model.solids.len(), model.liquids.len()),
            (solids, liquids),
            "{class} {texture}"
        );
        assert_eq!((model.summary.brushes, model.summary.skipped.len()), (1, 1 - solids));
    }
    assert_eq!(read(&world().replacen("rock", "skip", 5)).solids.len(), 1);
}

#[test]
fn ice_is_slippery() {
    let friction = |class, keys: &str, texture| {
        read(&entity(class, &(keys.to_owned() + &brush(texture, STANDARD)))).solids[0].friction
    };
    assert_eq!(friction("ice", "", "rock"), Some(0.1));
    assert_eq!(friction("worldspawn", "", "floor_ice2"), Some(0.1));
    assert_eq!(friction("ice", "\"friction\" \"0.125\"\n", "rock"), Some(0.125));
    assert_eq!(friction("worldspawn", "", "office"), None);
}

#[test]
fn the_start_is_at_the_feet_and_never_under_the_floor() {
    for (origin, feet) in [(56, 1.0), (32, 1.0), (40, 1.0), (88, 2.0)] {
        let spawn = entity("info_player_start", &format!("\"origin\" \"64 32 {origin}\"\n"));
        assert_near(read(&(world() + &spawn)).start.unwrap(), [2.0, feet, -1.0], 1e-12);
    }
}

#[test]
fn open_and_flat_brushes_are_reported() {
    let open = world().replace("( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) rock 0 0 0 1 1\n", "");
    for text in [open, world().replace(" 32 ", " 0 ").replace(" 33 ", " 1 ")] {
        let model = read(&text);
        assert!(model.solids.is_empty());
        assert_eq!(model.summary.skipped[0].what, "broken brushes");
    }
}

#[test]
fn names_the_cause() {
    assert_refused(model("a.map", &world()[..120]), &["a.map", "truncated"]);
    assert_refused(model("a.map", world().replacen("129", "x", 1)), &["line 7"]);
    assert_refused(model("a.map", world().replacen("129", "nan", 1)), &["brush 0", "not finite"]);
    assert_refused(
        model("a.map", entity("worldspawn", "{\nbrushDef3\n{\n}\n}\n")),
        &["Doom 3", "line 3"],
    );
    assert_refused(model("a.map", ""), &["no brushes"]);
    survives_damage("a.map", world().as_bytes());
}

#[test]
fn a_friction_that_cannot_be_read_is_reported() {
    let text = world().replacen("\"classname\"", "\"friction\" \"0,5\"\n\"classname\"", 1);
    let skipped = model("a.map", text).unwrap().summary.skipped;
    assert_eq!(Vec::from_iter(skipped.iter().map(|it| it.what.as_str())), ["friction values"]);
}

fn working_map() -> String {
    let with = |class, keys: &str| entity(class, &(keys.to_owned() + &brush("rock", STANDARD)));
    world()
        + &with("func_plat", "\"height\" \"64\"\n\"speed\" \"32\"\n")
        + &with("trigger_teleport", "\"target\" \"t\"\n")
        + &entity("info_teleport_destination", "\"targetname\" \"t\"\n\"origin\" \"64 0 29\"\n")
}

#[test]
fn a_map_in_a_scene_brings_its_fixtures_once_and_turns_them() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "a.map", working_map());
    let text =
        "solid = [{ shape = 'mesh', file = 'a.map', center = [10, 0, 0], rotation = [0, 90, 0] }]";
    let scene = Scene::from_toml(text, folder.path()).unwrap();
    assert_eq!(scene.solids.len(), 3);
    assert_near(scene.solids[2].trigger.teleport.unwrap(), [10.0, 1.0, -2.0], 1e-9);
    for (time, height) in
        [(0.0, -2.0), (4.0, -2.0), (5.0, -1.0), (9.0, 0.0), (11.5, -1.5), (17.0, -1.0)]
    {
        assert_near(scene.solids[1].pose(time).position, [10.0, height, 0.0], 1e-9);
    }
    let saved = scene.to_toml(folder.path()).unwrap();
    assert_eq!(Scene::from_toml(&saved, folder.path()).unwrap(), scene);
    survives_damage("a.map", working_map().as_bytes());
}

#[test]
fn a_path_or_a_trigger_that_cannot_work_is_refused() {
    for (keys, cause) in [
        ("deadly = true", "only a sensor or water"),
        ("path = { speed = 1, stops = [] }", "from 1 to 1024"),
        ("path = { speed = 0, stops = [{}] }", "speed"),
        ("path = { speed = 1, stops = [{}] }, motion = {}", "not both"),
    ] {
        assert_refused(
            scene(&format!("solid = [{{ shape = 'sphere', radius = 1, {keys} }}]")),
            &[cause],
        );
    }
}

#[test]
fn a_value_may_hold_quotes_or_end_in_a_backslash() {
    for keys in [r#""message" "say \"hi\" } twice""#, r#""wad" "C:\wads\""#, r#""a" "\"""#] {
        let text = entity("worldspawn", &format!("{keys}\n{}", brush("{fence", VALVE)));
        for text in [text.replace('\n', "\r\n"), text.clone()] {
            assert_eq!(read(&text), read(&world()), "{keys}");
        }
        assert_refused(model("a.map", text.replacen("129", "x", 1)), &["line 8"]);
    }
}

#[test]
fn quake_2_flags_say_what_a_brush_is() {
    for (flags, solids, liquids, deadly) in [
        ("134217728 0", 1, 0, 0),
        ("32 8", 0, 1, 0),
        ("8 0", 0, 1, 1),
        ("64 0", 0, 0, 0),
        ("131072 128", 0, 0, 0),
        ("196608 128", 1, 0, 0),
        ("0 512", 0, 0, 0),
        ("16777216 0", 0, 0, 0),
    ] {
        let model = read(&entity("worldspawn", &brush("e1u1/a", &format!("{STANDARD} {flags} 0"))));
        let found = (model.solids.len(), model.liquids.len(), model.fixtures.len());
        assert_eq!(found, (solids, liquids, deadly), "{flags}");
    }
}

#[test]
fn an_omitted_layer_takes_its_groups_and_entities_with_it() {
    let with = |class, keys: &str| entity(class, &format!("{keys}\n{}", brush("rock", STANDARD)));
    let omit = r#""_tb_layer_omit_from_export" "1""#;
    for (of_world, of_layer, solids) in [("", "", 5), ("", omit, 2), (omit, "", 3)] {
        let text = with("worldspawn", of_world)
            + &with("func_wall", r#""_tb_group" "2""#)
            + &with("func_group", &format!(r#""_tb_type" "_tb_layer" "_tb_id" "1" {of_layer}"#))
            + &with("func_group", r#""_tb_type" "_tb_group" "_tb_id" "2" "_tb_layer" "1""#)
            + &with("func_wall", "");
        assert_eq!(read(&text).solids.len(), solids, "{of_world} {of_layer}");
    }
}

#[test]
fn quake_3_brush_primitives_and_patches() {
    let faces = brush("( ( 0.5 0 0 ) ( 0 0.5 0 ) ) base/rock", "0 0 0");
    let primitive = format!("{{\nbrushDef\n{faces}}}\n");
    assert_eq!(read(&entity("worldspawn", &primitive)), read(&world()));

    // An arch 4 m long and 2 m wide, whose middle control points are 2 m up.
    let row =
        |x, z| format!("( {})\n", [0, 32, 64].map(|y| format!("( {x} {y} {z} 0 0 ) ")).concat());
    let rows = row(0, 0) + &row(64, 64) + &row(128, 0);
    let patch =
        format!("// brush 1\n{{\npatchDef2\n{{\nbase/rock\n( 3 3 0 0 0 )\n(\n{rows})\n}}\n}}\n");
    let arch = read(&entity("worldspawn", &patch));
    assert_eq!(arch.summary.bounds, Some([[0.0, 0.0, -2.0].into(), [4.0, 1.0, 0.0].into()]));
    // The parabola's length is 2 (√2 + asinh 1).
    assert!((area(&arch) - 4.0 * (2_f64.sqrt() + 1_f64.asinh())).abs() < 0.03);
    let both = entity("worldspawn", &(patch + &primitive));
    assert_eq!((read(&both).mesh, read(&both).solids.len()), (arch.mesh, 1));
    assert_refused(model("a.map", both.replace("( 3 3 ", "( 5 3 ")), &["5 by 3", "line"]);
    survives_damage("a.map", both.as_bytes());
}
