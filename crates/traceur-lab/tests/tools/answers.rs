//! Answers that a CI job depends on: zones, other dials, narrow tops and traps.

use traceur::glam::dvec3;
use traceur_lab::ReachFindingKind::{
    ForbiddenGained, ForbiddenReached, GoalLost, GoalMissed, GoalReached, NearMiss, Trap,
};
use traceur_lab::{Means, ReachObstacleKind, ReachOptions, reach};
use traceur_level::{Circuit, Scene, Solid, Stop};

use crate::reach::{BARE, block, count, explored, level};
use crate::{DEFAULT_LADDER, replay};

pub(crate) const FLOOR: [f64; 6] = [-4.0, -1.0, -3.0, 4.0, 0.0, 3.0];

pub(crate) fn with_zone(mut scene: Scene, name: &str, corners: [f64; 6]) -> Scene {
    let mut zone = block(&corners);
    (zone.name, zone.sensor) = (Some(name.into()), true);
    scene.solids.push(zone);
    scene
}

fn coin([x, y, z]: [f64; 3]) -> [f64; 6] {
    [x - 0.05, y, z - 0.05, x + 0.05, y + 0.1, z + 0.05]
}

#[test]
fn a_zone_counts_when_it_is_touched_in_the_air() {
    let double = "moves = []";
    for (dials, corners, by) in [
        (BARE, coin([2.2, 2.4, 0.2]), Some(Means::Jump)),
        (BARE, coin([-1.25, 2.8, 1.75]), Some(Means::Jump)),
        (BARE, [-4.0, 2.4, -3.0, 4.0, 4.4, 3.0], Some(Means::Jump)),
        (double, coin([1.25, 3.6, -1.25]), Some(Means::DoubleJump)),
        // Over the void, off the grid's eight directions.
        (BARE, coin([10.5, 1.0, 5.6]), Some(Means::SprintJump)),
        (BARE, coin([2.2, 3.2, 0.2]), None),
    ] {
        let scene = level(dials, &[FLOOR]);
        let reach = explored(&with_zone(scene, "forbidden", corners));
        let report = reach.report();
        let found = report.findings.iter().find(|it| it.kind == ForbiddenReached);
        assert_eq!(found.and_then(|it| it.means), by, "{corners:?}\n{report}");
        assert_eq!(report.passed, by.is_none());
        reach.proofs_of_trespass().iter().for_each(|(_, proof)| replay(proof).unwrap());
    }
}

#[test]
fn zone_names_are_read_in_any_letter_case() {
    for (name, kind) in [("Forbidden_Vault", ForbiddenReached), ("GOAL", GoalReached)] {
        let report = explored(&with_zone(level(BARE, &[FLOOR]), name, coin([1.0; 3]))).report();
        assert_eq!(
            (report.findings[0].kind, report.findings[0].zone.as_deref()),
            (kind, Some(name))
        );
    }
}

#[test]
fn other_dials_fail_when_they_lose_a_goal_or_gain_a_forbidden_zone() {
    let report = |name, dials: &str| {
        let scene = level(dials, &[FLOOR, [2.0, 0.0, -3.0, 4.0, 1.0, 3.0]]);
        explored(&with_zone(scene, name, coin([3.5, 2.7, 0.0]))).report()
    };
    let low = format!("{BARE}\njump.height = 0.5");
    for (name, first, second, kind) in
        [("goal", BARE, low.as_str(), GoalLost), ("forbidden", &low, BARE, ForbiddenGained)]
    {
        let mut first = report(name, first);
        assert!(first.passed && count(&first, GoalMissed) == 0, "{first}");
        first.compare(&first.clone());
        assert!(first.passed && first.comparison.as_ref().unwrap().harder.is_empty());
        first.compare(&report(name, second));
        assert!(!first.passed && count(&first, kind) == 1, "{first}");
    }
    let mut first = report("goal", BARE);
    first.compare(&report("goal", &low.replace("[]", "['mantle']")));
    let harder = &first.comparison.as_ref().unwrap().harder;
    assert!(first.passed && harder.len() > 30, "{first}");
    assert!(harder.iter().all(|it| it.position.y > 0.5 && it.means == Means::Mantle), "{first}");
}

