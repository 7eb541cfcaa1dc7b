use traceur::{MoveId, Tuning};
use traceur_lab::{Means, Recorders, Route, StationVerdict, TourReport, tour};
use traceur_level::{EventPattern, Scene};

fn toured(change: impl Fn(&mut Scene)) -> TourReport {
    let mut course = Scene::course();
    change(&mut course);
    tour(&course, &Route::course(), Recorders::default()).unwrap()
}

fn with_verdict(report: &TourReport, verdict: StationVerdict) -> Vec<&str> {
    let stations = report.stations.iter().filter(|station| station.verdict == verdict);
    stations.map(|station| station.name.as_str()).collect()
}

#[test]
fn the_route_passes_every_station_and_uses_every_move() {
    let (report, course) = (toured(|_| {}), Scene::course());
    let all: Vec<&str> = course.stations.iter().map(|station| station.name.as_str()).collect();
    assert_eq!(with_verdict(&report, StationVerdict::Passed), all, "{report}");
    for id in MoveId::built_in() {
        let mut started = EventPattern::new("move_started");
        started.move_name = Some(id.name().into());
        assert!(report.stations.iter().any(|it| it.tally.count(&started) > 0), "{id}");
    }
}

#[test]
fn the_route_survives_other_dials_and_tick_rates() {
    type Change = fn(&mut Tuning);
    let changes: [(f64, Change); 3] = [
        (30.0, |tuning| (tuning.walk.speed, tuning.walk.acceleration) = (6.0, 15.0)),
        (30.0, |tuning| (tuning.jump.height, tuning.step.max_height) = (1.3, 0.3)),
        (100.0, |tuning| tuning.walk.speed = 3.0),
    ];
    for (tick_rate, change) in changes {
        let report = toured(|course| {
            change(&mut course.tuning);
            course.tick_rate = tick_rate;
        });
        assert!(report.passed, "at {tick_rate} Hz:\n{report}");
    }
}

#[test]
fn a_station_that_needs_a_move_which_is_off_is_skipped_by_name() {
    let report = toured(|course| course.tuning.moves = [MoveId::VAULT, MoveId::SWIM].into());
    let skipped = "low ledge, high ledge, spin, slide, air mantle, hang, run up, wall run, rope, bar, \
                   grapple, ladder, grips, climb, wall jump, door, load, seat";
    assert_eq!(with_verdict(&report, StationVerdict::Skipped).join(", "), skipped, "{report}");
    assert!(report.passed, "{report}");
    assert!(with_verdict(&report, StationVerdict::Passed).contains(&"swim"), "{report}");
    assert!(report.to_string().contains("needs `grapple`"), "{report}");
}

#[test]
fn the_autopilot_takes_the_simplest_way_and_says_where_it_sticks() {
    let mut text = "tuning.moves = []\n".to_owned();
    // Gaps of 3, 6.5, 12 and 40 m.
    for x in [0.0, 11.0, 25.5, 45.5, 93.5] {
        text += &format!("[[solid]]\nshape = 'box'\ncenter = [{x}, -1, 0]\nsize = [8, 2, 8]\n");
        text += &format!("[[station]]\nname = '{x}'\nposition = [{x}, 0, 0]\n");
    }
    let scene = crate::scene(&text);
    let report = tour(&scene, &Route::through(&scene), Recorders::default()).unwrap();
    let hardest: Vec<_> = report.stations.iter().map(|it| it.used.last().copied()).collect();
    let expected = [Means::Jump, Means::SprintJump, Means::DoubleJump].map(Some);
    assert_eq!(hardest[1..4], expected, "{report}");
    assert_eq!(with_verdict(&report, StationVerdict::Failed), ["93.5"]);
    assert!(!report.passed && report.stations[4].problems[0].starts_with("stuck at"), "{report}");
}

#[test]
fn a_route_that_does_not_fit_its_scene_is_an_error() {
    let route = Route::from_toml("[[station]]\nname = 'moat'\nlegs = []").unwrap();
    let error = tour(&Scene::course(), &route, Recorders::default()).unwrap_err();
    assert!(error.to_string().contains("`moat`"), "{error}");
}

