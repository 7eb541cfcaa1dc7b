use traceur::glam::{DVec3, dvec3};
use traceur_lab::{
    Means, Reach, ReachFindingKind, ReachOptions, ReachReport, reach, reach_overlay, reach_page,
};
use traceur_level::{Primitive, Scene, Solid};

use crate::{DEFAULT_LADDER, replay};

pub(crate) const BARE: &str = "moves = []\njump.air_jumps = 0";

/// Boxes from corner to corner, with the start at the origin.
pub(crate) fn level(dials: &str, boxes: &[[f64; 6]]) -> Scene {
    let mut scene =
        Scene::from_toml(&format!("start = [0, 0, 0]\n[tuning]\n{dials}"), ".").unwrap();
    scene.solids.extend(boxes.iter().map(block));
    scene
}

pub(crate) fn block(corners: &[f64; 6]) -> Solid {
    let [min, max] = [&corners[..3], &corners[3..]].map(DVec3::from_slice);
    Solid::new(Primitive::Box { size: max - min }, min.midpoint(max))
}

pub(crate) fn explored(scene: &Scene) -> Reach {
    reach(scene, &ReachOptions::default()).unwrap()
}

pub(crate) fn count(report: &ReachReport, kind: ReachFindingKind) -> usize {
    report.findings.iter().filter(|finding| finding.kind == kind).count()
}

#[test]
fn it_finds_what_is_inside_the_ladder_and_nothing_outside() {
    let cases = [
        ("sprint_jump", BARE, 0.0),
        ("sprint_jump", BARE, 23.0),
        ("slide_hop", "moves = ['slide']\njump.air_jumps = 0", 58.0),
        ("double_jump", "moves = ['slide']", 10.0),
        ("ledge_grab", "moves = ['slide', 'spin', 'mantle', 'hang']", 200.0),
        ("wall_run", "moves = ['slide', 'spin', 'mantle', 'hang', 'wall_run']", 0.0),
    ];
    for (combo, dials, turn) in cases {
        let rung = DEFAULT_LADDER.rung(combo).unwrap();
        let (near, far) = (rung.reliable_gap - 0.05, rung.gap + 0.05);
        let (low, high) = (rung.reliable_rise - 0.05, rung.rise + 0.05);
        // Each pair lies at the two ends of one runway, too far apart to help each other.
        let gaps = [
            [2.0 + near, -20.0, -1.0, 6.0 + near, 0.0, 1.0],
            [-10.0 - far, -20.0, -1.0, -6.0 - far, 0.0, 1.0],
        ];
        let rises = [[2.0, -20.0, -1.0, 4.0, low, 1.0], [-64.0, -20.0, -1.0, -62.0, high, 1.0]];
        for ([inside, outside], back) in [(gaps, -6.0), (rises, -62.0)] {
            let mut scene = level(dials, &[[back, -20.0, -1.0, 2.0, 0.0, 1.0], inside, outside]);
            let (sin, cos) = f64::to_radians(turn).sin_cos();
            let along = dvec3(cos, 0.0, -sin);
            for solid in &mut scene.solids {
                solid.center = along * solid.center.x + DVec3::Y * solid.center.y;
                solid.rotation.y = turn;
            }
            let reach = explored(&scene);
            let places = reach.report().places;
            let on = |top: [f64; 6]| {
                places.iter().position(|place| {
                    (top[0] - 0.4..top[3] + 0.4).contains(&place.position.dot(along))
                        && (place.position.y - top[4]).abs() < 0.1
                })
            };
            let found =
                on(inside).unwrap_or_else(|| panic!("{combo} at {turn}° missed {inside:?}"));
            replay(&reach.proof(found).unwrap()).unwrap();
            assert_eq!(on(outside), None, "{combo} at {turn}° reached {outside:?}");
        }
    }
}