#[test]
fn narrow_tops_are_found_wherever_they_lie_on_the_grid() {
    for step in 0..7 {
        let shift = f64::from(step) * 0.13;
        let (x, z) = (6.0 + shift, 3.9 + 1.7 * shift);
        let tops = [
            ("a post past a corner", [x, -5.0, z, x + 0.4, 0.0, z + 0.4]),
            ("a post on the floor", [2.0 + shift, 0.0, -shift, 2.4 + shift, 1.0, 0.4 - shift]),
            ("a beam", [-x - 0.15, -0.2, -2.0, -x, 0.0, 9.0]),
        ];
        let boxes = Vec::from_iter(tops.iter().map(|top| top.1).chain([FLOOR]));
        let reach = explored(&level(BARE, &boxes));
        let places = reach.report().places;
        for (name, [_, _, _, x, y, z]) in tops {
            let end = dvec3(x - 0.1, y, z - 0.2);
            let is_there = |at: traceur::glam::DVec3| at.distance(end) < 0.7 && at.y > y - 0.15;
            let place = places.iter().position(|it| is_there(it.position));
            let place = place.unwrap_or_else(|| panic!("{name}, moved by {shift}"));
            replay(&reach.proof(place).unwrap()).unwrap();
        }
    }
}

#[test]
fn near_misses_are_grouped_with_the_simplest_and_closest_first() {
    let limit = DEFAULT_LADDER.rung("jump").unwrap().reliable_rise;
    let mut boxes = vec![[-2.0, -1.0, -1.0, 30.0, 0.0, 1.0]];
    for (x, under) in [(2.0, 0.07), (10.0, 0.02), (26.0, 0.02)] {
        boxes.push([x, 0.0, 1.0, x + 1.0, limit - under, 2.0]);
    }
    let mut options = ReachOptions::default();
    options.near_misses = true;
    let text = reach(&level(BARE, &boxes), &options).unwrap().report().to_string();
    let lines = Vec::from_iter(text.lines().filter(|line| line.starts_with("Near miss")));
    assert!(
        lines[0].contains(&format!("of {:.2} m", limit - 0.02)) && lines[0].ends_with("and 1 more"),
        "{text}"
    );
    assert!(lines[1].contains(&format!("of {:.2} m", limit - 0.07)), "{text}");
}

#[test]
fn a_trap_is_followed_past_the_range() {
    let pit = [[-2.0, -5.0, -1.0, 2.0, 0.0, 1.0], [2.0, -5.0, -1.0, 20.0, -3.0, 1.0]];
    // Stairs at the far end, and a gallery from them back to the start.
    let stairs = (0..12)
        .map(f64::from)
        .map(|it| [19.0, -5.0, 1.0 + 0.5 * it, 20.0, -2.75 + 0.25 * it, 1.5 + 0.5 * it]);
    let gallery = [[-2.0, -1.0, 7.0, 20.0, 0.0, 8.0], [-2.0, -1.0, 1.0, -1.0, 0.0, 7.0]];
    let way_out = Vec::from_iter(pit.into_iter().chain(stairs).chain(gallery));
    for (boxes, traps) in [(&pit[..], 1), (&way_out, 0)] {
        let mut options = ReachOptions::default();
        options.within = Some(8.0);
        let report = reach(&level(BARE, boxes), &options).unwrap().report();
        assert_eq!(count(&report, Trap), traps, "{report}");
    }
}

#[test]
fn a_missed_goal_says_what_is_in_the_way_and_by_how_much() {
    use ReachObstacleKind::{Gap, Height, Ledge, LowOpening, NarrowOpening, NoFloor, Wall};
    let sprint = DEFAULT_LADDER.rung("sprint_jump").unwrap();
    let far = 4.4 + sprint.gap;
    // A closed box on the floor, open toward the start unless a front is put in.
    let hut = |front: &[[f64; 6]]| {
        let sides = [[1.0, 0.0, -3.0, 4.0, 3.0, -2.8], [1.0, 0.0, 2.8, 4.0, 3.0, 3.0]];
        [front, &sides, &[[3.8, 0.0, -3.0, 4.0, 3.0, 3.0], [1.0, 3.0, -3.0, 4.0, 30.0, 3.0]]]
            .concat()
    };
    let jambs = [[1.0, 0.0, -3.0, 1.6, 3.0, -0.2], [1.0, 0.0, 0.2, 1.6, 3.0, 3.0]];
    let island = [far, -1.0, -3.0, far + 9.0, 0.0, 12.0];
    let cases = [
        (vec![island], [far + 8.0, 0.5, 11.0], Gap, Some((sprint.gap + 0.4, sprint.gap))),
        (
            vec![island, [4.0, -9.0, -3.0, far, -8.0, 3.0]],
            [far + 1.0, 0.5, 0.0],
            Gap,
            Some((sprint.gap + 0.4, sprint.gap)),
        ),
        (vec![[1.0, 0.0, -3.0, 4.0, 2.2, 3.0]], [3.0, 2.7, 0.0], Ledge, Some((2.2, sprint.rise))),
        (vec![], [2.0, 3.6, 0.0], Height, Some((3.6, 2.9))),
        (hut(&[[1.0, 0.9, -3.0, 1.6, 3.0, 3.0]]), [3.0, 0.5, 0.0], LowOpening, Some((0.9, 1.2))),
        (hut(&jambs), [3.0, 0.5, 0.0], NarrowOpening, Some((0.4, 0.6))),
        (hut(&[[1.0, 0.0, -3.0, 1.2, 3.0, 3.0]]), [3.0, 0.5, 0.0], Wall, None),
        (vec![], [30.0, 0.0, 0.0], NoFloor, None),
    ];
    for (boxes, goal, kind, figures) in cases {
        let scene = level(BARE, &[&boxes[..], &[FLOOR]].concat());
        let report = explored(&with_zone(scene, "goal", coin(goal))).report();
        let missed = &report.findings[0];
        let (obstacle, nearest) =
            (missed.obstacle.as_ref().expect(&missed.text), missed.nearest.unwrap());
        assert_eq!((missed.kind, obstacle.kind), (GoalMissed, kind), "{report}");
        let least = report
            .places
            .iter()
            .map(|it| it.position.distance(goal.into()))
            .fold(f64::MAX, f64::min);
        assert!(report.places.iter().any(|it| it.position == nearest));
        assert!(nearest.distance(goal.into()) < least + 0.1, "{report}");
        for (found, right) in
            figures.iter().flat_map(|it| [(obstacle.size, it.0), (obstacle.limit, it.1)])
        {
            assert!((found.unwrap() - right).abs() < 0.05, "{right}: {report}");
        }
    }
}

