use traceur::{Block, Mode};

use super::*;

fn load(mass: f64) -> String {
    solid([0.8, 0.25, 0.0], [0.5; 3], &format!("role = 'load'\nmass = {mass}"))
}

fn bounds(pose: Pose) -> traceur::Aabb {
    Block { pose, half: DVec3::splat(0.25) }.bounds()
}

#[test]
fn a_load_is_picked_up_carried_in_the_hands_and_put_down() {
    for rate in RATES {
        let script = use_then(0.9)
            + "{ seconds = 2, move = [0, 0, 1] }, { seconds = 0.4 },"
            + &use_then(1.0);
        let take = play(rate, &[&load(10.0), &hero(&script)]);
        let (tick, end) = (take.tick(2.5), take.end());
        near(take.states[tick].velocity().z, 4.0 * 0.88, 1e-9);
        near(
            (take.things[tick].position - take.states[tick].position())
                .distance(DVec3::new(0.0, 1.08, 0.58)),
            0.0,
            1e-6,
        );
        for (arm, x) in take.figures[tick].arms.iter().zip([0.25, -0.25]) {
            near(take.things[tick].position.x + x, arm.end.x, 0.02);
            assert!(
                bounds(take.things[tick]).grown(0.02).contains(&traceur::Aabb::around([arm.end]))
            );
        }
        near(take.thing().position.distance(DVec3::new(end.x, 0.25, end.z + 0.58)), 0.0, 0.005);
        assert_eq!(
            (take.last().in_hands(), take.starts(MoveId::CARRY), take.reasons()),
            (None, 1, vec![])
        );
        assert_eq!(take.last().modifiers().count(), 0);
    }
}

#[test]
fn a_load_never_enters_a_wall_and_holds_its_carrier_off() {
    for (rate, way) in RATES
        .into_iter()
        .zip(["[1, 0, 0]", "[1, 0, 0.4]", "[1, 0, -1]"])
        .chain([(60.0, "[1, 0, 0]")])
    {
        let script = use_then(0.9)
            + &format!(
                "{{ seconds = 2, move = {way}, hold = ['sprint'] }}, {{ seconds = 0.5, move = [0, 0, 1] }}, {{ seconds = 1, move = [1, 0, 0] }}, {{ seconds = 0.3 }}"
            );
        let take = play(
            rate,
            &[&load(1.0), &block([4.0, 0.0, -50.0], [4.01, 3.0, 50.0], ""), &hero(&script)],
        );
        assert!(take.things.iter().all(|&pose| bounds(pose).max.x < 4.0002), "{rate} Hz");
        near(take.end().x, 4.0 - 0.83, 0.01);
        assert_eq!((take.last().in_hands(), take.reasons()), (Some(THING), vec![]));
    }
}

#[test]
fn a_carrier_climbs_stairs_and_jumps_but_needs_its_hands_for_a_ledge() {
    for rate in RATES {
        let stairs =
            "[[solid]]\nshape = 'stairs'\ncenter = [4, 0.6, 0]\nsize = [2, 1.2, 4]\nsteps = 6\n";
        let level = block([5.0, 0.0, -2.0], [9.0, 1.2, 2.0], "")
            + &block([9.0, 0.0, -2.0], [14.0, 3.0, 2.0], "");
        let script = use_then(0.9)
            + "{ seconds = 3, move = [1, 0, 0] }, { seconds = 1.5, move = [1, 0, 0], hold = ['jump', 'climb'] }";
        let take = play(rate, &[&load(5.0), stairs, &level, &hero(&script)]);
        near(take.at(3.9).position().y, 1.205, 1e-3);
        assert!(take.states.iter().all(|it| matches!(it.mode(), Mode::Ground | Mode::Air)));
        assert!(
            take.states.iter().any(|it| it.position().y > 2.2) && take.last().in_hands().is_some()
        );
    }
}

#[test]
fn a_thrown_load_flies_stops_at_a_thin_wall_and_comes_to_rest() {
    for rate in RATES {
        let script = hero(&(use_then(0.9) + "{ seconds = 3, hold = ['grab'] }"));
        let take = play(rate, &[&load(0.5), &script]);
        assert!((6.0..11.0).contains(&take.thing().position.x), "{:?}", take.thing());
        near(take.thing().position.y, 0.251, 0.0011);
        assert_eq!(take.things[take.things.len() - 2], take.thing());
        let take =
            play(rate, &[&load(0.5), &block([3.0, 0.0, -5.0], [3.001, 9.0, 5.0], ""), &script]);
        near(take.thing().position.x, 2.748, 1e-3);
    }
}