/// A floor with a pit 4 m deep at its +X end, a sealed room on it and a 1.15 m ledge at its -X end.
fn yard(dials: &str) -> Scene {
    let mut boxes = vec![[-8.0, -5.0, -6.0, 3.0, 0.0, 6.0], [3.0, -5.0, -6.0, 14.0, -4.0, 6.0]];
    boxes.extend([[-6.0, 0.0, 2.0, -5.8, 3.0, 5.0], [-3.2, 0.0, 2.0, -3.0, 3.0, 5.0]]);
    boxes.extend([[-6.0, 0.0, 2.0, -3.0, 3.0, 2.2], [-6.0, 0.0, 4.8, -3.0, 3.0, 5.0]]);
    boxes.extend([[-6.0, 3.0, 2.0, -3.0, 3.2, 5.0], [-8.0, 0.0, -6.0, -6.0, 1.15, -3.0]]);
    let mut scene = level(dials, &boxes);
    let zones = [
        ("goal <b>room", [-5.0, 0.0, 3.0, -4.0, 1.0, 4.0]),
        ("forbidden</script>", [8.0, -4.0, 0.0, 9.0, -3.0, 1.0]),
    ];
    for (name, corners) in zones {
        let mut zone = block(&corners);
        (zone.name, zone.sensor) = (Some(name.into()), true);
        scene.solids.push(zone);
    }
    scene
}

#[test]
fn a_pit_is_a_trap_and_a_sealed_room_is_not_found() {
    let mut options = ReachOptions::default();
    options.near_misses = true;
    let reach = reach(&yard(BARE), &options).unwrap();
    let mut report = reach.report();
    for place in &report.places {
        let DVec3 { x, y, z } = place.position;
        let expected = if y < -1.0 {
            Means::Drop
        } else if y > 1.0 {
            Means::Jump
        } else {
            Means::Walk
        };
        assert_eq!((place.means, place.trapped), (expected, y < -1.0), "{place:?}");
        assert!(!((-6.0..-3.0).contains(&x) && (2.0..5.0).contains(&z)), "{place:?}");
    }
    // The pit's floor is 11 m by 12 m.
    assert!(report.places.iter().filter(|place| place.trapped).count() >= 21 * 24);
    let kinds =
        [ReachFindingKind::Trap, ReachFindingKind::GoalMissed, ReachFindingKind::ForbiddenReached];
    assert_eq!(kinds.map(|kind| count(&report, kind)), [1, 1, 1], "{report}");
    assert!(!report.passed && count(&report, ReachFindingKind::Fall) > 0);
    assert!(report.to_string().contains("ledge of 1.15 m is just inside"), "{report}");
    assert!(
        report
            .links
            .iter()
            .any(|it| it.means == Means::Drop && it.end.y < -3.0 && !it.bidirectional)
    );
    replay(&reach.proofs_of_trespass()[0].1).unwrap();
    assert_eq!(reach_page(&reach, &report, "</script>").matches("</script>").count(), 2);

    let climber = explored(&yard("moves = ['climb']\njump.air_jumps = 0")).report();
    assert_eq!(count(&climber, ReachFindingKind::Trap), 0, "{climber}");
    report.compare(&climber);
    let comparison = report.comparison.unwrap();
    assert!(comparison.lost.is_empty() && comparison.gained.len() > 20, "{comparison:?}");
    assert!(comparison.gained.iter().all(|roof| roof.y > 3.0), "{comparison:?}");
}

#[test]
fn a_niche_beside_another_is_no_trap() {
    // The two are nearer each other than take-offs are, with a thin wall between.
    let mut boxes = vec![[-2.0, -1.0, -1.0, 4.0, 0.0, 1.0], [2.0, 0.0, -1.0, 4.0, 1.0, 1.0]];
    boxes.push([2.7, 0.0, -1.0, 4.0, 5.0, 1.0]);
    let walls = [[-1.0, -0.7], [-0.01, 0.01], [0.7, 1.0]];
    boxes.extend(walls.map(|[from, to]| [1.0, 0.0, from, 4.0, 5.0, to]));
    let report = explored(&level(BARE, &boxes)).report();
    for side in [-1.0, 1.0] {
        assert!(report.places.iter().any(|it| it.position.y > 0.9 && it.position.z * side > 0.0));
    }
    assert_eq!(count(&report, ReachFindingKind::Trap), 0, "{report}");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| serde_json::to_string(&explored(&yard(BARE)).report()).unwrap())
    };
    assert!(on(1) == on(5));
}