#[test]
fn a_fall_goes_on_to_a_zone_under_the_level_unless_it_respawns_first() {
    for (depth, respawn_below, found) in [
        (30.0, None, 1),
        (30.0, Some(-50.0), 1),
        (30.0, Some(-20.0), 0),
        (90.0, None, 1),
        (9000.0, None, 0),
    ] {
        let below = [-60.0, -depth - 1.0, -60.0, 60.0, -depth, 60.0];
        let mut scene = with_zone(level(BARE, &[FLOOR]), "forbidden", below);
        scene.respawn_below = respawn_below;
        let reach = explored(&scene);
        let report = reach.report();
        assert_eq!(count(&report, ForbiddenReached), found, "{report}");
        assert!(count(&report, traceur_lab::ReachFindingKind::Fall) > 0, "{report}");
        reach.proofs_of_trespass().iter().for_each(|(_, proof)| replay(proof).unwrap());
    }
}

#[test]
fn a_door_or_a_lift_is_no_near_miss() {
    let top = DEFAULT_LADDER.rung("jump").unwrap().reliable_rise - 0.02;
    let mut options = ReachOptions::default();
    options.near_misses = true;
    let misses = |change: fn(&mut Solid)| {
        let mut scene = level(BARE, &[FLOOR, [2.0, 0.0, -1.0, 3.0, top, 1.0]]);
        change(&mut scene.solids[1]);
        count(&reach(&scene, &options).unwrap().report(), NearMiss)
    };
    assert!(misses(|it| it.name = Some("doorstep".into())) > 0);
    assert_eq!(misses(|it| it.name = Some("the func_door at 0 0 0".into())), 0);
    assert_eq!(misses(|it| it.role = traceur::Role::Door { locked: true }), 0);
    assert_eq!(misses(|it| it.path = Some(Circuit::new([Stop::new([0.0; 3], 9.0)], 1.0))), 0);
}

#[test]
fn a_zone_straight_under_a_hole_is_dropped_into() {
    let banks = [[-2.0, -0.5, -1.0, 1.0, 0.0, 1.0], [4.0, -0.5, -1.0, 6.0, 0.0, 1.0]];
    let walls = [[-2.0, -20.0, -2.0, 6.0, 5.0, -1.0], [-2.0, -20.0, 1.0, 6.0, 5.0, 2.0]];
    let scene = level(BARE, &[banks, walls].concat());
    let reach = explored(&with_zone(scene, "goal", [0.9, -13.0, -1.0, 4.1, -12.7, 1.0]));
    replay(&reach.proof_of_goal().unwrap()).unwrap();
}

#[test]
fn the_range_grows_to_take_in_a_forbidden_zone() {
    let road = level(BARE, &[[-1.0, -1.0, -0.3, 130.0, 0.0, 0.3]]);
    let scene = with_zone(road, "forbidden", [-125.0, 9.0, -1.0, 125.0, 10.0, 1.0]);
    let report = explored(&scene).report();
    assert!(report.passed && report.resolution.within > 125.0, "{report}");
}

