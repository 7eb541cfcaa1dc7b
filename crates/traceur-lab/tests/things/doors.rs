use traceur::Block;
use traceur::math::degrees_between;

use super::*;

const LEAF: [f64; 3] = [1.0, 2.1, 0.05];

/// A door across +X at x = 3, which is hinged at z = 0.5, in a wall this thick.
fn doorway(thickness: f64, more: &str) -> String {
    let [near, far] = [3.0 - 0.5 * thickness, 3.0 + 0.5 * thickness];
    solid([3.0, 1.05, 0.0], LEAF, &format!("role = 'door'\nrotation = [0, 90, 0]\n{more}"))
        + &block([near, 0.0, 0.5], [far, 3.0, 9.0], "")
        + &block([near, 0.0, -9.0], [far, 3.0, -0.5], "")
        + &block([near, 2.1, -0.5], [far, 3.0, 0.5], "")
}

fn opening(pose: Pose) -> f64 {
    degrees_between(pose.rotation * DVec3::X, DVec3::NEG_Z)
}

fn leaf(pose: Pose) -> Block {
    Block { pose, half: DVec3::from(LEAF) * 0.5 }
}

#[test]
fn a_door_opens_without_a_stop_at_any_speed_from_either_side() {
    for (rate, speed, thickness) in [
        (20.0, 0.5, 0.1),
        (20.0, 7.0, 0.3),
        (60.0, 1.5, 0.6),
        (60.0, 4.0, 0.2),
        (30.0, 30.0, 0.2),
        (144.0, 12.0, 0.05),
    ] {
        for (from, way) in [(1.5, 1.0), (4.5, -1.0)] {
            let dials = format!(
                "velocity = [{}, 0, 0]\ntuning = {{ walk = {{ speed = {speed} }} }}",
                way * speed
            );
            let script = format!(
                "{{ seconds = {}, move = [{way}, 0, 0] }}, {{ seconds = 0.5 }}",
                3.6 / speed
            );
            let take = play(
                rate,
                &[
                    &doorway(thickness, ""),
                    &actor([from - way * (speed / rate), 0.0, 0.0], &dials, &script),
                ],
            );
            for state in &take.states[..take.tick(3.6 / speed)] {
                assert!(
                    (state.velocity().x * way - speed).abs() < 1e-6,
                    "{rate} Hz, {speed} m/s, at {}",
                    state.position()
                );
            }
            assert!((take.thing().position.x - 3.0) * way > 0.4, "it swings away");
            near(
                take.thing().to_world(DVec3::NEG_X * 0.5).distance(DVec3::new(3.0, 1.05, 0.5)),
                0.0,
                1e-9,
            );
            assert_eq!((take.starts(MoveId::DOOR), take.reasons()), (1, vec![]));
        }
    }
}

#[test]
fn a_door_opens_from_a_standstill_against_it_at_a_slant_and_in_a_frame_that_it_overlaps() {
    for rate in RATES {
        for (from, way) in [
            ([2.67, 0.0, 0.0], "[1, 0, 0]"),
            ([1.0, 0.0, 1.0], "[1, 0, -0.5]"),
            ([1.0, 0.0, -1.1], "[1, 0, 0.5]"),
        ] {
            let tight = block([2.9, 0.0, -0.6], [3.1, 3.0, -0.46], "")
                + &block([2.5, -0.1, -0.5], [3.5, 0.03, 0.5], "");
            let take = play(
                rate,
                &[
                    &doorway(0.2, ""),
                    &tight,
                    &actor(from, "", &format!("{{ seconds = 2.5, move = {way} }}")),
                ],
            );
            assert!(take.end().x > 5.0, "{rate} Hz from {from:?}: {}", take.end());
        }
    }
}

#[test]
fn a_locked_door_says_so_once_and_a_door_that_is_switched_off_is_a_wall() {
    for rate in RATES {
        let walk = hero("{ seconds = 2, move = [1, 0, 0] }");
        let take = play(rate, &[&doorway(0.2, "locked = true"), &walk]);
        assert_eq!((take.reasons(), take.starts(MoveId::DOOR)), (vec![Reason::Locked], 0));
        near(take.end().x, 2.67, 1e-3);
        near(opening(take.thing()), 0.0, 1e-9);
        let take = play(rate, &[&doorway(0.2, ""), &walk, "[tuning]\noff = ['door']"]);
        near(take.end().x, 2.67, 1e-3);
    }
}

#[test]
fn a_door_stops_at_a_post_and_at_a_character_and_moves_neither() {
    for rate in RATES {
        let walk = hero("{ seconds = 3, move = [1, 0, 0] }");
        let take = play(
            rate,
            &[&doorway(0.2, ""), &block([3.25, 0.0, -0.3], [3.27, 1.0, -0.28], ""), &walk],
        );
        near(opening(take.thing()), 15.0, 2.0);
        assert!(
            take.end().x < 3.0 && take.reasons() == [Reason::Blocked],
            "{} {:?}",
            take.end(),
            take.reasons()
        );

        let takes = play_all(&scene(
            rate,
            &[&doorway(0.2, ""), &walk, &actor([3.6, 0.0, 0.0], "", "{ seconds = 3 }")],
        ));
        assert!(takes[0].end().x < 3.1 && takes[1].end().with_y(0.0) == DVec3::new(3.6, 0.0, 0.0));
        let other = traceur::Capsule::standing(takes[1].end(), DVec3::Y, 0.3, 1.8);
        near(leaf(takes[0].thing()).gap_to(&other.into()), 0.015, 0.0101);
    }
}

