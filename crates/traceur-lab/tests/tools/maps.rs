//! Quake maps with doors, lifts and triggers, from the start to the exit.

use traceur_lab::ReachFindingKind::{GoalMissed, GoalReached, Trap};
use traceur_lab::ReachObstacleKind::{Deadly, Diversion, LongWait, Mover};
use traceur_lab::{Means, ReachFinding, ReachObstacle, ReachOptions, reach};
use traceur_level::{Circuit, Scene, Stop};

use crate::reach::{BARE, count, level};
use crate::replay;

/// A box across the hall, from one X and height to another.
fn slab([x, z, to_x, to_z]: [i32; 4], texture: &str) -> String {
    brush([x, -48, z], [to_x, 48, to_z], texture)
}

fn brush([x, y, z]: [i32; 3], [a, b, c]: [i32; 3], texture: &str) -> String {
    let faces = [
        format!("( {x} 0 0 ) ( {x} 1 0 ) ( {x} 0 1 )"),
        format!("( {a} 0 0 ) ( {a} 0 1 ) ( {a} 1 0 )"),
        format!("( 0 {y} 0 ) ( 0 {y} 1 ) ( 1 {y} 0 )"),
        format!("( 0 {b} 0 ) ( 1 {b} 0 ) ( 0 {b} 1 )"),
        format!("( 0 0 {z} ) ( 1 0 {z} ) ( 0 1 {z} )"),
        format!("( 0 0 {c} ) ( 0 1 {c} ) ( 1 0 {c} )"),
    ];
    format!("{{\n{}}}\n", faces.map(|face| format!("{face} {texture} 0 0 0 1 1\n")).concat())
}

