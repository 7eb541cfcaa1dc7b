use serde_json::Value;
use traceur::glam::{DVec3, dvec3};
use traceur_lab::{Error, Fault, Recorders, RunReport, run};
use traceur_level::Scene;

use crate::{FLOOR, on_floor, scene};

fn play(scene: &Scene) -> RunReport {
    run(scene, Recorders::default()).unwrap()
}

/// Where each character ends a run that passes.
fn ends(scene: &Scene) -> Vec<DVec3> {
    let report = play(scene);
    assert!(report.passed, "{report}");
    report.characters.iter().map(|character| character.last.position).collect()
}

fn assert_near(position: DVec3, expected: DVec3, within: f64) {
    assert!(position.distance(expected) <= within, "{position} is not near {expected}");
}

#[test]
fn the_trace_has_a_line_per_character_per_tick_until_the_longest_script_ends() {
    let scene = on_floor(
        "[[character]]\nposition = [0, 0, 0]\nscript = [{ ticks = 3, move = [1, 0, 0] }]
         [[character]]\nposition = [0, 0, 5]\nscript = [{ ticks = 5 }, { ticks = 25, hold = ['jump'] }]",
    );
    let mut trace = Vec::new();
    let mut recorders = Recorders::default();
    recorders.trace = Some(&mut trace);
    let report = run(&scene, recorders).unwrap();
    let lines: Vec<Value> = String::from_utf8(trace)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines.len(), 60);
    for (index, line) in lines.iter().enumerate() {
        assert_eq!(
            (&line["tick"], &line["character"]),
            (&(index / 2 + 1).into(), &(index % 2).into())
        );
        let jumped =
            line["events"].as_array().unwrap().iter().any(|event| event["kind"] == "jumped");
        assert_eq!(jumped, index == 11, "{line}");
    }
    assert_eq!((&lines[0]["mode"], &lines[59]["mode"]), (&"ground".into(), &"air".into()));
    assert_eq!(report.characters[0].last.velocity, DVec3::ZERO);
    assert_eq!(serde_json::to_value(&report.characters[1].last).unwrap(), lines[59]);
}

#[test]
fn each_expectation_can_hold_and_can_fail() {
    let holds = |expectation: &str| {
        let script = "[{ seconds = 0.2 }, { seconds = 2, hold = ['jump'] }]";
        let text =
            format!("[[character]]\nposition = [0, 0, 0]\nscript = {script}\nexpect.{expectation}");
        play(&on_floor(&text)).passed
    };
    for (right, wrong) in [
        ("position = [0, 0, 0.09]", "position = [0, 0, 0.11]"),
        ("mode = 'ground'", "mode = 'air'"),
        ("events = ['jumped', 'landed']", "events = ['jumped', 'stepped']"),
        ("events = [{ kind = 'jumped', count = 1 }]", "events = [{ kind = 'jumped', count = 2 }]"),
        ("never = ['stepped']", "never = ['jumped']"),
    ] {
        assert!(holds(right) && !holds(wrong), "{right}");
    }
}

#[test]
fn expectations_tell_one_move_from_another() {
    let holds = |name: &str| {
        let text = format!(
            "[[solid]]\nshape = 'box'\ncenter = [1.6, 0.6, 0]\nsize = [2, 1.2, 2]
             [[character]]\nposition = [0, 0, 0]
             script = [{{ seconds = 0.2, move = [1, 0, 0] }}, {{ seconds = 1, move = [1, 0, 0], hold = ['jump'] }}]
             expect.events = [{{ kind = 'traversed', move = '{name}' }}]"
        );
        play(&on_floor(&text)).passed
    };
    assert!(holds("climb_1m") && !holds("climb_2m"));
}

#[test]
fn game_actions_act_on_the_first_tick_of_their_step() {
    let end = |script: &str| {
        ends(&on_floor(&format!("[[character]]\nposition = [0, 0, 0]\nscript = [{script}]")))[0]
    };
    assert_near(end("{ seconds = 1, teleport = [5, 1, 5] }"), dvec3(5.0, 0.0, 5.0), 0.02);
    assert_near(end("{ seconds = 1, root_motion = [0, 0, 2] }"), dvec3(0.0, 0.0, 2.0), 0.05);
    for action in ["launch", "knockback"] {
        let apex = end(&format!("{{ seconds = 1, {action} = [0, 9.81, 0] }}"));
        assert_near(apex, dvec3(0.0, 4.905, 0.0), 0.1);
    }
}

#[test]
fn a_lift_carries_its_rider_and_gravity_can_change() {
    let rider = "[[character]]\nposition = [0, 0, 0]\nscript = [{ seconds = 3 }]";
    let lift =
        on_floor(&format!("motion = {{ velocity = [0, 3, 0], reverse_every = 2 }}\n{rider}"));
    assert_near(ends(&lift)[0], dvec3(0.0, 3.0, 0.0), 0.02);
    let lifted =
        ends(&on_floor(&format!("[[gravity_change]]\nat = 2\ngravity = [0, 9.81, 0]\n{rider}")))[0];
    assert!(lifted.y > 4.0, "{lifted}");
}

#[test]
fn a_character_that_falls_out_is_put_back_at_its_start() {
    let text = "[[character]]\nposition = [19, 0, 0]\nscript = [{ seconds = 0.6, move = [1, 0, 0] }, { seconds = 3 }]
                expect.events = [{ kind = 'teleported', count = 1 }]";
    assert_near(
        ends(&scene(&format!("respawn_below = -3\n{FLOOR}{text}")))[0],
        dvec3(19.0, 0.0, 0.0),
        0.02,
    );
}