#[test]
fn use_opens_a_door_and_a_hand_is_on_one_that_is_pushed() {
    for rate in RATES {
        let take = play(rate, &[&doorway(0.2, ""), &actor([2.2, 0.0, 0.0], "", &use_then(1.0))]);
        near(opening(take.thing()), 89.0, 1.01);
        let take = play(rate, &[&doorway(0.2, ""), &hero("{ seconds = 4, move = [0.25, 0, 0] }")]);
        let tick = take.things.iter().position(|&pose| opening(pose) > 25.0).unwrap();
        let wrists = take.figures[tick]
            .arms
            .map(|arm| leaf(take.things[tick]).nearest(arm.end).distance(arm.end));
        assert!(wrists[0].min(wrists[1]) < 0.04, "{wrists:?}");
    }
}

#[test]
fn a_pair_of_doors_on_a_moving_deck_opens_and_stays_on_its_hinges() {
    for rate in RATES {
        let sailing = "motion = { velocity = [1, 0.5, -3] }";
        let leaves = [(0.5, 90), (-0.5, -90)].map(|(z, turn)| {
            solid(
                [3.0, 2.06, z],
                LEAF,
                &format!("role = 'door'\nrotation = [0, {turn}, 0]\n{sailing}"),
            )
        });
        let deck = block([-9.0, 0.5, -9.0], [9.0, 1.0, 9.0], sailing);
        let take = play(
            rate,
            &[
                &leaves.concat(),
                &deck,
                &actor([0.0, 1.0, 0.0], "", "{ seconds = 2, move = [1, 0, 0] }"),
            ],
        );
        near(take.end().x, 9.8, 0.1);
        near(
            take.thing().to_world(DVec3::NEG_X * 0.5).distance(DVec3::new(5.0, 3.06, -5.0)),
            0.0,
            1e-9,
        );
        assert!(opening(take.thing()) > 40.0);
    }
}

#[test]
fn a_load_is_carried_through_a_door() {
    for rate in RATES {
        let load = solid([0.7, 0.2, 0.0], [0.4; 3], "role = 'load'\nmass = 5");
        let take = play(
            rate,
            &[
                &load,
                &doorway(0.2, ""),
                &hero(&(use_then(0.7) + "{ seconds = 2, move = [1, 0, 0] }")),
            ],
        );
        assert!(take.end().x > 6.5 && take.last().in_hands() == Some(THING), "{}", take.end());
    }
}

#[test]
fn a_scene_says_what_is_wrong_with_a_thing() {
    for (keys, why) in [
        ("shape = 'sphere'\nradius = 1\nrole = 'door'", "needs a box"),
        ("shape = 'box'\nsize = [1, 1, 1]\nlocked = true", "only a door"),
    ] {
        let error = Scene::from_toml(&format!("[[solid]]\n{keys}"), ".").unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_door_that_is_streamed_in_after_a_load_keeps_its_swing() {
    use traceur::{Body, Character, Controller, Host, Input, Role, Shape, World, key};
    let (floor, door) = (key("floor"), key("door"));
    let mut leaf = Body::at([0.0, 1.05, -2.0]);
    leaf.role = Role::Door { locked: false };
    let add_door = |host: &mut Host| {
        host.world.insert(door, Shape::cuboid([1.0, 2.0, 0.05]).unwrap(), leaf).unwrap()
    };
    let [mut played, mut loaded] = [(); 2].map(|()| {
        let mut host = Host::new();
        host.world
            .insert(floor, Shape::cuboid([20.0, 1.0, 20.0]).unwrap(), Body::at([0.0, -0.5, 0.0]))
            .unwrap();
        host.characters
            .insert(key("hero"), Character::new(&Controller::default(), [0.0; 3]))
            .unwrap();
        host
    });
    add_door(&mut played);
    played.characters[key("hero")].input = Input::toward([0.0, 0.0, -1.0]);
    (0..90).for_each(|_| played.step(1.0 / 60.0).unwrap());
    loaded.load(&played.save()).unwrap();
    loaded.step(1.0 / 60.0).unwrap();
    add_door(&mut loaded);
    assert_ne!(played.swing_of(door), traceur::Pose::IDENTITY);
    assert_eq!(
        (loaded.swing_of(door), loaded.world.body(door)),
        (played.swing_of(door), played.world.body(door))
    );
}

#[test]
fn a_long_body_gets_through_a_door_or_a_frame_that_it_meets_askew() {
    let bodies = [
        ("shape = 'box', height = 0.6, length = 1.8", 0.9),
        ("shape = 'box', height = 0.6, length = 1.8", 1.2),
        ("radius = 0.4, height = 1.7, length = 2.4", 1.2),
    ];
    let ways = [[0.76604, 0.64279], [0.76604, -0.64279], [0.5, 0.86603]];
    for ((body, width), [x, z]) in bodies.into_iter().flat_map(|body| ways.map(|way| (body, way))) {
        for leaf in ["role = 'door'", "layers = 0"].into_iter().filter(|_| width > 1.0 || x > 0.5) {
            let door = solid(
                [3.0, 1.05, 0.0],
                [width, 2.1, 0.05],
                &format!("rotation = [0, 90, 0]\n{leaf}"),
            );
            let walls = [-1.0, 1.0]
                .map(|side| solid([3.0, 1.5, side * (5.0 + 0.5 * width)], [0.2, 3.0, 10.0], ""));
            let more = format!("tuning.body = {{ {body} }}");
            let hero = actor(
                [2.8 - 3.0 * x, 0.0, -3.0 * z],
                &more,
                &format!("{{ seconds = 3, move = [{x}, 0, {z}] }}"),
            );
            let hero = hero.replace("facing = [1, 0, 0]", &format!("facing = [{x}, 0, {z}]"));
            let end = play(60.0, &[&door, &walls[0], &walls[1], &hero]).end();
            assert!(end.x > 4.0, "{body}, {width} m, {leaf}, toward {z}: {end}");
        }
    }
}