/// Its keys are written `key=value;key=value`.
fn entity(class: &str, keys: &str, brushes: &[[i32; 4]]) -> String {
    let keys = keys.split(';').filter_map(|it| it.split_once('='));
    let keys = String::from_iter(keys.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")));
    let brushes = String::from_iter(brushes.iter().map(|&it| slab(it, "stone")));
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

/// A hall along +X, whose exit is at a height, and the folder that holds its map.
fn hall(world: &[[i32; 4]], height: i32, entities: &[String]) -> (Scene, tempfile::TempDir) {
    let sides = brush([-16, -64, -512], [912, -48, 512], "a")
        + &brush([-16, 48, -512], [912, 64, 512], "a");
    let ends = [[-16, -512, 0, 512], [896, -512, 912, 512]];
    let text = entity("worldspawn", "", &[world, &ends].concat())
        + &format!("{{\n\"classname\" \"func_group\"\n{sides}}}\n")
        + &entity("info_player_start", "origin=32 0 24", &[])
        + &entity("trigger_changelevel", "map=next", &[[864, height, 896, height + 64]])
        + &entities.concat();
    let folder = tempfile::tempdir().unwrap();
    let (path, dials) = (folder.path().join("hall.map"), folder.path().join("bare.toml"));
    std::fs::write(&path, text).unwrap();
    std::fs::write(&dials, BARE.replace("[]", "['swim']")).unwrap();
    let mut scene = Scene::open(path).unwrap();
    scene.apply_tuning_file(dials).unwrap();
    (scene, folder)
}

/// Explores a hall, and replays the proof if there is one.
fn exit(world: &[[i32; 4]], height: i32, entities: &[String]) -> Option<ReachFinding> {
    let (scene, _folder) = hall(world, height, entities);
    let mut options = ReachOptions::default();
    options.stop_at_goal = true;
    let reach = reach(&scene, &options).unwrap();
    let found = reach.report().findings.into_iter().find(|it| it.kind == GoalReached)?;
    let proof = reach.proof_of_goal().unwrap();
    assert!(proof.characters[0].expect.position.unwrap().x > 26.6);
    replay(&proof).unwrap();
    Some(found)
}

const FLOOR: [i32; 4] = [0, -16, 896, 0];
const LINTEL: [i32; 4] = [300, 96, 316, 512];
const DOORWAY: [i32; 4] = [300, 0, 316, 96];

#[test]
fn doors_open_and_say_what_they_need() {
    let door = |keys| entity("func_door", keys, &[DOORWAY]);
    let button = entity("func_button", "target=relay", &[[0, 96, 4, 104]]);
    let relay = entity("trigger_relay", "targetname=relay;target=gate", &[]);
    let halves = [
        entity("func_door", "angle=-2", &[[300, 0, 316, 48]]),
        entity("func_door", "angle=-1;spawnflags=16", &[[300, 48, 316, 96]]),
        entity("item_key1", "origin=64 0 24", &[]),
    ];
    let cases: [(Vec<String>, Option<&[&str]>); 11] = [
        (vec![door("angle=-1")], Some(&[])),
        (vec![entity("func_door", "angle=-1;speed=40", &[[260, 0, 356, 96]])], Some(&[])),
        (
            vec![door("angle=90;spawnflags=2056"), entity("item_key2", "", &[])],
            Some(&["the gold key"]),
        ),
        (halves.into(), Some(&["the silver key"])),
        (vec![door("angle=-2;targetname=gate"), button, relay], Some(&["the button at 2 0 100"])),
        (vec![door("angle=-2;targetname=gate")], None),
        (vec![door("angle=-1;spawnflags=1;targetname=gate")], Some(&[])),
        (vec![door("angle=-1;lip=80")], None),
        (
            vec![entity("func_door_secret", "angle=90", &[DOORWAY])],
            Some(&["a shot at the func_door_secret at 308 0 48"]),
        ),
        (vec![entity("func_wall", "spawnflags=1792", &[DOORWAY])], Some(&[])),
        (vec![entity("func_wall", "spawnflags=2048", &[DOORWAY])], None),
    ];
    for (entities, needs) in cases {
        let found = exit(&[FLOOR, LINTEL], 0, &entities).map(|it| it.relies_on);
        assert_eq!(found, needs.map(|it| it.iter().map(|&it| it.into()).collect()), "{entities:?}");
    }
}

#[test]
fn lifts_and_pushes_take_a_player_up() {
    let world = [FLOOR, [400, 0, 896, 256]];
    assert_eq!(exit(&world, 256, &[]), None);
    for way_up in [
        entity("func_plat", "", &[[304, 0, 400, 256]]),
        entity("func_plat", "targetname=lift", &[[304, 0, 400, 256]])
            + &entity("trigger_once", "target=lift", &[[0, 0, 8, 8]]),
        entity("func_plat", "height=248;speed=30", &[[336, 248, 400, 256]]),
        entity("func_door", "angle=-1;lip=-240;wait=-1", &[[304, -8, 400, 8]]),
        entity("trigger_push", "angle=-1;speed=70", &[[336, 0, 400, 16]]),
        entity("trigger_push", "target=top", &[[150, 0, 200, 8]])
            + &entity("target_position", "targetname=top;origin=420 0 330", &[]),
    ] {
        assert!(exit(&world, 256, std::slice::from_ref(&way_up)).is_some(), "{way_up}");
    }
}

#[test]
fn trains_and_teleporters_cross_lava_and_nothing_else_does() {
    let world = [[0, -128, 128, 0], [128, -128, 768, -24], [768, -128, 896, 0]];
    let pool = |texture| {
        format!("{{\n\"classname\" \"func_group\"\n{}}}\n", slab([128, -24, 768, -20], texture))
    };
    let hurt = |keys| entity("trigger_hurt", keys, &[[128, -24, 768, -20]]);
    for (floor, is_crossed) in [
        (pool("*water"), true),
        (pool("*LAVA1"), false),
        (hurt(""), true),
        (hurt("dmg=500"), false),
    ] {
        assert_eq!(exit(&world, 0, std::slice::from_ref(&floor)).is_some(), is_crossed, "{floor}");
    }
    let train = |keys: &str, from, wait| {
        entity("func_train", "target=b;speed=90", &[[400, 300, 464, 316]])
            + &entity(
                "path_corner",
                &format!("targetname=a;origin={from} -48 -16;wait={wait};{keys}"),
                &[],
            )
            + &entity("path_corner", "targetname=b;target=a;origin=700 -48 -16", &[])
    };
    let teleporter = entity("trigger_teleport", "target=far", &[[100, 0, 108, 96]])
        + &entity("info_teleport_destination", "targetname=far;origin=790 0 8", &[]);
    for way in [train("target=b", 130, 2), train("target=b", 200, 0), teleporter] {
        assert!(exit(&world, 0, &[pool("*lava1"), way.clone()]).is_some(), "{way}");
    }
    // This one comes from the far bank, and stops for good.
    assert_eq!(exit(&world, 0, &[pool("*lava1"), train("", 130, 0)]), None);
}

#[test]
fn a_long_way_under_water_is_swum() {
    let world =
        [[0, -400, 128, 0], [128, -400, 768, -320], [768, -400, 896, 0], [256, -240, 640, 512]];
    let water =
        format!("{{\n\"classname\" \"func_group\"\n{}}}\n", slab([128, -320, 768, -4], "*water"));
    assert!(exit(&world, 0, &[water]).is_some());
}

#[test]
fn a_deadly_sensor_puts_a_character_back_at_its_start() {
    let text = "
        solid = [
            { shape = 'box', center = [0, -0.5, 0], size = [20, 1, 4] },
            { shape = 'box', center = [3, 0.5, 0], size = [1, 1, 4], sensor = true, deadly = true },
        ]
        [[character]]
        position = [0, 0, 0]
        script = [{ seconds = 0.8, move = [1, 0, 0] }, { seconds = 1 }]
        expect = { position = [0, 0, 0], within = 1, events = [{ kind = 'teleported', count = 1 }] }";
    replay(&Scene::from_toml(text, ".").unwrap()).unwrap();
}

#[test]
fn the_range_grows_when_the_way_to_a_goal_leads_far_round() {
    let out_and_back = [[-1.0, -1.0, -0.3, 110.0, 0.0, 0.3], [-1.0, -1.0, 12.7, 110.0, 0.0, 13.3]];
    let scene = level(BARE, &[&out_and_back[..], &[[109.4, -1.0, 0.0, 110.0, 0.0, 13.0]]].concat());
    let mut options = ReachOptions::default().with_to([0.0, 0.0, 13.0]);
    options.stop_at_goal = true;
    assert!(reach(&scene, &options).unwrap().report().passed);
    options.within = Some(100.0);
    assert!(!reach(&scene, &options).unwrap().report().passed);
}

#[test]
fn what_can_never_fire_stays_shut_and_is_named() {
    let door = |keys: &str| entity("func_door", &format!("angle=-1;{keys}"), &[DOORWAY]);
    let point = |class, keys| entity(class, keys, &[]);
    let button = |keys| entity("func_button", keys, &[[0, 96, 4, 104]]);
    let teleporter = |keys| entity("trigger_teleport", keys, &[[100, 0, 108, 96]]);
    let (gate, once) = (door("targetname=gate"), button("target=a;wait=-1"));
    let relay = point("trigger_relay", "targetname=a;target=gate");
    let counter = point("trigger_counter", "targetname=a;target=gate;count=3");
    let far = point("info_teleport_destination", "targetname=far;origin=790 0 8");
    let high = |keys| entity("func_door", keys, &[[600, 200, 616, 296]]);
    let later = format!("{{\n\"classname\" \"func_group\"\n{}}}\n", slab(FLOOR, "e1u1/floor"));
    let unfired = Some("never moves: nothing fires `gate`");
    for (entities, fault) in [
        (format!("{gate}{relay}"), unfired),
        (format!("{gate}{relay}{once}"), None),
        (format!("{gate}{relay}{}", point("trigger_relay", "targetname=gate;target=a")), unfired),
        (door("targetname=gate;target=gate"), unfired),
        (format!("{gate}{counter}{once}{once}"), unfired),
        (format!("{gate}{counter}{once}{once}{once}"), None),
        (format!("{gate}{counter}{}", button("target=a")), None),
        (format!("{gate}{}{}{once}", high("target=gate"), high("targetname=a")), None),
        (format!("{gate}{}", point("trigger_relay", "targetname=a;killtarget=gate")), unfired),
        (door("spawnflags=8") + &point("item_key1", ""), Some("the map has no gold key")),
        (door("spawnflags=8;targetname=a") + &once, None),
        (door("spawnflags=8") + &later, None),
        (
            teleporter("targetname=gate;target=far") + &relay + &far,
            Some("does nothing: nothing fires"),
        ),
        (teleporter("target=afar") + &far, Some("no destination is named `afar`")),
        (point("trigger_changelevel", ""), Some("it has no brush")),
        (entity("trigger_changelevel", "spawnflags=1792", &[DOORWAY]), Some("an exit is left out")),
    ] {
        let entities = [entities];
        let summary = hall(&[FLOOR, LINTEL], 0, &entities).0.summary();
        let faults = Vec::from_iter(summary.faults());
        assert_eq!(faults.len(), usize::from(fault.is_some()), "{faults:?} in {entities:?}");
        assert!(fault.is_none_or(|it| faults[0].contains(it)), "{faults:?}");
    }
    for shut in [gate + &relay, door("spawnflags=8")] {
        assert_eq!(exit(&[FLOOR, LINTEL], 0, &[shut]), None);
    }
}

#[test]
fn a_door_that_moves_once_is_a_bridge_a_sunken_block_or_a_lift() {
    let button = |x| entity("func_button", "target=a", &[[x, 60, x + 4, 68]]);
    let door = |keys: &str, at| entity("func_door", &format!("targetname=a;wait=-1;{keys}"), &[at]);
    let pit = [[0, -128, 96, 0], [96, -400, 832, -384], [832, -128, 896, 0]];
    let tunnel = [FLOOR, [96, 96, 832, 512]];
    for (world, door) in [
        (&pit[..], door("angle=-1;lip=-112", [96, -144, 832, -128])),
        (&tunnel[..], door("angle=-2;lip=-1", [96, 0, 832, 96])),
    ] {
        let entities = [door, button(0)];
        assert!(hall(world, 0, &entities).0.solids.iter().all(|it| it.path.is_none()));
        assert_eq!(exit(world, 0, &entities).unwrap().relies_on, ["the button at 2 0 64"]);
    }
    let lift = door("angle=-1;lip=-232", [304, -8, 400, 16]);
    assert!(exit(&[FLOOR, [400, 0, 896, 256]], 256, &[lift, button(396)]).is_some());
}

#[test]
fn a_deadly_trigger_that_is_removed_is_crossed() {
    let hurt = entity("trigger_hurt", "dmg=1000;targetname=a", &[[300, 0, 316, 512]]);
    let switch = entity("func_button", "killtarget=a", &[[0, 96, 4, 104]]);
    assert_eq!(exit(&[FLOOR], 0, std::slice::from_ref(&hurt)), None);
    assert_eq!(exit(&[FLOOR], 0, &[hurt, switch]).unwrap().relies_on, ["the button at 2 0 100"]);
}

#[test]
fn what_moves_once_is_not_ridden_back() {
    let (high, button) = ([FLOOR, [400, 0, 896, 256]], [396, 40, 400, 56]);
    let lift = |wait| {
        entity(
            "func_door",
            &format!("angle=-2;lip=-232;targetname=a;wait={wait}"),
            &[[304, 240, 400, 256]],
        ) + &entity("func_button", "target=a", &[button])
    };
    let train = |keys: &str, [from, to]: [i32; 2]| {
        entity("func_train", &format!("target=a;{keys}"), &[[304, 0, 400, 16]])
            + &entity("path_corner", &format!("targetname=a;target=b;origin=304 -48 {from}"), &[])
            + &entity("path_corner", &format!("targetname=b;origin=304 -48 {to}"), &[])
    };
    let pulled = lift(-1) + &entity("trigger_once", "target=a", &[[304, 256, 400, 264]]);
    let called = |ends| train("targetname=t", ends) + &entity("func_button", "target=t", &[button]);
    // With no name it has left before the player gets there.
    let gone = train("", [-8, 240]);
    for (way, leads_up) in [
        (lift(3), true),
        (pulled, false),
        (called([-8, 240]), true),
        (called([240, -8]), false),
        (gone, false),
    ] {
        assert_eq!(exit(&high, 256, std::slice::from_ref(&way)).is_some(), leads_up, "{way}");
    }
}

#[test]
fn what_is_removed_opens_a_way_and_can_be_crossed_first() {
    let switch = entity("func_button", "killtarget=a", &[[0, 40, 4, 56]]);
    let holed = [[0, -16, 200, 0], [296, -16, 896, 0], [0, -272, 896, -256]];
    let (hatch, tunnel) = ([200, -16, 296, 0], [FLOOR, [200, 96, 500, 512]]);
    let pit = [[0, -16, 128, 0], [768, -16, 896, 0]];
    let (wall, pressed) = (|at| entity("func_wall", "targetname=a", &[at]), "the button at 2 0 48");
    let push = entity("trigger_push", "angle=180;speed=50;targetname=a", &[[300, 0, 332, 96]]);
    for (world, height, part, need) in [
        (&holed[..], -256, wall(hatch), pressed),
        (&holed[..], -256, entity("func_bossgate", "", &[hatch]), "all four runes"),
        (&tunnel[..], 0, wall([300, 0, 364, 96]), pressed),
        (&tunnel[..], 0, push, pressed),
        (&pit[..], 0, wall([128, -16, 768, 0]), pressed),
    ] {
        let found = exit(world, height, &[part.clone(), switch.clone()]);
        assert_eq!(found.map(|it| it.relies_on), Some(vec![need.into()]), "{part}");
    }
}

#[test]
fn traps_and_bars_that_shut_behind_a_player_are_passed() {
    let (tunnel, plate) = ([FLOOR, [200, 96, 500, 512]], [400, 0, 408, 96]);
    let door = |keys: &str, at| entity("func_door", &format!("targetname=a;lip=1;{keys}"), &[at]);
    for door in [
        door("angle=-1;wait=-1", [300, -96, 316, 0]),
        door("angle=-2;wait=-1", [300, 96, 316, 192]),
        door("angle=-2;dmg=100", [300, 96, 340, 192]),
    ] {
        let entities = [door, entity("trigger_once", "target=a", &[plate])];
        assert!(exit(&tunnel, 0, &entities).is_some(), "{entities:?}");
    }
}

#[test]
fn stairs_that_rise_into_place_are_climbed() {
    let tread = |step| {
        let at = [208 + 32 * step, 0, 240 + 32 * step, 16 * step];
        entity("func_door", "angle=-2;targetname=a;wait=-1;spawnflags=5;lip=1", &[at])
    };
    let (world, mut entities) = ([FLOOR, [400, 0, 896, 96]], Vec::from_iter((1..6).map(tread)));
    assert_eq!(exit(&world, 96, &entities), None);
    entities.push(entity("func_button", "target=a", &[[0, 40, 4, 56]]));
    assert!(exit(&world, 96, &entities).is_some());
}

#[test]
fn a_spot_on_a_lift_is_counted_once() {
    let lift = [entity("func_plat", "", &[[304, 0, 400, 256]])];
    let (scene, _folder) = hall(&[FLOOR, [400, 0, 896, 256]], 256, &lift);
    let report = reach(&scene, &ReachOptions::default()).unwrap().report();
    let on_lift = report.places.iter().filter(|it| (9.8..12.2).contains(&it.position.x));
    let (repeats, counted): (Vec<_>, Vec<_>) = on_lift.partition(|it| it.repeat);
    // That much of its top has 5 by 7 cells.
    assert!((25..=35).contains(&counted.len()) && repeats.len() > 100, "{}", counted.len());
    let total = report.places.iter().filter(|it| !it.repeat).count();
    assert!(report.to_string().starts_with(&format!("{total} places")));
}

#[test]
fn a_door_that_looks_like_lava_is_a_door() {
    let field = |keys: &str| {
        format!("{{\n\"classname\" \"func_door\"\n{keys}{}}}\n", slab(DOORWAY, "*lava1"))
    };
    assert!(exit(&[FLOOR, LINTEL], 0, &[field("\"angle\" \"-1\"\n")]).is_some());
    assert_eq!(exit(&[FLOOR, LINTEL], 0, &[field("\"targetname\" \"a\"\n")]), None);
}

#[test]
fn whoever_drops_back_from_a_lift_that_moves_once_is_trapped() {
    for (wait, traps) in [(3, 0), (-1, 1)] {
        let lift =
            entity("func_door", &format!("angle=-1;lip=-240;wait={wait}"), &[[304, -8, 400, 8]]);
        let (scene, _folder) = hall(&[FLOOR, [400, 0, 896, 256]], 256, &[lift]);
        let report = reach(&scene, &ReachOptions::default()).unwrap().report();
        assert!(report.passed && count(&report, Trap) == traps, "{report}");
        assert_eq!(report.to_string().matches("has made its one trip").count(), traps);
        assert_eq!(report.places[0].trapped, traps > 0);
        assert!(report.places.iter().all(|it| it.position.x < 13.0 || !it.trapped), "{report}");
    }
}

#[test]
fn a_floor_that_sinks_for_good_strands_a_player_unless_its_hole_can_be_jumped() {
    for (far, is_trap) in [(288, false), (576, true)] {
        let world = [[0, -272, 192, 0], [far, -272, 896, 0], [0, -288, 896, -272]];
        let entities = [
            entity(
                "func_door",
                "angle=-2;lip=-240;wait=-1;targetname=floor",
                &[[192, -16, far, 0]],
            ),
            entity("trigger_once", "target=floor", &[[224, 0, 256, 32]]),
            entity("trigger_teleport", "target=back", &[[192, -256, 208, -192]]),
            entity("info_teleport_destination", "targetname=back;origin=32 0 0", &[]),
        ];
        let (scene, _folder) = hall(&world, 0, &entities);
        let report = reach(&scene, &ReachOptions::default()).unwrap().report();
        assert!(report.passed && (count(&report, Trap) > 0) == is_trap, "{report}");
    }
}

#[test]
fn a_long_walk_to_a_goal_is_found_before_a_hard_jump() {
    let out_and_back = [[-1.0, -1.0, -0.3, 110.0, 0.0, 0.3], [-1.0, -1.0, 9.7, 110.0, 0.0, 10.3]];
    let turn = [109.4, -1.0, 0.0, 110.0, 0.0, 10.0];
    let scene = level("moves = []", &[out_and_back[0], out_and_back[1], turn]);
    let mut options = ReachOptions::default().with_to([0.0, 0.0, 10.0]);
    options.stop_at_goal = true;
    assert_eq!(reach(&scene, &options).unwrap().report().findings[0].means, Some(Means::Walk));
}

#[test]
fn a_proof_replays_though_its_waits_for_a_slow_train_were_only_counted() {
    let banks = [[-2.0, -1.0, -1.0, 1.0, 0.0, 1.0], [16.0, -1.0, -1.0, 19.0, 0.0, 1.0]];
    let mut scene = level(BARE, &[banks[0], banks[1], [13.0, -0.3, -1.0, 15.9, 0.0, 1.0]]);
    let stops = [Stop::new([0.0; 3], 20.0), Stop::new([-11.9, 0.0, 0.0], 0.0)];
    scene.solids[2].path = Some(Circuit::new(stops, 0.1));
    let mut options = ReachOptions::default().with_to([18.0, 0.0, 0.0]);
    options.stop_at_goal = true;
    replay(&reach(&scene, &options).unwrap().proof_of_goal().unwrap()).unwrap();
}

/// A roof over the whole hall, and a floor with a pit in its middle.
const ROOF: [i32; 4] = [0, 96, 896, 512];
const BANKS: [[i32; 4]; 3] = [[0, -128, 128, 0], [128, -128, 768, -96], [768, -128, 896, 0]];

fn liquid(texture: &str, at: [i32; 4]) -> String {
    format!("{{\n\"classname\" \"func_group\"\n{}}}\n", slab(at, texture))
}

fn switch(keys: &str) -> String {
    entity("func_button", keys, &[[0, 40, 4, 56]])
}

/// A train and its corners, each an X, a height and a wait. The last leads to the first.
fn train(name: &str, keys: &str, brushes: &[[i32; 4]], corners: &[[i32; 3]]) -> String {
    let corner = |(index, [x, z, wait]): (usize, &[i32; 3])| {
        let next = (index + 1) % corners.len();
        let keys =
            format!("targetname={name}{index};target={name}{next};origin={x} -48 {z};wait={wait}");
        entity("path_corner", &keys, &[])
    };
    entity("func_train", &format!("target={name}0;{keys}"), brushes)
        + &String::from_iter(corners.iter().enumerate().map(corner))
}

#[test]
fn what_is_in_the_way_at_only_one_end_is_passed() {
    let door = |keys: &str, at| entity("func_door", &format!("targetname=a;{keys}"), &[at]);
    let gate = [300, 0, 316, 96];
    for part in [
        door("angle=-2;wait=-1;lip=1", [300, 96, 364, 192]),
        door("angle=90;wait=-1;spawnflags=1", [300, 32, 316, 64]),
        door("angle=0;wait=-1;lip=-64", gate),
        door("angle=-1;lip=90", gate) + &switch("killtarget=a"),
        entity("func_button", "angle=-2;wait=-1", &[[300, 0, 364, 96]]),
        train("t", "targetname=b", &[gate], &[[300, 0, 0]]) + &switch("killtarget=b"),
        train("t", "targetname=a", &[gate], &[[300, 0, 0], [300, 96, -1]]),
        entity("trigger_push", "angle=180;speed=50;spawnflags=1", &[[300, 0, 364, 96]]),
        entity("trigger_teleport", "targetname=a;target=back", &[[300, 0, 364, 96]])
            + &entity("info_teleport_destination", "targetname=back;origin=64 0 0", &[]),
    ] {
        let entities = [part, switch("target=a")];
        assert!(
            hall(&[FLOOR, ROOF], 0, &entities).0.solids.iter().all(|it| it.path.is_none()),
            "{entities:?}"
        );
        assert!(exit(&[FLOOR, ROOF], 0, &entities).is_some(), "{entities:?}");
    }
}

#[test]
fn a_teleporter_that_is_fired_by_each_touch_is_not_passed() {
    let at = [300, 0, 364, 96];
    let entities = [
        entity("trigger_teleport", "targetname=a;target=back", &[at]),
        entity("trigger_multiple", "target=a", &[at]),
        entity("info_teleport_destination", "targetname=back;origin=64 0 0", &[]),
    ];
    let obstacle = miss(&[FLOOR, ROOF], 0, &entities);
    assert_eq!(
        (obstacle.kind, obstacle.solid.unwrap()),
        (Diversion, "the trigger_teleport at 332 0 48".into())
    );
}

#[test]
fn a_teleporter_that_no_walk_touches_is_jumped_or_swum_into() {
    let far = entity("info_teleport_destination", "targetname=far;origin=790 0 8", &[]);
    let (wall, pool) = ([500, -400, 516, 512], [[0, -400, 128, 0], [128, -400, 500, -320]]);
    let high = |z| brush([250, -8, z], [266, 8, z + 16], "trigger");
    let teleporter = |z| {
        format!("{{\n\"classname\" \"trigger_teleport\"\n\"target\" \"far\"\n{}}}\n{far}", high(z))
    };
    assert!(exit(&[FLOOR, wall], 0, &[teleporter(80)]).is_some());
    let water = liquid("*water", [128, -320, 500, -4]);
    assert!(
        exit(&[pool[0], pool[1], wall, [516, -16, 896, 0]], 0, &[teleporter(-160), water])
            .is_some()
    );
}

#[test]
fn a_long_bridge_stays_until_it_is_crossed() {
    let (deck, lava) = ([128, -16, 768, 0], liquid("*lava1", [128, -96, 768, -32]));
    let beam = brush([128, -12, -40], [768, 12, 0], "stone");
    for bridge in [
        entity("func_door", "targetname=a;angle=-2;spawnflags=1;lip=-64", &[deck]),
        train("t", "targetname=a", &[deck], &[[128, -90, 0], [128, -16, -1]]),
        entity("func_door", "targetname=a;angle=-2;spawnflags=1;wait=-1;lip=-48", &[])
            .replace('}', &(beam + "}")),
        String::from_iter((0..6).map(|step| {
            let at = [176 + 96 * step, -96 - 24 * step, 240 + 96 * step, 0];
            entity("func_door", "targetname=a;angle=-2;spawnflags=1;wait=-1", &[at])
        })),
    ] {
        assert!(
            exit(&BANKS, 0, &[bridge.clone(), lava.clone(), switch("target=a")]).is_some(),
            "{bridge}"
        );
    }
}

#[test]
fn a_lift_with_a_roof_is_ridden() {
    let car = entity(
        "func_door",
        "targetname=a;angle=-1;wait=-1;lip=-128",
        &[[304, -16, 400, 0], [304, 96, 400, 112]],
    );
    let plate = entity("trigger_once", "target=a", &[[340, 0, 364, 16]]);
    assert!(exit(&[FLOOR, [400, 0, 896, 256]], 256, &[car, plate]).is_some());
}

#[test]
fn a_train_stops_for_good_at_a_negative_wait() {
    let (lava, deck) = (liquid("*lava1", [128, -96, 768, -32]), [[0, -16, 64, 0]]);
    for (corners, is_crossed) in [
        (&[[130, -16, 0], [700, -16, -1]][..], true),
        (&[[700, -16, 0], [130, -16, -1]], false),
        (&[[130, -16, 0], [300, -16, -1], [700, -16, 0]], false),
    ] {
        let entities =
            [train("t", "targetname=a", &deck, corners), lava.clone(), switch("target=a")];
        assert_eq!(exit(&BANKS, 0, &entities).is_some(), is_crossed, "{corners:?}");
    }
}

#[test]
fn carriers_that_keep_their_own_times_are_waited_for() {
    let high = [FLOOR, [400, 0, 896, 256]];
    let (first, second) = ([208, 0, 304, 128], [304, 120, 400, 256]);
    let crusher = |step: i32| {
        let (x, keys) = (300 + 96 * step, format!("speed={}", 90 + 7 * step));
        train(&format!("t{step}"), &keys, &[[0, 0, 96, 96]], &[[x, 0, 0], [x, 96, 1]])
    };
    for speed in [60, 75, 110] {
        let lifts = entity("func_plat", "", &[first])
            + &entity("func_plat", &format!("speed={speed}"), &[second]);
        let hatch = entity("func_plat", "", &[[304, 0, 400, 256]])
            + &entity(
                "func_door",
                &format!("angle=90;lip=1;speed={speed}"),
                &[[304, 160, 400, 176]],
            );
        for way in [lifts, hatch] {
            assert!(exit(&high, 256, std::slice::from_ref(&way)).is_some(), "{way}");
        }
    }
    assert!(exit(&[FLOOR, ROOF], 0, &[0, 1, 2].map(crusher)).is_some());
}

#[test]
fn doors_under_water_stand_open_far_enough_for_a_swimmer() {
    let world =
        [[0, -200, 128, 0], [128, -200, 768, -128], [768, -200, 896, 0], [256, -64, 640, 512]];
    let door = entity("func_door", "angle=-1", &[[400, -128, 464, -64]]);
    let hatch = entity("func_door", "angle=90", &[[640, -72, 768, -64]]);
    let entities = [liquid("*water", [128, -128, 768, -4]), door, hatch];
    assert!(hall(&world, 0, &entities).0.solids.iter().all(|it| it.path.is_none()));
    assert!(exit(&world, 0, &entities).is_some());
}

/// What keeps a player from a hall's exit.
fn miss(world: &[[i32; 4]], height: i32, entities: &[String]) -> ReachObstacle {
    let report =
        reach(&hall(world, height, entities).0, &ReachOptions::default()).unwrap().report();
    let missed = report.findings.iter().find(|it| it.kind == GoalMissed);
    let obstacle = missed.and_then(|it| it.obstacle.clone()).unwrap_or_else(|| panic!("{report}"));
    assert!(obstacle.solid.iter().all(|name| report.to_string().contains(name)), "{report}");
    obstacle
}

#[test]
fn a_miss_names_the_trigger_or_the_lift_that_is_its_cause() {
    let hurt = miss(&[FLOOR], 0, &[entity("trigger_hurt", "dmg=1000", &[[300, 0, 364, 512]])]);
    assert_eq!((hurt.kind, hurt.solid.unwrap()), (Deadly, "the trigger_hurt at 332 0 256".into()));
    assert!((hurt.size.unwrap() - 66.0 / 32.0).abs() < 0.05, "{:?}", hurt.size);

    let high = [FLOOR, [700, 0, 896, 256]];
    let lift = entity("func_door", "targetname=a;angle=-1;wait=-1;lip=-240", &[[604, -8, 700, 8]]);
    let far = miss(&high, 256, &[lift, switch("target=a")]);
    assert_eq!(far.solid.unwrap(), "the func_door at 652 0 0, after its one move");

    let slow =
        miss(&high, 256, &[train("t", "", &[[0, 0, 96, 16]], &[[604, 240, 400], [604, -8, 2]])]);
    assert_eq!((slow.kind, slow.size, slow.limit), (LongWait, Some(406.96), Some(300.0)));

    let gate = train("t", "speed=400", &[[0, 0, 32, 500]], &[[700, 200, 0], [700, 0, -1]]);
    let shut = miss(&[FLOOR], 0, &[gate]);
    assert_eq!((shut.kind, shut.size), (Mover, None));
    assert!(shut.solid.unwrap().starts_with("the func_train"));
}

#[test]
fn two_lifts_that_each_move_once_strand_whoever_has_spent_both() {
    let lift = |x, wait| {
        entity("func_door", &format!("angle=-1;lip=-240;wait={wait}"), &[[x, -8, x + 96, 8]])
    };
    // One tower between two lifts, with a way under it and a bridge on to the exit.
    let world = [FLOOR, [296, 240, 400, 256], [496, 0, 896, 256]];
    for (wait, is_trap) in [(3, false), (-1, true)] {
        let (scene, _folder) = hall(&world, 256, &[lift(200, -1), lift(400, wait)]);
        let report = reach(&scene, &ReachOptions::default()).unwrap().report();
        assert!(report.passed && report.places[0].trapped == is_trap, "{report}");
    }
}

#[test]
fn a_sunken_floor_is_no_trap_only_if_a_jump_over_its_hole_was_played() {
    let world = [[0, -272, 192, 0], [352, -272, 896, 0], [0, -288, 896, -272]];
    let entities = [
        entity("func_door", "angle=-2;lip=-240;wait=-1;targetname=floor", &[[192, -16, 352, 0]]),
        entity("trigger_once", "target=floor", &[[224, 0, 256, 32]]),
        entity("trigger_teleport", "target=back", &[[192, -256, 208, -192]]),
        entity("info_teleport_destination", "targetname=back;origin=32 0 0", &[]),
    ];
    for (roof, is_trap) in [(200, false), (60, true)] {
        let (scene, _folder) = hall(&[&world[..], &[[0, roof, 896, 512]]].concat(), 0, &entities);
        let report = reach(&scene, &ReachOptions::default()).unwrap().report();
        assert!(report.passed && (count(&report, Trap) > 0) == is_trap, "{report}");
    }
}

#[test]
fn a_small_hole_is_dropped_through_though_its_rim_could_be_caught() {
    let floor = [
        [-2.0, -3.0, -0.7, 2.0, 0.0, 0.7],
        [3.1, -3.0, -0.7, 5.0, 0.0, 0.7],
        [-2.0, -7.0, -0.7, 5.0, -6.0, 0.7],
    ];
    let walls = [[-2.0, -6.0, 0.7, 5.0, 3.0, 1.0], [-2.0, -6.0, -1.0, 5.0, 3.0, -0.7]];
    let mut options = ReachOptions::default().with_to([0.0, -6.0, 0.0]);
    options.stop_at_goal = true;
    let scene = level("moves = ['mantle', 'hang']", &[&floor[..], &walls].concat());
    let report = reach(&scene, &options).unwrap().report();
    assert_eq!(report.findings[0].means, Some(Means::Drop), "{report}");
}

#[test]
fn a_wind_tunnel_is_followed_to_its_end() {
    let text = "
        start = [0, 0, 0]
        tuning = { moves = [], jump.air_jumps = 0 }
        solid = [
            { shape = 'box', center = [0, -0.5, 0], size = [2, 1, 1] },
            { shape = 'box', center = [42, 0, 0], size = [82, 4, 1], sensor = true, launch = [5, 0.1, 0] },
            { shape = 'box', center = [86, -3, 0], size = [8, 1, 1] },
        ]";
    let mut options = ReachOptions::default().with_to([86.0, -2.5, 0.0]);
    options.stop_at_goal = true;
    replay(
        &reach(&Scene::from_toml(text, ".").unwrap(), &options).unwrap().proof_of_goal().unwrap(),
    )
    .unwrap();
}

#[test]
fn whoever_is_crushed_on_a_lifts_roof_is_not_trapped() {
    let car = [[304, -16, 400, 0], [304, 96, 400, 112]];
    let world = [FLOOR, [400, 0, 896, 128], [200, 240, 896, 512]];
    let lift = entity("func_door", "angle=-1;lip=0.01", &car);
    let report = reach(&hall(&world, 128, &[lift]).0, &ReachOptions::default()).unwrap().report();
    assert!(report.places.iter().any(|it| it.position.x < 12.2 && it.position.y > 5.9), "{report}");
    assert!(report.passed && count(&report, Trap) == 0, "{report}");
}