#[test]
fn stations_are_found_in_any_unicode_form_and_namesakes_in_turn() {
    let station = |name, x| format!("[[station]]\nname = '{name}'\nposition = [{x}, 0, 0]\n");
    let stations = [station("caf\u{e9}", 0), station("post", 3), station("post", 9)];
    let scene = crate::on_floor(&format!("{}[tuning]\nmoves = []", stations.concat()));
    let route = Route::from_toml("station = [{ name = 'cafe\u{301}' }]").unwrap();
    assert_eq!(tour(&scene, &route, Recorders::default()).unwrap().stations[0].name, "caf\u{e9}");
    let report = tour(&scene, &Route::through(&scene), Recorders::default()).unwrap();
    assert!((report.stations[2].distance - 6.0).abs() < 0.3, "{report}");
}

#[test]
fn a_route_may_not_name_an_event_that_cannot_happen() {
    let route =
        |never| Route::from_toml(&format!("station = [{{ name = 'a', never = [{never}] }}]"));
    assert!(route("{ kind = 'traversed', move = 'vault' }").is_ok());
    for (never, hint) in
        [("{ kind = 'stuk' }", "stuck"), ("{ kind = 'traversed', move = 'valt' }", "vault")]
    {
        let error = route(never).unwrap_err().to_string();
        assert!(error.contains("at `a`") && error.contains(hint), "{error}");
    }
}

#[test]
fn a_door_that_cannot_open_holds_the_tour_up() {
    let solid = |center, size, rest| {
        format!("[[solid]]\nshape = 'box'\ncenter = {center}\nsize = {size}\n{rest}\n")
    };
    let door = solid("[3, 2, 0]", "[6, 4, 0.05]", "rotation = [0, 90, 0]\nrole = 'door'");
    let posts = solid("[3.2, 2, -2.5]", "[0.2, 4, 0.2]", "");
    let stations = "[[station]]\nname = 'a'\nposition = [0, 0, 0]\n[[station]]\nname = 'b'\nposition = [6, 0, 0]\n";
    for (extra, passes) in [("", true), (&*posts, false)] {
        let scene = crate::on_floor(&format!("{door}{extra}{stations}"));
        let report = tour(&scene, &Route::through(&scene), Recorders::default()).unwrap();
        assert_eq!(report.passed, passes, "{report}");
    }
}

#[test]
fn a_box_and_a_cylinder_pass_every_station() {
    for shape in [traceur::tuning::BodyShape::Box, traceur::tuning::BodyShape::Cylinder] {
        let report = toured(|course| (course.tuning.body.shape, course.tick_rate) = (shape, 30.0));
        assert_eq!(with_verdict(&report, StationVerdict::Passed).len(), 31, "{shape:?}:\n{report}");
    }
}

#[test]
fn a_tour_jumps_what_is_deadly_and_is_sent_by_triggers() {
    for (trigger, size, goal, passes) in [
        ("deadly = true", [2, 1], 8, true),
        ("deadly = true", [2, 30], 8, false),
        ("teleport = [40, 0, 0]", [1, 30], 44, true),
        ("launch = [6, 9, 0]", [1, 1], 30, true),
    ] {
        let [wide, high] = size;
        let text = format!(
            "tuning = {{ moves = [], jump.air_jumps = 0 }}
            solid = [
                {{ shape = 'box', center = [20, -1, 0], size = [60, 2, 6] }},
                {{ shape = 'box', center = [4, -0.4, 0], size = [{wide}, {high}, 6], sensor = true, {trigger} }},
            ]
            station = [{{ name = 'a', position = [0, 0, 0] }}, {{ name = 'b', position = [{goal}, 0, 0] }}]"
        );
        let mut scene = Scene::from_toml(&text, ".").unwrap();
        let report = tour(&scene, &Route::through(&scene), Recorders::default()).unwrap();
        assert_eq!(report.passed, passes, "{trigger}: {report}");
        if passes {
            // `run` applies the triggers, so the same script must end at the station there too.
            scene.characters = vec![report.character];
            let end = traceur_lab::run(&scene, Recorders::default()).unwrap().characters.remove(0);
            assert!(
                (end.last.position.x - f64::from(goal)).abs() < 0.3,
                "{trigger}: {:?}",
                end.last
            );
        }
    }
}