fn with_trigger(mut scene: Scene, corners: [f64; 6], teleport: Option<[f64; 3]>) -> Scene {
    let mut sensor = block(&corners);
    (sensor.sensor, sensor.trigger.deadly) = (true, teleport.is_none());
    sensor.trigger.teleport = teleport.map(Into::into);
    scene.solids.push(sensor);
    scene
}

#[test]
fn a_trigger_on_the_floor_is_jumped_as_a_gap_is() {
    for (width, top, teleport, by) in [
        (1.0, 0.02, None, Some(Means::Jump)),
        (2.0, 0.1, None, Some(Means::Jump)),
        (0.3, 0.6, None, Some(Means::Jump)),
        (5.0, 0.02, None, Some(Means::SprintJump)),
        (6.0, 0.03, None, Some(Means::SprintJump)),
        (2.0, 0.1, Some([0.0; 3]), Some(Means::Jump)),
        (9.0, 0.02, None, None),
    ] {
        for near in [2.0, 2.13, 2.26, 2.39] {
            let road = level(BARE, &[[-4.0, -1.0, -0.5, 14.0, 0.0, 0.5]]);
            let scene = with_trigger(road, [near, -0.5, -9.0, near + width, top, 9.0], teleport);
            let reach = reach(&scene, &ReachOptions::default().with_to([13.0, 0.0, 0.0])).unwrap();
            assert_eq!(reach.report().findings[0].means, by, "{width} m wide at {near}");
            reach.proof_of_goal().iter().for_each(|proof| replay(proof).unwrap());
        }
    }
}

#[test]
fn lava_at_the_level_of_the_floor_is_jumped() {
    for (width, by) in [
        (1.5, Some(Means::Jump)),
        (3.0, Some(Means::Jump)),
        (6.0, Some(Means::SprintJump)),
        (9.0, None),
    ] {
        for (near, top) in [(2.0, 0.0), (2.13, 0.0), (2.26, -0.03), (2.39, -0.06)] {
            let banks =
                [[-4.0, -1.0, -0.5, near, 0.0, 0.5], [near + width, -1.0, -0.5, 14.0, 0.0, 0.5]];
            let scene =
                with_trigger(level(BARE, &banks), [near, -1.0, -9.0, near + width, top, 9.0], None);
            let reach = reach(&scene, &ReachOptions::default().with_to([13.0, 0.0, 0.0])).unwrap();
            assert_eq!(reach.report().findings[0].means, by, "{width} m wide at {near}");
            reach.proof_of_goal().iter().for_each(|proof| replay(proof).unwrap());
        }
    }
}

#[test]
fn a_double_jump_over_lava_does_not_dip_into_it() {
    let banks = [[-8.0, -1.0, -0.5, 2.0, 0.0, 0.5], [18.0, -1.0, -0.5, 22.0, 0.0, 0.5]];
    let scene = with_trigger(level("", &banks), [2.0, -1.0, -9.0, 18.0, 0.0, 9.0], None);
    let reach = reach(&scene, &ReachOptions::default().with_to([21.0, 0.0, 0.0])).unwrap();
    replay(&reach.proof_of_goal().unwrap()).unwrap();
}

#[test]
fn a_nook_with_a_narrow_way_out_is_no_trap() {
    // A teleporter leads into a lane between deadly walls, off the grid's eight directions.
    let mut scene = level(BARE, &[FLOOR, [18.0, -1.0, -3.0, 24.0, 0.0, 3.0]]);
    scene = with_trigger(scene, [3.0, 0.0, -1.0, 4.0, 2.0, 1.0], Some([20.0, 0.01, 0.0]));
    let walls = [[-1.0, 0.33, 3.0, 1.0], [-1.0, -1.0, 3.0, -0.33], [-1.0, -1.0, -0.33, 1.0]];
    let parts =
        walls.map(|it| (it, None)).into_iter().chain([([1.5, -1.0, 2.0, 1.0], Some([0.0; 3]))]);
    let turn = traceur::glam::DQuat::from_rotation_y(22.5_f64.to_radians());
    for ([x, z, to_x, to_z], teleport) in parts {
        scene = with_trigger(scene, [x, 0.0, z, to_x, 5.0, to_z], teleport);
        let solid = scene.solids.last_mut().unwrap();
        (solid.center, solid.rotation.y) = (turn * solid.center + dvec3(20.0, 0.0, 0.0), 22.5);
    }
    let report = explored(&scene).report();
    assert!(report.places.iter().any(|it| it.position.x > 19.0), "{report}");
    assert_eq!(count(&report, Trap), 0, "{report}");
}