#[test]
fn a_heavy_load_is_pushed_or_dragged_and_a_heavier_one_is_refused() {
    for rate in RATES {
        let tall =
            |mass: f64| solid([1.0, 0.5, 0.0], [1.0; 3], &format!("role = 'load'\nmass = {mass}"));
        let take = play(rate, &[&tall(70.0), &hero("{ seconds = 2, move = [1, 0, 0] }")]);
        assert!(take.thing().position.x > 2.5, "{rate} Hz: {:?}", take.thing());
        let take = play(
            rate,
            &[
                &tall(200.0),
                &hero(
                    &(use_then(0.2)
                        + "{ seconds = 2, move = [-1, 0, 0] }, { seconds = 0.2 },"
                        + &use_then(0.5)),
                ),
            ],
        );
        near(take.thing().position.x, -1.0, 0.06);
        assert!(
            take.things.iter().all(|pose| pose.position.y < 0.503)
                && take.last().in_hands().is_none()
        );
        near(take.last().facing().x, 1.0, 1e-6);
        assert_eq!(
            play(rate, &[&tall(400.0), &hero(&use_then(0.2))]).reasons(),
            [Reason::TooHeavy]
        );
    }
}

#[test]
fn a_load_rides_a_deck_before_and_after_it_is_carried() {
    for (rate, motion) in RATES.into_iter().zip([
        "velocity = [3, 1, -2]",
        "spin = [0, 40, 0]",
        "velocity = [-5, -0.1, 0]",
    ]) {
        let deck = solid([0.0, 1.5, 0.0], [12.0, 1.0, 12.0], &format!("motion = {{ {motion} }}"));
        let script = "{ seconds = 0.5 },".to_owned() + &use_then(1.0) + &use_then(2.0);
        let take = play(
            rate,
            &[
                &solid([0.8, 2.25, 0.0], [0.5; 3], "role = 'load'\nmass = 5"),
                &deck,
                &actor([0.0, 2.0, 0.0], "", &script),
            ],
        );
        let offset = take.thing().position - take.end();
        near(offset.y, 0.246, 0.003);
        near(offset.dot(take.last().facing()), 0.58, 0.05);
        assert_eq!((take.starts(MoveId::CARRY), take.reasons()), (1, vec![]));
    }
}

#[test]
fn one_of_two_gets_a_load_and_a_stun_or_a_teleport_drops_it() {
    for rate in RATES {
        let takes = play_all(&scene(
            rate,
            &[&load(5.0), &hero(&use_then(1.0)), &actor([0.8, 0.0, 0.8], "", &use_then(1.0))],
        ));
        assert_eq!([0, 1].map(|at| takes[at].last().in_hands()), [Some(THING), None]);
        assert_eq!(takes[1].reasons(), [Reason::Occupied]);
        for (cause, reason) in
            [("stun = 1", Reason::Stunned), ("teleport = [9, 0, 0]", Reason::Teleported)]
        {
            let take = play(
                rate,
                &[&load(5.0), &hero(&format!("{} {{ seconds = 1, {cause} }}", use_then(1.0)))],
            );
            assert_eq!(take.reasons(), [reason]);
            near(take.thing().position.distance(DVec3::new(0.58, 0.25, 0.0)), 0.0, 0.005);
        }
    }
    assert_eq!(play(60.0, &[&hero(&use_then(0.1))]).reasons(), [Reason::NothingAhead]);
}

#[test]
fn a_load_stops_at_another_character_and_moves_nobody() {
    for rate in RATES {
        let script = use_then(0.9) + "{ seconds = 2, move = [1, 0, 0] }";
        let takes = play_all(&scene(
            rate,
            &[&load(12.0), &hero(&script), &actor([3.0, 0.0, 0.0], "", "{ seconds = 3 }")],
        ));
        assert_eq!((takes[1].end().x, takes[0].last().in_hands()), (3.0, Some(THING)));
        near(takes[0].end().x, 3.0 - 0.3 - 0.83, 0.01);
    }
}

#[test]
fn a_load_is_taken_from_the_top_of_a_pile_or_a_high_shelf_and_put_on_a_counter() {
    for rate in RATES {
        let upper = solid([0.8, 0.75, 0.0], [0.5; 3], "role = 'load'");
        assert_eq!(
            play(rate, &[&upper, &load(5.0), &hero(&use_then(2.0))]).last().in_hands(),
            Some(THING)
        );
        let shelved = solid([0.8, 1.65, 0.0], [0.5; 3], "role = 'load'")
            + &block([0.5, 0.0, -1.0], [1.2, 1.4, 1.0], "");
        let take = play(
            rate,
            &[&shelved, &hero(&(use_then(2.0) + "{ seconds = 1.5, move = [-1, 0, 0] }"))],
        );
        assert_eq!((take.last().in_hands(), take.reasons()), (Some(THING), vec![]));
        let script = use_then(0.9) + "{ seconds = 2, move = [1, 0, 0] }," + &use_then(1.0);
        let take = play(
            rate,
            &[&load(5.0), &block([3.0, 0.0, -1.0], [4.0, 1.1, 1.0], ""), &hero(&script)],
        );
        near(take.thing().position.distance(DVec3::new(3.275, 1.352, 0.0)), 0.0, 0.01);
    }
}
