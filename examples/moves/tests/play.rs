use std::collections::BTreeSet;

use moves::controller;
use moves::glider::{FOLDED, GLIDE, GLIDE_BUTTON};
use moves::ground_pound::{IMPACT, POUND, POUND_BUTTON};
use moves::zip_line::ZIP;
use traceur::{Button, Character, Event, Input, Mode, MoveId, State};
use traceur_lab::{Means, ReachOptions, Recorders, SoakOptions, reach, run, soak};
use traceur_level::Scene;
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::{Level, SceneLevel};

const PARK: &str = include_str!("../park.toml");

/// The controller is made first, since that is what lets a file use its names.
fn scene(text: &str) -> Scene {
    let moves = controller().unwrap();
    let mut scene = Scene::from_toml(text, ".").unwrap();
    scene.moves = moves;
    scene
}

fn assert_passes(scene: &Scene) -> String {
    let mut trace = Vec::new();
    let report = run(scene, Recorders::default().with_trace(&mut trace)).unwrap();
    assert!(report.passed, "{report}");
    String::from_utf8(trace).unwrap()
}

/// Zips to the second tower, glides toward the third, and pounds that.
fn through_the_park(state: &State) -> Input {
    let at = state.position();
    let east = Input::toward([1.0, 0.0, -2.0 * at.z]);
    match at.x {
        ..-2.0 => east,
        ..39.0 if state.traversals() == 0 => east.holding(Button::Grab),
        ..78.0 => east.holding(GLIDE_BUTTON),
        _ if at.y > 4.6 => Input::default().holding(POUND_BUTTON),
        _ => Input::default(),
    }
}

fn assert_whole_run(events: &[Event], end: &State) {
    let started = |event: &Event| match *event {
        Event::MoveStarted { id, .. } => Some(id),
        _ => None,
    };
    let moves: Vec<_> = events.iter().filter_map(started).collect();
    assert_eq!(moves, [ZIP, MoveId::MANTLE, GLIDE, POUND]);
    assert!(events.iter().any(|it| matches!(it, Event::Custom { id: POUND, code: IMPACT, .. })));
    assert!(end.is_grounded() && end.position().x > 78.0, "{}", end.position());
}

