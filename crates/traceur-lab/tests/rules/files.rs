use traceur::{Controller, Tuning};
use traceur_level::{Scene, tuning_from_toml, tuning_to_toml};

use crate::data_moves::MOVES;
use crate::{FLOOR, actor, block, near, play_all, scene};

#[test]
fn a_tuning_with_moves_reads_back_from_a_file_and_from_serde() {
    let tuning = scene(60.0, &[MOVES]).tuning;
    let text = tuning_to_toml(&tuning).unwrap();
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert!(tuning_from_toml(&text, &Tuning::default()).unwrap() == tuning, "{text}");
    }
    assert!(
        serde_json::from_str::<Tuning>(&serde_json::to_string(&tuning).unwrap()).unwrap() == tuning
    );
    assert_eq!(
        Controller::new(tuning)
            .unwrap()
            .dials()
            .iter()
            .filter(|it| it.name.starts_with("roll."))
            .count(),
        10
    );
}

#[test]
fn bad_data_is_refused_with_its_line_and_cause() {
    let step = |keys: &str| {
        format!("[[character]]\nposition = [0, 0, 0]\nscript = [\n{{ ticks = 1, {keys} }}, #\n]")
    };
    let dash = |keys: &str| format!("[[tuning.move]]\nname = 'dash'\n{keys} #");
    let whole = |keys: &str| format!("[[tuning.move]] #\nname = 'dash'\n{keys}");
    for (text, cause) in [
        (step("modify = { dial = 'walk.sped', times = 2 }"), "did you mean `walk.speed`"),
        (step("modify = { dial = 'walk.speed', times = -1 }"), "`times` is -1"),
        (step("modify = { dial = 'walk.speed', times = nan }"), "`times` is nan"),
        (step("modify = { dial = 'walk.speed', set = 2000 }"), "between 0 and 1000"),
        (step("modify = { dial = 'walk.speed' }"), "needs one of `times`"),
        (step("modify = { times = 2 }"), "needs `dial`"),
        (step("modify = { dial = 'walk.speed', times = 2, plus = 1 }"), "not both"),
        (step("modify = { dial = 'climb.always', times = 2 }"), "can only be set"),
        (step("modify = { pace = 2, seconds = 0 }"), "`seconds` is 0"),
        (step("modify = { ignore = 'crate' }"), "unknown solid `crate`"),
        (step("modify = { ignore_character = 1 }"), "between 0 and 0"),
        (step(&format!("modify = [{}]", "{ pace = 1 },".repeat(17))), "room for only 16"),
        (step("stun = -1"), "`stun` is -1"),
        (step("layer = { seconds = 1 }"), "needs one of `velocity`"),
        (step("layer = { knock = [1, 0, 0] }"), "needs `seconds`"),
        (step("layer = { velocity = [1, 0, 0], via = [1, 0, 0] }"), "only a layer with `by`"),
        (step("layer = { by = [1, 0, 0], speeds = [0, 0] }"), "above 0"),
        (step("target = true"), "a point, a table"),
        (step("request = 'vault'"), "is built in"),
        (
            "[[character]]\nposition = [0, 0, 0]\ntuning = { walk.sped = 1 } #".into(),
            "`walk.speed`",
        ),
        (
            "[[character]]\nposition = [0, 0, 0]\ntuning = { body.radius = 2 } #".into(),
            "body.height",
        ),
        ("modify = { ignore = 'floor' } #".into(), "unknown key `ignore`"),
        (dash("distanse = 4"), "did you mean `distance`"),
        (dash("duration = -1"), "`duration` is -1"),
        (dash("probe = 'ledg'"), "did you mean `ledge`"),
        (dash("ends_in = 'mantel'"), "did you mean `mantle`"),
        (dash("cost = 5"), "needs a `[[meter]]`"),
        (dash("[[tuning.move]] #\nname = 'dash'").replace("' #", "'"), "already a move"),
        (whole("ends_in = 'dash'"), "ends in itself"),
        (format!("[[tuning.meter]]\nname = 'air'\n{}", dash("cost = 500")), "between 0 and 100"),
        (whole("distance = 4"), "needs a `duration` or a `speed`"),
        (whole("probe = 'body'\nspeed = 1"), "needs a `tag`"),
        (whole("button = 'Dash!'"), "a to z"),
        ("[[tuning.move]] #\nname = 'vault'".into(), "is taken"),
        ("[[tuning.meter]]\nname = 'air'\ndrain = { swimm = 1 } #".into(), "did you mean `swim`"),
    ] {
        let text = format!("{FLOOR}{text}");
        let error = Scene::from_toml(&text, ".").expect_err(&text);
        let line = text.lines().position(|line| line.ends_with('#')).map(|at| at + 1);
        assert!(error.message().contains(cause) && error.line() == line, "{error}\n{text}");
    }
}

#[test]
fn the_manuals_recipes_do_what_they_say() {
    let page = include_str!("../../../../docs/rules.md").replace("\r\n", "\n");
    let recipes =
        String::from_iter(page.split("```toml\n").skip(1).filter_map(|it| it.split("```").next()));
    let level = [
        block([20.0, -0.5, -1.0], [22.0, 0.02, 1.0], "tag = 7"),
        block([41.0, 0.0, 0.16], [42.0, 3.0, 5.0], ""),
        block([41.0, 0.0, -5.0], [42.0, 3.0, -0.16], ""),
        block([62.0, 0.0, -0.5], [63.0, 1.0, 0.5], "tag = 9"),
    ];
    let cast = [
        actor([0.0, 0.0, 0.0], "", "{ seconds = 0.2, hold = ['dash'] }"),
        actor([0.0, 0.0, 9.0], "", "{ seconds = 0.5, hold = ['dodge'] }"),
        actor([21.0, 0.02, 0.0], "", ""),
        actor([40.0, 0.0, 0.0], "", "{ seconds = 3, move = [1, 0, 0] }"),
        actor([60.0, 0.0, 0.0], "", "{ seconds = 3, hold = ['act'] }"),
        actor([1.5, 0.0, 9.0], "", ""),
    ];
    let mut scene = scene(60.0, &[MOVES, &level.concat(), &cast.concat()]);
    scene.tuning = tuning_from_toml(&recipes, &Tuning::default()).unwrap();
    let takes = play_all(&scene);
    near(takes[0].at(0.2).position().x, 4.0, 1e-6);
    near(takes[1].at(0.5).position().x, 3.0, 1e-6);
    near(takes[2].top(), 7.36, 0.01);
    assert!(takes[3].end().x > 42.3 && takes[4].last().facing().z < -0.999);
    assert_eq!((takes[1].at(0.5).meter("stamina"), takes[5].end().x), (Some(80.0), 1.5));
}