#[test]
fn awkward_goals_get_proofs() {
    let floor = [-4.0, -1.0, -2.0, 2.0, 0.0, 2.0];
    let (far, lift) = ([22.0, -1.0, -2.0, 26.0, 0.0, 2.0], [12.0, -0.2, -1.0, 15.0, 0.0, 1.0]);
    let mut ferry = level(BARE, &[floor, far, lift]);
    let velocity = DVec3::NEG_X * 2.0;
    ferry.solids[2].motion =
        Some(traceur_level::Motion::new(velocity, [0.0; 3]).reversing_every(4.0));
    let tunnel = [[2.0, -1.0, -1.0, 9.0, 0.0, 1.0], [2.0, 1.3, -9.0, 6.0, 9.0, 9.0]];
    let cases = [
        ("a post", level(BARE, &[floor, [6.0, -5.0, 1.0, 6.3, 0.0, 1.3]]), [6.15, 0.0, 1.15]),
        (
            "posts",
            level(
                BARE,
                &[floor, [6.0, -5.0, 0.0, 6.6, 0.0, 0.6], [9.5, -5.0, 0.0, 12.0, 0.0, 2.0]],
            ),
            [11.0, 0.0, 1.0],
        ),
        (
            "a shelf",
            level(
                "moves = ['hang']\njump.air_jumps = 0",
                &[floor, [-2.0, 2.8, -1.0, 0.0, 3.0, 1.0]],
            ),
            [-1.0, 3.0, 0.0],
        ),
        ("a tunnel", level(BARE, &[floor, tunnel[0], tunnel[1]]), [8.0, 0.0, 0.0]),
        ("a ferry", ferry, [24.0, 0.0, 0.0]),
    ];
    for (name, scene, to) in cases {
        let mut options = ReachOptions::default();
        (options.to, options.stop_at_goal) = (Some(to.into()), true);
        let proof = reach(&scene, &options).unwrap().proof_of_goal();
        replay(&proof.unwrap_or_else(|| panic!("no way to {name}"))).unwrap();
    }
}

#[test]
fn the_overlay_reads_back_as_a_model_that_covers_the_places() {
    let report = explored(&yard(BARE)).report();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("overlay.glb");
    std::fs::write(&path, reach_overlay(&report)).unwrap();
    let model = traceur_level::Model::open(path).unwrap();
    assert_eq!(model.summary.triangles, 2 * report.places.len());
}

#[test]
fn a_large_level_still_has_its_far_ledge_found_and_its_pit_left() {
    // The posts, too tall to mount, make more sites than are all tried.
    let posts =
        (0..144).map(|it| [f64::from(it % 12), f64::from(it / 12)].map(|at| 2.0 + 2.5 * at));
    let mut boxes = Vec::from_iter(posts.map(|[x, z]| [x, 0.0, z, x + 1.0, 5.0, z + 1.0]));
    let (pit, ledge) = ([-6.0, -3.0, -1.0, -1.0, -1.0, 32.0], [39.0, -3.0, 30.0, 41.0, 0.0, 32.0]);
    boxes.extend([[-1.0, -3.0, -1.0, 33.0, 0.0, 32.0], pit, ledge]);
    let report = explored(&level(BARE, &boxes)).report();
    let by = |is: fn(DVec3) -> bool| report.places.iter().find(|it| is(it.position));
    assert_eq!(by(|at| at.x > 38.0).map(|it| it.means), Some(Means::SprintJump), "{report}");
    assert_eq!(by(|at| at.x < -2.0).map(|it| it.trapped), Some(false), "{report}");
    assert_eq!(by(|at| at.y > 1.0), None);
    assert_eq!(count(&report, ReachFindingKind::Trap), 0, "{report}");
}
