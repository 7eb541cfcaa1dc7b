use traceur::Mode;

use super::*;

const ROPE: &str = "[[rope]]\nanchor = [0, 12, 0]\nlength = 8\n";
const LOSSLESS: &str = "[tuning]\nswing = { damping = 0 }\n";

fn energy(state: &State) -> f64 {
    0.5 * state.velocity().length_squared() + 9.81 * state.position().y
}

#[test]
fn a_line_wraps_round_a_beam_or_a_corner_and_unwraps_and_gains_nothing() {
    let obstacles = [ solid([0.6, 9.0, 0.0], [0.02, 0.02, 6.0], ""),
solid([0.6, 9.0, 0.0], [0.3, 0.3, 6.0], "rotation = [0, 0, 20]"),
"[[solid]]\nshape = 'cylinder'\ncenter = [0.7, 9, 0]\nradius = 0.25\nheight = 6\nrotation = [90, 0, 0]\n".into(),
block([0.5, 9.0, -3.0], [9.0, 12.0, 3.0], ""),
];
    for (rate, obstacle) in
        RATES.into_iter().flat_map(|rate| obstacles.iter().map(move |it| (rate, it)))
    {
        for (line, hold) in [
            (ROPE.into(), "'grab'"),
            (block([-1.0, 12.05, -1.0], [0.4, 13.0, 1.0], ""), "'grapple'"),
        ] {
            let script = format!("{{ seconds = 5, hold = [{hold}], look = [0, 1, 0] }}");
            let take = play(
                rate,
                &[
                    obstacle,
                    &line,
                    &actor([0.0, 3.0, 0.0], "velocity = [5.5, 0, 0]", &script),
                    LOSSLESS,
                ],
            );
            let hands = |state: &State| state.position() + DVec3::Y * 1.8;
            assert!(
                take.states.iter().all(|it| it.mode() == Mode::Swing),
                "{rate} Hz {hold} {obstacle}"
            );
            let furthest =
                take.states.iter().map(hands).max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
            let back = take.states.iter().map(hands).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
            assert!(
                furthest.distance(DVec3::Y * 12.0) < 7.0,
                "it swings about the obstacle: {furthest}"
            );
            near(back.distance(DVec3::Y * 12.0), 7.2, 0.05);
            assert!(
                take.states.iter().all(|it| energy(it) < energy(&take.states[0]) + 0.05),
                "{rate} Hz {obstacle}"
            );
            assert!(energy(take.last()) > energy(&take.states[0]) - 1.5, "{rate} Hz {obstacle}");
        }
    }
}

#[test]
fn a_rope_that_is_let_go_swings_on_and_comes_to_rest() {
    for rate in RATES {
        let take = play(
            rate,
            &[
                ROPE,
                &actor(
                    [0.0, 3.0, 0.0],
                    "velocity = [5, 0, 0]",
                    "{ seconds = 0.5, hold = ['grab'] }, { seconds = 14 }",
                ),
            ],
        );
        let middles = || take.things.iter().map(|pose| pose.position.x);
        assert!(middles().any(|x| x > 1.3) && middles().any(|x| x < -0.3));
        assert!(
            take.things
                .iter()
                .all(|pose| (pose.position.distance(DVec3::Y * 12.0) - 4.0).abs() < 1e-6)
        );
        near(take.thing().position.x, 0.0, 1e-9);
    }
}

#[test]
fn a_rope_that_flies_along_is_caught_again_only_by_a_new_press() {
    for (rate, (pause, grabs)) in
        RATES.into_iter().flat_map(|rate| [("'grab'", 1), ("", 2)].map(|it| (rate, it)))
    {
        let script = format!(
            "{{ seconds = 0.3, hold = ['grab'] }}, {{ seconds = 0.1, hold = ['grab', 'jump'] }}, {{ seconds = 0.1, hold = [{pause}] }}, {{ seconds = 0.3, hold = ['grab'] }}"
        );
        let hero = actor(
            [0.0, 3.0, 0.0],
            "velocity = [7, 0, 0]\ntuning.swing = { regrab_time = 0.1, reach = 1.5 }",
            &script,
        );
        assert_eq!(play(rate, &[ROPE, &hero]).starts(traceur::MoveId::SWING), grabs, "{rate} Hz");
    }
}
