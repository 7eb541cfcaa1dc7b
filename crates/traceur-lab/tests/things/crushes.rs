use super::*;

fn depths(take: &Take) -> Vec<f64> {
    take.events
        .iter()
        .filter_map(|it| match *it {
            Event::Crushed { body: THING, depth, .. } => Some(depth),
            _ => None,
        })
        .collect()
}

/// Its underside comes down from 2.5 m by `drop` in two seconds, and goes back.
fn press(x: [f64; 2], drop: f64, more: &str) -> String {
    block(
        [x[0], 2.5, -4.0],
        [x[1], 5.0, 4.0],
        &format!("motion = {{ velocity = [0, {}, 0], reverse_every = 2{more} }}", -0.5 * drop),
    )
}

#[test]
fn a_body_ducks_under_a_press_or_on_a_lift_and_stands_up_again() {
    for rate in RATES {
        let take = play(rate, &[&press([-4.0, 4.0], 1.2, ""), &hero("{ seconds = 4 }")]);
        assert_eq!(
            (depths(&take), take.at(2.0).height(), take.last().height()),
            (vec![], 1.2, 1.8)
        );
        let lift = block(
            [-2.0, 0.1, -2.0],
            [2.0, 0.5, 2.0],
            "motion = { velocity = [0, 0.6, 0], reverse_every = 2 }",
        );
        let take = play(
            rate,
            &[
                &lift,
                &block([-4.0, 3.0, -4.0], [4.0, 4.0, 4.0], ""),
                &actor([0.0, 0.5, 0.0], "", "{ seconds = 4 }"),
            ],
        );
        assert_eq!(
            (depths(&take), take.at(2.0).height(), take.last().height()),
            (vec![], 1.2, 1.8)
        );
    }
}

#[test]
fn a_body_near_the_edge_is_squeezed_out_and_one_in_the_middle_is_told_how_deep() {
    for rate in RATES {
        let take = play(rate, &[&press([-4.0, 0.2], 2.4, ""), &hero("{ seconds = 2 }")]);
        assert!(depths(&take).is_empty() && take.end().x > 0.5, "{}", take.end());
        let take = play(rate, &[&press([-4.0, 4.0], 1.5, ""), &hero("{ seconds = 2 }")]);
        near(*depths(&take).last().unwrap(), 0.205, 0.01);
        assert_eq!(take.end().x, 0.0);
    }
}

#[test]
fn a_lift_door_stops_for_a_character_or_opens_again() {
    for rate in RATES {
        let closing = |answer: &str| {
            block(
                [-3.0, 0.0, -1.5],
                [-1.0, 2.5, 1.5],
                &format!(
                    "motion = {{ velocity = [1, 0, 0], reverse_every = 1.5, on_crush = '{answer}' }}"
                ),
            ) + &block([0.5, 0.0, -1.0], [1.0, 2.5, 1.0], "")
        };
        let take = play(
            rate,
            &[&closing("stop"), &hero("{ seconds = 3 }, { seconds = 1.8, move = [0, 0, 1] }")],
        );
        assert!(depths(&take).len() <= 2 && !depths(&take).is_empty(), "{:?}", depths(&take));
        near(take.things[take.tick(2.9)].position.x, -1.11, 2.5 / rate);
        assert!(
            take.things.iter().any(|pose| pose.position.x > -0.55),
            "it goes on once the way is clear"
        );
        let take = play(rate, &[&closing("reverse"), &hero("{ seconds = 1.9 }")]);
        assert!(
            depths(&take).iter().all(|&depth| depth < 1.5 / rate + 0.01)
                && !depths(&take).is_empty()
        );
        near(take.thing().position.x, -2.0, 0.15);
    }
}

#[test]
fn a_turntable_does_not_swing_a_long_body_into_a_post() {
    for (rate, shape) in [2.0, 30.0, 144.0]
        .into_iter()
        .flat_map(|rate| ["capsule", "box"].map(|shape| (rate, shape)))
    {
        let table = solid([0.0, 0.1, 0.0], [8.0, 0.2, 8.0], "motion = { spin = [0, 120, 0] }");
        let posts = [1.0, -1.0].map(|side| solid([0.0, 1.5, side], [0.3, 2.4, 0.3], ""));
        let body = format!("tuning.body = {{ shape = '{shape}', length = 2.4 }}");
        let take = play(
            rate,
            &[&table, &posts[0], &posts[1], &actor([0.0, 0.2, 0.0], &body, "{ seconds = 3 }")],
        );
        assert!(take.at(0.5).facing().z < 0.01, "{rate} Hz, {shape}");
    }
}
