use traceur::{MoveId, Tuning};
use traceur_lab::{Recorders, Route, TourReport, tour};
use traceur_level::Scene;

fn toured(change: impl Fn(&mut Scene)) -> TourReport {
    let mut course = Scene::course();
    change(&mut course);
    tour(&course, &Route::course(), Recorders::default()).unwrap()
}

#[test]
fn the_route_visits_every_station_of_the_course() {
    let visited: Vec<String> =
        toured(|_| {}).stations.into_iter().map(|station| station.name).collect();
    let all: Vec<String> =
        Scene::course().stations.into_iter().map(|station| station.name).collect();
    assert_eq!(visited, all);
}

#[test]
fn the_route_survives_other_dials_and_tick_rates() {
    let changes: [fn(&mut Tuning); 5] = [
        |_| {},
        |tuning| tuning.walk.speed = 2.5,
        |tuning| tuning.walk.speed = 6.0,
        |tuning| tuning.walk.acceleration = 15.0,
        |tuning| (tuning.jump.height, tuning.step.max_height) = (1.5, 0.3),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for tick_rate in [30.0, 60.0, 144.0] {
            let report = toured(|course| {
                change(&mut course.tuning);
                course.tick_rate = tick_rate;
            });
            assert!(report.passed, "change {index} at {tick_rate} Hz:\n{report}");
        }
    }
}

#[test]
fn a_station_that_cannot_be_passed_fails_alone() {
    let report = toured(|course| course.tuning.moves = course.tuning.moves.without(MoveId::MANTLE));
    let failed = report.stations.iter().filter(|station| !station.problems.is_empty());
    assert_eq!(
        failed.map(|station| station.name.as_str()).collect::<Vec<_>>(),
        ["low ledge", "high ledge"]
    );
    assert!(!report.passed);
}

#[test]
fn a_route_that_does_not_fit_its_scene_is_an_error() {
    let route = Route::from_toml("[[station]]\nname = 'moat'\nlegs = []").unwrap();
    let error = tour(&Scene::course(), &route, Recorders::default()).unwrap_err();
    assert!(error.to_string().contains("`moat`"), "{error}");
}