#[test]
fn water_a_ledge_and_a_ladder_each_fold_the_glider() {
    let wall = "{ shape = 'box', center = [12, 0, 0], size = [4, HEIGHT, 4] }";
    let ladder = "{ shape = 'box', role = 'ladder', center = [9.95, 0, 0], size = [1, 40, 0.1], rotation = [0, -90, 0] }";
    for (level, caught_by) in [
        ("water = [{ center = [20, -5, 0], size = [90, 10, 20] }]".to_owned(), "swim"),
        (format!("solid = [{}]", wall.replace("HEIGHT", "4")), "hang"),
        (format!("solid = [{}, {ladder}]", wall.replace("HEIGHT", "40")), "ladder"),
    ] {
        for rate in [30, 60, 144] {
            let trace = assert_passes(&scene(&format!(
                "tick_rate = {rate}
                {level}
                [[character]]
                position = [0, 2.5, 0]
                script = [{{ seconds = 3.5, move = [1, 0, 0], hold = ['glide'] }}]
                expect.events = [
                    {{ kind = 'move_started', move = 'glide', count = 1 }},
                    {{ kind = 'custom', move = 'glide', count = 1 }},
                    {{ kind = 'move_started', move = '{caught_by}' }},
                ]"
            )));
            assert!(trace.contains(r#""mode":"glide""#));
            assert!(trace.contains(&format!(r#""from":"glide","to":"{caught_by}""#)));
            assert!(trace.contains(&format!(r#""move":"glide","code":{FOLDED}"#)));
        }
    }
}

#[test]
fn files_hold_their_names_and_dials() {
    let zips = "[[character]]
        position = [-1.5, 20, 0]
        script = [{ seconds = 3, move = [1, 0, 0], hold = ['grab'] }]";
    let zipping = scene(&format!("{PARK}\n{zips}\nexpect.mode = 'zip'"));
    assert_passes(&zipping);
    assert_eq!(zipping.controller().unwrap().tuning().dial("glide.sink").unwrap().value, 1.2);
    assert_eq!(scene(&zipping.to_toml(".").unwrap()).tuning, zipping.tuning);

    let without_moves = Scene::from_toml(&format!("{PARK}\n{zips}"), ".").unwrap();
    let error = run(&without_moves, Recorders::default()).unwrap_err().to_string();
    assert!(error.contains("`glide`, which its `moves` lack"), "{error}");

    let never = "expect.never = [{ kind = 'move_started', move = 'zip' }]";
    for (from, to) in [("role =", "forbid = ['zip']\nrole ="), ("glide.", "off = ['zip']\nglide.")]
    {
        assert_passes(&scene(&format!("{}\n{zips}\n{never}", PARK.replace(from, to))));
    }
}

#[test]
fn a_save_from_any_tick_goes_on_with_the_same_bits() {
    let park = scene(PARK);
    let (controller, mut level) = (park.controller().unwrap(), SceneLevel::new(&park).unwrap());
    let (mut hero, mut events) = (Character::new(&controller, park.start.unwrap()), Vec::new());
    for tick in 1..=1000 {
        let world = level.at(tick).unwrap();
        let saved = State::from_bytes(&hero.state.to_bytes()).unwrap();
        let mut loaded = Character::from_state(&controller, saved);
        for character in [&mut hero, &mut loaded] {
            character.input = through_the_park(&character.state);
            character.tick(world, 1.0 / 60.0).unwrap();
        }
        assert_eq!((loaded.state, loaded.report()), (hero.state, hero.report()));
        events.extend(hero.report().events());
    }
    assert_whole_run(&events, &hero.state);
}

#[test]
fn a_client_predicts_them_and_another_sees_them() {
    let park = scene(PARK);
    let mut level =
        SceneLevel::new(&park).unwrap().with_spawns([[-8.0, 20.0, 0.0], [-10.0, 20.0, 0.0]]);
    let options = SimulationOptions::new(2, Link::new(0.15, 0.03, 0.05));
    let mut game = Simulation::new(&park.controller().unwrap(), options).unwrap();
    let (mut events, mut seen) = (Vec::new(), BTreeSet::new());
    for _ in 0..1100 {
        game.tick(&mut level, |client, now| {
            if client == 0 { through_the_park(now.state) } else { Input::default() }
        })
        .unwrap();
        let own =
            game.server.played().iter().filter(|it| Some(it.player) == game.clients[0].player());
        events.extend(own.flat_map(|played| &played.events));
        let others = game.clients[1].remotes(&mut level).unwrap().into_iter();
        seen.extend(others.filter(|it| matches!(it.mode, Mode::Named(_))).map(|it| it.mode.name()));
    }
    let decided = game.server.state(game.clients[0].player().unwrap()).unwrap();
    assert_whole_run(&events, decided);
    assert_eq!(game.clients[0].state().map(State::position), Some(decided.position()));
    assert_eq!(game.clients[0].stats().corrections, 0);
    assert_eq!(seen, ["glide", "pound", "zip"].into());
}

#[test]
fn the_soak_plays_them_and_finds_no_fault() {
    let mut course = Scene::course();
    course.moves = controller().unwrap();
    for (level, wanted) in
        [(course, &["glide", "pound"][..]), (scene(PARK), &["glide", "pound", "zip"])]
    {
        let mut options = SoakOptions::default();
        (options.characters, options.seconds) = (48, 60.0);
        let report = soak(&level, &options, Recorders::default()).unwrap();
        assert!(report.passed, "{report}");
        assert!(wanted.iter().all(|&name| report.tally.modes().contains_key(name)), "{report}");
    }
}

#[test]
fn reach_finds_the_way_that_only_they_open() {
    let (mut park, options) = (scene(PARK), ReachOptions::default().with_to([80.0, 4.0, 0.0]));
    let explored = reach(&park, &options).unwrap();
    assert!(explored.report().passed, "{}", explored.report());
    assert!(explored.report().places.iter().any(|place| place.means == Means::Own(GLIDE)));
    assert!(assert_passes(&explored.proof_of_goal().unwrap()).contains(r#""mode":"glide""#));

    park.tuning.off = GLIDE.into();
    let explored = reach(&park, &options).unwrap();
    assert!(!explored.report().passed, "{}", explored.report());
    assert!(explored.report().places.iter().any(|place| place.means == Means::Own(ZIP)));
}