#[test]
fn characters_block_or_ignore_each_other() {
    let gap = |contact: &str| {
        let walker = |x: f64| {
            let script = format!("[{{ seconds = 2, move = [{}, 0, 0] }}]", -x.signum());
            format!(
                "[[character]]\nposition = [{x}, 0, 0]\ncontact = '{contact}'\nscript = {script}\n"
            )
        };
        let ends = ends(&on_floor(&(walker(-2.0) + &walker(2.0))));
        ends[1].x - ends[0].x
    };
    assert!((0.55..0.7).contains(&gap("block")), "{}", gap("block"));
    assert!(gap("ignore") < -4.0);
}

#[test]
fn one_way_platforms_can_be_dropped_through() {
    let text = "[[solid]]\nshape = 'box'\ncenter = [0, 2.9, 0]\nsize = [4, 0.2, 4]\none_way = true
                [[character]]\nposition = [0, 3, 0]
                script = [{ seconds = 0.5 }, { ticks = 1, drop_through = true }, { seconds = 2 }]";
    assert_near(ends(&on_floor(text))[0], DVec3::ZERO, 0.02);
}

#[test]
fn a_body_that_cannot_move_at_all_is_wedged_but_one_in_a_pit_is_not() {
    let shaft = |lid: f64| {
        let solid = |center: [f64; 3], size: [f64; 3]| {
            format!("[[solid]]\nshape = 'box'\ncenter = {center:?}\nsize = {size:?}\n")
        };
        let walls = [[0.82, 0.0], [-0.82, 0.0], [0.0, 0.82], [0.0, -0.82]]
            .map(|[x, z]| solid([x, 5.0, z], [1.0, 10.0, 1.0]));
        let character =
            "[[character]]\nposition = [0, 0, 0]\nscript = [{ seconds = 8, move = [1, 0, 0] }]";
        let report = play(&on_floor(&format!(
            "{}{}{character}\n[tuning]\nbody.crouch_height = 1.8",
            walls.concat(),
            solid([0.0, lid + 0.5, 0.0], [1.0; 3])
        )));
        report.characters[0].findings.iter().map(|finding| finding.fault).collect::<Vec<_>>()
    };
    assert_eq!(shaft(1.83), [Fault::Wedged]);
    assert_eq!(shaft(9.0), []);
}

#[test]
fn a_scene_with_nobody_in_it_is_an_error() {
    assert!(matches!(run(&on_floor(""), Recorders::default()), Err(Error::NoCharacter)));
}

#[test]
fn tick_lengths_are_played_in_turn() {
    let walker = "[[character]]\nposition = [0, 0, 0]\nvelocity = [4, 0, 0]\nscript = [{ ticks = 5, move = [1, 0, 0] }]";
    let uneven = scene(&format!("tick_lengths = [0.1, 0.0001]\n{FLOOR}{walker}"));
    assert_near(ends(&uneven)[0], dvec3(4.0 * 0.3002, 0.0, 0.0), 0.01);
}

#[test]
fn a_loose_box_is_pushed_along_where_a_fixed_one_blocks() {
    let reached = |loose: bool| {
        ends(&on_floor(&format!(
            "[[solid]]\nshape = 'box'\ncenter = [2, 0.5, 0]\nsize = [1, 1, 1]\nmass = 5\nloose = {loose}
             [[character]]\nposition = [0, 0, 0]\nscript = [{{ seconds = 3, move = [1, 0, 0] }}]
             [tuning]\nmoves = []"
        )))[0]
    };
    assert_near(reached(false), dvec3(1.2, 0.0, 0.0), 0.01);
    assert!(reached(true).x > 5.0, "{}", reached(true));
}

#[test]
fn a_tick_of_no_length_and_a_loose_thing_that_is_no_box_with_a_mass_are_refused() {
    for (text, named) in [
        ("tick_lengths = [0.1, 0]", "tick_lengths"),
        ("[[solid]]\nshape = 'box'\nsize = [1, 1, 1]\nloose = true", "`mass`"),
        ("[[solid]]\nshape = 'sphere'\nradius = 1\nmass = 1\nloose = true", "only a box"),
    ] {
        let error = Scene::from_toml(text, ".").unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn a_character_whose_tick_is_turned_down_fails_and_stops_no_other() {
    let walker = |z| {
        format!(
            "[[character]]\nposition = [0, 0, {z}]\nscript = [{{ ticks = 5 }}, {{ ticks = 55, move = [1, 0, 0] }}]\n"
        )
    };
    let mut scene = on_floor(&[0, 2, 4, 6].map(walker).concat());
    let alone = ends(&scene)[3];
    scene.characters[0].script[1].movement.x = f64::NAN;
    scene.characters[1].state = Some(traceur::State::new(DVec3::NAN));
    scene.characters[2].script[1].launch = Some(DVec3::NAN);
    let mut recorders = Recorders::default();
    recorders.pose = true;
    let report = run(&scene, recorders).unwrap();
    assert_eq!((report.passed, report.characters[3].last.position), (false, alone));
    let problems: Vec<_> = report.problems().collect();
    let causes: Vec<_> = problems.iter().filter_map(|it| it.split(" is NaN").next()).collect();
    assert_eq!(
        causes,
        [
            "character 0: tick 6: `input.movement`",
            "character 1: tick 1: `state.position`",
            "character 2: tick 6: `velocity`"
        ]
    );
}

#[test]
fn the_manuals_scene_of_shapes_passes() {
    let scene = crate::scene(include_str!("../../../../docs/scenes/shapes.toml"));
    let report = traceur_lab::run(&scene, traceur_lab::Recorders::default()).unwrap();
    assert!(report.passed, "{report}");
}
