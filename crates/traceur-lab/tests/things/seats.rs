use traceur::Mode;

use super::*;

/// At x = 2, facing +Z.
fn stool(more: &str) -> String {
    solid([2.0, 0.225, 0.0], [0.5, 0.45, 0.5], &format!("role = 'seat'\n{more}"))
}

#[test]
fn a_seat_is_walked_round_to_from_any_side_sat_on_and_left() {
    for (rate, from) in [
        (20.0, [2.0, 0.0, 1.5]),
        (20.0, [2.1, 0.0, -1.2]),
        (60.0, [0.8, 0.0, 0.0]),
        (60.0, [2.0, 0.0, -0.7]),
        (60.0, [2.0, 0.45, 0.0]),
        (144.0, [3.0, 0.0, -0.8]),
    ] {
        let take = play(rate, &[&stool(""), &actor(from, "", &(use_then(3.5) + &use_then(1.0)))]);
        let (seated, figure) = (take.at(3.4), take.figures[take.tick(3.4)]);
        assert_eq!((seated.mode(), take.reasons()), (Mode::Sit, vec![]), "{rate} Hz from {from:?}");
        near(seated.position().distance(DVec3::new(2.0, 0.456, 0.0)), 0.0, 0.002);
        near(seated.facing().z, 1.0, 1e-9);
        near(figure.pelvis.y, 0.56, 0.03);
        for leg in figure.legs {
            near(leg.sole.y, 0.0, 0.03);
            assert!(leg.joints.middle.z > 0.3 && leg.sole.z > 0.3, "{leg:?}");
        }
        assert!(
            take.last().is_grounded()
                && take.last().height() == 1.8
                && take.last().mode() == Mode::Ground
        );
        near(take.end().distance(DVec3::new(2.0, 0.005, 0.58)), 0.0, 0.02);
    }
}

#[test]
fn a_chair_with_a_back_at_a_desk_is_taken_and_left_by_its_side() {
    for rate in RATES {
        let furniture = block([1.75, 0.45, -0.3], [2.25, 1.0, -0.25], "")
            + &block([1.0, 0.7, 0.5], [3.0, 0.75, 1.3], "");
        let take = play(
            rate,
            &[
                &stool(""),
                &furniture,
                &actor([0.8, 0.0, 0.0], "", &(use_then(2.0) + "{ seconds = 1, hold = ['jump'] }")),
            ],
        );
        near(take.at(1.9).position().x, 2.0, 1e-3);
        near(take.end().distance(DVec3::new(1.42, 0.005, 0.06)), 0.0, 0.05);
        assert_eq!(take.reasons(), []);
    }
}

#[test]
fn one_who_is_walled_in_stays_seated_and_a_seat_holds_one() {
    for rate in RATES {
        let later = "appear_at = 2";
        let walls = [
            [1.3, -0.7, 1.6, 0.7],
            [2.4, -0.7, 2.7, 0.7],
            [1.6, -0.7, 2.4, -0.4],
            [1.6, 0.4, 2.4, 0.7],
        ]
        .map(|[a, b, c, d]| block([a, 0.0, b], [c, 2.0, d], later));
        let roof = block([1.0, 1.7, -1.0], [3.0, 2.0, 1.0], later);
        let take = play(
            rate,
            &[
                &stool(""),
                &walls.concat(),
                &roof,
                &actor([2.0, 0.0, 1.0], "", &(use_then(2.5) + &use_then(1.0))),
            ],
        );
        assert_eq!((take.last().mode(), take.reasons()), (Mode::Sit, vec![Reason::NoRoom]));

        let takes = play_all(&scene(
            rate,
            &[
                &stool(""),
                &actor([2.0, 0.0, 1.0], "", &use_then(2.0)),
                &actor([3.0, 0.0, 0.0], "", &use_then(2.0)),
            ],
        ));
        assert_eq!(
            (takes[0].last().mode(), takes[1].reasons()),
            (Mode::Sit, vec![Reason::Occupied])
        );
    }
}

#[test]
fn a_seat_on_a_moving_deck_takes_its_sitter_along() {
    for rate in RATES {
        let motion = "motion = { velocity = [4, 0.5, 1] }";
        let seat = solid(
            [2.0, 1.225, 0.0],
            [2.0, 0.45, 0.5],
            &format!("role = 'seat'\nrotation = [0, -90, 0]\n{motion}"),
        );
        let take = play(
            rate,
            &[
                &seat,
                &block([-5.0, 0.5, -5.0], [5.0, 1.0, 5.0], motion),
                &actor([0.7, 1.0, 0.5], "", &(use_then(2.0) + &use_then(1.0))),
            ],
        );
        let tick = take.tick(1.9);
        near(
            (take.states[tick].position() - take.things[tick].position)
                .distance(DVec3::new(0.0, 0.231, 0.5)),
            0.0,
            0.002,
        );
        assert!(take.last().is_grounded() && take.reasons().is_empty());
        near(take.last().relative_velocity().length(), 0.0, 1e-9);
    }
}

#[test]
fn the_second_on_a_bench_moves_up() {
    for rate in RATES {
        let bench = solid([2.0, 0.225, 0.0], [2.0, 0.45, 0.5], "role = 'seat'\ncapacity = 3");
        let second = actor([2.3, 0.0, 1.4], "", &("{ seconds = 2 },".to_owned() + &use_then(2.5)));
        let takes =
            play_all(&scene(rate, &[&bench, &actor([2.0, 0.0, 0.7], "", &use_then(2.0)), &second]));
        assert_eq!((takes[1].last().mode(), takes[1].reasons()), (Mode::Sit, vec![]));
        near(takes[1].end().distance(takes[0].end()), 0.65, 0.05);
    }
}
