//! The mannequin, round the course behind the autopilot.

#[path = "../../../traceur-pose/examples/strips/take.rs"]
mod take;
#[path = "../../../traceur-pose/tests/pose/watch.rs"]
mod watch;

use traceur_lab::{Recorders, Route, tour};
use traceur_level::Scene;

use self::take::Take;
use self::watch::{Verdict, Watch};

#[test]
fn the_mannequin_keeps_out_of_the_course_holds_firm_and_never_pops() {
    let mut verdict = Verdict::default();
    for rate in [30.0, 60.0, 144.0, 240.0] {
        let (mut scene, mut watch) = (Scene::course(), Watch::default());
        scene.tick_rate = rate;
        let report = tour(&scene, &Route::course(), Recorders::default()).unwrap();
        assert!(report.passed, "{report}");
        scene.characters = vec![report.character];
        let mut end = None;
        Take::play(&scene, |take, figure| {
            watch.check(take, &figure, "the course", &mut verdict);
            end = Some(take.state().position());
        })
        .unwrap();
        assert!(end.unwrap().distance(scene.stations.last().unwrap().position) < 15.0);
    }
    verdict.print();
    assert!(verdict.faults.is_empty() && verdict.held > verdict.ticks / 2);
}
